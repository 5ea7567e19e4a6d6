"""Each format, read back by someone else's reader."""

import csv
import json
import runpy
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
from kloppy import metrica, sportscode
from lxml import html
from scripted import HALVES, Scripted, changing_ends, result_of
from serving import NASTY, begin, change_record
from touchline.cluster.cli import main
from touchline.core.corrections import Name, Team
from touchline.core.export import epts
from touchline.core.store import open_result

FORMULA = '=1+1,"<b>é'
pytestmark = pytest.mark.filterwarnings("ignore:The Provider is not known")


def spoilt(rows):
    """Team a attacks to the left first. The ball is lost for a second, and person 4 for the first half."""
    rows = changing_ends(10, first_turned=True)(rows)
    return rows[~(((rows["id"] == 0) & (rows["frame"] // 25 == 3)) | ((rows["id"] == 4) & (rows["frame"] < 250)))]


def boxes():
    frames, people = np.divmod(np.arange(150), 3)
    sizes = {"left": 200.25 * people + frames, "top": 7.5 * people, "width": 20.0 + people, "height": 60.0 + people}
    who = {"id": people, "role": ["ball", "player", "player"] * 50, "team": [None, "a", "a"] * 50}
    return pa.table(
        {"camera": ["wide"] * 150, "frame": frames, "time": frames / 25, **sizes, "score": 0.5 + 0 * frames, **who}
    )


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    pitch, given = {"length": 100, "width": 64}, {"boxes": boxes()}
    made = result_of(tmp_path_factory.mktemp("result"), 21, change=spoilt, given=given, periods=HALVES, pitch=pitch)
    return made.correct(Name(id=2, name=FORMULA, number=23))


def exported(result, form, out, *options):
    assert main(["export", result.folder.root, "--format", form, "--out", str(out), *options]) == 0
    return out


def places(result):
    return {(row["frame"], row["id"]): (row["x"], row["y"]) for row in result.tracks().to_pylist()}


@pytest.mark.parametrize("most_columns", [64, 5])
def test_kloppy_reads_epts_to_a_centimetre(result, tmp_path, monkeypatch, most_columns):
    monkeypatch.setattr(epts, "MOST_COLUMNS", most_columns)
    folder, truth = exported(result, "epts", tmp_path), places(result)
    [metadata], [lines] = folder.glob("*.xml"), folder.glob("*.txt")
    dataset = metrica.load_tracking_epts(metadata, lines)
    (home, away), pitch = dataset.metadata.teams, dataset.metadata.pitch_dimensions
    assert [frame.frame_id for frame in dataset] == [*range(25, 225), *range(300, 500)]
    assert [(dataset[at].period.id, dataset[at].timestamp.total_seconds()) for at in (199, 200)] == [(1, 7.96), (2, 0)]
    assert (home.name, len(away.players), home.get_player_by_jersey_number(23).name) == (NASTY, 11, FORMULA)
    for frame in dataset.records[::7]:
        points = {int(player.player_id): each.coordinates for player, each in frame.players_data.items()}
        for person, point in (points | {0: frame.ball_coordinates}).items():
            read = (
                ((point.x - 0.5) * pitch.pitch_length, (0.5 - point.y) * pitch.pitch_width) if point else (np.nan,) * 2
            )
            assert read == pytest.approx(truth.get((frame.frame_id, person), (np.nan,) * 2), abs=0.01, nan_ok=True)
    keeper, turned = home.get_player_by_id("21"), dataset.transform(to_orientation="STATIC_HOME_AWAY")
    assert max(frame.players_data[keeper].coordinates.x for frame in turned) < 0.2


def test_the_common_data_format_passes_its_validator(result, tmp_path):
    import cdf

    folder, truth = exported(result, "cdf", tmp_path), places(result)
    cdf.MetaSchemaValidator().validate_schema(folder / "metadata.json", mode="extreme")
    cdf.TrackingSchemaValidator().validate_schema(folder / "tracking.jsonl", mode="extreme", limit=None)
    metadata = json.loads((folder / "metadata.json").read_text("utf-8"))
    periods = [
        (each["left_team_id"], each["frame_id_start"], each["frame_id_end"]) for each in metadata["match"]["periods"]
    ]
    assert periods == [("b", 0, 199), ("a", 275, 474)]
    assert metadata["teams"]["home"]["players"][1].items() >= {"last_name": FORMULA, "jersey_number": 23}.items()
    for frame in map(json.loads, (folder / "tracking.jsonl").read_text().splitlines()):
        tick, turn = frame["frame_id"] + 25, -1 if frame["period"] == "first_half" else 1
        people = [*frame["teams"]["home"]["players"], *frame["teams"]["away"]["players"], *frame["officials"]]
        ball = [frame["ball"] | {"id": 0}] * ("poss_status" not in frame["ball"])
        assert len(people + ball) == sum((tick, person) in truth for person in range(26))
        read = np.array([(each["x"], each["y"]) for each in people + ball])
        assert np.abs(read * turn - [truth[tick, int(each["id"])] for each in people + ball]).max() < 0.001


@pytest.mark.real  # TrackEval is installed for those tests.
def test_trackeval_scores_mot_as_perfect(result, tmp_path):
    import trackeval

    exported(result, "mot", tmp_path / "trackers/ours/data")
    rows = [row for row in boxes().to_pylist() if row["id"]]
    lines = [f"{r['frame'] + 1},{r['id'] + 7},{r['left']},{r['top']},{r['width']},{r['height']},1,1,1" for r in rows]
    (tmp_path / "truth.txt").write_text("\n".join(lines))
    folders = {
        "GT_FOLDER": tmp_path,
        "TRACKERS_FOLDER": tmp_path / "trackers",
        "GT_LOC_FORMAT": "{gt_folder}/truth.txt",
    }
    dataset = trackeval.datasets.MotChallenge2DBox(folders | {"SEQ_INFO": {"wide": 50}, "SKIP_SPLIT_FOL": True})
    sequence = dataset.get_preprocessed_seq_data(dataset.get_raw_seq_data("ours", "wide"), "pedestrian")
    scores = trackeval.metrics.HOTA().eval_sequence(sequence)
    assert (scores["HOTA"].min(), scores["LocA"].min()) == pytest.approx((1, 1))


def test_mot_counts_frames_from_one_and_leaves_out_the_ball(result, tmp_path):
    lines = exported(result, "mot", tmp_path / "one.txt").read_text().splitlines()
    assert (len(lines), lines[0]) == (100, "1,1,200.25,7.5,21,61,0.5,-1,-1,-1")


@pytest.mark.parametrize("table", ["tracks", "boxes", "events", "people", "teams", "possession", "sound", "shots"])
def test_csv_holds_each_table_and_keeps_names_as_text(result, tmp_path, table):
    with exported(result, "csv", tmp_path / "out.csv", "--table", table).open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert bool(rows) == (table not in ("sound", "shots"))
    if table in ("tracks", "boxes", "people"):
        assert {row["name"] for row in rows if row["id"] == "2"} == {f"'{FORMULA}"}
    if table == "tracks":
        assert {(row["period"], row["attacks"]) for row in rows if row["team"] == "a"} == {
            ("", ""),
            ("1", "left"),
            ("2", "right"),
        }
        read = np.array([(row["x"], row["y"]) for row in rows], float)
        assert np.abs(read - list(places(result).values())).max() < 0.001


def test_csv_goes_into_a_folder_that_is_yet_to_be_made(result, tmp_path):
    assert main(["export", result.folder.root, "--format", "csv", "--out", f"{tmp_path}/new/"]) == 0
    assert (tmp_path / "new/tracks.csv").read_text().startswith('"time"')


def test_a_trial_keeps_the_clock_of_its_period(tmp_path):
    result_of(tmp_path / "result", 16, Scripted([(0, 0, 0)]), lambda rows: rows[rows["frame"] >= 375], periods=HALVES)
    change_record(tmp_path / "result", lambda record: record["summary"].update(start=15))
    result = open_result(tmp_path / "result")
    first = metrica.load_tracking_epts(*sorted(exported(result, "epts", tmp_path / "epts").iterdir()))[0]
    assert (first.period.id, first.timestamp.total_seconds()) == (2, 3)
    match = json.loads((exported(result, "cdf", tmp_path / "cdf") / "metadata.json").read_text("utf-8"))["match"]
    assert (match["kickoff_time"][-7:], match["periods"][0]["start_time"][-7:]) == ("01.000Z", "12.000Z")


def without_teams(rows):
    rows["team"] = 2
    return changing_ends(2)(rows)


def test_a_result_with_no_teams_is_exported_and_claims_none(tmp_path, capsys):
    import cdf

    periods = [{"start": 0, "end": 1}, {"start": 2, "end": 3}]
    result = result_of(tmp_path / "result", 3, Scripted([(0, 0, 0)]), without_teams, periods=periods)
    with pytest.warns(match="orientation"):
        dataset = metrica.load_tracking_epts(*sorted(exported(result, "epts", tmp_path / "epts").iterdir()))
    assert "no teams are known" in capsys.readouterr().err
    assert [(team.team_id, len(team.players)) for team in dataset.metadata.teams] == [("unknown", 22), ("empty", 0)]
    folder = exported(result, "cdf", tmp_path / "cdf")
    cdf.MetaSchemaValidator().validate_schema(folder / "metadata.json", mode="extreme")
    cdf.TrackingSchemaValidator().validate_schema(folder / "tracking.jsonl", mode="extreme", limit=None)
    assert "left_team_id" not in (folder / "metadata.json").read_text()
    last = json.loads((folder / "tracking.jsonl").read_text().splitlines()[-1])
    assert last["teams"]["home"]["players"][20].items() >= {"id": "21", "x": 49, "y": -5}.items()
    assert "status" not in last["ball"]
    page = html.fromstring(exported(result, "html", tmp_path / "report.html").read_text("utf-8"))
    assert (len(page.xpath("//tr[starts-with(td[2], 'Id ')]")), page.find_class("score")) == (22, [])
    assert result.stats().people.to_pylist()[20].items() >= {"x": -49, "y": 5, "passes": None}.items()


def test_a_player_with_no_team_is_in_the_report_and_named_where_left_out(tmp_path, capsys):
    result = result_of(tmp_path / "result", 1).correct(Team(id=3, team=None, role="player"))
    exported(result, "epts", tmp_path / "epts")
    assert "left out (ids: 3)" in capsys.readouterr().err
    assert ">Id 3<" in exported(result, "html", tmp_path / "report.html").read_text("utf-8")


def test_passes_go_to_a_coding_tool_on_the_match_clock(result, tmp_path):
    codes = sportscode.load(exported(result, "sportscode", tmp_path / "out.xml", "--kind", "pass")).records
    passes = result.events(kind="pass").to_pylist()
    assert [code.end_timestamp.total_seconds() for code in codes] == pytest.approx(
        [min(each["end"] + 2, 21) for each in passes]
    )
    assert {code.labels["team"] for code in codes} == {NASTY, "City"}


def test_the_report_is_one_file_in_which_names_stay_text(result, tmp_path):
    page = html.fromstring(exported(result, "html", tmp_path / "report.html").read_text("utf-8"))
    assert not page.xpath("//script | //link | //*[@src and not(starts-with(@src, 'data:'))]")
    [row] = [[cell.text_content() for cell in row] for row in page.xpath("//tr[td=$name]", name=FORMULA)]
    assert (row[0], row[5]) == ("23", f"{result.stats().people['distance_m'][1].as_py():.0f}")
    assert NASTY in page.text_content()


def test_the_example_draws_a_result(result, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["", result.folder.root, str(tmp_path / "out.png")])
    monkeypatch.setenv("MPLBACKEND", "agg")
    runpy.run_path(str(Path(__file__).parents[1] / "examples/kloppy_mplsoccer.py"), run_name="__main__")
    assert (tmp_path / "out.png").stat().st_size > 20_000


def test_refusals_write_nothing(result, tmp_path, capsys):
    begin(tmp_path / "running")
    result_of(tmp_path / "empty", 1, change=lambda rows: rows[:0])
    exported(result, "epts", tmp_path / "taken")
    for source, options, cause in [
        (tmp_path / "running", ["csv", "--out", tmp_path / "out"], "not finished"),
        (tmp_path / "empty", ["cdf", "--out", tmp_path / "out"], "no players"),
        (result.folder.root, ["epts", "--out", tmp_path / "taken"], "--overwrite"),
        (result.folder.root, ["mot", "--camera", "far", "--out", tmp_path / "out"], "wide"),
        (result.folder.root, ["epts", "--table", "events", "--out", tmp_path / "out"], "--table is for"),
    ]:
        assert main(["export", str(source), "--format", *map(str, options)]) == 2
        assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
