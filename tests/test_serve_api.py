"""The HTTP interface, in this process, against results whose every position is known."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pytest
from fastapi.testclient import TestClient
from serving import BLUE, NASTY, RED, apart, begin, change_record, index_tables, pixel_of, rgba
from starlette.websockets import WebSocketDisconnect
from touchline.core.corrections import Name
from touchline.core.pitch.coverage import footprint, share_seen
from touchline.core.store import open_result
from touchline.lab.simulator import Play, rig
from touchline.serve import store as serve_store
from touchline.serve.app import create_app
from touchline.serve.caches import FreshCache
from touchline.serve.routes.replies import ARROW
from touchline.serve.schemas import Frame, TrackRow
from touchline.serve.settings import Settings

CUP = "/api/matches/2020~cup"
SOCKETS = "ws://localhost/api/matches"


def client_of(store):
    return TestClient(create_app(Settings(str(store))), "http://localhost")


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    root = tmp_path_factory.mktemp("store")
    cup = begin(root / "2020/cup", periods=[{"start": 0, "end": 100}])
    cup.record["cameras"]["wide"]["gaps"] = [{"start": 110, "end": 115}]
    cup.finish(130, **index_tables(highlight=[(2, 9, 0.9), (12, 15, 0.2)], replay=[(5, 8, 1)]))
    begin(root / "2020/odd~name é").finish(1, **index_tables(highlight=[(0, 1, 0.6)]))
    begin(root / "damaged").finish(1)
    open_result(root / "damaged").correct(Name(id=3, name="Ana"))
    change_record(root / "damaged", lambda record: record.pop("match"))
    return root


@pytest.fixture(scope="module")
def client(store):
    with client_of(store) as client:
        yield client


def pages(client, path, **query):
    after = {}
    while True:
        page = client.get(path, params=query | after).json()
        yield from page[path.rpartition("/")[2]]
        if page["next"] is None:
            return
        after = {"after": page["next"]}


def test_matches_are_listed_by_path_in_pages_and_a_damaged_one_says_so(client):
    listed = {match["id"]: match["status"] for match in pages(client, "/api/matches", limit=1)}
    assert listed == {"2020~cup": "complete", "2020~odd~name é": "complete", "damaged": "unreadable"}
    assert client.get("/api/matches/2020~odd~name é").json()["teams"]["a"] == {"name": NASTY, "colour": "#2050e0"}
    assert [match["id"] for match in pages(client, "/api/matches", q="ODD")] == ["2020~odd~name é"]


def test_paths_that_would_share_an_id_each_get_their_own(tmp_path):
    for name in ("x/y/z", "x~y/z", "x/y~z", "x~y~z"):
        begin(tmp_path / name, name=name).finish(1)
    with client_of(tmp_path) as client:
        listed = {match["id"]: match["name"] for match in pages(client, "/api/matches")}
        assert listed == {"x~y~z": "x/y/z", "x~~y~z": "x~y/z", "x~y~~z": "x/y~z", "x~~y~~z": "x~y~z"}
        assert {each: client.get(f"/api/matches/{each}").json()["name"] for each in listed} == listed


def test_results_inside_a_result_are_listed_and_served(tmp_path):
    for name in ("", "all", "final", "final/tv"):
        begin(tmp_path / "all" / name, name=f"/{name}").finish(1, **index_tables(highlight=[(0, 1, 0.6)]))
    with client_of(tmp_path / "all") as client:
        listed = [(match["id"], match["name"]) for match in pages(client, "/api/matches", limit=1)]
        assert listed == [("all", "/"), ("~all", "/all"), ("final", "/final"), ("final~tv", "/final/tv")]
        assert [(each, client.get(f"/api/matches/{each}").json()["name"]) for each, _ in listed] == listed
        assert [each["match"] for each in pages(client, "/api/events", limit=1)] == [each for each, _ in listed]


def test_a_store_that_is_one_result_uses_its_folders_name(store):
    with client_of(store / "2020/cup") as client:
        assert [match["id"] for match in pages(client, "/api/matches")] == ["cup"]
        assert client.get("/api/matches/cup/frame").json()["frame"] == 130 * 25 - 1
        assert len(list(pages(client, "/api/events", limit=2))) == 3


@pytest.mark.parametrize(("asked", "tick"), [(0, 0), (59.97, 1499), (59.99, 1500), (112, 2800), (130, 3249)])
def test_a_frame_is_the_nearest_tick(client, asked, tick):
    frame = Frame.model_validate(client.get(f"{CUP}/frame", params={"time": asked}).json())
    assert (frame.frame, frame.period, frame.coverage) == (tick, 1 if asked < 100 else None, float(asked != 112))
    assert [(each.x, each.y) for each in frame.tracks] == pytest.approx(Play().people(tick / 25), abs=0.006)


def test_tracks_are_the_same_in_json_arrow_and_frames(client, store):
    query = {"start": 59, "end": 61}
    arrow = pa.ipc.open_stream(client.get(f"{CUP}/tracks", params=query, headers={"Accept": ARROW}).content).read_all()
    assert arrow.to_pylist() == open_result(store / "2020/cup").tracks(59, 61).to_pylist()
    rows = [TrackRow.model_validate(row) for row in client.get(f"{CUP}/tracks", params=query).json()]
    assert [row.x for row in rows] == pytest.approx(arrow["x"].to_pylist(), abs=0.001)
    frames = client.get(f"{CUP}/frames", params=query).json()
    assert [each["x"] for frame in frames for each in frame["tracks"]] == pytest.approx([r.x for r in rows], abs=0.006)
    assert {row["id"] for row in client.get(f"{CUP}/tracks", params=query | {"id": 7}).json()} == {7}


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/api/matches/nowhere/frame", 404, "nowhere"),
        ("/api/matches/damaged/frame", 409, "run.json"),
        (f"{CUP}/frame?time=131", 422, "from 0 to 130 s"),
        (f"{CUP}/frame?time=nan", 422, "time"),
        (f"{CUP}/tracks?start=5&end=4", 422, "must be after start"),
        (f"{CUP}/tracks?start=200&end=210", 422, "outside"),
        (f"{CUP}/tracks", 422, "limit of 60 s"),
        (f"{CUP}/events?start=5&end=5", 422, "must be after start"),
        (f"{CUP}/boxes?camera=other&end=1", 404, "other"),
        (f"{CUP}/overlays/positions.png?width=100000", 422, "3840"),
        (f"{CUP}/overlays/heatmap.png?start=9&time=3", 422, "start must be before"),
        (f"{CUP}/overlays/radar.png", 422, "heatmap"),
        (f"{CUP}/video.mp4?camera=wide&start=0&end=90", 422, "limit of 20 s"),
        ("/overlay/2020~cup/trails?colour_a=red", 422, "colour_a"),
        ("/overlay/2020~cup/trails?time=500", 422, "outside"),
    ],
)
def test_refusals_name_their_cause(client, store, path, status, cause):
    reply = client.get(path)
    assert reply.status_code == status
    assert cause in reply.json()["detail"]
    assert str(store) not in reply.text


def test_events_are_searched_across_the_store_in_pages(client):
    found = [(each["match"], each["start"]) for each in pages(client, "/api/events", kind="highlight", limit=1)]
    assert found == [("2020~cup", 2), ("2020~cup", 12), ("2020~odd~name é", 0)]
    assert len(list(pages(client, "/api/events", min_score=0.5))) == 3
    assert [each["kind"] for each in client.get(f"{CUP}/events?start=6&end=10").json()] == ["highlight", "replay"]


def test_stats_count_only_the_periods(client):
    person = client.get(f"{CUP}/stats").json()["people"][3]
    steps = np.linalg.norm(np.diff([Play().people(second)[3] for second in range(101)], axis=0), axis=1)
    assert (person["id"], person["seconds"]) == (4, 100)
    assert (person["distance_m"], person["top_speed"]) == pytest.approx((steps.sum(), steps.max()), rel=0.01)


@pytest.mark.parametrize("view", ["positions", "trails"])
def test_pictures_are_clear_around_the_pitch_with_dots_where_the_tracks_say(client, view):
    picture = rgba(client.get(f"{CUP}/overlays/{view}.png?time=70&width=1140&colour_b=00ff00").content)
    assert picture.shape == (770, 1140, 4)
    assert not picture[:10, :, 3].any()
    assert 0 < picture[30, 500, 3] < 255
    places = Play().people(70)
    for person in (each for each in apart(places) if each < 20):
        assert tuple(picture[pixel_of(places[person], 1140, 770)]) == (*(BLUE if person < 10 else (0, 255, 0)), 255)


def test_a_trail_follows_one_person_over_the_range(client):
    picture = rgba(client.get(f"{CUP}/overlays/trails.png?start=50&end=70&id=12&opacity=0&width=1140").content)
    for second in (55, 60, 65):
        assert picture[pixel_of(Play().people(second)[11], 1140, 770)][:3] == pytest.approx(RED, abs=12)
    assert picture[pixel_of(Play().people(70)[0], 1140, 770)][3] == 0


@pytest.mark.parametrize(("start", "end"), [(0, 10), (30, 130)])
def test_a_heat_map_is_centred_where_the_person_was_in_the_periods(client, start, end):
    query = {"start": start, "end": end, "id": 21, "bare": True, "width": 1140}
    heat = rgba(client.get(f"{CUP}/overlays/heatmap.png", params=query).content)[..., 3]
    mean = np.mean([Play().people(moment)[20] for moment in np.arange(start, min(end, 100), 0.2)], axis=0)
    assert np.argwhere(heat > 200).mean(axis=0) == pytest.approx(pixel_of(mean, 1140, 770), abs=8)
    assert not heat[:, 570:].any()


def test_an_overlay_page_waits_for_its_match_and_keeps_names_as_text(client):
    reply = client.get("/overlay/<script>x/positions")
    assert reply.status_code == 404
    assert "<script>x" not in reply.text
    assert "no match" in reply.text


def test_live_plays_a_finished_match_and_carries_the_operators_switch(client):
    with client.websocket_connect(f"{SOCKETS}/2020~cup/live?start=59.5&history=3") as socket:
        messages = [socket.receive_json() for _ in range(3)]
        assert client.post(f"{CUP}/overlays/trails/hide").json()["visible"] is False
        messages += [socket.receive_json() for _ in range(3)]
    ticks = [frame["frame"] for message in messages for frame in message["frames"]]
    assert ticks == list(range(ticks[0], ticks[-1] + 1))
    assert ticks[0] / 25 == pytest.approx(56.5, abs=0.2)
    assert 0 < ticks[-1] / 25 - messages[-1]["clock"] <= 1
    assert [each["visible"] for each in messages[-1]["overlays"].values()] == [None, False, *[None] * 4]


def test_live_names_an_unknown_match(client):
    with client.websocket_connect(f"{SOCKETS}/nowhere/live") as socket, pytest.raises(WebSocketDisconnect) as closed:
        socket.receive_json()
    assert (closed.value.code, "nowhere" in closed.value.reason) == (4404, True)


def test_a_running_match_is_followed_as_it_grows_and_finishes(tmp_path):
    def until(wanted):
        return next(message for message in (socket.receive_json() for _ in range(40)) if wanted(message))

    with client_of(tmp_path) as client:
        assert client.get("/api/matches/now").status_code == 404
        running = begin(tmp_path / "now")
        assert "no tracks yet" in client.get("/api/matches/now/frame").text
        with client.websocket_connect(f"{SOCKETS}/now/live") as socket:
            for window in (0, 1):
                running.write_window(window)
                until(lambda message: message["frames"] and message["frames"][-1]["frame"] == 125 * window + 124)  # noqa: B023
                assert len(client.get("/api/matches/now/frame").json()["tracks"]) == 25
            running.finish(10)
            assert until(lambda message: message["status"] == "complete")["frames"] == []


def test_a_replaced_result_is_not_served_from_the_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(serve_store, "FINISHED_LIFETIME", 0.05)
    begin(tmp_path / "m").finish(1)
    with client_of(tmp_path) as client:
        before = client.get("/api/matches/m/frame?time=0").json()
        begin(tmp_path / "m", pitch={"length": 90}).finish(1)
        time.sleep(0.1)
        assert client.get("/api/matches/m/frame?time=0").json() != before


def test_a_fetch_that_began_before_a_change_is_not_taken_for_fresh():
    async def change_during_a_fetch():
        store, has_read = {"m": "before"}, asyncio.Event()

        async def fetch(key, _):
            value = store[key]
            has_read.set()
            await asyncio.sleep(0.01)
            return value

        cache = FreshCache(1, fetch, lambda _: 60)
        early = asyncio.create_task(cache.get("m"))
        await has_read.wait()
        store["m"] = "after"
        await cache.renew("m")
        return await cache.get("m"), await early

    with ThreadPoolExecutor(1) as pool:  # Another test's event loop may be running in this thread.
        assert pool.submit(asyncio.run, change_during_a_fetch()).result() == ("after", "before")


def test_the_cache_is_bounded_however_many_matches_are_read(tmp_path, monkeypatch):
    monkeypatch.setattr(serve_store, "TRACK_CACHE_BYTES", 60_000)
    with client_of(tmp_path) as client:
        for number in range(8):
            begin(tmp_path / f"m{number}").finish(1)
            assert len(client.get(f"/api/matches/m{number}/frame").json()["tracks"]) == 25
        assert 30_000 < client.app.state.services.store.cache.nbytes <= 60_000


def test_metrics_count_by_route_and_docs_need_no_cdn(client):
    client.get(f"{CUP}/frame")
    assert 'touchline_requests_total{route="/api/matches/{match_id}/frame",status="200"}' in client.get("/metrics").text
    assert "://" not in client.get("/docs").text


def test_coverage_is_the_share_of_the_pitch_in_view():
    pitch, random = Play().pitch, np.random.default_rng(0)
    left, right = (camera.model for camera in rig(2))
    seen = left.shows(left.to_image(random.uniform(-1, 1, (4000, 2)) * (52.5, 34))).mean()
    assert share_seen(footprint(left, pitch), pitch) == pytest.approx(seen, abs=0.03)
    assert seen < 0.9
    assert share_seen(footprint(left, pitch) + footprint(right, pitch), pitch) > 0.99
