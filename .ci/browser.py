#!/usr/bin/env python3
"""Plays exported games in Chromium: browser.py PIXHOP SITE, where SITE has the folders that projects.py exports."""

import gzip
import os
import shutil
import sys
import urllib.request
from pathlib import Path

import page_in_a_page
import page_loading
import page_on_a_phone
import page_typing
import studio
from chromium import Tab, chromium, host
from PIL import Image
from playwright.sync_api import Browser
from projects import TEMPLATES, TITLE
from replays import endings

PIXHOP, SITE = sys.argv[1], Path(sys.argv[2])


def desktop_replays_give_the_same_checksums_and_last_frame(browser: Browser, site: str) -> None:
    for ending in endings(PIXHOP):
        shutil.copy(ending.replay, SITE / "arcade")
        with Tab(browser, ending.frame.size) as tab:
            tab.open(f"{site}/arcade/?set=game={ending.game}&replay={ending.replay.name}&headless")
            [row] = tab.rows
            ending.check(row, tab.canvas())


def the_menu_takes_a_click_and_a_best_score_survives_a_reload(browser: Browser, site: str) -> None:
    with Tab(browser, (1008, 630)) as tab:
        tab.open(f"{site}/arcade/?trace&v=7")
        assert tab.page.title() == "pixhop"
        tab.page.mouse.click(630, 430)
        tab.wait_until("boxes has started", lambda: "sprites" in tab.rows[-1])
        tab.wait_until("the tab names it", lambda: tab.page.title() == "boxes - pixhop")
        # A menu takes no press on the tick that first shows it.
        tab.wait_for_ticks(2)
        tab.page.keyboard.press("Enter")
        tab.wait_for_ticks(2)
        tab.page.keyboard.press("ArrowRight")
        tab.wait_until("the score has risen", lambda: tab.rows[-1]["score"] == 2003)

        def title() -> bytes:
            tab.open(f"{site}/arcade/?set=game=boxes&seed=1&ticks=40")
            return tab.canvas().tobytes()

        with_best = title()
        assert title() == with_best and "best.boxes 2003" in tab.page.evaluate("Object.values(localStorage)[0]")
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
    assert len(gzip.compress((SITE / "blank/game.wasm").read_bytes())) < 246_000


def two_tabs_keep_the_higher_score_and_a_restart_sees_it(browser: Browser, site: str) -> None:
    with Tab(browser, (640, 360)) as tab:
        tab.open(f"{site}/probe/?trace")
        other = tab.context.new_page()
        other.goto(f"{site}/probe/")
        other.wait_for_selector("#loading", state="hidden")
        for _ in range(30):
            other.keyboard.press("Space")
        saved = "() => Object.values(localStorage)[0]?.includes('best 30')"
        other.wait_for_function(saved)
        tab.page.bring_to_front()
        for _ in range(6):
            tab.page.keyboard.press("Space")
        tab.wait_until("this tab has scored", lambda: tab.rows[-1]["score"] == 6)
        assert tab.page.evaluate(saved) and tab.rows[-1]["best"] == 0
        tab.page.keyboard.press("r")
        tab.wait_until("the restart has found the other's", lambda: tab.rows[-1]["best"] == 30)
        tab.open(f"{site}/probe/?trace")
        assert tab.rows[-1]["best"] == 30


def a_single_file_or_a_whole_page_opens_from_the_disk_with_an_icon(browser: Browser, _: str) -> None:
    [single_file] = (SITE / "single-file").iterdir()
    for page in [single_file, SITE / "endless/index.html"]:
        with Tab(browser, (640, 600)) as tab:
            tab.open(f"{page.resolve().as_uri()}?trace")
            tab.moves_right(*tab.hold("ArrowRight"))
            icon = urllib.request.urlopen(tab.page.get_attribute("link[rel=icon]", "href") or "")
            assert Image.open(icon).size == (64, 64)


def trying_again_gets_past_a_cut_loader_in_the_cache(browser: Browser, site: str) -> None:
    """The file itself is cut, since Playwright turns the cache off for a page whose requests it answers."""
    loader = shutil.copytree(SITE / "blank", SITE / "cut", dirs_exist_ok=True) / "loader.js"
    whole = loader.read_bytes()
    loader.write_bytes(whole[:100])
    os.utime(loader, (1e9, 1e9))
    with Tab(browser, (640, 360)) as tab:
        tab.page.goto(f"{site}/cut/?trace&ticks=5")
        tab.page.wait_for_selector("#error")
        loader.write_bytes(whole)
        page_loading.try_again(tab, "#error a")
        # The game has ended, and must leave the keys to the link that starts it again.
        tab.page.wait_for_selector("#ended")
        tab.page.keyboard.press("Tab")
        tab.page.keyboard.press("Enter")
        tab.wait_until("it has started again", lambda: [row["tick"] for row in tab.rows].count(1) == 2)


def a_hidden_tab_pauses(browser: Browser, site: str) -> None:
    hide = "hidden => { Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});"
    hide += "document.dispatchEvent(new Event('visibilitychange', {bubbles: true})) }"
    with Tab(browser, (640, 360)) as tab:
        tab.open(f"{site}/blank/?trace")
        tab.page.evaluate(hide, True)
        tab.assert_paused()
        tab.page.evaluate(hide, False)
        tab.wait_for_ticks(5)


def it_fits_any_size_and_density_and_goes_full_screen(browser: Browser, site: str) -> None:
    with Tab(browser, (640, 500), density=2) as tab:
        tab.open(f"{site}/blank/?trace")
        assert tab.screenshot().crop((0, 100, 1280, 1000)).getbbox() == (0, 40, 1280, 760)
        tab.page.set_viewport_size({"width": 1000, "height": 450})
        tab.wait_until(
            "it is resized", lambda: tab.screenshot().crop((0, 0, 1900, 900)).getbbox() == (200, 0, 1800, 900)
        )
        tab.page.click("#full-screen")
        tab.wait_until("it fills the screen", lambda: tab.page.evaluate("!!document.fullscreenElement"))


if __name__ == "__main__":
    checks = [
        desktop_replays_give_the_same_checksums_and_last_frame,
        the_menu_takes_a_click_and_a_best_score_survives_a_reload,
        every_template_answers_keys_and_its_title_stays_text,
        two_tabs_keep_the_higher_score_and_a_restart_sees_it,
        a_single_file_or_a_whole_page_opens_from_the_disk_with_an_icon,
        trying_again_gets_past_a_cut_loader_in_the_cache,
        a_hidden_tab_pauses,
        it_fits_any_size_and_density_and_goes_full_screen,
        *page_on_a_phone.CHECKS,
        *page_in_a_page.CHECKS,
        *page_loading.CHECKS,
        *page_typing.CHECKS,
        *studio.CHECKS,
    ]
    with host(SITE) as address, chromium() as opened:
        for check in checks:
            check(opened, address)
            print(f"ok: {check.__name__.replace('_', ' ')}")
    print(f"browser: {len(checks)} passed, 0 failed")
