"""Reading a result, finished or still running, with its corrections applied."""

import math
import os
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from operator import and_
from threading import Condition
from typing import TYPE_CHECKING, Any, Literal, get_args

import pyarrow as pa
import pyarrow.compute as pc
from cachetools import LRUCache, cached

from ..corrections.anchors import anchors_for, kits_of, reanchored_swaps, relettered
from ..corrections.edits import Correction, Edit, Outcome, Swap
from ..corrections.ledger import Ledger, next_key, read_ledger, remove_correction, write_correction
from ..corrections.relabelling import Relabelling
from ..corrections.resolving import Resolved, resolve
from ..errors import InputError
from ..match.spec import TeamKey
from ..match.timeline import Span
from .fingerprint import digest
from .folder import Folder
from .layout import CAMERA_TABLES, RECORD
from .record import is_whole, read_record
from .stored import EVERY_ROW, StoredResult

if TYPE_CHECKING:  # The analysis imports this package, and is of no use to a run's workers.
    from ..analysis.analysis import Analysis
    from ..analysis.statistics import Stats

Role = Literal["player", "goalkeeper", "referee", "ball"]


@dataclass(frozen=True)
class Result(StoredResult):
    """A snapshot of the record and the corrections. Every table that it gives has the corrections applied."""

    ledger: Ledger = field(default_factory=dict)
    # Shared with copies made by `replace`, since resolving a join reads the whole match.
    _last_resolved: dict[str, Resolved] = field(default_factory=dict, kw_only=True, compare=False, repr=False)

    @property
    def revision(self) -> str:
        """Changes with a rerun and with every correction."""
        return self._generation + f"-{digest(list(self.ledger))}" * bool(self.ledger)

    @cached_property
    def rows_revision(self) -> str:
        """Changes whenever rows that were already readable do, so it can key a cache."""
        return f"{self._generation}-{digest(repr((self.relabelling.turns, self.relabelling.labels)))}"

    def online(self) -> "Result":
        """The result as it went on air: its online tracks, uncorrected."""
        return Result(self.folder, self.record | {"published": False})

    def tracks(
        self,
        start: float = 0,
        end: float = math.inf,
        columns: list[str] | None = None,
        *,
        team: TeamKey | None = None,
        id: int | None = None,
        role: Role | None = None,
        period: int | None = None,
    ) -> pa.Table:
        """Rows from `start` up to `end`. Until the run has finished, these are its online tracks."""
        return self._corrected("tracks", Span(start, end), columns, id=id, team=team, role=role, period=period)

    def boxes(
        self,
        camera: str | None = None,
        start: float = 0,
        end: float = math.inf,
        *,
        team: TeamKey | None = None,
        id: int | None = None,
        role: Role | None = None,
    ) -> pa.Table:
        """Rows from `start` up to `end`, of one camera or all. There are none until the run has finished."""
        return self._corrected("boxes", Span(start, end), None, camera=camera or None, id=id, team=team, role=role)

    def has_id(self, person: int) -> bool:
        return any(self._corrected(name, Span(), ["id"], id=person).num_rows for name in CAMERA_TABLES)

    def sound(self, start: float = 0, end: float = math.inf) -> pa.Table:
        return self.stored("sound", Span(start, end))

    def shots(self, start: float = 0, end: float = math.inf) -> pa.Table:
        """The broadcast's, that overlap the time from `start` to `end`."""
        return self._table("shots", _overlapping(start, end))

    def events(
        self,
        start: float = 0,
        end: float = math.inf,
        *,
        kind: str | None = None,
        team: TeamKey | None = None,
        id: int | None = None,
        analysis: "Analysis | None" = None,
    ) -> pa.Table:
        """Those that overlap the time from `start` to `end`.

        After a correction of ids or teams, those from tracks are found anew: from this `analysis`, if one is at hand.
        """
        from ..analysis.event_table import KINDS, in_full, with_play

        rows = in_full(self._published_events if self.is_published else self._table("events"))
        if self.is_published and kind in (None, *KINDS) and self.relabelling.changes_play:
            rows = with_play(rows, _corrected_play(self, analysis))
        return rows.filter(_overlapping(start, end) & having(kind=kind, team=team, id=id))

    def stats(
        self, start: float = 0, end: float = math.inf, *, by_period: bool = False, analysis: "Analysis | None" = None
    ) -> "Stats":
        """Tables of `people` and `teams`, over the play from `start` to `end` or over each period of it."""
        from ..analysis.statistics import stats_of

        events = self.events(analysis=analysis) if self.is_published else None
        return stats_of(analysis or self.analysis(), events, self.names, Span(start, end), by_period)

    def possession(self, start: float = 0, end: float = math.inf) -> pa.Table:
        """Each spell in which a team has the ball: `start`, `end`, `period` and `team`."""
        return self.analysis().possession(Span(start, end))

    def analysis(self) -> "Analysis":
        return _analysis(self, self.extent().span)

    @property
    def names(self) -> dict[int, str]:
        """By id, for those whom a correction names."""
        return self.relabelling.names

    @property
    def corrections(self) -> list[Outcome]:
        """In the order made."""
        return self._resolved.outcomes

    @property
    def relabelling(self) -> Relabelling:
        return self._resolved.relabelling

    def correct(self, edit: Edit) -> "Result":
        """Store a correction, and give the result as it is with it. Its ids are this result's."""
        changes = {next_key(self.ledger): Correction(edit=edit, anchors=anchors_for(self, edit), kits=kits_of(self))}
        corrected = replace(self, ledger=self.ledger | changes)
        if (outcome := corrected.corrections[-1]).state == "unfit":
            raise InputError(outcome.text)
        if isinstance(edit, Swap) and (earlier := reanchored_swaps(self, edit)):
            reanchored = replace(corrected, ledger=corrected.ledger | earlier)
            if reanchored.relabelling == corrected.relabelling:
                corrected, changes = reanchored, changes | earlier
        for key, correction in changes.items():
            write_correction(self.folder, key, correction)
        return corrected

    def undo(self, key: str) -> "Result":
        """Remove the correction with this key, and give the result as it is without it."""
        if key not in self.ledger:
            raise InputError(f"this result has no correction {key!r}")
        remove_correction(self.folder, key)
        return replace(self, ledger={other: each for other, each in self.ledger.items() if other != key})

    @property
    def _generation(self) -> str:
        return f"{self.record['generation']}-{'final' if self.is_published else 'online'}"

    @cached_property
    def _published_events(self) -> pa.Table:
        """Kept, since overlays of figures need them every second."""
        return self._table("events")

    @cached_property
    def _resolved(self) -> Resolved:
        edits = {key: each and (relettered(self, each), each.anchors) for key, each in self.ledger.items()}
        given = repr((self._generation, edits and self.match.teams, edits))
        if (resolved := self._last_resolved.get(given)) is None:
            resolved = resolve(self, self.ledger)
            self._last_resolved.clear()
            self._last_resolved[given] = resolved
        return resolved

    def _corrected(self, name: str, span: Span, columns: list[str] | None, **wanted: str | int | None) -> pa.Table:
        relabelling, person = self.relabelling, wanted["id"]
        if not relabelling.changes_rows:
            return self.stored(name, span, having(**wanted), columns)
        where = having(camera=wanted.get("camera"))
        if person is not None:
            where &= pc.field("id").isin([-1, *(stored for stored, _ in relabelling.sources(int(person)))])
        rows = relabelling.applied(self.stored(name, span, where)).filter(having(**wanted))
        return rows.select(columns or rows.column_names)


