"""Reading the true people of a match: their rows, and the outlines inside which they count."""

from pathlib import Path
from typing import Annotated

import numpy as np
import pyarrow.compute as pc
from pydantic import Field, FiniteFloat, TypeAdapter, ValidationError

from ..core.errors import InputError, first_problem
from ..core.match.tables import check_rows, find_header, numbers_in, read_text
from ..core.store.tables import ROLES
from .scoring import Rows

LAST_FRAME = 2**31
Outline = Annotated[list[tuple[FiniteFloat, FiniteFloat]], Field(min_length=3)]


def true_people(path: Path, shape: tuple[str, ...]) -> Rows:
    """Labelled by id, without the ball."""
    has_roles = "role" in find_header(path, ["frame"])[2]
    (frames, ids, shapes), roles = _read(path, shape, "id", has_roles)
    people = roles != "ball"
    first = np.zeros(len(frames), bool)
    first[np.flatnonzero(people)[np.unique(np.rec.fromarrays([frames, ids])[people], return_index=True)[1]]] = True
    check_rows(path, {"id is empty": people & (ids == ""), "its frame has this id already": people & ~first})
    return Rows(frames[people], ids[people], shapes[people])


def true_boxes(path: Path, shape: tuple[str, ...]) -> tuple[Rows, np.ndarray]:
    """Labelled by team, and each one's role. The players' teams become a and b, whatever the file calls them."""
    (frames, teams, shapes), roles = _read(path, shape, "team", has_roles=True)
    check_rows(path, {f"role must be one of {', '.join(ROLES)}, or empty": ~np.isin(roles, [*ROLES, ""])})
    names = sorted(set(teams[roles == "player"].tolist()) - {""})
    if len(names) > 2:
        raise InputError(f"{path}: the players are in more than two teams: {', '.join(map(repr, names[:3]))}")
    letters = dict(zip(names, "ab", strict=False))
    return Rows(frames, np.array([letters.get(team, "") for team in teams.tolist()]), shapes), roles


def read_outlines(path: Path) -> dict[int, np.ndarray]:
    try:
        outlines = TypeAdapter(dict[int, Outline]).validate_json(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        cause = first_problem(error) if isinstance(error, ValidationError) else error
        raise InputError(f"{path} must be JSON that maps each frame to a list of [u, v]: {cause}") from error
    return {frame: np.array(corners, np.float32) for frame, corners in outlines.items()}


def _read(path: Path, shape: tuple[str, ...], label: str, has_roles: bool) -> tuple[Rows, np.ndarray]:
    cells = read_text(path, ["frame", *shape, label, *["role"] * has_roles])
    if not cells.num_rows:
        raise InputError(f"{path} has no rows")
    numbers = numbers_in(path, cells.select(["frame", *shape]))
    frames = numbers[:, 0]
    check_rows(path, {"frame must be a whole number from 0": (frames < 0) | (frames % 1 != 0) | (frames > LAST_FRAME)})
    labels, roles = (
        np.array(pc.utf8_lower(cells[name]).to_pylist() if name in cells.column_names else [""] * len(frames))
        for name in (label, "role")
    )
    return Rows(frames.astype(int), labels, numbers[:, 1:]), roles
