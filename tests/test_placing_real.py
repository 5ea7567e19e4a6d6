"""Placing cameras on real footage. Each limit lies just beyond the figure in docs/placing.md."""

import json
from collections import Counter
from itertools import islice

import numpy as np
import pytest
from helpers import top_speed
from test_real import CLIPS, DATA
from touchline.core.detection.backends import SHIPPED_MODEL
from touchline.core.detection.choice import load_detector
from touchline.core.detection.regions import pyramid
from touchline.core.match.spec import Pitch
from touchline.core.match.tables import read_numbers
from touchline.core.media.recording import probe_recording
from touchline.core.pitch.registration import POINT_COLUMNS, register_file
from touchline.core.placing.findings import from_json
from touchline.core.placing.glance import glance, moments_of
from touchline.core.placing.line_fit import HALF
from touchline.core.placing.refusal import Unsure
from touchline.core.placing.search import fits_of, judged
from touchline.graph import run_match
from touchline.graph.survey import FINDINGS
from touchline.lab.simulator.mounts import picture_of

pytestmark = pytest.mark.real


def test_two_cameras_from_their_videos_alone(tmp_path, embedded_ray):
    result = run_match([DATA / "two-cameras/left.mp4", DATA / "two-cameras/right.mp4"], tmp_path)
    assert result.record["cameras"]["right"]["offset"] == pytest.approx(0.17, abs=0.04)
    assert result.record["warnings"] == []
    for name, stored in json.loads((tmp_path / "_work" / FINDINGS).read_text())["places"]["found"].items():
        clicks = read_numbers(DATA / f"two-cameras/{name}_points.csv", POINT_COLUMNS)
        placed = from_json(stored, (3072, 1728)).camera.to_ground(clicks[:, :2])
        assert np.median(np.linalg.norm(placed - clicks[:, 2:], axis=1)) < 0.25
    rows = [row for row in result.tracks().to_pylist() if row["role"] != "ball"]
    people = np.bincount([row["frame"] for row in rows])[25:]
    assert np.mean((people >= 23) & (people <= 25)) >= 0.95
    assert len({row["id"] for row in rows}) <= 26
    assert Counter(row["team"] for row in rows if row["role"] == "player" and row["frame"] == 125) == {"a": 10, "b": 10}
    assert top_speed(result.tracks()) < 12


def test_a_narrow_view_whose_lines_give_a_wrong_length_keeps_the_stated_one_or_is_refused():
    moments = islice(moments_of(probe_recording([DATA / "two-cameras/left.mp4"], 0)), 0, None, 2)
    parts = ((time, picture_of(picture.crop(1024, 96, 1824, 1024, 1.6))) for time, picture in moments)
    fits = fits_of(glance(parts, load_detector(SHIPPED_MODEL, pyramid((1140, 640)), None, "cpu", 1)), Pitch())
    assert 2 * fits[0].fit[HALF][0] > 107
    assert 2 * judged(fits, stated=True).fit[HALF] == pytest.approx((105, 68), abs=0.1)
    with pytest.raises(Unsure, match="length in doubt"):
        judged(fits, stated=False)


def test_the_panorama():
    assert register_file(DATA / "panorama/wide_points.csv", (6500, 1000)).error < 0.33


@pytest.mark.parametrize("clip", CLIPS)
def test_a_television_camera_is_refused_before_anything_is_detected(clip):
    with pytest.raises(Unsure, match="pans"):
        glance(moments_of(probe_recording([DATA / f"team-clips/{clip}.mp4"], 0)), detect=None)
