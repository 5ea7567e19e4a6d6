"""A simulated match as the files that a user would have, with the truth beside them."""

import json
import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from ...core.detection.supplied import COLUMNS
from ...core.match.tables import write_numbers
from ...core.media.writer import write_video
from ...core.pitch.registration import POINT_COLUMNS
from .figures import Kit
from .filming import KITS, detect, film
from .play import Play
from .rig import SimulatedCamera

RATE = 25
# One thread, so that the same match always gives the same bytes.
ENCODING = {"preset": "ultrafast", "crf": "20", "g": "50", "threads": "1"}


def simulate(
    folder: Path,
    cameras: list[SimulatedCamera],
    seconds: float,
    *,
    play: Play | None = None,
    video: bool = True,
    kits: dict[str, Kit] = KITS,
    shade: float = 0.0,
) -> Path:
    """Write videos (or detections), points, `truth.csv` and `match.toml`, and return the last one's path."""
    play = play or Play()
    folder.mkdir(parents=True, exist_ok=True)

    def write_camera(index: int, camera: SimulatedCamera) -> str:
        random = np.random.default_rng([play.seed, index])
        keys: dict[str, object] = {"name": camera.name, "points": f"{camera.name}_points.csv", "offset": camera.offset}
        write_numbers(folder / f"{keys['points']}", POINT_COLUMNS, [camera.clicked_points(play.pitch, random).round(2)])
        if video:
            keys["source"] = f"{camera.name}.mp4"
            write_video(folder / f"{keys['source']}", film(play, camera, seconds, kits, shade), camera.fps, ENCODING)
        else:
            keys |= {"detections": f"{camera.name}_detections.csv", "size": camera.model.size, "fps": camera.fps}
            write_numbers(
                folder / f"{keys['detections']}",
                COLUMNS,
                (rows.round(2) for rows in detect(play, camera, seconds, random)),
            )
        return _section("[[cameras]]", keys)

    with ThreadPoolExecutor(4) as pool:
        sections = list(pool.map(write_camera, range(len(cameras)), cameras))
    _write_truth(folder / "truth.csv", play, cameras, seconds)
    teams = [_section(f"[teams.{key}]", {"colour": kit.shirt}) for key, kit in kits.items()]
    head = [f'name = "Simulated match"\nrate = {RATE}\n', _section("[pitch]", play.pitch.model_dump())]
    (folder / "match.toml").write_text("\n".join(head + teams + sections))
    return folder / "match.toml"


def _section(title: str, keys: dict[str, object]) -> str:
    return title + "\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())


def _write_truth(path: Path, play: Play, cameras: list[SimulatedCamera], seconds: float) -> None:
    """Everyone who is in some camera's picture, hidden or not."""
    with path.open("w") as file:
        file.write("frame,id,x,y,team,role\n")
        for frame in range(math.ceil(seconds * RATE)):
            places = play.people(frame / RATE)
            filming = [camera.model for camera in cameras if camera.offset <= frame / RATE]
            for person in np.flatnonzero(np.any([model.shows(model.to_image(places)) for model in filming], axis=0)):
                x, y = places[person]
                file.write(f"{frame},{person + 1},{x:.3f},{y:.3f},{play.teams[person]},{play.roles[person]}\n")
