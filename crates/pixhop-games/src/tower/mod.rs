//! An endless climb.

use std::ops::Range;
use std::sync::Arc;

use pixhop::prelude::*;

use crate::arcade::{About, ArcadeGame};
use crate::effects::Effects;
use crate::{hud, rabbit, sheets};

// Lengths are in pixels, and speeds in pixels a second.
const HERO_SIZE: (u32, u32) = (30, 30);
const RABBIT_HEIGHT: f64 = 42.0;
const JUMP_HEIGHT: f64 = 210.0;
const JUMP_RISE_SECONDS: f64 = 29.0 / 60.0;
const RUN_SPEED: f64 = 250.0;
const SLIPPERINESS: f64 = 0.12;

const FLOOR_HEIGHT: f64 = 20.0;
const LEDGE_THICKNESS: f64 = 12.0;
const LEDGE_WIDTHS: Range<f64> = 50.0..100.0;
/// Before this revision a ledge that had crumbled stayed away.
const REVISION_WITH_REGROWTH: u32 = 2;
/// A spring throws the hero this high.
const SPRING_HEIGHT: f64 = 420.0;
const SPRING_SIZE: (u32, u32) = (20, 12);
/// A spring stands this far from the right end of its ledge.
const SPRING_INSET: f64 = 4.0;
const SPRING_SCALE: f64 = 0.6;

// The camera's dead zone is so wide and deep that the view only ever rises.
const DEAD_ZONE_WIDTH: f64 = 2000.0;
const DEAD_ZONE_DEPTH: f64 = 1e9;
// The backdrops move at these shares of the camera's speed.
const SKY_SPEED: f64 = 0.2;
const WALL_SPEED: f64 = 0.6;

// The cells of `ledges.png`.
const GRASSY_LEDGE: usize = 0;
const MOVING_LEDGE: usize = 1;
const CRUMBLING_LEDGE: usize = 2;
const LEDGE_ART_HEIGHT: f64 = 20.0;
/// This part of a ledge's cell stretches, and its ends keep their shape.
const LEDGE_MIDDLE: Rect = Rect::new(12.0, 0.0, 76.0, LEDGE_ART_HEIGHT);
/// A crumbling ledge has sunk this far when it gives way.
const CRUMBLE_SINK: f64 = 4.0;
/// A crumbling ledge has lost this share of its opacity when it gives way.
const CRUMBLE_FADE: f64 = 0.7;

/// To the solver, a landing is worth this many ticks.
const LANDING_WORTH: f64 = 200.0;
/// The solver guesses that the hero covers this many pixels in a tick.
const PIXELS_PER_TICK: f64 = 4.0;
/// The solver does not aim for a ledge that is further than this below the hero.
const FURTHEST_DROP: f64 = 100.0;

const ABOUT: About = About {
    title: "Tower",
    aim: "Climb! The sides wrap round",
    controls: "{left} {right} run    {jump} jump",
    hint_place: 0.18,
    touch_actions: &["left", "right", "jump", "pause"],
    actions: &["left", "right", "jump", "pause"],
    unit: Some("ledges"),
    has_two_players: false,
};

struct Art {
    poses: Poses,
    effects: Effects,
    ledges: Vec<NineSlice>,
    ground: Image,
    spring: Image,
    backdrops: [Backdrop; 2],
}

impl Art {
    fn load(assets: &mut Assets) -> Result<Self> {
        let mut ledges = Vec::new();
        for cell in assets.frames("built-in/ledges.png", (100, 20))? {
            ledges.push(assets.nine_slice(cell, LEDGE_MIDDLE)?);
        }
        let terrain = sheets::terrain(assets)?;
        let mut sky = Backdrop::new(assets.image("built-in/tower-sky.png")?, SKY_SPEED);
        sky.repeat_y = true;
        let mut wall = Backdrop::new(assets.image("built-in/tower-wall.png")?, WALL_SPEED);
        wall.repeat_y = true;
        Ok(Self {
            backdrops: [sky, wall],
            effects: Effects::new(assets),
            poses: rabbit::poses(assets, RABBIT_HEIGHT)?,
            ledges,
            ground: terrain[sheets::GRASS_MIDDLE],
            spring: assets.scaled(terrain[sheets::SPRING], SPRING_SCALE),
        })
    }
}

/// The game. Its score is the number of the highest platform landed on.
#[derive(Clone)]
pub struct Tower {
    art: Arc<Art>,
    world: World,
    ledges: Endless,
    hero: Platformer,
    camera: Camera,
    score: u32,
    state: State,
}

/// The part of a ledge that throws the hero.
fn spring_on(ledge: Rect) -> Rect {
    Rect::anchored(Anchor::BOTTOM_RIGHT, (ledge.right() - SPRING_INSET, ledge.y), SPRING_SIZE)
}

