"""The match file: its keys, their limits, and errors that say what to change."""

import difflib
import re
import tomllib
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from ..errors import InputError, first_problem
from ..live.addresses import is_live
from .locations import FORWARD_SLASHES, AnyPath, locate, without_secrets

LONGEST_MATCH = 86_400
MOST_CAMERAS = 256
MOST_PERIODS = 127
MOST_DRIFT = 0.002
LARGEST_FILE = 1 << 20
UNSAFE_IN_NAMES = re.compile(r"^\.|[/\\\x00-\x1f]")


def _file_safe(name: str) -> str:
    if UNSAFE_IN_NAMES.search(name):
        raise ValueError("must do as a file name: no slashes, control characters or leading dot")
    return name


Seconds = Annotated[float, Field(ge=-LONGEST_MATCH, le=LONGEST_MATCH)]
Source = str | Annotated[list[str], Field(min_length=1)]
CameraName = Annotated[str, Field(min_length=1, max_length=100), AfterValidator(_file_safe)]
Side = Annotated[int, Field(ge=16, le=32_768)]
TeamKey = Literal["a", "b"]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        keys = {key.lower(): value for key, value in given.items()}
        if len(keys) < len(given):
            raise ValueError("a key is given twice, in different letter case")
        for key, value in keys.items():
            if key not in cls.model_fields:
                [nearest] = difflib.get_close_matches(key[:100], cls.model_fields, 1, 0)
                raise ValueError(f"unknown key {key[:100]!r}; the nearest known one is {nearest!r}")
            if any(isinstance(each, bool) for each in (value if isinstance(value, list) else [value])):
                raise ValueError(f"{key!r} cannot be true or false")  # It would pass for a number.
            if key in ("cameras", "periods") and isinstance(value, dict):
                raise ValueError(f"begin each entry with [[{key}]], in double brackets")
        return keys


class Pitch(Section):
    length: float = Field(105.0, ge=20, le=130)
    width: float = Field(68.0, ge=10, le=100)


class Team(Section):
    name: str | None = None
    colour: str | None = Field(None, pattern=r"^#[0-9a-fA-F]{6}$")


class Teams(Section):
    a: Team = Team()
    b: Team = Team()

    def __getitem__(self, key: TeamKey) -> Team:
        return getattr(self, key)

    def name_of(self, key: str) -> str:
        return getattr(self, key).name or f"Team {key.upper()}"


class Period(Section):
    start: Seconds
    end: Seconds

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.end <= self.start:
            raise ValueError("end must be after start")
        return self


class Broadcast(Section):
    source: Source
    offset: Seconds | list[Seconds] | None = None
    sound_track: int | None = Field(None, ge=1)


class Camera(Section):
    name: CameraName
    source: Source | None = None
    offset: Seconds | list[Seconds] | None = None
    drift: float | None = Field(None, ge=-MOST_DRIFT, le=MOST_DRIFT)
    detections: str | None = None
    points: str | None = None
    size: tuple[Side, Side] | None = None
    fps: float | None = Field(None, ge=1, le=1000)

    @model_validator(mode="after")
    def _one_kind_of_input(self) -> Self:
        if (self.source is None) == (self.detections is None):
            raise ValueError("give either 'source' (video) or 'detections' (boxes)")
        if self.detections is not None and not (self.size and self.fps):
            raise ValueError("'detections' needs 'size' and 'fps' too")
        if self.detections is not None and isinstance(self.offset, list):
            raise ValueError("'detections' is one file, so 'offset' must be one number")
        return self


class Match(Section):
    name: str = "Match"
    rate: float = Field(25.0, ge=1, le=120)
    pitch: Pitch = Pitch()
    teams: Teams = Teams()
    periods: list[Period] = Field([], max_length=MOST_PERIODS)
    cameras: list[Camera] = Field([], max_length=MOST_CAMERAS)
    broadcast: Broadcast | None = None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not (self.cameras or self.broadcast):
            raise ValueError("list at least one [[cameras]] entry, or a [broadcast]")
        names = [camera.name.casefold() for camera in self.cameras]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"two cameras are named {repeated[0]!r}")
        if any(later.start < earlier.end for earlier, later in pairwise(self.periods)):
            raise ValueError("periods must be in order and must not overlap")
        return self


def load_match(path: AnyPath) -> Match:
    try:
        is_small = path.stat().st_size <= LARGEST_FILE
        keys = tomllib.loads(path.read_text("utf-8-sig")) if is_small else None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        remedy = f"; {FORWARD_SLASHES}" * bool(re.search("Unescaped|hex value", str(error)))
        raise InputError(f"{path} is not TOML in UTF-8: {error}{remedy}") from error
    if keys is None:
        raise InputError(f"{path} is over 1 MB, too large for a match file")
    return parse_match(keys if "name" in map(str.lower, keys) else {"name": path.stem, **keys}, str(path))


def match_of_videos(sources: list[str]) -> Match:
    """A match in which each file or folder is a camera, named after it."""
    names = [UNSAFE_IN_NAMES.sub("_", _name_of(source))[:90] or "camera" for source in sources]
    if len({name.casefold() for name in names}) < len(names):
        names = [f"{name}-{number}" for number, name in enumerate(names, 1)]
    cameras = [{"name": name, "source": source} for name, source in zip(names, sources, strict=True)]
    return parse_match({"name": ", ".join(names), "cameras": cameras}, "")


def match_of_broadcast(sources: list[str]) -> Match:
    name = _name_of(sources[0]) if sources else ""
    return parse_match({"name": name, "broadcast": {"source": sources[0] if len(sources) == 1 else sources}}, "")


def _name_of(source: str) -> str:
    """No part of a feed's address is used, since any may be a secret."""
    return "live" if is_live(source) else locate(source).absolute().stem


def parse_match(keys: dict[str, Any], origin: str) -> Match:
    try:
        return Match.model_validate(keys)
    except ValidationError as error:
        message = ": ".join(filter(None, [origin, first_problem(error)]))
        raise InputError(without_secrets(message)) from None
