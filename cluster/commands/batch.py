"""Run every match.toml under a folder or S3 prefix, and index every broadcast that none names."""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from typing import TYPE_CHECKING

from .options import CAMERA_OPTIONS, add_camera_options, add_run_options, count, run_options

if TYPE_CHECKING:
    from ..batch import Entry


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("archive", metavar="ARCHIVE", help="a folder or s3:// prefix")
    add_run_options(parser, "STORE")
    add_camera_options(parser)
    parser.add_argument(
        "--only",
        action="append",
        default=[],
        metavar="PATTERN",
        help="paths under ARCHIVE, with * and ?; may be repeated",
    )
    parser.add_argument("--dry-run", action="store_true", help="say what would be run, and write nothing")
    parser.add_argument("--jobs", type=count, metavar="N", help="matches at once (default: half the cores, at least 2)")


def main(arguments: Namespace) -> int:
    from ...core.store.folder import Folder
    from ...graph.settings import settings_from
    from ..batch import FAILED, INCOMPLETE, REPORT, Batch, chosen_items

    options = run_options(arguments, *CAMERA_OPTIONS)
    address, overwrite = options.pop("address"), options.pop("overwrite")
    archive, store = Folder.at(arguments.archive), Folder.at(arguments.out)
    batch = Batch(archive, store, settings_from(**options), address, overwrite, arguments.dry_run)
    items = chosen_items(archive, store, arguments.only)

    def tell(entry: "Entry") -> None:
        print(f"[{len(batch.entries)}/{len(items)}] {entry.source}: {entry.outcome}", file=sys.stderr, flush=True)

    with suppress(KeyboardInterrupt):
        batch.run(items, arguments.jobs, tell)
    entries = sorted(batch.entries, key=lambda entry: entry.source)
    print(report(entries, len(items) - len(entries)))
    if not arguments.dry_run:
        store.write_json(REPORT, {"left": len(items) - len(entries), "items": list(map(asdict, entries))})
    return int(len(entries) < len(items) or any(entry.outcome in (FAILED, INCOMPLETE) for entry in entries))


def report(entries: list["Entry"], left: int) -> str:
    lines = []
    for entry in entries:
        lines.append(f"{entry.outcome:<10} {entry.source}" + (f": {entry.error}" if entry.error else ""))
        lines += [f"{'':<10}   warning: {warning}" for warning in entry.warnings]
    counts = [f"{number} {outcome}" for outcome, number in Counter(entry.outcome for entry in entries).most_common()]
    counts += [f"{left} not finished, which the same command resumes"] * bool(left)
    return "\n".join([*lines, ", ".join(counts) + "."])
