"""Sources on a real S3 server."""

import io
from itertools import islice

import av
import numpy as np
import pytest
from fastapi.testclient import TestClient
from helpers import number_in, with_sound, write_numbered
from servers import upload
from serving import begin
from touchline.cluster.cli import main
from touchline.core.broadcast.feed import open_feed
from touchline.core.match.locations import locate, video_files
from touchline.core.match.spec import Broadcast
from touchline.core.media.reader import read
from touchline.core.media.recording import probe_recording
from touchline.core.s3 import S3Path
from touchline.core.sound.blocks import read_blocks
from touchline.core.store.fingerprint import file_digest
from touchline.serve.app import create_app
from touchline.serve.settings import Settings

pytestmark = pytest.mark.s3


def test_a_late_start_fetches_only_its_part_of_a_video(s3, tmp_path):
    video = write_numbered(
        tmp_path / "a.mp4", np.arange(1000) / 5, "mjpeg", fps=5, pixels="yuvj420p", options={"bf": "0"}
    )
    upload(tmp_path, "s3://matches/ranges")
    recording = probe_recording(video_files("ranges", locate("s3://matches")), 0)
    before = s3.bytes_served
    frames = list(islice(read(recording, 150), 5))
    assert [(frame.number, number_in(frame.picture.bgr())) for frame in frames] == [(n, n) for n in range(750, 755)]
    assert s3.bytes_served - before < video.stat().st_size / 4


@pytest.mark.parametrize("suffix", ["ts", "mkv"])
def test_a_programme_reads_and_is_fingerprinted_as_on_disk(s3, tmp_path, monkeypatch, suffix):
    sound = np.sin(np.arange(96_000) / 8)
    local = with_sound(write_numbered(tmp_path / "mute.mp4", np.arange(50) / 25), tmp_path / f"tv.{suffix}", sound)
    upload(tmp_path, "s3://matches/tv")
    [near], [far] = (open_feed(Broadcast(source=local.name), base) for base in (tmp_path, locate("s3://matches/tv")))
    assert far.duration == near.duration
    assert np.array_equal(*(next(read_blocks(file.sound, 0, 2)).samples for file in (near, far)))
    monkeypatch.setattr("touchline.core.store.fingerprint.BLOCK", 64)
    monkeypatch.setattr("touchline.core.store.fingerprint.BLOCKS", 20)
    assert file_digest(far.path, whole=False) == file_digest(local, whole=False) != file_digest(local)


def test_a_listing_goes_on_past_its_first_page(s3, monkeypatch):
    for number in range(7):
        S3Path("matches", f"paged/{number}/a").upload(io.BytesIO(b"1"))
    page = S3Path._page
    monkeypatch.setattr(S3Path, "_page", lambda self, **options: page(self, **options | {"MaxKeys": 3}))
    assert [len(list(S3Path("matches", "paged").listing(deep))) for deep in (False, True)] == [7, 7]


def test_the_viewer_plays_video_on_s3_only_where_it_is_allowed(s3, tmp_path):
    result = begin(tmp_path / "m", cameras=[{"name": "wide", "source": "s3://matches/footage/one.mp4"}])
    result.finish(2)
    (tmp_path / "footage").mkdir()
    write_numbered(tmp_path / "footage/one.mp4", np.arange(50) / 25)
    upload(tmp_path / "footage", "s3://matches/footage")

    def clip(media):
        with TestClient(create_app(Settings(str(tmp_path), media=[locate(media)])), "http://localhost") as client:
            return client.get("/api/matches/m/video.mp4?camera=wide&start=1&end=2")

    assert clip("s3://matches/foot").status_code == 403
    with av.open(io.BytesIO(clip("s3://matches/footage").content)) as video:
        assert number_in(next(video.decode(video=0)).to_ndarray(format="bgr24")) == 25


@pytest.mark.parametrize(("match", "out"), [("s3://matches/absent.toml", None), (None, "s3://no-such-bucket/out")])
def test_what_is_missing_on_s3_is_bad_input(s3, boxed_match, tmp_path, capsys, match, out):
    assert main(["run", match or str(boxed_match), "--out", out or str(tmp_path)]) == 2
    assert (match or out) in capsys.readouterr().err


def test_init_keeps_a_videos_address(s3, tmp_path):
    write_numbered(tmp_path / "left.mp4", np.arange(5) / 25)
    upload(tmp_path, "s3://matches/init")
    assert main(["init", "s3://matches/init/left.mp4", "--out", str(tmp_path / "match.toml")]) == 0
    assert 'source = "s3://matches/init/left.mp4"' in (tmp_path / "match.toml").read_text()
