"""Live feeds: from a frame's arrival to its tracks on the WebSocket, and from an event to its row."""

import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import httpx
import numpy as np
import psutil
from touchline.core.store import open_result
from touchline.lab.simulator.programme import add_programme
from websockets.sync.client import connect

from tests.servers import PASSWORD, free_ports, media_server, running, until

from .footage import H264, ffmpeg, match_in_1080p
from .measuring import TOUCHLINE

WARM_UP = 4.0


def feeds(work: Path, b_frames: bool) -> dict[str, Path]:
    """Cameras made for live work send no B-frames, which hold every picture back."""
    clips = {name: work / f"{name}.mp4" for name in ("left", "right")}
    plain = [*H264, "-preset", "veryfast", "-bf", "0"]
    return {
        name: clip if b_frames else ffmpeg(clip.with_stem(f"{name}-live"), "-i", clip, *plain)
        for name, clip in clips.items()
    }


def latency(data: Path, work: Path, lengths: list[int], _: int, b_frames: bool = False) -> None:
    recorded, clips = match_in_1080p(data / "two-cameras/match.toml", 20, work), feeds(work, b_frames)
    for seconds in lengths:
        out, [port] = work / "live", free_ports(1)
        shutil.rmtree(out, ignore_errors=True)
        with ExitStack() as stack:
            server, match = stack.enter_context(media_server(work)), recorded.with_name("live.toml")
            text = recorded.read_text().replace("offset = 0.17", "offset = 0")
            match.write_text(text.replace("left.mp4", server.url("left")).replace("right.mp4", server.url("right")))
            command = [TOUCHLINE, "run", match, "--out", out, "--serve", "--port", port]
            run = stack.enter_context(
                running(*command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, process_group=0)
            )
            stack.enter_context(server.camera(clips["left"], "left"))
            stack.enter_context(server.camera(clips["right"], "right"))
            until(lambda: all(each["start"] for each in open_result(out).record["cameras"].values()))  # noqa: B023
            time.sleep(WARM_UP)
            psutil.cpu_percent()
            delays = _delays(f"ws://127.0.0.1:{port}/api/matches/live/live", open_result(out).record["epoch"], seconds)
            busy, metrics = psutil.cpu_percent(), httpx.get(f"http://127.0.0.1:{port}/metrics").text
            os.killpg(run.pid, signal.SIGINT)
            began, printed = time.monotonic(), run.communicate()[0]
        _report(delays, seconds)
        print(f"The machine was {busy:.0f}% busy; finishing took {time.monotonic() - began:.1f} s.")
        print(*(line for line in metrics.splitlines() if line.startswith("touchline_camera")), printed, sep="\n")
        print({name: (each["clock"], each["gaps"]) for name, each in open_result(out).record["cameras"].items()})
        assert PASSWORD not in printed + metrics
        assert not any(PASSWORD.encode() in path.read_bytes() for path in out.rglob("*") if path.is_file())


def programme(_: Path, work: Path, lengths: list[int], __: int) -> None:
    """How long after its start each event of a rendered programme can first be read."""
    out, video = work / "live-programme", work / "programme.mp4"
    if not video.exists():
        add_programme(work / "programme.toml", 18)
    shutil.rmtree(out, ignore_errors=True)
    first_seen: dict[tuple[str, float], float] = {}
    with ExitStack() as stack:
        server = stack.enter_context(media_server(work))
        stack.enter_context(server.camera(video, "tv"))
        run = stack.enter_context(running(TOUCHLINE, "index", server.url("tv"), "--out", out, "--end", lengths[0]))
        epoch = until(lambda: open_result(out).record["epoch"])
        while (result := open_result(out)).status == "running":
            for event in result.events().to_pylist():
                if not any(kind == event["kind"] and abs(start - event["start"]) < 6 for kind, start in first_seen):
                    first_seen[event["kind"], event["start"]] = time.time() - epoch
            time.sleep(0.2)
        assert run.wait() == 0
    for (kind, start), seen in sorted(first_seen.items()):
        print(f"{kind} at {start:.1f} s: read {seen - start:.1f} s later")


def _delays(url: str, epoch: float, seconds: int) -> np.ndarray:
    """For each message: its oldest frame's time (that of its arrival), age and people, and its count of frames."""
    rows, end = [], time.time() + seconds
    with connect(url, max_size=None) as socket:
        socket.recv()  # The first holds the past.
        while time.time() < end:
            text = socket.recv()
            now = time.time() - epoch
            if frames := json.loads(text)["frames"]:
                rows.append((frames[0]["time"], now - frames[0]["time"], len(frames[0]["tracks"]), len(frames)))
    return np.array(rows)


def _report(rows: np.ndarray, seconds: int) -> None:
    print(
        f"\n| {seconds} s live | Median, ms | p95, ms | Worst, ms | Frames a second | People |\n" + "| --- " * 6 + "|"
    )
    parts = {"All": rows} | {f"Fifth {n}": part for n, part in enumerate(np.array_split(rows, 5), 1)}
    for name, part in parts.items():
        median, p95, worst = 1000 * np.percentile(part[:, 1], (50, 95, 100))
        rate = part[:-1, 3].sum() / np.ptp(part[:, 0])
        print(f"| {name} | {median:.0f} | {p95:.0f} | {worst:.0f} | {rate:.1f} | {np.median(part[:, 2]):.0f} |")
