#!/usr/bin/env python3
"""The GPU renderer in a real window, on a software driver: gpu_window.py PIXHOP, built with the feature gpu."""

import os
import subprocess
import sys
import tempfile

from desktop import display, wait_until, window, xdotool
from PIL import Image, ImageChops

PIXHOP = sys.argv[1]


def title_at_each_size(renderer: str) -> list[Image.Image]:
    pictures = []
    with window(PIXHOP, "play", "pong", "--renderer", renderer) as game:
        for size, box in [((1920, 1080), (240, 0, 1680, 1080)), ((333, 500), (0, 125, 333, 375))]:
            xdotool("windowmove", game.id, 0, 0, "windowsize", "--sync", game.id, *size, "sleep", 2)
            wait_until("the picture fits", lambda: game.picture().getbbox() == box)  # noqa: B023
            pictures.append(game.picture())
    return pictures


def it_scales_to_the_window_as_the_cpu_does() -> None:
    for cpu, gpu in zip(title_at_each_size("cpu"), title_at_each_size("gpu"), strict=True):
        assert max(ImageChops.difference(cpu, gpu).tobytes()) <= 3


def the_platformer_plays_on_through_resizing() -> None:
    with window(PIXHOP, "play", "platformer", "--renderer", "gpu") as game:
        xdotool("key", "Return", "windowmove", game.id, 0, 0, "keydown", "Right")
        for size in [(1, 1), (1900, 200), (50, 1000), (1280, 720), (1000, 600)]:
            xdotool("windowsize", "--sync", game.id, *size, "sleep", 0.2)
        wait_until("the picture fits", lambda: game.picture().getbbox() == (100, 0, 900, 600))
        before = game.picture()
        wait_until("it still moves", lambda: game.picture() != before)
        xdotool("keyup", "Right")


def with_no_adapter_only_asking_for_it_is_an_error() -> None:
    def play(*flags: str) -> tuple[int, str]:
        command = ["env", "WGPU_BACKEND=metal", PIXHOP, "play", "pong", "--ticks", "5", *flags]
        outcome = subprocess.run(command, capture_output=True, text=True, check=False)
        return outcome.returncode, outcome.stderr

    assert play("--renderer", "gpu") == (2, "error: --renderer gpu: there is no GPU adapter\n")
    code, said = play()
    assert code == 0 and "there is no GPU adapter, so the game is drawn on the CPU" in said


if __name__ == "__main__":
    checks = [
        it_scales_to_the_window_as_the_cpu_does,
        the_platformer_plays_on_through_resizing,
        with_no_adapter_only_asking_for_it_is_an_error,
    ]
    with display(), tempfile.TemporaryDirectory() as saves:
        os.environ["XDG_DATA_HOME"] = saves
        for check in checks:
            check()
            print(f"ok: {check.__name__.replace('_', ' ')}")
    print(f"GPU window: {len(checks)} passed, 0 failed")
