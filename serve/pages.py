"""The files that browsers load."""

from functools import cache
from html import escape
from pathlib import Path

from fastapi import HTTPException
from fastapi.responses import HTMLResponse
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

STATIC = Path(__file__).parent / "static"
# Nothing is loaded from elsewhere and no inline script runs, whatever a name may hold.
POLICY = "default-src 'self'; img-src 'self' blob:; media-src blob:; base-uri 'none'; form-action 'self'"


class Assets(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=STATIC)

    async def get_response(self, path: str, scope: Scope) -> Response:
        if path.endswith(".html"):  # Pages come through `page`, with its policy.
            raise HTTPException(404, "Not Found")
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"  # Graphics systems would keep old scripts for days.
        return response


def page(name: str, settings: str = "", status: int = 200, may_be_framed: bool = False) -> HTMLResponse:
    """`settings` is JSON for the page's script."""
    policy = POLICY if may_be_framed else f"{POLICY}; frame-ancestors 'none'"
    text = _template(name).replace("{settings}", escape(settings))
    return HTMLResponse(text, status, {"Content-Security-Policy": policy, "Cache-Control": "no-store"})


@cache
def _template(name: str) -> str:
    return (STATIC / name / "index.html").read_text("utf-8")
