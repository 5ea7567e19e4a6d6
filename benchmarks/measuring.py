"""Whole commands, timed from outside."""

import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

Command = Sequence[str | Path]
TOUCHLINE = Path(sys.executable).with_name("touchline")


def race(contenders: dict[str, list[Command]], rounds: int, result: Path) -> dict[str, list[float]]:
    """Time each contender's commands in turn, round after round, each with no `result` left from before."""
    timings: dict[str, list[float]] = {name: [] for name in contenders}
    for name in list(contenders) * rounds:
        shutil.rmtree(result, ignore_errors=True)
        timings[name].append(seconds(*contenders[name]))
    return timings


def seconds(*together: Command) -> float:
    """Wall time until all of these, started at once, have ended."""
    began = time.perf_counter()
    for process in [_start(command) for command in together]:
        _finish(process)
    return time.perf_counter() - began


def peak_megabytes(command: Command) -> float:
    """The most that the command and its children held at once, with shared pages counted once (Linux)."""
    process, peak = _start(command), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_full_info().pss for each in [process, *process.children(True)]))
        time.sleep(0.5)
    _finish(process)
    return peak / 1e6


def report(title: str, media_seconds: float, timings: dict[str, list[float]]) -> None:
    """A Markdown table. Each ratio is the median over rounds, against the first row in the same round."""
    base = next(iter(timings.values()))
    print(f"\n| {title} | Seconds | Against the first row | Times real time |\n| --- | --- | --- | --- |")
    for name, taken in timings.items():
        ratio = median(own / other for own, other in zip(taken, base, strict=True))
        print(f"| {name} | {median(taken):.1f} | {ratio:.2f} | {media_seconds / median(taken):.1f} |", flush=True)


def _start(command: Command) -> psutil.Popen:
    return psutil.Popen(command, stdout=subprocess.DEVNULL)


def _finish(process: psutil.Popen) -> None:
    if status := process.wait():
        raise RuntimeError(f"{process.args} exited with {status}")
