"""MOTChallenge's text for one camera: people only, in frames that count from 1."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from ..store import Result
from ..store.pieces import spans_of
from .text import as_lines, digits, joined


def mot(result: Result, camera: str) -> Iterator[pa.Buffer]:
    for span in spans_of(result.extent().span):
        boxes = result.boxes(camera, *span).filter(pc.field("role") != "ball")
        boxes = boxes.sort_by([("frame", "ascending"), ("id", "ascending")])
        numbers = (digits(boxes[name].to_numpy(), 2) for name in ("left", "top", "width", "height", "score"))
        columns = digits(boxes["frame"].to_numpy() + 1), digits(boxes["id"].to_numpy()), *numbers
        yield as_lines(joined(*(part for column in columns for part in (column, ",")), "-1,-1,-1"))
