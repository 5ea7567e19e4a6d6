"""Shots, slow motion and replays in made-up broadcasts. Figures on real ones are in test_replay_real.py."""

import math
import pickle
from itertools import pairwise

import cv2
import numpy as np
import pytest
from helpers import wipe_frames, write_numbered
from touchline.core.errors import InputError
from touchline.core.media import packets
from touchline.core.media.probing import probe
from touchline.core.replay.fitted import NUMBERS_FILE, load_model
from touchline.core.replay.frames import FRAME
from touchline.core.replay.grass import grass_shares
from touchline.core.replay.index import SHIPPED_MODEL, interpret, watch
from touchline.core.store.tables import SHOT_ROW
from touchline.lab.replay import artwork, examples
from touchline.lab.replay.retiming import FORMATS, SIZE, encode
from touchline.lab.replay.scoring import score_shots
from touchline.lab.replay.train import train_replay
from touchline.lab.replay.validation import cross_validate

HEADER = "file,start,end,shot_class,replay,slow_motion,sure\n"
FAST = {"preset": "ultrafast", "bf": "2", "g": "25"}
KITS = [(215, 215, 215), (50, 40, 170), (170, 70, 50)]
PAN = 30  # Pixels a second.


def mottled(random, colour, spread, cells):
    """Smooth patches of light and shade, twice as wide as a picture."""
    patches = (
        np.array(colour) + random.normal(0, spread, (cells, 3 * cells, 1)) + random.normal(0, 3, (cells, 3 * cells, 3))
    )
    return cv2.resize(patches.clip(0, 255).astype(np.uint8), (2 * SIZE[0], SIZE[1]), interpolation=cv2.INTER_CUBIC)


def shifted(picture, x, y):
    return cv2.warpAffine(picture, np.array([[1.0, 0, x], [0, 1, y]]), SIZE, borderMode=cv2.BORDER_REFLECT)


