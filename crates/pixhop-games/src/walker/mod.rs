//! A garden seen from above: pull up every carrot, and bring them home quickly.

mod garden;

use std::sync::Arc;

use garden::Garden;
use pixhop::prelude::*;

use crate::arcade::About;
use crate::effects::Effects;
use crate::{Look, hud};

pub(crate) const ABOUT: About = About {
    title: "Walker",
    controls: "{left} {up} {right} {down} walk\nPull every carrot, then fill the basket",
    more_keys: "",
    touch_actions: &["left", "right", "up", "down", "pause"],
    actions: &["left", "right", "up", "down", "pause"],
    unit: "points",
    has_two_players: false,
};

/// The hero walks this many pixels a second.
const SPEED: f64 = 120.0;
const POINTS_A_CARROT: u32 = 10;
/// Each second of these that is left at the end is a point.
const SECONDS: u32 = 90;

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
const TUTORIAL_SCALE: f64 = 2.0;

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
        SECONDS.saturating_sub(self.ticks / TICKS_PER_SECOND)
    }
}

fn load_walks(assets: &mut Assets, look: Look) -> Result<Walks> {
    let frames = match look {
        Look::Own => assets.frames("built-in/walker.png", (32, 36))?,
        Look::Tutorial => {
            let cells = assets.frames("Green-Cap-Character-16x18.png", (16, 18))?;
            cells.into_iter().map(|cell| assets.scaled(cell, TUTORIAL_SCALE)).collect()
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
    }

    fn draw(&self, canvas: &mut Canvas) {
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
        canvas.draw(&garden.ground);
        canvas.draw(&sprites);
        canvas.particles();
        canvas.inspect(&garden.world);
        canvas.inspect(&self.hero.body);
        canvas.image(garden.carrot, (250, 0));
        let count = format!("{}/{}   {} s", self.pulled.count_ones(), garden.carrots.len(), self.seconds_left());
        canvas.text(&count, (288, 6), hud::text(24, Anchor::TOP_LEFT));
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
