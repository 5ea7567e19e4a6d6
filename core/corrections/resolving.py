"""Fitting the stored corrections to the present tracks."""

from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow.compute as pc

from ..match.timeline import clock_text
from ..records import groups
from .anchors import PLACE, Row, metres_between, place_rows, relettered, rows_at
from .edits import Anchor, Correction, Edit, Join, Name, Outcome, Swap, Team
from .ledger import Ledger
from .relabelling import LABELS, Relabelling

if TYPE_CHECKING:
    from ..store import Result

# Two ids that are further apart than this for longer than that are two people.
APART_METRES, APART_SECONDS = 3.0, 2.0


class Resolved(NamedTuple):
    relabelling: Relabelling
    outcomes: list[Outcome]


def resolve(result: "Result", ledger: Ledger) -> Resolved:
    """Ids are settled first, so that a name stays with the person at its anchor through any later swap."""
    whole = {key: correction for key, correction in ledger.items() if correction}
    resolver = _Resolver(result, whole)
    outcomes = {key: resolver.apply(key, whole[key]) for key in sorted(whole, key=lambda key: -len(whole[key].anchors))}
    damaged = {key: Outcome(key=key, edit=None, state="unfit", text=f"{key}.json is damaged") for key in ledger}
    labels = {person: own for person, own in resolver.relabelling.labels.items() if own}
    return Resolved(replace(resolver.relabelling, labels=labels), list((damaged | outcomes).values()))


class _Resolver:
    def __init__(self, result: "Result", corrections: dict[str, Correction]) -> None:
        self.relabelling, self._result, self._corrections = Relabelling(), result, corrections
        anchors = [anchor for correction in corrections.values() for anchor in correction.anchors]
        self._rows = rows_at(result, anchors) if anchors else {}
        self._paths = cache(self._read_paths)

    def apply(self, key: str, correction: Correction) -> Outcome:
        edit, anchors = relettered(self._result, correction), correction.anchors
        rows = [row for anchor in anchors if (row := self._rows[anchor])]
        ids = [self.relabelling.person(row["id"], row["time"]) for row in rows]
        said = self._wording(edit, ids if len(set(ids)) == len(anchors) else None)
        if lost := [anchor for anchor in anchors if not self._rows[anchor]]:
            place = f"{lost[0].x:.0f}, {lost[0].y:.0f} at {clock_text(lost[0].time)}"
            return Outcome(key=key, edit=edit, state="unfit", text=f"{said}: the person at {place} is not found")
        if isinstance(edit, Team) and self._is_joined_later(key, edit, ids[0]):
            text = f"{said}: a later join gave it the other id's team"
            return Outcome(key=key, edit=edit, state="needless", ids=ids, text=text)
        if len(set(ids)) < len(ids):
            return Outcome(key=key, edit=edit, state="needless", ids=ids[:1], text=f"{said}: the tracks are so already")
        if isinstance(edit, Join) and (clash := self._clash(ids, anchors)):
            return Outcome(key=key, edit=edit, state="unfit", ids=ids, text=f"{said}: {clash}")
        self._change(edit, ids, rows)
        return Outcome(key=key, edit=edit, state="applied", ids=ids, text=said)

    def _is_joined_later(self, key: str, edit: Team, person: int) -> bool:
        """By the ids of their day, so that it also holds where a rerun has made the join needless."""
        for later, correction in self._corrections.items():
            if later > key and isinstance(correction.edit, Join) and correction.edit.other == edit.id:
                kept = self._rows[correction.anchors[0]]
                if kept and self.relabelling.person(kept["id"], kept["time"]) == person:
                    return True
        return False

    def _change(self, edit: Edit, ids: list[int], rows: list[Row]) -> None:
        relabelling = self.relabelling
        labels = [
            {name: row.get(name) for name in LABELS} | relabelling.labels.get(person, {})
            for person, row in zip(ids, rows, strict=True)
        ]
        own = relabelling.labels.setdefault(ids[0], {})
        match edit:
            case Swap():
                relabelling.labels |= dict(zip(ids, labels, strict=True))
                relabelling.replace(dict(zip(ids, ids[::-1], strict=True)), edit.time)
            case Join():
                own |= labels[0] | ({"number": labels[1]["number"]} if labels[0]["number"] is None else {})
                relabelling.replace({ids[1]: ids[0]})
                relabelling.joined.add(ids[0])
            case Team():
                in_team = "player" if labels[0]["role"] == "referee" else labels[0]["role"]
                own |= {"team": edit.team, "role": edit.role or (in_team if edit.team else "referee")}
            case Name():
                own |= {"number": edit.number} if edit.sets_number else {}
                names = relabelling.names | ({} if edit.name is None else {ids[0]: edit.name})
                relabelling.names = {person: name for person, name in names.items() if name}

    def _clash(self, ids: list[int], anchors: list[Anchor]) -> str | None:
        """Why two ids cannot be one person. One who is tracked twice, in nearly one place, can."""
        if anchors[0].camera != anchors[1].camera:
            return None
        first, second = (self._path(person, anchors[0].camera) for person in ids)
        times, in_first, in_second = np.intersect1d(first["time"], second["time"], return_indices=True)
        apart = metres_between(first[in_first], second["position"][in_second])
        if (apart > APART_METRES).sum() <= APART_SECONDS * self._result.match.rate:
            return None
        return f"they are two people, {apart.max():.0f} m apart at {clock_text(times[apart.argmax()])}"

    def _path(self, person: int, camera: str | None) -> np.ndarray:
        nowhere = np.zeros(0, PLACE)
        parts = ((self._paths(camera).get(stored, nowhere), span) for stored, span in self.relabelling.sources(person))
        return np.concatenate([nowhere, *(path[span.holds(path["time"])] for path, span in parts)])

    def _read_paths(self, camera: str | None) -> dict[int, np.ndarray]:
        """Of every stored id that a correction touches."""
        where = pc.field("id").isin([row["id"] for row in self._rows.values() if row])
        if camera:
            places = place_rows(self._result.stored("boxes", where=where & (pc.field("camera") == camera)))
        else:
            places = place_rows(self._result.stored("tracks", where=where, columns=["time", "id", "x", "y"]))
        return {stored: places[rows] for stored, rows in groups(places["id"])}

    def _wording(self, edit: Edit, ids: list[int] | None) -> str:
        """With no present `ids`, those that it was made with."""
        first, *rest = [f"id {each}" for each in ids] if ids else _former(edit)
        match edit:
            case Swap():
                return f"Swap {first} and {rest[0]} from {clock_text(edit.time)}"
            case Join():
                return f"Join {rest[0]} to {first}"
            case Team():
                team = edit.team and (self._result.match.teams[edit.team].name or f"team {edit.team.upper()}")
                role = f" as {edit.role}" if edit.role else ""
                return f"Put {first} in {team}{role}" if team else f"Make {first} a {edit.role or 'referee'}"
        name = [] if edit.name is None else [f'the name "{edit.name}"' if edit.name else "no name"]
        number = ["no number" if edit.number is None else f"number {edit.number}"] * edit.sets_number
        return f"Give {first} {' and '.join(name + number)}"


def _former(edit: Edit) -> list[str]:
    return [f"former id {each}" for each in ([edit.id, edit.other] if isinstance(edit, Join | Swap) else [edit.id])]
