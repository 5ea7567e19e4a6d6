"""Motion in a plane for many tracks at once: rows with a `state` (position, velocity) and its `spread`."""

from functools import lru_cache

import numpy as np

MOTION = [("state", "f8", 4), ("spread", "f8", (4, 4))]
# Someone out of sight does not run on for ever.
VELOCITY_MEMORY = 3.0
_POSITION, _VELOCITY, _CROSS = (
    np.kron(block, np.eye(2)) for block in ([[1, 0], [0, 0]], [[0, 0], [0, 1]], [[0, 1], [0, 0]])
)
_COFACTOR_SIGNS = np.array([[1.0, -1.0], [-1.0, 1.0]])


def begin(tracks: np.ndarray, positions: np.ndarray, noise: np.ndarray, speed: float | np.ndarray) -> None:
    tracks["state"][:, :2] = positions
    tracks["spread"] = np.multiply.outer(np.square(speed), _VELOCITY)
    tracks["spread"][:, :2, :2] = noise


def predict(tracks: np.ndarray, seconds: float, agility: float | np.ndarray) -> None:
    """`agility` is how much the velocity typically changes in a second."""
    if seconds <= 0:
        return
    motion, wander = _transition(round(float(seconds), 9))
    tracks["state"] = tracks["state"] @ motion.T
    tracks["spread"] = motion @ tracks["spread"] @ motion.T + np.multiply.outer(np.square(agility), wander)


@lru_cache(64)
def _transition(seconds: float) -> tuple[np.ndarray, np.ndarray]:
    motion = _POSITION + seconds * _CROSS + np.exp(-seconds / VELOCITY_MEMORY) * _VELOCITY
    return motion, seconds**3 / 3 * _POSITION + seconds**2 / 2 * (_CROSS + _CROSS.T) + seconds * _VELOCITY


def against_each(tracks: np.ndarray, positions: np.ndarray, noise: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The residual of each position from each track, and its covariance."""
    # In Fortran order NumPy's inner loops run along the tracks, not along the two axes: five times as fast.
    residuals = np.subtract(positions, tracks["state"][:, None, :2], order="F")
    return residuals, np.add(tracks["spread"][:, None, :2, :2], noise, order="F")


def correct(tracks: np.ndarray, rows: np.ndarray, residuals: np.ndarray, spreads: np.ndarray) -> None:
    """`spreads` are the residuals' covariances: the tracks' own plus the measurements'."""
    matched = tracks.take(rows)
    spread = matched["spread"]
    gain = spread[:, :, :2] @ inverse(spreads)
    matched["state"] += (gain @ residuals[..., None])[..., 0]
    spread -= gain @ spread[:, :2]
    tracks.put(rows, matched)


def misfit(residuals: np.ndarray, spreads: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The squared Mahalanobis distance and the determinant, for any stack of 2 x 2 covariances."""
    x, y = residuals[..., 0], residuals[..., 1]
    xx, xy, yy = spreads[..., 0, 0], spreads[..., 0, 1], spreads[..., 1, 1]
    volume = determinant(spreads)
    return ((yy * x - 2 * xy * y) * x + xx * y * y) / volume, volume


def determinant(spreads: np.ndarray) -> np.ndarray:
    return spreads[..., 0, 0] * spreads[..., 1, 1] - spreads[..., 0, 1] * spreads[..., 1, 0]


def inverse(spreads: np.ndarray) -> np.ndarray:
    """Of any stack of 2 x 2 covariances, several times faster than LAPACK's."""
    return spreads[..., ::-1, ::-1].mT * _COFACTOR_SIGNS / determinant(spreads)[..., None, None]
