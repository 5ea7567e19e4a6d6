"""Statistics and events, on scripted play."""

import numpy as np
import pyarrow.parquet as pq
import pytest
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st
from scripted import HALVES, Scripted, changing_ends, result_of
from serving import begin, index_tables, pixel_of, rgba
from touchline.cluster.cli import main
from touchline.core.analysis.analysis import Analysis
from touchline.core.analysis.digest import Digest, lead_in
from touchline.core.analysis.statistics import stats_of
from touchline.core.match.spec import Match
from touchline.core.match.timeline import Span, period_at
from touchline.core.records import records
from touchline.core.store import open_result
from touchline.core.store.marks import MARK, between
from touchline.core.store.tables import TRACK_ROW, tracks_table
from touchline.serve.app import create_app
from touchline.serve.schemas import Stats
from touchline.serve.settings import Settings

STILL = [(0, 0, 0)]
# Player 6 passes to 10, whose pass 16 cuts out. He plays it out, and 8 throws in to 7, who finds 9 beyond the defence.
BUILD_UP = [(0, -20, -9), (2, -20, -9), (4, -6, 12), (6, -6, 12), (8, 20, 9), (10, 20, 9), (13, -4, 36), (15, -4, 36)]
BUILD_UP += [(18, -20, 34.3), (22, -20, 34.3), (24, -20, 9), (26, -20, 9), (29, 39, 0), (30, 39, 0)]
MOVES = {
    8: [(13, -20, 24), (18, -20, 34.5), (23, -20, 34.5), (30, -20, 24)],
    9: [(12, -6, -12), (24, 39, 0), (33, 39, 0), (45, -6, -12)],
}
INTO_THE_GOAL = [(30.7, 53.8, 1), (40, 53.8, 1)]
ENDINGS = {
    "goal": [*INTO_THE_GOAL, (48, 0, 0), (60, 0, 0)],
    "over the bar": [*INTO_THE_GOAL, (44, 48.5, -5), (50, 48.5, -5), (52, 35, -7), (60, 35, -7)],
    "wide": [(30.7, 54, 6.5), (40, 54, 6.5)],
}


def person(stats, number):
    return next(row for row in stats.people.to_pylist() if row["id"] == number)


def noisy(rows):
    """A tracked ball: a fifth of a metre off, and lost for a third of a second in every two."""
    ball = rows["id"] == 0
    rows["position"] += np.random.default_rng(0).normal(0, 0.15, (len(rows), 2))
    return rows[~ball | (rows["frame"] % 50 < 42)]


