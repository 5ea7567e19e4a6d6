"""Each view as video, from real footage, beside decoding and encoding the same pictures again."""

from pathlib import Path

from . import yardsticks
from .bench import Bench
from .footage import match_of, programme
from .indexing import feed_of
from .measuring import TOUCHLINE, call, commands, cost_of
from .results import draw, drawing

VIDEOS = {"positions": ".mp4", "trails": ".mov", "heatmap": ".mp4", "camera": ".mp4"}
PROGRAMME_SECONDS = 48  # About half of it is a highlight.


def speed(bench: Bench) -> None:
    for seconds in bench.lengths:
        for view, suffix in VIDEOS.items():
            _compare(bench, f"{seconds} s of video", filmed(bench), view, suffix, end=seconds)
    indexed = _result(bench.work / "results/indexed", "index", feed_of(programme(bench), PROGRAMME_SECONDS))
    _compare(bench, f"a 576p programme of {PROGRAMME_SECONDS} s", indexed, "highlights", ".mp4")


def filmed(bench: Bench) -> Path:
    return _result(bench.work / "results/filmed", "run", match_of(bench, 10))


def _result(out: Path, command: str, source: Path) -> Path:
    if not (out / "tracks").exists():
        cost_of([TOUCHLINE, command, source, "--out", out, "--overwrite"])
    return out


def _compare(bench: Bench, given: str, result: Path, view: str, suffix: str, **selection: int) -> None:
    out, sample = bench.out / f"video{suffix}", bench.work / f"rendered/{view}, {given}{suffix}"
    if not sample.exists():
        draw(result, view, sample, selection)
    command, python = drawing(result, view, out, **selection)
    bench.compare(given, [command], [commands("Recoding", yardsticks.command("recode", sample, out))])
    bench.compare(given, [python], [call("Recoding", yardsticks.recode, sample, out)])
