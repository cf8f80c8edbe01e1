//! A garden seen from above: pull up every carrot, and bring them home before dark.

mod garden;

use std::sync::Arc;

use garden::Garden;
use pixhop::prelude::*;

use crate::arcade::{About, ArcadeGame};
use crate::effects::Effects;
use crate::hud::{GOLD, INK, RED};
use crate::{Look, hud};

const ABOUT: About = About {
    title: "Walker",
    aim: "Bring every carrot home before dark",
    controls: "{left} {up} {right} {down} walk",
    hint_place: 0.72,
    touch_actions: &["left", "right", "up", "down", "pause"],
    actions: &["left", "right", "up", "down", "pause"],
    unit: Some("points"),
    has_two_players: false,
};

/// The hero walks this many pixels a second.
const SPEED: f64 = 120.0;
const POINTS_A_CARROT: u32 = 10;
/// Night falls after this many seconds, and each that is left at the end is a point.
const SECONDS: u32 = 45;
/// Before this revision the clock was longer, and night never fell.
const REVISION_WITH_NIGHT: u32 = 3;
const SECONDS_WITHOUT_NIGHT: u32 = 90;
/// The garden darkens over the last this many seconds, and the clock ticks for the last this many.
const SECONDS_OF_DUSK: f64 = 25.0;
const SECONDS_OF_TICKING: u32 = 10;
const NIGHT: Color = Color::hex(0x231d52).faded(0.65);

/// The bar along the top of the screen is this many pixels high, and the hedge under it this many.
const BAR_HEIGHT: f64 = 36.0;
const HEDGE_HEIGHT: f64 = 32.0;
/// The garden slides while the hero is within this many pixels of its top.
const SLIDING_ZONE: f64 = 180.0;
/// The arrow over the basket is this large, and bobs this many pixels, this many times a second.
const ARROW: [Vec2; 3] = [Vec2::new(0.0, -30.0), Vec2::new(-12.0, -48.0), Vec2::new(12.0, -48.0)];
const BOB_HEIGHT: f64 = 5.0;
const BOBS_A_SECOND: f64 = 1.5;

const HERO_SIZE: (u32, u32) = (20, 16);
/// The hero reaches a carrot or the basket by touching a box of this size at its foot.
const TARGET_SIZE: (u32, u32) = (24, 24);
/// Sparks fly from this many pixels above a target's foot.
const SPARK_HEIGHT: f64 = 12.0;
/// A hole lies flat, so it is drawn behind everything that stands.
const HOLE_LAYER: i32 = -1;

/// The rows of the hero's sheet face down, up, left and right.
const ROWS: [usize; 4] = [0, 1, 2, 3];
const FRAMES_PER_ROW: usize = 3;
/// A walk shows these columns: stand, one step, stand, and the other step.
const WALK: [usize; 4] = [0, 1, 0, 2];
const WALK_FRAME_SECONDS: f64 = 0.2;
const FOLDER_SCALE: f64 = 2.0;

/// To the solver, a carrot is worth this many ticks, which is more than the walk to any other.
const CARROT_WORTH: f64 = 1000.0;
const PIXELS_PER_TICK: f64 = SPEED / TICKS_PER_SECOND as f64;

/// The game.
#[derive(Clone)]
pub struct Walker {
    garden: Arc<Garden>,
    walks: Walks,
    effects: Effects,
    hero: TopDown,
    /// Each carrot has a bit here, which is set once it is pulled.
    pulled: u32,
    ticks: u32,
    has_night: bool,
    state: State,
}

impl Walker {
    /// Starts in the middle of the garden.
    pub fn new(setup: &mut Setup, look: Look) -> Result<Self> {
        let walks = load_walks(setup, look)?;
        let hero = TopDown::new(Rect::anchored(Anchor::CENTER, setup.screen().center(), HERO_SIZE), SPEED);
        Ok(Self {
            garden: Arc::new(Garden::load(setup)?),
            walks,
            effects: Effects::new(setup),
            hero,
            pulled: 0,
            ticks: 0,
            has_night: setup.revision() >= REVISION_WITH_NIGHT,
            state: State::Playing,
        })
    }

