"""The programme's files once they have been checked, and their place on the match clock."""

from dataclasses import dataclass, replace

from ..errors import InputError
from ..match.locations import SOUND_SUFFIXES, VIDEO_SUFFIXES, AnyPath, video_files
from ..match.spec import LONGEST_MATCH, Broadcast
from ..media.files import VideoFile
from ..media.probing import probe
from ..media.recording import check_offsets
from ..sound.track import SoundTrack, probe_sound

NO_SOUND = "There is no sound track, so there are no crowd events."


@dataclass(frozen=True)
class FeedFile:
    path: AnyPath
    video: VideoFile | None
    sound: SoundTrack | None
    notes: list[str]
    start: float = 0.0  # The match time of its first frame.

    @property
    def duration(self) -> float:
        """The video's where there is one, since only that allows for a clock that restarts."""
        return min(
            next((part.duration for part in (self.video, self.sound) if part and part.duration), 0), LONGEST_MATCH
        )


def open_feed(entry: Broadcast, folder: AnyPath) -> list[FeedFile]:
    try:
        files = [
            _open_file(path, entry.sound_track)
            for path in video_files(entry.source, folder, VIDEO_SUFFIXES | SOUND_SUFFIXES)
        ]
        return [replace(file, start=start) for file, start in zip(files, _starts(files, entry.offset), strict=True)]
    except InputError as error:
        raise InputError(f"broadcast: {error}") from None


def _open_file(path: AnyPath, track: int | None) -> FeedFile:
    try:
        video = probe(path)
    except InputError as error:
        if (sound := probe_sound(path, track)) is None:
            raise
        return FeedFile(path, None, sound, [*sound.notes, f"There are no shots or replays, since {error}."])
    sound = probe_sound(path, track, video.origin)
    return FeedFile(path, video, sound, sound.notes if sound else [NO_SOUND])


def _starts(files: list[FeedFile], offset: float | list[float] | None) -> list[float]:
    if isinstance(offset, list):
        check_offsets(offset, [(file.path, file.duration) for file in files])
        return offset
    starts = [offset or 0.0]
    for file in files[:-1]:
        if not file.duration:
            raise InputError(f"{file.path} does not say how long it is; list an 'offset' for each file")
        starts.append(starts[-1] + file.duration)
    return starts
