"""`--tracker deepsort`: its checks before Ray starts."""

from ..errors import InputError
from .follower import DeepSort
from .view import Follower
from .weights import REMEDY

# The benchmark adds its peers here, so that they run through the same zones and tables.
FOLLOWERS: dict[str, type[Follower]] = {"deepsort": DeepSort}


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
