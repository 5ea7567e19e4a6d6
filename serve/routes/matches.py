"""The list of matches, and each one's description."""

from fastapi import APIRouter

from ..limits import MATCHES_SEARCHED_A_PAGE
from ..schemas import MatchDetail, MatchPage, MatchSummary
from ..services import TheMatch, TheServices
from .parameters import MATCH, PageSize, Text

router = APIRouter(tags=["Matches"])


@router.get("/api/matches")
def matches(services: TheServices, q: Text = "", limit: PageSize = 100, after: Text = "") -> MatchPage:
    """In order of their paths. `q` keeps those whose id, name or teams hold it; its pages may be short."""
    kept: list[MatchSummary] = []
    for looked_at, found in enumerate(services.store.walk(after.split("/") if after else ())):
        if len(kept) == limit or looked_at == max(limit, MATCHES_SEARCHED_A_PAGE):
            return MatchPage(matches=kept, next="/".join(found.path))
        summary = services.store.summary(found)
        words = [summary.id, summary.name, *(team.name for team in summary.teams.values())]
        kept += [summary] * any(q.casefold() in each.casefold() for each in words)
    return MatchPage(matches=kept, next=None)


@router.get(MATCH)
async def match(match: TheMatch) -> MatchDetail:
    """Its teams, pitch and times, and the health of its cameras."""
    return match.detail
