"""Reading and indexing sound, on made-up files."""

import math
import subprocess
import sys
from fractions import Fraction
from itertools import pairwise

import av
import numpy as np
import pytest
from helpers import write_numbered
from touchline.core.errors import InputError
from touchline.core.sound import packets
from touchline.core.sound.blocks import MARGIN, RATE, read_blocks
from touchline.core.sound.events import event_spans
from touchline.core.sound.index import interpret, listen
from touchline.core.sound.storage import SHIPPED_MODEL, load_model
from touchline.core.sound.track import probe_sound
from touchline.lab.sound import music
from touchline.lab.sound.effects import filtered, gain, noise
from touchline.lab.sound.sets import QUICK

CHEER = (14, 22)


def ground(seconds, cheers=(), seed=0):
    """A dark murmur, and a brighter roar for each (start, end, decibels)."""
    rng, time = np.random.default_rng(seed), np.arange(seconds * RATE) / RATE
    hertz = [100, 500, 800, 1500, 3500]
    sound = filtered(noise(rng, len(time)), hertz, [-3, 0, -4, -12, -28])
    for start, end, level in cheers:
        swell = np.interp(time, [start - 0.3, start + 0.3, end, end + 0.7], [-40, level, level * 0.7, -40])
        sound += filtered(noise(rng, len(time)), hertz, [-25, -5, 0, -6, -22]) * gain(swell)
    return sound * 0.02


def write(path, *tracks, codec="pcm_s16le", rate=RATE, layout="mono", retime=None, pictures=(), main=0):
    """`retime` maps each sound packet's seconds to new ones, or to None to drop it."""
    with av.open(str(path), "w", container_options={"pes_payload_size": "0"} if path.suffix == ".ts" else {}) as file:
        streams = [file.add_stream(codec, rate, QUICK.get(codec), layout=layout) for _ in tracks]
        streams[main].disposition = av.stream.Disposition.default.value
        made = picture_packets(file, pictures) if len(pictures) else []
        for stream, samples in zip(streams, tracks, strict=True):
            frame = av.AudioFrame.from_ndarray(samples.astype(np.float32)[None], "flt", "mono")
            frame.sample_rate, frame.pts = RATE, 0
            for packet in [*stream.encode(frame), *stream.encode()]:
                time = retime(packet.pts * packet.time_base) if retime else packet.pts * packet.time_base
                if time is not None:
                    packet.pts = packet.dts = round(time / packet.time_base)
                    made.append(packet)
        file.mux(sorted(made, key=lambda packet: packet.dts * packet.time_base))
    return path


def picture_packets(file, times):
    stream = file.add_stream("mpeg2video", 25, {"g": "5"}, width=32, height=32)
    made = []
    for time in times:
        frame = av.VideoFrame.from_ndarray(np.zeros((32, 32, 3), np.uint8), "rgb24")
        frame.pts, frame.time_base = round(time * 25), Fraction(1, 25)
        made += stream.encode(frame)
    return made + stream.encode()


def index(path, track=None):
    return interpret(listen(probe_sound(path, track), 0, math.inf))


def spans(found):
    return np.column_stack([found.events["start"], found.events["end"]])


def assert_chunks_agree(path, *cuts):
    track = probe_sound(path)
    whole = listen(track, 0, math.inf)
    parts = [listen(track, start, end) for start, end in pairwise([0, *cuts, math.inf])]
    assert np.concatenate(parts).tobytes() == whole.tobytes()
    assert whole["time"].tolist() == list(range(len(whole)))
    return interpret(whole)


@pytest.fixture(scope="module")
def goal():
    return ground(30, [(*CHEER, 14)])


@pytest.mark.parametrize(
    ("name", "codec", "rate", "layout", "decibels"),
    [
        ("a.wav", "pcm_s16le", 8000, "mono", 0),
        ("a.wav", "pcm_f32le", 96_000, "stereo", -30),
        ("a.mp3", "mp3", 22_050, "stereo", 6),
        ("a.opus", "libopus", 48_000, "mono", -10),
        ("a.ts", "ac3", 48_000, "5.1(side)", 0),
    ],
)
def test_a_cheer_is_found_at_any_gain_codec_and_rate(tmp_path, goal, name, codec, rate, layout, decibels):
    path = write(tmp_path / name, goal * gain(decibels), codec=codec, rate=rate, layout=layout)
    found = index(path)
    assert spans(found) == pytest.approx(np.array([CHEER]), abs=1)
    assert set(found.seconds["label"][3:12]) == {"N-l"} and set(found.seconds["label"][15:21]) == {"N-h"}
    assert 0 <= found.seconds["level"][3:12].max() < 0.3 and 0.7 < found.seconds["level"][16] <= 1
    assert len(found.seconds) == 30 and not found.notes
    assert any("6 channels" in note for note in probe_sound(path).notes) == layout.startswith("5.1")


