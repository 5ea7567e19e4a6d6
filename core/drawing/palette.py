"""The colours in which people are drawn, as BGR."""

from functools import lru_cache
from typing import Any

import numpy as np

Colour = tuple[int, ...]
NO_TEAM: Colour = (60, 220, 250)
PLAIN_TEAMS = {"a": "#f2f2f2", "b": "#d8342c"}


def from_hex(colour: str) -> Colour:
    return tuple(bytes.fromhex(colour.removeprefix("#")))[::-1]


def to_hex(colour: np.ndarray | Colour) -> str:
    return "#" + bytes(np.array(colour[::-1]).astype(np.uint8)).hex()


def team_colours(record: dict[str, Any], chosen: dict[str, str | None] | None = None) -> dict[str | None, Colour]:
    """The `chosen` colours, else the match file's, else the shirts as filmed, brightened to stand out."""
    colours: dict[str | None, Colour] = {None: NO_TEAM}
    filmed = record.get("summary", {}).get("teams", {})
    for key, plain in PLAIN_TEAMS.items():
        stated = (chosen or {}).get(key) or record["match"]["teams"][key].get("colour")
        colours[key] = (
            _vivid(from_hex(filmed[key]["shirt"])) if key in filmed and not stated else from_hex(stated or plain)
        )
    return colours


@lru_cache(256)
def ink_on(colour: Colour) -> Colour:
    return (20, 20, 20) if np.dot(colour, (0.11, 0.59, 0.3)) > 140 else (255, 255, 255)


def _vivid(colour: Colour) -> Colour:
    blue, green, red = np.clip((np.array(colour) - 110) * 1.6 + 130, 0, 255).astype(int).tolist()
    # A dark kit is filmed mixed with the grass around it, and would vanish on the grass drawn.
    return (blue, min(green, max(blue, red)) if green < 110 else green, red)
