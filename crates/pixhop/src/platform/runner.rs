//! A game as `App::run` plays it on any platform: started by the flags, with its save and the overlay.

use super::flags::Flags;
use super::host::{self, Outputs};
use super::save_file::SaveFile;
use crate::app::Build;
use crate::game::Start;
use crate::input::Devices;
use crate::overlay::Overlay;
use crate::replay::Recording;
use crate::session::Session;
use crate::{App, Game, Key, Result, State, Vec2};

pub(super) struct Runner {
    pub game: Box<dyn Game>,
    pub session: Session,
    pub overlay: Overlay,
    pub outputs: Outputs,
    build: Build,
    last_tick: u64,
    is_headless: bool,
    has_focus: bool,
    save_file: Option<SaveFile>,
}

impl Runner {
    pub fn start(app: &App, flags: &Flags, mut build: Build) -> Result<Self> {
        let app = flags.settings.iter().fold(app.clone(), |app, (name, value)| app.setting(name, value));
        let is_live = !flags.headless && flags.replay.is_none();
        let save_file =
            app.save_name.as_ref().or(app.name.as_ref()).filter(|_| is_live).and_then(|name| SaveFile::of(name));
        let (save_file, saves) = save_file.and_then(|mut file| file.load().map(|saves| (file, saves))).unzip();
        let mut session = match &flags.replay {
            Some(path) => app.replaying(path, flags.seed)?,
            None => app.session(Start {
                seed: flags.seed.unwrap_or_else(|| if flags.headless { app.start.seed } else { host::fresh_seed() }),
                on_title: !flags.headless,
                saves: saves.unwrap_or_default(),
                ..app.start.clone()
            }),
        };
        session.start.on_title |= flags.title;
        session.painter = flags.painter()?;
        session.recording = flags.record.is_some().then(|| Recording::new(app.name.clone(), session.start.clone()));
        Ok(Self {
            game: build(&mut session.setup())?,
            overlay: Overlay::default(),
            outputs: Outputs::open(flags, session.size)?,
            build,
            last_tick: flags.ticks.or(session.playback.as_ref().map(|playback| playback.end())).unwrap_or(u64::MAX),
            is_headless: flags.headless,
            has_focus: false,
            save_file,
            session,
        })
    }

    pub fn is_over(&self) -> bool {
        let has_ended = self.is_headless && self.game.status().state != State::Playing;
        has_ended || self.session.ticks >= self.last_tick || self.session.services.quit
    }

    /// Runs the ticks that are due, unless the game is over or held.
    pub fn advance(&mut self, ticks: u64) -> Result<()> {
        self.overlay.begin_frame();
        self.overlay.show_error(self.session.reload_error());
        let is_held = self.overlay.is_holding_the_game();
        self.session.services.mixer.iter_mut().for_each(|mixer| mixer.set_muted(is_held));
        for _ in 0..self.overlay.allow(ticks) {
            if self.is_over() {
                break;
            }
            let outcome = self.session.step(&mut self.game, &mut self.build);
            self.outputs.after_tick(&mut self.session, &*self.game)?;
            outcome?;
        }
        Ok(())
    }

    pub fn trace_row(&self) -> String {
        self.game.status().trace_row(self.session.ticks).to_string()
    }

    /// What cannot be written now, as while another program has the file, is tried again the next time.
    pub fn write_saves(&mut self) {
        let unwritten = &mut self.session.unwritten;
        if !unwritten.0.is_empty() && self.save_file.as_mut().is_some_and(|file| file.store(unwritten)) {
            unwritten.0.clear();
        }
    }

    /// Where live input goes. There is none during a replay.
    fn devices(&mut self) -> Option<&mut Devices> {
        self.session.playback.is_none().then_some(&mut self.session.services.devices)
    }

    /// A gamepad is heard whichever window has the focus, and what is pressed in another must not play out later.
    #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
    pub fn poll_gamepads(&mut self, poll: impl FnOnce(&mut Devices)) {
        let is_away = self.overlay.has_lost_focus;
        match self.devices() {
            Some(devices) if is_away => poll(&mut Devices::new(devices.bindings.clone())),
            Some(devices) => poll(devices),
            None => {}
        }
    }

    /// Returns whether the overlay took the key.
    pub fn key(&mut self, key: Key, down: bool) -> bool {
        let is_taken = down && self.overlay.press(key);
        self.devices().filter(|_| !is_taken).into_iter().for_each(|devices| devices.key(key, down));
        is_taken
    }

    pub fn wheel(&mut self, notches_up: f64) {
        self.devices().into_iter().for_each(|devices| devices.wheel(notches_up));
    }

    pub fn pointer(&mut self, point: Vec2) {
        self.devices().into_iter().for_each(|devices| devices.pointer(point.x as i32, point.y as i32));
    }

    pub fn touch(&mut self, finger: u64, point: Option<Vec2>) {
        if self.session.playback.is_none() {
            self.session.touch(finger, point);
        }
    }

    pub fn focus(&mut self, has_focus: bool) {
        // A window that never had the focus, as where there is no window manager, plays on.
        let is_lost = std::mem::replace(&mut self.has_focus, has_focus) || self.overlay.has_lost_focus;
        self.overlay.has_lost_focus = is_lost && !has_focus && self.session.playback.is_none();
        if !has_focus {
            self.release_all();
        }
    }

    pub fn release_all(&mut self) {
        self.devices().into_iter().for_each(Devices::release_all);
    }
}

/// A panic in the game must not cost the player their save.
impl Drop for Runner {
    fn drop(&mut self) {
        self.write_saves();
    }
}
