//! A game as `App::run` plays it on any platform: a [`Run`] that is started by the flags, with a save and the overlay.

use std::sync::Arc;

#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
use super::pads::PadChange;
use super::platform::{self, Outputs};
use super::rewind::Rewind;
use super::save_file::SaveFile;
use super::touch::{Layout, Spot, TouchControls};
use super::{Build, Fit, Flags, Framing, HAS_TOOLS, Overlay, Run, crash};
use crate::game_loop::{App, Game, Playthrough, Simulation, Start, Typing};
use crate::values::{Key, Result, State, Vec2};

/// A click that comes this many milliseconds after the focus, or sooner, is the one that brought it.
const CLICK_AFTER_FOCUS: f64 = 150.0;
/// A stick that is tilted this far is in the hands of a player.
#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
const FIRM_TILT: f64 = 0.5;
const CANNOT_SAVE: &str = "Saving is blocked here, so your progress may be lost when you close the game.";

pub(super) struct Program {
    pub run: Run<Box<dyn Game>>,
    pub overlay: Overlay,
    pub rewind: Rewind,
    pub outputs: Outputs,
    pub framing: Framing,
    /// Where the mouse is, which a game that is in the past has not been told.
    pub pointer: Option<Vec2>,
    /// With none, it ends when its replay does.
    last_tick: Option<u64>,
    is_headless: bool,
    pub has_focus: bool,
    /// When the focus last came back, in the platform's milliseconds.
    focused_at: f64,
    /// A run that is headless or begins with a replay does not save.
    pub should_save: bool,
    /// `None` if it could not be read, since the game would then write over progress that it has not seen.
    save_file: Option<SaveFile>,
    has_warned_of_saving: bool,
}

impl Program {
    pub fn start(app: &App, flags: &Flags, build: Build<Box<dyn Game>>) -> Result<Self> {
        let app = flags.applied_to(app);
        if let Some(path) = &flags.replay {
            return Self::new(&app, flags, app.replaying(app.read_replay(path, flags.seed)?, path), build);
        }
        if let Some(path) = &flags.resume {
            return Self::new(&app, flags, app.resuming(app.read_replay(path, flags.seed)?), build);
        }
        if flags.headless {
            let start = Start { seed: flags.seed.unwrap_or(app.start.seed), on_title: false, ..app.start.clone() };
            return Self::new(&app, flags, app.playthrough(start), build);
        }
        let seed = flags.seed.unwrap_or_else(platform::fresh_seed);
        let mut start = Start { seed, on_title: true, ..app.start.clone() };
        let mut save_file = None;
        if let Some(mut file) = SaveFile::of(&app.save_folder())
            && let Some(saves) = file.load()
        {
            start.saves = saves;
            save_file = Some(file);
        }
        let mut program = Self::new(&app, flags, app.playthrough(start), build)?;
        program.save_to(save_file);
        Ok(program)
    }

    pub fn new(app: &App, flags: &Flags, mut playthrough: Playthrough, build: Build<Box<dyn Game>>) -> Result<Self> {
        if flags.title {
            Arc::make_mut(&mut playthrough.simulation.memory).start.on_title = true;
        }
        if flags.record.is_some() || !flags.headless {
            playthrough.start_recording(app.name.clone());
        }
        if let Some(mut recording) = playthrough.recording() {
            recording.is_asked_for = flags.record.is_some();
        }
        if !flags.headless {
            crash::watch(&playthrough);
        }
        let rewind = Rewind::new(&playthrough);
        let end_without_a_player = if flags.headless { Some(playthrough.end()) } else { None };
        let run = Run::new(playthrough, flags.painter()?, build)?;
        Ok(Self {
            outputs: Outputs::open(flags, run.playthrough.size())?,
            run,
            overlay: Overlay::default(),
            rewind,
            framing: Framing::of(app),
            pointer: None,
            last_tick: flags.ticks.or(end_without_a_player),
            is_headless: flags.headless,
            has_focus: false,
            focused_at: f64::NEG_INFINITY,
            should_save: false,
            save_file: None,
            has_warned_of_saving: false,
        })
    }

