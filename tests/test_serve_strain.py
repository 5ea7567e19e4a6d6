"""A real server under strain: schemathesis against its own description, many sockets, and a replica that dies."""

import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import numpy as np
import psutil
import pytest
from browsing import until
from helpers import write_numbered
from serving import begin, index_tables, started
from websockets.sync.client import connect

pytestmark = pytest.mark.strain
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# Most requests name a real match, or they would get no further than a 404.
CONFIGURATION = """
[dictionaries.matches]
values = ["finished", "running", "empty"]
[dictionaries.cameras]
values = ["wide"]
[dictionaries.times]
values = [0, 0.01, 1, 2.5, 4.99, 5, 6]
[parameters]
"path.match_id" = { dictionary = "matches", probability = 0.85 }
"query.camera" = { dictionary = "cameras", probability = 0.7 }
"query.start" = { dictionary = "times", probability = 0.6 }
"query.end" = { dictionary = "times", probability = 0.6 }
"query.time" = { dictionary = "times", probability = 0.6 }
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    store = tmp_path_factory.mktemp("store")
    begin(store / "finished").finish(5, **index_tables(highlight=[(1, 3, 0.5)]))
    write_numbered(store / "finished/wide.mp4", np.arange(50) / 25)
    begin(store / "running").write_window(0)
    begin(store / "empty")
    with started("serve", store, "--port", 0) as server:
        yield server


def replicas_of(server):
    port, children = httpx.URL(server.url).port, {child.pid for child in server.children(recursive=True)}
    listeners = (link for link in psutil.net_connections("tcp") if link.status == psutil.CONN_LISTEN)
    return {link.pid for link in listeners if link.laddr.port == port} & children


def test_no_request_gets_a_server_error_or_an_undescribed_reply(server, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(CONFIGURATION)
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    options = ["--checks", CHECKS, "--max-examples", "30", "--phases", "fuzzing", "--seed", "1"]
    done = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr


def test_many_sockets_add_a_replica_and_switches_outlive_the_first(server):
    [first], match = replicas_of(server), f"{server.url}/api/matches/finished"
    httpx.post(f"{match}/overlays/trails/show").raise_for_status()
    with ExitStack() as stack:
        for _ in range(130):
            stack.enter_context(
                connect(f"ws{match.removeprefix('http')}/live?frames=false", proxy=None, max_queue=None)
            )
        until(lambda: len(replicas_of(server)) == 2, 120)
    psutil.Process(first).kill()
    until(lambda: first not in replicas_of(server))
    assert httpx.get(f"{match}/overlays").json()["trails"]["visible"] is True
