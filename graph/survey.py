"""Finding what a match leaves out, before its run starts. Findings are stored, so no run searches twice."""

import logging
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from ..core.broadcast.feed import open_feed
from ..core.errors import InputError
from ..core.media.recording import Recording
from ..core.setup import unplaced
from ..core.store.fingerprint import digest
from ..core.store.folder import Folder
from ..core.store.layout import WORK
from .plan import Plan

if TYPE_CHECKING:
    from ..core.sync.timing import Timing

log = logging.getLogger("touchline")
FINDINGS = "findings.json"
A_FRAME = 0.04


class Survey:
    def __init__(self, result: Folder, fingerprint: dict[str, str]) -> None:
        self._folder, self._fingerprint = result / WORK, fingerprint
        self._stored: dict[str, Any] = self._folder.read_json(FINDINGS) or {}
        self._found: dict[str, Any] = {}
        self._takes: dict[int, list[int]] = {}

    def complete(self, plan: Plan) -> Plan:
        """The plan with what could be found. Raises `InputError` if a match file needs more."""
        return self._with_programme_aligned(self._with_cameras_timed(self._with_cameras_placed(plan)))

    def keep(self) -> None:
        """For the holder of the result's lease."""
        if self._found != self._stored:
            self._folder.write_json(FINDINGS, self._found)

    def _recall(self, topic: str, inputs: Any, news: str | None, find: Callable[[], Any]) -> Any:
        key, stored = digest(inputs), self._stored.get(topic, {})
        if stored.get("inputs") != key:
            if news:
                log.info(news)
            stored = {"inputs": key, "found": find()}
        self._found[topic] = stored
        return stored["found"]

    def _parts(self, start: str, *endings: str) -> list[str]:
        return [part for name, part in self._fingerprint.items() if name.startswith(start) and name.endswith(endings)]

    def _with_cameras_placed(self, plan: Plan) -> Plan:
        if not any(isinstance(camera.source, Recording) for camera in plan.cameras):
            return plan
        from ..core.placing.cameras import find_placements, on_measured_pitch, with_placements

        given = plan.cameras, plan.match, plan.settings.weights
        parts = ("list of cameras", "pitch", "detector", " source", " points")
        inputs = [self._parts("", *parts), "pitch" in plan.match.model_fields_set]
        lost = ", ".join(camera.name for camera in plan.cameras if camera.regions and not camera.registration)
        news = f"Seeking the pitch's lines in {lost}." if lost else None
        placements = self._recall("places", inputs, news, lambda: find_placements(*given))
        cameras = with_placements(plan.cameras, placements, plan.match.pitch)
        match, notes = on_measured_pitch(plan.match, cameras)
        return replace(plan, match=match, cameras=cameras, notes=plan.notes + notes)

    def _with_cameras_timed(self, plan: Plan) -> Plan:
        if len(plan.cameras) < 2:
            return plan
        from ..core.placing.sides import turned_to_agree
        from ..core.sync.timing import Timing, open_questions, synchronise

        if not (unsettled := open_questions(plan.match, plan.cameras)):
            return plan
        # Not the points: with better ones the offsets stay, and so the stored observations still serve.
        placed = [camera.registration and camera.registration.found for camera in plan.cameras]
        places = self._found["places"] if any(placed) else None
        sought = [entry.offset is None for entry in plan.match.cameras[1:]]
        inputs = [placed, places, sought, self._parts("camera ", " source", " offset", " drift")]
        given = plan.match, plan.cameras, plan.settings.weights
        news = f"Comparing the cameras, to put {', '.join(plan.cameras[n].name for n in unsettled)} on the match clock."
        found = self._recall("clocks", inputs, news, lambda: [asdict(timing) for timing in synchronise(*given)])
        timings = [Timing(**timing) for timing in found]
        self._takes = {number: timing.takes for number, timing in enumerate(timings)}
        for number, timing in enumerate(timings):
            plan = _with_timing(plan, number, timing)
        # On the clock first, since it matters for how long they filmed together.
        plan = replace(plan, cameras=turned_to_agree(plan.cameras, [timing.turn for timing in timings]))
        for number, timing in enumerate(timings):
            plan = _refused(plan, number, timing) if timing.problem else plan
        return plan

    def _with_programme_aligned(self, plan: Plan) -> Plan:
        programme = plan.match.broadcast
        if not (programme and programme.offset is None and plan.cameras):
            return plan
        from ..core.sync.programme import Alignment, align_programme
        from ..core.sync.timing import Timing

        # The first camera keeps the clock, unless it gives no metres and another does.
        entries, numbers = plan.match.cameras, range(len(plan.cameras))
        keeper = next((n for n in numbers if plan.cameras[n].registration), 0)
        timed = [keeper, *(n for n in numbers[1:] if entries[n].offset is not None and n != keeper)]
        heard = [n for n in timed if isinstance(plan.cameras[n].source, Recording)]
        takes = [self._takes.get(n, []) for n in numbers]
        clocks = [(entry.offset, entry.drift) for entry in entries]
        inputs = [self._parts("", " source", "sound track"), clocks, takes, heard]
        news = "Seeking the broadcast's offset by its sound." if heard else None
        given = plan.feed, plan.cameras, takes, heard
        found = Alignment(**self._recall("programme", inputs, news, lambda: asdict(align_programme(*given))))
        notes = [found.note] if found.note else []
        if plan.match.periods and any(found.camera_offsets):
            notes.append("the broadcast's sound timed a break that no camera filmed; check that 'periods' allow for it")
        plan = replace(plan, notes=plan.notes + notes)
        if found.offset is None:
            return plan
        for number, offset in enumerate(found.camera_offsets):
            plan = _with_timing(plan, number, Timing(offset, entries[number].drift or 0.0))
        programme = programme.model_copy(update={"offset": found.offset})
        match = plan.match.model_copy(update={"broadcast": programme})
        return replace(plan, match=match, feed=open_feed(programme, plan.folder))


def may_be_refused(plan: Plan) -> bool:
    """Whether an offset that the match needs is still to be found, or the time asked for still to be met."""
    lacks_offset = plan.needs_metres and any(camera.offset is None for camera in plan.match.cameras[1:])
    return lacks_offset or not any(plan.covers(*span) for span in plan.spans)


def _refused(plan: Plan, number: int, timing: "Timing") -> Plan:
    setups = list(plan.cameras)
    if plan.needs_metres and setups[number].registration:
        raise InputError(f"camera {setups[number].name}: {timing.problem}; {timing.remedy}")
    setups[number] = unplaced(setups[number], f"{timing.problem}; in a match file, {timing.remedy}")
    return replace(plan, cameras=setups)


def _with_timing(plan: Plan, number: int, timing: "Timing") -> Plan:
    entries, setups = list(plan.match.cameras), list(plan.cameras)
    name, notes = entries[number].name, [timing.note] if timing.note else []
    if timing.offset is not None:
        entries[number] = entries[number].model_copy(update={"offset": timing.offset, "drift": timing.drift or None})
        setups[number] = timing.applied_to(setups[number], entries[number])
    if timing.error and timing.error > A_FRAME:
        notes.append(
            f"its offset, found from {' and '.join(timing.senses)}, may be off by {timing.error:.2f} s; "
            "supply 'offset' if you know it better"
        )
    return replace(
        plan,
        match=plan.match.model_copy(update={"cameras": entries}),
        cameras=setups,
        notes=plan.notes + [f"camera {name}: {note}" for note in notes],
    )
