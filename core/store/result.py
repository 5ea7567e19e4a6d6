"""Reading a result, finished or still running."""

import math
import os
import re
from dataclasses import dataclass
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq
from pyarrow.fs import FileInfo

from ..errors import InputError
from ..match.spec import Camera, Match
from ..match.timeline import Span
from ..observations import WINDOW
from .folder import Folder
from .layout import CAMERA_TABLES, FORMAT, ONLINE, RECORD, TABLE_FILE, TABLES, WORK
from .tables import empty_tables


class Extent(NamedTuple):
    span: Span  # The match time that the result holds so far.
    written: float | None = None  # While it grows: when its end was written, in seconds since 1970.


@dataclass(frozen=True)
class Result:
    folder: Folder
    record: dict[str, Any]  # The content of `run.json`.

    @property
    def status(self) -> str:
        return self.record["status"]

    @property
    def match(self) -> Match:
        return Match.model_validate(self.record["match"])

    @property
    def revision(self) -> str:
        """Changes whenever rows that were already readable do, so it can key a cache."""
        return f"{self.record['generation']}-{'final' if self.record['published'] else 'online'}"

    def extent(self) -> Extent:
        if self.record["published"]:
            return Extent(Span(self.record["summary"]["start"], self.record["summary"]["end"]))
        start, end = self.record["settings"]["start"], self.record["settings"]["end"] or math.inf
        parts = self._online_parts()
        if not parts:
            return Extent(Span(start, start))
        span = Span(max(start, min(parts) * WINDOW), min(end, (max(parts) + 1) * WINDOW))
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

    def tracks(self, start: float = 0, end: float = math.inf, columns: list[str] | None = None) -> pa.Table:
        """Rows from `start` up to `end`. Until the run has finished, these are its online tracks."""
        filters = [("time", ">=", start), ("time", "<", end)]
        online = {} if self.record["published"] else self._online_parts()
        wanted = [part for window, part in online.items() if start - WINDOW <= window * WINDOW <= end]
        if wanted:
            return self._read([self._online.path(part.base_name) for part in wanted], columns, filters)
        return self._published("tracks", filters, columns)

    def boxes(self, camera: str | None = None, start: float = 0, end: float = math.inf) -> pa.Table:
        """Rows from `start` up to `end`, of one camera or all. There are none until the run has finished."""
        filters = [("time", ">=", start), ("time", "<", end), *([("camera", "=", camera)] if camera else [])]
        return self._published("boxes", filters)

    def has_id(self, person: int) -> bool:
        return any(self._published(name, [("id", "=", person)], ["id"]).num_rows for name in CAMERA_TABLES)

    def sound(self, start: float = 0, end: float = math.inf) -> pa.Table:
        return self._published("sound", [("time", ">=", start), ("time", "<", end)])

    def shots(self, start: float = 0, end: float = math.inf) -> pa.Table:
        """Those that overlap the time from `start` to `end`."""
        return self._published("shots", [("end", ">", start), ("start", "<", end)])

    def events(self, start: float = 0, end: float = math.inf) -> pa.Table:
        """Those that overlap the time from `start` to `end`."""
        return self._published("events", [("end", ">", start), ("start", "<", end)])

    @property
    def _online(self) -> Folder:
        return self.folder / WORK / self.record["generation"] / ONLINE

    def _online_parts(self) -> dict[int, FileInfo]:
        """By the number of their window."""
        named = ((re.fullmatch(r"(\d+)\.parquet", each.base_name), each) for each in self._online.entries())
        return {int(name[1]): part for name, part in named if name}

    def _published(self, name: str, filters: list[Any], columns: list[str] | None = None) -> pa.Table:
        if self.record["published"]:
            return self._read([self.folder.path(f"{name}/{TABLE_FILE}")], columns, filters)
        empty = empty_tables(self.match)[name]
        return empty.select(columns or empty.column_names)

    def _read(self, paths: list[str], columns: list[str] | None, filters: list[Any]) -> pa.Table:
        return pq.read_table(paths, columns=columns, filters=filters, filesystem=self.folder.system, partitioning=None)


def open_result(location: str | os.PathLike[str]) -> Result:
    """The result in a folder or under an s3:// prefix."""
    folder = Folder.at(location)
    return checked_result(folder, read_record(folder), os.fspath(location))


def checked_result(folder: Folder, record: dict[str, Any] | None, location: str) -> Result:
    if record is None:
        raise InputError(f"{location} is not a Touchline result: it has no readable {RECORD}")
    if record["published"] and not is_whole(folder, record):
        raise InputError(f"the tables of {location} are missing or half replaced; run the same command again")
    return Result(folder, record)


def read_record(folder: Folder) -> dict[str, Any] | None:
    record = folder.read_json(RECORD) if folder.has(RECORD) else None
    if not (isinstance(record, dict) and isinstance(record.get("format"), int)):
        return None
    if record["format"] > FORMAT:
        raise InputError(f"{folder.root} has format {record['format']}, written by a newer Touchline; upgrade")
    return record if "fingerprint" in record else None


def is_whole(folder: Folder, record: dict[str, Any]) -> bool:
    """Whether the public tables are the ones that this record describes."""
    return record["published"] and all(_generation(folder / name) == record["generation"] for name in TABLES)


def _generation(table: Folder) -> str | None:
    try:
        with table.open_table(TABLE_FILE) as file:
            return (file.schema_arrow.metadata or {}).get(b"generation", b"").decode()
    except (OSError, pa.ArrowInvalid):
        return None
