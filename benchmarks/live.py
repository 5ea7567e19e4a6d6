"""Live feeds: from a frame's arrival to its tracks on the WebSocket, and from an event to its row."""

import json
import os
import shutil
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import httpx
import numpy as np
import psutil
from touchline.core.store import open_result
from touchline.graph.settings import settings_from
from touchline.lab.simulator.programme import add_programme
from websockets.sync.client import connect

from tests.servers import free_ports, media_server, running, until

from .bench import Bench
from .footage import FULL_HD, H264, ffmpeg, match_of, swing
from .measuring import TOUCHLINE, Cost, Job
from .tables import print_head

WARM_UP = 4.0


def latency(bench: Bench, b_frames: bool = False) -> None:
    """The median delay. A message's oldest frame has waited for the next search, which sets the limit."""
    clips = {name: swing(bench, name) for name in ("left", "right")}
    if not b_frames:  # Cameras made for live work send none, since they hold every picture back.
        plain = f"{H264} -preset veryfast -bf 0"
        clips = {name: ffmpeg(clip.with_stem(f"{name}-live"), plain, clip) for name, clip in clips.items()}
    limit = Job("From one search to the next", "setting", lambda: Cost(1 / (settings_from().detect_rate or 25)))
    recorded = match_of(bench, 10)
    if not bench.rounds:
        return
    with _on_air(bench.work, recorded, clips) as listen:
        for seconds in bench.lengths:
            job = Job("live delay" + ", B-frames" * b_frames, "WebSocket", partial(listen, seconds))
            bench.compare(f"two {FULL_HD.title} cameras over RTSP, {seconds} s", [job], [limit], once=True)


def latency_with_b_frames(bench: Bench) -> None:
    latency(bench, b_frames=True)


@contextmanager
def _on_air(work: Path, recorded: Path, clips: dict[str, Path]) -> Iterator[Callable[[int], Cost]]:
    def listen(seconds: int) -> Cost:
        psutil.cpu_percent()
        delays = _delays(f"ws://127.0.0.1:{port}/api/matches/live/live", open_result(out).record["epoch"], seconds)
        _report(delays, seconds)
        print(f"The machine was {psutil.cpu_percent():.0f}% busy.")
        return Cost(float(np.median(delays[:, 1])))

    out, [port] = work / "live", free_ports(1)
    shutil.rmtree(out, ignore_errors=True)
    with ExitStack() as stack:
        server, match = stack.enter_context(media_server(work)), recorded.with_name("live.toml")
        text = recorded.read_text().replace("offset = 0.17", "offset = 0").replace("drift = 0.0", "")
        match.write_text(text.replace("left.mp4", server.url("left")).replace("right.mp4", server.url("right")))
        stack.callback(match.unlink)
        run = stack.enter_context(
            running(TOUCHLINE, "run", match, "--out", out, "--serve", "--port", port, process_group=0)
        )
        for name, clip in clips.items():
            stack.enter_context(server.camera(clip, name))
        until(lambda: all(each["start"] for each in open_result(out).record["cameras"].values()))
        until(lambda: httpx.get(f"http://127.0.0.1:{port}/healthz").is_success)
        time.sleep(WARM_UP)
        yield listen
        os.killpg(run.pid, signal.SIGINT)
        began, status = time.monotonic(), run.wait()
        print(f"Finishing took {time.monotonic() - began:.1f} s, with exit status {status}.")


def programme(bench: Bench) -> None:
    """How long after its start each event of a rendered programme can first be read."""
    work = bench.work
    out, video = work / "live-programme", work / "programme.mp4"
    if not video.exists():
        add_programme(work / "programme.toml", 18)
    shutil.rmtree(out, ignore_errors=True)
    first_seen: dict[tuple[str, float], float] = {}
    with ExitStack() as stack:
        server = stack.enter_context(media_server(work))
        stack.enter_context(server.camera(video, "tv"))
        run = stack.enter_context(
            running(TOUCHLINE, "index", server.url("tv"), "--out", out, "--end", bench.lengths[0])
        )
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
    print_head(f"{seconds} s live", "Median, ms", "p95, ms", "Worst, ms", "Frames a second", "People")
    parts = {"All": rows} | {f"Fifth {n}": part for n, part in enumerate(np.array_split(rows, 5), 1)}
    for name, part in parts.items():
        median, p95, worst = 1000 * np.percentile(part[:, 1], (50, 95, 100))
        rate = part[:-1, 3].sum() / np.ptp(part[:, 0])
        print(f"| {name} | {median:.0f} | {p95:.0f} | {worst:.0f} | {rate:.1f} | {np.median(part[:, 2]):.0f} |")
