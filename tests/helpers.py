import shutil
import subprocess
import sys
from contextlib import ExitStack
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
import pyarrow.compute as pc
from touchline.core.records import groups

TOUCHLINE = shutil.which("touchline", path=Path(sys.executable).parent)


def touchline(*arguments, **options):
    return subprocess.run([TOUCHLINE, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options)


def copy_of(match, folder):
    return shutil.copytree(match.parent, folder / "match") / match.name


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def columns(table):
    return {name: table[name].to_numpy() for name in table.column_names}


def top_speed(tracks, rate=25):
    """Of the people, from the positions themselves, whatever the speed column says."""
    rows = columns(tracks.filter(pc.field("role") != "ball"))
    return max(
        (np.hypot(np.diff(rows["x"][own]), np.diff(rows["y"][own])) / np.diff(rows["frame"][own])).max() * rate
        for _, own in groups(rows["id"])
    )


def numbered_picture(number, size):
    """Red in the top left corner, and the number as ten black or white bars below."""
    width, height = size
    pixels = np.full((height, width, 3), 128, np.uint8)
    pixels[: height // 4, : width // 4] = (30, 30, 200)
    pixels[height // 2 :] = (255 * (number >> (np.arange(width) * 10 // width) & 1))[:, None]
    return pixels


def number_in(pixels):
    height, width, _ = pixels.shape
    return sum(int(pixels[3 * height // 4, int((bit + 0.5) * width / 10), 1] > 128) << bit for bit in range(10))


def write_numbered(
    path,
    times,
    codec="libx264",
    *,
    size=(320, 176),
    fps=25,
    first=0,
    pixels="yuv420p",
    prepare=None,
    turns=0,
    options=None,
):
    clock = Fraction(1, fps) if codec == "mpeg2video" or path.suffix == ".avi" else Fraction(1, 90_000)
    quiet = {"x265-params": "log-level=none", "preset": "ultrafast"} if codec == "libx265" else {}
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, fps, {"g": "20", "bf": "2", **quiet, **(options or {})})
        stream.width, stream.height = size[::-1] if turns % 2 else size
        stream.pix_fmt, stream.codec_context.time_base = pixels, clock
        if prepare:
            prepare(stream)
        for number, time in enumerate(times, first):
            frame = av.VideoFrame.from_ndarray(np.rot90(numbered_picture(number, size), -turns).copy(), "bgr24")
            frame.pts, frame.time_base = round(time / clock), clock
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def with_sound(video, path, *tracks, tags=None):
    """Copy a video, or none, with these tracks of mono samples at 48 kHz."""
    with av.open(str(path), "w") as container, ExitStack() as stack:
        container.metadata.update(tags or {})
        source = video and stack.enter_context(av.open(str(video)))
        copy = source and container.add_stream_from_template(source.streams.video[0])
        streams = [container.add_stream("aac", 48_000, layout="mono") for _ in tracks]
        for packet in source.demux(video=0) if source else ():
            if packet.size:
                packet.stream = copy
                container.mux(packet)
        for stream, samples in zip(streams, tracks, strict=True):
            frame = av.AudioFrame.from_ndarray(samples[None].astype(np.float32), "fltp", "mono")
            frame.sample_rate, frame.pts = 48_000, 0
            container.mux(stream.encode(frame) + stream.encode())
    return path


def wipe_frames(path, start, end):
    """Zero the packets between two times, as a failing card would."""
    with av.open(str(path)) as container:
        packets = [(p.pos, p.size) for p in container.demux(video=0) if p.size and start <= p.pts * p.time_base < end]
    data = bytearray(path.read_bytes())
    for position, size in packets:
        data[position : position + size] = bytes(size)
    path.write_bytes(data)
