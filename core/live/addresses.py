"""Where a feed comes from. The address may hold a password, so it is never printed or stored."""

import shutil
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from ..errors import InputError
from ..match.locations import URL, with_variables
from .trust import own_certificates

RTSP, SRT, UDP, HLS = "rtsp", "srt", "udp", "hls"
PROTOCOLS = {"rtsp": RTSP, "rtsps": RTSP, "srt": SRT, "udp": UDP, "rtp": UDP, "http": HLS, "https": HLS}


@dataclass(frozen=True)
class Address:
    protocol: str
    host: str  # With the port. It tells feeds apart without giving anything away.
    url: str = field(repr=False)
    certificates: str = field(default="", repr=False)


def is_live(source: str | list[str] | None) -> bool:
    return isinstance(source, str) and _protocol(with_variables(source)) is not None


def address_of(url: str) -> Address:
    if (protocol := _protocol(url)) is None:
        raise InputError("a live source starts with rtsp://, srt://, udp://, or http:// or https:// for HLS")
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
        # Part of the password would be taken for the host, and be looked up.
        if protocol in (RTSP, HLS) and ":" in parts.netloc and url.count("@") > parts.netloc.count("@"):
            raise ValueError
    except ValueError:
        raise InputError(
            "its address is not a valid URL; in a password write # / ? as %23 %2F %3F, and after the host @ as %40"
        ) from None
    if not url.isprintable() or not (host or port) or (protocol in (SRT, UDP) and not port):
        raise InputError("its address needs a host, and for SRT and UDP a port")
    if protocol == SRT and not shutil.which("ffmpeg"):
        raise InputError("SRT needs the ffmpeg program on the PATH")
    scheme, _, rest = url.partition(":")
    return Address(protocol, f"{host}:{port}", f"{scheme.lower()}:{rest}", own_certificates())


def _protocol(url: str) -> str | None:
    return PROTOCOLS.get(found[1].lower()) if (found := URL.match(url)) else None
