"""Finding a feed's own logo wipe: the same animation, seen again over other pictures."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .frames import LUMA_VALUES
from .transitions import RATE

HALF = 8  # Steps either side of a logo's centre that are compared.
SLIDE = 10  # How far from a suspected transition its logo may lie.
SURROUNDINGS = 30
MOST_TRIED = 40
MOST_LOGOS = 3  # Replays often open and close with different ones.
ALIKE = 0.42
RAREST = 10 * 60 * RATE  # Steps a showing. In a long feed, a few like moments are chance.
SAME_SCENE = 3.0  # Mean difference in levels.


class Logo(NamedTuple):
    centres: np.ndarray  # The step of each showing.
    sources: np.ndarray  # The index of the transition at which each was found.


def find_logos(mosaics: np.ndarray, transitions: np.ndarray, suspicion: np.ndarray) -> list[Logo]:
    """Animations that recur at the given steps. Those with some `suspicion` of a wipe are tried as templates."""
    logos: list[Logo] = []
    left = np.arange(len(transitions))
    while len(logos) < MOST_LOGOS:
        ranked = left[np.argsort(-suspicion[left], kind="stable")]
        template = _most_repeated(mosaics, transitions[ranked[suspicion[ranked] > 0]])
        if template is None:
            break
        scores, centres = (each[:, 0] for each in _matches(mosaics, transitions[left], template[None]))
        found = scores > ALIKE
        if found.sum() < max(2, len(mosaics) / RAREST, *(len(logo.centres) / 4 for logo in logos)):
            break
        logos.append(Logo(centres[found], left[found]))
        left = left[~found]
    return logos


def _most_repeated(mosaics: np.ndarray, suspects: np.ndarray) -> np.ndarray | None:
    """The mean of the largest group of like suspects, in which the pictures behind the logo average out.

    The strongest suspects come first.
    """
    if len(suspects) < 2:
        return None
    # A faint logo is not among the strongest suspects, but is common enough to be drawn by lot.
    drawn = np.random.default_rng(0).permutation(suspects[MOST_TRIED:])[:MOST_TRIED]
    tried = np.append(suspects[:MOST_TRIED], drawn)
    templates = np.array([_animations(mosaics, step, 0)[0] for step in tried])
    scores, centres = _matches(mosaics, suspects, templates)
    # Footage shown twice repeats everything, and proves nothing.
    alike = (scores > ALIKE) & _between_other_scenes(mosaics, centres, tried)
    best = (scores * alike).sum(axis=0).argmax()
    if not alike[:, best].any():
        return None
    return _unit(templates[best] + sum(_animations(mosaics, step, 0)[0] for step in centres[alike[:, best], best]))


def _between_other_scenes(mosaics: np.ndarray, steps: np.ndarray, others: np.ndarray) -> np.ndarray:
    def differ(offset: int) -> np.ndarray:
        ours, theirs = (mosaics.take(each + offset, axis=0, mode="clip").astype(np.int16) for each in (steps, others))
        return np.abs(ours - theirs)[..., :LUMA_VALUES].mean(axis=-1) > SAME_SCENE

    return differ(-SURROUNDINGS) & differ(SURROUNDINGS) & (np.abs(steps - others) > SURROUNDINGS)


def _matches(mosaics: np.ndarray, steps: np.ndarray, templates: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each step and template, the best correlation nearby and the step at which it is."""
    scores = np.array([_animations(mosaics, step, SLIDE) @ templates.T for step in steps])
    return scores.max(axis=1), steps[:, None] + scores.argmax(axis=1) - SLIDE


def _animations(mosaics: np.ndarray, step: int, slide: int) -> np.ndarray:
    """How the picture changes around each step within `slide` of this one, as unit vectors."""
    pictures = mosaics.take(np.arange(step - HALF - slide - 1, step + HALF + slide + 2), axis=0, mode="clip")
    changes = pictures[2:].astype(np.float32) - pictures[:-2]
    # Each step counts about equally, or any two cuts between the same cameras would match.
    changes /= np.linalg.norm(changes, axis=1, keepdims=True) + 30
    windows = sliding_window_view(changes, 2 * HALF + 1, axis=0)
    # A steady change is a dissolve or a pan.
    return _unit((windows - windows.mean(axis=2, keepdims=True)).reshape(len(windows), -1))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 0.3)
