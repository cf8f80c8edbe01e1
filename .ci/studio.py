"""Checks of games with no code in Chromium: their exports, and the studio. browser.py runs them."""

import json
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from chromium import Tab
from playwright.sync_api import Browser, FileChooser
from projects import CHECKOUT, MAPS, TITLE

SITE = Path(sys.argv[2])
CASES = CHECKOUT / "crates/pixhop/tests/cases"
CORPUS = CHECKOUT.parent / "shared/corpus"
MARKUP = "<img src=x onerror=alert(1)>"


@contextmanager
def opened_studio(browser: Browser, site: str) -> Iterator[tuple[Tab, Path]]:
    """Also gives an empty folder. Nothing may be sent anywhere, and no text may run as a script."""
    with Tab(browser, (1366, 800)) as tab, tempfile.TemporaryDirectory() as scratch:
        requests: list[tuple[str, str]] = []
        tab.page.on("request", lambda request: requests.append((request.method, request.url)))
        tab.page.on("dialog", lambda dialog: tab.errors.append(f"a script ran: {dialog.message}"))
        tab.page.goto(f"{site}/studio/?trace")
        yield tab, Path(scratch)
        assert all(method == "GET" and url.startswith((site, "blob:", "data:")) for method, url in requests)


def drop(tab: Tab, *paths: Path) -> None:
    tab.rows.clear()
    data = {"items": [], "files": [str(path.resolve()) for path in paths], "dragOperationsMask": 1}
    for kind in ["dragEnter", "dragOver", "drop"]:
        tab.devtools.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 400, "data": data})


def wait_for_a_new_game(tab: Tab) -> None:
    tab.wait_until("a new game runs", lambda: [row["tick"] for row in tab.rows].count(1) and tab.rows[-1]["tick"] > 20)


def wait_for_text(tab: Tab, selector: str, words: str) -> None:
    tab.wait_until(f"{selector} says {words}", lambda: words in tab.page.inner_text(selector))


def tab_to(tab: Tab, selector: str, key: str = "Tab") -> None:
    for _ in range(30):
        tab.page.keyboard.press(key)
        if tab.page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    raise AssertionError(f"the keyboard cannot reach {selector}")


def download(tab: Tab, name: str) -> None:
    """Presses the button, which has the focus, and puts what is in the zip on the site."""
    with tab.page.expect_download() as waiting:
        tab.page.keyboard.press("Enter")
    shutil.rmtree(SITE / name, ignore_errors=True)
    shutil.unpack_archive(waiting.value.path(), SITE / name, "zip")


def leave_the_title(tab: Tab, address: str) -> None:
    tab.open(address)
    tab.wait_for_ticks(3)
    tab.page.keyboard.press("Enter")


def exported_maps_play_to_the_end_as_on_the_desktop_and_their_titles_stay_text(browser: Browser, site: str) -> None:
    for template in MAPS:
        with Tab(browser, (960, 540)) as tab:
            tab.open(f"{site}/{template}/?replay=win.replay&headless")
            assert (tab.rows[-1]["state"], tab.rows[-1]["level"], tab.page.title()) == ("won", 3, TITLE)


