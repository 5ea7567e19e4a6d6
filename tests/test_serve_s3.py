"""A store on a real S3 server."""

import time

import pytest
from fastapi.testclient import TestClient
from servers import upload
from serving import begin, index_tables, rgba
from touchline.cluster.cli import main
from touchline.core.store import open_result
from touchline.serve.app import create_app
from touchline.serve.settings import Settings

pytestmark = pytest.mark.s3


def test_finished_and_running_results_are_served_from_s3(s3, tmp_path):
    local = tmp_path / "local"
    begin(local / "may/final").finish(70, **index_tables(highlight=[(1, 3, 0.5)]))
    running = begin(local / "now")
    running.write_window(0)
    upload(local, "s3://matches/season")
    assert open_result("s3://matches/season/may/final").tracks().equals(open_result(local / "may/final").tracks())
    clients = [
        TestClient(create_app(Settings(each)), "http://localhost") for each in ("s3://matches/season", str(local))
    ]
    with clients[0] as remote, clients[1] as near:
        for path in (
            "matches",
            "events",
            "matches/may~final/frame?time=65",
            "matches/may~final/stats",
            "matches/now/frame",
        ):
            assert remote.get(f"/api/{path}").raise_for_status().json() == near.get(f"/api/{path}").json()
        assert rgba(remote.get("/api/matches/may~final/overlays/heatmap.png").content)[..., 0].max() > 220
        assert [remote.get(f"/api/matches/{name}").status_code for name in ("may", "..~season~now")] == [404, 404]
        corrections = "/api/matches/may~final/corrections"
        key = remote.post(corrections, json={"kind": "name", "id": 4, "name": "Ana"}).json()["key"]
        assert open_result("s3://matches/season/may/final").names == {4: "Ana"}
        remote.delete(f"{corrections}/{key}").raise_for_status()
        assert open_result("s3://matches/season/may/final").names == {}
        running.write_window(1)
        upload(local, "s3://matches/season")
        time.sleep(0.2)
        assert remote.get("/api/matches/now/frame").json()["frame"] == 249
    assert main(["serve", "s3://matches/nothing", "--port", "0"]) == 2
