"""A result's events as stretches of the programme's own files, for reels and for editors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..analysis.events import KINDS
from ..errors import InputError
from ..match.timeline import Span
from ..store import Result

SHORTEST = 0.1
AROUND_PLAY = (3.0, 2.0)  # Seconds before and after an event from tracks.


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
    labels: dict[str, str]  # The `team` and `player`, where it has them.

    @property
    def title(self) -> str:
        return f"{self.kind.replace('_', ' ').capitalize()} {self.rank}"


def clips_of(
    result: Result, kinds: Sequence[str], top: int | None, span: Span | None = None, needs_files: bool = True
) -> list[Clip]:
    """The `top` best of each kind, in time order. An event across two files gives a clip in each.

    Unless it `needs_files`, a match with no programme gives its events from tracks on the match clock.
    """
    broadcast = result.record.get("broadcast")
    if not (result.record["published"] and (broadcast or (not needs_files and set(kinds) & set(KINDS)))):
        raise InputError("this result has no finished broadcast index; run 'touchline index', or add [broadcast]")
    files, clips = broadcast["files"] if broadcast else [{"start": 0, "end": result.extent().span.end}], []
    events = sorted(result.events(*(span or Span())).to_pylist(), key=lambda event: -event["score"])
    for kind in dict.fromkeys(kinds):
        for rank, event in enumerate([event for event in events if event["kind"] == kind][:top], 1):
            lead, labels, (before, after) = 0.0, _labels(result, event), AROUND_PLAY if kind in KINDS else (0, 0)
            for number, file in enumerate(files):
                start, end = max(event["start"] - before, file["start"]), min(event["end"] + after, file["end"])
                if end - start >= SHORTEST:
                    within = start - file["start"], end - file["start"]
                    clips.append(Clip(kind, rank, event["score"], number, file, *within, lead, labels))
                lead += file["end"] - file["start"]
    return sorted(clips, key=lambda clip: clip.lead + clip.start)


def _labels(result: Result, event: dict[str, Any]) -> dict[str, str]:
    team, person = event["team"], event["id"]
    labels = {
        "team": team and result.match.teams.name_of(team),
        "player": person and result.names.get(person, f"Id {person}"),
    }
    return {group: text for group, text in labels.items() if text}
