"""The transparent pages, and the operator's switches for them."""

import json
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import HTMLResponse

from ..pages import page
from ..problems import bad_request
from ..schemas import Switch, View
from ..services import MatchId, TheMatch, TheServices
from .options import PageOptions
from .parameters import MATCH, Seconds

router = APIRouter(tags=["Overlays"])
WAITING = {"description": "No such match yet. The page stays clear until there is.", "content": {"text/html": {}}}


@router.get("/overlay/{match_id}/{view}", responses={200: {"content": {"text/html": {}}}, 404: WAITING})
async def overlay_page(
    match_id: MatchId, view: View, services: TheServices, options: Annotated[PageOptions, Query()]
) -> HTMLResponse:
    """For the browser source of OBS, vMix or CasparCG."""
    last = options.end if options.time is None else options.time
    if options.start is not None and last is not None and last <= options.start:
        raise bad_request("start must be before time and end")
    if view == "player" and not options.id:
        raise bad_request("the player view needs the id of a person")
    settings, status = {"match": match_id, "view": view, **options.model_dump()}, 200
    try:
        match = await services.store.match(match_id)
    except HTTPException as refused:
        if refused.status_code != 404:
            raise
        # Graphics are set up before the match starts, and an error's text would go on air.
        settings["problem"], status = refused.detail, 404
    else:
        if not match.is_running:
            match.within(options.start, options.end)
            match.tick_at(options.time)
    return page("overlay", json.dumps(settings), status, may_be_framed=True)


@router.get(f"{MATCH}/overlays")
async def switches(match: TheMatch, services: TheServices) -> dict[View, Switch]:
    """What the operator last said of each view."""
    return await services.hub.switches(match.id)


@router.post(f"{MATCH}/overlays/{{view}}/{{action}}")
async def switch(
    view: View, action: Literal["show", "hide"], match: TheMatch, services: TheServices, time: Seconds | None = None
) -> Switch:
    """Show or hide every page of this view. With `time`, they also play on from that match time."""
    if time is not None:
        match.tick_at(time)
    return await services.hub.switch(match.id, view, action == "show", time)
