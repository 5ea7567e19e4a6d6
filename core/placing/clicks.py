"""Refining a camera that was placed by clicked points, on the lines in its picture."""

from dataclasses import replace

import numpy as np

from ..match.spec import Pitch
from ..pitch.camera import CameraModel
from ..pitch.family import Family, fit_of
from ..pitch.fitting import Correspondences
from ..pitch.markings import half_size
from ..pitch.registration import Registration
from .grass import find_grass
from .line_fit import FIXED_SIZE, FREE_SIZE, Evidence, step
from .polishing import ROUGH, best_of, settled, shaken_loose
from .strokes import SAMPLE, at_most, find_strokes
from .verdict import Verdict, spread_in_view

GOOD_CLICKS = 0.5  # Metres. A fit as good as this starts on the right lines.
# The clicks may be left this much farther out than they were, or this many of their own errors.
WORSE_FACTOR, WORSE_ERRORS = 2.0, 6.0
MOST_LEFT_OUT = 15
RESIZINGS = [(length, width) for length in range(-8, 9) for width in range(-8, 9, 2)]  # Metres, of half of each.


def fit_lines(registration: Registration, picture: np.ndarray, pitch: Pitch, any_size: bool = False) -> Verdict | None:
    """To the clicks and the lines together. None unless the two agree."""
    camera, half = registration.camera, half_size(pitch)
    clicks = Correspondences.clicked(registration.right_points, Family(camera.size, camera.sweep is not None))
    clicks = clicks.on_real_ground(camera)
    if not len(samples := strokes_in_view(camera, picture, pitch)):
        return None
    evidence = Evidence(clicks.family, samples, half, FREE_SIZE if any_size else FIXED_SIZE, clicks)
    start = Verdict(evidence, np.append(fit_of(camera), half), np.zeros((0, 4)))
    is_good = registration.error is not None and registration.error < GOOD_CLICKS
    if any_size:
        start = best_of(
            *(replace(start, fit=np.append(fit_of(camera), half + each), looseness=4) for each in RESIZINGS)
        )
        verdict = settled(start, ROUGH[-2:])
    else:
        verdict = settled(start) if is_good else shaken_loose(settled(start, (30, 20, *ROUGH)))
    return None if verdict.misfit or strain(verdict) > max(WORSE_FACTOR * strain(start), WORSE_ERRORS) else verdict


def strain(verdict: Verdict) -> float:
    """The clicks' median miss, in their own errors."""
    assert verdict.evidence.clicks
    return float(np.median(np.linalg.norm(verdict.evidence.clicks.misses(verdict.fit), axis=1)))


def strokes_in_view(camera: CameraModel, picture: np.ndarray, pitch: Pitch) -> np.ndarray:
    known = camera.to_image(spread_in_view(camera, half_size(pitch)))
    return find_strokes(picture, find_grass(picture, known)) if len(known) else np.zeros(0, SAMPLE)


def left_out_error(verdict: Verdict) -> float:
    """The median miss in metres of a click that the fit goes without."""
    clicks, misses = verdict.evidence.clicks, []
    assert clicks
    rows = np.arange(len(clicks.pixels))
    for row in at_most(rows, MOST_LEFT_OUT):
        pairing = replace(verdict.pairing, evidence=replace(verdict.evidence, clicks=clicks.only(rows != row)))
        camera = clicks.family.camera(step(pairing, verdict.fit, 1, steps=1))
        misses.append(np.linalg.norm(camera.to_ground(clicks.pixels[[row]]) - clicks.ground[row]))
    return float(np.median(np.nan_to_num(misses, nan=1e3)))
