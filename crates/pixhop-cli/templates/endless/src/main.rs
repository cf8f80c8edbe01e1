//! Climb for as long as you can. The ledges are made to suit the hero's jump, so change that freely.

use std::ops::Range;

use pixhop::prelude::*;

/// These get a button on a phone, and their keys can be changed.
const ACTIONS: &[&str] = &["left", "right", "jump", "confirm", "pause"];

// Lengths are in pixels, and speeds in pixels a second. A rectangle is x, y, width and height.
const HERO_START: Rect = Rect::new(186.0, 534.0, 28.0, 46.0);
const JUMP_HEIGHT: f64 = 170.0;
const JUMP_RISE_SECONDS: f64 = 0.45;
const RUN_SPEED: f64 = 240.0;
/// A springy ledge throws the hero this high.
const SPRING_HEIGHT: f64 = 340.0;
const SPRING_PITCH: f64 = 1.5;

const FLOOR: Rect = Rect::new(0.0, 580.0, 400.0, 20.0);
const LEDGE_THICKNESS: f64 = 12.0;
const LEDGE_WIDTHS: Range<f64> = 60.0..110.0;

/// The camera stays still while the hero is in here. It is so wide and deep that the view only ever rises.
const DEAD_ZONE: Rect = Rect::new(-1000.0, 240.0, 2400.0, 1e9);
/// The hero is kept in a box this much taller than the view, so that only its sides are ever in the way.
const EXTRA_HEIGHT: f64 = 10_000.0;
/// The sky moves at this share of the camera's speed.
const SKY_SPEED: f64 = 0.2;

// The rabbit's sheet is a grid of cells, which count along the rows from 0.
const RABBIT_CELL: (u32, u32) = (44, 55);
const RUN_CELLS: Range<usize> = 0..7;
const IDLE_CELLS: Range<usize> = 7..11;
const JUMP_CELL: usize = 11;
const FALL_CELL: usize = 12;
/// A rabbit that stays in one place shows each frame for this long.
const FRAME_SECONDS: f64 = 0.25;
/// A moving rabbit shows a new frame each time it has travelled this many pixels.
const STRIDE: f64 = 18.0;

// The ledges' sheet has a cell for each kind of ledge.
const LEDGE_CELL: (u32, u32) = (100, 20);
const PLAIN_CELL: usize = 0;
const MOVING_CELL: usize = 1;
const CRUMBLING_CELL: usize = 2;
const SPRINGY_CELL: usize = 3;
/// This part of a ledge's cell stretches, and its ends keep their shape.
const LEDGE_MIDDLE: Rect = Rect::new(12.0, 0.0, 76.0, 20.0);

// The level checker guesses that the hero climbs this fast, and that a ledge is worth this many ticks.
const PIXELS_PER_TICK: f64 = 4.0;
const LEDGE_WORTH: f64 = 200.0;

/// `Clone` lets the level checker try many futures.
#[derive(Clone)]
struct MyGame {
    menu: PauseMenu,
    world: World,
    ledges: Endless,
    hero: Platformer,
    camera: Camera,
    state: State,
    score: u32,
    best: u32,
    poses: Poses,
    looks: [NineSlice; 4],
    sky: Backdrop,
    jump: Sound,
}

fn load_poses(setup: &mut Setup) -> Result<Poses> {
    let frames = setup.frames("rabbit.png", RABBIT_CELL)?;
    let idle = setup.clip(&frames[IDLE_CELLS], FRAME_SECONDS);
    let run = setup.clip(&frames[RUN_CELLS], STRIDE).by_distance();
    let mut poses = Poses::new(idle, run);
    poses.jump = frames[JUMP_CELL].into();
    poses.fall = frames[FALL_CELL].into();
    Ok(poses)
}

fn load_looks(setup: &mut Setup) -> Result<[NineSlice; 4]> {
    let cells = setup.frames("ledges.png", LEDGE_CELL)?;
    Ok([
        setup.nine_slice(cells[PLAIN_CELL], LEDGE_MIDDLE)?,
        setup.nine_slice(cells[MOVING_CELL], LEDGE_MIDDLE)?,
        setup.nine_slice(cells[CRUMBLING_CELL], LEDGE_MIDDLE)?,
        setup.nine_slice(cells[SPRINGY_CELL], LEDGE_MIDDLE)?,
    ])
}

