"""The paper's tracker, ByteTrack and ours on the same detections: one table, and the paper's plot."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from touchline.core.deepsort.checks import FOLLOWERS
from touchline.core.deepsort.weights import FITTED_FILE
from touchline.core.store import Result
from touchline.graph import run_match
from touchline.graph.runtime import ray_session
from touchline.lab.evaluation import evaluate
from touchline.lab.simulator import RecordedPlay, rig, simulate

from .bench import Bench
from .bytetrack import ByteTrack
from .tables import print_head

TRACKERS = {"deepsort": "DeepSORT (the paper)", "bytetrack": "ByteTrack", "pitch": "Touchline"}
# Where in the recorded play each rendered match starts, and its length, in seconds.
SCORED, FITTED_ON = (60, 20), (600, 8)
FITTING_STEPS = 300


class Footage(NamedTuple):
    title: str
    match: Path
    truth: str
    reid: Path | None = None


def compare(bench: Bench) -> None:
    """Finished results under `work` are kept, so remove them after a change to a tracker."""
    data, work = bench.data, bench.work
    FOLLOWERS["bytetrack"], work = ByteTrack, work / "trackers"
    with ray_session(None):
        sets = [
            Footage("six-cameras, in metres", data / "six-cameras/match.toml", "truth.csv"),
            Footage("panorama, on boxes", data / "panorama/match.toml", "truth_boxes.csv"),
            Footage("rendered, in metres", _rendered(data, work / "rendered", *SCORED), "truth.csv", _fit(data, work)),
        ]
        results = {footage: {tracker: _run(footage, tracker, work) for tracker in TRACKERS} for footage in sets}
    print_head("Footage", "Tracker", "HOTA", "DetA", "AssA", "Ids")
    for footage, own in results.items():
        for tracker, result in own.items():
            scores = evaluate(result, footage.match.with_name(footage.truth))
            cells = [f"{scores[name]:.1f}" for name in ("HOTA", "DetA", "AssA")]
            ids = pc.count_distinct(_people(result.tracks())["id"])
            print(f"| {footage.title} | {TRACKERS[tracker]} | {' | '.join(cells)} | {ids} |", flush=True)
    plot({footage.title.partition(",")[0]: own for footage, own in results.items()}, work / "trackers.png")
    print(f"\nTracks a frame: {work / 'trackers.png'}")


def plot(results: dict[str, dict[str, Result]], out: Path) -> None:
    """The paper's Figure 4, with a row for each footage and a column for each tracker."""
    from matplotlib.figure import Figure

    figure = Figure((13, 2.7 * len(results)), layout="constrained")
    rows = figure.subplots(len(results), len(TRACKERS), sharex="row", sharey="row", squeeze=False)
    for row, (title, own) in zip(rows, results.items(), strict=True):
        for axes, (tracker, result) in zip(row, own.items(), strict=True):
            axes.plot(_a_frame(result.tracks()), label="fused", linewidth=1.4, zorder=3)
            for camera in result.match.cameras:
                axes.plot(_a_frame(result.boxes(camera.name)), label=camera.name, linewidth=0.7)
            axes.set(title=f"{title}: {TRACKERS[tracker]}", xlabel="Frame")
        row[0].set(ylabel="Tracks", ylim=(0, None))
        row[-1].legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
    figure.savefig(out, dpi=90)


def _run(footage: Footage, tracker: str, work: Path) -> Result:
    out, reid = work / f"{footage.match.parent.name}-{tracker}", footage.reid if tracker == "deepsort" else None
    # Every frame, as in the paper: the peers match boxes by overlap, which suffers at a lower rate.
    return run_match(footage.match, out, tracker=tracker, reid=reid, detect_rate="all", overwrite=True)


def _rendered(data: Path, folder: Path, start: float, seconds: float) -> Path:
    if not (folder / "match.toml").exists():
        simulate(folder, rig(2), seconds, play=RecordedPlay(data / "trajectories/soccertrack.parquet", start))
    return folder / "match.toml"


def _fit(data: Path, work: Path) -> Path:
    from touchline.lab.reid import train_reid

    if not (work / "osnet" / FITTED_FILE).exists():
        tracked = run_match(_rendered(data, work / "fitting", *FITTED_ON), work / "fitting-pitch", overwrite=True)
        train_reid(tracked, work / "osnet", FITTING_STEPS, 1, lambda: None)
    return work / "osnet"


def _a_frame(table: pa.Table) -> np.ndarray:
    return np.bincount(_people(table)["frame"].to_numpy())


def _people(table: pa.Table) -> pa.Table:
    return table.filter(pc.field("role") != "ball")
