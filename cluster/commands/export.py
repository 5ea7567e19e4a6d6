"""Write a result's highlights for an editor, a coding tool or a web player."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .options import add_overwrite, add_top, refuse_existing

FORMATS = ["edl", "sportscode", "vtt"]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("result", metavar="RESULT")
    parser.add_argument("--format", required=True, type=str.lower, choices=FORMATS)
    parser.add_argument("--out", required=True, type=Path, metavar="FILE")
    parser.add_argument(
        "--kind", nargs="+", choices=["highlight", "crowd", "replay"], default=["highlight"], help="default: highlight"
    )
    add_top(parser)
    add_overwrite(parser)


def main(arguments: Namespace) -> int:
    from ...core.broadcast.clips import clips_of
    from ...core.export import WRITERS
    from ...core.media.writer import draft_of
    from ...core.store import open_result

    refuse_existing([arguments.out], arguments.overwrite)
    result = open_result(arguments.result)
    clips = clips_of(result, arguments.kind, arguments.top)
    text = WRITERS[arguments.format](result.match.name, clips)
    with draft_of(arguments.out) as draft:
        draft.write_bytes(text.encode())
    print(f"Wrote {arguments.out}: {len(clips)} clips")
    return 0
