"""Saving a feed's packets as they came, in files named by the match time of their first frame."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from threading import RLock

import av
from av.container import OutputContainer
from av.stream import Stream

from ..match.locations import AnyPath
from ..s3 import S3Path, patient

# Seconds a file. One on S3 exists only once it is whole, so those are short.
LONGEST_ON_DISK, LONGEST_ON_S3 = 600.0, 60.0
# A file's own timestamps may stray this far from the match clock before a new file is begun.
LARGEST_STRAY = 0.2
FLUSHED = {"flush_packets": "1", "cluster_time_limit": "1000"}
NAME = re.compile(r"(\d+\.\d{3})\.mkv")


class Recorder:
    """Matroska takes any codec, and stays readable if the process dies. A failure never stops the match."""

    def __init__(self, folder: AnyPath) -> None:
        self._folder = folder
        self._draft_folder = folder if isinstance(folder, Path) else Path(mkdtemp(prefix="touchline-"))
        self._longest = LONGEST_ON_DISK if isinstance(folder, Path) else LONGEST_ON_S3
        self._uploads, self._turn = ThreadPoolExecutor(1), RLock()
        self._file: OutputContainer | None = None
        self._closed = False
        self.problem: str | None = None

    def write(self, packet: av.Packet, time: float, streams: Sequence[Stream]) -> None:
        if packet.pts is None or time < 0:
            return
        stamp = float(packet.pts * packet.time_base)
        with self._turn:
            try:
                if packet.is_keyframe and packet.stream_index == streams[0].index and self._is_due(time, stamp):
                    self.interrupt()
                    self._begin(time, stamp, streams)
                if self._file and stamp >= self._origin:
                    self._file.mux(self._copy(packet))
            except (av.FFmpegError, OSError, ValueError) as error:
                self.problem = getattr(error, "strerror", None) or str(error)
                self.interrupt()

    def interrupt(self) -> None:
        """End the file. The next begins with the next key frame."""
        with self._turn:
            if (file := self._file) is None:
                return
            self._file = None
            with suppress(av.FFmpegError, OSError):
                file.close()
            if isinstance(self._folder, S3Path):
                self._uploads.submit(self._upload, self._path, self._folder / self._path.name)

    def close(self) -> None:
        with self._turn:
            self._closed = True
            self.interrupt()
        self._uploads.shutdown()
        if self._draft_folder != self._folder:
            with suppress(OSError):  # What could not be uploaded stays.
                self._draft_folder.rmdir()

    def _is_due(self, time: float, stamp: float) -> bool:
        if self._closed or self._file is None:
            return not self._closed
        return time - self._start >= self._longest or abs(time - self._start - (stamp - self._origin)) > LARGEST_STRAY

    def _begin(self, time: float, stamp: float, streams: Sequence[Stream]) -> None:
        self._start, self._origin, self._path = time, stamp, self._draft_folder / f"{time:09.3f}.mkv"
        self._draft_folder.mkdir(parents=True, exist_ok=True)
        self._file = av.open(f"file:{self._path}", "w", container_options=FLUSHED)
        self._copies = {each.index: self._file.add_stream_from_template(each, opaque=True) for each in streams}

    def _copy(self, packet: av.Packet) -> av.Packet:
        copy, origin = av.Packet(bytes(packet)), round(self._origin / packet.time_base)
        copy.stream, copy.time_base = self._copies[packet.stream_index], packet.time_base
        copy.pts, copy.dts = (None if each is None else each - origin for each in (packet.pts, packet.dts))
        copy.is_keyframe, copy.duration = packet.is_keyframe, packet.duration
        return copy

    @patient
    def _upload(self, draft: Path, target: S3Path) -> None:
        try:
            with draft.open("rb") as file:
                target.upload(file)
            draft.unlink()
        except OSError as error:
            self.problem = f"{error.strerror}; the file is kept as {draft}"


def recorded_files(folder: AnyPath) -> dict[str, float]:
    """The match time of each file's first frame, in order."""
    names = sorted(path.name for path in folder.iterdir()) if folder.is_dir() else []
    return {name: float(found[1]) for name in names if (found := NAME.fullmatch(name))}
