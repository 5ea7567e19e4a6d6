"""Our detector: the network run over each region, and the regions' answers joined."""

from collections.abc import Callable

import numpy as np

from ..boxes import DETECTION, PERSON, centres, intersections, iou
from ..media.picture import Picture
from ..observations import window_of
from ..pitch.camera import CameraModel
from ..records import extended, joined, records
from .changes import Changes
from .heatmap import MIN_SCORE, decode
from .heights import Heights
from .patches import Sheet, patches_for
from .regions import USABLE_HEIGHTS, Region
from .repeats import without_repeats

EDGE_MARGIN = 0.15  # In heights of the box. A plan leaves twice this around everyone.
PATCH_EDGE_MARGIN = 1  # Pixels, as the network sees them.
LARGEST_SHEET = 0.6  # Of the regions' cost. Beyond it they are searched whole.
# Someone who is lost is sought again, though nothing changes there, while their fading score stays above this.
FADING, WORTH_SEEKING = 0.9, 0.45
STEADINESS, SAME_PERSON = 0.5, 0.3  # The share of a height that is kept from the last search, above this IoU.
RESTING_BALL = 0.4  # A ball at rest shows well, so a fainter one is not carried over.
CARRIED_PERSON = 0.85  # What is left of their score.
ANSWER = extended(DETECTION, ("shrink", "f4"), ("cut", "?"), ("carried", "?"))


class Detector:
    def __init__(
        self, backend: Callable[[np.ndarray], np.ndarray], regions: list[Region], camera: CameraModel | None
    ) -> None:
        self._backend, self._regions, self._heights = backend, regions, Heights(camera) if camera else None
        self._budget = LARGEST_SHEET * sum(region.cost for region in regions)
        self._found = self._lost = np.zeros(0, ANSWER)
        self._changes: Changes | None = None
        self._window: int | None = None

    def __call__(self, picture: Picture, time: float | None = None) -> np.ndarray:
        """`DETECTION` records in the picture's own pixels.

        Given the times of a placed camera's pictures, it searches only what has changed. Each window starts afresh,
        so the answer is the same wherever a run was resumed or split. Without the calibration to choose a patch's
        scale, the network finds people twice.
        """
        window = None if time is None or self._heights is None else window_of(time)
        if window != self._window or not self._search_changes(picture):
            self._keep([self._in_region(picture, region) for region in self._regions])
            self._lost, self._window = self._lost[:0], window
            self._changes = None if window is None else Changes(self._regions, picture)
        # What is only carried over is no new evidence: one lucky score would make a ghost, or outvote the real ball.
        found = self._found
        stale = np.maximum(CARRIED_PERSON * found["score"] * (found["kind"] == PERSON), MIN_SCORE)
        return records(DETECTION, found, score=np.where(found["carried"], stale, found["score"]))

    def _search_changes(self, picture: Picture) -> bool:
        """False if searching everything is as quick."""
        if self._changes is None or self._heights is None:
            return False
        self._found = self._found.compress((self._found["kind"] == PERSON) | (self._found["score"] > RESTING_BALL))
        self._found["carried"] = True
        areas, touched = self._changes(picture, self._found["box"], self._lost["box"])
        if patches := patches_for(areas, self._regions, self._heights):
            # Rain makes thousands of patches, and laying those out takes far longer than any search.
            if sum(patch.cost for patch in patches) > self._budget:
                return False
            sheet = Sheet(patches)
            if sheet.width * sheet.height > self._budget:
                return False
            before, answers = self._found, self._on_sheet(picture, sheet)
            self._keep([before.compress(~touched), _steadied(answers, before)])
            self._note_lost(joined([self._lost, before.compress(touched), answers.compress(answers["cut"])], ANSWER))
        return True

    def _keep(self, answers: list[np.ndarray]) -> None:
        every = joined(answers, ANSWER)
        self._found = without_repeats(every.compress(~every["cut"]), self._heights)

    def _note_lost(self, known: np.ndarray) -> None:
        known["score"] *= FADING
        people = self._found["box"][self._found["kind"] == PERSON]
        gone = intersections(known["box"], people).max(axis=1, initial=0) == 0
        self._lost = without_repeats(known[gone & (known["kind"] == PERSON) & (known["score"] > WORTH_SEEKING)], None)

    def _in_region(self, picture: Picture, region: Region) -> np.ndarray:
        found = decode(self._backend(picture.crop(*region)))
        return _in_picture(found, np.array([region]), EDGE_MARGIN * found["box"][:, 3:], picture)

    def _on_sheet(self, picture: Picture, sheet: Sheet) -> np.ndarray:
        found, places = decode(self._backend(sheet.pixels(picture))), np.array(sheet.places)
        inside = centres(found["box"])[:, None] - places[:, :2]
        rows, owners = np.nonzero(((inside >= 0) & (inside < places[:, 2:])).all(axis=2))
        found = found[rows]
        found["box"][:, :2] -= places[owners, :2]
        return _in_picture(found, np.array(sheet.patches)[owners], PATCH_EDGE_MARGIN, picture)


def _steadied(answers: np.ndarray, before: np.ndarray) -> np.ndarray:
    """The network judges a height partly by what is near, which on a sheet differs each time."""
    known = before["box"][before["kind"] == PERSON]
    if len(known):
        overlaps = iou(answers["box"], known)
        growth = answers["box"][:, 3] - known[overlaps.argmax(axis=1), 3]
        same = (answers["kind"] == PERSON) & (overlaps.max(axis=1) > SAME_PERSON)
        answers["box"] += np.outer(STEADINESS * growth * same, (0, 0.5, 0, -1))
    return answers


def _in_picture(found: np.ndarray, regions: np.ndarray, margin: float | np.ndarray, picture: Picture) -> np.ndarray:
    """From the pixels of each answer's region. Someone `cut` by an edge inside the picture is whole in another."""
    first, last, shrinks = regions[:, :2], regions[:, :2] + regions[:, 2:4], regions[:, 4:]
    low = first + found["box"][:, :2] * shrinks
    high = low + found["box"][:, 2:] * shrinks
    cut = (low < first + margin * shrinks) & (first > 0) | (high > last - margin * shrinks) & (last < picture.size)
    low, high = np.maximum(low, 0), np.minimum(high, picture.size)
    too_small = (found["kind"] == PERSON) & (found["box"][:, 3] < USABLE_HEIGHTS[0]) & (shrinks[:, 0] > 1)
    answers = records(ANSWER, found, box=np.hstack([low, high - low]), shrink=shrinks[:, 0], cut=cut.any(axis=1))
    return answers[~too_small & (high - low > 1).all(axis=1)]
