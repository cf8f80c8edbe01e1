"""A plain static host, and a game's page in real Chromium, driven as a player would."""

import base64
import functools
import http.server
import io
import json
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image
from playwright.sync_api import Browser, ConsoleMessage, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"]
# A script for a `Tab`. It lists in `frames` when each frame began, and how many milliseconds its code took.
FRAME_TIMER = """frames = []; const request = requestAnimationFrame;
    requestAnimationFrame = (frame) => request((now) => {
        const began = performance.now(); frame(now); frames.push([now, performance.now() - began]) })"""

BOX_OF = "element => { const box = element.getBoundingClientRect(); return [box.x, box.y, box.width, box.height] }"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def overlaps(self, other: "Box") -> bool:
        across = self.x < other.x + other.width and other.x < self.x + self.width
        return across and self.y < other.y + other.height and other.y < self.y + self.height

    def holds(self, other: "Box") -> bool:
        across = self.x <= other.x and other.x + other.width <= self.x + self.width
        return across and self.y <= other.y and other.y + other.height <= self.y + self.height


class Files(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: object, **__: object) -> None:
        pass


@contextmanager
def host(folder: Path) -> Iterator[str]:
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


class Tab:
    """Collects the trace rows and the errors that a page prints."""

    def __init__(
        self, browser: Browser, size: tuple[int, int], script: str = "", touch: bool = False, density: int = 1
    ) -> None:
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]}, has_touch=touch, device_scale_factor=density
        )
        self.context.add_init_script(script)
        self.page = self.context.new_page()
        self.devtools = self.context.new_cdp_session(self.page)
        self.rows: list[dict[str, Any]] = []
        self.errors: list[str] = []
        self.page.on("console", self.hear)
        self.page.on("pageerror", lambda error: self.errors.append(error.message))

    def hear(self, message: ConsoleMessage) -> None:
        if message.type == "error":
            self.errors.append(message.text)
        elif message.text.startswith('{"tick"'):
            self.rows.append(json.loads(message.text))

    def open(self, address: str) -> None:
        self.page.goto("about:blank")
        self.rows.clear()
        self.page.goto(address)
        self.wait_until("the game runs", lambda: bool(self.rows))

    def wait_until(self, what: str, is_done: Callable[[], object]) -> None:
        deadline = time.monotonic() + 60
        while not is_done():
            assert time.monotonic() < deadline and not self.errors, f"gave up waiting until {what}: {self.errors}"
            self.page.wait_for_timeout(20)

    def wait_for_ticks(self, ticks: int) -> None:
        goal = len(self.rows) + ticks
        self.wait_until(f"{ticks} ticks have run", lambda: len(self.rows) >= goal)

    def moves_right(self, start: Callable[[], object], stop: Callable[[], object]) -> None:
        before = self.rows[-1]["player"]["x"]
        start()
        self.wait_until("the player has moved right", lambda: self.rows[-1]["player"]["x"] > before + 20)
        stop()

    def hold(self, key: str) -> tuple[Callable[[], object], Callable[[], object]]:
        return lambda: self.page.keyboard.down(key), lambda: self.page.keyboard.up(key)

    def assert_paused(self) -> None:
        self.page.wait_for_timeout(200)
        ticks = len(self.rows)
        self.page.wait_for_timeout(500)
        assert len(self.rows) == ticks

    def slide(self, path: list[tuple[float, float]]) -> None:
        """Puts a finger on the first point, and moves it through the others."""
        for step, (x, y) in enumerate(path):
            kind = "touchMove" if step else "touchStart"
            self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})

    def lift(self) -> None:
        self.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def resize(self, size: tuple[int, int]) -> None:
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.wait_for_function("width => innerWidth == width", arg=size[0])
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def box(self, selector: str) -> Box:
        return Box(*self.page.eval_on_selector(selector, BOX_OF))

    def buttons(self) -> dict[str, Box]:
        """The touch buttons, by their labels."""
        script = f"buttons => buttons.map(button => [button.ariaLabel, ({BOX_OF})(button)])"
        return {label: Box(*box) for label, box in self.page.eval_on_selector_all("#buttons div", script)}

    def canvas(self) -> Image.Image:
        address: str = self.page.evaluate("document.querySelector('canvas').toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(address.split(",")[1]))).convert("RGB")

    def screenshot(self) -> Image.Image:
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")

    def __enter__(self) -> "Tab":
        return self

    def __exit__(self, *_: object) -> None:
        self.context.close()
        assert not self.errors, self.errors
