"""Which shots are replays: a hidden Markov model over the order of shots, their lengths and their transitions."""

import numpy as np

from .fitted import Grammar

FRAMINGS = ("wide", "near", "away")
FRAMING_OF = {"long": 0, "medium": 1, "close_up": 1, "out_of_field": 2, "graphic": 2}
TRANSITIONS = ("cut", "dissolve", "logo")
# How a true cut, dissolve or logo wipe is reported. A feed with no logo marks its replays in other ways.
REPORTED_WITH_LOGO = {
    "cut": (0.96, 0.15, 0.01),
    "dissolve": (0.03, 0.83, 0.01),
    "wipe": (0.01, 0.02, 0.03),
    "logo": (0.0005, 0.0005, 0.95),
    "break": (1, 1, 1),
}
REPORTED_WITHOUT_LOGO = {
    "cut": (0.96, 0.15, 0.3),
    "dissolve": (0.03, 0.83, 0.3),
    "wipe": (0.005, 0.02, 0.4),
    "logo": (0.0005, 0.002, 0.4),
    "break": (1, 1, 1),
}
HABITUAL_LOGO = 4
SLOW_SHARE = np.array([0.01, 0.6])  # Of live shots, and of replays.


def is_marked_by_logo(openings: np.ndarray) -> bool:
    """Whether a logo is seen so often that its absence, too, says something."""
    return (openings == "logo").sum() >= HABITUAL_LOGO


def replay_probabilities(shots: np.ndarray, openings: np.ndarray, slow: np.ndarray, grammar: Grammar) -> np.ndarray:
    """For each shot, given the kind of boundary that opens it and the evidence of slow motion."""
    framings = np.array([FRAMING_OF[name] for name in shots["shot_class"]])
    states = framings[:, None] + (0, len(FRAMINGS))  # Live, then replay.
    reported = REPORTED_WITH_LOGO if is_marked_by_logo(openings) else REPORTED_WITHOUT_LOGO
    by_kind = {kind: np.einsum("atb,t->ab", grammar.steps, odds) for kind, odds in reported.items()}
    steps = [by_kind[kind][np.ix_(*pair)] for kind, *pair in zip(openings[1:], states, states[1:], strict=False)]
    odds = np.exp(np.where(np.isnan(slow), 0, slow))[:, None]
    seen = (SLOW_SHARE * odds + 1 - SLOW_SHARE) * _length_densities(shots, openings, grammar.log_seconds[states])
    seen[0] *= grammar.shares[states[0]]
    return _posterior(seen, steps)[:, 1]


def _length_densities(shots: np.ndarray, openings: np.ndarray, log_seconds: np.ndarray) -> np.ndarray:
    mean, spread = log_seconds[..., 0], log_seconds[..., 1]
    deviations = (np.log(np.maximum(shots["end"] - shots["start"], 1))[:, None] - mean) / spread
    # A shot that a break cuts short would have lasted longer.
    broken = (openings == "break") | np.append(openings[1:] == "break", True)
    deviations[broken] = np.maximum(deviations[broken], 0)
    # Heavy tails, since a missed boundary makes any shot look long.
    return (1 + deviations**2 / 8) ** -4.5 / np.where(broken[:, None], 1, spread)


def _posterior(seen: np.ndarray, steps: list[np.ndarray]) -> np.ndarray:
    """The forward-backward algorithm, with a transition matrix of its own at each step."""
    forward, backward = seen.copy(), np.ones_like(seen)
    for index, step in enumerate(steps):
        forward[index + 1] *= forward[index] / forward[index].sum() @ step
    for index, step in reversed(list(enumerate(steps))):
        backward[index] = step @ (seen[index + 1] * backward[index + 1])
        backward[index] /= backward[index].sum()
    joint = forward * backward
    return joint / joint.sum(axis=1, keepdims=True)
