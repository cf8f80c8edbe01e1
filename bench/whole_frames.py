#!/usr/bin/env python3
"""Whole frames of 10,000 sprites in a window and in Chromium, there beside drawImage: whole_frames.py PIXHOP."""

import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parent.parent / ".ci"))
from chromium import FRAME_TIMER, Tab, chromium, host  # noqa: E402
from desktop import display, window  # noqa: E402
from in_window import share_of_a_core  # noqa: E402
from playwright.sync_api import Browser  # noqa: E402
from projects import CHECKOUT, run  # noqa: E402
from scenes import blob  # noqa: E402

SIZE = (1280, 720)
SECONDS = 5
GAME = """
use pixhop::prelude::*;

struct Swarm(Group);

impl Game for Swarm {
    fn update(&mut self, tick: &mut Tick) {
        self.0.update(tick);
        for sprite in &mut self.0 {
            sprite.wrap_in(tick.screen());
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::SKY);
        canvas.draw(&self.0);
    }
}

fn main() {
    App::new("Swarm").size(1280, 720).run(|setup| {
        let image = setup.image("dot.png")?;
        let mut rng = setup.rng();
        let mut sprites = Group::new();
        for _ in 0..10_000 {
            let velocity = rng.point_in((-240, -240, 480, 480));
            sprites.add(Sprite::new(image).at(rng.point_in(setup.screen())).moving(velocity));
        }
        Ok(Swarm(sprites))
    });
}
"""
# Whole pixels and an opaque canvas are drawImage's quickest way. Reading a pixel back makes the browser do the drawing
# within the frame, where it can be timed.
PAGE = """<link rel="icon" href="data:,">
<body style="margin:0"><canvas width="1280" height="720"></canvas><script type="module">
    const context = document.querySelector("canvas").getContext("2d", {alpha: false});
    const image = await createImageBitmap(await (await fetch("dot.png")).blob());
    const speed = () => Math.random() * 8 - 4;
    const sprites = Array.from({length: 10000}, () => [Math.random() * 1312, Math.random() * 752, speed(), speed()]);
    const frame = () => {
        context.fillStyle = "#8ed2f0";
        context.fillRect(0, 0, 1280, 720);
        for (const sprite of sprites) {
            sprite[0] = (sprite[0] + sprite[2] + 1312) % 1312;
            sprite[1] = (sprite[1] + sprite[3] + 752) % 752;
            context.drawImage(image, (sprite[0] | 0) - 32, (sprite[1] | 0) - 32);
        }
        if (location.search) context.getImageData(0, 0, 1, 1);
        requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
</script>"""


def watch(browser: Browser, address: str) -> tuple[float, float]:
    """Frames a second, and the milliseconds that the page's own code takes for each."""
    with Tab(browser, SIZE, FRAME_TIMER) as tab:
        tab.page.goto(address)
        tab.page.keyboard.press("Enter")
        tab.page.wait_for_timeout(2000)
        tab.page.evaluate("frames = []")
        tab.page.wait_for_timeout(SECONDS * 1000)
        frames = tab.page.evaluate("frames")
    return (len(frames) - 1) * 1000 / (frames[-1][0] - frames[0][0]), statistics.mean(work for _, work in frames)


if __name__ == "__main__":
    pixhop = Path(sys.argv[1]).resolve()
    target = CHECKOUT / "target/projects"
    os.environ["CARGO_TARGET_DIR"] = str(target)
    with tempfile.TemporaryDirectory() as scratch:
        run(Path(scratch), pixhop, "new", "swarm", "--engine", CHECKOUT)
        project = Path(scratch) / "swarm"
        (project / "src/main.rs").write_text(GAME)
        dot = blob(random.Random(1), 32, 32)
        dot.save(project / "assets/dot.png")
        run(project, "cargo", "build", "--release", "--quiet")
        run(project, pixhop, "export", "web")
        (project / "dist/web/peer.html").write_text(PAGE)
        dot.save(project / "dist/web/dot.png")

        os.chdir(project)
        with display(), window(target / "release/swarm") as game:
            time.sleep(1)
            print(f"in a window: {share_of_a_core(game) / 60 * 1e3:.1f} ms of work a frame, on all threads together")
        with host(project / "dist/web") as site, chromium() as opened:
            rate, work = watch(opened, site)
            print(f"in Chromium: {rate:.0f} frames a second, {work:.1f} ms a frame")
            rate, work = watch(opened, f"{site}/peer.html")[0], watch(opened, f"{site}/peer.html?timed")[1]
            print(f"drawImage: {rate:.0f} frames a second, {work:.1f} ms a frame")
