//! Run and jump to the burrow. The levels are Tiled maps: open one in Tiled, and save it while the game runs.

use std::ops::Range;

use pixhop::prelude::*;

/// Add a map here, and `cargo test` proves that it can be finished.
const LEVELS: [&str; 2] = ["level1.tmx", "level2.tmx"];

// The rabbit's sheet is a grid of cells, which count along the rows from 0.
const RABBIT_CELL: (u32, u32) = (44, 55);
const RUN_CELLS: Range<usize> = 0..7;
const IDLE_CELLS: Range<usize> = 7..11;
const JUMP_CELL: usize = 11;
const FALL_CELL: usize = 12;
const CLIMB_CELLS: Range<usize> = 14..16;
const CHEER_CELLS: Range<usize> = 16..18;
/// A rabbit that stays in one place shows each frame for this long.
const FRAME_SECONDS: f64 = 0.25;
/// A moving rabbit shows a new frame each time it has travelled this many pixels.
const STRIDE: f64 = 18.0;

// The screen shakes when the hero dies.
const SHAKE_PIXELS: f64 = 8.0;
const SHAKE_SECONDS: f64 = 0.3;

#[derive(Clone)]
struct MyGame {
    menu: PauseMenu,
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
    let frames = setup.frames("rabbit.png", RABBIT_CELL)?;
    let idle = setup.clip(&frames[IDLE_CELLS], FRAME_SECONDS);
    let run = setup.clip(&frames[RUN_CELLS], STRIDE).by_distance();
    let mut poses = Poses::new(idle, run);
    poses.jump = frames[JUMP_CELL].into();
    poses.fall = frames[FALL_CELL].into();
    poses.climb = setup.clip(&frames[CLIMB_CELLS], STRIDE).by_distance();
    poses.cheer = setup.clip(&frames[CHEER_CELLS], FRAME_SECONDS);
    stage.dress_player(poses);
    Ok(stage)
}

impl MyGame {
    /// Runs at the start, and again for each `tick.restart()`. `cargo run -- --set level=2` starts further on.
    fn new(setup: &mut Setup) -> Result<Self> {
        let level = setup.setting("level").unwrap_or(1).clamp(1, LEVELS.len());
        Ok(Self {
            menu: PauseMenu::new(setup),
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

fn text_style(size: u32) -> TextStyle {
    TextStyle::new(size).outlined(Color::BLACK).anchored(Anchor::CENTER)
}

impl Game for MyGame {
    fn update(&mut self, tick: &mut Tick) {
        if self.menu.update(tick) {
            return;
        }
        if self.on_title {
            if tick.input.pressed("confirm") || tick.input.pressed(Key::MouseLeft) {
                self.on_title = false;
            }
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
            tick.shake(SHAKE_PIXELS, SHAKE_SECONDS);
        }
        self.best = self.best.max(self.coins());
        tick.save_highest("best", self.best);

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
        self.stage.draw_world(canvas);
        let scores = format!("Level {}   ★ {}   Best {}", self.level, self.coins(), self.best);
        canvas.text(scores, (16, 12), text_style(24).anchored(Anchor::TOP_LEFT));
        if self.on_title {
            canvas.text("{{title}}", (480, 170), text_style(84));
            // A hint names the buttons of whatever the player is holding.
            let hint = canvas.input().hint("{left} {right} run    {jump} jump    {up} {down} climb\n\nPress {confirm}");
            canvas.text(hint, (480, 280), text_style(24));
        } else if self.status().state == State::Won {
            canvas.text("Home at last!", (480, 170), text_style(84));
            canvas.text(canvas.input().hint("Press {confirm}"), (480, 250), text_style(24));
        }
        canvas.draw(&self.menu);
    }

    fn status(&self) -> Status {
        self.stage.status().level(self.level as u32).score(self.coins())
    }

    /// Lets the stage follow a map that was saved while the game runs.
    fn reload(&mut self, setup: &mut Setup) -> Result<()> {
        self.stage.reload(setup)
    }

    /// This makes the rewind in F3's overlay quick.
    fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(self.clone()))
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
