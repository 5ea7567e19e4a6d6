"""A feed through the whole graph, and its highlights out again as a reel and as lists."""

import shutil
from fractions import Fraction

import av
import numpy as np
import opentimelineio as otio
import pyarrow.parquet as pq
import pytest
import webvtt
from helpers import copy_of, edit, number_in, with_sound, write_numbered
from kloppy import sportscode
from touchline.cluster.cli import main
from touchline.core.broadcast import chunks
from touchline.core.errors import InputError
from touchline.core.media.probing import probe
from touchline.core.store import open_result
from touchline.core.store.tables import SCORED, SECOND_ROW, SHOT_ROW, broadcast_tables
from touchline.graph import index_broadcast, run_match

pytestmark = pytest.mark.usefixtures("embedded_ray")
NTSC = Fraction(30_000, 1001)
SECONDS = 24
HIGHLIGHTS = [(2.0, 4.0, 0.4), (11.0, 14.0, 0.9)]


def rising_tones():
    """100 Hz higher each second, so that sound tells its own time."""
    times = np.arange(SECONDS * 48_000) / 48_000
    return 0.3 * np.sin(2 * np.pi * (300 + 100 * times.astype(int)) * times)


@pytest.fixture(scope="module")
def feed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("feed")
    video = write_numbered(folder / "silent.mp4", np.arange(round(SECONDS * NTSC)) / float(NTSC), fps=NTSC)
    tracks = rising_tones(), np.zeros(SECONDS * 48_000)
    return with_sound(video, folder / "<a> & b.mkv", *tracks, tags={"timecode": "10:00:57;00"})


@pytest.fixture(scope="module")
def indexed(feed, tmp_path_factory, embedded_ray):
    out = tmp_path_factory.mktemp("indexed")
    index_broadcast(feed, out)
    return out


def given_highlights(out, highlights):
    path = out / "events/part-0.parquet"
    *_, events = broadcast_tables(
        np.zeros(0, SECOND_ROW), np.zeros(0, SHOT_ROW), {"highlight": np.array(highlights, SCORED)}
    )
    # With only the columns of the first release, which must still be read.
    pq.write_table(events.replace_schema_metadata(pq.read_schema(path).metadata), path)
    return out


@pytest.fixture
def with_highlights(indexed, tmp_path):
    return given_highlights(shutil.copytree(indexed, tmp_path / "result"), HIGHLIGHTS)


def exported(result, form):
    assert main(["export", str(result), "--format", form, "--out", str(result / f"list.{form}")]) == 0
    return str(result / f"list.{form}")


def test_tables_have_the_promised_columns_and_cover_the_feed(indexed):
    sound, shots, events = (pq.read_table(indexed / name) for name in ("sound", "shots", "events"))
    assert sound["time"].to_pylist() == list(range(SECONDS))
    assert shots.column_names == ["start", "end", "shot_class", "slow_motion", "replay", "score"]
    assert (shots["start"][0].as_py(), shots["end"][-1].as_py()) == pytest.approx((0, SECONDS), abs=0.05)
    assert events.column_names[:6] == ["start", "end", "kind", "score", "team", "id"]
    assert "highlight" not in events["kind"].to_pylist()
    assert "2 sound tracks" in open_result(indexed).record["warnings"][0]


def test_chunking_changes_nothing(feed, indexed, tmp_path, monkeypatch):
    monkeypatch.setattr(chunks, "LENGTHS", {chunks.SOUND: 7, chunks.PICTURES: 5})
    result, whole = index_broadcast(feed, tmp_path), open_result(indexed)
    assert len(list(tmp_path.rglob("*.npy"))) > 6
    assert all(getattr(result, name)().equals(getattr(whole, name)()) for name in ("sound", "shots", "events"))


def test_another_sound_track_is_another_result(feed, indexed, tmp_path):
    out = shutil.copytree(indexed, tmp_path / "out")
    with pytest.raises(InputError, match="changed: sound track"):
        index_broadcast(feed, out, sound_track=2)
    with pytest.raises(InputError, match="no sound track 3"):
        index_broadcast(feed, out, sound_track=3)
    assert "pure silence" in " ".join(index_broadcast(feed, out, sound_track=2, overwrite=True).record["warnings"])


