"""The player, driven as a student would drive it."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import CONTEXT

PLAY = "import dbscan_viz as dv\n(player := dv.play('walkthrough'))"


@pytest.fixture(scope="module")
def shared(lab, browser):
    with lab.notebook(browser, PLAY) as notebook:
        yield notebook
        assert notebook.errors == []


@pytest.fixture
def notebook(shared):
    """One kernel serves most tests, each with a new player."""
    shared.player().evaluate("root => root.classList.replace('dbscan-viz', 'old')")
    shared.command("notebook:run-all-cells")
    shared.player().click(position={"x": 500, "y": 30})
    return shared


def at_step(player, step):
    expect(player.locator("input[type=range]").first).to_have_value(str(step))


def press(notebook, *keys):
    for key in keys:
        notebook.page.keyboard.press(key)


def test_keys_move_one_stop_and_quick_presses_add_up(notebook):
    player = notebook.player()
    expect(notebook.page.locator(".dbscan-viz")).to_have_count(1)
    for keys, step in [
        (["ArrowRight"] * 30, 30),
        (["PageDown", "PageDown", "PageUp"], 31),
        (["End", "ArrowLeft"], 103),
    ]:
        press(notebook, *keys)
        at_step(player, step)
    press(notebook, "Home", "ArrowLeft", "ArrowDown")
    at_step(player, 1)
    expect(player.locator("img")).to_have_attribute("alt", re.compile("circle around point 1 holds enough"))
    expect(player).to_be_focused()
    assert notebook.python("print(player.step)") == "1"


def test_buttons_paces_jumps_and_the_timeline(notebook):
    player = notebook.player()
    for button, step in [
        ("forward", 1),
        ("last", 104),
        ("back", 103),
        ("first", 0),
        ("jump-relabel", 75),
        ("jump-contested", 82),
    ]:
        player.locator(f".dv-{button}").click()
        at_step(player, step)
    player.locator(".dv-pace").select_option("cluster")
    press(notebook, "ArrowLeft")
    at_step(player, 67)
    box = player.locator("input").bounding_box()
    notebook.page.mouse.move(box["x"] + 20, box["y"] + 16)
    notebook.page.mouse.down()
    notebook.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 16, steps=30)
    notebook.page.mouse.up()
    expect(player.locator("input")).to_have_attribute("aria-valuetext", re.compile("^52 / 104"))
    press(notebook, "ArrowRight")
    at_step(player, 67)


def test_playing_skips_no_step_never_blanks_and_stops_at_the_end(notebook):
    player = notebook.player()
    notebook.python("player.step = 85")
    at_step(player, 85)
    player.locator(".dv-speed").select_option("16")
    player.evaluate("""root => {
        const [image, slider] = root.querySelectorAll("img, input");
        window.seen = [];
        new MutationObserver(() => seen.push([+slider.value, image.naturalWidth > 0]))
            .observe(image, { attributeFilter: ["alt"] });
    }""")
    press(notebook, " ")
    expect(player.locator("input")).to_have_value("104", timeout=20_000)
    expect(player.locator(".dv-play")).to_have_attribute("title", "Play (Space)")
    assert notebook.page.evaluate("seen") == [[step, True] for step in range(86, 105)]


def test_fast_playback_skips_no_frame_and_pauses_where_python_is(notebook):
    notebook.page.get_by_label("Example").select_option(label="blobs")
    player = notebook.player()
    expect(player.locator("input")).to_have_attribute("max", "2183")
    player.locator(".dv-pace").select_option("step")
    player.locator(".dv-speed").select_option("16")
    player.locator("input").evaluate("""slider => {
        window.seen = [];
        new MutationObserver(() => seen.push(+slider.value)).observe(slider, { attributeFilter: ["aria-valuetext"] });
    }""")
    player.locator(".dv-play").click()
    notebook.page.wait_for_function("seen.at(-1) > 40")
    press(notebook, " ")
    notebook.page.wait_for_timeout(1000)
    last = int(notebook.python("print(player.step)"))
    at_step(player, last)
    assert [step for step in notebook.page.evaluate("seen") if step] == list(range(1, last + 1))


def test_controls_change_the_run_in_place_and_explain_a_bad_value(notebook):
    page, player = notebook.page, notebook.player()
    press(notebook, "End")
    at_step(player, 104)
    page.get_by_label("repeats").uncheck()
    at_step(player, 70)
    page.get_by_label("min_points").fill("9")
    press(notebook, "Enter")
    expect(player.locator("img")).to_have_attribute("alt", re.compile("0 clusters and 25 noise"))
    page.get_by_label("eps", exact=True).fill("-1")
    press(notebook, "Enter")
    expect(page.get_by_text("eps must be a finite number above 0")).to_be_visible()
    expect(page.get_by_label("eps", exact=True)).to_have_value("2")
    page.get_by_label("Example").select_option(label="blobs")
    expect(player.locator("input")).to_have_attribute("max", "2183", timeout=20_000)
    page.get_by_label("Order").select_option(label="random")
    expect(page.get_by_label("eps", exact=True)).to_have_value("0.3")
    assert notebook.python("print(player.run.settings.order, player.run.min_points)") == "random 10"


def test_an_error_in_python_is_shown_and_the_player_goes_on(notebook):
    player = notebook.player()
    notebook.python("player.playback.frame = lambda: 1 / 0")
    press(notebook, "ArrowRight")
    expect(player.get_by_role("alert")).to_contain_text("division by zero")
    notebook.python("del player.playback.frame")
    press(notebook, "ArrowRight")
    at_step(player, 2)
    expect(player.locator(".dv-notice")).to_be_empty()


def test_ctrl_s_still_saves_and_the_file_has_a_picture(notebook):
    with notebook.page.expect_response(lambda response: response.request.method == "PUT" and ".ipynb" in response.url):
        press(notebook, "Control+s")
    outputs = json.loads(notebook.path.read_text("utf-8"))["cells"][0]["outputs"]
    assert ["image/png" in output["data"] for output in outputs] == [True]


def test_running_the_cell_again_closes_the_old_player(notebook):
    count = "import comm; print(len(comm.get_comm_manager().comms))"
    before = notebook.python(count)
    for _ in range(3):
        notebook.command("notebook:run-all-cells")
    assert notebook.python(count) == before


def test_full_screen_is_drawn_at_its_own_size(notebook):
    press(notebook, "f")
    notebook.page.wait_for_function("document.fullscreenElement?.querySelector('img').naturalWidth === 1500")
    press(notebook, "ArrowRight", "f")
    notebook.page.wait_for_function("!document.fullscreenElement")
    at_step(notebook.player(), 1)


def test_a_new_view_opens_at_the_current_step_and_only_one_view_drives(lab, browser):
    with lab.notebook(browser, PLAY, "player.step = 40", "player", height=2200) as notebook:
        first, second = notebook.player(0), notebook.player(1)
        at_step(second, 40)
        first.locator(".dv-play").click()
        at_step(second, 41)
        second.locator(".dv-first").click()
        at_step(first, 0)
        expect(first.locator(".dv-play")).to_have_attribute("title", "Play (Space)")


def test_it_is_sharp_on_a_dense_screen_fits_a_narrow_one_and_says_when_the_kernel_is_gone(lab, browser):
    with lab.notebook(browser, PLAY, width=560, ratio=2) as notebook:
        player = notebook.player()
        assert player.evaluate(
            "root => root.getBoundingClientRect().right < 560 && root.scrollWidth <= root.clientWidth"
        )
        assert player.locator("img").evaluate("image => image.naturalWidth / image.width") == pytest.approx(2, abs=0.01)
        notebook.page.evaluate(f"{CONTEXT}.shutdown()")
        player.locator(".dv-play").click()
        expect(player.get_by_role("alert")).to_contain_text("Python is not answering", timeout=10_000)
        expect(player.locator(".dv-play")).to_have_attribute("title", "Play (Space)")


def test_lab_opens_the_first_lesson(lab, browser):
    page = browser.new_page()
    page.goto(f"{lab.url}/?token={lab.token}")
    expect(page.get_by_role("heading", name="DBSCAN, step by step")).to_be_visible(timeout=60_000)
    page.close()


def test_the_language_and_the_layout_switch_in_place(notebook):
    page, player = notebook.page, notebook.player()
    press(notebook, "ArrowRight", "ArrowRight")
    at_step(player, 2)
    page.locator("select", has_text="中文").select_option(label="中文")
    expect(player.locator("img")).to_have_attribute("alt", re.compile("从点 1 开始建立簇 1"))
    expect(player.locator(".dv-play")).to_have_attribute("title", "播放（空格）")
    page.get_by_label("版式").select_option(label="紧凑")
    page.wait_for_function("document.querySelector('.dbscan-viz').style.getPropertyValue('--dv-aspect') < 1.2")
    at_step(player, 2)
