"""The likeliest sequence of candidates, frame by frame (a Viterbi search whose paths each carry a velocity)."""

import numpy as np

from ..boxes import centres
from ..match.spec import Pitch
from ..pitch.markings import RUN_OFF, distance_outside
from ..records import records

NODE = np.dtype(
    [
        ("index", "i8"),
        ("merit", "f8"),  # Log-odds of the best path that ends here.
        ("since", "f8"),  # When that path last started afresh.
        ("time", "f8"),
        ("rested", "f8"),
        ("camera", "i2"),
        ("tracklet", "i4"),
        ("box", "f8", 4),
        ("drift", "f8", 2),  # Pixels a second.
        ("position", "f8", 2),
        ("lean", "f8", 2),
    ],
    align=True,
)
SETTLED = 1.5  # Seconds at one spot, after which a thing is taken for the ball only if the ball was seen to get there.
ARRIVAL = 0.15  # Seconds. A path that began no sooner than this before its spot was taken has never moved.
EVEN_SCORE, SCORE_WEIGHT = 0.33, 10.0
RESTING_GAIN = 0.02
OUTSIDE_COST = 1.0
KICK_COST, RESTART_COST = 2.0, 13.0
LOST_RELIEF = 4.0  # A ball that has been missing for a while is likelier to turn up elsewhere.
SPRINT, SWIFT_GAIN = 7.0, 1.5  # Boots and marks do not keep to a straight line at more metres a second than this.
KICK_SPEED = 13.0  # As a standard deviation along each axis.
BOX_METRES = 0.3  # The detector's box around a ball, which is its ruler in the picture.
STRAY, VIEWS_DIFFER, HEIGHT = 0.2, 0.7, 2.0  # Standard deviations in metres.
MEMORY, BEAM = 1.5, 24


def gains_of(candidates: np.ndarray, still: np.ndarray, pitch: Pitch) -> np.ndarray:
    """Log-odds that each is the ball. Spare balls and painted spots show well and for ever, so rest earns little."""
    gains = SCORE_WEIGHT * (np.minimum(candidates["score"], 0.75) - EVEN_SCORE)
    gains -= OUTSIDE_COST * (distance_outside(pitch, candidates["position"]) > RUN_OFF)
    return np.where(still, RESTING_GAIN, gains)


class BallChain:
    def __init__(self) -> None:
        self.best = records(NODE, index=[-1], time=-MEMORY)[0]  # The end of the likeliest path.
        self._nodes = np.zeros(0, NODE)
        self._count = 0

    def step(self, candidates: np.ndarray, gains: np.ndarray) -> np.ndarray:
        """Add one frame of one camera. Candidates count from 0 across frames; this gives the one before each, or -1."""
        fresh = records(NODE, candidates, index=self._count + np.arange(len(candidates)))
        fresh["since"] = fresh["time"]
        self._count += len(fresh)
        nodes = self._nodes[fresh["time"][0] - self._nodes["time"] <= MEMORY]
        settled = candidates["rested"] > SETTLED
        restart = RESTART_COST - LOST_RELIEF * min((fresh["time"][0] - self.best["time"]) / MEMORY, 1)
        fresh["merit"], before = np.where(settled, -np.inf, self.best["merit"] - restart), self.best["index"]
        if len(nodes):
            costs, drifts = _moves(nodes, fresh)
            stays = (nodes["tracklet"][:, None] == fresh["tracklet"]) & (nodes["camera"] == fresh["camera"][0])[:, None]
            merits = nodes["merit"][:, None] - np.where(stays, 0, np.where(settled, np.inf, costs))
            rows, columns = merits.argmax(axis=0), np.arange(len(fresh))
            continued = merits[rows, columns] > fresh["merit"]
            fresh["merit"] = np.maximum(merits[rows, columns], fresh["merit"])
            # Even a path that starts afresh keeps this as its best guess.
            fresh["drift"] = drifts[rows, columns]
            fresh["since"] = np.where(continued, nodes["since"][rows], fresh["since"])
            before = np.where(continued, nodes["index"][rows], before)
        fresh["merit"] += gains
        if fresh["merit"].max() > self.best["merit"]:
            self.best = fresh[fresh["merit"].argmax()]
        # Old nodes have gathered less, so the newest of the few that matter are kept.
        nodes = np.concatenate([nodes, fresh], dtype=NODE)
        self._nodes = nodes[nodes["merit"] > self.best["merit"] - RESTART_COST][-BEAM:]
        return np.broadcast_to(before, len(fresh))


def _moves(nodes: np.ndarray, fresh: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The cost of going from each node to each fresh one, and the ball's drift across the picture after it.

    One camera's sightings are compared in its picture, where even a high ball moves evenly.
    """
    seconds = (fresh["time"][0] - nodes["time"])[:, None]
    same_view = (nodes["camera"] == fresh["camera"][0])[:, None]
    metres = BOX_METRES / fresh["box"][:, 3:]
    steps = centres(fresh["box"]) - centres(nodes["box"])[:, None]
    carried = (nodes["drift"] * seconds)[:, None]
    wander = STRAY + 0.15 * np.linalg.norm(carried * metres, axis=2) + 5 * seconds**2
    rolled = _cost((steps - carried) * metres, wander)
    kicked = KICK_COST + _cost(steps * metres, STRAY + KICK_SPEED * seconds)
    drifts = nodes["drift"][:, None] + (steps - carried) / (seconds + np.where(rolled < kicked, 0.03, 0.002))[..., None]
    costs = np.minimum(rolled, kicked)
    if not same_view.all():
        # Two lines of sight meet at the ball's height, whatever that is.
        apart = HEIGHT * (fresh["lean"] - nodes["lean"][:, None])
        handed = _cost(fresh["position"] - nodes["position"][:, None], VIEWS_DIFFER + 2 * KICK_SPEED * seconds, apart)
        costs = np.where(same_view, costs, handed - np.log(HEIGHT * 3))
    swift = same_view & (seconds < 0.25) & (np.linalg.norm(carried * metres, axis=2) > SPRINT * seconds)
    return np.maximum(costs, 0) - SWIFT_GAIN * (swift & (rolled < 1)), drifts * same_view[..., None]


def _cost(errors: np.ndarray, spread: np.ndarray, stretch: np.ndarray | None = None) -> np.ndarray:
    """The negative log-density of a round Gaussian, which `stretch` draws out."""
    round_part, squares = spread**2, (errors**2).sum(axis=-1)
    if stretch is None:
        return 0.5 * squares / round_part + np.log(round_part)
    long_part = round_part + (stretch**2).sum(axis=-1)
    distance = (squares - (errors * stretch).sum(axis=-1) ** 2 / long_part) / round_part
    return 0.5 * (distance + np.log(round_part * long_part))
