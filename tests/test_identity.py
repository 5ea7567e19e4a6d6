"""Who is who: the second pass on scripted scenes."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenes import DARK, PALE, RED, WHITE, Filmed, Person, line_up, moved
from touchline.core.identity.cutting import cut
from touchline.core.identity.pairing import sure_links
from touchline.core.identity.steps import keys_of, steps_of, tracks_of
from touchline.core.numbers import UNREAD
from touchline.core.records import records
from touchline.core.store.tables import GOALKEEPER, PLAYER, REFEREE
from touchline.core.teams.model import NEITHER
from touchline.core.tracking.sightings import SIGHTING


@pytest.fixture(scope="module")
def people():
    """A match in which several things happen at once, each in its own part of the pitch."""
    people = line_up(0, 30)
    # Two team-mates meet, stand as one, and go back the ways they came.
    people[0] = moved(people[0], [(0, -36, -25), (8, -30, -25), (12, -30, -25), (30, -40, -25)], skin=PALE)
    people[1] = moved(people[1], [(0, -24, -25), (8, -30, -25), (12, -30, -25), (30, -20, -25)], skin=DARK)
    people[1].hidden = (7.5, 12.5)
    people[12].hidden = (5, 22)
    people[4] = moved(people[4], [(0, -5, -28), (8, 0, -36.5)], number=7)
    people[5].number = 10
    people[6].number = people[7].number = 3
    substitute = moved(people[4], [(14, 1, -36.5), (30, -6, -20)], number=-1, skin=DARK)
    return [*people, substitute]


@pytest.fixture(scope="module")
def filmed(people):
    return Filmed(people, 30)


def test_team_mates_who_met_are_told_apart_by_their_looks(people, filmed):
    first, second = (filmed.ids(person, 2, 20, 29) for person in people[:2])
    assert len(first) == len(second) == 1
    assert first != second


def test_someone_long_out_of_sight_keeps_their_id_and_gets_no_invented_rows(people, filmed):
    [own] = filmed.ids(people[12], 2, 25)
    frames = filmed.tracks["frame"][filmed.tracks["id"] == own]
    assert not ((frames > 55) & (frames < 215)).any()


def test_a_substitute_gets_a_new_id_and_not_the_old_number(people, filmed):
    off, on = filmed.row(people[4], 3), filmed.row(people[23], 25)
    assert off["id"] != on["id"]
    assert (off["number"], on["number"]) == (7, UNREAD)
    assert off["team"] == on["team"] == 0


def test_with_nothing_to_go_by_someone_who_comes_from_the_bench_is_new():
    leaving, entering = Person([(0, -5, -28), (4, 0, -36)]), Person([(6, 0, -36), (10, -5, -28)])
    filmed = Filmed([leaving, entering], 10, coloured=False)
    assert filmed.ids(leaving, 1) != filmed.ids(entering, 9)


@pytest.mark.parametrize("grade", ["tracks", "online"])
def test_a_number_that_two_team_mates_show_is_given_to_neither(people, filmed, grade):
    assert [filmed.row(people[n], 15, getattr(filmed, grade))["number"] for n in (5, 6, 7)] == [10, UNREAD, UNREAD]


def test_a_twelfth_is_in_no_team():
    twelfth = Person([(23, 40, 28), (29, 30, 28)], RED)
    crowded = Filmed([*line_up(20, 30), twelfth], 30)
    assert crowded.row(twelfth, 26)["team"] == NEITHER
    assert np.bincount(crowded.tracks["team"][crowded.tracks["frame"] == 260]).tolist() == [11, 11, 2]


@pytest.mark.parametrize("grade", ["tracks", "online"])
def test_goalkeepers_have_their_team_and_the_referee_has_none(people, filmed, grade):
    rows = [filmed.row(people[n], 25, getattr(filmed, grade)) for n in (5, 15, 20, 21, 22)]
    wanted = [(PLAYER, 0), (PLAYER, 1), (GOALKEEPER, 0), (GOALKEEPER, 1), (REFEREE, NEITHER)]
    assert [(row["role"], row["team"]) for row in rows] == wanted
    assert rows[0]["number"] == 10


def test_ids_last_through_the_change_of_ends():
    before, after = line_up(0, 15), line_up(85, 100, turned=-1)
    filmed = Filmed(before + after, 100, periods=[{"start": 0, "end": 15}, {"start": 85, "end": 100}])
    pairs = [(filmed.row(one, 8), filmed.row(other, 92)) for one, other in zip(before, after, strict=True)]
    kept = [one["id"] == other["id"] for one, other in pairs]
    assert sum(kept) >= 20
    assert len(set(filmed.tracks["id"])) == 46 - sum(kept)  # So the others were joined to nobody else.
    assert all((one["team"], one["role"]) == (other["team"], other["role"]) for one, other in pairs)


def test_goalkeepers_who_change_ends_are_not_taken_for_each_other():
    before, after = ([replace(each, skin=PALE) for each in half] for half in (line_up(0, 15), line_up(85, 100, -1)))
    filmed = Filmed(before + after, 100, periods=[{"start": 0, "end": 15}, {"start": 85, "end": 100}])
    assert filmed.ids(before[20], 2) != filmed.ids(after[21], 92)
    assert filmed.ids(before[21], 2) != filmed.ids(after[20], 92)


def test_goalkeepers_have_their_team_after_a_change_of_ends_that_no_period_marks():
    before, after = line_up(290, 300), line_up(360, 365, turned=-1)
    filmed = Filmed(before + after, 365)
    assert [filmed.row(keeper, 295)["team"] for keeper in before[20:22]] == [0, 1]
    assert [filmed.row(keeper, 363)["team"] for keeper in after[20:22]] == [0, 1]


def test_where_no_two_kits_stand_out_players_are_still_players():
    people = [replace(person, kit=WHITE) for person in line_up(0, 5)]
    filmed = Filmed(people, 5)
    assert [filmed.row(person, 2)["role"] for person in people[:22]] == [PLAYER] * 20 + [GOALKEEPER] * 2


def test_people_seen_only_outside_the_periods_have_no_team():
    tracks = Filmed(line_up(0, 5), 5, periods=[{"start": 50, "end": 90}]).tracks
    assert len(set(tracks["id"])) == 23
    assert (tracks["team"] == NEITHER).all()


def test_where_a_camera_gives_boxes_only_a_newcomer_could_be_anyone_who_is_missing():
    leaving, entering = Person([(0, 15, 25), (5, 30, 25)]), Person([(11, 30, 30), (15, 18, 30)])
    others = [person for person in line_up(0, 15) if abs(person.at(0)[0]) > 10 and person.at(0)[1] < 15]
    filmed = Filmed([leaving, entering, *others[:-2]], 15, boxes_from=0)
    assert filmed.ids(leaving, 2) != filmed.ids(entering, 14)


def test_two_who_vanish_together_and_cannot_be_told_apart_get_new_ids():
    routes = [[(0, -3, y), (5, 0, y), (20, 0, 0), (25, x, 0)] for x, y in ((4, 2), (-4, -2))]
    twins = [Person(route, hidden=(5, 22)) for route in routes]
    filmed = Filmed(twins, 25, coloured=False)
    assert len(filmed.ids(twins[0], 2, 24) | filmed.ids(twins[1], 2, 24)) == 4


def test_a_wall_keeps_its_ids():
    people = line_up(0, 20)
    for n in range(4):
        home, place = people[n].route[0][1:], (-33, 0.7 * n)
        people[n] = moved(people[n], [(0, *home), (6, *place), (13, *place), (20, *home)])
    filmed = Filmed(people, 20)
    assert [len(filmed.ids(person, 1, 19)) for person in people[:4]] == [1] * 4
    assert len(set(filmed.tracks["id"])) == 23


def test_an_empty_pitch_gives_no_rows():
    assert not len(Filmed([], 5).tracks)


def test_a_lone_track_is_not_cut_where_windows_meet():
    times = np.arange(250) / 25
    sightings = records(SIGHTING, time=times, track=1, position=times[:, None], noise=0.04 * np.eye(2))
    assert len(cut(np.concatenate([steps_of(window) for window in np.split(sightings, 2)]))) == 1


@given(st.integers(0, 2**32))
def test_fragments_cover_each_track_once_and_in_order(seed):
    random = np.random.default_rng(seed)
    track, tick = np.nonzero(random.random((6, 80)) < random.uniform(0.3, 1))
    places = random.normal(0, 0.3, (6, 80, 2)).cumsum(axis=1)[track, tick]
    sightings = records(SIGHTING, track=track + 1, time=tick / 10, position=places, noise=0.04 * np.eye(2))
    steps = steps_of(sightings)
    fragments = cut(steps)
    assert np.array_equal(np.append(0, fragments["stop"]), np.append(fragments["first"], len(steps)))
    own = np.searchsorted(fragments["key"], keys_of(sightings), side="right") - 1
    assert np.array_equal(tracks_of(fragments["key"])[own], sightings["track"])
    assert ((fragments["start"][own] - 1e-6 <= tick / 10) & (tick / 10 <= fragments["end"][own] + 1e-6)).all()


@given(st.integers(0, 2**32))
def test_links_without_a_margin_are_the_likeliest_set_and_a_margin_only_removes_some(seed):
    odds = np.random.default_rng(seed).normal(1, 3, (4, 4))
    earlier, later = np.indices(odds.shape).reshape(2, -1)
    best, sure = (sure_links(earlier, later, odds.ravel(), np.full(16, margin)) for margin in (0, 1.5))
    most = max(odds[range(4), order].clip(0).sum() for order in permutations(range(4)))
    assert odds.ravel()[best].sum() == pytest.approx(most, abs=0.01)
    assert not (sure & ~best).any()
    assert (odds.ravel()[sure] > 1.5).all()
