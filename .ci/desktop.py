"""A virtual X display, and a game's window on it, driven as a player would."""

import json
import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from PIL import Image, ImageGrab

Row = dict[str, Any]


def xdotool(*args: object) -> str:
    return subprocess.check_output(["xdotool", *map(str, args)], text=True, timeout=20).strip()


def wait_until(what: str, is_done: Callable[[], object], seconds: float = 20) -> None:
    deadline = time.monotonic() + seconds
    while not is_done():
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting until {what}")
        time.sleep(0.05)


@contextmanager
def display() -> Iterator[None]:
    """Starts Xvfb on a free display number, for this process and its children."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
        os.environ.pop("WAYLAND_DISPLAY", None)
        try:
            yield
        finally:
            server.terminate()


@contextmanager
def running(*command: object) -> Iterator[subprocess.Popen[bytes]]:
    """A program that is then asked to stop, with all that it has started."""
    words = [str(word) for word in command]
    with subprocess.Popen(words, stderr=subprocess.DEVNULL, start_new_session=True) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


class Window:
    def __init__(self, process: subprocess.Popen[Any], pid: int | None = None) -> None:
        self.process = process
        self.id = xdotool("search", "--sync", "--onlyvisible", "--pid", pid or process.pid).split()[0]
        self.focus()

    def focus(self) -> None:
        xdotool("windowfocus", "--sync", self.id)

    def hold(self, key: str, seconds: float) -> None:
        xdotool("keydown", key, "sleep", seconds, "keyup", key)

    def picture(self) -> Image.Image:
        place = dict(line.split("=") for line in xdotool("getwindowgeometry", "--shell", self.id).splitlines())
        x, y, width, height = (int(place[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=os.environ["DISPLAY"]).convert("RGB")

    def wait_for_exit(self) -> None:
        assert self.process.wait(120) == 0


@contextmanager
def window(*command: object) -> Iterator[Window]:
    with subprocess.Popen([str(word) for word in command]) as process:
        try:
            yield Window(process)
        finally:
            process.kill()


def trace(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def name_number(name: str) -> int:
    """What the probe has in its trace for a name."""
    return sum(place * ord(letter) for place, letter in enumerate(name, start=1))
