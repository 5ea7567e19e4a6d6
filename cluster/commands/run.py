"""Turn cameras into team-labelled tracks in metres."""

from argparse import ArgumentParser, Namespace
from typing import Literal

from .options import add_overwrite, non_negative


def detect_rate(text: str) -> float | Literal["all"]:
    return "all" if text.lower() == "all" else float(text)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="+", metavar="MATCH.toml|VIDEO", help="a match file, or one video or folder a camera"
    )
    parser.add_argument("--out", required=True, metavar="RESULT", help="the folder for the result")
    parser.add_argument("--address", help="a Ray cluster to join, as HOST:PORT or auto (default: an embedded one)")
    parser.add_argument("--device", choices=["auto", "cpu", "cuda"], default="auto")
    parser.add_argument("--detector", metavar="WEIGHTS", help="Ultralytics weights, or a folder from 'train detector'")
    parser.add_argument(
        "--detect-rate", type=detect_rate, default=10, metavar="HZ|all", help="searches a second (default: 10)"
    )
    parser.add_argument("--start", type=non_negative, default=0, metavar="SECONDS", help="match time to begin at")
    parser.add_argument("--end", type=non_negative, metavar="SECONDS", help="match time to stop at")
    add_overwrite(parser)


def main(arguments: Namespace) -> int:
    from ..reporting import run_reported

    names = ("address", "device", "detector", "detect_rate", "start", "end", "overwrite")
    return run_reported(arguments.inputs, arguments.out, **{name: getattr(arguments, name) for name in names})
