import json

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from fastapi.testclient import TestClient
from helpers import copy_of, edit
from hypothesis import given
from hypothesis import strategies as st
from scripted import result_of
from servers import until
from serving import READ, RED, TOKENS, WRITE, begin, change_record, pixel_of, rgba
from touchline.cluster.cli import main
from touchline.core.corrections import Join, Name, Swap, Team
from touchline.core.corrections.relabelling import Relabelling
from touchline.core.drawing.dots import Look, draw_dots
from touchline.core.errors import InputError
from touchline.core.live.tail import TAIL, Tail
from touchline.core.match.spec import parse_match
from touchline.core.records import records
from touchline.core.store import open_result
from touchline.core.store.marks import MARK
from touchline.lab.simulator import Play
from touchline.lab.simulator.results import TrueResult
from touchline.serve.app import create_app
from touchline.serve.settings import Settings, tokens_for

PATH = "/api/matches/m/corrections"


def faulty(rows):
    """Ids 3 and 14 are exchanged from 8 s on, and 5 becomes 40 at 10 s, after a second of being tracked twice."""
    ids, times = rows["id"].copy(), rows["frame"] / 25
    for one, other, team in ((3, 14, 1), (14, 3, 0)):
        rows["id"][(ids == one) & (times >= 8)], rows["team"][(ids == one) & (times >= 8)] = other, team
    twin = rows[(ids == 5) & (times >= 9)]
    twin["id"], twin["number"] = 40, 17
    return np.sort(np.append(rows[(ids != 5) | (times < 10)], twin), order="frame")


def rerun(rows):
    """Other ids, none of those faults, places 0.4 m off, and no sign of person 7."""
    rows = rows[rows["id"] != 7]
    rows["id"] = np.where(rows["id"], 100 - rows["id"], 0)
    rows["position"] += (0.3, -0.25)
    return rows


def mended(path):
    result = result_of(path, 20, change=faulty)
    edits = [Name(id=14, time=15, name="Zoë Åberg", number=9), Swap(id=3, other=14, time=8), Join(id=5, other=40)]
    for each in [*edits, Team(id=2, team="b"), Name(id=7, name="Gone")]:
        result = result.correct(each)
    return open_result(path)


def path_of(result, person):
    rows = result.tracks(id=person)
    return np.column_stack([rows["x"], rows["y"]])


def test_corrections_restore_the_true_tracks_and_can_be_undone(tmp_path):
    result, truth = mended(tmp_path), np.array([Play().people(tick / 25) for tick in range(500)])
    for person in (3, 5, 14):
        assert path_of(result, person) == pytest.approx(truth[:, person - 1], abs=1e-4)
    labels = {row["id"]: (row["team"], row["number"], row["name"]) for row in result.stats().people.to_pylist()}
    assert [labels[each] for each in (2, 3, 5, 14)] == [
        ("b", None, None),
        ("a", 9, "Zoë Åberg"),
        ("a", 17, None),
        ("b", None, None),
    ]
    assert not result.has_id(40)
    assert 2 in result.tracks(team="b")["id"].to_pylist()
    for outcome in result.corrections:
        result = result.undo(outcome.key)
    assert open_result(tmp_path).tracks().equals(pq.read_table(tmp_path / "tracks"))


def test_corrections_follow_people_through_a_rerun(tmp_path, capsys):
    mended(tmp_path)
    result = result_of(tmp_path, 20, change=rerun, name="again")
    assert [each.state for each in result.corrections] == ["applied", "needless", "needless", "applied", "unfit"]
    assert result.names == {97: "Zoë Åberg"}
    assert set(result.tracks(id=98)["team"].to_pylist()) == {"b"}
    assert main(["export", str(tmp_path), "--format", "csv", "--out", str(tmp_path / "tracks.csv")]) == 0
    assert 'Give former id 7 the name "Gone": the person at' in capsys.readouterr().err


