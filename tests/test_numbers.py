"""Shirt numbers: which crops are read, what the shipped model reads on drawn figures, and the vote."""

from pathlib import Path

import av
import cv2
import numpy as np
import pytest
from touchline.cluster.cli import main
from touchline.core.errors import InputError
from touchline.core.media.picture import Picture
from touchline.core.numbers import READING, UNREAD, agreement, decide, evidence
from touchline.core.numbers.crops import BACK_MIDDLE, DIGIT_HEIGHT, PATCH, crop_backs, readable, upright_patch
from touchline.core.numbers.reader import SHIPPED_MODEL, SPELT, TURNS, NumberReader, check_number_model
from touchline.lab.simulator.figures import Kit, figure, stamp

SIZE = (1280, 240)
KITS = [(Kit("#f0f0f0", "#181818"), (30, 30, 30)), (Kit("#1830a0", "#f0f0f0"), (245, 245, 245))]
NUMBERS = [2, 7, 10, 14, 23, 35, 46, 58, 69, 91]


def line_up(texts, height=100):
    """BGR pixels and boxes of people with these texts on their shirts, in a font that no model was trained on."""
    pixels = np.full((2 * SIZE[1], 2 * SIZE[0], 3), (60, 130, 70), np.uint8)
    boxes = np.array([(60 + 120 * place - 0.2 * height, 40, 0.4 * height, height) for place in range(len(texts))])
    for place, (text, (left, top, width, tall)) in enumerate(zip(texts, 2 * boxes, strict=True)):
        (kit, colour), x = KITS[place % 2], left + width / 2
        lane = pixels[:, 240 * place : 240 * (place + 1)]
        stamp(lane, figure(kit, 0, 0.2, 0), np.array([x - 240 * place, top + tall]), np.array([0, -tall]))
        ink = cv2.putText(np.zeros((100, 400), np.uint8), str(text), (10, 70), cv2.FONT_HERSHEY_DUPLEX, 2, 255, 4)
        u, v, wide, high = cv2.boundingRect(ink)
        size = np.round(tall * np.array([min(0.08 * len(str(text)), 0.18), 0.14 if len(str(text)) < 3 else 0.06]))
        if wide:
            ink = cv2.resize(ink[v : v + high, u : u + wide], size.astype(int), interpolation=cv2.INTER_AREA)
            u, v = ((x, top + BACK_MIDDLE * tall) - size / 2).astype(int)
            pixels[v : v + len(ink), u : u + ink.shape[1]][ink > 127] = colour
    return cv2.resize(pixels, SIZE, interpolation=cv2.INTER_AREA), boxes


def as_picture(pixels):
    return Picture(av.VideoFrame.from_ndarray(pixels, "bgr24"), SIZE)


def watch(texts, times, height=100):
    """Readings by time and person."""
    pixels, boxes = line_up(texts, height)
    reader, picture = NumberReader(1), as_picture(pixels)
    return np.array([reader(picture, boxes, time) for time in times])


def readings(*runs):
    return np.array([(number, certainty) for number, certainty, count in runs for _ in range(count)], READING)


@pytest.mark.parametrize("height", [80, 150])
def test_everyone_in_a_line_up_gets_their_number(height):
    seen = watch(NUMBERS, np.arange(200) / 10, height)
    assert [decide(evidence(person)) for person in seen.T] == NUMBERS


def test_plain_shirts_and_sponsors_have_no_number():
    seen = watch(["", "", "Fly", "BANK", "Motors", "AIR"], np.arange(50) / 10)
    assert (seen["number"] == UNREAD).all()


def test_small_people_are_not_read():
    assert (watch(NUMBERS, [0, 1], height=44)["number"] == UNREAD).all()


@pytest.mark.parametrize("rate", [10, 25, 60])
def test_the_budget_is_by_the_second(rate):
    read = (watch(NUMBERS, np.arange(4 * rate) / rate)["number"] != UNREAD).sum()
    assert 3 * TURNS * SPELT <= read <= (4 * TURNS + 1) * SPELT


@pytest.mark.parametrize("seed", range(3))
def test_a_window_reads_the_same_wherever_the_run_began(seed):
    times = np.sort(np.append(np.random.default_rng(seed).uniform(4, 6, 30), [4.99, 5.01]))
    assert np.array_equal(watch(NUMBERS, times)[times >= 5], watch(NUMBERS, times[times >= 5]))


@pytest.mark.parametrize(
    ("boxes", "expected"),
    [
        ([], []),
        ([(100, 50, 40, 100), (200, 50, 20, 45)], [0]),
        ([(100, 50, 40, 100), (120, 60, 40, 100)], []),
        ([(100, 20, 40, 100), (100, 95, 40, 100)], [0]),  # His legs are behind the other's back.
        ([(100, 50, 100, 60)], []),
        ([(-10, 50, 40, 100), (1250, 50, 40, 100), (100, -20, 40, 100), (300, 200, 40, 100)], []),
    ],
)
def test_only_large_clear_backs_are_readable(boxes, expected):
    assert readable(np.array(boxes, float).reshape(-1, 4), SIZE).tolist() == expected


