"""Ray's autoscaler adds a node for every two cameras, and drops them afterwards."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

import ray
from touchline.core.errors import InputError
from touchline.graph import run_match
from touchline.graph.runtime import OBJECT_STORE_BYTES

from tests.servers import until

from .bench import Bench
from .scaling import FUSED_SECONDS, boxed_match

INSIDE = "TOUCHLINE_BENCHMARK_NAMESPACE"


def grow_and_shrink(bench: Bench) -> None:
    """The cluster gets processes and a network of its own, so it reaches nothing, and ends with the benchmark."""
    if os.environ.get(INSIDE) and os.getppid() == 1:
        return _run_matches(bench.work)
    private = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
    with TemporaryDirectory() as home:
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")  # Or the head asks cloud metadata addresses.
        settings = {
            INSIDE: "1",
            "HOME": home,
            "RAY_TMPDIR": home,
            "RAY_AUTH_TOKEN": secrets.token_hex(),
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        }
        command = [*private, "sh", "-c", 'ip link set lo up && "$@"; exit', "sh", sys.executable, *sys.orig_argv[1:]]
        subprocess.run(command, env=os.environ | settings, check=True)
    return None


def _start_head(folder: Path) -> None:
    """With Ray's fake provider, whose nodes are processes. RAY_enable_autoscaler_v2=0 takes the older autoscaler."""
    from ray.autoscaler._private.fake_multi_node.node_provider import FAKE_HEAD_NODE_ID, FakeMultiNodeProvider

    worker = {"resources": {"CPU": 2, "object_store_memory": OBJECT_STORE_BYTES}, "min_workers": 0, "max_workers": 4}
    kinds = {"ray.head.default": {"resources": {"CPU": 0}, "max_workers": 0}, "worker": worker}
    # Named as an external one, since Ray's wheel lacks the file of defaults that goes with its own name.
    fake = f"{FakeMultiNodeProvider.__module__}.{FakeMultiNodeProvider.__name__}"
    provider = {"type": "external", "module": fake, "use_node_id_as_ip": True, "head_node_id": FAKE_HEAD_NODE_ID}
    checks = ("disable_node_updaters", "disable_launch_config_check", "launch_multiple")
    steps = ("initialization", "setup", "head_setup", "worker_setup", "head_start_ray", "worker_start_ray")
    config = {
        **{"cluster_name": "fake", "max_workers": 4, "upscaling_speed": 10, "idle_timeout_minutes": 0.5},
        **{
            "auth": {},
            "docker": {},
            "file_mounts": {},
            "cluster_synced_files": [],
            "head_node_type": "ray.head.default",
        },
        **{f"{step}_commands": [] for step in steps},
        "provider": provider | dict.fromkeys(checks, True),
        "available_node_types": {name: kind | {"node_config": {}} for name, kind in kinds.items()},
    }
    (folder / "fake.json").write_text(json.dumps(config))
    names = dict.fromkeys(("RAY_CLOUD_INSTANCE_ID", "RAY_OVERRIDE_NODE_ID_FOR_TESTING"), FAKE_HEAD_NODE_ID)
    settings = {"RAY_enable_autoscaler_v2": "1", "RAY_FAKE_CLUSTER": "1", "AUTOSCALER_UPDATE_INTERVAL_S": "1"} | names
    options = ["--num-cpus=0", "--include-dashboard=false", f"--object-store-memory={OBJECT_STORE_BYTES}"]
    command = [
        str(Path(sys.executable).with_name("ray")),
        "start",
        "--head",
        f"--autoscaling-config={folder}/fake.json",
    ]
    subprocess.run([*command, *options], env=settings | dict(os.environ), check=True, stdout=subprocess.DEVNULL)


def _run_matches(work: Path) -> None:
    _start_head(Path.home())
    ray.init("auto", log_to_driver=False)
    for cameras in (2, 8):
        shutil.rmtree(work / "scaled", ignore_errors=True)
        counts, ended = [0], Event()
        Thread(target=_count_workers, args=(counts, ended), daemon=True).start()
        result = run_match(boxed_match(work, cameras, FUSED_SECONDS), work / "scaled", end=5)
        ended.set()
        print(f"{cameras} cameras: {result.status} on {max(counts)} nodes in {result.record['timings']['wall_s']} s")
        assert max(counts) == cameras / 2
    began = time.monotonic()
    until(lambda: not _workers(), 300, 1)
    print(f"No worker is left {time.monotonic() - began:.0f} s later.")
    began = time.monotonic()
    try:
        run_match(boxed_match(work, 2, FUSED_SECONDS), work / "scaled", camera_cpus=3, overwrite=True)
    except InputError as error:
        print(f"Refused after {time.monotonic() - began:.0f} s: {error}")


def _workers() -> int:
    return sum(node["Alive"] for node in ray.nodes()) - 1


def _count_workers(counts: list[int], ended: Event) -> None:
    while not ended.wait(0.5):
        counts.append(_workers())