@pytest.mark.parametrize("swaps", [[(3, 4, 4), (3, 4, 6)], [(3, 5, 6), (3, 4, 4)]])
def test_swaps_in_quick_succession_do_no_harm_to_tracks_that_are_right(tmp_path, swaps):
    def exchanged(rows):
        for one, other, since in reversed(swaps):
            chosen = np.isin(rows["id"], (one, other)) & (rows["frame"] >= since * 25)
            rows["id"][chosen] = one + other - rows["id"][chosen]
        return rows

    result = result_of(tmp_path, 10, change=exchanged, ball=False)
    for one, other, since in swaps:
        result = result.correct(Swap(id=one, other=other, time=since))
    mended_path, right = path_of(open_result(tmp_path), 3), result_of(tmp_path, 10, ball=False, name="again")
    assert [each.state for each in right.corrections] == ["needless"] * 2
    assert (path_of(right, 3) == mended_path).all()


def test_a_change_of_team_follows_its_kit_when_the_letters_are_exchanged(tmp_path):
    def dressed(a, b):
        change_record(tmp_path, lambda record: record["summary"].update(teams={"a": {"shirt": a}, "b": {"shirt": b}}))
        return open_result(tmp_path)

    result_of(tmp_path, 1)
    dressed("#d0d0e0", "#a03030").correct(Team(id=2, team="b"))
    for kits, team in ((("#c8c8d0", "#a83838"), "b"), (("#a83838", "#c8c8d0"), "a")):
        assert set(dressed(*kits).tracks(id=2)["team"].to_pylist()) == {team}


def test_a_stranger_in_the_same_place_is_not_taken_for_the_person(tmp_path):
    def another_match(rows):
        rows["position"][rows["id"] != 7] *= (-0.8, 0.7)
        return rows

    result_of(tmp_path, 5).correct(Name(id=7, name="Ana"))
    assert result_of(tmp_path, 5, change=another_match, name="another").corrections[0].state == "unfit"


def test_events_are_those_of_the_corrected_tracks(tmp_path):
    def without_the_team(rows):
        rows["team"][rows["id"] == 2] = 1
        return rows

    assert (
        mended(tmp_path / "mended").events().equals(result_of(tmp_path / "true", 20, change=without_the_team).events())
    )
    assert not open_result(tmp_path / "true").events().equals(pq.read_table(tmp_path / "mended/events"))


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        (Join(id=1, other=12), "two people"),
        (Name(id=77, name="x"), "no id 77"),
        (Swap(id=1, other=2, time=500), "before 500 s"),
    ],
)
def test_a_correction_that_cannot_hold_is_refused_and_not_stored(tmp_path, wrong, cause):
    with pytest.raises(InputError, match=cause):
        result_of(tmp_path, 5).correct(wrong)
    assert not open_result(tmp_path).corrections


def test_a_damaged_file_is_listed_and_spoils_nothing_else(tmp_path):
    first = mended(tmp_path).corrections[0].key
    (tmp_path / f"corrections/{first}.json").write_text("{")
    assert [each.state for each in open_result(tmp_path).corrections] == ["unfit", *["applied"] * 4]


def test_boxes_of_a_camera_with_no_place_on_the_pitch_are_corrected_too(tmp_path):
    frames, people = np.divmod(np.arange(300), 3)
    sizes = {
        "left": 200.0 * people + frames,
        "top": 0.0 * frames,
        "width": 20.0 + 0 * frames,
        "height": 60.0 + 0 * frames,
    }
    who = {"id": people + 1 + 5 * ((people == 0) & (frames >= 50)), "role": ["player"] * 300, "team": ["a"] * 300}
    boxes = pa.table(
        {"camera": ["wide"] * 300, "frame": frames, "time": frames / 25, **sizes, "score": 1.0 + 0 * frames, **who}
    )
    result = result_of(tmp_path, 4, change=lambda rows: rows[:0], given={"boxes": boxes})
    result.correct(Join(id=1, other=6)).correct(Team(id=3, team=None))
    rows = open_result(tmp_path).boxes().to_pylist()
    assert {(row["id"], row["role"]) for row in rows} == {(1, "player"), (2, "player"), (3, "referee")}


