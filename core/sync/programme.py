"""The programme's place on the match clock, and the length of the breaks that only its sound shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..broadcast.feed import FeedFile
from ..match.spec import MOST_DRIFT
from ..media.recording import Recording
from ..setup import CameraSetup
from .lags import SHORTEST_HEARD_JUMP
from .search import Search
from .senses import Witness
from .sound import Ear
from .timetable import LONGEST_SEAM, SHORTEST_BREAK, Clock, Link, Reel, Timetable, solve_finally
from .timing import LONG_TOGETHER, doubtful_files
from .witnesses import listener

PARTS = "if parts of it were cut out, give the rest as separate files"


@dataclass(frozen=True)
class Alignment:
    offset: float | list[float] | None
    camera_offsets: list[float | list[float] | None]  # None for a camera that stays where it is.
    note: str | None = None


def align_programme(
    feed: Sequence[FeedFile], cameras: Sequence[CameraSetup], takes: Sequence[list[int]], heard: Sequence[int]
) -> Alignment:
    """By the sound of the `heard` cameras. `takes` are those of each camera's `Timing`, or empty."""
    witnesses = list(map(listener, cameras))
    starts = {Reel(s, n): at or 0.0 for s, each in enumerate(witnesses) for n, at in enumerate(each.clock.starts)}
    firsts = _firsts_of_takes(cameras, takes, list(starts))
    for reel in firsts:
        witnesses[reel.source].clock.starts[reel.file] = None
    rigid = [
        Link(reel, 0.0, first, _own(witnesses, starts, reel, first)) for reel, first in firsts.items() if reel != first
    ]
    clock = Clock([file.duration for file in feed], [None] * len(feed), None)
    search = Search([*witnesses, Witness(clock, [Ear(file.sound) if file.sound else None for file in feed])], rigid)
    search.listen([source := len(cameras)], heard)
    table = solve_finally([witness.clock for witness in search.witnesses], [*rigid, *search.links])
    if problem := _problem(search, table, source, firsts):
        return Alignment(None, [None] * source, f"the broadcast's times count from its own start, since {problem}")
    # The programme is indexed without drift, so it is made to agree in the middle.
    own = [table.starts[reel] + table.drifts[source] * clock.durations[reel.file] / 2 for reel in table.reels(source)]
    shifts = {reel: table.starts[first] - starts[first] for reel, first in firsts.items()}
    moved = {reel: starts[reel] + shift for reel, shift in shifts.items() if abs(shift) > SHORTEST_BREAK}
    offsets = [
        None if moved.keys().isdisjoint(reels) else _offset([moved.get(reel, starts[reel]) for reel in reels])
        for reels in map(table.reels, range(source))
    ]
    return Alignment(_offset(own), offsets, _doubt(search, table, cameras))


def _firsts_of_takes(cameras: Sequence[CameraSetup], takes: Sequence[list[int]], reels: list[Reel]) -> dict[Reel, Reel]:
    """For each file whose start is only supposed, the first file of its take."""

    def take_of(reel: Reel) -> int | Reel:
        source = cameras[reel.source].source
        follows = isinstance(source, Recording) and source.starts[reel.file] is None
        return takes[reel.source][reel.file] if takes[reel.source] else reel if follows else 0

    return {reel: min(each for each in reels if take_of(each) == take_of(reel)) for reel in reels if take_of(reel) != 0}


def _own(witnesses: list[Witness], starts: dict[Reel, float], reel: Reel, other: Reel) -> float:
    """The time in the other file at which this one starts."""
    return (starts[reel] - starts[other]) / (1 + (witnesses[other.source].clock.drift or 0.0))


def _offset(starts: list[float]) -> float | list[float]:
    return [round(start, 3) for start in starts] if len(starts) > 1 else round(starts[0], 3)


def _problem(search: Search, table: Timetable, source: int, supposed: dict[Reel, Reel]) -> str | None:
    supply = "supply its 'offset' to match the cameras' clock"
    # A camera's file cannot start before the one before it has ended, so the programme left something out.
    overlaps = [-gap for reel in supposed if reel.file and (gap := table.break_before(reel)) < -LONGEST_SEAM]
    if jumps := [seconds for _, seconds in search.jumps.values()] + overlaps:
        return f"its sound jumps by {jumps[0]:.1f} s against a camera's; {PARTS}, or {supply}"
    if not search.links:
        return f"no camera's sound matches it; {supply}"
    if abs(drift := table.drifts[source]) > MOST_DRIFT:
        return f"its sound seems to drift by {drift:.4f} against a camera's; {PARTS}, or {supply}"
    if doubtful := doubtful_files(search, table, source):
        return f"the cameras' sound leaves no place for its file {doubtful[0].file + 1}; {supply}"
    return None


def _doubt(search: Search, table: Timetable, cameras: Sequence[CameraSetup]) -> str | None:
    """Where a camera that heard the programme has a file beside it that does not bear the offset out."""
    agreeing = {reel for link in search.links if _agrees(table, link) for reel in (link.near, link.far)}
    heard, programme = {reel.source for reel in agreeing}, table.reels(len(cameras))
    for reel in (each for source in range(len(cameras)) if source in heard for each in table.reels(source)):
        if reel not in agreeing and any(table.shared_seconds(reel, far) > LONG_TOGETHER for far in programme):
            return (
                f"the broadcast may be out of step with file {reel.file + 1} of camera {cameras[reel.source].name}, "
                f"whose sound it does not share there; {PARTS}, or list each camera's 'offset' with its true breaks"
            )
    return None


def _agrees(table: Timetable, link: Link) -> bool:
    times = table.match_time(link.near, link.near_time), table.match_time(link.far, link.far_time)
    return abs(times[0] - times[1]) < SHORTEST_HEARD_JUMP
