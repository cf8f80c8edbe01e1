//! Run and jump to the burrow. The levels are Tiled maps: open one in Tiled, and save it while the game runs.

use pixhop::prelude::*;

/// Add a map here, and `cargo test` proves that it can be finished.
const LEVELS: [&str; 2] = ["level1.tmx", "level2.tmx"];

struct MyGame {
    /// Plays a map by the classes of its tiles and objects: solid, hazard, enemy, collectible, goal and so on.
    stage: Stage,
    level: usize,
    /// Coins from the levels before this one.
    carried: i64,
    best: i64,
    on_title: bool,
    jump: Sound,
    ding: Sound,
    ouch: Sound,
}

fn load_stage(setup: &mut Setup, path: &str) -> Result<Stage> {
    let level = setup.level(path)?;
    let mut stage = Stage::new(setup, &level)?;
    // The sheet's cells are 44 by 55 pixels. The run shows a new frame for each 18 pixels travelled.
    let frames = setup.frames("rabbit.png", (44, 55))?;
    let mut poses = Poses::new(setup.clip(&frames[7..11], 0.25), setup.clip(&frames[0..7], 18.0).by_distance());
    poses.jump = frames[11].into();
    poses.fall = frames[12].into();
    poses.climb = setup.clip(&frames[14..16], 18.0).by_distance();
    poses.cheer = setup.clip(&frames[16..18], 0.25);
    stage.dress_player(poses);
    Ok(stage)
}

impl MyGame {
    /// Runs at the start, and again for each `tick.restart()`. `cargo run -- --set level=2` starts further on.
    fn new(setup: &mut Setup) -> Result<Self> {
        let level = setup.setting("level").unwrap_or(1).clamp(1, LEVELS.len());
        Ok(Self {
            stage: load_stage(setup, LEVELS[level - 1])?,
            level,
            carried: setup.setting("coins").unwrap_or(0),
            best: setup.saved("best").unwrap_or(0),
            on_title: setup.on_title(),
            jump: setup.synth(&[Synth::slide(Wave::Square, 260.0, 620.0, 0.14).volume(0.08)]),
            ding: setup.synth(&[Synth::notes(Wave::Square, "B5 E6 -", 0.06).volume(0.1)]),
            ouch: setup.synth(&[Synth::slide(Wave::Noise, 3000.0, 200.0, 0.3)]),
        })
    }

    fn coins(&self) -> i64 {
        self.carried + self.stage.status().score
    }
}

impl Game for MyGame {
    fn update(&mut self, tick: &mut Tick) {
        if self.on_title {
            self.on_title = !tick.input.pressed("confirm") && !tick.input.pressed(Key::MouseLeft);
            return;
        }
        let happened = self.stage.step(tick.input);
        if happened.moved.jumped {
            tick.play(self.jump);
        }
        for thing in happened.touched {
            tick.play(self.ding);
            tick.burst(Burst::new(Color::YELLOW, 12, 160.0), thing.position);
        }
        if happened.died_at.is_some() {
            tick.play(self.ouch);
            tick.shake(8.0, 0.3);
        }
        self.best = self.best.max(self.coins());
        tick.save("best", self.best);

        let is_won = self.stage.status().state == State::Won;
        if is_won && self.level < LEVELS.len() {
            tick.change_setting("level", self.level + 1);
            tick.change_setting("coins", self.coins());
            tick.restart();
        } else if is_won && tick.input.pressed("confirm") {
            tick.change_setting("level", 1);
            tick.change_setting("coins", 0);
            tick.restart_on_title();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let text = |size: u32| TextStyle::new(size).outlined(Color::BLACK).anchored(Anchor::CENTER);
        self.stage.draw_world(canvas);
        let scores = format!("Level {}   ★ {}   Best {}", self.level, self.coins(), self.best);
        canvas.text(scores, (16, 12), text(24).anchored(Anchor::TOP_LEFT));
        if self.on_title {
            canvas.text("{{title}}", (480, 170), text(84));
            canvas.text("← → run    Space jump    ↑ ↓ climb\n\nPress Return, or click", (480, 280), text(24));
        } else if self.status().state == State::Won {
            canvas.text("Home at last!", (480, 170), text(84));
            canvas.text("Press Return", (480, 250), text(24));
        }
    }

    fn status(&self) -> Status {
        self.stage.status().level(self.level as u32).score(self.coins())
    }

    /// Lets the stage follow a map that was saved while the game runs.
    fn reload(&mut self, setup: &mut Setup) -> Result<()> {
        self.stage.reload(setup)
    }
}

fn app() -> App {
    App::new("{{title}}").size(960, 540)
}

fn main() {
    app().run(MyGame::new);
}

#[test]
fn the_recorded_run_wins() -> Result<()> {
    let run = app().replay("tests/play.replay", MyGame::new)?;
    assert_eq!(run.status().state, State::Won);
    Ok(())
}

#[test]
fn every_level_can_be_finished() -> Result<()> {
    for path in LEVELS {
        println!("{path}");
        Solver::new().solve(&app(), |setup| load_stage(setup, path))?.assert_solved();
    }
    Ok(())
}
