#!/usr/bin/env python3
"""Plays games under Wayland: wayland.py PIXHOP. Weston shows its desktop in a window of a virtual X display."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from desktop import display, running, trace, wait_until, xdotool
from PIL import Image, ImageGrab
from replays import endings

PIXHOP = Path(sys.argv[1]).resolve()
NOBODY = 65534


def on_wayland(socket: Path, *command: object) -> list[str]:
    return ["env", "-u", "DISPLAY", f"WAYLAND_DISPLAY={socket}", *map(str, command)]


def the_stored_replays_end_the_same(folder: Path, socket: Path) -> None:
    """They take as long as they took to play, so they run side by side."""
    games = []
    for ending in endings(PIXHOP):
        files = ["--trace", folder / ending.game, "--screenshot", folder / f"{ending.game}.png"]
        command = on_wayland(socket, PIXHOP, "play", ending.game, "--replay", ending.replay, *files)
        games.append((ending, subprocess.Popen([*command, "--ticks", str(ending.row["tick"])])))
    for ending, process in games:
        assert process.wait(600) == 0
        ending.check(trace(folder / ending.game)[-1], Image.open(folder / f"{ending.game}.png"))


def a_window_is_seen_and_takes_keys(folder: Path, socket: Path) -> None:
    def sees_the_title() -> bool:
        colors = ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).convert("RGB").getcolors(1 << 24) or []
        return any(color == (0xC2, 0x3F, 0x30) and count > 4000 for count, color in colors)

    with running(*on_wayland(socket, PIXHOP, "play", "platformer", "--trace", folder / "trace")):
        wait_until("the title's red button is seen", sees_the_title)
        xdotool("windowfocus", "--sync", xdotool("search", "--class", "Weston"), "sleep", 1)
        xdotool("key", "Return", "sleep", 1, "keydown", "Left", "sleep", 1, "keyup", "Left")
    rows = trace(folder / "trace")
    assert rows[-1]["player"]["x"] < rows[0]["player"]["x"] - 20


def a_fast_display_gets_more_frames_than_ticks(folder: Path) -> None:
    """Debian's Weston has only displays of 60 Hz, so this takes Sway, which refuses to run as root."""
    (folder / "sway.conf").write_text("xwayland disable\noutput HEADLESS-1 mode --custom 640x480@144Hz\n")
    as_user = []
    if os.geteuid() == 0:
        os.chown(folder, NOBODY, NOBODY)
        as_user = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
    settings = [f"XDG_RUNTIME_DIR={folder}", "WLR_BACKENDS=headless", "WLR_RENDERER=pixman"]
    with running(*as_user, "env", "-u", "DISPLAY", *settings, "sway", "--config", folder / "sway.conf"):
        wait_until("Sway has started", (folder / "wayland-1").exists)
        ticks = 300
        game = ["WAYLAND_DEBUG=client", PIXHOP, "play", "tower", "--redraw-all", "--ticks", ticks]
        log = subprocess.run(on_wayland(folder / "wayland-1", *game), capture_output=True, text=True, check=True).stderr
    frames = len(re.findall(r"wl_surface.\d+\.attach", log))
    print(f"{frames} frames in {ticks} ticks")
    assert frames > 1.2 * ticks


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, display():
        os.environ["XDG_RUNTIME_DIR"] = os.environ["XDG_DATA_HOME"] = name
        weston = Path(name) / "weston"
        options = ["--backend=x11-backend.so", "--use-pixman", "--width=1280", "--height=900", "--idle-time=0"]
        with running("weston", *options, "--socket=weston"):
            wait_until("Weston has started", weston.exists)
            for check in [a_window_is_seen_and_takes_keys, the_stored_replays_end_the_same]:
                check(Path(name), weston)
                print(f"ok: {check.__name__.replace('_', ' ')}")
        a_fast_display_gets_more_frames_than_ticks(Path(name))
    print("wayland: 3 passed, 0 failed")
