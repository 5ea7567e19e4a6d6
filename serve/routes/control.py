"""Steering a live match, as `touchline control` does."""

import asyncio
from typing import Literal

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel

from ...core.errors import InputError, RunError
from ...core.live.orders import AddCamera, MarkPeriod, NewCamera, Order, Plain, RemoveCamera, send
from ...core.match.spec import Seconds
from ..match import ServedMatch
from ..services import TheMatch
from .parameters import MATCH

router = APIRouter(prefix=f"{MATCH}/control", tags=["Control"])


class Done(BaseModel):
    detail: str


@router.post("/add-camera")
async def add_camera(match: TheMatch, camera: NewCamera) -> Done:
    """Take in another live camera, or one that was removed."""
    return await _sent(match, AddCamera(**camera.model_dump()))


@router.post("/remove-camera")
async def remove_camera(match: TheMatch, name: str) -> Done:
    return await _sent(match, RemoveCamera(name=name))


@router.post("/{edge}-period")
async def mark_period(match: TheMatch, edge: Literal["start", "end"], time: Seconds | None = None) -> Done:
    """At this match time, or now."""
    return await _sent(match, MarkPeriod(action="start-period" if edge == "start" else "end-period", time=time))


@router.post("/swap-teams")
async def swap_teams(match: TheMatch) -> Done:
    """Give each team the other's kit, for the whole match."""
    return await _sent(match, Plain(action="swap-teams"))


@router.post("/stop")
async def stop(match: TheMatch) -> Done:
    """End the match and finish its result."""
    return await _sent(match, Plain(action="stop"))


async def _sent(match: ServedMatch, order: Order) -> Done:
    try:
        return Done(detail=await asyncio.to_thread(send, match.result, order))
    except (InputError, RunError) as error:
        raise HTTPException(409 if isinstance(error, InputError) else 504, str(error)) from None
