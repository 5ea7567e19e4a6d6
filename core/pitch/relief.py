"""Uneven ground. Pitches are crowned for drainage, and from a low camera a hand's height is a metre of depth."""

import numpy as np

# Relief is the height in metres of a smooth hill at each crossing of these.
HILLS_X, HILLS_Y = np.linspace(-52, 52, 6), np.linspace(-34, 34, 5)
HILL_GRID = (len(HILLS_X), len(HILLS_Y))


def ground_heights(relief: np.ndarray, ground: np.ndarray) -> np.ndarray:
    along, across = _profiles(ground)
    return np.einsum("nj,nj->n", along @ relief, across)


def hill_shares(ground: np.ndarray) -> np.ndarray:
    """How much of each hill's height each point has."""
    along, across = _profiles(ground)
    return (along[:, :, None] * across[:, None]).reshape(len(ground), len(HILLS_X) * len(HILLS_Y))


def _profiles(ground: np.ndarray) -> list[np.ndarray]:
    return [
        np.exp(-0.5 * ((ground[:, axis, None] - hills) / (hills[1] - hills[0])) ** 2)
        for axis, hills in enumerate((HILLS_X, HILLS_Y))
    ]