    fn is_pulled(&self, carrot: usize) -> bool {
        self.pulled & (1 << carrot) != 0
    }

    fn has_every_carrot(&self) -> bool {
        self.pulled.count_ones() as usize == self.garden.carrots.len()
    }

    fn reaches(&self, foot: Vec2) -> bool {
        Rect::anchored(Anchor::BOTTOM, foot, TARGET_SIZE).overlaps(self.hero.body.rect())
    }

    fn sparkle(&self, tick: &mut Tick, foot: Vec2) {
        self.effects.touch(tick, Role::Collectible, foot - Vec2::new(0.0, SPARK_HEIGHT));
    }

    fn pull_carrot(&mut self, tick: &mut Tick) {
        for (carrot, &foot) in self.garden.carrots.iter().enumerate() {
            if !self.is_pulled(carrot) && self.reaches(foot) {
                self.sparkle(tick, foot);
                self.pulled |= 1 << carrot;
                return;
            }
        }
    }

    /// The distance to the nearest carrot that is left, or to the basket if none is.
    fn distance_to_go(&self) -> f64 {
        let hero = self.hero.body.rect().center();
        if self.has_every_carrot() {
            return self.garden.basket.distance(hero);
        }
        let mut nearest = f64::MAX;
        for (carrot, foot) in self.garden.carrots.iter().enumerate() {
            if !self.is_pulled(carrot) {
                nearest = nearest.min(foot.distance(hero));
            }
        }
        nearest
    }

    fn seconds_left(&self) -> u32 {
        let seconds = if self.has_night { SECONDS } else { SECONDS_WITHOUT_NIGHT };
        seconds.saturating_sub(self.ticks / TICKS_PER_SECOND)
    }

    fn run_the_clock(&mut self, tick: &mut Tick) {
        if self.seconds_left() == 0 {
            self.state = State::Lost;
        } else if self.seconds_left() <= SECONDS_OF_TICKING && self.ticks.is_multiple_of(TICKS_PER_SECOND) {
            tick.play(self.effects.blip);
        }
    }

    fn draw_garden(&self, canvas: &mut Canvas) {
        let garden = &self.garden;
        let mut sprites = garden.scenery.clone();
        sprites.add(self.walks.sprite(&self.hero, canvas.time()));
        let basket = if self.state == State::Won { garden.full_basket } else { garden.empty_basket };
        sprites.add(standing(basket, garden.basket));
        for (carrot, &foot) in garden.carrots.iter().enumerate() {
            if self.is_pulled(carrot) {
                let mut hole = standing(garden.hole, foot);
                hole.layer = HOLE_LAYER;
                sprites.add(hole);
            } else {
                sprites.add(standing(garden.carrot, foot));
            }
        }
        canvas.draw(&Backdrop::new(garden.hedge, 1.0).at((0.0, -HEDGE_HEIGHT)));
        canvas.draw(&garden.ground);
        canvas.draw(&sprites);
        if self.has_night {
            let seconds_left = f64::from(SECONDS) - f64::from(self.ticks) / f64::from(TICKS_PER_SECOND);
            canvas.clear(NIGHT.faded((1.0 - seconds_left / SECONDS_OF_DUSK).clamp(0.0, 1.0)));
        }
        if self.has_every_carrot() && self.state == State::Playing {
            let bob = Vec2::from_angle(canvas.time() * BOBS_A_SECOND * 360.0).y * BOB_HEIGHT;
            let arrow = ARROW.map(|corner| garden.basket + corner + Vec2::new(0.0, bob));
            canvas.polygon(&arrow, GOLD);
            canvas.polygon_outline(&arrow, 2.0, INK);
        }
        canvas.particles();
        canvas.inspect(&garden.world);
        canvas.inspect(&self.hero.body);
    }

