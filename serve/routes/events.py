"""A match's events, the broadcast's index, and the search for events across the store."""

import math
from contextlib import suppress
from typing import Annotated, Any

import pyarrow as pa
import pyarrow.compute as pc
from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from pydantic import BaseModel, Field

from ...core.match.spec import TeamKey
from ...core.match.timeline import Span
from ...core.store.record import read_record
from ...core.store.result import checked_result
from ..describing import reading_record
from ..limits import MATCHES_SEARCHED_A_PAGE
from ..problems import check_order
from ..schemas import Event, EventKind, EventPage, FoundEvent, ShotRow, SoundRow
from ..services import TheMatch, TheServices
from ..store import Found
from .parameters import MATCH, PageSize, PersonId, Seconds, Share, Text
from .replies import ARROW_TOO, table_reply

router = APIRouter(tags=["Events"])


class Search(BaseModel):
    kind: EventKind | None = None
    team: TeamKey | None = None
    min_score: Share | None = None
    q: Text = Field("", description="Only matches whose id holds this.")
    limit: PageSize = 100
    after: Text = Field("0:", pattern=r"^[0-9]{1,9}:")


async def _span(start: Seconds = 0, end: Seconds | None = None) -> Span:
    """Not cut to the tracks, since a programme can outlast the cameras."""
    check_order(start, end)
    return Span(start, math.inf if end is None else end)


AnySpan = Annotated[Span, Depends(_span)]


@router.get(f"{MATCH}/events", response_model=list[Event], responses=ARROW_TOO)
async def events(
    request: Request,
    match: TheMatch,
    span: AnySpan,
    kind: EventKind | None = None,
    team: TeamKey | None = None,
    id: PersonId | None = None,
) -> Response:
    """Those that overlap the range, in time order."""
    analysis = await match.analysis() if match.result.relabelling.changes_play else None
    wanted: dict[str, Any] = {"kind": kind, "team": team, "id": id, "analysis": analysis}
    return await table_reply(request, lambda: match.result.events(*span, **wanted))


@router.get(f"{MATCH}/sound", response_model=list[SoundRow], responses=ARROW_TOO)
async def sound(request: Request, match: TheMatch, span: AnySpan) -> Response:
    """Each second of the broadcast, with the level of the crowd."""
    return await table_reply(request, lambda: match.result.sound(*span))


@router.get(f"{MATCH}/shots", response_model=list[ShotRow], responses=ARROW_TOO)
async def shots(request: Request, match: TheMatch, span: AnySpan) -> Response:
    """The broadcast's shots that overlap the range."""
    return await table_reply(request, lambda: match.result.shots(*span))


@router.get("/api/events")
def search(services: TheServices, wanted: Annotated[Search, Query()]) -> EventPage:
    """Events of every readable match, in order of match and time."""
    skip, _, path = wanted.after.partition(":")
    first, kept = tuple(path.split("/")) if path else (), list[FoundEvent]()
    for looked_at, found in enumerate(services.store.walk(first)):
        taken = int(skip) if found.path == first else 0
        if looked_at == MATCHES_SEARCHED_A_PAGE:
            return EventPage(events=kept, next=f"0:{'/'.join(found.path)}")
        if wanted.q.casefold() in found.id.casefold() and (matching := _matching(found, wanted)):
            rows, room = matching.slice(taken), wanted.limit - len(kept)
            kept += [FoundEvent(match=found.id, **row) for row in rows.slice(0, room).to_pylist()]
            if len(rows) > room:
                return EventPage(events=kept, next=f"{taken + room}:{'/'.join(found.path)}")
    return EventPage(events=kept, next=None)


def _matching(found: Found, wanted: Search) -> pa.Table | None:
    """None for a match that cannot be read, which must not spoil the search of the others."""
    with suppress(HTTPException, PermissionError), reading_record(found.id, found.folder.root):
        result = checked_result(found.folder, read_record(found.folder), found.id)
        rows = result.events(kind=wanted.kind, team=wanted.team)
        return rows if wanted.min_score is None else rows.filter(pc.field("score") >= wanted.min_score)
    return None