def test_a_long_loud_roar_outranks_a_quiet_away_goal(tmp_path):
    found = index(write(tmp_path / "a.wav", ground(80, [(20, 27, 5), (50, 64, 16)])))
    assert spans(found) == pytest.approx(np.array([(20, 27), (50, 64)]), abs=1.5)
    assert 0 < found.events["score"][0] < found.events["score"][1] < 1


def test_singing_and_music_are_not_events(tmp_path):
    rng, sound = np.random.default_rng(7), ground(90)
    sound[15 * RATE : 35 * RATE] += music.anthem(rng, 20 * RATE) * 0.06
    sound[55 * RATE : 75 * RATE] = music.band(rng, 20 * RATE) * 0.1
    found = index(write(tmp_path / "a.wav", sound))
    assert not len(found.events)
    assert np.mean(found.seconds["label"][16:34] == "N-m") > 0.8
    assert np.mean(found.seconds["label"][56:74] == "other") > 0.8


@pytest.mark.parametrize(
    ("name", "codec", "pictures"),
    [("a.mp4", "aac", 130), ("a.mkv", "aac", 130), ("a.ts", "aac", 130), ("a.mp3", "mp3", 0), ("a.wav", "pcm_u8", 0)],
)
def test_chunking_changes_no_bit(tmp_path, name, codec, pictures):
    path = write(tmp_path / name, ground(130, [(55, 66, 12)]), codec=codec, pictures=range(pictures))
    assert len(assert_chunks_agree(path, 61, 120, 500).events) == 1
    assert 90 < next(packets.timed_packets(probe_sound(path), 119)).time < 119  # It was not read from the start.


def test_later_sound_changes_nothing_long_before_it(tmp_path):
    records = listen(probe_sound(write(tmp_path / "a.wav", ground(60, [(20, 28, 10), (44, 55, 18)]))), 0, math.inf)
    early, whole = interpret(records[:43]).seconds[:30], interpret(records).seconds[:30]
    assert early["label"].tolist() == whole["label"].tolist()
    assert early["level"] == pytest.approx(whole["level"], abs=1e-5)


@pytest.mark.parametrize(("delay", "first_picture"), [(4, 0), (0, 4)])
def test_time_starts_at_the_first_picture(tmp_path, goal, delay, first_picture):
    pictures = np.arange(first_picture, 30)
    found = index(write(tmp_path / "a.mkv", goal, retime=lambda time: time + delay, pictures=pictures))
    assert spans(found) == pytest.approx(np.array([CHEER]) + delay - first_picture, abs=1)
    assert bool(found.notes) == bool(delay)


@pytest.mark.parametrize("second_clock", [0, 563.2, 20_000])
def test_a_restarted_clock_runs_on(tmp_path, goal, second_clock):
    first = write(tmp_path / "1.ts", ground(65), codec="mp2", rate=16_000, retime=lambda time: time + 500)
    second = write(tmp_path / "2.ts", goal, codec="mp2", rate=32_000, retime=lambda time: time + second_clock)
    (tmp_path / "a.ts").write_bytes(first.read_bytes() + second.read_bytes() * 2)
    found = assert_chunks_agree(tmp_path / "a.ts", 60, 120)
    assert spans(found) == pytest.approx(np.array([CHEER]) + np.array([[65], [95]]), abs=1)
    assert len(found.notes) == 1 and "timestamps jump (65 to 66 s, 95 to 96 s)" in found.notes[0]


def test_a_gap_keeps_its_place_and_is_named(tmp_path, goal):
    path = write(tmp_path / "a.ts", goal, codec="aac", retime=lambda time: time + 130 * (time > 5))
    found = assert_chunks_agree(path, 60, 120)
    assert spans(found) == pytest.approx(np.array([CHEER]) + 130, abs=1)
    assert set(found.seconds["label"][6:134]) == {"other"}
    assert "missing or unreadable" in found.notes[0] and "5 to 136 s" in found.notes[0]


