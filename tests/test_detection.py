"""Searching only what has changed must find what searching everything finds."""

import subprocess
import sys

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from touchline.core.boxes import BALL, PERSON, centres, feet, intersections, iou
from touchline.core.detection.backends import SHIPPED_MODEL, OpenVinoBackend
from touchline.core.detection.detector import Detector
from touchline.core.detection.heatmap import MIN_SCORE
from touchline.core.detection.heights import Heights
from touchline.core.detection.patches import Sheet
from touchline.core.detection.regions import Region, plan_regions
from touchline.core.media.picture import Picture
from touchline.core.tracking.matching import START_SCORE
from touchline.lab.simulator import Play, rig
from touchline.lab.simulator.filming import KITS, film, true_boxes

CAMERA = rig(2)[0]
PLAY = Play(seed=3)


def picture_of(pixels):
    return Picture(av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels), "bgr24"), CAMERA.model.size)


def shown(time):
    boxes = true_boxes(PLAY, CAMERA, time)
    return boxes[CAMERA.model.shows(centres(boxes))]


@pytest.fixture(scope="module")
def frames():
    return [(time, pixels.copy()) for time, pixels in film(PLAY, CAMERA, 1, KITS, 0)][::3]


@pytest.fixture
def searching():
    """A detector, and the pixels that its network has seen, call by call."""
    network, seen = OpenVinoBackend(SHIPPED_MODEL, 1), []

    def counted(pixels):
        seen.append(pixels.size // 3)
        return network(pixels)

    standing = np.array([(x, y) for x in range(-54, 55, 2) for y in range(-36, 37, 2)], float)
    pixels = CAMERA.model.to_image(standing)
    near = CAMERA.model.shows(pixels)
    regions = plan_regions(pixels[near], CAMERA.model.person_heights(standing[near]), CAMERA.model.size)
    return Detector(counted, regions, CAMERA.model), seen


def recall(found, time):
    return (iou(shown(time), found["box"][found["kind"] == PERSON]).max(axis=1) > 0.4).mean()


def test_changes_find_as_many_people_in_a_third_of_the_pixels(frames, searching):
    detect, seen = searching
    whole = [recall(detect(picture_of(pixels)), time) for time, pixels in frames]
    everything = sum(seen)
    changes = [recall(detect(picture_of(pixels), time), time) for time, pixels in frames]
    assert np.mean(changes) > np.mean(whole) - 0.02 > 0.8
    assert sum(seen) - everything < everything / 3


def test_people_who_stand_still_stay_found_at_no_cost(frames, searching):
    detect, seen = searching
    picture = picture_of(frames[0][1])
    first, calls = detect(picture, 0), len(seen)
    later = detect(picture, 4.9)
    assert np.array_equal(later["box"][later["kind"] == PERSON], first["box"][first["kind"] == PERSON])
    assert later["score"][later["kind"] == PERSON].max() > START_SCORE
    assert set(later["score"][later["kind"] == BALL]) == {MIN_SCORE}
    assert len(seen) == calls


def test_someone_who_appears_is_found_at_once_and_someone_who_vanishes_is_dropped(frames, searching):
    detect, _ = searching
    pixels, boxes = frames[0][1], shown(0)
    box = boxes[np.argmax(boxes[:, 3] * ((intersections(boxes, boxes) > 0).sum(axis=1) == 1))]
    left, top, width, height = (box + (-4, -4, 8, 8)).astype(int)
    without = pixels.copy()
    without[top : top + height, left : left + width] = pixels[top + height, left]
    for step, (picture, there) in enumerate([(without, False), (pixels, True), (without, False)]):
        assert (iou(box[None], detect(picture_of(picture), step / 10)["box"]).max() > 0.4) == there


@pytest.mark.parametrize("change", [lambda pixels: np.roll(pixels, 40, axis=1), lambda pixels: pixels // 2])
def test_a_pan_or_a_change_of_light_loses_nobody(frames, searching, change):
    detect, _ = searching
    detect(picture_of(frames[0][1]), 0)
    later = picture_of(change(frames[0][1]))
    found, whole = detect(later, 0.1), detect(later)
    assert iou(whole["box"][whole["score"] > 0.6], found["box"]).max(axis=1).min() > 0.5


def test_rain_is_searched_whole_without_laying_out_its_drops(frames, searching, monkeypatch):
    detect, _ = searching
    pixels = frames[0][1].copy()
    detect(picture_of(pixels), 0)
    for down, across in np.ndindex(4, 4):
        pixels[down::24, across::24] = 255
    monkeypatch.delattr("touchline.core.detection.detector.Sheet")
    assert np.array_equal(detect(picture_of(pixels), 0.1), detect(picture_of(pixels)))


def test_a_window_does_not_depend_on_what_came_before(frames, searching):
    detect, _ = searching
    pictures = [picture_of(pixels) for _, pixels in frames[:3]]
    afresh = [detect(picture, 5 + step / 10) for step, picture in enumerate(pictures)]
    detect(pictures[2], 9.9)
    again = [detect(picture, 10 + step / 10) for step, picture in enumerate(pictures)]
    assert all(map(np.array_equal, afresh, again))


def test_the_table_of_heights_follows_the_camera():
    boxes, heights = shown(0), Heights(CAMERA.model)
    expected = CAMERA.model.person_heights(CAMERA.model.to_ground(feet(boxes)))
    assert heights.by_feet(feet(boxes)) == pytest.approx(expected, rel=0.01)
    assert heights.by_head(feet(boxes) - expected[:, None] * (0, 1)) == pytest.approx(expected, rel=0.02)


@given(st.lists(st.tuples(st.integers(1, 120), st.integers(1, 30), st.sampled_from([0.5, 1, 2, 4])), min_size=1))
def test_patches_lie_on_their_sheet_and_not_on_each_other(sizes):
    sheet = Sheet(
        [Region(0, 0, int(8 * across * shrink), int(8 * down * shrink), shrink) for across, down, shrink in sizes]
    )
    places = np.array(sheet.places)
    assert (places[:, :2] + places[:, 2:] <= (sheet.width, sheet.height)).all()
    assert np.array_equal(intersections(places, places) > 0, np.eye(len(sizes)))
    assert sheet.width % 16 == sheet.height % 16 == 0


def test_a_signal_finds_a_process_whole_after_its_detectors_have_gone():
    script = """
import signal
from touchline.core.detection.backends import SHIPPED_MODEL, OpenVinoBackend
first, second = OpenVinoBackend(SHIPPED_MODEL, 1), OpenVinoBackend(SHIPPED_MODEL, 1)
del first, second
try:
    signal.raise_signal(signal.SIGINT)
except KeyboardInterrupt:
    pass
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
