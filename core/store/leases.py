"""Keeping a second run out of a result. A lease ends with its holder, so it survives `kill -9`."""

import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from email.utils import parsedate_to_datetime
from itertools import count
from pathlib import Path
from threading import Event, Lock, Thread

from filelock import FileLock, Timeout

from ..errors import InputError, RunError
from ..s3 import LONGEST_OUTAGE, Conflict, S3Path
from .folder import Folder
from .layout import LOCK, WORK

RENEWAL = 2.0
# A newcomer takes over a lease that it has watched for this long with no renewal. No two clocks are compared.
LIFETIME = 10.0
Confirm = Callable[[], None]


def lease(result: Folder) -> AbstractContextManager[Confirm]:
    """Gives a call that raises unless the lease is still held, for just before a write that others can see."""
    path = result.location
    return _on_disk(path) if isinstance(path, Path) else _on_s3(path)


@contextmanager
def _on_disk(path: Path) -> Iterator[Confirm]:
    try:
        (path / WORK).mkdir(parents=True, exist_ok=True)
        held = FileLock(path / WORK / LOCK).acquire(blocking=False)
    except Timeout:
        raise InputError(f"another run is writing {path}") from None
    except OSError as error:
        raise InputError(f"cannot write to {path}: {error.strerror}") from error
    with held:
        yield lambda: None


@contextmanager
def _on_s3(path: S3Path) -> Iterator[Confirm]:
    held, ended = _S3Lease(path), Event()
    try:
        held.take()
    except Conflict:
        raise InputError(f"another run is writing {path}") from None
    except OSError as error:
        raise InputError(f"cannot write to {path}: {error.strerror}") from error

    def keep() -> None:
        while not ended.wait(RENEWAL):
            with suppress(OSError, RunError):
                held.renew()

    Thread(target=keep, daemon=True).start()
    try:
        yield held.renew
    finally:
        ended.set()
        with suppress(OSError, RunError):  # It expires anyway.
            held.release()


class _S3Lease:
    """An object that is only ever written on condition that it is as last seen."""

    def __init__(self, result: S3Path) -> None:
        self._result, self._path = result, result / WORK / LOCK
        self._holder, self._renewals, self._tag, self._turn = uuid.uuid4().hex, count(), "", Lock()

    def take(self) -> None:
        try:
            head = self._path.request("head_object")
        except FileNotFoundError:
            return self._write(IfNoneMatch="*")
        age = parsedate_to_datetime(head["ResponseMetadata"]["HTTPHeaders"]["date"]) - head["LastModified"]
        deadline = time.monotonic() + LIFETIME * (age.total_seconds() < LONGEST_OUTAGE)
        while time.monotonic() < deadline:
            time.sleep(RENEWAL / 4)
            try:
                if self._path.stat().tag != head["ETag"]:
                    raise Conflict
            except FileNotFoundError:
                return self._write(IfNoneMatch="*")
        return self._write(IfMatch=head["ETag"])

    def renew(self) -> None:
        with self._turn:
            try:
                self._write(IfMatch=self._tag)
            except (Conflict, FileNotFoundError):
                raise RunError(f"another run has taken over {self._result}") from None

    def release(self) -> None:
        self.renew()
        with self._turn:
            self._path.request("delete_object")

    def _write(self, **condition: str) -> None:
        body = f"{self._holder} {next(self._renewals)}".encode()
        try:
            self._tag = self._path.request("put_object", Body=body, **condition)["ETag"]
        except Conflict:
            # A write whose answer was lost is repeated, and then conflicts with itself.
            tag = self._path.stat().tag
            if not self._path.read_bytes(IfMatch=tag).startswith(self._holder.encode()):
                raise
            self._tag = tag
