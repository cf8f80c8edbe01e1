//! What a game asks for and never hears of again. None of it can change how the game goes on.

use super::SaveChanges;
use super::pace::Pace;
use crate::media::{Assets, Bus, Mixer, Motion, Particles, Shake, Sound};
use crate::values::input::take_keys_asked_about;
use crate::values::{Rect, Rng};

/// The game's own random streams are numbered from 1.
const RANDOM_STREAM: u64 = 0;
const SECONDS_FOR_MUSIC_TO_CATCH_UP: f64 = 0.1;

/// A game's wish for typed text.
#[derive(Clone, Copy)]
pub(crate) struct Typing {
    /// Where on the screen it is shown.
    pub place: Rect,
    /// Reads the clipboard. It is kept here, so that a game with no typing has none of that code.
    #[cfg(not(target_arch = "wasm32"))]
    pub paste: fn() -> Option<String>,
}

/// What a game has asked to hear that stays until it asks again. It is kept for when the game goes on unheard.
#[derive(Clone, Copy)]
pub(crate) struct LastingSound {
    pub music: Option<Sound>,
    /// By their buses.
    pub volumes: [f64; Bus::EVERY.len()],
    pub players_music_volume: f64,
    pub players_effects_volume: f64,
}

impl LastingSound {
    const NONE: Self =
        Self { music: None, volumes: [1.0; Bus::EVERY.len()], players_music_volume: 1.0, players_effects_volume: 1.0 };

    pub fn give_to(&self, mixer: &mut Mixer, assets: &Assets) {
        for bus in Bus::EVERY {
            mixer.set_volume(bus, self.volumes[bus as usize]);
        }
        mixer.set_players_volume(Bus::Music, self.players_music_volume);
        mixer.set_players_volume(Bus::Effects, self.players_effects_volume);
        mixer.set_music(self.music, SECONDS_FOR_MUSIC_TO_CATCH_UP, &assets.sounds);
    }
}

pub(crate) struct Effects {
    pub shake: Shake,
    pub particles: Particles,
    pub motion: Motion,
    pub pace: Pace,
    /// `None` where nobody is listening.
    pub mixer: Option<Mixer>,
    pub lasting_sound: LastingSound,
    /// One bit for each action that gets a button on a touch screen, if the game has chosen.
    pub touch_actions: Option<u128>,
    /// One bit for each key that the game has asked about by itself.
    pub keys_asked_about: u128,
    /// These three last for one tick. While a menu is tapped, it needs no touch buttons.
    pub is_paused: bool,
    pub typing: Option<Typing>,
    pub hides_touch_buttons: bool,
    /// The host takes this when it has asked the system.
    pub wanted_full_screen: Option<bool>,
    has_just_restarted: bool,
    /// What this tick has saved so far. It waits here, so that a panic cannot leave half of it in the file.
    pub(super) just_saved: SaveChanges,
    /// What has been saved and not yet written.
    pub unwritten: SaveChanges,
}

impl Effects {
    pub fn new(seed: u64) -> Self {
        Self {
            shake: Shake::new(Rng::stream(seed, RANDOM_STREAM)),
            particles: Particles::new(Rng::stream(!seed, RANDOM_STREAM)),
            motion: Motion::default(),
            pace: Pace::default(),
            mixer: None,
            lasting_sound: LastingSound::NONE,
            touch_actions: None,
            keys_asked_about: 0,
            is_paused: false,
            typing: None,
            hides_touch_buttons: false,
            wanted_full_screen: None,
            has_just_restarted: false,
            just_saved: SaveChanges::default(),
            unwritten: SaveChanges::default(),
        }
    }

    pub fn begin_tick(&mut self) {
        // What was asked in between was asked by something else.
        take_keys_asked_about();
        self.is_paused = false;
        self.typing = None;
        self.hides_touch_buttons = false;
        // This waits for the new game's first tick, so that no frame shows buttons that it is about to hide.
        if std::mem::take(&mut self.has_just_restarted) {
            self.touch_actions = None;
        }
    }

    pub fn end_tick(&mut self) {
        self.keys_asked_about |= take_keys_asked_about();
        self.shake.update();
        if !self.is_paused {
            self.particles.update();
        }
        if let Some(mixer) = &mut self.mixer {
            mixer.end_tick();
        }
        if !self.just_saved.is_empty() {
            self.unwritten.append(&mut self.just_saved);
        }
    }

    /// Drops what this tick has asked of the world outside the game, for a tick that has been played before.
    pub fn leave_the_outside_alone(&mut self) {
        self.just_saved.clear();
        self.wanted_full_screen = None;
    }

    /// Takes on all that was to be seen and heard at another tick.
    pub fn go_back_to(&mut self, then: &Self) {
        self.shake = then.shake.clone();
        self.particles = then.particles.clone();
        self.lasting_sound = then.lasting_sound;
        self.touch_actions = then.touch_actions;
        self.typing = then.typing;
        self.hides_touch_buttons = then.hides_touch_buttons;
        self.has_just_restarted = then.has_just_restarted;
    }

    /// Call this after ticks that nobody saw. Their hit-stops are over, and nothing glides from where it was drawn.
    pub fn skip_to_now(&mut self) {
        self.pace = Pace::default();
        self.motion.forget();
    }

    /// Takes away what belongs to a place in the game that has just ended.
    pub fn restart(&mut self) {
        self.has_just_restarted = true;
        self.particles.alive.clear();
        self.motion.forget();
    }
}