def having(**wanted: str | int | None) -> pc.Expression:
    """The rows with these values in these columns. None allows any."""
    for name, known in (("team", get_args(TeamKey)), ("role", get_args(Role))):
        if wanted.get(name) not in (None, *known):
            raise InputError(f"{name} must be one of {', '.join(known)}, not {wanted[name]!r}")
    return reduce(and_, (pc.field(name) == value for name, value in wanted.items() if value is not None), EVERY_ROW)


def _overlapping(start: float, end: float) -> pc.Expression:
    return (pc.field("end") > start) & (pc.field("start") < end)


def _version(result: Result, *more: Span) -> tuple:
    """Periods and teams can change while a match runs, so the whole record counts."""
    return result.folder.root, result.rows_revision, digest(result.record), *more


@cached(LRUCache(1), _version, condition=Condition())
def _analysis(result: Result, span: Span) -> "Analysis":
    from ..analysis.analysis import Analysis

    return Analysis.read(result.tracks, result.match, span)


@cached(LRUCache(256), lambda result, _: _version(result), condition=Condition())
def _corrected_play(result: Result, analysis: "Analysis | None") -> pa.Table:
    return (analysis or result.analysis()).events(result.tracks)


def open_result(location: str | os.PathLike[str]) -> Result:
    """The result in a folder or under an s3:// prefix."""
    folder = Folder.at(location)
    return checked_result(folder, read_record(folder), os.fspath(location))


def checked_result(folder: Folder, record: dict[str, Any] | None, location: str) -> Result:
    if record is None:
        raise InputError(f"{location} is not a Touchline result: it has no readable {RECORD}")
    if record["published"] and not is_whole(folder, record):
        raise InputError(f"the tables of {location} are missing or half replaced; run the same command again")
    return Result(folder, record, read_ledger(folder, {}))
