"""Shirts laid flat: the cloth all the way round, with the spine at a quarter of its width."""

import cv2
import numpy as np

from ..detector.cutouts import random_colour
from .lettering import Lettering

AROUND, LONG = 104, 56  # Pixels.
SCALE = 160  # Pixels to the wearer's height.
SPINE, CHEST = AROUND // 4, 3 * AROUND // 4
LUMA = np.array([0.114, 0.587, 0.299], np.float32)


def kit_colour(random: np.random.Generator) -> np.ndarray:
    return random.uniform(190, 250) + random.uniform(-8, 5, 3) if random.random() < 0.2 else random_colour(random)


def cloth(colour: np.ndarray, random: np.random.Generator, patterned: bool) -> np.ndarray:
    shirt = np.full((LONG, AROUND, 3), colour, np.uint8)
    if not patterned:
        return shirt
    other = colour + random.uniform(0.25, 1) * (kit_colour(random) - colour)
    pattern, width = random.integers(6), random.integers(2, 11)
    if pattern < 3:
        shirt[:, (np.arange(AROUND) + random.integers(20)) // width % random.choice([2, 2, 3]) == 0] = other
    elif pattern == 3:
        shirt[(np.arange(LONG) + random.integers(20)) // width % 2 == 0] = other
    elif pattern == 4:
        shirt[:, SPINE:CHEST] = other
    else:
        top, bottom = random.integers(CHEST - 22, CHEST + 22, 2).tolist()
        cv2.line(shirt, (top, 0), (bottom, LONG), other.tolist(), int(width))
    if random.random() < 0.6:  # A plain panel for the number.
        shirt[random.integers(10) : random.integers(42, LONG), SPINE - 16 : SPINE + 16] = colour
    return shirt


def add_trim(shirt: np.ndarray, random: np.random.Generator) -> None:
    """Stripes down the sides, which pass for a 1, and a yoke."""
    colour = kit_colour(random)
    if random.random() < 0.3:
        shirt[:, (np.arange(AROUND) + random.integers(1, 4)) % (AROUND // 2) < random.integers(2, 8)] = colour
    if random.random() < 0.25:
        shirt[: random.integers(2, 10)] = colour


def print_back(shirt: np.ndarray, number: int, lettering: Lettering, random: np.random.Generator) -> np.ndarray:
    """Returns the rows of the number's top and bottom."""
    colour, height = _ink_colour(shirt[LONG // 2, SPINE], random), SCALE * random.uniform(0.115, 0.19)
    middle = np.clip(random.normal(26, 3), height / 2 + 4, LONG - height / 2 - 4)
    ink, aspect = lettering.number(number, random)
    size = (min(aspect * height, random.uniform(26, 34)), height)
    if random.random() < 0.2:
        _stamp(shirt, ink, (SPINE, middle), size, kit_colour(random), spread=1)
    _stamp(shirt, ink, (SPINE, middle), size, colour)
    for side, chance in ((-1, 0.6), (1, 0.3)):
        if random.random() < chance:
            tall = random.uniform(3, 7)
            at = (SPINE, middle + side * (height / 2 + tall / 2 + random.uniform(1.5, 4)))
            _stamp(shirt, _any(lettering.words, random), at, (random.uniform(12, 30), tall), colour)
    return middle + np.array([-0.5, 0.5]) * height


def print_front(shirt: np.ndarray, lettering: Lettering, random: np.random.Generator) -> None:
    """Badges and sponsors."""
    colour = _ink_colour(shirt[LONG // 2, CHEST], random)
    for side in (-8, 8):
        if random.random() < 0.6:
            _stamp(shirt, _any(lettering.emblems, random), (CHEST + side, 12), random.uniform(3, 7, 2), colour, 1)
    top = random.uniform(14, 24)
    for _ in range(random.choice([0, 1, 1, 1, 2, 2])):
        emblem = random.random() < 0.3
        size = random.uniform(9, 20) * random.uniform(0.8, 1.2, 2) if emblem else random.uniform((16, 4), (34, 12))
        ink = _any(lettering.emblems if emblem else lettering.words, random)
        _stamp(shirt, ink, (CHEST, top + size[1] / 2), size, colour, int(random.random() < 0.15))
        top += size[1] + 2


def _any(masks: list[np.ndarray], random: np.random.Generator) -> np.ndarray:
    return masks[random.integers(len(masks))]


def _ink_colour(cloth_colour: np.ndarray, random: np.random.Generator) -> np.ndarray:
    while True:
        colour = kit_colour(random)
        if abs((colour - cloth_colour) @ LUMA) > random.uniform(50, 150):
            return colour


def _stamp(
    shirt: np.ndarray, ink: np.ndarray, centre: tuple, size: tuple | np.ndarray, colour: np.ndarray, spread: int = 0
) -> None:
    ink = cv2.resize(ink, (max(2, round(size[0])), round(size[1])), interpolation=cv2.INTER_AREA)
    if spread:
        ink = cv2.dilate(cv2.copyMakeBorder(ink, 1, 1, 1, 1, cv2.BORDER_CONSTANT), np.ones((3, 3), np.uint8))
    left, top = round(centre[0] - ink.shape[1] / 2), max(0, round(centre[1] - len(ink) / 2))
    patch = shirt[top : top + len(ink), left : left + ink.shape[1]]
    patch[:] = patch + ink[: len(patch), :, None] / 255 * (colour - patch)
