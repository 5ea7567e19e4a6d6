"""Indexing a broadcast on one core, beside decoding alone."""

import os
import shutil
import sys
from pathlib import Path

from .footage import H264, ffmpeg, looped
from .measuring import TOUCHLINE, Command, peak_megabytes, race, report

CLIP = "tv-clips/rma_bar_2005.mp4"
FEEDS = {
    "1080p25 H.264": ("h264.mp4", "-an", "-vf", "fps=25,scale=1920:1080", "-t", "30", *H264),
    "576p25 MPEG-1": (
        "mpeg1.mpg",
        "-an",
        "-vf",
        "fps=25,scale=720:576",
        "-c:v",
        "mpeg1video",
        "-b:v",
        "4M",
        "-bf",
        "2",
    ),
    "48 kHz stereo AAC": ("sound.m4a", "-vn", "-ar", "48000", "-ac", "2", "-b:a", "128k"),
}
# Lighter feeds are made longer, so that each is about as much work.
STRETCH = dict(zip(FEEDS, (1, 6, 24), strict=True))
IN_PYTHON = "import sys; from touchline.graph import index_broadcast; index_broadcast(*sys.argv[1:])"


def speed(data: Path, work: Path, lengths: list[int], rounds: int) -> None:
    pinned = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    for title in FEEDS:
        for length in (each * STRETCH[title] for each in lengths):
            feed = _feed(title, data, work, length)
            contenders: dict[str, Command] = {
                "Decoding only": [sys.executable, "-m", "benchmarks.decode_only", feed],
                "`touchline index`": _command(feed, work),
                "`index_broadcast`": [sys.executable, "-c", IN_PYTHON, feed, work / "result"],
            }
            on_one_core: dict[str, list[Command]] = {name: [[*pinned, *each]] for name, each in contenders.items()}
            report(f"{title}, {length} s", length, race(on_one_core, rounds, work / "result"))


def memory(data: Path, work: Path, lengths: list[int], rounds: int) -> None:
    clip = ffmpeg(work / "feed/with-sound.mp4", "-i", data / CLIP, "-vf", "fps=25,scale=640:360", "-preset", "fast")
    for length in lengths:
        shutil.rmtree(work / "result", ignore_errors=True)
        command = _command(looped(clip, length, work / f"feed-{length}" / clip.name), work)
        print(f"360p25 with sound, {length} s: {peak_megabytes(command):.0f} MB at the peak", flush=True)


def _feed(title: str, data: Path, work: Path, length: int) -> Path:
    name, *encoding = FEEDS[title]
    return looped(ffmpeg(work / "feed" / name, "-i", data / CLIP, *encoding), length, work / f"feed-{length}" / name)


def _command(feed: Path, work: Path) -> Command:
    return [TOUCHLINE, "index", feed, "--out", work / "result"]
