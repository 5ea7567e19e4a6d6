"""Each person's team and role, from their kit and from where they stand."""

import numpy as np
from scipy.spatial.distance import cdist

from ..match.spec import Pitch
from ..pitch.markings import PENALTY_AREA, distance_outside
from ..records import extremes, groups, means, totals
from ..store.tables import GOALKEEPER, PLAYER, REFEREE
from ..teams.ends import leans
from ..teams.model import NEITHER
from .pictured import keeping_goal_in_picture
from .samples import sides_of, votes_of

ELEVEN = 11
SAME_KIT = 0.22  # Distance between kit features.
BORROWED = 10.0  # Seconds for which others in the same kit may speak.
LEVEL_WITH = 2.0  # Metres in front of the last player that still count as behind everyone.
SWEEPING = 20.0  # Goalkeepers come this far out of their area while their team attacks.
SPELL = 300  # Seconds after which it is judged afresh who defends which goal, as the periods may be unknown.


def ends_by_period(samples: np.ndarray) -> np.ndarray:
    """For each period from 0: 1 if team a defends the right goal and -1 if the left. Without kits, they alternate."""
    ends = _ends(samples, samples["period"].astype(int))
    return np.where(ends != 0, ends, (-1) ** np.arange(len(ends)))


def _ends(samples: np.ndarray, spells: np.ndarray) -> np.ndarray:
    """`spells` numbers each sample's part of the match from 0."""
    count = spells.max(initial=0) + 1
    return np.sign(leans(spells, samples["side"], samples["position"][:, 0], samples["clear"], count))


def label(samples: np.ndarray, people: np.ndarray, pitch: Pitch) -> tuple[np.ndarray, np.ndarray]:
    """The team and the role of each person. `people` names the person of each sample, from 0."""
    count, playing = people.max() + 1, samples["period"] > 0
    samples, people = samples.compress(playing), people[playing]
    votes = votes_of(samples, people, count)
    teams, dressed = sides_of(votes), votes.any(axis=1)
    odd = dressed & (teams == NEITHER)
    x, y = means(people, np.abs(samples["position"]), samples["seconds"], count).T
    places, moments = samples["position"], samples["time"].astype(int)
    keeping = behind_the_players(places, moments, ~odd[people], pitch).astype(float)
    spells = np.unique(moments // SPELL << 8 | samples["period"], return_inverse=True)[1]
    nearer_a = np.sign(places[:, 0]) * _ends(samples, spells)[spells]
    unplaced = np.isnan(nearer_a)
    keeping[unplaced], nearer_a[unplaced] = keeping_goal_in_picture(samples[unplaced], teams[people[unplaced]])
    shares = _pooled_by_kit(samples, people, keeping, odd)
    keepers = odd & (shares > 0.5) & ~(y > PENALTY_AREA[1])
    # A kit that passes for a team's, or is unknown, leaves only the place to go by.
    in_area = (x > pitch.length / 2 - PENALTY_AREA[0] - 5) & (y < PENALTY_AREA[1] / 2)
    keepers |= ~odd & in_area & (means(people, _last_of_all(places, moments), samples["seconds"], count) > 0.85)
    on_the_line = ~dressed & (y > pitch.width / 2 - 1)
    roles = np.select([keepers, odd | on_the_line], [GOALKEEPER, REFEREE], PLAYER)
    if (teams != NEITHER).any():
        teams = np.where(keepers, means(people, nearer_a, samples["seconds"], count) < 0, teams)
    return np.where(_surplus(samples, people, teams, pitch), NEITHER, teams), roles


def behind_the_players(places: np.ndarray, moments: np.ndarray, is_player: np.ndarray, pitch: Pitch) -> np.ndarray:
    """Whether each place lies between a goal and the players of its moment."""
    last = _deepest(places, moments, is_player & (distance_outside(pitch, places) < 0))
    deep = np.clip(last - LEVEL_WITH, pitch.length / 2 - PENALTY_AREA[0] - SWEEPING, pitch.length / 2 - 5)
    return (np.abs(places[:, 0]) > deep) & (np.abs(places[:, 1]) < PENALTY_AREA[1])


def _last_of_all(places: np.ndarray, moments: np.ndarray) -> np.ndarray:
    central = np.abs(places[:, 1]) < PENALTY_AREA[1]
    return central & (np.abs(places[:, 0]) > _deepest(places, moments, central) - LEVEL_WITH)


def _deepest(places: np.ndarray, moments: np.ndarray, counted: np.ndarray) -> np.ndarray:
    """For each place, how far from halfway the last of those counted is, in the same half and moment."""
    halves = 2 * moments + (places[:, 0] > 0)
    return extremes(halves, np.abs(places[:, 0]) * counted)[1][halves]


def _pooled_by_kit(samples: np.ndarray, people: np.ndarray, values: np.ndarray, odd: np.ndarray) -> np.ndarray:
    """Each person's mean value. In an odd kit, someone seen briefly goes with the others who wear it."""
    seconds, sums = (totals(people, samples["seconds"] * each, len(odd)) for each in (1, values))
    kits = means(people, samples["kit"], samples["clear"], len(odd))[odd]
    alike = (cdist(kits, kits) < SAME_KIT) & ~np.eye(len(kits), dtype=bool)
    lent = np.minimum(BORROWED / (alike @ seconds[odd] + 1e-9), 1)
    sums[odd] += lent * (alike @ sums[odd])
    seconds[odd] += lent * (alike @ seconds[odd])
    return sums / np.maximum(seconds, 1e-9)


def _surplus(samples: np.ndarray, people: np.ndarray, teams: np.ndarray, pitch: Pitch) -> np.ndarray:
    """Who is mostly on the pitch while eleven better-seen people of the same team are."""
    on_pitch = np.flatnonzero((distance_outside(pitch, samples["position"]) < 0) & (teams[people] != NEITHER))
    seconds = samples["time"].astype(int)
    present = {person: np.unique(seconds[on_pitch[rows]]) for person, rows in groups(people[on_pitch])}
    fielded, surplus = np.zeros((NEITHER, seconds.max(initial=0) + 1), int), np.zeros(len(teams), bool)
    for person in sorted(present, key=lambda person: -len(present[person])):
        surplus[person] = np.mean(fielded[teams[person], present[person]] >= ELEVEN) > 0.7
        fielded[teams[person], present[person]] += not surplus[person]
    return surplus
