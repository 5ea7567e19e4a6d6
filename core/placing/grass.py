"""Where the playing surface is in a picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from .ridges import values_at

MASK_WIDTH = 480
HUE_SPREAD = 0.13  # Hues are the log ratios of green to blue and to red.


@dataclass(frozen=True)
class Grass:
    mask: np.ndarray  # Smaller than the picture,
    shrink: float  # by this.
    hue: np.ndarray

    def holds(self, pixels: np.ndarray) -> np.ndarray:
        return _at(self.mask, pixels / self.shrink) > 0

    def lies_beside(self, picture: np.ndarray, pixels: np.ndarray, across: np.ndarray) -> np.ndarray:
        """Whether the same grass lies `across` to both sides. A kerb or a board's edge has something else beyond it."""
        one, other = (values_at(picture, pixels - 0.5 + side * across) for side in (-1, 1))
        brighter = np.abs(np.log((one.mean(axis=1) + 12) / (other.mean(axis=1) + 12)))
        odd_hue = np.maximum(*(np.linalg.norm(_hues(side) - self.hue, axis=1) for side in (one, other)))
        return (brighter < 0.25) & (odd_hue < 0.4) & (np.linalg.norm(_hues(one) - _hues(other), axis=1) < 0.22)


def find_grass(picture: np.ndarray, known: np.ndarray) -> Grass:
    """What is green or has the colour of the `known` pixels, since pitches can be parched, and joins them."""
    shrink = picture.shape[1] / MASK_WIDTH
    small = cv2.resize(picture, (MASK_WIDTH, round(picture.shape[0] / shrink)), interpolation=cv2.INTER_AREA)
    hues = _hues(cv2.medianBlur(small, 5))
    hue = np.median(_at(hues, known / shrink), axis=0)
    alike = ((hues > (0.12, 0.02)).all(axis=2) | (np.linalg.norm(hues - hue, axis=2) < HUE_SPREAD)).astype(np.uint8)
    alike = cv2.morphologyEx(alike, cv2.MORPH_OPEN, np.ones((3, 3)))
    count, parts = cv2.connectedComponents(cv2.morphologyEx(alike, cv2.MORPH_CLOSE, np.ones((5, 5))))
    stood_on = np.bincount(_at(parts, known / shrink), minlength=count) > 0.03 * len(known)
    stood_on[0] = False
    outlines, _ = cv2.findContours(
        np.take(stood_on, parts.astype(int)).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    return Grass(cv2.drawContours(np.zeros_like(alike), outlines, -1, (1,), cv2.FILLED), shrink, hue)


def _at(image: np.ndarray, points: np.ndarray) -> np.ndarray:
    columns, rows = points.astype(int).clip(0, np.array(image.shape[1::-1]) - 1).T
    return image[rows, columns]


def _hues(colours: np.ndarray) -> np.ndarray:
    logs = np.log(colours + np.float32(20))
    return logs[..., 1:2] - logs[..., ::2]
