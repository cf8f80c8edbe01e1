"""Checks of an exported page whose files do not all arrive. browser.py runs them."""

from collections.abc import Callable

from chromium import Tab
from playwright.sync_api import Browser, Route

PARTS = ["game.wasm", "assets.bin", "game.js", "loader.js"]


def cut_to(length: int) -> Callable[[Route], None]:
    """A negative length counts from the end."""

    def answer(route: Route) -> None:
        whole = route.fetch()
        route.fulfill(body=whole.body()[:length], content_type=whole.headers["content-type"])

    return answer


def stall_once() -> Callable[[Route], None]:
    stalled: list[Route] = []

    def answer(route: Route) -> None:
        if stalled:
            route.continue_()
        else:
            stalled.append(route)

    return answer


def try_again(tab: Tab, link: str) -> None:
    tab.errors.clear()
    tab.page.click(link)
    tab.wait_until("the game runs", lambda: bool(tab.rows))


def a_missing_or_cut_file_is_named_in_plain_words_and_can_be_tried_again(browser: Browser, site: str) -> None:
    faults: list[tuple[Callable[[Route], None], list[str]]] = [
        (lambda route: route.fulfill(status=404), ["missing"]),
        (lambda route: route.abort(), ["could not be fetched", "missing"]),
        (lambda route: route.fulfill(body="<h1>Welcome</h1>", content_type="text/html"), ["cut short"]),
        (cut_to(0), ["cut short"]),
        (cut_to(20), ["cut short"]),
        (cut_to(-40), ["cut short"]),
    ]
    with Tab(browser, (640, 360)) as tab:
        for name in PARTS:
            for answer, words in faults:
                tab.page.route(f"**/{name}*", answer)
                tab.page.goto(f"{site}/platformer/?trace")
                tab.page.wait_for_selector("#error:visible")
                said = tab.page.inner_text("#cause")
                assert f"({name})" in said and any(word in said for word in words), said
                tab.page.unroute_all()
            tab.rows.clear()
            try_again(tab, "#error a")


def a_stalled_download_says_so_and_can_be_tried_again(browser: Browser, site: str) -> None:
    """The tabs wait side by side."""
    with Tab(browser, (640, 360)) as first, Tab(browser, (640, 360)) as second:
        for tab, name in [(first, "assets.bin"), (second, "loader.js")]:
            tab.page.route(f"**/{name}*", stall_once())
            tab.page.goto(f"{site}/platformer/?trace", wait_until="commit")
            tab.page.wait_for_selector("progress")
            assert tab.page.is_hidden("#stalled")
        for tab in [first, second]:
            tab.page.wait_for_selector("#stalled")
        for tab in [first, second]:
            try_again(tab, "#stalled a")


def the_games_own_errors_and_panics_show_on_the_page(browser: Browser, site: str) -> None:
    def shows(address: str, message: str, bundle: bytes | None = None, key: str | None = None) -> None:
        with Tab(browser, (640, 360)) as tab:
            if bundle:
                tab.page.route("**/assets.bin*", lambda route: route.fulfill(body=bundle))
            if key:
                tab.open(address)
                tab.page.keyboard.press(key)
            else:
                tab.page.goto(address)
            tab.page.wait_for_selector("#error:visible")
            assert message in tab.page.inner_text("#error"), tab.page.inner_text("#error")
            tab.errors.clear()

    shows(f"{site}/blank/", "hero.png: not found", b"[]\n")
    shows(f"{site}/blank/?seed=<b>", '--seed takes a whole number from 0 to 18446744073709551615, not "<b>"')
    shows(f"{site}/blank/?replay=none", "(none) is missing: the server answered 404")
    shows(f"{site}/blank/?replay=data:,", "a replay must be on the same host")
    shows(f"{site}/arcade/?set=game=tower&replay=pong.replay&headless", "pong.replay: tick 1: the game no longer plays")
    shows(f"{site}/probe/?trace", "the probe was asked to panic", key="F9")


def a_panic_offers_its_replay_and_a_player_meets_no_rewind(browser: Browser, site: str) -> None:
    with Tab(browser, (640, 360)) as tab:
        tab.open(f"{site}/probe/?trace")
        tab.page.keyboard.press("F3")
        tab.page.keyboard.press("F7")
        tab.wait_for_ticks(10)
        tab.page.keyboard.press("F9")
        with tab.page.expect_download() as download:
            tab.page.click("#crash")
        replay = download.value.path().read_text()
        assert replay.endswith(f"end {len(tab.rows) + 1}\n") and f"\n{len(tab.rows)} +key:F9" in replay, replay
        tab.errors.clear()


CHECKS = [
    a_missing_or_cut_file_is_named_in_plain_words_and_can_be_tried_again,
    a_stalled_download_says_so_and_can_be_tried_again,
    the_games_own_errors_and_panics_show_on_the_page,
    a_panic_offers_its_replay_and_a_player_meets_no_rewind,
]
