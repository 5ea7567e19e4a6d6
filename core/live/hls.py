"""Fetching an HLS feed's playlists and segments. FFmpeg would check the certificate of its first request alone."""

import base64
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import accumulate
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

import av
import m3u8
import requests

from ..errors import InputError
from .addresses import Address
from .trust import REMEDY, trusted_file

LARGEST_SEGMENT = 64 << 20
TIMEOUT = 10.0
RESTARTED = "its encoder has restarted"
PLAYLIST, ENCRYPTED = b"#EXTM3U", "crypto+"
SEGMENT, DISCONTINUITY = b"#EXTINF", re.compile(rb"#EXT-X-DISCONTINUITY\s")
SEQUENCE = re.compile(rb"#EXT-X-MEDIA-SEQUENCE:(\d+)")
STALE_SEGMENTS = 2  # A cache may serve a playlist that is this far behind the last.
REFERENCE = re.compile(r'(?m)^[^#\s](.*\S)?|(?<=URI=")[^"\n]+')


class Client:
    def __init__(self, address: Address, session: requests.Session, trusted: str) -> None:
        self._session, self._trusted = session, trusted
        parts = self._home = urlsplit(address.url)
        self._login = (unquote(parts.username), unquote(parts.password or "")) if parts.username else None
        self.url = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
        self.problem: str | None = None  # Since the last segment came.
        self._ends: dict[str, int] = {}  # By playlist, the number of the first segment that it has yet to list.

    def open(self, url: str, _flags: int, options: dict[str, str]) -> io.BytesIO:
        """For FFmpeg, whose `options` give a segment's range of bytes and its key. It skips one that is empty."""
        try:
            part = slice(int(options["offset"]), int(options["end_offset"])) if "end_offset" in options else None
            content = self.fetch(url.removeprefix(ENCRYPTED), part)
            content = _decrypted(content, options) if url.startswith(ENCRYPTED) else content
            if content.startswith(PLAYLIST):
                self._follow(url, content)
            else:
                self.problem = None
        except Exception as error:  # PyAV would print it, address and all.
            content, self.problem = b"", _cause(error)
        return io.BytesIO(content)

    def fetch(self, url: str, part: slice | None = None) -> bytes:
        """A playlist comes with its references made absolute, since it may have been redirected."""
        parts = urlsplit(url)
        is_home = parts.hostname == self._home.hostname and parts.scheme in (self._home.scheme, "https")
        headers = {"Range": f"bytes={part.start}-{part.stop - 1}"} if part else {}
        login = self._login if is_home else None
        with self._session.get(
            url, headers=headers, auth=login, timeout=TIMEOUT, stream=True, verify=self._trusted
        ) as reply:
            content = reply.raw.read(LARGEST_SEGMENT + 1, decode_content=True)
        if not reply.ok:
            raise InputError(f"the server answers with status {reply.status_code}")
        if len(content) > LARGEST_SEGMENT:
            raise InputError(f"a playlist or segment is past the limit of {LARGEST_SEGMENT >> 20} MB")
        if content.startswith(PLAYLIST):
            return REFERENCE.sub(lambda found: urljoin(reply.url, found[0]), content.decode(errors="replace")).encode()
        return content[part] if part and reply.status_code == requests.codes.ok else content

    def playlist(self, url: str) -> Any:
        return m3u8.loads(self.fetch(url).decode())

    def _follow(self, url: str, playlist: bytes) -> None:
        """After a restart FFmpeg would wait for the old numbers to come round, or go on with the old header."""
        first = int(found[1]) if (found := SEQUENCE.search(playlist)) else 0
        *breaks, end = accumulate((part.count(SEGMENT) for part in DISCONTINUITY.split(playlist)), initial=first)
        known = self._ends.get(url, end)
        if end < known - STALE_SEGMENTS or any(known <= number < end for number in breaks[1:]):
            raise InputError(RESTARTED)
        self._ends[url] = max(known, end)


@contextmanager
def client_for(address: Address) -> Iterator[Client]:
    with requests.Session() as session, trusted_file(address.certificates) as trusted:
        yield Client(address, session, trusted)


def playlist_shift(address: Address) -> float | None:
    """What turns the feed's timestamps into seconds since 1970, if its playlist dates its segments."""
    with client_for(address) as client, suppress(Exception):  # Whatever is wrong, arrival still gives the time.
        found = client.playlist(client.url)
        found = client.playlist(found.playlists[0].uri) if found.playlists else found
        segment = next(each for each in reversed(found.segments) if each.uri and each.current_program_date_time)
        if segment.byterange:
            return None
        content = b"".join(client.fetch(each.uri) for each in (segment.init_section, segment) if each)
        with av.open(io.BytesIO(content), "r", container_options={"protocol_whitelist": "none"}) as container:
            first = next(container.demux((container.streams.video or container.streams.audio)[0]))
            return segment.current_program_date_time.timestamp() - float((first.pts or 0) * first.time_base)
    return None


def _cause(error: Exception) -> str:
    if isinstance(error, requests.exceptions.SSLError):
        return f"its certificate was not accepted: {REMEDY}"
    if isinstance(error, requests.ConnectionError | requests.Timeout):
        return "the server does not answer"
    return str(error) if isinstance(error, InputError) else f"a request failed ({type(error).__name__})"


def _decrypted(content: bytes, options: dict[str, str]) -> bytes:
    url, secrets = f"crypto:data:video/mp2t;base64,{base64.b64encode(content).decode()}", ("key", "iv")
    with av.open(url, "r", "data", container_options={name: options[name] for name in secrets}) as container:
        return b"".join(map(bytes, container.demux()))
