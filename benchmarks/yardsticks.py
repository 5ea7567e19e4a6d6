"""Physical limits and peers, each a process that imports only what it needs: `python -m benchmarks.yardsticks NAME`."""

import sys
from collections import deque
from pathlib import Path
from typing import Any


def command(name: str, *arguments: str | Path | int) -> list[str]:
    return [sys.executable, "-m", __name__, name, *map(str, arguments)]


def decode(video: str | Path, frames: str | None = None) -> None:
    """The pictures and the sound, on one thread."""
    from itertools import islice

    import av

    with av.open(video) as container:
        for stream in (streams := [*container.streams.video, *container.streams.audio]):
            stream.codec_context.thread_count = 1
        deque(islice(container.decode(*streams), int(frames) if frames else None), 0)


def recode(video: str | Path, out: str | Path) -> None:
    """The pictures, with the encoder and the options that `render` uses."""
    import av
    from touchline.core.media.writer import ALPHA_CODECS

    codec, layout, options = ALPHA_CODECS.get(
        Path(out).suffix, ("libx264", "yuv420p", {"preset": "veryfast", "crf": "20"})
    )
    with av.open(video) as source, av.open(out, "w") as target:
        given = source.streams.video[0]
        stream: Any = target.add_stream(codec, 25, options, width=given.width, height=given.height, pix_fmt=layout)
        given.thread_type = stream.thread_type = "AUTO"
        for frame in source.decode(given):
            frame.pict_type = av.video.frame.PictureType.NONE
            target.mux(stream.encode(frame))
        target.mux(stream.encode())


def read(*tables: str | Path) -> None:
    from pyarrow import csv, parquet

    for table in map(Path, tables):
        csv.read_csv(table) if table.suffix == ".csv" else parquet.ParquetFile(next(table.iterdir())).read()


def start_ray() -> None:
    from touchline.graph.runtime import ray_session

    with ray_session(None):
        import ray

        ray.get(ray.remote(lambda: None).remote())


def reply(port: str) -> None:
    """Answers `/N`, over HTTP or a WebSocket, with N bytes."""
    import uvicorn

    async def app(scope: dict[str, Any], receive: Any, send: Any) -> None:
        body = bytes(int(scope["path"][1:]))
        if scope["type"] == "http":
            await send({"type": "http.response.start", "status": 200})
            await send({"type": "http.response.body", "body": body})
        else:
            await receive()
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.send", "bytes": body})
            await receive()

    uvicorn.run(app, port=int(port), lifespan="off", log_level="error")


def scenedetect(video: str) -> None:
    from scenedetect import ContentDetector, detect

    detect(video, ContentDetector(), backend="pyav")


def kloppy(epts: str) -> None:
    import warnings

    from kloppy import metrica

    with warnings.catch_warnings(action="ignore"):
        metrica.load_tracking_epts(f"{epts}/metadata.xml", f"{epts}/tracking.txt")


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