def test_distance_zones_sprints_and_time_seen(tmp_path):
    def lose(rows):
        rows["observed"] &= (rows["id"] != 1) | (rows["frame"] // 25 != 3)
        return rows[(rows["id"] != 1) | (rows["frame"] < 30 * 25)]

    run = [(2, -40, 0), (12, -10, 0), (16, 22, 0), (20, 22, 0), (22, 22, 15)]
    own = person(result_of(tmp_path, 40, Scripted(STILL, {1: run}), lose).stats(), 1)
    assert (own["distance_m"], own["top_speed"]) == pytest.approx((77, 8), rel=0.01)
    assert sum(
        own[f"{zone}_m"] for zone in ("walking", "jogging", "running", "high_speed", "sprinting")
    ) == pytest.approx(77, abs=1)
    assert own["jogging_m"] == pytest.approx(32, abs=3)
    assert (own["sprints"], own["seconds"], own["observed"], own["coverage"]) == (2, 30, 0.967, 0.725)


def test_a_range_is_taken_to_the_nearest_second(tmp_path):
    result = result_of(tmp_path, 6, Scripted(STILL, {1: [(0, 0, 0), (6, 18, 0)]}), periods=[{"start": 0, "end": 5.4}])
    for span, seconds in (((2.1, 4.1), 2), ((2.1, 3.9), 2), ((2.6, 99), 2.4)):
        own = person(result.stats(*span), 1)
        assert (own["seconds"], own["distance_m"], own["coverage"]) == pytest.approx((seconds, 3 * seconds, 1))
    assert not len(result.stats(2.1, 2.3).people)


def test_a_gap_counts_as_the_straight_line_across_it(tmp_path):
    detour = Scripted(STILL, {1: [(5, 0, 0), (10, 6, 20), (15, 12, 0)]})
    own = person(result_of(tmp_path, 20, detour, lambda rows: rows[abs(rows["frame"] - 250) > 125]).stats(), 1)
    assert (own["distance_m"], own["top_speed"], own["coverage"]) == pytest.approx((12, None, 0.5), abs=0.01)


def test_jitter_and_jumps_add_no_distance(tmp_path):
    walk, jump = [(0, -30, 0), (60, 30, 0)], [(30, 0, 0), (30.04, 9, 0)]
    stats = result_of(tmp_path, 60, Scripted(STILL, {2: walk, 3: jump}), noisy).stats()
    assert [person(stats, each)["distance_m"] for each in (1, 2, 3)] == pytest.approx([0, 60, 0], abs=1.2)
    assert 0 not in stats.people["id"].to_pylist()


@given(st.integers(0, 2**32), st.integers(1, 399), st.sampled_from([1, 10, 25, 29.97]))
def test_a_digest_is_the_same_in_pieces_as_whole(seed, cut, rate):
    random, match = np.random.default_rng(seed), Match(broadcast={"source": "feed"}, rate=rate)
    frames, people = np.divmod(np.arange(1200), 3)
    places = random.normal(0, 4 / rate, (400, 3, 2)).cumsum(axis=0).reshape(-1, 2)
    marks = records(MARK, frame=frames, id=people + 1, position=places, period=1, observed=True)[
        random.random(1200) > 0.01
    ]
    pieces = [
        Digest.of(between(marks, lead_in(t, rate).start, t.stop), t, match) for t in (range(cut), range(cut, 400))
    ]
    whole, joined = Digest.of(marks, range(400), match).strides, Digest.joined(pieces, match).strides
    for name in ("ticks", "metres", "sprints"):
        assert joined[name].sum(axis=0) == pytest.approx(whole[name].sum(axis=0), rel=1e-4)


@pytest.mark.parametrize("first_turned", [False, True])
def test_shapes_and_mean_positions_hold_through_a_change_of_ends(tmp_path, first_turned):
    result = result_of(tmp_path, 21, Scripted(STILL), changing_ends(10, first_turned), periods=HALVES)
    sides = ["right", "left"][:: 1 - 2 * first_turned]
    assert result.stats(by_period=True).teams["attacks"].to_pylist() == sides + sides[::-1]
    for team in result.stats().teams.to_pylist():
        assert [team[name] for name in ("width_m", "depth_m", "line_m", "attacks", "ids")] == [48, 29, 17.5, None, 11]
    assert [person(result.stats(), 21)[name] for name in ("x", "y", "seconds", "coverage")] == [-49, 5, 16, 1]


def test_heat_maps_turn_at_the_change_of_ends(tmp_path):
    result_of(tmp_path / "m", 21, Scripted(STILL), changing_ends(10), periods=HALVES)
    out = tmp_path / "heat.png"
    assert (
        main(["render", str(tmp_path / "m"), "--view", "heatmap", "--id", "21", "--width", "1140", "--out", str(out)])
        == 0
    )
    with TestClient(create_app(Settings(str(tmp_path))), "http://localhost") as client:
        served = [
            client.get(f"/api/matches/m/overlays/heatmap.png?id=21&width=1140{each}") for each in ("", "&facing=1")
        ]
    for png, place in ((out.read_bytes(), (49, -5)), (served[0].content, (49, -5)), (served[1].content, (-49, 5))):
        picture = rgba(png)
        assert np.abs(np.argwhere(picture[..., 0] - picture[..., 1] > 80) - pixel_of(place, 1140, 770)).max() < 40


@pytest.mark.parametrize("change", [lambda rows: rows, noisy, changing_ends(0)], ids=["true", "tracked", "turned"])
@pytest.mark.parametrize(("ending", "last"), [("goal", "goal"), ("over the bar", "out"), ("wide", "out")])
def test_events_of_a_move(tmp_path, change, ending, last):
    result = result_of(tmp_path, 60, Scripted(BUILD_UP + ENDINGS[ending], MOVES), change)
    rows = [
        row
        for row in pq.read_table(tmp_path / "events").to_pylist()
        if row["kind"] != "highlight" and row["start"] < 45
    ]
    assert [(row["kind"], row["team"], row["id"], row["completed"]) for row in rows] == [
        ("pass", "a", 6, True),
        ("pass", "a", 10, False),
        ("pass", "b", 16, False),
        ("out", "b", 16, None),
        ("pass", "a", 8, True),
        ("pass", "a", 7, True),
        ("offside_candidate", "a", 9, None),
        ("shot", "a", 9, None),
        (last, "a", 9, None),
    ]
    assert [row["start"] for row in rows] == pytest.approx([2, 6, 10, 12.8, 22, 26, 26, 30, 30.6], abs=0.5)
    spells = result.possession(0, 40).to_pylist()
    assert [spell["team"] for spell in spells] == ["a", "b", "a"]
    assert [spell["end"] for spell in spells] == pytest.approx([8, 12.8, 30.6], abs=0.5)
    assert result.stats().teams["goals"].to_pylist() == [ending == "goal", 0]


def test_a_goal_is_found_from_the_kick_off_where_the_ball_was_lost_on_its_way(tmp_path):
    result = result_of(tmp_path, 60, Scripted(BUILD_UP + ENDINGS["goal"], MOVES), hidden(30.3, 50))
    [goal] = result.events(kind="goal").to_pylist()
    assert (goal["team"], goal["id"], round(goal["start"])) == ("a", 9, 30)


SHOT = [(0, 36.5, 0), (5, 36.5, 0)]
KICK_OFF = [(15, 54, 1), (28, 0, 0), (40, 0, 0), (41.5, 20, 9), (50, 20, 9)]
SCORER_AND_TAKER = {9: [(0, 36, 0), (12, 36, 0), (25, -6, -12)], 19: [(15, 6, 12), (28, 0.5, 0)]}
GOAL_KICK = [(12, 55, 1), (16, 48.5, -5), (20, 48.5, -5)]


def hidden(start, end):
    return lambda rows: rows[(rows["id"] != 0) | (rows["frame"] < start * 25) | (rows["frame"] >= end * 25)]


def events(result, *kinds):
    return [(row["kind"], row["team"], row["id"]) for row in result.events().to_pylist() if row["kind"] in kinds]


def test_a_shot_that_the_goalkeeper_touches_is_the_shooters_goal(tmp_path):
    play = Scripted([*SHOT, (5.6, 50, 1), (6, 54, 2), *KICK_OFF], SCORER_AND_TAKER | {22: [(0, 50.5, 0.5)]})
    assert events(result_of(tmp_path, 50, play), "shot", "goal") == [("shot", "a", 9), ("goal", "a", 9)]


def test_a_lost_shot_from_ones_own_half_counts_for_ones_own_team(tmp_path):
    moves = {9: [(10, -2.5, 0), (20, -6, -6)], 10: [(10, 10, 10), (20, -6, 6)], 19: SCORER_AND_TAKER[19]}
    play = Scripted([(5, -2, 0), (6.3, 31, 1), (15, 31, 1), (28, 0, 0), (40, 0, 0), (41.5, 11, 5)], moves)
    play.homes *= 0.57
    result = result_of(tmp_path, 50, play, hidden(5.6, 27), pitch={"length": 60, "width": 40})
    assert events(result, "goal") == [("goal", "a", 9)]


def test_a_shot_over_the_bar_does_not_take_a_later_kick_off(tmp_path):
    passes = [(35, -7), (35, 7), (20, 9), (20, -9), (35, -21), (20, -24), (6, -12), (20, -9), (20, 9)]
    ball = [(20 + 4 * n + wait, x - 0.5, y) for n, (x, y) in enumerate(passes) for wait in (1.5, 4)]
    ball = [*SHOT, (5.8, 55, 1), *GOAL_KICK, *ball, (70, 0, 0), (80, 0, 0), (81.5, 20, 9)]
    play = Scripted(ball, {9: [(50, 36, 0), (65, -6, -12)], 19: [(60, 6, 12), (70, 0.5, 0)]})
    result = result_of(tmp_path, 85, play, hidden(56, 70))
    assert events(result, "out", "goal") == [("out", "a", 9)]
    assert len(events(result, "pass")) >= len(passes)


def test_a_wide_shot_is_no_goal_when_the_teams_only_stand_in_their_halves(tmp_path):
    ball = [*SHOT, (5.8, 55, 7), (35, 48.5, -5), (40, 48.5, -5), (41.5, 35, -7)]
    result = result_of(tmp_path, 50, Scripted(ball, {9: [(8, 36, 0), (20, 0, -12)]}), hidden(7, 30))
    assert events(result, "out", "goal") == [("out", "a", 9)]


def test_a_crossing_with_no_restart_is_a_goal_in_a_clip_but_not_at_the_end_of_a_half(tmp_path):
    play = Scripted([*SHOT, (5.8, 55, 1), (11, 55, 1), (12, 35, -7)], {9: [(0, 36, 0)]})
    assert events(result_of(tmp_path / "clip", 9, play), "out", "goal") == [("goal", "a", 9)]
    assert events(result_of(tmp_path / "match", 20, play, periods=HALVES), "out", "goal") == [("out", "a", 9)]


def test_shots_and_goals_raise_highlights(tmp_path):
    def scores(ending, **events):
        play = Scripted(BUILD_UP + ENDINGS[ending], MOVES)
        result = result_of(tmp_path / str(len(list(tmp_path.iterdir()))), 60, play, given=index_tables(**events))
        return result.events(kind="highlight")["score"].to_pylist()

    both = [(2, 9, 0.5), (25, 40, 0.4)]
    (plain, shot), (_, goal) = scores("wide", highlight=both), scores("goal", highlight=both)
    assert 1 >= goal > 0.9 > shot > plain == 0.5
    assert (len(scores("goal")), len(scores("wide"))) == (1, 0)


@pytest.mark.parametrize(
    "kept", [lambda rows: rows[:0], lambda rows: rows[rows["id"] == 0], lambda rows: rows[rows["id"] > 0]]
)
def test_a_result_with_no_ball_or_no_people_has_no_events_and_says_so(tmp_path, kept):
    result = result_of(tmp_path, 3, change=kept)
    assert (len(result.events()), len(result.possession())) == (0, 0)
    assert result.stats().teams["possession"].to_pylist() == [None, None]
    assert main(["export", str(tmp_path), "--format", "html", "--out", str(tmp_path / "report.html")]) == 0


@given(st.integers(0, 2**32), st.integers(1, 600), st.sampled_from([1, 7.5, 25, 60]), st.floats(0, 1))
def test_any_tracks_give_events_and_spells_in_order_within_the_periods(seed, ticks, rate, lost):
    random, end = np.random.default_rng(seed), ticks / rate
    periods = [{"start": 0, "end": 0.4 * end}, {"start": 0.5 * end, "end": end}]
    match = Match(broadcast={"source": "feed"}, rate=rate, periods=periods, pitch={"length": 20, "width": 10})
    frames, ids = np.divmod(np.arange(ticks * 13), 13)
    steps = random.normal(0, 6 / rate, (ticks // 5 + 1, 13, 2)).repeat(5, axis=0)[:ticks]
    places = (abs((steps.cumsum(axis=0) + random.uniform(0, 48, (13, 2))) % (48, 28) - (24, 14)) - (12, 7)).reshape(
        -1, 2
    )
    rows = records(
        TRACK_ROW, frame=frames, id=ids, position=places, speed=2, team=np.where(ids, ids % 2, 2), role=3 * (ids == 0)
    )
    table = tracks_table(rows[random.random((ticks // 20 + 1, 13)).repeat(20, axis=0)[:ticks].ravel() > lost], match)

    def tracks(start, stop):
        return table.filter(Span(start, stop).holds(table["time"].to_numpy()))

    analysis = Analysis.read(tracks, match, Span(0, end))
    events, spells = analysis.events(tracks), analysis.possession(Span())
    assert period_at(match, events["start"].to_numpy() + 0.001).all()
    assert all(row["start"] < row["end"] <= end + 1 and 0 < row["score"] <= 1 for row in events.to_pylist())
    assert (np.diff(np.column_stack([spells["start"], spells["end"]]).ravel()) >= 0).all()
    assert len(stats_of(analysis, events, {}, Span()).teams) == 2


def test_the_server_gives_the_same_figures_as_python_and_has_them_while_a_match_runs(tmp_path):
    periods = [{"start": 1, "end": 50}, {"start": 55, "end": 70}]
    result = result_of(tmp_path / "m", 70, Scripted(BUILD_UP + ENDINGS["goal"], MOVES), periods=periods)
    begin(tmp_path / "now").write_window(0)
    with TestClient(create_app(Settings(str(tmp_path))), "http://localhost") as client:
        served = Stats.model_validate(client.get("/api/matches/m/stats?start=5").json())
        assert [each.model_dump() for each in served.people] == result.stats(5).people.drop_columns(
            "period"
        ).to_pylist()
        assert [(each.period, each.start, each.teams["a"].passes) for each in served.periods] == [(1, 5, 3), (2, 55, 0)]
        assert client.get("/api/matches/m/possession?end=40").json() == result.possession(0, 40).to_pylist()
        running = Stats.model_validate(client.get("/api/matches/now/stats").json())
        assert (running.people[0].seconds, running.people[0].passes) == (5, None)
        assert client.get("/api/matches/now/report.html").status_code == 200
    assert open_result(tmp_path / "now").stats().people["seconds"][0].as_py() == 5
