"""Every camera placed as a run would place it, with no run."""

from ..detection.backends import SHIPPED_MODEL
from ..match.spec import Camera, Match
from ..setup import CameraSetup, unplaced
from ..sync.timing import Timing, synchronise
from .cameras import on_measured_pitch, place_cameras
from .sides import turned_to_agree


def calibrate(setups: list[CameraSetup], match: Match) -> tuple[list[CameraSetup], list[str]]:
    """The cameras, and what to tell the user about the pitch."""
    setups = place_cameras(setups, match, SHIPPED_MODEL)
    match, notes = on_measured_pitch(match, setups)
    registrations = [setup.registration for setup in setups if setup.registration]
    if len(registrations) > 1 and any(registration.found for registration in registrations):
        timings = synchronise(match, setups, SHIPPED_MODEL)
        setups = list(map(_timed, setups, match.cameras, timings))
        setups = turned_to_agree(setups, [timing.turn for timing in timings])
    return setups, notes


def _timed(setup: CameraSetup, entry: Camera, timing: Timing) -> CameraSetup:
    """A camera that is not on the clock may have filmed other play, so sharing none does not tell its end."""
    if timing.problem and not timing.turn and not entry.points:
        return unplaced(setup, f"{timing.problem}, which leaves open the end that it sees; {timing.remedy}")
    return timing.applied_to(setup, entry)
