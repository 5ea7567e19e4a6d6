import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path
from pkgutil import resolve_name

from . import __doc__ as description
from .bench import Bench
from .tables import print_gaps, print_sizing

FOOTAGE = os.environ.get("TOUCHLINE_DATA", "../shared/data")
# Each has its function, and the lengths in seconds that it takes unless `--seconds` gives others.
GROUPS: dict[str, tuple] = {
    "starting": ("starting:speed", 10, 600),
    "tracking": ("tracking:speed", 10, 600),
    "tracking-4k": ("tracking:speed_4k", 10, 120),
    "batch": ("tracking:batch", 10, 30),
    "indexing": ("indexing:speed", 10, 96),
    "results": ("results:speed", 60, 5400),
    "rendering": ("rendering:speed", 1, 4),
    "serving": ("serving:speed", 60, 5400),
    "live": ("live:latency", 5, 15),
}
BY_NAME: dict[str, tuple] = {
    "whole-match": ("whole_match:steps", 540, 5400),
    "indexing-formats": ("indexing:formats", 10, 300),
    "live-b-frames": ("live:latency_with_b_frames", 20),
    "live-programme": ("live:programme", 50),
    "serving-load": ("load:latency", 10),
    "serving-memory": ("load:memory",),
    "serving-overlay": ("load:overlay", 4),
    "identity": ("identity:accuracy",),
    "second-pass": ("identity:second_pass",),
    "trackers": ("trackers:compare",),
    "numbers": ("shirt_numbers:cost",),
    "placing-rigs": ("placing:rigs",),
    "placing-stills": ("placing:stills",),
    "placing-crops": ("placing:crops",),
    "placing-points": ("placing:points",),
    "placing-knocks": ("placing:knocks",),
    "syncing": ("syncing:speed", 10, 2700),
    "syncing-accuracy": ("syncing:accuracy",),
    "analysis-events": ("analysis:events",),
    "analysis-running": ("analysis:running",),
    "analysis-pixels": ("analysis:from_pixels",),
    "fusion": ("scaling:fusion",),
    "split": ("scaling:split", 60),
    "autoscaling": ("autoscaling:grow_and_shrink",),
}
NAMES = f"""all: {", ".join(GROUPS)}
only by name: {", ".join(BY_NAME)}
table: prints the latest of every timing kept under --work

A job's label is its name, interface and input, as in "run, Python, two 4K HEVC cameras, 120 s"."""

parser = ArgumentParser("python -m benchmarks", None, description, NAMES, formatter_class=RawDescriptionHelpFormatter)
parser.add_argument("names", nargs="*", default=["all"], metavar="NAME", help="default: all")
parser.add_argument("--seconds", type=int, nargs="+", help="lengths of input (default: a small and a large one)")
parser.add_argument("--rounds", type=int, default=3, help="0 only makes the inputs (default: %(default)s)")
parser.add_argument("--only", default="", metavar="REGEX", help="time only our jobs whose labels match")
parser.add_argument("--skip", default="^$", metavar="REGEX", help="leave out the jobs, limits and peers that match")
parser.add_argument("--data", type=Path, default=FOOTAGE, help="the real footage (default: %(default)s)")
parser.add_argument("--work", type=Path, default=Path("build/benchmarks"), help="where inputs are made and kept")
given = parser.parse_args()
names = [each for name in given.names for each in {"all": GROUPS, "table": []}.get(name, [name])]
if unknown := set(names) - set(GROUPS | BY_NAME):
    parser.error(f"there is no benchmark {min(unknown)!r}")

bench = Bench(given.data.absolute(), given.work.absolute(), given.rounds, given.only, given.skip)
bench.work.mkdir(parents=True, exist_ok=True)
for name in names:
    function, *lengths = (GROUPS | BY_NAME)[name]
    bench.lengths = given.seconds or lengths
    resolve_name(f"benchmarks.{function}")(bench)
rows = bench.kept_rows() if "table" in given.names else bench.rows
print_sizing(rows)
print_gaps(rows)
sys.exit(f"Failed: {'; '.join(bench.failures)}" if bench.failures else 0)
