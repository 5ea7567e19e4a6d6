"""Scoring tracks and boxes against truth."""

from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from ..core.boxes import iou
from ..core.errors import InputError
from ..core.records import groups

Similarity = Callable[[np.ndarray, np.ndarray], np.ndarray]


class Rows(NamedTuple):
    frames: np.ndarray
    labels: np.ndarray  # Ids, or teams where the truth has no ids.
    shapes: np.ndarray  # Positions or boxes.


def nearness(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """SoccerNet's similarity of positions, which falls to 0.05 at five metres."""
    return 0.05 ** (((first[:, None] - second) ** 2).sum(axis=2) / 25)


def hota(truth: Rows, found: Rows, similarity: Similarity) -> dict[str, float]:
    """HOTA and its parts in percent, as TrackEval computes them."""
    try:
        with redirect_stdout(None):  # It lists the data sets that it cannot load.
            from trackeval.metrics import HOTA
    except ImportError as error:
        # Its declared dependencies would replace our OpenCV with one that needs libGL; HOTA uses none of them.
        raise InputError("HOTA needs TrackEval; run: pip install --no-deps trackeval") from error
    true_ids, found_ids = (np.unique(rows.labels, return_inverse=True)[1] for rows in (truth, found))
    frames = list(_by_frame(truth, found))
    scores = HOTA().eval_sequence(
        {
            "gt_ids": [true_ids[true] for true, _ in frames],
            "tracker_ids": [found_ids[ours] for _, ours in frames],
            "similarity_scores": [similarity(truth.shapes[true], found.shapes[ours]) for true, ours in frames],
            "num_gt_ids": len(set(true_ids)),
            "num_tracker_ids": len(set(found_ids)),
            "num_gt_dets": len(true_ids),
            "num_tracker_dets": len(found_ids),
        }
    )
    return {name: 100 * float(np.mean(scores[name])) for name in ("HOTA", "DetA", "AssA", "LocA")}


def matches(truth: Rows, found: Rows, similarity: Similarity = iou, least: float = 0.5) -> np.ndarray:
    """Pairs of row numbers (truth, found), one to one in each frame."""
    pairs = [np.zeros((0, 2), int)]
    for true, ours in _by_frame(truth, found):
        scores = similarity(truth.shapes[true], found.shapes[ours])
        rows, columns = linear_sum_assignment(scores * (scores >= least), maximize=True)
        pairs.append(np.column_stack([true[rows], ours[columns]])[scores[rows, columns] >= least])
    return np.concatenate(pairs)


def team_accuracy(true_teams: np.ndarray, found_teams: np.ndarray) -> float:
    """The percentage in the right team, whichever team is called a."""
    swapped = np.select([found_teams == "a", found_teams == "b"], ["b", "a"], "")
    return 100 * float(max(np.mean(true_teams == found_teams), np.mean(true_teams == swapped)))


def _by_frame(truth: Rows, found: Rows) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    true, ours, none = dict(groups(truth.frames)), dict(groups(found.frames)), np.zeros(0, int)
    return ((true.get(frame, none), ours.get(frame, none)) for frame in sorted(true.keys() | ours.keys()))
