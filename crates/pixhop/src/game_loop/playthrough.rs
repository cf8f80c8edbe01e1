//! A simulation that is being played: with its effects, and with a replay to read or to record.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use pixhop_raster::DrawList;

use super::{AssetsAtHand, Effects, Game, ImageRequests, Playback, Recording, Saves, Setup, Simulation};
use crate::media::{Assets, Canvas, Mixer};
use crate::values::{DT, Error, Key, Result, system};

pub(crate) struct Playthrough {
    pub simulation: Simulation,
    pub assets: Assets,
    pub effects: Effects,
    pub playback: Option<Playback>,
    /// It is shared with a page's panic hook, since nothing else of a page can be reached after a panic.
    pub recording: Option<Rc<RefCell<Recording>>>,
    /// How many times a file has been read again.
    pub reloads: u32,
    /// Why the game refused the last reload.
    reload_error: Option<Error>,
}

impl Playthrough {
    pub fn new(simulation: Simulation, assets: Assets) -> Self {
        let effects = Effects::new(simulation.memory.start.seed);
        Self { simulation, assets, effects, playback: None, recording: None, reloads: 0, reload_error: None }
    }

    pub fn ticks(&self) -> u64 {
        self.simulation.ticks
    }

    /// The width and height of the game's screen.
    pub fn size(&self) -> [u32; 2] {
        self.simulation.memory.size
    }

    /// Call this before the game is built.
    pub fn start_recording(&mut self, game: Option<String>) {
        let recording = Recording::new(game, self.simulation.memory.start.clone(), self.simulation.input.actions());
        self.recording = Some(Rc::new(RefCell::new(recording)));
    }

