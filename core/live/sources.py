"""A match's live feeds, checked as far as can be before any has sent a picture."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import InputError
from ..match.locations import AnyPath, locate, with_variables, without_secrets
from ..match.spec import Broadcast, Camera, Match
from ..pitch.registration import MOST_POINTS, read_points, register
from .addresses import Address, address_of, is_live


@dataclass(frozen=True)
class LiveCamera:
    name: str
    address: Address
    points: np.ndarray | None
    size: tuple[int, int] | None  # That the points were clicked at. None takes the first picture's.
    offset: float | None


@dataclass(frozen=True)
class Feeds:
    cameras: list[LiveCamera]
    programme: Address | None


def live_feeds(match: Match, folder: AnyPath) -> Feeds | None:
    """None for a match of recordings."""
    entries: dict[str, Camera | Broadcast] = {f"camera {camera.name}": camera for camera in match.cameras}
    entries |= {"broadcast": match.broadcast} if match.broadcast else {}
    live = [name for name, entry in entries.items() if is_live(entry.source)]
    if not live:
        return None
    if recorded := [name for name in entries if name not in live]:
        raise InputError(f"{live[0]} is live and {recorded[0]} is a recording; a match is one or the other")
    checked: list[Any] = []
    for name, entry in entries.items():
        try:
            checked.append(_checked(entry, folder))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    return Feeds(checked[: len(match.cameras)], checked[-1] if match.broadcast else None)


def checked_camera(camera: LiveCamera) -> LiveCamera:
    if camera.points is not None and camera.size:
        register(camera.points, camera.size)
    if camera.points is not None and not 4 <= len(camera.points) <= MOST_POINTS:
        raise InputError(f"{len(camera.points)} points are given; from 4 to {MOST_POINTS} are needed")
    return camera


def without_addresses(match: Match) -> Match:
    def cut(entry: Any) -> Any:
        return entry and entry.model_copy(update={"source": without_secrets(with_variables(entry.source))})

    return match.model_copy(update={"cameras": list(map(cut, match.cameras)), "broadcast": cut(match.broadcast)})


def _checked(entry: Camera | Broadcast, folder: AnyPath) -> LiveCamera | Address:
    if isinstance(entry.offset, list):
        raise InputError("a live feed takes one 'offset'")
    address = address_of(with_variables(str(entry.source)))
    if isinstance(entry, Broadcast):
        return address
    points = read_points(locate(entry.points, folder)) if entry.points else None
    return checked_camera(LiveCamera(entry.name, address, points, entry.size, entry.offset))
