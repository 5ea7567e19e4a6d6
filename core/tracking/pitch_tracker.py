"""Following people in metres, across all cameras.

Each camera frame is matched to the tracks on its own, so cameras need share neither a rate nor a zone.
Two calibrations never quite agree, so each track also learns how far each camera misplaces it.
"""

import numpy as np

from . import kalman
from .matching import KIT_MEMORY, START_SCORE, assign, could_be_part, heavy_tailed, kit_costs, remember_kits
from .twins import TwinWatch

AGILITY = 2.0  # Metres a second, each second. Raising it follows sharper turns and swaps more ids.
FIRST_SPEED = 3.5
MATCH_LIMIT = 11.0
SAME_TRACKLET = 1.0  # Taken off the cost of keeping a view's tracklet with the track that it had.
PLAIN_SHARE = 0.5  # How much a distance counts before the offset is taken off.
BIAS_MEMORY = 6.0  # Seconds. Players move on, and a camera errs differently at the next place.
PATIENCE = 2.0  # Seconds that a track outlives its last sighting.
CLEAR_SCORE, FAINT_COST = 0.65, 25.0
CONFIRMING_HITS, RECENT_HITS = 4, 30
TENTATIVE_PATIENCE = 0.15


def _track_type(cameras: int) -> np.dtype:
    in_each_view = [
        ("offset", "f8", (cameras, 2)),
        ("doubt", "f8", (cameras,)),  # The share of the camera's bias that `offset` has not explained.
        ("seen_by", "f8", (cameras,)),
        ("tracklet", "i4", (cameras,)),
    ]
    own = [("id", "i8"), ("seen", "f8"), ("hits", "i4"), ("vagueness", "f8", (2, 2))]
    past = [("born", "f8"), ("origin", "f8", 2), ("roamed", "f8"), ("score", "f8"), ("outside", "f8")]
    return np.dtype([*kalman.MOTION, *KIT_MEMORY, *own, *past, *in_each_view], align=True)


