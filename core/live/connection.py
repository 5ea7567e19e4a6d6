"""Opening a feed, and what its protocol says of the sender's time."""

import io
import struct
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import unquote, urlsplit

import av
from av.container import InputContainer

from ..errors import InputError
from .addresses import HLS, RTSP, SRT, UDP, Address

# Seconds: to connect and learn the streams, and of silence before a connection counts as lost.
TIMEOUTS = {RTSP: (8.0, 3.0), UDP: (8.0, 3.0), SRT: (8.0, 3.0), HLS: (20.0, 30.0)}
# A feed may lead FFmpeg to no protocol but its own, and so never to this machine's files.
OPTIONS = {
    RTSP: {"rtsp_flags": "prefer_tcp", "protocol_whitelist": "rtsp,rtsps,rtp,srtp,udp,tcp,tls"},
    UDP: {"overrun_nonfatal": "1", "buffer_size": "4194304", "protocol_whitelist": "udp,rtp"},
    HLS: {"live_start_index": "-1", "protocol_whitelist": "http,https,tcp,tls,crypto", "extension_picky": "0"},
}
PROBING = {"analyzeduration": "1000000", "fpsprobesize": "0"}
LARGEST_SEGMENT = 64 << 20


@contextmanager
def connect(address: Address) -> Iterator[InputContainer]:
    if address.protocol == SRT:
        with _through_ffmpeg(address) as stream, av.open(stream, "r", "nut", container_options=PROBING) as container:
            yield container
        return
    with av.open(
        address.url,
        "r",
        "hls" if address.protocol == HLS else None,
        container_options=OPTIONS[address.protocol] | PROBING | _interface(address),
        timeout=TIMEOUTS[address.protocol],
        metadata_errors="replace",
    ) as container:
        if address.protocol == HLS and container.duration:
            raise InputError("the playlist has ended; save a recording as a file first")
        yield container


def _interface(address: Address) -> dict[str, str]:
    """FFmpeg opens RTP's second port on every interface, whatever the address's host, unless it is told."""
    host = (urlsplit(address.url).hostname or "").replace("localhost", "127.0.0.1")
    with suppress(ValueError):
        if address.protocol == UDP and ip_address(host).is_loopback:
            return {"localaddr": host}
    return {}


def sent_at(packet: av.Packet) -> float | None:
    """Seconds since 1970, by the reports that an RTSP sender sends beside its packets."""
    if not packet.has_sidedata("prft"):
        return None
    return struct.unpack_from("q", bytes(packet.get_sidedata("prft")))[0] / 1e6


def playlist_shift(address: Address) -> float | None:
    """What turns an HLS feed's timestamps into seconds since 1970, if its playlist dates its segments."""
    import m3u8
    import requests

    parts = urlsplit(address.url)
    login = (unquote(parts.username), unquote(parts.password or "")) if parts.username else None

    def fetch(url: str) -> tuple[bytes, str]:
        own = urlsplit(url).hostname == parts.hostname
        with session.get(url, auth=login if own else None, timeout=5, stream=True) as reply:
            return reply.raw.read(LARGEST_SEGMENT, decode_content=True), reply.url

    def playlist(url: str) -> Any:
        content, final_url = fetch(url)
        return m3u8.loads(content.decode(), final_url)

    with requests.Session() as session, suppress(Exception):  # Whatever is wrong, arrival still gives the time.
        found = playlist(address.url)
        found = playlist(found.playlists[0].absolute_uri) if found.playlists else found
        segment = next(each for each in reversed(found.segments) if each.uri and each.current_program_date_time)
        content = b"".join(fetch(each.absolute_uri)[0] for each in (segment.init_section, segment) if each)
        with av.open(io.BytesIO(content), "r", container_options={"protocol_whitelist": "none"}) as container:
            first = next(container.demux((container.streams.video or container.streams.audio)[0]))
            return segment.current_program_date_time.timestamp() - float((first.pts or 0) * first.time_base)
    return None


@contextmanager
def _through_ffmpeg(address: Address) -> Iterator[Any]:
    """PyAV's own FFmpeg has no SRT. The address goes through a pipe, where `ps` does not show it."""
    silence = round(TIMEOUTS[SRT][1] * 1e6)
    quoted = address.url.replace("'", r"'\''")
    settings = "".join(f"option {name} {value}\n" for name, value in (PROBING | {"timeout": silence}).items())
    reading = ["-protocol_whitelist", "pipe,fd,srt", "-f", "concat", "-safe", "0", "-auto_convert", "0", "-i", "pipe:0"]
    writing = ["-map", "0:v:0?", "-map", "0:a?", "-c", "copy", "-max_interleave_delta", "1", "-flush_packets", "1"]
    probing = [part for name, value in PROBING.items() for part in (f"-{name}", value)]
    command = ["ffmpeg", "-nostdin", "-v", "quiet", *probing, *reading, *writing, "-f", "nut", "pipe:1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        assert process.stdin
        try:
            with process.stdin as script:
                script.write(f"ffconcat version 1.0\nfile '{quoted}'\n{settings}".encode())
            yield process.stdout
        finally:
            process.kill()
