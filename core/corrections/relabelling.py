"""Who each stored row is once the corrections hold."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..match.timeline import Span
from ..records import groups

LABELS = ("team", "role", "number")


@dataclass
class Relabelling:
    turns: dict[int, dict[float, int]] = field(default_factory=dict)  # For a stored id, who it is from each time on.
    labels: dict[int, dict[str, Any]] = field(default_factory=dict)  # The columns that are set for a person.
    names: dict[int, str] = field(default_factory=dict)
    joined: set[int] = field(default_factory=set)  # People who may have two rows at one time.

    @property
    def changes_rows(self) -> bool:
        return bool(self.turns or self.labels)

    @property
    def changes_play(self) -> bool:
        """Whether events may differ from those found when the run finished."""
        return bool(self.turns) or any("team" in labels for labels in self.labels.values())

    def person(self, stored: int, time: float) -> int:
        turns = self._turns_of(stored)
        return turns[max(since for since in turns if since <= time + 1e-6)]

    def sources(self, person: int) -> Iterator[tuple[int, Span]]:
        """Each stored id that is this person, and when."""
        for stored in {person, *self.turns}:
            turns = self._turns_of(stored)
            for since, until in zip(turns, [*list(turns)[1:], math.inf], strict=True):
                if turns[since] == person:
                    yield stored, Span(since, until)

    def replace(self, people: dict[int, int], since: float = -math.inf) -> None:
        """From that time on, each key of `people` is its value."""
        for stored in {*people, *self.turns}:
            turns = dict(sorted((self._turns_of(stored) | {since: self.person(stored, since)}).items()))
            self.turns[stored] = {time: people.get(who, who) if time >= since else who for time, who in turns.items()}
        self.joined |= {new for old, new in people.items() if old in self.joined}

    def applied(self, rows: pa.Table) -> pa.Table:
        """Tracks or boxes."""
        if not (self.changes_rows and len(rows)):
            return rows
        stored = rows["id"].to_numpy()
        people = self._people(stored, rows["time"].to_numpy())
        rows = rows.set_column(rows.column_names.index("id"), "id", pa.array(people))
        for name in set(LABELS) & set(rows.column_names):
            rows = rows.set_column(rows.column_names.index(name), name, self._column(rows, name))
        return rows.filter(~self._repeats(rows, people, stored)) if self.joined else rows

    def _turns_of(self, stored: int) -> dict[float, int]:
        return self.turns.get(stored, {-math.inf: stored})

    def _people(self, stored: np.ndarray, times: np.ndarray) -> np.ndarray:
        people, touched = stored.copy(), np.flatnonzero(np.isin(stored, list(self.turns)))
        for each, own in groups(stored[touched]):
            turns, rows = self.turns[each], touched[own]
            people[rows] = np.array(list(turns.values()))[np.searchsorted(list(turns), times[rows] + 1e-6, "right") - 1]
        return people

    def _column(self, rows: pa.Table, name: str) -> pa.ChunkedArray:
        given = {person: labels[name] for person, labels in self.labels.items() if name in labels}
        which = pc.index_in(rows["id"], pa.array(given, pa.int64()))
        return pc.if_else(which.is_valid(), pa.array(given.values(), rows[name].type).take(which), rows[name])

    def _repeats(self, rows: pa.Table, people: np.ndarray, stored: np.ndarray) -> np.ndarray:
        """Where two joined ids overlap, the rows of the one that was kept stay."""
        repeats, own = np.zeros(len(rows), bool), np.flatnonzero(np.isin(people, list(self.joined)))
        keys = [people[own], rows["frame"].to_numpy()[own]]
        if "camera" in rows.column_names:
            keys.append(pc.index_in(rows["camera"], rows["camera"].unique()).to_numpy()[own])
        order = np.lexsort([stored[own], stored[own] != people[own], *keys])
        repeats[own[order[1:]]] = np.all([np.diff(key[order]) == 0 for key in keys], axis=0)
        return repeats
