#!/usr/bin/env python3
"""Times `pixhop check` on 200 by 30 tiles with two lifts and 20 coins, open and blocked: solver.py PIXHOP."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TILESET = Path(__file__).resolve().parent.parent / "crates/pixhop/tests/fixtures/tiles.png"
WIDTH, HEIGHT = 200, 30


def thing(role: str, x: int, y: int, width: int = 16, properties: str = "") -> str:
    return f'<object class="{role}" x="{x * 16}" y="{y * 16}" width="{width}" height="16">{properties}</object>'


def level(last_wall: int) -> str:
    rng = random.Random(1)
    solid = {(x, y) for x in range(WIDTH) for y in (28, 29) if not (60 <= x < 74 or 130 <= x < 144)}
    solid |= {(x, 27 - y) for x in range(10, 180, 16) for y in range(rng.randint(1, 3)) if (x, 28) in solid}
    for x in [*range(12, 50, 9), *range(80, 120, 9), *range(150, 170, 9)]:
        solid |= {(x + along + 2 * tier, 25 - 3 * tier) for tier in range(rng.randint(1, 4)) for along in range(3)}
    solid |= {(192, 27 - y) for y in range(last_wall)}
    moves = '<properties><property name="dx" value="190"/><property name="speed" value="{}"/></properties>'
    objects = [thing("moving_platform", x, 28, 32, moves.format(speed)) for x, speed in ((60, 40), (130, 55))]
    objects += [thing("collectible", x, 24) for x in range(5, 185, 9)]
    objects += ['<object name="player" x="24" y="448"/>', thing("goal", 198, 27)]
    cells = ",".join(str(int((x, y) in solid)) for y in range(HEIGHT) for x in range(WIDTH))
    return f"""<map width="{WIDTH}" height="{HEIGHT}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="8" tileheight="8" margin="1" tilerendersize="grid">
        <image source="{TILESET}"/></tileset>
        <layer name="solid"><data encoding="csv">{cells}</data></layer>
        <objectgroup>{"".join(objects)}</objectgroup></map>"""


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for wall in (3, 4):
            path = Path(folder) / "level.tmx"
            path.write_text(level(wall))
            start = time.perf_counter()
            process = subprocess.Popen([sys.argv[1], "check", str(path), "--json", *sys.argv[2:]])
            usage = os.wait4(process.pid, 0)[2]
            print(f"a last wall of {wall} tiles: {time.perf_counter() - start:.2f} s, {usage.ru_maxrss // 1024} MB")
