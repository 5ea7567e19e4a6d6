"""What both trackers share in deciding who is who. Costs are negative log-likelihoods."""

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from ..boxes import areas, intersections
from ..teams.features import KIT_SIZE

# Lower scores may carry a track on but not start one. Lowering this adds ghosts; raising it loses faint players.
START_SCORE = 0.5
KIT_MEMORY = [("kit", "f4", KIT_SIZE), ("kit_count", "f4")]
KIT_SPREAD = 0.2
SAME_KIT = 3.0  # In spreads.
LARGEST_KIT_COST = 5.0


def assign(costs: np.ndarray, limit: float) -> tuple[np.ndarray, np.ndarray]:
    """The cheapest pairing of rows with columns, where leaving a pair unmade costs `limit`."""
    rows, columns = linear_sum_assignment(np.minimum(costs, limit))
    made = costs[rows, columns] < limit
    return rows[made], columns[made]


def heavy_tailed(squared_distance: np.ndarray) -> np.ndarray:
    """Student's cost, since boxes are now and then far worse than usual."""
    return 5 * np.log1p(squared_distance / 8)


def kit_difference(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The squared distance between each pair of rows' kits, in spreads of one kit."""
    return cdist(first["kit"], second["kit"], "sqeuclidean") / KIT_SPREAD**2


def could_be_part(sightings: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Whether each lies on someone known who wears the same kit. A second person will show by stepping clear."""
    smaller = np.minimum(areas(sightings["box"])[:, None], areas(known["box"]))
    alike = (kit_difference(sightings, known) < SAME_KIT**2) & (known["kit_trust"] > 0)
    return np.any(alike & (intersections(sightings["box"], known["box"]) > 0.4 * smaller), axis=1)


def kit_costs(tracks: np.ndarray, sightings: np.ndarray) -> np.ndarray | float:
    if not np.count_nonzero(sightings["kit_trust"]):
        return 0.0
    difference = kit_difference(tracks, sightings) / 2
    known = np.minimum(tracks["kit_count"], 1)[:, None]
    return np.minimum(np.maximum(difference - 1, 0), LARGEST_KIT_COST) * known * sightings["kit_trust"]


def remember_kits(tracks: np.ndarray, sightings: np.ndarray) -> None:
    """Give one sighting for each track."""
    weights = sightings["kit_trust"] ** 2
    tracks["kit_count"] = counts = np.minimum(tracks["kit_count"] + weights, 20)
    tracks["kit"] += (weights / np.maximum(counts, 1e-6))[:, None] * (sightings["kit"] - tracks["kit"])