@given(st.lists(st.tuples(st.permutations(range(1, 5)), st.integers(0, 9)), max_size=8))
def test_swaps_compose_as_if_done_to_the_rows_in_turn(swaps):
    times, stored = np.divmod(np.arange(40), 4)
    relabelling, expected = Relabelling(), stored + 1
    for (one, other, *_), since in swaps:
        relabelling.replace({one: other, other: one}, since)
        expected = np.where((times >= since) & np.isin(expected, (one, other)), one + other - expected, expected)
    assert relabelling.applied(pa.table({"time": times, "id": stored + 1}))["id"].to_pylist() == expected.tolist()


def test_a_real_rerun_keeps_corrections(boxed_match, tmp_path, embedded_ray):
    match, out = copy_of(boxed_match, tmp_path), str(tmp_path / "out")
    assert main(["run", str(match), "--out", out]) == 0
    place = path_of(open_result(out).correct(Name(id=4, name="Kept")), 4)[-50]
    edit(match, "rate = 25", "rate = 10")
    assert main(["run", str(match), "--out", out, "--start", "2", "--overwrite"]) == 0
    [(person, name)] = open_result(out).names.items()
    assert (name, *path_of(open_result(out), person)[-20]) == pytest.approx(("Kept", *place), abs=0.5)


def client_of(store, **settings):
    return TestClient(create_app(Settings(str(store), **settings)), "http://localhost")


def test_a_correction_over_http_reaches_frames_statistics_and_pictures_at_once(tmp_path):
    result_of(tmp_path / "m", 5)
    with client_of(tmp_path) as client:
        revision = client.get("/api/matches/m").json()["revision"]
        before = client.get("/api/matches/m/stats").json()
        key = client.post(PATH, json={"kind": "team", "id": 1, "team": "b"}, params={"revision": revision}).json()[
            "key"
        ]
        named = {"kind": "name", "id": 1, "name": "Ana"}
        assert client.post(PATH, json=named, params={"revision": revision}).status_code == 409
        other = client.post(PATH, json=named).json()["key"]
        assert client.get("/api/matches/m/frame").json()["tracks"][0].items() >= {"team": "b", "name": "Ana"}.items()
        assert [team["ids"] for team in client.get("/api/matches/m/stats").json()["teams"].values()] == [10, 12]
        picture = rgba(client.get("/api/matches/m/overlays/positions.png?time=2&width=1140&labels=name").content)
        assert tuple(picture[pixel_of(Play().people(2)[0], 1140, 770)][:3]) == RED
        assert [client.delete(f"{PATH}/{each}").status_code for each in (key, key, other)] == [204, 404, 204]
        assert client.get("/api/matches/m/stats").json() == before
        for wrong in ({"name": "a\nb"}, {"name": "x" * 81}, {"id": 0}, {"id": 99}, {"name": None}, {"kind": "x"}):
            assert client.post(PATH, json=named | wrong).status_code == 422


def test_a_name_is_drawn_with_all_its_letters():
    marks, pictures = records(MARK, id=[1], number=-1), np.zeros((2, 80, 200, 4), np.uint8)
    for picture, name in zip(pictures, ("Ødegaard", "degaard"), strict=True):
        draw_dots(picture, marks, np.array([[100.0, 20]]), 10, Look({"a": (0, 0, 0)}, "name", {1: name}))
    assert pictures[0, ..., 3].sum() > pictures[1, ..., 3].sum()


def test_a_running_match_can_be_corrected_and_keeps_that_when_it_finishes(tmp_path):
    running = begin(tmp_path / "m")
    running.write_window(0)
    with client_of(tmp_path) as client:
        assert client.post(PATH, json={"kind": "name", "id": 3, "name": "Live", "number": 8}).status_code == 201
        assert client.get("/api/matches/m/frame").json()["tracks"][2]["number"] == 8
    running.finish(10)
    assert open_result(tmp_path / "m").names == {3: "Live"}


