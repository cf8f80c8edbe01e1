#!/usr/bin/env python3
"""Exports games for Windows, and plays them under Wine: wine.py PIXHOP."""

import io
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from desktop import display, running, trace, wait_until, xdotool
from PIL import Image
from projects import CHECKOUT, make_probe, run, unzip
from replays import endings

PIXHOP = Path(sys.argv[1]).resolve()
# Wine 8 lacks the library from which Rust takes random numbers. This hands them on from an older one.
RANDOM_NUMBERS = """#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T length) { return RtlGenRandom(data, length); }
"""


def start_wine(folder: Path) -> None:
    os.environ["WINEPREFIX"] = str(folder / "wine")
    os.environ["WINEDEBUG"] = "-all"
    # It would offer to download these.
    os.environ["WINEDLLOVERRIDES"] = "mscoree,mshtml="
    sound = f'pcm.default {{ type file slave.pcm {{ type null }} file "{folder}/wine/heard" format raw }}'
    (folder / "alsa.conf").write_text(sound)
    os.environ["ALSA_CONFIG_PATH"] = str(folder / "alsa.conf")
    subprocess.run(["wineboot", "--init"], check=True, stderr=subprocess.DEVNULL)
    library = folder / "wine/drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        command = ["x86_64-w64-mingw32-gcc", "-shared", "-x", "c", "-", "-o", str(library)]
        subprocess.run(command, input=RANDOM_NUMBERS, text=True, check=True)


def double_click(program: Path) -> list[object]:
    """Starts it with no console and nowhere to print."""
    return ["wine", "start", "/wait", "/unix", program]


def window_named(name: str) -> str:
    found = xdotool("search", "--sync", "--onlyvisible", "--name", f"^{name}$").split()[0]
    xdotool("windowfocus", "--sync", found, "mousemove", "--window", found, 60, 40, "click", 1, "sleep", 1)
    return found


def it_has_an_icon_and_needs_no_console_and_no_runtime(probe: Path) -> None:
    facts = run(probe.parent, "x86_64-w64-mingw32-objdump", "-p", probe)
    assert "(Windows GUI)" in facts
    assert not re.findall(r"DLL Name: (?:lib|vcruntime|msvcp).*", facts, re.I)
    icons = subprocess.check_output(["wrestool", "--extract", "--type=group_icon", probe])
    ours = Image.open(CHECKOUT / "crates/pixhop/src/hosts/desktop/icon.png")
    largest = Image.open(io.BytesIO(icons))
    assert largest.size == (256, 256) and largest.getpixel((20, 128)) == ours.getpixel((20, 128))


def a_window_takes_keys_is_heard_and_saves(probe: Path) -> None:
    files = probe.parent / "trace"
    with running("wine", probe, "--ticks", 600, "--trace", files) as game:
        window_named("probe")
        xdotool("key", "space", "key", "space", "keydown", "Right", "sleep", 1, "keyup", "Right")
        assert game.wait(120) == 0
    rows = trace(files)
    assert rows[-1]["score"] == 2 and rows[-1]["player"]["x"] > rows[0]["player"]["x"] + 20
    wine = Path(os.environ["WINEPREFIX"])
    assert any((wine / "heard").read_bytes())
    [save] = wine.glob("drive_c/users/*/AppData/Roaming/pixhop/probe/save.txt")
    assert "best 2\n" in save.read_text()


def a_panic_or_a_start_up_error_shows_in_a_box(probe: Path) -> None:
    for is_broken in [False, True]:
        if is_broken:
            (probe.parent / "assets/hero.png").unlink()
        with running(*double_click(probe)) as game:
            if not is_broken:
                window_named("probe")
                xdotool("key", "F9")
            window_named("The game cannot go on")
            xdotool("key", "Return")
            wait_until("the game has ended", lambda: game.poll() is not None)  # noqa: B023
    printed = subprocess.run(["wine", probe, "--headless", "--ticks=1"], capture_output=True, text=True, timeout=60)
    assert printed.returncode == 2 and "hero.png: not found" in printed.stderr


def the_stored_replays_end_the_same(arcade: Path) -> None:
    for ending in endings(PIXHOP):
        flags = ["--headless", f"--set=game={ending.game}", "--replay", ending.replay, "--screenshot", "last.png"]
        row = json.loads(run(arcade.parent, "wine", arcade, *flags))
        ending.check(row, Image.open(arcade.parent / "last.png"))


if __name__ == "__main__":
    os.environ["CARGO_TARGET_DIR"] = str(CHECKOUT / "target/projects")
    export = [PIXHOP, "export", "desktop", "--target", "windows"]
    with tempfile.TemporaryDirectory() as name, display():
        scratch = Path(name)
        run(make_probe(PIXHOP, scratch, CHECKOUT), *export)
        unzip(scratch / "probe/dist/windows.zip", scratch / "My Games/probe é")
        run(CHECKOUT, *export, "-p", "pixhop-games", "--example", "arcade", "--out", scratch / "arcade")
        checks = [
            (it_has_an_icon_and_needs_no_console_and_no_runtime, "My Games/probe é/probe.exe"),
            (the_stored_replays_end_the_same, "arcade/arcade.exe"),
            (a_window_takes_keys_is_heard_and_saves, "My Games/probe é/probe.exe"),
            (a_panic_or_a_start_up_error_shows_in_a_box, "My Games/probe é/probe.exe"),
        ]
        try:
            start_wine(scratch)
            for check, program in checks:
                check(scratch / program)
                print(f"ok: {check.__name__.replace('_', ' ')}")
        finally:
            subprocess.run(["wineserver", "--kill"])
    print(f"wine: {len(checks)} passed, 0 failed")
