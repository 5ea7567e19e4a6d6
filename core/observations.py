"""What a camera saw in one window of match time: the unit of work, of storage and of resuming."""

import json
import math
from dataclasses import dataclass, field
from typing import Self

import numpy as np
import pyarrow as pa

from .boxes import DETECTION
from .records import extended, from_arrow, to_arrow

WINDOW = 5.0
# Raise it when observations or sightings change, so that stored ones of an earlier release are made afresh.
OBSERVATION_VERSION = 5

# `colours` are those of `read_colours`; all zero where there was no picture.
# `sway` is the pixels by which a knock or the wind has moved the box; NaN while the camera's aim is unknown.
OBSERVATION = extended(
    DETECTION,
    ("frame", "i4"),
    ("time", "f8"),
    ("colours", "u1", (9, 3)),
    ("number", "i1"),
    ("certainty", "f4"),
    ("sway", "f4", 2),
)
# For `--tracker deepsort` alone: OSNet's description of the person, and BGR at the centre of the box.
EMBEDDED = extended(OBSERVATION, ("embedding", "u1", 512), ("centre", "u1", 3))
FRAME = np.dtype([("frame", "i4"), ("time", "f8"), ("searched", "?")], align=True)


def window_of(time: float) -> int:
    # Timestamps a rounding error short of a boundary belong after it.
    return math.floor((time + 1e-4) / WINDOW)


@dataclass
class Window:
    frames: np.ndarray  # Every readable frame, as `FRAME`.
    observations: np.ndarray
    gaps: list[tuple[float, float]] = field(default_factory=list)
    last: bool = False  # The source ends here.

    @classmethod
    def nothing(cls) -> Self:
        """A window after the source's end."""
        return cls(np.zeros(0, FRAME), np.zeros(0, OBSERVATION), last=True)

    def to_arrow(self) -> pa.Table:
        about = {"frames": self.frames.tolist(), "gaps": self.gaps, "last": self.last}
        return to_arrow(self.observations).replace_schema_metadata({"window": json.dumps(about)})

    @classmethod
    def from_arrow(cls, table: pa.Table) -> Self:
        about = json.loads(table.schema.metadata[b"window"])
        observations = from_arrow(table, EMBEDDED if "embedding" in table.column_names else OBSERVATION)
        return cls(cls.frames_of(table.schema), observations, about["gaps"], about["last"])

    @staticmethod
    def frames_of(schema: pa.Schema) -> np.ndarray:
        return np.array([tuple(frame) for frame in json.loads(schema.metadata[b"window"])["frames"]], FRAME)
