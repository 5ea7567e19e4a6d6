"""Two cameras and a programme, run from S3 to S3, then served and exported.

The bucket is kept under `--work`. A result that it holds is not run again unless `--only run` asks for that.
"""

import json
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest import mock

import boto3
from botocore.config import Config
from touchline.core.store.folder import Folder

from tests.servers import WEED_PORTS, WEED_QUIET, free_ports, running, until

from .bench import Bench
from .footage import televised
from .measuring import Cost, Job, touchline, watching
from .results import FORMATS, drawing, exporting
from .serving import Client, match_routes, request, server, site_routes

BUCKET = "matches"


def steps(bench: Bench) -> None:
    with _s3_server(bench.work / "s3") as s3:
        for seconds in bench.lengths:
            given, result = f"a match of {seconds} s on S3", f"s3://{BUCKET}/results/{seconds}"
            _run(bench, given, _uploaded(bench, seconds, s3), result)
            jobs = [Job("serve", "command", partial(_serve, replace(bench, only=""), given, result, seconds))]
            jobs += [exporting(result, form, bench.out)[0] for form in FORMATS]
            bench.compare(given, [*jobs, drawing(result, "heatmap", bench.out / "heat.png")[0]], once=True)


def _run(bench: Bench, given: str, match: str, result: str) -> None:
    folder = Folder.at(result)
    earlier = folder.read_json("run.json") or {}
    run = touchline("run" if earlier.get("published", True) else "run, resumed", "run", match, "--out", result)

    def measure() -> Cost:
        if earlier.get("published"):
            Folder.at(str(folder.location.parent)).remove(folder.location.name)
        cost, record = run.measure(), folder.read_json("run.json")
        print(json.dumps({"MB": cost.largest} | {key: record[key] for key in ("timings", "summary", "warnings")}))
        return cost

    if bench.only == "run" or not earlier.get("published"):
        bench.compare(given, [run._replace(measure=measure)], once=True)


def _serve(bench: Bench, given: str, result: str, seconds: int) -> Cost:
    """From the server's start, through a few requests to each route."""
    began = time.perf_counter()
    with server(result) as (process, address), watching([process.pid]) as cost:
        client = Client(address)
        for name, ask in (site_routes(client) | match_routes(client, str(seconds), seconds)).items():
            bench.compare(given, [request(name, ask, client)], once=True)
    cost.seconds = time.perf_counter() - began
    return cost


def _uploaded(bench: Bench, seconds: int, s3: Any) -> str:
    prefix = f"archive/{seconds}"
    if not Folder.at(f"s3://{BUCKET}/{prefix}").has("match.toml"):
        with TemporaryDirectory(dir=bench.work) as folder:
            match = televised(bench, seconds, Path(folder))
            for path in sorted(match.parent.iterdir(), key=lambda path: path == match):  # The match file comes last.
                s3.upload_file(str(path), BUCKET, f"{prefix}/{path.name}")
                path.unlink()
    return f"s3://{BUCKET}/{prefix}/match.toml"


@contextmanager
def _s3_server(folder: Path) -> Iterator[Any]:
    """SeaweedFS with room for a match. What it holds outlasts it."""
    folder.mkdir(exist_ok=True)
    for state in folder.glob("m[0-9]*"):  # Of earlier masters, by port.
        shutil.rmtree(state)
    ports = free_ports(len(WEED_PORTS))
    options = [f"{name}={port}" for name, port in zip(WEED_PORTS, ports, strict=True)]
    options += [*WEED_QUIET, "-master.volumeSizeLimitMB=4096", "-volume.max=64"]
    settings = {"ENDPOINT_URL": f"http://127.0.0.1:{ports[0]}", "ACCESS_KEY_ID": "k", "SECRET_ACCESS_KEY": "s"}
    command = ["weed", "server", "-s3", f"-dir={folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", *options]
    with (
        mock.patch.dict(os.environ, {f"AWS_{name}": value for name, value in settings.items()}),
        running(*command, cwd=folder),
    ):
        s3 = boto3.client(
            "s3", config=Config(request_checksum_calculation="when_required", s3={"payload_signing_enabled": False})
        )
        if not until(s3.list_buckets)["Buckets"]:
            s3.create_bucket(Bucket=BUCKET)
        until(lambda: s3.put_object(Bucket=BUCKET, Key="ready", Body=bytes(1 << 20)))
        yield s3
