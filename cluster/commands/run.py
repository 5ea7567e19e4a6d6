"""Turn cameras into team-labelled tracks in metres."""

from argparse import ArgumentParser, Namespace
from typing import Literal

from .options import add_run_options, run_options


def detect_rate(text: str) -> float | Literal["all"]:
    return "all" if text.lower() == "all" else float(text)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="+", metavar="MATCH.toml|VIDEO", help="a match file, or one video or folder a camera"
    )
    add_run_options(parser)
    parser.add_argument("--device", choices=["auto", "cpu", "cuda"], default="auto")
    parser.add_argument("--detector", metavar="WEIGHTS", help="Ultralytics weights, or a folder from 'train detector'")
    parser.add_argument(
        "--detect-rate", type=detect_rate, default=10, metavar="HZ|all", help="searches a second (default: 10)"
    )


def main(arguments: Namespace) -> int:
    from ...graph import run_match
    from ..reporting import run_reported

    options = run_options(arguments, "device", "detector", "detect_rate")
    return run_reported("Tracking", run_match, arguments.inputs, arguments.out, **options)
