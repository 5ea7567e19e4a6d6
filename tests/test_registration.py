from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from touchline.core.detection.regions import plan_regions, share_covered
from touchline.core.errors import InputError
from touchline.core.match.spec import Pitch
from touchline.core.pitch.camera import CameraModel
from touchline.core.pitch.lens import Sweep
from touchline.core.pitch.markings import corners
from touchline.core.pitch.registration import register
from touchline.core.pitch.relief import HILL_GRID
from touchline.lab.simulator import SimulatedCamera, rig
from touchline.lab.simulator.rig import framing

SIZE = (1920, 1080)
GROUND = np.random.default_rng(0).uniform((-52, -34), (0, 34), (200, 2))
LEFT_HALF = np.array([(x, y) for x in (-53, -26, 10) for y in (-35, 35)])
cameras = st.builds(
    lambda x, side, back, height, bend: framing(LEFT_HALF, np.array([x, side * back, height]), SIZE, bend),
    st.floats(-40, 5),
    st.sampled_from([-1, 1]),
    st.floats(60, 90),  # From nearer, a pinhole cannot take it all in.
    st.floats(8, 30),
    st.floats(-0.5, 1),
)


def clicks(model, slip=0.7):
    return SimulatedCamera("a", model).clicked_points(Pitch(), np.random.default_rng(0), slip)


def miss(registration, model):
    return np.median(np.linalg.norm(registration.camera.to_ground(model.to_image(GROUND)) - GROUND, axis=1))


@given(cameras)
def test_pitch_to_picture_and_back(model):
    assert model.to_ground(model.to_image(GROUND)) == pytest.approx(GROUND, abs=1e-6)


def test_from_the_main_stand_x_runs_right_and_y_runs_up_the_picture():
    centre, right, far = rig(1)[0].model.to_image(np.array([(0, 0), (10, 0), (0, 10)]))
    assert right[0] > centre[0]
    assert far[1] < centre[1]


@given(cameras)
def test_any_lens_is_recovered(model):
    registration = register(clicks(model), SIZE)
    assert registration.rejected == []
    assert miss(registration, model) < 0.25
    assert registration.camera.position == pytest.approx(model.position, abs=6)


@settings(max_examples=10)
@given(cameras, st.integers(0, 9), st.sampled_from([(12, 0), (0, -14), (-9, 9)]))
def test_a_wrong_point_is_named_and_changes_nothing(model, row, error):
    right = clicks(model)
    wrong = np.insert(right, row, right[row + 1] + (0, 0, *error), axis=0)
    registration = register(wrong, SIZE)
    assert registration.rejected == [row + 1]
    assert np.array_equal(registration.camera.position, register(right, SIZE).camera.position)


def test_four_points_fix_a_pinhole_camera():
    model = rig(1, bend=1.0)[0].model
    registration = register(np.hstack([model.to_image(corners(Pitch())), corners(Pitch())]), SIZE)
    assert miss(registration, model) < 0.02
    assert registration.error is None


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda points: points[:3], "too few"),
        (lambda points: points[points[:, 2] == -52.5], "collinear"),
        (lambda points: points[[0, 1, 2, -1]], "collinear"),
        (lambda points: points[[0, 5, -1, -1]], "repeated"),
        (lambda points: points * (1, 1, 1, -1), "mirrored"),
        (lambda points: points * (3, 3, 1, 1), "outside"),
        (lambda points: points / (*SIZE, 1, 1), "pixels"),
        (lambda points: points * (1, 1, 100, 100), "metres"),
        (lambda points: np.hstack([points[:, :2], np.random.default_rng(0).permutation(points[:, 2:])]), "points"),
        (lambda points: np.tile(points, (30, 1)), "limit"),
    ],
)
def test_unusable_points_are_refused_with_the_cause(spoil, cause):
    with pytest.raises(InputError, match=cause):
        register(spoil(clicks(rig(1)[0].model)), SIZE)


@given(cameras)
def test_planned_regions_show_everyone_whole_at_a_usable_size(model):
    feet, heights = model.to_image(GROUND), model.person_heights(GROUND)
    assert share_covered(plan_regions(feet, heights, SIZE), feet, heights, SIZE) == 1


def panorama(bend, rise, flare):
    """The whole pitch from six metres behind the touchline, with seams that are up to 15 pixels out."""
    seams = np.random.default_rng(0).uniform(-15, 15, (8, 2))
    level = np.array([(1, 0, 0), (0, 0, -1), (0, 1, 0.0)])
    lens = (1100 * np.eye(2), np.array([2000, 200]), bend, Sweep(rise, flare, seams))
    return CameraModel((4000, 1400), np.array([2, -42, 8.0]), level, *lens)


@pytest.mark.parametrize("projection", [(0, 0, 0), (0, 1, 0)])
def test_a_stitched_panorama_is_recovered(projection):
    model = panorama(*projection)
    registration = register(clicks(model), model.size)
    assert registration.rejected == []
    assert miss(registration, model) < 0.3
    assert registration.camera.to_ground(registration.camera.to_image(GROUND)) == pytest.approx(GROUND, abs=0.01)


@given(cameras)
def test_a_turned_camera_sees_the_opposite_points_on_uneven_ground(model):
    model = replace(model, relief=np.random.default_rng(0).normal(0, 0.1, HILL_GRID))
    assert model.turned().to_ground(model.to_image(GROUND)) == pytest.approx(-GROUND, abs=0.01)
