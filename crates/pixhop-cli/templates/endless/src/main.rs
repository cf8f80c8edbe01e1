//! Climb for as long as you can. The ledges are made to suit the hero's jump, so change that freely.

use pixhop::prelude::*;

/// `Clone` lets the level checker try many futures.
#[derive(Clone)]
struct MyGame {
    world: World,
    ledges: Endless,
    hero: Platformer,
    camera: Camera,
    state: State,
    score: u32,
    best: u32,
    poses: Poses,
    /// Plain, moving, crumbling and springy.
    looks: [NineSlice; 4],
    sky: Backdrop,
    jump: Sound,
}

impl MyGame {
    fn new(setup: &mut Setup) -> Result<Self> {
        // A box, a jump 170 pixels high that takes 0.45 seconds to rise, and 240 pixels a second sideways.
        let hero = Platformer::new((186, 534, 28, 46), 170.0, 0.45, 240.0);
        let mut camera = Camera::new(setup.screen());
        // So wide and deep that the view only ever rises.
        camera.dead_zone = Rect::new(-1000.0, 240.0, 2400.0, 1e9);
        let frames = setup.frames("rabbit.png", (44, 55))?;
        let mut poses = Poses::new(setup.clip(&frames[7..11], 0.25), setup.clip(&frames[0..7], 18.0).by_distance());
        poses.jump = frames[11].into();
        poses.fall = frames[12].into();
        let mut sky = Backdrop::new(setup.image("sky.png")?, 0.2);
        sky.repeat_y = true;
        let ledges = setup.frames("ledges.png", (100, 20))?;
        let [plain, moving, crumbling, springy] = [0, 1, 2, 3].map(|n| setup.nine_slice(ledges[n], (12, 0, 76, 20)));
        Ok(Self {
            world: World::new(),
            ledges: Endless::upward(setup.rng(), &hero, (0, 580, 400, 20), 12.0, 60.0..110.0),
            hero,
            camera,
            state: State::Playing,
            score: 0,
            best: setup.saved("best").unwrap_or(0),
            poses,
            looks: [plain?, moving?, crumbling?, springy?],
            sky,
            jump: setup.synth(&[Synth::slide(Wave::Square, 260.0, 620.0, 0.14).volume(0.08)]),
        })
    }
}

impl Game for MyGame {
    fn update(&mut self, tick: &mut Tick) {
        if self.state == State::Lost {
            if tick.input.pressed("confirm") {
                tick.restart();
            }
            return;
        }
        // Makes ledges above the view, and drops those below it.
        self.ledges.update(&mut self.world, self.camera.visible());
        self.world.update();
        if self.hero.update(&self.world, tick.input).jumped {
            tick.play(self.jump);
        }
        self.hero.body.keep_in(self.camera.visible().inflated((0, 10_000)));
        if let Some(ledge) = self.ledges.step_on(&self.hero.body) {
            self.score = self.score.max(ledge.number);
            self.best = self.best.max(self.score);
            tick.save("best", self.best);
            if ledge.kind == PieceKind::Spring {
                self.hero.launch(340.0);
                tick.play(self.jump.pitch(1.5));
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
                    PieceKind::Moving => 1,
                    PieceKind::Crumbling => 2,
                    PieceKind::Spring => 3,
                    _ => 0,
                };
                canvas.nine_slice(&self.looks[look], Rect { h: 20.0, ..ledge.rect_in(&self.world) });
            }
            canvas.draw(&self.poses.sprite(&self.hero, &self.world, canvas.time()));
        });
        let style = TextStyle::new(24).outlined(Color::BLACK);
        canvas.text(format!("{}   Best {}", self.score, self.best), (12, 8), style);
        if self.state == State::Lost {
            canvas.text("Game over\nPress Return", (200, 260), style.anchored(Anchor::CENTER));
        } else if self.score == 0 {
            canvas.text("← → run    Space jump", (200, 80), style.anchored(Anchor::CENTER));
        }
    }

    fn status(&self) -> Status {
        Status::new(self.state).score(self.score).player(self.hero.body.rect())
    }
}

/// Tells the level checker what to try, and which states count as the same.
impl Solvable for MyGame {
    fn moves(&self) -> Vec<&str> {
        self.hero.moves(&self.world)
    }

    fn key(&self, key: &mut StateKey) {
        key.add_platformer(&self.hero, &self.world);
        key.add(self.score);
    }

    /// Lower is tried first: more ledges, and then higher up.
    fn estimate(&self) -> f64 {
        self.hero.body.rect().y / 4.0 - f64::from(self.score) * 200.0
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
fn twenty_random_towers_can_each_be_climbed_to_30() -> Result<()> {
    assert_eq!(Solver::new().winning_score(30).solve_seeds(&app(), 0..20, MyGame::new)?, [Verdict::Solved; 20]);
    Ok(())
}
