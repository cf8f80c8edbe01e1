#!/usr/bin/env python3
"""Times the engine beside pygame-ce and pixman on the same scenes, and checks its last frame."""

import argparse
import math
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

sys.dont_write_bytecode = True
import peers  # noqa: E402
import scenes  # noqa: E402

TOLERANCE = 4  # of 255 a channel: blend rounding may differ


def measure(scene: scenes.Scene, pixman: peers.Pixman, engine: list[str], scratch: Path) -> tuple[float, int, str]:
    """One run: the ratio to the fastest peer, the largest pixel error, and the times in words."""
    if scene.turns:
        (pygame_ms, expected), pixman_ms = peers.run_pygame_turning(scene), math.inf
    else:
        pygame_ms = min(peers.time_pygame(scene).values())
        pixman_ms, expected = pixman.run(scene)
    picture = scratch / "last.png"
    picture.unlink(missing_ok=True)
    ms = float(subprocess.check_output([*engine, scene.write(scratch), picture], text=True).split()[-1])
    errors = np.abs(np.array(Image.open(picture).convert("RGB"), int) - expected)
    # pygame rounds the sizes and places of turned sprites, so their edges differ by a pixel or two.
    error = int(np.percentile(errors, 75) if scene.turns else errors.max())
    times = f"pygame-ce {pygame_ms:6.2f} ms  pixman {pixman_ms:6.2f} ms  engine {ms:7.3f} ms"
    return min(pygame_ms, pixman_ms) / ms, error, times


def compare(chosen: list[scenes.Scene], engine: list[str], judges_speed: bool) -> bool:
    """Prints a row a scene. True if every frame is right and, if speed is judged, every target is met."""
    short = []
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        pixman = peers.Pixman(scratch)
        for scene in chosen:
            runs = sorted(measure(scene, pixman, engine, scratch) for _ in range(3))
            (ratio, _, times), error = runs[1], max(run[1] for run in runs)
            print(f"{scene.name:18} {times}  {ratio:5.1f}x (target {scene.target:g}x)  pixel error {error}")
            if error > TOLERANCE:
                short.append(f"{scene.name} wrong picture")
            elif judges_speed and ratio < scene.target:
                short.append(f"{scene.name} {ratio:.1f}x/{scene.target:g}x")
    print("short: " + ", ".join(short) if short else "every target met" if judges_speed else "every picture right")
    return not short


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", type=shlex.split, required=True, help="command that takes SCENE.json OUT.png")
    parser.add_argument("--picture-only", action="store_true", help="fail on a wrong picture, but not on a slow one")
    parser.add_argument("names", nargs="*", help="scenes to run (default: all)")
    args = parser.parse_args()
    known = {scene.name: scene for scene in scenes.standard()}
    if unknown := set(args.names) - set(known):
        parser.error(f"no scene {', '.join(sorted(unknown))}; there are {', '.join(known)}")
    sys.exit(not compare([known[name] for name in args.names or known], args.engine, not args.picture_only))
