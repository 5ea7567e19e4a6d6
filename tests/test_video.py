"""Rendered video through the whole graph, and the pictures drawn from it."""

from dataclasses import replace

import av
import cv2
import numpy as np
import pyarrow.csv
import pyarrow.parquet as pq
import pytest
from helpers import columns, copy_of, edit, wipe_frames
from touchline.cluster.cli import main
from touchline.core.drawing.plan_view import BORDER
from touchline.core.errors import InputError
from touchline.core.store import open_result
from touchline.graph import run_match
from touchline.lab.evaluation import evaluate
from touchline.lab.simulator import Play, rig, simulate
from touchline.lab.simulator.figures import Kit
from touchline.lab.simulator.stadium import Weathering

pytestmark = pytest.mark.usefixtures("embedded_ray")


@pytest.fixture(scope="module")
def tracked(filmed_match, tmp_path_factory, embedded_ray):
    out = tmp_path_factory.mktemp("tracked")
    run_match(filmed_match, out)
    return out


def labels_against_truth(result, match, frame):
    """(true team, true role, team, role) of the track nearest each person."""
    truth = [row for row in pyarrow.csv.read_csv(match.parent / "truth.csv").to_pylist() if row["frame"] == frame]
    rows = result.tracks(frame / 25, (frame + 0.5) / 25).to_pylist()
    nearest = [min(rows, key=lambda row: np.hypot(row["x"] - true["x"], row["y"] - true["y"])) for true in truth]
    return [
        (true["team"] or None, true["role"], row["team"], row["role"]) for true, row in zip(truth, nearest, strict=True)
    ]


def stored_windows(out):
    return {path: path.stat().st_mtime_ns for path in out.glob("_work/observations/*/*.parquet")}


def test_tracks_teams_and_roles_are_the_true_ones(tracked, filmed_match):
    result = open_result(tracked)
    scores = evaluate(result, filmed_match.parent / "truth.csv")
    assert scores["HOTA"] > 93
    assert scores["median_error_m"] < 0.35
    assert all(labels[:2] == labels[2:] for labels in labels_against_truth(result, filmed_match, 100))


def test_tables_have_the_promised_columns_and_every_frame(tracked):
    tracks, boxes = pq.read_table(tracked / "tracks"), pq.read_table(tracked / "boxes")
    assert tracks.column_names == [
        "time",
        "frame",
        "period",
        "id",
        "role",
        "team",
        "number",
        "x",
        "y",
        "speed",
        "observed",
    ]
    assert boxes.column_names == [
        "camera",
        "frame",
        "time",
        "left",
        "top",
        "width",
        "height",
        "score",
        "id",
        "role",
        "team",
    ]
    second = columns(open_result(tracked).boxes("cam2"))
    assert sorted(set(second["frame"])) == list(range(319))
    assert second["time"] == pytest.approx(0.37 + second["frame"] / 30)
    assert set(boxes["id"].to_pylist()) == set(tracks["id"].to_pylist())


@pytest.mark.parametrize(
    "kits",
    [
        {"a": Kit("#2e9e3a", "#2e9e3a"), "b": Kit("#f0f0f0", "#181818")},
        {"a": Kit("#b02030", "#f0f0f0"), "b": Kit("#2040b0", "#f0f0f0")},
    ],
)
def test_teams_hold_under_shadow_other_exposure_and_green_kits(tmp_path, kits):
    left, right = (replace(camera, fps=10) for camera in rig(2))
    cameras = [left, replace(right, exposure=(1.35, 1.2, 1.05))]
    match = simulate(tmp_path / "in", cameras, 5, play=Play(seed=5), kits=kits, shade=0.5)
    labels = labels_against_truth(run_match(match, tmp_path / "out"), match, 50)
    assert sum(true_team == team for true_team, true_role, team, _ in labels if true_role == "player") >= 19


def test_an_interrupted_run_resumes_to_the_same_result(tracked, filmed_match, tmp_path):
    def interrupt(done, total):
        if done > 0:
            assert open_result(tmp_path).status == "running"
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_match(filmed_match, tmp_path, on_progress=interrupt)
    partial, stored = open_result(tmp_path), stored_windows(tmp_path)
    assert partial.status == "incomplete"
    assert 23 <= partial.tracks(4, 4.01).num_rows <= 27
    resumed = run_match(filmed_match, tmp_path)
    assert stored
    assert stored.items() <= stored_windows(tmp_path).items()
    assert resumed.tracks().equals(open_result(tracked).tracks())


