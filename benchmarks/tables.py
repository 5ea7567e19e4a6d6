"""The closing Markdown tables."""

import re
from collections.abc import Iterable, Sequence

from .bench import Row

MATCHES = 100


def print_head(*titles: str) -> None:
    print(f"\n| {' | '.join(titles)} |\n" + "| --- " * len(titles) + "|")


def _print_table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    if lines := [f"| {' | '.join(map(str, row))} |" for row in rows]:
        print_head(*head)
        print(*lines, sep="\n")


def print_gaps(rows: list[Row]) -> None:
    head = ["Feature", "Through", "Input", "Time", "CPU", "Peak MB", "Limit", "Times the limit", "Times the peer"]
    _print_table(head, map(_cells, sorted(rows, key=lambda row: (-_gap(row), row.name))))


def print_sizing(rows: list[Row]) -> None:
    """From the longest run of each kind of camera. Its CPU time includes starting, fusion and the second pass."""
    runs = [
        (int(found[2]), found[1], row.cost)
        for row in rows
        if row[:2] == ("run", "command") and (found := re.fullmatch(r"two (.+) cameras, (\d+) s", row.given))
    ]
    longest = {kind: (seconds, cost) for seconds, kind, cost in sorted(runs, key=lambda run: run[0])}
    head = ["Camera", "Measured on", "Cameras a core in real time", "MB a camera", "MB a match of two cameras"]
    cells = []
    for kind, (seconds, cost) in longest.items():
        needs = f"{MATCHES * cost.cpu / seconds:.0f} cores, {MATCHES * cost.megabytes / 1000:.0f} GB"
        memory = [cost.largest["ray::CameraActor"], round(cost.megabytes)]
        cells.append([kind, f"{seconds} s", f"{2 * seconds / cost.cpu:.2f}", *memory, needs])
    _print_table([*head, f"{MATCHES} such matches at once"], cells)


def _gap(row: Row) -> float:
    return row.cost.seconds / row.beside[0][1] if row.beside else 0


def _cells(row: Row) -> list[str]:
    cost = row.cost
    taken = _duration(cost.seconds) + f" (first {_duration(cost.first)})" * bool(cost.first)
    used = [_duration(cost.cpu), f"{cost.megabytes:.0f}"] if cost.megabytes else ["", ""]
    limit = [f"{row.beside[0][0]}: {_duration(row.beside[0][1])}", f"{_gap(row):.2f}"] if row.beside else ["", ""]
    peers = "; ".join(
        f"{cost.seconds / seconds:.2f} ({name}: {_duration(seconds)})" for name, seconds in row.beside[1:]
    )
    return [f"`{row.name}`", row.interface, row.given, taken, *used, *limit, peers]


def _duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"
