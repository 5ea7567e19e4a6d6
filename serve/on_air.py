"""Keeping refusals off the air: a browser source would show their text."""

import json
from html import escape

from starlette.datastructures import Headers
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

CLEAR_PAGE = """<!doctype html><meta http-equiv="refresh" content="2"><title>{0}</title>
<body data-state="refused" data-problem="{0}"></body>"""


class ClearRefusals:
    """A browser that asks for an overlay gets a clear page that tries again. Programs still get the JSON."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_overlay = scope["type"] == "http" and scope["path"].startswith("/overlay/")
        if not (is_overlay and "text/html" in Headers(scope=scope).get("accept", "")):
            return await self._app(scope, receive, send)
        refused = None

        async def send_clear(message: Message) -> None:
            nonlocal refused
            if message["type"] == "http.response.start":
                is_json = Headers(raw=message["headers"]).get("content-type") == "application/json"
                refused = message["status"] if is_json else None
            if refused is None:
                await send(message)
            elif message["type"] == "http.response.body":
                page = CLEAR_PAGE.format(escape(json.loads(message["body"])["detail"]))
                await HTMLResponse(page, refused, {"Cache-Control": "no-store"})(scope, receive, send)

        return await self._app(scope, receive, send_clear)
