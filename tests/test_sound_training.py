"""The paper's method against its reference libraries, and training and scoring on made-up mixes."""

import numpy as np
import pytest
from touchline.core.errors import InputError
from touchline.core.sound import spectra
from touchline.core.sound.blocks import RATE
from touchline.core.sound.network import Network, chances
from touchline.core.sound.network import states as network_states
from touchline.core.sound.storage import load_model
from touchline.lab.sound import hmms, network, roars, train
from touchline.lab.sound.effects import envelope, filtered, noise
from touchline.lab.sound.mixer import Mixer
from touchline.lab.sound.music import anthem, drums
from touchline.lab.sound.scoring import score_model, score_sound
from touchline.lab.sound.sets import TRAINING_FORMATS, write_sound
from touchline.lab.sound.sources import Sources
from touchline.lab.sound.train import train_sound
from touchline.lab.sound.truth import read_truth, write_truth
from touchline.lab.sound.voices import buzz


def made_up_sources(rng):
    time, hertz = np.arange(6 * RATE) / RATE, [100, 500, 900, 3500]
    syllables = buzz(170 + 30 * np.sin(7 * time)) * np.abs(np.sin(11 * time)).astype(np.float32)
    return Sources(
        murmur=[filtered(noise(rng, len(time)), hertz, [0, 0, -10, -30])],
        chant=[anthem(rng, len(time))],
        cheer=[filtered(noise(rng, len(time)), hertz, [-25, -8, 0, -12])],
        whistle=[np.sin(2 * np.pi * 3000 * time[:4000]).astype(np.float32)],
        speech=[filtered(syllables, hertz, [0, 0, -8, -25])],
    )


@pytest.fixture(scope="module")
def labelled(tmp_path_factory):
    """Folders of mixes to train on and to test on."""
    rng = np.random.default_rng(3)
    sources, folders = made_up_sources(rng), []
    for styles in ([False] * 7 + [True] * 2, [False] * 3):
        folders.append(tmp_path_factory.mktemp("mixes"))
        for number, embellished in enumerate(styles):
            samples, truth = Mixer(sources, rng, embellished, wavering=number == 8).mix(100)
            write_sound(folders[-1] / f"{number}.flac", samples, TRAINING_FORMATS[0])
            write_truth(folders[-1] / f"{number}.csv", truth)
    return folders


@pytest.fixture
def quickly(monkeypatch):
    monkeypatch.setattr(train, "HMM_SECONDS", 20)
    monkeypatch.setattr(hmms, "ITERATIONS", 2)
    monkeypatch.setattr(network, "MEMBERS", 1)


def drifting(rng, seconds):
    """Observations that pass through three levels."""
    return rng.normal(size=(seconds, 99, 13)) + np.repeat([-2, 2, 0], 33)[:, None]


def test_cepstra_equal_librosas(monkeypatch):
    # A new install of librosa spends many seconds compiling kernels that these functions never call.
    for compiler in ("numba.vectorize", "numba.guvectorize"):
        monkeypatch.setattr(compiler, lambda *signatures, **options: lambda kernel: kernel)
    import librosa

    samples = anthem(np.random.default_rng(0), 4 * RATE)
    frames = {"n_fft": 200, "hop_length": 80, "center": False}
    filters = {"n_mels": 26, "fmin": 80, "fmax": 3600, "htk": True, "norm": None}
    bands = librosa.feature.melspectrogram(y=samples[RATE:], sr=RATE, **frames, **filters)[:, :200]
    theirs = librosa.feature.mfcc(S=librosa.power_to_db(bands, top_db=None), n_mfcc=13)
    theirs[0] = librosa.power_to_db(bands.sum(axis=0), top_db=None)
    np.testing.assert_allclose(spectra.cepstra(samples).reshape(200, 13), theirs.T, atol=2e-3)


@pytest.mark.parametrize(("states", "mixtures"), [(7, 6), (1, 1)])
def test_viterbi_scores_equal_hmmlearns(quickly, states, mixtures):
    rng = np.random.default_rng(0)
    models = [hmms.fit_hmm(sign * drifting(rng, 8), states, mixtures, 1) for sign in (1, -1)]
    observations = drifting(rng, 3)
    theirs = [[model.decode(second)[0] / 99 for model in models] for second in observations]
    np.testing.assert_allclose(hmms.as_bank(models).scores(observations), theirs, rtol=1e-4)
    assert not np.tril(models[0].transmat_, -1).any() and not np.triu(models[0].transmat_, 2).any()


def test_unchanging_sound_leaves_no_variance_at_zero():
    assert hmms.fit_hmm(np.zeros((8, 100, 13)), 3, 2, 1).covars_.min() > 1e-4


def test_the_search_finds_the_true_number_of_states(quickly):
    trials = list(hmms.search_sizes([drifting(np.random.default_rng(0), 12)], [(1, 1), (3, 1), (6, 4)], 1))
    assert min(trials, key=lambda trial: trial.bic).states == 3
    assert trials[1].likelihood > trials[0].likelihood + 3


