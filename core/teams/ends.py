"""Which end each team defends: over any stretch, a team stands nearer its own goal than its opponents do."""

import numpy as np

from ..records import means
from .model import NEITHER


def leans(spells: np.ndarray, sides: np.ndarray, x: np.ndarray, weights: np.ndarray, count: int) -> np.ndarray:
    """For each of `count` spells, the metres by which team a stands to the right of team b.

    A team that nobody saw counts as on the halfway line.
    """
    playing = (sides < NEITHER) & ~np.isnan(x)
    middles = means(2 * spells[playing].astype(int) + sides[playing], x[playing], weights[playing], 2 * count)
    return middles[::2] - middles[1::2]
