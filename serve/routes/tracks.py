"""Positions and boxes."""

import asyncio

from fastapi import APIRouter, HTTPException, Request, Response

from ...core.match.spec import TeamKey
from ...core.match.timeline import Span
from .. import limits
from ..match import ServedMatch
from ..schemas import BoxRow, Frame, TrackRow
from ..services import TheMatch
from .parameters import MATCH, PersonId, Seconds, Text
from .replies import ARROW_TOO, json_reply, json_text, table_reply, wants_arrow

router = APIRouter(prefix=MATCH, tags=["Tracks"])
TABLE_LIMITS = f"At most {limits.JSON_SECONDS} s as JSON, or {limits.ARROW_SECONDS} s as Arrow by `Accept`."


@router.get("/frame", response_model=Frame)
async def frame(match: TheMatch, time: Seconds | None = None) -> Response:
    """Everyone at the tick nearest `time`; by default at the latest."""
    tick = match.tick_at(time)
    return json_reply((await match.frames(range(tick, tick + 1)))[0])


@router.get("/frames", response_model=list[Frame], description=f"Each tick of at most {limits.FRAMES_SECONDS} s.")
async def frames(match: TheMatch, start: Seconds | None = None, end: Seconds | None = None) -> Response:
    ticks, texts = match.ticks_of(match.within(start, end, limits.FRAMES_SECONDS)), []
    for first in range(0, len(ticks), 25):
        texts.append(json_text(await match.frames(ticks[first : first + 25]))[1:-1])
        await asyncio.sleep(0)  # Lets other requests in.
    return Response(b"[" + b",".join(texts) + b"]", media_type="application/json")


@router.get("/tracks", response_model=list[TrackRow], responses=ARROW_TOO, description=TABLE_LIMITS)
async def tracks(
    request: Request,
    match: TheMatch,
    start: Seconds | None = None,
    end: Seconds | None = None,
    team: TeamKey | None = None,
    id: PersonId | None = None,
) -> Response:
    span = _table_span(request, match, start, end)
    return await table_reply(request, lambda: match.tracks(span, team, id))


@router.get("/boxes", response_model=list[BoxRow], responses=ARROW_TOO, description=TABLE_LIMITS)
async def boxes(
    request: Request,
    match: TheMatch,
    camera: Text | None = None,
    start: Seconds | None = None,
    end: Seconds | None = None,
) -> Response:
    if camera is not None and camera not in match.detail.cameras:
        raise HTTPException(404, f"this match has no camera {camera!r}")
    span = _table_span(request, match, start, end)
    return await table_reply(request, lambda: match.result.boxes(camera, *span))


def _table_span(request: Request, match: ServedMatch, start: float | None, end: float | None) -> Span:
    span = match.within(start, end, limits.ARROW_SECONDS if wants_arrow(request) else limits.JSON_SECONDS)
    return Span(span.start - 1e-6, span.end - 1e-6)
