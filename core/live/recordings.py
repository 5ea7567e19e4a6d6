"""The match file that runs a live match again from its recordings."""

import io
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import numpy as np
import tomli_w

from ..broadcast.feed import FeedFile, open_feed
from ..errors import InputError
from ..match.locations import AnyPath
from ..match.spec import Broadcast, Match
from ..media.files import VideoFile
from ..media.probing import probe
from ..media.recording import SEAM, same_shape
from ..pitch.registration import POINT_COLUMNS
from ..store.folder import Folder
from .recorder import recorded_files
from .sources import LiveCamera

CAMERAS, PROGRAMME = "cameras", "programme"
File = TypeVar("File", VideoFile, FeedFile)


def write_match_file(folder: Folder, match: Match, cameras: dict[str, LiveCamera]) -> None:
    keys = match.model_dump(mode="json", exclude_none=True, exclude={"cameras", "broadcast"})
    entries = (_camera_entry(folder, camera.name, cameras.get(camera.name)) for camera in match.cameras)
    keys["cameras"] = list(filter(None, entries))
    if files := _readable((folder / PROGRAMME).location, _open_programme):
        keys["broadcast"] = _entry(PROGRAMME, files)
    if keys["cameras"] or files:
        folder.write_bytes("match.toml", (_left_out(folder, match, keys) + tomli_w.dumps(keys)).encode())


def _left_out(folder: Folder, match: Match, keys: dict[str, Any]) -> str:
    listed = {source for entry in (*keys["cameras"], keys.get("broadcast", {})) for source in entry.get("source", [])}
    paths = [*(f"{CAMERAS}/{camera.name}" for camera in match.cameras), PROGRAMME]
    saved = [f"{path}/{name}" for path in paths for name in recorded_files((folder / path).location)]
    why = "it has no readable frame, or another shape of picture"
    return "".join(f"# {source} is left out: {why}.\n" for source in saved if source not in listed)


def _camera_entry(folder: Folder, name: str, seen: LiveCamera | None) -> dict[str, Any] | None:
    path = f"{CAMERAS}/{name}"
    if not (files := _readable((folder / path).location, probe)):
        return None
    size = (seen and seen.size) or files[min(files)].size
    # The points do not hold for a picture of another shape.
    if not (files := {start: file for start, file in files.items() if same_shape(file.size, size)}):
        return None
    entry = {"name": name, **_entry(path, files), "size": size}
    if seen and seen.points is not None:
        entry["points"], text = f"{name}_points.csv", io.BytesIO()
        np.savetxt(text, seen.points, "%.10g", ",", header=",".join(POINT_COLUMNS), comments="")
        folder.write_bytes(entry["points"], text.getvalue())
    return entry


def _readable(folder: AnyPath, open_file: Callable[[AnyPath], File]) -> dict[float, File]:
    """By the match time of their start. A recorder that is killed may leave a file with no frame in it."""
    files = {}
    for name, start in recorded_files(folder).items():
        with suppress(InputError):
            files[start] = open_file(folder / name)
    return files


def _open_programme(path: AnyPath) -> FeedFile:
    return open_feed(Broadcast(source=path.name), path.parent)[0]


def _entry(path: str, files: dict[float, File]) -> dict[str, Any]:
    starts, durations = list(files), [file.duration for file in files.values()]
    for number in reversed(range(len(starts) - 1)):
        # When the feed's clock was put back, as on finding its offset, the files before go back with it.
        latest = starts[number + 1] - durations[number]
        starts[number] = round(latest, 3) if starts[number] - latest > 0.8 * SEAM else starts[number]
    return {"source": [f"{path}/{file.path.name}" for file in files.values()], "offset": starts}
