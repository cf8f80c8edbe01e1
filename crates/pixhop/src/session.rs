//! One running game, the same on every platform: input goes in, ticks run, frames come out.

use pixhop_raster::DrawList;

use crate::audio::Mixer;
use crate::camera::Shake;
use crate::canvas::Motion;
use crate::game::{DT, Start};
use crate::input::{Bindings, Devices, TouchControls};
use crate::painter::Painter;
use crate::particles::Particles;
use crate::replay::{Playback, Recording};
use crate::saves::{Saves, tidy_name};
use crate::{Assets, Canvas, Error, Game, Input, Key, Pixels, Rect, Result, Rng, Setup, Tick};

/// What a [`Tick`]'s requests act on.
pub(crate) struct Services {
    pub assets: Assets,
    pub devices: Devices,
    pub shake: Shake,
    pub motion: Motion,
    pub quit: bool,
    pub restart: Option<Restart>,
    /// `None` where nobody is listening.
    pub mixer: Option<Mixer>,
    pub particles: Particles,
    /// What this tick has saved.
    pub just_saved: Saves,
    pub changed_settings: Vec<(String, String)>,
}

#[derive(PartialEq)]
pub(crate) enum Restart {
    InPlay,
    OnTitle,
}

pub(crate) struct Session {
    pub services: Services,
    pub input: Input,
    pub touch_controls: TouchControls,
    pub start: Start,
    pub size: [u32; 2],
    /// How many ticks have run.
    pub ticks: u64,
    pub playback: Option<Playback>,
    pub recording: Option<Recording>,
    pub painter: Painter,
    /// What has been saved and not yet written.
    pub unwritten: Saves,
    restarts: u64,
    /// A reload ends a recording, which could not be played back past it.
    has_reloaded: bool,
    /// Why the game refused the last reload.
    reload_error: Option<Error>,
    pub list: DrawList,
}

/// The random stream of effects. Those of the game count up from 1.
const EFFECTS_STREAM: u64 = 0;

impl Session {
    pub fn new(assets: Assets, mut bindings: Bindings, size: [u32; 2], start: Start) -> Self {
        let shake = Shake::new(Rng::stream(start.seed, EFFECTS_STREAM));
        let particles = Particles::new(Rng::stream(!start.seed, EFFECTS_STREAM));
        for action in bindings.names() {
            if let Some(keys) = start.saves.0.get(&tidy_name(&format!("keys.{action}"))) {
                bindings.bind(action, &keys.split_whitespace().filter_map(Key::named).collect::<Vec<_>>());
            }
        }
        Self {
            input: Input::new(bindings.names()),
            touch_controls: TouchControls::default(),
            services: Services {
                assets,
                devices: Devices::new(bindings),
                shake,
                motion: Motion::default(),
                quit: false,
                restart: None,
                mixer: None,
                particles,
                just_saved: Saves::default(),
                changed_settings: Vec::new(),
            },
            start,
            size,
            ticks: 0,
            playback: None,
            recording: None,
            painter: Painter::default(),
            unwritten: Saves::default(),
            restarts: 0,
            has_reloaded: false,
            reload_error: None,
            list: DrawList::default(),
        }
    }

    pub fn screen(&self) -> Rect {
        (0, 0, self.size[0], self.size[1]).into()
    }

