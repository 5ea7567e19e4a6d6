"""From moments that two files share to the match time of every file, and the drift of every clock."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

USUAL_DRIFT = 3e-4
# Seconds. An offset that someone read off the pictures is good to half a frame.
GIVEN_ERROR, EXACT = 0.02, 1e-4
LEAST_DRIFT_EFFECT = 0.015
# A break between two files that is shorter than this, or than its own error, is no break.
SHORTEST_BREAK, LONGEST_SEAM = 0.08, 0.5
OUTLIER = 6.0


class Reel(NamedTuple):
    """One file of one source."""

    source: int
    file: int


@dataclass(frozen=True)
class Clock:
    """What is known of a source before any search. None is what the search is to find."""

    durations: list[float]
    starts: list[float | None]
    drift: float | None


class Link(NamedTuple):
    """One moment, in seconds since the first frame of each of two files."""

    near: Reel
    near_time: float
    far: Reel
    far_time: float
    error: float = EXACT
    bias: float = 0.0  # The size of the error that all links of this sense between the two sources share.
    sense: str = "seam"


@dataclass(frozen=True)
class Timetable:
    clocks: Sequence[Clock]
    starts: dict[Reel, float]
    drifts: list[float]
    errors: dict[Reel, float]  # Of the time at the file's middle.
    groups: DisjointSet  # Files whose times against each other are measured or given, and not just supposed.
    seams: list[Link]  # Where a file follows the one before without a break.

    def match_time(self, reel: Reel, time: float) -> float:
        return self.starts[reel] + time * (1 + self.drifts[reel.source])

    def own_time(self, reel: Reel, match_time: float) -> float:
        return (match_time - self.starts[reel]) / (1 + self.drifts[reel.source])

    def end(self, reel: Reel) -> float:
        return self.match_time(reel, self.clocks[reel.source].durations[reel.file])

    def reels(self, source: int) -> list[Reel]:
        return [reel for reel in self.starts if reel.source == source]

    def shared_seconds(self, one: Reel, other: Reel) -> float:
        return min(self.end(one), self.end(other)) - max(self.starts[one], self.starts[other])

    def break_before(self, reel: Reel) -> float:
        return self.starts[reel] - self.end(Reel(reel.source, reel.file - 1))

    def unbroken_run(self, reel: Reel) -> range:
        """The files that are joined to this one by seams."""
        following = {seam.far.file for seam in self.seams if seam.far.source == reel.source}
        firsts = set(range(len(self.clocks[reel.source].durations) + 1)) - following
        return range(max(file for file in firsts if file <= reel.file), min(f for f in firsts if f > reel.file))


def solve(clocks: Sequence[Clock], links: Sequence[Link]) -> Timetable:
    """Files that nothing ties to the clock are put as soon after the files before them as they can be."""
    loose = _closed_up(_Fit(clocks, links, {}).timetable())
    seams = [seam for seam in _seams(clocks) if _is_unbroken(loose, seam)]
    return replace(_Fit(clocks, [*links, *seams], loose.starts).timetable(), groups=loose.groups, seams=seams)


def solve_finally(clocks: Sequence[Clock], links: Sequence[Link]) -> Timetable:
    """As `solve`, without the links that the rest contradict, and with no drift where none stands out."""
    kept = list(links)
    while (fit := _Fit(clocks, kept, {})).misfits().max(initial=0) > OUTLIER:
        del kept[fit.worst_link()]
    steady = [
        replace(clock, drift=0.0) if clock.drift is None and not fit.drifts_clearly(source) else clock
        for source, clock in enumerate(clocks)
    ]
    return solve(steady, kept)


class _Fit:
    """Least squares in each file's start, each source's drift, and the bias of each kind of link."""

    def __init__(self, clocks: Sequence[Clock], links: Sequence[Link], supposed: dict[Reel, float]) -> None:
        self._clocks, self._links = clocks, links
        self._reels = [Reel(s, file) for s, clock in enumerate(clocks) for file in range(len(clock.durations))]
        self._given = {reel: start for reel in self._reels if (start := _given(clocks, reel)) is not None}
        self._groups = DisjointSet(self._reels)
        for one, other in [*((link.near, link.far) for link in links), *zip(self._given, list(self._given)[1:])]:  # noqa: B905
            self._groups.merge(one, other)
        biases = {_kind(link): link.bias for link in links if link.bias}
        self._columns = {key: n for n, key in enumerate([*self._reels, *range(len(clocks)), *biases])}
        priors = [({kind: 1.0}, 0.0, size) for kind, size in biases.items()]
        equations = [*map(_equation, links), *self._anchors(supposed), *self._drift_priors(), *priors]
        self._matrix = np.array([self._row(terms) / error for terms, _, error in equations])
        self._targets = np.array([target / error for _, target, error in equations])
        scale = np.linalg.norm(self._matrix, axis=0)
        inverse = np.linalg.pinv(self._matrix / scale) / scale[:, None]
        self._values, self._spread = inverse @ self._targets, inverse @ inverse.T

    def timetable(self) -> Timetable:
        starts = {reel: self._value(reel) for reel in self._reels}
        drifts = [self._value(s) if clock.drift is None else clock.drift for s, clock in enumerate(self._clocks)]
        errors = {r: self._error({r: 1, r.source: self._clocks[r.source].durations[r.file] / 2}) for r in self._reels}
        return Timetable(self._clocks, starts, drifts, errors, self._groups, [])

    def misfits(self) -> np.ndarray:
        return np.abs(self._matrix @ self._values - self._targets)[: len(self._links)]

    def worst_link(self) -> int:
        """One at a file's end pulls the drift towards itself, so its neighbour's plain misfit is the greater."""
        leverage = np.sum(self._matrix @ self._spread * self._matrix, axis=1)[: len(self._links)]
        return int(np.argmax(self.misfits() / np.sqrt(np.maximum(1 - leverage, 0.05))))

    def drifts_clearly(self, source: int) -> bool:
        drift = abs(self._value(source))
        return drift > max(2 * self._error({source: 1}), LEAST_DRIFT_EFFECT / sum(self._clocks[source].durations))

    def _anchors(self, supposed: dict[Reel, float]) -> Iterator[tuple[dict, float, float]]:
        for number, (reel, start) in enumerate(self._given.items()):
            yield {reel: 1}, start, GIVEN_ERROR if number else EXACT
        for group in self._groups.subsets():
            if group.isdisjoint(self._given):
                yield {min(group): 1}, supposed.get(min(group), 0.0), EXACT

    def _drift_priors(self) -> Iterator[tuple[dict, float, float]]:
        for source, clock in enumerate(self._clocks):
            yield {source: 1}, clock.drift or 0.0, USUAL_DRIFT if clock.drift is None else 1e-9

    def _row(self, terms: dict) -> np.ndarray:
        row = np.zeros(len(self._columns))
        row[[self._columns[key] for key in terms]] = list(terms.values())
        return row

    def _value(self, key: Reel | int) -> float:
        return float(self._values[self._columns[key]])

    def _error(self, terms: dict) -> float:
        row = self._row(terms)
        return float(np.sqrt(row @ self._spread @ row))


def _given(clocks: Sequence[Clock], reel: Reel) -> float | None:
    return clocks[reel.source].starts[reel.file]


def _kind(link: Link) -> tuple[int, int, str]:
    return min(link.near.source, link.far.source), max(link.near.source, link.far.source), link.sense


def _equation(link: Link) -> tuple[dict, float, float]:
    terms: dict = {link.near: 1.0, link.far: -1.0, link.near.source: link.near_time}
    terms[link.far.source] = terms.get(link.far.source, 0.0) - link.far_time
    if link.bias:
        terms[_kind(link)] = np.sign(link.far.source - link.near.source)
    return terms, link.far_time - link.near_time, link.error


def _seams(clocks: Sequence[Clock]) -> list[Link]:
    return [
        Link(Reel(source, file), duration, Reel(source, file + 1), 0.0)
        for source, clock in enumerate(clocks)
        for file, duration in enumerate(clock.durations[:-1])
    ]


def _is_unbroken(table: Timetable, seam: Link) -> bool:
    doubt = 3 * np.hypot(table.errors[seam.near], table.errors[seam.far])
    is_open = _given(table.clocks, seam.far) is None
    return is_open and -LONGEST_SEAM < table.break_before(seam.far) < np.clip(doubt, SHORTEST_BREAK, LONGEST_SEAM)


def _closed_up(table: Timetable) -> Timetable:
    """Slide each group that has no given start against its neighbours in its sources' order of files."""
    seams = _seams(table.clocks)
    waiting = [g for g in sorted(table.groups.subsets(), key=min) if all(_given(table.clocks, r) is None for r in g)]
    while waiting:
        unplaced = set().union(*waiting)
        group = max(waiting, key=lambda each: _readiness(each, unplaced, seams))
        before = [table.break_before(seam.far) for seam in seams if seam.far in group and seam.near not in unplaced]
        after = [table.break_before(seam.far) for seam in seams if seam.near in group and seam.far not in unplaced]
        shift = -min(before) if before else min(after, default=0.0)
        table = replace(table, starts=table.starts | {reel: table.starts[reel] + shift for reel in group})
        waiting.remove(group)
    return table


def _readiness(group: set[Reel], unplaced: set[Reel], seams: list[Link]) -> tuple[bool, bool, bool]:
    """A group is best placed once all the files before it are, then once any is, then once one after it is."""
    before = [seam.near not in unplaced for seam in seams if seam.far in group and seam.near not in group]
    return any(before) and all(before), any(before), any(s.near in group and s.far not in unplaced for s in seams)
