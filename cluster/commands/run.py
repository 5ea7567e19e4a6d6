"""Turn cameras into team-labelled tracks in metres."""

from argparse import ArgumentParser, Namespace

from .options import CAMERA_OPTIONS, add_camera_options, add_run_options, run_options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="+", metavar="MATCH.toml|VIDEO", help="a match file, or one video or folder a camera"
    )
    add_run_options(parser)
    add_camera_options(parser)


def main(arguments: Namespace) -> int:
    from ...graph import run_match
    from ..reporting import run_reported

    options = run_options(arguments, *CAMERA_OPTIONS)
    return run_reported("Tracking", run_match, arguments.inputs, arguments.out, **options)
