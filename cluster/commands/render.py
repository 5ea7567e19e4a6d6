"""Draw a result as a picture or a video."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from ...core.errors import InputError
from ..corrections import warn_of_unfit
from .options import add_overwrite, add_top, count, non_negative, refuse_existing

WIDTHS = range(160, 7681)
FORMATS = "with alpha: .png, .mov (ProRes 4444) or .webm; without: .jpg, .mp4 or .mkv"


def colour(text: str) -> str:
    if not re.fullmatch("#?[0-9a-fA-F]{6}", text):
        raise ArgumentTypeError(f"{text} is not a colour like c8102e")
    return text


def share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ArgumentTypeError(f"{text} is not a number from 0 to 1")
    return float(text)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("result", metavar="RESULT")
    parser.add_argument("--view", required=True, choices=["positions", "trails", "heatmap", "camera", "highlights"])
    parser.add_argument("--out", required=True, type=Path, metavar="FILE", help=FORMATS)
    parser.add_argument("--time", type=non_negative, metavar="SECONDS", help="a picture's moment (default: the middle)")
    parser.add_argument("--start", type=non_negative, metavar="SECONDS", help="where a video, trail or heat map begins")
    parser.add_argument("--end", type=non_negative, metavar="SECONDS", help="where it ends")
    parser.add_argument("--team", choices=["a", "b"], help="only this team")
    parser.add_argument("--id", type=count, help="only this person")
    parser.add_argument("--camera", help="for --view camera (default: the first with video)")
    parser.add_argument("--width", type=count, metavar="PIXELS")
    parser.add_argument("--trail", type=non_negative, metavar="SECONDS", help="the length of trails (default: 4)")
    parser.add_argument(
        "--labels", choices=["number", "name", "id", "none"], default="number", help="default: shirt numbers"
    )
    parser.add_argument("--opacity", type=share, help="of the grass, from 0 to 1 (default: 0.85)")
    for team in "ab":
        parser.add_argument(f"--colour-{team}", type=colour, metavar="RRGGBB", help=f"of team {team}'s dots")
    add_top(parser)
    add_overwrite(parser)


def main(arguments: Namespace) -> int:
    from ...core.drawing.rendering import Selection, render
    from ...core.store import open_result

    if arguments.width and arguments.width not in WIDTHS:
        raise InputError(f"--width must be from {WIDTHS[0]} to {WIDTHS[-1]}")
    refuse_existing([arguments.out], arguments.overwrite)
    selection = Selection(**{name: getattr(arguments, name) for name in Selection.__annotations__})
    result = open_result(arguments.result)
    render(result, arguments.view, arguments.out, selection)
    warn_of_unfit(result)
    print(f"Wrote {arguments.out}")
    return 0
