"""Joining fragments into chains, the surest links first, so that the doubtful ones are judged on long histories."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.special import softmax

from ..match.spec import Match
from ..match.timeline import period_at
from ..numbers import agreement
from ..pitch.markings import distance_outside
from ..records import extremes, ranges, totals
from ..teams.model import NEITHER
from .ends import Ends, build_odds, build_scatter, heads_and_tails, motion_odds
from .pairing import sure_links
from .roles import SAME_KIT, ends_by_period
from .samples import sides_of, votes_of
from .steps import STEPS_A_SECOND, ticks_of, tracks_of
from .traits import Trait, formation, learn_looks

# The log-odds by which a link must beat its rivals, and the longest gap that it may span in seconds.
ROUNDS = ((4, 1), (2.5, 3), (2.5, 10), (1.5, 10), (1.5, 60), (0.8, 60), (0.4, 60), (0, 60), (0, np.inf))
MOST_REPEATS = 8
LONG_GAP_MARGIN = 1.5  # Added over long gaps, where two ids are better than a guess.
LONGEST_OVERLAP = 0.45
GAP_A_SECOND = 10.0  # Someone glimpsed cannot be known again much later.
TOP_SPEED = 9.0
MOST_PAIRS, FEWEST_RIVALS = 400_000, 60
BRIEF = 2.0  # Seconds. A shorter chain says too little to vouch that its two neighbours are one person.
ONLINE_CHOICE = 1.0  # The online tracker saw each camera's boxes, which the steps no longer hold.
KIT_SHARES = np.array([0.44, 0.44, 0.12])
# Who wears each kit on a full pitch. Someone whose kit is unknown could be any of them.
SQUADS, ANYONE = np.array([10, 10, 3, 23]), NEITHER + 1
STRANGER = 0.1  # The odds of a newcomer when nobody else is missing.
BENCH_REACH, SUBSTITUTION_ODDS = 20.0, -1.5


@dataclass(frozen=True)
class Evidence:
    """All that is known of the fragments to be linked."""

    match: Match
    steps: np.ndarray
    fragments: np.ndarray
    samples: np.ndarray
    numbers: np.ndarray  # Each fragment's log-likelihood of each shirt number.
    realness: np.ndarray  # Log-odds that it is a person at all, 0 at most.


def link(known: Evidence) -> np.ndarray:
    """The chain of each fragment, numbered from 0."""
    chains = np.arange(len(known.fragments))
    if not len(chains):
        return chains
    # Until chains have grown, the online tracks show best how one person's looks vary.
    judge = _Judge(known, np.unique(tracks_of(known.fragments["key"]), return_inverse=True)[1])
    ends = heads_and_tails(known.steps, known.fragments, chains)
    for margin, horizon in ROUNDS:
        if horizon > 10 and judge.owners is not chains:
            judge = _Judge(known, chains)
        for _ in range(MOST_REPEATS):
            earlier, later = judge.links(chains, *ends, margin, horizon)
            if not len(earlier):
                break
            graph = coo_array((np.ones(len(earlier)), (earlier, later)), shape=(chains.max() + 1,) * 2)
            chains = connected_components(graph, directed=False)[1][chains].astype(int)
            ends = heads_and_tails(known.steps, known.fragments, chains)
    return chains


class _Judge:
    def __init__(self, known: Evidence, owners: np.ndarray) -> None:
        """`owners` groups the fragments that are taken for one person while learning."""
        self._known, samples, count = known, known.samples, len(known.fragments)
        self.owners = owners
        self._votes = votes_of(samples, samples["fragment"], count)
        odd = samples["clear"] * (samples["side"] == NEITHER)
        self._odd_kits = totals(samples["fragment"], samples["kit"] * odd[:, None], count)
        votes = totals(owners, self._votes)[owners]
        sides = sides_of(votes)
        self._looks = learn_looks(samples, owners[samples["fragment"]], sides[samples["fragment"]], count)
        self._formation: Trait = formation(samples, sides[samples["fragment"]], ends_by_period(samples), count)
        self._builds = build_scatter(known.steps, known.fragments)
        self._missing = _missing(known, _squads(votes))

    def links(
        self, chains: np.ndarray, heads: Ends, tails: Ends, margin: float, horizon: float
    ) -> tuple[np.ndarray, ...]:
        earlier, later = _candidates(heads, tails, 3 * horizon)
        odds = self._odds(chains, earlier, later, tails.take(earlier), heads.take(later))
        gaps = np.maximum(heads.time[later] - tails.time[earlier], 0)
        margins = margin + LONG_GAP_MARGIN * np.clip((gaps - 3) / 7, 0, 1)
        sure = np.flatnonzero(sure_links(earlier, later, odds, margins) & (gaps <= horizon))
        sure = sure[_one_side_at_a_time(earlier[sure], later[sure], odds[sure], tails.time - heads.time < BRIEF)]
        return earlier[sure], later[sure]

    def _odds(self, chains: np.ndarray, earlier: np.ndarray, later: np.ndarray, tails: Ends, heads: Ends) -> np.ndarray:
        known, votes = self._known, totals(chains, self._votes)
        missing = self._missing[_squads(votes)[later], (heads.time * STEPS_A_SECOND).round().astype(int)]
        gaps = np.maximum(heads.time - tails.time, 0)
        kits = _kit_odds(votes, totals(chains, self._odd_kits), earlier, later)
        course = motion_odds(tails, heads) + build_odds(tails, heads, *self._builds)
        course += self._formation.odds(chains, earlier, later) + np.maximum(kits, 0)
        course -= np.log(missing + STRANGER) + 0.5 * np.log1p(np.minimum(gaps, 20))
        # A substitute comes on where the other left, in the same kit, to play in the same place.
        course = np.where(
            _could_be_substitution(known.match, tails, heads), np.minimum(course, SUBSTITUTION_ODDS), course
        )
        realness = extremes(chains, known.realness)[1]
        odds = course + np.minimum(kits, 0) + realness[earlier] + realness[later]
        odds += sum(trait.odds(chains, earlier, later) for trait in self._looks)
        return odds + _number_odds(known.numbers, chains, earlier, later) + self._online_choice(chains, earlier, later)

    def _online_choice(self, chains: np.ndarray, earlier: np.ndarray, later: np.ndarray) -> np.ndarray:
        fragments = self._known.fragments
        order = np.lexsort((fragments["start"], chains))
        stops = np.cumsum(np.bincount(chains))
        last, first = order[stops - 1][earlier], order[np.append(0, stops[:-1])][later]
        tracks = tracks_of(fragments["key"])
        return ONLINE_CHOICE * ((first == last + 1) & (tracks[first] == tracks[last]))


def _candidates(heads: Ends, tails: Ends, horizon: float) -> tuple[np.ndarray, np.ndarray]:
    """Each chain with the next ones to begin, where a player could have run from one to the other."""
    order = np.argsort(heads.time, kind="stable")
    low, high = (np.searchsorted(heads.time[order], tails.time + gap) for gap in (-LONGEST_OVERLAP, horizon))
    earlier, places = ranges(low, np.minimum(high, low + max(MOST_PAIRS // len(order), FEWEST_RIVALS)))
    later = order[places]
    slack = [np.trace(ends.spread[:, :2, :2], axis1=1, axis2=2) for ends in (tails, heads)]
    reach = TOP_SPEED * np.abs(heads.time[later] - tails.time[earlier]) + 4 * np.sqrt(
        slack[0][earlier] + slack[1][later]
    )
    possible = np.linalg.norm(heads.state[later, :2] - tails.state[earlier, :2], axis=1) < reach + 1
    possible &= (heads.time[later] > heads.time[earlier]) & (tails.time[later] > tails.time[earlier])
    lives = tails.time - heads.time
    possible &= heads.time[later] - tails.time[earlier] < 4 + GAP_A_SECOND * np.minimum(lives[earlier], lives[later])
    return earlier[possible], later[possible]


def _one_side_at_a_time(earlier: np.ndarray, later: np.ndarray, odds: np.ndarray, brief: np.ndarray) -> np.ndarray:
    """Of a brief chain's two links, only the likelier."""
    incoming, outgoing = np.full((2, len(brief)), -np.inf)
    incoming[later], outgoing[earlier] = odds, odds
    return ~(brief[earlier] & (incoming[earlier] >= odds)) & ~(brief[later] & (outgoing[later] > odds))


