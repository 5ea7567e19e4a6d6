"""Inputs of any length, made from short real clips with the `ffmpeg` program."""

import subprocess
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w
from touchline.core.match.tables import read_numbers, write_numbers
from touchline.core.pitch.registration import POINT_COLUMNS

from .bench import Bench

H264 = "-c:v libx264 -preset fast -b:v 8M -maxrate 8M -bufsize 8M -g 50"
HEVC = "-c:v libx265 -preset ultrafast -b:v 25M -maxrate 25M -bufsize 25M -g 50 -x265-params log-level=error:open-gop=0"
FILMED_SIZE = (3072, 1728)
TV_CLIPS = ("ita_fra_2006", "avl_tot_2022", "rma_bar_2011")


class Format(NamedTuple):
    title: str
    folder: str
    size: tuple[int, int]
    swing: int  # Frames, played forwards and then backwards so that nobody jumps.
    encoding: str


FULL_HD = Format("1080p H.264", "1080p", (1920, 1080), 240, H264)
ULTRA_HD = Format("4K HEVC", "4k", (3840, 2160), 50, HEVC)


def ffmpeg(out: Path, options: str, *inputs: Path, before: str = "") -> Path:
    """An output that exists is kept, since encoding takes longer than the benchmark."""
    if not out.exists():
        out.parent.mkdir(parents=True, exist_ok=True)
        draft, sources = out.with_stem(f".{out.stem}"), [part for each in inputs for part in ("-i", str(each))]
        subprocess.run(["ffmpeg", "-v", "error", "-y", *before.split(), *sources, *options.split(), draft], check=True)
        draft.replace(out)
    return out


def looped(clip: Path, seconds: int, out: Path) -> Path:
    return ffmpeg(out, f"-c copy -t {seconds}", clip, before="-stream_loop -1")


def swing(bench: Bench, camera: str, form: Format = FULL_HD) -> Path:
    scaled = f"fps=25,scale={form.size[0]}:{form.size[1]},trim=end_frame={form.swing}"
    options = f"-an -filter_complex {scaled},split[on][back];[back]reverse[b];[on][b]concat -pix_fmt yuv420p"
    video = bench.data / f"two-cameras/{camera}.mp4"
    return ffmpeg(bench.work / form.folder / video.name, f"{options} {form.encoding}", video)


def programme(bench: Bench) -> Path:
    """96 s of real television with its sound, as 576p25 H.264."""
    alike = "[{0}:v]fps=25,scale=1024:576,setsar=1[v{0}];[{0}:a]aformat=r=48000:cl=stereo[a{0}];"
    graph = "".join(map(alike.format, range(3))) + "[v0][a0][v1][a1][v2][a2]concat=3:1:1"
    options = f"-filter_complex {graph} -t 96 -pix_fmt yuv420p -c:v libx264 -preset veryfast -b:v 2500k -g 50"
    clips = (bench.data / f"tv-clips/{name}.mp4" for name in TV_CLIPS)
    return ffmpeg(bench.work / "feed/programme.mp4", options, *clips)


def match_of(bench: Bench, seconds: int, form: Format = FULL_HD, folder: Path | None = None, **more: Any) -> Path:
    """`two-cameras` at 25 frames a second. A loop repeats itself, so its offsets and drift cannot be left to find."""
    folder = folder or bench.work / form.folder / str(seconds)
    match = tomllib.loads((bench.data / "two-cameras/match.toml").read_text()) | more
    scale = [ours / theirs for ours, theirs in zip(form.size, FILMED_SIZE, strict=True)]
    for camera in match["cameras"]:
        looped(swing(bench, camera["name"], form), seconds, folder / camera["source"])
        points = read_numbers(bench.data / "two-cameras" / camera["points"], POINT_COLUMNS)
        write_numbers(folder / camera["points"], POINT_COLUMNS, [points * (*scale, 1, 1)])
    match["cameras"][1]["drift"] = 0.0
    (folder / "match.toml").write_text(tomli_w.dumps(match))
    return folder / "match.toml"


def videos_of(match: Path) -> list[Path]:
    return [match.with_name(name) for name in ("left.mp4", "right.mp4")]


def televised(bench: Bench, seconds: int, folder: Path) -> Path:
    """With a programme, and two halves around an interval of a fiftieth of the time."""
    feed = looped(programme(bench), seconds, folder / "programme.ts")
    halves = [{"start": 0, "end": 0.49 * seconds}, {"start": 0.51 * seconds, "end": seconds}]
    return match_of(bench, seconds, FULL_HD, folder, periods=halves, broadcast={"source": feed.name, "offset": 0})
