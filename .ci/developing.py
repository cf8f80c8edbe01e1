#!/usr/bin/env python3
"""Uses `pixhop dev`, `--explore` and a page's rewind on the templates: developing.py PIXHOP [NAME_OF_A_CHECK...]."""

import io
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from chromium import Tab, chromium, host
from desktop import Window, display, trace, wait_until, xdotool
from engine import CHECKOUT
from PIL import Image, ImageChops
from projects import MAPS, TEMPLATES, run

PIXHOP = Path(sys.argv[1]).resolve()
GAMES = ["burrow", "platformer", "tower", "runner", "walker", "pong", "boxes", "menu"]
SECONDS_OF_PLAY = 120
MOST_SECONDS_TO_HAND_OVER = 0.5
SECONDS_TO_BUILD = 900
TICKS_TO_EXPLORE = 200_000
TIMELINE = (0xFF, 0xCF, 0x45)
UPDATE = "    fn update(&mut self, tick: &mut Tick) {\n"


def new_project(folder: Path, template: str) -> Path:
    run(folder, PIXHOP, "new", template, "--template", template, *([] if template in MAPS else ["--engine", CHECKOUT]))
    return folder / template


def edit(project: Path, old: str, new: str) -> None:
    source = project / "src/main.rs"
    assert old in source.read_text(), old
    source.write_text(source.read_text().replace(old, new, 1))


