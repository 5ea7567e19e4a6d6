"""Write a result's tracks, statistics, report or clips in a format that other tools read."""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial

from ...core.errors import InputError
from ..corrections import warn_of_unfit
from .options import add_overwrite, add_top, refuse_existing

LISTS = ["edl", "sportscode", "vtt"]
FORMATS = ["epts", "cdf", "mot", "csv", "html", *LISTS]
TABLES = ["tracks", "boxes", "events", "people", "teams", "possession", "sound", "shots"]
KINDS = ["highlight", "crowd", "replay", "pass", "shot", "goal", "out", "offside_candidate"]
USED_BY = {"table": ["csv"], "camera": ["mot"], "kind": LISTS, "top": LISTS}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("result", metavar="RESULT")
    parser.add_argument("--format", required=True, type=str.lower, choices=FORMATS, help="html is the match report")
    parser.add_argument("--out", required=True, metavar="PATH", help="a folder for epts, cdf and mot")
    parser.add_argument("--table", choices=TABLES, help="for csv (default: tracks)")
    parser.add_argument("--camera", help="for mot (default: all)")
    parser.add_argument("--kind", nargs="+", choices=KINDS, help="for lists of clips (default: highlight)")
    add_top(parser)
    add_overwrite(parser)


def main(arguments: Namespace) -> int:
    from ...core.export import Choice, export
    from ...core.export.exporting import FOLDERS
    from ...core.export.squads import caveat_of
    from ...core.store import open_result

    for option, formats in USED_BY.items():
        if getattr(arguments, option) and arguments.format not in formats:
            raise InputError(f"--{option} is for --format {', '.join(formats)}")
    result = open_result(arguments.result)
    choice = Choice(arguments.table or Choice.table, arguments.camera, arguments.kind or Choice.kinds, arguments.top)
    paths = export(
        result, arguments.format, arguments.out, choice, partial(refuse_existing, overwrite=arguments.overwrite)
    )
    warn_of_unfit(result)
    if arguments.format in FOLDERS and (caveat := caveat_of(result)):
        print(f"Warning: {caveat}.", file=sys.stderr)
    print(f"Wrote {', '.join(map(str, paths))}")
    return 0
