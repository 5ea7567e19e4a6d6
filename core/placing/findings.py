"""A line fit as a registration, and a registration as JSON."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..match.spec import Pitch
from ..pitch.camera import CameraModel
from ..pitch.family import Family, fit_of
from ..pitch.markings import half_size, landmarks
from ..pitch.registration import Registration, fixes_position
from .clicks import left_out_error
from .line_fit import HALF
from .strokes import at_most, normals
from .verdict import Verdict, spread_in_view

MOST_ANCHORS, POINTS_IN_THE_OPEN = 160, 12


def found_registration(verdict: Verdict, expected: Pitch, moment: float) -> Registration:
    """With the camera on the main touchline."""
    length, width = (2 * verdict.fit[HALF]).round(1).tolist()
    shown, camera = Pitch(length=length, width=width), _camera(verdict)
    # Landmarks alone can lie too close together to give this camera back.
    ground = np.vstack([landmarks(shown), at_most(spread_in_view(camera, half_size(shown)), POINTS_IN_THE_OPEN)])
    points = np.hstack([camera.to_image(ground.round(2)), ground]).round(2)
    size = None if np.abs(half_size(shown) - half_size(expected)).max() < 0.05 else (length, width)
    error = float(np.median(verdict.doubts))
    registration = Registration(camera, points[camera.shows(points[:, :2])], [], error, True, size)
    registration = replace(registration, anchors=_anchors(verdict), moment=moment)
    return registration.turned() if camera.origin[1] > 0 else registration


def refined_registration(verdict: Verdict, clicked: Registration, moment: float) -> Registration:
    error, anchors = left_out_error(verdict), _anchors(verdict)
    return replace(clicked, camera=_camera(verdict), error=error, anchors=anchors, moment=moment)


def to_json(registration: Registration) -> dict[str, Any]:
    camera = registration.camera
    described = {"fit": fit_of(camera).tolist(), "panoramic": bool(camera.sweep), "located": camera.located}
    arrays = {"points": registration.points.tolist(), "anchors": registration.anchors.tolist()}
    return vars(registration) | arrays | {"camera": described}


def from_json(stored: dict[str, Any], size: tuple[int, int]) -> Registration:
    described = stored["camera"]
    camera = Family(size, described["panoramic"], uneven=True).camera(np.array(described["fit"]))
    rebuilt: dict[str, Any] = {
        "camera": replace(camera, located=described["located"]),
        "points": np.array(stored["points"]),
        "anchors": np.reshape(stored["anchors"], (-1, 6)),
        "pitch": stored["pitch"] and tuple(stored["pitch"]),
    }
    return Registration(**stored | rebuilt)


def _camera(verdict: Verdict) -> CameraModel:
    return replace(verdict.camera, located=fixes_position(verdict.fit, verdict.covariance, verdict.in_view))


def _anchors(verdict: Verdict) -> np.ndarray:
    samples = verdict.evidence.samples
    samples = at_most(samples[verdict.on_line & (samples["weight"] > 0.6)], MOST_ANCHORS)
    return np.column_stack([samples["pixel"], normals(samples), samples["scale"], samples["contrast"]]).round(3)