impl Tower {
    /// Starts at the foot of the tower that the seed gives.
    pub fn new(setup: &mut Setup) -> Result<Self> {
        let screen = setup.screen();
        let floor = Rect::anchored(Anchor::BOTTOM, screen.point(Anchor::BOTTOM), (screen.w, FLOOR_HEIGHT));
        let body = Rect::anchored(Anchor::BOTTOM, floor.point(Anchor::TOP), HERO_SIZE);
        let mut hero = Platformer::new(body, JUMP_HEIGHT, JUMP_RISE_SECONDS, RUN_SPEED);
        hero.slipperiness = SLIPPERINESS;
        let mut world = World::new();
        let mut ledges = Endless::upward(setup.rng(), &hero, floor, LEDGE_THICKNESS, LEDGE_WIDTHS);
        ledges.grows_back = setup.revision() >= REVISION_WITH_REGROWTH;
        ledges.update(&mut world, screen);
        let mut camera = Camera::new(screen);
        // The view rises once the hero is in the top third of the screen.
        camera.dead_zone = Rect::new(-DEAD_ZONE_WIDTH / 2.0, screen.h / 3.0, DEAD_ZONE_WIDTH, DEAD_ZONE_DEPTH);
        Ok(Self { art: Arc::new(Art::load(setup)?), world, ledges, hero, camera, score: 0, state: State::Playing })
    }

    /// The platforms that there are now.
    pub fn ledges(&self) -> &Endless {
        &self.ledges
    }

    fn draw_ledge(&self, canvas: &mut Canvas, ledge: &Piece) {
        // The high power keeps a crumbling ledge almost still until just before it gives way.
        let sunk = ledge.wear.powi(4) * CRUMBLE_SINK;
        let rect = ledge.rect_in(&self.world).moved((0.0, sunk));
        let is_floor = ledge.number == 0;
        if is_floor {
            canvas.draw(&Backdrop::new(self.art.ground, 1.0).at(rect.top_left()));
        } else {
            let look = match ledge.kind {
                PieceKind::Moving => MOVING_LEDGE,
                PieceKind::Crumbling => CRUMBLING_LEDGE,
                _ => GRASSY_LEDGE,
            };
            canvas.tinted(Color::WHITE.faded(1.0 - ledge.wear * CRUMBLE_FADE), |canvas| {
                canvas.nine_slice(&self.art.ledges[look], Rect { h: LEDGE_ART_HEIGHT, ..rect });
            });
        }
        if ledge.kind == PieceKind::Spring {
            let foot = spring_on(rect).point(Anchor::BOTTOM);
            canvas.draw(&Sprite::new(self.art.spring).anchored(Anchor::BOTTOM).at(foot));
        }
    }
}

impl ArcadeGame for Tower {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn draw_scene(&self, canvas: &mut Canvas) {
        let art = &self.art;
        canvas.clear(Color::hex(0x8fcdeb));
        canvas.view(&self.camera, |canvas| {
            for backdrop in &art.backdrops {
                canvas.draw(backdrop);
            }
            for ledge in self.ledges.pieces() {
                self.draw_ledge(canvas, ledge);
            }
            // The hero is drawn three times, so that what leaves one side is seen to enter the other.
            let hero = art.poses.sprite(&self.hero, &self.world, canvas.time());
            for laps in [-1.0, 0.0, 1.0] {
                canvas.draw(&hero.clone().at(hero.position + Vec2::new(laps * canvas.screen().w, 0.0)));
            }
            canvas.particles();
            canvas.inspect(&self.world);
            canvas.inspect(&self.hero.body);
        });
    }
}

impl Game for Tower {
    fn update(&mut self, tick: &mut Tick) {
        self.world.update();
        if self.state == State::Lost {
            return;
        }
        self.hero.update(&self.world, tick.input);
        self.art.effects.hop(tick, &self.hero.body);
        let view = self.camera.visible();
        let center = self.hero.body.rect().center();
        // The box starts just above the hero's centre, so that the hero wraps only from side to side.
        self.hero.body.wrap_in(Rect { y: center.y - 1.0, ..view });
        if let Some(ledge) = self.ledges.step_on(&self.hero.body) {
            self.score = self.score.max(ledge.number);
            if ledge.kind == PieceKind::Spring && spring_on(ledge.rect).overlaps(self.hero.body.rect()) {
                self.hero.launch(SPRING_HEIGHT);
                self.art.effects.touch(tick, Role::Spring, center);
            }
        }
        self.camera.follow(self.hero.body.rect());
        self.ledges.update(&mut self.world, self.camera.visible());
        if self.hero.body.rect().y > view.bottom() {
            self.state = State::Lost;
            self.art.effects.death(tick, self.hero.body.rect().center());
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.draw_scene(canvas);
        canvas.text(self.score, (200, 4), hud::text(48, Anchor::TOP));
    }

    fn status(&self) -> Status {
        let deaths = if self.state == State::Lost { 1 } else { 0 };
        Status::new(self.state).score(self.score).deaths(deaths).player(self.hero.body.rect())
    }

    fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(self.clone()))
    }
}

impl Solvable for Tower {
    fn moves(&self) -> Vec<&str> {
        self.hero.moves(&self.world)
    }

    fn key(&self, key: &mut StateKey) {
        key.add_platformer(&self.hero, &self.world);
    }

    /// Landings count for most, and then being above the next platform.
    fn estimate(&self) -> f64 {
        let feet = self.hero.body.rect().point(Anchor::BOTTOM);
        let next =
            self.ledges.pieces().find(|ledge| ledge.number > self.score && ledge.rect.y < feet.y + FURTHEST_DROP);
        let distance = match next {
            Some(ledge) => ledge.rect_in(&self.world).point(Anchor::TOP).distance(feet),
            None => 0.0,
        };
        distance / PIXELS_PER_TICK - f64::from(self.score) * LANDING_WORTH
    }
}
