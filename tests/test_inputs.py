import numpy as np
import pytest
from helpers import copy_of, edit
from touchline.cluster.cli import main
from touchline.core.errors import InputError
from touchline.core.match.locations import video_files
from touchline.core.match.tables import read_numbers


@pytest.mark.parametrize(
    "text",
    [
        "u,v\n1.5,-2\n3,40\n",
        "\ufeffU , V\r\n1.5, -2\r\n3, 40",
        "u;v\n1,5;-2\n3;40\n",
        "sep=;\nu;v\n1.5;-2\n3;40\n",
        "Left camera, north stand\n\nu\tv\n1.5\t-2\n\n3\t40\n\t\n",
        'name,v (px),u\nspot,-2,"1,5"\n,,\n"a, b",4e1,+3\n',
        "u [px],v,v (m)\n1.5,-2,0\n3,40,0\n",
        "u,v,\n1.5,\N{MINUS SIGN}2,\n3,40,\n",
    ],
)
def test_tables_as_people_save_them(tmp_path, text):
    (tmp_path / "a.csv").write_bytes(text.encode())
    assert np.array_equal(read_numbers(tmp_path / "a.csv", ["u", "v"]), [[1.5, -2], [3, 40]])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("u,w\n1,2\n", "no column v"),
        ("1,2\n3,4\n", "no column u, v"),
        ("u,v,V\n1,2,3\n", "two columns"),
        ("u (px),V (m)\n1,2\n", "column v must be in px"),
        ("u,v\n1,2\n3,\n", "data row 2: v"),
        ("u,v\n1,nan\n", "data row 1: v"),
        ("u;v\n1,234;2\n", "ambiguous"),
        ("u;v\n1.234,5;2\n", "ambiguous"),
        ("u,v\n1,5,2,5\n", "Expected 2 columns"),
    ],
)
def test_unclear_tables_are_refused(tmp_path, text, cause):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_numbers(tmp_path / "a.csv", ["u", "v"])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("offset =", "ofset =", "unknown key 'ofset'; the nearest known one is 'offset'"),
        ("[pitch]", "[pich]", "'pitch'"),
        ("rate = 25", "rate = 0", "rate"),
        ("rate = 25", "rate = ", "not TOML"),
        ('"cam2"', '"CAM1"', "two cameras are named"),
        ('"cam2"', '"../up"', "file name"),
        ("cam1.mp4", "absent.mp4", "absent.mp4 does not exist"),
        ("cam1.mp4", "truth.csv", "truth.csv"),
        ("cam1_points.csv", "absent.csv", "absent.csv"),
        ("cam1.mp4", "${HOME}/a.mp4", "TOUCHLINE_"),
        ("cam1.mp4", "${TOUCHLINE_UNSET}", "TOUCHLINE_UNSET is not set"),
        ("cam1.mp4", "rtsp://me:hunter2@127.0.0.1/a", "is live and camera cam2 is a recording"),
        ("offset = 0.37", "offset = true", "'offset' cannot be true or false"),
        ("cam1.mp4", r"D:\match\cam1.mp4", "write a path with / for each backslash"),
        ("cam1.mp4", r"films\north.mp4", "write a path with / for each backslash"),
        ("[pitch]", "[periods]", "[[periods]]"),
        ("offset = 0.37", "offset = [1, 2]", "2 times for 1 files"),
        ('source = "cam1.mp4"', 'detections = "a.csv"', "'size' and 'fps'"),
        ("[pitch]", "[[periods]]\nstart = 9\nend = 2\n[pitch]", "end must be after start"),
    ],
)
def test_a_bad_match_exits_2_with_one_line_and_starts_nothing(
    filmed_match, tmp_path, capsys, monkeypatch, old, new, cause
):
    monkeypatch.setattr("ray.init", lambda **_: pytest.fail("Ray was started"))
    match = copy_of(filmed_match, tmp_path)
    edit(match, old, new)
    assert main(["run", str(match), "--out", str(tmp_path / "out")]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert "hunter2" not in line
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--start", "5", "--end", "2"], "--end"),
        (["--start", "500"], "nothing was recorded"),
        (["--detect-rate", "0"], "--detect-rate"),
        (["--detector", "yolo11n.pt"], "does not exist"),
        (["--device", "tpu"], "--device"),
    ],
)
def test_bad_options_exit_2(filmed_match, tmp_path, capsys, options, cause):
    assert main(["run", str(filmed_match), "--out", str(tmp_path / "out"), *options]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("name", ["notes.txt", "run.json", "tracks/mine.parquet"])
def test_a_folder_of_other_files_is_left_alone(boxed_match, tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    before = sorted(tmp_path.rglob("*"))
    assert main(["run", str(boxed_match), "--out", str(tmp_path)]) == 2
    assert sorted(tmp_path.rglob("*")) == before


def test_a_folder_gives_its_videos_in_counting_order(tmp_path, monkeypatch):
    for name in ("clip10.MP4", "clip2.mp4", "._clip2.mp4", "clip2.jpg"):
        (tmp_path / name).touch()
    monkeypatch.setenv("TOUCHLINE_CARD", str(tmp_path))
    assert [path.name for path in video_files("${TOUCHLINE_CARD}", tmp_path)] == ["clip2.mp4", "clip10.MP4"]
