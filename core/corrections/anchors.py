"""From an id to a time and place that mean the same person in any run, and back."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..drawing.palette import from_hex
from ..errors import InputError
from ..match.timeline import Span
from ..pitch.markings import PERSON_HEIGHT
from ..records import records
from .edits import Anchor, Correction, Edit, Join, Swap, Team

if TYPE_CHECKING:
    from ..store import Result

PLACE = np.dtype([("time", "f8"), ("id", "i8"), ("position", "f8", 2), ("metre", "f8")])  # `metre` in position's units.
REACH = 2.5  # Metres by which another run may place someone elsewhere.
AROUND, MISSING_SHARE = 7, 0.45  # Of these many neighbours, so many may be gone if it is still the same moment.
CLEAR = 4.0  # Metres from everyone else, beyond which an anchor gets no safer.
SEARCH = 5.0  # Seconds around the moment asked for.
METRES_A_SECOND = 0.3  # The room around an anchor that is worth moving it by a second.
SWAP_MARGIN = 3.0  # Users notice a swap late, so its anchors keep this many seconds away.
PERSON = pc.field("role") != "ball"

Row = dict[str, Any]


def place_rows(rows: pa.Table) -> np.ndarray:
    """Of tracks, or of one camera's boxes."""
    column = {name: rows[name].to_numpy() for name in rows.column_names if name not in ("camera", "role", "team")}
    if "x" in column:
        position, metre = (column["x"], column["y"]), np.ones(len(rows))
    else:
        position = column["left"] + column["width"] / 2, column["top"] + column["height"]
        metre = np.maximum(column["height"], 1) / PERSON_HEIGHT
    return records(PLACE, time=column["time"], id=column["id"], position=np.column_stack(position), metre=metre)


def metres_between(places: np.ndarray, positions: np.ndarray) -> np.ndarray:
    return np.linalg.norm(places["position"] - positions, axis=-1) / places["metre"]


def anchors_for(result: "Result", edit: Edit) -> list[Anchor]:
    """Each pair says that two sightings are one person, which stays true if another run needs no correction."""
    if isinstance(edit, Swap):
        return _across_swap(result, edit)
    people = [edit.id, edit.other] if isinstance(edit, Join) else [edit.id]
    anchors = [_anchor(result, person, edit.time, Span()) for person in people]
    if None in anchors:
        raise InputError(f"this result has no id {people[anchors.index(None)]}")
    return list(filter(None, anchors))


def reanchored_swaps(result: "Result", swap: Swap) -> dict[str, Correction]:
    """Earlier swaps with an anchor beyond this new one, which shows it to be someone else: each with a nearer one."""
    moved = {}
    for key, earlier in result.ledger.items():
        if not (earlier and isinstance(earlier.edit, Swap)):
            continue
        side, between = int(swap.time > earlier.edit.time), Span(*sorted((swap.time, earlier.edit.time)))
        anchors = list(earlier.anchors)
        if between.holds(np.array(anchors[side].time)) or not (row := rows_at(result, anchors)[anchors[side]]):
            continue
        person = result.relabelling.person(row["id"], row["time"])
        if person in (swap.id, swap.other) and (nearer := _anchor(result, person, sum(between) / 2, between)):
            anchors[side] = nearer
            moved[key] = earlier.model_copy(update={"anchors": anchors})
    return moved


def kits_of(result: "Result") -> tuple[str, str] | None:
    teams = result.record.get("summary", {}).get("teams")
    return (teams["a"]["shirt"], teams["b"]["shirt"]) if teams else None


def relettered(result: "Result", correction: Correction) -> Edit:
    """The edit, with the letter that the kit it meant has now."""
    edit, then, now = correction.edit, correction.kits, kits_of(result)
    if not (isinstance(edit, Team) and edit.team and then and now):
        return edit
    is_swapped = np.dot(*(np.subtract(from_hex(a), from_hex(b)) for a, b in (then, now))) < 0
    return edit.model_copy(update={"team": "b" if edit.team == "a" else "a"}) if is_swapped else edit


