"""Where a server listens, and for how long."""

import os
import signal
import socket
import sys
import time
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from getpass import getuser
from ipaddress import ip_address
from pathlib import Path
from tempfile import gettempdir
from threading import Thread
from typing import Any, NamedTuple

import uvicorn
from filelock import FileLock, Timeout
from starlette.types import ASGIApp

from ..core.errors import InputError, RunError
from .limits import BODY_BYTES

SHARES_PORTS = sys.platform == "linux"  # Elsewhere one listener gets all of a port's connections.


class Address(NamedTuple):
    host: str
    port: int

    @property
    def url(self) -> str:
        host = socket.gethostname() if ip_address(self.host).is_unspecified else self.host
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"

    def listen(self, shared: bool = False) -> socket.socket:
        """The system spreads the connections to a `shared` port over those who listen there."""
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        return socket.create_server(tuple(self), family=family, backlog=1024, reuse_port=shared and SHARES_PORTS)


def free_address(host: str, port: int) -> Address:
    """Checked before anything slow starts. Port 0 becomes one that is free."""
    try:
        numeric = ip_address("127.0.0.1" if host.lower() == "localhost" else host)
    except ValueError:
        raise InputError(f"--host must be an IP address of this machine, or 0.0.0.0 for all, not {host!r}") from None
    try:
        with Address(str(numeric), port).listen() as probe:
            return Address(str(numeric), probe.getsockname()[1])
    except (OSError, OverflowError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise InputError(f"cannot listen on {host} port {port}: {reason}; choose another --port") from None


@contextmanager
def sole_use_of(address: Address) -> Iterator[None]:
    """Replicas share their port, so the system would let a second server in on it unnoticed."""
    lock = FileLock(Path(gettempdir()) / f"touchline-{getuser()}-port-{address.port}.lock")
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        raise InputError(f"another Touchline is serving on port {address.port}; choose another --port") from None
    with held:
        yield


def web_server(app: ASGIApp) -> uvicorn.Server:
    # Below the level of errors, uvicorn logs URLs, which may hold a token.
    quiet: dict[str, Any] = {"log_level": "error", "log_config": None, "access_log": False}
    sockets: dict[str, Any] = {"ws_max_size": BODY_BYTES, "ws_per_message_deflate": False}
    return uvicorn.Server(uvicorn.Config(app, timeout_keep_alive=75, timeout_graceful_shutdown=1, **quiet, **sockets))


@contextmanager
def serving_in_thread(app: ASGIApp, address: Address) -> Iterator[None]:
    """For an app with one user, which Ray would only make slow to start."""
    server = web_server(app)
    thread = Thread(target=server.run, args=[[address.listen()]], daemon=True)
    thread.start()
    try:
        while not server.started:
            thread.join(0.01)
            if not thread.is_alive():
                raise RunError(f"the server did not start on {address.url}")
        yield
    finally:
        server.should_exit = True
        thread.join()


def open_in_browser(url: str) -> None:
    """Only for a person at a desktop. Without one, `webbrowser` would start a text browser in the terminal."""
    if sys.stdout.isatty() and (sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)):
        Thread(target=webbrowser.open, args=[url], daemon=True).start()


def wait_until_stopped(greeting: str) -> None:
    """Greet, then return on Ctrl-C or SIGTERM. Ray's own handler would drain for long and exit with an error."""
    stops = (signal.SIGINT, signal.SIGTERM)
    for stop in stops:
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        print(greeting, flush=True)
        while True:
            time.sleep(0.2)  # A signal that lands on another thread does not wake this one.
    for stop in stops:
        signal.signal(stop, signal.SIG_IGN)  # A second one must not cut the clean-up short.
