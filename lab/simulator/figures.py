"""Drawn footballers."""

import math
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from ...core.drawing.palette import from_hex
from ...core.drawing.strokes import draw_disc, draw_line, fixed_point

TALL = 192  # Pixels from sole to crown in the largest drawing, which is square.
SKINS = ((125, 155, 205), (90, 120, 170), (55, 75, 110))
HAIR = BOOTS = (28, 28, 34)


class Kit(NamedTuple):
    shirt: str
    shorts: str


@cache
def figure(kit: Kit, skin: int, swing: float, lean: float) -> list[np.ndarray]:
    """BGRA drawings, premultiplied, each half the size of the one before.

    `swing` is where the legs are in their stride and `lean` which way the runner goes, both from -1 to 1.
    """
    canvas = np.zeros((TALL, TALL, 4), np.uint8)
    shirt, shorts = from_hex(kit.shirt), from_hex(kit.shorts)

    def limb(points: list[tuple[float, float]], colour: tuple[int, ...], width: float) -> None:
        draw_line(canvas, _on_canvas(points), (*colour, 255), width * TALL)

    tilt = 0.04 * lean
    for side in (-1, 1):
        step = side * swing
        lift = 0.09 * max(-step * np.sign(lean), 0)
        hip, knee = (0.04 * side, 0.5), (0.05 * side + 0.1 * step + tilt, 0.29)
        shin = (0.055 * side + 0.12 * step, 0.22 + lift / 2)
        ankle = (0.06 * side + 0.17 * step, 0.04 + lift)
        limb([hip, knee, shin], SKINS[skin], 0.065)
        limb([shin, ankle], shorts if kit.shorts != "#181818" else shirt, 0.052)
        limb([(ankle[0], ankle[1] - 0.02), (ankle[0] + 0.04 * (np.sign(lean) or side), ankle[1] - 0.02)], BOOTS, 0.04)
        limb([hip, ((hip[0] + knee[0]) / 2, 0.41)], shorts, 0.1)
        shoulder, elbow = (0.09 * side + tilt, 0.79), (0.135 * side - 0.05 * step, 0.65)
        limb([shoulder, elbow, (0.13 * side - 0.07 * step + 2 * tilt, 0.52 + 0.07 * abs(lean))], SKINS[skin], 0.042)
        limb([shoulder, ((shoulder[0] + elbow[0]) / 2, 0.72)], shirt, 0.06)
    limb([(tilt, 0.82), (1.3 * tilt, 0.9)], SKINS[skin], 0.05)
    trunk = _on_canvas([(-0.09, 0.51), (0.09, 0.51), (0.105 + tilt, 0.81), (tilt, 0.84), (tilt - 0.105, 0.81)])
    cv2.fillConvexPoly(canvas, fixed_point(trunk), (*shirt, 255), cv2.LINE_AA, 4)
    draw_disc(canvas, _on_canvas([(1.4 * tilt, 0.945)])[0], 0.053 * TALL, (*HAIR, 255))
    draw_disc(canvas, _on_canvas([(1.6 * tilt, 0.91)])[0], 0.046 * TALL, (*SKINS[skin], 255))
    light = np.linspace(1.3, 0.55, TALL)[None, :, None] * np.linspace(1.05, 0.85, TALL)[:, None, None]
    canvas[..., :3] = np.minimum(canvas[..., :3] * light, 255)
    return [cv2.resize(canvas, (TALL >> level,) * 2, interpolation=cv2.INTER_AREA) for level in range(4)]


def patch_corners(feet: np.ndarray, heads: np.ndarray, size: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
    """The top left and bottom right of the pixels that each figure may cover. They meet if it is out of view."""
    margins = np.hypot(*(heads - feet).T)[:, None] * (0.4, 0.15)
    corners = np.minimum(feet, heads) - margins, np.maximum(feet, heads) + margins
    low, high = np.nan_to_num(corners).clip(0, size).astype(int)
    return low, high


def stamp(patch: np.ndarray, drawings: list[np.ndarray], feet: np.ndarray, up: np.ndarray) -> None:
    """Draw a figure with its soles at `feet`, and its crown `up` from there."""
    tall = math.hypot(*up)
    drawing = next((each for each in reversed(drawings) if len(each) >= 0.9 * tall), drawings[0])
    linear = np.array([[-up[1], -up[0]], [up[0], -up[1]]]) / len(drawing)
    shift = feet - 0.5 - linear @ (len(drawing) / 2 - 0.5, len(drawing) - 0.5)
    placed = cv2.warpAffine(drawing, np.column_stack([linear, shift]), patch.shape[1::-1])
    # As three whole channels each, since NumPy is slow over rows of three.
    cover, colour = cv2.cvtColor(placed[..., 3], cv2.COLOR_GRAY2BGR), cv2.cvtColor(placed, cv2.COLOR_BGRA2BGR)
    patch[:] = np.minimum(patch * (1 - cover / np.float32(255)) + colour, 255)


def _on_canvas(points: list[tuple[float, float]]) -> np.ndarray:
    return (np.array(points) * (1, -1) + (0.5, 1)) * TALL
