"""From `run.json` to what clients are told. Sources and paths are left out."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, get_args

import cv2
import numpy as np
from fastapi import HTTPException

from ..core.drawing.palette import team_colours, to_hex
from ..core.drawing.plan_view import plan_lines
from ..core.errors import InputError
from ..core.match.spec import LONGEST_MATCH, Match, Pitch, TeamKey
from ..core.match.timeline import Span
from ..core.store import Result
from .schemas import MatchDetail, MatchSummary, Stretch, TeamInfo


@contextmanager
def reading_record(match_id: str, root: str) -> Iterator[None]:
    """Anyone who can write to the store can put anything in a `run.json`."""
    try:
        yield
    except InputError as error:
        raise HTTPException(409, str(error).replace(root, match_id)) from None
    except (LookupError, TypeError, ValueError, AttributeError):
        raise HTTPException(409, f"the run.json of {match_id} is damaged") from None


def summary_of(match_id: str, record: dict[str, Any]) -> MatchSummary:
    match, colours = Match.model_validate(record["match"]), team_colours(record)
    teams = {key: TeamInfo(name=match.teams.name_of(key), colour=to_hex(colours[key])) for key in get_args(TeamKey)}
    return MatchSummary(
        id=match_id,
        name=match.name,
        status=record["status"],
        problem="its run stopped before the end; run the same command again" if "error" in record else None,
        started=record["timings"]["started"],
        duration=record["summary"]["end"] - record["summary"]["start"] if record["published"] else None,
        teams=teams if match.cameras else {},
    )


def detail_of(match_id: str, result: Result, span: Span) -> MatchDetail:
    record, match = result.record, result.match
    if not 0 <= span.start <= max(span) <= 2 * LONGEST_MATCH:
        raise InputError(f"the times of {match_id} lie outside any match")
    files = (record.get("broadcast") or {}).get("files")
    return MatchDetail(
        **summary_of(match_id, record).model_dump(),
        start=span.start,
        end=max(span),
        rate=match.rate,
        pitch=match.pitch,
        lines=lines_of(match.pitch),
        periods=match.periods,
        cameras=record["cameras"],
        broadcast=Stretch(start=max(files[0]["start"], 0), end=files[-1]["end"]) if files else None,
        warnings=record["warnings"],
        revision=result.revision,
        names=result.names,
    )


@lru_cache(8)
def lines_of(pitch: Pitch) -> list[Any]:
    """With no more points than a flat drawing needs."""
    return [_simplified(line).round(2).tolist() for line in plan_lines(pitch)]


def _simplified(line: np.ndarray) -> np.ndarray:
    # OpenCV would drop the last side of a line that ends where it began.
    return np.vstack([cv2.approxPolyDP(line[:-1].astype(np.float32), 0.01, False)[:, 0], line[-1]])
