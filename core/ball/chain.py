"""The likeliest sequence of candidates, frame by frame (a Viterbi search whose paths each carry a velocity)."""

import numpy as np

from ..match.spec import Pitch
from ..pitch.markings import RUN_OFF, distance_outside
from ..records import records

NODE = np.dtype(
    [
        ("index", "i8"),
        ("merit", "f8"),  # Log-odds of the best path that ends here.
        ("time", "f8"),
        ("camera", "i2"),
        ("tracklet", "i4"),
        ("position", "f8", 2),
        ("velocity", "f8", 2),
        ("lean", "f8", 2),
    ],
    align=True,
)
SETTLED = 1.5  # Seconds at one spot, after which a thing is taken for the ball only if the ball was seen to get there.
EVEN_SCORE, SCORE_WEIGHT = 0.33, 10.0
RESTING_GAIN = 0.02
OUTSIDE_COST = 1.0
KICK_COST, RESTART_COST = 2.0, 13.0
KICK_SPEED = 13.0  # As a standard deviation along each axis.
MEMORY, BEAM = 1.5, 24


def gains_of(candidates: np.ndarray, still: np.ndarray, pitch: Pitch) -> np.ndarray:
    """Log-odds that each is the ball. Spare balls and painted spots show well and for ever, so rest earns little."""
    gains = SCORE_WEIGHT * (np.minimum(candidates["score"], 0.75) - EVEN_SCORE)
    gains -= OUTSIDE_COST * (distance_outside(pitch, candidates["position"]) > RUN_OFF)
    return np.where(still, RESTING_GAIN, gains)


class BallChain:
    def __init__(self) -> None:
        self.best = records(NODE, index=[-1], time=-np.inf)[0]  # The end of the likeliest path.
        self._nodes = np.zeros(0, NODE)
        self._count = 0

    def step(self, candidates: np.ndarray, gains: np.ndarray) -> np.ndarray:
        """Add one frame of one camera. Candidates count from 0 across frames; this gives the one before each, or -1."""
        fresh = records(NODE, candidates, index=self._count + np.arange(len(candidates)))
        self._count += len(fresh)
        nodes = self._nodes[fresh["time"][0] - self._nodes["time"] <= MEMORY]
        settled = candidates["rested"] > SETTLED
        fresh["merit"], before = np.where(settled, -np.inf, self.best["merit"] - RESTART_COST), self.best["index"]
        if len(nodes):
            costs, velocities = _moves(nodes, fresh)
            stays = (nodes["tracklet"][:, None] == fresh["tracklet"]) & (nodes["camera"] == fresh["camera"][0])[:, None]
            merits = nodes["merit"][:, None] - np.where(stays, 0, np.where(settled, np.inf, costs))
            rows, columns = merits.argmax(axis=0), np.arange(len(fresh))
            continued = merits[rows, columns] > fresh["merit"]
            fresh["merit"] = np.maximum(merits[rows, columns], fresh["merit"])
            fresh["velocity"] = velocities[rows, columns] * continued[:, None]
            before = np.where(continued, nodes["index"][rows], before)
        fresh["merit"] += gains
        if fresh["merit"].max() > self.best["merit"]:
            self.best = fresh[fresh["merit"].argmax()]
        # Old nodes have gathered less, so the newest of the few that matter are kept.
        nodes = np.concatenate([nodes, fresh], dtype=NODE)
        self._nodes = nodes[nodes["merit"] > self.best["merit"] - RESTART_COST][-BEAM:]
        return np.broadcast_to(before, len(fresh))


def _moves(nodes: np.ndarray, fresh: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The cost of going from each node to each fresh one, by rolling on or by a kick, and the velocity after it."""
    seconds = (fresh["time"][0] - nodes["time"])[:, None]
    other_view = (nodes["camera"] != fresh["camera"][0])[:, None]
    steps = fresh["position"] - nodes["position"][:, None]
    carried = (nodes["velocity"] * seconds)[:, None]
    # A change of height moves the ball's image along the line of sight, and two cameras see that differently.
    lean = np.where(other_view[..., None], fresh["lean"] - nodes["lean"][:, None], fresh["lean"])
    across, up = 0.25 + 0.5 * other_view, 0.05 + 1.2 * other_view
    rolling = _cost(
        steps - carried, across + 0.2 * np.hypot(*carried.T).T + 2 * seconds**2, (up + seconds)[..., None] * lean
    )
    kicked = KICK_COST + _cost(steps, across + KICK_SPEED * seconds, (up + 4 * seconds)[..., None] * lean)
    trust = np.where(rolling < kicked, 0.05, 0.005) + 0.1 * other_view
    velocities = nodes["velocity"][:, None] + (steps - carried) / (seconds + trust)[..., None]
    return np.maximum(np.minimum(rolling, kicked), 0), velocities


def _cost(errors: np.ndarray, spread: np.ndarray, stretch: np.ndarray) -> np.ndarray:
    """The negative log-density of a round Gaussian that is drawn out by `stretch`."""
    round_part = spread**2
    long_part = round_part + (stretch**2).sum(axis=-1)
    distance = ((errors**2).sum(axis=-1) - (errors * stretch).sum(axis=-1) ** 2 / long_part) / round_part
    return 0.5 * (distance + np.log(round_part * long_part))
