"""A run's private parts under `_work/`. Each is named by its window, so a retried write changes nothing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ..observations import Window
from ..tracking.sightings import SIGHTING
from .ahead import Part, read_ahead
from .folder import Folder
from .layout import FUSED, OBSERVATIONS, ONLINE, WORK, part_name

BROADCAST = -1


@dataclass(frozen=True)
class Work:
    result: Folder
    generation: str
    observation_keys: list[str]  # One a camera, then the broadcast's. They outlive a generation while they hold.

    @property
    def folder(self) -> Folder:
        return self.result / WORK / self.generation

    def each(self, read: Callable[[int], Part], windows: Iterable[int]) -> Iterator[Part]:
        """What `read` gives for each window. On a disk, threads would cost more than they save."""
        return (map if self.result.is_local else read_ahead)(read, windows)

    def observations(self, camera: int) -> Folder:
        return self.result / WORK / OBSERVATIONS / self.observation_keys[camera]

    def observed(self, camera: int, window: int) -> Window | None:
        table = self.observations(camera).read_table(part_name(window))
        return None if table is None else Window.from_arrow(table)

    def frames(self, camera: int, window: int) -> np.ndarray:
        """Those of `observed`, without reading the observations."""
        with suppress(FileNotFoundError, pa.ArrowInvalid):
            part = pa.BufferReader(self.observations(camera).read_bytes(part_name(window)))
            return Window.frames_of(pq.read_schema(part))
        return Window.nothing().frames

    def stored_windows(self, camera: int, first: int = 0) -> set[int]:
        names = (entry.base_name for entry in self.observations(camera).entries(after=f"{first:06d}"))
        return {int(name.partition(".")[0]) for name in names if name[0].isdigit()}

    def store_observed(self, camera: int, window: int, observed: Window) -> None:
        self.observations(camera).write_table(part_name(window), observed.to_arrow())

    def fused(self, window: int) -> np.ndarray:
        sightings = (self.folder / FUSED).read_records(f"{window:06d}.npy")
        return np.zeros(0, SIGHTING) if sightings is None else sightings.view(SIGHTING)

    def aliases(self, window: int) -> list[tuple[int, int]]:
        return (self.folder / FUSED).read_json(f"{window:06d}.json") or []

    def store_fused(
        self, window: int, sightings: np.ndarray, aliases: list[tuple[int, int]], online: pa.Table | None
    ) -> None:
        (self.folder / FUSED).write_records(f"{window:06d}.npy", sightings)
        if aliases:
            (self.folder / FUSED).write_json(f"{window:06d}.json", aliases)
        if online is not None:
            (self.folder / ONLINE).write_table(part_name(window), online)

    def examined(self, name: str) -> np.ndarray | None:
        return self.observations(BROADCAST).read_records(name)

    def store_examined(self, name: str, rows: np.ndarray) -> None:
        self.observations(BROADCAST).write_records(name, rows)

    def stage(self, names: Sequence[str], pieces: Iterable[tuple[pa.Table, ...]]) -> None:
        """Write finished tables, from one piece of each at a time, ready to publish."""
        with ExitStack() as stack:
            writers: dict[str, pq.ParquetWriter] = {}
            for piece in pieces:
                for name, table in zip(names, piece, strict=True):
                    if name not in writers:
                        stream = stack.enter_context(self.folder.writing(f"{name}.parquet"))
                        schema = table.schema.with_metadata({"generation": self.generation})
                        texts = [column.name for column in schema if column.type == pa.string()]
                        writers[name] = stack.enter_context(pq.ParquetWriter(stream, schema, use_dictionary=texts))
                    writers[name].write_table(table)
