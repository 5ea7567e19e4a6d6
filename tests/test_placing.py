import json
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from touchline.core.boxes import DETECTION, centres
from touchline.core.detection.supplied import SuppliedBoxes
from touchline.core.match.spec import Pitch, load_match, parse_match
from touchline.core.media.recording import probe_recording
from touchline.core.media.writer import write_video
from touchline.core.observations import OBSERVATION
from touchline.core.pitch.markings import corners, half_size
from touchline.core.pitch.registration import Registration, register
from touchline.core.placing.calibration import calibrate
from touchline.core.placing.cameras import Sighted, on_measured_pitch, on_one_pitch
from touchline.core.placing.clicks import fit_lines
from touchline.core.placing.confirming import UNCONFIRMED, check_against, confirmed
from touchline.core.placing.findings import from_json, refined_registration, to_json
from touchline.core.placing.following import following
from touchline.core.placing.glance import Glance, glance, moments_of
from touchline.core.placing.movements import Movements
from touchline.core.placing.paint import nearest_paint, paint_points
from touchline.core.placing.refusal import Unsure
from touchline.core.placing.search import fits_of, judged
from touchline.core.placing.sides import turned_to_agree
from touchline.core.placing.verdict import spread_in_view
from touchline.core.records import records
from touchline.core.setup import CameraSetup, set_up
from touchline.core.tracking.view import View
from touchline.lab.simulator import Play, SimulatedCamera, rig, simulate
from touchline.lab.simulator.filming import true_boxes
from touchline.lab.simulator.mounts import knocked, picture_of, random_mount
from touchline.lab.simulator.rig import framing
from touchline.lab.simulator.stadium import Weathering, paint_stadium

SIZE = (1280, 720)
LEFT, RIGHT = (camera.model for camera in rig(2, size=SIZE))
USUAL, SMALL, NEW_PAINT = Pitch(), Pitch(length=96, width=60), Weathering()


def miss(camera, truth, pitch=USUAL, either_way=False):
    ground = spread_in_view(truth, half_size(pitch))
    placed = camera.to_ground(truth.to_image(ground))
    return min(np.median(np.linalg.norm(sign * placed - ground, axis=1)) for sign in [1, -1][: 1 + either_way])


def search(seen, pitch, stated=False):
    return judged(fits_of(seen, pitch), stated)


def glance_at(model, pitch=USUAL, weathering=NEW_PAINT):
    boxes = np.vstack([true_boxes(Play(pitch), SimulatedCamera("a", model), time) for time in (0, 20, 40)])
    ground = paint_stadium(model, pitch, np.random.default_rng(0), weathering)
    return Glance(ground, boxes[model.shows(centres(boxes))])


def setup_of(registration, seconds=600):
    return CameraSetup("a", SuppliedBoxes(None, SIZE, 25, 0, 25 * seconds), registration, [])


def bare(**keys):
    return parse_match({"cameras": [{"name": "a", "source": "a.mp4"}], **keys}, "")


@cache
def left_view():
    return glance_at(LEFT)


@cache
def left_refined():
    clicked = register(SimulatedCamera("a", LEFT).clicked_points(Pitch(), np.random.default_rng(0)), SIZE)
    return refined_registration(fit_lines(clicked, left_view().background, Pitch()), clicked, 0)


@given(st.floats(80, 120), st.floats(50, 80))
def test_every_point_of_paint_is_nearest_to_its_own_line(length, width):
    half = np.array([length, width]) / 2
    points, marks = paint_points(half, 2)
    nearest = nearest_paint(points, np.tile([0.6, 0.8], (len(points), 1)), half, np.pi)
    assert nearest.distances == pytest.approx(0, abs=1e-9)
    assert np.array_equal(nearest.marks, marks)


@pytest.mark.parametrize("seed", [204, 215])
def test_a_camera_and_its_pitch_are_found_on_a_weathered_ground(seed):
    mount = random_mount(seed, SIZE)
    verdict = search(glance_at(mount.camera.model, mount.pitch, mount.camera.weathering), Pitch())
    [registration] = on_one_pitch([Sighted(verdict, 0)], bare())
    assert miss(registration.camera, mount.camera.model, mount.pitch, either_way=True) < 0.25
    assert registration.pitch == pytest.approx((mount.pitch.length, mount.pitch.width), abs=0.6)
    assert registration.camera.origin[1] < 0
    assert miss(register(registration.points, SIZE).camera, registration.camera, mount.pitch) < 0.1


