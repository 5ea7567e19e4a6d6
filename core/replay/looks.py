"""What one picture shows of its shot's class: the pitch, the size of what stands on it, and the grain."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from .grass import grass_mask
from .thumbnails import HEIGHT, WIDTH, Thumbnail

PLAY_CLASSES = ("long", "medium", "close_up")
CLASSES = (*PLAY_CLASSES, "out_of_field", "graphic")
LOOK_FEATURES = 50
SKIN = ((50, 100, 137), (225, 124, 165))
BRIGHTEST_BAR = 58
SPECK = 30  # Pixels that a distant player covers at most.
NEIGHBOURS = np.ones((3, 3), np.uint8)


class Look(NamedTuple):
    picture: np.ndarray  # YCbCr.
    grass: np.ndarray
    largest_object: float  # On the pitch, as a share of the picture.
    features: np.ndarray


def look_at(thumbnail: Thumbnail) -> Look:
    picture = _without_bars(thumbnail)
    grass = grass_mask(picture)
    largest, objects = _objects(grass)
    features = [
        *_layout(grass),
        *objects,
        *_grain(picture, grass),
        *_surfaces(picture, grass),
        *_subject(picture),
        *_footing(grass),
    ]
    return Look(picture, grass, largest, np.array(features, np.float32))


def _without_bars(thumbnail: Thumbnail) -> np.ndarray:
    colours = (cv2.resize(plane, (WIDTH, HEIGHT)) for plane in (thumbnail.blue, thumbnail.red))
    picture = cv2.merge([thumbnail.luma, *colours])
    top, side = _bar(thumbnail.luma.max(axis=1)), _bar(thumbnail.luma.max(axis=0))
    return cv2.resize(picture[top : HEIGHT - top, side : WIDTH - side], (WIDTH, HEIGHT)) if top or side else picture


def _bar(brightest: np.ndarray) -> int:
    """How many lines are dark at both ends."""
    lit = brightest > BRIGHTEST_BAR
    return min(int((lit | lit[::-1]).argmax()), len(lit) // 3)


def _layout(grass: np.ndarray) -> list[float]:
    """Where the grass is. A close-up's subject hides the middle of the bottom edge; whole players do not."""
    ninths = cv2.resize(grass * 255, (3, 3), interpolation=cv2.INTER_AREA) / 255
    away = np.minimum(cv2.distanceTransform(1 - grass, cv2.DIST_L1, 3), 30)
    bottom = away[-HEIGHT // 7 :]
    distances = [_middle(bottom).mean(), bottom.max(), _middle(away[HEIGHT // 2 :]).max()]
    hidden = ninths[1:, 1].sum() / 2 - ninths[1:, ::2].sum() / 4
    return [*ninths.sum(axis=1) / 3, ninths[2, 1], hidden, *np.log1p(distances)]


def _objects(grass: np.ndarray) -> tuple[float, list[float]]:
    """The largest thing inside the outline of the grass, and the sizes of them all."""
    outlines, _ = cv2.findContours(grass, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return 0, [0] * 7
    field = cv2.fillConvexPoly(np.zeros_like(grass), cv2.convexHull(np.concatenate(outlines)), 1)
    objects, area = field > grass, cv2.countNonZero(field)
    stats = cv2.connectedComponentsWithStats(objects.view(np.uint8), connectivity=4)[2][1:]
    sizes, tallest = stats[:, cv2.CC_STAT_AREA], stats[:, cv2.CC_STAT_HEIGHT].max(initial=0)
    largest = sizes.max(initial=0) / grass.size
    extent = [1, area / grass.size, math.sqrt(sizes.sum() / area), math.sqrt(largest), tallest / HEIGHT]
    return largest, [*extent, math.log1p((sizes < SPECK).sum()), _thickness(objects.view(np.uint8))]


def _grain(picture: np.ndarray, grass: np.ndarray) -> list[float]:
    """Detail off the grass at four scales: crowds are fine and even, a close-up's subject is coarse."""
    level, elsewhere, energies, evenness = picture, 1 - grass, [], []
    for scale in range(4):
        smaller = cv2.pyrDown(level)
        detail = cv2.absdiff(level, cv2.pyrUp(smaller, dstsize=level.shape[1::-1]))
        luma, blue, red, _ = cv2.mean(detail, elsewhere)
        energies.append([luma, (blue + red) / 2, cv2.mean(_middle(detail), _middle(elsewhere))[0]])
        if scale < 2:
            cells = cv2.resize(detail[..., 0].astype(np.float32), (8, 3 * 3), interpolation=cv2.INTER_AREA) + 0.3
            low, middle, high = np.sort(cells, axis=None)[[6, 36, 65]]
            evenness += [middle / low, high / middle, cells[:3].sum() / cells[-3:].sum()]
        level, elsewhere = smaller, cv2.pyrDown(elsewhere)
    logs = np.log(np.array(energies) + 0.5)
    return [*(logs[1:] - logs[:-1]).ravel(), logs[1, 0], *(logs[1, 1:] - logs[1, 0]), *np.log(evenness)]


def _surfaces(picture: np.ndarray, grass: np.ndarray) -> list[float]:
    """Skin, and even colour off the grass: perfectly flat in graphics, nearly so on a shirt."""
    skin = cv2.inRange(picture, *SKIN)
    luma, blue, red = cv2.split(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, NEIGHBOURS))
    steps = cv2.max(cv2.max(luma, blue), cv2.max(red, grass * 255))
    flats = [(steps < limit).view(np.uint8) for limit in (3, 16, 40)]
    subject = _middle(flats[2][HEIGHT // 4 :])
    shares = [math.sqrt(cv2.countNonZero(mask) / mask.size) for mask in (skin, *flats, subject)]
    return [*shares, _thickness(skin), _thickness(subject), _thickness(flats[0])]


def _subject(picture: np.ndarray) -> list[float]:
    """One large figure in the middle stands out from its ground, even in a coarse picture. A crowd does not."""
    luma = picture[..., 0].copy()
    across, down = cv2.absdiff(luma[:, 1:], luma[:, :-1]), cv2.absdiff(luma[1:], luma[:-1])
    edges = [cv2.mean(each)[0] + 0.1 for each in (across, down, _middle(across))]
    coarse = cv2.resize(picture, (12, 6), interpolation=cv2.INTER_AREA)
    kept = np.log((cv2.meanStdDev(coarse)[1] + 1) / (cv2.meanStdDev(picture)[1] + 1)).ravel()
    contrast = np.subtract(cv2.mean(coarse[2:, 4:8]), cv2.mean(coarse[2:].take([0, 1, -2, -1], axis=1)))
    return [*np.log(np.divide(edges[1:], edges[0])), kept[0], kept[1:].mean(), math.log1p(np.abs(contrast).sum())]


def _footing(grass: np.ndarray) -> list[float]:
    """Whether what hides the grass stands on it, or rises from the bottom edge."""
    if not grass.any():
        return [0] * 4
    middle = _middle(grass[:-1])
    has_grass = middle.any(axis=0)
    above, below = middle.argmax(axis=0) / HEIGHT, np.where(has_grass, middle[::-1].argmax(axis=0) / HEIGHT, 1)
    standing = (1 - above - below - middle.sum(axis=0) / HEIGHT).clip(0)
    return [below.mean(), (below > 0.4).mean(), math.sqrt((below * has_grass).mean()), math.sqrt(standing.mean())]


def _thickness(mask: np.ndarray) -> float:
    return math.log1p(min(cv2.distanceTransform(mask, cv2.DIST_L1, 3).max(), 20))


def _middle(pixels: np.ndarray) -> np.ndarray:
    margin = pixels.shape[1] // 4
    return pixels[:, margin:-margin]
