"""Damaged media is refused by name, or gives what can be read of it, as a camera and as a programme."""

import os
import struct
from fractions import Fraction

import numpy as np
import pytest
from helpers import with_sound, write_numbered
from touchline.core.broadcast.chunks import choose_models, plan_chunks
from touchline.core.broadcast.feed import open_feed
from touchline.core.broadcast.index import build_index
from touchline.core.errors import InputError
from touchline.core.match.locations import video_files
from touchline.core.match.spec import LONGEST_MATCH, Broadcast
from touchline.core.match.timeline import Span
from touchline.core.media.probing import probe
from touchline.core.media.reader import Frame, read
from touchline.core.media.recording import probe_recording

TIMES, SIZE = np.arange(50) / 25, (80, 48)


def damaged(content, random):
    at, flipped = random.integers(len(content)), np.frombuffer(content, np.uint8).copy()
    flipped[random.integers(len(content), size=30)] ^= 1 << random.integers(8, size=30).astype(np.uint8)
    zeros = bytes(min(len(content) // 5, len(content) - at))
    return [b"", content[:at], content[:at] + zeros + content[at + len(zeros) :], flipped.tobytes()]


def as_camera(path):
    frames = [each for each in read(probe_recording([path], 0), rate=2) if isinstance(each, Frame)]
    assert all(each.picture.bgr().size for each in frames if each.picture)
    return [each.time for each in frames]


def as_programme(path):
    files, models = open_feed(Broadcast(source=path.name), path.parent), choose_models(None, None)
    span = Span(0, 10)
    index = build_index(files, plan_chunks(files, span), lambda chunk: chunk.examine(files[0], models), models, span)
    return index.seconds["time"]


@pytest.mark.parametrize("suffix", ["mp4", "mkv", "ts", "aac", "m4a"])
def test_cut_zeroed_and_flipped(tmp_path, suffix):
    video = None if suffix in ("aac", "m4a") else write_numbered(tmp_path / "v.mp4", TIMES, size=SIZE)
    random = np.random.default_rng(0)
    path = with_sound(video, tmp_path / f"a.{suffix}", random.normal(0, 0.1, 96_000))
    for content in damaged(path.read_bytes(), random):
        path.write_bytes(content)
        for use in (as_camera, as_programme):
            try:
                assert (np.diff(use(path)) > 0).all()
            except InputError as error:
                assert path.name in str(error)


def patched(path, tag, offset, value):
    content = bytearray(path.read_bytes())
    at = content.index(tag) + offset
    content[at : at + len(value)] = value
    path.write_bytes(content)
    return path


def test_an_absurd_length_is_counted_instead(tmp_path):
    path = patched(write_numbered(tmp_path / "a.mkv", TIMES, size=SIZE), b"00:00:02", 0, b"99:")
    assert probe_recording([path, path], 0).span == pytest.approx((0, 4))


def test_a_long_pause_leaves_the_frame_rate_alone(tmp_path):
    file = probe(write_numbered(tmp_path / "a.mp4", TIMES + 3000 * (TIMES > 1.5), size=SIZE, options={"bf": "0"}))
    assert file.interval == pytest.approx(0.04)


def test_what_is_past_a_limit_is_refused(tmp_path):
    def narrow(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(1, 10)

    with pytest.raises(InputError, match="shown at 8 x 48"):
        probe(write_numbered(tmp_path / "a.mp4", TIMES, size=SIZE, prepare=narrow))
    with pytest.raises(InputError, match="one frame in"):
        probe(patched(write_numbered(tmp_path / "b.mp4", TIMES, size=SIZE), b"mdhd", 16, struct.pack(">I", 9)))
    long = patched(write_numbered(tmp_path / "c.mkv", TIMES, size=SIZE), b"00:00:02", 0, b"20:")
    assert probe(long).duration < LONGEST_MATCH
    with pytest.raises(InputError, match="24 hours"):
        probe_recording([long, long], 0)


def test_what_would_be_waited_for_is_refused(tmp_path):
    (tmp_path / "a.m3u8").write_text("#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\na.ts\n")
    with pytest.raises(InputError, match="has no end"):
        probe(tmp_path / "a.m3u8")
    os.mkfifo(tmp_path / "pipe.ts")
    with pytest.raises(InputError, match="not a file"):
        video_files("pipe.ts", tmp_path)
