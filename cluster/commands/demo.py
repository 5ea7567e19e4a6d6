"""Render a short match and its programme, track and index them, and serve the result."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from ...core.errors import InputError
from .options import LOOPBACK, add_overwrite, add_port
from .serve import serve_until_stopped

SECONDS = 18
MARKER = ".rendered-by-touchline"
VIEWS = ("positions", "trails", "heatmap", "camera")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--out", default="touchline-demo", metavar="RESULT", help="default: %(default)s")
    parser.add_argument("--no-serve", action="store_true", help="stop once the result is written")
    add_port(parser)
    add_overwrite(parser)


def main(arguments: Namespace) -> int:
    from ...core.match.locations import local_path
    from ...serve.listening import free_address
    from ...serve.settings import Settings, tokens_for

    out = local_path(arguments.out)
    if arguments.no_serve:
        return _make(out, arguments.overwrite)
    settings, address = Settings(str(out.resolve()), tokens_for(LOOPBACK)), free_address(LOOPBACK, arguments.port)
    overlay = f"/overlay/{quote(out.resolve().name)}/trails?loop=true"
    return _make(out, arguments.overwrite) or serve_until_stopped(settings, address, pages=[("Overlay", overlay)])


def _make(out: Path, overwrite: bool) -> int:
    from ...core.drawing.rendering import Selection, render
    from ...core.store import open_result
    from ...core.store.layout import RECORD
    from ...graph import run_match
    from ...lab.evaluation import median_error
    from ..reporting import run_reported

    # The result refers to its videos, so they stay with it.
    match = _simulated(out, overwrite)
    # The demo's own files are no reason to refuse the folder, but another result is.
    status = run_reported(
        "Tracking", run_match, [str(match)], str(out), overwrite=overwrite or not (out / RECORD).exists()
    )
    result = open_result(out)
    for view in VIEWS:
        render(result, view, match.parent / f"{view}.png", Selection())
    error = median_error(result, match.parent / "truth.csv")
    print(f"Median error against the simulator's truth: {error:.2f} m")
    print(f"Pictures: {', '.join(str(match.parent / f'{view}.png') for view in VIEWS)}", flush=True)
    return status


def _simulated(out: Path, overwrite: bool) -> Path:
    from ...lab.simulator import rig, simulate
    from ...lab.simulator.programme import add_programme

    folder = out / "demo"
    is_demo = (folder / MARKER).exists()
    if out.is_file() or (out.exists() and any(out.iterdir()) and not is_demo and not overwrite):
        raise InputError(f"{out} is not empty; choose another --out, or give --overwrite")
    print(f"Rendering {SECONDS} seconds of football through two cameras and a programme feed...", flush=True)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MARKER).touch()
    left, right = rig(2)
    match = simulate(folder, [left, replace(right, offset=0.13, exposure=(0.8, 0.8, 0.85))], SECONDS)
    add_programme(match, SECONDS)
    return match
