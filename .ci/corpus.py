#!/usr/bin/env python3
"""Checks the command against a corpus of other people's files: corpus.py CORPUS PIXHOP."""

import csv
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CORPUS, PIXHOP = Path(sys.argv[1]), sys.argv[2]


def wrong_files(rows: list[dict[str, str]]) -> list[str]:
    """Runs the corpus's own check."""
    report = subprocess.run([sys.executable, CORPUS / "check.py", PIXHOP], capture_output=True, text=True).stdout
    print(report, end="")
    *faults, total = report.splitlines()
    assert total == f"{len(rows) - len(faults)} passed, {len(faults)} failed"
    return faults


def can_be_played(path: str) -> bool:
    """Whether the hero comes to rest, jumps and runs, with no flags."""
    with tempfile.TemporaryDirectory() as name:
        replay, trace = Path(name) / "replay", Path(name) / "trace"
        replay.write_text("pixhop-replay 1\n60 +jump\n90 -jump\n130 +right\n138 -right +left\nend 150\n")
        command = [PIXHOP, "play", str(CORPUS / path), "--headless", "--replay", str(replay), "--trace", str(trace)]
        subprocess.run(command, check=True, capture_output=True)
        rows = [json.loads(line) for line in trace.read_text().splitlines()]
    xs, ys = ([row["player"][axis] for row in rows] for axis in "xy")
    return bool(rows[129]["deaths"] == 0 and ys[50] == ys[59] > min(ys[60:90]) and len(set(xs[130:])) > 5)


def rooms_out_of_reach(path: str) -> list[str]:
    """Finds a way into each level of an LDtk project with a goal there in a copy, and walks it in the original."""
    faults = []
    with tempfile.TemporaryDirectory() as name:
        copy = shutil.copytree((CORPUS / path).parent, Path(name) / "copy") / Path(path).name
        text, proof = copy.read_text(), str(Path(name) / "proof")
        for index, level in enumerate(json.loads(text)["levels"]):
            project = json.loads(text)
            entities = project["levels"][index]["layerInstances"][0]["entityInstances"]
            goal = {"__identifier": "Goal", "__pivot": [0.5, 0.5], "px": entities[0]["px"], "width": 48, "height": 48}
            entities.append(goal)
            copy.write_text(json.dumps(project))
            subprocess.run([PIXHOP, "check", str(copy), "--proof", proof], check=True, capture_output=True)
            # The copy is won on the last tick, and the original is not.
            lines = [line for line in Path(proof).read_text().splitlines() if not line.startswith("check")]
            Path(proof).write_text("\n".join(lines))
            command = [PIXHOP, "play", str(CORPUS / path), "--headless", "--replay", proof]
            last = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
            if (last["level"], last["state"], last["deaths"]) != (index + 1, "playing", 0):
                faults.append(f"{path}: the level {level['identifier']} cannot be walked to")
    return faults


if __name__ == "__main__":
    with open(CORPUS / "MANIFEST.tsv") as manifest:
        listed = list(csv.DictReader(manifest, delimiter="\t"))
    platformers = [row["path"] for row in listed if "side-view-platformer" in row["features"]]
    problems = wrong_files(listed) + [f"{path}: cannot be played" for path in platformers if not can_be_played(path)]
    worlds = [row["path"] for row in listed if Path(row["path"]).match("Typical_*.ldtk")]
    assert worlds
    for world in worlds:
        problems += rooms_out_of_reach(world)
    print("\n".join(problems) or f"nothing differs, {len(platformers)} platformers play, and {len(worlds)} worlds join")
    sys.exit(bool(problems))
