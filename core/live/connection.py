"""Opening a feed, and what its protocol says of the sender's time."""

import errno
import struct
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from ipaddress import ip_address
from subprocess import DEVNULL, PIPE, Popen
from typing import IO, Any
from urllib.parse import urlsplit

import av
from av.container import InputContainer

from ..errors import InputError
from .addresses import HLS, RTSP, SRT, UDP, Address
from .hls import client_for
from .trust import REMEDY, trusted_file

# Seconds: to connect and learn the streams, and of silence before a connection counts as lost.
TIMEOUTS = {RTSP: (8.0, 3.0), UDP: (8.0, 3.0), SRT: (8.0, 3.0), HLS: (20.0, 30.0)}
ONE_REQUEST_AT_A_TIME = {"http_persistent": "0", "http_multiple": "0"}
# Else a sender that restarts under another PID becomes a new stream, which PyAV reads for ever and never hands over.
FOLLOWING_PIDS = {"merge_pmt_versions": "1"}
# A feed may lead FFmpeg to no protocol but its own, and so never to this machine's files.
OPTIONS = {
    RTSP: {"rtsp_flags": "prefer_tcp", "protocol_whitelist": "rtsp,rtsps,rtp,srtp,udp,tcp,tls"},
    UDP: {"overrun_nonfatal": "1", "buffer_size": "4194304", "protocol_whitelist": "udp,rtp", **FOLLOWING_PIDS},
    HLS: {"live_start_index": "-1", "protocol_whitelist": "none", "extension_picky": "0", **ONE_REQUEST_AT_A_TIME},
}
PROBING = {"analyzeduration": "1000000", "fpsprobesize": "0"}
UNTIL_A_KEY_FRAME = {"analyzeduration": "20000000", "probesize": "100000000"}


def connect(address: Address) -> AbstractContextManager[InputContainer]:
    return {SRT: _through_ffmpeg, HLS: _through_client}.get(address.protocol, _directly)(address)


def _open(url: str, protocol: str, options: dict[str, str], **more: Any) -> InputContainer:
    options = OPTIONS[protocol] | PROBING | options
    more = {"timeout": TIMEOUTS[protocol]} | more
    return av.open(url, "r", container_options=options, metadata_errors="replace", **more)


@contextmanager
def _directly(address: Address) -> Iterator[InputContainer]:
    is_secure = address.url.startswith("rtsps:")
    with trusted_file(address.certificates) if is_secure else nullcontext("") as trusted:
        options = {"tls_verify": "1", "ca_file": trusted} if is_secure else _interface(address)
        try:
            container = _open(address.url, address.protocol, options)
        except OSError as error:
            if is_secure and error.errno == errno.EIO:  # All that FFmpeg says of a failed handshake.
                raise InputError(f"no secure connection was made; check its certificate: {REMEDY}") from None
            raise
        # Only a key frame tells the picture's size, and a recording cannot begin without that.
        if address.protocol == UDP and any(
            each.codec_context and not each.width for each in container.streams.video[:1]
        ):
            container.close()
            container = _open(address.url, UDP, options | UNTIL_A_KEY_FRAME, timeout=(25.0, TIMEOUTS[UDP][1]))
        with container:
            yield container


@contextmanager
def _through_client(address: Address) -> Iterator[InputContainer]:
    with client_for(address) as client:
        try:
            with _open(client.url, HLS, {}, format="hls", io_open=client.open) as container:
                if container.duration:
                    raise InputError("the playlist has ended; save a recording as a file first")
                yield container
        except av.FFmpegError:
            if not client.problem:
                raise
        if client.problem:  # FFmpeg may take it for the feed's end.
            raise InputError(client.problem)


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


@contextmanager
def _through_ffmpeg(address: Address) -> Iterator[InputContainer]:
    """PyAV's own FFmpeg has no SRT. The address goes through a pipe, where `ps` does not show it."""
    silence = round(TIMEOUTS[SRT][1] * 1e6)
    quoted = address.url.replace("'", r"'\''")
    settings = "".join(f"option {name} {value}\n" for name, value in (PROBING | {"timeout": silence}).items())
    reading = ["-protocol_whitelist", "pipe,fd,srt", "-f", "concat", "-safe", "0", "-auto_convert", "0", "-i", "pipe:0"]
    writing = ["-map", "0:v:0?", "-map", "0:a?", "-c", "copy", "-max_interleave_delta", "1", "-flush_packets", "1"]
    probing = [part for name, value in PROBING.items() for part in (f"-{name}", value)]
    command = ["ffmpeg", "-nostdin", "-v", "quiet", *probing, *reading, *writing, "-f", "nut", "pipe:1"]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, bufsize=0) as process:
        assert process.stdin and process.stdout
        try:
            with process.stdin as script:
                script.write(f"ffconcat version 1.0\nfile '{quoted}'\n{settings}".encode())
            with _output_of(process.stdout) as container:
                yield container
        finally:
            process.kill()


def _output_of(pipe: IO[bytes]) -> InputContainer:
    try:
        return av.open(pipe, "r", "nut", container_options=PROBING)
    except (av.InvalidDataError, av.EOFError):  # FFmpeg has ended with nothing written.
        raise InputError("no stream is there, or its passphrase or stream id is refused") from None
