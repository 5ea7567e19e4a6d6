"""Each route of `touchline serve` for one client, beside a bare server that sends as many bytes."""

import json
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

import psutil
from websockets.sync.client import connect

from tests.servers import free_ports, running, until

from . import yardsticks
from .bench import Bench
from .measuring import TOUCHLINE, Cost, Job
from .rendering import filmed
from .results import repeated

ARROW = {"Accept": "application/vnd.apache.arrow.stream"}
SITE = ("/", "/docs", "/healthz", "/metrics", "/api/matches", "/api/events")
MOST_REQUESTS, ENOUGH_SECONDS = 30, 0.2
Ask = Callable[[], object]


class Client:
    def __init__(self, address: str) -> None:
        self._address, self._connection = address, HTTPConnection(address, timeout=120)
        self.last_size = 0

    def send(self, method: str, path: str, body: str | None = None, headers: dict[str, str] | None = None) -> bytes:
        self._connection.request(method, path, body, headers or {})
        reply = self._connection.getresponse()
        content = reply.read()
        if reply.status >= 400:
            raise RuntimeError(f"{reply.status} for {path}: {content[:300]!r}")
        self.last_size = len(content)
        return content

    def get(self, path: str, headers: dict[str, str] | None = None) -> bytes:
        return self.send("GET", path, None, headers)

    def listen(self, path: str) -> None:
        """Opens a socket, and waits for its first message."""
        with connect(f"ws://{self._address}{path}", max_size=None, compression=None, proxy=None) as socket:
            self.last_size = len(socket.recv())

    def correct(self, match: str) -> None:
        """Names somebody, and undoes it."""
        tracks = json.loads(self.get(f"{match}/frame?time=1"))["tracks"]
        edit = {"kind": "name", "id": max(each["id"] for each in tracks), "name": "A"}
        made = self.send("POST", f"{match}/corrections", json.dumps(edit), {"Content-Type": "application/json"})
        self.send("DELETE", f"{match}/corrections/{json.loads(made)['key']}")

    def close(self) -> None:
        """Servers drop an idle connection. The next request opens another."""
        self._connection.close()


def speed(bench: Bench) -> None:
    results, video = [repeated(bench, seconds) for seconds in bench.lengths], filmed(bench)
    if not bench.rounds:
        return
    [port] = free_ports(1)
    with running(*yardsticks.command("reply", port)), server(video.parent, "--media", bench.work) as (_, address):
        client, bare = Client(address), Client(f"127.0.0.1:{port}")
        until(lambda: Client(f"127.0.0.1:{port}").get("/1"))
        asks = {"a small store": site_routes(client)}
        for result, seconds in zip(results, bench.lengths, strict=True):
            asks[f"a result of {seconds} s"] = match_routes(client, result.name, seconds)
        for seconds in (1, 6):
            clip = f"/api/matches/{video.name}/video.mp4?camera=left&start=0&end={seconds}"
            asks[f"{seconds} s of video"] = {"video.mp4": partial(client.get, clip)}
        for given, routes in asks.items():
            for name, ask in routes.items():
                limit = request("A bare reply", partial(_as_much, client, bare, name), bare)
                bench.compare(given, [request(name, ask, client)], [limit], once=True)


def site_routes(client: Client) -> dict[str, Ask]:
    return {path: partial(client.get, path) for path in SITE}


def match_routes(client: Client, name: str, seconds: int) -> dict[str, Ask]:
    """Ranges are the longest that each route allows, as far as the match holds them."""
    match, middle = f"/api/matches/{name}", seconds / 4
    minute, quarter = (f"start={middle}&end={middle + length}" for length in (60, 900))
    paths = [f"frame?time={middle}", f"frames?{minute}", f"tracks?{minute}", f"boxes?{minute}", "events", "shots"]
    paths += [f"overlays/{view}.png?time={middle}" for view in ("positions", "trails")]
    paths += [
        "overlays/heatmap.png",
        "overlays",
        "sound",
        "stats",
        "possession",
        "report.html",
        "corrections",
        "footage",
    ]
    return {
        "the match": partial(client.get, match),
        **{path.partition("?")[0]: partial(client.get, f"{match}/{path}") for path in paths},
        "tracks as Arrow": partial(client.get, f"{match}/tracks?{quarter}", ARROW),
        "the overlay page": partial(client.get, f"/overlay/{name}/trails"),
        "live": partial(client.listen, f"{match}/live?start={middle}&history=4"),
        "correction": partial(client.correct, match),
    }


def request(name: str, ask: Ask, client: Client) -> Job:
    """Its cost is the median of the requests after the first."""

    def measure() -> Cost:
        waits: list[float] = []
        with closing(client):
            while len(waits) < MOST_REQUESTS and sum(waits[1:]) < ENOUGH_SECONDS:
                began = time.perf_counter()
                ask()
                waits.append(time.perf_counter() - began)
        return Cost(median(waits[1:]), first=waits[0])

    return Job(name, "WebSocket" if name == "live" else "HTTP", measure)


@contextmanager
def server(store: Path | str, *options: Path | str) -> Iterator[tuple[psutil.Process, str]]:
    """With its host and port."""
    with psutil.Popen(
        [TOUCHLINE, "serve", store, "--port", "0", *options], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process, next(url[1] for line in process.stdout if (url := re.search(r"http://([\d.:]+)", line)))
        finally:
            process.terminate()


def _as_much(client: Client, bare: Client, name: str) -> None:
    (bare.listen if name == "live" else bare.get)(f"/{client.last_size}")
