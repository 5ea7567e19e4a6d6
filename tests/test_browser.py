"""The overlay pages, the viewer and the calibration page, in real Chromium."""

import os
import signal
import time
from dataclasses import replace

import httpx
import numpy as np
import pytest
from browsing import chromium, tab, until
from helpers import edit, number_in, write_numbered
from scripted import Scripted, result_of
from serving import (
    BLUE,
    NASTY,
    READ,
    RED,
    TOKENS,
    WRITE,
    apart,
    begin,
    change_record,
    index_tables,
    pixel_of,
    rgba,
    started,
)
from touchline.core.corrections import Name
from touchline.core.pitch.registration import register_file
from touchline.core.store import open_result
from touchline.lab.simulator import Play, rig, simulate
from touchline.serve.app import create_app
from touchline.serve.listening import free_address, serving_in_thread
from touchline.serve.settings import Settings

pytestmark = pytest.mark.browser
# What the page draws in each of the browser's next frames: its time, and a digest of its pixels.
WATCH = """async (count) => {
    const seen = [];
    while (seen.length < count) {
        await new Promise(requestAnimationFrame);
        seen.push([Number(document.body.dataset.time), document.getElementById("people").toDataURL()]);
    }
    return seen;
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with tab(browser) as page:
        yield page


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    root = tmp_path_factory.mktemp("store")
    cup = begin(root / "cup")
    write_numbered(root / "cup/wide.mp4", np.arange(500) / 25, "libx265")
    cup.record["cameras"]["wide"] |= {"gaps": [{"start": 40, "end": 45}], "size": [320, 176]}
    cup.record["broadcast"] = {"files": [{"start": 0, "end": 20}]}
    cup.finish(60, **index_tables(highlight=[(12, 16, 0.9)], replay=[(14, 16, 1)]))
    return root


@pytest.fixture(scope="module")
def url(store):
    with started("serve", store, "--port", 0, environment=TOKENS) as server:
        yield server.url


def state_becomes(page, state):
    page.wait_for_selector(f"body[data-state={state}]", state="attached")
    until(lambda: page.evaluate("getComputedStyle(card).opacity") == ("1" if state == "shown" else "0"))


def shown_time(page):
    return float(page.get_attribute("body", "data-time"))


def yellow_pixels(page, selector):
    red, green, blue, _ = rgba(page.locator(selector).screenshot()).T
    return ((red > 170) & (green > 150) & (blue < 110)).sum()


def click_on_plan(page, selector, place):
    box = page.locator(selector).bounding_box()
    down, across = pixel_of(place, box["width"], box["height"])
    page.mouse.click(box["x"] + across, box["y"] + down)


@pytest.mark.parametrize(("size", "corner"), [((1920, 1080), "bottom-right"), ((720, 1280), "top-left")])
def test_an_overlay_is_transparent_with_dots_where_the_tracks_say(browser, url, size, corner):
    with tab(browser, size) as page:
        page.goto(f"{url}/overlay/cup/positions?time=7&size=60&corner={corner}&margin=5&colour_b=00ff00&token={READ}")
        state_becomes(page, "shown")
        picture, card = rgba(page.screenshot(omit_background=True)), page.locator("#card").bounding_box()
        plan = page.locator("#plan").bounding_box()
        assert page.locator("#names span").first.text_content() == NASTY
        assert page.evaluate("window.injected") is None
    left, top, width, height = (round(card[key]) for key in ("x", "y", "width", "height"))
    edges = (left, top) if corner == "top-left" else (size[0] - left - width, size[1] - top - height)
    assert (*edges, width) == pytest.approx((0.05 * size[0], 0.05 * size[1], 0.6 * size[0]), abs=2)
    places = Play().people(7)
    for person in (each for each in apart(places) if each < 20):
        down, across = pixel_of(places[person], plan["width"], plan["height"])
        assert tuple(picture[round(plan["y"]) + down, left + across]) == (*(BLUE if person < 10 else (0, 255, 0)), 255)
    picture[top : top + height, left : left + width] = 0
    assert not picture[..., 3].any()


def test_an_overlay_moves_between_ticks_and_obeys_the_operator(page, url):
    def order(action):
        headers = {"Authorization": f"Bearer {WRITE}"}
        httpx.post(f"{url}/api/matches/cup/overlays/trails/{action}", headers=headers).raise_for_status()

    page.goto(f"{url}/overlay/cup/trails?start=10&hidden=true&token={READ}")
    state_becomes(page, "hidden")
    order("show")
    state_becomes(page, "shown")
    times, pictures = zip(*page.evaluate(WATCH, 30), strict=True)
    assert len(set(pictures)) == 30
    assert 0 < np.diff(times).min() < 1 / 50
    order("show?time=40.5")
    state_becomes(page, "uncovered")
    assert not rgba(page.screenshot(omit_background=True))[..., 3].any()
    order("show?time=59.5")
    state_becomes(page, "ended")
    order("hide?time=3")
    state_becomes(page, "hidden")


def test_a_heat_map_page_shows_one_persons_match(page, url):
    page.goto(f"{url}/overlay/cup/heatmap?id=21&size=100&corner=centre&margin=0&token={READ}")
    state_becomes(page, "shown")
    picture = rgba(page.screenshot(omit_background=True))
    mean = np.mean([Play().people(second)[20] for second in range(60)], axis=0)
    hot = np.argwhere(picture[..., 0] - picture[..., 1] > 80)
    assert hot.mean(axis=0) == pytest.approx(pixel_of(mean, 1440, 900), abs=30)


def test_a_live_overlay_waits_delays_hides_when_stale_and_reconnects(page, tmp_path):
    def server():
        return serving_in_thread(create_app(Settings(str(tmp_path))), address)

    address = free_address("127.0.0.1", 0)
    with server():
        page.goto(f"{address.url}/overlay/now/positions?delay=8")
        assert not rgba(page.screenshot(omit_background=True))[..., 3].any()
        running = begin(tmp_path / "now")
        for window in (0, 1):
            running.write_window(window)
        written = time.time()
        state_becomes(page, "shown")
        assert shown_time(page) == pytest.approx(10 + time.time() - written - 8, abs=0.5)
        for part in tmp_path.rglob("online/*.parquet"):
            os.utime(part, (written - 60, written - 60))
        state_becomes(page, "stale")
    running.write_window(2)
    with server():
        state_becomes(page, "shown")
        assert 7 <= shown_time(page) < 15


def test_the_viewer_signs_in_and_keeps_pitch_and_hevc_video_in_step(page, url):
    page.goto(url)
    page.fill("#token", WRITE)
    page.keyboard.press("Enter")
    page.locator(".stretch.highlight").click()
    until(lambda: 12.5 < page.evaluate("video.currentTime") < 16)
    page.click("#play")
    until(lambda: page.evaluate("video.paused && !video.seeking"))
    for _ in range(2):
        page.locator("#timeline").press(".")  # A seek settles on one frame, which a pause may miss by one.
    until(lambda: page.evaluate("!video.seeking") and not page.text_content("#video-note"))
    moment, box = page.evaluate("video.currentTime"), page.locator("#video").bounding_box()
    tall = box["width"] * 176 / 320
    shown = rgba(page.screenshot(clip=box | {"y": box["y"] + (box["height"] - tall) / 2, "height": tall}))
    assert number_in(shown[..., :3]) == int(moment * 25)
    places = Play().people(moment)
    person = next(each for each in apart(places) if 10 <= each < 20)
    pitch = rgba(page.locator("#pitch").screenshot())
    down, across = pixel_of(places[person] - (0, 1), *pitch.shape[1::-1])
    assert pitch[down, across, :3] == pytest.approx(RED, abs=40)
    click_on_plan(page, "#pitch", places[person])
    page.get_by_text(f"Player, id {person + 1}").wait_for()
    until(lambda: yellow_pixels(page, "#pitch") > 500)  # The heat map.
    page.click("#copy")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith(f"{url}/overlay/cup/positions?")
    assert copied.endswith(f"id={person + 1}&token={READ}")
    page.get_by_role("button", name="On air").click()
    until(lambda: httpx.get(f"{url}/api/matches/cup/overlays?token={READ}").json()["positions"]["visible"])
    assert page.text_content("#name") == f"{NASTY} v City"
    assert page.evaluate("window.injected") is None


def test_the_demo_ends_in_a_viewer_with_boxes_and_a_broadcast_index(page, tmp_path):
    with started("demo", "--out", tmp_path / "demo", "--port", 0) as demo:
        page.goto(f"{demo.url}/?time=3")
        until(lambda: page.evaluate("video.readyState") >= 2)
        box = open_result(tmp_path / "demo").boxes("cam1", 3, 3.01).sort_by([("height", "descending")]).to_pylist()[0]
        screen = page.locator("#boxes").bounding_box()
        scale = min(screen["width"] / 1920, screen["height"] / 1080)
        across = screen["width"] / 2 + (box["left"] + box["width"] / 2 - 960) * scale
        down = screen["height"] / 2 + (box["top"] + box["height"] / 2 - 540) * scale
        until(lambda: page.mouse.click(screen["x"] + across, screen["y"] + down) or page.is_visible("#deselect"))
        page.locator("#person", has_text=f"id {box['id']}").wait_for()
        assert [page.locator(f".stretch.{kind}").count() for kind in ("crowd", "replay", "highlight")] == [1, 1, 1]
        page.click(".stretch.replay")
        until(lambda: page.evaluate("video.videoWidth == 640 && video.currentTime > 10"))
        demo.send_signal(signal.SIGINT)
        assert demo.wait(60) == 0


def test_a_camera_is_calibrated_by_clicks(page, tmp_path):
    camera = replace(rig(2)[0], fps=5)
    match, truth = simulate(tmp_path, [camera], 0.4), camera.model
    (tmp_path / "cam1_points.csv").unlink()
    edit(match, 'points = "cam1_points.csv"', "")
    marks = [(-52.5, 34), (-52.5, -34), (0, 34), (0, -34), (0, 0), (-36, 20.16), (-36, -20.16), (-41.5, 0), (0, 9.15)]

    def click_pair(mark, place):
        click_on_plan(page, "#plan", mark)
        box = page.locator("#picture").bounding_box()
        room = np.array([box["width"], box["height"]])
        point = room / 2 + (truth.to_image(np.array([place]))[0] - (960, 540)) * (room / (1920, 1080)).min()
        page.mouse.click(box["x"] + point[0], box["y"] + point[1])

    with started("calibrate", match, "--edit", "--no-browser") as editor:
        page.goto(editor.url)
        page.get_by_text("4 more needed").wait_for()
        for mark in marks:
            click_pair(mark, mark if mark != (0, 0) else (-9.15, 0))
        assert page.is_visible("#magnifier")
        page.locator("#points tr:nth-child(5)", has_text="left out").wait_for()
        click_pair((0, 0), (0, 0))
        until(lambda: page.locator("#points td.good").count() == len(marks))
        assert yellow_pixels(page, "#picture") > 1000  # The projected lines.
        page.click("#save")
        page.get_by_text("Saved 9 points").wait_for()
    fitted, places = register_file(tmp_path / "cam1_points.csv", truth.size).camera, np.array([(-20.0, 9), (-45, -9)])
    assert fitted.to_ground(truth.to_image(places)) == pytest.approx(places, abs=0.4)


def test_a_running_match_returns_to_live_after_a_cue_and_maps_a_past_range(page, store, url):
    def order(action):
        headers = {"Authorization": f"Bearer {WRITE}"}
        httpx.post(f"{url}/api/matches/now/overlays/trails/{action}", headers=headers).raise_for_status()

    running = begin(store / "now")
    for window in range(12):
        running.write_window(window)
    page.goto(f"{url}/overlay/now/trails?token={READ}")
    state_becomes(page, "shown")
    order("show?time=10")
    until(lambda: shown_time(page) < 20)
    order("show")
    until(lambda: shown_time(page) > 50)
    page.goto(f"{url}/overlay/now/heatmap?start=0&end=45&token={READ}")
    state_becomes(page, "shown")
    assert shown_time(page) == 45


def test_the_viewer_of_a_running_match_shows_a_camera_that_is_added(page, store, url):
    begin(store / "later").write_window(0)
    page.goto(f"{url}/?match=later&token={READ}")
    page.locator("#cameras", has_text="wide").wait_for()
    change_record(store / "later", lambda record: record["cameras"].update(extra={"size": [1920, 1080]}))
    page.locator("#cameras", has_text="extra").wait_for()


def test_a_refusal_never_goes_on_air(page, url):
    assert page.goto(f"{url}/overlay/cup/positions?token=old").status == 401
    assert "token" in page.title()
    assert not rgba(page.screenshot(omit_background=True))[..., 3].any()


@pytest.fixture
def scripted(tmp_path):
    """Player 6 has the ball for ten seconds, and 16 for as long. 1 jogs at 3 m/s."""
    play = Scripted([(9, -20, -9), (10, 20, 9), (21, 20, 9)], {1: [(0, -35, -21), (20, 25, -21)]})
    result_of(tmp_path / "m", 21, play)
    address = free_address("127.0.0.1", 0)
    with serving_in_thread(create_app(Settings(str(tmp_path))), address):
        yield address.url


def test_a_cue_counts_from_when_it_was_given_whatever_the_delay(page, scripted):
    page.goto(f"{scripted}/overlay/m/positions?start=5&delay=4")
    state_becomes(page, "shown")
    given = httpx.post(f"{scripted}/api/matches/m/overlays/positions/show?time=12").json()["changed"]
    until(lambda: shown_time(page) > 12)
    lateness = "new Promise(requestAnimationFrame).then(() => Date.now() / 1000 - document.body.dataset.time)"
    assert min(page.evaluate(lateness) for _ in range(10)) - (given - 12) == pytest.approx(0, abs=0.25)


def test_pages_of_figures_show_the_match_so_far_and_follow_corrections(page, scripted, tmp_path):
    def plate(query):
        page.goto(f"{scripted}/overlay/m/{query}")
        state_becomes(page, "shown")
        return page.locator("#plate strong").all_text_contents()

    assert plate("possession?time=16") == ["62%", "38%"]
    assert plate("shape?time=0&team=b") == ["48 m", "29 m", "18 m"]
    assert plate("player?time=10&id=1") == [
        "Player",
        "10.8 km/h",
        "29 m",
    ]  # Its windows look back, so distance trails a little.
    open_result(tmp_path / "m").correct(Name(id=1, name=NASTY))
    page.locator("#plate strong", has_text=NASTY).wait_for()
    assert page.evaluate("window.injected") is None


def test_the_viewer_corrects_undoes_and_gives_statistics(page, scripted, tmp_path):
    def done(text):
        page.locator("#correct-note.good", has_text=text).wait_for()
        return open_result(tmp_path / "m")

    page.goto(f"{scripted}/?time=9.5")
    page.locator("#lane-names", has_text="Possession").wait_for()
    click_on_plan(page, "#pitch", (0, 0))  # The ball is nobody.
    assert not page.is_visible("#deselect")
    until(lambda: click_on_plan(page, "#pitch", (-35, 7)) or page.is_visible("#deselect"))
    page.get_by_role("button", name="Correct", exact=True).click()
    page.fill("[name=named]", NASTY)
    page.fill("[name=number]", "4")
    page.keyboard.press("Enter")
    assert done("number 4").names == {3: NASTY}
    page.select_option("[name=side]", "b player")
    assert set(done("City").tracks(id=3)["team"].to_pylist()) == {"b"}
    page.keyboard.down("Shift")
    click_on_plan(page, "#pitch", (-35, 21))
    page.keyboard.up("Shift")
    page.click("#join")
    page.locator("#correct-note.bad", has_text="two people").wait_for()
    page.click("#swap")
    assert done("Swap").tracks(15, 15.01, id=3)["y"].to_pylist() == [21]
    page.get_by_role("button", name="Corrections").click()
    page.get_by_role("button", name="Undo").first.click()
    until(lambda: page.get_by_role("button", name="Undo").count() == 2)
    page.click("#open-statistics")
    assert page.locator("#tables tr", has_text=NASTY).count() == 2  # Team a, and the player.
    with page.expect_download() as saved:
        page.click("#report")
    assert "With 2 corrections" in saved.value.path().read_text("utf-8")
    assert page.evaluate("window.injected") is None
