import os
from dataclasses import replace
from functools import partial
from unittest import mock

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers
from servers import s3_server
from touchline.graph.crew import Crew
from touchline.graph.job import Job
from touchline.graph.runtime import ray_session
from touchline.lab.simulator import rig, simulate

os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
# Hypothesis would also draw constants from our source, so that any edit changed every test's examples.
providers.is_local_module_file = lambda path: False
settings.register_profile("quick", max_examples=25, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="module")
def embedded_ray():
    """A module's runs share their actors, as those of a batch do, since starting them takes longer than most runs."""
    with ray_session(None), Crew() as crew, mock.patch("touchline.graph.run.Job", partial(Job, crew=crew)):
        yield


@pytest.fixture(scope="session")
def filmed_match(tmp_path_factory):
    """Eleven seconds through two unlike cameras."""
    left, right = rig(2)
    cameras = [left, replace(right, fps=30, offset=0.37, exposure=(0.75, 0.65, 0.6))]
    return simulate(tmp_path_factory.mktemp("filmed"), cameras, 11)


@pytest.fixture(scope="session")
def boxed_match(tmp_path_factory):
    """Twelve seconds through two cameras that give boxes only."""
    return simulate(tmp_path_factory.mktemp("boxed"), rig(2), 12, video=False)


@pytest.fixture(scope="session")
def s3(tmp_path_factory):
    """A real server with the bucket `matches`, behind a gate that can be shut."""
    with s3_server(tmp_path_factory.mktemp("s3")) as gate:
        yield gate