class Dev:
    """`pixhop dev`, and each line that it has printed, with the time."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process
        self.lines: list[tuple[float, str]] = []
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self) -> None:
        for line in self.process.stderr or []:
            self.lines.append((time.monotonic(), line.strip()))

    def wait_for(self, words: str) -> tuple[float, str]:
        """The first line with these words since the last that was waited for."""
        wait_until(f"it prints {words}", lambda: any(words in line for _, line in self.lines), SECONDS_TO_BUILD)
        index = next(index for index, (_, line) in enumerate(self.lines) if words in line)
        found = self.lines[index]
        del self.lines[: index + 1]
        return found

    def games(self) -> list[str]:
        found = subprocess.run(["pgrep", "-P", str(self.process.pid), "-f", r"\.dev/"], capture_output=True, text=True)
        return found.stdout.split()

    def window(self) -> Window:
        wait_until("there is one game", lambda: len(self.games()) == 1)
        return Window(self.process, int(self.games()[0]))


@contextmanager
def developing(project: Path, *flags: object) -> Iterator[Dev]:
    command = [str(word) for word in [PIXHOP, "dev", "--", *flags]]
    with subprocess.Popen(command, cwd=project, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        try:
            dev = Dev(process)
            dev.wait_for("Finished")
            yield dev
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGINT)


def has_a_red_banner(window: Window) -> bool:
    red, green, _ = window.picture().tobytes()[:3]
    return red > 120 and green < 60


def is_moving(window: Window) -> bool:
    before = window.picture()
    time.sleep(0.3)
    return ImageChops.difference(before, window.picture()).getbbox() is not None


def a_new_jump_height_goes_on_from_the_same_tick(folder: Path) -> None:
    project = new_project(folder, "endless")
    with developing(project, "--seed", 1, "--trace", folder / "trace") as dev:
        old = dev.window()
        xdotool("windowmove", "--sync", old.id, 300, 120, "windowsize", "--sync", old.id, 500, 700)
        place = xdotool("getwindowgeometry", old.id).splitlines()[1:]
        began = time.monotonic()
        while time.monotonic() - began < SECONDS_OF_PLAY:
            for key in ["Left", "space", "Right"]:
                old.hold(key, 0.4)
        edit(project, "JUMP_HEIGHT: f64 = 170.0", "JUMP_HEIGHT: f64 = 120.0")
        built_at, _ = dev.wait_for("Finished")
        shown_at, line = dev.wait_for("Went on from tick")
        new = dev.window()
        before = trace(folder / "trace")
        assert f"tick {len(before)}," in line and len(before) > 0.95 * 60 * SECONDS_OF_PLAY, line
        assert xdotool("getwindowgeometry", new.id).splitlines()[1:] == place
        xdotool("key", "F3", "key", "F1", "key", "F3", "sleep", 0.5)
        new.hold("space", 1)
        os.kill(int(dev.games()[0]), signal.SIGTERM)
        dev.wait_for("The game has stopped")
    heights = [row["player"]["y"] for row in trace(folder / "trace")]
    floor = before[0]["player"]["y"]
    assert floor - min(row["player"]["y"] for row in before[:100]) > 150 and floor - min(heights[-90:]) == 120
    print(f"went on from tick {len(before)}, {shown_at - built_at:.2f} s after the build")
    assert shown_at - built_at < MOST_SECONDS_TO_HAND_OVER


def a_loop_outlives_errors_and_a_crash_is_gone_on_from(folder: Path) -> None:
    project = new_project(folder, "blank")
    with developing(project) as dev:
        game = dev.window()
        xdotool("sleep", 0.5, "key", "F3", "key", "F2")
        game.hold("Right", 0.7)
        xdotool("key", "F2", "key", "F3")

        edit(project, "240.0;", "240.0")
        wait_until("the compiler's error shows", lambda: has_a_red_banner(game), SECONDS_TO_BUILD)
        edit(project, "240.0", "-1.0;")
        edit(project, UPDATE, UPDATE + '        assert!(SPEED > 0.0 || tick.number() < 5, "too slow");\n')
        dev.wait_for("too slow")
        dev.wait_for("Waiting for the next save")
        wait_until("the old game loops on under the panic", lambda: has_a_red_banner(game) and is_moving(game))

        edit(project, "-1.0;", "200.0;")
        edit(
            project,
            "        if self.hero.overlaps",
            "        assert!(self.hero.position.y > 100.0);\n        if self.hero.overlaps",
        )
        dev.wait_for("The old input plays differently from tick")
        dev.wait_for("Went on from tick")
        game = dev.window()
        wait_until("the new game loops", lambda: not has_a_red_banner(game) and is_moving(game))
        game.hold("Up", 1)
        _, command = dev.wait_for("pixhop dev -- --replay crash-")
        dev.wait_for("The game has stopped")
        edit(project, "y > 100.0", "y > 0.0")
        _, line = dev.wait_for("Went on from tick")
        assert f"tick {int(command.split()[-1]) + 1}," in line, (command, line)

        game = dev.window()
        xdotool("key", "Down", "sleep", 5)
        os.kill(int(dev.games()[0]), signal.SIGSTOP)
        edit(project, "200.0;", "201.0;")
        _, later = dev.wait_for("Went on from tick")
        assert int(later.split()[4].strip(",")) > int(command.split()[-1]) + 120, later

        edit(project, UPDATE, UPDATE + "        self.score += u32::from(tick.number() >= 9) * std::process::id();\n")
        dev.wait_for("not repeatable: with the same input, tick 9 ")
        assert has_a_red_banner(dev.window())


def explore(project: Path, *command: object) -> subprocess.CompletedProcess[str]:
    words = [str(word) for word in [*command, "--explore", TICKS_TO_EXPLORE, "--record", "found.replay"]]
    return subprocess.run(words, cwd=project, stdout=subprocess.PIPE, text=True)


def exploring_finds_no_fault_in_any_game_or_template(folder: Path) -> None:
    runs = [(name, explore(folder, PIXHOP, "play", name, "--title")) for name in GAMES]
    runs += [(name, explore(new_project(folder, name), PIXHOP, "play", start)) for name, start in MAPS.items()]
    runs += [(name, explore(new_project(folder, name), "cargo", "run", "-q", "--", "--title")) for name in TEMPLATES]
    for name, outcome in runs:
        print(f"{name}: {outcome.stdout.strip()}")
    assert all(outcome.returncode == 0 for _, outcome in runs)


def exploring_finds_faults_that_are_planted_in_three_templates(folder: Path) -> None:
    for template, condition in [
        ("blank", "self.score < 2"),
        ("endless", "self.score < 3"),
        ("topdown", 'self.carrots.len() + 2 > self.level.layer("carrots").unwrap().objects().len()'),
    ]:
        project = new_project(folder, template)
        edit(project, UPDATE, f'{UPDATE}        assert!({condition}, "planted");\n')
        outcome = explore(project, "cargo", "run", "-q", "--")
        print(f"{template}: {outcome.stdout.strip()}")
        presses = re.findall(r" \+\w", (project / "found.replay").read_text())
        assert outcome.returncode == 1 and "planted" in outcome.stdout and len(presses) <= 8
        again = ["cargo", "run", "-q", "--", "--headless", "--replay", "found.replay"]
        assert "planted" in subprocess.run(again, cwd=project, capture_output=True, text=True).stderr


def a_page_that_is_exported_with_the_rewind_has_it(folder: Path) -> None:
    project = new_project(folder, "blank")
    run(project, PIXHOP, "export", "web", "--rewind")
    with host(project / "dist/web") as site, chromium() as browser, Tab(browser, (640, 360)) as tab:
        tab.open(f"{site}/?trace")
        tab.wait_for_ticks(60)
        tab.moves_right(*tab.hold("ArrowRight"))
        tab.page.keyboard.press("F3")
        tab.wait_for_ticks(2)
        picture = tab.screenshot()
        row = next(y for y in reversed(range(picture.height)) if picture.getpixel((20, y)) == TIMELINE)
        tab.page.mouse.click(60, row)
        tab.assert_paused()
        latest = tab.rows[-1]["tick"]
        tab.rows.clear()
        tab.page.keyboard.down("ArrowLeft")
        tab.wait_for_ticks(20)
        tab.page.keyboard.press("F5")
        assert tab.rows[0]["tick"] < latest / 5
        files = []
        for key in ["F9", "F10"]:
            with tab.page.expect_download() as download:
                tab.page.keyboard.press(key)
            files.append(download.value.path().read_bytes())
        assert b"+left" in files[0] and b"+right" not in files[0]
        assert Image.open(io.BytesIO(files[1])).size == (640, 360)


if __name__ == "__main__":
    os.environ["CARGO_TARGET_DIR"] = str(CHECKOUT / "target/developing")
    checks = [
        a_new_jump_height_goes_on_from_the_same_tick,
        a_loop_outlives_errors_and_a_crash_is_gone_on_from,
        exploring_finds_faults_that_are_planted_in_three_templates,
        exploring_finds_no_fault_in_any_game_or_template,
        a_page_that_is_exported_with_the_rewind_has_it,
    ]
    checks = [check for check in checks if check.__name__ in sys.argv[2:] or not sys.argv[2:]]
    with display():
        for check in checks:
            with tempfile.TemporaryDirectory() as name:
                os.environ["XDG_DATA_HOME"] = name
                check(Path(name))
            print(f"ok: {check.__name__.replace('_', ' ')}", flush=True)
    print(f"developing: {len(checks)} passed, 0 failed")