class PitchTracker:
    def __init__(self) -> None:
        self._tracks = np.zeros(0, _track_type(0))
        self._time = -np.inf
        self._searched = np.zeros(0)
        self._last_id = 0
        self._twins = TwinWatch()
        self._aliases: list[tuple[int, int]] = []

    def step(self, sightings: np.ndarray) -> np.ndarray:
        """The track of each sighting in one frame of one camera, 0 for none. Frames come in time order."""
        time, camera = float(sightings["time"][0]), int(sightings["camera"][0])
        if camera >= len(self._searched):
            self._make_room(camera + 1)
        self._advance(time)
        self._searched[camera] = time
        tracks = self._tracks
        remembered = np.exp((tracks["seen_by"][:, camera] - time) / BIAS_MEMORY)
        offsets = tracks["offset"][:, camera] * remembered[:, None]
        doubts = 1 - (1 - tracks["doubt"][:, camera]) * remembered**2
        residuals = sightings["position"] - (tracks["state"][:, :2] + offsets)[:, None]
        biases = doubts[:, None, None, None] * sightings["bias"]
        spreads = tracks["spread"][:, None, :2, :2] + sightings["noise"] + biases
        rows, columns = assign(self._costs(sightings, residuals, spreads), MATCH_LIMIT)

        residuals, spreads = residuals[rows, columns], spreads[rows, columns]
        bias_gain = biases[rows, columns] @ np.linalg.inv(spreads)
        kalman.correct(tracks, rows, residuals, spreads)
        tracks["offset"][rows, camera] = offsets[rows] + (bias_gain @ residuals[..., None])[..., 0]
        tracks["doubt"][rows, camera] = doubts[rows] * (1 - np.trace(bias_gain, axis1=1, axis2=2) / 2)

        owners = np.full(len(sightings), -1)
        owners[columns] = rows
        fresh = (owners < 0) & (sightings["score"] >= START_SCORE)
        if fresh.any():
            fresh[fresh] = ~could_be_part(sightings[fresh], sightings[columns])
        if fresh.any():
            owners[fresh] = self._start(sightings[fresh])
        owned = owners >= 0
        self._note(owners[owned], sightings[owned], camera)
        ids = np.zeros(len(sightings), int)
        ids[owned] = self._tracks["id"][owners[owned]]
        if self._twins.is_due(time):
            self._join_twins()
        return ids

    def take_aliases(self) -> list[tuple[int, int]]:
        """Since the last call: each track that turned out to be another, and that other."""
        aliases, self._aliases = self._aliases, []
        return aliases

    def confirmed(self) -> tuple[float, np.ndarray]:
        """The time of the latest frame, and the tracks then that are more than a flicker."""
        return self._time, self._tracks[self._tracks["hits"] >= CONFIRMING_HITS]

    def _make_room(self, cameras: int) -> None:
        known, tracks = len(self._searched), self._tracks
        self._searched = np.pad(self._searched, (0, cameras - known), constant_values=-np.inf)
        self._tracks = np.zeros(len(tracks), _track_type(cameras))
        self._tracks["seen_by"] = -np.inf
        for name in tracks.dtype.names or ():
            self._tracks[name][tuple(map(slice, tracks[name].shape))] = tracks[name]

    def _advance(self, time: float) -> None:
        tracks = self._tracks
        # A tentative track is judged by the frames that its own cameras missed it in, however slow they are.
        looked_for = np.where(np.isfinite(tracks["seen_by"]), self._searched, -np.inf).max(axis=1)
        missed = (tracks["hits"] < CONFIRMING_HITS) & (looked_for - tracks["seen"] > TENTATIVE_PATIENCE)
        ended = missed | (time - tracks["seen"] > PATIENCE)
        if ended.any():
            self._keep(~ended)
        if len(self._tracks):
            kalman.predict(self._tracks, time - self._time, AGILITY)
        self._time = time

    def _keep(self, kept: np.ndarray) -> None:
        self._tracks = self._tracks[kept]
        self._twins.keep(kept)

    def _join_twins(self) -> None:
        twins = self._twins.find(self._tracks, self._time)
        if twins is None:
            return
        older, younger = self._tracks[twins[0]], self._tracks[twins[1]]
        views = younger["seen_by"] > older["seen_by"]
        younger["offset"] += younger["state"][:2] - older["state"][:2]
        for name in ("offset", "doubt", "seen_by", "tracklet"):
            older[name][views] = younger[name][views]
        if twins[2]:
            self._aliases.append((int(younger["id"]), int(older["id"])))
        self._keep(self._tracks["id"] != younger["id"])

    def _costs(self, sightings: np.ndarray, residuals: np.ndarray, spreads: np.ndarray) -> np.ndarray:
        tracks = self._tracks
        distance, determinant = kalman.misfit(residuals, spreads)
        costs = heavy_tailed(distance) + 0.5 * np.log(determinant / np.linalg.det(sightings["noise"]))
        # A learnt offset must not excuse everything, or a track would hold on to two people in two cameras.
        plain = sightings["position"] - tracks["state"][:, None, :2]
        costs += PLAIN_SHARE * heavy_tailed(kalman.misfit(plain, spreads + sightings["bias"])[0])
        costs += kit_costs(tracks, sightings) + 3 * np.maximum(START_SCORE - sightings["score"], 0)
        # A lost track reaches far, so it must not settle for a faint box.
        faintness = np.maximum(CLEAR_SCORE - sightings["score"], 0)
        costs += FAINT_COST * np.outer(np.minimum(self._time - tracks["seen"], 1), faintness)
        costs += 2 * (tracks["hits"] < CONFIRMING_HITS)[:, None]
        tracklets = tracks["tracklet"][:, sightings["camera"][0], None]
        return costs - SAME_TRACKLET * ((tracklets == sightings["tracklet"]) & (tracklets > 0))

    def _start(self, sightings: np.ndarray) -> np.ndarray:
        started: np.ndarray = np.zeros(len(sightings), self._tracks.dtype)
        started["id"] = self._last_id + 1 + np.arange(len(started))
        started["seen_by"], started["born"], started["origin"] = -np.inf, self._time, sightings["position"]
        self._last_id += len(started)
        self._twins.add(len(started), self._time)
        kalman.begin(started, sightings["position"], sightings["noise"], FIRST_SPEED)
        self._tracks = np.concatenate([self._tracks, started], dtype=started.dtype)
        return np.arange(len(self._tracks) - len(started), len(self._tracks))

    def _note(self, rows: np.ndarray, sightings: np.ndarray, camera: int) -> None:
        tracks = self._tracks
        tracks["seen"][rows] = tracks["seen_by"][rows, camera] = self._time
        tracks["tracklet"][rows, camera] = sightings["tracklet"]
        tracks["hits"][rows] += 1
        share = 1 / np.minimum(tracks["hits"][rows], RECENT_HITS)
        for name in ("score", "outside"):
            tracks[name][rows] += share * (sightings[name] - tracks[name][rows])
        tracks["roamed"] = np.maximum(tracks["roamed"], np.hypot(*(tracks["state"][:, :2] - tracks["origin"]).T))
        tracks["vagueness"][rows] = sightings["bias"] + sightings["noise"]
        self._twins.saw_together(rows, self._time)
        remember_kits(tracks, rows, sightings)
