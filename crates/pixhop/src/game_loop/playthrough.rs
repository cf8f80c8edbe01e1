//! A simulation that is played once from start to end: with its effects, and with a replay to read or to record.

use std::sync::Arc;

use pixhop_raster::DrawList;

use super::{AssetsAtHand, Effects, Game, ImageRequests, Playback, Recording, Saves, Setup, Simulation};
use crate::media::{Assets, Canvas};
use crate::values::{DT, Error, Result, system};

pub(crate) struct Playthrough {
    pub simulation: Simulation,
    pub assets: Assets,
    pub effects: Effects,
    pub playback: Option<Playback>,
    pub recording: Option<Recording>,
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
        self.recording = Some(Recording::new(game, self.simulation.memory.start.clone()));
    }

    /// The text of the replay that has been recorded so far.
    pub fn recorded(&self) -> Option<String> {
        Some(self.recording.as_ref()?.replay.text(self.simulation.input.actions()).to_string())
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
        self.begin_tick();
        let assets = AssetsAtHand::Own(&mut self.assets);
        let asked = self.simulation.update(game, assets, Some(&mut self.effects), ImageRequests::Follow);
        self.effects.end_tick();
        if let Some(error) = &self.simulation.memory.failure {
            return Err(error.clone());
        }
        if asked.restart {
            self.effects.restart();
            self.take_in_saves(read_saves());
            *game = self.build(build)?;
        }
        if let Some(recording) = &mut self.recording {
            recording.end_tick(&game.status());
        }
        if let Some(playback) = &mut self.playback {
            playback.check(self.simulation.ticks, || game.status())?;
        }
        Ok(())
    }

    fn begin_tick(&mut self) {
        self.effects.begin_tick();
        self.adopt_images();
        if let Some(playback) = &mut self.playback {
            playback.feed(self.simulation.ticks, &mut self.simulation.devices.events);
        }
        if let Some(recording) = &mut self.recording {
            self.simulation.take_input(|event| recording.add_event(event));
            recording.begin_tick();
        } else {
            self.simulation.take_input(|_| ());
        }
    }

    /// Lets the next build see what other windows have saved. That comes from outside the game, so it is recorded.
    fn take_in_saves(&mut self, in_the_file: Option<Saves>) {
        let mut found = Saves::default();
        if let Some(playback) = &mut self.playback {
            found = playback.found_by(self.simulation.ticks);
        } else if let Some(saves) = in_the_file {
            found = saves;
            self.effects.unwritten.apply_to(&mut found);
        }
        for (name, value) in &found.0 {
            if self.simulation.memory.start.saves.0.get(name) != Some(value) {
                self.simulation.adopt_saved(name, value);
                if let Some(recording) = &mut self.recording {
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
        if self.playback.is_some() || !self.assets.reload_changed() {
            return;
        }
        // A recording could not be played back past this.
        if let Some(recording) = &mut self.recording
            && !recording.has_ended
        {
            recording.has_ended = true;
            system::notice(format_args!("a file was reloaded, so the recording ends at tick {}", self.ticks()));
        }
        self.reloads += 1;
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
        canvas.time = ticks as f64 * DT;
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