@pytest.mark.parametrize("bit", [0x01, 0x04])
def test_one_damaged_timestamp_moves_nothing(tmp_path, goal, bit):
    path = write(tmp_path / "a.ts", goal, codec="mp2", rate=16_000, retime=lambda time: time + 200)
    data = bytearray(path.read_bytes())
    data[data.index(b"\0\0\1\xc0", len(data) // 5) + 10] ^= bit  # 47 s on, or 186 s back.
    path.write_bytes(data)
    found = index(path)
    assert len(found.seconds) == 30 and spans(found) == pytest.approx(np.array([CHEER]), abs=1)


def test_damage_leaves_the_rest_in_place(tmp_path, goal):
    path = write(tmp_path / "a.m4a", goal, codec="aac")
    data = bytearray(path.read_bytes())
    data[len(data) // 10 : len(data) // 5] = bytes(len(data) // 5 - len(data) // 10)
    path.write_bytes(data)
    found = index(path)
    assert spans(found) == pytest.approx(np.array([CHEER]), abs=1)
    assert "missing or unreadable" in found.notes[0]


def test_a_file_cut_short_says_so(tmp_path, goal):
    path = write(tmp_path / "a.mkv", goal, codec="flac")
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 5 // 6])
    found = index(path)
    assert len(found.events) == 1 and "to 30 s" in found.notes[0]


@pytest.mark.parametrize(
    ("samples", "seconds", "note"),
    [
        (np.zeros(5 * RATE), 5, "pure silence"),
        (np.full(5 * RATE, np.nan), 5, "pure silence"),
        (np.ones(99), 0, "no whole"),
    ],
)
def test_nothing_to_hear(tmp_path, samples, seconds, note):
    found = index(write(tmp_path / "a.wav", samples, codec="pcm_f32le"))
    assert found.seconds["label"].tolist() == ["other"] * seconds and not found.seconds["level"].any()
    assert not len(found.events) and note in found.notes[0]


def test_sound_after_silence_is_no_event(tmp_path):
    sound = ground(90)
    sound[round(30.4 * RATE) : round(60.6 * RATE)] = sound[round(70.2 * RATE) : round(70.7 * RATE)] = 0
    found = index(write(tmp_path / "a.wav", sound))
    assert not len(found.events) and "s of sound are pure silence" in found.notes[0]


def test_tracks_can_be_chosen(tmp_path, goal):
    path = write(tmp_path / "a.mkv", ground(30), goal, np.zeros(30 * RATE), main=1)
    assert "3 sound tracks; only track 2" in probe_sound(path).notes[0]
    assert [len(index(path, track).events) for track in (None, 1, 2, 3)] == [1, 0, 1, 0]
    for track in (0, 4):
        with pytest.raises(InputError, match=f"no sound track {track}; it has 3"):
            probe_sound(path, track)


def test_files_without_sound(tmp_path):
    video = write_numbered(tmp_path / "a.mp4", [0, 0.04])
    assert probe_sound(video, None) is None
    with pytest.raises(InputError, match="it has none"):
        probe_sound(video, 1)
    (tmp_path / "b.mp4").write_text("not a recording")
    for name in ("b.mp4", "absent.mp4"):
        with pytest.raises(InputError, match="not a readable recording"):
            probe_sound(tmp_path / name, None)


def test_blocks_join_without_a_seam(tmp_path):
    sound = np.sin(np.linspace(0, 300, 63 * RATE) ** 2) / 2
    blocks = read_blocks(probe_sound(write(tmp_path / "a.flac", sound, codec="flac")), 0, math.inf)
    read = np.concatenate([block.samples[MARGIN * RATE : -MARGIN * RATE] for block in blocks])
    np.testing.assert_allclose(read, sound, atol=1e-4)


@pytest.mark.parametrize(
    ("cheering", "window", "pause", "expected"),
    [
        ("..###..", 3, 0, [(2, 5)]),
        ("..##.##", 3, 3, []),
        ("###.###", 3, 0, [(0, 3), (4, 7)]),
        ("#..###....#", 3, 3, [(0, 6)]),
        ("+++++..+###+", 3, 1, [(7, 12)]),
        ("****.....***", 3, 3, [(9, 12)]),
        ("", 3, 3, []),
    ],
)
def test_the_event_window(cheering, window, pause, expected):
    chance = np.array([{"#": 1, "*": 0.7, "+": 0.55, ".": 0.1}[mark] for mark in cheering])
    assert event_spans(chance, window, pause) == expected


def test_only_a_sound_model_passes_the_check(tmp_path):
    load_model(SHIPPED_MODEL)
    with pytest.raises(InputError, match="not a sound model"):
        load_model(tmp_path)
    arrays = dict(np.load(SHIPPED_MODEL / "sound.npz"))
    for change in ({"format": 0}, {"means": arrays["means"][..., 1:]}, {"output_bias": np.nan}, {"stay": None}):
        np.savez(tmp_path / "sound.npz", **arrays | change)
        with pytest.raises(InputError, match="damaged"):
            load_model(tmp_path)
    (tmp_path / "sound.npz").write_bytes((SHIPPED_MODEL / "sound.npz").read_bytes()[:5000])
    with pytest.raises(InputError, match="damaged"):
        load_model(tmp_path)


def test_indexing_loads_no_slow_library():
    code = "import sys, touchline.core.sound.index; print({'librosa', 'hmmlearn', 'sklearn', 'ray'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
