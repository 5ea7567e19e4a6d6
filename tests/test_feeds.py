"""Feeds from a server on loopback: certificates, HLS in its many forms, and senders that restart."""

import datetime
import socket
import ssl
import time
from contextlib import closing, contextmanager, suppress
from fractions import Fraction
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from itertools import islice
from threading import Event, Thread
from types import SimpleNamespace

import av
import numpy as np
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, padding, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from helpers import number_in, with_sound, write_numbered
from hypothesis import given
from hypothesis import strategies as st
from servers import free_ports, sending, until
from touchline.core.errors import InputError
from touchline.core.live.addresses import address_of
from touchline.core.live.connection import OPTIONS, TIMEOUTS, connect
from touchline.core.live.decoding import Decoder
from touchline.core.live.feed import Feed, FeedSpec
from touchline.core.live.hls import RESTARTED, client_for, playlist_shift
from touchline.core.media.writer import write_video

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


def pictures_of(feed):
    """With the time of the packet that completes each."""
    decoder, deadline = None, time.monotonic() + 60
    while time.monotonic() < deadline:
        if arrival := feed.take(0.1):
            decoder = decoder if decoder and decoder.coding is arrival.coding else Decoder(arrival.coding)
            yield from ((arrival.time, frame, decoder) for frame in decoder.decode(arrival.packet))


