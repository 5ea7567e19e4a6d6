"""One live match through MediaMTX, with all that can go wrong in it. The tests read what happened."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import httpx
import numpy as np
import psutil
import pytest
from helpers import TOUCHLINE, columns, touchline
from servers import PASSWORD, free_ports, media_server, running, sending, until
from serving import change_record
from touchline.core.match.spec import load_match
from touchline.core.media.probing import probe
from touchline.core.store import open_result
from touchline.graph.plan import plan_match
from touchline.graph.settings import settings_from
from touchline.lab.simulator import rig, simulate
from touchline.lab.simulator.programme import add_programme
from websockets.sync.client import connect

pytestmark = pytest.mark.servers
CUT = 30


class Match:
    def __init__(self, folder, stack):
        self.folder, self.out, self.stack = folder, folder / "out", stack
        self.port, self.udp = free_ports(2)
        self.server, self.printed = stack.enter_context(media_server(folder)), folder / "log"
        self.api = httpx.Client(base_url=f"http://127.0.0.1:{self.port}/api/matches/out/", timeout=20)

    def start(self):
        options = ["--serve", "--port", self.port, "--record", self.folder / "saved", "--detect-rate", 5]
        command = [TOUCHLINE, "run", self.folder / "live.toml", "--out", self.out, *options]
        log = self.stack.enter_context(self.printed.open("a"))
        self.process = self.stack.enter_context(running(*command, stdout=log, stderr=log, process_group=0))

    @property
    def record(self):
        return open_result(self.out).record

    @property
    def now(self):
        return time.time() - self.record["epoch"]

    def gaps(self, *cameras):
        facts = self.record["cameras"]
        return [gap for name in cameras or facts for gap in facts[name]["gaps"]]

    def people(self, after=0):
        """On air now."""
        frame = self.api.get("frame").json()
        is_new = frame["time"] > max(self.now - 1.5, after)
        return {each["id"]: each for each in frame["tracks"] if each["id"] and is_new}

    def people_in_teams(self, after=0):
        people = self.people(after)
        return sum(bool(each["team"]) for each in people.values()) > 2 / 3 * len(people) and people

    def has_just_stored(self):
        progress = json.loads((self.out / "_work" / self.record["generation"] / "progress.json").read_text())
        return progress["cameras"][0][1] > self.now - 1.6

    def has_recorded(self, camera):
        return any(map(probe, (self.folder / "saved").glob(f"*/cameras/{camera}/*.mkv")))

    def metrics(self):
        return httpx.get(f"http://127.0.0.1:{self.port}/metrics").text

    def await_searches(self, camera):
        until(lambda: re.search(rf'detections_per_second{{camera="{camera}",match="out"}} [2-9]', self.metrics()))

    def control(self, *order):
        done = touchline("control", self.out, *order)
        assert done.returncode == 0, done.stderr

    def actor(self, kind):
        def find():  # Any other process may end meanwhile.
            children = psutil.Process(self.process.pid).children(recursive=True)
            return next(
                each for each in children if f"ray::{kind}" in "".join(each.as_dict(["cmdline"], "")["cmdline"])
            )

        return until(find)


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    folder = tmp_path_factory.mktemp("live")
    recorded = simulate(folder, [replace(camera, fps=10) for camera in rig(2, size=(960, 540))], 18)
    add_programme(recorded, 18)
    # Forwards and then backwards, since at a loop's seam everyone would jump and get a new id.
    swing = "-i cam1.mp4 -filter_complex split[on][back];[back]reverse[b];[on][b]concat -crf 15"
    for name, options in (("swing.mp4", swing), ("small.mp4", "-i cam2.mp4 -s 768x432")):
        command = f"ffmpeg -v error {options} -g 10 -preset ultrafast {name}"
        subprocess.run(command.split(), cwd=folder, check=True)
    with ExitStack() as stack:
        match, seen = Match(folder, stack), SimpleNamespace(folder=folder)
        text = (
            recorded.read_text()
            .replace("cam1.mp4", match.server.url("one"))
            .replace("cam2.mp4", match.server.url("two"))
        )
        (folder / "live.toml").write_text(text.replace("programme.mp4", match.server.url("tv", "hls")))
        match.start()
        stack.enter_context(match.server.camera(folder / "swing.mp4", "one"))
        until(lambda: match.record["cameras"]["cam1"]["start"], 120)
        stack.enter_context(match.server.camera(folder / "programme.mp4", "tv"))
        with match.server.camera(folder / "cam2.mp4", "two"):
            match.await_searches("cam2")
            seen.metrics = match.metrics()
        seen.cut = match.now
        during_the_cut(match, seen)
        time.sleep(max(seen.cut + CUT - match.now, 0))
        seen.restored = match.now
        stack.enter_context(match.server.camera(folder / "small.mp4", "two"))
        until(lambda: match.gaps("cam2")[-1]["end"] < match.now)
        seen.events = until(lambda: match.api.get("events?kind=replay").raise_for_status().json())
        match.await_searches("cam2")
        after_the_driver_dies(match, seen)
        seen.result, seen.printed = open_result(match.out), match.printed.read_text()
    return seen


def during_the_cut(match, seen):
    match.control("start-period")
    seen.refused = match.api.post("control/start-period")
    until(lambda: match.gaps("cam2")[-1]["end"] > match.now)
    with connect(f"ws://127.0.0.1:{match.port}/api/matches/out/live") as socket:
        seen.messages = [(json.loads(socket.recv()), match.now) for _ in range(20)]
    before = until(match.people_in_teams)
    match.api.post("control/swap-teams").raise_for_status()
    # Tracks go on air up to the next search, so a little ahead of the clock.
    seen.swap = before, until(partial(match.people_in_teams, after=match.now + 1))
    actors = match.actor("LiveFusionActor"), match.actor("LiveTeamActor")
    seen.fusion_killed = match.now
    for actor in actors:
        actor.kill()
    until(lambda: match.record["timings"]["recoveries"] == 2)
    match.stack.enter_context(sending(match.folder / "cam2.mp4", f"udp://127.0.0.1:{match.udp}?pkt_size=1316"))
    match.control("add-camera", "spare", f"udp://127.0.0.1:{match.udp}", "--points", match.folder / "cam2_points.csv")
    match.await_searches("spare")
    until(lambda: match.has_recorded("spare"))
    match.api.post("control/remove-camera?name=spare").raise_for_status()
    seen.brought_back = match.now
    match.control("add-camera", "spare", f"udp://127.0.0.1:{match.udp}")
    until(lambda: (gaps := match.record["cameras"]["spare"]["gaps"]) and seen.brought_back < gaps[-1]["end"] < 9999)
    match.api.post("control/remove-camera?name=spare").raise_for_status()
    points = np.loadtxt(match.folder / "cam2_points.csv", delimiter=",", skiprows=1).tolist()
    camera = {"name": "by-srt", "source": match.server.url("one", "srt"), "points": points[:3]}
    seen.few_points = match.api.post("control/add-camera", json=camera)
    match.api.post("control/add-camera", json=camera | {"points": None}).raise_for_status()
    until(lambda: match.record["cameras"]["by-srt"]["start"])
    match.control("remove-camera", "by-srt")
    match.control("end-period")


def after_the_driver_dies(match, seen):
    seen.epoch = match.record["epoch"]
    until(match.has_just_stored)
    match.process.kill()
    seen.driver_killed = time.time() - seen.epoch
    until(lambda: is_gone(match.api))
    seen.cut_off = shutil.copytree(match.out, match.folder / "cut-off")
    match.start()
    until(lambda: len(match.people()) > 10, 120)
    for camera in ("cam1", "cam2"):
        match.await_searches(camera)
    match.actor("LiveCameraActor").kill()
    until(lambda: match.record["timings"]["recoveries"] == 3)
    until(lambda: all(gap["end"] < match.now for gap in match.gaps()))
    seen.online = open_result(match.out).tracks()
    time.sleep(1.5)
    os.killpg(match.process.pid, signal.SIGINT)  # As a terminal does.
    seen.status = match.process.wait(120)


def is_gone(api):
    try:
        return not api.get("frame")
    except httpx.ConnectError:
        return True


def test_ctrl_c_finishes_a_result_with_each_row_once(live):
    assert (live.status, live.result.status) == (0, "complete"), live.printed
    for table in (live.result.tracks(), live.online):
        rows = columns(table)
        assert len(set(zip(rows["frame"], rows["id"], strict=True))) == table.num_rows > 1000


def test_tracks_reach_the_socket_at_once_and_go_on_while_a_camera_is_out(live):
    frames = [(frame, now) for message, now in live.messages[1:] for frame in message["frames"]]
    assert np.diff([frame["frame"] for frame, _ in frames]).tolist() == [1] * (len(frames) - 1)
    assert np.median([now - frame["time"] for frame, now in frames]) < 1
    assert all(frame["coverage"] < 0.9 and len(frame["tracks"]) > 3 for frame, _ in frames[-10:])


def test_a_feed_cut_for_30_s_is_a_gap_and_rejoins_at_another_size(live):
    cameras = live.result.record["cameras"]
    gap = next(gap for gap in cameras["cam2"]["gaps"] if gap["end"] > live.cut + 1)
    assert gap["start"] == pytest.approx(live.cut, abs=1)
    assert live.restored < gap["end"] < live.restored + 8
    assert cameras["cam2"]["start"] > cameras["cam1"]["start"]
    boxes = columns(live.result.boxes("cam2", gap["end"]))
    assert len(set(boxes["id"])) > 5
    assert np.median(boxes["top"]) == pytest.approx(
        np.median(columns(live.result.boxes("cam2", 0, gap["start"]))["top"]), rel=0.15
    )


def test_ids_outlast_the_fusion_actor(live):
    rows = columns(live.online)
    around = (rows["time"] > live.fusion_killed - 0.5) & (rows["time"] < live.fusion_killed + 1)
    assert np.diff(np.unique(rows["frame"][around])).max() == 1
    before, after = (
        set(rows["id"][around & side])
        for side in (rows["time"] < live.fusion_killed, rows["time"] > live.fusion_killed + 0.5)
    )
    assert len(before & after) > 0.6 * len(before)


def test_the_same_command_takes_up_a_killed_run_on_the_same_clock(live):
    record, rows = live.result.record, columns(live.online)
    assert record["epoch"] == live.epoch
    assert any(abs(gap["start"] - live.driver_killed) < 2 for gap in record["cameras"]["cam1"]["gaps"])
    times = columns(live.result.tracks())["time"]
    assert times.min() < live.cut < live.driver_killed < times.max()
    assert not set(rows["id"][rows["time"] < live.driver_killed]) & set(
        rows["id"][rows["time"] > live.driver_killed + 1]
    ) - {0}


def test_a_match_that_was_cut_off_last_week_is_finished_and_not_taken_for_todays(live):
    change_record(live.cut_off, lambda record: record.update(epoch=live.epoch - 7 * 86400))
    done = touchline("run", live.folder / "live.toml", "--out", live.cut_off, "--detect-rate", 5)
    assert (done.returncode, "no feed was tracked" in done.stderr) == (1, True)
    assert open_result(live.cut_off).record["summary"]["end"] == pytest.approx(live.driver_killed, abs=5)


def test_orders_change_periods_teams_and_cameras(live):
    [period] = live.result.match.periods
    assert live.cut < period.start < live.fusion_killed < period.end
    assert (live.refused.status_code, live.few_points.status_code) == (409, 409)
    before, after = live.swap
    sides = [(before[each]["team"], after[each]["team"]) for each in before.keys() & after.keys()]
    assert sum(set(pair) == {"a", "b"} for pair in sides) > len(sides) / 2
    assert live.result.boxes("spare").num_rows > 50
    assert live.result.record["cameras"]["spare"]["footprint"]
    assert live.result.record["cameras"]["by-srt"]["removed"]


def test_the_programme_is_indexed_as_it_goes_and_at_the_end(live):
    assert live.events[0]["end"] < live.driver_killed
    assert {"replay", "crowd"} <= set(live.result.events()["kind"].to_pylist())
    seconds = columns(live.result.sound())["time"]
    assert np.diff(seconds).tolist() == [1] * (len(seconds) - 1)


def test_the_recordings_make_a_match_file_that_runs(live):
    [path] = (live.folder / "saved").glob("*/match.toml")
    match = load_match(path)
    assert [camera.name for camera in match.cameras][:3] == ["cam1", "cam2", "spare"]
    assert match.cameras[0].offset[0] == pytest.approx(live.result.record["cameras"]["cam1"]["start"], abs=6)
    plan = plan_match(path, settings_from())
    assert plan.cameras[0].registration
    assert plan.feed[0].sound


def test_metrics_give_each_cameras_rate_lag_and_drops(live):
    for name in ("up", "frames_per_second", "detections_per_second", "lag_seconds", "dropped_frames_total"):
        assert f'touchline_camera_{name}{{camera="cam1",match="out"}}' in live.metrics


def test_no_password_is_printed_stored_or_served(live):
    stored = [
        path.read_bytes() for name in ("out", "saved") for path in (live.folder / name).rglob("*") if path.is_file()
    ]
    assert not any(PASSWORD.encode() in content for content in stored)
    assert PASSWORD not in live.printed + live.few_points.text + json.dumps(live.messages)
