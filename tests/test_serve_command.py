"""The commands as users start them: a real server on Ray Serve, and the page for clicking points."""

import json
import signal
import socket
import subprocess
from contextlib import ExitStack
from ipaddress import ip_address
from pathlib import Path

import httpx
import numpy as np
import psutil
import pytest
from fastapi.testclient import TestClient
from helpers import copy_of, edit
from serving import READ, TOKENS, WRITE, begin, started
from touchline.cluster.cli import main
from touchline.core.match.spec import load_match
from touchline.core.match.tables import read_numbers
from touchline.core.match.timeline import Span
from touchline.core.store import Result
from touchline.core.store.folder import Folder
from touchline.graph.plan import plan_match
from touchline.graph.record import opening_record
from touchline.graph.reuse import fingerprint_of
from touchline.graph.settings import Settings
from touchline.serve.editor import create_editor
from touchline.serve.footage import proven_footage
from touchline.serve.point_editing import EditedCamera
from websockets.sync.client import connect


def test_the_server_keeps_to_loopback_logs_no_token_and_leaves_no_process(tmp_path):
    begin(tmp_path / "m").finish(5)
    with started("serve", tmp_path, "--port", 0, environment=TOKENS, stderr=subprocess.STDOUT) as server:
        match = f"{server.url}/api/matches/m"
        with ExitStack() as stack:
            url = f"ws{match.removeprefix('http')}/live?token={READ}"
            sockets = [stack.enter_context(connect(url, proxy=None, max_queue=None)) for _ in range(50)]
            assert all(json.loads(each.recv(10))["frames"] for each in sockets)
            assert len(httpx.get(f"{match}/frame?token={READ}", timeout=10).json()["tracks"]) == 25
            assert httpx.get(f"{match}/frame?time=x&token={WRITE}").status_code == 401
            httpx.post(f"{match}/overlays/trails/hide", headers={"Authorization": f"Bearer {WRITE}"}).raise_for_status()
            assert any(json.loads(sockets[0].recv(10))["overlays"]["trails"]["visible"] is False for _ in range(200))
        assert 'status="101"} 50.0' in httpx.get(f"{server.url}/metrics?token={READ}").text
        children = server.children(recursive=True)
        links = [link for process in [server, *children] for link in process.net_connections()]
        hosts = {end.ip.removeprefix("::ffff:") for link in links for end in (link.laddr, link.raddr) if end}
        logs = {Path(file.path) for child in children for file in child.open_files() if "/logs/" in file.path}
        server.send_signal(signal.SIGTERM)
        said = server.communicate(timeout=60)[0]
    assert server.returncode == 0
    assert all(ip_address(host).is_loopback for host in hosts), hosts
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in psutil.wait_procs(children, 10)[1])
    folder = min(logs, key=lambda path: len(path.parts)).parent
    written = said + "".join(path.read_text(errors="replace") for path in folder.rglob("*") if path.is_file())
    assert len(written) > 1000
    assert READ not in written
    assert WRITE not in written


def test_a_missing_store_and_a_busy_port_are_refused_before_anything_starts(tmp_path, capsys):
    assert main(["serve", str(tmp_path / "nothing"), "--port", "0"]) == 2
    with socket.create_server(("127.0.0.1", 0)) as busy:
        for command in (["serve", str(tmp_path)], ["demo", "--out", str(tmp_path / "demo")]):
            assert main([*command, "--port", str(busy.getsockname()[1])]) == 2
    assert capsys.readouterr().err.count("--port") == 2
    assert not list(tmp_path.iterdir())


def test_only_the_files_that_a_result_was_made_from_count_as_its_footage(filmed_match, tmp_path):
    plan = plan_match(filmed_match, Settings(Span()))
    record = json.loads(json.dumps(opening_record(plan, "g", fingerprint_of(plan))))
    assert [path.name for path in proven_footage(Result(Folder.local(tmp_path), record))] == ["cam1.mp4", "cam2.mp4"]
    record["match"]["cameras"][0]["source"] = "truth.csv"
    assert [path.name for path in proven_footage(Result(Folder.local(tmp_path), record))] == ["cam2.mp4"]


@pytest.fixture
def editor(boxed_match, tmp_path):
    path = copy_of(boxed_match, tmp_path)
    edit(path, 'points = "cam2_points.csv"', "")
    match = load_match(path)
    cameras = [EditedCamera.of(camera, path.parent, None) for camera in match.cameras]
    return TestClient(create_editor(match, cameras), "http://localhost"), path.parent / "cam1_points.csv"


def test_the_editor_shows_a_wrong_point_and_saves_with_a_backup(editor):
    client, file = editor
    before, points = file.read_text(), client.get("/api/setup").json()["cameras"][0]["points"]
    points[2][0] += 150
    fit = client.post("/api/cameras/0/fit", json={"points": points}).json()
    assert fit["rejected"] == [3]
    assert np.argmax(fit["errors"]) == 2
    client.put("/api/cameras/0/points", json={"points": points[3:]}).raise_for_status()
    assert read_numbers(file, "uvxy") == pytest.approx(np.array(points[3:]))
    assert file.with_suffix(".csv.bak").read_text() == before
    assert "Name it" in client.put("/api/cameras/1/points", json={"points": points[3:]}).text


def test_the_editor_saves_neither_bad_points_nor_for_a_foreign_page(editor):
    client, file = editor
    before, points = file.read_text(), client.get("/api/setup").json()["cameras"][0]["points"]
    assert "too few" in client.put("/api/cameras/0/points", json={"points": points[:3]}).text
    foreign = {"Origin": "https://foreign.invalid"}
    assert client.put("/api/cameras/0/points", json={"points": points[1:]}, headers=foreign).status_code == 403
    assert file.read_text() == before
