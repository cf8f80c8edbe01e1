//! The shaking that [`Tick::shake`](crate::Tick::shake) asks for. It lives outside the game.

use crate::values::{DT, Rng, Vec2};

#[derive(Clone)]
pub(crate) struct Shake {
    strength: f64,
    fade_per_tick: f64,
    rng: Rng,
    pub offset: Vec2,
    /// Every shake is made this share as strong.
    pub share: f64,
}

impl Shake {
    pub fn new(rng: Rng) -> Self {
        Self { strength: 0.0, fade_per_tick: 0.0, rng, offset: Vec2::ZERO, share: 1.0 }
    }

    pub fn start(&mut self, pixels: f64, seconds: f64) {
        let pixels = pixels * self.share;
        if pixels >= self.strength && pixels.is_finite() {
            self.strength = pixels;
            self.fade_per_tick = pixels * DT / seconds.max(DT);
        }
    }

    pub fn update(&mut self) {
        self.offset = Vec2::ZERO;
        if self.strength > 0.0 {
            self.offset = Vec2::from_angle(self.rng.float(0.0..360.0)) * self.strength;
        }
        self.strength = (self.strength - self.fade_per_tick).max(0.0);
    }
}
