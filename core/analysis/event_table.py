"""The rows of `events/`: those from tracks, and how they join the broadcast's."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..store.marks import TEAMS
from .events import KINDS, OFFSIDE, PASS
from .flights import NOBODY

SCHEMA = pa.schema(
    {
        **dict.fromkeys(("start", "end"), pa.float64()),
        "kind": pa.string(),
        "score": pa.float32(),
        "team": pa.string(),
        **dict.fromkeys(("id", "receiver"), pa.int64()),
        "completed": pa.bool_(),
        **dict.fromkeys(("x", "y", "end_x", "end_y"), pa.float32()),
    }
)
FROM_TRACKS = pc.field("kind").isin(KINDS)
WEIGHTS = {"shot": 0.4, "goal": 1.0}  # How far each closes the gap between a highlight's score and 1.
BUILD_UP, AFTERMATH = 10.0, 8.0  # Seconds around a goal that the broadcast gave no highlight.


def event_table(events: np.ndarray) -> pa.Table:
    is_pass = events["kind"] == PASS
    receiver = np.where(events["kind"] == OFFSIDE, NOBODY, events["receiver"])
    columns = [
        events["start"].round(3),
        np.maximum(events["end"], events["start"] + 0.001).round(3),
        pa.array(KINDS).take(events["kind"]),
        events["score"],
        pa.array(TEAMS).take(events["team"]),
        *(pa.array(ids, mask=ids == NOBODY) for ids in (events["id"], receiver)),
        pa.array(events["receiver_team"] == events["team"], mask=~(is_pass & events["decided"])),
        *(part.astype(np.float32) for name in ("origin", "target") for part in (events[name].real, events[name].imag)),
    ]
    return pa.table(columns, SCHEMA.names).cast(SCHEMA).sort_by("start")


def in_full(events: pa.Table) -> pa.Table:
    """With nulls in the columns that an earlier release, or the broadcast's index, does not write."""
    return pa.concat_tables([SCHEMA.empty_table(), events], promote_options="default")


def with_play(events: pa.Table, play: pa.Table) -> pa.Table:
    """The broadcast's `events` and these from tracks, in time order."""
    return pa.concat_tables([in_full(events).filter(~FROM_TRACKS), play]).sort_by("start")


def with_raised_highlights(events: pa.Table) -> pa.Table:
    """Shots and goals raise the highlight that holds them. A goal outside any becomes one."""
    highlights = events.filter(pc.field("kind") == "highlight").to_pylist()
    for action in events.filter(pc.field("kind").isin(list(WEIGHTS))).to_pylist():
        holder = next((each for each in highlights if each["start"] <= action["start"] < each["end"]), None)
        if holder is None and action["kind"] == "goal":
            highlights.append(holder := _highlight_around(action["start"], highlights))
        if holder:
            holder["score"] = 1 - (1 - holder["score"]) * (1 - WEIGHTS[action["kind"]] * action["score"])
    raised = pa.Table.from_pylist(highlights, SCHEMA)
    return pa.concat_tables([events.filter(pc.field("kind") != "highlight"), raised]).sort_by("start")


def _highlight_around(time: float, others: list[dict]) -> dict:
    start = max([time - BUILD_UP, 0, *(each["end"] for each in others if each["end"] <= time)])
    end = min([time + AFTERMATH, *(each["start"] for each in others if each["start"] > time)])
    return {"kind": "highlight", "start": start, "end": end, "score": 0.0}
