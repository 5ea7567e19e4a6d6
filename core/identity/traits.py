"""What tells team-mates apart, learnt from the match itself: colours, build and place in the formation."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh

from ..records import groups, means, totals
from ..teams.model import NEITHER

LEARNT_FROM = 4.0  # Seconds that someone must be seen to show how their looks vary.
FEWEST_PEOPLE = 6
# Metres from the middle of the team: how far players' usual places differ, how far one roams, and changes for good.
PLACES_DIFFER, ROAMING, ROLE_DRIFT = 12.0, 8.0, 3.0
ROAMING_SECONDS = 40.0
LASTING_ERROR = 0.04  # The share of one second's variance that no length of watching averages away.
STRONGEST_DOUBT = -9.0


@dataclass(frozen=True)
class Trait:
    """Measures along independent axes, on each of which one sample of a person has variance 1."""

    sums: np.ndarray  # For each fragment, weighted,
    weights: np.ndarray  # and the weight.
    variety: np.ndarray  # The variance between people.
    averaging: float  # The power of its weight by which a mean's variance falls. Under 1, since errors last.
    floor: float

    def odds(self, chains: np.ndarray, earlier: np.ndarray, later: np.ndarray) -> np.ndarray:
        """Log-odds that each pair of chains is one person rather than two team-mates."""
        weights = np.maximum(totals(chains, self.weights), 1e-6)[:, None]
        values = totals(chains, self.sums) / weights
        errors = 1 / np.minimum(weights, weights**self.averaging) + self.floor
        gain = self.variety / (self.variety + errors[earlier])
        same, any_two = gain * errors[earlier] + errors[later], self.variety + errors[later]
        misfits = values[later] ** 2 / any_two - (values[later] - gain * values[earlier]) ** 2 / same
        odds = 0.5 * (misfits + np.log(any_two / same)).sum(axis=1)
        # Light changes and bibs come off, so looks alone never settle it.
        return -STRONGEST_DOUBT * np.tanh(odds / -STRONGEST_DOUBT)


def learn_looks(samples: np.ndarray, owners: np.ndarray, sides: np.ndarray, count: int) -> list[Trait]:
    """`owners` says which samples are believed to show one person, and `sides` whose team each is of."""
    colours = np.hstack([samples["kit"], samples["look"]])
    learnt = (
        _learn(samples, values, weights, owners, sides, count)
        for values, weights in ((colours, samples["clear"]), (samples["build"], samples["seconds"]))
    )
    return [trait for trait in learnt if trait]


def formation(samples: np.ndarray, sides: np.ndarray, ends: np.ndarray, count: int) -> Trait:
    """Where each stands among their team. `ends` is 1 or -1 for each period, and turns when the teams change ends."""
    moments = np.unique(samples["time"].astype(int) * (NEITHER + 1) + sides, return_inverse=True)[1]
    weights = samples["seconds"] / np.bincount(cell := _cells(samples))[cell] * (samples["period"] > 0)
    offsets = samples["position"] - means(moments, samples["position"], weights)[moments]
    # Goalkeepers and officials have no team around them, and differ by their colours.
    weights = weights * ((sides != NEITHER) | (sides == NEITHER).all()) / ROAMING_SECONDS
    values = offsets * ends[samples["period"], None] / ROAMING
    sums = (totals(samples["fragment"], each, count) for each in (values * weights[:, None], weights))
    return Trait(next(sums), next(sums), np.full(2, PLACES_DIFFER / ROAMING) ** 2, 1, (ROLE_DRIFT / ROAMING) ** 2)


def _cells(samples: np.ndarray) -> np.ndarray:
    return np.unique(samples["fragment"] << 32 | samples["time"].astype(int), return_inverse=True)[1]


def _learn(
    samples: np.ndarray, values: np.ndarray, weights: np.ndarray, owners: np.ndarray, sides: np.ndarray, count: int
) -> Trait | None:
    seen = totals(owners, weights)
    is_player = (sides != NEITHER) | (sides == NEITHER).all()
    teaching = weights * (seen[owners] >= LEARNT_FROM) * is_player
    if np.count_nonzero(totals(owners, teaching)) < FEWEST_PEOPLE:
        return None
    values = _without_viewpoint(samples, values, teaching, owners, sides)
    values -= _means_by_row(sides, values, teaching)
    own = _means_by_row(owners, values, weights)
    within = _covariance(values - own, teaching) * teaching.sum() / np.count_nonzero(teaching)
    within += (0.02 * np.trace(within) / len(within) + 1e-6) * np.eye(len(within))
    variety, axes = eigh(_covariance(own, teaching), within)
    # Means of short stretches differ by chance too.
    variety -= np.average(np.maximum(seen[owners], 1) ** -0.5, weights=teaching) + LASTING_ERROR
    values = values @ axes[:, variety > 0.05].astype(np.float32)
    if not values.shape[1]:
        return None
    sums = (totals(samples["fragment"], each, count) for each in (values * weights[:, None], weights))
    return Trait(next(sums), next(sums), variety[variety > 0.05], 0.5, LASTING_ERROR)


def _means_by_row(keys: np.ndarray, values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """In single precision, as is all else here that has a row a sample: a whole match has 250,000."""
    return means(keys, values, weights).astype(np.float32)[keys]


def _covariance(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    shares = weights / weights.sum()
    offsets = values - shares @ values
    offsets *= np.sqrt(shares)[:, None]
    return (offsets.T @ offsets).astype(float)


def _without_viewpoint(
    samples: np.ndarray, values: np.ndarray, weights: np.ndarray, owners: np.ndarray, sides: np.ndarray
) -> np.ndarray:
    """Take off what goes with the camera and the place: distance blurs colours, and calibrations err in height."""
    x, y = samples["position"].T / 40
    design = np.column_stack([np.ones_like(x), x, y, x * x, x * y, y * y])
    views = [(rows, design[rows]) for _, rows in groups(samples["camera"].astype(int) * (NEITHER + 1) + sides)]
    plain, persons = values.copy(), sides
    # In turns, so that a player who keeps to one wing is not taken for that wing's light.
    for _ in range(4):
        personal = means(persons, plain, weights).astype(np.float32)
        for rows, terms in views:
            weighted, seen = terms.T * weights[rows], values[rows]
            normal = weighted @ terms + np.eye(terms.shape[1])
            effects = np.linalg.solve(normal, weighted @ (seen - personal[persons[rows]]))
            plain[rows] = seen - terms @ effects.astype(np.float32)
        persons = owners
    return plain
