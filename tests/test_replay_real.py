"""The shipped replay model on real broadcasts, with floors just under what it scores.

It was fitted on tv-clips, so those scores only guard against a drop; docs/replays.md has the ones with matches
left out. It has never seen team-clips.
"""

import math
from collections import Counter

import numpy as np
import pytest
from scenedetect import AdaptiveDetector, ContentDetector, SceneManager, open_video
from test_real import CLIPS, DATA
from touchline.core.media.probing import probe
from touchline.core.replay.index import SHIPPED_MODEL, interpret, watch
from touchline.lab.replay.labels import LABEL, read_labels
from touchline.lab.replay.retiming import FORMATS, take_of, write_programme
from touchline.lab.replay.scoring import percentages, tally, tally_boundaries, tally_shots

pytestmark = pytest.mark.real


def indexed(path):
    file = probe(path)
    return interpret(watch(file, 0, math.inf, SHIPPED_MODEL), file, SHIPPED_MODEL)


def peer_boundaries(path, detector):
    manager = SceneManager()
    manager.add_detector(detector())
    manager.detect_scenes(open_video(str(path), backend="pyav"))
    return np.array([start.seconds for start, _ in manager.get_scene_list()[1:]])


@pytest.fixture(scope="module")
def truth():
    return {DATA / "tv-clips" / name: labels for name, labels in read_labels(DATA / "tv-clips/shots.csv").items()}


@pytest.fixture(scope="module")
def scores(truth):
    counts = sum((tally(indexed(path).shots, labels) for path, labels in truth.items()), Counter())
    print(counts, percentages(counts))
    return percentages(counts)


@pytest.mark.parametrize(
    ("name", "floor"), [("boundary_F1", 93), ("class_accuracy", 93), ("replay_precision", 65), ("replay_recall", 35)]
)
def test_tv_clips(scores, name, floor):
    assert scores[name] >= floor


@pytest.mark.parametrize("detector", [ContentDetector, AdaptiveDetector])
def test_boundaries_beat_pyscenedetect(truth, scores, detector):
    counts = sum((tally_boundaries(peer_boundaries(path, detector), truth[path]) for path in truth), Counter())
    print(detector.__name__, percentages(counts))
    assert 50 < percentages(counts)["boundary_F1"] < scores["boundary_F1"]


@pytest.mark.parametrize("clip", CLIPS)
def test_team_clips_are_live(clip):
    index = indexed(DATA / f"team-clips/{clip}.mp4")
    assert index.shots[["shot_class", "slow_motion", "replay"]].tolist() == [("long", False, False)]


def test_retimed_team_clips(tmp_path):
    label = np.array([(0, 5, "long", "no", "no", "yes", "")], LABEL)[0]
    takes = [take_of(probe(DATA / f"team-clips/{clip}.mp4"), label) for clip in CLIPS]
    counts, random = Counter(), np.random.default_rng(0)
    for number, format in enumerate(FORMATS[:5]):
        labels = write_programme(tmp_path / f"{number}.mkv", takes, format, random)
        counts += tally_shots(indexed(tmp_path / f"{number}.mkv").shots, labels)
    print(counts, percentages(counts))
    assert percentages(counts)["slow_motion_precision"] >= 75
    assert percentages(counts)["slow_motion_recall"] >= 85