    pub fn setup(&mut self) -> Setup<'_> {
        Setup {
            size: &mut self.size,
            assets: &mut self.services.assets,
            start: &self.start,
            streams: EFFECTS_STREAM + (self.restarts << 32),
        }
    }

    /// Runs one tick. It fails when a replay's checksum does not match, or the game cannot be built again.
    pub fn step<G: Game>(&mut self, game: &mut G, build: &mut dyn FnMut(&mut Setup) -> Result<G>) -> Result<()> {
        let events = &mut self.services.devices.events;
        if let Some(playback) = &mut self.playback {
            playback.feed(self.ticks, events);
        }
        self.input.advance(events, |event| {
            self.recording.iter_mut().filter(|_| !self.has_reloaded).for_each(|recording| recording.add_event(event))
        });
        self.ticks += 1;
        game.update(&mut Tick {
            input: &self.input,
            number: self.ticks,
            screen: self.screen(),
            services: Some(&mut self.services),
        });
        self.services.shake.update();
        self.services.particles.update();
        while let Some((name, value)) = self.services.just_saved.0.pop_first() {
            if self.start.saves.0.insert(name.clone(), value.clone()).as_ref() != Some(&value) {
                self.unwritten.0.insert(name, value);
            }
        }
        for (name, value) in self.services.changed_settings.drain(..) {
            self.start.settings.retain(|(known, _)| *known != name);
            self.start.settings.push((name, value));
        }
        if let Some(restart) = self.services.restart.take() {
            (self.start.on_title, self.restarts) = (restart == Restart::OnTitle, self.restarts + 1);
            self.services.particles.alive.clear();
            self.services.motion.forget();
            *game = build(&mut self.setup())?;
        }
        if let Some(recording) = self.recording.as_mut().filter(|_| !self.has_reloaded) {
            recording.end_tick(&game.status());
        }
        self.playback.as_mut().map_or(Ok(()), |playback| playback.check(self.ticks, || game.status()))
    }

    pub fn touch(&mut self, finger: u64, point: Option<crate::Vec2>) {
        let screen = self.screen();
        self.touch_controls.touch(&mut self.services.devices, screen, finger, point);
    }

    /// Loads again the files that have changed, and tells the game.
    pub fn reload(&mut self, game: &mut dyn Game) {
        if self.playback.is_none() && self.services.assets.reload_changed() {
            if !std::mem::replace(&mut self.has_reloaded, true) && self.recording.is_some() {
                crate::platform::notice(format_args!(
                    "a file was reloaded, so the recording ends at tick {}",
                    self.ticks
                ));
            }
            self.reload_error = game.reload(&mut self.setup()).err();
        }
    }

    /// Why the game is showing the last good version of a file.
    pub fn reload_error(&self) -> Option<&Error> {
        self.services.assets.reload_error().or(self.reload_error.as_ref())
    }

    /// Renders the game as of its last tick, or a share of the way to that from the tick before.
    pub fn render(&mut self, game: &dyn Game, between_ticks: Option<f64>) {
        self.fill_list(between_ticks, |canvas| canvas.game(game));
        self.painter.paint(&mut self.list, &self.services.assets.textures);
    }

    pub fn screenshot(&mut self, game: &dyn Game) -> Pixels {
        self.fill_list(None, |canvas| canvas.game(game));
        self.painter.screenshot(&mut self.list, &self.services.assets.textures)
    }

    /// Has `draw` fill the list anew.
    pub fn fill_list(&mut self, between_ticks: Option<f64>, draw: impl FnOnce(&mut Canvas)) {
        let Services { assets, shake, motion, particles, .. } = &mut self.services;
        assets.fonts.trim();
        self.list.reset(self.size[0], self.size[1]);
        let mut canvas = Canvas::new(&mut self.list, assets);
        (canvas.shake, canvas.time) = (shake.offset, self.ticks as f64 * DT);
        canvas.particles = &particles.alive;
        if let Some(share) = between_ticks {
            motion.begin_frame(self.ticks, share);
            canvas.motion = Some(motion);
        }
        canvas.record(draw);
    }
}

#[cfg(test)]
mod tests {
    use crate::clock::Clock;
    use crate::prelude::*;

    struct Glider {
        dots: Group,
        camera: Camera,
    }

    impl Game for Glider {
        fn update(&mut self, tick: &mut Tick) {
            self.dots.update(tick);
            self.dots.iter_mut().for_each(|dot| dot.wrap_in(tick.screen()));
        }

        fn draw(&self, canvas: &mut Canvas) {
            canvas.view(&self.camera, |canvas| canvas.draw(&self.dots));
        }
    }

    /// Where a dot that moves 12 pixels a tick and wraps at 240 is seen, frame after frame.
    fn places_seen(fps: u32, frames: usize) -> Vec<usize> {
        let dot = Sprite::block((1, 1), Color::WHITE).anchored(Anchor::TOP_LEFT).moving((720, 0));
        let build = move |setup: &mut Setup| {
            Ok(Glider { dots: Group::from_iter([dot.clone()]), camera: Camera::new(setup.screen()) })
        };
        let Run { mut game, mut session, mut build, .. } = App::new("Glider").size(240, 1).start(build).unwrap();
        let mut clock = Clock::new(fps);
        let frame = |_| {
            (0..clock.advance(1)).for_each(|_| session.step(&mut game, &mut build).unwrap());
            session.render(&game, clock.between_ticks());
            session.painter.cpu().frame().row(0).iter().position(|&pixel| pixel != 0).unwrap()
        };
        (0..frames).map(frame).collect()
    }

    #[test]
    fn at_144_frames_a_second_a_sprite_is_seen_between_ticks() {
        assert_eq!(places_seen(144, 12), [0, 0, 3, 8, 13, 18, 23, 28, 33, 38, 43, 48]);
    }

    #[test]
    fn at_60_frames_a_second_it_is_seen_on_the_ticks() {
        assert_eq!(places_seen(60, 4), [12, 24, 36, 48]);
    }

    #[test]
    fn a_wrap_is_not_blended_across_the_screen() {
        assert_eq!(places_seen(144, 54)[45..], [218, 223, 0, 0, 0, 3, 8, 13, 18]);
    }
}
