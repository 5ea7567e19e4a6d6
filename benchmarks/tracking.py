"""The main job and batches of it, beside decoding alone and beside YOLO11n with ByteTrack."""

import os
import shutil
import sys
from pathlib import Path

from . import yardsticks
from .bench import Bench
from .footage import FULL_HD, ULTRA_HD, Format, match_of, swing, videos_of
from .measuring import Command, Job, commands, cost_of, touchline

PEER = [sys.executable, "-m", "benchmarks.yolo_peer"]
BATCHED_SECONDS = 10


def speed(bench: Bench, form: Format = FULL_HD) -> None:
    model = bench.work / "peer"
    if not (model / "yolo11n_openvino_model/metadata.yaml").exists():
        cost_of([*PEER, "export", model, swing(bench, "left")])
    for seconds in bench.lengths:
        match = match_of(bench, seconds, form)
        videos = videos_of(match)
        # With cores of their own, the peer's cameras do not fight over OpenVINO's threads.
        peer = (pinned([*PEER, "track", model, video], n, len(videos)) for n, video in enumerate(videos))
        bench.compare(
            f"two {form.title} cameras, {seconds} s",
            [touchline("run", "run", match, "--out", bench.out), script("run", "run_match", match, bench.out)],
            [decoding(*videos), commands("YOLO11n and ByteTrack", *peer)],
        )


def speed_4k(bench: Bench) -> None:
    speed(bench, ULTRA_HD)


def batch(bench: Bench) -> None:
    """Archives of short matches, which last `--seconds` together."""
    match = match_of(bench, BATCHED_SECONDS)
    for count in (max(seconds // BATCHED_SECONDS, 1) for seconds in bench.lengths):
        shutil.rmtree(archive := bench.work / "archive", ignore_errors=True)
        for number in range(count):
            shutil.copytree(match.parent, archive / str(number), copy_function=os.link)
        bench.compare(
            f"{count} x two {FULL_HD.title} cameras, {BATCHED_SECONDS} s",
            [touchline("batch", "batch", archive, "--out", bench.out)],
            [decoding(*videos_of(match) * count)],
        )


def decoding(*videos: Path) -> Job:
    return commands("Decoding", *(yardsticks.command("decode", video) for video in videos))


def script(name: str, function: str, *arguments: Path) -> Job:
    """A whole program, imports included, that calls a function of `touchline.graph`."""
    code = f"import sys; from touchline.graph import {function}; {function}(*sys.argv[1:])"
    return commands(name, [sys.executable, "-c", code, *arguments])._replace(interface="Python")


def pinned(command: Command, share: int, shares: int) -> Command:
    cores = sorted(os.sched_getaffinity(0))
    return ["taskset", "-c", ",".join(map(str, cores[share::shares] or cores)), *command]
