"""Each source's offset and drift: what a match leaves open, and what the search makes of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..match.spec import MOST_DRIFT, Camera, Match
from ..media.recording import Recording, file_starts
from ..setup import CameraSetup
from .search import Search
from .senses import Hearing, Sight
from .timetable import LONGEST_SEAM, Clock, Reel, Timetable, solve, solve_finally
from .witnesses import clock_of, possible_turns, with_lengths, witness_of

NEEDS_DRIFT = 600.0  # Seconds of recording after which drift is worth a search by itself.
# Files that run side by side for this long, with play in one, should have shared a moment.
LONG_TOGETHER = 60.0
DISAGREEMENT = 0.1


@dataclass(frozen=True)
class Timing:
    """One source's, in the match file's terms."""

    offset: float | list[float] | None
    drift: float = 0.0
    error: float | None = None  # Seconds; None where nothing was found.
    senses: list[str] = field(default_factory=list)
    problem: str | None = None  # Why a camera that needs a place on the clock has none.
    remedy: str | None = None
    note: str | None = None
    turn: int = 0  # 1 if the camera is the right way round, -1 if it must be turned half round, 0 if that is open.
    # Each file's take: the files whose times against each other are known. Take 0 is on the clock, and the break
    # before any other is only supposed.
    takes: list[int] = field(default_factory=list)

    def applied_to(self, setup: CameraSetup, entry: Camera) -> CameraSetup:
        source, offset, drift = setup.source, self.offset or 0.0, self.drift
        if isinstance(source, Recording):
            return replace(setup, source=replace(source, starts=file_starts(offset, len(source.files)), drift=drift))
        assert isinstance(offset, float) and entry.fps
        return replace(setup, source=replace(source, offset=offset, fps=entry.fps / (1 + drift)))


def open_questions(match: Match, setups: Sequence[CameraSetup]) -> list[int]:
    """The cameras about whose clock or turn the others may tell something."""
    placed = sum(setup.registration is not None for setup in setups)

    def is_open(number: int, entry: Camera, setup: CameraSetup) -> bool:
        clock = clock_of(number, entry, setup)
        drifts = clock.drift is None and sum(clock.durations) > NEEDS_DRIFT and placed > 1
        return None in clock.starts or drifts or len(possible_turns(setup)) > 1

    cameras = enumerate(zip(match.cameras, setups, strict=True))
    return [number for number, camera in cameras if len(setups) > 1 and is_open(number, *camera)]


def synchronise(match: Match, setups: Sequence[CameraSetup], weights: Path) -> list[Timing]:
    setups = list(map(with_lengths, setups))
    sought = open_questions(match, setups)
    witnesses = [witness_of(number, match, setups, weights) for number in range(len(setups))]
    search = Search(witnesses)
    search.listen([source for source in sought if None in witnesses[source].clock.starts], range(len(setups)))
    placed = [source for source, witness in enumerate(witnesses) if witness.camera]
    if is_adrift := placed and search.on_the_clock().isdisjoint(placed):
        # The first camera gives no metres, so the tracks may as well keep the clock of one that does.
        first = witnesses[placed[0]]
        first.clock = Clock(first.clock.durations, [0.0, *first.clock.starts[1:]], first.clock.drift or 0.0)
    certain = search.watch(sought, match.pitch) if placed else set()
    table = solve_finally([witness.clock for witness in witnesses], search.links)
    timings = [_timing(search, table, source, entry) for source, entry in enumerate(match.cameras)]
    if is_adrift:
        note = "the tracks count from its first frame, since nothing ties it to the first camera; else supply 'offset'"
        timings[placed[0]] = replace(timings[placed[0]], note=note)
    return [replace(each, turn=witnesses[n].turns[0] if n in certain else 0) for n, each in enumerate(timings)]


def _timing(search: Search, table: Timetable, source: int, entry: Camera) -> Timing:
    fault = _clock_fault(search, table, source)
    if problem := fault or _lack(search, table, source):
        unsettled = Timing(entry.offset, entry.drift or 0.0)
        if search.witnesses[source].camera:
            return replace(unsettled, problem=problem[0], remedy=problem[1])
        return replace(unsettled, note="; ".join(fault) if fault else None)
    given = table.clocks[source].starts
    reels = table.reels(source)
    starts = [round(table.starts[reel], 4) if given[reel.file] is None else given[reel.file] or 0.0 for reel in reels]
    is_unbroken = sum(seam.near.source == source for seam in table.seams) == len(reels) - 1
    senses = _senses(search, source)
    error = _error(search, table, source) if senses and None in given else None
    drift = round(table.drifts[source], 7)
    firsts = sorted(map(min, table.groups.subsets()))
    takes = [firsts.index(min(table.groups.subset(reel))) for reel in reels]
    note = _disagreement(search, source)
    if not note and (jump := _heard_jump(search, source)):
        note = f"its sound jumps by {jump[1]:.1f} s within a file; if it was stopped, give the parts as separate files"
    return Timing(starts[0] if is_unbroken else starts, drift, error, senses, note=note, takes=takes)


def _error(search: Search, table: Timetable, source: int) -> float:
    linked = {reel for link in search.links for reel in (link.near, link.far) if reel.source == source}
    return round(max(table.errors[reel] for reel in linked), 3)


def doubtful_files(search: Search, table: Timetable, source: int) -> list[Reel]:
    """Those whose start is only supposed, where a search that should have borne it out did not."""
    others = [far for far in table.starts if tuple(sorted((source, far.source))) in search.partners]
    met = [link for link in search.links if source in (link.near.source, link.far.source)]
    linked = {reel.file for link in met for reel in (link.near, link.far) if reel.source == source}

    def is_doubtful(reel: Reel) -> bool:
        beside = [far for far in others if table.shared_seconds(reel, far) > LONG_TOGETHER]
        is_alone = bool(beside) and not any(table.groups.connected(reel, far) for far in beside)
        overlaps = reel.file > 0 and table.break_before(reel) < -LONGEST_SEAM
        # A sense that found nothing in any file says nothing against this one.
        failed = any((reel, link.sense) in search.failures for link in met)
        run = linked.intersection(table.unbroken_run(reel))
        is_wedged = min(run, default=reel.file) < reel.file < max(run, default=reel.file)
        return overlaps or (is_alone and failed and not is_wedged)

    open_files = [reel for reel in table.reels(source) if table.clocks[source].starts[reel.file] is None]
    return list(filter(is_doubtful, open_files)) if met else []


def _clock_fault(search: Search, table: Timetable, source: int) -> tuple[str, str] | None:
    """Why no one offset and drift fit a file, and the remedy."""
    parts = "give what was recorded before and after the stop as separate files (detections: as two cameras)"
    is_seen = Sight.name in _senses(search, source)
    if jump := search.jumps.get((source, Sight.name)) or (None if is_seen else _heard_jump(search, source)):
        return f"its clock jumps by {jump[1]:.1f} s against that of camera number {jump[0] + 1}, within a file", parts
    if abs(drift := table.drifts[source]) > MOST_DRIFT:
        why = f"its clock seems to drift by {drift:.4f}, past the limit of {MOST_DRIFT}"
        return why, f"check its frame rate, or if it was stopped, {parts}"
    return None


def _heard_jump(search: Search, source: int) -> tuple[int, float] | None:
    """Unless the other camera is the one that jumps."""
    jump = search.jumps.get((source, Hearing.name))
    return None if jump and (jump[0], Hearing.name) in search.jumps else jump


def _senses(search: Search, source: int) -> list[str]:
    return sorted({link.sense for link in search.links if source in (link.near.source, link.far.source)})


def _lack(search: Search, table: Timetable, source: int) -> tuple[str, str] | None:
    """Why a file has no place on the clock, and the remedy."""
    if source not in search.on_the_clock():
        compared = any(source in pair for pair in search.partners)
        why = "no other camera shows the same play" if compared else "it shares no sound or view with another camera"
        return why, "supply 'offset', the match time in seconds of its first frame"
    if doubtful := doubtful_files(search, table, source):
        why = f"no other camera shows the play of its file {doubtful[0].file + 1}"
        return why, "supply 'offset' as a list, with the match time in seconds of each file's first frame"
    return None


def _disagreement(search: Search, source: int) -> str | None:
    """Where the play contradicts a given offset. Only the first camera's is beyond doubt."""
    clocks = [witness.clock for witness in search.witnesses]
    given, clocks[source] = clocks[source].starts, replace(clocks[source], starts=[None] * len(clocks[source].starts))
    if not source or given[0] is None:
        return None
    table = solve(clocks, search.links)
    for reel, start in zip(table.reels(source), given, strict=True):
        is_measured = start is not None and table.groups.connected(reel, Reel(0, 0))
        if is_measured and abs(table.starts[reel] - (start or 0)) > DISAGREEMENT + 3 * table.errors[reel]:
            return f"its offset is given as {start:g} s, but the play suggests {table.starts[reel]:.2f} s"
    return None
