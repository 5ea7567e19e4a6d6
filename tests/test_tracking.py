"""Simulated boxes through the whole graph."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import columns, copy_of, edit, top_speed
from touchline.core.detection.supplied import COLUMNS
from touchline.core.match.tables import read_numbers, write_numbers
from touchline.core.pitch.registration import POINT_COLUMNS
from touchline.graph import run_match
from touchline.lab.evaluation import evaluate
from touchline.lab.simulator import Play, rig, simulate

pytestmark = pytest.mark.usefixtures("embedded_ray")


def add_person(match, place_at):
    """Add a box to the first camera at each frame, for feet at `place_at(time)`."""
    table, model, random = match.parent / "cam1_detections.csv", rig(2)[0].model, np.random.default_rng(0)
    places = np.array([place_at(frame / 25) for frame in range(300)])
    sizes = model.person_heights(places)[:, None] * (0.4, 1)
    boxes = np.hstack([model.to_image(places) - sizes * (0.5, 1), sizes]) + random.normal(0, 0.5, (300, 4))
    write_numbers(
        table, COLUMNS, [read_numbers(table, COLUMNS), np.column_stack([np.arange(300), boxes, np.full(300, 0.9)])]
    )


@pytest.mark.parametrize(("count", "bend", "least"), [(1, 0.0, 85), (3, 1.0, 95), (7, -0.3, 95)])
def test_any_rig_gives_the_true_tracks(tmp_path, count, bend, least):
    rates = [25, 30, 12.5, 50]
    cameras = [replace(camera, fps=rates[n % 4], offset=-0.731 * n) for n, camera in enumerate(rig(count, bend=bend))]
    result = run_match(simulate(tmp_path / "in", cameras, 20, video=False), tmp_path / "out")
    scores = evaluate(result, tmp_path / "in/truth.csv")
    assert scores["HOTA"] > least
    assert scores["median_error_m"] < 0.3
    assert min(result.tracks()["time"].to_pylist() + result.boxes()["time"].to_pylist()) >= 0
    assert top_speed(result.tracks()) < 12


def test_slow_cameras_that_take_turns_confirm_people_whom_only_one_sees(tmp_path):
    cameras = [replace(camera, fps=3, offset=0.2 * n) for n, camera in enumerate(rig(2))]
    assert (
        run_match(simulate(tmp_path / "in", cameras, 5, video=False), tmp_path / "out").record["summary"]["people"]
        == 25
    )


def test_ids_last_between_cameras_that_disagree_and_across_stretches(tmp_path):
    match = simulate(
        tmp_path / "in", [replace(camera, fps=10) for camera in rig(4)], 75, play=Play(seed=3), video=False
    )
    points = match.parent / "cam2_points.csv"
    write_numbers(points, POINT_COLUMNS, [read_numbers(points, POINT_COLUMNS) + (0, 0, 0.5, 0.7)])
    result = run_match(match, tmp_path / "out")
    tracks = columns(result.tracks())
    assert evaluate(result, match.parent / "truth.csv")["HOTA"] > 93
    assert len(set(tracks["id"])) <= 26
    assert len(set(zip(tracks["id"], tracks["frame"], strict=True))) == len(tracks["id"])
    assert top_speed(result.tracks(59, 61)) < 8


def test_furniture_and_benches_are_left_out_and_the_run_off_is_not(boxed_match, tmp_path):
    match = copy_of(boxed_match, tmp_path)
    add_person(match, lambda time: (-52.5, -34))
    add_person(match, lambda time: (-45, -28))
    add_person(match, lambda time: (-12 + time / 2, -38))
    add_person(match, lambda time: (-40 + time, -36.5))
    tracks = columns(run_match(match, tmp_path / "out").tracks(6, 6.01))
    assert len(tracks["id"]) == 26
    assert np.hypot(tracks["x"] + 34, tracks["y"] + 36.5).min() < 0.3


def test_periods_rate_and_a_trial_span(boxed_match, tmp_path):
    match = copy_of(boxed_match, tmp_path)
    edit(match, "rate = 25", "rate = 10\nperiods = [{start = 0, end = 7}, {start = 8, end = 99}]")
    tracks = columns(run_match(match, tmp_path / "out", start=6, end=9).tracks())
    assert sorted(set(tracks["frame"])) == list(range(60, 90))
    assert tracks["time"] == pytest.approx(tracks["frame"] / 10)
    assert np.array_equal(
        np.nan_to_num(tracks["period"]), np.select([tracks["frame"] < 70, tracks["frame"] >= 80], [1, 2])
    )


def test_a_camera_without_points_gives_boxes_and_an_incomplete_run(boxed_match, tmp_path):
    match = copy_of(boxed_match, tmp_path)
    edit(match, 'points = "cam2_points.csv"', "")
    result = run_match(match, tmp_path / "out")
    assert result.status == "incomplete"
    assert "camera cam2: gave no metres" in result.record["warnings"][0]
    assert result.boxes("cam2").num_rows > 3000
    assert set(result.boxes("cam2")["id"].to_pylist()).isdisjoint(result.tracks()["id"].to_pylist())
