//! Takes a game to any tick of its run, by going back to a copy or to the start and playing its recording from there.

mod controls;
mod film;
mod history;

use controls::Hand;
use film::Film;
use history::History;

use super::Program;
use super::platform::milliseconds;
use crate::game_loop::Playthrough;
use crate::values::{Error, Result};

/// A long way is gone in parts of this many milliseconds, with a frame after each, so that the window still answers.
const MILLISECONDS_AT_ONCE: f64 = 100.0;
const TICKS_BETWEEN_LOOKS_AT_THE_CLOCK: u64 = 16;

pub(super) struct Rewind {
    history: History,
    /// The tick that the game is on its way to.
    wanted: Option<u64>,
    /// Whether the player is to take over there.
    plays_on: bool,
    film: Option<Film>,
    hand: Hand,
}

impl Rewind {
    /// Call this before the game is built.
    pub fn new(playthrough: &Playthrough) -> Self {
        Self { history: History::new(playthrough), wanted: None, plays_on: false, film: None, hand: Hand::Idle }
    }

    pub fn let_go(&mut self) {
        self.hand = Hand::Idle;
    }
}

impl Program {
    /// Whether the rewind has the game, and not the player.
    pub(super) fn is_rewound(&self) -> bool {
        self.run.playthrough.is_in_the_past() || self.overlay.timeline.looped().is_some() || self.is_on_its_way()
    }

    pub(super) fn is_on_its_way(&self) -> bool {
        self.rewind.wanted.is_some() || self.rewind.film.is_some()
    }

    pub(super) fn waits_for_the_rewind(&self) -> bool {
        self.is_on_its_way() || self.is_at_the_end_of_the_loop()
    }

    fn is_at_the_end_of_the_loop(&self) -> bool {
        let is_at_the_end = self.overlay.timeline.looped().is_some_and(|looped| self.run.ticks() >= looped.end);
        is_at_the_end && !self.overlay.is_holding_the_game()
    }

    /// Sets out for a tick. The next frame gets there, or the one after if it is far.
    pub(super) fn go_to(&mut self, tick: u64) {
        if self.can_go_back() {
            self.rewind.wanted = Some(tick.min(self.run.playthrough.end()));
        }
    }

    fn can_go_back(&mut self) -> bool {
        let is_full = self.run.playthrough.recording().is_some_and(|recording| recording.is_full());
        if is_full {
            self.overlay.notices.warn("This run is too long to have been recorded.");
        }
        !is_full
    }

    /// Gives the game to the player, if it is in the past. A replay is theirs only while the debug view is open.
    pub(super) fn take_over(&mut self) {
        let is_only_watched = self.run.playthrough.is_replaying() && !self.overlay.debug_view.is_open();
        if !self.is_live() && !is_only_watched && self.rewind.film.is_none() {
            self.rewind.wanted = None;
            self.play_on();
        }
    }

    fn play_on(&mut self) {
        let now = self.run.ticks();
        self.run.playthrough.play_on();
        self.rewind.history.forget_from(now + 1);
        self.rewind.plays_on = false;
        self.rewind.let_go();
        self.overlay.timeline.stop_looping(now);
        self.overlay.debug_view.go_on();
        if let Some(point) = self.pointer {
            self.run.playthrough.simulation.pointer(point);
        }
    }

    /// Does the rewind's part of a frame.
    pub(super) fn use_the_rewind(&mut self, beats: u64) -> Result<()> {
        self.follow_the_hand(beats);
        if self.is_at_the_end_of_the_loop() && !self.is_on_its_way() {
            self.rewind.wanted = self.overlay.timeline.loop_start;
        }
        if self.is_on_its_way() {
            let mixer = self.run.playthrough.effects.mixer.take();
            let deadline = milliseconds() + MILLISECONDS_AT_ONCE;
            self.go_on_filming(deadline)?;
            self.go_on_seeking(deadline)?;
            self.run.playthrough.effects.skip_to_now();
            self.run.playthrough.set_mixer(mixer);
        }
        Ok(())
    }

    fn go_on_seeking(&mut self, deadline: f64) -> Result<()> {
        let Some(wanted) = self.rewind.wanted else { return Ok(()) };
        if let Err(error) = self.rewind.history.jump_towards(&mut self.run, wanted) {
            self.give_up(&error);
            return Ok(());
        }
        while self.run.ticks() < wanted && self.can_step() {
            self.step_unseen()?;
            if self.run.ticks().is_multiple_of(TICKS_BETWEEN_LOOKS_AT_THE_CLOCK) && milliseconds() > deadline {
                return Ok(());
            }
        }
        self.rewind.wanted = None;
        if self.rewind.plays_on {
            self.play_on();
        }
        Ok(())
    }

    fn give_up(&mut self, error: &Error) {
        self.rewind.wanted = None;
        self.rewind.plays_on = false;
        self.overlay.debug_view.pause();
        self.overlay.notices.warn(format!("The game cannot go back to its start: {error}"));
    }

    pub(super) fn remember_the_tick(&mut self) {
        let Some(mut recording) = self.run.playthrough.recording() else { return };
        let difference = recording.difference.take();
        let has_a_cause = recording.reloaded_at.is_some();
        let is_full = recording.is_full();
        drop(recording);
        if let Some(tick) = difference {
            self.rewind.history.forget_from(tick);
            if !has_a_cause {
                self.overlay.notices.warn(not_repeatable(tick));
            }
        }
        if !is_full {
            self.rewind.history.after_tick(&self.run);
        }
    }
}

pub(super) fn not_repeatable(tick: u64) -> String {
    format!(
        "The game is not repeatable: with the same input, tick {tick} came out differently. \
         Does it use a clock, a static, random numbers of its own, or the order of a HashMap?"
    )
}
