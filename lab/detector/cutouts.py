"""People lifted off the grass, to be dressed in other kits and pasted into crowded scenes."""

from dataclasses import dataclass

import cv2
import numpy as np

from ...core.boxes import PERSON, intersections
from .dataset import Still

MIN_HEIGHT = 40
BORDER = 4


@dataclass
class Cutout:
    """BGRA pixels in floats, alpha from 0 to 1, cropped to the labelled box."""

    pixels: np.ndarray

    def dressed(self, random: np.random.Generator) -> np.ndarray:
        """The same person with, more often than not, another shirt and shorts."""
        pixels = self.pixels.copy()
        height = len(pixels)
        for top, bottom, chance in ((0.16, 0.5, 0.7), (0.5, 0.68, 0.5), (0.76, 0.92, 0.3)):
            if random.random() < chance:
                _dye(pixels[int(top * height) : int(bottom * height)], random)
        return pixels[:, ::-1] if random.random() < 0.5 else pixels


def random_colour(random: np.random.Generator) -> np.ndarray:
    """Kits are mostly vivid, white or black, which uniform BGR seldom gives."""
    saturation = random.uniform(130, 255) if random.random() < 0.7 else random.uniform(0, 60)
    hsv = np.array([[[random.uniform(0, 180), saturation, 255 * random.uniform(0.01, 1) ** 0.6]]], np.uint8)
    return cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)[0, 0].astype(np.float32)


def _dye(cloth: np.ndarray, random: np.random.Generator) -> None:
    light = cloth[..., :3].mean(axis=2, keepdims=True) + 25
    folds = light / np.average(light, weights=cloth[..., 3:] + 1e-3)
    colour = np.tile(random_colour(random), (*cloth.shape[:2], 1))
    if random.random() < 0.15:
        stripes = np.indices(cloth.shape[:2])[random.integers(2)] // random.integers(2, 5) % 2 == 0
        colour[stripes] = random_colour(random)
    cloth[..., :3] = np.minimum(colour * folds ** random.uniform(0.3, 0.9), 255)


def cut_out_people(still: Still) -> list[Cutout]:
    """Everyone who stands alone on even grass, where colour alone gives a clean outline."""
    alone = (intersections(still.boxes, still.boxes) > 0).sum(axis=1) == 1
    chosen = still.boxes[alone & (still.kinds == PERSON) & (still.boxes[:, 3] >= MIN_HEIGHT)]
    cutouts = (_cut_out(still.pixels, box) for box in chosen.round().astype(int))
    return [cutout for cutout in cutouts if cutout]


def _cut_out(picture: np.ndarray, box: np.ndarray) -> Cutout | None:
    left, top, width, height = box
    patch = picture[max(top - BORDER, 0) : top + height + BORDER, max(left - BORDER, 0) : left + width + BORDER]
    if patch.shape[:2] != (height + 2 * BORDER, width + 2 * BORDER):
        return None
    inside = np.s_[BORDER:-BORDER, BORDER:-BORDER]
    around = np.ones(patch.shape[:2], bool)
    around[inside] = False
    lab = cv2.cvtColor(patch, cv2.COLOR_BGR2LAB) * np.array([0.5, 1, 1], np.float32)
    distance = np.linalg.norm(lab - np.median(lab[around], axis=0), axis=2)
    if np.percentile(distance[around], 97) > 9:
        return None
    alpha = np.clip((distance[inside] - 8) / 10, 0, 1)
    solid = cv2.morphologyEx(alpha, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    if not 0.25 < solid.mean() < 0.8 or (solid.max(axis=1) > 0.5).mean() < 0.88:
        return None
    return Cutout(np.dstack([patch[inside].astype(np.float32), solid]))
