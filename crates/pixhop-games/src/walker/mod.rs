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
    controls: "← ↑ → ↓ or WASD walk\nPull every carrot, then fill the basket",
    unit: "points",
    has_two_players: false,
    has_jump: false,
};

const SPEED: f64 = 120.0;
const POINTS_A_CARROT: u32 = 10;
/// Each second of these that is left at the end is a point.
const SECONDS: u32 = 90;

/// The game.
#[derive(Clone)]
pub struct Walker {
    garden: Arc<Garden>,
    walks: Walks,
    effects: Effects,
    hero: TopDown,
    /// A bit for each carrot.
    pulled: u32,
    ticks: u32,
    state: State,
}

impl Walker {
    /// In the middle of the garden.
    pub fn new(setup: &mut Setup, look: Look) -> Result<Self> {
        let frames = match look {
            Look::Own => setup.frames("built-in/walker.png", (32, 36))?,
            Look::Tutorial => setup
                .frames("Green-Cap-Character-16x18.png", (16, 18))?
                .into_iter()
                .map(|frame| setup.scaled(frame, 2.0))
                .collect(),
        };
        let clips = [0, 3, 6, 9].map(|first| {
            let steps = [0, 1, 0, 2].map(|column| frames[(first + column) % frames.len()]);
            setup.clip(&steps, 0.2)
        });
        let hero = TopDown::new(Rect::anchored(Anchor::CENTER, setup.screen().center(), (20, 16)), SPEED);
        Ok(Self {
            garden: Arc::new(Garden::load(setup)?),
            walks: Walks::new(clips),
            effects: Effects::new(setup),
            hero,
            pulled: 0,
            ticks: 0,
            state: State::Playing,
        })
    }

    /// The carrots that are left, by their bits, or else the basket.
    fn targets(&self) -> impl Iterator<Item = (Option<usize>, Vec2)> {
        let carrots = self.garden.carrots.iter().enumerate().filter(|(bit, _)| self.pulled >> bit & 1 == 0);
        let has_all = self.pulled.count_ones() as usize == self.garden.carrots.len();
        carrots.map(|(bit, &foot)| (Some(bit), foot)).chain(has_all.then_some((None, self.garden.basket)))
    }

    fn seconds_left(&self) -> u32 {
        SECONDS.saturating_sub(self.ticks / TICKS_PER_SECOND)
    }
}

impl Game for Walker {
    fn update(&mut self, tick: &mut Tick) {
        let is_playing = self.state == State::Playing;
        self.hero.update(&self.garden.world, if is_playing { tick.input.direction() } else { Vec2::ZERO });
        self.hero.body.keep_in(tick.screen());
        self.ticks += u32::from(is_playing);
        let reached = self
            .targets()
            .find(|&(_, foot)| Rect::anchored(Anchor::BOTTOM, foot, (24, 24)).overlaps(self.hero.body.rect()));
        if let Some((carrot, foot)) = reached.filter(|_| is_playing) {
            self.effects.touch(tick, Role::Collectible, foot - Vec2::new(0.0, 12.0));
            match carrot {
                Some(bit) => self.pulled |= 1 << bit,
                None => self.state = State::Won,
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let garden = &*self.garden;
        let standing = |look: Clip, foot| Sprite::new(look).anchored(Anchor::BOTTOM).at(foot);
        let mut sprites = garden.scenery.clone();
        sprites.add(self.walks.sprite(&self.hero, canvas.time()));
        sprites.add(standing(garden.things[13 + usize::from(self.state == State::Won)].into(), garden.basket));
        for (bit, &foot) in garden.carrots.iter().enumerate() {
            let id = sprites.add(standing(garden.things[8 + (self.pulled >> bit & 1) as usize].into(), foot));
            sprites[id].layer = -((self.pulled >> bit & 1) as i32);
        }
        canvas.draw(&garden.ground);
        canvas.draw(&sprites);
        canvas.particles();
        canvas.inspect(&garden.world);
        canvas.inspect(&self.hero.body);
        canvas.image(garden.things[8], (250, 0));
        let count = format!("{}/{}   {} s", self.pulled.count_ones(), garden.carrots.len(), self.seconds_left());
        canvas.text(&count, (288, 6), hud::text(24, Anchor::TOP_LEFT));
    }

    fn status(&self) -> Status {
        let bonus = if self.state == State::Won { self.seconds_left() } else { 0 };
        Status::new(self.state).score(self.pulled.count_ones() * POINTS_A_CARROT + bonus).player(self.hero.body.rect())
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
        let nearest =
            self.targets().map(|(_, foot)| foot.distance(self.hero.body.rect().center())).fold(f64::MAX, f64::min);
        nearest / 2.0 - f64::from(self.pulled.count_ones()) * 1000.0
    }
}
