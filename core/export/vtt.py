"""WebVTT chapters for a web player."""

from ..broadcast.clips import Clip


def vtt(title: str, clips: list[Clip]) -> str:
    cues = [
        f"{number}\n{_stamp(clip.lead + clip.start)} --> {_stamp(clip.lead + clip.end)}\n{clip.title}\n"
        for number, clip in enumerate(clips, 1)
    ]
    return "\n".join(["WEBVTT\n", *cues])


def _stamp(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02d}:{minutes % 60:02d}:{milliseconds / 1000:06.3f}"
