#!/usr/bin/env python3
"""Films `pixhop dev` beside the source that it builds, for the README: picture_of_dev.py PIXHOP."""

import os
import tempfile
import threading
import time
from pathlib import Path

from desktop import display, xdotool
from developing import developing, edit, new_project
from engine import CHECKOUT
from PIL import Image, ImageDraw, ImageFont, ImageGrab

WIDTH, HEIGHT = 400, 330
# The lower part of the game's window.
SEEN = (0, 600 - HEIGHT, WIDTH, 600)
SECONDS_A_FRAME = 0.05
FONT = ImageFont.truetype("DejaVuSansMono.ttf", 15)
LINE = 24


class Film:
    def __init__(self, source: Path) -> None:
        self.source = source
        self.caption = ""
        self.frames: list[Image.Image] = []
        self.is_rolling = True

    def roll(self) -> None:
        while self.is_rolling:
            began = time.monotonic()
            frame = Image.new("RGB", (2 * WIDTH, HEIGHT), "#1e1e28")
            frame.paste(ImageGrab.grab(SEEN, xdisplay=os.environ["DISPLAY"]), (WIDTH, 0))
            pen = ImageDraw.Draw(frame)
            pen.text((16, LINE), "src/main.rs", "#9c9cb0", FONT)
            lines = [
                line
                for line in self.source.read_text().splitlines()
                if line.startswith(("const JUMP_H", "const JUMP_R", "const RUN_S"))
            ]
            for row, line in enumerate(lines, start=3):
                pen.text((16, row * LINE), line, "#ffcf45" if "HEIGHT" in line else "#e8e8f0", FONT)
            pen.text((16, 9 * LINE), "$ pixhop dev", "#9c9cb0", FONT)
            pen.text((16, 10.5 * LINE), self.caption, "#40c8ff", FONT)
            self.frames.append(frame)
            time.sleep(max(0, began + SECONDS_A_FRAME - time.monotonic()))


def shoot(folder: Path) -> list[Image.Image]:
    project = new_project(folder, "endless")
    edit(project, "JUMP_HEIGHT: f64 = 170.0", "JUMP_HEIGHT: f64 = 70.0")
    # The floor is raised clear of the overlay.
    edit(project, "(0.0, 580.0,", "(0.0, 500.0,")
    edit(project, "(186.0, 534.0,", "(186.0, 454.0,")
    with developing(project, "--seed", 2) as dev:
        game = dev.window()
        xdotool("windowmove", "--sync", game.id, 0, 0, "mousemove", 900, 900, "key", "F3", "F4", "F4", "F4", "sleep", 1)
        film = Film(project / "src/main.rs")
        camera = threading.Thread(target=film.roll)
        film.caption = "Play"
        camera.start()
        game.hold("Left", 0.4)
        xdotool("sleep", 0.3, "keydown", "space", "keydown", "Right", "sleep", 0.9, "keyup", "space", "keyup", "Right")
        xdotool("sleep", 0.3, "key", "F2")
        film.caption = "Go back"
        game.hold("F7", 1.6)
        film.caption = "Loop the jump"
        xdotool("key", "F2", "key", "F5", "sleep", 1.5)
        film.caption = "Change the code, and save"
        edit(project, "JUMP_HEIGHT: f64 = 70.0", "JUMP_HEIGHT: f64 = 150.0")
        film.caption = "Change the code, and save\n" + dev.wait_for("Went on from tick")[1].replace(", ", ",\n")
        time.sleep(3.5)
        film.is_rolling = False
        camera.join()
    return film.frames


if __name__ == "__main__":
    os.environ["CARGO_TARGET_DIR"] = str(CHECKOUT / "target/developing")
    with display(), tempfile.TemporaryDirectory() as name:
        os.environ["XDG_DATA_HOME"] = name
        frames = shoot(Path(name))
    palette = frames[-1].quantize(255)
    first, *others = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    path = CHECKOUT / "docs/pictures/rewind.gif"
    first.save(path, save_all=True, append_images=others, duration=SECONDS_A_FRAME * 1000, loop=0)