    pub fn save_to(&mut self, save_file: Option<SaveFile>) {
        self.should_save = true;
        self.save_file = save_file;
    }

    fn has_tools(&self) -> bool {
        HAS_TOOLS && !self.is_headless
    }

    /// Goes straight to where `--resume` or `--pause-at` asks. Call this before the game can be heard.
    pub fn catch_up(&mut self, flags: &Flags) -> Result<()> {
        if let Some(tick) = flags.pause_at {
            self.overlay.debug_view.pause();
            self.skip_to(tick)?;
        } else if flags.resume.is_some() {
            self.skip_to(self.run.playthrough.end())?;
        }
        Ok(())
    }

    pub fn skip_to(&mut self, tick: u64) -> Result<()> {
        while self.run.ticks() < tick && self.can_step() {
            self.step_unseen()?;
        }
        self.run.playthrough.effects.skip_to_now();
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        let playthrough = &self.run.playthrough;
        // Whoever is looking into a replay may want to go back from its end.
        if playthrough.is_replaying() && self.has_played_all() {
            let is_looked_into = self.overlay.debug_view.is_open() || self.overlay.timeline.looped().is_some();
            return !is_looked_into || self.must_stop();
        }
        playthrough.simulation.memory.has_quit || self.must_stop()
    }

    fn must_stop(&self) -> bool {
        let is_played_by_nobody = self.is_headless && !self.run.playthrough.is_resuming();
        let has_ended = is_played_by_nobody && self.run.status().state != State::Playing;
        has_ended || self.last_tick.is_some_and(|last| self.run.ticks() >= last) || platform::is_interrupted()
    }

    fn has_played_all(&self) -> bool {
        let playthrough = &self.run.playthrough;
        let ends_with_its_replay = playthrough.is_replaying() && self.last_tick.is_none();
        playthrough.simulation.memory.has_quit || ends_with_its_replay && self.run.ticks() >= playthrough.end()
    }

    pub fn can_step(&self) -> bool {
        !self.has_played_all() && !self.must_stop()
    }

    /// Runs the ticks that are due in this many sixtieths of a second, unless the game is over or held.
    pub fn advance(&mut self, beats: u64) -> Result<()> {
        self.overlay.begin_frame(&self.run.playthrough);
        if let Some(mixer) = &mut self.run.playthrough.effects.mixer {
            mixer.set_muted(self.overlay.is_holding_the_game() || self.overlay.notices.has_lost_focus);
        }
        if self.has_tools() {
            self.use_the_rewind(beats)?;
        }
        for _ in 0..self.overlay.allow(beats) {
            if !self.can_step() || self.has_tools() && self.waits_for_the_rewind() {
                break;
            }
            // A step in the debug view is always a whole tick.
            if self.overlay.is_holding_the_game() || self.is_a_tick_due() {
                self.step()?;
            }
        }
        Ok(())
    }

    fn is_a_tick_due(&mut self) -> bool {
        self.overlay.timeline.beat() && self.run.playthrough.effects.pace.beat()
    }

    fn step(&mut self) -> Result<()> {
        let is_new = self.step_unseen()?;
        if is_new { self.outputs.add_picture(&mut self.run) } else { Ok(()) }
    }

    /// Returns whether the tick was played for the first time in this run.
    pub fn step_unseen(&mut self) -> Result<bool> {
        let is_new = !self.run.playthrough.is_repeating();
        let outcome = self.run.step(|| self.save_file.as_mut()?.load());
        // The tick on which a replay goes astray belongs in the trace too.
        if is_new {
            self.outputs.add_row(&self.run)?;
        }
        outcome?;
        if self.has_tools() {
            self.remember_the_tick();
        }
        Ok(is_new)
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
        self.run.playthrough.effects.pace.between_ticks(self.overlay.timeline.between_beats(on_the_display))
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
        self.run.playthrough.effects.typing.filter(|_| self.is_live())
    }

    /// The title of the window or the tab, if the game has changed it.
    pub fn title(&self) -> Option<&str> {
        self.run.playthrough.simulation.memory.title.as_deref()
    }

