"""Uneven ground. Pitches are crowned for drainage, and from a low camera a hand's height is a metre of depth."""

import numpy as np

# Relief is the height in metres of a smooth hill at each crossing of these.
HILLS_X, HILLS_Y = np.linspace(-52, 52, 6), np.linspace(-34, 34, 5)
HILL_GRID = (len(HILLS_X), len(HILLS_Y))


def ground_heights(relief: np.ndarray, ground: np.ndarray) -> np.ndarray:
    along, across = _profiles(ground)
    return np.einsum("jn,jn->n", relief.T @ along, across)


def hill_shares(ground: np.ndarray) -> np.ndarray:
    """How much of each hill's height each point has."""
    along, across = _profiles(ground)
    return (along[:, None] * across).reshape(len(HILLS_X) * len(HILLS_Y), len(ground)).T


def _profiles(ground: np.ndarray) -> list[np.ndarray]:
    """Hills by points, along the pitch and then across it."""
    axes = zip(ground.T, (HILLS_X, HILLS_Y), strict=False)
    steps = [(places - hills[:, None]) / (hills[1] - hills[0]) for places, hills in axes]
    return [np.exp(-0.5 * np.minimum(each**2, 200)) for each in steps]  # Numbers near underflow are slow.
