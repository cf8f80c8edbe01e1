//! A game as `App::run` plays it on any platform: a [`Run`] that is started by the flags, with a save and the overlay.

use std::sync::Arc;

#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
use super::pads::PadChange;
use super::platform::{self, Outputs};
use super::save_file::SaveFile;
use super::touch::{Layout, Spot, TouchControls};
use super::{Build, Fit, Flags, Framing, Overlay, Run};
use crate::game_loop::{App, Game, Playback, Simulation, Start, Typing};
use crate::values::{Key, Result, State, Vec2};

/// A click that comes this many milliseconds after the focus, or sooner, is the one that brought it.
const CLICK_AFTER_FOCUS: f64 = 150.0;
const CANNOT_SAVE: &str = "Saving is blocked here, so your progress may be lost when you close the game.";

pub(super) struct Program {
    pub run: Run<Box<dyn Game>>,
    pub overlay: Overlay,
    pub outputs: Outputs,
    pub framing: Framing,
    last_tick: u64,
    is_headless: bool,
    has_focus: bool,
    /// When the focus last came back, in the platform's milliseconds.
    resumed_at: f64,
    /// A replay and a headless run do not save.
    should_save: bool,
    /// `None` if it could not be read, since the game would then write over progress that it has not seen.
    save_file: Option<SaveFile>,
    has_warned_of_saving: bool,
}

impl Program {
    pub fn start(app: &App, flags: &Flags, build: Build<Box<dyn Game>>) -> Result<Self> {
        let mut app = app.clone();
        for (name, value) in &flags.settings {
            app = app.setting(name, value);
        }
        let mut save_file = None;
        let mut playthrough = if let Some(path) = &flags.replay {
            app.replaying(path, flags.seed)?
        } else if flags.headless {
            app.playthrough(Start { seed: flags.seed.unwrap_or(app.start.seed), on_title: false, ..app.start.clone() })
        } else {
            let seed = flags.seed.unwrap_or_else(platform::fresh_seed);
            let mut start = Start { seed, on_title: true, ..app.start.clone() };
            if let Some(mut file) = SaveFile::of(&app.save_folder())
                && let Some(saves) = file.load()
            {
                start.saves = saves;
                save_file = Some(file);
            }
            app.playthrough(start)
        };
        if flags.title {
            Arc::make_mut(&mut playthrough.simulation.memory).start.on_title = true;
        }
        if flags.record.is_some() {
            playthrough.start_recording(app.name.clone());
        }
        let last_tick = flags.ticks.or(playthrough.playback.as_ref().map(Playback::end)).unwrap_or(u64::MAX);
        let run = Run::new(playthrough, flags.painter()?, build)?;
        Ok(Self {
            outputs: Outputs::open(flags, run.playthrough.size())?,
            run,
            overlay: Overlay::default(),
            framing: Framing::of(&app),
            last_tick,
            is_headless: flags.headless,
            has_focus: false,
            resumed_at: f64::NEG_INFINITY,
            should_save: flags.replay.is_none() && !flags.headless,
            save_file,
            has_warned_of_saving: false,
        })
    }

    pub fn is_over(&self) -> bool {
        let has_ended = self.is_headless && self.run.status().state != State::Playing;
        let has_quit = self.run.playthrough.simulation.memory.has_quit;
        has_ended || has_quit || self.run.ticks() >= self.last_tick || platform::is_interrupted()
    }

    /// Runs the ticks that are due, unless the game is over or held.
    pub fn advance(&mut self, ticks: u64) -> Result<()> {
        self.overlay.debug_view.begin_frame();
        self.overlay.notices.show_error(self.run.playthrough.reload_error());
        if let Overlay { adviser: Some(adviser), debug_view, notices, .. } = &mut self.overlay {
            adviser.update(self.run.playthrough.reloads, debug_view.is_open(), notices.has_lost_focus);
        }
        if let Some(mixer) = &mut self.run.playthrough.effects.mixer {
            mixer.set_muted(self.overlay.is_holding_the_game());
        }
        for _ in 0..self.overlay.allow(ticks) {
            if self.is_over() {
                break;
            }
            // A step in the debug view is always a whole tick.
            if !self.overlay.is_holding_the_game() && !self.run.playthrough.effects.pace.beat() {
                continue;
            }
            // The tick on which a replay goes astray belongs in the trace too.
            let outcome = self.run.step(|| self.save_file.as_mut()?.load());
            self.outputs.after_tick(&mut self.run)?;
            outcome?;
        }
        Ok(())
    }

    /// Says where the next frame goes in a room of this many of the display's pixels, and gets ready to draw it for that.
    pub fn fit_into(&mut self, room: [u32; 2]) -> Fit {
        if let Some(size) = self.framing.grown_size(room)
            && let Some(simulation) = self.live()
        {
            simulation.resize(size);
        }
        let fit = Fit::new(self.run.playthrough.size(), room, self.framing.whole_pixels);
        if self.framing.is_sharp {
            self.run.resolution = Some([fit.area.width() as u32, fit.area.height() as u32]);
        }
        fit
    }

