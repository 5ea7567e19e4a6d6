"""Cameras and the programme, as video that a browser plays."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Response
from fastapi.responses import StreamingResponse

from ...core.broadcast.feed import FeedFile
from ...core.match.timeline import Span
from ..clips import clip
from ..footage import drift_of, open_footage, sources_of
from ..limits import CLIP_SECONDS, CLIPS_AT_ONCE, NARROWEST
from ..match import ServedMatch
from ..problems import bad_request
from ..schemas import Footage
from ..services import Services, TheMatch, TheServices
from .parameters import MATCH, Seconds, Text

router = APIRouter(prefix=MATCH, tags=["Video"])


async def _seat(services: TheServices) -> AsyncIterator[None]:
    """Held until the reply has ended."""
    if services.open_clips >= CLIPS_AT_ONCE:
        raise HTTPException(429, f"{CLIPS_AT_ONCE} clips are being made, which is the limit", {"Retry-After": "2"})
    services.open_clips += 1
    try:
        yield
    finally:
        services.open_clips -= 1


@router.get("/footage")
def footage(match: TheMatch, services: TheServices) -> list[Footage]:
    """The cameras that have video, then the programme."""
    return [_described(services, match, camera) for camera, _ in sources_of(match.result)]


@router.get(
    "/video.mp4",
    response_class=Response,
    responses={200: {"content": {"video/mp4": {}}}},
    dependencies=[Depends(_seat)],
    description=f"At most {CLIP_SECONDS} s of a camera, or with none of the programme, as fragmented H.264.",
)
async def video(
    match: TheMatch,
    services: TheServices,
    start: Seconds,
    end: Seconds,
    camera: Text | None = None,
    width: Annotated[int, Query(ge=NARROWEST, le=1920, description="The most pixels on the longer side.")] = 1280,
) -> StreamingResponse:
    if not 0 < end - start <= CLIP_SECONDS:
        raise bad_request(f"end must be after start, by no more than the limit of {CLIP_SECONDS} s")
    files = await asyncio.to_thread(_files, services, match, camera)
    fragments = await asyncio.to_thread(clip, files, Span(start, end), width, drift_of(match.result, camera))
    return StreamingResponse(_encoded(services, fragments), media_type="video/mp4")


def _files(services: Services, match: ServedMatch, camera: str | None) -> list[FeedFile]:
    """Only the programme is heard."""
    files = open_footage(match.result, camera, services.media)
    return files if camera is None else [replace(file, sound=None) for file in files]


def _described(services: Services, match: ServedMatch, camera: str | None) -> Footage:
    try:
        return Footage(camera=camera, sound=any(file.sound for file in _files(services, match, camera)))
    except HTTPException as refused:
        return Footage(camera=camera, problem=refused.detail)


async def _encoded(services: Services, fragments: Iterator[bytes]) -> AsyncIterator[bytes]:
    loop = asyncio.get_running_loop()
    while (fragment := await loop.run_in_executor(services.encoders, next, fragments, None)) is not None:
        yield fragment
