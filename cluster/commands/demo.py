"""Render a short match, track it, and draw the result."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from ...core.errors import InputError
from .options import add_overwrite

SECONDS = 12
VIEWS = ("positions", "trails", "heatmap", "camera")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--out", default="touchline-demo", metavar="RESULT", help="default: %(default)s")
    parser.add_argument("--no-serve", action="store_true", help="stop once the result is written")
    add_overwrite(parser)


def main(arguments: Namespace) -> int:
    from ...core.drawing.rendering import Selection, render
    from ...core.match.locations import local_path
    from ...core.store import open_result
    from ...graph import run_match
    from ...lab.evaluation import median_error
    from ..reporting import run_reported

    out = local_path(arguments.out)
    # The result refers to its videos, so they stay with it.
    match = _simulated(out, arguments.overwrite)
    status = run_reported("Tracking", run_match, [str(match)], arguments.out, overwrite=True)
    result = open_result(out)
    for view in VIEWS:
        render(result, view, match.parent / f"{view}.png", Selection())
    error = median_error(result, match.parent / "truth.csv")
    print(f"Median error against the simulator's truth: {error:.2f} m")
    print(f"Pictures: {', '.join(str(match.parent / f'{view}.png') for view in VIEWS)}")
    return status


def _simulated(out: Path, overwrite: bool) -> Path:
    from ...lab.simulator import rig, simulate

    folder = out / "demo"
    is_demo = (folder / "cam1_points.csv").exists()
    if out.is_file() or (out.exists() and any(out.iterdir()) and not is_demo and not overwrite):
        raise InputError(f"{out} is not empty; choose another --out, or give --overwrite")
    print(f"Rendering {SECONDS} seconds of football through two cameras...", flush=True)
    left, right = rig(2)
    return simulate(folder, [left, replace(right, offset=0.13, exposure=(0.8, 0.8, 0.85))], SECONDS)
