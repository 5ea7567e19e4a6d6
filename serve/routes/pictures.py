"""The three views as RGBA PNG."""

import math
from collections.abc import Callable
from typing import Annotated

import numpy as np
from fastapi import APIRouter, Query, Response

from ...core.drawing.dots import Look
from ...core.drawing.heat import heat_of
from ...core.drawing.palette import team_colours
from ...core.drawing.plan_view import PlanView, plan_size
from ...core.drawing.who import Who
from ...core.media.writer import encode_png
from ...core.store.marks import between
from .. import limits
from ..match import ServedMatch
from ..problems import bad_request
from ..schemas import PlanKind
from ..services import Services, TheMatch, TheServices
from .options import PictureOptions
from .parameters import MATCH

router = APIRouter(prefix=MATCH, tags=["Overlays"])
Painter = Callable[[PlanView], np.ndarray]


class Png(Response):
    media_type = "image/png"


@router.get("/overlays/{view}.png", response_class=Response, responses={200: {"content": {"image/png": {}}}})
async def picture(
    view: PlanKind, match: TheMatch, services: TheServices, options: Annotated[PictureOptions, Query()]
) -> Png:
    """Positions at a moment, the trails that lead up to it, or the heat map until then."""
    if not any(camera.position for camera in match.detail.cameras.values()):
        raise bad_request(f"{match.id} has no tracks in metres, since no camera was placed on the pitch")
    ticks = _ticks(view, match, options)
    paint = await (_heat(match, ticks, options) if view == "heatmap" else _people(view, match, ticks, options))
    plan = await _plan(services, match, options)
    return Png(await services.painted(lambda: encode_png(paint(plan))), headers={"Cache-Control": "no-cache"})


def _ticks(view: PlanKind, match: ServedMatch, options: PictureOptions) -> range:
    """Those that the picture draws on. The last is the moment shown."""
    if options.time is not None and options.end is not None:
        raise bad_request("give either time or end, not both")
    last, ticks = match.tick_at(options.time), match.ticks_of(match.within(options.start, options.end))
    ticks = range(ticks.start, min(ticks.stop, last + 1))
    if not ticks:
        raise bad_request("the range holds no tick; start must be before time or end")
    if view == "positions":
        return ticks[-1:]
    if view == "trails" and options.start is None:
        return ticks[-round(options.trail * match.rate) - 1 :]
    if view == "trails" and len(ticks) - 1 > limits.TRAIL_SECONDS * match.rate:
        raise bad_request(f"the range is over the limit of {limits.TRAIL_SECONDS} s for trails; use the heat map")
    return ticks


async def _people(view: PlanKind, match: ServedMatch, ticks: range, options: PictureOptions) -> Painter:
    marks = await match.marks(ticks)
    colours = team_colours(match.result.record, {"a": options.colour_a, "b": options.colour_b})
    look = Look(colours, options.labels, match.result.names)

    def paint(plan: PlanView) -> np.ndarray:
        shown = Who(options.team, options.id).shown(marks)
        if view == "positions":
            return plan.positions(shown, look)
        return plan.trails(between(shown, ticks[-1], ticks.stop), shown, look)

    return paint


async def _heat(match: ServedMatch, ticks: range, options: PictureOptions) -> Painter:
    stays, who = await match.stays(ticks), Who(options.team, options.id)
    return lambda plan: plan.heatmap(heat_of(stays, who, match.pitch, options.facing), options.bare)


async def _plan(services: Services, match: ServedMatch, options: PictureOptions) -> PlanView:
    if math.prod(plan_size(match.pitch, options.width)) > limits.MOST_PIXELS:
        raise bad_request(f"at that width the picture is over the limit of {limits.MOST_PIXELS:,} pixels")
    key = match.pitch, options.width, options.opacity
    return await services.plans.get(key, lambda: services.painted(lambda: PlanView(*key)))
