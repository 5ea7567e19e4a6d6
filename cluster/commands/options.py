"""Arguments and checks that several commands share."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import Any, Literal

from ...core.errors import InputError

LOOPBACK = "127.0.0.1"
CAMERA_OPTIONS = ("device", "detector", "detect_rate", "tracker", "reid", "number_model", "camera_cpus", "camera_gpus")


def non_negative(text: str) -> float:
    if not 0 <= float(text) < math.inf:
        raise ArgumentTypeError(f"{text} is not a number from 0 up")
    return float(text)


def count(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError(f"{text} is not a whole number from 1 up")
    return int(text)


def detect_rate(text: str) -> float | Literal["all"]:
    return "all" if text.lower() == "all" else float(text)


def add_overwrite(parser: ArgumentParser) -> None:
    parser.add_argument("--overwrite", action="store_true", help="replace what is already there")


def add_top(parser: ArgumentParser) -> None:
    parser.add_argument("--top", type=count, metavar="N", help="only the N best of each kind")


def add_port(parser: ArgumentParser, default: int = 8000) -> None:
    parser.add_argument(
        "--port", type=int, default=default, metavar="N", help="0 takes a free one (default: %(default)s)"
    )


def add_host(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default=LOOPBACK,
        help="any but loopback needs TOUCHLINE_READ_TOKEN and TOUCHLINE_WRITE_TOKEN (default: %(default)s)",
    )


def add_run_options(parser: ArgumentParser, out: str = "RESULT") -> None:
    """Those that `run`, `index` and `batch` share."""
    parser.add_argument("--out", required=True, metavar=out, help="a folder or s3:// prefix to write to")
    parser.add_argument("--address", help="a Ray cluster to join, as HOST:PORT or auto (default: an embedded one)")
    parser.add_argument("--sound-track", type=count, metavar="N", help="of the broadcast, from 1 (default: the main)")
    parser.add_argument("--sound-model", metavar="DIR", help="a folder from 'train sound'")
    parser.add_argument("--replay-model", metavar="DIR", help="a folder from 'train replay'")
    parser.add_argument("--start", type=non_negative, default=0, metavar="SECONDS", help="match time to begin at")
    parser.add_argument("--end", type=non_negative, metavar="SECONDS", help="match time to stop at")
    add_overwrite(parser)


def add_camera_options(parser: ArgumentParser) -> None:
    """Those that `run` and `batch` share."""
    parser.add_argument("--device", choices=["auto", "cpu", "cuda"], default="auto")
    parser.add_argument("--detector", metavar="WEIGHTS", help="Ultralytics weights, or a folder from 'train detector'")
    parser.add_argument(
        "--detect-rate", type=detect_rate, metavar="HZ|all", help="searches a second (default: 10; all for deepsort)"
    )
    parser.add_argument("--tracker", choices=["pitch", "deepsort"], default="pitch", help="ours, or Couceiro 2022's")
    parser.add_argument("--reid", metavar="WEIGHTS", help="OSNet for deepsort: a file, 'hub' or hf://OWNER/REPO/FILE")
    parser.add_argument("--number-model", metavar="DIR", help="a folder from 'train numbers'")
    parser.add_argument("--camera-cpus", type=float, metavar="N", help="the cores that each camera asks of Ray")
    parser.add_argument(
        "--camera-gpus", type=float, metavar="N", help="the share of a GPU that each camera asks of Ray"
    )


def add_record(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--record", metavar="DIR", help="a folder or s3:// prefix in which to save live feeds as they come"
    )


def run_options(arguments: Namespace, *more: str) -> dict[str, Any]:
    names = ("address", "sound_track", "sound_model", "replay_model", "start", "end", "overwrite", *more)
    return {name: getattr(arguments, name) for name in names}


def refuse_s3(out: Path) -> None:
    if out.parts[:1] == ("s3:",):
        raise InputError("--out must be a local path, not one on S3")


def refuse_existing(paths: list[Path], overwrite: bool) -> None:
    for path in paths:
        refuse_s3(path)
        if path.is_dir():
            raise InputError(f"{path} is a folder; name a file")
        if blocking := [parent for parent in path.parents if parent.is_file()]:
            raise InputError(f"{blocking[0]} is a file, not a folder")
        if path.exists() and not overwrite:
            raise InputError(f"{path} already exists; give --overwrite to replace it")
