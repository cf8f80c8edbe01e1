#!/usr/bin/env python3
"""Times pygame-ce's groupcollide beside the engine's broad phase: 10,000 sprites of 16 pixels in a square of 4,000."""

import os
import random
import subprocess
import time
from pathlib import Path

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame  # noqa: E402


def pygame_ms() -> float:
    rng = random.Random(1)
    sprites = [pygame.sprite.Sprite() for _ in range(10_000)]
    for sprite in sprites:
        sprite.rect = pygame.Rect(rng.randrange(4000), rng.randrange(4000), 16, 16)
    group = pygame.sprite.Group(*sprites)
    start = time.perf_counter()
    pygame.sprite.groupcollide(group, group, False, False)
    return (time.perf_counter() - start) * 1e3


if __name__ == "__main__":
    command = ["cargo", "bench", "--quiet", "--workspace", "--bench", "pairs"]
    lines = subprocess.check_output(command, cwd=Path(__file__).parent, text=True).splitlines()
    (small, large), peer = (float(line.split()[-1]) for line in lines), pygame_ms()
    print(f"10,000: pygame-ce {peer:.0f} ms, engine {small:.2f} ms, {peer / small:.0f}x")
    print(f"100,000 at the same density: engine {large:.2f} ms, {large / small:.1f} times as long")
