"""Checks of an exported page with fingers, a stylus and gamepads. browser.py runs them."""

from chromium import Box, Tab
from playwright.sync_api import Browser

UPRIGHT, SIDEWAYS = (390, 844), (844, 390)
LEAST_FOR_A_FINGER = 44
ARROWS = {"←", "→", "↑", "↓"}
# A script for a `Tab`. `pad()` makes a gamepad, and `pads` lists those that are plugged in.
PADS = "pad = (axes = [0, 0, 0, 0]) => ({buttons: [], axes}); pads = []; navigator.getGamepads = () => pads;"
# A script for a `Tab`. `peak` is the loudest sample that has been played, and `context` is what played it.
EAR = """peak = 0; const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
        context = this.context; peak = Math.max(peak, ...this.buffer.getChannelData(0)); start.call(this, when) };"""


def buttons_are_large_clear_of_the_picture_and_only_those_that_the_game_wants(browser: Browser, site: str) -> None:
    games = {
        "platformer/?trace": ARROWS | {"A", "II"},
        "blank/?trace": ARROWS,
        "endless/?trace": {"←", "→", "A", "II"},
        "probe/?trace": ARROWS | {"A", "II", "F", "RT"},
    }
    for address, labels in games.items():
        with Tab(browser, UPRIGHT, touch=True) as tab:
            tab.open(f"{site}/{address}")
            for size in [UPRIGHT, SIDEWAYS]:
                tab.resize(size)
                buttons, picture = tab.buttons(), tab.box("canvas")
                assert set(buttons) == labels, (address, buttons)
                for box in buttons.values():
                    assert box.width >= LEAST_FOR_A_FINGER and Box(0, 0, *size).holds(box), (address, size)
                    assert not box.overlaps(picture), (address, size)


def a_thumb_that_drifts_or_slides_onto_a_button_moves_the_hero(browser: Browser, site: str) -> None:
    with Tab(browser, UPRIGHT, touch=True) as tab:
        tab.open(f"{site}/platformer/?trace")
        tab.page.touchscreen.tap(*tab.buttons()["A"].middle())
        x, y = tab.buttons()["→"].middle()
        for path in [[(x, y)], [(x, y), (x + 70, y + 10)], [(x + 30, y - 150), (x, y)]]:
            tab.slide(path)
            tab.wait_for_ticks(10)
            tab.moves_right(lambda: None, tab.lift)
            tab.wait_for_ticks(20)
            assert tab.rows[-1]["player"]["x"] == tab.rows[-2]["player"]["x"]
            tab.page.touchscreen.tap(*tab.buttons()["←"].middle())


def a_stylus_presses_a_button(browser: Browser, site: str) -> None:
    with Tab(browser, UPRIGHT, touch=True) as tab:
        tab.open(f"{site}/blank/?trace")
        x, y = tab.buttons()["→"].middle()
        pen = {"x": x, "y": y, "pointerType": "pen", "button": "left", "clickCount": 1}
        tab.moves_right(
            lambda: tab.devtools.send("Input.dispatchMouseEvent", {"type": "mousePressed", **pen}),
            lambda: tab.devtools.send("Input.dispatchMouseEvent", {"type": "mouseReleased", **pen}),
        )


def the_built_in_menus_have_no_buttons_and_rows_that_a_finger_can_hit(browser: Browser, site: str) -> None:
    with Tab(browser, UPRIGHT, touch=True) as tab:
        # The first choice starts the game from just inside each end of 44 pixels. The gaps round it count too.
        for down in [1, LEAST_FOR_A_FINGER - 2]:
            tab.open(f"{site}/arcade/?trace&set=game=runner")
            assert not tab.buttons()
            picture = tab.box("canvas")
            tab.page.touchscreen.tap(picture.x + 0.4 * picture.width, picture.y + 0.405 * picture.height + down)
            tab.wait_until("the game has its buttons", lambda: set(tab.buttons()) == {"←", "→", "A", "II"})
        tab.page.touchscreen.tap(*tab.buttons()["II"].middle())
        tab.wait_until("the pause menu has none", lambda: not tab.buttons())


