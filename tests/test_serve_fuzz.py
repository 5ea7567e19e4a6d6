"""schemathesis against a real server's own description."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import write_numbered
from serving import begin, index_tables, started

pytestmark = pytest.mark.fuzz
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


def test_no_request_gets_a_server_error_or_an_undescribed_reply(tmp_path):
    store = tmp_path / "store"
    begin(store / "finished").finish(5, **index_tables(highlight=[(1, 3, 0.5)]))
    write_numbered(store / "finished/wide.mp4", np.arange(50) / 25)
    begin(store / "running").write_window(0)
    begin(store / "empty")
    (tmp_path / "schemathesis.toml").write_text(CONFIGURATION)
    with started("serve", store, "--port", 0) as server:
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
        options = ["--checks", CHECKS, "--max-examples", "30", "--phases", "coverage,fuzzing", "--seed", "1"]
        done = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
