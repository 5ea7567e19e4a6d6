"""The main job through the command and through Python, beside decoding alone and beside YOLO11n."""

import os
import shutil
import sys
from pathlib import Path

from .footage import match_in_1080p
from .measuring import TOUCHLINE, Command, peak_megabytes, race, report, seconds

IN_PYTHON = "import sys; from touchline.graph import run_match; run_match(*sys.argv[1:])"
PEER = [sys.executable, "-m", "benchmarks.yolo_peer"]


def speed(data: Path, work: Path, lengths: list[int], rounds: int) -> None:
    cores = sorted(os.sched_getaffinity(0))
    for length in lengths:
        match = match_in_1080p(data / "two-cameras/match.toml", length, work)
        videos = sorted(match.parent.glob("*.mp4"))
        if not (work / "peer").exists():
            seconds([*PEER, "export", work / "peer", videos[0]])
        # With a core each, the peer's cameras do not fight over OpenVINO's threads.
        pinned = [["taskset", "-c", ",".join(map(str, cores[n :: len(videos)] or cores))] for n in range(len(videos))]
        contenders: dict[str, list[Command]] = {
            "Decoding only": [[sys.executable, "-m", "benchmarks.decode_only", video] for video in videos],
            "`touchline run`": [_command(match, work)],
            "`run_match`": [[sys.executable, "-c", IN_PYTHON, match, work / "result"]],
            "YOLO11n and ByteTrack": [
                [*pin, *PEER, "track", work / "peer", video] for pin, video in zip(pinned, videos, strict=True)
            ],
        }
        report(f"Two cameras, {length} s", length, race(contenders, rounds, work / "result"))


def memory(data: Path, work: Path, lengths: list[int], rounds: int) -> None:
    for length in lengths:
        shutil.rmtree(work / "result", ignore_errors=True)
        command = _command(match_in_1080p(data / "two-cameras/match.toml", length, work), work)
        print(f"Two cameras, {length} s: {peak_megabytes(command):.0f} MB at the peak", flush=True)


def _command(match: Path, work: Path) -> Command:
    return [TOUCHLINE, "run", match, "--out", work / "result"]