def test_a_view_of_one_end_takes_the_length_from_another_camera_or_the_match_and_never_guesses():
    end = framing(np.array([(x, y) for x in (-49, -30) for y in (-22, 22)]), np.array([-40, -55, 20.0]), SIZE, 0.6)
    alone, whole = (Sighted(search(glance_at(each, SMALL), Pitch()), 0) for each in (end, rig(1, SMALL, SIZE)[0].model))
    assert "[pitch]" in on_one_pitch([alone], bare())[0]
    helped = on_one_pitch([alone, whole], bare())[0]
    assert miss(helped.camera, end, SMALL) < 0.3
    assert on_measured_pitch(bare(), [setup_of(helped)])[0].pitch.length == pytest.approx(96, abs=0.5)
    stated, notes = on_measured_pitch(bare(pitch={"length": 105}), [setup_of(helped)])
    assert stated.pitch.length == 105
    assert "says 105 x 68 m, but its markings show" in notes[0]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda seen: replace(seen, people=seen.people[:3]), "too few people"),
        (lambda seen: replace(seen, background=cv2.medianBlur(seen.background, 15)), "lines"),
        (lambda seen: replace(seen, background=np.hstack(np.split(seen.background, 4, axis=1)[::-1])), "lines"),
        (lambda seen: replace(seen, people=seen.people + seen.people[:, 3:] * (0, -1, 0, 1)), "people|lines"),
    ],
)
def test_a_doubtful_picture_is_refused_with_the_cause_and_the_remedy(spoil, cause):
    with pytest.raises(Unsure, match=f"({cause}).*calibrate.*--edit"):
        search(spoil(left_view()), Pitch())


def aimed_at(pans):
    for time, pan in enumerate(pans):
        yield 300.0 * time, picture_of(knocked(left_view().background, LEFT, np.array([0, pan, 0]))[0])


@pytest.mark.parametrize(("frames_apart", "on_key_frames"), [(4, True), (100, False)])
def test_moments_are_key_frames_where_those_come_often_enough(tmp_path, frames_apart, on_key_frames):
    frames = ((number / 2, np.full((48, 64, 3), number, np.uint8)) for number in range(150))
    write_video(tmp_path / "a.mp4", frames, 2, {"g": str(frames_apart), "sc_threshold": "0"})
    times = np.array([time for time, _ in moments_of(probe_recording([tmp_path / "a.mp4"], 0))])
    assert times == pytest.approx((np.arange(11) + 0.5) * 75 / 11, abs=2)
    assert (times % 2 == 0).all() == on_key_frames


def test_a_panning_camera_is_refused_before_anything_is_detected():
    with pytest.raises(Unsure, match="pans"):
        glance(aimed_at(range(11)), detect=None)


def test_the_background_is_that_of_the_longest_still_spell_with_the_wind_taken_out():
    seen = glance(aimed_at([3, 3, 0.2, 0, -0.2]), lambda picture: np.zeros(0, DETECTION))
    assert seen.moment == 600
    assert miss(fit_lines(left_refined(), seen.background, Pitch()).camera, LEFT) < 0.1


def test_cameras_on_opposite_touchlines_agree_which_end_they_see(tmp_path):
    cameras = rig(4, size=SIZE)[:2]
    match = load_match(simulate(tmp_path, [replace(camera, fps=10) for camera in cameras], 6))
    match = match.model_copy(update={"cameras": [each.model_copy(update={"points": None}) for each in match.cameras]})
    setups, notes = calibrate([set_up(camera, match.pitch, tmp_path) for camera in match.cameras], match)
    assert [miss(setup.model, camera.model) < 0.2 for setup, camera in zip(setups, cameras, strict=True)] == [True] * 2
    assert notes == []


def test_with_no_shared_play_a_camera_sees_the_other_end_or_is_refused():
    def found(model, seconds=600):
        return setup_of(Registration(model, np.zeros((0, 4)), [], 0.1, found=True), seconds)

    def end(x):
        return framing(
            np.array([(x + aside, y) for aside in (-14, 14) for y in (-30, 30)]), np.array([x, -90, 30.0]), SIZE, 1
        )

    _, other, whole = turned_to_agree([found(end(-36)), found(end(36).turned()), found(rig(1)[0].model)], [1, 0, 0])
    assert other.model.origin == pytest.approx(end(36).origin)
    assert whole.registration is None
    assert "which end" in whole.refusal
    assert turned_to_agree([found(end(-36)), found(end(36), seconds=20)], [1, 0])[1].registration is None


def test_the_lines_mend_four_sloppy_clicks_through_a_wide_lens():
    ground = corners(Pitch()) * (0.5, 1) - (26.25, 0)
    clicked = register(np.hstack([LEFT.to_image(ground) + [(3, -2), (-2, 2), (1, 3), (-3, -2)], ground]), SIZE)
    assert miss(clicked.camera, LEFT) > 0.7
    assert miss(fit_lines(clicked, left_view().background, Pitch()).camera, LEFT) < 0.15


