"""Following people within one camera's picture. Distances are in heights of the person."""

import numpy as np

from ..boxes import centres
from ..records import joined
from . import kalman
from .matching import KIT_MEMORY, START_SCORE, assign, heavy_tailed, kit_costs, remember_kits

TRACKLET = np.dtype(
    [*kalman.MOTION, *KIT_MEMORY, ("id", "i4"), ("height", "f8"), ("seen", "f8"), ("hits", "i4")], align=True
)
CENTRE_ERROR = np.array([0.07, 0.05])
HEIGHT_ERROR = 0.1
AGILITY, FIRST_SPEED = 1.0, 2.0
MATCH_LIMIT = 9.0
# A rival this near in cost makes a match doubtful.
DOUBT = 2.5
_AXES = np.eye(2)


class ViewTracker:
    """A fixed camera's tracklets feed fusion, so they are cut wherever in doubt and so stay pure.

    A camera that may move has no fusion to mend its cuts, so its tracklets hold on instead.
    """

    def __init__(self, fixed: bool) -> None:
        self._fixed = fixed
        self._patience = 0.5 if fixed else 1.5
        self._tracklets = np.zeros(0, TRACKLET)
        self._time = -np.inf
        self._last_id = 0

    def step(self, sightings: np.ndarray) -> np.ndarray:
        """The tracklet of each sighting in one frame; 0 for a faint one that continues none."""
        time, boxes = sightings["time"][0], sightings["box"].astype(float)
        tracklets = self._tracklets = self._alive(time)
        if len(tracklets):
            kalman.predict(tracklets, time - self._time, AGILITY * tracklets["height"])
        self._time = time
        places = centres(boxes)
        if not self._fixed:
            tracklets["state"][:, :2] += self._pan(places)
        noise = (0.5 + boxes[:, 3, None, None] * CENTRE_ERROR) ** 2 * _AXES
        ids = self._match(sightings, places, noise)
        fresh = (ids == 0) & (sightings["score"] >= START_SCORE)
        if np.count_nonzero(fresh):
            ids[fresh] = self._start(sightings.compress(fresh), places[fresh], noise[fresh])
        return ids

    def _match(self, sightings: np.ndarray, places: np.ndarray, noise: np.ndarray) -> np.ndarray:
        """Carry on the tracklets that are seen again, and give each sighting's."""
        tracklets = self._tracklets
        residuals, spreads = kalman.against_each(tracklets, places, noise)
        distance, determinant = kalman.misfit(residuals, spreads)
        growth = np.log(sightings["box"][:, 3] / tracklets["height"][:, None])
        costs = heavy_tailed(distance + (growth / HEIGHT_ERROR) ** 2) + kit_costs(tracklets, sightings)
        costs += 0.5 * np.log(determinant / (noise[:, 0, 0] * noise[:, 1, 1]))
        costs += 3 * np.maximum(START_SCORE - sightings["score"], 0) + 2 / tracklets["hits"][:, None]
        rows, columns = assign(costs, MATCH_LIMIT)
        kalman.correct(tracklets, rows, residuals[rows, columns], spreads[rows, columns])
        seen = tracklets.take(rows)
        remember_kits(seen, sightings.take(columns))
        seen["height"] *= np.exp(0.3 * growth[rows, columns])
        seen["seen"] = self._time
        seen["hits"] += 1
        if self._fixed:
            doubtful = _have_rivals(costs, rows, columns)
            seen["id"][doubtful] = self._new_ids(int(np.count_nonzero(doubtful)))
        tracklets.put(rows, seen)
        ids = np.zeros(len(sightings), int)
        ids[columns] = seen["id"]
        return ids

    def _alive(self, time: float) -> np.ndarray:
        unseen = self._time - self._tracklets["seen"]
        patient = unseen <= np.where(self._tracklets["hits"] < 3, 0.11, self._patience)
        return self._tracklets.compress(patient & (time - self._tracklets["seen"] < 2.5))

    def _pan(self, places: np.ndarray) -> np.ndarray:
        """The shift that most people share, which is the camera's own movement."""
        known = self._tracklets.compress(self._tracklets["hits"] >= 3)
        offsets = places - known["state"][:, None, :2]
        rows, columns = assign(np.linalg.norm(offsets, axis=2) / known["height"][:, None], 1.5)
        return np.median(offsets[rows, columns], axis=0) if len(rows) >= 4 else np.zeros(2)

    def _start(self, sightings: np.ndarray, places: np.ndarray, noise: np.ndarray) -> np.ndarray:
        started = np.zeros(len(sightings), TRACKLET)
        started["id"], started["height"] = self._new_ids(len(started)), sightings["box"][:, 3]
        started["seen"], started["hits"] = self._time, 1
        kalman.begin(started, places, noise, FIRST_SPEED * started["height"])
        remember_kits(started, sightings)
        self._tracklets = joined([self._tracklets, started], TRACKLET)
        return started["id"]

    def _new_ids(self, count: int) -> np.ndarray:
        self._last_id += count
        return np.arange(self._last_id - count, self._last_id) + 1


def _have_rivals(costs: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    near = costs[rows, columns] + DOUBT
    rivals = costs.copy()
    rivals[rows, columns] = np.inf
    return np.minimum(rivals.min(axis=1, initial=np.inf)[rows], rivals.min(axis=0, initial=np.inf)[columns]) < near
