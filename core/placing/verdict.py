"""How well a fit explains the picture, and whether its metres can be trusted."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..boxes import feet
from ..pitch.camera import CameraModel
from ..pitch.family import HEIGHT, ORIGIN
from ..pitch.solving import linearised
from .guesses import from_above
from .line_fit import HALF, SAY, TOLERANCE, Evidence, Pairing, pair
from .paint import Mark, paint_points
from .refusal import NO_PITCH_FITS
from .strokes import SPACING

ON_LINE = 2.5  # Errors.
PAINT_STEP = 0.5
SOME = 8  # Samples: the least that shows a line to be there.
# Shares of the lines in view that have strokes, of the strokes on the pitch that are lines, and of the people.
LEAST_FOUND, LEAST_EXPLAINED, LEAST_ON_PITCH = 0.38, 0.55, 0.5
LEAST_OF_EACH = 0.17
PLAIN_MARKS = [Mark.HALFWAY, Mark.GOAL_LINE, Mark.BOX_FRONT, Mark.TOUCHLINE, Mark.BOX_SIDE, Mark.CIRCLE]
SMALLEST_HALF, LARGEST_HALF = (37, 22), (62, 46)
STATURES = (0.65, 1.25)
WORST_ERROR = 0.4  # Metres.


def spread_in_view(camera: CameraModel, half: np.ndarray) -> np.ndarray:
    """Points spread over the part of the pitch that is in the picture."""
    grid = (np.indices((30, 20)).reshape(2, -1).T + 0.5) / (15, 10) * half - half
    return grid[camera.shows(camera.to_image(grid))]


@dataclass(frozen=True)
class Verdict:
    evidence: Evidence
    fit: np.ndarray
    people: np.ndarray
    looseness: float = 1.0

    @cached_property
    def camera(self) -> CameraModel:
        return self.evidence.family.camera(self.fit)

    @cached_property
    def pairing(self) -> Pairing:
        return pair(self.evidence, self.fit, self.looseness)

    @cached_property
    def on_line(self) -> np.ndarray:
        """For each sample, whether it lies on a line."""
        found = np.zeros(len(self.evidence.samples), bool)
        found[self.pairing.rows] = np.abs(self.pairing.errors(self.fit)) < ON_LINE
        return found

    @cached_property
    def lengths(self) -> tuple[np.ndarray, np.ndarray]:
        """For each `Mark`, how much of it is in the picture, and how much of that has a stroke. In samples."""
        ground, marks = paint_points(self.fit[HALF], PAINT_STEP)
        pixels, spacing = self.camera.to_image(ground), SPACING * self.evidence.family.diagonal
        steps = np.nan_to_num(np.linalg.norm(np.diff(pixels, axis=0), axis=1)) / spacing
        # The shorter of the steps to each neighbour, since one line's last point is followed by another's first.
        lengths = np.minimum(np.append(steps, steps[-1]), np.append(steps[0], steps)) * self.camera.shows(pixels)
        shown = np.bincount(marks, lengths, len(Mark))
        found = np.bincount(self.pairing.marks, self.on_line[self.pairing.rows], len(Mark))
        return shown, np.minimum(found, shown)

    @cached_property
    def explained(self) -> float:
        """The share of the strokes on the pitch that are its lines."""
        ground, _ = from_above(self.camera, self.evidence.samples)
        weights = self.evidence.samples["weight"] * (self.on_line | (np.abs(ground) < self.fit[HALF]).all(axis=1))
        return float(weights @ self.on_line / max(weights.sum(), 1))

    @cached_property
    def score(self) -> float:
        if self.fit[HEIGHT] < 1:
            return -np.inf
        shown, found = self.lengths
        oddness = (self.pairing.oddness(self.fit) ** 2).sum()
        return float(self.evidence.samples["weight"] @ self.on_line - 0.3 * (shown - found).sum() - 0.5 * oddness)

    @cached_property
    def standing(self) -> np.ndarray:
        return self.camera.to_ground(feet(self.people))

    @cached_property
    def on_pitch(self) -> np.ndarray:
        return (np.abs(self.standing) < self.fit[HALF] + 1).all(axis=1)

    @cached_property
    def stature(self) -> float:
        """Of the usual person on the pitch, against an adult's."""
        ratios = self.people[self.on_pitch, 3] / self.camera.person_heights(self.standing[self.on_pitch])
        return float(np.median(ratios)) if len(ratios) else 0.0

    @cached_property
    def covariance(self) -> np.ndarray:
        return np.linalg.inv(linearised(self.pairing, self.fit, TOLERANCE * np.sqrt(SAY))[0])

    @cached_property
    def in_view(self) -> np.ndarray:
        return spread_in_view(self.camera, self.fit[HALF])

    @cached_property
    def doubts(self) -> np.ndarray:
        """The standard error in metres at each point `in_view`."""
        slopes = self.evidence.family.slopes(self.fit, self.in_view)
        moves = np.linalg.pinv(slopes[..., ORIGIN][..., :2]) @ slopes
        return np.sqrt(np.einsum("nip,pq,niq->n", moves, self.covariance[:-2, :-2], moves, optimize=True))

    @property
    def sees_centre(self) -> bool:
        shown, found = (each[[Mark.HALFWAY, Mark.CIRCLE]].sum() for each in self.lengths)
        return bool(found >= max(SOME, 0.3 * shown))

    @property
    def measures(self) -> np.ndarray:
        """Whether the lines that it found tell the pitch's length, and its width."""
        found = self.lengths[1]
        sees_end = found[[Mark.GOAL_LINE, Mark.BOX_FRONT, Mark.SMALL_FRONT, Mark.ARC]].sum() >= 2 * SOME
        return np.array([self.sees_centre and sees_end, found[Mark.TOUCHLINE] >= 2 * SOME])

    @property
    def misfit(self) -> str | None:
        """Why the lines in the picture are not this pitch's."""
        shown, found = self.lengths
        odd_size = ((self.fit[HALF] < SMALLEST_HALF) | (self.fit[HALF] > LARGEST_HALF)).any()
        # Touchlines and a halfway line fit a pitch of any size from anywhere.
        box = min(found[Mark.BOX_FRONT], found[Mark.BOX_SIDE], found[[Mark.GOAL_LINE, Mark.ARC]].sum()) >= SOME
        # One line in the wrong place, such as the halfway line on the circle's edge, leaves another with no stroke.
        absent = ((shown > 3 * SOME) & (found < LEAST_OF_EACH * shown))[PLAIN_MARKS].any()
        if found.sum() < LEAST_FOUND * shown.sum() or self.explained < LEAST_EXPLAINED or absent or odd_size:
            return NO_PITCH_FITS
        if not (box or found[Mark.CIRCLE] >= 3 * SOME):
            return "neither the centre circle nor a penalty area is clear in its picture"
        return None

    @property
    def doubt(self) -> str | None:
        """Why its metres cannot be trusted."""
        if self.misfit:
            return self.misfit
        if self.on_pitch.mean() < LEAST_ON_PITCH or not STATURES[0] < self.stature < STATURES[1]:
            return "the people in its picture do not fit the pitch that its lines suggest"
        if not len(self.in_view) or np.median(self.doubts) > WORST_ERROR:
            return "too few lines are clear in its picture to fix its lens and place"
        return None

    def apart_from(self, other: "Verdict") -> float:
        """Metres between where the two put most of the pitch, whichever way round it is."""
        theirs = other.camera.to_ground(self.camera.to_image(self.in_view))
        # One that sees no centre counts from the goal, and so is no rival to a length that is well measured.
        barely = self.sees_centre and self.lengths[1][[Mark.HALFWAY, Mark.CIRCLE]].sum() < 2 * SOME
        if not (other.sees_centre or barely):
            theirs[:, 0] += (self.fit[HALF] - other.fit[HALF])[0] * np.sign(np.nansum(theirs[:, 0]))
        apart = np.nan_to_num([np.linalg.norm(sign * theirs - self.in_view, axis=1) for sign in (1, -1)], nan=100)
        return float(np.median(apart, axis=1).min()) if len(theirs) else np.inf
