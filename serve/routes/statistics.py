"""Statistics, possession and the match report."""

import asyncio
from typing import Any

import pyarrow.compute as pc
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse

from ...core.analysis import statistics
from ...core.analysis.analysis import Analysis
from ...core.export.report import POLICY, report_of
from ...core.match.timeline import Span
from ..match import ServedMatch
from ..schemas import Spell, Stats
from ..services import TheMatch, TheServices
from .parameters import MATCH, Seconds
from .replies import ARROW_TOO, json_reply, table_reply

router = APIRouter(prefix=MATCH, tags=["Statistics"])


@router.get("/stats", response_model=Stats)
async def stats(
    match: TheMatch,
    start: Seconds | None = None,
    end: Seconds | None = None,
    periods: bool = Query(True, description="Give each period's figures too."),
) -> Response:
    """The figures of each person and team within the periods, to the nearest second of the range."""
    span, analysis = match.within(start, end), await match.analysis()
    return await asyncio.to_thread(lambda: json_reply(_stats(match, analysis, span, periods)))


@router.get("/possession", response_model=list[Spell], responses=ARROW_TOO)
async def possession(
    request: Request, match: TheMatch, start: Seconds | None = None, end: Seconds | None = None
) -> Response:
    """Each spell in which a team has the ball, cut to the range."""
    span, analysis = match.within(start, end), await match.analysis()
    return await table_reply(request, lambda: analysis.possession(span))


@router.get("/report.html", response_class=Response, responses={200: {"content": {"text/html": {}}}})
async def report(match: TheMatch, services: TheServices) -> HTMLResponse:
    """The match report, as one file that needs no server."""
    analysis, stays = await match.analysis(), await match.stays(match.ticks)
    text = await services.painted(lambda: report_of(match.result, analysis, stays))
    return HTMLResponse(text, headers={"Content-Security-Policy": POLICY, "Cache-Control": "no-store"})


def _stats(match: ServedMatch, analysis: Analysis, span: Span, with_periods: bool) -> dict[str, Any]:
    """As `schemas.Stats`."""
    periods = []
    if with_periods:
        people, teams = match.result.stats(*span, by_period=True, analysis=analysis)
        for number in teams["period"].unique().to_pylist():
            own = statistics.Stats(*(table.filter(pc.field("period") == number) for table in (people, teams)))
            periods.append({"period": number, **_sheet(own, span.cut_to(analysis.periods[number]))})
    return _sheet(match.result.stats(*span, analysis=analysis), span) | {"periods": periods}


def _sheet(stats: statistics.Stats, span: Span) -> dict[str, Any]:
    people, teams = (table.drop_columns("period").to_pylist() for table in stats)
    return {**span._asdict(), "people": people, "teams": {team.pop("team"): team for team in teams}}
