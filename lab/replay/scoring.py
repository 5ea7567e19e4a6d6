"""A table of shots against labelled ones: boundaries, classes, slow motion and replays."""

from collections import Counter
from pathlib import Path

import numpy as np

from ...core.errors import InputError
from .labels import read_labels

TOLERANCE = 0.3  # Seconds.


def score_shots(shots: np.ndarray, truth: Path, video: str | None = None) -> dict[str, float]:
    """Scores in percent for one video, whose name picks its rows where `truth` labels several.

    Times are seconds since the video's first frame. A score that has nothing to count is left out.
    """
    videos = read_labels(truth)
    named = [labels for name, labels in videos.items() if len(videos) == 1 or Path(name).name == Path(video or "").name]
    if len(named) != 1:
        raise InputError(f"{truth} labels {len(videos)} videos, and {len(named)} of them are named {video!r}")
    return percentages(tally(shots, named[0]))


def tally(shots: np.ndarray, labels: np.ndarray) -> Counter[str]:
    """Counts that can be added up over videos."""
    return tally_boundaries(np.sort(shots["start"])[1:], labels) + tally_shots(shots, labels)


def tally_shots(shots: np.ndarray, labels: np.ndarray) -> Counter[str]:
    """A labelled shot is given the answer that covers most of it."""
    counts: Counter[str] = Counter()
    for label in labels:
        overlaps = (np.minimum(shots["end"], label["end"]) - np.maximum(shots["start"], label["start"])).clip(0)
        sure = label["sure"] == "yes"
        if sure and label["shot_class"] != "unknown":
            cover = {name: overlaps[shots["shot_class"] == name].sum() for name in shots["shot_class"][overlaps > 0]}
            counts["classed"] += 1
            counts["classed_right"] += int(max(cover, key=cover.__getitem__, default="") == label["shot_class"])
        for name in ("slow_motion", "replay") if sure else ("replay",):
            if label[name] != "unknown":
                true, found = label[name] == "yes", overlaps[shots[name]].sum() > (label["end"] - label["start"]) / 2
                counts.update(
                    {f"{name}_true": int(true), f"{name}_found": int(found), f"{name}_right": int(true and found)}
                )
    return counts


def tally_boundaries(found: np.ndarray, labels: np.ndarray) -> Counter[str]:
    """Pairs boundaries one to one. Those found where nothing is labelled do not count."""
    joined = labels["start"][1:] - labels["end"][:-1] < TOLERANCE
    true = labels["start"][1:][joined]
    starts, ends = labels["start"][np.append(True, ~joined)], labels["end"][np.append(~joined, True)]
    found = found[((found[:, None] > starts) & (found[:, None] < ends)).any(axis=1)]
    right = 0
    unused = 0  # In order of time, the earliest free partner is always the best choice.
    for time in true:
        unused = max(unused, int(np.searchsorted(found, time - TOLERANCE)))
        if unused < len(found) and found[unused] <= time + TOLERANCE:
            right, unused = right + 1, unused + 1
    return Counter(boundary_true=len(true), boundary_found=len(found), boundary_right=right)


def percentages(counts: Counter[str]) -> dict[str, float]:
    fractions = {
        "boundary_F1": (2 * counts["boundary_right"], counts["boundary_true"] + counts["boundary_found"]),
        "class_accuracy": (counts["classed_right"], counts["classed"]),
    }
    for name in ("boundary", "slow_motion", "replay"):
        fractions[f"{name}_precision"] = counts[f"{name}_right"], counts[f"{name}_found"]
        fractions[f"{name}_recall"] = counts[f"{name}_right"], counts[f"{name}_true"]
    return {name: 100 * part / whole for name, (part, whole) in fractions.items() if whole}
