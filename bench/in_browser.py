#!/usr/bin/env python3
"""Frames a second of an exported game in Chromium while its hero runs and jumps: in_browser.py dist/web."""

import gzip
import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / ".ci"))
from chromium import FRAME_TIMER, Tab, chromium, host

SECONDS = 6

folder = Path(sys.argv[1])
with host(folder) as site, chromium() as browser:
    for size in [(960, 540), (1280, 720)]:
        with Tab(browser, size, FRAME_TIMER) as tab:
            tab.page.goto(site)
            tab.page.wait_for_selector("#loading", state="hidden")
            tab.page.keyboard.press("Enter")
            tab.page.keyboard.down("ArrowRight")
            for _ in range(SECONDS * 2 + 2):
                tab.page.keyboard.press("Space", delay=500)
            frames = tab.page.evaluate("frames")[60:]
        rate = (len(frames) - 1) * 1000 / (frames[-1][0] - frames[0][0])
        work = statistics.mean(milliseconds for _, milliseconds in frames)
        print(f"{size[0]}x{size[1]}: {rate:.1f} frames a second, {work:.1f} ms of work a frame")
print(f"game.wasm: {len(gzip.compress((folder / 'game.wasm').read_bytes())) / 1000:.0f} KB gzipped")
