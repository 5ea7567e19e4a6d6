"""A broadcast's index as the public tables."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from ..match.spec import Match
from ..store.layout import BROADCAST_TABLES
from ..store.tables import broadcast_tables
from ..store.work import Work

if TYPE_CHECKING:
    from .index import Index

KINDS = ("crowd", "replay", "highlight")


@dataclass(frozen=True)
class Indexed:
    shots: int
    ends: list[float]
    notes: list[str]


def tables_of(index: "Index", match: Match) -> tuple[pa.Table, ...]:
    # Here, so that the driver, which imports this module for every run, does not load the models' code.
    from .highlights import find_highlights

    events = dict(zip(KINDS, (index.cheers, index.replays, find_highlights(index, match)), strict=True))
    return broadcast_tables(index.seconds, index.shots, events)


def stage_index(index: "Index", match: Match, work: Work) -> Indexed:
    tables = tables_of(index, match)
    work.stage(BROADCAST_TABLES, [tables])
    return Indexed(len(index.shots), index.ends, index.notes)


def counts_of(indexed: Indexed, events: pa.Table) -> dict[str, int]:
    """From the finished `events`, in which goals may have added highlights."""
    return {"shots": indexed.shots} | {kind: events.filter(pc.field("kind") == kind).num_rows for kind in KINDS}
