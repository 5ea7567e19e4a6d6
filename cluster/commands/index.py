"""Index one broadcast, video or sound only: crowd events, shots, replays and highlights."""

from argparse import ArgumentParser, Namespace

from .options import add_record, add_run_options, run_options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="+", metavar="FILE", help="the feed: a file, its parts in order, a folder or a live address"
    )
    add_run_options(parser)
    add_record(parser)


def main(arguments: Namespace) -> int:
    from ...graph import index_broadcast
    from ..reporting import run_reported

    return run_reported("Indexing", index_broadcast, arguments.file, arguments.out, **run_options(arguments, "record"))
