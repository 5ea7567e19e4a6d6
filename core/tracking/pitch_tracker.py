"""Following people in metres, across all cameras.

Each camera frame is matched to the tracks on its own, so cameras need share neither a rate nor a zone.
Two calibrations never quite agree, so each track also learns how far each camera misplaces it.
"""

import numpy as np

from ..records import joined, records
from ..teams.features import KIT_SIZE
from . import kalman
from .matching import KIT_MEMORY, START_SCORE, assign, could_be_part, heavy_tailed, kit_costs, remember_kits
from .sightings import by_frame
from .twins import TwinWatch

AGILITY = 2.0  # Metres a second, each second. Raising it follows sharper turns and swaps more ids.
FIRST_SPEED = 3.5
MATCH_LIMIT = 11.0
SAME_TRACKLET = 1.0  # Taken off the cost of keeping a view's tracklet with the track that it had.
PLAIN_SHARE = 0.5  # How much a distance counts before the offset is taken off.
BIAS_MEMORY = 6.0  # Seconds. Players move on, and a camera errs differently at the next place.
# In standard deviations of a calibration's error. Unbounded, two tracks can each follow two people who walk apart.
LARGEST_OFFSET = 2.5
PATIENCE = 2.0  # Seconds that a track outlives its last sighting.
CLEAR_SCORE, FAINT_COST = 0.65, 25.0
CONFIRMING_HITS, RECENT_HITS = 4, 30
TENTATIVE_PATIENCE = 0.15

# A track in one camera. `doubt` is the share of the camera's bias that `offset` has not explained.
VIEW = np.dtype([("offset", "f8", 2), ("doubt", "f8"), ("seen", "f8"), ("tracklet", "i8")])
# What matching needs of a sighting, worked out for many frames at once.
CLUE = np.dtype(
    [
        *[("position", "f8", 2), ("noise", "f8", (2, 2)), ("bias", "f8", (2, 2)), ("vagueness", "f8", (2, 2))],
        *[("box", "f4", 4), ("kit", "f4", KIT_SIZE), ("kit_trust", "f4"), ("score", "f8"), ("outside", "f8")],
        *[("tracklet", "i8"), ("cost", "f8"), ("faintness", "f8")],
    ],
    align=True,
)


def _track_type(cameras: int) -> np.dtype:
    # `sought` is the latest frame of any camera that has ever seen the track.
    own = [("id", "i8"), ("seen", "f8"), ("sought", "f8"), ("hits", "i8"), ("vagueness", "f8", (2, 2))]
    past = [("born", "f8"), ("origin", "f8", 2), ("roamed", "f8"), ("score", "f8"), ("outside", "f8")]
    return np.dtype([*kalman.MOTION, *KIT_MEMORY, *own, *past, ("views", VIEW, (cameras,))], align=True)


