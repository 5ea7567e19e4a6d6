import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from opentimelineio import opentime
from touchline.core.export.timecode import Timecode


@pytest.mark.parametrize(("rate", "drop"), [(25, False), (30_000 / 1001, True), (60_000 / 1001, True), (30, False)])
@given(frame=st.integers(0, 24 * 3600 * 25 - 1))
@example(frame=1799)
@example(frame=1800)
@example(frame=3600)
@example(frame=17_982)
def test_labels_are_opentimelineios(rate, drop, frame):
    code, label = Timecode.of(rate, drop), opentime.to_timecode(opentime.RationalTime(frame, rate), rate, drop)
    assert code.label(frame) == label
    assert code.frame(label) == frame


def test_the_clock_wraps_at_midnight():
    code = Timecode.of(25, drop=True)
    assert code.label(code.frame("23:59:59;24") + 2) == "00:00:00:01"
