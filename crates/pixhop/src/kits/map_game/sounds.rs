//! Our sounds and sparks, and when they are set off. Every sound is synthesised.

use super::play::{Events, Noise, Play};
use crate::game_loop::Tick;
use crate::kits::stage::Role;
use crate::kits::stage::scenery::{GOLD, RED};
use crate::media::{Assets, Burst, Color, Sound, Synth, Wave};
use crate::values::{Anchor, State, Vec2};

/// Bursts are given for tiles of this many pixels, and scaled to the level's.
const TILE: f64 = 36.0;
const SPARKS: Burst = Burst::new(GOLD, 10, 170.0);
const SPLINTERS: Burst = Burst::new(Color::hex(0xe6dacd), 18, 190.0).falling(500.0);
const DUST: Burst = Burst::new(Color::hex(0xfff4de).faded(0.8), 6, 70.0).falling(-60.0).lasting(0.35);
const OUCH: Burst = Burst::new(RED, 24, 320.0).falling(700.0).lasting(0.5);
const SHAKE_PIXELS: f64 = 6.0;
const SHAKE_SECONDS: f64 = 0.25;
/// The player waits this long at a blow or a death, so that it is seen to land.
const HIT_STOP: f64 = 0.12;
/// An enemy's sounds are the player's, played this much lower.
const ENEMY_PITCH: f64 = 0.6;
/// An enemy that is more tiles high than this shakes the ground when it lands.
const TILES_OF_A_GIANT: f64 = 1.5;

pub(super) struct Sounds {
    pub music: Sound,
    pub jump: Sound,
    pub death: Sound,
    pub voice: Sound,
    thud: Sound,
    hurt: Sound,
    coin: Sound,
    prize: Sound,
    spring: Sound,
    click: Sound,
    rumble: Sound,
    whoosh: Sound,
    chime: Sound,
    fanfare: Sound,
    discovery: Sound,
}

impl Sounds {
    pub fn new(assets: &mut Assets) -> Self {
        let melody = "G4 - B4 D5 E5 - D5 -  B4 - A4 G4 A4 - - .  G4 - B4 D5 G5 - E5 -  D5 - B4 C5 D5 - - .  \
                      E5 - G5 E5 D5 - B4 -  C5 - E5 C5 B4 - G4 -  A4 - B4 C5 D5 - F#4 -  G4 - - - . . . .  \
                      B4 - - G4 E4 - G4 B4  C5 - - A4 E4 - . .  D5 - - B4 G4 - B4 D5  A4 - - - . . D5 .  \
                      E5 - D5 C5 B4 - C5 D5  C5 - B4 A4 G4 - A4 B4  A4 - E5 - D5 - F#4 -  G4 - - - . . . .";
        let bass = "G2 D3 G3 D3  D3 A3 D3 F#3  G2 D3 E3 B2  G2 B2 D3 A2  C3 G3 G2 D3  A2 E3 E3 B2  C3 E3 D3 A2  G2 D3 G3 .  \
                    E3 B2 E3 G3  A2 E3 A2 C3  G2 D3 G2 B2  D3 A2 D3 F#3  C3 G3 G2 D3  A2 E3 E3 B2  C3 A2 D3 D3  G2 D3 G2 .";
        Self {
            music: assets.synth(&[
                Synth::notes(Wave::Triangle, melody, 0.22).volume(0.1),
                Synth::notes(Wave::Triangle, bass, 0.44).volume(0.13),
            ]),
            jump: assets.synth(&[Synth::slide(Wave::Square, 260.0, 620.0, 0.14).volume(0.08)]),
            death: assets.synth(&[
                Synth::slide(Wave::Square, 420.0, 70.0, 0.45).volume(0.12),
                Synth::slide(Wave::Noise, 3000.0, 300.0, 0.25),
            ]),
            thud: assets.synth(&[Synth::slide(Wave::Noise, 900.0, 200.0, 0.07).volume(0.15)]),
            hurt: assets.synth(&[Synth::slide(Wave::Saw, 380.0, 140.0, 0.18).volume(0.14)]),
            coin: assets.synth(&[Synth::notes(Wave::Square, "B5 E6 - -", 0.05).volume(0.1)]),
            prize: assets.synth(&[Synth::notes(Wave::Square, "G5 B5 D6 G6 - -", 0.06).volume(0.1)]),
            spring: assets.synth(&[Synth::slide(Wave::Sine, 180.0, 1100.0, 0.3)]),
            click: assets.synth(&[Synth::notes(Wave::Square, "C4 . G4", 0.04).volume(0.14)]),
            rumble: assets.synth(&[Synth::slide(Wave::Noise, 500.0, 90.0, 0.5)]),
            whoosh: assets.synth(&[Synth::slide(Wave::Sine, 900.0, 200.0, 0.35)]),
            chime: assets.synth(&[Synth::notes(Wave::Triangle, "D5 G5 B5 - -", 0.08)]),
            discovery: assets.synth(&[Synth::notes(Wave::Triangle, "E5 G#5 B5 D#6 E6 - -", 0.07)]),
            voice: assets.synth(&[Synth::notes(Wave::Triangle, "E4", 0.035).volume(0.12)]),
            fanfare: assets.synth(&[Synth::notes(Wave::Square, "C5 E5 G5 C6 . G5 C6 - - -", 0.09).volume(0.12)]),
        }
    }