def test_lines_that_are_not_where_the_clicks_say_change_nothing():
    assert fit_lines(left_refined(), glance_at(RIGHT).background, Pitch()) is None
    assert fit_lines(left_refined(), np.zeros_like(left_view().background), Pitch()) is None


@pytest.mark.parametrize("degrees", [(0.6, 0.6, 0), (-3, 5, 1)])
def test_points_from_before_the_camera_was_turned_follow_its_lines(degrees):
    pixels, moved = knocked(left_view().background, LEFT, np.array(degrees))
    registration = confirmed(left_refined(), [(0, picture_of(pixels))], USUAL)
    assert miss(registration.camera, moved) < 0.1
    assert float(registration.remark.split()[4]) == pytest.approx(np.linalg.norm(degrees), abs=0.1)
    assert miss(register(registration.points, SIZE).camera, moved) < 0.3


@pytest.mark.parametrize("size", [(103, 68), (100, 68), (91, 55)])
def test_points_on_a_pitch_of_another_size_stay_where_they_are_and_say_so(size):
    pitch = Pitch(length=size[0], width=size[1])
    clicked = register(SimulatedCamera("a", LEFT).clicked_points(pitch, np.random.default_rng(0)), SIZE)
    registration = confirmed(clicked, [(0, picture_of(glance_at(LEFT, pitch).background))], USUAL)
    assert miss(registration.camera, LEFT, pitch) < 0.15
    assert "{} x {} m".format(*size) in registration.remark


def test_points_are_questioned_only_where_lines_show():
    bare_ground = glance_at(LEFT, weathering=Weathering(wear=1)).background
    assert confirmed(left_refined(), [(0, picture_of(bare_ground))], USUAL) is left_refined()
    assert confirmed(left_refined(), [(0, picture_of(glance_at(RIGHT).background))], USUAL).remark == UNCONFIRMED


def test_another_cameras_points_are_refused_but_not_those_for_another_size_of_pitch(tmp_path):
    match = load_match(simulate(tmp_path, [replace(camera, fps=2) for camera in rig(2, size=SIZE)], 3))
    swapped = match.cameras[0].model_copy(update={"points": match.cameras[1].points})
    [setup], _ = calibrate([set_up(swapped, USUAL, tmp_path)], match.model_copy(update={"cameras": [swapped]}))
    assert "from where its lines put them" in setup.refusal
    stretched = replace(left_refined(), points=left_refined().points * (1, 1, 1.15, 1.1))
    check_against(stretched, search(left_view(), USUAL), Pitch(length=120, width=75))
    check_against(left_refined(), search(left_view(), USUAL), Pitch(length=120, width=80))


def test_a_stored_registration_is_the_same_camera():
    registration = left_refined().turned()
    restored = from_json(json.loads(json.dumps(to_json(registration))), SIZE)
    assert miss(restored.camera, registration.camera) < 1e-6
    assert np.array_equal(restored.anchors, registration.anchors)


def test_a_shaken_or_knocked_camera_keeps_its_metres_and_one_that_is_swung_away_gives_none():
    play, movements, plans = Play(), Movements(SIZE), []

    def load(regions, camera):
        plans.append(camera)
        return lambda picture, time: records(DETECTION, box=boxes, score=0.9)

    detect = following(load, left_refined(), [], Pitch())
    gusts = np.random.default_rng(0).normal(0, 0.15, (6, 3)).tolist()
    aims = [(0, 0, 0), *gusts, *[(1.5, -3, 1)] * 3, *[(0, 30, 0)] * 3]
    for time, aim in enumerate(aims):
        pixels, moved = knocked(left_view().background, LEFT, np.array(aim))
        boxes = true_boxes(play, SimulatedCamera("a", moved), 0)[[0, 1, 2, 3, 20]]
        observations = records(OBSERVATION, detect(picture_of(pixels)), time=time)
        movements.add(observations)
        places = View(0, left_refined().camera, Pitch(), False).sightings(observations)["position"]
        expected = np.zeros((0, 2)) if aim[1] == 30 else play.people(0)[[0, 1, 2, 3, 20]]
        assert places == pytest.approx(expected, abs=0.3)
        assert observations["sway"].any() == any(aim)
    assert len(plans) == 2
    assert [note.split(" at ")[1][:4] for note in movements.notes] == ["7 s,", "10 s"]


def test_a_camera_whose_lines_fade_keeps_its_aim():
    detect = following(lambda *_: lambda *_: records(DETECTION, box=[(600, 400, 20, 50)]), left_refined(), [], Pitch())
    clear, bare_ground = left_view().background, glance_at(LEFT, weathering=Weathering(wear=1)).background
    for share in (0, 0.5, 0.9, 1):
        assert not detect(picture_of(cv2.addWeighted(clear, 1 - share, bare_ground, share, 0)))["sway"].any()
