"""Counts over a finished result, for its summary and its warnings."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from ..store.tables import BALL
from .stretches import Stretch


@dataclass
class Tally:
    teams: dict[int, int] = field(default_factory=dict)  # For each id.
    people_a_tick: Counter[int] = field(default_factory=Counter)
    boxes: Counter[int] = field(default_factory=Counter)  # For each camera.
    end: float = 0.0

    def add(self, stretch: Stretch) -> None:
        tracks, boxes = (rows.compress(rows["role"] != BALL) for rows in (stretch.tracks, stretch.boxes))
        for rows in (tracks, boxes):
            ids, first = np.unique(rows["id"], return_index=True)
            self.teams.update(zip(ids.tolist(), rows["team"][first].tolist(), strict=True))
        self.people_a_tick.update(np.unique(tracks["frame"], return_counts=True)[1].tolist())
        self.boxes += Counter(dict(enumerate(np.bincount(boxes["camera"]).tolist())))
        self.end = max(self.end, stretch.end)

    @property
    def usual_people(self) -> int:
        return int(np.median(list(self.people_a_tick.elements()) or 0))
