//! What the keys, the mouse and a finger do to the rewind.

use crate::hosts::overlay::Part;
use crate::hosts::touch::Spot;
use crate::hosts::{Program, platform};
use crate::values::Key;

/// A key that steps goes on doing so once it has been held for this many sixtieths of a second.
const BEATS_BEFORE_REPEATING: u64 = 18;

/// What goes on until a key or a button is let go of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hand {
    Idle,
    Dragging,
    Stepping { key: Key, beats: u64 },
}

impl Program {
    /// Returns whether the game is not to get the key.
    pub(in crate::hosts) fn key_for_the_rewind(&mut self, key: Key, down: bool) -> bool {
        if !down {
            if matches!(key, Key::MouseLeft | Key::F6 | Key::F7) {
                self.rewind.let_go();
            }
            return false;
        }
        if !self.overlay.debug_view.is_open() {
            // A game may only ask about a key later on, so it gets these too.
            let works_anyway = matches!(key, Key::F9 | Key::F10) || key == Key::F1 && self.overlay.is_developing;
            if works_anyway && !self.run.playthrough.uses(key) {
                self.obey(key);
            }
            return false;
        }
        if key != Key::MouseLeft {
            return self.obey(key);
        }
        let Some(part) = self.pointer.and_then(|point| self.overlay.debug_view.panel.part_at(point)) else {
            return false;
        };
        match part {
            Part::Timeline => self.rewind.hand = Hand::Dragging,
            Part::Button(key) => _ = self.key(key, true),
            Part::Background => {}
        }
        // A click may be over before the next frame.
        self.follow_the_hand(0);
        true
    }

    /// A finger on the panel is the mouse. Returns whether the game is not to get it.
    pub(in crate::hosts) fn touch_for_the_rewind(&mut self, finger: u64, spot: Option<Spot>) -> bool {
        let Some(Spot { on_screen, .. }) = spot else {
            self.rewind.let_go();
            return false;
        };
        self.pointer = Some(on_screen);
        if self.run.touch_controls.is_down(finger) {
            return false;
        }
        if self.key_for_the_rewind(Key::MouseLeft, true) {
            self.run.touch_controls.ignore(finger);
            return true;
        }
        self.overlay.notices.waits_for_a_key = false;
        self.take_over();
        false
    }

    /// Returns whether the key is one of the rewind's.
    fn obey(&mut self, key: Key) -> bool {
        let now = self.run.ticks();
        match key {
            Key::F1 | Key::F2 | Key::F6 | Key::F7 | Key::F9 | Key::F10 if self.rewind.film.is_some() => {}
            Key::F1 => {
                self.go_to(0);
                self.rewind.plays_on = true;
                self.overlay.notices.clear();
            }
            Key::F2 => self.overlay.timeline.mark(now),
            Key::F6 => self.rewind.hand = Hand::Stepping { key, beats: 0 },
            Key::F7 => {
                self.rewind.hand = Hand::Stepping { key, beats: 0 };
                self.step_back(1);
            }
            Key::F8 => self.overlay.timeline.is_slow = !self.overlay.timeline.is_slow,
            Key::F9 => self.keep_the_replay(),
            Key::F10 => self.begin_filming(),
            _ => return false,
        }
        true
    }

    fn step_back(&mut self, ticks: u64) {
        self.overlay.debug_view.pause();
        self.go_to(self.rewind.wanted.unwrap_or(self.run.ticks()).saturating_sub(ticks));
    }

    pub(super) fn follow_the_hand(&mut self, new_beats: u64) {
        if self.rewind.film.is_some() {
            return;
        }
        match &mut self.rewind.hand {
            Hand::Idle => {}
            Hand::Dragging => {
                let share = self.overlay.debug_view.panel.share_at(self.pointer.unwrap_or_default());
                self.overlay.debug_view.pause();
                self.go_to((share * self.run.playthrough.end() as f64).round() as u64);
            }
            Hand::Stepping { key, beats } => {
                *beats += new_beats;
                if *beats > BEATS_BEFORE_REPEATING && *key == Key::F7 {
                    self.step_back(new_beats);
                } else if *beats > BEATS_BEFORE_REPEATING {
                    self.overlay.debug_view.step(new_beats);
                }
            }
        }
    }

    fn keep_the_replay(&mut self) {
        if !self.can_go_back() {
            return;
        }
        let Some(text) = self.run.playthrough.recording().map(|recording| recording.text_of(&recording.so_far()))
        else {
            return;
        };
        self.keep_file("replay", text.as_bytes());
    }

    pub(super) fn keep_file(&mut self, ending: &str, bytes: &[u8]) {
        match platform::keep_file("run", ending, bytes) {
            Ok(name) => self.overlay.notices.tell(format!("Saved {name}")),
            Err(error) => self.overlay.notices.warn(error.to_string()),
        }
    }
}
