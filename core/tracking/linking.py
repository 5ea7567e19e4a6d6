"""Joining fragments that are one person, lost for a moment and found again."""

from typing import NamedTuple

import numpy as np

from ..teams.model import NEITHER
from . import kalman
from .fragments import Fragment

LONGEST_GAP, LONGEST_OVERLAP = 8.0, 0.5
TOP_SPEED = 9.0
AGILITY = 1.6
LINK_LIMIT = 9.0


class _End(NamedTuple):
    position: np.ndarray
    velocity: np.ndarray
    spread: np.ndarray


def link(fragments: list[Fragment]) -> list[list[Fragment]]:
    """Chains in order of first appearance; the likeliest links are made first."""
    fragments = sorted(fragments, key=lambda fragment: (fragment.start, fragment.track))
    following: dict[int, int] = {}
    preceded: set[int] = set()
    for _, earlier, later in sorted(_candidates(fragments)):
        if earlier not in following and later not in preceded:
            following[earlier] = later
            preceded.add(later)
    chains = []
    for index in sorted(set(range(len(fragments))) - preceded):
        chains.append([fragments[index]])
        while index in following:
            index = following[index]
            chains[-1].append(fragments[index])
    return chains


def _candidates(fragments: list[Fragment]) -> list[tuple[float, int, int]]:
    starts = np.array([fragment.start for fragment in fragments])
    heads = {index: _end(each.head, each.start) for index, each in enumerate(fragments) if each.placed}
    found = []
    for earlier in heads:
        first = fragments[earlier]
        tail = _end(first.tail, first.end)
        low, high = np.searchsorted(starts, [first.end - LONGEST_OVERLAP, first.end + LONGEST_GAP])
        for later in range(max(low, earlier + 1), high):
            second = fragments[later]
            if second.placed and second.end > first.end:
                cost = _motion_cost(tail, heads[later], max(second.start - first.end, 0)) + _kit_cost(first, second)
                # Of two fragments that fit, the longer is the better bet.
                cost += 2 / min(first.count, second.count) ** 0.5
                if cost < LINK_LIMIT:
                    found.append((cost, earlier, later))
    return found


def _end(samples: np.ndarray, time: float) -> _End:
    """A straight line through a fragment's end, whose slope shrinks to zero where samples are few."""
    design = np.column_stack([np.ones(len(samples)), samples["time"] - time])
    position, velocity = np.linalg.solve(design.T @ design + np.diag([0, 0.05]), design.T @ samples["position"])
    return _End(position, velocity, (samples["noise"] + samples["bias"] / 2).mean(axis=0))


def _motion_cost(tail: _End, head: _End, gap: float) -> float:
    step = head.position - tail.position
    spread = tail.spread + head.spread
    if np.linalg.norm(step) > TOP_SPEED * gap + 3 * np.sqrt(np.trace(spread)):
        return np.inf
    carried = (tail.velocity + head.velocity) / 2 * gap / (1 + gap / (2 * kalman.VELOCITY_MEMORY))
    wander = AGILITY**2 * gap**3 / 12 / (1 + gap / 4) + (0.5 * gap) ** 2
    distance, determinant = kalman.misfit(step - carried, spread + wander * np.eye(2))
    turn = np.sum((head.velocity - tail.velocity) ** 2) / (AGILITY**2 * gap + 4)
    return float(0.5 * (distance + turn + np.log(determinant / 0.1)))


def _kit_cost(first: Fragment, second: Fragment) -> float:
    # The added vote for each side keeps a few sightings from deciding much.
    beliefs = [(fragment.votes + 0.3) / (fragment.votes + 0.3).sum() for fragment in (first, second)]
    return float(-2.5 * np.log((NEITHER + 1) * beliefs[0] @ beliefs[1]).clip(max=0.3))
