//! Hands draw lists to the GPU if there is one, and to the CPU if not, or once the GPU has failed.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pixhop_raster::{DrawList, GpuRenderer, Renderer, Textures};

use crate::media::Pixels;
use crate::values::{Error, Result, system};

/// More than this wait for memory rather than draw.
const MOST_USEFUL_THREADS: usize = 8;

pub(super) struct Painter {
    pub threads: usize,
    pub redraw_all: bool,
    pub gpu: Option<GpuRenderer>,
    /// The frame that is being drawn.
    pub list: DrawList,
    /// Made with the first frame, since many tests never draw.
    cpu: Option<Renderer>,
}

impl Default for Painter {
    fn default() -> Self {
        let threads = system::cores().min(MOST_USEFUL_THREADS);
        Self { threads, redraw_all: false, gpu: None, list: DrawList::default(), cpu: None }
    }
}

impl Painter {
    /// A GPU that was asked for may be a software one, and is an error if it cannot start.
    pub fn open_gpu(&mut self, is_asked_for: bool) -> Result<()> {
        match GpuRenderer::new(is_asked_for) {
            Ok(gpu) => system::notice(format_args!("drawing on the GPU: {}", self.gpu.insert(gpu).adapter())),
            Err(cause) if is_asked_for => return Err(Error::new(cause).at("--renderer gpu")),
            Err(cause) => self.leave_gpu(&cause),
        }
        Ok(())
    }

    fn leave_gpu(&mut self, cause: &str) {
        system::notice(format_args!("{cause}, so the game is drawn on the CPU"));
        self.gpu = None;
    }

    /// Starts a frame of this width and height.
    pub fn empty_list(&mut self, [width, height]: [u32; 2], textures: &mut Textures) -> &mut DrawList {
        textures.begin_frame(self.gpu.is_none());
        self.list.reset(width, height);
        &mut self.list
    }

    /// Hands the list to the GPU, and then calls `finish`. It gives `None` if there is no GPU, or no longer one.
    pub fn on_gpu<T>(
        &mut self,
        textures: &Textures,
        finish: impl FnOnce(&mut GpuRenderer) -> Result<T, String>,
    ) -> Option<T> {
        let gpu = self.gpu.as_mut()?;
        // wgpu reports some failures of a driver only by panicking.
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            gpu.render(&self.list, textures)?;
            finish(gpu)
        }));
        match outcome {
            Ok(Ok(result)) => return Some(result),
            Ok(Err(cause)) => self.leave_gpu(&cause),
            Err(_) => self.leave_gpu("the GPU's driver failed"),
        }
        None
    }

    pub fn cpu(&mut self) -> &mut Renderer {
        self.cpu.get_or_insert_with(|| Renderer::new(self.threads))
    }

    /// Draws the list to the end.
    pub fn paint(&mut self, textures: &Textures) {
        if self.on_gpu(textures, |gpu| gpu.wait()).is_some() {
            return;
        }
        let cpu = self.cpu.get_or_insert_with(|| Renderer::new(self.threads));
        if self.redraw_all {
            cpu.forget_frame();
        }
        cpu.render(&mut self.list, textures);
    }

    pub fn screenshot(&mut self, textures: &Textures) -> Pixels {
        if let Some(frame) = self.on_gpu(textures, |gpu| gpu.frame()) {
            return frame.to_opaque_pixels();
        }
        self.paint(textures);
        self.cpu().frame().to_opaque_pixels()
    }
}

#[cfg(all(test, feature = "gpu"))]
mod tests {
    use crate::game_loop::{App, Game, Tick};
    use crate::media::{Canvas, Color, Pixels};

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
        run.painter.gpu.as_ref().unwrap().lose_device();
        assert_eq!(run.screenshot(), Pixels::new(4, 4, Color::RED));
        assert!(run.painter.gpu.is_none());
    }
}
