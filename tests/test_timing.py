import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from touchline.core.detection.supplied import COLUMNS, SuppliedObserver, probe_boxes
from touchline.core.match.tables import write_numbers
from touchline.core.observations import FRAME, window_of
from touchline.core.records import records
from touchline.core.tracking.paths import boxes_on_frames, path, spreads_of
from touchline.core.tracking.sightings import SIGHTING, Batch
from touchline.core.tracking.watermark import Merger


def sightings_at(times, **columns):
    return records(SIGHTING, time=times, noise=0.01 * np.eye(2), **columns)


def path_through(times, positions, rate):
    sightings = sightings_at(times, position=positions)
    return path(sightings, spreads_of(sightings), rate, 0.09)


@given(st.lists(st.integers(0, 2), min_size=1, max_size=30), st.randoms())
def test_merging_gives_each_sighting_once_in_order_whatever_the_arrival(senders, random):
    merger, sent, released = Merger(3), [[], [], []], []
    for camera, last in [(camera, False) for camera in senders] + [(camera, True) for camera in range(3)]:
        step = len(sent[camera])
        times = step + np.sort([0.99 * random.random() for _ in range(random.randrange(3))])
        sent[camera].append(Batch(camera, step, math.inf if last else step + 1, sightings_at(times, camera=camera)))
        merger.add(Batch.from_arrow(sent[camera][-1].to_arrow()))
        merger.add(random.choice(sent[camera]))
        due = merger.release(before=math.inf)["time"]
        assert (due < min(batches[-1].watermark if batches else -math.inf for batches in sent)).all()
        released += due.tolist()
    assert released == sorted(time for batches in sent for batch in batches for time in batch.sightings["time"])


@given(fps=st.sampled_from([12.5, 25, 29.97, 50]), offset=st.floats(0, 7))
def test_windows_share_out_every_frame_once(tmp_path_factory, fps, offset):
    table = tmp_path_factory.mktemp("boxes") / "a.csv"
    write_numbers(table, COLUMNS, [np.array([(frame, 9, 9, 9, 20, 0.9) for frame in range(300)])])
    observer = SuppliedObserver(probe_boxes(table, (640, 480), fps, offset))
    windows = [observer.observe(index) for index in range(8)]
    assert np.concatenate([window.observations["frame"] for window in windows]).tolist() == list(range(300))
    assert all(window_of(time) == index for index, window in enumerate(windows) for time in window.frames["time"])
    assert windows[-1].last


@given(rate=st.sampled_from([1, 10, 25, 60]), start=st.floats(0, 5000), velocity=st.floats(-8, 8))
def test_a_steady_run_comes_out_on_the_ticks(rate, start, velocity):
    times = start + np.arange(60) / 10
    points = path_through(times, np.outer(times - start, (velocity, 0)), rate)
    assert np.array_equal(np.diff(points["frame"]), np.ones(len(points) - 1))
    assert points["position"][:, 0] == pytest.approx((points["frame"] / rate - start) * velocity, abs=0.03)
    assert points["speed"] == pytest.approx(abs(velocity), abs=0.2)
    assert points["observed"].all()


def test_short_gaps_are_bridged_and_marked_and_long_ones_left_empty():
    times = np.concatenate([np.arange(0, 2, 0.1), np.arange(3, 5, 0.1), np.arange(15, 16, 0.1)])
    points = path_through(times, np.outer(times, (1, 0)), 25)
    observed = dict(zip(points["frame"].tolist(), points["observed"], strict=True))
    assert (observed[25], observed[62], observed.get(250), observed[380]) == (True, False, None, True)


@pytest.mark.parametrize("count", [2, 6, 60])
def test_a_jump_in_the_boxes_is_no_sprint(count):
    times = np.arange(count) / 10
    points = path_through(times, np.outer(times > times.mean(), (6, 0)), 25)
    assert np.linalg.norm(np.diff(points["position"], axis=0), axis=1).max() * 25 < 12


def test_boxes_fill_the_frames_between_detections():
    frames = records(FRAME, frame=np.arange(50), time=np.arange(50) / 25)
    times = frames["time"][:48:3]
    boxes = boxes_on_frames(sightings_at(times, box=np.outer(times, (100, 0, 0, 0)) + (0, 0, 20, 50)), frames, 0.1)
    assert boxes["frame"].tolist() == list(range(48))
    assert boxes["box"][:, 0] == pytest.approx(100 * boxes["time"], abs=0.01)
