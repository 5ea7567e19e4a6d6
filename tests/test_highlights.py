import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from touchline.core.broadcast.highlights import find_highlights
from touchline.core.broadcast.index import Index
from touchline.core.match.spec import Match
from touchline.core.records import records
from touchline.core.store.tables import SCORED, SECOND_ROW, SHOT_ROW


def highlights(cuts, cheers=(), no_crowd=(0, 0), length=300, sound=True, periods=()):
    """`cuts` maps each shot's start to its class, or to "replay"."""
    shots = np.array(
        [
            (start, end, "close_up" if kind == "replay" else kind, False, kind == "replay", 0)
            for (start, kind), end in zip(cuts.items(), [*list(cuts)[1:], length], strict=False)
        ],
        SHOT_ROW,
    )
    times = np.arange(length * sound)
    seconds = records(
        SECOND_ROW, time=times, label=np.where((times >= no_crowd[0]) & (times < no_crowd[1]), "other", "S-l")
    )
    index = Index(seconds, np.array(list(cheers), SCORED), shots, records(SCORED, shots[shots["replay"]]))
    match = Match(broadcast={"source": "feed"}, periods=[{"start": start, "end": end} for start, end in periods])
    return find_highlights(index, match)


GOAL = {0: "long", 103: "close_up", 122: "replay", 135: "medium", 139: "replay", 150: "long"}


@pytest.mark.parametrize(
    ("cuts", "options", "spans"),
    [
        pytest.param(GOAL, {"cheers": [(100, 115, 0.9)]}, [(90, 150)], id="a goal and its replays"),
        pytest.param(GOAL, {"sound": False}, [(89, 150)], id="replays with no sound"),
        pytest.param({}, {"cheers": [(100, 115, 0.9)]}, [(90, 119)], id="sound alone"),
        pytest.param({}, {"cheers": [(3, 9, 1), (295, 300, 1)]}, [(0, 13), (285, 300)], id="at the ends"),
        pytest.param(GOAL, {"cheers": [(100, 115, 1), (141, 148, 1)]}, [(90, 150)], id="a cheer in a replay"),
        pytest.param(
            GOAL, {"cheers": [(100, 115, 1), (156, 160, 1)]}, [(90, 150), (150, 164)], id="play after a replay"
        ),
        pytest.param(GOAL, {"cheers": [(100, 115, 1)], "periods": [(0, 60), (200, 300)]}, [], id="half-time"),
        pytest.param({0: "long", 20: "out_of_field"}, {"cheers": [(100, 115, 1)]}, [], id="cheering in an advert"),
        pytest.param({0: "long", 20: "close_up", 150: "replay", 170: "close_up"}, {}, [], id="a replay in the studio"),
        pytest.param(GOAL, {"no_crowd": (60, 200)}, [], id="football under studio talk"),
        pytest.param(GOAL, {"no_crowd": (0, 300)}, [(89, 150)], id="a feed with no crowd at all"),
    ],
)
def test_what_is_a_highlight(cuts, options, spans):
    assert highlights(cuts, **options)[["start", "end"]].tolist() == spans


def test_a_goal_ranks_above_a_cheer_alone_and_above_a_foul():
    cuts = GOAL | {250: "close_up", 258: "replay", 265: "long"}
    cheer, goal, foul = highlights(cuts, [(30, 36, 0.7), (100, 115, 0.7)])["score"]
    assert 1 >= goal > cheer > foul > 0


@given(
    st.dictionaries(st.integers(1, 299), st.sampled_from(["long", "close_up", "graphic", "replay"]), max_size=30),
    st.sets(st.integers(0, 29), max_size=8),
)
def test_highlights_lie_in_the_feed_in_order_and_never_overlap(cuts, cheers):
    found = highlights({0: "long", **dict(sorted(cuts.items()))}, [(10 * n, 10 * n + 6, 0.5) for n in sorted(cheers)])
    edges = np.column_stack([found["start"], found["end"]]).ravel()
    assert (np.diff([0, *edges, 300]) >= 0).all()
    assert (found["end"] > found["start"]).all()
