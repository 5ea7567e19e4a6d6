"""Which video a result may show. Its `run.json` can name any file, so the name alone allows nothing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from threading import Condition

import av
from cachetools import LRUCache, cached
from fastapi import HTTPException
from pydantic import ValidationError

from ..core.broadcast.feed import FeedFile, open_feed
from ..core.errors import InputError
from ..core.match.locations import AnyPath, locate, video_files
from ..core.match.spec import Broadcast
from ..core.media.files import open_container
from ..core.s3 import S3Path
from ..core.store import Result, open_result
from ..core.store.fingerprint import digest, file_digest
from ..core.store.folder import Folder
from ..core.store.layout import RECORD
from .limits import PROBED_SOURCES

# Not playlists, which would lead FFmpeg on to other files.
CONTAINERS = "mov,matroska,avi,mpeg,mpegvideo,mpegts,mxf,flv,asf,wav,w64,flac,ogg,mp3,aac,ac3,eac3,aiff"
NOT_ALLOWED = "the video is missing or lies outside the store; start the server with --media and the video's folder"


def sources_of(result: Result) -> Iterator[tuple[str | None, Broadcast]]:
    """Each camera that has video, then the programme as None."""
    for camera in result.match.cameras:
        if camera.source is not None:
            offset = result.record["cameras"].get(camera.name, {}).get("offset")
            yield camera.name, Broadcast(source=camera.source, offset=offset)
    if result.match.broadcast:
        yield None, result.match.broadcast


def open_footage(result: Result, camera: str | None, allowed: Sequence[AnyPath]) -> list[FeedFile]:
    source = dict(sources_of(result)).get(camera)
    if source is None:
        raise HTTPException(404, f"this match has no video of {f'a camera {camera!r}' if camera else 'a programme'}")
    paths = _files(result, source)
    # The same answer whether or not a file exists, so that nobody can look around the disk.
    if not paths or not all(_is_within(path, allowed) and path.is_file() for path in paths):
        raise HTTPException(403, NOT_ALLOWED)
    try:
        files = _probed(source, result.record["folder"], paths)
    except (InputError, av.FFmpegError):
        raise HTTPException(409, "the video cannot be read") from None
    # Files with one offset follow each other on the camera's clock.
    drift = 0.0 if isinstance(source.offset, list) else drift_of(result, camera)
    return [replace(file, start=file.start + drift * (file.start - files[0].start)) for file in files]


def drift_of(result: Result, camera: str | None) -> float:
    return next((each.drift for each in result.match.cameras if each.name == camera), None) or 0.0


def own_footage(store: str) -> list[AnyPath]:
    """Whoever names one result means its footage too. No request can add to this list."""
    with suppress(LookupError, TypeError, ValidationError):  # The server says what is wrong with the record.
        return proven_footage(open_result(store)) if Folder.at(store).has(RECORD) else []
    return []


def proven_footage(result: Result) -> list[AnyPath]:
    """The very files that a result was made from. Only someone who had a file can have written its digest."""
    proven = []
    for camera, source in sources_of(result):
        paths = [path for path in _files(result, source) if path.is_file()]
        with suppress(OSError):
            digests = [file_digest(path, whole=False) for path in paths]
            if camera is None:
                part, content = "broadcast source", digest(digests)
            else:
                part, content = f"camera {camera} source", digest([digests, result.record["cameras"][camera]["size"]])
            proven += paths if result.record["fingerprint"].get(part) == content else []
    return proven


def _version(source: Broadcast, folder: str, paths: list[AnyPath]) -> tuple:
    return repr(source), folder, *paths, *map(_stamp, paths)


def _stamp(path: AnyPath) -> tuple:
    """On S3 it holds the ETag. On a disk a writer can put back the time of modification, but not that of change."""
    if isinstance(path, S3Path):
        return path.stat()
    stat = path.stat()
    return stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns


@cached(LRUCache(PROBED_SOURCES), _version, condition=Condition())
def _probed(source: Broadcast, folder: str, paths: list[AnyPath]) -> list[FeedFile]:
    """Kept while the files stay as they are, since every clip needs it and on S3 it takes many requests."""
    for path in paths:
        open_container(path, format_whitelist=CONTAINERS).close()
    return open_feed(source, locate(folder))


def _is_within(path: AnyPath, allowed: Sequence[AnyPath]) -> bool:
    return any(type(each) is type(path) and path.is_relative_to(each) for each in allowed)  # type: ignore[arg-type]


def _files(result: Result, source: Broadcast) -> list[AnyPath]:
    """With links resolved. Empty if any is missing."""
    try:
        return [path.resolve() for path in video_files(source.source, locate(result.record["folder"]))]
    except (ValueError, OSError, RuntimeError, KeyError, TypeError):
        return []
