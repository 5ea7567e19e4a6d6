"""What is done with a finished result, beside reading its Parquet: exports, pictures, statistics and corrections."""

import shutil
from pathlib import Path

import numpy as np
from pyarrow import csv
from touchline.core.corrections import Swap
from touchline.core.drawing.rendering import Selection, render
from touchline.core.export import Choice, export
from touchline.core.export.edl import MOST_EVENTS
from touchline.core.match.spec import parse_match
from touchline.core.store import open_result
from touchline.lab.evaluation import evaluate
from touchline.lab.simulator.results import TrueResult

from . import yardsticks
from .analysis import MATCH, RECORDED, recorded_play
from .bench import Bench
from .measuring import Job, call, commands, touchline

FORMATS = ("epts", "cdf", "mot", "csv", "html", "edl", "sportscode", "vtt")
VIEWS = ("positions", "trails", "heatmap")
KINDS = ("highlight", "pass", "shot")
TOP = MOST_EVENTS // len(KINDS)  # Of each kind, for an EDL.
Pair = tuple[Job, Job]  # The same work by the command and by Python.


def speed(bench: Bench) -> None:
    for seconds in bench.lengths:
        result, given = repeated(bench, seconds), f"a result of {seconds} s"
        people = touchline("statistics", "export", result, "--format", "csv", "--table", "people", "--out", bench.out)
        pairs = [exporting(result, form, bench.out) for form in FORMATS]
        pairs += [drawing(result, view, bench.out / "picture.png") for view in VIEWS]
        _compare(bench, given, [*pairs, (people, call("statistics", _statistics, result))], result / "tracks")
        bench.compare(
            given, [call("correction", _correct, result)], [call("Reading", yardsticks.read, result / "tracks")]
        )
    _beside_kloppy(bench, min(*bench.lengths, RECORDED))
    for seconds in sorted({min(seconds, RECORDED) for seconds in bench.lengths}):
        result, truth = repeated(bench, seconds), bench.work / "truth.csv"
        csv.write_csv(open_result(result).tracks(columns=["frame", "id", "x", "y"]), truth)
        pair = touchline("evaluate", "evaluate", result, "--truth", truth), call("evaluate", _evaluate, result, truth)
        _compare(bench, f"a result of {seconds} s", [pair], result / "tracks", truth)


def exporting(result: Path | str, form: str, folder: Path) -> Pair:
    name = f"export {form}"
    kinds = ["--kind", *KINDS, *["--top", str(TOP)] * (form == "edl")] * (form in FORMATS[-3:])
    command = touchline(name, "export", result, "--format", form, *kinds, "--out", folder / form)
    return command, call(name, _export, result, form, folder / form)


def drawing(result: Path | str, view: str, out: Path, **selection: int) -> Pair:
    name, options = f"render {view}{out.suffix}", [f"--{key}={value}" for key, value in selection.items()]
    command = touchline(name, "render", result, "--view", view, *options, "--out", out)
    return command, call(name, draw, result, view, out, selection)


def draw(result: Path, view: str, out: Path, selection: dict) -> None:
    render(open_result(result), view, out, Selection(**selection))


class _Repeated(TrueResult):
    def rows(self, ticks: np.ndarray) -> np.ndarray:
        rows = super().rows(ticks % (RECORDED * 25))
        rows["frame"] += ticks[0] - rows["frame"][0]
        return rows


def repeated(bench: Bench, seconds: int) -> Path:
    """Recorded play over and over, in two halves, with a box for each row and a programme for lists to name."""
    path = bench.work / f"results/repeated-{seconds}"
    if not (path / "tracks").exists():
        halves = [{"start": start, "end": start + seconds / 2} for start in (0, seconds / 2)]
        result = _Repeated(path, parse_match(MATCH | {"periods": halves}, ""), recorded_play(bench.data), ball=True)
        feed = {"name": "none.ts", "start": 0, "end": seconds, "fps": 25, "timecode": None, "sound_track": None}
        result.record["broadcast"] = {"files": [feed], "counts": {}}
        result.finish(seconds, boxed=True)
    shutil.rmtree(path / "corrections", ignore_errors=True)
    return path


def _compare(bench: Bench, given: str, pairs: list[Pair], *tables: Path) -> None:
    by_command, by_python = zip(*pairs, strict=True)
    bench.compare(given, by_command, [commands("Reading", yardsticks.command("read", *tables))])
    bench.compare(given, by_python, [call("Reading", yardsticks.read, *tables)])


def _beside_kloppy(bench: Bench, seconds: int) -> None:
    """kloppy cannot write EPTS, so it reads ours."""
    _export(result := repeated(bench, seconds), "epts", epts := bench.work / "epts")
    beside = [("Reading", "read", result / "tracks"), ("kloppy reading it", "kloppy", epts)]
    jobs = [commands(title, yardsticks.command(name, path)) for title, name, path in beside]
    bench.compare(f"a result of {seconds} s, beside kloppy", exporting(result, "epts", bench.out)[:1], jobs)


def _export(result: Path, form: str, out: Path) -> None:
    export(open_result(result), form, out, Choice(kinds=KINDS, top=TOP if form == "edl" else None))


def _statistics(result: Path) -> None:
    open_result(result).stats()


def _correct(result: Path) -> None:
    corrected = open_result(result).correct(Swap(id=5, other=6, time=3))
    corrected.undo(corrected.corrections[-1].key)


def _evaluate(result: Path, truth: Path) -> None:
    evaluate(open_result(result), truth)
