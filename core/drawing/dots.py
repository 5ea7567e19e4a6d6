"""People and the ball as dots."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

import cv2
import numpy as np

from ..numbers import UNREAD
from ..store.marks import TEAMS
from ..store.tables import BALL, GOALKEEPER, REFEREE
from .layers import over, straight
from .palette import Colour, ink_on
from .strokes import draw_disc, draw_text, text_width

Labels = Literal["number", "name", "id", "none"]
RADII = {REFEREE: 0.85, BALL: 0.7}
RADIUS, RIM, NAME_HEIGHT = 1.35, 0.2, 1.4  # In metres.
WHITE = (255, 255, 255)
FINE = 4  # Dots are drawn this many times too large, and placed to that fraction of a pixel.


@dataclass(frozen=True)
class Look:
    colours: dict[str | None, Colour]
    labels: Labels = "number"  # On air an id would be taken for a shirt number.
    names: dict[int, str] = field(default_factory=dict)

    def colour(self, team: int, role: int) -> Colour:
        return WHITE if role == BALL else self.colours[TEAMS[team]]

    def label(self, identity: int, number: int, role: int) -> str:
        if self.labels == "none" or role == BALL:
            return ""
        return str(identity) if self.labels == "id" else "" if number == UNREAD else str(number)


def draw_dots(picture: np.ndarray, marks: np.ndarray, centres: np.ndarray, scale: float, look: Look) -> None:
    """Draw on straight BGRA, the ball last. `scale` is in pixels a metre."""
    inside = np.flatnonzero(((centres > 0) & (centres < picture.shape[1::-1])).all(axis=1))
    people, places = marks[inside][["role", "team", "id", "number"]], (centres[inside] * FINE).round().astype(int)
    for (role, team, identity, number), (u, v) in sorted(zip(people.tolist(), places.tolist(), strict=True)):
        (left, across), (top, down) = divmod(u, FINE), divmod(v, FINE)
        dot = _dot(look.colour(team, role), role, look.label(identity, number, role), scale, across, down)
        _stamp(picture, dot, left - len(dot) // 2, top - len(dot) // 2)
    for identity, (u, v) in zip(people["id"], places // FINE, strict=True) if look.labels == "name" else ():
        if name := look.names.get(identity):
            caption = _caption(name, scale)
            _stamp(picture, caption, u - caption.shape[1] // 2, v + round((RADIUS + 3 * RIM) * scale))


@lru_cache(1024)
def _dot(colour: Colour, role: int, label: str, scale: float, across: int, down: int) -> np.ndarray:
    """Premultiplied, centred `across` and `down` fine pixels from the middle."""
    radius, rim, ink = RADII.get(role, RADIUS) * scale * FINE, RIM * scale * FINE, ink_on(colour)
    side = 2 * (int((radius + 2.4 * rim) / FINE) + 2)
    canvas, centre = np.zeros((side * FINE, side * FINE, 4), np.uint8), np.array([across, down]) + side * FINE / 2
    if role == GOALKEEPER:
        draw_disc(canvas, centre, radius + 2.4 * rim, (*colour, 255))
    draw_disc(canvas, centre, radius + rim, (*ink, 255))
    draw_disc(canvas, centre, radius, (*colour, 255))
    if label:
        draw_text(canvas, label, centre, radius * (1.1 if len(label) < 3 else 0.75), (*ink, 255))
    return cv2.resize(canvas, (side, side), interpolation=cv2.INTER_AREA)


@lru_cache(256)
def _caption(name: str, scale: float) -> np.ndarray:
    """Premultiplied, on a dark plate."""
    height = NAME_HEIGHT * scale * FINE
    size = np.ceil(np.array([text_width(name, height) + height / 2, 1.5 * height]) / FINE).astype(int)
    canvas = np.full((size[1] * FINE, size[0] * FINE, 4), (0, 0, 0, 170), np.uint8)
    draw_text(canvas, name, size * FINE / 2, height, (*WHITE, 255))
    return cv2.resize(canvas, size.tolist(), interpolation=cv2.INTER_AREA)


def _stamp(picture: np.ndarray, dot: np.ndarray, left: int, top: int) -> None:
    patch = picture[max(top, 0) : top + len(dot), max(left, 0) : left + dot.shape[1]]
    dot = dot[max(-top, 0) :, max(-left, 0) :][: patch.shape[0], : patch.shape[1]]
    if patch.size:
        patch[:] = straight(over(dot, cv2.cvtColor(patch, cv2.COLOR_RGBA2mRGBA)))
