//! The game in its page, and the loop that the browser drives with animation frames.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::gamepads::Gamepads;
use super::screen::Screen;
use super::speaker::Speaker;
use super::{events, fail, print, window};
use crate::clock::TimedClock;
use crate::platform::runner::Runner;
use crate::{App, Result};

pub(super) struct Page {
    pub runner: Runner,
    pub screen: Screen,
    pub speaker: Speaker,
    /// A browser grants the full screen only during a gesture.
    pub wants_full_screen: bool,
    gamepads: Gamepads,
    clock: TimedClock,
}

pub(super) fn open(app: &App, mut runner: Runner, is_headless: bool) -> Result<()> {
    if is_headless {
        runner.advance(u64::MAX)?;
    }
    let (mixer, speaker) = Speaker::new();
    runner.session.services.mixer = Some(mixer);
    let has_only_touch = window().match_media("(pointer: coarse)").ok().flatten().is_some_and(|query| query.matches());
    runner.session.touch_controls.is_shown = has_only_touch && runner.session.playback.is_none();
    let page = Rc::new(RefCell::new(Page {
        runner,
        screen: Screen::new(app.whole_pixels)?,
        speaker,
        wants_full_screen: app.fullscreen,
        gamepads: Gamepads::default(),
        clock: TimedClock::default(),
    }));
    events::listen(&page);
    request_frame(page);
    Ok(())
}

fn request_frame(page: Rc<RefCell<Page>>) {
    let on_frame = Closure::once_into_js(move |milliseconds: f64| {
        // It is still borrowed after a panic, which ends the game.
        let Ok(outcome) = page.try_borrow_mut().map(|mut page| page.frame(milliseconds / 1000.0)) else { return };
        match outcome {
            Ok(()) => request_frame(page),
            Err(error) => fail(&error),
        }
    });
    let _ = window().request_animation_frame(on_frame.unchecked_ref());
}

impl Page {
    fn frame(&mut self, now: f64) -> Result<()> {
        let runner = &mut self.runner;
        runner.poll_gamepads(|devices| self.gamepads.poll(devices));
        runner.advance(self.clock.advance_to(now))?;
        runner.write_saves();
        let is_moving = !runner.is_over() && !runner.overlay.is_holding_the_game();
        let between_ticks = self.clock.between_ticks().filter(|_| is_moving);
        let (renderer, is_another) = runner.overlay.render(&mut runner.session, &*runner.game, between_ticks);
        self.screen.present(renderer, is_another)?;
        if !runner.is_over() {
            self.speaker.fill()?;
        } else if self.screen.mark_as_ended() {
            print(runner.trace_row());
        }
        Ok(())
    }
}
