"""Bringing a nearly right fit onto the lines."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..pitch.family import ORIGIN
from .line_fit import FIXED_SIZE, FREE_SIZE, HALF, Pairing, pair, step, tighten
from .paint import STRETCH, Mark
from .refusal import STATE_SIZE, Unsure
from .verdict import Verdict

ROUGH, FINE = (14, 9, 6, 4), (4, 3, 2, 1.5, 1, 1)  # Loosenesses, for `tighten`.
# Metres of length and width within which the lines do not overrule a size: a stated one, or else the usual one.
NEAR_STATED, NEAR_USUAL = (2.7, 2.0), (2.0, 1.4)
# Standard errors by which they must also differ from it. Real lenses and real ground stray far from the fit's model.
DECISIVE = 12.0
STILL_FITS, AS_GOOD, CLEARLY_BETTER = 0.85, 0.97, 1.03  # Against the score at the size that the lines choose.


def _far_boundary(pairing: Pairing, fit: np.ndarray) -> np.ndarray:
    beyond_centre = (pairing.ground * STRETCH[pairing.marks]) @ fit[ORIGIN][:2] < 0
    return np.isin(pairing.marks, (Mark.GOAL_LINE, Mark.TOUCHLINE)) & beyond_centre


SUSPECTS: list[Callable[[Pairing, np.ndarray], np.ndarray]] = [
    lambda pairing, fit: pairing.samples["weight"] < 0.6,
    lambda pairing, fit: np.isin(pairing.marks, (Mark.GOAL_LINE, Mark.SMALL_FRONT, Mark.SMALL_SIDE)),
    _far_boundary,
    lambda pairing, fit: (pairing.marks == Mark.TOUCHLINE) & ~_far_boundary(pairing, fit),
    lambda pairing, fit: np.isin(pairing.marks, (Mark.BOX_FRONT, Mark.BOX_SIDE)),
]


def best_of(*verdicts: Verdict) -> Verdict:
    return max(verdicts, key=lambda verdict: verdict.score)


def settled(verdict: Verdict, rough: tuple[float, ...] = ()) -> Verdict:
    fit = tighten(verdict.evidence.sparse(), verdict.fit, rough)
    return replace(verdict, fit=tighten(verdict.evidence, fit, FINE), looseness=1)


def shaken_loose(best: Verdict) -> Verdict:
    """One line that has caught on the wrong stroke holds the rest off theirs. So let go of each kind in turn."""
    few = best.evidence.sparse()
    for _ in range(3):
        before = best
        for suspect in SUSPECTS:
            fit = best.fit
            for looseness in (12, 6):
                pairing = pair(few, fit, looseness)
                fit = step(pairing.only(~suspect(pairing, fit)), fit, looseness)
            best = best_of(best, replace(best, fit=tighten(few, fit, (4, 2, 1))))
        best = replace(best, fit=tighten(best.evidence, best.fit, (2, 1, 1)))
        if best.score < 1.02 * before.score:
            break
    return best


def resized(verdict: Verdict, half: np.ndarray, fixed: np.ndarray) -> Verdict:
    """Fitted again on a pitch of this size, in the dimensions that are `fixed`."""
    evidence = replace(verdict.evidence, half=half, size_spread=np.where(fixed, FIXED_SIZE, FREE_SIZE))
    fit = verdict.fit.copy()
    fit[HALF] = np.where(fixed, half, fit[HALF])
    if not verdict.sees_centre:  # Then it knows its place from the goal, which has moved.
        fit[ORIGIN.start] += (fit[HALF] - verdict.fit[HALF])[0] * np.sign(verdict.in_view[:, 0].sum())
    start = replace(verdict, evidence=evidence, fit=fit)
    # Once with the pairs that it has, and once afresh in case those were what gave it another size.
    kept = step(replace(verdict.pairing, evidence=evidence), fit, 4, steps=4) if verdict.sees_centre else fit
    return best_of(settled(replace(start, fit=kept)), settled(start, ROUGH))


def at_expected_size(free: Verdict, stated: bool) -> Verdict:
    """In each dimension that the lines do not measure, measure as nearly that, or measure only vaguely."""
    expected = free.evidence.half
    apart = 2 * np.abs(free.fit[HALF] - expected) * free.measures
    near = apart < (NEAR_STATED if stated else NEAR_USUAL)
    if not near.all():
        tried = resized(free, expected, np.ones(2, bool))
        if tried.score > CLEARLY_BETTER * free.score:  # So the other size came from a line on the wrong stroke.
            return tried
        vague = apart < DECISIVE * 2 * np.sqrt(free.covariance.diagonal()[-2:])
        # Both the usual length and the measured one are then likely, and the wrong one puts the goals a metre out.
        in_doubt = apart[0] < NEAR_STATED[0] or (vague[0] and tried.score > STILL_FITS * free.score)
        if not (stated or near[0]) and in_doubt:
            reason = f"its lines leave the pitch's length in doubt, at about {2 * free.fit[HALF][0]:.0f} m"
            raise Unsure(free.doubt) if free.doubt else Unsure(reason, STATE_SIZE)
        near |= vague & (tried.score > (STILL_FITS if stated else AS_GOOD) * free.score)
    if not near.any():
        return free
    tried = resized(free, expected, near)
    return tried if tried.score > STILL_FITS * free.score or not free.measures[near].all() else free
