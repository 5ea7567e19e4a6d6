"""Ray itself: embedded, joined, and with logical GPUs."""

import socket
from collections import Counter
from dataclasses import replace

import pytest
import ray
from helpers import touchline
from hypothesis import given
from hypothesis import strategies as st
from touchline.graph import run_match
from touchline.graph.embedded import private_head
from touchline.graph.runtime import OBJECT_STORE_BYTES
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
