"""Inputs of any length, made from short real clips with the `ffmpeg` program."""

import shutil
import subprocess
from pathlib import Path

from touchline.core.match.spec import load_match
from touchline.core.match.tables import read_numbers, write_numbers
from touchline.core.media.recording import probe
from touchline.core.pitch.registration import POINT_COLUMNS

SIZE = (1920, 1080)
H264 = ["-c:v", "libx264", "-preset", "fast", "-b:v", "8M", "-maxrate", "8M", "-bufsize", "8M", "-g", "50"]


def ffmpeg(out: Path, *arguments: str | Path) -> Path:
    """An output that exists is kept, since encoding takes longer than the benchmark."""
    if not out.exists():
        out.parent.mkdir(parents=True, exist_ok=True)
        draft = out.with_stem(f"{out.stem}-draft")
        subprocess.run(["ffmpeg", "-v", "error", "-y", *arguments, draft], check=True)
        draft.replace(out)
    return out


def looped(clip: Path, seconds: int, out: Path) -> Path:
    return ffmpeg(out, "-stream_loop", "-1", "-i", clip, "-c", "copy", "-t", str(seconds))


def match_in_1080p(original: Path, seconds: int, work: Path) -> Path:
    """The match as 1080p25 H.264 at 8 Mb/s, played forwards and backwards so that nobody jumps."""
    folder = work / f"match-{seconds}"
    swing = f"fps=25,scale={SIZE[0]}:{SIZE[1]},trim=end_frame=240,split[on][back];[back]reverse[b];[on][b]concat"
    for camera in load_match(original).cameras:
        video, points = (original.parent / str(name) for name in (camera.source, camera.points))
        clip = ffmpeg(work / video.name, "-i", video, "-an", "-filter_complex", swing, "-pix_fmt", "yuv420p", *H264)
        looped(clip, seconds, folder / video.name)
        scale = [ours / theirs for ours, theirs in zip(SIZE, probe(video).size, strict=True)]
        write_numbers(folder / points.name, POINT_COLUMNS, [read_numbers(points, POINT_COLUMNS) * (*scale, 1, 1)])
    return Path(shutil.copyfile(original, folder / original.name))
