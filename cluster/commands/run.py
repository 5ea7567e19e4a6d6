"""Turn cameras, recorded or live, into team-labelled tracks in metres."""

from argparse import ArgumentParser, Namespace
from typing import Any

from .options import CAMERA_OPTIONS, add_camera_options, add_host, add_port, add_record, add_run_options, run_options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="+", metavar="MATCH.toml|VIDEO", help="a match file, or one video, folder or feed a camera"
    )
    add_run_options(parser)
    add_camera_options(parser)
    add_record(parser)
    parser.add_argument("--serve", action="store_true", help="serve the result while it is being made")
    add_port(parser)
    add_host(parser)


def main(arguments: Namespace) -> int:
    from ...graph import run_match
    from ..reporting import run_reported

    options = run_options(arguments, *CAMERA_OPTIONS, "record")
    if arguments.serve:
        return _run_and_serve(arguments, options)
    return run_reported("Tracking", run_match, arguments.inputs, arguments.out, **options)


def _run_and_serve(arguments: Namespace, options: dict[str, Any]) -> int:
    from ...core.store import Result, open_result
    from ...graph import run_match
    from ...serve.beside import ServerBeside
    from ...serve.listening import free_address, wait_until_stopped
    from ...serve.settings import tokens_for
    from ..reporting import run_reported

    tokens, address = tokens_for(arguments.host), free_address(arguments.host, arguments.port)

    def run(*inputs: Any, on_progress: Any, **options: Any) -> Result:
        def report(done: float, total: float) -> None:
            server.start()  # Not before, so that bad input starts nothing.
            on_progress(done, total)

        return run_match(*inputs, on_progress=report, **options)

    with ServerBeside(arguments.out, tokens, address) as server:
        status = run_reported("Tracking", run, arguments.inputs, arguments.out, **options)
        if "live" not in open_result(arguments.out).record:  # The end of a live match was asked for.
            server.start()
            wait_until_stopped(f"Still serving at {address.url}/; Ctrl-C stops.")
    return status
