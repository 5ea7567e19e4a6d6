"""Clips for the viewer, and `render`'s video with alpha."""

import io
from unittest.mock import Mock

import av
import numpy as np
import pytest
from fastapi.testclient import TestClient
from helpers import number_in, with_sound, write_numbered
from serving import BLUE, apart, begin, pixel_of
from touchline.cluster.cli import main
from touchline.lab.simulator import Play
from touchline.serve import footage
from touchline.serve.app import create_app
from touchline.serve.settings import Settings


def clip_of(store, **query):
    with TestClient(create_app(Settings(str(store))), "http://localhost") as client:
        reply = client.get("/api/matches/m/video.mp4", params=query)
        assert client.app.state.services.open_clips == 0
    return av.open(io.BytesIO(reply.raise_for_status().content))


def test_a_clip_is_h264_on_the_match_clock_across_files_and_their_gap(tmp_path):
    result = begin(tmp_path / "m", cameras=[{"name": "wide", "source": ["one.mp4", "two.mpg"]}])
    write_numbered(tmp_path / "m/one.mp4", np.arange(50) / 50, "libx265", fps=50, first=100)
    write_numbered(tmp_path / "m/two.mpg", np.arange(25) / 25, "mpeg2video", first=300)
    result.record["cameras"]["wide"]["offset"] = [0.4, 3]
    result.finish(4)
    with clip_of(tmp_path, camera="wide", start=1, end=3.4) as clip:
        assert clip.streams.video[0].codec.name == "h264"
        frames = {round(frame.time * 25): frame.to_ndarray(format="bgr24") for frame in clip.decode(video=0)}
    assert list(frames) == list(range(60))
    assert [number_in(frames[step]) for step in (0, 5, 50, 59)] == [130, 140, 300, 309]
    assert frames[45].max() < 8


def test_video_is_probed_again_only_once_it_has_changed(tmp_path, monkeypatch):
    begin(tmp_path / "m").finish(1)
    video = write_numbered(tmp_path / "m/wide.mp4", [0, 0.04])
    monkeypatch.setattr(footage, "open_feed", probe := Mock(wraps=footage.open_feed))
    with TestClient(create_app(Settings(str(tmp_path))), "http://localhost") as client:
        assert [client.get("/api/matches/m/footage").json()[0]["problem"] for _ in range(2)] == [None, None]
        assert probe.call_count == 1
        video.write_text("ffconcat version 1.0\nfile other.mp4\n")
        assert client.get("/api/matches/m/footage").json()[0]["problem"] == "the video cannot be read"


def test_a_clip_allows_for_a_cameras_drift(tmp_path):
    result = begin(tmp_path / "m", cameras=[{"name": "wide", "source": "slow.mp4", "drift": 0.001}])
    write_numbered(tmp_path / "m/slow.mp4", np.arange(402), fps=1)
    result.finish(1)
    with clip_of(tmp_path, camera="wide", start=399.8, end=400) as clip:
        assert number_in(next(clip.decode(video=0)).to_ndarray(format="bgr24")) == 399


def test_the_programme_is_heard_in_step(tmp_path):
    begin(tmp_path / "m", broadcast={"source": "tv.mp4"}).finish(3)
    beep = np.sin(np.arange(144_000) / 8) * (np.arange(144_000) > 96_000)
    with_sound(write_numbered(tmp_path / "mute.mp4", np.arange(75) / 25), tmp_path / "m/tv.mp4", beep)
    with clip_of(tmp_path, start=1, end=3) as clip:
        loud = [frame.time for frame in clip.decode(audio=0) if np.abs(frame.to_ndarray()).max() > 0.3]
    assert loud[0] == pytest.approx(1, abs=0.03)


@pytest.mark.parametrize(("name", "codec", "decoder"), [("a.mov", "prores", "prores"), ("a.webm", "vp9", "libvpx-vp9")])
@pytest.mark.parametrize("view", ["trails", "heatmap"])
def test_render_writes_video_with_alpha(tmp_path, name, codec, decoder, view):
    begin(tmp_path / "m").finish(3)
    options = ["--view", view, "--start", "2", "--end", "2.2", "--width", "570", "--out", str(tmp_path / name)]
    assert main(["render", str(tmp_path / "m"), *options]) == 0
    with av.open(str(tmp_path / name)) as container:
        assert container.streams.video[0].codec.name == codec
        context = av.CodecContext.create(decoder, "r")  # FFmpeg's own VP9 decoder drops alpha.
        if codec == "prores":
            context = container.streams.video[0].codec_context
            assert context.codec_tag == "ap4h"
        frames = [frame for packet in container.demux() for frame in context.decode(packet)]
    assert len(frames) == 5
    picture, places = frames[0].to_ndarray(format="rgba", src_colorspace="ITU709"), Play().people(2)
    assert picture[:4, :, 3].max() <= 2
    assert picture[15, 200, 3] == pytest.approx(0.85 * 255, abs=4)
    at_player = picture[pixel_of(places[apart(places)[0]], *picture.shape[1::-1])].astype(int)
    assert at_player == pytest.approx((*BLUE, 255), abs=14) if view == "trails" else at_player[0] > 180
