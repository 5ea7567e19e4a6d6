"""Feeds from a server on loopback: certificates, and HLS in its many forms."""

import datetime
import ssl
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from threading import Thread

import av
import numpy as np
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, padding, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from helpers import number_in, write_numbered
from hypothesis import given
from hypothesis import strategies as st
from touchline.core.errors import InputError
from touchline.core.live.addresses import address_of
from touchline.core.live.connection import OPTIONS, TIMEOUTS, connect
from touchline.core.live.hls import playlist_shift

HEAD = "#EXTM3U\n#EXT-X-TARGETDURATION:1\n"


def self_signed(path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string(f"CN={path.stem}"), datetime.timedelta(1)
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    draft = draft.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    path.write_bytes(draft.sign(key, hashes.SHA256()).public_bytes(pem))
    path.with_suffix(".key").write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain))
    return path


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.logins.append(self.headers["Authorization"])
        content = self.server.files.get(self.path)
        self.send_response(404 if content is None else 302 if isinstance(content, str) else 200)
        if isinstance(content, str):
            self.send_header("Location", content)
        self.end_headers()
        self.wfile.write(content if isinstance(content, bytes) else b"")

    def log_message(self, *_):
        self.server.requests += 1


@contextmanager
def serving(files, certificate=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate, certificate.with_suffix(".key"))
            server.socket = context.wrap_socket(server.socket, server_side=True)
        server.files, server.logins, server.requests, server.host = files, [], 0, f"127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def segment(tmp_path_factory):
    return write_numbered(
        tmp_path_factory.mktemp("hls") / "a.ts", np.arange(50) / 25, size=(80, 48), first=7
    ).read_bytes()


@pytest.fixture(autouse=True)
def no_waiting_for_new_segments(monkeypatch):
    monkeypatch.setitem(OPTIONS["hls"], "m3u8_hold_counters", "3")


def playlist(reference, tags=""):
    return f"{HEAD}{tags}#EXTINF:2,\n{reference}\n".encode()


def first_number(url):
    with connect(address_of(url)) as container:
        return number_in(next(container.decode(video=0)).to_ndarray(format="bgr24"))


def test_every_https_request_needs_a_trusted_certificate(tmp_path, monkeypatch, segment):
    own, other = self_signed(tmp_path / "own.pem"), self_signed(tmp_path / "other.pem")
    files = {"/a.m3u8": playlist("a.ts"), "/a.ts": segment}
    with serving(files, own) as server, serving(files, other) as stranger, serving(files) as plain:
        files["/stranger.m3u8"], files["/plain.m3u8"] = (
            playlist(f"{url}/a.ts") for url in (f"https://{stranger.host}", f"http://{plain.host}")
        )
        with pytest.raises(InputError, match="TOUCHLINE_CERTIFICATES"):
            first_number(f"https://me:secret@{server.host}/a.m3u8")
        assert not server.requests
        monkeypatch.setenv("TOUCHLINE_CERTIFICATES", str(own))
        assert first_number(f"https://me:secret@{server.host}/plain.m3u8") == 7
        assert all(server.logins)
        assert not any(plain.logins)
        with pytest.raises(InputError, match="certificate"):
            first_number(f"https://{server.host}/stranger.m3u8")
        assert not stranger.requests


def test_rtsps_says_nothing_to_a_server_that_is_not_trusted(tmp_path, monkeypatch):
    with serving({}, own := self_signed(tmp_path / "own.pem")) as server:
        with pytest.raises(InputError, match="TOUCHLINE_CERTIFICATES"):
            first_number(f"rtsps://{server.host}/a")
        monkeypatch.setenv("TOUCHLINE_CERTIFICATES", str(own))
        with pytest.raises(InputError, match="certificate"):
            first_number(f"rtsps://localhost:{server.server_port}/a")
        assert not server.requests
        with pytest.raises((av.FFmpegError, InputError)):  # It speaks no RTSP.
            first_number(f"rtsps://{server.host}/a")
        assert server.requests


@pytest.mark.parametrize("name", ["absent.pem", "own.key"])
def test_a_bad_file_of_certificates_is_refused_at_once(tmp_path, monkeypatch, name):
    self_signed(tmp_path / "own.pem")
    monkeypatch.setenv("TOUCHLINE_CERTIFICATES", str(tmp_path / name))
    with pytest.raises(InputError, match="PEM"):
        address_of("rtsps://127.0.0.1/a")


@pytest.mark.parametrize("path", ["moved", "master", "range", "encrypted", "windows"])
def test_playlists_in_their_forms(segment, path):
    padder, cipher = padding.PKCS7(128).padder(), Cipher(algorithms.AES(b"k" * 16), modes.CBC(bytes(16))).encryptor()
    files = {
        "/moved": "/deep/a.m3u8",
        "/deep/a.m3u8": playlist("a.ts", "#EXT-X-PROGRAM-DATE-TIME:1970-01-01T01:00:00Z\n"),
        "/deep/a.ts": segment,
        "/master": b"#EXTM3U\n#EXT-X-STREAM-INF:BANDWIDTH=1\ndeep/a.m3u8\n",
        "/range": playlist(f"#EXT-X-BYTERANGE:{len(segment)}@100000\nall.ts"),
        "/all.ts": bytes(100_000) + segment,
        "/encrypted": playlist("secret.ts", '#EXT-X-KEY:METHOD=AES-128,URI="key"\n'),
        "/key": b"k" * 16,
        "/secret.ts": cipher.update(padder.update(segment) + padder.finalize()),
        "/windows": playlist("deep/a.ts").replace(b"\n", b"\r\n"),
    }
    with serving(files) as server:
        assert first_number(f"http://{server.host}/{path}") == 7
        shift = playlist_shift(address_of(f"http://{server.host}/{path}"))
    assert shift == (pytest.approx(3600, abs=0.1) if path in ("moved", "master") else None)


def test_a_garbled_playlist_gives_its_own_pictures_or_an_error(tmp_path, monkeypatch, segment):
    monkeypatch.setitem(TIMEOUTS, "hls", (0.3, 0.3))
    local = write_numbered(tmp_path / "local.ts", np.arange(50) / 25, size=(80, 48))
    lines = [
        *(f"#EXTINF:{length},\n{name}" for length in (0.01, -1, "x") for name in ("a.ts", "absent.ts", "a.m3u8")),
        f"#EXTINF:0.01,\n{local.as_uri()}",
        *("#EXT-X-ENDLIST", "#EXT-X-BYTERANGE:9@x", '#EXT-X-MAP:URI="a.m3u8"', "#EXT-X-KEY:METHOD=AES-128", "\0\xff"),
        *("#EXT-X-PROGRAM-DATE-TIME:today", "#EXT-X-MEDIA-SEQUENCE:-9e99", "#EXT-X-STREAM-INF:\na.m3u8"),
    ]

    @given(st.lists(st.sampled_from(lines), max_size=4))
    def check(chosen):
        server.files["/a.m3u8"] = "\n".join(["#EXTM3U", "#EXT-X-TARGETDURATION:0", *chosen, ""]).encode("latin-1")
        assert playlist_shift(address_of(url)) is None
        with suppress(InputError, av.FFmpegError, IndexError):  # A feed reports these, and tries again.
            assert first_number(url) == 7

    with serving({"/a.ts": segment}) as server:
        url = f"http://{server.host}/a.m3u8"
        check()
