"""The app beside a run, in a process of its own on the driver's machine, where the newest tracks are."""

import multiprocessing
import os
import signal
import socket
from threading import Thread
from typing import Self

from .listening import Address, web_server
from .settings import Settings, Tokens


class ServerBeside:
    def __init__(self, result: str, tokens: Tokens | None, address: Address) -> None:
        self._address, self._socket = address, address.listen()
        self._process = multiprocessing.get_context("spawn").Process(target=_serve, args=(result, tokens, self._socket))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()
        if self._process.pid:
            self._process.kill()
            self._process.join()

    def start(self) -> None:
        if not self._process.pid:
            self._process.start()
            print(f"Serving at {self._address.url}/", flush=True)


def _serve(result: str, tokens: Tokens | None, listening: socket.socket) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the run's to answer.
    import cv2

    from .app import create_app
    from .footage import own_footage

    cv2.setNumThreads(1)
    server = web_server(create_app(Settings(result, tokens, own_footage(result))))
    Thread(target=server.run, args=[[listening]], daemon=True).start()
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
