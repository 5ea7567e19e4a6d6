"""What the parts of a live run share."""

import logging
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import Any

from ...core.live.addresses import Address
from ...core.live.clerk import Clerk
from ...core.live.feed import FeedSpec
from ...core.match.spec import Match
from ...core.store.folder import Folder
from ...core.store.layout import RECORD
from ...core.store.work import Work
from ..crew import Crew
from ..journal import Journal
from ..plan import Plan
from .calls import Calls

log = logging.getLogger("touchline")


class LiveJournal(Journal):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.clerk = Clerk(self._confirm)

    def write(self, record: dict[str, Any]) -> None:
        self.clerk.file(RECORD, partial(self._work.result.write_json, RECORD, record))

    def warn(self, text: str) -> None:
        if text not in self.record["warnings"]:
            log.warning(text)
        super().warn(text)


@dataclass
class State:
    plan: Plan
    work: Work
    journal: LiveJournal
    match: Match  # As orders have changed it.
    crew: Crew = field(default_factory=Crew)
    calls: Calls = field(default_factory=Calls)

    @property
    def record(self) -> dict[str, Any]:
        return self.journal.record

    @property
    def now(self) -> float:
        return time.time() - self.record["epoch"]

    @property
    def recordings(self) -> Folder | None:
        """A folder for each match, so that none writes over another's."""
        began = datetime.fromtimestamp(self.record["epoch"], UTC).strftime("%Y-%m-%d-%H%M%S")
        return Folder.at(self.plan.settings.record) / began if self.plan.settings.record else None

    def change_match(self, **keys: Any) -> None:
        self.match = self.match.model_copy(update=keys)
        self.record["match"] = self.match.model_dump(mode="json", exclude_none=True)

    def feed_spec(self, address: Address, offset: float, path: str, sound_track: int | None = None) -> FeedSpec:
        folder = (self.recordings / path).location if self.recordings else None
        return FeedSpec(address, self.record["epoch"], offset, sound_track, folder)
