#!/usr/bin/env python3
"""Plays exported games in Chromium: browser.py PIXHOP SITE, where SITE has the folders that projects.py exports."""

import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path

from chromium import Tab, chromium, host
from PIL import Image
from playwright.sync_api import Browser
from projects import TEMPLATES, TITLE

PIXHOP, SITE = sys.argv[1], Path(sys.argv[2])
REPLAYS = Path(__file__).parent.parent / "crates/pixhop-games/replays"


def desktop_replays_give_the_same_checksums_and_last_frame(browser: Browser, site: str) -> None:
    for game in ["platformer", "tower", "runner", "walker", "pong", "boxes"]:
        replay, picture = shutil.copy(REPLAYS / f"{game}.replay", SITE / "arcade"), SITE / f"{game}.png"
        assert "\ncheck 1 " in Path(replay).read_text()
        row = subprocess.check_output([PIXHOP, "play", game, "--headless", "--replay", replay, "--screenshot", picture])
        expected = Image.open(picture).convert("RGB")
        with Tab(browser, expected.size) as tab:
            tab.open(f"{site}/arcade/?set=game={game}&replay={game}.replay&headless")
            assert tab.rows == [json.loads(row)] and tab.canvas().tobytes() == expected.tobytes(), game


def the_menu_takes_a_click_and_a_best_score_survives_a_reload(browser: Browser, site: str) -> None:
    with Tab(browser, (800, 600)) as tab:
        tab.open(f"{site}/arcade/?trace&v=7")
        tab.page.mouse.click(650, 440)
        tab.wait_until("boxes has started", lambda: "sprites" in tab.rows[-1])
        tab.page.keyboard.press("Enter")
        tab.wait_for_ticks(2)
        tab.page.keyboard.press("ArrowRight")
        tab.wait_until("the score has risen", lambda: tab.rows[-1]["score"] == 1003)

        def title() -> bytes:
            tab.open(f"{site}/arcade/?set=game=boxes&ticks=40")
            return tab.canvas().tobytes()

        with_best = title()
        assert title() == with_best and "best.boxes 1003" in tab.page.evaluate("Object.values(localStorage)[0]")
        tab.page.evaluate("localStorage.clear()")
        assert title() != with_best


def every_template_answers_keys_and_its_title_stays_text(browser: Browser, site: str) -> None:
    for template in TEMPLATES:
        with Tab(browser, (1000, 700)) as tab:
            tab.open(f"{site}/{template}/index.html?trace")
            tab.page.keyboard.press("Enter")
            tab.moves_right(*tab.hold("ArrowRight"))
            assert tab.page.title() == (TITLE if template == "blank" else template)
            assert tab.page.is_hidden("#loading")
    with Tab(browser, (960, 540)) as tab:
        tab.open(f"{site}/platformer/?set=level=2&headless&ticks=1")
        assert tab.rows[-1]["level"] == 2
    assert len(gzip.compress((SITE / "platformer/game.wasm").read_bytes())) < 450_000


def touch_controls_start_the_game_and_move_the_hero(browser: Browser, site: str) -> None:
    with Tab(browser, (960, 540), touch=True) as tab:
        tab.open(f"{site}/platformer/?trace")
        tab.page.touchscreen.tap(886, 460)
        tab.moves_right(*tab.finger(174, 428))
        tab.wait_for_ticks(20)
        assert tab.rows[-1]["player"] == tab.rows[-2]["player"]


def a_gamepad_moves_the_hero(browser: Browser, site: str) -> None:
    pad = "pad = {buttons: [], axes: [0, 0]}; navigator.getGamepads = () => [null, pad]"
    with Tab(browser, (640, 360), pad) as tab:
        tab.open(f"{site}/blank/?trace")
        for push in ["pad.axes[0] = 1", "pad.buttons[15] = {pressed: true}"]:
            tab.moves_right(lambda: tab.page.evaluate(push), lambda: tab.page.evaluate(pad))  # noqa: B023
            tab.wait_for_ticks(5)


