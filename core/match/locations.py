"""From what a match file says to files on disk or on S3, with passwords kept out of every message."""

import os
import re
from pathlib import Path

from ..errors import InputError
from ..s3 import S3Path

AnyPath = Path | S3Path
VARIABLE = re.compile(r"\$\{([^}]*)\}")
URL = re.compile(r"([a-zA-Z][a-zA-Z0-9+.-]+)://")
NOT_TEXT = re.compile("[\0\ud800-\udfff]")
ESCAPED = re.compile("[\b\f\n\r\t]")  # What TOML makes of a Windows path.
FORWARD_SLASHES = "in a match file, write a path with / for each backslash"
SOUND_SUFFIXES = {".aac", ".ac3", ".flac", ".m4a", ".mka", ".mp2", ".mp3", ".ogg", ".opus", ".wav"}
VIDEO_SUFFIXES = {".avi", ".m2ts", ".m4v", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".mts", ".mxf", ".ts", ".webm"}


def without_secrets(text: str) -> str:
    """Cut a URL down to its scheme: cameras take passwords in the user, path and query alike."""
    return re.sub(URL.pattern + ".*", r"\1://...", text, flags=re.DOTALL)


def local_path(location: str | os.PathLike[str], base: Path = Path()) -> Path:
    text = os.fspath(location)
    if url := URL.search(text):
        raise InputError(f"{url[0]} locations are not supported here; give a file or folder on this machine")
    if not text.strip():
        raise InputError("a path is empty")
    if NOT_TEXT.search(text):
        raise InputError(f"the path {text!a} is not valid text; rename the file")
    path = base / os.path.expanduser(text)  # noqa: PTH111 (pathlib's fails on a file named ~left.mp4)
    if ESCAPED.search(text) and not os.path.lexists(path):
        raise InputError(f"the path {text!r} does not exist; {FORWARD_SLASHES}")
    return path


def locate(location: str | os.PathLike[str], base: AnyPath = Path()) -> AnyPath:
    """A path on this machine or on S3. One that is relative follows `base`."""
    text = os.fspath(location)
    if text.lower().startswith("s3://"):
        bucket, _, key = text[len("s3://") :].strip("/").partition("/")
        if not re.fullmatch(r"[\w.-]+", bucket):
            raise InputError("write an S3 location as s3://BUCKET/PREFIX; credentials come from the environment")
        return S3Path(bucket) / key
    if isinstance(base, Path):
        return local_path(text, base)
    path = local_path(text)
    return path if path.is_absolute() else base / path.as_posix()


def beside(path: Path, suffix: str) -> Path | None:
    """The file of the same name with this suffix, in small letters or capitals."""
    return next(filter(Path.is_file, map(path.with_suffix, [suffix, suffix.upper()])), None)


def with_variables(text: str) -> str:
    return VARIABLE.sub(_from_environment, text)


def video_files(source: str | list[str], base: AnyPath, suffixes: set[str] = VIDEO_SUFFIXES) -> list[AnyPath]:
    """The files of one recording. A folder gives its videos in the order in which they were recorded."""
    files: list[AnyPath] = []
    for entry in [source] if isinstance(source, str) else source:
        path = locate(with_variables(entry), base)
        # As written, since a variable's value may be a secret.
        name = without_secrets(entry) if VARIABLE.search(entry) else path
        try:
            if path.is_file():
                files.append(path)
            elif path.is_dir():
                files += _videos_in(path, suffixes)
            else:  # A pipe or a device could be read only once.
                raise InputError(f"{name} is not a file or folder" if path.exists() else f"{name} does not exist")
        except ConnectionError:  # An outage is no fault of the input.
            raise
        except OSError as error:
            raise InputError(f"{name}: {error.strerror}") from error
    return [file.absolute() for file in files]


def _from_environment(reference: re.Match[str]) -> str:
    name = reference[1]
    if not name.startswith("TOUCHLINE_"):
        raise InputError(f"${{{name}}} is not read: only variables that start with TOUCHLINE_ are")
    if not os.environ.get(name):
        raise InputError(f"the environment variable {name} is not set")
    return os.environ[name]


def _videos_in(folder: AnyPath, suffixes: set[str]) -> list[AnyPath]:
    from ..media.card import chapters  # It loads FFmpeg.

    if videos := chapters(folder, suffixes):
        return videos
    raise InputError(f"{folder} holds no video files")
