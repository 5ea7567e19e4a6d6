"""Points that look like the middle of a painted line: brighter than the grass on both sides."""

import cv2
import numpy as np
from scipy.spatial import KDTree

# `scale` is the size in pixels of the pyramid level that shows the line best; `contrast` is a log ratio.
RIDGE = np.dtype([("pixel", "f4", 2), ("normal", "f4", 2), ("contrast", "f4"), ("scale", "f4")])
BLUR, SIDE = 1.0, 2.6  # In pixels of a level: its smoothing, and how far from a line's middle the grass is.
# A far line is thinner than a pixel, and so faint. A wide one must be bright, or it is a mown stripe.
LEAST_CONTRASTS = (0.016, 0.07, 0.14, 0.2)
NOISE_MULTIPLE = 2.0


def find_ridges(picture: np.ndarray, grass: np.ndarray) -> np.ndarray:
    """`RIDGE` records on and just beside the grass."""
    near = cv2.resize(cv2.dilate(grass, np.ones((3, 3))), picture.shape[1::-1], interpolation=cv2.INTER_NEAREST)
    left, top, width, height = cv2.boundingRect(near)
    if min(width, height) < 32:
        return np.zeros(0, RIDGE)
    crop = np.s_[top : top + height, left : left + width]
    level = cv2.log(cv2.cvtColor(picture[crop], cv2.COLOR_BGR2GRAY).astype(np.float32) + 12)
    levels = []
    for index, least in enumerate(LEAST_CONTRASTS[: 3 + (picture.shape[1] > 2000)]):
        levels.append(_ridges_of(level, near[crop][:: 2**index, :: 2**index], least, 2**index))
        level = cv2.pyrDown(level)
    ridges = _at_best_scale(levels)
    ridges["pixel"] += (left + 0.5, top + 0.5)
    return ridges


def values_at(image: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Interpolated, at points that count from the middle of the first pixel."""
    rows = -(-len(points) // 1024)  # OpenCV takes no side of more than 32,767.
    if not rows:
        return np.zeros((0, *image.shape[2:]), image.dtype)
    grid = np.resize(points.astype(np.float32), (rows, 1024, 2))
    values = cv2.remap(image, grid[..., 0], grid[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return values.reshape(-1, *image.shape[2:])[: len(points)]


def _ridges_of(level: np.ndarray, near: np.ndarray, least: float, scale: int) -> np.ndarray:
    smooth = cv2.GaussianBlur(level, (0, 0), BLUR)
    xx, yy = cv2.Sobel(smooth, -1, 2, 0, ksize=1), cv2.Sobel(smooth, -1, 0, 2, ksize=1)
    bulge = -(xx + yy)
    noise = 1.5 * np.median(np.abs(bulge[::3, ::3][near[::3, ::3] > 0]))
    rows, columns = np.nonzero((bulge > max(least / 3, NOISE_MULTIPLE * noise)) & (near > 0))
    xx, yy, xy = xx[rows, columns], yy[rows, columns], cv2.Sobel(smooth, -1, 1, 1, scale=0.25)[rows, columns]
    angles = np.arctan2(-2 * xy, yy - xx) / 2
    normals, points = np.column_stack([np.cos(angles), np.sin(angles)]), np.column_stack([columns, rows])
    before, middle, after = (values_at(smooth, points + step * normals) for step in (-1, 0, 1))
    shifts = (after - before) / np.maximum(2 * (2 * middle - before - after), 1e-6)
    contrasts = middle - np.maximum(*(values_at(smooth, points + step * normals) for step in (-SIDE, SIDE)))
    kept = (np.abs(shifts) < 0.6) & (contrasts > least)
    ridges = np.zeros(kept.sum(), RIDGE)
    ridges["pixel"] = (points + shifts[:, None] * normals)[kept] * scale
    ridges["normal"], ridges["contrast"], ridges["scale"] = normals[kept], contrasts[kept], scale
    return ridges


def _at_best_scale(levels: list[np.ndarray]) -> np.ndarray:
    kept = levels[0]
    for coarser in levels[1:]:
        if len(kept) and len(coarser):
            reach = 1.2 * coarser["scale"][0]
            kept, coarser = kept[_outdoes(kept, coarser, reach)], coarser[_outdoes(coarser, kept, reach)]
        kept = np.concatenate([kept, coarser])
    return kept


def _outdoes(ridges: np.ndarray, others: np.ndarray, reach: float) -> np.ndarray:
    distances, nearest = KDTree(others["pixel"]).query(ridges["pixel"], distance_upper_bound=reach)
    return np.isinf(distances) | (ridges["contrast"] >= others["contrast"][nearest.clip(max=len(others) - 1)])
