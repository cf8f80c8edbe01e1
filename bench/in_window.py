#!/usr/bin/env python3
"""Measures games in a real window on a virtual display: in_window.py PIXHOP."""

import os
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / ".ci"))
from desktop import Window, display, window, xdotool  # noqa: E402


def share_of_a_core(game: Window) -> float:
    def seconds_used() -> float:
        fields = Path(f"/proc/{game.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    before = seconds_used()
    time.sleep(5)
    return (seconds_used() - before) / 5


def peak_megabytes(game: Window) -> float:
    return int(Path(f"/proc/{game.process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


if __name__ == "__main__":
    with display(), tempfile.NamedTemporaryFile("w") as replay:
        replay.write("pixhop-replay 1\n0 +left\n170 -left +right\n340 -right +left\nend 12000\n")
        replay.flush()
        with window(sys.argv[1], "play", "platformer", "--replay", replay.name) as game:
            xdotool("windowmove", game.id, 0, 0, "windowsize", "--sync", game.id, 1920, 1080)
            share = share_of_a_core(game)
            print(f"scrolling, 1920x1080: {share / 60 * 1e3:.1f} ms of work a frame, {peak_megabytes(game):.0f} MB")
        # Pong's title screen is still, once its heading has dropped in.
        with window(sys.argv[1], "play", "pong") as still:
            time.sleep(1)
            print(f"unchanging: {share_of_a_core(still):.1%} of a core")
