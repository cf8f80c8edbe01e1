//! The game in its page, and the loop that the browser drives with animation frames.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::screen::{self, Screen};
use super::speaker::Speaker;
use super::touch_buttons::TouchButtons;
use super::{events, fail, gamepads, print, show_notice, window};
use crate::game_loop::App;
use crate::hosts::Program;
use crate::hosts::clock::TimedClock;
use crate::hosts::pads::{PadChange, Pads};
use crate::values::{Device, Result};

pub(super) struct Page {
    pub program: Program,
    pub screen: Screen,
    pub speaker: Speaker,
    pub touch_buttons: TouchButtons,
    pub has_failed: bool,
    /// What the tab says now.
    title: String,
    pads: Pads,
    clock: TimedClock,
}

pub(super) fn open(app: &App, mut program: Program, is_headless: bool) -> Result<()> {
    if is_headless {
        program.advance(u64::MAX)?;
    }
    let (mixer, speaker) = Speaker::new();
    program.run.playthrough.set_mixer(Some(mixer));
    let has_only_touch = window().match_media("(pointer: coarse)").ok().flatten().is_some_and(|query| query.matches());
    if has_only_touch && program.is_live() {
        program.run.playthrough.simulation.devices.use_device(Device::Touch);
    }
    // A game that must wait for the focus has then chosen its buttons and laid out its first screen.
    program.advance(1)?;
    let page = Rc::new(RefCell::new(Page {
        program,
        screen: Screen::new()?,
        speaker,
        touch_buttons: TouchButtons::default(),
        has_failed: false,
        title: app.title.clone(),
        pads: Pads::default(),
        clock: TimedClock::default(),
    }));
    if app.fullscreen {
        super::set_full_screen(true);
    }
    // A click needs to know where the picture is, and may come before the first frame.
    page.borrow_mut().show()?;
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
            Err(error) => {
                page.borrow_mut().has_failed = true;
                fail(&error);
            }
        }
    });
    let _ = window().request_animation_frame(on_frame.unchecked_ref());
}

impl Page {
    fn frame(&mut self, now: f64) -> Result<()> {
        events::take_text(self);
        let program = &mut self.program;
        if let Some(simulation) = program.live() {
            simulation.set_full_screen(super::is_full_screen());
        }
        let changes = gamepads::poll(&mut self.pads);
        if changes.iter().any(|change| matches!(change, PadChange::Button { down: true, .. })) {
            self.speaker.wake_for_gamepad();
        }
        program.change_pads(changes);
        program.advance(self.clock.advance_to(now))?;
        if let Some(is_wanted) = program.take_wanted_full_screen() {
            super::set_full_screen(is_wanted);
        }
        if let Some(title) = program.title().filter(|&title| title != self.title)
            && let Some(document) = window().document()
        {
            self.title = title.to_owned();
            document.set_title(title);
        }
        let middle = program.typing().map(|typing| typing.place.center().y);
        super::set_typing(middle.is_some(), middle.unwrap_or(0.0) / f64::from(program.run.playthrough.size()[1]));
        if let Some(warning) = program.write_saves() {
            show_notice(warning);
        }
        self.show()
    }

    fn show(&mut self) -> Result<()> {
        let program = &mut self.program;
        self.touch_buttons.update(program, screen::page());
        let between_ticks = program.between_ticks(self.clock.between_ticks());
        let room = self.touch_buttons.layout.room;
        let fit =
            program.fit_into(screen::in_display_pixels(room.size())).moved(screen::in_display_pixels(room.top_left()));
        let (renderer, is_another) = program.overlay.render(&mut program.run, between_ticks);
        self.screen.present(renderer, is_another, fit)?;
        if !program.is_over() {
            self.speaker.fill()?;
        } else if self.screen.mark_as_ended() {
            print(program.trace_row());
        }
        Ok(())
    }
}