def rows_at(result: "Result", anchors: list[Anchor]) -> dict[Anchor, Row | None]:
    """The stored row of the person at each anchor. None where there is nobody, or a doubt."""
    rate = result.match.rate
    ticks = {anchor: round(anchor.time * rate) for anchor in anchors if anchor.camera is None}
    tracks = result.stored_ticks(ticks.values()).filter(PERSON)

    def around(anchor: Anchor) -> pa.Table:
        if anchor.camera is None:
            return tracks.filter(pc.field("frame") == ticks[anchor])
        where = PERSON & (pc.field("camera") == anchor.camera)
        return result.stored("boxes", Span(anchor.time - 0.1, anchor.time + 0.1), where)

    return {anchor: _standing_at(anchor, around(anchor)) for anchor in anchors}


def _standing_at(anchor: Anchor, rows: pa.Table) -> Row | None:
    lateness = np.abs(rows["time"].to_numpy() - anchor.time)
    rows = rows.filter(lateness == lateness.min(initial=np.inf))
    places = place_rows(rows)
    away = metres_between(places, np.array([anchor.x, anchor.y]))
    nearest, second = np.sort(np.append(away, [np.inf, np.inf]))[:2]
    missing = sum(metres_between(places, np.array(place)).min(initial=np.inf) > REACH for place in anchor.around)
    fits = nearest <= REACH and second > 1.5 * nearest and missing <= len(anchor.around) * MISSING_SHARE
    return rows.slice(away.argmin(), 1).to_pylist()[0] if fits else None


def _across_swap(result: "Result", swap: Swap) -> list[Anchor]:
    for before, after in ((swap.id, swap.other), (swap.other, swap.id)):
        first = _anchor(result, before, swap.time - SWAP_MARGIN, Span(0, swap.time))
        then = _anchor(result, after, swap.time + SWAP_MARGIN, Span(swap.time, math.inf))
        if first and then:
            return [first, then]
    raise InputError(f"a swap needs one of ids {swap.id} and {swap.other} before {swap.time:g} s, and the other after")


def _anchor(result: "Result", person: int, time: float | None, span: Span) -> Anchor | None:
    """Near that time, where the person stands clear of the others."""
    own, camera = _sightings(result, person, time, span), None
    if not len(own):
        own = result.boxes(None, *span, id=person)
        if not len(own) or result.tracks(columns=["time"], id=person).num_rows:
            return None
        camera = own["camera"][0].as_py()
        own = own.filter(pc.field("camera") == camera)
    times = own["time"].to_numpy()
    moment = times[len(times) // 2] if time is None else times[np.abs(times - time).argmin()]
    near = span.cut_to(Span(moment - SEARCH, moment + SEARCH))
    places = place_rows((result.boxes(camera, *near) if camera else result.tracks(*near)).filter(PERSON))
    own, others = places[places["id"] == person], places[places["id"] != person]
    room = [metres_between(others[others["time"] == at["time"]], at["position"]).min(initial=CLEAR) for at in own]
    best = own[np.argmax(room - METRES_A_SECOND * np.abs(own["time"] - moment))]
    (x, y), others = best["position"].round(3).tolist(), others[others["time"] == best["time"]]
    around = others["position"][np.argsort(metres_between(others, best["position"]))[:AROUND]].round(1).tolist()
    return Anchor(time=best["time"], x=x, y=y, camera=camera, around=around)


def _sightings(result: "Result", person: int, time: float | None, span: Span) -> pa.Table:
    """The `time` of the person's tracks: those around that time if there are any, to spare reading the whole match."""
    near = span if time is None else span.cut_to(Span(time - SEARCH, time + SEARCH))
    own = result.tracks(*near, columns=["time"], id=person)
    return own if len(own) or near == span else result.tracks(*span, columns=["time"], id=person)
