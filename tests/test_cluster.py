"""Ray itself: embedded, joined, and with logical GPUs."""

import os
import socket
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_address

import psutil
import pytest
import ray
from helpers import TOUCHLINE, touchline
from hypothesis import given
from hypothesis import strategies as st
from touchline.core.store import open_result
from touchline.graph import run_match
from touchline.graph.runtime import OBJECT_STORE_BYTES, private_head
from touchline.graph.shares import cpu_share, gpu_shares
from touchline.lab.simulator import rig, simulate


@given(cameras=st.integers(1, 64), devices=st.integers(1, 16))
def test_shares_always_fit(cameras, devices):
    assert sum(gpu_shares(cameras, devices)) == pytest.approx(min(cameras, devices), abs=0.01)
    assert sum(gpu_shares(cameras, devices)) <= devices + 1e-9
    assert 0 < cameras * cpu_share(cameras, devices) <= devices + 1e-9


@pytest.mark.parametrize(("cameras", "gpus", "loads"), [(5, 2, [2, 3]), (4, 3, [1, 1, 2])])
def test_cameras_spread_over_gpus_and_share_them(tmp_path, cameras, gpus, loads):
    match = simulate(tmp_path / "in", [replace(camera, fps=5) for camera in rig(cameras, size=(960, 540))], 1)
    with private_head():
        ray.init("local", num_cpus=1, num_gpus=gpus, include_dashboard=False, object_store_memory=OBJECT_STORE_BYTES)
        try:
            result = run_match(match, tmp_path / "out")
        finally:
            ray.shutdown()
    placed = Counter(camera["gpu"] for camera in result.record["cameras"].values())
    assert None not in placed
    assert sorted(placed.values()) == loads


def test_a_dead_address_is_refused_at_once(boxed_match, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        done = touchline("run", boxed_match, "--out", tmp_path, "--address", f"127.0.0.1:{closed.getsockname()[1]}")
    assert done.returncode == 2
    assert "cannot join" in done.stderr


def test_the_demo_keeps_to_loopback_and_leaves_nothing_behind(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    environment = {name: value for name, value in os.environ.items() if name != "CI"} | {"HOME": str(home)}
    demo = psutil.Popen([TOUCHLINE, "demo", "--no-serve", "--out", tmp_path / "out"], env=environment)
    hosts, children, commands = set(), set(), set()
    while demo.poll() is None:
        with suppress(psutil.Error):
            children.update(demo.children(recursive=True))
        for process in [demo, *children]:
            with suppress(psutil.Error):
                commands.update(process.cmdline()[:3])
                hosts.update(end.ip for link in process.net_connections() for end in (link.laddr, link.raddr) if end)
        time.sleep(0.1)
    assert demo.returncode == 0
    assert hosts
    assert all(ip_address(host.removeprefix("::ffff:")).is_loopback for host in hosts), hosts
    assert not any(command.endswith("dashboard.py") for command in commands)
    assert not list(home.iterdir())
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in psutil.wait_procs(children, 10)[1])
    assert open_result(tmp_path / "out").record["summary"]["people"] == 25
