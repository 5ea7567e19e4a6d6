"""Which sources to compare, where in their files, and how far afield, so that little is decoded."""

import logging
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from ..match.spec import Pitch
from ..match.timeline import Span, clock_text
from .lags import are_in_line
from .overlap import ground_in_view
from .senses import Hearing, Sense, Sight, Witness
from .timetable import Link, Reel, Timetable, solve

MOST_SECTIONS = 8
FEWEST_TO_SKIP = 4  # With fewer sections, the first and last are nearly all.
GOOD_ENOUGH = 0.015  # Seconds of error, at which a section needs no further excerpt.
# Sections that may be sought in vain for one file and partner, and partners that a source may have.
PATIENCE, MOST_PARTNERS = 3, 4
AFTER_A_STOP = 1800.0  # The furthest that a file is sought where half-time may lie between.
LEAST_OVERLAP = 0.005  # Of the pitch.

log = logging.getLogger("touchline")


class Search:
    def __init__(self, witnesses: Sequence[Witness], settled: Sequence[Link] = ()) -> None:
        self.witnesses = witnesses
        self._settled = settled  # What an earlier search found.
        self.links: list[Link] = []
        self.failures: set[tuple[Reel, str]] = set()  # Files in which a sense noticed what no partner shared.
        self.partners: set[tuple[int, int]] = set()  # The sources that were compared.
        # For a source and a sense: another source against which its clock jumps, and by how many seconds.
        self.jumps: dict[tuple[int, str], tuple[int, float]] = {}

    def listen(self, sources: Sequence[int], partners: Sequence[int]) -> None:
        """Tie each of these sources to one of the partners by sound."""
        hearing = {source for source, witness in enumerate(self.witnesses) if any(witness.ears)}
        for source in filter(hearing.__contains__, sources):
            for other in [each for each in partners if each in hearing - {source}][:MOST_PARTNERS]:
                if not self._are_tied(source, other, self.links):
                    self._compare(Hearing(self.witnesses), source, other)

    def watch(self, sources: Sequence[int], pitch: Pitch) -> set[int]:
        """Compare these cameras with those whose views overlap theirs. Gives the cameras whose turn is now certain."""
        views = {s: ground_in_view(each.camera, pitch) for s, each in enumerate(self.witnesses) if each.camera}
        pairs = [pair for pair in combinations(views, 2) if not set(pair).isdisjoint(sources)]
        if not self._turned(views):
            self.witnesses[min(views)].turns = [1]
        self._grow(pairs, views, pitch)
        certain = self._turned(views)
        while pairs:  # Cameras that share no view with those may still share one with each other.
            self.witnesses[pairs[0][0]].turns = [1]
            self._grow(pairs, views, pitch)
        return certain

    def on_the_clock(self) -> set[int]:
        """The sources that have a given start, or links that lead to one."""
        given = (source for source, witness in enumerate(self.witnesses) if witness.clock.starts[0] is not None)
        return set().union(*map(self._joined(self.links).subset, given))

    def _joined(self, links: list[Link]) -> DisjointSet:
        sources = DisjointSet(range(len(self.witnesses)))
        for link in links:
            sources.merge(link.near.source, link.far.source)
        return sources

    def _turned(self, views: dict[int, np.ndarray]) -> set[int]:
        return {source for source in views if len(self.witnesses[source].turns) == 1}

    def _grow(self, pairs: list[tuple[int, int]], views: dict[int, np.ndarray], pitch: Pitch) -> None:
        """Take every pair that has a camera of known turn, those that share most ground first."""
        overlaps = {(a, b): {turn: float(np.mean(views[a] & views[b][::turn])) for turn in (1, -1)} for a, b in pairs}
        while ready := [pair for pair in pairs if not self._turned(views).isdisjoint(pair)]:
            pair = max(ready, key=lambda each: max(overlaps[each][turn] for turn in self._turns(*each)))
            pairs.remove(pair)
            turns = [turn for turn in self._turns(*pair) if overlaps[pair][turn] > LEAST_OVERLAP]
            if turns and self._is_worth_watching(*pair):
                self._watch_pair(pair, turns, pitch)

    def _turns(self, one: int, other: int) -> list[int]:
        return sorted({a * b for a in self.witnesses[one].turns for b in self.witnesses[other].turns}, reverse=True)

    def _is_worth_watching(self, *pair: int) -> bool:
        """Detections cost little, so a few pairs more than are needed even out the errors."""
        seen = [link for link in self.links if link.sense == Sight.name]
        if not self._are_tied(pair[0], pair[1], seen):
            return True
        partners = min(sum(source in each for each in self.partners) for source in pair)
        return partners < MOST_PARTNERS and all(self.witnesses[source].looks[0].is_cheap for source in pair)

    def _watch_pair(self, pair: tuple[int, int], turns: list[int], pitch: Pitch) -> None:
        known, other = sorted((self.witnesses[source] for source in pair), key=lambda witness: len(witness.turns))
        sight = Sight({source: self.witnesses[source] for source in pair}, turns, pitch)
        if self._compare(sight, *pair):
            other.turns = [known.turns[0] * sight.turns[0]]
        for look in (*known.looks, *other.looks):
            look.rest()

    def _are_tied(self, one: int, other: int, links: list[Link]) -> bool:
        """Whether these links join the two sources, and leave none of their files out."""
        linked = {reel for link in links for reel in (link.near, link.far)}
        are_joined = self._joined(links).connected(one, other)
        return are_joined and linked.issuperset(self._reels(one) + self._reels(other))

    def _compare(self, sense: Sense, *pair: int) -> bool:
        """Seek parts of the shorter source in the longer, then of any file of the longer that is still unmet."""
        shorter, longer = sorted(pair, key=lambda source: sum(self.witnesses[source].clock.durations))
        self.partners.add((min(pair), max(pair)))
        before = len(self.links)
        for reel in self._reels(shorter):
            self._walk(sense, reel, longer)
        for reel in self._reels(longer):
            if len(self._reels(longer)) > 1 and all(link.far != reel for link in self.links[before:]):
                self._walk(sense, reel, shorter)
        return len(self.links) > before

    def _walk(self, sense: Sense, near: Reel, partner: int) -> None:
        before, sections = len(self.links), self._sections(sense, near)
        missed = self._measure(sense, near, sections, partner, PATIENCE)
        if len(self.links) == before and (ends := sense.ends(self.witnesses[near.source].clock.durations[near.file])):
            # Files that share no middle can share only an end. The outermost sections stand in for one that is silent.
            missed = self._measure(sense, near, [*ends, *reversed(sections[PATIENCE:])], partner, 2 * len(ends))
        if 0 < sense.usual_misses * (len(self.links) - before) < len(missed):
            self._seek_jump(sense, near, missed[len(missed) // 2], partner, before)
        if seconds := sense.jump(self.links[before:]):
            self._note_jump(sense, near, partner, seconds, before)

    def _measure(self, sense: Sense, near: Reel, sections: list[Span], partner: int, patience: int) -> list[Span]:
        """Link those of the sections that the partner shares. Gives those that are not where they should be."""
        before = len(self.links)
        missed: list[Span] = []
        may_skip = not sense.is_cheap and len(sections) >= FEWEST_TO_SKIP
        for section in sections:
            is_expected = sense.trusts_the_clock and self._tied_file(self._timetable(), near, section, partner)
            if not (patience or is_expected):
                continue
            if is_expected and may_skip:
                if self._runs_steadily(sense, near, sections, partner, self.links[before:]):
                    return []
                may_skip = False
            results = list(self._attempts(sense, near, section, partner, sense.trusts_the_clock))
            if any(results):
                self.links.append(min(filter(None, results), key=lambda link: link.error))
                patience = PATIENCE
            elif results and is_expected:
                missed.append(section)
            elif results:
                self.failures.add((near, sense.name))
                patience -= 1
        return missed

    def _runs_steadily(self, sense: Sense, near: Reel, sections: list[Span], partner: int, met: list[Link]) -> bool:
        """Whether both ends have one lag, or the middle lies in line with them. Then the rest can tell no more."""
        found: list[Link] = []
        for section in [min(sections), max(sections)] + ([] if met else sections[:1]):
            if not self._tied_file(self._timetable(), near, section, partner):
                return False
            attempts = self._attempts(sense, near, section, partner, trusting=True)
            if not (link := next((each for each in attempts if each and each.error < GOOD_ENOUGH), None)):
                return False
            found.append(link)
            if len(found) > 1 and are_in_line(met + found, GOOD_ENOUGH):
                self.links += found
                return True
        return False

    def _seek_jump(self, sense: Sense, near: Reel, missed: Span, partner: int, before: int) -> None:
        """A section that turns up elsewhere shows a file that was joined from two, or a sound that was repeated."""
        table = self._timetable()
        if link := next(filter(None, self._attempts(sense, near, missed, partner, trusting=False)), None):
            seconds = abs(table.match_time(near, link.near_time) - table.match_time(link.far, link.far_time))
            if seconds > sense.slack:
                self._note_jump(sense, near, partner, seconds, before)

    def _note_jump(self, sense: Sense, near: Reel, partner: int, seconds: float, before: int) -> None:
        self.jumps[max(near.source, partner), sense.name] = min(near.source, partner), seconds
        self.failures.add((near, sense.name))
        del self.links[before:]

    def _attempts(self, sense: Sense, near: Reel, section: Span, partner: int, trusting: bool) -> Iterator[Link | None]:
        """What comes of each excerpt that has something to look for, until one is found well enough."""
        table = self._timetable()
        for excerpt in sense.excerpts(near, section):
            places = list(self._places(sense, table, near, excerpt, partner, trusting))
            if places and not sense.is_cheap:
                log.info(f"  seeking {clock_text(excerpt.start)} of camera number {near.source + 1} in {partner + 1}")
            if places and (seek := sense.seeker(near, excerpt)):
                yield (link := next(filter(None, (seek(*place) for place in places)), None))
                if link and link.error < GOOD_ENOUGH:
                    return
                table = self._timetable(link) if link else table

    def _places(
        self, sense: Sense, table: Timetable, near: Reel, excerpt: Span, partner: int, trusting: bool
    ) -> Iterator[tuple[Reel, float, float]]:
        """The partner's files and ranges of lag in which the excerpt may lie, the likeliest first."""
        middle = (excerpt.start + excerpt.end) / 2
        tied = self._tied_file(table, near, excerpt, partner)
        files = [tied] if tied else self._possible_files(table, near, middle, partner)
        may_have_stopped = tied or len(self._reels(partner) + self._reels(near.source)) > 2
        reaches = (*sense.reaches, AFTER_A_STOP) if may_have_stopped else sense.reaches
        tried = set()
        for reach, far in product([sense.slack] if tied and trusting else reaches, files):
            lag = table.own_time(far, table.match_time(near, middle)) - middle
            length = self.witnesses[partner].clock.durations[far.file]
            place = far, max(lag - reach, -excerpt.end), min(lag + reach, length - excerpt.start)
            if place[1] < place[2] and place not in tried:
                tried.add(place)
                yield place

    def _tied_file(self, table: Timetable, near: Reel, part: Span, partner: int) -> Reel | None:
        """The partner's file that is known to hold the middle of this part."""
        moment = table.match_time(near, (part.start + part.end) / 2)
        holding = (far for far in self._reels(partner) if table.starts[far] <= moment < table.end(far))
        return next((far for far in holding if table.groups.connected(near, far)), None)

    def _possible_files(self, table: Timetable, near: Reel, time: float, partner: int) -> list[Reel]:
        """Those between the files that are known to lie before this moment and after it."""
        moment, files = table.match_time(near, time), self._reels(partner)
        known = [far for far in files if table.groups.connected(near, far)]
        first = max((far.file + 1 for far in known if table.starts[far] <= moment), default=0)
        return files[first : min((far.file for far in known if table.starts[far] > moment), default=len(files))]

    def _sections(self, sense: Sense, reel: Reel) -> list[Span]:
        """From the middle outwards: the ends of a recording are the least likely to be in another."""
        durations = self.witnesses[reel.source].clock.durations
        count = max(round(durations[reel.file] / max(sense.section, sum(durations) / MOST_SECTIONS)), 1)
        sections = [Span(*ends) for ends in pairwise(np.linspace(0, durations[reel.file], count + 1).tolist())]
        return sorted(sections, key=lambda section: abs(section.start + section.end - durations[reel.file]))

    def _reels(self, source: int) -> list[Reel]:
        return [Reel(source, file) for file in range(len(self.witnesses[source].clock.durations))]

    def _timetable(self, *more: Link) -> Timetable:
        return solve([witness.clock for witness in self.witnesses], [*self._settled, *self.links, *more])
