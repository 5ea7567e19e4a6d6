"""Reading a result, finished or still running."""

import math
import os
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ..errors import InputError
from ..match.locations import local_path
from ..match.spec import Camera, Match
from .folder import Folder
from .layout import FORMAT, ONLINE, RECORD, TABLE_FILE, TABLES, WORK
from .tables import empty_tables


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
        online = self.folder / WORK / self.record["generation"] / ONLINE
        if not self.record["published"] and (parts := [online.path(name) for name in online.names()]):
            return self._read(parts, columns, filters)
        return self._published("tracks", filters, columns)

    def boxes(self, camera: str | None = None, start: float = 0, end: float = math.inf) -> pa.Table:
        """Rows from `start` up to `end`, of one camera or all. There are none until the run has finished."""
        filters = [("time", ">=", start), ("time", "<", end), *([("camera", "=", camera)] if camera else [])]
        return self._published("boxes", filters)

    def sound(self, start: float = 0, end: float = math.inf) -> pa.Table:
        return self._published("sound", [("time", ">=", start), ("time", "<", end)])

    def shots(self, start: float = 0, end: float = math.inf) -> pa.Table:
        """Those that overlap the time from `start` to `end`."""
        return self._published("shots", [("end", ">", start), ("start", "<", end)])

    def events(self, start: float = 0, end: float = math.inf) -> pa.Table:
        """Those that overlap the time from `start` to `end`."""
        return self._published("events", [("end", ">", start), ("start", "<", end)])

    def _published(self, name: str, filters: list[Any], columns: list[str] | None = None) -> pa.Table:
        if self.record["published"]:
            return self._read([self.folder.path(f"{name}/{TABLE_FILE}")], columns, filters)
        empty = empty_tables(self.match)[name]
        return empty.select(columns or empty.column_names)

    def _read(self, paths: list[str], columns: list[str] | None, filters: list[Any]) -> pa.Table:
        return pq.read_table(paths, columns=columns, filters=filters, filesystem=self.folder.system, partitioning=None)


def open_result(location: str | os.PathLike[str]) -> Result:
    folder = Folder.local(local_path(location))
    record = read_record(folder)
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
