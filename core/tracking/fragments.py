"""What the finishing pass needs to know of each online track, gathered in constant memory a track."""

from dataclasses import dataclass, field

import numpy as np

from ..boxes import centres
from ..match.spec import Match
from ..match.timeline import period_at
from ..records import groups
from ..teams.model import NEITHER, TeamModel, kit_samples

END_SECONDS = 1.0
FEWEST_TO_MOVE = 4  # Sightings in a window: fewer than the slowest camera gives.
END = np.dtype([("time", "f8"), ("position", "f4", 2), ("noise", "f4", (2, 2)), ("bias", "f4", (2, 2))], align=True)


@dataclass
class Fragment:
    track: int
    head: np.ndarray = field(default_factory=lambda: np.zeros(0, END))  # Its first second of sightings,
    tail: np.ndarray = field(default_factory=lambda: np.zeros(0, END))  # and its last.
    count: int = 0
    score_sum: float = 0.0
    position_sum: np.ndarray = field(default_factory=lambda: np.zeros(2))
    outside: int = 0  # Sightings beyond the run-off.
    votes: np.ndarray = field(default_factory=lambda: np.zeros(NEITHER + 1))
    # For each camera: where the box began, and the furthest it has been from there, in its own heights.
    origins: dict[int, np.ndarray] = field(default_factory=dict)
    travel: float = 0.0
    # Sums of how much nearer than team b team a stood to this person's end of the pitch.
    nearer_a: float = 0.0

    @property
    def start(self) -> float:
        return float(self.head["time"][0])

    @property
    def end(self) -> float:
        return float(self.tail["time"][-1])

    @property
    def placed(self) -> bool:
        return self.track > 0

    @property
    def place(self) -> np.ndarray:
        return self.position_sum / self.count


class FragmentCollector:
    def __init__(self, match: Match, teams: TeamModel | None) -> None:
        self._match, self._teams = match, teams
        self.fragments: dict[int, Fragment] = {}

    def add(self, sightings: np.ndarray) -> None:
        """Give one window's fused sightings, window after window."""
        lean = self._lean(sightings)
        for track, rows in groups(sightings["track"]):
            fragment = self.fragments.setdefault(track, Fragment(track))
            self._extend(fragment, sightings[rows])
            fragment.nearer_a += lean * np.sign(sightings["position"][rows, 0]).sum()
        if self._teams:
            samples = kit_samples(sightings[period_at(self._match, sightings["time"]) > 0], "track")
            for sample, side in zip(samples, self._teams.classify(samples["kit"]), strict=True):
                self.fragments[sample["owner"]].votes[side] += sample["weight"]

    def _extend(self, fragment: Fragment, sightings: np.ndarray) -> None:
        ends = sightings[list(END.names or ())].astype(END)
        head, tail = np.concatenate([fragment.head, ends]), np.concatenate([fragment.tail, ends])
        fragment.head = head[head["time"] <= head["time"][0] + END_SECONDS]
        fragment.tail = tail[tail["time"] >= tail["time"][-1] - END_SECONDS]
        fragment.count += len(sightings)
        fragment.score_sum += sightings["score"].sum()
        fragment.position_sum += sightings["position"].sum(axis=0)
        fragment.outside += sightings["outside"].sum()
        for camera, rows in groups(sightings["camera"]):
            # Medians over stretches, so that jitter and a passer-by's box do not count as movement.
            stretches = np.array_split(sightings["box"][rows], np.clip(len(rows) // 10, min(len(rows), 2), 4))
            boxes = np.array([np.median(stretch, axis=0) for stretch in stretches])
            origin = fragment.origins.setdefault(camera, centres(boxes)[0])
            if len(rows) >= FEWEST_TO_MOVE:
                fragment.travel = max(
                    fragment.travel, (np.linalg.norm(centres(boxes) - origin, axis=1) / boxes[:, 3]).max()
                )

    def _lean(self, sightings: np.ndarray) -> float:
        """How far to the right of team b team a stands. Each team is on average nearer its own goal."""
        playing = sightings[
            (sightings["track"] > 0) & (sightings["kit_trust"] > 0.9) & (period_at(self._match, sightings["time"]) > 0)
        ]
        sides = self._teams.classify(playing["kit"]) if self._teams else np.zeros(0)
        if not ((sides == 0).any() and (sides == 1).any()):
            return 0.0
        return float(playing["position"][sides == 0, 0].mean() - playing["position"][sides == 1, 0].mean())
