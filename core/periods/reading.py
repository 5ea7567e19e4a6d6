"""From each second's scene to the periods. Times here count seconds from the first scene."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from scipy.ndimage import maximum_filter1d, uniform_filter1d

from ..records import runs

# Open play: this share of people runs, the whole game moves one way, and the teams are among each other.
LIVELY, FLOWING, MIXED = 0.2, 0.25, 0.15
# Shares of the seconds that show open play: the least in a stretch of a match, and the most in anything else.
PLAYING, IDLE = 0.3, 0.1
FEWEST_PEOPLE = 8
# Seconds. A rest is this long with the pitch empty, or this long with no open play.
EMPTY, LONG_REST = 20, 360
# Between two periods in which the teams keep their ends, as they may for extra time.
SHORTEST_INTERVAL = 240
LEAST_PLAY = 10
# Of open play, over which the ends are judged.
ENDS_OVER = 60
# The longest that play takes to get going after a kick-off, and the longest stoppage that a recording's edge may cut.
GETS_GOING, STOPPAGE = 60, 120


@dataclass(frozen=True)
class Spell:
    start: int
    end: int
    ends: int  # As in `SCENE`.
    kicked_off: bool


def read_periods(scenes: np.ndarray) -> tuple[list[Spell], np.ndarray]:
    """The periods, and whether each second shows open play. No periods unless a kick-off or a change of ends shows."""
    match = _Match(scenes)
    periods: list[Spell] = []
    for spell in filter(None, map(match.spell, match.bouts())):
        if len(periods) == 1 and _warms_up(periods[0], spell):
            periods.pop()
        if periods and _continues(periods[-1], spell):
            periods[-1] = replace(periods[-1], end=spell.end)
        else:
            periods.append(replace(spell, start=max(spell.start, periods[-1].end)) if periods else spell)
    return match.out_to_the_edges(periods) if _are_credible(periods) else [], match.play


def _warms_up(first: Spell, spell: Spell) -> bool:
    """A lively warm-up is in the half that the team then defends. So is the play before a goal, but no rest follows."""
    is_apart = spell.kicked_off and spell.start - first.end > SHORTEST_INTERVAL
    return is_apart and not first.kicked_off and first.ends * spell.ends > 0


def _are_credible(periods: list[Spell]) -> bool:
    """Without kits, a free kick by the centre spot can pass for a kick-off, so a short clip must show more."""
    is_long = len(periods) > 1 or any(each.end - each.start > LONG_REST for each in periods)
    return any(each.kicked_off and (each.ends or is_long) for each in periods) or {1, -1} <= {p.ends for p in periods}


def _continues(period: Spell, spell: Spell) -> bool:
    rest = spell.start - period.end
    if period.ends and spell.ends:
        return period.ends == spell.ends and not (spell.kicked_off and rest > SHORTEST_INTERVAL)
    return not spell.kicked_off and rest < LONG_REST


class _Match:
    def __init__(self, scenes: np.ndarray) -> None:
        self._scenes = scenes
        flow, running = uniform_filter1d(scenes["flow"].clip(-1, 2), 9), uniform_filter1d(scenes["running"], 3)
        lively = (running > LIVELY) & (flow > FLOWING) & ~(scenes["mixed"] < MIXED)
        lively &= scenes["people"] >= FEWEST_PEOPLE
        usual = np.percentile(scenes["spread"][lively], 60) if lively.any() else np.inf
        self._full = scenes["spread"] > 0.5 * usual
        self.play = lively & self._full
        self._kick_offs = self._find_kick_offs(scenes["spread"] > 0.7 * usual)

    def bouts(self) -> list[np.ndarray]:
        """The seconds of open play, parted wherever there is a rest or the ends change."""
        playing = np.flatnonzero(self.play)
        emptied = [start for start, end in runs(~self._full) if end - start >= EMPTY]
        cuts = {*np.searchsorted(playing, emptied), *np.flatnonzero(np.diff(playing) > LONG_REST) + 1}
        bouts = np.split(playing, sorted(cuts))
        return [part for bout in bouts if len(bout) >= LEAST_PLAY for part in self._by_ends(bout)]

    def spell(self, bout: np.ndarray) -> Spell | None:
        kick_off = self._opening_kick_off(bout)
        bout = bout if kick_off is None else bout[bout >= kick_off]
        if len(bout) < LEAST_PLAY:
            return None
        # Stray moments that look like play, long before or after the rest, do not pay for the idle time between.
        gain = np.arange(len(bout)) - IDLE * bout
        last = int(gain.argmax())
        first = 0 if kick_off is not None else int(gain[: last + 1].argmin())
        start, end = int(bout[first]) if kick_off is None else kick_off, int(bout[last]) + 1
        if kick_off is None and last - first < max(PLAYING * (end - start), 2 * LEAST_PLAY):
            return None
        lean = self._scenes["ends"][bout[first : last + 1]].mean()
        return Spell(start, end, int(np.sign(lean)) if abs(lean) > 0.4 else 0, kick_off is not None)

    def out_to_the_edges(self, periods: list[Spell]) -> list[Spell]:
        """A recording that starts or ends in a stoppage starts or ends in a period."""
        first, length = periods[0], len(self._scenes)
        if first.start < (2 if first.kicked_off else STOPPAGE):
            periods[0] = replace(first, start=0)
        if length - periods[-1].end < STOPPAGE and self._full[-3:].any():
            periods[-1] = replace(periods[-1], end=length)
        return periods

    def _find_kick_offs(self, full: np.ndarray) -> np.ndarray:
        """Line-ups that open play follows. With no kits to show that each team is in its half, they must be still."""
        scenes = self._scenes
        found: list[int] = []
        still, lined_up = scenes["standing"] > 0.6, scenes["lined_up"] & full
        for start, end in runs(maximum_filter1d(lined_up, 3)):
            own = start + np.flatnonzero(lined_up[start:end])
            waiting = own[still[own]]
            second = int(waiting[-1] if len(waiting) else own[0])
            is_calm = len(waiting) > 1 and not self.play[max(start - EMPTY, 0) : start].any()
            is_plain = np.isfinite(scenes["mixed"][own]).any() or is_calm or not full[max(start - 2, 0)]
            is_echo = found and not len(waiting) and second - found[-1] < EMPTY
            if is_plain and not is_echo and self.play[second : second + GETS_GOING].sum() >= LEAST_PLAY / 2:
                found.append(second)
        # A line-up that is broken and formed again was a wait for the whistle.
        return np.array([a for a, b in pairwise([*found, len(scenes)]) if self.play[a:b].sum() >= LEAST_PLAY / 2], int)

    def _opening_kick_off(self, bout: np.ndarray) -> int | None:
        """The bout's first kick-off, unless play leads up to it, as it does to the one after a goal."""
        near = self._kick_offs[(self._kick_offs > bout[0] - GETS_GOING) & (self._kick_offs < bout[-1])]
        if not len(near):
            return None
        before = bout[bout < near[0]]
        gains = np.arange(len(before), 0, -1) - PLAYING * (near[0] - before - STOPPAGE).clip(0)
        return None if gains.max(initial=0) > 1.5 * LEAST_PLAY else int(near[0])

    def _by_ends(self, bout: np.ndarray) -> list[np.ndarray]:
        """Where a recording leaves half-time out, only this parts the periods."""
        lean = uniform_filter1d(self._scenes["ends"][bout].astype(float), min(ENDS_OVER, len(bout) // 2))
        clear = np.flatnonzero(np.abs(lean) > 0.6)
        cuts = []
        for turn in np.flatnonzero(np.diff(np.sign(lean[clear]))):
            before, after = clear[turn : turn + 2]
            between = self._kick_offs[(self._kick_offs > bout[before]) & (self._kick_offs <= bout[after])]
            cuts.append(np.searchsorted(bout, between[-1]) if len(between) else (before + after + 1) // 2)
        return np.split(bout, cuts)
