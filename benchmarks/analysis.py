"""Statistics, events and exports: how right they are on a recorded match, and how fast on 90 minutes of it."""

import os
import shutil
import sys
import time
from pathlib import Path

import numpy as np
from fastapi.testclient import TestClient
from touchline.core.match.spec import parse_match
from touchline.core.match.timeline import Span
from touchline.core.store import Result, open_result
from touchline.graph import run_match
from touchline.lab.play_scoring import pass_scores, players_of, possession_agreement, running_errors
from touchline.lab.simulator import RecordedPlay, rig, simulate
from touchline.lab.simulator.results import TrueResult
from touchline.serve.app import create_app
from touchline.serve.settings import Settings

from .measuring import TOUCHLINE, Command, peak_megabytes, seconds

RECORDED = 360  # Seconds.
HALVES = {"First half, tuned on": Span(0, 180), "Second half": Span(180, 360)}
MATCH = {"cameras": [{"name": "left", "source": "none.mp4"}]}
OPEN = "import sys; from touchline.core.store import open_result; result = open_result(sys.argv[1])"
PEER = """import sys; from kloppy import metrica
metrica.load_tracking_epts(f"{sys.argv[1]}/metadata.xml", f"{sys.argv[1]}/tracking.txt")"""


def events(data: Path, work: Path, lengths: list[int], rounds: int) -> None:
    """On the true positions."""
    TrueResult(work / "true", parse_match(MATCH, ""), _play(data), ball=True).finish(RECORDED)
    print_events(open_result(work / "true"), data)


def running(data: Path, work: Path, lengths: list[int], rounds: int) -> None:
    """Through two simulated cameras, whose boxes have a detector's jitter, misses and false alarms."""
    match = simulate(work / "boxes", rig(2), RECORDED, play=_play(data), video=False)
    print_running(run_match(match, work / "tracked", overwrite=True), data)


def speed(data: Path, work: Path, lengths: list[int], rounds: int) -> None:
    """The recorded minutes over and over, for each of `--seconds`. Each figure is a whole process, from its start."""
    for length in lengths:
        result, out = _repeated(data, work / f"repeated-{length}", length), work / "exported"
        jobs: dict[str, Command] = {"`result.stats()`": [sys.executable, "-c", f"{OPEN}; result.stats()", result]}
        for form in ("epts", "cdf", "mot", "csv", "html"):
            options: Command = ["--format", form, "--out", out / form, "--overwrite"]
            jobs[f"`export --format {form}`"] = [TOUCHLINE, "export", result, *options]
        if length <= RECORDED:
            jobs["kloppy reading that EPTS"] = [sys.executable, "-W", "ignore", "-c", PEER, out / "epts"]
        print(f"\n| {length} s of match | Seconds | CPU seconds | Peak MB |\n" + "| --- " * 4 + "|")
        for name, command in jobs.items():
            wall, cpu = np.median([_timed(command) for _ in range(rounds)], axis=0)
            print(f"| {name} | {wall:.1f} | {cpu:.1f} | {peak_megabytes(command):.0f} |", flush=True)
        _time_requests(result)
        shutil.rmtree(out)


def print_events(result: Result, data: Path) -> None:
    print("| | Possession | Pass F1 | Right | Found | Logged |\n" + "| --- " * 6 + "|")
    for name, span in HALVES.items():
        agreement = possession_agreement(result, data / "trajectories/tracab_possession.parquet", span)
        scores = pass_scores(result, _play(data), data / "trajectories/tracab_events.csv", span)
        print("| {} | {:.1%} | {f1:.3f} | {right} | {found} | {logged} |".format(name, agreement, **scores))


def print_running(result: Result, data: Path) -> None:
    play = _play(data)
    print(
        f"| {len(players_of(result, play))} ids | Mean error | Worst | Players within the target |\n"
        + "| --- " * 4
        + "|"
    )
    for name, errors, target in zip(
        ("Distance", "Top speed"), running_errors(result, play).T, (0.02, 0.05), strict=True
    ):
        within = f"{(abs(errors) <= target).sum()} of {len(errors)} within {target:.0%}"
        print(f"| {name} | {errors.mean():+.1%} | {errors[abs(errors).argmax()]:+.1%} | {within} |")


def _play(data: Path) -> RecordedPlay:
    return RecordedPlay(data / "trajectories/tracab.parquet")


class _Repeated(TrueResult):
    def rows(self, ticks: np.ndarray) -> np.ndarray:
        rows = super().rows(ticks % (RECORDED * 25))
        rows["frame"] += ticks[0] - rows["frame"][0]
        return rows


def _repeated(data: Path, path: Path, length: int) -> Path:
    """In two halves, with a box for each row of the tracks."""
    if not (path / "tracks").exists():
        halves = [{"start": start, "end": start + length / 2} for start in (0, length / 2)]
        _Repeated(path, parse_match(MATCH | {"periods": halves}, ""), _play(data), ball=True).finish(length, boxed=True)
    return path


def _timed(command: Command) -> tuple[float, float]:
    before, wall, after = os.times(), seconds(command), os.times()
    return wall, after.children_user + after.children_system - before.children_user - before.children_system


def _time_requests(result: Path) -> None:
    client = TestClient(create_app(Settings(str(result.parent))), "http://localhost")
    edits = [{"kind": "name", "id": 5, "name": "A"}, {"kind": "swap", "id": 5, "other": 6, "time": 30}]
    asks = (
        [("GET", "stats", None)] * 2
        + [("GET", "report.html", None)]
        + [("POST", "corrections", each) for each in edits]
    )
    with client:
        for method, path, body in [*asks, ("GET", "stats", None)]:
            began, used = time.perf_counter(), time.process_time()
            client.request(method, f"/api/matches/{result.name}/{path}", json=body).raise_for_status()
            taken = f"{time.perf_counter() - began:.2f} | {time.process_time() - used:.2f}"
            print(f"| HTTP {method} {path} {body['kind'] if body else ''} | {taken} | |")
    shutil.rmtree(result / "corrections")
