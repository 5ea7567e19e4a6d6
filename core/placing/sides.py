"""Which way round a found camera is, where the players' motion did not say."""

import numpy as np

from ..pitch.camera import CameraModel
from ..setup import CameraSetup, turned, unplaced
from .refusal import Unsure
from .verdict import spread_in_view

# Shares of a camera's view that settled cameras see too: too little for motion to show in, and ample.
LITTLE, AMPLE = 0.25, 0.6
INNER_HALF = np.array([45.0, 28.0])  # Of any pitch, where the play is.


def settle_by_scenery(setups: list[CameraSetup], settled: set[str]) -> list[CameraSetup]:
    """Had a camera watched the same part of the pitch as the `settled` ones, their players would have moved alike.

    So it watches the other part, if it can. If it shares as much either way round, it is left unplaced.
    """
    others = [setup.model for setup in setups if setup.model and setup.name in settled]
    return [
        _settled(setup, setup.registration.camera, others)
        if setup.registration and setup.registration.found and setup.name not in settled
        else setup
        for setup in setups
    ]


def _settled(setup: CameraSetup, camera: CameraModel, others: list[CameraModel]) -> CameraSetup:
    ground = spread_in_view(camera, INNER_HALF)
    as_is, half_turned = (
        np.any([other.shows(other.to_image(sign * ground)) for other in others], axis=0).sum() / max(len(ground), 1)
        for sign in (1, -1)
    )
    if min(as_is, half_turned) > LITTLE or max(as_is, half_turned) < AMPLE:
        return unplaced(setup, str(Unsure("nothing that it shares with the other cameras tells which end it sees")))
    return setup if as_is < half_turned else turned(setup)
