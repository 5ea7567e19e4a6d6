"""`touchline serve` under load, on a simulated 90-minute result. The clients share the server's cores."""

import asyncio
import os
import random
import shutil
import time
from collections.abc import Callable

import aiohttp
import numpy as np

from .bench import Bench
from .results import repeated
from .serving import server
from .tables import print_head

MATCH_SECONDS = 5400
CLIENTS, SOCKETS = 20, 50
MATCHES_TOUCHED = (25, 100, 200, 400)
OFFLINE = [f"--disable-{each}" for each in ("background-networking", "component-update", "sync", "quic")]
OFFLINE += ["--no-first-run"]
FRAME_TIMES = """async (seconds) => {
    const times = [];
    while (!(times.at(-1) - times[0] > 1000 * seconds)) times.push(await new Promise(requestAnimationFrame));
    return times;
}"""
# Times are random, and the server keeps no replies.
ASKS: dict[str, Callable[[], str]] = {
    "`frame`": lambda: f"frame?time={random.uniform(0, MATCH_SECONDS):.2f}",
    "Positions PNG": lambda: f"overlays/positions.png?time={random.uniform(0, MATCH_SECONDS):.2f}",
    "Whole-match heat map": lambda: (
        f"overlays/heatmap.png?time={MATCH_SECONDS - random.uniform(0, 30):.2f}"
        + random.choice(["", "&team=a", "&team=b", f"&id={random.randint(1, 22)}"])
    ),
}


def latency(bench: Bench) -> None:
    """Each client asks again as soon as it is answered, for the first of `--seconds`, on a server just started."""
    print_head("Request", "Open sockets", "Requests a second", "Median ms", "p99 ms", "Slowest ms")
    store = repeated(bench, MATCH_SECONDS).parent  # Unlike one result, a folder of them is not read ahead.
    with server(store) as (_, address):
        for sockets in [0, SOCKETS] * bench.rounds:
            asyncio.run(_measure(f"http://{address}/api/matches/repeated-{MATCH_SECONDS}", sockets, bench.lengths[0]))


def memory(bench: Bench) -> None:
    """Lists the store, and asks each match for a frame and ten minutes of heat map."""
    store = bench.work / "store"
    shutil.rmtree(store, ignore_errors=True)
    for number in range(MATCHES_TOUCHED[-1]):
        shutil.copytree(repeated(bench, MATCH_SECONDS), store / f"m{number}", copy_function=os.link)
    with server(store) as (process, address):
        for first, end in zip([0, *MATCHES_TOUCHED], MATCHES_TOUCHED, strict=False):
            asks = ("frame?time=100", "overlays/heatmap.png?end=600")
            paths = [f"/api/matches/m{number}/{ask}" for number in range(first, end) for ask in asks]
            asyncio.run(_fetch_all(f"http://{address}", ["/api/matches?limit=500", "/api/events", *paths]))
            # Without libraries' pages, whose share depends on what else is running.
            usage = [each.memory_info() for each in [process, *process.children(recursive=True)]]
            held = sum(each.rss - each.shared for each in usage)
            print(f"After {end} matches: {held / 1e6:.0f} MB in all processes", flush=True)


def overlay(bench: Bench) -> None:
    """The trails page at 1080p in headless Chromium, which draws in software and at most 60 times a second."""
    from playwright.sync_api import sync_playwright

    with server(repeated(bench, MATCH_SECONDS)) as (_, address), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        page = browser.new_page(viewport={"width": 1920, "height": 1080})
        for size in (32, 100):
            page.goto(f"http://{address}/overlay/repeated-{MATCH_SECONDS}/trails?start=60&size={size}")
            page.wait_for_selector("[data-state=shown]", state="attached")
            gaps = np.diff(page.evaluate(FRAME_TIMES, bench.lengths[0]))
            print(f"size={size}: {1000 / gaps.mean():.1f} frames/s, longest gap {gaps.max():.0f} ms", flush=True)


async def _measure(match: str, sockets: int, seconds: float) -> None:
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), raise_for_status=True) as session:
        heard = [0] * sockets
        listeners = [asyncio.create_task(_listen(session, match, heard, index)) for index in range(sockets)]
        began = time.perf_counter()
        for name, ask in ASKS.items():
            end = time.perf_counter() + seconds
            waits = np.concatenate(await asyncio.gather(*(_client(session, match, ask, end) for _ in range(CLIENTS))))
            figures = " | ".join(f"{1000 * each:.0f}" for each in np.percentile(waits, [50, 99, 100]))
            print(f"| {name} | {sockets} | {len(waits) / seconds:.0f} | {figures} |", flush=True)
        if sockets:
            print(
                f"| Ticks on the slowest socket | {sockets} | {min(heard) / (time.perf_counter() - began):.0f} | | | |"
            )
        for listener in listeners:
            listener.cancel()


async def _client(session: aiohttp.ClientSession, match: str, ask: Callable[[], str], end: float) -> list[float]:
    waits = []
    while (began := time.perf_counter()) < end:
        async with session.get(f"{match}/{ask()}") as reply:
            await reply.read()
        waits.append(time.perf_counter() - began)
    return waits


async def _listen(session: aiohttp.ClientSession, match: str, heard: list[int], index: int) -> None:
    """Offers compression, as browsers do."""
    async with session.ws_connect(
        f"{match}/live?start={random.uniform(0, MATCH_SECONDS - 600)}", compress=15
    ) as socket:
        async for message in socket:
            heard[index] += message.data.count('"tracks"')


async def _fetch_all(url: str, paths: list[str]) -> None:
    async with aiohttp.ClientSession(url, connector=aiohttp.TCPConnector(limit=4), raise_for_status=True) as session:

        async def fetch(path: str) -> None:
            async with session.get(path) as reply:
                await reply.read()

        await asyncio.gather(*map(fetch, paths))
