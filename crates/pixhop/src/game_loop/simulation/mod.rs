//! Everything besides the game's own data that decides how it goes on.
//!
//! Play, tests, replays and the solver all step this. A clone of it and of the game is a whole copy of the run, which
//! can go on by itself with the same assets.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{AssetsAtHand, Effects, Game, Saves, Setup, Start, Tick, saved_keys};
use crate::media::{Assets, OwnImages};
use crate::values::{Bindings, Devices, Error, Event, Input, Key, Rect, Result, Stick, Vec2};

/// How many random streams each build of the game may take before it would reach those of the next.
const STREAMS_A_BUILD: u64 = 1 << 32;
/// The rest of a longer paste is left out.
const MOST_LETTERS_AT_ONCE: usize = 10_000;
const LATIN: RangeInclusive<char> = '!'..='\u{24f}';

#[derive(Clone)]
pub(crate) struct Simulation {
    pub devices: Devices,
    pub input: Input,
    /// How many ticks have run.
    pub ticks: u64,
    /// It seldom changes, so copies share it.
    pub memory: Arc<Memory>,
}

/// The part of a simulation that only a game's requests and its builder change.
#[derive(Clone)]
pub(crate) struct Memory {
    /// What the next build starts from.
    pub start: Start,
    pub bindings: Bindings,
    /// Those that the game gave, whatever the player has chosen since.
    pub usual_bindings: Bindings,
    pub size: [u32; 2],
    /// The window's title, if the game has changed it.
    pub title: Option<Arc<str>>,
    /// How many ticks have passed with a pause menu open.
    pub ticks_paused: u64,
    pub images: OwnImages,
    pub restarts: u64,
    pub has_quit: bool,
    /// Why the game cannot go on.
    pub failure: Option<Error>,
}

impl Memory {
    pub fn screen(&self) -> Rect {
        (0, 0, self.size[0], self.size[1]).into()
    }
}

/// What to do when a game edits or paints an image. That is slow, so a search first tries without.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ImageRequests {
    Follow,
    Skip,
}

/// What a tick asked for that the caller must know of.
#[derive(Clone, Copy, Default)]
#[must_use]
pub(crate) struct Asked {
    /// The caller must now put a new game from [`Simulation::build`] in its place.
    pub restart: bool,
    /// The name of its last request to change an image.
    pub image_request: Option<&'static str>,
    /// The size of the images that it changed.
    pub pixels: u64,
    pub is_paused: bool,
}

impl Simulation {
    pub fn new(start: Start, mut bindings: Bindings, size: [u32; 2]) -> Self {
        let usual_bindings = bindings.clone();
        saved_keys::bind(&mut bindings, &usual_bindings, &start.saves);
        let mut input = Input::new(&bindings);
        saved_keys::name_keys(&mut input, &start.saves);
        let memory = Memory {
            start,
            bindings,
            usual_bindings,
            size,
            title: None,
            ticks_paused: 0,
            images: OwnImages::default(),
            restarts: 0,
            has_quit: false,
            failure: None,
        };
        Self { devices: Devices::default(), input, ticks: 0, memory: Arc::new(memory) }
    }

    /// Builds the game from nothing that an earlier build made or changed.
    pub fn build<G>(&mut self, assets: &mut Assets, build: impl FnOnce(&mut Setup) -> Result<G>) -> Result<G> {
        Arc::make_mut(&mut self.memory).images = OwnImages::default();
        let game = self.set_up(assets, build);
        assets.free_old_images();
        assets.free_old_sounds();
        game
    }

    /// Lets `act` use the assets as a builder does.
    pub fn set_up<T>(&mut self, assets: &mut Assets, act: impl FnOnce(&mut Setup) -> T) -> T {
        let Memory { start, size, title, images, restarts, .. } = Arc::make_mut(&mut self.memory);
        assets.show(std::mem::take(images));
        let _rules = start.rules.put_in_force();
        let stream_before = restarts.wrapping_mul(STREAMS_A_BUILD);
        let result = act(&mut Setup { assets, start, size, title, stream_before, streams_taken: 0 });
        *images = assets.own_images().clone();
        result
    }

