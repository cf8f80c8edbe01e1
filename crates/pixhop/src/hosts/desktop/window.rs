//! The window and its loop, which sleeps until the next frame is due.

use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{Ime, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window, WindowId};

use super::dev::Link;
use super::keyboard::{Keyboard, set_full_screen};
use super::presenter::Presenter;
use super::speaker::Speaker;
use crate::game_loop::App;
use crate::hosts::clock::Clock;
use crate::hosts::flags::MOST_FPS;
use crate::hosts::touch::Spot;
use crate::hosts::{Flags, Program};
use crate::values::{Error, Key, Result, TICKS_PER_SECOND, Vec2};

const PIXELS_A_NOTCH: f64 = 50.0;
/// A slower display gets one frame for each tick.
const SLOWEST_FAST_DISPLAY: u32 = 62;
const RELOAD_EVERY: Duration = Duration::from_millis(250);
/// Not on every tick, since a score that keeps rising would keep waiting for the disk.
const SAVE_EVERY: Duration = Duration::from_secs(2);
/// Wayland tells a window which display it is on only after its first frames, and never that it has moved.
const CHECK_DISPLAY_EVERY: Duration = Duration::from_millis(500);

fn no_window(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot open a window: {cause}. Use --headless to run without one"))
}

pub(super) fn run(app: &App, flags: &Flags, program: &mut Program, link: Option<&mut Link>) -> Result<()> {
    if !super::has_display() {
        return Err(no_window("there is no display"));
    }
    let event_loop = EventLoop::new().map_err(no_window)?;
    if cfg!(feature = "gpu") && flags.wants_gpu.is_none() {
        program.run.painter.open_gpu(false)?;
    }
    let pace = Pace::new(flags.fps.unwrap_or(TICKS_PER_SECOND));
    let (mixer, _speaker) = Speaker::start();
    program.run.playthrough.set_mixer(Some(mixer));
    let mut handler = Handler {
        app,
        fps: flags.fps,
        program,
        link,
        pace,
        open: None,
        title: app.title.clone(),
        keyboard: Keyboard::default(),
        #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
        gamepads: super::gamepads::Gamepads::new(),
        next_reload: Instant::now(),
        next_save: Instant::now(),
        next_display_check: Instant::now(),
        outcome: Ok(()),
    };
    event_loop.run_app(&mut handler).map_err(no_window)?;
    handler.outcome
}

/// When frames are due. They are counted from one moment, so lateness does not add up.
struct Pace {
    fps: u32,
    clock: Clock,
    began: Instant,
    frames: u64,
}

impl Pace {
    fn new(fps: u32) -> Self {
        Self { fps, clock: Clock::new(fps), began: Instant::now(), frames: 0 }
    }

    fn next_frame(&self) -> Instant {
        self.began + Duration::from_secs_f64((self.frames + 1) as f64 / f64::from(self.fps)) + Duration::from_micros(1)
    }

    /// The ticks to run, if a frame is due.
    fn due(&mut self) -> Option<u64> {
        let now = (self.began.elapsed().as_secs_f64() * f64::from(self.fps)) as u64;
        let frames = now - self.frames;
        self.frames = now;
        if frames > 0 { Some(self.clock.advance(frames)) } else { None }
    }
}

struct Handler<'a> {
    app: &'a App,
    fps: Option<u32>,
    program: &'a mut Program,
    link: Option<&'a mut Link>,
    pace: Pace,
    open: Option<(Arc<Window>, Presenter)>,
    /// What the title bar says now.
    title: String,
    keyboard: Keyboard,
    next_reload: Instant,
    next_save: Instant,
    next_display_check: Instant,
    #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
    gamepads: super::gamepads::Gamepads,
    outcome: Result<()>,
}

/// The largest whole multiple of the game's size that leaves room around the window.
fn first_size([width, height]: [u32; 2], monitor: Option<MonitorHandle>) -> PhysicalSize<f64> {
    const MOST_OF_THE_MONITOR: f64 = 0.85;
    const MOST_WHEN_SHRUNK: f64 = 0.9;
    const SMALLEST_SCALE: f64 = 0.1;
    let size = Vec2::from((width, height));
    let monitor = monitor.map(|monitor| monitor.size());
    let room = monitor.map_or(size, |monitor| Vec2::from((monitor.width, monitor.height))) / size;
    let fit = room.x.min(room.y);
    let scale = if fit >= 1.0 {
        (fit * MOST_OF_THE_MONITOR).floor().max(1.0)
    } else {
        fit.max(SMALLEST_SCALE) * MOST_WHEN_SHRUNK
    };
    PhysicalSize::new(size.x * scale, size.y * scale)
}

