"""`--tracker deepsort`: its checks before Ray starts, and the stages that stand in for ours."""

from collections.abc import Sequence

from ..errors import InputError
from ..match.spec import Pitch
from ..pitch.camera import CameraModel
from .follower import DeepSort
from .view import Follower, ZoneView
from .weights import REMEDY
from .zones import Zones

# The benchmark adds its peers here, so that they run through the same zones and tables.
FOLLOWERS: dict[str, type[Follower]] = {"deepsort": DeepSort}


class PaperPipeline:
    def __init__(self, tracker: str, cameras: Sequence[CameraModel | None], pitch: Pitch) -> None:
        self._follower, self._pitch, self._zones = FOLLOWERS[tracker], pitch, Zones(cameras, pitch)

    def view(self, index: int, camera: CameraModel | None, has_pictures: bool) -> ZoneView:
        return ZoneView(index, camera, self._pitch, self._zones, self._follower(has_pictures))


def check_tracker(tracker: str, has_weights: bool) -> None:
    if tracker not in ("pitch", *FOLLOWERS):
        raise InputError(f"--tracker must be pitch or deepsort, not {tracker!r}")
    if tracker != "pitch":
        FOLLOWERS[tracker](has_looks=False)  # Fails now if its library is missing.
    elif has_weights:
        raise InputError("--reid is only for --tracker deepsort")


def check_looks(tracker: str, has_weights: bool, has_pictures: dict[str, bool]) -> list[str]:
    """Refuse video with no weights to describe it, and give a warning for each camera that has no pictures."""
    if tracker == "pitch" or not FOLLOWERS[tracker].uses_looks:
        return []
    if any(has_pictures.values()) and not has_weights:
        raise InputError(f"--tracker {tracker} needs OSNet's weights, which Touchline does not ship; {REMEDY}")
    blind = (name for name, filmed in has_pictures.items() if not filmed)
    return [f"camera {name}: has no pictures, so {tracker} followed its boxes by motion alone" for name in blind]
