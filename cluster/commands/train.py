"""Fit a model to your own labels."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...core.errors import InputError, needs_extra
from .options import add_overwrite, count, refuse_existing


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", choices=["detector"])
    parser.add_argument("sets", nargs="+", type=Path, metavar="DATA.yaml", help="stills with YOLO labels")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="the model, for run --detector")
    parser.add_argument("--steps", type=count, default=60_000, help="batches to train on (default: %(default)s)")
    parser.add_argument("--seed", type=count, default=1)
    parser.add_argument("--device", choices=["auto", "cpu", "cuda"], default="auto")
    add_overwrite(parser)


def main(arguments: Namespace) -> int:
    from rich.progress import Progress

    from ...core.detection.backends import INT8_FILE, WEIGHTS_FILE
    from ...core.detection.choice import cuda_works

    refuse_existing([arguments.out / INT8_FILE, arguments.out / WEIGHTS_FILE], arguments.overwrite)
    with needs_extra("torch", "training"):
        from ...lab.detector.train import train_detector
    device = "cuda" if arguments.device != "cpu" and cuda_works() else "cpu"
    if arguments.device == "cuda" != device:
        raise InputError("--device cuda: PyTorch finds no CUDA device")
    arguments.out.mkdir(parents=True, exist_ok=True)
    sets = [path / "data.yaml" if path.is_dir() else path for path in arguments.sets]
    with Progress() as progress:
        task = progress.add_task("Training", total=arguments.steps)

        def on_step(loss: float) -> None:
            progress.update(task, advance=1, description=f"Training, loss {loss:.2f}")

        train_detector(sets, arguments.out, arguments.steps, arguments.seed, device, on_step)
    print(f"Wrote {arguments.out}. Use it with: touchline run MATCH.toml --detector {arguments.out}")
    return 0
