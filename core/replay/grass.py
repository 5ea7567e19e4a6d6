"""The pitch in a picture, and the feed's own grass colour as a mixture of Gaussians."""

import math
import warnings

import cv2
import numpy as np

# Y, Cb and Cr of anything that could be grass, from floodlit blue-green to sunlit yellow.
GREEN = ((28, 60, 60), (215, 126, 133))
SMALLEST_LAWN = 0.1  # Of the picture.
CELLS = (4, 2)
FITTED_CELLS = 600
MOST_GAUSSIANS = 4
COLOUR_NOISE = (36.0, 9.0, 9.0)  # Variances that cover changes of exposure between the sampled pictures.
FARTHEST_GRASS = 4.0  # Standard deviations.


def grass_mask(picture: np.ndarray) -> np.ndarray:
    """1 where a YCbCr picture has a large area of its dominant green."""
    green = cv2.inRange(picture, *GREEN)
    if cv2.countNonZero(green) < SMALLEST_LAWN * green.size:
        return np.zeros_like(green)
    sample = picture.reshape(-1, 3)[np.flatnonzero(green)[::17]]
    luma, blue, red = (np.sort(sample, axis=0)[len(sample) // 2] - np.array([0.0, 128, 128])).tolist()
    strength = math.hypot(blue, red)
    if strength < 8 or (red > -2 and strength < 18):  # Grey or brown.
        return np.zeros_like(green)
    blue, red = blue / strength, red / strength
    # Shade changes a lawn's brightness and saturation far more than its hue, so turn the axes to those three.
    turn = np.array([[1, 0, 0, 0], [0, blue, red, -128 * (blue + red)], [0, -red, blue, 128 * (1 + red - blue)]])
    spread = 2 + 0.22 * strength
    lowest, highest = (0.45 * luma, max(strength / 2, 6), 128 - spread), (1.2 * luma + 22, 2 * strength, 128 + spread)
    return _large_areas(cv2.bitwise_and(green, cv2.inRange(cv2.transform(picture, turn), lowest, highest)))


def grass_cells(picture: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """The mean Y, Cb and Cr of the mask in each cell, then its share of the cell out of 255."""
    covered = cv2.merge([cv2.copyTo(picture, mask), mask]).astype(np.float32)
    means = cv2.resize(covered, CELLS, interpolation=cv2.INTER_AREA)
    share = means[..., 3:]
    return np.concatenate([means[..., :3] / np.maximum(share, 1e-6), 255 * share], axis=-1).round()


def grass_shares(cells: np.ndarray) -> np.ndarray:
    """The share of each of a feed's `grass_cells` that has the colour of that feed's pitch."""
    shares = cells[..., 3] / np.float32(255)
    colours = cells[..., :3] / np.sqrt(COLOUR_NOISE, dtype=np.float32)
    lawns = colours[shares > 0.5]
    if len(lawns) < 4 * MOST_GAUSSIANS:
        return shares
    is_grass = np.zeros(shares.shape, bool)
    for mean, variance in _gaussians(lawns[:: len(lawns) // FITTED_CELLS + 1]):
        is_grass |= ((colours - mean) ** 2 / variance).sum(axis=-1) < FARTHEST_GRASS**2
    return shares * is_grass


def _gaussians(colours: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """The mixture of one to four Gaussians with the least BIC, without those that are too rare to be the pitch."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.mixture import GaussianMixture

    settings = {"covariance_type": "diag", "reg_covar": 1, "init_params": "k-means++", "tol": 0.01, "random_state": 0}
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        mixtures = [GaussianMixture(size, **settings).fit(colours) for size in range(1, MOST_GAUSSIANS + 1)]
    best = min(mixtures, key=lambda mixture: mixture.bic(colours))
    common = best.weights_ > 0.05
    return list(zip(best.means_[common], best.covariances_[common], strict=True))


def _large_areas(mask: np.ndarray) -> np.ndarray:
    if cv2.countNonZero(mask) < SMALLEST_LAWN * mask.size:
        return np.zeros_like(mask)
    labels: np.ndarray = cv2.connectedComponents(mask)[1]
    # Lines and players cut a lawn into pieces, so each piece may be smaller than the whole.
    large = np.bincount(labels.ravel()) >= SMALLEST_LAWN / 5 * mask.size
    large[0] = False
    return large.view(np.uint8).take(labels)
