"""`touchline train sound`: fit a sound model to recordings that each have a CSV of labels beside them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from ...core.errors import InputError
from ...core.sound.blocks import read_blocks
from ...core.sound.context import in_context
from ...core.sound.hmm import HmmBank
from ...core.sound.index import audible, block_records
from ...core.sound.labels import CLASSES, OTHER
from ...core.sound.methods import ContextMethod, PaperMethod, standardised, without_gain
from ...core.sound.spectra import FRAMES, cepstra
from ...core.sound.storage import save_model
from .hmms import PAPER_SIZES, fit_bank, search_sizes
from .network import Rows, fit_network
from .truth import labelled_recordings, read_truth, required_track

FEWEST_SECONDS = 8  # Of each class.
MOST_MIXTURES = 32
# hmmlearn takes about 20 ms for each second that it fits, and more than this many of a class change little.
HMM_SECONDS = 300
OUTLIER_SHARE = 0.02  # Of the six classes' own seconds, how many the paper's threshold gives up.


@dataclass(frozen=True)
class Example:
    """A recording's audible seconds, labelled or not: the others are context."""

    records: np.ndarray
    labels: np.ndarray

    def observations(self, paper: bool) -> np.ndarray:
        return (standardised if paper else without_gain)(self.records["heard"].astype(np.float32))


def train_sound(
    recordings: Sequence[Path],
    out: Path,
    *,
    paper: bool = False,
    states: int = 7,
    mixtures: int = 6,
    search: Literal["likelihood", "bic"] | None = None,
    sizes: Sequence[tuple[int, int]] = PAPER_SIZES,
    window: int | None = None,
    track: int | None = None,
    seed: int = 1,
    say: Callable[[str], None] = lambda line: None,
) -> None:
    """Write a model to the folder `out`. `recordings` are files, or folders of them.

    `paper` fits the paper's method alone. `search` tries each of `sizes` (states, mixtures) in place of the size given.
    `window` is the cheering seconds in a row that make an event.
    """
    _check_settings(sizes if search else [(states, mixtures)], window)
    examples = [_read_example(path, labels, track) for path, labels in labelled_recordings(recordings)]
    examples = [example for example in examples if len(example.labels)]
    classes = _sample_classes(examples, paper, seed)
    say(
        f"Read {sum(int((each.labels >= 0).sum()) for each in examples)} labelled seconds of {len(examples)} recordings"
    )
    if search:
        states, mixtures = _best_size(classes, sizes, search, seed, say)
    say(f"Fitting six HMMs of {states} states and {mixtures} mixtures")
    hmms = fit_bank(classes, states, mixtures, seed)
    if paper:
        save_model(PaperMethod(hmms, _outlier_threshold(hmms, examples), window or PaperMethod.window), out)
    else:
        say("Fitting the network")
        network = fit_network(_network_rows(hmms, examples), seed)
        save_model(ContextMethod(hmms, network, window or ContextMethod.window), out)


def _check_settings(sizes: Sequence[tuple[int, int]], window: int | None) -> None:
    if not sizes or not all(1 <= states <= FRAMES // 5 and 1 <= mixes <= MOST_MIXTURES for states, mixes in sizes):
        raise InputError(f"a sound model has 1 to {FRAMES // 5} states and 1 to {MOST_MIXTURES} mixtures")
    if any(states * mixtures > FEWEST_SECONDS * FRAMES * 3 // 4 for states, mixtures in sizes):
        raise InputError(f"states times mixtures must be at most {FEWEST_SECONDS * FRAMES * 3 // 4}")
    if window is not None and window < 1:
        raise InputError("the event window must be 1 second or more")


def _read_example(path: Path, labels: Path, number: int | None) -> Example:
    truth, track = read_truth(labels), required_track(path, number)
    end = truth.times.max(initial=0) + 1
    blocks = [block_records(each, cepstra(each.samples), PaperMethod.heard) for each in read_blocks(track, 0, math.inf)]
    if sum(map(len, blocks)) < max(end - 2, 1):
        raise InputError(f"{labels} labels up to {end} s, but the sound of {path} ends at {sum(map(len, blocks))} s")
    records = np.concatenate(blocks)
    records = records[audible(records)]
    return Example(records, truth.labels_at(records["time"]))


def _sample_classes(examples: list[Example], paper: bool, seed: int) -> list[np.ndarray]:
    """Each class's observations in their order, so that the search's last quarter is of other recordings."""
    labels = np.concatenate([np.zeros(0, int), *(example.labels for example in examples)])
    chosen, rng = np.zeros(len(labels), bool), np.random.default_rng(seed)
    for number, name in enumerate(CLASSES):
        rows = np.flatnonzero(labels == number)
        if len(rows) < FEWEST_SECONDS:
            raise InputError(f"{len(rows)} audible seconds are labelled {name}; each class needs {FEWEST_SECONDS}")
        chosen[rng.permutation(rows)[:HMM_SECONDS]] = True
    shares = np.split(chosen, np.cumsum([len(example.labels) for example in examples])[:-1])
    picked = np.concatenate([each.observations(paper)[share] for each, share in zip(examples, shares, strict=True)])
    return [picked[labels[chosen] == number] for number in range(len(CLASSES))]


def _best_size(
    classes: list[np.ndarray], sizes: Sequence[tuple[int, int]], search: str, seed: int, say: Callable[[str], None]
) -> tuple[int, int]:
    trials = []
    for trial in search_sizes(classes, sizes, seed):
        say("{} states, {} mixtures: predictive log likelihood {:.3f} a frame, BIC {:.0f}".format(*trial))
        trials.append(trial)
    best = min(trials, key=lambda trial: trial.bic if search == "bic" else -trial.likelihood)
    return best.states, best.mixtures


def _outlier_threshold(hmms: HmmBank, examples: list[Example]) -> float:
    best = [
        hmms.scores(each.observations(paper=True)).max(axis=1)[(each.labels >= 0) & (each.labels != OTHER)]
        for each in examples
    ]
    return float(np.quantile(np.concatenate(best), OUTLIER_SHARE))


def _network_rows(hmms: HmmBank, examples: list[Example]) -> Rows:
    inputs = [in_context(each.records, hmms.scores(each.observations(paper=False))) for each in examples]
    recordings = np.repeat(np.arange(len(examples)), [len(each) for each in inputs])
    return Rows(np.concatenate(inputs), np.concatenate([each.labels for each in examples]), recordings)
