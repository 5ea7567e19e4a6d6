"""The likeliest sequence of candidates, frame by frame (a Viterbi search whose paths each carry a velocity).

A frame has two or three candidates that move, too few for NumPy to pay. Points and vectors are complex numbers.
"""

import math
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from ..boxes import centres
from ..match.spec import Pitch
from ..pitch.markings import RUN_OFF, distance_outside
from ..tracking.sightings import by_frame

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
UNBROKEN = 0.25  # Seconds between two sightings, within which the first tells the ball's drift.
MEMORY, BEAM = 1.5, 48


class Candidate(NamedTuple):
    row: int = -1
    time: float = -MEMORY
    camera: int = -1
    spot: int = -1
    rested: float = 0.0
    gain: float = 0.0  # Log-odds that it is the ball.
    pixel: complex = 0j
    metres: float = 0.0  # A pixel.
    position: complex = 0j
    lean: complex = 0j


class Node(NamedTuple):
    """The best path that ends at a candidate."""

    seen: Candidate = Candidate()
    merit: float = 0.0  # Log-odds.
    before: int = -1  # The row of the candidate before, if any.
    since: float = 0.0  # When the path last started afresh.
    drift: complex = 0j  # Pixels a second.


def spots_of(sightings: np.ndarray) -> np.ndarray:
    """One number for each spot of each camera."""
    return sightings["tracklet"].astype(int) << 16 | sightings["camera"]


def candidate_frames(sightings: np.ndarray, still: np.ndarray, pitch: Pitch, first: int = 0) -> Iterator[list]:
    """Each camera frame's `Candidate`s, with rows that count from `first`."""
    # Spare balls and painted spots show well and for ever, so rest earns little.
    gains = SCORE_WEIGHT * (np.minimum(sightings["score"], 0.75) - EVEN_SCORE)
    gains -= OUTSIDE_COST * (distance_outside(pitch, sightings["position"]) > RUN_OFF)
    boxes, plane = sightings["box"].astype(float), np.array([1, 1j])
    columns = (
        first + np.arange(len(sightings)),
        sightings["time"],
        sightings["camera"],
        spots_of(sightings),
        sightings["rested"],
        np.where(still, RESTING_GAIN, gains),
        centres(boxes) @ plane,
        BOX_METRES / boxes[:, 3],
        sightings["position"] @ plane,
        sightings["lean"] @ plane,
    )
    candidates = list(map(Candidate._make, zip(*(column.tolist() for column in columns), strict=True)))
    return (candidates[rows] for rows in by_frame(sightings))


class BallChain:
    def __init__(self) -> None:
        self.best = Node()  # The end of the likeliest path.
        self._nodes: list[Node] = []

    def step(self, frame: list[Candidate]) -> list[Node]:
        """Add one frame of one camera, and give the nodes of those candidates that may yet be on the likeliest path."""
        nodes = [node for node in self._nodes if frame[0].time - node.seen.time <= MEMORY]
        ranked = sorted(nodes, key=attrgetter("merit"), reverse=True)
        lying = {node.seen.spot: node for node in reversed(ranked)}
        fresh = []
        for seen in frame:
            if seen.rested <= SETTLED:
                fresh.append(self._arrive(ranked, seen))
            elif node := lying.get(seen.spot):
                fresh.append(Node(seen, node.merit + seen.gain, node.seen.row, node.since, _move(node, seen)[1]))
        self.best = max([self.best, *fresh], key=attrgetter("merit"))
        # Old nodes have gathered less, so the newest of the few that matter are kept.
        floor = self.best.merit - RESTART_COST
        worthy = [node for node in fresh if node.seen.gain > 0 or node.since < node.seen.time]
        self._nodes = [node for node in nodes + worthy if node.merit > floor][-BEAM:]
        return fresh

    def _arrive(self, ranked: list[Node], seen: Candidate) -> Node:
        """From the likeliest of these nodes, which come best first, or afresh."""
        best = self.best
        afresh = best.merit - RESTART_COST + LOST_RELIEF * min((seen.time - best.seen.time) / MEMORY, 1)
        merit, source, drift = afresh, None, 0j
        for node in ranked:
            if node.merit + SWIFT_GAIN <= merit:
                break
            cost, moved = _move(node, seen)
            if (reached := node.merit - cost * (node.seen.spot != seen.spot)) > merit:
                merit, source, drift = reached, node, moved
        if seen.gain > 0 and not (source and _just_before(source, seen)):
            drift = _first_drift(ranked, seen) or drift
        if source:
            return Node(seen, merit + seen.gain, source.seen.row, source.since, drift)
        return Node(seen, afresh + seen.gain, best.seen.row, seen.time, drift)


def _just_before(node: Node, seen: Candidate) -> bool:
    return node.seen.camera == seen.camera and seen.time - node.seen.time < UNBROKEN


def _first_drift(nodes: list[Node], seen: Candidate) -> complex:
    """For a path that is new to this picture, a guess from whatever showed best nearby a moment ago."""
    moves = [(node.seen.gain, *_move(node, seen)) for node in nodes if _just_before(node, seen)]
    return max(moves, key=lambda move: move[0] - move[1])[2] if moves else 0j


def _move(node: Node, seen: Candidate) -> tuple[float, complex]:
    """The cost of going from a node to a candidate, and the ball's drift across the picture after it.

    One camera's sightings are compared in its picture, where even a high ball moves evenly.
    """
    last = node.seen
    seconds = seen.time - last.time
    if last.camera != seen.camera:
        return max(_handed_over(last, seen, seconds), 0), 0j
    step, carried = seen.pixel - last.pixel, node.drift * seconds
    pace = abs(carried) * seen.metres
    rolled = _cost(abs(step - carried) * seen.metres, STRAY + 0.15 * pace + 5 * seconds**2)
    kicked = KICK_COST + _cost(abs(step) * seen.metres, STRAY + KICK_SPEED * seconds)
    cost, lag = (rolled, 0.03) if rolled < kicked else (kicked, 0.002)
    swift = seconds < UNBROKEN and pace > SPRINT * seconds and rolled < 1
    return max(cost, 0) - SWIFT_GAIN * swift, node.drift + (step - carried) / (seconds + lag)


def _cost(error: float, spread: float) -> float:
    """The negative log-density of a round Gaussian."""
    return 0.5 * (error / spread) ** 2 + 2 * math.log(spread)


def _handed_over(last: Candidate, seen: Candidate, seconds: float) -> float:
    """Two lines of sight meet at the ball's height, whatever that is, which draws the Gaussian out."""
    error, stretch = seen.position - last.position, HEIGHT * (seen.lean - last.lean)
    round_part = (VIEWS_DIFFER + 2 * KICK_SPEED * seconds) ** 2
    long_part = round_part + abs(stretch) ** 2
    distance = (abs(error) ** 2 - (error * stretch.conjugate()).real ** 2 / long_part) / round_part
    return 0.5 * (distance + math.log(round_part * long_part)) - math.log(HEIGHT * 3)
