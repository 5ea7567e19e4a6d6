"""The errors that users are meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Bad input. The message is one line that names the cause, and the command exits 2."""


class RunError(RuntimeError):
    """A run that started and could not finish. The command exits 1."""


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import into the remedy."""
    try:
        yield
    except ImportError as error:
        raise InputError(
            f"{purpose} needs Touchline's '{extra}' extra ({error}); in the checkout, run: pip install '.[{extra}]'"
        ) from error