def the_studio_works_by_keyboard_alone_and_its_zip_keeps_what_was_tuned(browser: Browser, site: str) -> None:
    with opened_studio(browser, site) as (tab, scratch):
        # The goal is on a ledge that the usual jump does not reach.
        objects = """<object type="solid" x="0" y="112" width="160" height="16"/><object type="player" x="8" y="112"/>
            <object type="solid" x="64" y="48" width="96" height="64"/>
            <object type="goal" x="128" y="32" width="16" height="16"/>"""
        (scratch / "ledge.tmx").write_text(
            f'<map width="10" height="8" tilewidth="16" tileheight="16"><objectgroup>{objects}</objectgroup></map>',
            encoding="utf-16",
        )
        # The browser takes a moment to start reporting these, so it is asked long before the key is pressed.
        choosers: list[FileChooser] = []
        tab.page.on("filechooser", lambda chooser: choosers.append(chooser))
        tab_to(tab, "[data-example=garden]")
        tab.page.keyboard.press("Enter")
        wait_for_a_new_game(tab)
        tab.moves_right(*tab.hold("ArrowRight"))
        tab_to(tab, "#close", "Shift+Tab")
        tab.page.keyboard.press("Enter")
        tab_to(tab, "#choose-files")
        tab.page.keyboard.press("Enter")
        tab.wait_until("it asks for files", lambda: choosers)
        tab.rows.clear()
        choosers[0].set_files(scratch / "ledge.tmx")
        wait_for_a_new_game(tab)

        tab_to(tab, "#check")
        tab.page.keyboard.press("Enter")
        wait_for_text(tab, "#report", "No way to finish it was found")
        tab_to(tab, "[name=jump_height]")
        for _ in range(6):
            tab.page.keyboard.press("ArrowRight")
        assert tab.page.is_hidden("#report")
        tab_to(tab, "iframe", "Shift+Tab")
        tab.page.keyboard.down("Space")
        tab.wait_until("the jump is higher", lambda: tab.rows[-1]["player"]["y"] < 98 - 4.5 * 16)
        tab.page.keyboard.up("Space")
        tab_to(tab, "#check")
        tab.page.keyboard.press("Enter")
        wait_for_text(tab, "#report", "It can be finished")
        tab.page.wait_for_function("document.getElementById('picture').naturalWidth == 160")
        tab.page.keyboard.press("Enter")
        tab.wait_until("the route has been played", lambda: tab.rows[-1]["state"] == "won")
        tab_to(tab, "#download")
        download(tab, "ledge")
        leave_the_title(tab, f"{site}/ledge/?trace")
        tab.page.keyboard.down("ArrowRight")
        tab.wait_until("the player is at the ledge", lambda: tab.rows[-1]["player"]["x"] == 52)
        tab.page.keyboard.down("Space")
        tab.wait_until("the download is won", lambda: tab.rows[-1]["state"] == "won")


def other_peoples_maps_are_dropped_played_checked_downloaded_and_played_again(browser: Browser, site: str) -> None:
    if not CORPUS.is_dir():
        return print("skipped: there is no corpus")
    for folder, verdict in [
        ("tiled/ToBaer94_pygame_platformer", "It can be finished"),
        ("tiled/ufrshubham_flame_simple_platformer", "It can be finished"),
        ("ldtk/deepnight_ldtk/app/extraFiles/samples", "No way to finish"),
    ]:
        with opened_studio(browser, site) as (tab, _):
            drop(tab, CORPUS / folder)
            wait_for_a_new_game(tab)
            tab.moves_right(*tab.hold("ArrowRight"))
            assert tab.page.locator("#guesses select").count() > 0
            tab.page.click("#check")
            wait_for_text(tab, "#report", verdict)
            tab.page.focus("#download")
            download(tab, "dropped")
            assert b"expected" not in (SITE / "dropped/assets.bin").read_bytes().split(b"\n")[0]
            leave_the_title(tab, f"{site}/dropped/?trace")
            tab.moves_right(*tab.hold("ArrowRight"))


