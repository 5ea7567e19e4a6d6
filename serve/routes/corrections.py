"""Corrections of who is who. The guard lets only the holder of the write token, or a local page, change them."""

import asyncio
from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Path, Query

from ...core.corrections import Edit, Outcome
from ...core.corrections.ledger import KEY
from ...core.store import Result
from ..services import MatchId, Services, TheMatch, TheServices
from .parameters import MATCH

router = APIRouter(prefix=f"{MATCH}/corrections", tags=["Corrections"])
Revision = Annotated[str | None, Query(max_length=200, description="The match's, when its ids were read.")]


@router.get("")
async def corrections(match: TheMatch) -> list[Outcome]:
    """In the order made. Those that no longer fit the tracks are `unfit`, and change nothing."""
    return match.result.corrections


@router.post("", status_code=201)
async def correct(
    match_id: MatchId, edit: Annotated[Edit, Body()], services: TheServices, revision: Revision = None
) -> Outcome:
    """Name a person, change their team, join two ids, or swap two from a moment on."""
    result = (await services.store.fresh_match(match_id)).result
    if revision not in (None, result.revision):
        raise HTTPException(409, "the match has been corrected or run again meanwhile; check its ids and try again")
    return (await _changed(services, match_id, lambda: result.correct(edit))).corrections[-1]


@router.delete("/{key}", status_code=204)
async def undo(match_id: MatchId, key: Annotated[str, Path(pattern=f"^{KEY}$")], services: TheServices) -> None:
    """Any one may be undone; the others stay."""
    result = (await services.store.fresh_match(match_id)).result
    if key not in result.ledger:
        raise HTTPException(404, f"this match has no correction {key}")
    await _changed(services, match_id, lambda: result.undo(key))


async def _changed(services: Services, match_id: str, change: Callable[[], Result]) -> Result:
    try:
        result = await asyncio.to_thread(change)
    except (PermissionError, FileExistsError, NotADirectoryError):
        raise HTTPException(403, "the server may not write to this result's corrections") from None
    except OSError:
        raise HTTPException(503, "nothing was changed: the store is read-only, full or out of reach") from None
    await services.store.fresh_match(match_id)
    return result