class PitchTracker:
    def __init__(self) -> None:
        self._tracks = np.zeros(0, _track_type(1))
        self._time = -np.inf
        self._last_id = 0
        self._twins = TwinWatch()
        self._aliases: list[tuple[int, int]] = []

    def follow(self, sightings: np.ndarray) -> tuple[np.ndarray, list[tuple[float, np.ndarray]]]:
        """The track of each sighting, 0 for none; and the time and the tracks beforehand and after each frame."""
        self._make_room(int(sightings["camera"].max(initial=0)) + 1)
        clues, ids, history = _clues(sightings), np.zeros(len(sightings), int), [(self._time, self._tracks)]
        for rows in by_frame(sightings):
            self._advance(float(sightings["time"][rows.start]))
            ids[rows] = self._step(clues[rows], int(sightings["camera"][rows.start]))
            history.append((self._time, self._tracks))
        return ids, history

    def take_aliases(self) -> list[tuple[int, int]]:
        """Since the last call: each track that turned out to be another, and that other."""
        aliases, self._aliases = self._aliases, []
        return aliases

    def _make_room(self, cameras: int) -> None:
        """A live match can gain cameras."""
        views = self._tracks["views"]
        if cameras > views.shape[1]:
            more = np.zeros((len(views), cameras), VIEW)
            more["seen"], more[:, : views.shape[1]] = -np.inf, views
            own = [name for name in self._tracks.dtype.names or () if name != "views"]
            self._tracks = records(_track_type(cameras), self._tracks[own], views=more)

    def _advance(self, time: float) -> None:
        """Leaves the earlier tracks as they were, for the history."""
        tracks = self._tracks
        # A tentative track is judged by the frames that its own cameras missed it in, however slow they are.
        hopeful = (tracks["hits"] >= CONFIRMING_HITS) | (tracks["sought"] - tracks["seen"] <= TENTATIVE_PATIENCE)
        self._keep(hopeful & (time - tracks["seen"] <= PATIENCE))
        if len(self._tracks):
            kalman.predict(self._tracks, time - self._time, AGILITY)
        self._time = time

    def _keep(self, kept: np.ndarray) -> None:
        self._tracks = self._tracks.compress(kept)
        if len(self._tracks) < len(kept):
            self._twins.keep(kept)

    def _step(self, clues: np.ndarray, camera: int) -> np.ndarray:
        rows, columns = self._match(clues, camera)
        fresh = clues["score"] >= START_SCORE
        fresh[columns] = False
        if np.count_nonzero(fresh):
            fresh[fresh] = ~could_be_part(clues.compress(fresh), clues.take(columns))
            rows, columns = np.append(rows, self._start(clues.compress(fresh))), np.append(columns, fresh.nonzero())
        self._note(rows, clues.take(columns), camera)
        ids = np.zeros(len(clues), int)
        ids[columns] = self._tracks["id"][rows]
        if self._twins.is_due(self._time):
            self._join_twins()
        return ids

    def _match(self, clues: np.ndarray, camera: int) -> tuple[np.ndarray, np.ndarray]:
        """Pair tracks with clues, and correct those tracks and their offsets."""
        tracks, views = self._tracks, self._tracks["views"][:, camera]
        remembered = np.exp((views["seen"] - self._time) / BIAS_MEMORY)
        offsets, doubts = views["offset"] * remembered[:, None], 1 - (1 - views["doubt"]) * remembered**2
        plain, spreads = kalman.against_each(tracks, clues["position"], clues["noise"])
        residuals = np.subtract(plain, offsets[:, None], order="F")
        biases = np.multiply(doubts[:, None, None, None], clues["bias"], order="F")
        spreads += biases
        distance, determinant = kalman.misfit(residuals, spreads)
        # A learnt offset must not excuse everything, or a track would hold on to two people in two cameras.
        plain_distance, _ = kalman.misfit(plain, np.add(spreads, clues["bias"], order="F"))
        costs = heavy_tailed(distance) + 0.5 * np.log(determinant) + PLAIN_SHARE * heavy_tailed(plain_distance)
        rows, columns = assign(self._costs_anywhere(clues, views["tracklet"]) + costs, MATCH_LIMIT)

        residuals, spreads = residuals[rows, columns], spreads[rows, columns]
        gain = biases[rows, columns] @ kalman.inverse(spreads)
        kalman.correct(tracks, rows, residuals, spreads)
        learnt = offsets.take(rows, axis=0) + (gain @ residuals[..., None])[..., 0]
        excess = np.sqrt(kalman.misfit(learnt, clues["bias"].take(columns, axis=0))[0]) / LARGEST_OFFSET
        views["offset"][rows] = learnt / np.maximum(excess, 1)[:, None]
        views["doubt"][rows] = doubts[rows] * (1 - (gain[:, 0, 0] + gain[:, 1, 1]) / 2)
        return rows, columns

    def _costs_anywhere(self, clues: np.ndarray, tracklets: np.ndarray) -> np.ndarray:
        """The part of each pair's cost that does not depend on where they are."""
        tracks = self._tracks
        # A lost track reaches far, so it must not settle for a faint box.
        costs = np.minimum(self._time - tracks["seen"], 1)[:, None] * clues["faintness"] + clues["cost"]
        costs += kit_costs(tracks, clues)
        costs += np.where(tracks["hits"] < CONFIRMING_HITS, 2.0, 0.0)[:, None]
        costs[np.where(tracklets > 0, tracklets, -1)[:, None] == clues["tracklet"]] -= SAME_TRACKLET
        return costs

    def _start(self, clues: np.ndarray) -> np.ndarray:
        count, dtype = len(clues), self._tracks.dtype
        started = records(dtype, id=self._last_id + 1 + np.arange(count), born=self._time, origin=clues["position"])
        started["views"]["seen"] = -np.inf
        kalman.begin(started, clues["position"], clues["noise"], FIRST_SPEED)
        self._last_id += count
        self._twins.add(count, self._time)
        self._tracks = joined([self._tracks, started], dtype)
        return np.arange(len(self._tracks) - count, len(self._tracks))

    def _note(self, rows: np.ndarray, clues: np.ndarray, camera: int) -> None:
        tracks, seen = self._tracks, self._tracks.take(rows)
        views = seen["views"][:, camera]
        seen["seen"] = views["seen"] = self._time
        seen["vagueness"], views["tracklet"] = clues["vagueness"], clues["tracklet"]
        seen["hits"] += 1
        recent = np.minimum(seen["hits"], RECENT_HITS)
        for name in ("score", "outside"):
            seen[name] += (clues[name] - seen[name]) / recent
        remember_kits(seen, clues)
        tracks.put(rows, seen)
        tracks["sought"][tracks["views"]["seen"][:, camera] > -np.inf] = self._time
        tracks["roamed"] = np.maximum(tracks["roamed"], np.hypot(*(tracks["state"][:, :2] - tracks["origin"]).T))
        self._twins.saw_together(rows, self._time)

    def _join_twins(self) -> None:
        twins = self._twins.find(self._tracks, self._time)
        if twins is None:
            return
        older, younger = self._tracks[twins[0]], self._tracks[twins[1]]
        newer = younger["views"]["seen"] > older["views"]["seen"]
        younger["views"]["offset"] += younger["state"][:2] - older["state"][:2]
        older["views"][newer] = younger["views"][newer]
        if twins[2]:
            self._aliases.append((int(younger["id"]), int(older["id"])))
        self._keep(self._tracks["id"] != younger["id"])


def _clues(sightings: np.ndarray) -> np.ndarray:
    clues = records(CLUE, sightings, vagueness=sightings["bias"] + sightings["noise"])
    clues["cost"] = 3 * np.maximum(START_SCORE - clues["score"], 0) - 0.5 * np.log(kalman.determinant(clues["noise"]))
    clues["faintness"] = FAINT_COST * np.maximum(CLEAR_SCORE - clues["score"], 0)
    return clues