    /// It must be let go of before the game is called.
    pub fn recording(&self) -> Option<RefMut<'_, Recording>> {
        Some(self.recording.as_ref()?.borrow_mut())
    }

    /// The text of the replay that has been recorded. It ends where a file was reloaded, if one was.
    pub fn recorded(&self) -> Option<String> {
        let recording = self.recording()?;
        Some(recording.text_of(&recording.until(recording.reloaded_at.unwrap_or(u64::MAX))))
    }

    /// The last tick that has been played, or that a replay goes on to.
    pub fn end(&self) -> u64 {
        let recorded = self.recording().map_or(0, |recording| recording.end());
        self.playback.as_ref().map_or(0, Playback::end).max(recorded)
    }

    /// Whether the next tick has been played before: in this run, or in the one that it resumes.
    pub fn is_in_the_past(&self) -> bool {
        self.is_resuming() || self.is_repeating()
    }

    /// Whether it plays a replay that no player goes on from.
    pub fn is_replaying(&self) -> bool {
        self.playback.as_ref().is_some_and(|playback| !playback.is_resumed)
    }

    pub fn is_resuming(&self) -> bool {
        self.playback.as_ref().is_some_and(|playback| playback.is_resumed)
    }

    /// Whether the next tick takes its input from the recording.
    pub fn is_repeating(&self) -> bool {
        self.recording().is_some_and(|recording| recording.is_in_the_past())
    }

    /// Whether a key presses an action, or the game has asked about it.
    pub fn uses(&self, key: Key) -> bool {
        let is_bound = self.simulation.memory.bindings.all().iter().any(|binding| binding.bits & key.bit() != 0);
        is_bound || self.effects.keys_asked_about & key.bit() != 0
    }

    /// Has the game be heard from now on, with the music and volumes that it has asked for so far.
    pub fn set_mixer(&mut self, mut mixer: Option<Mixer>) {
        if let Some(mixer) = &mut mixer {
            self.effects.lasting_sound.give_to(mixer, &self.assets);
        }
        self.effects.mixer = mixer;
    }

    pub fn build<G>(&mut self, build: impl FnOnce(&mut Setup) -> Result<G>) -> Result<G> {
        self.simulation.build(&mut self.assets, build)
    }

    /// Runs one tick. It fails when a replay's checksum does not match, or the game cannot load what it needs.
    ///
    /// `read_saves` gives the save file as it is now, if there is one. It is called for a restart.
    pub fn step<G: Game>(
        &mut self,
        game: &mut G,
        build: impl FnOnce(&mut Setup) -> Result<G>,
        read_saves: impl FnOnce() -> Option<Saves>,
    ) -> Result<()> {
        let is_repeated = self.is_repeating();
        let is_old = is_repeated || self.is_resuming();
        self.begin_tick(is_repeated);
        let assets = AssetsAtHand::Own(&mut self.assets);
        let asked = self.simulation.update(game, assets, Some(&mut self.effects), ImageRequests::Follow);
        if is_old {
            self.effects.leave_the_outside_alone();
        }
        self.effects.end_tick();
        if let Some(error) = &self.simulation.memory.failure {
            return Err(error.clone());
        }
        if asked.restart {
            self.effects.restart();
            self.take_in_saves(is_repeated, read_saves);
            *game = self.build(build)?;
        }
        if let Some(recording) = &self.recording {
            let status = game.status();
            recording.borrow_mut().end_tick(&status);
        }
        if let Some(playback) = self.playback.as_mut().filter(|_| !is_repeated) {
            playback.check(self.simulation.ticks, || game.status())?;
        }
        if is_old {
            self.end_old_tick();
        }
        Ok(())
    }

    fn begin_tick(&mut self, is_repeated: bool) {
        self.effects.begin_tick();
        self.adopt_images();
        let simulation = &mut self.simulation;
        if let Some(playback) = &mut self.playback
            && !is_repeated
        {
            playback.feed(simulation.ticks, &mut simulation.devices.events);
        }
        let Some(recording) = &self.recording else { return simulation.take_input(|_| ()) };
        let mut recording = recording.borrow_mut();
        recording.begin_tick();
        if is_repeated {
            let waiting = std::mem::replace(&mut simulation.devices.events, recording.events());
            simulation.take_input(|_| ());
            simulation.devices.events = waiting;
        } else {
            simulation.take_input(|event| recording.add_event(event));
        }
    }

    fn end_old_tick(&mut self) {
        if self.is_resuming() && self.ticks() >= self.end() {
            self.playback = None;
        }
        // Old input may choose Quit, but it is played again so as to go on from it.
        if !self.is_replaying() {
            self.stay();
        }
        self.let_go_in_the_present();
    }

    fn stay(&mut self) {
        if self.simulation.memory.has_quit {
            Arc::make_mut(&mut self.simulation.memory).has_quit = false;
        }
    }

    /// The player is no longer holding what the recording ends with.
    pub(super) fn let_go_in_the_present(&mut self) {
        if !self.is_repeating() && self.playback.is_none() {
            self.simulation.devices.take_over_from(&self.simulation.input);
        }
    }

    /// Gives the game to the player as it is now. What was recorded after this, and the rest of a replay, are dropped.
    pub fn play_on(&mut self) {
        if let Some(mut recording) = self.recording() {
            recording.forget_the_future();
        }
        self.playback = None;
        self.stay();
        self.let_go_in_the_present();
    }

    /// Lets the next build see what other windows have saved. That comes from outside the game, so it is recorded.
    fn take_in_saves(&mut self, is_repeated: bool, read_saves: impl FnOnce() -> Option<Saves>) {
        let mut found = Saves::default();
        if is_repeated {
            found = self.recording().map(|recording| recording.found()).unwrap_or_default();
        } else if let Some(playback) = &mut self.playback {
            found = playback.found_by(self.simulation.ticks);
        } else if let Some(saves) = read_saves() {
            found = saves;
            self.effects.unwritten.apply_to(&mut found);
        }
        for (name, value) in &found.0 {
            if self.simulation.memory.start.saves.0.get(name) != Some(value) {
                self.simulation.adopt_saved(name, value);
                if let Some(mut recording) = self.recording().filter(|_| !is_repeated) {
                    recording.add_found(name, value);
                }
            }
        }
    }

    /// Takes in what a test or a reload has done to the images between two ticks.
    fn adopt_images(&mut self) {
        let shown = self.assets.own_images();
        if !shown.is_clone_of(&self.simulation.memory.images) {
            Arc::make_mut(&mut self.simulation.memory).images = shown.clone();
        }
    }

    /// Loads again the files that have changed, and tells the game.
    pub fn reload(&mut self, game: &mut dyn Game) {
        if self.is_replaying() || !self.assets.reload_changed() {
            return;
        }
        if let Some(mut recording) = self.recording().filter(|recording| recording.reloaded_at.is_none()) {
            recording.reloaded_at = Some(recording.end());
            if recording.is_asked_for {
                system::notice(format_args!("a file was reloaded, so the recording ends at tick {}", recording.end()));
            }
        }
        self.reloads += 1;
        self.tell_of_a_reload(game);
    }

    pub(super) fn tell_of_a_reload(&mut self, game: &mut dyn Game) {
        self.adopt_images();
        self.reload_error = self.simulation.set_up(&mut self.assets, |setup| game.reload(setup)).err();
    }

    /// Why the game is showing the last good version of a file.
    pub fn reload_error(&self) -> Option<&Error> {
        self.assets.reload_error().or(self.reload_error.as_ref())
    }

    /// Has `draw` add a frame to the list: as of the last tick, or a share of the way to that from the tick before.
    pub fn draw(&mut self, list: &mut DrawList, between_ticks: Option<f64>, draw: impl FnOnce(&mut Canvas)) {
        let ticks = self.simulation.ticks;
        self.assets.trim_text();
        self.assets.trim_variants();
        self.assets.shades.used = 0;
        self.simulation.input.bindings.follow(&self.simulation.memory.bindings);
        let mut canvas = Canvas::new(list, &mut self.assets);
        canvas.stretch_screen(self.simulation.memory.size);
        canvas.shake = self.effects.shake.offset;
        canvas.input = Some(&self.simulation.input);
        canvas.tick = ticks;
        canvas.time = (ticks - self.simulation.memory.ticks_paused) as f64 * DT;
        canvas.particles = &self.effects.particles.alive;
        if let Some(share) = between_ticks {
            self.effects.motion.begin_frame(ticks, share);
            canvas.motion = Some(&mut self.effects.motion);
        }
        canvas.record(draw);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game_loop::{App, Start, Tick};

    /// Saves on its first tick, and restarts on its second.
    struct Reader(Vec<Option<u32>>);

    impl Game for Reader {
        fn update(&mut self, tick: &mut Tick) {
            if tick.number() == 1 {
                tick.save_highest("best", 6);
                tick.save("level", 2);
            } else {
                tick.restart();
            }
        }

        fn draw(&self, _: &mut Canvas) {}
    }

    #[test]
    fn a_restart_finds_what_another_window_has_saved_and_that_is_recorded() {
        let build = |setup: &mut Setup| Ok(Reader(["best", "level", "volume"].map(|name| setup.saved(name)).into()));
        let mut playthrough = App::new("Reader").playthrough(Start::default());
        playthrough.start_recording(None);
        let mut game = playthrough.build(build).unwrap();
        for _ in 0..3 {
            let file = "pixhop-save 1\nbest 30\nlevel 1\nvolume 60\nend";
            playthrough.step(&mut game, build, || Saves::parse(file).ok()).unwrap();
        }
        assert_eq!(game.0, [Some(30), Some(2), Some(60)]);
        assert!(playthrough.recorded().unwrap().contains("seed 0\nfound 2 best 30\nfound 2 volume 60\ncheck"));
    }
}
