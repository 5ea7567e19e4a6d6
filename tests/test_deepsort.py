"""`--tracker deepsort`. The published OSNet weights are not used: the network here is fitted to rendered crops."""

import pickle
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest
from helpers import columns
from hypothesis import given
from hypothesis import strategies as st
from touchline.cluster.cli import main
from touchline.core.deepsort.follower import DeepSort
from touchline.core.deepsort.osnet import Weights, new_osnet
from touchline.core.deepsort.teams import FirstFrameTeams, sides, teams_in_play
from touchline.core.deepsort.view import ZoneView
from touchline.core.deepsort.zones import Zones
from touchline.core.errors import InputError
from touchline.core.match.spec import Period, Pitch, load_match
from touchline.core.observations import EMBEDDED
from touchline.core.records import groups, records
from touchline.core.store import open_result
from touchline.core.teams.model import NEITHER
from touchline.core.tracking.sightings import SIGHTING
from touchline.graph import run_match
from touchline.graph.settings import settings_from
from touchline.lab.evaluation import evaluate
from touchline.lab.simulator import rig

PITCH = Pitch()
PLACES = st.lists(st.tuples(st.floats(-52, 52), st.floats(-33, 33)), min_size=1).map(np.array)


@given(PLACES, st.integers(1, 6))
def test_each_place_is_left_to_one_camera_that_sees_it(places, count):
    cameras = [camera.model for camera in rig(count)]
    kept = np.array([Zones(cameras, PITCH).keeps(index, places) for index in range(count)])
    assert (kept.sum(axis=0) == 1).all()
    assert np.array([camera.shows(camera.to_image(places)) for camera in cameras])[kept].all()


@given(PLACES)
def test_two_cameras_are_split_at_the_halfway_line_in_any_order(places):
    left, right = (camera.model for camera in rig(2))
    assert (Zones([right, None, left], PITCH).keeps(2, places) == (places[:, 0] < 0)).all()


def test_the_first_frame_settles_the_teams(boxed_match):
    def wearing(frame, *colours):
        rows = records(SIGHTING, frame=[frame] * len(colours), time=frame)
        rows["kit"][:, :4] = [(*colour, 1) for colour in colours]
        return rows

    finder, red, white, black = FirstFrameTeams(load_match(boxed_match)), (40, 30, 190), (230, 230, 230), (0, 0, 0)
    assert finder.model() is None
    finder.add(np.concatenate([wearing(0, red, red, white), wearing(1, *[black] * 20)]))
    assert finder.model().shirts.round().tolist() == [list(white), list(red)]
    kits = np.concatenate([wearing(2, white, red, black), np.zeros(1, SIGHTING)])["kit"]
    assert sides(kits, finder.model()).tolist() == [0, 1, 1, NEITHER]
    after_warm_up = load_match(boxed_match).model_copy(update={"periods": [Period(start=3, end=9)]})
    teams = teams_in_play(after_warm_up, [wearing(0, black, white), wearing(3, red, white)])
    assert teams.shirts.round().tolist() == [list(white), list(red)]


def test_options_that_do_not_go_together_are_refused(boxed_match, tmp_path):
    for options, words in (
        ({"reid": "hub"}, "only for --tracker deepsort"),
        ({"tracker": "sort"}, "pitch or deepsort"),
    ):
        with pytest.raises(InputError, match=words):
            run_match(boxed_match, tmp_path / "out", **options)


@pytest.mark.torch
def test_deepsort_searches_every_frame_unless_told_otherwise():
    chosen = ({}, {"tracker": "deepsort"}, {"tracker": "deepsort", "detect_rate": 10})
    assert [settings_from(**options).describe()["detect_rate"] for options in chosen] == [10, "all", 10]


def standing(frames, lefts, looks):
    rows = np.zeros((len(frames), len(lefts)), EMBEDDED)
    rows["frame"], rows["score"], rows["box"] = np.array(frames)[:, None], 0.9, [(left, 50, 20, 50) for left in lefts]
    rows["time"], rows["embedding"] = rows["frame"] / 25, np.eye(512)[looks] * 255
    return rows.ravel()