def it_plays_in_an_iframe_with_no_storage_and_does_not_scroll_the_page(browser: Browser, site: str) -> None:
    (SITE / "host.html").write_text(
        '<link rel="icon" href="data:,"><body style="height: 5000px"><iframe src="blank/?trace" width=640 height=360>'
    )
    blocked = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})"
    with Tab(browser, (800, 600), blocked) as tab:
        tab.open(f"{site}/host.html")
        tab.page.mouse.click(300, 200)
        tab.page.keyboard.down("ArrowRight")
        tab.wait_until("a coin is taken, and its save is dropped", lambda: tab.rows[-1]["score"] > 0)
        for key in ["Space", "ArrowDown", "PageDown"]:
            tab.page.keyboard.press(key)
        tab.wait_for_ticks(20)
        assert tab.page.evaluate("scrollY") == 0


def a_hidden_tab_pauses(browser: Browser, site: str) -> None:
    hide = "hidden => { Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});"
    hide += "document.dispatchEvent(new Event('visibilitychange', {bubbles: true})) }"
    with Tab(browser, (640, 360)) as tab:
        tab.open(f"{site}/blank/?trace")
        tab.page.evaluate(hide, True)
        tab.page.wait_for_timeout(200)
        ticks = len(tab.rows)
        tab.page.wait_for_timeout(500)
        assert len(tab.rows) == ticks
        tab.page.evaluate(hide, False)
        tab.wait_for_ticks(5)


def it_fits_any_size_and_density_and_goes_full_screen(browser: Browser, site: str) -> None:
    with Tab(browser, (640, 500), density=2) as tab:
        tab.open(f"{site}/blank/?trace")
        assert tab.screenshot().crop((0, 100, 1280, 1000)).getbbox() == (0, 40, 1280, 760)
        tab.page.set_viewport_size({"width": 1000, "height": 450})
        tab.wait_until("it is resized", lambda: tab.screenshot().getbbox() == (200, 0, 1800, 900))
        tab.page.click("#full-screen")
        tab.wait_until("it fills the screen", lambda: tab.page.evaluate("!!document.fullscreenElement"))


def sound_starts_with_the_first_gesture(browser: Browser, site: str) -> None:
    listen = """peak = 0; const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (when) {
            peak = Math.max(peak, ...this.buffer.getChannelData(0)); start.call(this, when) }"""
    with Tab(browser, (800, 600), listen) as tab:
        tab.open(f"{site}/arcade/?trace")
        tab.wait_for_ticks(30)
        assert tab.page.evaluate("peak") == 0
        tab.page.keyboard.press("x")
        tab.wait_until("the music is heard", lambda: tab.page.evaluate("peak") > 0.05)


def loading_and_errors_show_on_the_page(browser: Browser, site: str) -> None:
    def shows(address: str, message: str, bundle: bytes | None = None) -> None:
        with Tab(browser, (640, 360)) as tab:
            if bundle:
                tab.page.route("**/assets.bin*", lambda route: route.fulfill(body=bundle))
            tab.page.goto(address)
            tab.page.wait_for_selector("#error:visible")
            assert message in tab.page.inner_text("#error"), tab.page.inner_text("#error")
            tab.errors.clear()

    shows(f"{site}/blank/", "hero.png: not found", b"[]\n")
    shows(f"{site}/blank/?seed=<b>", '--seed takes a whole number from 0 to 18446744073709551615, not "<b>"')
    shows(f"{site}/blank/?replay=none", "none: the server answered 404")
    shows(f"{site}/arcade/?set=game=tower&replay=pong.replay&headless", "pong.replay: tick 1: the game no longer plays")
    shows((SITE / "blank/index.html").resolve().as_uri(), "only from a server")
    with Tab(browser, (640, 360)) as tab:
        tab.page.route("**/game.wasm*", lambda _: None)
        tab.page.goto(f"{site}/blank/")
        assert tab.page.is_visible("progress")


if __name__ == "__main__":
    checks = [
        desktop_replays_give_the_same_checksums_and_last_frame,
        the_menu_takes_a_click_and_a_best_score_survives_a_reload,
        every_template_answers_keys_and_its_title_stays_text,
        touch_controls_start_the_game_and_move_the_hero,
        a_gamepad_moves_the_hero,
        it_plays_in_an_iframe_with_no_storage_and_does_not_scroll_the_page,
        a_hidden_tab_pauses,
        it_fits_any_size_and_density_and_goes_full_screen,
        sound_starts_with_the_first_gesture,
        loading_and_errors_show_on_the_page,
    ]
    with host(SITE) as address, chromium() as opened:
        for check in checks:
            check(opened, address)
            print(f"ok: {check.__name__.replace('_', ' ')}")
    print(f"browser: {len(checks)} passed, 0 failed")
