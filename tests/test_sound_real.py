"""The shipped sound model on real recordings. Each floor lies just under the figure in docs/sound.md."""

import math

import numpy as np
import pytest
from test_real import DATA
from touchline.core.sound.index import interpret, listen
from touchline.core.sound.track import probe_sound
from touchline.lab.sound.effects import gain
from touchline.lab.sound.scoring import score_model
from touchline.lab.sound.sets import Format, write_sound, write_test_set
from touchline.lab.sound.sources import FIRST, SECOND, TEST, load_sources, read_samples

pytestmark = pytest.mark.real
OPEN = DATA / "sound/open"


def checks(kind, count):
    files = sorted((DATA / "sound/check" / kind).glob("*.opus"))
    assert len(files) == count
    return files


def with_events(files):
    return [file.stem for file in files if len(interpret(listen(probe_sound(file), 0, math.inf)).events)]


def test_goal_calls_hold_events():
    assert len(with_events(checks("goal-calls", 8))) >= 7


@pytest.mark.parametrize(("kind", "count"), [("singing", 4), ("commentary", 24)])
def test_no_event_in(kind, count):
    assert with_events(checks(kind, count)) == []


@pytest.mark.parametrize(
    ("form", "decibels", "floor"),
    [(Format("mp3", "mp3", 8000, 16_000), -30, 6), (Format("m4a", "aac", 22_050, 32_000), -12, 7)],
)
def test_a_poor_quiet_copy_keeps_the_goals_and_adds_no_song(tmp_path, form, decibels, floor):
    goals, singing = checks("goal-calls", 8), checks("singing", 4)
    copies = [tmp_path / f"{file.stem}.{form.suffix}" for file in goals + singing]
    for file, copy in zip(goals + singing, copies, strict=True):
        write_sound(copy, read_samples(file) * gain(decibels), form)
    assert len(with_events(copies[: len(goals)])) >= floor
    assert with_events(copies[len(goals) :]) == []


def test_mixes_of_unseen_recordings_and_speakers(tmp_path):
    """The first 14 of the 105 mixes, which score 90.1, 93.3 and 96.6."""
    write_test_set(OPEN, tmp_path, recordings=14)
    scores = score_model([tmp_path]).scores()
    print(scores)
    assert scores["mean_class_accuracy"] >= 89
    assert scores["event_recall"] >= 90 and scores["event_precision"] >= 93


def test_training_and_test_share_no_sound():
    trained, tested = (
        {np.sum(samples).item() for kind in vars(load_sources(OPEN, parts)).values() for samples in kind}
        for parts in ({FIRST, SECOND}, {TEST})
    )
    assert len(trained) > len(tested) > 30 and not trained & tested