def test_crops_have_one_size_up_to_the_picture_s_edges():
    random, size = np.random.default_rng(0), (333, 201)
    picture = Picture(av.VideoFrame(*size, "yuv420p"), size)
    crops = []
    for height in random.uniform(52, 400, 2000):
        box = np.array([[*random.uniform(-40, size), 0.4 * height, height]])
        crops += crop_backs(picture, box[readable(box, size)])
    assert len(crops) > 100
    assert {crop.shape for crop in crops} == {(40, 40, 3)}


@pytest.mark.parametrize("seed", range(5))
def test_a_patch_stands_its_number_upright(seed):
    place = np.random.default_rng(seed).uniform([(12, 8), (12, 22)], [(28, 16), (28, 32)])
    coordinates = np.dstack(np.meshgrid(np.arange(40), np.arange(40))).astype(np.float32)
    middle = upright_patch(coordinates, place)[:, PATCH[0] // 2 - 1 : PATCH[0] // 2 + 1].mean(axis=1)
    top = (PATCH[1] - 1 - DIGIT_HEIGHT) // 2
    assert middle[[top, top + DIGIT_HEIGHT]] == pytest.approx(place, abs=0.05)


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        ([], UNREAD),
        ([(0, 0, 50), (UNREAD, 0, 50)], UNREAD),
        ([(23, 1, 1)], UNREAD),
        ([(23, 0.98, 6), (28, 0.6, 2)], 23),
        ([(23, 0.55, 12)], UNREAD),
        ([(23, 0.98, 40), (28, 0.98, 20)], UNREAD),
        ([(28, 0.98, 10), (2, 0.9, 4)], 28),  # A turning back shows one digit.
        ([(2, 0.98, 12), (28, 0.98, 3)], UNREAD),
        ([(7, 0.98, 12)], 7),
    ],
)
def test_the_vote(runs, expected):
    assert decide(evidence(readings(*runs))) == expected


def test_many_fragments_outvote_one_that_repeats_a_mistake():
    assert decide(evidence(readings((36, 0.95, 100))) + 6 * evidence(readings((38, 0.95, 4)))) == 38


def test_stray_readings_never_add_up():
    assert decide(500 * evidence(readings((1, 0.99, 1)))) == UNREAD


def test_agreement_is_for_one_number_against_two_and_silent_without_readings():
    ten, nineteen, nothing = (evidence(readings(*runs)) for runs in ([(10, 1, 20)], [(19, 1, 20)], []))
    same, other, unknown = agreement(ten, np.array([ten, nineteen, nothing]))
    assert (same > 3, other < -3, unknown) == (True, True, pytest.approx(0))


def test_a_folder_that_holds_no_model_is_refused(tmp_path):
    check_number_model(SHIPPED_MODEL)
    (tmp_path / "finder.xml").write_text("not a network")
    for folder in (tmp_path, tmp_path / "missing"):
        with pytest.raises(InputError, match="train numbers"):
            check_number_model(folder)


@pytest.fixture
def training(tmp_path):
    """The command's arguments up to its fonts, with a set of one still."""
    pixels, boxes = line_up([""] * 10)
    for folder in ("images", "labels"):
        (tmp_path / folder).mkdir()
    cv2.imwrite(str(tmp_path / "images/0.png"), pixels)
    rows = np.hstack([boxes[:, :2] + boxes[:, 2:] / 2, boxes[:, 2:]]) / (SIZE * 2)
    np.savetxt(tmp_path / "labels/0.txt", np.column_stack([np.zeros(len(rows)), rows]))
    (tmp_path / "data.yaml").write_text("train: images\nnames: [player]\n")
    return ["train", "numbers", str(tmp_path), "--out", str(tmp_path / "model"), "--fonts"]


@pytest.mark.torch
def test_training_learns_and_gives_a_model(training, tmp_path):
    from matplotlib.font_manager import findfont
    from touchline.lab.numbers.train import train_numbers

    told = []
    font = Path(findfont("DejaVu Sans:bold"))
    train_numbers([tmp_path / "data.yaml"], [font], tmp_path, 200, 1, lambda stage, _: told.append(stage))
    for stage in ("Finding", "Reading"):
        losses = [float(each.split()[-1]) for each in told if each.startswith(stage)]
        assert np.mean(losses[-20:]) < 0.8 * np.mean(losses[:5])
    check_number_model(tmp_path)


@pytest.mark.torch
@pytest.mark.parametrize("font", ["labels", "data.yaml", "missing.ttf"])
def test_fonts_that_are_none_are_refused(training, tmp_path, capsys, font):
    assert main([*training, str(tmp_path / font)]) == 2
    assert font in capsys.readouterr().err