def scene(seed, seconds, *, wide=False):
    """A pan over a pitch with small players under a stand, or over a blurred crowd behind one large player."""
    random = np.random.default_rng(seed)
    ground = mottled(random, (70, 60, 70 + 25 * (seed % 3)), 30, 60 if wide else 6)
    if wide:
        ground[SIZE[1] // 4 :] = mottled(random, (60, 135, 85), 4, 20)[SIZE[1] // 4 :]
    player = mottled(random, KITS[seed % 3], 22, 12)[:, : SIZE[0]].copy()
    outline = cv2.ellipse(np.zeros(SIZE[::-1], np.uint8), (190, 200), (100, 110), 0, 0, 360, 1, -1)
    head = cv2.circle(np.zeros_like(outline), (190, 60), 38, 1, -1)
    cv2.copyTo(mottled(random, (100, 125, 180), 22, 20)[:, : SIZE[0]], head, player)
    places, phases = random.uniform((0, 0.35), (1, 0.9), (16, 2)) * SIZE, random.uniform(0, 6, (16, 2))
    pictures = []
    for time in np.arange(round(seconds * 25)) / 25:
        picture = shifted(ground, -PAN * time, random.normal(0, 0.7 if wide else 2))
        swings = np.sin(np.array([9, 17]) * time + phases) * ((6, 4) if wide else (22, 12)) + random.normal(0, 1, 2)
        if wide:
            for number, place in enumerate((places + swings).astype(int).tolist()):
                cv2.ellipse(picture, place, (3, 8), 0, 0, 360, KITS[number % 2], -1)
        else:
            cv2.copyTo(shifted(player, *swings[0]), shifted(outline | head, *swings[0]), picture)
        pictures.append(picture)
    return pictures


def written(path, pictures, fps=25, codec="libx264", options=FAST, pixels="yuv420p"):
    encode(path, pictures, fps, codec, options, pixels)
    return probe(path)


def indexed(file):
    return interpret(watch(file, 0, math.inf, SHIPPED_MODEL), file, SHIPPED_MODEL)


def in_chunks(file, *edges):
    return np.concatenate([watch(file, *span, SHIPPED_MODEL) for span in pairwise([0, *edges, math.inf])])


def twice(pictures):
    return [picture for picture in pictures for _ in range(2)]


@pytest.fixture(scope="module")
def programme():
    """Two seconds each: a long shot, a close-up at half speed, a live close-up."""
    return scene(0, 2, wide=True) + twice(scene(1, 1)) + scene(2, 2)


@pytest.mark.parametrize(
    ("name", "codec", "options", "pixels", "has_vectors"),
    [
        ("a.mpg", "mpeg1video", {"b": "2M"}, "yuv420p", True),
        ("a.ts", "mpeg2video", {"b": "2M", "bf": "2"}, "yuv420p", True),
        ("a.mp4", "libx264", FAST, "yuv420p", True),
        ("a.mkv", "libx265", {"preset": "ultrafast", "x265-params": "log-level=none"}, "yuv420p10le", False),
        ("a.webm", "libvpx-vp9", {"deadline": "realtime", "cpu-used": "8", "b": "1M"}, "yuv420p", False),
        ("a.mp4", "libsvtav1", {"preset": "12", "svtav1-params": "lp=1"}, "yuv420p", False),
        ("a.mov", "prores", {}, "yuv422p10le", False),
        ("a.mxf", "dnxhd", {"profile": "dnxhr_lb"}, "yuv422p", False),
    ],
)
def test_every_codec_gives_the_same_answer(tmp_path, programme, name, codec, options, pixels, has_vectors):
    file = written(tmp_path / name, programme, 25, codec, options, pixels)
    frames = watch(file, 0, math.inf, SHIPPED_MODEL)
    index = pickle.loads(pickle.dumps(interpret(frames, file, SHIPPED_MODEL)))
    assert index.shots[["start", "end"]].tolist() == [
        pytest.approx((start, start + 2), abs=0.01) for start in (0, 2, 4)
    ]
    assert index.shots["shot_class"].tolist() == ["long", "close_up", "close_up"]
    assert index.shots["slow_motion"].tolist() == [False, True, False]
    assert index.replays[["start", "end"]].tolist() == [pytest.approx((2, 4), abs=0.01)]
    assert any("estimated" in note for note in index.notes) != has_vectors
    pans = frames["motion"][frames["sampled"] & (frames["time"] > 0.4) & (frames["time"] < 2), 2]
    assert np.median(pans) == pytest.approx(-PAN / SIZE[0], rel=0.3)


@pytest.mark.parametrize("fps", [30, 50])
def test_rate_conversion_is_not_slow_motion(tmp_path, programme, fps):
    converted = [programme[number * 25 // fps] for number in range(6 * fps)]
    assert indexed(written(tmp_path / "a.mp4", converted, fps)).shots["slow_motion"].tolist() == [False, True, False]


def test_blended_slow_motion_and_a_dissolve(tmp_path):
    live, source = scene(3, 3), scene(4, 1.08)
    slow = [cv2.addWeighted(a, 1 - k / 3, b, k / 3, 0) for a, b in pairwise(source) for k in range(3)]
    mix = [cv2.addWeighted(live[k - 14], 1 - (k + 1) / 15, slow[k], (k + 1) / 15, 0) for k in range(14)]
    shots = indexed(written(tmp_path / "a.mp4", live[:-14] + mix + slow[14:])).shots
    assert shots["start"] == pytest.approx([0, 2.72], abs=0.2)
    assert shots["slow_motion"].tolist() == [False, True]


def test_a_recurring_logo_marks_a_replay_at_live_speed(tmp_path):
    pictures = scene(5, 4, wide=True) + scene(6, 5) + scene(7, 6, wide=True)
    for centre in (100, 225):
        for step in range(-9, 9):
            logo = np.zeros((*SIZE[::-1], 4), np.uint8)
            cv2.circle(logo, (SIZE[0] // 2 + 36 * step, SIZE[1] // 2), 150, (200, 30, 120, 255), -1)
            cv2.circle(logo, (SIZE[0] // 2 + 36 * step, SIZE[1] // 2), 70, (255, 255, 255, 255), 25)
            pictures[centre + step] = artwork.overlaid(pictures[centre + step], logo)
    index = indexed(written(tmp_path / "a.mp4", pictures))
    assert index.shots["shot_class"].tolist() == ["long", "graphic", "close_up", "graphic", "long"]
    assert index.replays[["start", "end"]].tolist() == [pytest.approx((4.36, 8.64), abs=0.25)]
    assert not index.shots["slow_motion"].any()
    assert not index.notes


@pytest.mark.parametrize(
    ("name", "codec"), [("a.mp4", "libx264"), ("a.ts", "libx264"), ("a.mpg", "mpeg2video"), ("a.mxf", "mpeg2video")]
)
def test_chunks_seek_and_change_nothing(tmp_path, programme, monkeypatch, name, codec):
    file = written(tmp_path / name, programme * 2, 25, codec, FAST if codec == "libx264" else {"bf": "2"})
    whole = in_chunks(file)
    monkeypatch.setattr(packets, "WORTH_SEEKING", 1)
    assert len(whole) == 300
    assert in_chunks(file, 0.01, 4, 7.3, 9.5, 50).tobytes() == whole.tobytes()
    container, stream = packets.open_video(file.path)
    with container:
        assert 2 < next(packets.timed_packets_near(container, stream, file, 9))[0] <= 9


def test_chunks_of_an_avi_with_b_frames_change_nothing(tmp_path, programme):
    file = written(tmp_path / "a.avi", programme, 25, "mpeg4", {"bf": "2"})
    assert in_chunks(file, 3.3, 5).tobytes() == in_chunks(file).tobytes()


def test_a_restarted_clock_runs_on(tmp_path, programme, monkeypatch):
    once = written(tmp_path / "a.ts", programme).path.read_bytes()
    (tmp_path / "b.ts").write_bytes(once * 2)
    file = probe(tmp_path / "b.ts")
    monkeypatch.setattr(packets, "WORTH_SEEKING", 1)
    frames = in_chunks(file, 5, 10.5)
    assert frames.tobytes() == in_chunks(file).tobytes()
    assert interpret(frames, file, SHIPPED_MODEL).shots["start"] == pytest.approx(range(0, 12, 2), abs=0.05)


def test_damage_is_left_out_and_named(tmp_path, programme):
    file = written(tmp_path / "a.mp4", programme, options=FAST | {"sc_threshold": "0"})
    wipe_frames(file.path, 2, 3.5)
    frames = in_chunks(file, 3, 4.1)
    assert frames.tobytes() == in_chunks(file).tobytes()
    index = interpret(frames, file, SHIPPED_MODEL)
    assert index.shots[["start", "end"]].tolist() == [pytest.approx((0, 2), abs=0.1), pytest.approx((4, 6), abs=0.1)]
    assert any("damaged or missing from 2.0 to 4.0 s" in note for note in index.notes)


@pytest.mark.parametrize("count", [1, 2, 9, 60])
def test_a_blank_video_is_one_live_shot(tmp_path, count):
    shots = indexed(written(tmp_path / "a.mp4", [np.zeros((*SIZE[::-1], 3), np.uint8)] * count)).shots
    assert shots[["start", "end", "replay"]].tolist() == [(0, pytest.approx(count / 25), False)]


def test_a_tiny_turned_video_of_few_frames_is_tiled(tmp_path):
    def turn(stream):
        stream.set_display_rotation(90)

    shots = indexed(
        probe(write_numbered(tmp_path / "a.mp4", range(6), size=(32, 18), fps=1, turns=1, prepare=turn))
    ).shots
    assert [*shots["start"], 6] == [0, *shots["end"]]


def test_records_are_small_and_none_is_no_error(tmp_path, programme):
    index = interpret(np.zeros(0, FRAME), written(tmp_path / "a.mp4", programme[:2]), SHIPPED_MODEL)
    assert FRAME.itemsize <= 250
    assert (len(index.shots), index.notes) == (0, ["no frame of the video could be decoded"])


def test_another_green_is_not_the_feeds_grass():
    cells = np.random.default_rng(0).normal((110, 105, 112, 240), 2, (100, 2, 4, 4)).astype(np.uint8)
    cells[:3, ..., :3] = (150, 70, 70)
    shares = grass_shares(cells).mean(axis=(1, 2))
    assert shares[:3].max() == 0
    assert shares[3:].min() > 0.9


def test_a_folder_that_is_no_model_is_refused(tmp_path):
    load_model(SHIPPED_MODEL)
    with pytest.raises(InputError, match="is not a replay model"):
        load_model(tmp_path)
    (tmp_path / NUMBERS_FILE).write_bytes((SHIPPED_MODEL / NUMBERS_FILE).read_bytes()[:5000])
    with pytest.raises(InputError, match="damaged"):
        load_model(tmp_path)
    np.savez(tmp_path / NUMBERS_FILE, format=0)
    with pytest.raises(InputError, match="another version"):
        load_model(tmp_path)


@pytest.mark.parametrize("place", [*range(0, 400, 23), 50_000, -100, -30])
def test_a_model_with_damage_inside_is_named_or_unharmed(tmp_path, place):
    data = bytearray((SHIPPED_MODEL / NUMBERS_FILE).read_bytes())
    data[place] ^= 0x55
    (tmp_path / NUMBERS_FILE).write_bytes(data)
    try:
        np.testing.assert_equal(vars(load_model(tmp_path)), vars(load_model(SHIPPED_MODEL)))
    except InputError as error:
        assert "damaged" in str(error)


@pytest.fixture
def quick_training(monkeypatch):
    monkeypatch.setattr(examples, "REELS", 1)
    monkeypatch.setattr(examples, "FORMATS", FORMATS[:2])


def test_validation_never_scores_a_match_with_its_own_labels(tmp_path, quick_training):
    """The same pictures carry opposite classes in two matches, so only a leak could get any right."""
    for name in "ab":
        written(tmp_path / f"{name}.mp4", scene(0, 2, wide=True) + scene(1, 2))
    rows = ["a.mp4,0,2,long", "a.mp4,2,4,medium", "b.mp4,0,2,medium", "b.mp4,2,4,long"]
    (tmp_path / "shots.csv").write_text(HEADER + "".join(f"{row},no,no,yes\n" for row in rows))
    counts = cross_validate(tmp_path / "shots.csv")["real"]
    assert (counts["classed"], counts["classed_right"]) == (4, 0)


def test_training_learns_the_users_classes(tmp_path, quick_training):
    file = written(tmp_path / "a.mp4", scene(0, 2, wide=True) + scene(1, 2))
    (tmp_path / "shots.csv").write_text(f"{HEADER}a.mp4,0,2,medium,no,no,yes\na.mp4,2,4,out_of_field,no,no,yes\n")
    train_replay(tmp_path / "shots.csv", tmp_path / "model")
    frames = watch(file, 0, math.inf, tmp_path / "model")
    shots = interpret(frames, file, tmp_path / "model").shots
    assert score_shots(shots, tmp_path / "shots.csv")["class_accuracy"] == 100


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("", "has no rows"),
        ("a.mp4,0,2,wide,no,no,yes", "data row 1: shot_class is 'wide'"),
        ("a.mp4,2,1,long,no,no,yes", "does not end after it starts"),
        ("a.mp4,0,2,long,no,no,yes\na.mp4,1,3,long,no,no,yes", "overlap at 1 s"),
        ("b.mp4,0,2,long,no,no,yes", "b.mp4 is not a readable video"),
        ("a.mp4,0,0.4,long,no,no,yes", "need a shot of two seconds"),
    ],
)
def test_bad_labels_name_their_fault(tmp_path, programme, rows, cause):
    written(tmp_path / "a.mp4", programme[:10])
    (tmp_path / "shots.csv").write_text(HEADER + rows)
    with pytest.raises(InputError, match=cause):
        train_replay(tmp_path / "shots.csv", tmp_path / "model")


def test_scores(tmp_path):
    truth = tmp_path / "shots.csv"
    rows = ["a,0,4,long,no,no,yes", "a,4,8,medium,yes,yes,yes", "a,8,9,long,yes,yes,no", "b,0,1,long,no,no,yes"]
    truth.write_text(HEADER + "\n".join(rows))
    found = [
        (0, 3.9, "long", 1, 1, 1),
        (3.9, 4.1, "long", 0, 0, 0),
        (4.1, 8.4, "close_up", 1, 1, 1),
        (8.4, 9, "long", 0, 0, 0),
    ]
    assert score_shots(np.array(found, SHOT_ROW), truth, "a") == pytest.approx(
        {
            "boundary_F1": 40,
            "boundary_precision": 100 / 3,
            "boundary_recall": 50,
            "class_accuracy": 50,
            "slow_motion_precision": 50,
            "slow_motion_recall": 100,
            "replay_precision": 50,
            "replay_recall": 50,
        }
    )
    with pytest.raises(InputError, match="0 of them are named 'c'"):
        score_shots(np.array(found, SHOT_ROW), truth, "c")
