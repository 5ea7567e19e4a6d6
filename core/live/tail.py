"""The newest seconds of a live match, rewritten many times a second for servers to send on."""

import io
import json
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from tempfile import gettempdir
from typing import Any

import numpy as np

from ..store.folder import Folder
from ..store.layout import WORK
from ..store.marks import MARK

TAIL = "tail"
# A run also keeps it in a folder of this name on its own machine, so that its delay owes nothing to the store.
NEARBY_PREFIX = "touchline-live-"


@dataclass(frozen=True)
class Tail:
    start: float  # The match time that `marks` cover.
    end: float
    now: float  # The match time at which it was made,
    lag: float  # and how far `end` usually trails that.
    replay: bool  # The programme is showing one.
    cameras: dict[str, dict[str, float]]  # The health of each.
    marks: np.ndarray
    written: float = field(default_factory=time.time)

    def to_bytes(self) -> bytes:
        about = {each.name: getattr(self, each.name) for each in fields(self) if each.name != "marks"}
        stream = io.BytesIO()
        stream.write(json.dumps(about).encode() + b"\n")
        np.lib.format.write_array(stream, self.marks, allow_pickle=False)
        return stream.getvalue()

    @staticmethod
    def from_bytes(content: bytes) -> "Tail":
        stream = io.BytesIO(content)
        about = json.loads(stream.readline())
        return Tail(**about, marks=np.lib.format.read_array(stream, allow_pickle=False).astype(MARK))


def nearby_path(record: dict[str, Any]) -> Path | None:
    name = record.get("live", {}).get("nearby", "")
    return Path(gettempdir()) / name / TAIL if re.fullmatch(NEARBY_PREFIX + r"\w+", name) else None


def stored_tail(result: Folder, record: dict[str, Any]) -> Tail | None:
    with suppress(FileNotFoundError, ValueError, TypeError):
        return Tail.from_bytes((result / WORK / record["generation"]).read_bytes(TAIL))
    return None
