"""Recorded matches on S3 and several nodes. Whatever dies, the tracks are those of an undisturbed run."""

import signal
import subprocess
import sys
from dataclasses import replace
from threading import Timer

import pytest
import ray
from helpers import TOUCHLINE, touchline
from ray.cluster_utils import Cluster
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy
from servers import running, until, upload
from touchline.actors.camera import CameraActor
from touchline.core.errors import InputError, RunError
from touchline.core.store import open_result
from touchline.core.store.folder import Folder
from touchline.core.store.leases import lease
from touchline.graph.crew import Crew
from touchline.graph.embedded import private_head
from touchline.graph.job import Job
from touchline.graph.plan import plan_match
from touchline.graph.runtime import OBJECT_STORE_BYTES, ray_session
from touchline.graph.settings import settings_from
from touchline.lab.simulator import rig, simulate

pytestmark = pytest.mark.servers
NODE = {"num_cpus": 1, "object_store_memory": OBJECT_STORE_BYTES}
MATCH, RATE = "s3://matches/faults/match.toml", 4


@pytest.fixture(scope="module")
def cluster(s3, tmp_path_factory):
    cameras = [replace(camera, fps=RATE) for camera in rig(2, size=(1280, 720))]
    upload(simulate(tmp_path_factory.mktemp("faults"), cameras, 8).parent, "s3://matches/faults")
    with private_head():
        nodes = Cluster(initialize_head=True, head_node_args={"include_dashboard": False, **NODE})
        try:
            nodes.add_node(**NODE)
            with ray_session(nodes.address):
                yield nodes
        finally:
            nodes.shutdown()


@pytest.fixture(scope="module")
def crew(cluster):
    with Crew() as hired:
        yield hired


@pytest.fixture(scope="module")
def plan(cluster):
    return plan_match(MATCH, settings_from(detect_rate=RATE))


@pytest.fixture(scope="module")
def undisturbed(plan, crew):
    return Job("s3://matches/undisturbed", crew=crew).carry_out(plan)


@pytest.fixture
def run(plan, crew, undisturbed, monkeypatch, request):
    """With a fault after the first window, which is a checkpoint."""
    monkeypatch.setattr("touchline.graph.tracking.WINDOWS_A_CHECKPOINT", 1)
    monkeypatch.setattr("touchline.graph.tracking.WINDOWS_IN_FLIGHT", 1)

    def run(fault):
        faults = [fault]
        job = Job(
            f"s3://matches/{request.node.name}",
            crew=crew,
            on_progress=lambda done, _: done and faults and faults.pop()(),
        )
        result = job.carry_out(plan)
        assert not faults
        assert_same(result, undisturbed)
        return result.record["timings"]

    return run


def assert_same(result, undisturbed):
    assert result.status == "complete"
    assert result.tracks().equals(undisturbed.tracks())
    assert result.boxes().equals(undisturbed.boxes())


def kill(actor, how):
    """Until it is dead: it may answer for a while yet, and a short match would end meanwhile."""
    how(actor)
    with pytest.raises(ray.exceptions.RayActorError):
        for _ in range(100_000):
            ray.get(actor.__ray_ready__.remote())


def test_a_match_on_s3_is_tracked_with_no_shared_disk(undisturbed):
    assert undisturbed.record["summary"]["people"] > 12
    assert set(undisturbed.tracks()["team"].to_pylist()) == {"a", "b", None}


@pytest.mark.parametrize("job", [1, "fusion", "teams"], ids=["camera", "fusion", "teams"])
def test_an_actor_dies(run, crew, job):
    assert run(lambda: kill(crew[job], ray.kill))["recoveries"] == 1


def test_s3_is_down_for_20_s(run, s3):
    def outage():
        s3.shut()
        Timer(20, setattr, [s3, "is_open", True]).start()

    assert run(outage)["wall_s"] > 20


def test_a_worker_node_dies(run, cluster, crew):
    [worker] = cluster.worker_nodes
    crew.dismiss([0])  # Ray may have seated both cameras on the head.
    crew.hire(0, CameraActor, scheduling_strategy=NodeAffinitySchedulingStrategy(worker.node_id, soft=False))
    timings = run(lambda: kill(crew[0], lambda _: cluster.remove_node(worker, allow_graceful=False)))
    assert timings["recoveries"] >= 1


