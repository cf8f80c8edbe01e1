#!/usr/bin/env python3
"""Times the engine beside pygame-ce, pixman and Blend2D on the same scenes, and checks its last frame."""

import argparse
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

sys.dont_write_bytecode = True
import peers  # noqa: E402
import scenes  # noqa: E402

TOLERANCE = 4  # of 255 a channel: blend rounding may differ


class Run(NamedTuple):
    ratio: float  # against the faster of pygame-ce and pixman, which the targets are for
    error: int
    engine_ms: float
    peers_ms: dict[str, float]


def measure(
    scene: scenes.Scene, pixman: peers.Pixman, blend2d: peers.Blend2D | None, engine: list[str], scratch: Path
) -> Run:
    times = {}
    enlarged = scene.enlarged()
    if scene.turns:
        times["pygame-ce"], expected = peers.run_pygame_turning(scene)
    else:
        times["pygame-ce"] = min(peers.time_pygame(enlarged).values())
        times["pixman"], expected = pixman.run(enlarged)
    to_beat = min(times.values())
    if blend2d and not scene.turns:
        times["Blend2D"], drawn = blend2d.run(enlarged)
        assert np.abs(drawn.astype(int) - expected).max() <= TOLERANCE, "Blend2D drew something else"
    picture = scratch / "last.png"
    picture.unlink(missing_ok=True)
    ms = float(subprocess.check_output([*engine, scene.write(scratch), picture], text=True).split()[-1])
    errors = np.abs(np.array(Image.open(picture).convert("RGB"), int) - expected)
    # pygame rounds the sizes and places of turned sprites, so their edges differ by a pixel or two.
    return Run(to_beat / ms, int(np.percentile(errors, 75) if scene.turns else errors.max()), ms, times)


def compare(chosen: list[scenes.Scene], engine: list[str], judges_speed: bool) -> bool:
    """Prints a row a scene. True if every frame is right and, if speed is judged, every target is met."""
    short = []
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        pixman = peers.Pixman(scratch)
        blend2d = peers.Blend2D(scratch) if peers.Blend2D.is_installed() else None
        if not blend2d:
            print("Blend2D is not installed, so it is left out")
        for scene in chosen:
            runs = sorted(
                (measure(scene, pixman, blend2d, engine, scratch) for _ in range(3)), key=lambda run: run.ratio
            )
            middle, error = runs[1], max(run.error for run in runs)
            against_all = statistics.median(min(run.peers_ms.values()) / run.engine_ms for run in runs)
            times = "  ".join(f"{peer} {ms:6.2f} ms" for peer, ms in middle.peers_ms.items())
            ratios = f"{middle.ratio:4.1f}x (target {scene.target:g}x), {against_all:.1f}x the fastest"
            print(f"{scene.name:18} {times}  engine {middle.engine_ms:6.3f} ms  {ratios}, pixel error {error}")
            if error > TOLERANCE:
                short.append(f"{scene.name} wrong picture")
            elif judges_speed and middle.ratio < scene.target:
                short.append(f"{scene.name} {middle.ratio:.1f}x/{scene.target:g}x")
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
