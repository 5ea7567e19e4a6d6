"""Placing one camera from a glance at it."""

from dataclasses import replace

import numpy as np

from ..boxes import feet
from ..match.spec import Pitch
from ..pitch.family import ORIGIN, Family, fit_of
from ..pitch.markings import half_size
from .bearings import find_bearings
from .glance import Glance
from .grass import find_grass
from .guesses import Guess, from_above, guesses
from .line_fit import FREE_SIZE, Evidence, pair, step, tighten
from .polishing import ROUGH, at_expected_size, settled, shaken_loose
from .refusal import NO_PITCH_FITS, Unsure
from .strokes import find_strokes
from .verdict import Verdict

FEWEST_PEOPLE, FEWEST_SAMPLES = 8, 60
ROUGH_FITS, FINE_FITS = 12, 3
# Another place, this many metres away, that explains this share as much, leaves the camera unplaced.
RIVAL_METRES, RIVAL_SHARE = 1.5, 0.92


def fits_of(seen: Glance, pitch: Pitch) -> list[Verdict]:
    """Each on the size of pitch that suits it, best first."""
    best, *others = _candidates(*_evidence(seen, pitch))
    return [shaken_loose(best), *others]


def judged(fits: list[Verdict], stated: bool) -> Verdict:
    """Right up to a half-turn of the pitch, whose size is taken as given unless the lines deny it."""
    best, others = at_expected_size(fits[0], stated), fits[1:]
    if best.doubt:
        raise Unsure(best.doubt)
    if any(other.score > RIVAL_SHARE * best.score and best.apart_from(other) > RIVAL_METRES for other in others):
        raise Unsure("its lines fit the pitch in more than one way")
    return best


def _evidence(seen: Glance, pitch: Pitch) -> tuple[Evidence, np.ndarray]:
    """The strokes, and the people who stand whole on the grass."""
    picture, people = seen.background, seen.people
    size = (picture.shape[1], picture.shape[0])
    people = people[(people[:, 1] > 1) & (feet(people)[:, 1] < size[1] - 2)]
    grass = find_grass(picture, feet(people)) if len(people) else None
    if grass is None or grass.holds(feet(people)).sum() < FEWEST_PEOPLE:
        raise Unsure("too few people are on its pitch to tell how it is tilted")
    samples = find_strokes(picture, grass)
    if samples["weight"].sum() < FEWEST_SAMPLES:
        raise Unsure("too few pitch lines show in its picture")
    return Evidence(Family(size), samples, half_size(pitch), FREE_SIZE), people[grass.holds(feet(people))]


def _candidates(evidence: Evidence, people: np.ndarray) -> list[Verdict]:
    """Fits that differ, best first."""
    few = evidence.sparse()
    bearings = find_bearings(people, evidence.samples, evidence.family.size)
    tried = [guess for bearing in bearings for guess in guesses(bearing, few.samples, people, few.half)]
    tried = sorted(tried, key=lambda guess: -guess.score)[:ROUGH_FITS]
    rough = _ranked([Verdict(evidence, tighten(few, _started(few, guess), ROUGH), people, 3) for guess in tried])
    distinct: list[Verdict] = []
    for verdict in rough:
        promising = len(distinct) < FINE_FITS and verdict.score > 0.5 * rough[0].score
        if promising and all(verdict.apart_from(other) > 0.5 for other in distinct):
            distinct.append(verdict)
    if not distinct:
        raise Unsure(NO_PITCH_FITS)
    uneven = replace(evidence, family=replace(evidence.family, uneven=True))
    return _ranked([settled(replace(verdict, evidence=uneven)) for verdict in distinct])


def _ranked(verdicts: list[Verdict]) -> list[Verdict]:
    return sorted(verdicts, key=lambda verdict: -verdict.score)


def _started(evidence: Evidence, guess: Guess) -> np.ndarray:
    """A guess stretches the ground as no camera does, so it only chooses the first pairs."""
    fit = np.append(fit_of(guess.camera), evidence.half)
    fit[ORIGIN] = *guess.shift, guess.camera.origin[2] * np.sqrt(guess.scales.prod())
    ground, along = from_above(guess.camera, evidence.samples)
    return step(pair(evidence, fit, 16, (guess.on_pitch(ground), along)), fit, 30, steps=4)
