"""Who may ask: tokens, and the checks that keep foreign pages out."""

from secrets import compare_digest
from urllib.parse import urlsplit

from fastapi import HTTPException
from pydantic import SecretStr
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .limits import BODY_BYTES
from .problems import refusal
from .settings import Tokens, is_loopback

READING = ("GET", "HEAD", "OPTIONS")
# These hold no data. The viewer must load before it can ask for a token.
PUBLIC, PUBLIC_PREFIX = ("/", "/docs", "/openapi.json", "/healthz"), "/static/"
HEADERS = [(b"x-content-type-options", b"nosniff"), (b"referrer-policy", b"same-origin")]


class Guard:
    """ASGI middleware, so that it covers sockets and every route added later."""

    def __init__(self, app: ASGIApp, tokens: Tokens | None) -> None:
        self._app, self._tokens = app, tokens

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *HEADERS]
            await send(message)

        try:
            self._check(HTTPConnection(scope))
        except HTTPException as refused:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})  # Before the handshake, this is a 403.
            return await refusal(refused.status_code, refused.detail, refused.headers)(
                scope, receive, send_with_headers
            )
        return await self._app(scope, receive, send_with_headers)

    def _check(self, request: HTTPConnection) -> None:
        changes, is_socket = request.scope.get("method", "GET") not in READING, request.scope["type"] == "websocket"
        if self._tokens is None and not is_loopback(_host_name(request)):
            # A foreign name that resolves to this machine would make the foreign page our own origin.
            raise HTTPException(403, "without tokens, the server answers only to localhost and loopback addresses")
        # Browsers let any page read from a socket, so without tokens its origin is all there is to go by.
        if (changes or (is_socket and self._tokens is None)) and _is_foreign(request):
            raise HTTPException(403, "a request from a page of another origin is refused")
        path = request.scope["path"]
        if self._tokens and (changes or not (path in PUBLIC or path.startswith(PUBLIC_PREFIX))):
            _check_token(request, self._tokens, changes)
        if changes:
            _check_length(request)


def may_change(request: HTTPConnection, tokens: Tokens | None) -> bool:
    return tokens is None or _equals(_bearer(request), tokens.write)


def _check_token(request: HTTPConnection, tokens: Tokens, changes: bool) -> None:
    if may_change(request, tokens):
        return
    given = _bearer(request) or request.query_params.get("token", "")
    challenge = {"WWW-Authenticate": "Bearer"}
    if _equals(given, tokens.write):
        raise HTTPException(401, "the write token is taken only as 'Authorization: Bearer', never in a URL", challenge)
    if not _equals(given, tokens.read):
        raise HTTPException(401, "give a valid token, as ?token= or as 'Authorization: Bearer'", challenge)
    if changes:
        raise HTTPException(403, "this token only reads; a change needs the write token")


def _check_length(request: HTTPConnection) -> None:
    if "transfer-encoding" in request.headers:
        raise HTTPException(411, "a body needs a Content-Length")
    if int(request.headers.get("content-length", 0)) > BODY_BYTES:
        raise HTTPException(413, f"the body is over the limit of {BODY_BYTES >> 10} KB")


def _is_foreign(request: HTTPConnection) -> bool:
    """Programs send neither header, and are not pages."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2].lower() != request.headers.get("host", "").lower()


def _host_name(request: HTTPConnection) -> str:
    try:
        return urlsplit(f"//{request.headers.get('host', '')}").hostname or ""
    except ValueError:
        return ""


def _bearer(request: HTTPConnection) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _equals(given: str, token: SecretStr) -> bool:
    return compare_digest(given.encode(errors="replace"), token.get_secret_value().encode())
