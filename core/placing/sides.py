"""Which way round a found camera is, where the players' motion did not say."""

import numpy as np

from ..setup import CameraSetup, turned, unplaced
from .refusal import Unsure
from .verdict import spread_in_view

# Shares of a camera's view that settled cameras see too: too little for motion to show in, and ample.
LITTLE, AMPLE = 0.25, 0.6
LONG_ENOUGH = 240.0  # Seconds of filming together, in which the play has been to both ends.
INNER_HALF = np.array([45.0, 28.0])  # Of any pitch, where the play is.


def turned_to_agree(setups: list[CameraSetup], turns: list[int]) -> list[CameraSetup]:
    """Motion gives each camera's turn: 1 if it is right, -1 if it is half round, and 0 if that is open."""
    setups = [turned(setup) if turn < 0 else setup for setup, turn in zip(setups, turns, strict=True)]
    unsettled = [not turn and _was_found(setup) for setup, turn in zip(setups, turns, strict=True)]
    others = [setup for setup, is_open in zip(setups, unsettled, strict=True) if setup.model and not is_open]
    if not others and any(unsettled):  # The first names the main touchline.
        return turned_to_agree(setups, [int(number == unsettled.index(True)) for number in range(len(setups))])
    return [_by_elimination(setup, others) if unsettled[n] else setup for n, setup in enumerate(setups)]


def _was_found(setup: CameraSetup) -> bool:
    return bool(setup.registration and setup.registration.found)


def _together(one: CameraSetup, other: CameraSetup) -> float:
    starts, ends = zip(one.source.span, other.source.span, strict=True)
    return min(ends) - max(starts)


def _by_elimination(setup: CameraSetup, others: list[CameraSetup]) -> CameraSetup:
    """Had it watched the same part of the pitch as the others, their players would have moved alike.

    So it watches the other part, if it can. If it shares as much either way round, it is left unplaced.
    """
    assert setup.model
    ground = spread_in_view(setup.model, INNER_HALF)
    beside = [other.model for other in others if other.model and _together(setup, other) >= LONG_ENOUGH]
    as_is, half_turned = (
        np.any([other.shows(other.to_image(sign * ground)) for other in beside], axis=0).sum() / max(len(ground), 1)
        for sign in (1, -1)
    )
    if min(as_is, half_turned) > LITTLE or max(as_is, half_turned) < AMPLE:
        return unplaced(setup, str(Unsure("nothing that it shares with the other cameras tells which end it sees")))
    return setup if as_is < half_turned else turned(setup)
