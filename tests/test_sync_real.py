"""Offsets on real footage, to the figures in docs/sync.md."""

from dataclasses import replace

import numpy as np
import pytest
from test_real import DATA
from touchline.core.detection.backends import SHIPPED_MODEL
from touchline.core.detection.supplied import COLUMNS, probe_boxes
from touchline.core.match.spec import load_match
from touchline.core.match.tables import read_numbers, write_numbers
from touchline.core.setup import set_up
from touchline.core.sync.timing import synchronise

pytestmark = pytest.mark.real


def without_offsets(name):
    match = load_match(DATA / name / "match.toml")
    match = match.model_copy(update={"cameras": [each.model_copy(update={"offset": None}) for each in match.cameras]})
    return match, [set_up(camera, match.pitch, DATA / name) for camera in match.cameras]


def offsets(match, setups):
    return np.array([timing.offset for timing in synchronise(match, setups, SHIPPED_MODEL)])


def test_two_cameras_with_no_shared_sound():
    assert offsets(*without_offsets("two-cameras")) == pytest.approx([0, 0.17], abs=0.02)


def test_six_cameras_shifted_by_up_to_ten_seconds(tmp_path):
    match, setups = without_offsets("six-cameras")
    published, shifts = offsets(match, setups), np.array([0, 250, -250, 113, -37, 189])
    for number, (setup, shift) in enumerate(zip(setups, shifts, strict=True)):
        rows = read_numbers(setup.source.path, COLUMNS) - (shift, 0, 0, 0, 0, 0)
        write_numbers(path := tmp_path / setup.source.path.name, COLUMNS, [rows[rows[:, 0] >= 0]])
        setups[number] = replace(setup, source=probe_boxes(path, setup.source.size, 25, 0))
    assert offsets(match, setups) - published == pytest.approx(shifts / 25, abs=0.04)
    # The middle two were published two frames out of step.
    assert published == pytest.approx([0, 0, -0.08, -0.08, 0, 0], abs=0.02)