    fn of(&self, role: Role, is_the_end: bool) -> Sound {
        match role {
            Role::Collectible => self.coin,
            Role::Spring | Role::Enemy => self.spring,
            Role::Switch => self.click,
            Role::Secret => self.discovery,
            Role::Door => self.rumble,
            Role::Portal => self.whoosh,
            Role::Goal if is_the_end => self.fanfare,
            Role::Goal | Role::Checkpoint => self.chime,
            _ => self.prize,
        }
    }
}

impl Play {
    /// Plays the sounds and throws the sparks for one tick.
    pub fn show(&self, events: &Events, tick: &mut Tick) {
        let sounds = &self.content.sounds;
        let level = self.here();
        let scale = level.course.level.tile_size().y / TILE;
        let burst = |tick: &mut Tick, mut burst: Burst, place: Vec2| {
            burst.speed *= scale;
            burst.gravity *= scale;
            burst.radius *= scale;
            tick.burst(burst, place);
        };
        let moved = events.happened.moved;
        // A player who starts on the ground lands at once, and that should make no noise.
        if moved.jumped || moved.landed && self.hero.body().travelled() > 1.0 {
            tick.play(if moved.jumped { level.presentation.jump_sound } else { sounds.thud });
            burst(tick, DUST, self.player().point(Anchor::BOTTOM));
        }
        let mut last_role = None;
        for (&id, touched) in events.set_off.iter().zip(&events.happened.touched) {
            // A door of ten tiles is no louder than one.
            if last_role.replace(touched.role) != Some(touched.role) {
                tick.play(self.content.piece(id).sound.unwrap_or(sounds.of(touched.role, self.state == State::Won)));
            }
            if self.content.levels[id.level].region == level.region {
                burst(tick, if touched.role == Role::Door { SPLINTERS } else { SPARKS }, touched.position);
            }
            if touched.role == Role::Door {
                tick.shake(SHAKE_PIXELS / 2.0, SHAKE_SECONDS);
            }
        }
        for noise in &events.noises {
            match *noise {
                Noise::Leap => tick.play(sounds.jump.pitch(ENEMY_PITCH)),
                Noise::Throw => tick.play(sounds.thud.pitch(1.0 / ENEMY_PITCH)),
                Noise::Splinters(place) => burst(tick, DUST, place),
                Noise::Landing(enemy) if enemy.h > TILES_OF_A_GIANT * TILE * scale => {
                    tick.play(sounds.rumble);
                    burst(tick, SPLINTERS, enemy.point(Anchor::BOTTOM));
                    tick.shake(SHAKE_PIXELS, SHAKE_SECONDS);
                }
                Noise::Landing(enemy) => burst(tick, DUST, enemy.point(Anchor::BOTTOM)),
                Noise::Blow => {
                    tick.play(sounds.hurt.pitch(ENEMY_PITCH));
                    tick.freeze(HIT_STOP);
                }
            }
        }
        if events.was_hurt || events.happened.died_at.is_some() {
            tick.play(if events.was_hurt { sounds.hurt } else { level.presentation.death_sound });
            burst(tick, OUCH, self.player().center());
            tick.shake(SHAKE_PIXELS, SHAKE_SECONDS);
            tick.freeze(HIT_STOP);
        }
    }
}
