"""Every network call of a run and of a server, traced in a namespace that has nothing but loopback."""

import os
import re
import subprocess
import sys
from ipaddress import ip_address
from pathlib import Path

import pytest
from touchline.core.store import open_result

pytestmark = pytest.mark.servers
# Under a name that /etc/hosts lacks, so that a look-up of the machine's own name would need DNS.
ALONE = ["unshare", "--map-root-user", "--net", "--uts", "sh", "-c", 'ip link set lo up && hostname alone && "$@"', "-"]
STRACE = ["strace", "-f", "--seccomp-bpf", "-qq", "-e", "trace=bind,connect,sendto,sendmmsg", "-e", "signal=none"]
DEMO = """
import httpx, sys
from serving import started

with started("demo", "--out", sys.argv[1], "--port", 0) as demo:
    for page in ("", "docs", "api/matches/out/stats", "api/matches/out/overlays/trails.png?time=5"):
        httpx.get(f"{demo.url}/{page}", timeout=60).raise_for_status()
sys.exit(demo.returncode)
"""


def test_the_demo_keeps_to_loopback_and_leaves_nothing_behind(tmp_path):
    (home := tmp_path / "home").mkdir()
    # No variable of ours or of CI may be what keeps a library quiet.
    environment = {"HOME": home, "PATH": os.environ["PATH"], "PYTHONPATH": os.environ.get("PYTHONPATH", "")}
    traced = [*ALONE, *STRACE, "-o", tmp_path / "calls", sys.executable, "-c", DEMO, tmp_path / "out"]
    # strace ends with the last process that it follows, so one that stays behind runs into the timeout.
    subprocess.run(traced, cwd=Path(__file__).parent, env=environment, check=True, timeout=900)
    calls = re.findall(r'(\w+)\(.*?_port=htons\((\d+)\).*?"([\da-f.:]+)"', (tmp_path / "calls").read_text())
    assert {call for call, _, _ in calls} == {"bind", "connect"}
    assert not [
        call for call in calls if call[1] == "53" or not ip_address(call[2].removeprefix("::ffff:")).is_loopback
    ]
    assert not list(home.iterdir())
    assert open_result(tmp_path / "out").record["summary"]["people"] == 25
