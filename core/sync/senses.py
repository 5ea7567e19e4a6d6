"""The two ways to find one moment in two sources: by ear and by eye."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from ..match.spec import Pitch
from ..match.timeline import Span
from ..pitch.camera import CameraModel
from .lags import heard_jump, short_jump
from .looks import Look, thinned
from .motion import LEAST_SECONDS, Lag, exact_lag, moving, person_seconds, rough_lag
from .overlap import in_view
from .people import follow, on_pitch
from .sound import Ear, is_audible, sound_lag
from .timetable import Clock, Link, Reel

SPEED_OF_SOUND = 343.0
# Metres between two microphones, where a camera is not placed.
USUAL_DISTANCE = 40.0
# Seconds by which a recorder's sound and pictures disagree.
LIP_SYNC = 0.02
# Seconds of lag. A narrow search goes straight to the paths, and a wide one takes fewer stills.
NARROW, WIDE = 4.0, 100.0
SHOTS_TO_CHOOSE_FROM, STILLS_TO_MEET = 8, 5

# Looks for an excerpt in a file, between two lags.
Seeker = Callable[[Reel, float, float], Link | None]


@dataclass
class Witness:
    """A camera or the programme, with a look and an ear for each file where it has them."""

    clock: Clock
    ears: Sequence[Ear | None]
    looks: Sequence[Look] = ()
    camera: CameraModel | None = None
    turns: list[int] = field(default_factory=lambda: [1])  # What its positions may need multiplying by.


class Sense(Protocol):
    name: str
    section: float  # The least seconds between the moments that are measured.
    reaches: tuple[float, ...]  # Seconds to either side of the supposed lag, for searches of growing cost.
    slack: float  # The same, around a lag that is known.
    usual_misses: float  # Sections that are not where they should be, for each that is.
    is_cheap: bool  # Then every section is measured, even where a few would do.

    @property
    def trusts_the_clock(self) -> bool:
        """Whether a moment that is not where the timetable has it need be sought no further."""

    def excerpts(self, near: Reel, section: Span) -> list[Span]:
        """The parts of a section to try, in order."""

    def ends(self, duration: float) -> list[Span]:
        """The parts of a file to try last, if its middle is in no other."""

    def jump(self, links: list[Link]) -> float:
        """The seconds by which the lag steps among one file's links, or 0."""

    def seeker(self, near: Reel, excerpt: Span) -> Seeker | None:
        """None if the excerpt holds nothing to look for."""


class Hearing:
    name = "sound"
    section, slack, usual_misses = 60.0, 5.0, 0.7
    reaches: tuple[float, ...] = (120.0, 600.0, 2400.0)
    trusts_the_clock = is_cheap = True
    jump = staticmethod(heard_jump)
    EXCERPT = 40.0

    def __init__(self, witnesses: Sequence[Witness]) -> None:
        self._witnesses = witnesses

    def excerpts(self, near: Reel, section: Span) -> list[Span]:
        start = max((section.start + section.end - self.EXCERPT) / 2, section.start)
        return [Span(round(start, 2), min(start + self.EXCERPT, section.end))]

    def ends(self, duration: float) -> list[Span]:
        return [Span(0.0, self.EXCERPT), Span(duration - self.EXCERPT, duration)] if duration > self.EXCERPT else []

    def seeker(self, near: Reel, excerpt: Span) -> Seeker | None:
        ear = self._ear(near)
        if not (ear and is_audible(rows := ear.hear(*excerpt))):
            return None

        def seek(far: Reel, low: float, high: float) -> Link | None:
            other, first = self._ear(far), round(excerpt.start + low, 2)
            if not (other and (lag := sound_lag(rows, other.hear(first, excerpt.end + high)))):
                return None
            # Which side of the two microphones a sound came from is not known.
            travel = self._distance(near, far) / SPEED_OF_SOUND
            times = excerpt.start + lag.time, first + lag.seconds + lag.time
            return Link(near, times[0], far, times[1], lag.error + travel / 4, LIP_SYNC + travel / 2, self.name)

        return seek

    def _ear(self, reel: Reel) -> Ear | None:
        return self._witnesses[reel.source].ears[reel.file]

    def _distance(self, *reels: Reel) -> float:
        one, other = (self._witnesses[reel.source].camera for reel in reels)
        if not (one and other and one.located and other.located):
            return USUAL_DISTANCE
        return float(np.linalg.norm(one.origin - other.origin))