def test_a_feed_without_sound_or_pictures_gives_the_other(feed, tmp_path, capsys):
    assert main(["index", str(feed.with_name("silent.mp4")), "--out", str(tmp_path / "a"), "--end", "3"]) == 0
    summary = capsys.readouterr().out
    assert "no sound track" in summary
    assert "damaged" not in summary
    assert open_result(tmp_path / "a").shots()["end"][-1].as_py() == 3
    result = index_broadcast(with_sound(None, tmp_path / "radio.m4a", rising_tones()), tmp_path / "b")
    assert "no shots or replays" in result.record["warnings"][0]
    assert (result.sound().num_rows, result.shots().num_rows) == (SECONDS, 0)
    given_highlights(tmp_path / "b", HIGHLIGHTS)
    assert main(["render", str(tmp_path / "b"), "--view", "highlights", "--out", str(tmp_path / "reel.mp4")]) == 0
    with av.open(str(tmp_path / "reel.mp4")) as reel:
        assert reel.duration / av.time_base == pytest.approx(5, abs=0.1)


def test_a_match_indexes_its_broadcast_on_the_match_clock(feed, boxed_match, tmp_path):
    match = copy_of(boxed_match, tmp_path)
    edit(match, "[pitch]", f'[broadcast]\nsource = ["{feed}", "{feed}"]\noffset = [-4.5, 30]\n[pitch]')
    result = run_match(match, tmp_path / "out")
    assert result.record["summary"]["people"] == 25
    assert result.sound()["time"].to_pylist() == [*np.arange(0.5, 19), *range(30, 54)]
    assert result.shots()["start"][0].as_py() == 0
    cues = webvtt.read(exported(given_highlights(tmp_path / "out", [(1, 3, 0.5), (32, 35, 0.5)]), "vtt"))
    assert [cue.start[:10] for cue in cues] == ["00:00:05.5", "00:00:26.0"]


def test_the_reel_keeps_pictures_and_sound_in_step(with_highlights, tmp_path):
    assert main(["render", str(with_highlights), "--view", "highlights", "--out", str(tmp_path / "reel.mp4")]) == 0
    with av.open(str(tmp_path / "reel.mp4")) as reel:
        numbers = [number_in(frame.to_ndarray(format="bgr24")) for frame in reel.decode(video=0)]
        reel.seek(0)
        sound = np.concatenate([frame.to_ndarray()[0] for frame in reel.decode(audio=0)])
    assert numbers == [*range(60, 120), *range(330, 420)]
    tones = [np.abs(np.fft.rfft(second)).argmax() for second in sound[: 5 * 48_000].reshape(5, -1)]
    assert tones == [500, 600, 1400, 1500, 1600]


def test_the_edl_is_in_the_sources_drop_frame_timecode(with_highlights):
    path = exported(with_highlights, "edl")
    clips = list(otio.adapters.read_from_file(path, "cmx_3600", rate=float(NTSC)).video_tracks()[0].find_clips())
    first = otio.opentime.from_timecode("10:00:57;00", float(NTSC)).value
    spans = [(clip.source_range.start_time.value - first, clip.source_range.duration.value) for clip in clips]
    assert spans == [(60, 60), (330, 90)]
    assert clips[0].name == "<a> & b.mkv"


def test_sportscode_and_vtt_hold_the_ranked_highlights(with_highlights):
    codes = sportscode.load(exported(with_highlights, "sportscode")).records
    read = [(code.timestamp.total_seconds(), code.end_timestamp.total_seconds(), code.labels["rank"]) for code in codes]
    assert read == [(2, 4, 2), (11, 14, 1)]
    cues = [(cue.start, cue.end, cue.text) for cue in webvtt.read(exported(with_highlights, "vtt"))]
    assert cues == [("00:00:02.000", "00:00:04.000", "Highlight 2"), ("00:00:11.000", "00:00:14.000", "Highlight 1")]
    assert main(["export", str(with_highlights), "--format", "vtt", "--out", str(with_highlights / "list.vtt")]) == 2


def test_a_transport_stream_keeps_its_timecode_in_the_pictures(tmp_path):
    path = write_numbered(tmp_path / "a.ts", np.arange(9) / 25, "mpeg2video", options={"gop_timecode": "09:59:58:12"})
    assert probe(path).timecode == "09:59:58:12"
