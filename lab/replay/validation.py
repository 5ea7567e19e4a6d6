"""Scoring the whole method on matches that the model has never seen."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ...core.errors import InputError
from ...core.replay.fitted import load_model
from ...core.replay.index import SHIPPED_MODEL, interpret, watch
from .examples import Examples, Video
from .scoring import tally, tally_shots
from .train import fit, gather, read_matches


def cross_validate(
    labels: Path, videos: Path | None = None, folds: int | None = None, seed: int = 0
) -> dict[str, Counter[str]]:
    """Counts for `scoring.percentages`: of the `real` videos, and of the retimed shots by method.

    Each match is left out in turn, unless fewer `folds` are asked for.
    """
    matches = read_matches(labels, videos)
    if len(matches) < 2:
        raise InputError(f"{labels} labels one match, so none can be left out")
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with TemporaryDirectory() as folder:
        examples = gather(matches, Path(folder), seed)
        folds = min(folds or len(matches), len(matches))
        for fold in range(folds):
            left_out = {name: matches[name] for name in list(matches)[fold::folds]}
            for kind, counted in _score_unseen(left_out, examples, Path(folder) / f"model-{fold}", seed):
                counts[kind].update(counted)
    return dict(counts)


def _score_unseen(
    left_out: dict[str, list[Video]], examples: dict[str, Examples], model: Path, seed: int
) -> Iterator[tuple[str, Counter[str]]]:
    seen = [each for name, each in examples.items() if name not in left_out]
    fit(seen, load_model(SHIPPED_MODEL).grammar, seed).save(model)
    for name, videos in left_out.items():
        for video in videos:
            yield "real", tally(_shots_of(video, model), video.labels)
        for video in examples[name].programmes if name in examples else []:
            shots = _shots_of(video, model)
            for method in np.unique(video.labels["method"]).tolist():
                yield method, tally_shots(shots, video.labels[video.labels["method"] == method])


def _shots_of(video: Video, model: Path) -> np.ndarray:
    return interpret(watch(video.file, 0, np.inf, model), video.file, model).shots
