"""A smooth path through noisy samples taken at any times."""

import numpy as np
from scipy.linalg import solveh_banded


def smooth(
    steps: np.ndarray, values: np.ndarray, information: np.ndarray, length: int, drag: np.ndarray, stiffness: np.ndarray
) -> np.ndarray:
    """Points in a plane at steps 0 to `length` - 1 that fit the samples and bend little (a Whittaker smoother).

    `steps` may be fractional. `information` holds each sample's inverse covariance. `drag` weighs
    each squared first difference and `stiffness` each second one. There must be at least two steps.
    """
    before = np.clip(np.floor(steps).astype(int), 0, length - 2)
    later = steps - before
    earlier, centre = 1 - later, values[0]

    def at_steps(terms: np.ndarray, power: int) -> np.ndarray:
        total = np.bincount(before, earlier**power * terms, length)
        return total + np.bincount(before + 1, later**power * terms, length)

    xx, xy, yy = information[:, 0, 0], information[:, 0, 1], information[:, 1, 1]
    x, y = (values - centre).T
    pull = np.column_stack([at_steps(xx * x + xy * y, 1), at_steps(xy * x + yy * y, 1)])
    own = [at_steps(terms, 2) for terms in (xx, xy, yy)]
    onward = [np.bincount(before, earlier * later * terms, length) for terms in (xx, xy, yy)]
    bend, slope = np.concatenate([[0, 0], stiffness, [0, 0]]), np.concatenate([[0], drag, [0]])
    here = bend[2:] + 4 * bend[1:-1] + bend[:-2] + slope[1:] + slope[:-1]
    to_next = 2 * (bend[2:] + bend[1:-1]) + slope[1:]
    # The unknowns are each step's x and then its y. Each is coupled with itself and with the next four.
    of_x = [own[0] + here, own[1], onward[0] - to_next, onward[1], bend[2:]]
    of_y = [own[2] + here, onward[1], onward[2] - to_next, np.zeros(length), bend[2:]]
    bands = np.column_stack(of_x + of_y).reshape(2 * length, -1).T[: 2 * length]
    return centre + solveh_banded(bands, pull.ravel(), overwrite_ab=True, lower=True, check_finite=False).reshape(-1, 2)