def a_missing_tileset_is_asked_for_a_guess_is_changed_and_markup_stays_text(browser: Browser, site: str) -> None:
    with opened_studio(browser, site) as (tab, scratch):
        layer = {"type": "tilelayer", "name": f"{MARKUP} ground", "width": 6, "height": 3, "data": [0] * 12 + [1] * 6}
        start = {"name": "player", "x": 8, "y": 32}
        text = [{"name": "opens", "value": MARKUP}]
        lever = {"name": MARKUP, "type": "switch", "x": 80, "y": 32, "properties": text}
        level = {
            **{"width": 6, "height": 3, "tilewidth": 16, "tileheight": 16},
            "properties": [{"name": "title", "value": f"</title>{MARKUP}"}, {"name": "view", "value": "side"}],
            "tilesets": [{"firstgid": 1, "source": "../../art/t.tsx"}],
            "layers": [layer, {"type": "objectgroup", "objects": [start, lever]}],
        }
        with zipfile.ZipFile(scratch / "game.zip", "w") as archive:
            archive.writestr(f"{MARKUP}/{MARKUP}.tmj", json.dumps(level))
        drop(tab, scratch / "game.zip")
        wait_for_text(tab, "#trouble", "Where is t.tsx?")
        drop(tab, CASES / "t.tsx")
        wait_for_text(tab, "#trouble", "Where is tiles.png?")
        drop(tab, CASES / "tiles.png")
        wait_for_a_new_game(tab)
        assert tab.page.is_hidden("#trouble") and tab.rows[-1]["deaths"] == 0
        for selector in ["#title", "#guesses", "#warnings"]:
            assert MARKUP in tab.page.inner_text(selector)
        assert tab.page.locator("#bench img").count() == 1

        tab.page.focus("#download")
        download(tab, "markup")
        tab.rows.clear()
        tab.page.select_option("#guesses select", "hazard")
        tab.wait_until("the game has started again", lambda: tab.rows)
        tab.page.click("iframe")
        tab.wait_until("the ground kills", lambda: tab.rows[-1]["deaths"] > 0)
        tab.open(f"{site}/markup/?trace")
        assert tab.page.title() == f"</title>{MARKUP}"


def a_huge_or_broken_drop_is_refused_and_the_studio_goes_on(browser: Browser, site: str) -> None:
    with opened_studio(browser, site) as (tab, scratch):
        with open(scratch / "huge.png", "wb") as huge:
            huge.truncate(3_000_000_000)
        with zipfile.ZipFile(scratch / "swollen.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("map.tmx", bytes(210_000_000))
        (scratch / "many").mkdir()
        for number in range(5001):
            (scratch / f"many/{number}.png").touch()
        (scratch / "cut.zip").write_bytes((SITE / "studio/examples/tiled.zip").read_bytes()[:50_000])
        (scratch / "essay.txt").write_text("No map")
        (scratch / "cut.tmx").write_text('<map width="3')
        layer = '<layer><data encoding="csv">1</data></layer>'
        (scratch / "vast.tmx").write_text(
            f'<map width="60000" height="60000" tilewidth="8" tileheight="8">{layer}</map>'
        )
        for name, words in [
            ("huge.png", "3000 MB, and the limit is 200 MB"),
            ("swollen.zip", "unpacks to 210 MB"),
            ("many", "the limit is 5000"),
            ("cut.zip", "cut.zip: it is not a zip that can be opened"),
            ("essay.txt", "There is no map in it"),
            ("cut.tmx", "cut.tmx: "),
            ("vast.tmx", "past the limit"),
        ]:
            drop(tab, scratch / name)
            wait_for_text(tab, "#trouble", words)
        drop(tab, CASES / "game")
        wait_for_a_new_game(tab)
        assert tab.page.inner_text("#title") == "The house" and tab.page.is_hidden("#trouble")


def one_changed_file_dropped_on_the_game_keeps_the_rest_and_the_choices(browser: Browser, site: str) -> None:
    with opened_studio(browser, site) as (tab, scratch):
        drop(tab, CASES / "game")
        wait_for_a_new_game(tab)
        tab.page.select_option("#level", "second")
        tab.page.fill("[name=jump_height]", "5")
        (scratch / "first.tmx").write_text((CASES / "game/first.tmx").read_text().replace("The house", "The hut"))
        drop(tab, scratch / "first.tmx")
        wait_for_text(tab, "#title", "The hut")
        tab.wait_until("it plays the chosen level", lambda: tab.rows and tab.rows[-1]["level"] == 2)
        assert tab.page.input_value("[name=jump_height]") == "5"


CHECKS = [
    exported_maps_play_to_the_end_as_on_the_desktop_and_their_titles_stay_text,
    the_studio_works_by_keyboard_alone_and_its_zip_keeps_what_was_tuned,
    other_peoples_maps_are_dropped_played_checked_downloaded_and_played_again,
    a_missing_tileset_is_asked_for_a_guess_is_changed_and_markup_stays_text,
    a_huge_or_broken_drop_is_refused_and_the_studio_goes_on,
    one_changed_file_dropped_on_the_game_keeps_the_rest_and_the_choices,
]
