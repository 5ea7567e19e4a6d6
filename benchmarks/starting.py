"""What comes before a first match: `--help`, `demo`, `init` and `calibrate`."""

import sys

from . import yardsticks
from .bench import Bench
from .footage import FULL_HD, match_of, videos_of
from .measuring import commands, touchline


def speed(bench: Bench) -> None:
    bench.compare("nothing", [touchline("--help", "--help")], [commands("Starting Python", [sys.executable, "-c", ""])])
    demo = touchline("demo", "demo", "--no-serve", "--out", bench.out / "demo")
    bench.compare("its own match", [demo], [commands("Starting Ray", yardsticks.command("start_ray"))])
    for seconds in bench.lengths:
        given, match = f"two {FULL_HD.title} cameras, {seconds} s", match_of(bench, seconds)
        videos, bare = videos_of(match), match.with_name("no-points.toml")
        bare.write_text("".join(line for line in match.read_text().splitlines(True) if not line.startswith("points")))
        init = touchline("init", "init", *videos, "--out", bench.out / "match.toml")
        bench.compare(
            given, [init], [commands("Decoding a frame", *(yardsticks.command("decode", v, 1) for v in videos))]
        )
        matches = {"calibrate": match, "calibrate, no points": bare}
        bench.compare(
            given,
            [touchline(name, "calibrate", each, "--out", bench.out) for name, each in matches.items()],
            [commands("Decoding 10 s", *(yardsticks.command("decode", video, 250) for video in videos))],
        )
