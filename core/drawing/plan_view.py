"""The pitch from above, with positions, trails or a heat map on it. Pictures are BGRA with straight alpha."""

from itertools import pairwise

import cv2
import numpy as np

from ..match.spec import Pitch
from ..pitch.markings import GOAL_HALF_WIDTH, RUN_OFF, half_size, markings
from ..records import groups
from .dots import Look, draw_dots
from .heat import BORDER, GLOW, levels_of
from .layers import gathered, looked_up, masked, over, pixels_of, straight, tint
from .strokes import draw_disc, draw_line

GRASS, STRIPE, LINE = (44, 66, 16), (50, 76, 20), (240, 246, 240)
OPACITY = 0.85
STRIPES = 14
CORNER_RADIUS, LINE_WIDTH = 2.0, 0.2
TRAIL_SECONDS = 4.0
TRAIL_FADES = 8
LONGEST_STEP = 3.0  # Metres in one tick. Beyond it a person was lost and found elsewhere, so the trail breaks.


def plan_size(pitch: Pitch, width: int) -> tuple[int, int]:
    half = half_size(pitch) + BORDER
    return width, round(width * half[1] / half[0] / 2) * 2


def plan_lines(pitch: Pitch) -> list[np.ndarray]:
    """The markings and the goals."""
    x = pitch.length / 2
    goal = np.array([(x, -1), (x + 1.8, -1), (x + 1.8, 1), (x, 1)]) * (1, GOAL_HALF_WIDTH)
    return [*markings(pitch), goal, -goal]


class PlanView:
    def __init__(self, pitch: Pitch, width: int, opacity: float = OPACITY) -> None:
        """`opacity` is that of the grass; at 0 only lines and people show."""
        self._size = plan_size(pitch, width)
        self._scale = width / (pitch.length + 2 * BORDER)
        self._outline = self._rounded(half_size(pitch) + RUN_OFF)
        # A clear ground and two greens, each as long as `GLOW`, so that ground plus level indexes a table.
        grounds = np.array([tint(GRASS, 0), tint(STRIPE, opacity), tint(GRASS, opacity)]).round().astype(np.uint8)
        self._grounds = grounds.repeat(len(GLOW), axis=0)[:, None]
        self._ground = (self._stripes(pitch) * (self._outline > 0) * len(GLOW)).astype(np.uint8)
        self._grass = masked(looked_up(self._grounds, self._ground), self._outline)
        self._lines = self._blank()
        for line in plan_lines(pitch):
            draw_line(self._lines, self.to_pixels(line), tint(LINE, 0.8), LINE_WIDTH * self._scale - 0.5)
        self._empty = straight(over(self._lines, self._grass))
        self._mixed = np.flatnonzero((self._lines[..., 3] > 0) | (self._outline % 255 > 0))

    @property
    def nbytes(self) -> int:
        return sum(
            layer.nbytes for layer in (self._outline, self._ground, self._mixed, self._grass, self._lines, self._empty)
        )

    def to_pixels(self, points: np.ndarray) -> np.ndarray:
        """The main touchline is at the bottom."""
        return points * (self._scale, -self._scale) + np.array(self._size) / 2

    def positions(self, now: np.ndarray, look: Look) -> np.ndarray:
        return self._dotted(self._empty.copy(), now, look)

    def trails(self, now: np.ndarray, past: np.ndarray, look: Look) -> np.ndarray:
        """`past` holds the marks that lead up to `now`, in time order."""
        layer, frames = self._blank(), past["frame"]
        edges = np.linspace(frames[0], frames[-1], TRAIL_FADES + 1).round() if len(frames) else frames
        for step, (first, last) in enumerate(pairwise(edges), 1):
            self._draw_paths(layer, past[(frames >= first) & (frames <= last)], step / TRAIL_FADES, look)
        return self._dotted(straight(over(layer, over(self._lines, self._grass))), now, look)

    def heatmap(self, heat: np.ndarray, bare: bool = False) -> np.ndarray:
        """A `bare` one has no pitch, for pages that draw their own."""
        levels = levels_of(heat, self._size)
        if bare:
            return straight(masked(looked_up(GLOW, levels), self._outline))
        # Blending a table of colours, and then only the pixels of lines and edges, is several times as fast.
        table, rows = over(np.concatenate([0 * GLOW, GLOW, GLOW]), self._grounds), levels + self._ground
        picture, mixed = looked_up(straight(table), rows), self._mixed
        below = masked(looked_up(table, rows.ravel()[mixed][None]), self._outline.ravel()[mixed][None])
        pixels_of(picture)[mixed] = pixels_of(straight(over(gathered(self._lines, mixed), below)))
        return picture

    def _draw_paths(self, layer: np.ndarray, marks: np.ndarray, strength: float, look: Look) -> None:
        width = self._scale * (0.15 + 0.35 * strength)
        for _, rows in groups(marks["id"]):
            own = marks[rows]
            colour = tint(look.colour(own["team"][-1], own["role"][-1]), 0.15 + 0.75 * strength)
            steps = np.linalg.norm(np.diff(own["position"], axis=0), axis=1)
            breaks = np.flatnonzero((steps > LONGEST_STEP) | (np.diff(own["frame"]) > 1)) + 1
            draw_line(layer, np.insert(self.to_pixels(own["position"]), breaks, np.nan, axis=0), colour, width)

    def _dotted(self, picture: np.ndarray, marks: np.ndarray, look: Look) -> np.ndarray:
        draw_dots(picture, marks, self.to_pixels(marks["position"]), self._scale, look)
        return picture

    def _blank(self) -> np.ndarray:
        return np.zeros((*self._size[::-1], 4), np.uint8)

    def _stripes(self, pitch: Pitch) -> np.ndarray:
        """1 or 2 for each column."""
        metres = (np.arange(self._size[0]) + 0.5) / self._scale - BORDER
        return (1 + metres / pitch.length * STRIPES // 1 % 2).astype(np.uint8)

    def _rounded(self, half: np.ndarray) -> np.ndarray:
        mask = np.zeros(self._size[::-1], np.uint8)
        radius = round(CORNER_RADIUS * self._scale)
        (left, top), (right, bottom) = self.to_pixels(half * [(-1, 1), (1, -1)]).round().astype(int).tolist()
        for u in (left + radius, right - radius):
            for v in (top + radius, bottom - radius):
                draw_disc(mask, np.array([u, v]), max(radius - 1, 0), (255,))
        cv2.rectangle(mask, (left, top + radius), (right - 1, bottom - radius - 1), (255,), -1)
        cv2.rectangle(mask, (left + radius, top), (right - radius - 1, bottom - 1), (255,), -1)
        return mask
