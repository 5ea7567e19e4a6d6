"""The HTTP interface as an ASGI app. It needs no Ray, which only runs copies of it."""

from importlib.metadata import version

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from .guard import Guard
from .hub import Hub
from .metering import Metered
from .on_air import ClearRefusals
from .pages import Assets
from .problems import RESPONSES, explain_errors
from .routes import control, corrections, events, live, matches, overlays, pictures, site, statistics, tracks, video
from .services import Services
from .settings import Settings

DESCRIPTION = """Tracks, events and overlays of football matches.
Positions are metres from the centre spot, and times are seconds on the match clock.

`/api/matches/{match_id}/live` is a WebSocket, which OpenAPI cannot describe; see `docs/serving.md`."""


def create_app(settings: Settings, hub: Hub | None = None) -> FastAPI:
    app = FastAPIOffline(
        title="Touchline",
        version=version("touchline"),
        description=DESCRIPTION,
        responses=RESPONSES,
        redoc_url=None,
        static_url="/static/docs",
        favicon_url="/static/shared/icon.svg",
        redirect_slashes=False,
        # Spans hold URLs, and so tokens.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        swagger_ui_parameters={"validatorUrl": None},
    )
    app.state.services = services = Services(settings, hub or Hub())
    for subject in (tracks, pictures, live, matches, events, statistics, corrections, control, overlays, video, site):
        app.include_router(subject.router)
    app.mount("/static", Assets())
    explain_errors(app)
    app.add_middleware(Guard, tokens=settings.tokens)
    app.add_middleware(ClearRefusals)
    app.add_middleware(Metered, meter=services.meter)
    if settings.tokens:
        _describe_tokens(app)
    return app


def _describe_tokens(app: FastAPI) -> None:
    """The guard works outside the routes, where FastAPI does not see it."""
    description = app.openapi()
    description["components"]["securitySchemes"] = {
        "bearer": {"type": "http", "scheme": "bearer", "description": "The read token or the write token."},
        "query": {"type": "apiKey", "in": "query", "name": "token", "description": "The read token."},
    }
    description["security"] = [{"bearer": []}, {"query": []}]
