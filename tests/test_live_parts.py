"""The parts of a live run that need no feed."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from threading import Event, Thread
from types import SimpleNamespace
from unittest import mock

import numpy as np
import psutil
import pytest
from helpers import with_sound, write_numbered
from hypothesis import given
from hypothesis import strategies as st
from servers import free_ports, until
from touchline.cluster.cli import main
from touchline.core.broadcast.chunks import plan_chunks
from touchline.core.errors import InputError, RunError
from touchline.core.live.addresses import UDP, address_of
from touchline.core.live.arrivals import TICK, Arrival, Coding
from touchline.core.live.clerk import Clerk
from touchline.core.live.clock import FeedClock
from touchline.core.live.connection import TIMEOUTS, connect
from touchline.core.live.decoding import Decoder
from touchline.core.live.feed import Feed, FeedSpec
from touchline.core.live.orders import AddCamera, Inbox, send
from touchline.core.live.recorder import Recorder
from touchline.core.live.recordings import write_match_file
from touchline.core.live.watching import HOPELESS, Watcher
from touchline.core.match.spec import match_of_videos
from touchline.core.match.timeline import Span
from touchline.core.media.files import open_video
from touchline.core.media.reader import Frame, read
from touchline.core.store import Result
from touchline.core.store.folder import Folder
from touchline.core.store.work import Work
from touchline.core.tracking.fusion import Fused
from touchline.core.tracking.sightings import SIGHTING
from touchline.graph.journal import Journal
from touchline.graph.live.fusing import Fusing
from touchline.graph.live.pump import Pump
from touchline.graph.live.replacing import check_worth_publishing, replacing
from touchline.graph.live.state import LiveJournal
from touchline.graph.plan import plan_match
from touchline.graph.settings import settings_from

FRAMES = np.arange(3000) / 25


def timed(stamps, arrivals, sent=None):
    clock = FeedClock(memory=10, longest_delay=5)
    return np.array(list(map(clock.time_of, stamps, arrivals, [None] * len(stamps) if sent is None else sent)))


@given(origin=st.floats(-1e5, 1e5), drift=st.floats(-1e-3, 1e-3), seed=st.integers(0, 99))
def test_arrival_anchors_the_clock_through_jitter_and_drift(origin, drift, seed):
    arrivals = np.maximum.accumulate(FRAMES + np.random.default_rng(seed).exponential(0.03, len(FRAMES)))
    times = timed(origin + FRAMES * (1 + drift), arrivals)
    assert times[500:] == pytest.approx(FRAMES[500:], abs=0.015)
    assert np.diff(times[500:]) == pytest.approx(0.04, abs=0.01)


@given(step=st.floats(-5000, 5000))
def test_a_senders_clock_may_step_either_way(step):
    times = timed(FRAMES + step * (FRAMES >= 40), FRAMES)
    assert times[-1000:] == pytest.approx(FRAMES[-1000:], abs=0.01)
    assert np.abs(times - FRAMES).max() < 1.1


@pytest.mark.parametrize(("wrong_by", "expected"), [(0, 0), (-3600, 0.8), (60, 0.8)])
def test_the_senders_time_is_used_unless_its_clock_is_not_set(wrong_by, expected):
    assert timed(FRAMES + 77, FRAMES + 0.8, FRAMES + wrong_by) == pytest.approx(FRAMES + expected)


@pytest.mark.parametrize(
    ("decoding", "search", "least", "most"), [(0.005, 0.02, 9.8, 10.2), (0.01, 0.2, 2.5, 5), (0.06, 0.05, 1, 8)]
)
def test_a_slow_machine_searches_less_and_never_falls_behind(tmp_path, decoding, search, least, most):
    container, stream = open_video(write_numbered(tmp_path / "a.ts", FRAMES[:500], size=(64, 48), options={"bf": "0"}))
    feed, coding = SimpleNamespace(now=0.0, lateness=0.0), Coding.of(stream)
    watcher, lags, seen = Watcher(feed, 10, -1), [], 0
    for time, packet in zip(FRAMES[:500] + 1, container.demux(stream), strict=False):
        packet.pts, packet.dts, feed.now = round(time / TICK), None, max(feed.now, time)
        for at, frame in watcher.frames(Arrival(coding, packet, time, True)):
            seen += 1
            if frame is not None:
                feed.now += search
                lags.append(feed.now - at)
        feed.now += 0 if watcher.is_skipping else decoding
    assert least < len(lags) / 20 < most
    assert max(lags) < HOPELESS + search + 0.2
    assert seen > 490
    assert len(lags) + watcher.dropped == pytest.approx(200, rel=0.15)


def test_a_long_wait_for_the_first_key_frame_is_no_failure(tmp_path):
    options = {"g": "500", "sc_threshold": "0"}
    container, stream = open_video(write_numbered(tmp_path / "a.ts", FRAMES[:520], size=(64, 48), options=options))
    decoder = Decoder(Coding.of(stream))
    assert 0 < sum(len(decoder.decode(packet)) for packet in list(container.demux(stream))[10:]) <= 20
    assert not decoder.coding.failed.is_set()


@pytest.mark.parametrize(("limit", "end"), [(100, 47), (30, 30)])
def test_stopping_fuses_what_has_come_without_waiting_for_a_late_camera(monkeypatch, limit, end):
    state, stop, fused, sightings = mock.MagicMock(), Event(), [], np.zeros(47, SIGHTING)
    state.plan.settings.span, sightings["time"] = Span(0, limit), np.arange(47)
    state.crew.__getitem__.return_value.fuse.remote = lambda due, *_: (Fused(due, [], None), None)
    state.calls.add = lambda _job, answer, take, _recover: take(answer)
    monkeypatch.setattr("touchline.graph.live.pump.is_abandoned", lambda *_: False)
    pump = Pump(state, stop)
    pump._start = pump._airing = pump._learning = mock.Mock()
    pump._rig = mock.Mock(watches=[mock.Mock(counters=mock.Mock(time=time)) for time in (10, 47)])
    pump._fusing = Fusing(state, 0, 0, lambda _, step: fused.extend(step.sightings["time"]))
    pump._finish = lambda: pump._fusing.fused_to
    pump._fusing.add(sightings)
    stop.set()
    assert pump.run(print) == end
    assert fused == list(range(end))


@pytest.mark.parametrize("received", [False, True])
def test_a_finished_result_comes_back_if_the_match_that_replaces_it_receives_nothing(tmp_path, monkeypatch, received):
    monkeypatch.setattr("touchline.graph.live.replacing.is_whole", lambda _, record: record["published"])
    folder, finished = Folder.local(tmp_path), {"format": 1, "fingerprint": {}, "published": True}
    monkeypatch.setattr("touchline.graph.live.replacing.read_record", lambda _: folder.read_json("run.json"))
    running = finished | {"published": False, "live": {"received": received}}
    folder.write_json("run.json", finished)
    with pytest.raises(KeyboardInterrupt if received else RunError), replacing(folder, lambda: None):
        folder.write_json("run.json", running)
        check_worth_publishing(folder, running)
        raise KeyboardInterrupt
    assert folder.read_json("run.json") == (running if received else finished)


def test_the_clerk_sits_out_a_full_disk_and_keeps_the_order(monkeypatch):
    monkeypatch.setattr("touchline.core.live.clerk.RETRY", 0.01)
    clerk, written, room = Clerk(), [], []
    for subject, value in [("a", 1), ("b", 2), ("a", 3)]:
        clerk.file(subject, lambda value=value: written.append(value + room[0]))
    until(lambda: clerk.problem, interval=0.01)
    room.append(0)
    clerk.finish(timeout=60)
    assert sorted(written)[-2:] == [2, 3]


def test_what_is_renewed_during_its_write_still_comes_before_later_writes():
    clerk, written = Clerk(), []

    def renew():
        clerk.file("record", lambda: written.append("record"))
        clerk.file("answer", lambda: written.append("answer"))

    clerk.file("record", renew)
    clerk.finish(timeout=60)
    assert written == ["record", "answer"]


def test_a_run_that_has_lost_its_lease_writes_no_more(tmp_path):
    def confirm():
        raise RunError("taken over")

    given = Work(Folder.local(tmp_path), "g", []), {"status": "running"}, Span(), confirm
    with pytest.raises(RunError):
        Journal(*given).save()
    (live := LiveJournal(*given)).save()
    until(lambda: live.clerk.problem, interval=0.01)
    with pytest.raises(RunError):
        live.clerk.finish(timeout=0)
    assert not list(tmp_path.iterdir())


def test_a_feed_on_loopback_is_listened_for_there_alone(monkeypatch):
    monkeypatch.setitem(TIMEOUTS, UDP, (2, 2))
    [port] = free_ports(1)
    with ThreadPoolExecutor() as pool:
        pool.submit(connect(address_of(f"rtp://127.0.0.1:{port}")).__enter__)
        sockets = psutil.Process().net_connections
        hosts = until(lambda: [each.laddr.ip for each in sockets("udp") if each.laddr.port == port + 1], 5, 0.01)
    assert hosts == ["127.0.0.1"]


def test_sound_that_steps_before_the_picture_does_is_not_put_in_the_future(tmp_path, monkeypatch):
    video = write_numbered(tmp_path / "a.mp4", FRAMES[:25], size=(64, 48))
    container, _ = open_video(with_sound(video, tmp_path / "a.ts", np.zeros(48_000)))
    packets = [packet for packet in container.demux() if packet.size]
    next(packet for packet in reversed(packets) if packet.stream.type == "audio").pts += 3000 * 90_000
    sender = SimpleNamespace(streams=container.streams, demux=lambda: packets)
    monkeypatch.setattr("touchline.core.live.feed.connect", lambda _: nullcontext(sender))
    feed = Feed(FeedSpec(address_of("udp://127.0.0.1:1"), epoch=0), with_sound=True)
    until(lambda: feed.problem, interval=0.01)
    feed.close()
    arrivals = list(iter(lambda: feed.take(0), None))
    assert {each.coding.kind for each in arrivals} == {"audio", "video"}
    assert max(each.time for each in arrivals) < feed.now + 2


def test_recordings_from_before_a_late_feeds_offset_was_found_are_put_on_its_clock(tmp_path):
    (folder := tmp_path / "cameras/live").mkdir(parents=True)
    for start in (3, 5, 6):
        write_numbered(folder / f"{start:09.3f}.mkv", FRAMES[:50], size=(64, 48))
    write_match_file(Folder.local(tmp_path), match_of_videos(["udp://127.0.0.1:1"]), {})
    assert plan_match(tmp_path / "match.toml", settings_from()).cameras[0].source.starts == pytest.approx([2, 4, 6])


def test_recordings_cut_at_any_byte_make_a_match_file_that_runs(tmp_path):
    video = write_numbered(tmp_path / "a.mp4", FRAMES[:40], size=(64, 48))
    container, _ = open_video(with_sound(video, tmp_path / "a.ts", np.zeros(72_000)))
    recorder = Recorder(tmp_path / "drafts")
    for packet in sorted((each for each in container.demux() if each.size), key=lambda each: each.dts):
        recorder.write(packet, float(packet.pts * packet.time_base), container.streams)
    [draft] = (tmp_path / "drafts").iterdir()
    killed = draft.read_bytes()
    recorder.close()
    whole = draft.read_bytes()
    cuts = [content[: int(size)] for content in (killed, whole) for size in np.linspace(0, len(content), 25)]
    for folder in (tmp_path / "cameras/live", tmp_path / "programme"):
        folder.mkdir(parents=True)
        for number, content in enumerate([*cuts, killed[:600]]):
            (folder / f"{2 * number:09.3f}.mkv").write_bytes(content)
    write_match_file(Folder.local(tmp_path), match_of_videos(["udp://127.0.0.1:1"]), {})
    plan = plan_match(tmp_path / "match.toml", settings_from())
    times = np.array([each.time for each in read(plan.cameras[0].source, rate=2) if isinstance(each, Frame)])
    assert times[-40:] == pytest.approx(98 + FRAMES[:40], abs=0.002)
    assert len(set(times // 2)) > 20
    assert len(plan.feed) > 20
    assert "# cameras/live/00100.000.mkv is left out" in (tmp_path / "match.toml").read_text()
    for chunk in plan_chunks(plan.feed[:3], Span()):
        chunk.examine(plan.feed[chunk.file], plan.models)


def test_an_address_that_begins_with_a_variable_is_not_stored(tmp_path, monkeypatch):
    monkeypatch.setenv("TOUCHLINE_CAMERA", "rtsp://127.0.0.1")
    (tmp_path / "a.toml").write_text('[[cameras]]\nname = "a"\nsource = "${TOUCHLINE_CAMERA}/a?password=hunter2"')
    assert plan_match(tmp_path / "a.toml", settings_from()).match.cameras[0].source == "rtsp://..."


def test_an_order_reaches_only_the_run_and_its_refusal_comes_back(tmp_path):
    inbox, folder, taken = Inbox(), Folder.local(tmp_path), []
    record = {"status": "running", "generation": "g", "live": {"key": inbox.public_key}}

    def obey():
        [path] = until(lambda: list(tmp_path.rglob("*.order")))
        taken.extend([path.read_bytes(), *next(inbox.take(folder, record))])
        inbox.answer(folder, record, taken[1], "no room", refused=True)

    Thread(target=obey).start()
    with pytest.raises(InputError, match="no room"):
        send(Result(folder, record), AddCamera(name="far", source="rtsp://me:hunter2@camera/a"))
    assert b"hunter2" not in taken[0]
    assert taken[2].source == "rtsp://me:hunter2@camera/a"


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("rtsp://me:hunter2#@127.0.0.1/a", [], "not a valid URL"),
        ("rtsp://me:P@hunter2#1@127.0.0.1/a", [], "not a valid URL"),
        ("rtsp://me:/hunter2@127.0.0.1/a", [], "not a valid URL"),
        ("rtsp://127.0.0.1/a", ["rtsp://me:hunter2@127.0.0.1/b"], "unrecognized"),
        ("srt://127.0.0.1?passphrase=hunter2", [], "a port"),
        ("ftp://me:hunter2@127.0.0.1/a", [], "ftp://"),
        ("rtsp://me:hunter2@127.0.0.1/a", ["--tracker", "deepsort"], "for recordings"),
    ],
)
def test_a_bad_feed_is_refused_without_its_password(tmp_path, capsys, source, options, cause):
    (tmp_path / "a.toml").write_text(f'[[cameras]]\nname = "a"\nsource = {json.dumps(source)}')
    assert main(["run", str(tmp_path / "a.toml"), "--out", str(tmp_path / "out"), *options]) == 2
    assert cause in (printed := capsys.readouterr().err)
    assert "hunter2" not in printed


def test_recordings_cannot_be_recorded(boxed_match, tmp_path, capsys):
    assert main(["run", str(boxed_match), "--out", str(tmp_path / "out"), "--record", str(tmp_path)]) == 2
    assert "for live feeds" in capsys.readouterr().err
