"""Scores on real footage. Each floor lies just under the figure in docs/accuracy.md, so a drop fails."""

import os
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from helpers import columns, edit, top_speed
from touchline.graph import index_broadcast, run_match
from touchline.lab.evaluation import evaluate

pytestmark = [pytest.mark.real, pytest.mark.usefixtures("embedded_ray")]
DATA = Path(os.environ.get("TOUCHLINE_DATA", Path(__file__).parents[2] / "shared/data"))
CLIPS = ["chelsea-milan", "estudiantes-patronato", "italy-germany", "madrid-shakhtar", "psg-angers"]


@pytest.fixture(scope="module")
def two_cameras(tmp_path_factory, embedded_ray):
    return run_match(DATA / "two-cameras/match.toml", tmp_path_factory.mktemp("two"))


def test_two_cameras_hold_everyone_once(two_cameras):
    people = np.bincount(two_cameras.tracks()["frame"])[25:]
    assert np.mean((people >= 23) & (people <= 25)) >= 0.95
    assert two_cameras.record["summary"]["ids"] <= 26
    assert top_speed(two_cameras.tracks()) < 12
    assert all(camera["calibration_error_m"] <= 0.33 for camera in two_cameras.record["cameras"].values())


def test_two_cameras_have_ten_in_white_and_ten_in_blue(two_cameras):
    for time in (2, 5, 8):
        rows = two_cameras.tracks(time, time + 0.01).to_pylist()
        assert Counter(row["team"] for row in rows if row["role"] == "player") == {"a": 10, "b": 10}
        keepers = sorted((row["x"], row["team"]) for row in rows if row["role"] == "goalkeeper")
        assert [team for _, team in keepers] == ["a", "b"]


def test_two_wrong_points_are_named_and_change_nothing(two_cameras, tmp_path):
    match = shutil.copytree(DATA / "two-cameras", tmp_path / "in", copy_function=shutil.copyfile) / "match.toml"
    edit(match, "right_points.csv", "right_points_two_wrong.csv")
    result = run_match(match, tmp_path / "out")
    assert result.record["cameras"]["right"]["rejected_points"] == [11, 24]
    assert result.tracks().equals(two_cameras.tracks())


@pytest.mark.parametrize(
    ("name", "truth", "floor"), [("six-cameras", "truth.csv", 98), ("panorama", "truth_boxes.csv", 81)]
)
def test_hota(tmp_path, name, truth, floor):
    result = run_match(DATA / name / "match.toml", tmp_path)
    assert evaluate(result, DATA / name / truth)["HOTA"] >= floor
    assert columns(result.tracks())["speed"].max() < 12


def test_team_clips(tmp_path):
    scores = []
    for clip in CLIPS:
        video = DATA / f"team-clips/{clip}.mp4"
        result = run_match(video, tmp_path / clip)
        scores.append(evaluate(result, video.with_suffix(".csv"), outline=video.with_suffix(".field.json")))
    assert np.mean([each["F1"] for each in scores]) >= 95
    assert np.mean([each["team_accuracy"] for each in scores]) >= 99


def test_a_goal_becomes_one_highlight_from_its_build_up_to_its_last_replay(tmp_path):
    """A check of the whole path and not a score: the replay model was fitted on this clip."""
    result = index_broadcast(DATA / "tv-clips/rma_bar_2005.mp4", tmp_path)
    [highlight] = [event for event in result.events().to_pylist() if event["kind"] == "highlight"]
    assert highlight["start"] < 12
    assert highlight["end"] > 75
    assert evaluate(result, DATA / "tv-clips/shots.csv")["boundary_precision"] > 80
