"""`touchline train numbers`: from fonts and stills of players to a model folder."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import openvino
import torch
from openvino.preprocess import PrePostProcessor
from torch import nn

from ...core.errors import InputError
from ...core.numbers.crops import PATCH, SIDE
from ...core.numbers.reader import FINDER_FILE, LEAST_LOGIT, SPELLER_FILE
from ..detector.dataset import load_stills
from ..optimiser import Optimiser, quick_precision
from .lettering import Lettering
from .networks import Finder, Speller, finding_loss, spelling_loss
from .samples import UNLABELLED, Sample, SampleMaker
from .varying import as_crops, as_patches

BATCH = 64
SAMPLES_PER_STEP = 8  # Each is shown many times, since drawing one costs more than learning from it.
MOST_SAMPLES = 300_000  # 4 GB.
FINDER_SHARE = 0.4  # Its steps, for each of the speller's.

OnProgress = Callable[[str, float], None]  # Hears what is being done, and the share of that done.


def train_numbers(sets: list[Path], fonts: list[Path], out: Path, steps: int, seed: int, tell: OnProgress) -> None:
    """Fit new networks and write them to `out`."""
    cv2.setNumThreads(0)
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    samples = draw_samples(sets, Lettering(fonts, random), min(steps * SAMPLES_PER_STEP, MOST_SAMPLES), random, tell)
    finder = fit_finder(samples, max(1, round(FINDER_SHARE * steps)), random, tell)
    speller = fit_speller(samples, finder, steps, random, tell)
    export(finder, (SIDE, SIDE), out / FINDER_FILE)
    export(speller, PATCH, out / SPELLER_FILE)


def draw_samples(
    sets: list[Path], lettering: Lettering, count: int, random: np.random.Generator, tell: OnProgress
) -> list[Sample]:
    stills = (still for each in sets for split in ("train", "val") for still in load_stills(each, split))
    maker = SampleMaker(stills, lettering, random)
    samples: list[Sample] = []
    while len(samples) < count:
        samples += maker.sheet()
        tell("Drawing shirts", len(samples) / count)
    return samples


def fit_finder(samples: list[Sample], steps: int, random: np.random.Generator, tell: OnProgress) -> nn.Module:
    def loss(finder: nn.Module) -> torch.Tensor:
        crops, numbers, places = as_crops([samples[at] for at in random.integers(len(samples), size=BATCH)], random)
        return finding_loss(finder(_as_input(crops)), torch.from_numpy(numbers), torch.from_numpy(places))

    return _fit(Finder(), loss, steps, partial(_tell_loss, tell, "Finding numbers"))


def fit_speller(
    samples: list[Sample], finder: nn.Module, steps: int, random: np.random.Generator, tell: OnProgress
) -> nn.Module:
    """It learns from what the finder would pass it, mistakes included."""
    labelled = [sample for sample in samples if sample.number != UNLABELLED]
    found = [_found(labelled[start : start + BATCH], finder, random) for start in range(0, len(labelled), BATCH)]
    crops, numbers, places = map(np.concatenate, zip(*found, strict=True))
    if not len(crops):
        raise InputError(f"--steps {steps} is too few to learn where numbers are")

    def loss(speller: nn.Module) -> torch.Tensor:
        chosen = random.integers(len(crops), size=BATCH)
        patches = as_patches(crops[chosen], places[chosen], random)
        return spelling_loss(speller(_as_input(patches)), torch.from_numpy(numbers[chosen]))

    return _fit(Speller(), loss, steps, partial(_tell_loss, tell, "Reading digits"))


@torch.no_grad()
def _found(samples: list[Sample], finder: nn.Module, random: np.random.Generator) -> tuple[np.ndarray, ...]:
    crops, numbers, _ = as_crops(samples, random)
    answers = finder(_as_input(crops)).numpy()
    passed = answers[:, 0] > LEAST_LOGIT
    return crops[passed], numbers[passed], answers[passed, 1:].reshape(-1, 2, 2)


def _fit(
    network: nn.Module, loss_of: Callable[[nn.Module], torch.Tensor], steps: int, tell: Callable[[float, float], None]
) -> nn.Module:
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = Optimiser(network, steps, 4e-3)
    for step in range(steps):
        with quick_precision("cpu"):
            loss = loss_of(network)
        optimiser.step(loss)
        tell(loss.item(), (step + 1) / steps)
    return network.eval()


def _tell_loss(tell: OnProgress, stage: str, loss: float, done: float) -> None:
    tell(f"{stage}, loss {loss:.2f}", done)


def _as_input(pixels: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(pixels).permute(0, 3, 1, 2).float()


def export(network: nn.Module, size: tuple[int, int], file: Path) -> None:
    shape = [1, 3, size[1], size[0]]
    steps = PrePostProcessor(openvino.convert_model(network, example_input=torch.zeros(shape), input=shape))
    steps.input().tensor().set_element_type(openvino.Type.u8).set_layout(openvino.Layout("NHWC"))
    steps.input().model().set_layout(openvino.Layout("NCHW"))
    openvino.save_model(steps.build(), file)
