#!/usr/bin/env python3
"""Fails if a layer of the pixhop crate uses one above it. The order is that of the table in ARCHITECTURE.md."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from engine import CHECKOUT, Engine

SOURCE = CHECKOUT / "crates/pixhop/src"


def layers_from_the_bottom() -> list[str]:
    layers = re.findall(r"^\| `(\w+)/` \|", (CHECKOUT / "ARCHITECTURE.md").read_text(), re.M)
    in_the_source = [path.name for path in SOURCE.iterdir() if path.name != "lib.rs"]
    assert sorted(layers) == sorted(in_the_source), f"the table has {layers}, and the source has {in_the_source}"
    return layers[::-1]


def wrong_paths(layer: str, allowed: list[str]) -> list[str]:
    """Paths that do not name a layer that is allowed. This sees the code of every platform, and tests too."""
    faults = []
    for file in sorted((SOURCE / layer).rglob("*.rs")):
        for number, line in enumerate(file.read_text().splitlines(), start=1):
            for name in re.findall(r"\bcrate::(\w*)", line.partition("//")[0]):
                if name not in allowed:
                    place = f"{file.relative_to(CHECKOUT)}:{number}"
                    faults.append(f"{place}: `crate::` must be followed by one of {', '.join(allowed)}")
    return faults


def compiles_alone(engine: Engine, layers: list[str]) -> bool:
    """A higher layer can add methods to a lower one's types, and calling those needs no path."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch) / "lib.rs"
        root.write_text("".join(f'#[path = r"{SOURCE / layer}/mod.rs"] mod {layer};\n' for layer in layers))
        options = ["--crate-type=lib", "--emit=metadata", "--cap-lints=allow", f"--out-dir={scratch}"]
        return subprocess.run([*engine.rustc_for_its_own_source(), *options, root]).returncode == 0


if __name__ == "__main__":
    order = layers_from_the_bottom()
    built = Engine()
    problems = []
    for height, current in enumerate(order, start=1):
        problems += wrong_paths(current, order[:height])
        if not problems and not compiles_alone(built, order[:height]):
            problems.append(f"{current} does not compile without the layers above it")
    print("\n".join(problems) or f"layers: {len(order)} passed, 0 failed")
    sys.exit(bool(problems))
