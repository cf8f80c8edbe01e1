#!/usr/bin/env python3
"""Makes each template outside the checkout, and tests, lints and exports it: projects.py PIXHOP SITE [--desktop]."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
import zipfile
from pathlib import Path

TEMPLATES = ["blank", "platformer", "topdown", "metroidvania", "survivors", "endless"]
MAPS = {"tiled": "level1.tmx", "ldtk": "game.ldtk"}
TITLE = 'It\'s "x" <script>alert(1) {{name}} & \\'
CHECKOUT = Path(__file__).resolve().parent.parent


def run(folder: Path, *command: object) -> str:
    return subprocess.check_output([str(word) for word in command], cwd=folder, text=True)


def lint_and_test(project: Path) -> str:
    # Clippy as the project's compiler, since `cargo clippy` would go through every dependency once more.
    settings = ["RUSTC_WORKSPACE_WRAPPER=clippy-driver", "CLIPPY_ARGS=-Dwarnings", "CARGO_PROFILE_DEV_OPT_LEVEL=0"]
    return run(project, "env", *settings, "cargo", "test", "--quiet")


def unzip(archive: Path, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with zipfile.ZipFile(archive) as opened:
        for entry in opened.infolist():
            os.chmod(opened.extract(entry, folder), entry.external_attr >> 16)


def check_desktop_export(pixhop: Path, project: Path) -> None:
    # Optimising every dependency once more would take minutes, and is not what is checked.
    run(project, "env", "CARGO_PROFILE_RELEASE_OPT_LEVEL=0", pixhop, "export", "desktop")
    unzip(project / "dist/desktop.zip", project.parent / "unpacked")
    assert '"tick":5' in run(Path("/"), project.parent / "unpacked" / project.name, "--headless", "--ticks", 5)


def check_serving(pixhop: Path, project: Path) -> None:
    command = [str(pixhop), "export", "web", "--serve", "--port", "0"]
    with subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(line for line in server.stdout or [] if line.startswith("http://127.0.0.1:")).strip()
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert direct.open(address).read() == (project / "dist/web/index.html").read_bytes()
            assert direct.open(f"{address}game.wasm?v=1").headers["Content-Type"] == "application/wasm"
        finally:
            server.kill()


def apply_edit(program: str, edit: str) -> str:
    """Follows one of the tutorial's diff blocks, which must fit the program in exactly one place."""
    lines = edit.splitlines()
    assert all(line[:1] in " +-" for line in lines), f"a line of this edit has no space, + or - in front:\n{edit}"
    before = "\n" + "".join(f"{line[1:]}\n" for line in lines if not line.startswith("+"))
    after = "\n" + "".join(f"{line[1:]}\n" for line in lines if not line.startswith("-"))
    assert program.count(before) == 1, f"this edit fits in {program.count(before)} places:\n{edit}"
    return program.replace(before, after)


def check_tutorial(pixhop: Path, scratch: Path) -> None:
    """Its edits must turn its first program into the whole one that it prints, which must pass its tests."""
    tutorial = (CHECKOUT / "docs/tutorial.md").read_text()
    program, whole, tests = re.findall(r"```rust.*?\n(.*?)```", tutorial, re.S)
    for edit in re.findall(r"```diff\n(.*?)```", tutorial, re.S):
        program = apply_edit(program, edit)
    assert program == whole, f"the tutorial's edits give another program than the one that it prints:\n{program}"
    run(scratch, pixhop, "new", "hop", "--engine", scratch / TITLE / "engine")
    (scratch / "hop/src/main.rs").write_text(program + tests)
    assert " 2 passed" in lint_and_test(scratch / "hop")


def make_probe(pixhop: Path, scratch: Path, engine: Path) -> Path:
    run(scratch, pixhop, "new", "probe", "--engine", engine)
    shutil.copyfile(CHECKOUT / ".ci/probe.rs", scratch / "probe/src/main.rs")
    return scratch / "probe"


def check_probe(pixhop: Path, site: Path, scratch: Path) -> None:
    probe = make_probe(pixhop, scratch, scratch / TITLE / "engine")
    run(probe, "cargo", "fmt", "--check")
    lint_and_test(probe)
    run(probe, pixhop, "export", "web")
    unzip(probe / "dist/web.zip", site / "probe")


def check_games_without_code(pixhop: Path, site: Path, scratch: Path, exports_to_desktop: bool) -> None:
    in_a_new_cache = ["env", f"XDG_CACHE_HOME={scratch / 'cache'}"]
    run(scratch, *in_a_new_cache, pixhop, "export", "studio")
    unzip(scratch / "dist/studio.zip", site / "studio")
    for template, start in MAPS.items():
        run(scratch, pixhop, "new", f"{template}/{TITLE}", "--template", template)
        project = scratch / template / TITLE
        # The player has been kept, so this needs no Cargo.
        run(project, *in_a_new_cache, "PATH=", pixhop, "export", "web", start)
        unzip(project / "dist/web.zip", site / template)
        run(project, pixhop, "check", start, "--proof", site / template / "win.replay")
        print(f"ok: the {template} template")
    if exports_to_desktop:
        run(project, *in_a_new_cache, "CARGO_PROFILE_RELEASE_OPT_LEVEL=0", pixhop, "export", "desktop", start)
        unzip(project / "dist/desktop.zip", scratch / "unpacked")
        [program] = [path for path in (scratch / "unpacked").iterdir() if path.is_file()]
        assert '"state":"won"' in run(Path("/"), program, "--headless", "--replay", site / template / "win.replay")


def check_projects(pixhop: Path, site: Path, scratch: Path, exports_to_desktop: bool) -> None:
    for template in TEMPLATES:
        # The others share the first one's copy of the engine, so that it is built once.
        name, engine = (TITLE, []) if template == "blank" else (template, ["--engine", scratch / TITLE / "engine"])
        run(scratch, pixhop, "new", name, "--template", template, *engine)
        project = scratch / name
        # As an editor on Windows may save it.
        for level in project.glob("assets/level2.tmx"):
            level.write_text(level.read_text(), encoding="utf-16")
        run(project, "cargo", "fmt", "--check")
        assert " 0 passed" not in lint_and_test(project)
        run(project, pixhop, "export", "web")
        unzip(project / "dist/web.zip", site / template)
        print(f"ok: the {template} template")
    check_tutorial(pixhop, scratch)
    check_probe(pixhop, site, scratch)
    if exports_to_desktop:
        check_desktop_export(pixhop, project)
    check_serving(pixhop, project)
    run(project, pixhop, "export", "web", "--single-file")
    unzip(project / "dist/single-file.zip", site / "single-file")
    run(CHECKOUT, pixhop, "export", "web", "-p", "pixhop-games", "--example", "arcade", "--out", site / "arcade")
    check_games_without_code(pixhop, site, scratch, exports_to_desktop)


if __name__ == "__main__":
    os.environ["CARGO_TARGET_DIR"] = str(CHECKOUT / "target/projects")
    with tempfile.TemporaryDirectory() as temporary:
        check_projects(
            Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), Path(temporary), "--desktop" in sys.argv
        )
    print(f"projects: {len(TEMPLATES) + len(MAPS)} passed, 0 failed")
