"""Real servers on loopback: MediaMTX fed by FFmpeg, and SeaweedFS."""

import itertools
import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread

PASSWORD = "hunter2-secret"
WEED_PORTS = [f"-{part}.port{kind}" for part in ("s3", "master", "volume", "filer") for kind in ("", ".grpc")]
WEED_QUIET = ["-master.telemetry=false", "-s3.port.iceberg=0", "-master.volumeSizeLimitMB=64", "-master.raftHashicorp"]
# Below those that the system hands out, so that no other program takes one before its server is up. RTP uses two.
PORTS = (20_000 + (os.getpid() * 200 + step) % 12_000 for step in itertools.count(0, 2))


def free_ports(count):
    return list(itertools.islice(filter(is_free, PORTS), count))


def is_free(port):
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True
    return False


def until(check, timeout=120, interval=0.1):
    """The first true value of `check`, which may also fail meanwhile."""
    deadline, error = time.monotonic() + timeout, None
    while time.monotonic() < deadline:
        try:
            if value := check():
                return value
        except Exception as raised:
            error = raised
        time.sleep(interval)
    raise TimeoutError(f"{check} did not come true") from error


@contextmanager
def running(*command, **options):
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(list(map(str, command)), **quiet | options) as process:
        try:
            yield process
        finally:
            process.kill()


def sending(video, url, *options):
    """A camera: the file in a loop, in real time, with nothing encoded."""
    container = ["-f", "rtsp", "-rtsp_transport", "tcp"] if url.startswith("rtsp") else ["-f", "mpegts"]
    return running("ffmpeg", "-re", "-stream_loop", "-1", *options, "-i", video, "-c", "copy", *container, url)


@dataclass
class MediaServer:
    rtsp: int
    hls: int
    srt: int

    def camera(self, video, path, *options):
        return sending(video, f"rtsp://127.0.0.1:{self.rtsp}/{path}", *options)

    def url(self, path, protocol="rtsp"):
        return {
            "rtsp": f"rtsp://viewer:{PASSWORD}@127.0.0.1:{self.rtsp}/{path}",
            "hls": f"http://viewer:{PASSWORD}@127.0.0.1:{self.hls}/{path}/index.m3u8",
            "srt": f"srt://127.0.0.1:{self.srt}?streamid=read:{path}:viewer:{PASSWORD}",
        }[protocol]


@contextmanager
def media_server(folder: Path):
    server = MediaServer(*free_ports(3))
    settings = {
        **{f"{name}Address": f"127.0.0.1:{port}" for name, port in vars(server).items()},
        **dict.fromkeys(["rtmp", "webrtc"], False),
        "rtspTransports": ["tcp"],
        "hlsVariant": "mpegts",
        "authInternalUsers": [
            {"user": "any", "permissions": [{"action": "publish"}]},
            {"user": "viewer", "pass": PASSWORD, "permissions": [{"action": "read"}]},
        ],
        "paths": {"all_others": {}},
    }
    (folder / "mediamtx.yml").write_text(json.dumps(settings))
    with running("mediamtx", "mediamtx.yml", cwd=folder):
        until(lambda: socket.create_connection(("127.0.0.1", server.rtsp)).close() is None, 20)
        yield server


class Gate:
    """A TCP relay to a server on loopback. Shut, it drops every connection, as an outage does."""

    def __init__(self, port):
        self._target, self._listener, self._links = port, socket.create_server(("127.0.0.1", 0)), set()
        self.port, self.is_open, self.bytes_served = self._listener.getsockname()[1], True, 0
        Thread(target=self._accept, daemon=True).start()

    def shut(self):
        self.is_open = False
        for link in list(self._links):
            with suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        while True:
            near = self._listener.accept()[0]
            with suppress(OSError):
                if self.is_open:
                    far = socket.create_connection(("127.0.0.1", self._target))
                    for link in (near, far):
                        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    Thread(target=self._relay, args=(near, far, False), daemon=True).start()
                    Thread(target=self._relay, args=(far, near, True), daemon=True).start()
                    continue
            near.close()

    def _relay(self, source, sink, served):
        self._links.add(source)
        with suppress(OSError), source:
            while chunk := source.recv(1 << 18):
                self.bytes_served += len(chunk) * served
                sink.sendall(chunk)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
        self._links.discard(source)


@contextmanager
def s3_server(folder: Path):
    """With the bucket `matches`, and the environment set to reach it through the gate that is given."""
    from unittest import mock

    from touchline.core.s3 import S3Path

    ports = free_ports(len(WEED_PORTS))
    gate, options = Gate(ports[0]), [f"{name}={port}" for name, port in zip(WEED_PORTS, ports, strict=True)]
    settings = {"ENDPOINT_URL": f"http://127.0.0.1:{gate.port}", "ACCESS_KEY_ID": "k", "SECRET_ACCESS_KEY": "s"}
    command = ["weed", "server", "-s3", f"-dir={folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", *options, *WEED_QUIET]
    with (
        mock.patch.dict(os.environ, {f"AWS_{name}": value for name, value in settings.items()}),
        running(*command, cwd=folder),
    ):
        until(lambda: S3Path("matches")._call(lambda client: client.create_bucket(Bucket="matches")), 90)
        until(lambda: S3Path("matches", "ready").request("put_object", Body=b"1"), 90)
        yield gate


def upload(folder: Path, location: str):
    from touchline.core.store.folder import Folder

    for path in (each for each in folder.rglob("*") if each.is_file()):
        Folder.at(location).write_bytes(path.relative_to(folder).as_posix(), path.read_bytes())
