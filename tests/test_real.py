"""Scores on real footage. Each floor lies just under the figure in docs/accuracy.md, so a drop fails."""

import os
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pyarrow.compute as pc
import pytest
from helpers import columns, edit, top_speed
from touchline.core.records import groups
from touchline.graph import index_broadcast, run_match
from touchline.lab.evaluation import evaluate

pytestmark = [pytest.mark.real, pytest.mark.usefixtures("embedded_ray")]
DATA = Path(os.environ.get("TOUCHLINE_DATA", Path(__file__).parents[2] / "shared/data"))
CLIPS = ["chelsea-milan", "estudiantes-patronato", "italy-germany", "madrid-shakhtar", "psg-angers"]


@pytest.fixture(scope="module")
def two_cameras(tmp_path_factory, embedded_ray):
    return run_match(DATA / "two-cameras/match.toml", tmp_path_factory.mktemp("two"))


def test_two_cameras_hold_everyone_once(two_cameras):
    rows = columns(two_cameras.tracks().filter(pc.field("role") != "ball"))
    on_pitch = {person for person, own in groups(rows["id"]) if np.median(np.abs(rows["y"][own])) < 33}
    assert len(on_pitch) == 23
    assert all(np.sum(rows["id"] == person) >= 245 for person in on_pitch)
    assert two_cameras.record["summary"]["ids"] == 25
    assert top_speed(two_cameras.tracks()) < 12
    assert all(camera["calibration_error_m"] <= 0.33 for camera in two_cameras.record["cameras"].values())


def test_two_cameras_have_ten_in_white_and_ten_in_blue(two_cameras):
    for time in (2, 5, 8):
        rows = two_cameras.tracks(time, time + 0.01).to_pylist()
        assert Counter(row["team"] for row in rows if row["role"] == "player") == {"a": 10, "b": 10}
        keepers = sorted((row["x"], row["team"]) for row in rows if row["role"] == "goalkeeper")
        assert [team for _, team in keepers] == ["a", "b"]
        assert [row["team"] for row in rows if row["role"] == "referee" and abs(row["y"]) < 30] == [None]


def test_two_cameras_have_six_numbers_and_none_wrong(two_cameras):
    """The numbers worn are model-labelled, from enlarged crops."""
    worn = {("a", n) for n in (5, 7, 10, 17, 24, 28, 43)} | {("b", n) for n in (6, 8, 9, 21, 32, 42, 49)}
    read = {(row["team"], row["number"]) for row in two_cameras.tracks().to_pylist() if row["number"] is not None}
    assert len(read) >= 6
    assert read <= worn


def test_two_cameras_follow_the_ball_along_the_ground_and_through_a_long_pass(two_cameras):
    ball = columns(two_cameras.tracks(role="ball"))
    assert len(ball["frame"]) >= 0.8 * 255
    assert ball["speed"].max() < 38
    assert ball["y"].max() < 8  # In the picture the long pass rises to the far touchline, at 34 m.
    assert np.hypot(ball["x"][-1] + 20, ball["y"][-1] + 26) < 4  # Where it comes down.


def test_two_wrong_points_are_named_and_change_nothing(two_cameras, tmp_path):
    match = shutil.copytree(DATA / "two-cameras", tmp_path / "in", copy_function=shutil.copyfile) / "match.toml"
    edit(match, "right_points.csv", "right_points_two_wrong.csv")
    result = run_match(match, tmp_path / "out")
    assert result.record["cameras"]["right"]["rejected_points"] == [11, 24]
    assert result.tracks().equals(two_cameras.tracks())


@pytest.mark.parametrize(
    ("name", "truth", "floor"), [("six-cameras", "truth.csv", 98), ("panorama", "truth_boxes.csv", 90)]
)
def test_hota(tmp_path, name, truth, floor):
    result = run_match(DATA / name / "match.toml", tmp_path)
    assert evaluate(result, DATA / name / truth)["HOTA"] >= floor
    assert columns(result.tracks())["speed"].max() < 12


def test_deepsort_is_complete_though_nobody_enters_one_cameras_zone(tmp_path):
    result = run_match(DATA / "six-cameras/match.toml", tmp_path, tracker="deepsort", start=3, end=6)
    assert result.status == "complete"
    assert "camera cam1: nobody was tracked in its zone" in result.record["warnings"]


def test_team_clips(tmp_path):
    scores = []
    for clip in CLIPS:
        video = DATA / f"team-clips/{clip}.mp4"
        result = run_match(video, tmp_path / clip)
        scores.append(evaluate(result, video.with_suffix(".csv"), outline=video.with_suffix(".field.json")))
    assert np.mean([each["F1"] for each in scores]) >= 95
    assert np.mean([each["team_accuracy"] for each in scores]) >= 99
    assert all(np.mean([each[role] for each in scores]) >= 95 for role in ("goalkeeper_role", "referee_role"))


def test_a_goal_becomes_one_highlight_from_its_build_up_to_its_last_replay(tmp_path):
    """A check of the whole path and not a score: the replay model was fitted on this clip."""
    result = index_broadcast(DATA / "tv-clips/rma_bar_2005.mp4", tmp_path)
    [highlight] = [event for event in result.events().to_pylist() if event["kind"] == "highlight"]
    assert highlight["start"] < 12
    assert highlight["end"] > 75
    assert evaluate(result, DATA / "tv-clips/shots.csv")["boundary_precision"] > 80
