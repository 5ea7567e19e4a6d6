"""A store on a real S3 server."""

import socket
import subprocess
import time
from contextlib import ExitStack, suppress

import pytest
from fastapi.testclient import TestClient
from pyarrow import fs
from serving import begin, index_tables, rgba
from touchline.cluster.cli import main
from touchline.core.store import open_result
from touchline.serve.app import create_app
from touchline.serve.settings import Settings

pytestmark = pytest.mark.s3
PORTS = [f"-{part}.port{kind}" for part in ("s3", "master", "volume", "filer") for kind in ("", ".grpc")]
QUIET = ["-master.telemetry=false", "-s3.port.iceberg=0", "-master.volumeSizeLimitMB=16", "-master.raftHashicorp"]


@pytest.fixture
def bucket(tmp_path, monkeypatch):
    with ExitStack() as stack:
        ports = [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in PORTS]
    for name, value in [
        ("ENDPOINT_URL", f"http://127.0.0.1:{ports[0]}"),
        ("ACCESS_KEY_ID", "k"),
        ("SECRET_ACCESS_KEY", "s"),
    ]:
        monkeypatch.setenv(f"AWS_{name}", value)
    options = [f"{name}={port}" for name, port in zip(PORTS, ports, strict=True)]
    command = ["weed", "server", "-s3", f"-dir={tmp_path}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", *options, *QUIET]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as server:
        try:
            yield ready(
                fs.S3FileSystem(
                    endpoint_override=f"http://127.0.0.1:{ports[0]}", region="us-east-1", allow_bucket_creation=True
                ),
                server,
            )
        finally:
            server.kill()


def ready(system, server):
    deadline = time.monotonic() + 90
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            system.create_dir("matches/season")
            return system
        time.sleep(0.3)
    pytest.fail("SeaweedFS did not start")


def upload(folder, bucket):
    for path in (each for each in folder.rglob("*") if each.is_file()):
        with bucket.open_output_stream(f"matches/season/{path.relative_to(folder)}") as stream:
            stream.write(path.read_bytes())


def test_finished_and_running_results_are_served_from_s3(bucket, tmp_path):
    local = tmp_path / "local"
    begin(local / "may/final").finish(70, **index_tables(highlight=[(1, 3, 0.5)]))
    running = begin(local / "now")
    running.write_window(0)
    upload(local, bucket)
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
        upload(local, bucket)
        time.sleep(0.2)
        assert remote.get("/api/matches/now/frame").json()["frame"] == 249
    assert main(["serve", "s3://matches/nothing", "--port", "0"]) == 2
