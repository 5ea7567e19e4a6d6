"""Tokens, foreign pages, and the edge of the store."""

import shutil

import pytest
from fastapi.testclient import TestClient
from helpers import write_numbered
from serving import READ, TOKENS, WRITE, begin, change_record
from starlette.websockets import WebSocketDisconnect
from touchline.cluster.cli import main
from touchline.serve.app import create_app
from touchline.serve.settings import Settings, tokens_for

FRAME, HIDE = "/api/matches/m/frame", "/api/matches/m/overlays/positions/hide"
LIVE = "ws://localhost/api/matches/m/live"


def client_of(store, **settings):
    return TestClient(create_app(Settings(str(store), **settings)), "http://localhost")


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


@pytest.fixture
def store(tmp_path):
    begin(tmp_path / "store/m").finish(1)
    begin(tmp_path / "private").finish(1)
    return tmp_path / "store"


@pytest.mark.parametrize(
    "environment",
    [{}, {"TOUCHLINE_READ_TOKEN": READ}, dict.fromkeys(TOKENS, READ), dict(zip(TOKENS, "ab", strict=True))],
)
def test_any_other_address_needs_two_good_tokens(store, monkeypatch, capsys, environment):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert main(["serve", str(store), "--host", "0.0.0.0"]) == 2
    said = capsys.readouterr().err
    assert "token" in said
    assert READ not in said


def test_each_token_allows_only_its_own(store, monkeypatch):
    for name, value in TOKENS.items():
        monkeypatch.setenv(name, value)
    with client_of(store, tokens=tokens_for("127.0.0.1")) as client:
        for path in (FRAME, "/api/matches", "/overlay/m/trails", "/metrics", "/api/session"):
            assert [client.get(path, params={"token": each}).status_code for each in ("", "é", WRITE, READ)] == [
                *[401] * 3,
                200,
            ]
        assert client.get("/healthz").status_code == 200
        assert [client.post(HIDE, headers=bearer(each)).status_code for each in ("x", READ, WRITE)] == [401, 403, 200]
        assert client.get("/api/session", headers=bearer(WRITE)).json() == {"may_change": True, "read_token": READ}
        assert READ not in client.get("/metrics", headers=bearer(READ)).text
        with pytest.raises(WebSocketDisconnect), client.websocket_connect(LIVE):
            pass
        with client.websocket_connect(f"{LIVE}?token={READ}") as socket:
            assert socket.receive_json()["frames"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://foreign.invalid"},
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "rebound.invalid", "Origin": "http://rebound.invalid", "Sec-Fetch-Site": "same-origin"},
    ],
)
def test_a_foreign_page_changes_nothing_and_hears_nothing(store, headers):
    with client_of(store) as client:
        assert client.post(HIDE, headers=headers).status_code == 403
        with pytest.raises(WebSocketDisconnect), client.websocket_connect(LIVE, headers=dict(headers)):
            pass
        assert client.get("/api/matches/m/overlays").json()["positions"]["visible"] is None
        assert client.get(FRAME, headers=headers).status_code == (403 if "Host" in headers else 200)
        assert client.post(HIDE, headers={"Origin": "http://localhost"}).status_code == 200


def test_a_large_body_is_refused(store):
    with client_of(store) as client:
        assert client.post(HIDE, content=bytes(1 << 17)).status_code == 413


def test_neither_names_nor_links_lead_out_of_the_store(store):
    private = store.parent / "private"
    (store / "link").symlink_to(private)
    (store / "loop").symlink_to(store)
    (store / "latest").symlink_to(store / "m")
    shutil.copytree(store / "m", store / "table", ignore=shutil.ignore_patterns("tracks"))
    (store / "table/tracks").symlink_to(private / "tracks")
    begin(store / "work")
    begin(private).write_window(0)
    change_record(
        store / "work", lambda record: record.update(generation=f"../../../private/_work/{record['generation']}")
    )
    with client_of(store) as client:
        for name in ("..~private", "m~..~..~private", "%2e%2e%2fprivate", "link", "table", "work", "m%00", "x" * 999):
            assert client.get(f"/api/matches/{name}/frame").status_code in (403, 404, 409), name
        assert [each["id"] for each in client.get("/api/matches").json()["matches"]] == ["latest", "m", "table", "work"]
        assert client.get("/static/%2e%2e/app.py").status_code == 404


@pytest.mark.parametrize("way", ["absolute", "relative", "link", "playlist"])
def test_a_record_cannot_name_video_outside_the_store(store, way):
    secret = write_numbered(store.parent / "private/secret.mp4", [0, 0.04])
    (store / "m/link.mp4").symlink_to(secret)
    (store / "m/list.mp4").write_text("ffconcat version 1.0\nfile link.mp4\n")
    source = {
        "absolute": str(secret),
        "relative": "../../private/secret.mp4",
        "link": "link.mp4",
        "playlist": "list.mp4",
    }
    change_record(store / "m", lambda record: record["match"]["cameras"][0].update(source=source[way]))
    path = "/api/matches/m/video.mp4?camera=wide&start=0&end=0.1"
    with client_of(store) as client:
        assert client.get(path).status_code == (409 if way == "playlist" else 403)
        assert client.get("/api/matches/m/footage").json()[0]["problem"]
    with client_of(store, media=[secret.parent]) as client:
        assert client.get(path).status_code == (409 if way == "playlist" else 200)
