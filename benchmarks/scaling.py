"""Many cameras and many workers: fusion's cost, and the split in time."""

import shutil
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import ray
from touchline.core.detection.supplied import SuppliedBoxes, SuppliedObserver
from touchline.core.observations import WINDOW
from touchline.core.tracking.fusion import Fusion
from touchline.core.tracking.sightings import Batch
from touchline.core.tracking.view import View
from touchline.graph import run_match
from touchline.graph.plan import plan_match
from touchline.graph.runtime import OBJECT_STORE_BYTES, private_head
from touchline.graph.settings import settings_from
from touchline.lab.evaluation import evaluate
from touchline.lab.simulator import rig, simulate

from .bench import Bench
from .tables import print_head

FUSED_SECONDS, DETECT_RATE = 20, 10


def fusion(bench: Bench) -> None:
    print_head("Cameras", "Sightings a second", "CPU seconds a second of match", "A camera, ms")
    for count in (2, 4, 8, 16, 32):
        plan = plan_match(boxed_match(bench.work, count, FUSED_SECONDS), settings_from())
        batches = []
        for index, camera in enumerate(plan.cameras):
            assert isinstance(camera.source, SuppliedBoxes)
            view, observer = View(index, camera.model, plan.match.pitch, False), SuppliedObserver(camera.source)
            for window in range(round(FUSED_SECONDS / WINDOW)):
                sightings = view.sightings(observer.observe(window).observations)
                batches.append(Batch(index, window, (window + 1) * WINDOW, sightings))
        costs = []
        for _round in range(bench.rounds):
            fusing, began = Fusion(plan.match, 0), time.process_time()
            for batch in sorted(batches, key=lambda batch: batch.sequence):
                fusing.add(batch)
                list(fusing.finished_windows(None))
            costs.append((time.process_time() - began) / FUSED_SECONDS)
        rate, cost = sum(len(batch.sightings) for batch in batches) / FUSED_SECONDS, float(np.median(costs))
        print(f"| {count} | {rate:.0f} | {cost:.3f} | {1000 * cost / count:.1f} |", flush=True)


def split(bench: Bench) -> None:
    """One rendered camera, with one core and then with idle ones."""
    work = bench.work
    for seconds in bench.lengths:
        match = work / f"one-camera-{seconds}/match.toml"
        if not match.exists():
            simulate(match.parent, [replace(rig(1)[0], fps=DETECT_RATE)], seconds)
        tracks = []
        for cores in (1, 3):
            shutil.rmtree(work / "split", ignore_errors=True)
            with private_head():
                ray.init("local", num_cpus=cores, include_dashboard=False, object_store_memory=OBJECT_STORE_BYTES)
                result = run_match(match, work / "split")
                ray.shutdown()
            tracks.append(result.tracks())
            print(
                f"{seconds} s on {cores} cores:",
                result.record["timings"],
                evaluate(result, match.with_name("truth.csv")),
            )
        assert tracks[0].equals(tracks[1])
        print("The tracks are the same.")


def boxed_match(work: Path, count: int, seconds: int) -> Path:
    """Cameras that give boxes, none in step with another."""
    match = work / f"boxed-{count}/match.toml"
    cameras = [
        replace(each, fps=DETECT_RATE, offset=index / count / DETECT_RATE) for index, each in enumerate(rig(count))
    ]
    return match if match.exists() else simulate(match.parent, cameras, seconds, video=False)