    /// Whether the game has asked for the full screen or for a window, since this was last called.
    pub fn take_wanted_full_screen(&mut self) -> Option<bool> {
        self.run.playthrough.effects.wanted_full_screen.take().filter(|_| self.is_live())
    }

    /// Whether the input comes from the player, and not from a replay or from the past.
    pub fn is_live(&self) -> bool {
        let is_rewound = self.has_tools() && self.is_rewound();
        self.run.playthrough.playback.is_none() && !is_rewound
    }

    /// Where the player's input goes, if anywhere.
    pub fn live(&mut self) -> Option<&mut Simulation> {
        if self.is_live() { Some(&mut self.run.playthrough.simulation) } else { None }
    }

    #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
    pub fn change_pads(&mut self, changes: Vec<PadChange>) {
        // A gamepad is heard whichever window has the focus, and what is pressed in another must not play out later.
        if self.overlay.notices.has_lost_focus {
            return;
        }
        for change in changes {
            match change {
                PadChange::Button { key, down: true } => self.wake(key),
                PadChange::Stick { tilt, .. } if tilt.length() > FIRM_TILT => self.wake(Key::PadRight),
                _ => {}
            }
            let Some(simulation) = self.live() else { continue };
            match change {
                PadChange::Button { key, down } => simulation.key(key, down),
                PadChange::Stick { stick, tilt } => simulation.stick(stick, tilt),
            }
        }
    }

    /// Returns whether the engine took the key for itself.
    pub fn key(&mut self, key: Key, down: bool) -> bool {
        let is_for_the_rewind = self.has_tools() && self.key_for_the_rewind(key, down);
        if down && self.overlay.debug_view.press(key) {
            self.overlay.notices.waits_for_a_key = false;
            return true;
        }
        if is_for_the_rewind {
            return true;
        }
        let is_click = down && matches!(key, Key::MouseLeft | Key::MouseRight | Key::MouseMiddle);
        if is_click && self.is_getting_the_focus() {
            return true;
        }
        if down {
            self.wake(key);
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

    /// A key has gone down, which is for the game.
    fn wake(&mut self, key: Key) {
        let is_used = self.run.playthrough.uses(key);
        if is_used || key == Key::MouseLeft {
            self.overlay.notices.waits_for_a_key = false;
        }
        if self.has_tools() && is_used {
            self.take_over();
        }
    }

    /// Whether a click now would only be meant to bring the game back. Some systems send it before the focus, and
    /// some just after.
    fn is_getting_the_focus(&self) -> bool {
        self.overlay.notices.has_lost_focus || platform::milliseconds() - self.focused_at < CLICK_AFTER_FOCUS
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
        self.pointer = Some(point);
        if let Some(simulation) = self.live() {
            simulation.pointer(point);
        }
    }

    pub fn touch(&mut self, layout: &Layout, finger: u64, spot: Option<Spot>) {
        let is_for_the_rewind = self.has_tools() && self.touch_for_the_rewind(finger, spot);
        // A finger that lifts must be forgotten, wherever the game is.
        if is_for_the_rewind || !self.is_live() && spot.is_some() {
            return;
        }
        if self.is_getting_the_focus() && !self.run.touch_controls.is_down(finger) {
            self.run.touch_controls.ignore(finger);
        }
        self.run.touch_controls.touch(&mut self.run.playthrough.simulation, layout, finger, spot);
    }

    pub fn focus(&mut self, has_focus: bool) {
        if has_focus {
            if std::mem::take(&mut self.overlay.notices.has_lost_focus) {
                self.focused_at = platform::milliseconds();
            }
        } else {
            // A window that never had the focus, as where there is no window manager, plays on.
            if self.has_focus && !self.run.playthrough.is_replaying() {
                self.overlay.notices.has_lost_focus = true;
            }
            self.release_all();
        }
        self.has_focus = has_focus;
    }

    pub fn release_all(&mut self) {
        self.run.touch_controls = TouchControls::default();
        self.rewind.let_go();
        if let Some(simulation) = self.live() {
            simulation.release_all();
        }
    }
}
