#!/usr/bin/env python3
"""Opens real windows, presses keys and checks what happens: window.py PIXHOP."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from desktop import Row, Window, display, name_number, running, trace, wait_until, window, xdotool
from engine import CHECKOUT, Engine
from PIL import Image, ImageChops, ImageSequence

PIXHOP = Path(sys.argv[1]).resolve()
ROUTE = (0xFF, 0x20, 0x80)
TIMELINE = (0xFF, 0xCF, 0x45)


def keys_move_the_hero_and_the_recording_replays(folder: Path) -> None:
    files = ["--trace", folder / "live", "--record", folder / "replay"]
    with window(PIXHOP, "play", "platformer", "--ticks", 240, *files) as game:
        xdotool("key", "Return", "key", "Caps_Lock")
        game.hold("a", 0.4)
        xdotool("key", "Caps_Lock")
        game.hold("space", 0.8)
        game.wait_for_exit()
    rows = [row["player"] for row in trace(folder / "live")]
    assert len(rows) == 240 and rows[-1]["x"] < 300 and rows[-1]["x"] == rows[-30]["x"]
    assert min(row["y"] for row in rows) == 510 - 152
    again = [PIXHOP, "play", "platformer", "--headless", "--replay", folder / "replay", "--trace", folder / "again"]
    subprocess.run(list(map(str, again)), check=True, stdout=subprocess.DEVNULL)
    assert trace(folder / "again") == trace(folder / "live")


def losing_focus_pauses_and_releases_the_keys(folder: Path) -> None:
    with window(PIXHOP, "play", "tower") as other:
        xdotool("windowmove", other.id, 1000, 0)
        with window(PIXHOP, "play", "platformer", "--ticks", 150, "--trace", folder / "trace") as game:
            xdotool("key", "Return", "keydown", "Left", "sleep", 0.2)
            other.focus()
            xdotool("keyup", "Left")
            time.sleep(3)
            assert game.process.poll() is None, "the game ran on without the focus"
            game.focus()
            game.wait_for_exit()
    rows = [row["player"]["x"] for row in trace(folder / "trace")]
    assert 0 < rows[-1] == rows[-20] < 340


def a_resized_window_is_letterboxed_and_the_overlay_pauses(_: Path) -> None:
    with window(PIXHOP, "play", "platformer") as game:
        xdotool("key", "Return", "windowmove", game.id, 0, 0, "windowsize", "--sync", game.id, 1920, 1080)
        wait_until("the picture fills the height", lambda: game.picture().getbbox() == (240, 0, 1680, 1080))

        def is_still() -> bool:
            before = game.picture()
            time.sleep(0.5)
            return ImageChops.difference(before, game.picture()).crop((0, 0, 1920, 900)).getbbox() is None

        wait_until("the game is seen to run", lambda: not is_still())
        xdotool("key", "F3", "key", "F5")
        wait_until("the overlay has paused the game", is_still)


def saving_a_map_shows_at_once_and_a_broken_one_shows_its_error(folder: Path) -> None:
    shutil.copytree(Path(__file__).parent.parent / "crates/pixhop/tests/fixtures", folder, dirs_exist_ok=True)
    level = folder / "everything.tmx"
    text = level.read_text()
    with window(PIXHOP, "play", level) as game:
        level.write_text(text[:300])
        wait_until("the error shows", lambda: game.picture().tobytes()[0] > 120)
        level.write_text(text.replace("#203040", "#00ff00"))
        wait_until("the new colour shows", lambda: game.picture().getpixel((2, 2)) == (0, 255, 0))


def saving_a_map_checks_it(folder: Path) -> None:
    level = folder / "level.tmx"
    text = """<map width="20" height="11" tilewidth="16" tileheight="16"><objectgroup>
        <object class="player" x="24" y="160"/><object class="solid" y="160" width="320" height="16"/>
        <object class="solid" x="160" y="{}" width="16" height="160"/>
        <object class="goal" x="288" y="144" width="16" height="16"/></objectgroup></map>"""
    level.write_text(text.format(150))
    with window(PIXHOP, "play", level) as game:

        def verdict_is(red: bool) -> bool:
            picture = game.picture()
            reds, greens, blues = picture.crop((picture.width // 2, 1, picture.width, 2)).tobytes()[:3]
            return blues < 80 and (reds > 2 * greens if red else greens > 2 * reds)

        def has_route() -> bool:
            return ROUTE in [color for _, color in game.picture().getcolors(1 << 20) or []]

        xdotool("key", "Return")
        level.write_text(text.format(64))
        wait_until("there is said to be no route", lambda: verdict_is(red=True))
        level.write_text(text.format(128))
        wait_until("it is said to be solved", lambda: verdict_is(red=False) and has_route())


def a_game_from_the_menu_is_heard_and_saves_its_best_score(folder: Path) -> None:
    heard, save = folder / "heard.raw", folder / "pixhop/built-in/save.txt"
    (folder / "alsa.conf").write_text(
        f'pcm.default {{ type file slave.pcm {{ type null }} file "{heard}" format raw }}'
    )
    with window("env", f"ALSA_CONFIG_PATH={folder / 'alsa.conf'}", PIXHOP):
        xdotool("key", "Left", "key", "Left", "key", "Return")

        def has_saved() -> bool:
            xdotool("key", "Return", "key", "Right")
            return save.exists() and "003\n" in save.read_text()

        wait_until("the best score is saved", has_saved)
        wait_until("there is sound", lambda: any(heard.read_bytes()))


def sound_comes_when_a_device_is_plugged_in_and_again_after_it_is_unplugged(folder: Path) -> None:
    """The device is a pipe, in a folder that is there only while it is plugged in."""
    socket = folder / "socket"
    (folder / "alsa.conf").write_text(
        f'pcm.default {{ type file slave.pcm {{ type null }} file "{socket}/headset" format raw }}'
    )
    with window("env", f"ALSA_CONFIG_PATH={folder / 'alsa.conf'}", PIXHOP):
        for _ in range(2):
            time.sleep(0.5)
            (folder / "plug").mkdir()
            os.mkfifo(folder / "plug/headset")
            with open(os.open(folder / "plug/headset", os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as headset:
                (folder / "plug").rename(socket)
                wait_until("there is sound", lambda: any(headset.read(1 << 16) or b""))  # noqa: B023
                shutil.rmtree(socket)


def two_windows_keep_the_higher_score(folder: Path) -> None:
    save = folder / "pixhop/built-in/save.txt"
    files = ["--trace", folder / "trace"]
    with window(PIXHOP, "play", "boxes", *files) as second, window(PIXHOP, "play", "boxes") as first:
        xdotool("key", "Return", "sleep", 0.2, "key", "Right", "key", "Right", "key", "Right")
        wait_until("the first has saved", lambda: save.exists() and "4003" in save.read_text())
        first.process.kill()
        second.focus()
        xdotool("key", "Return", "sleep", 0.2, "key", "Right", "sleep", 1)
        second.process.terminate()
        second.process.wait()
    assert trace(folder / "trace")[-1]["score"] == 2003 and "best.boxes 4003" in save.read_text()


def a_window_has_an_icon_and_says_when_it_cannot_save(folder: Path) -> None:
    (folder / "pixhop").write_text("This is where the folder of saves should be.")
    with window(PIXHOP, "play", "boxes") as game:
        icon = subprocess.check_output(["xprop", "-id", game.id, "32c", " $0 $1", "_NET_WM_ICON"], text=True)
        assert icon.split()[-2:] == ["64", "64"], icon
        xdotool("key", "Return", "sleep", 0.2, "key", "Right")

        def has_banner() -> bool:
            red, green, _ = game.picture().tobytes()[:3]
            return red > 120 and green < 60

        wait_until("the warning shows", has_banner)


def the_past_can_be_dragged_to_played_on_from_and_kept(folder: Path) -> None:
    def last_row(replay: str) -> Row:
        command = [str(PIXHOP), "play", "platformer", "--headless", "--replay", str(folder / replay)]
        row: Row = json.loads(subprocess.check_output(command))
        return row

    with window("env", "--chdir", folder, PIXHOP, "play", "platformer") as game:
        xdotool("key", "Return", "sleep", 1)
        game.hold("Left", 0.5)
        xdotool("sleep", 0.5, "key", "F3", "key", "F5", "key", "F9")
        wait_until("the run is saved", (folder / "run-1.replay").exists)
        picture = game.picture()
        row = next(y for y in reversed(range(picture.height)) if picture.getpixel((50, y)) == TIMELINE)
        xdotool("mousemove", "--window", game.id, picture.width - 50, row, "mousedown", 1, "sleep", 0.2)
        xdotool("mousemove", "--window", game.id, picture.width // 4, row, "sleep", 0.2, "mouseup", 1)
        game.hold("Right", 0.3)
        xdotool("key", "F5", "key", "F9", "key", "F10")
        wait_until("the GIF is saved", (folder / "run-1.gif").exists, 60)
    assert last_row("run-1.replay")["player"]["x"] < 340 < last_row("run-2.replay")["player"]["x"]
    assert "+left" not in (folder / "run-2.replay").read_text()
    frames = len(list(ImageSequence.Iterator(Image.open(folder / "run-1.gif"))))
    assert frames == (min(last_row("run-2.replay")["tick"], 600) + 1) // 2


def build_the_probe(folder: Path) -> None:
    subprocess.run([*Engine().rustc_for_a_game(), CHECKOUT / ".ci/probe.rs", "-o", folder / "probe"], check=True)
    shutil.copytree(CHECKOUT / "crates/pixhop-cli/templates/blank/assets", folder / "assets")


def a_crash_prints_the_command_that_repeats_it(home: Path) -> None:
    folder = home / "it's $HOME"
    folder.mkdir()
    build_the_probe(folder)
    with subprocess.Popen([folder / "probe"], cwd=folder, stderr=subprocess.PIPE, text=True) as first:
        Window(first).hold("Right", 0.3)
        xdotool("key", "F9")
        command = shlex.split(first.communicate(timeout=20)[1].splitlines()[-1])
    with window("env", "--chdir", folder, *command) as game:
        time.sleep(1)
        assert game.process.poll() is None
        xdotool("key", "F6")
        assert game.process.wait(20) == first.returncode == 101
    assert [path.name for path in folder.glob("*.replay")] == ["crash-1.replay"]


def a_name_typed_on_a_french_keyboard_is_saved_shown_again_and_replayed(folder: Path) -> None:
    build_the_probe(folder)
    probe = ["env", "LC_ALL=C.UTF-8", folder / "probe", "--set", "name=true", "--trace", folder / "trace"]
    (folder / "copied").write_text('"[red]<b>\\n\n#é')
    name = 'Zoë pâ"[red]<b>\\n #é'
    subprocess.run(["setxkbmap", "fr"], check=True)
    try:
        with running("xclip", "-quiet", "-selection", "clipboard", folder / "copied"):
            with window(*probe, "--record", folder / "replay") as game:
                time.sleep(0.5)
                # P would pause the game, if it were not being typed.
                xdotool("key", "--delay", 30, *"Z o dead_diaeresis e x BackSpace space p dead_circumflex a".split())
                xdotool("key", "ctrl+v", "sleep", 0.3, "key", "Return", "sleep", 0.3, "key", "Up", "sleep", 0.3)
                xdotool("key", "Down", "sleep", 0.3)
                typed = game.picture()
                game.process.terminate()
                game.process.wait()
    finally:
        subprocess.run(["setxkbmap", "us"], check=True)
    live = trace(folder / "trace")
    assert (live[-1]["name"], live[-1]["french"]) == (name_number(name), 1), (folder / "replay").read_text()
    subprocess.run([*map(str, probe), "--headless", "--replay", folder / "replay"], check=True, capture_output=True)
    assert trace(folder / "trace") == live
    with window(*probe) as game:
        xdotool("sleep", 0.5, "key", "Down")
        wait_until("the name is shown again", lambda: not ImageChops.difference(game.picture(), typed).getbbox())


if __name__ == "__main__":
    checks = [
        keys_move_the_hero_and_the_recording_replays,
        losing_focus_pauses_and_releases_the_keys,
        a_resized_window_is_letterboxed_and_the_overlay_pauses,
        saving_a_map_shows_at_once_and_a_broken_one_shows_its_error,
        saving_a_map_checks_it,
        a_game_from_the_menu_is_heard_and_saves_its_best_score,
        sound_comes_when_a_device_is_plugged_in_and_again_after_it_is_unplugged,
        two_windows_keep_the_higher_score,
        a_window_has_an_icon_and_says_when_it_cannot_save,
        the_past_can_be_dragged_to_played_on_from_and_kept,
        a_crash_prints_the_command_that_repeats_it,
        a_name_typed_on_a_french_keyboard_is_saved_shown_again_and_replayed,
    ]
    with display():
        for check in checks:
            with tempfile.TemporaryDirectory() as name:
                os.environ["XDG_DATA_HOME"] = name
                check(Path(name))
            print(f"ok: {check.__name__.replace('_', ' ')}")
    print(f"window: {len(checks)} passed, 0 failed")