    fn draw_bar(&self, canvas: &mut Canvas) {
        let bar = Rect { h: BAR_HEIGHT, ..canvas.screen() };
        canvas.rect(bar, INK);
        canvas.image(self.garden.carrot, (4, 0));
        let left = self.garden.carrots.len() - self.pulled.count_ones() as usize;
        let aim = if left == 0 { "Take them to the basket!".to_owned() } else { format!("Pull {left} more") };
        canvas.text(aim, (40.0, bar.center().y), hud::text(24, Anchor::LEFT));
        let color = if self.seconds_left() <= SECONDS_OF_TICKING { RED } else { GOLD };
        let clock = format!("Dark in {} s", self.seconds_left());
        canvas.text(clock, (bar.right() - 10.0, bar.center().y), hud::text(24, Anchor::RIGHT).color(color));
    }
}

fn load_walks(assets: &mut Assets, look: Look) -> Result<Walks> {
    let frames = match look {
        Look::Own => assets.frames("built-in/walker.png", (32, 36))?,
        Look::FromFolder => {
            let cells = assets.frames("Green-Cap-Character-16x18.png", (16, 18))?;
            cells.into_iter().map(|cell| assets.scaled(cell, FOLDER_SCALE)).collect()
        }
    };
    Ok(Walks::new(ROWS.map(|row| walk_clip(assets, &frames, row))))
}

fn walk_clip(assets: &mut Assets, frames: &[Image], row: usize) -> Clip {
    // A sheet from the user may have too few frames, so the count wraps around.
    let steps = WALK.map(|column| frames[(row * FRAMES_PER_ROW + column) % frames.len()]);
    assets.clip(&steps, WALK_FRAME_SECONDS)
}

fn standing(image: Image, foot: Vec2) -> Sprite {
    Sprite::new(image).anchored(Anchor::BOTTOM).at(foot)
}

impl ArcadeGame for Walker {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn draw_scene(&self, canvas: &mut Canvas) {
        // The garden is as large as the screen. It slides down as the hero nears the top, so that their ears stay in view.
        let nearness_to_top = (1.0 - self.hero.body.rect().y / SLIDING_ZONE).max(0.0);
        let slide = ((BAR_HEIGHT + HEDGE_HEIGHT) * nearness_to_top).round();
        canvas.at((0.0, slide), |canvas| self.draw_garden(canvas));
    }

    fn verdict(&self) -> &'static str {
        if self.state == State::Won { "Home in time!" } else { "Night has fallen" }
    }
}

impl Game for Walker {
    fn update(&mut self, tick: &mut Tick) {
        let is_playing = self.state == State::Playing;
        let direction = if is_playing { tick.input.direction() } else { Vec2::ZERO };
        self.hero.update(&self.garden.world, direction);
        self.hero.body.keep_in(tick.screen());
        if !is_playing {
            return;
        }
        self.ticks += 1;
        if !self.has_every_carrot() {
            self.pull_carrot(tick);
        } else if self.reaches(self.garden.basket) {
            self.sparkle(tick, self.garden.basket);
            self.state = State::Won;
        }
        if self.has_night && self.state == State::Playing {
            self.run_the_clock(tick);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.draw_scene(canvas);
        self.draw_bar(canvas);
    }

    fn status(&self) -> Status {
        let bonus = if self.state == State::Won { self.seconds_left() } else { 0 };
        Status::new(self.state).score(self.pulled.count_ones() * POINTS_A_CARROT + bonus).player(self.hero.body.rect())
    }

    fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(self.clone()))
    }
}

impl Solvable for Walker {
    fn moves(&self) -> Vec<&str> {
        self.hero.moves()
    }

    fn key(&self, key: &mut StateKey) {
        key.add_top_down(&self.hero, &self.garden.world);
        key.add(self.pulled);
    }

    fn estimate(&self) -> f64 {
        self.distance_to_go() / PIXELS_PER_TICK - f64::from(self.pulled.count_ones()) * CARROT_WORTH
    }
}
