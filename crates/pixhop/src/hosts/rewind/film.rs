//! Plays the last ten seconds again, to make a GIF of them.

use crate::game_loop::{Bookmark, Game};
use crate::hosts::Program;
use crate::hosts::gif::Gif;
use crate::hosts::platform::milliseconds;
use crate::values::{Result, TICKS_PER_SECOND};

const TICKS: u64 = 10 * TICKS_PER_SECOND as u64;

pub(super) struct Film {
    gif: Gif<Vec<u8>>,
    first_tick: u64,
    last_tick: u64,
    /// The game is put back as it was, since a file that has changed could make those seconds end another way.
    live_game: Option<Box<dyn Game>>,
    live_bookmark: Bookmark,
}

impl Program {
    pub(super) fn begin_filming(&mut self) {
        if !self.can_go_back() {
            return;
        }
        let last_tick = self.run.ticks();
        match Gif::new(Vec::new(), self.run.playthrough.size()) {
            Ok(gif) => {
                let first_tick = last_tick.saturating_sub(TICKS);
                let live_bookmark = self.run.playthrough.bookmark();
                self.rewind.film = Some(Film { gif, first_tick, last_tick, live_game: None, live_bookmark });
                self.rewind.wanted = None;
                // The player has had time to take their hands off the keys.
                self.overlay.notices.waits_for_a_key = true;
                self.overlay.notices.tell("Making a GIF of the last ten seconds...");
            }
            Err(error) => self.overlay.notices.warn(error.to_string()),
        }
    }

    pub(super) fn go_on_filming(&mut self, deadline: f64) -> Result<()> {
        let Some(mut film) = self.rewind.film.take() else { return Ok(()) };
        if film.live_game.is_none() {
            match self.rewind.history.jump_towards(&mut self.run, film.first_tick) {
                Ok(game) => film.live_game = game,
                Err(error) => {
                    self.give_up(&error);
                    return Ok(());
                }
            }
        }
        while self.run.ticks() < film.last_tick {
            self.step_unseen()?;
            if self.run.ticks() > film.first_tick {
                film.gif.after_tick(&mut self.run)?;
            }
            if milliseconds() > deadline {
                self.rewind.film = Some(film);
                return Ok(());
            }
        }
        film.gif.add_last_frame(&mut self.run)?;
        if let Some(game) = film.live_game {
            self.run.game = game;
            self.run.playthrough.go_back_to(&film.live_bookmark, Some(&mut self.run.game));
        }
        if let Some(bytes) = film.gif.finish()? {
            self.keep_file("gif", &bytes);
        }
        Ok(())
    }
}