def test_the_driver_is_killed_and_nobody_else_gets_in_meanwhile(cluster, undisturbed):
    out = "s3://matches/killed"
    command = ["run", MATCH, "--out", out, "--address", cluster.address, "--detect-rate", RATE]
    with running(TOUCHLINE, *command):
        until(lambda: Folder.at(out).has("_work/lock"))
        with pytest.raises(InputError, match="another run"), lease(Folder.at(out)):
            pass
        until(lambda: any(path.endswith(".parquet") for path in Folder.at(out).files()), interval=0.02)
    assert open_result(out).status == "running"
    assert touchline(*command).returncode == 0
    assert_same(open_result(out), undisturbed)


def test_a_run_that_has_lost_its_lease_may_not_publish(s3):
    result = Folder.at("s3://matches/taken")
    with lease(result) as confirm:
        (result / "_work").write_bytes("lock", b"another 0")
        with pytest.raises(RunError, match="taken over"):
            confirm()
    assert (result / "_work").read_bytes("lock") == b"another 0"


def test_a_share_that_no_node_has_is_reported(plan):
    greedy = replace(plan, settings=replace(plan.settings, camera_cpus=64))
    with pytest.raises(InputError, match="64 cores"):
        Job("s3://matches/greedy").carry_out(greedy)


def test_a_batch_of_20_with_one_corrupt_is_interrupted_and_resumed(cluster, tmp_path):
    match = simulate(tmp_path / "one", [replace(rig(1)[0], fps=10)], 2, video=False)
    for number in range(20):
        upload(match.parent, f"s3://matches/archive/{number // 10}/{number}")
    Folder.at("s3://matches/archive/0/7").write_bytes("cam1_detections.csv", b"\x00\xff" * 99)
    command = ["batch", "s3://matches/archive", "--out", "s3://matches/store", "--address", cluster.address]
    with running(TOUCHLINE, *command, stderr=subprocess.PIPE, text=True) as first:
        next(line for line in first.stderr if line.startswith("[4/20]"))
        first.send_signal(signal.SIGINT)
        assert first.wait(60) == 1
    second = touchline(*command)
    items = Folder.at("s3://matches/store").read_json("batch.json")["items"]
    outcomes = [item["outcome"] for item in items]
    assert second.returncode == 1
    assert outcomes.count("skipped") >= 4 <= outcomes.count("done") == 19 - outcomes.count("skipped")
    assert "failed     0/7/match.toml: camera cam1" in second.stdout
    assert all(open_result(item["result"]).tracks().num_rows for item in items if item["outcome"] != "failed")


FULL_DISK = """
import pathlib, shutil, sys
from touchline.core.errors import RunError
from touchline.graph.crew import Crew
from touchline.graph.job import Job
from touchline.graph.plan import plan_match
from touchline.graph.runtime import ray_session
from touchline.graph.settings import settings_from

match, disk, kept = map(pathlib.Path, sys.argv[1:])
def fill(done, total):
    if not done:
        (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free - 30_000))
plan = plan_match(match, settings_from())
with ray_session(None), Crew() as crew:
    try:
        Job(disk / "out", on_progress=fill).carry_out(plan)
    except RunError as error:
        print(error)
    (disk / "filler").unlink()
    for out in (disk / "out", kept / "undisturbed"):
        Job(out, crew=crew).carry_out(plan)
shutil.copytree(disk / "out", kept / "resumed")
"""


def test_a_full_disk_is_named_and_the_same_command_resumes(boxed_match, tmp_path):
    (disk := tmp_path / "disk").mkdir()
    mounted = ["unshare", "--map-root-user", "--mount", "sh", "-c", 'mount -t tmpfs -o size=8m none "$0" && "$@"', disk]
    done = subprocess.run(
        [*mounted, sys.executable, "-c", FULL_DISK, boxed_match, disk, tmp_path], capture_output=True, text=True
    )
    assert "No space left on device" in done.stdout, done.stderr
    assert_same(open_result(tmp_path / "resumed"), open_result(tmp_path / "undisturbed"))
