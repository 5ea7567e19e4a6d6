"""Garbled input gives a sound result or one line that names the cause, and tidy input its own values."""

import csv
import io
import json

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from touchline.core.corrections.ledger import read_ledger
from touchline.core.detection.supplied import SuppliedObserver, probe_boxes
from touchline.core.errors import InputError
from touchline.core.live.addresses import address_of
from touchline.core.live.orders import parse_order
from touchline.core.match.locations import video_files
from touchline.core.match.spec import load_match
from touchline.core.match.tables import read_numbers
from touchline.core.store import open_result
from touchline.core.store.folder import Folder
from touchline.lab.detector.dataset import load_stills
from touchline.lab.replay.labels import read_labels
from touchline.lab.sound.truth import read_truth
from touchline.lab.truth import read_outlines, true_boxes, true_people

pytestmark = pytest.mark.filterwarnings("error")
PIECES = [
    *(bytes([each]) for each in b"\0\t\n\r \"#',-.:;=[]{|}09e\xff"),
    *(b"", b"nan", b"inf", b"1e999", b"true", b"null", b"\xef\xbb\xbf", b"${", b"&a [*a]", b"2001-13-01"),
    *(piece * 5000 for piece in (b"9", b"a")),
]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4),
)


def edits_with(*more):
    """Slashes are left to those who ask, since they could lead a reader out of its folder."""
    edit = st.tuples(st.floats(0, 1), st.integers(0, 6), st.sampled_from([*PIECES, *more]))
    return st.lists(edit, min_size=1, max_size=3)


def garbled(text, edits):
    content = text.encode()
    for share, length, piece in edits:
        at = round(share * len(content))
        content = content[:at] + piece + content[at + length :]
    return content


def outcome(read, *arguments):
    try:
        return read(*arguments)
    except InputError as error:
        assert "\n" not in str(error)
        assert "hunter2" not in str(error)
        return None


def sources_of(path):
    return [len(video_files(camera.source, path.parent)) for camera in load_match(path).cameras if camera.source]


def boxes_of(path):
    return np.concatenate([still.boxes for still in load_stills(path.parent / "data.yaml", "train")] or [[]])


LAYOUT, LABELS = "path: .\ntrain: [images]\nnames: {0: ball, 1: player}\n", "1 0.5 0.25 0.1 0.2\n0 0.1 0.7 0.01 0.01\n"
FILES = {
    "match.toml": (
        'rate = 25\n[[periods]]\nstart = 1\nend = 9.5\n[[cameras]]\nname = "a"\nsource = "data.yaml"\noffset = [0]',
        sources_of,
    ),
    "boxes.csv": (
        "frame,left,top,width,height,score\n0,12.5,40,20,44,0.9\n1,13,41,20,44,1\n",
        lambda path: SuppliedObserver(probe_boxes(path, (640, 360), 25, 0)).observe(0).observations["box"],
    ),
    "sound.csv": ("start,end,label\n0,12,S-l\n12,20.5,other\n3,5,event\n", lambda path: read_truth(path).events),
    "shots.csv": (
        "file,start,end,shot_class,replay,slow_motion\na,0,7.5,long,no,no\na,7.5,9,close_up,yes,no\n",
        lambda path: np.concatenate(list(read_labels(path).values()))["end"],
    ),
    "people.csv": (
        "frame,id,x,y,role\n0,8,-2.5,3,player\n0,9,1,2,ball\n",
        lambda path: true_people(path, ("x", "y")).shapes,
    ),
    "outline.json": (
        '{"0": [[0, 0], [100.5, 0], [100, 90]]}',
        lambda path: np.concatenate([np.zeros((0, 2)), *read_outlines(path).values()]),
    ),
    "data.yaml": (LAYOUT, boxes_of),
    "a.txt": (LABELS, lambda path: boxes_of(path.parent)),
}


def yolo_set(folder, layout=LAYOUT, labels=LABELS, inner=""):
    for name in ("images", "labels"):
        (folder / inner / name).mkdir(parents=True)
    cv2.imwrite(str(folder / inner / "images/a.png"), np.zeros((50, 100, 3), np.uint8))
    (folder / inner / "images/._a.png").write_text("what macOS leaves")
    (folder / inner / "labels/a.txt").write_text(labels)
    (folder / "data.yaml").write_text(layout)


@pytest.mark.parametrize("name", FILES)
def test_garbled_files(tmp_path, name):
    (text, read), path = FILES[name], tmp_path / ("labels" if name == "a.txt" else "") / name
    yolo_set(tmp_path)
    path.write_text(text)
    assert len(read(path))

    @settings(max_examples=2 * settings().max_examples)
    @given(edits_with())
    def check(edits):
        path.write_bytes(garbled(text, edits))
        found = outcome(read, path)
        assert found is None or np.isfinite(found).all()

    check()


@given(
    rows=st.lists(st.tuples(*[st.floats(-5000, 5000)] * 2, st.text(max_size=6)), min_size=1, max_size=4),
    delimiter=st.sampled_from(",;\t|"),
    ending=st.sampled_from(["\n", "\r\n"]),
    form=st.sampled_from(["{}", "{:.3f}", " {:.2e} ", "{:+.0f}"]),
    mark=st.sampled_from(".,"),
    title=st.lists(st.sampled_from(["", "Camera 1; north, high", 'a "title', "1,2,3"]), max_size=2),
)
def test_a_table_in_any_dialect_gives_its_numbers(tmp_path_factory, rows, delimiter, ending, form, mark, title):
    text, path = io.StringIO(), tmp_path_factory.getbasetemp() / "dialect.csv"
    cells = [[form.format(v).replace(".", mark), note, form.format(u).replace(".", mark)] for u, v, note in rows]
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows([["V (px)", "note", "u"], *cells])
    path.write_bytes((ending.join([*title, ""]) + text.getvalue()).encode())
    try:
        assert read_numbers(path, "uv").tolist() == [[float(form.format(each)) for each in row[:2]] for row in rows]
    except InputError as error:
        assert mark == ","
        assert "ambiguous" in str(error)


