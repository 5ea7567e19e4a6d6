"""Objects on S3, read as paths are. Requests go through boto3, so its credentials and settings apply."""

import io
import os
import posixpath
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, wraps
from pathlib import PurePosixPath
from threading import Lock
from typing import IO, Any, NamedTuple, ParamSpec, TypeVar

from pyarrow import fs

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")
LONGEST_OUTAGE = 300.0
# A reader asks for little after a seek, and for more and more as it reads on.
SMALLEST_RANGE, LARGEST_RANGE = 1 << 16, 8 << 20
CONNECTIONS = 32
_patient: list[None] = []
_making = Lock()


class Conflict(OSError):
    """The object is not as a conditional request expected."""


class Stat(NamedTuple):
    st_size: int
    st_mtime_ns: int
    tag: str


@contextmanager
def patience() -> Iterator[None]:
    """While this holds, the process's requests sit out an outage. Otherwise a wrong address is reported at once."""
    _patient.append(None)
    try:
        yield
    finally:
        _patient.pop()


def patient(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """`patience` as a decorator that Ray can pickle."""

    @wraps(function)
    def call(*arguments: Arguments.args, **options: Arguments.kwargs) -> Value:
        with patience():
            return function(*arguments, **options)

    return call


def _endpoint() -> str | None:
    return os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL")


@dataclass(frozen=True, order=True)
class S3Path:
    bucket: str
    key: str = ""
    # It travels to other nodes with the path. Credentials do not: each node has its own.
    endpoint: str | None = field(default_factory=_endpoint, compare=False)

    def __str__(self) -> str:
        return f"s3://{self.bucket}/{self.key}".rstrip("/")

    def __truediv__(self, name: str) -> "S3Path":
        return replace(self, key=posixpath.normpath(f"/{self.key}/{name}").lstrip("/"))

    @property
    def name(self) -> str:
        return self.key.rpartition("/")[2] or self.bucket

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix

    @property
    def parent(self) -> "S3Path":
        return self / ".."

    def absolute(self) -> "S3Path":
        return self

    def resolve(self) -> "S3Path":
        return self

    def is_relative_to(self, other: object) -> bool:
        return isinstance(other, S3Path) and f"{self}/".startswith(f"{other}/")

    def stat(self) -> Stat:
        head = self.request("head_object")
        return Stat(head["ContentLength"], round(head["LastModified"].timestamp() * 1e9), head["ETag"])

    def is_file(self) -> bool:
        try:
            # Some servers answer for a folder as for an empty object.
            return bool(self.key) and (self.stat().st_size > 0 or not self.is_dir())
        except FileNotFoundError:
            return False

    def is_dir(self) -> bool:
        try:
            return bool(self._page(MaxKeys=1).get("Contents")) or not self.key
        except FileNotFoundError:
            return False

    def exists(self) -> bool:
        return self.is_file() or self.is_dir()

    def iterdir(self) -> Iterator["S3Path"]:
        return (self / entry.base_name for entry in self.listing())

    def listing(self, recursive: bool = False, after: str = "") -> Iterator[fs.FileInfo]:
        """What lies under this prefix, a page at a time. The paths start with the bucket, as Arrow's do."""
        options = {} if recursive else {"Delimiter": "/"}
        options |= {"StartAfter": (self / after).key} if after else {}
        while True:
            page = self._page(**options)
            for folder in page.get("CommonPrefixes", ()):
                yield fs.FileInfo(f"{self.bucket}/{folder['Prefix'][:-1]}", fs.FileType.Directory)
            for each in (each for each in page.get("Contents", ()) if not each["Key"].endswith("/")):
                path = f"{self.bucket}/{each['Key']}"
                yield fs.FileInfo(path, fs.FileType.File, mtime=each["LastModified"], size=each["Size"])
            if not page.get("IsTruncated"):
                return
            options["ContinuationToken"] = page["NextContinuationToken"]

    def open(self, mode: str = "r", **text: Any) -> IO[Any]:
        """For reading. Only the ranges that are read are fetched."""
        binary = io.BufferedReader(_Ranges(self))
        return binary if "b" in mode else io.TextIOWrapper(binary, **text)

    def read_bytes(self, **options: str) -> bytes:
        return self._call(lambda client: client.get_object(Bucket=self.bucket, Key=self.key, **options)["Body"].read())

    def read_text(self, encoding: str = "utf-8") -> str:
        return self.read_bytes().decode(encoding)

    def upload(self, file: IO[bytes]) -> None:
        def put(client: Any) -> None:
            file.seek(0)
            client.put_object(Bucket=self.bucket, Key=self.key, Body=file)

        self._call(put)

    def request(self, operation: str, **options: Any) -> dict[str, Any]:
        return self._call(lambda client: getattr(client, operation)(Bucket=self.bucket, Key=self.key, **options))

    @property
    def arrow_system(self) -> fs.FileSystem:
        """For Arrow's filtered reads. It is made anew when the credentials have been renewed."""
        found = self._call(lambda _: (each := _session().get_credentials()) and each.get_frozen_credentials())
        return _arrow_system(self.bucket, self.endpoint, found and (found.access_key, found.secret_key, found.token))

    def _page(self, **options: Any) -> dict[str, Any]:
        prefix = self.key and f"{self.key}/"
        return self._call(lambda client: client.list_objects_v2(Bucket=self.bucket, Prefix=prefix, **options))

    def _call(self, send: Callable[[Any], Value]) -> Value:
        from botocore.exceptions import BotoCoreError, ClientError

        deadline = time.monotonic() + LONGEST_OUTAGE * bool(_patient)
        while True:
            try:
                with _making:
                    client = _client(self.endpoint)
                return send(client)
            except (BotoCoreError, ClientError) as error:
                translated = _translated(error, self)
                if not isinstance(translated, ConnectionError) or time.monotonic() >= deadline:
                    raise translated from None
            time.sleep(1)


def _translated(error: Exception, path: S3Path) -> OSError:
    from botocore import exceptions

    reply = getattr(error, "response", None) or {}
    status, reason = reply.get("ResponseMetadata", {}).get("HTTPStatusCode", 0), reply.get("Error", {}).get("Message")
    passing = (exceptions.ConnectionError, exceptions.HTTPClientError, exceptions.IncompleteReadError)
    kinds: dict[int, type[OSError]] = {403: PermissionError, 404: FileNotFoundError, 409: Conflict, 412: Conflict}
    kind = (
        ConnectionError if isinstance(error, passing) or status >= 500 or status == 429 else kinds.get(status, OSError)
    )
    return kind(status, " ".join(str(reason or error).split()), str(path))


@cache
def _session() -> Any:
    import boto3

    return boto3.Session()


@cache
def _client(endpoint: str | None) -> Any:
    from botocore.config import Config

    config = Config(
        connect_timeout=5,
        read_timeout=20,
        retries={"mode": "standard", "total_max_attempts": 2},
        max_pool_connections=CONNECTIONS,
        # Many servers other than Amazon's refuse the newer checksums.
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
    )
    return _session().client("s3", endpoint_url=endpoint, config=config)


@lru_cache(16)
def _arrow_system(bucket: str, endpoint: str | None, credentials: tuple[str, str, str | None] | None) -> fs.FileSystem:
    """Amazon is asked for the region only if it holds the bucket."""
    about = _client(endpoint).meta
    is_amazon = about.endpoint_url.endswith(".amazonaws.com")
    keys: dict[str, Any] = (
        dict(zip(("access_key", "secret_key", "session_token"), credentials, strict=True)) if credentials else {}
    )
    return fs.S3FileSystem(
        endpoint_override=None if is_amazon else about.endpoint_url,
        region=fs.resolve_s3_region(bucket) if is_amazon else about.region_name or "us-east-1",
        connect_timeout=5,
        request_timeout=20,
        **keys or {"anonymous": True},
    )


class _Ranges(io.RawIOBase):
    def __init__(self, path: S3Path) -> None:
        self._path, self._stat, self.name = path, path.stat(), path.name
        self._position = self._held_from = 0
        self._held = memoryview(b"")

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._position = max(offset + (0, self._position, self._stat.st_size)[whence], 0)
        return self._position

    def readinto(self, buffer: Any) -> int:
        if self._position >= self._stat.st_size:
            return 0
        if not 0 <= self._position - self._held_from < len(self._held):
            self._fetch(len(buffer))
        part = self._held[self._position - self._held_from :][: len(buffer)]
        buffer[: len(part)] = part
        self._position += len(part)
        return len(part)

    def _fetch(self, wanted: int) -> None:
        # A demuxer that wants one stream skips the other's packets, and is still reading on.
        reads_on = 0 <= self._position - self._held_from - len(self._held) <= len(self._held)
        size = max(min(2 * len(self._held) * reads_on, LARGEST_RANGE), SMALLEST_RANGE, wanted)
        last = min(self._position + size, self._stat.st_size) - 1
        self._held = memoryview(self._path.read_bytes(Range=f"bytes={self._position}-{last}", IfMatch=self._stat.tag))
        self._held_from = self._position
