"""Stores and servers for the tests of `touchline serve`."""

import json
import os
import re
import subprocess
from contextlib import contextmanager

import cv2
import numpy as np
import psutil
from helpers import TOUCHLINE
from touchline.core.drawing.plan_view import BORDER
from touchline.core.match.spec import parse_match
from touchline.core.store.tables import SCORED, SECOND_ROW, SHOT_ROW, broadcast_tables
from touchline.lab.simulator.results import TrueResult

READ, WRITE = "read-token-0123456789", "write-token-0123456789"
TOKENS = {"TOUCHLINE_READ_TOKEN": READ, "TOUCHLINE_WRITE_TOKEN": WRITE}
NASTY = "<script>window.injected = 1</script>"
BLUE, RED = (0x20, 0x50, 0xE0), (0xE0, 0x20, 0x30)


def begin(path, /, **keys):
    """A running result of the simulator's play, with team a in blue and b in red."""
    teams = {"a": {"name": NASTY, "colour": "#2050e0"}, "b": {"name": "City", "colour": "#e02030"}}
    cameras = [{"name": "wide", "source": "wide.mp4"}]
    return TrueResult(path, parse_match({"name": f"{NASTY} v City", "teams": teams, "cameras": cameras, **keys}, ""))


def index_tables(**events):
    seconds = np.array([(time, "N-l", time / 20) for time in range(20)], SECOND_ROW)
    scored = {kind: np.array(rows, SCORED) for kind, rows in events.items()}
    return dict(
        zip(["sound", "shots", "events"], broadcast_tables(seconds, np.zeros(0, SHOT_ROW), scored), strict=True)
    )


def change_record(path, change):
    record = json.loads((path / "run.json").read_text())
    change(record)
    (path / "run.json").write_text(json.dumps(record))


def rgba(png):
    return cv2.cvtColor(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED), cv2.COLOR_BGRA2RGBA).astype(
        int
    )


def pixel_of(place, width, height):
    """Row and column of a place in metres, in a plan of that size."""
    scale = min(width / (105 + 2 * BORDER), height / (68 + 2 * BORDER))
    return int(height / 2 - place[1] * scale), int(width / 2 + place[0] * scale)


def apart(places):
    """The indices of those whose dots no other covers."""
    gaps = np.linalg.norm(places[:, None] - places[None], axis=2) + 99 * np.eye(len(places))
    return np.flatnonzero(gaps.min(axis=1) > 3.5)


@contextmanager
def started(*arguments, environment=None, stderr=None):
    """A `touchline` command that serves, with its address as `url`."""
    options = {"env": os.environ | (environment or {}), "stdout": subprocess.PIPE, "stderr": stderr, "text": True}
    with psutil.Popen([TOUCHLINE, *map(str, arguments)], **options) as server:
        try:
            server.url = next(url[0] for line in server.stdout if (url := re.search(r"http://[\d.:]+", line)))
            yield server
        finally:
            if server.poll() is None:
                server.terminate()
