"""The `live` socket: frames as they fall due, and the operator's switches."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field

from .. import limits
from ..playout import Playout
from ..services import Services, TheServices
from ..tails import LiveMatch
from .parameters import MATCH, Seconds
from .replies import json_text

router = APIRouter(prefix=MATCH)
INTERVAL = 0.1
REFUSED, TRY_AGAIN = 4000, 1013  # To the first is added the HTTP status.


class LiveOptions(BaseModel):
    start: Seconds | None = None
    since: float | None = Field(None, ge=0, allow_inf_nan=False)  # When `start` was, in seconds since 1970.
    follow: bool | None = None
    history: float = Field(0, ge=0, le=limits.DELAY_SECONDS + limits.MOVING_TRAIL_SECONDS)
    frames: bool = True


@router.websocket("/live")
async def live(
    socket: WebSocket, match_id: str, services: TheServices, options: Annotated[LiveOptions, Query()]
) -> None:
    await socket.accept()
    tasks = [asyncio.create_task(each) for each in (_serve(socket, match_id, services, options), _hang_up(socket))]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        with suppress(WebSocketDisconnect):
            done.pop().result()
    finally:
        for task in tasks:
            task.cancel()


async def _hang_up(socket: WebSocket) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass


async def _serve(socket: WebSocket, match_id: str, services: Services, options: LiveOptions) -> None:
    try:
        await _push(socket, match_id, services, options)
    except HTTPException as refused:
        await socket.close(REFUSED + refused.status_code, refused.detail.encode()[:120].decode(errors="ignore"))
    except OSError:
        await socket.close(TRY_AGAIN, "the store could not be read")


async def _push(socket: WebSocket, match_id: str, services: Services, options: LiveOptions) -> None:
    follow = options.start is None if options.follow is None else options.follow
    match = await services.store.match(match_id)
    playout = Playout(match, options.start, follow, options.history, options.since)
    while True:
        step = playout.step(match)
        message = {
            "status": match.detail.status,
            "revision": match.detail.revision,
            "clock": round(step.clock, 3),
            "lag": step.lag,
            "end": match.span.end,
            "replay": isinstance(match, LiveMatch) and match.tail.replay,
            "teams": match.detail.teams,
            "overlays": await services.switches.get(match_id),
            "frames": await match.frames(step.ticks) if options.frames else [],
        }
        await socket.send_text(json_text(message).decode())
        if isinstance(match, LiveMatch) and not step.behind:
            match = await services.store.tails.after(match, INTERVAL)
        else:
            await asyncio.sleep(0.005 if step.behind else INTERVAL)
            match = await services.store.match(match_id)
