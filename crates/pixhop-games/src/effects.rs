//! The sounds and particles that the games share. Every sound is synthesised.

use pixhop::prelude::*;

use crate::hud::{CREAM, GOLD, RED};

pub const SPARKS: Burst = Burst::new(GOLD, 10, 170.0);
const DUST: Burst = Burst::new(CREAM.faded(0.8), 6, 70.0).falling(-60.0).lasting(0.35);
const OUCH: Burst = Burst::new(RED, 24, 320.0).falling(700.0).lasting(0.8);

/// A checkpoint or a goal plays the winning tune this much higher.
const CHECKPOINT_PITCH: f64 = 1.5;
const SHAKE_PIXELS: f64 = 8.0;
const SHAKE_SECONDS: f64 = 0.3;

#[derive(Clone, Copy)]
pub struct Effects {
    pub blip: Sound,
    pub coin: Sound,
    pub win: Sound,
    pub lose: Sound,
    pub music: Sound,
    jump: Sound,
    thud: Sound,
    spring: Sound,
}

impl Effects {
    pub fn new(assets: &mut Assets) -> Self {
        let melody = "E5 - G5 E5 C5 - D5 E5  F5 - A5 F5 D5 - . .  D5 - G5 D5 B4 - C5 D5  E5 - C5 G4 C5 - . .  \
                      A4 - C5 E5 A5 - G5 E5  F5 - E5 D5 C5 - A4 .  G4 B4 D5 G5 F5 - D5 B4  C5 - - - . . G4 .";
        let bass =
            "C3 G3 C3 G3  F3 A3 D3 A3  G2 D3 G2 D3  C3 G3 C3 E3  A2 E3 A2 E3  F2 C3 F2 C3  G2 D3 G2 B2  C3 G2 C3 .";
        Self {
            blip: assets.synth(&[Synth::notes(Wave::Square, "A5", 0.05).volume(0.1)]),
            coin: assets.synth(&[Synth::notes(Wave::Square, "B5 E6 - -", 0.05).volume(0.1)]),
            win: assets.synth(&[Synth::notes(Wave::Square, "C5 E5 G5 C6 . G5 C6 - - -", 0.09).volume(0.12)]),
            lose: assets.synth(&[
                Synth::slide(Wave::Square, 420.0, 70.0, 0.45).volume(0.12),
                Synth::slide(Wave::Noise, 3000.0, 300.0, 0.25),
            ]),
            music: assets.synth(&[
                Synth::notes(Wave::Triangle, melody, 0.2).volume(0.12),
                Synth::notes(Wave::Triangle, bass, 0.4).volume(0.15),
            ]),
            jump: assets.synth(&[Synth::slide(Wave::Square, 260.0, 620.0, 0.14).volume(0.08)]),
            thud: assets.synth(&[Synth::slide(Wave::Noise, 900.0, 200.0, 0.07).volume(0.15)]),
            spring: assets.synth(&[Synth::slide(Wave::Sine, 180.0, 1100.0, 0.3)]),
        }
    }

    /// Plays a sound and raises dust when a side-view hero jumps or lands.
    pub fn hop(&self, tick: &mut Tick, hero: &Body) {
        let moved = hero.moved();
        // A hero who starts on the ground lands at once, and that should make no noise.
        let has_just_started = tick.number() <= 1;
        if moved.jumped || (moved.landed && !has_just_started) {
            tick.play(if moved.jumped { self.jump } else { self.thud });
            tick.burst(DUST, hero.rect().point(Anchor::BOTTOM));
        }
    }

    pub fn touch(&self, tick: &mut Tick, role: Role, place: Vec2) {
        let sound = match role {
            Role::Collectible => self.coin,
            Role::Spring | Role::Enemy => self.spring,
            _ => self.win.pitch(CHECKPOINT_PITCH),
        };
        tick.play(sound);
        tick.burst(SPARKS, place);
    }

    pub fn death(&self, tick: &mut Tick, place: Vec2) {
        tick.play(self.lose);
        tick.burst(OUCH, place);
        tick.shake(SHAKE_PIXELS, SHAKE_SECONDS);
    }

    pub fn of_stage(&self, tick: &mut Tick, stage: &Stage, happened: &Happened) {
        self.hop(tick, stage.player());
        for thing in &happened.touched {
            self.touch(tick, thing.role, thing.position);
        }
        if let Some(place) = happened.died_at {
            self.death(tick, place);
        }
    }
}
