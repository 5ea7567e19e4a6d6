"""Where shots begin and end, and by what kind of transition."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..records import records, runs
from .fitted import Network
from .logos import find_logos
from .transitions import KINDS, RATE, likelihoods, on_steps, palettes

# A wipe lasts from `start` to `end`; it is a `logo` if it recurs. A `break` is an edge of the readable video.
BOUNDARY = np.dtype([("start", "f8"), ("end", "f8"), ("kind", "U8")])
LIKELY = 0.5
# Training reels are full of transitions. This is about how much rarer each of KINDS is on air.
RARITY = np.array([1, 0.5, 0.2, 0.1])
MAYBE_WIPE, SUSPECT = 0.35, 0.05  # Enough to be checked as a wipe, and as a logo.
NEW_SCENE = 1.5  # How much more colours change across a wipe than in the same time beside it.
SHORTEST_WIPE, LONGEST_WIPE, USUAL_WIPE = 8, 75, 16  # In steps, as are the distances below.
CUT_SPACING, DISSOLVE_SPACING, CLEAR_OF_WIPE, PAUSE = 4, 15, 8, 4


def find_boundaries(frames: np.ndarray, stretches: list[slice], interval: float, network: Network) -> list[np.ndarray]:
    """The boundaries of each unbroken stretch of frames in order, from the break before it to the one after."""
    shown = [each.start + on_steps(frames["time"][each]) for each in stretches]
    odds = [
        likelihoods(frames[each], steps - each.start, network) for each, steps in zip(stretches, shown, strict=True)
    ]
    steps = np.concatenate(shown)
    found = _timed(_transitions(frames["mosaic"][steps], np.concatenate(odds)), frames, steps)
    return [_within(found, frames["time"][each.start], frames["time"][each.stop - 1] + interval) for each in stretches]


def _transitions(mosaics: np.ndarray, odds: np.ndarray) -> list[tuple[int, int, str]]:
    """The first and last step of each, and its kind."""
    wiping = _smoothed(odds[:, KINDS.index("wipe")], 5)
    # A logo that pauses in the middle of the picture is still one wipe.
    spans = runs(_near(np.flatnonzero(wiping > MAYBE_WIPE), PAUSE // 2, len(odds))) + (PAUSE // 2, -PAUSE // 2)
    wipes = [(first, last) for first, last in spans if _is_wipe(mosaics, first, last)]
    _, cut, dissolve, wipe = (odds * RARITY).T / (odds @ RARITY)
    # A shot ends here in some way, even where the network is unsure in which.
    ending = dissolve + wipe
    abrupt = _peaks(_smoothed(cut, 3) * 3 + ending, CUT_SPACING, allowed=cut > 0.25)
    gradual = _peaks(_smoothed(cut + ending, 5), DISSOLVE_SPACING, allowed=~_near(abrupt, DISSOLVE_SPACING, len(odds)))
    others = [(step, step, "cut") for step in abrupt] + [(step, step, "dissolve") for step in gradual]
    logos = _logos(mosaics, wipes, np.append(abrupt, gradual), wiping)
    kept: list[tuple[int, int, str]] = []
    taken = np.zeros(len(odds), bool)
    for first, last, kind in [*logos, *((*each, "wipe") for each in wipes)]:
        if not taken[first:last].any():
            kept.append((first, last, kind))
            taken[max(first - CLEAR_OF_WIPE, 0) : last + CLEAR_OF_WIPE] = True
    return sorted(kept + [each for each in others if not taken[each[0]]])


def _is_wipe(mosaics: np.ndarray, first: int, last: int) -> bool:
    """Somebody who passes the lens looks like a logo, but leaves the same scene behind."""
    length = last - first
    moments = [first - length - 2, first - 2, last + 2, last + length + 2]
    before, across, after = np.abs(np.diff(palettes(mosaics.take(moments, axis=0, mode="clip")), axis=0)).mean(axis=1)
    return SHORTEST_WIPE <= length <= LONGEST_WIPE and across > NEW_SCENE * (before + after) / 2 + 2


def _logos(
    mosaics: np.ndarray, wipes: list[tuple[int, int]], others: np.ndarray, wiping: np.ndarray
) -> list[tuple[int, int, str]]:
    """Every showing of each recurring wipe, all as long as that wipe usually is."""
    guesses = [(step - USUAL_WIPE // 2, step + USUAL_WIPE // 2) for step in others]
    spans = np.array(wipes + guesses, int).reshape(-1, 2)
    suspicion = np.array([wiping[max(first, 0) : last].mean() for first, last in spans])
    found = []
    for centres, sources in find_logos(mosaics, spans.sum(axis=1) // 2, suspicion * (suspicion > SUSPECT)):
        seen = sources < len(wipes)
        reach = np.median((spans[sources] - centres[:, None])[seen if seen.any() else ~seen], axis=0).astype(int)
        found += [(first, last, "logo") for first, last in (centres[:, None] + reach).clip(0, len(mosaics))]
    return found


def _timed(transitions: list[tuple[int, int, str]], frames: np.ndarray, steps: np.ndarray) -> np.ndarray:
    """Steps become seconds, and a cut moves to the very frame that changes most."""
    rows = []
    for first, last, kind in transitions:
        start, end = steps.take([first, last], mode="clip")
        if kind == "cut":
            before, after = steps.take([first - 2, first + 1], mode="clip")
            start = end = before + frames["change"][before : after + 1, 0].argmax()
        rows.append((frames["time"][start], frames["time"][end], kind))
    return np.array(rows, BOUNDARY)


def _within(found: np.ndarray, start: float, end: float) -> np.ndarray:
    inside = found[(found["end"] > start + 1.5 / RATE) & (found["start"] < end - 1.5 / RATE)]
    inside["start"], inside["end"] = inside["start"].clip(start, end), inside["end"].clip(start, end)
    breaks = records(BOUNDARY, start=[start, end], end=[start, end], kind="break")
    return np.concatenate([breaks[:1], inside, breaks[1:]])


def _peaks(values: np.ndarray, spacing: int, allowed: np.ndarray) -> np.ndarray:
    """The likely steps that are the first to reach the greatest value within `spacing`."""
    values = values * allowed
    likely = np.flatnonzero(values > LIKELY)
    return likely[sliding_window_view(np.pad(values, spacing), 2 * spacing + 1)[likely].argmax(axis=1) == spacing]


def _near(steps: np.ndarray, reach: int, count: int) -> np.ndarray:
    return _smoothed(np.bincount(steps, minlength=count), 2 * reach + 1) > 0


def _smoothed(values: np.ndarray, width: int) -> np.ndarray:
    return np.convolve(np.pad(values, width // 2), np.ones(width) / width, "valid")
