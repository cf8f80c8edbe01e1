//! Hands draw lists to the GPU if there is one, and to the CPU if not, or once the GPU has failed.

use pixhop_raster::{DrawList, GpuRenderer, Renderer, Textures};

use crate::{Error, Pixels, Result, platform};

/// More than this wait for memory rather than draw.
const MOST_USEFUL_THREADS: usize = 8;

pub(crate) struct Painter {
    pub threads: usize,
    pub redraw_all: bool,
    pub gpu: Option<GpuRenderer>,
    /// Made with the first frame, since many tests never draw.
    cpu: Option<Renderer>,
}

impl Default for Painter {
    fn default() -> Self {
        Self { threads: platform::cores().min(MOST_USEFUL_THREADS), redraw_all: false, gpu: None, cpu: None }
    }
}

impl Painter {
    /// A GPU that was asked for may be a software one, and is an error if it cannot start.
    pub fn open_gpu(&mut self, is_asked_for: bool) -> Result<()> {
        match GpuRenderer::new(is_asked_for) {
            Ok(gpu) => platform::notice(format_args!("drawing on the GPU: {}", self.gpu.insert(gpu).adapter())),
            Err(cause) if is_asked_for => return Err(Error::new(cause).at("--renderer gpu")),
            Err(cause) => self.leave_gpu(&cause),
        }
        Ok(())
    }

    fn leave_gpu(&mut self, cause: &str) {
        platform::notice(format_args!("{cause}, so the game is drawn on the CPU"));
        self.gpu = None;
    }

    /// `None` if there is no GPU, or no longer one.
    pub fn on_gpu<T>(&mut self, act: impl FnOnce(&mut GpuRenderer) -> Result<T, String>) -> Option<T> {
        let gpu = self.gpu.as_mut()?;
        // wgpu reports some failures of a driver only by panicking.
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| act(gpu)));
        outcome
            .unwrap_or_else(|_| Err("the GPU's driver failed".into()))
            .inspect_err(|cause| self.leave_gpu(cause))
            .ok()
    }

    pub fn cpu(&mut self) -> &mut Renderer {
        self.cpu.get_or_insert_with(|| Renderer::new(self.threads))
    }

    /// Draws a list to the end.
    pub fn paint(&mut self, list: &mut DrawList, textures: &Textures) {
        if self.on_gpu(|gpu| gpu.render(list, textures).and_then(|()| gpu.wait())).is_some() {
            return;
        }
        if self.redraw_all {
            self.cpu().forget_frame();
        }
        self.cpu().render(list, textures);
    }

    pub fn screenshot(&mut self, list: &mut DrawList, textures: &Textures) -> Pixels {
        let on_gpu = self.on_gpu(|gpu| gpu.render(list, textures).and_then(|()| gpu.frame()));
        on_gpu.map(|frame| frame.to_opaque_pixels()).unwrap_or_else(|| {
            self.paint(list, textures);
            self.cpu().frame().to_opaque_pixels()
        })
    }
}

#[cfg(all(test, feature = "gpu"))]
mod tests {
    use crate::prelude::*;

    struct Red;

    impl Game for Red {
        fn update(&mut self, _: &mut Tick) {}

        fn draw(&self, canvas: &mut Canvas) {
            canvas.clear(Color::RED);
        }
    }

    #[test]
    fn a_game_goes_on_with_the_cpu_once_the_device_is_lost() {
        let mut run = App::new("Red").size(4, 4).args(["--renderer", "gpu"]).start(|_| Ok(Red)).unwrap();
        assert_eq!(run.screenshot(), Pixels::new(4, 4, Color::RED));
        run.session.painter.gpu.as_ref().unwrap().lose_device();
        assert_eq!(run.screenshot(), Pixels::new(4, 4, Color::RED));
        assert!(run.session.painter.gpu.is_none());
    }
}
