"""The `touchline` command."""

import atexit
import gc
import sys
from argparse import Action, ArgumentParser
from typing import Any, NoReturn

from ..core.errors import InputError, RunError
from .commands import batch, calibrate, control, demo, evaluate, export, index, init, render, run, serve, train

COMMANDS = [demo, run, index, batch, control, init, calibrate, serve, render, export, evaluate, train]


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from ..core.match.locations import without_secrets

        raise InputError(f"{without_secrets(message)} (see {self.prog} --help)")


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(version("touchline"))
        parser.exit()


def main(argv: list[str] | None = None) -> int:
    atexit.register(gc.freeze)  # The last collection would take 0.3 s, only to free memory.
    parser = _Parser(prog="touchline", description="Fixed cameras at a football match become tracks in metres.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in COMMANDS:
        name = command.__name__.rpartition(".")[2]
        subparser = commands.add_parser(name, help=command.__doc__, description=command.__doc__)
        subparser.set_defaults(main=command.main)
        command.add_arguments(subparser)
    try:
        arguments = parser.parse_args(argv)
        return arguments.main(arguments)
    except (InputError, RunError, OSError) as error:
        print(f"touchline: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        print("touchline: interrupted", file=sys.stderr)
        return 1
