"""The files in cluster/, against their schemas."""

import json
import shlex
import tomllib
from pathlib import Path

import jsonschema
import pytest
import ray
import yaml
from touchline.cluster.cli import main

CLUSTER = Path(__file__).parent.parent / "cluster"


def manifests():
    return [each for path in CLUSTER.glob("kuberay-*.yaml") for each in yaml.safe_load_all(path.read_text())]


def test_the_launcher_file_fits_rays_schema():
    config = yaml.safe_load((CLUSTER / "aws.yaml").read_text())
    jsonschema.validate(config, json.loads((Path(ray.__file__).parent / "autoscaler/ray-schema.json").read_text()))
    assert config["head_node_type"] in config["available_node_types"]


@pytest.mark.servers
def test_the_manifests_pods_and_policy_fit_the_kubernetes_schema():
    from kubernetes_validate import validate
    from kubernetes_validate.utils import latest_version

    by_kind = {each["kind"]: each for each in manifests()}
    cluster = by_kind["RayCluster"]["spec"]
    pods = [group["template"] for group in [cluster["headGroupSpec"], *cluster["workerGroupSpecs"]]]
    for pod in [*pods, by_kind["RayJob"]["spec"]["submitterPodTemplate"]]:
        validate({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}} | pod, latest_version(), strict=True)
    validate(by_kind["NetworkPolicy"], latest_version(), strict=True)
    assert by_kind["RayJob"]["spec"]["clusterSelector"] == {"ray.io/cluster": by_kind["RayCluster"]["metadata"]["name"]}


def test_the_jobs_command_is_one_that_touchline_takes(monkeypatch):
    [job] = (each for each in manifests() if each["kind"] == "RayJob")
    monkeypatch.setattr("touchline.cluster.commands.run.main", lambda arguments: arguments.address)
    assert main(shlex.split(job["spec"]["entrypoint"])[1:]) == "auto"


@pytest.mark.servers
def test_the_dockerfile_parses_and_its_context_holds_every_package():
    import dockerfile

    steps = [step.cmd.upper() for step in dockerfile.parse_file(str(CLUSTER / "Dockerfile"))]
    assert steps[0] == "FROM"
    assert set(steps) <= {"FROM", "RUN", "ARG", "COPY", "ENV", "USER", "WORKDIR", "CMD"}
    folders = tomllib.loads((CLUSTER.parent / "pyproject.toml").read_text())["tool"]["setuptools"]["package-dir"]
    assert {f"!{each}" for each in folders.values()} <= set((CLUSTER / "Dockerfile.dockerignore").read_text().split())
