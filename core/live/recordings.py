"""The match file that runs a live match again from its recordings."""

import io
from contextlib import suppress
from typing import Any

import av
import numpy as np
import tomli_w

from ..match.locations import AnyPath
from ..match.spec import Match
from ..media.files import open_container
from ..media.recording import SEAM
from ..pitch.registration import POINT_COLUMNS
from ..store.folder import Folder
from .recorder import recorded_files
from .sources import LiveCamera

CAMERAS, PROGRAMME = "cameras", "programme"


def write_match_file(folder: Folder, match: Match, cameras: dict[str, LiveCamera]) -> None:
    keys = match.model_dump(mode="json", exclude_none=True, exclude={"cameras", "broadcast"})
    keys["cameras"] = []
    for camera in match.cameras:
        if entry := _entry(folder, f"{CAMERAS}/{camera.name}"):
            seen = cameras.get(camera.name)
            entry |= {"size": seen.size} if seen and seen.size else {}
            if seen and (rows := seen.points) is not None:
                entry["points"] = f"{camera.name}_points.csv"
                text = io.BytesIO()
                np.savetxt(text, rows, "%.10g", ",", header=",".join(POINT_COLUMNS), comments="")
                folder.write_bytes(entry["points"], text.getvalue())
            keys["cameras"].append({"name": camera.name, **entry})
    if entry := _entry(folder, PROGRAMME):
        keys["broadcast"] = entry
    folder.write_bytes("match.toml", tomli_w.dumps(keys).encode())


def _entry(folder: Folder, path: str) -> dict[str, Any]:
    files = recorded_files((folder / path).location)
    sources, starts = [f"{path}/{name}" for name in files], list(files.values())
    for number in reversed(range(len(starts) - 1)):
        # When the feed's clock was put back, as on finding its offset, the files before go back with it.
        latest = starts[number + 1] - _duration((folder / sources[number]).location)
        starts[number] = round(latest, 3) if starts[number] - latest > 0.8 * SEAM else starts[number]
    return {"source": sources, "offset": starts} if files else {}


def _duration(path: AnyPath) -> float:
    """0 for a file that was cut short, and so declares none."""
    with suppress(av.FFmpegError), open_container(path) as container:
        return (container.duration or 0) / av.time_base
    return 0
