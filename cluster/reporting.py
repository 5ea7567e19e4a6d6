"""What the terminal shows during and after a run."""

import logging
import math
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any, Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from ..core.store import Result
from .corrections import warn_of_unfit

LOG_INTERVAL = 30.0


def run_reported(label: str, job: Callable[..., Result], inputs: list[str], out: str, **options: Any) -> int:
    """Run a job with progress and a summary, and return the exit status."""
    with MatchProgress(label) as progress:
        result = job(inputs, out, on_progress=progress.report, **options)
    if not progress.began:
        print(f"{out} already holds this result.")
    print(summarise(result, out))
    warn_of_unfit(result)
    return 0 if result.status == "complete" else 1


class _News(logging.Handler):
    """Lines that stay above the bar."""

    def __init__(self, console: Console) -> None:
        super().__init__()
        self._console = console

    def emit(self, record: logging.LogRecord) -> None:
        self._console.out(time.strftime("%X"), record.getMessage(), highlight=False)


class MatchProgress:
    """A bar with speed and time left on a terminal, and a line now and then in a log."""

    def __init__(self, label: str) -> None:
        self._label, self._console = label, Console(stderr=True)
        columns = (TextColumn(label), BarColumn(), TaskProgressColumn(), TextColumn("{task.description}"))
        self._bar = Progress(
            *columns, console=self._console, refresh_per_second=2, disable=not self._console.is_terminal
        )
        self._task = self._bar.add_task("starting", total=None)
        self.began = self._logged = 0.0
        self._news = _News(self._console)

    def __enter__(self) -> Self:
        news = logging.getLogger("touchline")
        news.setLevel(logging.INFO)
        news.addHandler(self._news)
        return self

    def __exit__(self, *_: object) -> None:
        logging.getLogger("touchline").removeHandler(self._news)
        if self.began and self._console.is_terminal:
            self._bar.stop()

    def report(self, done: float, total: float) -> None:
        now = time.monotonic()
        if not self.began:
            self.began = self._logged = now
            self._bar.start()
        if done <= 0 or now == self.began:
            return
        speed = done / (now - self.began)
        if math.isfinite(total):
            text = f"{_clock(done)} of {_clock(total)}, {speed:.1f}x real time, {_clock((total - done) / speed)} left"
        else:
            text = f"live, {_clock(done)}; Ctrl-C finishes the match"
        self._bar.update(self._task, completed=done, total=total if math.isfinite(total) else None, description=text)
        if not self._console.is_terminal and now - self._logged > LOG_INTERVAL:
            self._logged = now
            self._console.print(f"{self._label}: {text}", highlight=False)


def summarise(result: Result, out: str) -> str:
    record, match = result.record, result.match
    summary, timings = record["summary"], record["timings"]
    speed = timings["match_s"] / max(timings["wall_s"], 0.01)
    pace = f"{_clock(timings['match_s'])} of match in {timings['wall_s']:.1f} s ({speed:.1f}x real time)"
    pace = f"{_clock(timings['match_s'])} of live match" if "live" in record else pace
    lines = [f"{match.name}: {result.status}. {pace}."]
    if match.cameras:
        usually = f", usually {summary['people']} people at a time" if summary["people"] else ""
        lines.append(f"  {summary['ids']} ids{usually}")
    for key, team in summary["teams"].items():
        name = match.teams[key].name
        lines.append(f"  team {key}{f' ({name})' if name else ''}: {team['ids']} ids, shirt {team['shirt']}")
    for name, camera in record["cameras"].items():
        error = camera["calibration_error_m"]
        accuracy = "" if error is None else f", calibration error {error:.2f} m"
        lines.append(f"  camera {name}: {camera['boxes']:,} boxes on {camera['device']}{accuracy}")
    if record["broadcast"]:
        counts = "shots {shots}, crowd events {crowd}, replays {replay}, highlights {highlight}"
        lines.append("  broadcast: " + counts.format_map(record["broadcast"]["counts"]))
    lines += [f"  warning: {warning}" for warning in record["warnings"]]
    return "\n".join([*lines, f"Result: {out}"])


def _clock(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds))).removeprefix("0:")
