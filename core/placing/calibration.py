"""Every camera placed as a run would place it, with no run."""

from ..detection.backends import SHIPPED_MODEL
from ..match.spec import Match
from ..setup import CameraSetup
from ..sync.timing import synchronise
from .cameras import on_measured_pitch, place_cameras
from .sides import turned_to_agree


def calibrate(setups: list[CameraSetup], match: Match) -> tuple[list[CameraSetup], list[str]]:
    """The cameras, and what to tell the user about the pitch."""
    setups = place_cameras(setups, match, SHIPPED_MODEL)
    match, notes = on_measured_pitch(match, setups)
    registrations = [setup.registration for setup in setups if setup.registration]
    if len(registrations) > 1 and any(registration.found for registration in registrations):
        setups = turned_to_agree(setups, [timing.turn for timing in synchronise(match, setups, SHIPPED_MODEL)])
    return setups, notes
