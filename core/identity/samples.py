"""What each fragment looked like, second by second in each camera."""

import numpy as np

from ..boxes import centres
from ..match.spec import Match
from ..match.timeline import period_at
from ..records import means, records, totals
from ..teams.features import KIT_SIZE, LOOK_SIZE
from ..teams.model import NEITHER, TeamModel

SAMPLE = np.dtype(
    [
        ("fragment", "i8"),
        ("camera", "i2"),
        ("time", "f8"),
        ("period", "i1"),
        ("count", "f4"),  # Of sightings.
        ("score", "f4"),
        ("outside", "f4"),
        ("position", "f4", 2),
        ("centre", "f4", 2),  # In the picture,
        ("height", "f4"),  # as is this.
        ("build", "f4", 2),
        ("seconds", "f4"),  # That it stands for, 1 at most,
        ("clear", "f4"),  # and those in which its colours showed.
        ("kit", "f4", KIT_SIZE),
        ("look", "f4", LOOK_SIZE),
        ("side", "i1"),
    ],
    align=True,
)
BLEND_WEIGHT = 0.02  # Not zero, since a referee's kit may lie between the teams'.


def samples_of(sightings: np.ndarray, fragments: np.ndarray, match: Match, teams: TeamModel | None) -> np.ndarray:
    """`fragments` holds the fragment of each sighting."""
    seconds = sightings["time"].astype(int)
    cell = np.unique(sightings["camera"].astype(int) << 32 | seconds, return_inverse=True)[1]
    _, firsts, sample = np.unique(fragments * len(sightings) + cell, return_index=True, return_inverse=True)
    counts, even, clarity = np.bincount(sample), np.ones(len(sample)), sightings["kit_trust"] ** 2
    # The frames of a camera's second share it, however many they are.
    frames = np.bincount(cell[np.unique(cell << 32 | sightings["frame"], return_index=True)[1]])
    shares = 1 / np.maximum(frames[cell], 2)
    plain = {name: sightings[name] for name in ("time", "score", "outside", "position", "build")}
    plain |= {"centre": centres(sightings["box"]), "height": sightings["box"][:, 3]}
    samples = records(
        SAMPLE,
        fragment=fragments[firsts],
        camera=sightings["camera"][firsts],
        count=counts,
        seconds=totals(sample, shares),
        clear=totals(sample, shares * clarity),
        **{name: means(sample, values, even) for name, values in plain.items()},
        **{name: means(sample, sightings[name], clarity) for name in ("kit", "look")},
    )
    samples["period"] = period_at(match, samples["time"])
    samples["side"] = teams.classify(samples["kit"]) if teams else NEITHER
    if teams:
        samples["clear"][(samples["side"] == NEITHER) & teams.could_be_blend(samples["kit"])] *= BLEND_WEIGHT
    return samples


def votes_of(samples: np.ndarray, owners: np.ndarray, count: int) -> np.ndarray:
    """For each owner, the seconds seen in team a's kit, in team b's and in neither. With no teams, no kit is odd."""
    seconds = samples["clear"] * (samples["side"] != NEITHER).any()
    return totals(owners * (NEITHER + 1) + samples["side"], seconds, count * (NEITHER + 1)).reshape(count, -1)


def sides_of(votes: np.ndarray) -> np.ndarray:
    # Shadow and crowding make a player's kit look odd more often than they make an odd kit look like a team's.
    return np.argmax(votes * (1, 1, 0.5) + (0, 0, 1e-9), axis=1)
