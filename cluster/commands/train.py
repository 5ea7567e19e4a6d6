"""Fit a model to your own labels."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from ...core.errors import InputError, needs_extra
from .options import add_overwrite, count, refuse_s3


def add_arguments(parser: ArgumentParser) -> None:
    models = parser.add_subparsers(required=True, metavar="MODEL")

    detector = _add_model(models, "detector", "--detector", _detector)
    detector.add_argument("sets", nargs="+", type=Path, metavar="DATA.yaml", help="stills with YOLO labels")
    detector.add_argument("--steps", type=count, default=60_000, help="batches to train on (default: %(default)s)")
    detector.add_argument("--device", choices=["auto", "cpu", "cuda"], default="auto")

    numbers = _add_model(models, "numbers", "--number-model", _numbers)
    numbers.add_argument("sets", nargs="+", type=Path, metavar="DATA.yaml", help="stills with YOLO labels of people")
    numbers.add_argument("--fonts", nargs="+", required=True, type=Path, metavar="FONT", help="files or folders")
    numbers.add_argument("--steps", type=count, default=15_000, help="batches to train on (default: %(default)s)")

    sound = _add_model(models, "sound", "--sound-model", _sound)
    sound.add_argument("recordings", nargs="+", type=Path, metavar="FILE", help="each with NAME.csv beside it")
    sound.add_argument("--paper", action="store_true", help="the HMMs and their event window alone")
    sound.add_argument("--states", type=count, default=7, help="default: %(default)s")
    sound.add_argument("--mixtures", type=count, default=6, help="default: %(default)s")
    sound.add_argument("--search", choices=["likelihood", "bic"], help="choose the states and mixtures by this")
    sound.add_argument("--window", type=count, metavar="SECONDS", help="cheering in a row that makes an event")
    sound.add_argument("--sound-track", type=count, metavar="N")

    replay = _add_model(models, "replay", "--replay-model", _replay)
    replay.add_argument("labels", type=Path, metavar="SHOTS.csv")
    replay.add_argument("--videos", type=Path, metavar="DIR", help="default: beside the labels")
    replay.add_argument("--broadcasts", type=Path, metavar="PARQUET", help="shots from which to count the grammar")

    reid = _add_model(models, "reid", "--tracker deepsort --reid", _reid)
    reid.add_argument("result", metavar="RESULT", help="a finished result, whose videos are still in place")
    reid.add_argument("--steps", type=count, default=2000, help="batches to train on (default: %(default)s)")


def main(arguments: Namespace) -> int:
    out = arguments.out
    refuse_s3(out)
    if out.is_file() or (out.exists() and any(out.iterdir()) and not arguments.overwrite):
        raise InputError(f"{out} is not an empty folder; choose another, or give --overwrite")
    arguments.fit(arguments)
    print(f"Wrote {out}. Use it with: touchline run MATCH.toml {arguments.option} {out}")
    return 0


def _add_model(models: Any, name: str, option: str, fit: Callable[[Namespace], None]) -> ArgumentParser:
    parser = models.add_parser(name, help=fit.__doc__, description=fit.__doc__)
    parser.set_defaults(fit=fit, option=option)
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help=f"the model, for {option}")
    parser.add_argument("--seed", type=count, default=1)
    add_overwrite(parser)
    return parser


@contextmanager
def _bar(total: int, description: str = "Training") -> Iterator[Callable[..., None]]:
    from rich.progress import Progress

    with Progress() as progress:
        yield partial(progress.update, progress.add_task(description, total=total))


def _detector(arguments: Namespace) -> None:
    """People and the ball, from labelled stills."""
    from ...core.detection.choice import cuda_works

    with needs_extra("torch", "training the detector"):
        from ...lab.detector.train import train_detector
    device = "cuda" if arguments.device != "cpu" and cuda_works() else "cpu"
    if arguments.device == "cuda" != device:
        raise InputError("--device cuda: PyTorch finds no CUDA device")
    # Now, so that a folder that cannot be written costs no training.
    arguments.out.mkdir(parents=True, exist_ok=True)
    with _bar(arguments.steps) as update:

        def on_step(loss: float) -> None:
            update(advance=1, description=f"Training, loss {loss:.2f}")

        train_detector(_sets(arguments), arguments.out, arguments.steps, arguments.seed, device, on_step)


def _sets(arguments: Namespace) -> list[Path]:
    return [path / "data.yaml" if path.is_dir() else path for path in arguments.sets]


def _numbers(arguments: Namespace) -> None:
    """Shirt numbers, from fonts and stills of players."""
    with needs_extra("torch", "training the number reader"):
        from ...lab.numbers.train import train_numbers
    arguments.out.mkdir(parents=True, exist_ok=True)
    with _bar(1, "Loading") as update:

        def tell(stage: str, done: float) -> None:
            update(completed=done, description=stage)

        train_numbers(_sets(arguments), arguments.fonts, arguments.out, arguments.steps, arguments.seed, tell)


def _sound(arguments: Namespace) -> None:
    """Crowd and speech classes, from labelled recordings."""
    with needs_extra("sound", "training the sound model"):
        from ...lab.sound.train import train_sound

    options = {name: getattr(arguments, name) for name in ("paper", "states", "mixtures", "search", "window", "seed")}
    train_sound(arguments.recordings, arguments.out, track=arguments.sound_track, say=print, **options)


def _replay(arguments: Namespace) -> None:
    """Cuts, shot classes and slow motion, from labelled shots."""
    from ...lab.replay.train import train_replay

    with _bar(1) as update:
        train_replay(
            arguments.labels,
            arguments.out,
            arguments.videos,
            arguments.broadcasts,
            arguments.seed,
            lambda done: update(completed=done),
        )


def _reid(arguments: Namespace) -> None:
    """OSNet for the paper's tracker, from the people that a result tracked."""
    from ...core.store import open_result

    result = open_result(arguments.result)
    with needs_extra("torch", "fitting OSNet"):
        from ...lab.reid import train_reid
    with _bar(arguments.steps) as update:
        train_reid(result, arguments.out, arguments.steps, arguments.seed, lambda: update(advance=1))
