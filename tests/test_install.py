"""The package as users get it, outside the checkout and without the extras."""

import os
import subprocess
import sys
import venv
from pathlib import Path

import pyarrow.parquet as pq
import pytest

pytestmark = pytest.mark.install
CHECKOUT = Path(__file__).parents[1]


def test_a_wheel_and_a_git_url_both_run_the_main_job(filmed_match, tmp_path):
    def run(*command):
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, check=True, stdout=subprocess.PIPE, text=True
        ).stdout

    run("git", "clone", "--quiet", CHECKOUT, "clone")
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "./clone")
    venv.create(tmp_path / "env", with_pip=True)
    tools = tmp_path / "env/bin"
    for number, package in enumerate([*tmp_path.glob("*.whl"), f"git+{CHECKOUT.as_uri()}"]):
        run(tools / "pip", "install", "--quiet", "--no-compile", package)
        run(tools / "touchline", "run", filmed_match, "--out", f"out{number}", "--end", "3")
        assert pq.read_table(tmp_path / f"out{number}/tracks").num_rows > 24 * 75
        assert "torch" not in run(tools / "pip", "freeze").replace(str(tmp_path), "")
        run(tools / "pip", "uninstall", "--quiet", "--yes", "touchline")
    assert number == 1
    assert not list(tmp_path.glob("env/lib/*/site-packages/graph"))
