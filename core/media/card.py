"""A camera's memory card, or a folder copied from one: its chapters in the order in which they were recorded."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

import av

from ..match.locations import AnyPath
from .files import open_container
from .probing import TIMECODE

# Only these are entered from the top, so that a folder with a subfolder for each camera is not taken for one camera.
CARD_FOLDER = re.compile(r"(?i)dcim|private|avchd|bdmv|stream|m4root|xdroot|clip|mp_root|contents|\d{3}\w{5}")
SIDE_FOLDER = re.compile(r"(?i)sub|prox(y|ies)|thmbnl|thumbnails?|avchdtn")
PROXY_NAME = re.compile(r"(?i)(^|[\W_])(proxy|lrv|thumb(nail)?)([\W_]|$)")
# GoPro puts the chapter before the recording's number: GH010042, GH020042, GH010043, or GOPR0042, GP010042.
GOPRO_NAME = re.compile(r"g(?:opr|[hpxs](\d\d))(\d{4})")
DEEPEST = 4
DAY = 86_400
SLACK = 3.0  # Seconds. Stamps are whole seconds, and FAT's even ones.


@dataclass(frozen=True)
class Chapter:
    path: AnyPath
    modified: float | None = None
    pixels: int = 0
    duration: float = 0.0
    created: float | None = None
    timecode: float | None = None
    first_stamp: float | None = None


def chapters(folder: AnyPath, suffixes: set[str]) -> list[AnyPath]:
    """By the files' own clocks where those tell one story, and otherwise by name. Proxies are left out."""
    paths = _files_in(folder, suffixes) or list(_files_under(folder, suffixes, CARD_FOLDER.fullmatch, DEEPEST))
    paths = sorted([path for path in paths if not PROXY_NAME.search(path.stem)] or paths, key=_name_order)
    if len(paths) < 2:
        return paths
    found = list(map(_examine, paths))
    found = [each for each in found if not any(_is_proxy(each, other) for other in found)]
    orders = (_by_creation(found), _by_timecode(found), _by_first_stamp(found), _by_last_write(found))
    return [each.path for each in next(filter(None, orders), found)]


def _files_in(folder: AnyPath, suffixes: set[str]) -> list[AnyPath]:
    named = (path for path in folder.iterdir() if path.suffix.lower() in suffixes and not path.name.startswith("."))
    return [path for path in named if path.is_file()]


def _files_under(folder: AnyPath, suffixes: set[str], enters: Callable[[str], object], depth: int) -> Iterator[AnyPath]:
    for inner in folder.iterdir() if depth else ():
        if enters(inner.name) and inner.is_dir():
            yield from _files_in(inner, suffixes)
            yield from _files_under(inner, suffixes, _holds_chapters, depth - 1)


def _holds_chapters(name: str) -> bool:
    return not (name.startswith(".") or SIDE_FOLDER.fullmatch(name))


def _name_order(path: AnyPath) -> tuple[str, str]:
    name = path.name.lower()
    if gopro := GOPRO_NAME.fullmatch(path.stem.lower()):
        name = f"g{gopro[2]}-{gopro[1] or 0}"
    return str(path.parent), re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)


def _examine(path: AnyPath) -> Chapter:
    """A file that cannot be read keeps its place by name, and is reported when the recording is opened."""
    with suppress(av.FFmpegError, OSError), open_container(path) as container:
        holders = (*container.streams, container)
        tags = {name.lower(): value for holder in holders for name, value in holder.metadata.items()}
        pictures = [stream.codec_context for stream in container.streams.video if stream.codec_context]
        return Chapter(
            path,
            path.stat().st_mtime_ns / 1e9,
            pictures[0].width * pictures[0].height if pictures else 0,
            (container.duration or 0) / av.time_base,
            _date(tags.get("creation_time", "")),
            _time_of_day(tags.get("timecode", "")),
            None if container.start_time is None else container.start_time / av.time_base,
        )
    return Chapter(path)


def _date(text: str) -> float | None:
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(text).timestamp()
    return None


def _time_of_day(timecode: str) -> float | None:
    if not TIMECODE.fullmatch(timecode):
        return None
    hours, minutes, seconds, frames = map(int, re.split("[:;]", timecode))
    return 3600 * hours + 60 * minutes + seconds + frames / 1000


def _is_proxy(chapter: Chapter, other: Chapter) -> bool:
    """Chapters are often of one length, so a smaller one that was made at another time is no copy."""
    apart = abs(chapter.created - other.created) if chapter.created and other.created else 0
    is_copy = apart <= other.duration / 2 or chapter.path.stem.startswith(other.path.stem)
    return is_copy and 0 < chapter.pixels < other.pixels and abs(chapter.duration - other.duration) < 1


def _by_creation(found: list[Chapter]) -> list[Chapter] | None:
    return _in_order(found, [each.created for each in found])


def _by_first_stamp(found: list[Chapter]) -> list[Chapter] | None:
    """Each recording may start its count anywhere, so only an unbroken count overrules numbered names."""
    order = _in_order(found, [each.first_stamp for each in found]) or []
    gaps = [(other.first_stamp or 0) - (one.first_stamp or 0) - one.duration for one, other in pairwise(order)]
    return order if all(abs(gap) < SLACK for gap in gaps) or len(set(map(_series, found))) > 1 else None


def _by_timecode(found: list[Chapter]) -> list[Chapter] | None:
    """A match may run past midnight."""
    times = [each.timecode for each in found if each.timecode is not None]
    if len(times) < len(found):
        return None
    return _in_order(found, [time + DAY * (max(times) - time > DAY / 2) for time in times])


def _in_order(found: list[Chapter], stamps: list) -> list[Chapter] | None:
    """None unless one camera can have made these stamps in a day. A converter's come faster than the video plays.

    Some cameras stamp a file's start and some its end, and some give every chapter of a recording the same stamp.
    Those are neighbours by name, as `found` is ordered. Others with one stamp show a count that began again.
    """
    if None in stamps or not 0 < max(stamps) - min(stamps) < DAY:
        return None
    order = sorted(zip(stamps, found, strict=True), key=lambda pair: pair[0])
    for (earlier, one), (later, other) in pairwise(order):
        shortest = min(one.duration or other.duration, other.duration or one.duration)
        if 0 < later - earlier < max(shortest - SLACK, shortest / 2):
            return None
        if later == earlier and (_series(one) != _series(other) or (one, other) not in pairwise(found)):
            return None
    return [chapter for _, chapter in order]


def _series(chapter: Chapter) -> str:
    return re.sub(r"\d+", "", _name_order(chapter.path)[1])


def _by_last_write(found: list[Chapter]) -> list[Chapter] | None:
    """Copying may renew the files' dates, so they count only where chapters end just their own length apart."""
    order = sorted(found, key=lambda each: each.modified or 0)
    follows = [
        abs((later.modified or 0) - (earlier.modified or 0) - later.duration) < min(SLACK, later.duration / 10)
        for earlier, later in pairwise(order)
    ]
    return order if 2 * sum(follows) >= len(follows) else None
