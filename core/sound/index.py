"""A broadcast's sound as labelled seconds and crowd events: `listen` to chunks in any order, then `interpret` them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..records import runs
from ..store.tables import SECOND_ROW
from .blocks import Block, read_blocks
from .context import rise
from .events import event_spans, scored_events
from .labels import HIGH, LABELS, OTHER, by_crowd
from .methods import Method
from .storage import SHIPPED_MODEL, load_model
from .texture import CROWD, FIELDS, WHOLE, describe
from .track import SoundTrack

# On the scale of `levels`: a little over the dither of 16-bit sound, and far under it.
SILENCE, DROPOUT = -62.0, -95.0
FULL_RISE = 15.0  # Decibels over the usual crowd that fill the timeline.
STRETCHES_NAMED = 3


@dataclass(frozen=True)
class SoundIndex:
    seconds: np.ndarray
    events: np.ndarray
    notes: list[str]


def listen(track: SoundTrack, start: int, end: float, model: Path = SHIPPED_MODEL) -> np.ndarray:
    """A record for each whole second from `start` to `end`. Chunks that start on whole minutes waste no work."""
    method = load_model(model)
    pieces = [
        block_records(block, method.hear(block.samples), method.heard) for block in read_blocks(track, start, end)
    ]
    seconds = np.concatenate([np.zeros(0, _record(method.heard)), *pieces])
    return seconds[(seconds["time"] >= start) & (seconds["time"] < end)]


def interpret(seconds: np.ndarray, model: Path = SHIPPED_MODEL) -> SoundIndex:
    """Label the records of a whole recording, in order, and find its events."""
    return index_with(load_model(model), seconds)


def index_with(method: Method, records: np.ndarray) -> SoundIndex:
    heard = audible(records)
    chances = np.eye(len(LABELS))[np.full(len(records), OTHER)]
    seconds = np.zeros(len(records), SECOND_ROW)
    if heard.any():
        chances[heard] = method.judge(records[heard])
        seconds["level"][heard] = _crowd_level(chances[heard], records["levels"][heard])
    seconds["time"], seconds["label"] = records["time"], np.array(LABELS)[chances.argmax(axis=1)]
    cheering = by_crowd(chances)[:, HIGH]
    spans = event_spans(cheering, method.window, method.pause)
    return SoundIndex(seconds, scored_events(spans, seconds, cheering), _notes(records))


def block_records(block: Block, heard: np.ndarray, heard_type: tuple) -> np.ndarray:
    rows = np.zeros(len(heard), _record(heard_type))
    rows["time"], rows["missing"], rows["jumped"] = block.start + np.arange(len(rows)), block.missing, block.jumped
    for name, values in describe(block.samples).items():
        rows[name] = values
    rows["heard"] = heard
    return rows


def audible(records: np.ndarray) -> np.ndarray:
    """A crowd never drops out, and a second that does would make those around it seem to rise."""
    return ~records["missing"] & ~_silent(records) & (records["levels"][:, CROWD] > DROPOUT)


def _silent(records: np.ndarray) -> np.ndarray:
    return ~records["missing"] & (records["levels"][:, WHOLE] <= SILENCE)


def _record(heard: tuple) -> np.dtype:
    flags = [("time", "i8"), ("missing", "?"), ("jumped", "?")]
    return np.dtype([*flags, *FIELDS, ("heard", *heard)])


def _crowd_level(chances: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """Half from the crowd's class and half from its loudness; 0 where there is no crowd."""
    crowd = by_crowd(chances)
    return (crowd @ [0.1, 0.5, 1] + crowd.sum(axis=1) * np.clip(rise(levels) / FULL_RISE, 0, 1)) / 2


def _notes(records: np.ndarray) -> list[str]:
    times, missing, silent = records["time"], records["missing"], _silent(records)
    if missing.all():
        return ["The sound track holds no whole second that can be read, so there are no crowd events."]
    if silent.all():
        return ["The sound track is pure silence, so there are no crowd events."]
    findings = [
        (missing, "{count} s of sound are missing or unreadable, and are labelled 'other': {where}."),
        (silent, "{count} s of sound are pure silence, and are labelled 'other': {where}."),
        (records["jumped"], "The sound's timestamps jump ({where}); it is timed on from what came before."),
    ]
    return [text.format(count=flags.sum(), where=_stretches(times, flags)) for flags, text in findings if flags.any()]


def _stretches(times: np.ndarray, flags: np.ndarray) -> str:
    found = runs(flags)
    named = ", ".join(f"{times[first]} to {times[end - 1] + 1} s" for first, end in found[:STRETCHES_NAMED])
    return named + (f" and {len(found) - STRETCHES_NAMED} more" if len(found) > STRETCHES_NAMED else "")
