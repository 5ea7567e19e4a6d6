"""The viewer, and what the server says of itself."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, PlainTextResponse

from ..guard import may_change
from ..pages import page
from ..schemas import Health, Session
from ..services import TheServices

router = APIRouter(tags=["Server"])


@router.get("/", include_in_schema=False)
async def viewer() -> HTMLResponse:
    return page("viewer")


@router.get("/healthz")
async def health() -> Health:
    """Answers whenever a replica does, and needs no token."""
    return Health()


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
async def metrics(services: TheServices) -> PlainTextResponse:
    """Requests and their times over all replicas, and the health of live cameras, for Prometheus."""
    await services.meter.send()
    return PlainTextResponse(await services.hub.metrics() + await services.camera_metrics.text())


@router.get("/api/session")
async def session(request: Request, response: Response, services: TheServices) -> Session:
    """What the caller's token allows."""
    tokens, response.headers["Cache-Control"] = services.settings.tokens, "no-store"
    return Session(
        may_change=may_change(request, tokens), read_token=tokens.read.get_secret_value() if tokens else None
    )
