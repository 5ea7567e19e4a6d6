"""`touchline train replay`: from labelled shots to a model folder."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.model_selection import StratifiedKFold

from ...core.errors import InputError
from ...core.media.probing import probe
from ...core.replay.fitted import Grammar, Machine, Model, Network, load_model
from ...core.replay.index import SHIPPED_MODEL
from ...core.replay.looks import CLASSES, PLAY_CLASSES
from ...core.replay.shot_features import machine_for
from ...core.replay.slow_motion import Clues, opinions, tempo_input
from ...core.replay.transitions import KINDS
from .broadcasts import fit_grammar
from .examples import Examples, Video, examples_of
from .fitting import averaged, fit_layered, fit_linear, fit_machine, joined
from .labels import read_labels

VERDICT_FOLDS = 4


def train_replay(
    labels: Path,
    out: Path,
    videos: Path | None = None,
    broadcasts: Path | None = None,
    seed: int = 0,
    on_step: Callable[[float], None] = lambda done: None,
) -> None:
    """Fit a model to the shots in the `labels` CSV, and write it to the folder `out`.

    The videos lie in the folder `videos`, or beside the labels. The grammar is counted from the `broadcasts`
    table, or else kept from the shipped model. `on_step` is told the share of the work that is done.
    """
    grammar = fit_grammar(broadcasts) if broadcasts else load_model(SHIPPED_MODEL).grammar
    matches = read_matches(labels, videos)
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{out} cannot be the model's folder: {error.strerror}") from error
    with TemporaryDirectory() as folder:
        examples = gather(matches, Path(folder), seed, on_step)
    fit(list(examples.values()), grammar, seed).save(out)
    on_step(1)


def read_matches(labels: Path, folder: Path | None = None) -> dict[str, list[Video]]:
    matches = defaultdict(list)
    for name, shots in read_labels(labels).items():
        matches[shots["match"][0]].append(Video(probe((folder or labels.parent) / name), shots))
    return dict(matches)


def gather(
    matches: dict[str, list[Video]], folder: Path, seed: int, on_step: Callable[[float], None] = lambda done: None
) -> dict[str, Examples]:
    gathered = {}
    for number, (name, videos) in enumerate(matches.items()):
        if examples := examples_of(videos, folder / str(number), np.random.default_rng([seed, number])):
            gathered[name] = examples
        on_step((number + 1) / (len(matches) + 1))
    return gathered


def fit(matches: Sequence[Examples], grammar: Grammar, seed: int = 0) -> Model:
    shots = [shot for match in matches for shot in match.shots]
    if min(np.bincount([slow for _, slow in shots], minlength=2)) < VERDICT_FOLDS:
        raise InputError("the labels need a shot of two seconds or more with a class, and with slow_motion set to no")
    looks = fit_linear(*joined(match.looks for match in matches), len(CLASSES), freedom=0.3, balance=0.5)
    steps = joined(match.transitions for match in matches)
    transitions = averaged(
        *(fit_layered(*steps, len(KINDS), 48, decay=0.3, epochs=12, seed=seed + each) for each in (0, 1))
    )
    tempo, machines = _fit_judges(shots, seed)
    return Model(looks, transitions, tempo, **machines, verdict=_fit_verdict(shots, seed), grammar=grammar)


def _fit_judges(shots: list[tuple[Clues, bool]], seed: int) -> tuple[Network, dict[str, Machine]]:
    moments = np.concatenate([tempo_input(clues.moments) for clues, _ in shots])
    answers = np.concatenate([np.full(len(clues.moments), int(slow)) for clues, slow in shots])
    tempo = averaged(
        fit_linear(moments, answers, 2, freedom=2),
        fit_layered(moments, answers, 2, units=64, decay=0.05, epochs=60, seed=seed),
    )
    machines = {}
    for name in PLAY_CLASSES:
        own = [(clues.paper, slow) for clues, slow in shots if machine_for(clues.shot_class) == name]
        machines[name] = fit_machine(np.array([paper for paper, _ in own]), np.array([slow for _, slow in own]))
    return tempo, machines


def _fit_verdict(shots: list[tuple[Clues, bool]], seed: int) -> Network:
    """Weigh the judges by how they do on shots that they were not fitted to. Shots are in order of match."""
    answers = np.array([int(slow) for _, slow in shots])
    given = np.zeros((len(shots), 2))
    for _, left_out in StratifiedKFold(VERDICT_FOLDS).split(given, answers):
        judges = _fit_judges([shot for index, shot in enumerate(shots) if index not in left_out], seed)
        given[left_out] = [opinions(shots[index][0], *judges) for index in left_out]
    return fit_linear(given, answers, 2, freedom=1, balance=1)
