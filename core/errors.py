"""The errors that users are meant to read."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class InputError(ValueError):
    """Bad input. The message is one line that names the cause, and the command exits 2."""


class RunError(RuntimeError):
    """A run that started and could not finish. The command exits 1."""


def first_problem(error: "ValidationError") -> str:
    """As `cameras[2].fps: REASON`. Pydantic's own text would repeat the input, which may hold a password."""
    problem = error.errors(include_input=False)[0]
    # Pydantic also names the branch of a union that it tried.
    steps = [step for step in problem["loc"] if isinstance(step, int) or re.fullmatch(r"(?!str$)\w+", step)]
    place = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in steps)
    return ": ".join(filter(None, [place.lstrip("."), problem["msg"].removeprefix("Value error, ")]))


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import into the remedy."""
    try:
        yield
    except ImportError as error:
        raise InputError(
            f"{purpose} needs Touchline's '{extra}' extra ({error}); in the checkout, run: pip install '.[{extra}]'"
        ) from error