def the_game_is_told_what_the_player_uses_and_buttons_go_when_it_is_not_a_finger(browser: Browser, site: str) -> None:
    with Tab(browser, SIDEWAYS, PADS, touch=True) as tab:
        tab.open(f"{site}/probe/?trace")
        assert tab.rows[0]["touch"] and tab.rows[0]["jumps_with_a"]
        tab.page.keyboard.press("x")
        tab.wait_until("it is the keyboard", lambda: not tab.rows[-1]["touch"] and not tab.buttons())
        assert not tab.rows[-1]["jumps_with_a"]
        tab.page.evaluate("pads = [pad()]; pads[0].buttons[2] = {pressed: true}")
        tab.wait_until("it is the gamepad", lambda: tab.rows[-1]["gamepad"])
        tab.page.touchscreen.tap(422, 195)
        tab.wait_until("it is a finger, which clicks", lambda: tab.rows[-1]["clicks"] == 1 and tab.buttons())
        tab.page.touchscreen.tap(*tab.buttons()["F"].middle())
        tab.wait_until("an action that has only a key is pressed", lambda: tab.rows[-1]["shots"] == 1)


def the_gamepad_that_is_used_is_player_1_with_both_sticks_and_triggers(browser: Browser, site: str) -> None:
    with Tab(browser, (640, 360), PADS + "pads = [pad(), pad([-1, -1, 1, 1]), null, pad()]") as tab:
        tab.open(f"{site}/probe/?trace")
        tab.wait_for_ticks(5)
        assert tab.rows[-1]["player"] == tab.rows[0]["player"] and not tab.rows[-1]["gamepad"]
        for push in ["pads[3].axes[0] = 1", "pads[3].buttons[15] = {pressed: true}"]:
            tab.moves_right(lambda: tab.page.evaluate(push), lambda: tab.page.evaluate("pads[3] = pad()"))  # noqa: B023
            tab.wait_for_ticks(5)
        tab.page.evaluate("pads[3].axes[2] = -1; pads[3].buttons[7] = {pressed: true}")
        tab.wait_until("it aims and fires", lambda: (tab.rows[-1]["aim"], tab.rows[-1]["shots"]) == (-1, 1))


def sound_starts_with_a_key_or_a_gamepad_and_comes_back_when_it_is_cut(browser: Browser, site: str) -> None:
    with Tab(browser, (800, 600), EAR + PADS + "navigator.audioSession = {type: 'auto'}") as tab:
        for has_only_a_gamepad in [False, True]:
            tab.open(f"{site}/probe/?trace")
            tab.wait_for_ticks(30)
            assert tab.page.evaluate("peak") == 0
            if has_only_a_gamepad:
                tab.page.evaluate("pads = [pad()]; pads[0].buttons[2] = {pressed: true}")
            else:
                tab.page.keyboard.press("x")
            tab.wait_until("the music is heard", lambda: tab.page.evaluate("peak") > 0.05)
        tab.page.evaluate("context.suspend().then(() => peak = 0)")
        tab.wait_until("it is heard again", lambda: tab.page.evaluate("peak") > 0.05)
        assert tab.page.evaluate("navigator.audioSession.type") == "playback"


def a_browser_that_refuses_sound_to_a_gamepad_is_explained(browser: Browser, site: str) -> None:
    refuse = "Object.defineProperty(BaseAudioContext.prototype, 'state', {get: () => 'suspended'});"
    with Tab(browser, (640, 360), refuse + PADS + "pads = [pad()]; pads[0].buttons[2] = {pressed: true}") as tab:
        tab.open(f"{site}/probe/?trace")
        tab.wait_until("it says so", lambda: "For sound" in tab.page.inner_text("#notice"))


CHECKS = [
    buttons_are_large_clear_of_the_picture_and_only_those_that_the_game_wants,
    a_thumb_that_drifts_or_slides_onto_a_button_moves_the_hero,
    a_stylus_presses_a_button,
    the_built_in_menus_have_no_buttons_and_rows_that_a_finger_can_hit,
    the_game_is_told_what_the_player_uses_and_buttons_go_when_it_is_not_a_finger,
    the_gamepad_that_is_used_is_player_1_with_both_sticks_and_triggers,
    sound_starts_with_a_key_or_a_gamepad_and_comes_back_when_it_is_cut,
    a_browser_that_refuses_sound_to_a_gamepad_is_explained,
]
