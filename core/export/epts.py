"""FIFA's EPTS transfer format, with the conventions that kloppy reads.

The standard leaves the axes to each provider. Ours are kloppy's own: 0 to 1 from the far left corner.
"""

from collections.abc import Iterable, Iterator, Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np
import pyarrow as pa

from ..store import Result
from ..store.tables import BALL
from .elements import add
from .squads import NO_NUMBER, Squads
from .text import as_lines, digits, joined, listed

PERIODS = ("first_half", "second_half", "first_extra_half", "second_extra_half")
SENSORS = {"position": {"x": "normalized", "y": "normalized"}, "speed": {"s": "m/s"}}
MOST_COLUMNS = 64  # With more ids than this, each minute lists only those that it holds.

Layout = tuple[range, list[int]]  # Some ticks, and the ids in each of their lines.


def epts(result: Result) -> dict[str, Iterable[bytes | pa.Buffer]]:
    """The lines come first, since the metadata describes how they were laid out."""
    squads, layouts = Squads(result), list[Layout]()
    return {"tracking.txt": _lines(squads, layouts), "metadata.xml": _metadata(squads, layouts)}


def _lines(squads: Squads, layouts: list[Layout]) -> Iterator[pa.Buffer]:
    everyone, pitch = np.array([player["id"] for player in squads.players]), squads.match.pitch
    for _, ticks, marks in squads.pieces():
        x, y = marks["position"].astype(float).T
        places = joined(digits(0.5 + x / pitch.length, 5), ",", digits(0.5 - y / pitch.width, 5))
        cells = joined(places, ",", digits(np.nan_to_num(marks["speed"]), 2))
        ids = (
            everyone
            if len(everyone) <= MOST_COLUMNS
            else np.union1d(everyone[:1], np.intersect1d(everyone, marks["id"]))
        )
        grid = _grid(cells, marks, np.isin(marks["id"], ids), ticks, ids).fill_null("NaN,NaN,NaN")
        players = listed(grid, np.arange(len(ticks)).repeat(len(ids)), len(ticks), ";")
        ball = _grid(places, marks, marks["role"] == BALL, ticks, np.zeros(1)).fill_null("NaN,NaN")
        if layouts and layouts[-1][1] == ids.tolist():
            layouts[-1] = range(layouts[-1][0].start, ticks.stop), ids.tolist()
        else:
            layouts.append((ticks, ids.tolist()))
        yield as_lines(joined(digits(np.array(ticks)), ":", players, ":", ball))


def _grid(cells: pa.Array, marks: np.ndarray, chosen: np.ndarray, ticks: range, ids: np.ndarray) -> pa.Array:
    """The chosen marks' cells by tick and then by id, with nulls for those absent."""
    rows, column = np.full((len(ticks), len(ids)), -1), np.searchsorted(ids, marks["id"][chosen]).clip(0, len(ids) - 1)
    rows[marks["frame"][chosen] - ticks.start, column] = np.flatnonzero(chosen)
    return cells.take(pa.array(rows.ravel(), mask=rows.ravel() < 0))


def _metadata(squads: Squads, layouts: list[Layout]) -> Iterator[bytes]:
    root = Element("main")
    metadata = SubElement(root, "Metadata")
    for describe in (_configuration, _session, _teams, _players, _devices, _channels):
        describe(metadata, squads)
    specifications = SubElement(root, "DataFormatSpecifications")
    for ticks, ids in layouts:
        _specification(specifications, ticks, ids)
    indent(root)
    yield tostring(root, "utf-8", xml_declaration=True) + b"\n"


def _configuration(metadata: Element, squads: Squads) -> None:
    match, started = squads.match, squads.result.record["timings"]["started"]
    facts = {"FileDate": started, "FileName": match.name, "TrackingType": "Optical", "ProviderName": "Touchline"}
    configuration, edges = add(metadata, "GlobalConfig", **facts, FrameRate=f"{match.rate:g}"), dict[str, int]()
    # A reader numbers periods by their order, so those before a trial's start are listed too.
    for number, name in enumerate(PERIODS[: max(squads.periods)], 1):
        ticks = squads.as_played(number)
        edges |= {f"{name}_start": ticks.start, f"{name}_end": ticks.stop - 1}
    _add_parameters(configuration, "ProviderGlobalParameters", edges)


def _session(metadata: Element, squads: Squads) -> None:
    session = add(SubElement(metadata, "Sessions"), "Session", {"id": "match"}, SessionType="Match")
    add(session, "FieldSize", Width=f"{squads.match.pitch.length:g}", Height=f"{squads.match.pitch.width:g}")


def _teams(metadata: Element, squads: Squads) -> None:
    teams = SubElement(metadata, "Teams")
    for key in squads.keys:
        directions = {
            f"attack_direction_{name}": "left_to_right" if squads.attacks_right(number, key) else "right_to_left"
            for number, name in enumerate(PERIODS[: max(squads.periods)], 1)
            if squads.has_teams
        }
        team = add(teams, "Team", {"id": key}, Name=squads.team_name(key))
        _add_parameters(team, "ProviderTeamsParameters", directions)


def _players(metadata: Element, squads: Squads) -> None:
    players = SubElement(metadata, "Players")
    for each in squads.players:
        facts = {"Name": each["name"] or f"Id {each['id']}", "ShirtNumber": each["number"] or NO_NUMBER}
        player = add(players, "Player", {"id": str(each["id"]), "teamId": each["team"]}, **facts)
        kind, index = ("Goalkeeper", 0) if each["role"] == "goalkeeper" else ("Unknown", -1)
        _add_parameters(player, "ProviderPlayerParameters", {"position_type": kind, "position_index": index})


def _devices(metadata: Element, _: Squads) -> None:
    sensors = SubElement(add(SubElement(metadata, "Devices"), "Device", {"id": "cameras"}, Name="Cameras"), "Sensors")
    for sensor, units in SENSORS.items():
        channels = SubElement(add(sensors, "Sensor", {"id": sensor}, Name=sensor), "Channels")
        for channel, unit in units.items():
            add(channels, "Channel", {"id": channel}, Name=f"{sensor}_{channel}", Unit=unit)


def _channels(metadata: Element, squads: Squads) -> None:
    channels = SubElement(metadata, "PlayerChannels")
    for person in (str(player["id"]) for player in squads.players):
        for channel in "xys":
            SubElement(channels, "PlayerChannel", id=f"player{person}_{channel}", channelId=channel, playerId=person)


def _specification(parent: Element, ticks: range, ids: list[int]) -> None:
    line = SubElement(
        parent, "DataFormatSpecification", separator=":", startFrame=str(ticks[0]), endFrame=str(ticks[-1])
    )
    SubElement(line, "StringRegister", name="frameCount")
    players = SubElement(line, "SplitRegister", separator=";")
    for person in ids:
        cell = SubElement(players, "SplitRegister", separator=",")
        cell.extend([Element("PlayerChannelRef", playerChannelId=f"player{person}_{channel}") for channel in "xys"])
    SubElement(line, "SplitRegister", separator=",").extend([Element("BallChannelRef", channelId=c) for c in "xy"])


def _add_parameters(parent: Element, tag: str, parameters: Mapping[str, object]) -> None:
    holder = SubElement(parent, tag)
    for name, value in parameters.items():
        add(holder, "ProviderParameter", Name=name, Value=value)