def encoded(path, start=0, width=80, codec="libx264", aspect=1, **muxing):
    """Two seconds, whose timestamps begin at `start`."""

    def prepare(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(aspect)

    plain = write_numbered(path.with_suffix(".nut"), np.arange(50) / 25, codec, size=(width, 48), prepare=prepare)
    with av.open(plain) as source, av.open(path, "w", options={"output_ts_offset": str(start), **muxing}) as target:
        stream = target.add_stream_from_template(source.streams[0])
        for packet in (each for each in source.demux() if each.size):
            packet.stream = stream
            target.mux(packet)
    return path.read_bytes()


def dated(name, seconds):
    date = datetime.datetime.fromtimestamp(seconds, datetime.UTC).isoformat()
    return f"#EXT-X-PROGRAM-DATE-TIME:{date}\n#EXTINF:2,\n{name}\n".encode()


@pytest.mark.parametrize(
    ("start", "sequence", "tags"),
    [(0, 101, ""), (32, 101, "#EXT-X-DISCONTINUITY\n"), (32, 0, "")],
    ids=["timestamps", "discontinuity", "sequence"],
)
def test_a_restarted_hls_encoder_is_dated_anew(tmp_path, monkeypatch, start, sequence, tags):
    monkeypatch.setitem(OPTIONS["hls"], "m3u8_hold_counters", "1000")
    monkeypatch.setattr("touchline.core.live.feed.SETTLING", 0)
    epoch, head = time.time() - 25, HEAD + "#EXT-X-MEDIA-SEQUENCE:{}\n{}"
    files = {"/a.ts": encoded(tmp_path / "a.ts", 30), "/b.ts": encoded(tmp_path / "b.ts", start, 160)}
    files["/a.m3u8"] = head.format(100, "").encode() + dated("a.ts", epoch + 10)
    with serving(files) as server, closing(Feed(FeedSpec(address_of(f"http://{server.host}/a.m3u8"), epoch))) as feed:
        pictures = pictures_of(feed)
        assert 10 <= next(pictures)[0] < 12.5
        files["/a.m3u8"] = head.format(sequence, tags).encode() + dated("b.ts", epoch + 22)
        assert 22 <= next(at for at, frame, _ in pictures if frame.width == 160) < 24.5
        assert feed.lateness < feed.now - 20


def test_fragmented_mp4_that_returns_at_another_size_is_decoded_by_its_new_header(tmp_path, monkeypatch):
    monkeypatch.setitem(OPTIONS["hls"], "m3u8_hold_counters", "1000")

    def publish(width, tags):
        content = encoded(tmp_path / f"{width}.mp4", width=width, movflags="empty_moov+default_base_moof+skip_trailer")
        cut = content.index(b"moof") - 4
        files["/init.mp4"], files[f"/{width}.m4s"] = content[:cut], content[cut:]
        files["/a.m3u8"] = playlist(f"{width}.m4s", f'{tags}#EXT-X-MAP:URI="init.mp4"\n')

    files = {}
    publish(80, "")
    with serving(files) as server, closing(Feed(FeedSpec(address_of(f"http://{server.host}/a.m3u8"), 0))) as feed:
        pictures = pictures_of(feed)
        next(pictures)
        publish(160, "#EXT-X-MEDIA-SEQUENCE:1\n#EXT-X-DISCONTINUITY\n")
        wide = (number_in(frame.to_ndarray(format="bgr24")) for _, frame, _ in pictures if frame.width == 160)
        assert list(islice(wide, 30)) == list(range(30))


def test_a_stale_playlist_or_an_old_discontinuity_is_no_restart():
    with serving({}) as server, client_for(address_of(f"http://{server.host}/a")) as client:
        for sequence, problem in [(9, None), (8, None), (10, None), (0, RESTARTED)]:
            tags = f"#EXT-X-MEDIA-SEQUENCE:{sequence}\n#EXT-X-DISCONTINUITY\n#EXTINF:2,\na.ts\n"
            server.files["/a"] = playlist("b.ts", tags)
            client.open(client.url, 0, {})
            assert client.problem == problem


@contextmanager
def sent_by_udp(content):
    """The sender repeats its `content`, at about ten times its speed."""
    [port], done, sender = free_ports(1), Event(), SimpleNamespace(content=content)

    def send():
        with socket.socket(type=socket.SOCK_DGRAM) as link:
            while not done.wait(0.2):
                content = sender.content
                for start in range(0, len(content), 1316):
                    link.sendto(content[start : start + 1316], ("127.0.0.1", port))

    Thread(target=send, daemon=True).start()
    try:
        with closing(Feed(FeedSpec(address_of(f"udp://127.0.0.1:{port}"), 0))) as feed:
            yield sender, feed
    finally:
        done.set()


@pytest.mark.parametrize("change", [{"codec": "libx265"}, {"mpegts_start_pid": "300"}, {"aspect": 2}], ids=str)
def test_a_udp_sender_that_changes_without_a_pause_is_followed(tmp_path, change):
    with sent_by_udp(encoded(tmp_path / "a.ts")) as (sender, feed):
        pictures = pictures_of(feed)
        next(pictures)
        sender.content = encoded(tmp_path / "b.ts", width=160, **change)
        decoder = next(decoder for _, frame, decoder in pictures if frame.width == 160)
        assert decoder.aspect == change.get("aspect", 1)


@pytest.mark.servers
def test_a_udp_feed_that_is_joined_long_before_its_key_frame_has_the_size_that_recording_needs(tmp_path):
    frames = ((number / 10, np.full((48, 80, 3), number, np.uint8)) for number in range(80))
    write_video(tmp_path / "a.mp4", frames, 10, {"g": "80", "sc_threshold": "0"})
    with sending(tmp_path / "a.mp4", url := f"udp://127.0.0.1:{free_ports(1)[0]}"):
        time.sleep(1.5)
        with connect(address_of(url)) as container:
            assert container.streams.video[0].width == 80


def test_sound_does_not_keep_a_camera_connected_whose_pictures_have_stopped(tmp_path, monkeypatch):
    monkeypatch.setitem(TIMEOUTS, "udp", (8, 1))
    video = write_numbered(tmp_path / "a.mp4", np.arange(50) / 25, size=(80, 48))
    content = with_sound(video, tmp_path / "a.ts", np.zeros(96_000)).read_bytes()
    packets = np.frombuffer(content, np.uint8).reshape(-1, 188)
    with sent_by_udp(content) as (sender, feed):
        next(pictures_of(feed))
        sender.content = packets[(packets[:, 1] & 0x1F != 1) | (packets[:, 2] != 0)].tobytes()  # All but PID 256.
        until(lambda: feed.problem, 30, 0.01)
