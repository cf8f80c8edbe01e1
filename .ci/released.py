#!/usr/bin/env python3
"""Builds and runs the gallery and the templates of each commit in .ci/releases, with today's engine."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from engine import CHECKOUT, Engine

LISTING = "crates/pixhop/api.txt"
TEMPLATES = "crates/pixhop-cli/templates"


def as_a_program_sees(line: str) -> str:
    """Leaves out the names of arguments and the shape of private fields, on which no program can depend."""
    # A program that names no type gets the default one. Building the release's programs checks that it still does.
    line = line.replace("Tween<T = f64>", "Tween").replace("value(&self) -> T", "value(&self) -> f64")
    if " fn " in line:
        return re.sub(r"(\w+|\([\w, ]+\)): (?=.*\))", "", line)
    return line.replace("(/* private fields */);", " { /* private fields */ }")


def check_listing(release: Path) -> None:
    """A quick look for what has gone from the API. cargo-semver-checks, in .ci/slow, looks further."""
    today = {as_a_program_sees(line) for line in (CHECKOUT / LISTING).read_text().splitlines()}
    # A line that lists a type's traits is rewritten when one is added.
    lines = [line for line in (release / LISTING).read_text().splitlines() if not line.startswith("    is ")]
    gone = [line for line in lines if as_a_program_sees(line) not in today]
    assert not gone, f"these have gone from {LISTING}: {gone}"


def build_and_run(engine: Engine, project: Path, source: Path, options: list[str], args: list[str]) -> str:
    program = project / "program"
    environment = os.environ | {"CARGO_MANIFEST_DIR": str(project)}
    subprocess.run([*engine.rustc_for_a_game(), *options, source, "-o", program], check=True, env=environment)
    return subprocess.check_output([program, *args], cwd=project, env=environment, text=True)


def check_programs(engine: Engine, release: Path) -> int:
    """Returns how many there are."""
    options = ["-Cstrip=debuginfo"]
    examples = sorted(release.glob("gallery/examples/*.rs"))
    for example in examples:
        row = build_and_run(engine, release / "gallery", example, options, ["--headless", "--ticks=9", "--fps=60"])
        assert '"tick":9' in row, example.name
    templates = sorted(release.glob(f"{TEMPLATES}/*/src/main.rs"))
    for template in templates:
        report = build_and_run(engine, template.parent.parent, template, [*options, "--test"], [])
        assert " 0 passed" not in report, template
    assert examples and templates
    return len(examples) + len(templates)


if __name__ == "__main__":
    built = Engine()
    for commit in (CHECKOUT / ".ci/releases").read_text().split():
        if subprocess.run(["git", "cat-file", "-e", commit], cwd=CHECKOUT, capture_output=True).returncode != 0:
            print(f"skipped: this checkout's history does not reach {commit}")
            continue
        with tempfile.TemporaryDirectory() as folder:
            archive = subprocess.check_output(["git", "archive", commit, "gallery", TEMPLATES, LISTING], cwd=CHECKOUT)
            subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
            check_listing(Path(folder))
            print(f"release {commit}: {check_programs(built, Path(folder))} passed, 0 failed")
