"""The step between the online pass and the finishing one."""

import math
from collections.abc import Callable, Iterable

import numpy as np

from ..match.spec import Match, Period
from ..observations import WINDOW
from ..teams.clustering import TeamFinder
from ..teams.model import TeamModel
from .reading import read_periods
from .scenes import marks, scenes

# Seconds: a clip too short to tell anything, and one too long to be a single period.
SHORTEST, LONGEST_PERIOD = 20.0, 55 * 60
# Of the pitch's length. Cameras that see nobody this far into one half cannot tell play there from an empty pitch.
INTO_EACH_HALF = 0.25
# Of what looks like open play outside the periods: seconds that mean nothing, and the most against the play within.
STRAY_PLAY, MOST_LEFT_OUT = 120, 0.25
ADVICE = "list [[periods]] in the match file"
Fused = Callable[[range], Iterable[np.ndarray]]  # Reads the fused sightings of each window.


def with_periods(
    match: Match, teams: TeamModel | None, fused: Fused, windows: range
) -> tuple[Match, TeamModel | None, list[str]]:
    """The match with its periods, the teams as learnt within those, and warnings."""
    if match.periods or len(windows) * WINDOW < SHORTEST:
        return match, teams, []
    periods, notes = find_periods([marks(each, teams, match.pitch) for each in fused(windows)], match)
    if not periods:
        return match, teams, notes
    match = match.model_copy(update={"periods": periods})
    return match, teams and (_teams_in_play(match, fused, windows) or teams), notes


def find_periods(parts: list[np.ndarray], match: Match) -> tuple[list[Period], list[str]]:
    """From `marks`. No periods means that all is one."""
    seen = np.concatenate(parts)
    if not len(seen):
        return [], []
    seconds = range(seen["second"].min(), seen["second"].max() + 1)
    left, right = np.percentile(seen["position"][:, 0], (0.5, 99.5))
    sees_both_halves = min(-left, right) > INTO_EACH_HALF * match.pitch.length
    spells, play = read_periods(scenes(parts, seconds)) if sees_both_halves else ([], np.zeros(0, bool))
    if all((spell.start, spell.end) == (0, len(seconds)) for spell in spells):
        doubt = f"no half-time was found, so the whole recording counts as period 1; {ADVICE}"
        return [], [doubt] * (len(seconds) > LONGEST_PERIOD)
    kept = sum(int(play[spell.start : spell.end].sum()) for spell in spells)
    left_out = int(play.sum()) - kept
    if left_out > max(STRAY_PLAY, MOST_LEFT_OUT * kept):
        return [], [f"the periods are unclear, so the whole recording counts as period 1; {ADVICE}"]
    # People are followed a little beyond their last sighting.
    ends = [seconds.start + spell.end + math.ceil(WINDOW) * (spell.end == len(seconds)) for spell in spells]
    periods = [Period(start=seconds.start + spell.start, end=end) for spell, end in zip(spells, ends, strict=True)]
    notes = [
        f"period {number} starts at {period.start:g} s, where play begins, but no kick-off was seen; if wrong, {ADVICE}"
        for number, (spell, period) in enumerate(zip(spells, periods, strict=True), 1)
        if spell.start and not spell.kicked_off
    ]
    if left_out > STRAY_PLAY:
        notes.append(f"{left_out} s that look like open play lie outside the periods; if they are play, {ADVICE}")
    if any(period.end - period.start > LONGEST_PERIOD for period in periods):
        notes.append(f"a period of over {LONGEST_PERIOD // 60} minutes may hide half-time; {ADVICE}")
    return periods, notes


def _teams_in_play(match: Match, fused: Fused, windows: range) -> TeamModel | None:
    finder = TeamFinder(match)
    # An even sample is all that the finder keeps.
    for sightings in fused(windows[:: len(windows) // 200 + 1]):
        finder.add(sightings)
    return finder.model(final=True)