def test_a_running_match_is_not_read_whole_for_a_name_or_when_its_record_changes(tmp_path):
    def lose_3(rows):
        return records(rows.dtype, rows, id=np.where((rows["id"] == 3) & (rows["frame"] >= 500), 99, rows["id"]))

    def spoil_first_part():
        next(tmp_path.glob("m/_work/*/online/000000.parquet")).write_bytes(b"reading this fails")

    running = TrueResult(tmp_path / "m", parse_match({"cameras": [{"name": "wide", "source": "w"}]}, ""), change=lose_3)
    for window in range(6):
        running.write_window(window)
    spoil_first_part()
    with client_of(tmp_path) as client:
        assert client.post(PATH, json={"kind": "name", "id": 99, "name": "Ana", "time": 25}).status_code == 201
        running.write_window(0)
        assert client.post(PATH, json={"kind": "join", "id": 3, "other": 99}).status_code == 201
        spoil_first_part()
        change_record(tmp_path / "m", lambda record: record.update(warnings=["new"]))
        match = until(lambda: (reply := client.get("/api/matches/m").json())["warnings"] and reply, 20)
    assert match["names"] == {"3": "Ana"}


def test_a_joined_id_takes_the_others_team_though_its_own_was_corrected(tmp_path):
    def break_off(rows):
        rows["id"][(rows["id"] == 7) & (rows["frame"] >= 100)] = 41
        return rows

    result = result_of(tmp_path, 6, change=break_off).correct(Team(id=41, team="b")).correct(Join(id=7, other=41))
    assert set(result.tracks(id=7)["team"].to_pylist()) == {"a"}
    assert [outcome.state for outcome in result.corrections] == ["needless", "applied"]
    assert set(result.correct(Team(id=7, team="b")).tracks(id=7)["team"].to_pylist()) == {"b"}


def test_corrections_reach_the_newest_seconds_of_a_live_match(tmp_path):
    running = begin(tmp_path / "m")
    running.write_window(0)
    change_record(tmp_path / "m", lambda record: record.update(live={}))
    tail = Tail(5, 6, 6, 0.3, False, {}, records(MARK, running.rows(np.arange(125, 150))))
    (tmp_path / "m/_work" / running.record["generation"] / TAIL).write_bytes(tail.to_bytes())
    with client_of(tmp_path) as client:
        assert client.post(PATH, json={"kind": "team", "id": 3, "team": "b", "time": 5.9}).status_code == 201
        newest = client.get("/api/matches/m/frame").json()
        rows = client.get("/api/matches/m/tracks?start=4&end=5.5&id=3&team=b").json()
        latest = client.get("/api/matches/m/tracks?start=5.5&id=3").json()
    assert (newest["frame"], newest["tracks"][2]["team"]) == (149, "b")
    assert [row["frame"] for row in rows + latest] == list(range(100, 150))


def test_only_the_write_token_or_a_local_page_may_correct(tmp_path, monkeypatch):
    result_of(tmp_path / "store/m", 2)
    named = {"kind": "name", "id": 1, "name": "Ana"}
    with client_of(tmp_path / "store") as client:
        foreign = {"Origin": "https://foreign.invalid", "Content-Type": "text/plain"}
        assert client.post(PATH, content=json.dumps(named), headers=foreign).status_code == 403
        key = client.post(PATH, json=named).json()["key"]
        assert client.delete(f"{PATH}/{key}", headers=foreign).status_code == 403
        assert client.delete(f"{PATH}/..%2Frun").status_code in (404, 422)
    for name, value in TOKENS.items():
        monkeypatch.setenv(name, value)
    with client_of(tmp_path / "store", tokens=tokens_for("127.0.0.1")) as client:
        asked = [
            client.post(PATH, json=named, headers={"Authorization": f"Bearer {each}"}) for each in ("x", READ, WRITE)
        ]
        assert [reply.status_code for reply in asked] == [401, 403, 201]


def test_a_link_does_not_lead_corrections_out_of_the_store(tmp_path):
    result_of(tmp_path / "store/m", 2)
    (tmp_path / "private").mkdir()
    (tmp_path / "store/m/corrections").symlink_to(tmp_path / "private")
    with client_of(tmp_path / "store") as client:
        assert client.post(PATH, json={"kind": "name", "id": 1, "name": "Ana"}).status_code == 403
    assert not any((tmp_path / "private").iterdir())
