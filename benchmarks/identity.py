"""Identities and the ball, finished and online, and the cost of the second pass over a whole match."""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow.compute as pc
from touchline.actors.finishing import finish_tracks
from touchline.core.boxes import PERSON, iou
from touchline.core.match.spec import load_match
from touchline.core.match.tables import read_numbers
from touchline.core.match.timeline import Span
from touchline.core.media.recording import Recording
from touchline.core.observations import WINDOW, Window
from touchline.core.store import Result
from touchline.core.store.folder import Folder
from touchline.core.store.tables import tracks_table
from touchline.core.store.work import Work
from touchline.core.teams.clustering import TeamFinder
from touchline.core.tracking.fusion import Fused, Fusion
from touchline.core.tracking.sightings import Batch
from touchline.core.tracking.view import View
from touchline.graph import run_match
from touchline.graph.plan import plan_match
from touchline.graph.reuse import adopt_observations, fingerprint_of
from touchline.graph.runtime import ray_session
from touchline.graph.settings import settings_from
from touchline.graph.survey import Survey
from touchline.lab.evaluation import BOX, evaluate
from touchline.lab.scoring import Rows, hota
from touchline.lab.simulator import RecordedPlay, rig, simulate

from .bench import Bench
from .measuring import call

RENDERED = {"soccertrack": 900, "tracab": 360}  # Seconds.
SEARCH_RATE = 10  # Frames that the detector skips are not rendered.
MATCH_WINDOWS = round(90 * 60 / WINDOW)


def accuracy(bench: Bench) -> None:
    """Finished results under `work` are kept, so after a change remove all but their `_work`."""
    data = bench.data
    matches = {name: data / name / "match.toml" for name in ("six-cameras", "panorama")}
    matches |= {name: rendered(data, bench.work, name) for name in RENDERED}
    with ray_session(None):
        results = {
            name: run_match(match, bench.work / f"{name}-result", overwrite=True) for name, match in matches.items()
        }
    for name, result in results.items():
        if name == "panorama":
            truth = matches[name].with_name("truth_boxes.csv")
            scores = evaluate(result, truth), _online_box_scores(matches[name], result, truth)
        else:
            truth = matches[name].with_name("truth.csv")
            scores = evaluate(result, truth), evaluate(result, truth, online=True)
        for grade, graded, own in zip(("finished", "online"), (result, result.online()), scores, strict=True):
            own["ids"] = pc.count_distinct(graded.tracks().filter(pc.field("role") != "ball")["id"]).as_py()
            own |= _ball_scores(graded, _play(data, name)) if name in RENDERED else {}
            print(name, grade, *(f"{key} {value:.2f}" for key, value in own.items()), sep=" | ", flush=True)


def second_pass(bench: Bench) -> None:
    """The rendered quarter of an hour, six times over."""
    work = bench.work
    match, long = rendered(bench.data, work, "soccertrack"), _long_work(work)
    result = run_match(match, work / "soccertrack-result", overwrite=True)
    shutil.rmtree(str(long.result), ignore_errors=True)
    windows = list(_online_pass(match, result))[: round(RENDERED["soccertrack"] / WINDOW)]
    for number in range(MATCH_WINDOWS):
        turn, (observed, fused) = number // len(windows), windows[number % len(windows)]
        later, fresh = turn * len(windows) * WINDOW, turn * 10**6
        for camera, window in enumerate(observed):
            long.store_observed(camera, number, Window(_delayed(window.frames, later), window.observations))
        sightings = _delayed(fused.sightings, later)
        sightings["track"] += fresh * (sightings["kind"] == PERSON)
        sightings["tracklet"] += fresh
        aliases = [(alias + fresh, track + fresh) for alias, track in fused.aliases]
        long.store_fused(number, sightings, aliases, tracks_table(fused.online, result.match))
    bench.compare("90 minutes from two cameras", [call("the second pass", _finish, match, work)])


def _finish(match_file: Path, work: Path) -> None:
    match, long = load_match(match_file), _long_work(work)
    finder = TeamFinder(match)
    for window in range(12):
        finder.add(long.fused(window))
    finish_tracks(match, long, Span(), range(MATCH_WINDOWS), finder.model(final=True))


def _long_work(work: Path) -> Work:
    return Work(Folder.at(work / "ninety-minutes"), "generation", ["first", "second"])


def _delayed(rows: np.ndarray, seconds: float) -> np.ndarray:
    rows = rows.copy()
    rows["time"] += seconds
    rows["frame"] += round(seconds * SEARCH_RATE)
    return rows


def _play(data: Path, name: str) -> RecordedPlay:
    return RecordedPlay(data / f"trajectories/{name}.parquet")


def rendered(data: Path, work: Path, name: str) -> Path:
    if not (work / name / "match.toml").exists():
        cameras = [replace(camera, fps=SEARCH_RATE) for camera in rig(2)]
        simulate(work / name, cameras, RENDERED[name], play=_play(data, name))
    return work / name / "match.toml"


def _online_pass(match: Path, result: Result) -> Iterator[tuple[list[Window], Fused]]:
    """Made again from the stored observations, since a finished result keeps no fused sightings."""
    plan = plan_match(match, settings_from())
    fingerprint = fingerprint_of(plan)
    plan, work = adopt_observations(Survey(result.folder, fingerprint).complete(plan), fingerprint, result.folder)
    pitch, cameras = plan.match.pitch, enumerate(plan.cameras)
    views = [View(index, camera.model, pitch, isinstance(camera.source, Recording)) for index, camera in cameras]
    fusion = Fusion(plan.match, 0)
    for number in sorted(work.stored_windows(0)):
        observed = [work.observed(camera, number) or Window.nothing() for camera in range(len(views))]
        for camera, (view, window) in enumerate(zip(views, observed, strict=True)):
            fusion.add(Batch(camera, number, (number + 1) * WINDOW, view.sightings(window.observations)))
        yield from ((observed, fused) for _, fused in fusion.finished_windows(None))


def _online_box_scores(match: Path, result: Result, truth: Path) -> dict[str, float]:
    """Each detection under the online track that it was given to."""
    seen = np.concatenate([fused.sightings for _, fused in _online_pass(match, result)])
    true = read_numbers(truth, ("frame", "id", *BOX))
    return hota(Rows(true[:, 0], true[:, 1], true[:, 2:]), Rows(seen["frame"], seen["track"], seen["box"]), iou)


def _ball_scores(result: Result, play: RecordedPlay) -> dict[str, float]:
    ball = result.tracks(role="ball")
    times = ball["time"].to_pylist()
    errors = np.linalg.norm(np.column_stack([ball["x"], ball["y"]]) - [play.ball(time) for time in times], axis=1)
    high = np.array([play.ball_height(time) > 1 for time in times])
    ticks = result.record["summary"]["end"] * result.match.rate
    scores = {
        "ball %": 100 * len(times) / ticks,
        "median m": np.median(errors),
        "over 5 m %": 100 * np.mean(errors > 5),
    }
    return scores | ({"median m when high": np.median(errors[high])} if high.any() else {})
