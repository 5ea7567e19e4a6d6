"""Indexing a broadcast on one core, beside decoding alone and beside PySceneDetect, which finds only its cuts."""

import os
from pathlib import Path

from . import yardsticks
from .bench import Bench
from .footage import H264, ffmpeg, looped, programme
from .measuring import commands, touchline
from .tracking import decoding, script

# Each has its file, its encoding, and how many times longer it is made, so that all are about as much work.
FORMATS = {
    "1080p25 H.264": ("h264.mp4", f"-an -vf fps=25,scale=1920:1080 -t 30 {H264}", 1),
    "576p25 MPEG-1": ("mpeg1.mpg", "-an -vf fps=25,scale=720:576 -c:v mpeg1video -b:v 4M -bf 2", 6),
    "48 kHz stereo AAC": ("sound.m4a", "-vn -ar 48000 -ac 2 -b:a 128k", 24),
}


def speed(bench: Bench) -> None:
    for seconds in bench.lengths:
        _compare(bench, "576p25 H.264 with sound", programme(bench), seconds)


def formats(bench: Bench) -> None:
    for title, (name, encoding, stretch) in FORMATS.items():
        clip = ffmpeg(bench.work / "feed" / name, encoding, bench.data / "tv-clips/rma_bar_2005.mp4")
        for seconds in bench.lengths:
            _compare(bench, title, clip, seconds * stretch)


def feed_of(clip: Path, seconds: int) -> Path:
    return looped(clip, seconds, clip.parent / str(seconds) / clip.name)


def _compare(bench: Bench, title: str, clip: Path, seconds: int) -> None:
    feed, cores = feed_of(clip, seconds), os.sched_getaffinity(0)
    ours = [touchline("index", "index", feed, "--out", bench.out), script("index", "index_broadcast", feed, bench.out)]
    peers = [commands("PySceneDetect", yardsticks.command("scenedetect", feed))] * (feed.suffix != ".m4a")
    os.sched_setaffinity(0, [min(cores)])
    bench.compare(f"{title}, {seconds} s, one core", ours, [decoding(feed), *peers])
    os.sched_setaffinity(0, cores)