def test_the_networks_gradients_are_its_slopes():
    rng = np.random.default_rng(0)
    rows = network.Rows(rng.normal(size=(40, 5)), rng.integers(7, size=40), np.repeat([0, 1], [25, 15]))
    start, weights = network.untrained(rng, 5), rng.random(40)
    step = [1e-7 * rng.normal(size=part.shape) for part in start]

    def loss(sign):
        moved = Network(*(part + sign * change for part, change in zip(start, step, strict=True)))
        found = chances(moved, network_states(moved, rows.inputs, rows.recordings)[-1])
        return -weights @ np.log(found[np.arange(40), rows.labels])

    slopes = network.gradients(start, rows, weights)
    expected = sum(np.sum(slope * change) for slope, change in zip(slopes, step, strict=True))
    assert (loss(1) - loss(-1)) / 2 == pytest.approx(expected, rel=1e-4)


def test_a_frozen_chant_has_no_beat():
    rng = np.random.default_rng(0)
    chant = drums(rng, 6 * RATE, RATE // 2) + 0.1 * noise(rng, 6 * RATE)
    before, after = (
        envelope(each).reshape(-1, 10).mean(axis=1) for each in (chant, roars.frozen(rng, chant, 6 * RATE))
    )
    assert np.log(after).std() < np.log(before).std() / 3


def test_a_refitted_model_beats_the_papers_on_other_mixes(labelled, quickly, tmp_path):
    said = []
    train_sound(labelled[:1], tmp_path / "ours", search="bic", sizes=[(1, 1), (2, 2)], say=said.append)
    train_sound(labelled[:1], tmp_path / "paper", paper=True, states=3, mixtures=2)
    ours, paper = (score_model(labelled[1:], tmp_path / name).scores() for name in ("ours", "paper"))
    assert ours["mean_class_accuracy"] > 75 and ours["event_recall"] > 80 and ours["event_precision"] > 80
    assert ours["mean_class_accuracy"] > paper["mean_class_accuracy"] > 35
    assert sum("BIC" in line for line in said) == 2
    assert load_model(tmp_path / "ours").hmms.weights.shape == (6, 2, 2)
    assert load_model(tmp_path / "paper").window == 10


@pytest.mark.parametrize(
    ("rows", "settings", "message"),
    [
        (None, {}, "has no labels"),
        ("", {}, "has no rows"),
        ("0,10,cheer", {}, "row 1: label 'cheer' is none of S-l"),
        ("0,10,S-l\n9,4,N-l", {}, "row 2: start and end must rise"),
        ("0,10,S-l\n5,12,N-l", {}, "row 2: it overlaps"),
        ("0,ten,S-l", {}, "not a plain number"),
        ("0,10,S-l", {}, "0 audible seconds are labelled N-l"),
        ("0,900,S-l", {}, "labels up to 900 s, but the sound of .* ends at 12 s"),
        ("0,10,S-l", {"states": 0}, "1 to 20 states"),
        ("0,10,S-l", {"window": 0}, "event window"),
    ],
)
def test_bad_training_input_is_named(tmp_path, rows, settings, message):
    write_sound(tmp_path / "a.flac", noise(np.random.default_rng(0), 12 * RATE) / 9, TRAINING_FORMATS[0])
    if rows is not None:
        (tmp_path / "a.csv").write_text(f"start,end,label\n{rows}\n")
    with pytest.raises(InputError, match=message):
        train_sound([tmp_path / "a.flac"], tmp_path / "model", **settings)
    assert not (tmp_path / "model").exists()


def test_a_second_takes_the_label_of_its_middle(tmp_path):
    (tmp_path / "a.csv").write_text("Label;Start;End\ns-l;0;1,6\nN-h;1,6;3,2\nother;5;6\nevent;1,6;3,2\n")
    truth = read_truth(tmp_path / "a.csv")
    assert truth.labels_at(np.arange(7)).tolist() == [0, 0, 5, -1, -1, 6, -1]
    assert truth.events.tolist() == [[1.6, 3.2]]


def test_scores_are_the_papers(tmp_path):
    (tmp_path / "a.csv").write_text("start,end,label\n0,4,S-l\n4,5,N-h\n10,20,event\n40,45,event\n")
    labels = ["S-l", "S-l", "S-l", "other", "N-h", "N-m"]
    events = np.array([(8, 11), (18, 25), (45, 50), (60, 70)])
    assert score_sound(np.arange(6), labels, events, tmp_path / "a.csv") == pytest.approx(
        {
            "mean_class_accuracy": 87.5,
            "accuracy_S-l": 75,
            "accuracy_N-h": 100,
            "event_recall": 50,
            "event_precision": 100 / 3,
            "events_true": 2,
            "events_detected": 1,
            "events_false": 2,
        }
    )