impl MyGame {
    fn new(setup: &mut Setup) -> Result<Self> {
        let hero = Platformer::new(HERO_START, JUMP_HEIGHT, JUMP_RISE_SECONDS, RUN_SPEED);
        let mut camera = Camera::new(setup.screen());
        camera.dead_zone = DEAD_ZONE;
        let mut sky = Backdrop::new(setup.image("sky.png")?, SKY_SPEED);
        sky.repeat_y = true;
        let mut ledges = Endless::upward(setup.rng(), &hero, FLOOR, LEDGE_THICKNESS, LEDGE_WIDTHS);
        ledges.grows_back = true;
        Ok(Self {
            menu: PauseMenu::new(setup).with_actions(ACTIONS),
            world: World::new(),
            ledges,
            hero,
            camera,
            state: State::Playing,
            score: 0,
            best: setup.saved("best").unwrap_or(0),
            poses: load_poses(setup)?,
            looks: load_looks(setup)?,
            sky,
            jump: setup.synth(&[Synth::slide(Wave::Square, 260.0, 620.0, 0.14).volume(0.08)]),
        })
    }
}

impl Game for MyGame {
    fn update(&mut self, tick: &mut Tick) {
        tick.show_touch_buttons(ACTIONS);
        if self.menu.update(tick) {
            return;
        }
        if self.state == State::Lost {
            if tick.input.pressed("confirm") {
                tick.restart();
            }
            return;
        }
        // This makes ledges above the view, and drops those below it.
        self.ledges.update(&mut self.world, self.camera.visible());
        self.world.update();
        if self.hero.update(&self.world, tick.input).jumped {
            tick.play(self.jump);
        }
        self.hero.body.keep_in(self.camera.visible().inflated((0.0, EXTRA_HEIGHT)));
        if let Some(ledge) = self.ledges.step_on(&self.hero.body) {
            self.score = self.score.max(ledge.number);
            self.best = self.best.max(self.score);
            tick.save_highest("best", self.best);
            if ledge.kind == PieceKind::Spring {
                self.hero.launch(SPRING_HEIGHT);
                tick.play(self.jump.pitch(SPRING_PITCH));
            }
        }
        self.camera.follow(self.hero.body.rect());
        if self.hero.body.rect().top() > self.camera.visible().bottom() {
            self.state = State::Lost;
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::SKY);
        canvas.view(&self.camera, |canvas| {
            canvas.draw(&self.sky);
            for ledge in self.ledges.pieces() {
                let look = match ledge.kind {
                    PieceKind::Moving => MOVING_CELL,
                    PieceKind::Crumbling => CRUMBLING_CELL,
                    PieceKind::Spring => SPRINGY_CELL,
                    _ => PLAIN_CELL,
                };
                canvas.nine_slice(&self.looks[look], Rect { h: LEDGE_MIDDLE.h, ..ledge.rect_in(&self.world) });
            }
            canvas.draw(&self.poses.sprite(&self.hero, &self.world, canvas.time()));
        });
        let style = TextStyle::new(24).outlined(Color::BLACK);
        canvas.text(format!("{}   Best {}", self.score, self.best), (12, 8), style);
        // A hint names the buttons of whatever the player is holding.
        let input = canvas.input();
        if self.state == State::Lost {
            canvas.text(input.hint("Game over\nPress {confirm}"), (200, 260), style.anchored(Anchor::CENTER));
        } else if self.score == 0 {
            canvas.text(input.hint("{left} {right} run    {jump} jump"), (200, 80), style.anchored(Anchor::CENTER));
        }
        canvas.draw(&self.menu);
    }

    fn status(&self) -> Status {
        Status::new(self.state).score(self.score).player(self.hero.body.rect())
    }

    /// This makes the rewind in F3's overlay quick.
    fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(self.clone()))
    }
}

/// Tells the level checker what to try, and which states count as the same.
impl Solvable for MyGame {
    fn moves(&self) -> Vec<&str> {
        self.hero.moves(&self.world)
    }

    fn key(&self, key: &mut StateKey) {
        key.add_platformer(&self.hero, &self.world);
    }

    /// Lower is tried first: more ledges, and then higher up.
    fn estimate(&self) -> f64 {
        self.hero.body.rect().y / PIXELS_PER_TICK - f64::from(self.score) * LEDGE_WORTH
    }
}

fn app() -> App {
    App::new("{{title}}").size(400, 600)
}

fn main() {
    app().run(MyGame::new);
}

#[test]
fn the_recorded_run_climbs() -> Result<()> {
    let run = app().replay("tests/play.replay", MyGame::new)?;
    assert!(run.game.score > 0);
    Ok(())
}

#[test]
fn five_random_towers_can_each_be_climbed_to_30_with_nowhere_to_get_stuck() -> Result<()> {
    let verdicts = Solver::new().winning_score(30).dead_ends().solve_seeds(&app(), 0..5, MyGame::new)?;
    assert_eq!(verdicts, [Verdict::Solved; 5]);
    Ok(())
}
