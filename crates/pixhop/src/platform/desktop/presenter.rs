//! Draws a frame of the game and shows it in the window, with whichever renderer is in use.

use std::sync::Arc;

use pixhop_raster::{Bounds, GpuWindow, MAX_SIDE, letterbox};
use winit::window::Window;

use super::cpu_window::CpuWindow;
use crate::platform::runner::Runner;
use crate::{Error, Result, Vec2};

pub(super) struct Presenter {
    window: Arc<Window>,
    whole_pixels: bool,
    pub is_hidden: bool,
    /// Each is made when it is first needed, and only one exists at a time.
    gpu: Option<GpuWindow>,
    cpu: Option<CpuWindow>,
    /// The size of the last frame, and where in the window it went.
    shown: Option<([u32; 2], Bounds)>,
}

impl Presenter {
    pub fn new(window: Arc<Window>, whole_pixels: bool) -> Self {
        Self { window, whole_pixels, is_hidden: false, gpu: None, cpu: None, shown: None }
    }

    /// Makes the next frame fill the whole window again.
    pub fn invalidate(&mut self) {
        self.cpu.iter_mut().for_each(CpuWindow::invalidate);
    }

    pub fn show(&mut self, runner: &mut Runner, between_ticks: Option<f64>) -> Result<()> {
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(MAX_SIDE));
        // A hidden window may make the GPU wait a second for each frame.
        if size.contains(&0) || self.is_hidden {
            return Ok(());
        }
        let Runner { session, overlay, game, .. } = runner;
        let area = letterbox(session.size, size, self.whole_pixels);
        self.shown = Some((session.size, area));
        if session.painter.gpu.is_some() {
            overlay.fill_list(session, &**game, between_ticks, None);
            let shown = session.painter.on_gpu(|gpu| {
                gpu.render(&session.list, &session.services.assets.textures)?;
                overlay.time_frame();
                let window = self.gpu.take().map_or_else(|| GpuWindow::new(gpu, Arc::clone(&self.window)), Ok)?;
                self.gpu.insert(window).present(gpu, size, area)
            });
            if shown.is_some() {
                return Ok(());
            }
        }
        self.gpu = None;
        let (renderer, is_another) = overlay.render(session, &**game, between_ticks);
        if is_another {
            self.invalidate();
        }
        let window = self.cpu.take().map_or_else(|| CpuWindow::new(&self.window), Ok);
        window
            .and_then(|window| self.cpu.insert(window).present(renderer, size, area))
            .map_err(|error| Error::new(format!("cannot draw to the window: {error}")))
    }

    /// The pixel of the game's screen under a pixel of the window.
    pub fn to_screen(&self, point: Vec2) -> Option<Vec2> {
        let ([width, height], area) = self.shown?;
        let share = (point - (area.left, area.top)) / Vec2::new(area.width() as f64, area.height() as f64);
        Some((share * Vec2::from((width, height))).map(f64::floor))
    }
}
