//! Draws a frame of the game and shows it in the window, with whichever renderer is in use.

use std::sync::Arc;

use pixhop_raster::{GpuWindow, MAX_SIDE};
use winit::window::Window;

use super::cpu_window::CpuWindow;
use crate::hosts::{Fit, Program};
use crate::values::{Anchor, Error, Rect, Result, Vec2};

pub(super) struct Presenter {
    window: Arc<Window>,
    pub is_hidden: bool,
    /// Each is made when it is first needed, and only one exists at a time.
    gpu: Option<GpuWindow>,
    cpu: Option<CpuWindow>,
    /// Where in the window the last frame went.
    fit: Option<Fit>,
}

impl Presenter {
    pub fn new(window: Arc<Window>) -> Self {
        Self { window, is_hidden: false, gpu: None, cpu: None, fit: None }
    }

    /// Makes the next frame fill the whole window again.
    pub fn invalidate(&mut self) {
        if let Some(cpu) = &mut self.cpu {
            cpu.invalidate();
        }
    }

    pub fn show(&mut self, program: &mut Program, between_ticks: Option<f64>) -> Result<()> {
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(MAX_SIDE));
        // A hidden window may make the GPU wait a second for each frame.
        if size.contains(&0) || self.is_hidden {
            return Ok(());
        }
        let area = self.fit.insert(program.fit_into(size)).area;
        let Program { run, overlay, .. } = program;
        if run.painter.gpu.is_some() {
            overlay.fill_list(run, between_ticks, None);
            let shown = run.painter.on_gpu(&run.playthrough.assets.textures, |gpu| {
                overlay.debug_view.end_frame();
                let window = match &mut self.gpu {
                    Some(window) => window,
                    None => self.gpu.insert(GpuWindow::new(gpu, Arc::clone(&self.window))?),
                };
                window.present(gpu, size, area)
            });
            if shown.is_some() {
                return Ok(());
            }
        }
        self.gpu = None;
        let (renderer, is_another) = overlay.render(run, between_ticks);
        if is_another {
            self.invalidate();
        }
        let failure = |error| Error::new(format!("cannot draw to the window: {error}"));
        let window = match &mut self.cpu {
            Some(window) => window,
            None => self.cpu.insert(CpuWindow::new(&self.window).map_err(failure)?),
        };
        window.present(renderer, size, area).map_err(failure)
    }

    /// Where a part of the game's screen is in the window.
    pub fn to_window(&self, rect: Rect) -> Rect {
        let Some(fit) = self.fit else { return rect };
        Rect::anchored(
            Anchor::TOP_LEFT,
            rect.top_left() * fit.scale() + (fit.area.left, fit.area.top),
            rect.size() * fit.scale(),
        )
    }

    /// The pixel of the game's screen under a pixel of the window.
    pub fn to_screen(&self, point: Vec2) -> Option<Vec2> {
        Some(self.fit?.to_screen(point))
    }
}