    /// How far between the last two ticks to show things, given how far the display is between two sixtieths.
    pub fn between_ticks(&self, on_the_display: Option<f64>) -> Option<f64> {
        if self.is_over() || self.overlay.is_holding_the_game() {
            return None;
        }
        self.run.playthrough.effects.pace.between_ticks(on_the_display)
    }

    pub fn trace_row(&self) -> String {
        self.run.status().trace_row(self.run.ticks()).to_string()
    }

    /// What cannot be written now, as while another program has the file, is tried again the next time. The first
    /// time that happens, this returns a warning for the player.
    pub fn write_saves(&mut self) -> Option<&'static str> {
        let unwritten = &mut self.run.playthrough.effects.unwritten;
        if !self.should_save || unwritten.is_empty() {
            return None;
        }
        if self.save_file.as_mut().is_some_and(|file| file.store(unwritten)) {
            unwritten.clear();
        } else if !self.has_warned_of_saving {
            self.has_warned_of_saving = true;
            return Some(CANNOT_SAVE);
        }
        None
    }

    /// What the game has asked for, while the player is to type.
    pub fn typing(&self) -> Option<Typing> {
        self.run.playthrough.effects.typing.filter(|_| !self.is_replaying())
    }

    /// Whether the game has asked for the full screen or for a window, since this was last called.
    pub fn take_wanted_full_screen(&mut self) -> Option<bool> {
        self.run.playthrough.effects.wanted_full_screen.take().filter(|_| !self.is_replaying())
    }

    pub fn is_replaying(&self) -> bool {
        self.run.playthrough.playback.is_some()
    }

    /// Where the player's input goes. There is none during a replay.
    pub fn live(&mut self) -> Option<&mut Simulation> {
        if self.is_replaying() { None } else { Some(&mut self.run.playthrough.simulation) }
    }

    #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
    pub fn change_pads(&mut self, changes: Vec<PadChange>) {
        // A gamepad is heard whichever window has the focus, and what is pressed in another must not play out later.
        if self.overlay.notices.has_lost_focus {
            return;
        }
        let Some(simulation) = self.live() else { return };
        for change in changes {
            match change {
                PadChange::Button { key, down } => simulation.key(key, down),
                PadChange::Stick { stick, tilt } => simulation.stick(stick, tilt),
            }
        }
    }

    /// Returns whether the engine took the key for itself.
    pub fn key(&mut self, key: Key, down: bool) -> bool {
        if down && self.overlay.debug_view.press(key) {
            return true;
        }
        let is_click = down && matches!(key, Key::MouseLeft | Key::MouseRight | Key::MouseMiddle);
        if is_click && self.is_resuming() {
            return true;
        }
        if down && key.types() && self.typing().is_some() {
            return false;
        }
        // A phone's own keyboard must not turn its screens into those for a real one.
        let is_on_a_phone = self.typing().is_some() && self.run.is_being_touched() && !is_click;
        match self.live() {
            Some(simulation) if is_on_a_phone => simulation.touch_key(key, down),
            Some(simulation) => simulation.key(key, down),
            None => {}
        }
        false
    }

    /// Whether a click now would only be meant to bring the game back. Some systems send it before the focus, and
    /// some just after.
    fn is_resuming(&self) -> bool {
        self.overlay.notices.has_lost_focus || platform::milliseconds() - self.resumed_at < CLICK_AFTER_FOCUS
    }

    pub fn wheel(&mut self, notches_up: f64) {
        if self.overlay.notices.has_lost_focus {
            return;
        }
        if let Some(simulation) = self.live() {
            simulation.wheel(notches_up);
        }
    }

    pub fn pointer(&mut self, point: Vec2) {
        if let Some(simulation) = self.live() {
            simulation.pointer(point);
        }
    }

    pub fn touch(&mut self, layout: &Layout, finger: u64, spot: Option<Spot>) {
        if self.is_replaying() {
            return;
        }
        if self.is_resuming() && !self.run.touch_controls.is_down(finger) {
            self.run.touch_controls.ignore(finger);
        }
        self.run.touch_controls.touch(&mut self.run.playthrough.simulation, layout, finger, spot);
    }

    pub fn focus(&mut self, has_focus: bool) {
        if has_focus {
            if std::mem::take(&mut self.overlay.notices.has_lost_focus) {
                self.resumed_at = platform::milliseconds();
            }
        } else {
            // A window that never had the focus, as where there is no window manager, plays on.
            if self.has_focus && !self.is_replaying() {
                self.overlay.notices.has_lost_focus = true;
            }
            self.release_all();
        }
        self.has_focus = has_focus;
    }

    pub fn release_all(&mut self) {
        self.run.touch_controls = TouchControls::default();
        if let Some(simulation) = self.live() {
            simulation.release_all();
        }
    }
}
