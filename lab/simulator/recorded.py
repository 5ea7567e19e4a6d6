"""Play that follows a real match's recorded positions."""

from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from scipy.interpolate import make_interp_spline

from ...core.records import groups
from .play import Play

SIDES = {"home": "a", "away": "b"}


class RecordedPlay(Play):
    """From a Parquet file of `time`, `id` (`home_N`, `away_N` or `ball`), `x`, `y` and perhaps `z`.

    Everyone needs a row at every time. The play begins at `start` seconds into the file.
    """

    def __init__(self, path: Path, start: float = 0.0) -> None:
        super().__init__()
        table = pq.read_table(path).sort_by("time")
        points = np.column_stack(
            [table[axis] if axis in table.column_names else np.zeros(len(table)) for axis in "xyz"]
        )
        rows = dict(groups(table["id"].to_numpy().astype(str)))
        ball = rows.pop("ball")
        self.names = list(rows)
        self._times = table["time"].to_numpy()[ball] - start
        paths = np.stack([points[own] for own in (*rows.values(), ball)], axis=1)
        self._spline = make_interp_spline(self._times, paths, k=1)
        self.teams = [SIDES[name.split("_")[0]] for name in self.names]
        depths = np.abs(paths[:, :-1, 0] - paths[:, :-1, 0].mean(axis=1, keepdims=True)).mean(axis=0)
        keepers = [np.argmax(depths * (np.array(self.teams) == team)) for team in SIDES.values()]
        self.roles = ["goalkeeper" if person in keepers else "player" for person in range(len(rows))]
        self.heights = np.resize(self.heights, len(rows))

    def people(self, time: float) -> np.ndarray:
        return self._at(time)[:-1, :2]

    def ball(self, time: float) -> np.ndarray:
        return self._at(time)[-1, :2]

    def ball_height(self, time: float) -> float:
        return max(float(self._at(time)[-1, 2]), 0.0)

    def _at(self, time: float) -> np.ndarray:
        return self._spline(np.clip(time, self._times[0], self._times[-1]))
