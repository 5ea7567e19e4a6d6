from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path

from . import __doc__ as description
from . import analysis, identity, indexing, live, placing, scaling, serving, shirt_numbers, syncing, trackers, tracking

BENCHMARKS: dict[str, Callable[[Path, Path, list[int], int], None]] = {
    "tracking": tracking.speed,
    "tracking-memory": tracking.memory,
    "identity": identity.accuracy,
    "second-pass": identity.second_pass,
    "trackers": trackers.compare,
    "placing": placing.speed,
    "placing-rigs": placing.rigs,
    "placing-stills": placing.stills,
    "placing-points": placing.points,
    "placing-knocks": placing.knocks,
    "syncing": syncing.speed,
    "syncing-accuracy": syncing.accuracy,
    "numbers": shirt_numbers.cost,
    "indexing": indexing.speed,
    "indexing-memory": indexing.memory,
    "analysis": analysis.speed,
    "analysis-events": analysis.events,
    "analysis-running": analysis.running,
    "live": live.latency,
    "live-b-frames": partial(live.latency, b_frames=True),
    "live-programme": live.programme,
    "fusion": scaling.fusion,
    "split": scaling.split,
    "autoscaling": scaling.autoscaling,
    "serving": serving.latency,
    "serving-memory": serving.memory,
    "serving-overlay": serving.overlay,
}

parser = ArgumentParser(prog="python -m benchmarks", description=description)
parser.add_argument("benchmark", choices=BENCHMARKS)
parser.add_argument("--seconds", type=int, nargs="+", default=[10, 120], help="lengths of input")
parser.add_argument("--rounds", type=int, default=3)
parser.add_argument("--data", type=Path, default=Path("../shared/data"), help="the real footage")
parser.add_argument("--work", type=Path, default=Path("build/benchmarks"), help="where inputs are made and kept")
arguments = parser.parse_args()
BENCHMARKS[arguments.benchmark](arguments.data, arguments.work, arguments.seconds, arguments.rounds)
