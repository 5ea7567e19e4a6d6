"""A CMX 3600 edit decision list, in the source's own timecode."""

from fractions import Fraction

from ..broadcast.clips import Clip
from ..errors import InputError
from .timecode import Timecode

MOST_EVENTS = 999
SOUND_ONLY_FPS = 25


def edl(title: str, clips: list[Clip]) -> str:
    if len(clips) > MOST_EVENTS:
        remedy = "give --top N, for the N best of each kind"
        raise InputError(f"an EDL holds at most {MOST_EVENTS} events, and there are {len(clips)}; {remedy}")
    lines, recorded, mode = [f"TITLE: {_one_line(title)}"], 0, None
    for number, clip in enumerate(clips, 1):
        rate = Fraction(clip.file["fps"] or SOUND_ONLY_FPS).limit_denominator(1001)
        stated = clip.file["timecode"] or "00:00:00:00"
        code = Timecode.of(float(rate), drop=";" in stated)
        source, record = code.frame(stated), code.frame("01:00:00:00")
        if mode != (mode := "DROP FRAME" if code.skipped else "NON-DROP FRAME"):
            lines.append(f"FCM: {mode}")
        first, end = (round(time * rate) for time in (clip.start, clip.end))
        times = source + first, source + end, record + recorded, record + (recorded + end - first)
        recorded += end - first
        channels = "A" if not clip.file["fps"] else "AA/V" if clip.file["sound_track"] else "V"
        lines += [
            "",
            f"{number:03d}  AX       {channels:<5} C        {' '.join(map(code.label, times))}",
            f"* FROM CLIP NAME: {_one_line(clip.file['name'])}",
            f"* COMMENT: {clip.title}, score {clip.score:.2f}",
        ]
    return "\r\n".join([*lines, ""])


def _one_line(text: str) -> str:
    return " ".join(text.split())
