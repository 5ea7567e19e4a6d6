"""Mix the shipped sound model's labelled sets, and score a model on labelled recordings."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...core.errors import InputError
from ...core.sound.labels import LABELS
from ...core.sound.storage import SHIPPED_MODEL
from .scoring import score_model
from .sets import write_test_set, write_training_set

WRITERS = {"train": write_training_set, "test": write_test_set}


def main() -> None:
    parser = ArgumentParser(prog="python -m touchline.lab.sound", description=__doc__)
    commands = parser.add_subparsers(required=True)
    mix = commands.add_parser("mix", help="write mixes with their labels")
    mix.add_argument("set", choices=WRITERS)
    mix.add_argument("sources", type=Path, metavar="OPEN", help="the open sound set, with crowd/ and speech/")
    mix.add_argument("--out", required=True, type=Path, metavar="DIR")
    mix.set_defaults(run=_mix)
    score = commands.add_parser("score", help="index labelled recordings and pool their scores")
    score.add_argument("recordings", nargs="+", type=Path, metavar="RECORDING", help="files, or folders of them")
    score.add_argument("--model", type=Path, default=SHIPPED_MODEL, metavar="DIR")
    score.set_defaults(run=_score)
    arguments = parser.parse_args()
    try:
        arguments.run(arguments)
    except (InputError, OSError) as error:
        parser.exit(2, f"{error}\n")


def _mix(arguments: Namespace) -> None:
    if arguments.out.exists() and any(arguments.out.iterdir()):
        raise InputError(f"{arguments.out} is not empty")
    WRITERS[arguments.set](arguments.sources, arguments.out)


def _score(arguments: Namespace) -> None:
    outcome = score_model(arguments.recordings, arguments.model)
    for name, value in outcome.scores().items():
        print(f"{name:20}{value:7.1f}")
    print("\nSeconds; a row is the true label, a column the one found")
    for name, row in zip(("", *LABELS), [LABELS, *outcome.confusion], strict=True):
        print(f"{name:6}" + "".join(f"{cell:>7}" for cell in row))


if __name__ == "__main__":
    main()
