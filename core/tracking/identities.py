"""From fragments to people: an id, a team and a role for each."""

import numpy as np

from ..match.spec import Pitch
from ..pitch.markings import PENALTY_AREA
from ..store.tables import GOALKEEPER, PLAYER, REFEREE
from ..teams.model import NEITHER
from .fragments import Fragment
from .ghosts import is_convincing, is_noise
from .linking import link

IDENTITY = np.dtype([("track", "i8"), ("id", "i8"), ("team", "i1"), ("role", "i1")], align=True)
# Goalkeepers come this far out of their area while their team attacks.
SWEEPING = 10.0


def identify(fragments: list[Fragment], pitch: Pitch) -> np.ndarray:
    """An `IDENTITY` for each online track that is part of a person, in order of `track`."""
    run_length = max((f.end for f in fragments), default=0) - min((f.start for f in fragments), default=0)
    chains = link([fragment for fragment in fragments if not is_noise(fragment, pitch)])
    people = [chain for chain in chains if is_convincing(chain, run_length)]
    labels = [_team_and_role(chain, pitch) for chain in people]
    rows = [(fragment.track, index + 1, *labels[index]) for index, chain in enumerate(people) for fragment in chain]
    return np.array(sorted(rows), IDENTITY)


def _team_and_role(chain: list[Fragment], pitch: Pitch) -> tuple[int, int]:
    votes = np.sum([fragment.votes for fragment in chain], axis=0)
    if not votes.any():
        return NEITHER, PLAYER
    # Shadow and crowding make a player's kit look odd more often than they make an odd kit look like a team's.
    side = int(np.argmax(votes * (1, 1, 0.5)))
    if side != NEITHER or not chain[0].placed:
        return side, PLAYER
    x, y = np.average([np.abs(fragment.place) for fragment in chain], axis=0, weights=[f.count for f in chain])
    if not (pitch.length / 2 - PENALTY_AREA[0] - SWEEPING < x < pitch.length / 2 + 1 and y < PENALTY_AREA[1]):
        return NEITHER, REFEREE
    nearer_a = sum(fragment.nearer_a for fragment in chain)
    return (NEITHER if nearer_a == 0 else int(nearer_a < 0)), GOALKEEPER
