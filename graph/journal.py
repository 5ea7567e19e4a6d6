"""`run.json` while a run lasts: what overlays of a running match must know at once."""

from copy import deepcopy
from typing import Any

from cachetools.func import ttl_cache

from ..core.drawing.palette import to_hex
from ..core.match.timeline import Span
from ..core.store.leases import RENEWAL, Confirm
from ..core.store.publishing import announce
from ..core.store.work import Work
from ..core.teams.model import TEAM_KEYS, TeamModel


class Journal:
    def __init__(self, work: Work, record: dict[str, Any], span: Span, confirm: Confirm) -> None:
        self.record, self._work, self._span = record, work, span
        self._confirm = ttl_cache(ttl=RENEWAL)(confirm)  # A lease that has just been renewed cannot be taken.
        self._saved: dict[str, Any] | None = None

    def save(self) -> None:
        if self.record != self._saved:
            self._saved = deepcopy(self.record)
            self.write(self._saved)

    def write(self, record: dict[str, Any]) -> None:
        self._confirm()
        announce(self._work, record)

    def note_gap(self, camera: str, start: float, end: float) -> None:
        """Gaps that touch become one: a resumed run, or a helper, meets again the gap that it starts in."""
        start, end = round(max(start, self._span.start), 3), round(min(end, self._span.end), 3)
        if end <= start:
            return
        gaps = self.record["cameras"][camera]["gaps"]
        touched = [gap for gap in gaps if gap["start"] <= end and start <= gap["end"]]
        joined = {"start": min([start, *(gap["start"] for gap in touched)])}
        joined["end"] = max([end, *(gap["end"] for gap in touched)])
        gaps[:] = sorted([joined, *(gap for gap in gaps if gap not in touched)], key=lambda gap: gap["start"])

    def note_teams(self, teams: TeamModel | None) -> None:
        if teams:
            shirts = zip(TEAM_KEYS, teams.shirts, strict=True)
            self.record["summary"] = {"teams": {key: {"shirt": to_hex(shirt)} for key, shirt in shirts}}

    def warn(self, text: str) -> None:
        if text not in self.record["warnings"]:
            self.record["warnings"].append(text)

    def count(self, name: str, more: int = 1) -> None:
        self.record["timings"][name] = self.record["timings"].get(name, 0) + more
