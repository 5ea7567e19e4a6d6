"""Fusion, and each piece of its batched arithmetic against the plain form."""

from itertools import pairwise

import numpy as np
import pytest
from scenes import RATE, Filmed, line_up
from touchline.core.boxes import intersections
from touchline.core.match.spec import Match
from touchline.core.observations import FRAME, OBSERVATION, Window
from touchline.core.records import records
from touchline.core.store.ahead import AHEAD, read_ahead
from touchline.core.store.folder import Folder
from touchline.core.store.work import Work
from touchline.core.teams.clustering import TeamFinder
from touchline.core.teams.model import NEITHER
from touchline.core.tracking import kalman
from touchline.core.tracking.crowding import overlaps
from touchline.core.tracking.fusion import Fuser
from touchline.core.tracking.pitch_tracker import PitchTracker
from touchline.core.tracking.sightings import SIGHTING
from touchline.core.tracking.smoothing import smooth


@pytest.fixture(scope="module")
def sightings():
    """Of two cameras, the second of which joins after two seconds."""
    seen = Filmed(line_up(0, 5), 5, lambda time: [(8 * time - 20, 3, 0, 0.7)]).fused(0)
    seen["camera"] = (seen["time"] >= 2) & (seen["frame"] % 2 == 1)
    return seen


def covariances(random, count):
    roots = random.normal(size=(count, 2, 2))
    return roots @ roots.mT + 0.1 * np.eye(2)


def test_steps_of_any_length_give_the_same_tracks(sightings):
    def fused(edges):
        fuser, times = (
            Fuser(Match(rate=2.5 * RATE, cameras=[{"name": "one", "source": "one.mp4"}]), 0),
            sightings["time"],
        )
        steps = [fuser.fuse(sightings[(times >= start) & (times < end)], end, None) for start, end in pairwise(edges)]
        return np.concatenate([step.sightings["track"] for step in steps]), np.concatenate([s.online for s in steps])

    tracks, online = fused([0, 5])
    stepped_tracks, stepped_online = fused([0, *np.sort(np.random.default_rng(0).uniform(0, 5, 80)), 5])
    assert len(np.unique(online["id"])) == 24
    assert np.array_equal(tracks, stepped_tracks)
    assert all(np.allclose(online[name], stepped_online[name]) for name in online.dtype.names)


@pytest.mark.parametrize("counts", [(0, 0), (0, 5), (5, 0), (200, 300)])
def test_overlaps_are_all_the_intersections_within_frames(counts):
    random = np.random.default_rng(0)
    first, second = (random.uniform((-50, -50, 1, 1), (300, 300, 90, 90), (count, 4)) for count in counts)
    first_frames, second_frames = (135_000 + random.integers(4, size=count) for count in counts)
    rows, columns, shared = overlaps(first, first_frames, second, second_frames)
    found = np.zeros(counts)
    found[rows, columns] = shared
    assert np.allclose(found, intersections(first, second) * (first_frames[:, None] == second_frames))


def test_the_inverse_is_lapacks():
    spreads = covariances(np.random.default_rng(0), 50)
    assert np.allclose(kalman.inverse(spreads), np.linalg.inv(spreads))


@pytest.mark.parametrize("length", [2, 3, 17])
def test_a_smooth_path_is_the_least_squares_one(length):
    random = np.random.default_rng(length)
    steps, values, information = random.uniform(0, length - 1, 9), random.normal(size=(9, 2)), covariances(random, 9)
    drag, stiffness = random.uniform(1, 2, length - 1), random.uniform(1, 9, length - 2)
    shares = np.maximum(1 - np.abs(steps[:, None] - np.arange(length)), 0)
    slope, bend = (np.diff(np.eye(length), order, axis=0) for order in (1, 2))
    normal = np.einsum("ni,nj,nab->iajb", shares, shares, information).reshape(2 * length, -1)
    normal += np.kron(slope.T * drag @ slope + bend.T * stiffness @ bend, np.eye(2))
    expected = np.linalg.solve(normal, np.einsum("ni,nab,nb->ia", shares, information, values).ravel())
    assert np.allclose(smooth(steps, values, information, length, drag, stiffness).ravel(), expected)


def test_fused_sightings_and_frames_come_back_and_missing_ones_are_none(sightings, tmp_path):
    work, frames = Work(Folder.local(tmp_path), "generation", ["one"]), records(FRAME, frame=[3, 4], time=[0.1, 0.2])
    work.store_fused(0, sightings, [], None)
    work.store_observed(0, 0, Window(frames, np.zeros(0, OBSERVATION)))
    assert all(np.array_equal(work.fused(0)[name], sightings[name]) for name in sightings.dtype.names)
    assert work.frames(0, 0).tolist() == frames.tolist()
    assert len(work.fused(1)) == len(work.frames(0, 1)) == 0
    assert (work.stored_windows(0, 0), work.stored_windows(0, 1)) == ({0}, set())


def test_reading_ahead_keeps_the_order_and_holds_few_parts():
    asked = []
    for window, part in enumerate(read_ahead(lambda window: asked.append(window) or -window, range(40))):
        assert part == -window
        assert len(asked) <= window + 1 + AHEAD
    assert sorted(asked) == list(range(40))


def test_two_whom_the_cameras_confuse_are_not_both_kept_midway_as_they_walk_apart():
    frames = []
    for step in range(50):
        for camera, side in enumerate((1, -1)):
            # The second camera misplaces each towards the other, so at first they are paired crosswise.
            places = np.outer([1, -1], [side * 0.07 * step, 0.4])
            seen = records(SIGHTING, position=places, time=step / 10, camera=camera, score=0.8)
            seen["noise"], seen["bias"], seen["tracklet"] = 0.2**2 * np.eye(2), 0.4**2 * np.eye(2), (1, 2)
            frames.append(seen)
    sightings = np.concatenate(frames)
    ids, _ = PitchTracker().follow(sightings)
    assert ids[-4:].all()
    assert ids[-4:-2].tolist() == ids[-2:][::-1].tolist()


def test_swapped_teams_go_on_air_at_once_with_their_goalkeepers():
    seen, match = Filmed(line_up(0, 5), 5).fused(0), Match(rate=RATE, cameras=[{"name": "one", "source": "one.mp4"}])
    (finder := TeamFinder(match)).add(seen)
    fuser, teams = Fuser(match, 0), finder.model(final=True)
    before = fuser.fuse(seen[seen["time"] < 4.15], 4.15, teams).online[-23:]
    after = fuser.fuse(seen[(seen["time"] > 4.15) & (seen["time"] < 4.25)], 4.25, teams.swapped()).online
    assert after["id"].tolist() == before["id"].tolist()
    assert sorted((before["team"] + after["team"]).tolist()) == [1] * 22 + [2 * NEITHER]
