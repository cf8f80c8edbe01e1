#!/usr/bin/env python3
"""What five minutes of music cost beyond none at all, on the desktop and in Chromium: music.py PIXHOP. Needs ffmpeg."""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / ".ci"))
from chromium import Tab, chromium, host
from projects import CHECKOUT, run

TUNE = "assets/tune"
RUNS = 11
SECONDS_HEARD_IN_THE_BROWSER = 3
GAME = """
use pixhop::prelude::*;

struct Tune(Option<Sound>);

impl Game for Tune {
    fn update(&mut self, tick: &mut Tick) {
        tick.set_music(self.0, 0.0);
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn main() {
    let app = App::new("Tune");
    let start = |setup: &mut Setup| Ok(Tune(setup.sound("tune").ok()));
    if cfg!(target_arch = "wasm32") {
        return app.run(start);
    }
    let began = std::time::Instant::now();
    let mut run = app.start(start).unwrap();
    while run.game.0.is_some() && run.listen(1).iter().all(|[left, _]| *left == 0.0) {}
    println!("{}", began.elapsed().as_secs_f64() * 1000.0);
    for _ in 0..310 {
        run.listen(60);
    }
    print!("{}", std::fs::read_to_string("/proc/self/status").unwrap());
}
"""
# The start is timed from when the program has been made ready to when it has run its first tick.
WATCHER = """for (const name of ["instantiate", "instantiateStreaming"]) {
        const make = WebAssembly[name];
        WebAssembly[name] = async (...given) => {
            const made = await make(...given);
            memory = (made.instance ?? made).exports.memory; began = performance.now(); return made } }
    const log = console.log; console.log = (text) => { window.took ??= performance.now() - began; log(text) };
    peak = 0; const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
        peak = Math.max(peak, ...this.buffer.getChannelData(0)); start.call(this, when) }"""


def on_the_desktop(project: Path) -> tuple[float, float]:
    """The milliseconds to the first sound, and the most bytes held while all of it plays."""
    outputs = [run(project, "cargo", "run", "--release", "--quiet").split() for _ in range(RUNS)]
    kilobytes = max(int(words[words.index("VmHWM:") + 1]) for words in outputs)
    return statistics.median(float(words[0]) for words in outputs), kilobytes * 1024


def in_the_browser(project: Path) -> tuple[float, float]:
    subprocess.run([PIXHOP, "export", "web"], cwd=project, check=True, capture_output=True)
    times, sizes = [], []
    with host(project / "dist/web") as site, chromium() as browser:
        for _ in range(RUNS):
            with Tab(browser, (640, 360), WATCHER) as tab:
                tab.open(f"{site}/?trace")
                tab.page.keyboard.press("Enter")
                tab.wait_for_ticks(SECONDS_HEARD_IN_THE_BROWSER * 60)
                assert (tab.page.evaluate("peak") > 0) == (project / TUNE).exists(), "only music is to be heard"
                times.append(tab.page.evaluate("took"))
                sizes.append(tab.page.evaluate("memory.buffer.byteLength"))
    return statistics.median(times), max(sizes)


def compare(project: Path, kind: str) -> None:
    tune = project / TUNE
    tune.unlink(missing_ok=True)
    silent = [on_the_desktop(project), in_the_browser(project)]
    noise = "anoisesrc=color=pink:sample_rate=44100:seed=1:duration=300"
    run(project, "ffmpeg", "-v", "error", "-f", "lavfi", "-i", noise, "-ac", 2, "-b:a", "160k", "-f", kind, tune)
    playing = [on_the_desktop(project), in_the_browser(project)]
    size = tune.stat().st_size
    for place, (base_time, base), (time, held) in zip(["desktop", "browser"], silent, playing, strict=True):
        start = f"the game starts in {time:.0f} ms, and in {base_time:.0f} with no music"
        print(f"{kind}, {size / 1e6:.1f} MB, {place}: {start}; {(held - base - size) / 1e6:.1f} MB beyond the file")


if __name__ == "__main__":
    PIXHOP = Path(sys.argv[1]).resolve()
    os.environ["CARGO_TARGET_DIR"] = str(CHECKOUT / "target/projects")
    with tempfile.TemporaryDirectory() as scratch:
        run(Path(scratch), PIXHOP, "new", "tune", "--engine", CHECKOUT)
        folder = Path(scratch) / "tune"
        manifest = folder / "Cargo.toml"
        manifest.write_text(manifest.read_text().replace("features = []", 'features = ["ogg", "mp3"]'))
        (folder / "src/main.rs").write_text(GAME)
        for extension in ("ogg", "mp3"):
            compare(folder, extension)