    /// Takes in a value that another window has saved.
    pub fn adopt_saved(&mut self, name: &str, value: &str) {
        let memory = Arc::make_mut(&mut self.memory);
        memory.start.saves.0.insert(name.to_owned(), value.to_owned());
        let mut only_this = Saves::default();
        only_this.0.insert(name.to_owned(), value.to_owned());
        saved_keys::bind(&mut memory.bindings, &memory.usual_bindings, &only_this);
    }

    /// Gets the input of the next tick ready, and passes each event that it shows to `taken`.
    pub fn take_input(&mut self, mut taken: impl FnMut(Event)) {
        self.input.advance(&mut self.devices.events, |event| {
            if let Event::Screen(size) = event {
                Arc::make_mut(&mut self.memory).size = size;
            }
            taken(event);
        });
    }

    /// Runs one tick with the input as it is.
    #[inline]
    pub fn update(
        &mut self,
        game: &mut impl Game,
        assets: AssetsAtHand,
        effects: Option<&mut Effects>,
        image_requests: ImageRequests,
    ) -> Asked {
        self.ticks += 1;
        self.input.bindings.follow(&self.memory.bindings);
        let _rules = self.memory.start.rules.put_in_force();
        let mut tick = Tick {
            input: &self.input,
            number: self.ticks,
            memory: &mut self.memory,
            assets,
            effects,
            image_requests,
            asked: Asked::default(),
        };
        game.update(&mut tick);
        let asked = tick.asked;
        if asked.restart {
            Arc::make_mut(&mut self.memory).restarts += 1;
        }
        asked
    }

    pub fn key(&mut self, key: Key, down: bool) {
        self.devices.key(&self.memory.bindings, key, down);
    }

    /// The player has typed or pasted this.
    pub fn type_text(&mut self, text: &str) {
        self.devices.events.extend(text.chars().take(MOST_LETTERS_AT_ONCE).map(Event::Typed));
    }

    /// A key would type this if nothing else were held. Keyboards for other alphabets have Latin letters on them too.
    pub fn name_key(&mut self, key: Key, typed: &str) {
        let Ok(letter) = typed.parse::<char>() else { return };
        let letter = letter.to_ascii_uppercase();
        let is_new = !self.input.key_name(key).starts_with(letter);
        if key.has_a_letter() && LATIN.contains(&letter) && !letter.is_whitespace() && !letter.is_control() && is_new {
            self.devices.events.push_back(Event::Printed(key, letter));
        }
    }

    /// Tells the next tick whether the game fills the display.
    pub fn set_full_screen(&mut self, is_full_screen: bool) {
        self.devices.events.retain(|event| !matches!(event, Event::FullScreen(_)));
        if is_full_screen != self.input.is_fullscreen() {
            self.devices.events.push_back(Event::FullScreen(is_full_screen));
        }
    }

    /// A key that a finger presses or releases.
    pub fn touch_key(&mut self, key: Key, down: bool) {
        self.devices.set_key(&self.memory.bindings, key, down);
    }

    /// Has the screen take this size with the next tick.
    pub fn resize(&mut self, size: [u32; 2]) {
        // While the game is paused, only the last of many sizes is worth keeping.
        self.devices.events.retain(|event| !matches!(event, Event::Screen(_)));
        if size != self.memory.size {
            self.devices.events.push_back(Event::Screen(size));
        }
    }

    pub fn wheel(&mut self, notches_up: f64) {
        self.devices.wheel(&self.memory.bindings, notches_up);
    }

    pub fn pointer(&mut self, point: Vec2) {
        self.devices.pointer(point);
    }

    pub fn stick(&mut self, stick: Stick, tilt: Vec2) {
        self.devices.stick(&self.memory.bindings, stick, tilt);
    }

    pub fn release_all(&mut self) {
        self.devices.release_all(&self.memory.bindings);
    }
}

#[cfg(test)]
mod tests;
