"""A result's tables as its run wrote them, finished or still growing."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pyarrow.fs import FileInfo

from ..errors import InputError
from ..match.spec import Camera, Match, parse_match
from ..match.timeline import Span
from ..observations import WINDOW
from .folder import Folder
from .layout import ONLINE, RECORD, TABLE_FILE, WORK, part_name
from .tables import empty_tables

ALWAYS, EVERY_ROW = Span(), pc.scalar(True)


class Extent(NamedTuple):
    span: Span  # The match time that the result holds so far.
    written: float | None = None  # While it grows: when its end was written, in seconds since 1970.


@dataclass(frozen=True)
class StoredResult:
    folder: Folder
    record: dict[str, Any]  # The content of `run.json`.
    _parts_listed: dict[int, FileInfo] = field(default_factory=dict, kw_only=True, compare=False, repr=False)

    @property
    def status(self) -> str:
        return self.record["status"]

    @property
    def is_published(self) -> bool:
        """Whether the finished tables are in place."""
        return self.record["published"]

    @cached_property
    def match(self) -> Match:
        return parse_match(self.record.get("match", {}), RECORD)

    def extent(self) -> Extent:
        if self.is_published:
            return Extent(Span(self.record["summary"]["start"], self.record["summary"]["end"]))
        asked = Span(self.record["settings"]["start"], self.record["settings"]["end"] or math.inf)
        parts = self._online_parts()
        if not parts:
            return Extent(Span(asked.start, asked.start))
        span = asked.cut_to(Span(min(parts) * WINDOW, (max(parts) + 1) * WINDOW))
        return Extent(span, parts[max(parts)].mtime_ns / 1e9)

    def camera(self, name: str | None) -> Camera:
        """The camera of that name, which may be left out where there is only one."""
        cameras = {camera.name: camera for camera in self.match.cameras}
        if name is None and len(cameras) == 1:
            [name] = cameras
        if not cameras:
            raise InputError("this result has no cameras")
        if name not in cameras:
            raise InputError(f"--camera must name one of this result's cameras: {', '.join(cameras)}")
        return cameras[name]

    def stored(
        self, name: str, span: Span = ALWAYS, where: pc.Expression = EVERY_ROW, columns: list[str] | None = None
    ) -> pa.Table:
        """Rows of a table that has `time`."""
        where &= (pc.field("time") >= span.start) & (pc.field("time") < span.end)
        return self._tracks([span], where, columns) if name == "tracks" else self._table(name, where, columns)

    def stored_ticks(self, ticks: Collection[int]) -> pa.Table:
        """The tracks at these ticks alone."""
        moments = [Span(tick / self.match.rate, tick / self.match.rate) for tick in ticks]
        return self._tracks(moments, pc.field("frame").isin([-1, *ticks]))

    def _tracks(self, spans: list[Span], where: pc.Expression, columns: list[str] | None = None) -> pa.Table:
        """Of the online tracks, only the parts that touch the `spans` are read."""
        paths = [
            self._online.path(part.base_name)
            for window, part in ({} if self.is_published else self._online_parts()).items()
            if any(span.start - WINDOW <= window * WINDOW <= span.end for span in spans)
        ]
        return self._read(paths, where, columns) if paths else self._table("tracks", where, columns)

    def _table(self, name: str, where: pc.Expression = EVERY_ROW, columns: list[str] | None = None) -> pa.Table:
        if self.is_published:
            return self._read([self.folder.path(f"{name}/{TABLE_FILE}")], where, columns)
        # A live programme's tables are rewritten whole as it goes.
        rows = self._online.read_table(f"{name}.parquet") if "live" in self.record else None
        rows = empty_tables(self.match)[name] if rows is None else rows.filter(where)
        return rows.select(columns or rows.column_names)

    def _read(self, paths: list[str], where: pc.Expression, columns: list[str] | None) -> pa.Table:
        return pq.read_table(paths, columns=columns, filters=where, filesystem=self.folder.system, partitioning=None)

    @property
    def _online(self) -> Folder:
        return self.folder / WORK / self.record["generation"] / ONLINE

    def _online_parts(self) -> dict[int, FileInfo]:
        """By the number of their window. They are written in order, so only the newest are listed again."""
        entries = self._online.entries(after=part_name(max(self._parts_listed.copy(), default=0) - 1))
        named = ((re.fullmatch(r"(\d+)\.parquet", each.base_name), each) for each in entries)
        self._parts_listed.update({int(name[1]): part for name, part in named if name})
        return self._parts_listed.copy()  # Other threads add to it.
