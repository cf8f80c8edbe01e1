"""Checks of typed text and the options, in the probe's page."""

from chromium import Tab
from desktop import name_number
from playwright.sync_api import Browser

ADDRESS = "probe/?trace&set=name=true"


def wait_for_name(tab: Tab, name: str) -> None:
    tab.wait_until(f"the name is {name!r}", lambda: tab.rows[-1]["name"] == name_number(name))


def compose(tab: Tab, steps: list[str], result: str) -> None:
    """Types as a dead key or a phone's keyboard does, which changes its mind until it is done."""
    for text in steps:
        place = {"selectionStart": len(text), "selectionEnd": len(text)}
        tab.devtools.send("Input.imeSetComposition", {"text": text, **place})
        tab.wait_for_ticks(2)
    tab.devtools.send("Input.insertText", {"text": result})


def a_name_with_accents_and_markup_is_typed_pasted_and_shown_after_a_reload(browser: Browser, site: str) -> None:
    with Tab(browser, (640, 360)) as tab:
        tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
        tab.open(f"{site}/{ADDRESS}")
        tab.wait_for_ticks(3)
        french_z = {"type": "keyDown", "code": "KeyW", "key": "z", "text": "z"}
        tab.devtools.send("Input.dispatchKeyEvent", french_z)
        tab.page.keyboard.type("op x")
        for _ in range(3):
            tab.page.keyboard.press("Backspace")
        compose(tab, ["¨"], "ë")
        tab.page.evaluate("text => navigator.clipboard.writeText(text)", '"[red]<b>\\n\n#')
        tab.page.mouse.click(5, 5)
        tab.page.keyboard.press("Control+v")
        wait_for_name(tab, 'zoë"[red]<b>\\n #')
        assert tab.rows[-1]["french"]
        pictures = []
        for _ in range(2):
            # The click has brought up the pause button, so both pictures must have it.
            tab.page.mouse.move(20, 20, steps=2)
            tab.page.keyboard.press("ArrowDown")
            tab.wait_for_ticks(3)
            assert tab.page.is_hidden("#typing")
            pictures.append(tab.canvas().tobytes())
            tab.open(f"{site}/{ADDRESS}")
            tab.wait_for_ticks(3)
        assert pictures[0] == pictures[1]


def a_tap_brings_up_a_phones_keyboard_whose_guesses_and_return_key_work(browser: Browser, site: str) -> None:
    with Tab(browser, (390, 844), touch=True) as tab:
        tab.open(f"{site}/{ADDRESS}")
        tab.wait_for_ticks(3)
        assert tab.page.is_hidden("#typing") and not tab.buttons()
        picture = tab.box("canvas")
        tab.page.touchscreen.tap(picture.middle()[0], picture.y + 0.48 * picture.height)
        tab.wait_until("the field has the focus", lambda: tab.page.evaluate("document.activeElement.id") == "typing")
        assert picture.holds(tab.box("#typing"))
        compose(tab, ["J", "Jo", "Jose"], "José")
        wait_for_name(tab, "José")
        # Android tells of neither of these keys, and only changes the text.
        tab.page.evaluate("document.execCommand('delete')")
        wait_for_name(tab, "Jos")
        tab.page.evaluate("document.execCommand('insertLineBreak')")
        tab.wait_until("the keyboard has gone", lambda: tab.page.is_hidden("#typing"))
        assert tab.rows[-1]["name"] == name_number("Jos")


def the_full_screen_that_was_chosen_comes_back_with_the_first_key_after_a_reload(browser: Browser, site: str) -> None:
    with Tab(browser, (640, 360)) as tab:
        tab.open(f"{site}/{ADDRESS}")
        for key in ["Escape", "ArrowDown", "Enter", "ArrowDown", "ArrowDown", "Enter"]:
            tab.wait_for_ticks(3)
            tab.page.keyboard.press(key)
        tab.wait_until("it fills the screen", lambda: tab.rows[-1]["full_screen"])
        tab.wait_for_ticks(3)
        tab.open(f"{site}/{ADDRESS}")
        tab.page.keyboard.press("ArrowDown")
        tab.wait_until("it fills the screen again", lambda: tab.rows[-1]["full_screen"])


CHECKS = [
    a_name_with_accents_and_markup_is_typed_pasted_and_shown_after_a_reload,
    a_tap_brings_up_a_phones_keyboard_whose_guesses_and_return_key_work,
    the_full_screen_that_was_chosen_comes_back_with_the_first_key_after_a_reload,
]