@pytest.mark.torch
@pytest.mark.parametrize(
    "has_looks, back_at, ids", [(True, 15, [2, 1]), (False, 15, [1, 2]), (True, 60, [3, 4])], ids=str
)
def test_two_who_change_places_unseen_are_told_apart_by_their_looks(has_looks, back_at, ids):
    def seen(frames, looks):
        rows = standing(frames, [100, 106], looks)
        return rows if has_looks else rows[["frame", "time", "box", "score", "kind"]]

    view = ZoneView(0, None, PITCH, Zones([], PITCH), DeepSort(has_looks))
    assert view.sightings(seen(range(10), [0, 1]))["tracklet"].tolist() == [1, 2] * 8
    view = pickle.loads(pickle.dumps(view))  # As a checkpoint does.
    view.sightings(seen(range(back_at, back_at + 3), [1, 0]))
    last = view.sightings(seen([back_at + 3], [1, 0]))
    assert last["tracklet"][last["box"][:, 0].argsort()].tolist() == ids


@pytest.mark.torch
@pytest.mark.parametrize("variant", ["osnet_x0_5", "osnet_ain_x0_25"])
def test_torchreid_checkpoints_load_from_a_file_or_the_hub(variant, tmp_path, monkeypatch):
    import torch

    state, asked = new_osnet(variant, 7).state_dict(), []
    checkpoint = {"state_dict": {f"module.{name}": each for name, each in state.items()}, "rank1": np.float32(0.9)}
    torch.save(checkpoint, tmp_path / "model.pth")
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *name: asked.append(name) or tmp_path / "model.pth")
    weights = Weights.load("hf://club/reid/best/model.pth")
    assert asked == [("club/reid", "best/model.pth")]
    assert (weights.variant, weights.crop) == (variant, (128, 256))
    assert np.array_equal(weights.arrays["fc.0.weight"], state["fc.0.weight"])


class Touches:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.mark.torch
def test_without_whole_weights_nothing_starts(filmed_match, tmp_path, capsys, monkeypatch):
    import torch

    def offline(*_):
        raise OSError("no route")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    state = new_osnet("osnet_x0_25").state_dict()
    torch.save({name: each for name, each in state.items() if "conv5" not in name}, tmp_path / "part.pth")
    torch.save(state | {"extra": Touches(tmp_path / "ran")}, tmp_path / "code.pth")
    faults = {
        None: "give --reid",
        "hub": "cannot download hf://kaiyangzhou/osnet/",
        "hf://osnet": "OWNER/REPOSITORY/FILE",
        tmp_path / "absent.pth": "does not exist",
        tmp_path / "part.pth": "all the layers",
        tmp_path / "code.pth": "only tensors and numbers",
    }
    for reid, words in faults.items():
        command = ["run", filmed_match, "--out", tmp_path / "out", "--tracker", "deepsort"] + ["--reid", reid] * bool(
            reid
        )
        assert main(list(map(str, command))) == 2
        assert words in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
    assert not (tmp_path / "ran").exists()


@pytest.mark.torch
def test_a_fitted_osnet_tracks_through_the_graph(filmed_match, tmp_path, embedded_ray):
    out, reid = tmp_path / "out", tmp_path / "osnet"
    run_match(filmed_match, out, start=9)
    assert main(["train", "reid", str(out), "--out", str(reid), "--steps", "20"]) == 0
    with pytest.raises(InputError, match=r"changed: .*tracker"):
        run_match(filmed_match, out, tracker="deepsort", reid=reid, start=9)
    command = ["run", filmed_match, "--out", out, "--tracker", "deepsort", "--reid", reid, "--start", 3, "--end", 7]
    assert main([*map(str, command), "--detect-rate", "10", "--overwrite"]) == 0
    result = open_result(out)
    assert (result.status, result.record["settings"]["tracker"]) == ("complete", "deepsort")
    assert evaluate(result, filmed_match.with_name("truth.csv"))["HOTA"] > 70
    tracks, boxes = (columns(pq.read_table(out / name)) for name in ("tracks", "boxes"))
    assert set(tracks["id"]) == set(boxes["id"])
    for person, rows in groups(tracks["id"]):
        [camera], [_] = set(boxes["camera"][boxes["id"] == person]), set(tracks["team"][rows])
        assert ((tracks["x"][rows] < 0) == (camera == "cam1")).all()
    assert min(team["ids"] for team in result.record["summary"]["teams"].values()) >= 8