def test_new_points_need_overwrite_and_decode_nothing_again(filmed_match, tmp_path):
    match, out = copy_of(filmed_match, tmp_path), tmp_path / "out"
    before, stored = run_match(match, out, end=4), stored_windows(out)
    assert run_match(match, out, end=4, on_progress=pytest.fail).record == before.record
    match = match.parent.rename(tmp_path / "moved") / match.name
    assert run_match(match, out, end=4, on_progress=pytest.fail).record["folder"] == str(match.parent)
    points = match.parent / "cam1_points.csv"
    points.write_text("\n".join(points.read_text().splitlines()[:-2]))
    with pytest.raises(InputError, match="changed: camera cam1 points"):
        run_match(match, out, end=4)
    after = run_match(match, out, end=4, overwrite=True)
    assert after.record["cameras"]["cam1"]["position"] != before.record["cameras"]["cam1"]["position"]
    assert stored_windows(out) == stored


def test_a_damaged_camera_records_its_gap_and_carries_on(filmed_match, tmp_path):
    match = copy_of(filmed_match, tmp_path)
    wipe_frames(match.parent / "cam1.mp4", 4.19, 5.8)
    running = []
    result = run_match(match, tmp_path / "out", on_progress=lambda *_: running.append(open_result(tmp_path / "out")))
    assert running[1].record["cameras"]["cam1"]["gaps"] == [{"start": 4.2, "end": 6.0}]
    assert result.status == "complete"
    assert result.record["cameras"]["cam1"]["gaps"] == [{"start": 4.2, "end": 6.0}]
    assert result.boxes("cam1", 4.21, 5.99).num_rows == 0
    assert result.boxes("cam1", 6, 6.01).num_rows > 15
    assert result.record["summary"]["ids"] <= 27


def test_a_video_without_lines_gives_boxes_with_teams_and_says_why_no_metres(tmp_path_factory, tmp_path, capsys):
    match = simulate(tmp_path_factory.mktemp("bare"), [replace(rig(2)[0], weathering=Weathering(wear=1))], 3)
    assert main(["run", str(match.parent / "cam1.mp4"), "--out", str(tmp_path)]) == 0
    assert "gave no metres" in capsys.readouterr().out
    assert pq.read_table(tmp_path / "tracks").num_rows == 0
    teams = [row["team"] for row in open_result(tmp_path).boxes("cam1", 2, 2.01).to_pylist() if row["role"] == "player"]
    assert 8 <= teams.count("a") <= 10
    assert 8 <= teams.count("b") <= 10


def test_dots_are_where_the_tracks_say_in_their_teams_colour(tracked, tmp_path):
    out = tmp_path / "b.png"
    command = ["render", str(tracked), "--view", "positions", "--time", "4", "--team", "b", "--out", str(out)]
    assert main(command) == 0
    picture = cv2.imread(str(out))
    scale = picture.shape[1] / (105 + 2 * BORDER)
    for row in open_result(tracked).tracks(4, 4.01).to_pylist():
        u, v = (np.array([52.5 + row["x"], 34 - row["y"] - 0.75]) + BORDER) * scale
        if row["team"] == "b":
            assert picture[int(v), int(u)] == pytest.approx(np.array([0x2E, 0x20, 0xC8]), abs=25)
    assert main(command) == 2


def test_the_heat_map_is_hot_only_where_the_person_was(tracked, tmp_path):
    keeper = next(row for row in open_result(tracked).tracks(5, 5.01).to_pylist() if row["role"] == "goalkeeper")
    assert (
        main(["render", str(tracked), "--view", "heatmap", "--id", str(keeper["id"]), "--out", str(tmp_path / "h.png")])
        == 0
    )
    picture = cv2.imread(str(tmp_path / "h.png")).astype(int)
    hot = np.nonzero(picture[..., 2] - picture[..., 1] > 60)[1]
    assert hot.mean() / picture.shape[1] * (105 + 2 * BORDER) - 52.5 - BORDER == pytest.approx(keeper["x"], abs=3)


@pytest.mark.parametrize(("view", "frames"), [(["trails"], 50), (["camera", "--camera", "cam2"], 60)])
def test_views_as_video(tracked, tmp_path, view, frames):
    out = tmp_path / "a.mp4"
    assert (
        main(
            ["render", str(tracked), "--view", *view, "--start", "3", "--end", "5", "--width", "640", "--out", str(out)]
        )
        == 0
    )
    with av.open(str(out)) as container:
        assert [frame.width for frame in container.decode(video=0)] == [640] * frames


def test_init_and_calibrate(filmed_match, tmp_path, capsys):
    match = tmp_path / "new.toml"
    assert main(["init", str(filmed_match.parent / "cam1.mp4"), "--out", str(match)]) == 0
    points = (filmed_match.parent / "cam1_points.csv").read_text()
    (tmp_path / "cam1_points.csv").write_text(points + "900,900,-11,30\n")
    edit(match, "# points", "points")
    assert main(["calibrate", str(match), "--out", str(tmp_path / "check")]) == 0
    assert f"data rows {len(points.splitlines())}" in capsys.readouterr().out
    assert (tmp_path / "check/cam1_points.csv").read_text() == points
    assert cv2.imread(str(tmp_path / "check/cam1.png")).shape == (1080, 1920, 3)
