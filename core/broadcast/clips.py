"""A result's events as stretches of the programme's own files, for reels and for editors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..errors import InputError
from ..match.timeline import Span
from ..store import Result

SHORTEST = 0.1


@dataclass(frozen=True)
class Clip:
    kind: str
    rank: int  # Among its kind, from 1 for the best.
    score: float
    number: int  # Of the file, from 0.
    file: dict[str, Any]  # As in `run.json`.
    start: float  # Seconds into that file.
    end: float
    lead: float  # Seconds of the files before it.

    @property
    def title(self) -> str:
        return f"{self.kind.capitalize()} {self.rank}"


def clips_of(result: Result, kinds: Sequence[str], top: int | None, span: Span | None = None) -> list[Clip]:
    """The `top` best of each kind, in time order. An event across two files gives a clip in each."""
    if not (result.record["published"] and result.record.get("broadcast")):
        raise InputError("this result has no finished broadcast index; run 'touchline index', or add [broadcast]")
    files, clips = result.record["broadcast"]["files"], []
    events = sorted(result.events(*(span or Span())).to_pylist(), key=lambda event: -event["score"])
    for kind in dict.fromkeys(kinds):
        for rank, event in enumerate([event for event in events if event["kind"] == kind][:top], 1):
            lead = 0.0
            for number, file in enumerate(files):
                start, end = max(event["start"], file["start"]), min(event["end"], file["end"])
                if end - start >= SHORTEST:
                    within = start - file["start"], end - file["start"]
                    clips.append(Clip(kind, rank, event["score"], number, file, *within, lead))
                lead += file["end"] - file["start"]
    return sorted(clips, key=lambda clip: clip.lead + clip.start)
