"""The pitch from above, with positions, trails or a heat map on it."""

from collections.abc import Iterable
from itertools import pairwise

import cv2
import numpy as np
import pyarrow as pa

from ..match.spec import Pitch
from ..pitch.markings import GOAL_HALF_WIDTH, RUN_OFF, half_size, markings
from ..records import groups
from .palette import Colour, ink_on
from .strokes import draw_disc, draw_line, draw_text

BORDER = RUN_OFF + 1.5
GRASS, STRIPE, LINE = (58, 104, 46), (63, 113, 52), (225, 235, 228)
STRIPES = 14
DOT_RADIUS = 1.15
TRAIL_FADES = 6
HEAT_CELL, HEAT_BLUR = 0.5, 1.8


class PlanView:
    def __init__(self, pitch: Pitch, width: int, colours: dict[str | None, Colour]) -> None:
        self._pitch, self._colours = pitch, colours
        self._half = half_size(pitch) + BORDER
        self._scale = width / (2 * self._half[0])
        self._grass = np.full((round(self._half[1] * self._scale) * 2, width, 3), GRASS, np.uint8)
        edges = (np.linspace(BORDER, BORDER + pitch.length, STRIPES + 1) * self._scale).astype(int)
        for left, right in zip(edges[::2], edges[1::2], strict=False):
            self._grass[:, left:right] = STRIPE
        self._empty = self._marked(self._grass.copy())

    def to_pixels(self, points: np.ndarray) -> np.ndarray:
        """The main touchline is at the bottom."""
        return (points * (1, -1) + self._half) * self._scale

    def positions(self, now: pa.Table) -> np.ndarray:
        return self._dotted(self._empty.copy(), now)

    def trails(self, now: pa.Table, past: pa.Table) -> np.ndarray:
        """`past` holds the rows that lead up to `now`, in time order."""
        picture, places, teams = self._empty.copy(), self.to_pixels(_places(past)), past["team"].to_pylist()
        frames = past["frame"].to_numpy()
        edges = np.linspace(frames.min(), frames.max(), TRAIL_FADES + 1).round() if len(frames) else frames
        for step, (first, last) in enumerate(pairwise(edges), 1):
            strength = step / TRAIL_FADES
            for _, rows in groups(past["id"].to_numpy()):
                rows = rows[(frames[rows] >= first) & (frames[rows] <= last)]
                if len(rows) > 1:
                    colour = np.average(
                        [GRASS, self._colours[teams[rows[0]]]], axis=0, weights=[1.1 - strength, strength + 0.2]
                    )
                    draw_line(picture, places[rows], colour.tolist(), self._scale * (0.1 + 0.2 * strength))
        return self._dotted(picture, now)

    def heatmap(self, pieces: Iterable[pa.Table]) -> np.ndarray:
        cells = np.round(2 * self._half / HEAT_CELL).astype(int)
        counts = np.zeros(cells)
        for piece in pieces:
            counts += np.histogramdd(_places(piece), cells.tolist(), [(-half, half) for half in self._half])[0]
        heat = cv2.GaussianBlur(counts.T[::-1].copy(), (0, 0), HEAT_BLUR / HEAT_CELL)
        # The root keeps a goalkeeper's one spot from washing out everyone else.
        heat = cv2.resize(np.sqrt(heat / max(heat.max(), 1e-9)), self._grass.shape[1::-1])
        glow = cv2.applyColorMap((90 + 165 * heat).astype(np.uint8), cv2.COLORMAP_TURBO)
        opacity = np.clip(1.6 * heat, 0, 0.9)[..., None]
        return self._marked((self._grass * (1 - opacity) + glow * opacity).astype(np.uint8))

    def _marked(self, picture: np.ndarray) -> np.ndarray:
        x = self._pitch.length / 2
        goal = np.array([(x, -1), (x + 2, -1), (x + 2, 1), (x, 1)]) * (1, GOAL_HALF_WIDTH)
        for line in [*markings(self._pitch), goal, -goal]:
            draw_line(picture, self.to_pixels(line), LINE, 0.14 * self._scale)
        return picture

    def _dotted(self, picture: np.ndarray, rows: pa.Table) -> np.ndarray:
        radius = DOT_RADIUS * self._scale
        for place, row in zip(
            self.to_pixels(_places(rows)), rows.select(["id", "team", "role"]).to_pylist(), strict=True
        ):
            colour = self._colours[row["team"]]
            draw_disc(
                picture, place, radius * 1.12, self._colours[None] if row["role"] == "goalkeeper" else (25, 25, 25)
            )
            draw_disc(picture, place, radius * (0.88 if row["role"] == "goalkeeper" else 1), colour)
            draw_text(picture, str(row["id"]), place, 0.85 * radius, ink_on(colour))
        return picture


def _places(rows: pa.Table) -> np.ndarray:
    return np.column_stack([rows["x"].to_numpy(), rows["y"].to_numpy()])
