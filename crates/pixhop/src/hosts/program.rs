//! A game as `App::run` plays it on any platform: a [`Run`] that is started by the flags, with a save and the overlay.

use std::sync::Arc;

#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
use super::pads::PadChange;
use super::platform::{self, Outputs};
use super::save_file::SaveFile;
use super::{Build, Flags, Overlay, Run};
use crate::game_loop::{App, Game, Playback, Simulation, Start};
use crate::values::{Key, Result, State, Vec2};

pub(super) struct Program {
    pub run: Run<Box<dyn Game>>,
    pub overlay: Overlay,
    pub outputs: Outputs,
    last_tick: u64,
    is_headless: bool,
    has_focus: bool,
    save_file: Option<SaveFile>,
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
            last_tick,
            is_headless: flags.headless,
            has_focus: false,
            save_file,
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
        if let Some(mixer) = &mut self.run.playthrough.effects.mixer {
            mixer.set_muted(self.overlay.is_holding_the_game());
        }
        for _ in 0..self.overlay.allow(ticks) {
            if self.is_over() {
                break;
            }
            // The tick on which a replay goes astray belongs in the trace too.
            let outcome = self.run.step();
            self.outputs.after_tick(&mut self.run)?;
            outcome?;
        }
        Ok(())
    }

    pub fn trace_row(&self) -> String {
        self.run.status().trace_row(self.run.ticks()).to_string()
    }

    /// What cannot be written now, as while another program has the file, is tried again the next time.
    pub fn write_saves(&mut self) {
        let unwritten = &mut self.run.playthrough.effects.unwritten;
        if let Some(file) = &mut self.save_file
            && !unwritten.0.is_empty()
            && file.store(unwritten)
        {
            unwritten.0.clear();
        }
    }

    pub fn is_replaying(&self) -> bool {
        self.run.playthrough.playback.is_some()
    }

    /// Where the player's input goes. There is none during a replay.
    fn live(&mut self) -> Option<&mut Simulation> {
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
                PadChange::Stick { player, tilt } => simulation.stick(player, tilt),
            }
        }
    }

    /// Returns whether the overlay took the key.
    pub fn key(&mut self, key: Key, down: bool) -> bool {
        if down && self.overlay.debug_view.press(key) {
            return true;
        }
        if let Some(simulation) = self.live() {
            simulation.key(key, down);
        }
        false
    }

    pub fn wheel(&mut self, notches_up: f64) {
        if let Some(simulation) = self.live() {
            simulation.wheel(notches_up);
        }
    }

    pub fn pointer(&mut self, point: Vec2) {
        if let Some(simulation) = self.live() {
            simulation.pointer(point);
        }
    }

    pub fn touch(&mut self, finger: u64, point: Option<Vec2>) {
        if !self.is_replaying() {
            self.run.touch(finger, point);
        }
    }

    pub fn focus(&mut self, has_focus: bool) {
        if has_focus {
            self.overlay.notices.has_lost_focus = false;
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
        if let Some(simulation) = self.live() {
            simulation.release_all();
        }
    }
}
