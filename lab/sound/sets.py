"""The shipped model's training and test sets, as files. They share no recording and no speaker."""

from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple, cast

import av
import numpy as np
from av.audio import AudioStream

from ...core.sound.blocks import RATE
from .mixer import Mixer
from .sources import FIRST, SECOND, TEST, load_sources
from .truth import write_truth

BATCH_RECORDINGS, TEST_RECORDINGS = 300, 105
TEST_SECONDS = 120
# Short clips teach the model to judge with little or nothing before the moment.
SHORT_SHARE, SHORT_SECONDS, LONG_SECONDS = 0.55, (8, 40), (50, 130)
QUICK = {"aac": {"aac_coder": "fast"}, "libopus": {"compression_level": "0"}}


class Format(NamedTuple):
    suffix: str
    codec: str
    rate: int
    bit_rate: int = 0


class Batch(NamedTuple):
    halves: tuple[str, ...] = (FIRST, SECOND)  # Batches from one half serve to choose settings.
    calm: bool = False
    wavering: bool = False


BATCHES = (
    *[Batch((FIRST,)), Batch((SECOND,))] * 2,
    *[Batch((FIRST,), calm=True), Batch((SECOND,), calm=True), Batch(calm=True), Batch()],
    *[Batch(calm=True, wavering=True), Batch(calm=True, wavering=True), Batch(wavering=True)],
)
TRAINING_FORMATS = (Format("flac", "flac", RATE), Format("flac", "flac", RATE), Format("mp3", "mp3", RATE, 24_000))
TEST_FORMATS = (
    Format("m4a", "aac", 44_100, 64_000),
    Format("opus", "libopus", 48_000, 32_000),
    Format("mp3", "mp3", 22_050, 48_000),
    Format("ac3", "ac3", 48_000, 96_000),
    Format("mp2", "mp2", 32_000, 96_000),
    Format("flac", "flac", 16_000),
    Format("wav", "pcm_mulaw", 8_000),
)


def write_training_set(open_set: Path, folder: Path) -> None:
    for batch in range(len(BATCHES)):
        write_training_batch(open_set, folder, batch)


def write_training_batch(open_set: Path, folder: Path, batch: int) -> None:
    (halves, calm, wavering), rng = BATCHES[batch], np.random.default_rng(100 + batch)
    mixer = Mixer(load_sources(open_set, set(halves)), rng, embellished=True, calm=calm, wavering=wavering)
    for number, form in enumerate(islice(cycle(TRAINING_FORMATS), BATCH_RECORDINGS)):
        seconds = rng.integers(*(SHORT_SECONDS if not calm and rng.random() < SHORT_SHARE else LONG_SECONDS))
        _write_mix(mixer, int(seconds), folder / f"{'+'.join(halves)}-{batch}-{number:03}", form)


def write_test_set(open_set: Path, folder: Path, recordings: int = TEST_RECORDINGS) -> None:
    mixer = Mixer(load_sources(open_set, {TEST}), np.random.default_rng(2), embellished=False)
    for number, form in enumerate(islice(cycle(TEST_FORMATS), recordings)):
        _write_mix(mixer, TEST_SECONDS, folder / f"{number:04}", form)


def write_sound(path: Path, samples: np.ndarray, form: Format) -> None:
    with av.open(str(path), "w") as container:
        stream = cast(AudioStream, container.add_stream(form.codec, form.rate, QUICK.get(form.codec), layout="mono"))
        stream.bit_rate = form.bit_rate
        frame = av.AudioFrame.from_ndarray(samples.astype(np.float32)[None], "flt", "mono")
        frame.sample_rate, frame.pts = RATE, 0
        container.mux([*stream.encode(frame), *stream.encode()])


def _write_mix(mixer: Mixer, seconds: int, stem: Path, form: Format) -> None:
    samples, truth = mixer.mix(seconds)
    stem.parent.mkdir(parents=True, exist_ok=True)
    write_sound(stem.with_suffix(f".{form.suffix}"), samples, form)
    write_truth(stem.with_suffix(".csv"), truth)
