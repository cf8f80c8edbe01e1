#!/usr/bin/env python3
"""Times `pixhop check` on a level with two lifts and 20 coins, and on ten of it in a row: solver.py PIXHOP [OLDER].

With an older build of the command, it times that on the short level too.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TILESET = Path(__file__).resolve().parent.parent / "crates/pixhop/tests/fixtures/tiles.png"
WIDTH, HEIGHT = 200, 30
# A last wall of this many tiles can be jumped, and one of this many cannot.
OPEN, BLOCKED = 3, 4
ROUNDS = 3


def thing(role: str, x: int, y: int, width: int = 16, properties: str = "") -> str:
    return f'<object class="{role}" x="{x * 16}" y="{y * 16}" width="{width}" height="16">{properties}</object>'


def level(last_wall: int, copies: int) -> str:
    rng = random.Random(1)
    part = {(x, y) for x in range(WIDTH) for y in (28, 29) if not (60 <= x < 74 or 130 <= x < 144)}
    part |= {(x, 27 - y) for x in range(10, 180, 16) for y in range(rng.randint(1, 3)) if (x, 28) in part}
    for x in [*range(12, 50, 9), *range(80, 120, 9), *range(150, 170, 9)]:
        part |= {(x + along + 2 * tier, 25 - 3 * tier) for tier in range(rng.randint(1, 4)) for along in range(3)}
    moves = '<properties><property name="dx" value="190"/><property name="speed" value="{}"/></properties>'
    width = WIDTH * copies
    solid = {(width - 8, 27 - y) for y in range(last_wall)}
    objects = ['<object name="player" x="24" y="448"/>', thing("goal", width - 2, 27)]
    for left in range(0, width, WIDTH):
        solid |= {(left + x, y) for x, y in part}
        for x, speed in ((60, 40), (130, 55)):
            objects.append(thing("moving_platform", left + x, 28, 32, moves.format(speed)))
        objects += [thing("collectible", left + x, 24) for x in range(5, 185, 9)]
    cells = ",".join(str(int((x, y) in solid)) for y in range(HEIGHT) for x in range(width))
    return f"""<map width="{width}" height="{HEIGHT}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="8" tileheight="8" margin="1" tilerendersize="grid">
        <image source="{TILESET}"/></tileset>
        <layer name="solid"><data encoding="csv">{cells}</data></layer>
        <objectgroup>{"".join(objects)}</objectgroup></map>"""


def measure(pixhop: str, path: Path, last_wall: int) -> tuple[float, float]:
    """The least seconds of a few rounds, and the megabytes."""
    results = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        process = subprocess.Popen([pixhop, "check", str(path)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        results.append((time.perf_counter() - start, usage.ru_maxrss / 1024))
        assert os.waitstatus_to_exitcode(status) == (0 if last_wall == OPEN else 1), "the verdict is wrong"
    return min(results)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        short, long = Path(folder) / "short.tmx", Path(folder) / "long.tmx"
        for name, wall in (("open", OPEN), ("blocked", BLOCKED)):
            short.write_text(level(wall, 1))
            long.write_text(level(wall, 10))
            seconds, megabytes = measure(sys.argv[1], short, wall)
            print(f"{name}: {seconds:.2f} s, {megabytes:.0f} MB")
            long_seconds, long_megabytes = measure(sys.argv[1], long, wall)
            ratios = f"{long_seconds / seconds:.1f} times the time, {long_megabytes / megabytes:.1f} times the memory"
            print(f"  ten times as long: {ratios}")
            for older in sys.argv[2:]:
                print(f"  the older build: {measure(older, short, wall)[0] / seconds:.1f} times the time")