impl Handler<'_> {
    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let attributes = Window::default_attributes()
            .with_title(self.app.title.replace('\0', ""))
            .with_window_icon(super::icon::for_window(self.app))
            .with_inner_size(first_size(self.program.run.playthrough.size(), monitor))
            .with_fullscreen(self.app.fullscreen.then_some(Fullscreen::Borderless(None)));
        let window = match &self.link {
            Some(link) => link.open_window(attributes, |attributes| event_loop.create_window(attributes)),
            None => event_loop.create_window(attributes),
        };
        let window = Arc::new(window.map_err(no_window)?);
        let presenter = Presenter::new(Arc::clone(&window));
        self.pace = Pace::new(self.fps.unwrap_or_else(|| display_rate(&window)));
        self.open = Some((window, presenter));
        Ok(())
    }

    fn frame(&mut self, ticks: u64) -> Result<()> {
        let began = Instant::now();
        let program = &mut *self.program;
        #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
        program.change_pads(self.gamepads.poll());
        if began >= self.next_reload {
            self.next_reload = began + RELOAD_EVERY;
            program.run.playthrough.reload(&mut program.run.game);
        }
        if let Some((window, _)) = &self.open
            && let Some(simulation) = program.live()
        {
            simulation.set_full_screen(window.fullscreen().is_some());
        }
        program.advance(ticks)?;
        if began >= self.next_save {
            self.next_save = began + SAVE_EVERY;
            if let Some(warning) = program.write_saves() {
                program.overlay.notices.warn(warning);
            }
        }
        let between_ticks = program.between_ticks(self.pace.clock.between_ticks());
        if let Some((window, presenter)) = &mut self.open {
            self.keyboard.follow_the_game(window, presenter, program);
            if let Some(is_wanted) = program.take_wanted_full_screen() {
                set_full_screen(window, is_wanted);
            }
            if let Some(title) = program.title().filter(|&title| title != self.title) {
                self.title = title.to_owned();
                window.set_title(&title.replace('\0', ""));
            }
            presenter.show(program, between_ticks)?;
            if let Some(link) = &mut self.link {
                link.after_frame(program, window)?;
            }
        }
        if began >= self.next_display_check {
            self.next_display_check = began + CHECK_DISPLAY_EVERY;
            self.follow_the_display();
        }
        Ok(())
    }

    fn follow_the_display(&mut self) {
        let Some((window, _)) = &self.open else { return };
        let fps = self.fps.unwrap_or_else(|| display_rate(window));
        if fps != self.pace.fps {
            self.pace = Pace::new(fps);
        }
    }
}

fn display_rate(window: &Window) -> u32 {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    let rate = (f64::from(millihertz.unwrap_or(0)) / 1000.0).round() as u32;
    if (SLOWEST_FAST_DISPLAY..=MOST_FPS).contains(&rate) { rate } else { TICKS_PER_SECOND }
}

impl ApplicationHandler for Handler<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            self.outcome = self.open_window(event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((window, presenter)) = &mut self.open else { return };
        if let Some(link) = &mut self.link
            && matches!(event, WindowEvent::Moved(_) | WindowEvent::Resized(_))
        {
            link.note_the_place_of(window);
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested | WindowEvent::Resized(_) => presenter.invalidate(),
            WindowEvent::Occluded(is_hidden) => presenter.is_hidden = is_hidden,
            WindowEvent::Focused(has_focus) => self.program.focus(has_focus),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.keyboard.key(window, self.program, &event);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            WindowEvent::Ime(Ime::Commit(text)) => {
                if let Some(simulation) = self.program.live() {
                    simulation.type_text(&text);
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let key = match button {
                    MouseButton::Left => Key::MouseLeft,
                    MouseButton::Right => Key::MouseRight,
                    MouseButton::Middle => Key::MouseMiddle,
                    _ => return,
                };
                self.program.key(key, state.is_pressed());
            }
            WindowEvent::MouseWheel { delta, .. } => self.program.wheel(match delta {
                MouseScrollDelta::LineDelta(_, lines) => f64::from(lines),
                MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_A_NOTCH,
            }),
            WindowEvent::Touch(touch) => {
                let is_down = matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved);
                let point = presenter.to_screen(Vec2::new(touch.location.x, touch.location.y));
                let spot = point.filter(|_| is_down).map(|point| Spot { among_buttons: point, on_screen: point });
                self.program.touch(&self.program.run.touch_layout(), touch.id, spot);
            }
            WindowEvent::CursorMoved { position, .. } => {
                if let Some(point) = presenter.to_screen(Vec2::new(position.x, position.y)) {
                    self.program.pointer(point);
                }
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.outcome.is_ok()
            && !event_loop.exiting()
            && let Some(ticks) = self.pace.due()
        {
            self.outcome = self.frame(ticks);
        }
        if self.outcome.is_err() || self.program.is_over() || self.link.as_ref().is_some_and(|link| link.is_closed) {
            event_loop.exit();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.pace.next_frame()));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
        // On macOS, Quit ends the process as soon as this returns.
        self.outcome = self.program.finish(std::mem::replace(&mut self.outcome, Ok(())));
    }
}
