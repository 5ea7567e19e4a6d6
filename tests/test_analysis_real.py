"""Statistics and events on six recorded minutes. The floors lie just under the figures in docs/statistics.md."""

import numpy as np
import pytest
from scripted import result_of
from test_real import DATA
from touchline.core.match.timeline import Span
from touchline.graph import run_match
from touchline.lab.play_scoring import pass_scores, possession_agreement, running_errors
from touchline.lab.simulator import RecordedPlay, rig, simulate

pytestmark = pytest.mark.real
FOLDER = DATA / "trajectories"


@pytest.fixture(scope="module")
def play():
    return RecordedPlay(FOLDER / "tracab.parquet")


def test_possession_passes_and_outs_on_true_positions(play, tmp_path):
    result = result_of(tmp_path, 360, play)
    for span, f1 in ((Span(0, 180), 0.88), (Span(180, 360), 0.8)):
        assert possession_agreement(result, FOLDER / "tracab_possession.parquet", span) >= 0.92
        assert pass_scores(result, play, FOLDER / "tracab_events.csv", span)["f1"] >= f1
    blown = [18.56, 124.24, 214.12, 240.6, 254.16, 280.72, 347.28]  # When the file has the ball go dead over a line.
    assert result.events(kind="out")["start"].to_pylist() == pytest.approx(blown, abs=0.3)
    assert not len(result.events(kind="goal"))


def test_distance_and_top_speed_through_two_cameras(tmp_path):
    play = RecordedPlay(FOLDER / "tracab.parquet", start=100)
    result = run_match(simulate(tmp_path, rig(2), 100, play=play, video=False), tmp_path / "out")
    assert (np.abs(running_errors(result, play)).max(axis=0) <= (0.02, 0.05)).all()