@given(
    st.sampled_from(["rtsp://me:hunter2@127.0.0.1:554/a?b=c", "udp://[::1]:5000", "https://a/hunter2"]),
    edits_with(b"/", b"@", b"?"),
)
def test_garbled_addresses(url, edits):
    address = outcome(address_of, garbled(url, edits).decode(errors="surrogateescape"))
    assert address is None or address.url.isprintable()


@given(
    st.sampled_from(["add-camera", "remove-camera", "end-period", "stop", "fly"]),
    st.dictionaries(st.sampled_from(["name", "source", "points", "size", "offset", "time"]), VALUES, max_size=2),
)
def test_garbled_orders(action, keys):
    given = {"name": "a", "source": "rtsp://me:hunter2@a"} if action == "add-camera" else {}
    order = outcome(parse_order, {"action": action} | given | keys)
    assert order is None or order.action == action


@given(edits_with())
def test_a_garbled_correction_is_only_marked_as_damaged(tmp_path_factory, edits):
    folder, key = Folder.local(tmp_path_factory.getbasetemp() / "garbled"), f"{1:016d}-{0:08d}"
    text = json.dumps({"edit": {"kind": "name", "id": 1, "name": "A"}, "anchors": [{"time": 1, "x": 0, "y": 2.5}]})
    (folder / "corrections").write_bytes(f"{key}.json", garbled(text, edits))
    assert list(read_ledger(folder, {})) == [key]


@given(edits_with())
def test_a_garbled_record(tmp_path_factory, edits):
    folder, match = tmp_path_factory.mktemp("record"), {"cameras": [{"name": "a", "source": "a"}]}
    record = {"format": 1, "status": "", "published": False, "generation": "g", "fingerprint": {}, "match": match}
    (folder / "run.json").write_bytes(garbled(json.dumps(record), edits))
    found = outcome(lambda: open_result(folder).match)
    assert found is None or len(found.cameras) == 1


@given(st.sets(st.text("GHOPRgx0129_ -é²", min_size=1, max_size=12), min_size=1, max_size=5))
def test_a_card_gives_each_chapter_once_whatever_its_name(tmp_path_factory, names):
    folder = tmp_path_factory.mktemp("card")
    for name in names:
        (folder / f"{name}.mp4").touch()
    assert sorted(video_files(".", folder)) == sorted(folder.iterdir())


@pytest.mark.parametrize(
    ("layout", "labels"),
    [
        ("train: ../train/images\nnc: 1\nnames: ['Player']", "0 0.5 0.25 0.1 0.2"),
        ("path: train\ntrain: list.txt\nnames: {'0': person, 1: 7}", "0 0.5 0.25 0.1 0.2 0.93\n1 0.5 0.5 1 1\n"),
        ("train: train\\images\nnames: [person]", "0 0.45 0.15 0.55 0.2 0.5 0.35\r\n\r\n"),
        ("train: [train/images]\nkpt_shape: [1, 2]\nnames: [person]", "0.0 0.5 0.25 0.1 0.2 0.9 0.9"),
    ],
)
def test_yolo_sets_as_tools_export_them(tmp_path, layout, labels):
    yolo_set(tmp_path, layout, labels, "train")
    (tmp_path / "train/list.txt").write_text("./images/a.png\n\n")
    assert boxes_of(tmp_path / "data.yaml") == pytest.approx(np.array([[45, 7.5, 10, 10]]))


def test_a_listed_picture_is_read_whatever_its_name(tmp_path):
    yolo_set(tmp_path, "train: list.txt\nnames: [person]", "0 0.5 0.25 0.1 0.2", "train")
    name = "train/images/3.00\N{NARROW NO-BREAK SPACE}PM.png"  # As macOS names a screenshot.
    (tmp_path / name).write_bytes((tmp_path / "train/images/a.png").read_bytes())
    (tmp_path / "list.txt").write_bytes(f"train/images/a.png\n{name}\n".encode())
    assert len(load_stills(tmp_path / "data.yaml", "train")) == 2


@pytest.mark.parametrize(
    ("labels", "cause"), [("1 50 12 10 10", "pixels"), ("2 .5 .5 .1 .1", "class 2"), ("1 0,5", "plain")]
)
def test_yolo_labels_that_would_be_misread_are_refused(tmp_path, labels, cause):
    yolo_set(tmp_path, labels=labels)
    with pytest.raises(InputError, match=f"line 1: .*{cause}"):
        boxes_of(tmp_path / "data.yaml")


def test_true_teams_may_have_any_two_names(tmp_path):
    (tmp_path / "a.csv").write_text("frame,x,Role,Team\n0,1,Player,Home\n0,2,player,Away\n0,3,referee,none\n")
    assert true_boxes(tmp_path / "a.csv", ("x",))[0].labels.tolist() == ["b", "a", ""]


@pytest.mark.parametrize(
    ("row", "cause"), [("0.04,2,5", "whole number"), ("0,,5", "id is empty"), ("0,1,5", "already")]
)
def test_a_truth_that_would_be_misread_is_refused(tmp_path, row, cause):
    (tmp_path / "a.csv").write_text(f"frame,id,x\n0,1,4\n{row}\n")
    with pytest.raises(InputError, match=f"data row 2: .*{cause}"):
        true_people(tmp_path / "a.csv", ("x",))
