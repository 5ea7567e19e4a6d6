"""Write a commented match file for these cameras."""

import json
import os
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from .options import add_overwrite, refuse_existing

HEAD = """name = {name}
rate = 25  # rows of tracks a second

# [pitch]  # metres; left out, it is measured from the markings
# length = 105
# width = 68

# [teams.a]  # the colour says which kit is this team's
# name = "United"
# colour = "#c8102e"

# [[periods]]  # seconds on the match clock; one entry a half; left out, they are found from the play
# start = 120
# end = 2900
"""
CAMERA = """
[[cameras]]  # {width} x {height}, {seconds:.0f} s
name = {name}
source = {source}
# points = {points}  # columns u,v,x,y, four rows or more; left out, it is placed by the pitch's lines
# offset = 0  # the match time of the first frame; left out, it is found
"""
BROADCAST = """
# [broadcast]  # the programme feed, for crowd events, replays and highlights
# source = "programme.ts"
# offset = 0
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("videos", nargs="+", metavar="VIDEO", help="one file or folder a camera")
    parser.add_argument("--out", type=Path, default=Path("match.toml"), metavar="FILE", help="default: %(default)s")
    add_overwrite(parser)


def main(arguments: Namespace) -> int:
    from ...core.match.spec import match_of_videos
    from ...core.setup import open_source

    refuse_existing([arguments.out], arguments.overwrite)
    match = match_of_videos(arguments.videos)
    quoted = partial(json.dumps, ensure_ascii=False)
    text = HEAD.format(name=quoted(match.name))
    for camera, video in zip(match.cameras, arguments.videos, strict=True):
        recording = open_source(camera, Path())
        text += CAMERA.format(
            name=quoted(camera.name),
            source=quoted(_seen_from(arguments.out.parent, video)),
            points=quoted(f"{camera.name}_points.csv"),
            width=recording.size[0],
            height=recording.size[1],
            seconds=recording.span[1],
        )
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    arguments.out.write_text(text + BROADCAST, "utf-8")
    print(f"Wrote {arguments.out}. See how its cameras are placed with 'touchline calibrate'.")
    return 0


def _seen_from(folder: Path, video: str) -> str:
    return video if "://" in video else Path(os.path.relpath(video, folder)).as_posix()
