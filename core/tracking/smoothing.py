"""A smooth path through noisy samples taken at any times."""

import numpy as np
from scipy.linalg import solveh_banded


def smooth(
    steps: np.ndarray, values: np.ndarray, information: np.ndarray, length: int, drag: np.ndarray, stiffness: np.ndarray
) -> np.ndarray:
    """Values at steps 0 to `length` - 1 that fit the samples and bend little (a Whittaker smoother).

    `steps` may be fractional. `information` holds each sample's inverse covariance. `drag` weighs
    each squared first difference and `stiffness` each second one. There must be at least two steps.
    """
    size = values.shape[1]
    before = np.clip(np.floor(steps).astype(int), 0, length - 2)
    later = steps - before
    # blocks[k, i] couples step i with step i + k.
    blocks = np.zeros((3, length, size, size))
    pull = np.zeros((length, size))
    centre = values.mean(axis=0)
    weighted = (information @ (values - centre)[..., None])[..., 0]
    for shift, share in ((0, 1 - later), (1, later)):
        np.add.at(blocks[0], before + shift, share[:, None, None] ** 2 * information)
        np.add.at(pull, before + shift, share[:, None] * weighted)
    np.add.at(blocks[1], before, (later * (1 - later))[:, None, None] * information)
    for taps, weight in (((1, -2, 1), stiffness), ((1, -1), drag)):
        count = length - len(taps) + 1
        for first, second in zip(*np.triu_indices(len(taps)), strict=True):
            blocks[second - first, first : first + count] += np.multiply.outer(
                weight * taps[first] * taps[second], np.eye(size)
            )
    bands = np.zeros((3 * size, length * size))
    for distance, row, column in np.ndindex(3, size, size):
        if (band := distance * size + column - row) >= 0:
            bands[band, row::size] = blocks[distance, :, row, column]
    return centre + solveh_banded(bands[: length * size], pull.ravel(), lower=True, check_finite=False).reshape(
        length, size
    )