class Sight:
    """Between two placed cameras. The first moment that is found also settles how they are turned to each other."""

    name = "motion"
    slack, usual_misses = 1.5, 0.25
    reaches: tuple[float, ...] = (slack, 15.0, 90.0, 600.0)
    jump = staticmethod(short_jump)

    def __init__(self, pair: dict[int, Witness], turns: list[int], pitch: Pitch) -> None:
        self._is_open = any(len(witness.turns) > 1 for witness in pair.values())
        self._pair, self.turns, self._pitch = pair, turns, pitch
        looks = [look for witness in pair.values() for look in witness.looks]
        self.is_cheap = all(look.is_cheap for look in looks)
        self.section = 60.0 if self.is_cheap else 150.0

    @property
    def trusts_the_clock(self) -> bool:
        """Not while a wrong offset could pass for a wrong turn."""
        return not self._is_open

    def excerpts(self, near: Reel, section: Span) -> list[Span]:
        length = section.end - section.start
        short = min(90.0, length) if self.is_cheap else min(8.0, max(0.3 * length, 3.0))
        best, *others = self._busiest(near, Span(section.start, section.end - short))
        starts = [best, *[start for start in others if abs(start - best) >= short][:1]]
        sparsest = max(witness.looks[0].still_interval for witness in self._pair.values())
        long = min(max(3 * short, STILLS_TO_MEET * sparsest), length)
        first = max(min(best, section.end - long), section.start)
        spans = [*(Span(start, start + short) for start in starts), Span(first, first + long)]
        return list(dict.fromkeys(spans))

    def ends(self, duration: float) -> list[Span]:
        """None, since each wide search decodes minutes of video."""
        return []

    def seeker(self, near: Reel, excerpt: Span) -> Seeker | None:
        steps = follow(self._people(near, self._look(near).excerpt(*excerpt)))
        telling = {turn: moving(steps) & self._shared(near, steps, turn) for turn in self.turns}
        telling = {turn: each for turn, each in telling.items() if person_seconds(steps, each) >= LEAST_SECONDS}

        def seek(far: Reel, low: float, high: float) -> Link | None:
            look, span = self._look(far), (excerpt.start + low, excerpt.end + high)
            spacing = 1.0 if high - low < WIDE else 2.0
            stills = thinned(look.excerpt(*span), 0.4) if high - low <= NARROW else look.stills(*span, spacing)
            for turn in telling:
                rough = rough_lag(steps, telling[turn], self._people(far, stills, turn), low, high)
                if rough is not None and (lag := self._exact(steps, telling[turn], far, turn, rough)):
                    self.turns, self._is_open = [turn], False
                    return Link(near, lag.time, far, lag.time + lag.seconds, lag.error, sense=self.name)
            return None

        return seek if telling else None

    def _exact(self, steps: np.ndarray, telling: np.ndarray, far: Reel, turn: int, rough: float) -> Lag | None:
        seen = self._look(far).excerpt(steps["time"].min() + rough - 0.3, steps["time"].max() + rough + 0.3)
        return exact_lag(steps, telling, follow(self._people(far, seen, turn)), rough)

    def _busiest(self, near: Reel, span: Span) -> list[float]:
        """Times at which to start an excerpt, by how many people the other camera sees too."""
        spacing = max((span.end - span.start) / SHOTS_TO_CHOOSE_FROM, 4.0)
        people = self._people(near, self._look(near).stills(*span, spacing))
        times, shots = np.unique(people["time"], return_inverse=True)
        counts = [np.bincount(shots, self._shared(near, people, turn), len(times)) for turn in self.turns]
        return times[np.argsort(-np.sqrt(counts).sum(axis=0), kind="stable")].tolist() or [span.start]

    def _shared(self, near: Reel, people: np.ndarray, turn: int) -> np.ndarray:
        [other] = (witness.camera for source, witness in self._pair.items() if source != near.source)
        assert other
        return in_view(other, turn * people["position"])

    def _people(self, reel: Reel, observations: np.ndarray, turn: int = 1) -> np.ndarray:
        camera = self._pair[reel.source].camera
        assert camera
        people = on_pitch(observations, camera, self._pitch)
        people["position"] *= turn
        return people

    def _look(self, reel: Reel) -> Look:
        return self._pair[reel.source].looks[reel.file]
