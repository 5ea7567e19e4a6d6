"""The Common Data Format (Anzer et al. 2025). Team a is `home`, turned so that it always attacks to the right."""

import json
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..drawing.palette import team_colours, to_hex
from ..pitch.markings import RUN_OFF, half_size
from ..store import Result
from ..store.pieces import PIECE
from ..store.tables import BALL, GOALKEEPER, REFEREE
from .squads import NO_NUMBER, Squads
from .text import as_lines, digits, joined, listed

VERSION = "0.3.2"
PERIODS = ("first_half", "second_half", "first_half_extratime", "second_half_extratime")
BOUNDS = (65.0, 42.5)
UNKNOWN = "unknown"


def cdf(result: Result) -> dict[str, Iterable[bytes | pa.Buffer]]:
    writer = _Writer(Squads(result))
    metadata = json.dumps(writer.metadata(), indent=2, ensure_ascii=False)
    return {"metadata.json": [metadata.encode()], "tracking.jsonl": writer.lines()}


class _Writer:
    def __init__(self, squads: Squads) -> None:
        self._squads, self._match, record = squads, squads.match, squads.result.record
        self._first = min(ticks.start for ticks in squads.periods.values())
        # Only a live match knows the time of day. A recording's clock starts in 1970.
        self._id, self._epoch = record["generation"], record.get("epoch") or 0
        self._ball = np.zeros((1, 2))

    def metadata(self) -> dict[str, Any]:
        squads, pitch = self._squads, self._match.pitch
        periods = [self._period(number, ticks) for number, ticks in squads.periods.items()]
        whistles = [
            {"type": period["period"], "sub_type": edge, "time": period[f"{edge}_time"]}
            for period in periods
            for edge in ("start", "end")
        ]
        ours = {"name": "Touchline", "version": version("touchline")}
        sources = dict.fromkeys(("video", "event", "landmarks", "ball")) | {"meta": ours, "cdf": {"version": VERSION}}
        return {
            "competition": {"id": UNKNOWN},
            "season": {"id": UNKNOWN},
            "match": {
                "id": self._id,
                "kickoff_time": self._stamps(np.array([squads.as_played(1).start])).item(),
                "periods": periods,
                "whistles": whistles,
            },
            "teams": {"home": self._team(squads.keys[0]), "away": self._team(squads.keys[1])},
            "officials": [
                {"id": str(each["id"]), **_names(each)} for each in squads.people if each["role"] == "referee"
            ],
            "venue": {"id": UNKNOWN, "pitch_length": pitch.length, "pitch_width": pitch.width},
            "meta": sources | {"tracking": ours | {"fps": round(self._match.rate), "collection_timing": "post_match"}},
        }

    def lines(self) -> Iterator[pa.Buffer]:
        squads, (home_id, away_id) = self._squads, self._squads.keys
        for period, ticks, marks in squads.pieces():
            marks["position"] *= squads.analysis.directions[period, squads.sides[0]]
            frames, in_teams = np.array(ticks), marks["role"] <= GOALKEEPER
            home, away = (_people(marks[in_teams & (marks["team"] == team)], ticks) for team in squads.sides)
            yield as_lines(
                joined(
                    *('{"frame_id":', digits(frames - self._first), ',"timestamp":"', pa.array(self._stamps(frames))),
                    f'","period":"{PERIODS[period - 1]}","match":{{"id":{json.dumps(self._id)}}},',
                    *(f'"teams":{{"home":{{"id":"{home_id}","players":[', home),
                    *(f']}},"away":{{"id":"{away_id}","players":[', away),
                    *(']}},"officials":[', _people(marks[marks["role"] == REFEREE], ticks), '],"ball":{'),
                    *(self._ball_places(marks[marks["role"] == BALL], frames), self._ball_states(period, frames), "}}"),
                )
            )

    def _ball_places(self, ball: np.ndarray, frames: np.ndarray) -> pa.Array:
        """The format's validator refuses a null, so a ball that is not tracked stays where it was, and says so."""
        bounds = np.maximum(BOUNDS, half_size(self._match.pitch) + RUN_OFF)
        known = np.vstack([self._ball[-1], ball["position"].clip(-bounds, bounds)])
        self._ball = known[np.searchsorted(ball["frame"], frames, "right")]
        lost = pc.if_else(np.isin(frames, ball["frame"]), "", ',"poss_status":"ball_not_tracked"')
        return joined('"x":', digits(self._ball[:, 0], 3), ',"y":', digits(self._ball[:, 1], 3), ',"z":null', lost)

    def _ball_states(self, period: int, frames: np.ndarray) -> pa.Array | str:
        analysis, times = self._squads.analysis, frames / self._match.rate
        if not analysis.has_play:
            return ""
        owners = pa.array([',"poss_team_id":"a"', ',"poss_team_id":"b"', ""])
        status = pc.if_else(analysis.is_stopped(period, times), ',"status":false', ',"status":true')
        return joined(status, owners.take(analysis.owners(times)))

    def _period(self, number: int, ticks: range) -> dict[str, Any]:
        start, end = self._stamps(np.array([self._squads.as_played(number).start, ticks.stop])).tolist()
        return {
            "period": PERIODS[number - 1],
            "start_time": start,
            "end_time": end,
            "frame_id_start": ticks.start - self._first,
            "frame_id_end": ticks.stop - 1 - self._first,
            **self._sides(number),
        }

    def _sides(self, period: int) -> dict[str, str]:
        """As played. The validator demands a direction even with no teams, and this one turns nothing."""
        if not self._squads.has_teams:
            return {"play_direction": "left_right"}
        left, right = "ab" if self._squads.attacks_right(period, "a") else "ba"
        direction = "left_right" if left == "a" else "right_left"
        return {"play_direction": direction, "left_team_id": left, "right_team_id": right}

    def _team(self, key: str) -> dict[str, Any]:
        """Those seen in the first minute of play are its starters."""
        strides = self._squads.analysis.digest.strides
        starters = strides["id"][(strides["period"] > 0) & (strides["frame"] < self._first + PIECE * self._match.rate)]
        players = [
            {"id": str(each["id"]), "team_id": key, "jersey_number": each["number"] or NO_NUMBER}
            | {"is_starter": each["id"] in starters, **_names(each)}
            for each in self._squads.players
            if each["team"] == key
        ]
        colours = team_colours(self._squads.result.record)
        kit = {"jersey_colour": to_hex(colours[key])} if key in colours else {}
        return {"id": key, "name": self._squads.team_name(key), **kit, "players": players}

    def _stamps(self, frames: np.ndarray) -> np.ndarray:
        milliseconds = np.round((self._epoch + frames / self._match.rate) * 1000).astype("datetime64[ms]")
        return np.datetime_as_string(milliseconds, timezone="UTC")


def _people(marks: np.ndarray, ticks: range) -> pa.Array:
    cells = joined(
        *('{"id":"', digits(marks["id"]), '","x":', digits(marks["position"][:, 0], 3)),
        *(',"y":', digits(marks["position"][:, 1], 3), ',"vel":', digits(np.nan_to_num(marks["speed"]), 2)),
        pc.if_else(marks["observed"], ',"is_visible":true}', ',"is_visible":false}'),
    )
    return listed(cells, marks["frame"] - ticks.start, len(ticks), ",")


def _names(person: dict[str, Any]) -> dict[str, str]:
    first, _, last = (person["name"] or "").rpartition(" ")
    return {key: name for key, name in (("first_name", first), ("last_name", last)) if name}
