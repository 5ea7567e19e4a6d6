"""From online tracks to people: split, link, and give each an id, a team, a role and a number."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..match.spec import Match
from ..numbers import NUMBERS, READING, UNREAD, decide, evidence
from ..records import extended, extremes, groups, joined, records, totals
from ..store.tables import REFEREE
from ..teams.model import NEITHER, TeamModel
from .cutting import cut
from .ghosts import judge
from .linking import Evidence, link
from .roles import label
from .samples import SAMPLE, samples_of
from .steps import keys_of, tracks_of

IDENTITY = np.dtype([("id", "i8"), ("team", "i1"), ("role", "i1"), ("number", "i2")], align=True)
READ = extended(READING, ("track", "i8"), ("time", "f8"))
LEAST_REALNESS = 0.05


@dataclass(frozen=True)
class People:
    keys: np.ndarray  # At which each fragment starts.
    identities: np.ndarray  # For each fragment; its id is 0 if it is nobody.

    def of(self, sightings: np.ndarray) -> np.ndarray:
        return self.identities.take(_fragment_of(sightings, self.keys))


def identify(steps: np.ndarray, windows: Iterable[np.ndarray], match: Match, teams: TeamModel | None) -> People:
    """`windows` gives the tracked people's sightings, and `steps` holds the `steps_of` them all, which this changes."""
    if not len(steps):
        return People(np.zeros(0, int), np.zeros(0, IDENTITY))
    steps.take(np.argsort(steps["key"], kind="stable"), out=steps)
    fragments = cut(steps)
    samples, numbers = _describe(windows, fragments["key"], match, teams)
    chains = _chains(match, steps, fragments, samples, numbers)
    verdicts = judge(fragments, samples, chains, match.pitch)
    real = np.flatnonzero(~verdicts.noise & (verdicts.conviction >= 1))
    ids = np.zeros(len(verdicts.noise), int)
    ids[real[np.argsort(extremes(chains, fragments["start"])[0][real], kind="stable")]] = np.arange(len(real)) + 1
    return People(fragments["key"], _identities(ids[chains], samples, numbers, match)[ids[chains]])


def _fragment_of(sightings: np.ndarray, keys: np.ndarray) -> np.ndarray:
    return np.searchsorted(keys, keys_of(sightings), side="right") - 1


def _describe(
    windows: Iterable[np.ndarray], keys: np.ndarray, match: Match, teams: TeamModel | None
) -> tuple[np.ndarray, ...]:
    """The fragments' samples, and each one's evidence for each shirt number."""
    samples, readings = bytearray(), []
    for sightings in filter(len, windows):
        samples += samples_of(sightings, _fragment_of(sightings, keys), match, teams).tobytes()
        readings.append(records(READ, sightings.compress(sightings["certainty"] > 0)))
    read, numbers = joined(readings, READ), np.zeros((len(keys), NUMBERS), np.float32)
    for fragment, rows in groups(_fragment_of(read, keys)):
        numbers[fragment] = evidence(read.take(rows))
    return np.frombuffer(samples, SAMPLE), numbers


def _chains(
    match: Match, steps: np.ndarray, fragments: np.ndarray, samples: np.ndarray, numbers: np.ndarray
) -> np.ndarray:
    """Noise is left as it was tracked, and so is whatever a camera without metres saw."""
    tracks, chains = np.unique(tracks_of(fragments["key"]), return_inverse=True)
    verdicts = judge(fragments, samples, chains, match.pitch)
    linked = ((tracks > 0) & ~verdicts.noise)[chains]
    own = samples.compress(linked[samples["fragment"]])
    own["fragment"] = (np.cumsum(linked) - 1)[own["fragment"]]
    realness = np.log(verdicts.conviction.clip(LEAST_REALNESS, 1))[chains]
    chains[linked] = len(tracks) + link(
        Evidence(match, steps, fragments[linked], own, numbers[linked], realness[linked])
    )
    return np.unique(chains, return_inverse=True)[1]


def _identities(ids: np.ndarray, samples: np.ndarray, numbers: np.ndarray, match: Match) -> np.ndarray:
    """An `IDENTITY` for each id from 0, given each fragment's id."""
    identities = records(IDENTITY, id=np.arange(ids.max() + 1), number=UNREAD)
    if ids.any():
        samples = samples.compress(ids[samples["fragment"]] > 0)
        identities["team"], identities["role"] = label(samples, ids[samples["fragment"]], match.pitch)
        seen = extremes(ids[samples["fragment"]], samples["time"])
        identities["number"] = _numbers(totals(ids, numbers), identities, *seen)
    return identities


def _numbers(evidences: np.ndarray, identities: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Team-mates who are seen at the same time cannot share a number, so only a clear best keeps it."""
    numbers = np.where(identities["role"] == REFEREE, UNREAD, [decide(each) for each in evidences])
    read = np.flatnonzero(numbers != UNREAD)
    for _, rows in groups(numbers[read] * (NEITHER + 1) + identities["team"][read]):
        claimants, strengths = read[rows], evidences[read[rows]].max(axis=1)
        together = (starts[claimants] < ends[claimants, None]) & (ends[claimants] > starts[claimants, None])
        rivals = (together & ~np.eye(len(rows), dtype=bool)) * strengths
        numbers[claimants[strengths < 2 * rivals.max(axis=1)]] = UNREAD
    return numbers
