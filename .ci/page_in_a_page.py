"""Checks of an exported page inside another, as on itch.io. browser.py runs them."""

from chromium import Tab
from playwright.sync_api import Browser, Frame

# The game's frame is in the top left corner, and a text field is under it.
MIDDLE = (320, 200)
CORNER = (620, 20)


def embed(tab: Tab, site: str, address: str, attributes: str = "") -> Frame:
    """Loads the game while the visitor is in the text field."""
    page = f"""<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; height: 5000px">
        <iframe width=640 height=360 style="display: block; border: 0" allowfullscreen {attributes}></iframe><input>"""
    tab.page.route("**/host.html", lambda route: route.fulfill(body=page, content_type="text/html"))
    tab.page.goto(f"{site}/host.html")
    tab.page.click("input")
    tab.page.evaluate("address => document.querySelector('iframe').src = address", f"{site}/{address}")
    tab.wait_until("the game runs", lambda: bool(tab.rows))
    return tab.page.frames[1]


def pause(tab: Tab) -> None:
    tab.page.click("input")
    tab.assert_paused()


def it_leaves_the_keyboard_to_a_visitor_who_is_typing(browser: Browser, site: str) -> None:
    with Tab(browser, (800, 600)) as tab:
        game = embed(tab, site, "platformer/?trace")
        tab.page.keyboard.type("a comment")
        assert tab.page.input_value("input") == "a comment"
        assert game.inner_text("#unfocused") == "Click to play" and len(tab.rows) == 1
        tab.page.mouse.click(*MIDDLE)
        tab.page.keyboard.press("Enter")
        tab.moves_right(*tab.hold("ArrowRight"))
        assert game.is_hidden("#unfocused")


def the_click_or_tap_that_brings_the_focus_back_presses_nothing(browser: Browser, site: str) -> None:
    for touch in [False, True]:
        with Tab(browser, (800, 600), touch=touch) as tab:
            click = tab.page.touchscreen.tap if touch else tab.page.mouse.click
            embed(tab, site, "probe/?trace")
            click(*MIDDLE)
            tab.wait_for_ticks(30)
            assert tab.rows[-1]["clicks"] == 0
            click(*MIDDLE)
            tab.wait_until("the second click counts", lambda: tab.rows[-1]["clicks"] == 1)
            pause(tab)
            if touch:
                click(*MIDDLE)
            else:
                tab.page.mouse.move(*MIDDLE)
                tab.page.mouse.down()
                tab.wait_for_ticks(30)
                tab.page.mouse.move(300, 190)
                tab.page.mouse.up()
            tab.wait_for_ticks(30)
            assert tab.rows[-1]["clicks"] == 1
            click(*MIDDLE)
            tab.wait_until("the next click counts", lambda: tab.rows[-1]["clicks"] == 2)


def the_full_screen_button_gives_the_focus_and_takes_no_taps_once_it_has_gone(browser: Browser, site: str) -> None:
    with Tab(browser, (800, 600), touch=True) as tab:
        game = embed(tab, site, "probe/?trace")
        tab.page.mouse.click(*MIDDLE)
        game.wait_for_selector("#full-screen", state="hidden")
        tab.page.touchscreen.tap(*CORNER)
        tab.wait_until("the game gets the tap", lambda: tab.rows[-1]["clicks"] == 1)
        assert not game.evaluate("document.fullscreenElement")
        pause(tab)
        tab.page.mouse.move(*CORNER)
        game.click("#full-screen")
        tab.wait_until("it fills the screen", lambda: game.evaluate("!!document.fullscreenElement"))
        tab.moves_right(*tab.hold("ArrowRight"))
        tab.page.keyboard.press("Space")
        tab.wait_until("Space goes to the game", lambda: tab.rows[-1]["score"] == 1)
        assert game.evaluate("!!document.fullscreenElement") and tab.rows[-1]["clicks"] == 1


def the_wheel_scrolls_the_page_unless_the_game_is_being_played_with_it(browser: Browser, site: str) -> None:
    for uses_wheel, is_clicked in [(True, True), (True, False), (False, True)]:
        with Tab(browser, (800, 600)) as tab:
            embed(tab, site, f"probe/?trace&set=wheel={str(uses_wheel).lower()}")
            if is_clicked:
                tab.page.mouse.click(*MIDDLE)
            tab.page.mouse.move(*MIDDLE)
            tab.page.wait_for_timeout(200)
            tab.page.mouse.wheel(0, 100)
            if uses_wheel and is_clicked:
                tab.wait_until("the game gets the notch", lambda: tab.rows[-1]["notches"] == 1)
                tab.wait_for_ticks(30)
                assert tab.page.evaluate("scrollY") == 0
            else:
                tab.wait_until("the page scrolls", lambda: tab.page.evaluate("scrollY") > 0)
                assert tab.rows[-1]["notches"] == 0


def it_plays_in_a_sandbox_says_that_it_cannot_save_and_does_not_scroll_the_page(browser: Browser, site: str) -> None:
    with Tab(browser, (800, 600)) as tab:
        game = embed(tab, site, "blank/?trace", 'sandbox="allow-scripts"')
        tab.page.mouse.click(*MIDDLE)
        assert game.is_hidden("#notice")
        tab.page.keyboard.down("ArrowRight")
        tab.wait_until("a coin is taken", lambda: tab.rows[-1]["score"] > 0)
        tab.wait_until("it says so", lambda: "Saving is blocked" in game.inner_text("#notice"))
        for key in ["Space", "ArrowDown", "PageDown"]:
            tab.page.keyboard.press(key)
        tab.wait_for_ticks(20)
        assert tab.page.evaluate("scrollY") == 0


CHECKS = [
    it_leaves_the_keyboard_to_a_visitor_who_is_typing,
    the_click_or_tap_that_brings_the_focus_back_presses_nothing,
    the_full_screen_button_gives_the_focus_and_takes_no_taps_once_it_has_gone,
    the_wheel_scrolls_the_page_unless_the_game_is_being_played_with_it,
    it_plays_in_a_sandbox_says_that_it_cannot_save_and_does_not_scroll_the_page,
]
