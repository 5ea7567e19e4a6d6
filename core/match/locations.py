"""From what a match file says to files on disk, with passwords kept out of every message."""

import os
import re
from pathlib import Path

from ..errors import InputError

VARIABLE = re.compile(r"\$\{([^}]*)\}")
URL = re.compile(r"([a-zA-Z][a-zA-Z0-9+.-]+)://")
VIDEO_SUFFIXES = {".avi", ".m2ts", ".m4v", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".mts", ".mxf", ".ts", ".webm"}


def without_secrets(text: str) -> str:
    """Cut a URL down to its scheme: cameras take passwords in the user, path and query alike."""
    return re.sub(URL.pattern + ".*", r"\1://...", text, flags=re.DOTALL)


def local_path(location: str | os.PathLike[str], base: Path = Path()) -> Path:
    if url := URL.match(os.fspath(location)):
        raise InputError(f"{url[0]} locations are not supported yet; give a file or folder on this machine")
    return base / Path(location).expanduser()


def s3_path(location: str | os.PathLike[str]) -> str | None:
    """`bucket/prefix` for an s3:// location, and None for any other."""
    text = os.fspath(location)
    if not text.lower().startswith("s3://"):
        return None
    path = text[len("s3://") :].strip("/")
    if not re.fullmatch(r"[\w.-]+", path.partition("/")[0]):
        raise InputError("write an S3 location as s3://BUCKET/PREFIX; credentials come from the environment")
    return path


def video_files(source: str | list[str], base: Path) -> list[Path]:
    """The files of one recording. A folder gives its videos in the order of their names."""
    files: list[Path] = []
    for entry in [source] if isinstance(source, str) else source:
        path = local_path(VARIABLE.sub(_from_environment, entry), base)
        if not path.exists():
            # As written, since a variable's value may be a secret.
            raise InputError(f"{without_secrets(entry) if VARIABLE.search(entry) else path} does not exist")
        files += _videos_in(path) if path.is_dir() else [path]
    return [file.absolute() for file in files]


def _from_environment(reference: re.Match[str]) -> str:
    name = reference[1]
    if not name.startswith("TOUCHLINE_"):
        raise InputError(f"${{{name}}} is not read: only variables that start with TOUCHLINE_ are")
    if name not in os.environ:
        raise InputError(f"the environment variable {name} is not set")
    return os.environ[name]


def _videos_in(folder: Path) -> list[Path]:
    videos = [p for p in folder.iterdir() if p.suffix.lower() in VIDEO_SUFFIXES and not p.name.startswith(".")]
    if not videos:
        raise InputError(f"{folder} holds no video files")
    return sorted(videos, key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.lower()))
