"""Labelled seconds and crowd events against the truth, as the paper scores them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...core.errors import InputError
from ...core.sound.index import interpret, listen
from ...core.sound.labels import CLASSES, LABELS
from ...core.sound.storage import SHIPPED_MODEL
from .truth import Truth, labelled_recordings, read_truth, required_track


@dataclass(frozen=True)
class Tally:
    confusion: np.ndarray  # Seconds, by true label and then by found label.
    events: np.ndarray  # True events, those of them that were found, and found events that overlap no true one.

    def scores(self) -> dict[str, float]:
        """In percent, but for the three counts of events. What the truth says nothing of is left out."""
        seconds = self.confusion.sum(axis=1)
        rates = {name: 100 * self.confusion[at, at] / seconds[at] for at, name in enumerate(LABELS) if seconds[at]}
        classes = [rates[name] for name in CLASSES if name in rates]
        scores = {"mean_class_accuracy": np.mean(classes)} if classes else {}
        scores |= {f"accuracy_{name}": rate for name, rate in rates.items()}
        true, detected, false = self.events
        if true:
            scores["event_recall"] = 100 * detected / true
            scores["event_precision"] = 100 * detected / max(detected + false, 1)
            scores |= {"events_true": true, "events_detected": detected, "events_false": false}
        return {name: float(value) for name, value in scores.items()}


def score_sound(times: np.ndarray, labels: np.ndarray, events: np.ndarray, truth: Path) -> dict[str, float]:
    """The `sound` table's two columns, and the crowd events as rows of start and end, against a CSV of labels."""
    scores = tally(times, labels, events, read_truth(truth)).scores()
    if not scores:
        raise InputError(f"{truth} has no event, and labels no second of this result's sound")
    return scores


def score_model(recordings: Sequence[Path], model: Path = SHIPPED_MODEL) -> Tally:
    """Index labelled recordings, or folders of them, and pool the outcome."""
    tallies = []
    for path, labels in labelled_recordings(recordings):
        index = interpret(listen(required_track(path), 0, math.inf, model), model)
        events = np.column_stack([index.events["start"], index.events["end"]])
        tallies.append(tally(index.seconds["time"], index.seconds["label"], events, read_truth(labels)))
    return pooled(tallies)


def tally(times: np.ndarray, labels: np.ndarray, events: np.ndarray, truth: Truth) -> Tally:
    true = truth.labels_at(np.floor(np.asarray(times) + 0.5).astype(int))
    found = np.array([LABELS.index(label) for label in labels], int)
    confusion = np.zeros((len(LABELS), len(LABELS)), int)
    np.add.at(confusion, (true[true >= 0], found[true >= 0]), 1)
    start, end = np.reshape(events, (-1, 2)).T
    overlap = (truth.events[:, :1] < end) & (truth.events[:, 1:] > start)
    return Tally(confusion, np.array([len(overlap), overlap.any(axis=1).sum(), (~overlap.any(axis=0)).sum()]))


def pooled(tallies: Iterable[Tally]) -> Tally:
    confusions, events = zip(*((each.confusion, each.events) for each in tallies), strict=True)
    return Tally(np.sum(confusions, axis=0), np.sum(events, axis=0))
