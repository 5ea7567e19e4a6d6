"""Refusals. Each is JSON with one sentence, `detail`, that names the cause."""

from collections.abc import Mapping
from typing import Any

import av
import pyarrow as pa
from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from ..core.errors import InputError


class Problem(BaseModel):
    detail: str


RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "Refused; `detail` names the cause."},
    503: {"model": Problem, "description": "The store cannot be reached."},
}


def bad_request(detail: str) -> HTTPException:
    return HTTPException(422, detail)


def check_order(start: float | None, end: float | None) -> None:
    if start is not None and end is not None and end <= start:
        raise bad_request(f"end ({end:g}) must be after start ({start:g})")


def refusal(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"detail": detail}, status, headers)


def explain_errors(app: FastAPI) -> None:
    """Libraries' own messages hold paths of this machine, so they are not passed on."""

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        faults = (f"{'.'.join(map(str, fault['loc'][1:] or fault['loc']))}: {fault['msg']}" for fault in error.errors())
        return refusal(422, "; ".join(faults)[:500])

    @app.exception_handler(InputError)
    async def bad_input(_: Request, error: InputError) -> JSONResponse:
        return refusal(422, str(error))

    @app.exception_handler(pa.ArrowInvalid)
    @app.exception_handler(av.InvalidDataError)
    @app.exception_handler(FileNotFoundError)
    async def damaged(_: Request, __: Exception) -> JSONResponse:
        return refusal(409, "a file of this result is missing or damaged")

    @app.exception_handler(PermissionError)
    async def outside(_: Request, __: Exception) -> JSONResponse:
        return refusal(403, "a file of this result lies outside the store, or may not be read")

    @app.exception_handler(OSError)
    async def unreachable(_: Request, __: Exception) -> JSONResponse:
        return refusal(503, "the store could not be read; try again", {"Retry-After": "2"})