def _squads(votes: np.ndarray) -> np.ndarray:
    return np.where(votes.any(axis=1), sides_of(votes), ANYONE)


def _missing(known: Evidence, squads: np.ndarray) -> np.ndarray:
    """For each squad and step, how many of it are out of sight."""
    fragments = known.fragments
    first, last = (ticks_of(known.steps["key"][rows]) for rows in (fragments["first"], fragments["stop"] - 1))
    changes = np.zeros((len(SQUADS), last.max() + 2))
    np.add.at(changes, (squads, first), np.exp(known.realness))
    np.add.at(changes, (squads, last + 1), -np.exp(known.realness))
    changes[ANYONE] = changes.sum(axis=0)
    return np.maximum(SQUADS[:, None] - changes.cumsum(axis=1), 0)


def _kit_odds(votes: np.ndarray, odd_kits: np.ndarray, earlier: np.ndarray, later: np.ndarray) -> np.ndarray:
    """`odd_kits` sums each chain's kit over the seconds in which it was neither team's."""
    seen = votes.sum(axis=1, keepdims=True) + 1e-9
    beliefs = softmax(np.log(KIT_SHARES) + votes / seen * (1, 1, 0.8) * np.minimum(5 * np.sqrt(seen), 14), axis=1)
    both = beliefs[earlier] * beliefs[later]
    # Two goalkeepers and a referee are all in neither kit, and not in the same one.
    odd, kits = votes[:, NEITHER] > 0, odd_kits / (votes[:, NEITHER, None] + 1e-9)
    apart = np.linalg.norm(kits[earlier] - kits[later], axis=1) * odd[earlier] * odd[later]
    both[:, NEITHER] *= np.exp(-0.5 * np.maximum(apart / SAME_KIT - 1, 0) ** 2)
    return np.log(both @ (1 / KIT_SHARES))


def _number_odds(numbers: np.ndarray, chains: np.ndarray, earlier: np.ndarray, later: np.ndarray) -> np.ndarray:
    read = np.flatnonzero(numbers.any(axis=1))
    summed = totals(chains[read], numbers[read], chains.max() + 1)
    strongest = summed.max(axis=1)
    both = np.flatnonzero(strongest[earlier] * strongest[later])
    odds = np.zeros(len(earlier))
    odds[both] = agreement(summed[earlier[both]], summed[later[both]]).clip(min=-12)
    return odds


def _could_be_substitution(match: Match, tails: Ends, heads: Ends) -> np.ndarray:
    left = distance_outside(match.pitch, tails.state[:, :2]) > 0.5
    from_bench = (np.abs(heads.state[:, 1]) > match.pitch.width / 2 - 1) & (np.abs(heads.state[:, 0]) < BENCH_REACH)
    same_period = period_at(match, tails.time) == period_at(match, heads.time)
    return left & from_bench & same_period & (heads.time - tails.time > 1.5)
