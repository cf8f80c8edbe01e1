//! Copies the repainted parts of a frame to the window, scaled and letterboxed.

use std::num::NonZeroU32;
use std::sync::Arc;

use pixhop_raster::{Bounds, Renderer, Scaler};
use softbuffer::{Context, SoftBufferError, Surface};
use winit::window::Window;

/// A window system draws to one buffer, or to two in turn.
const MOST_BUFFERS: u8 = 2;

pub(super) struct CpuWindow {
    surface: Surface<Arc<Window>, Arc<Window>>,
    /// With the frame's and the window's size. `None` when the whole window must be drawn again.
    scaler: Option<(Scaler, [[u32; 2]; 2])>,
    /// What the last frame changed, which a system with two buffers has not seen in the other one.
    changed_before: Vec<Bounds>,
    /// How many more buffers need their black bars.
    stale_buffers: u8,
}

impl CpuWindow {
    pub fn new(window: &Arc<Window>) -> Result<Self, SoftBufferError> {
        let surface = Surface::new(&Context::new(Arc::clone(window))?, Arc::clone(window))?;
        Ok(Self { surface, scaler: None, changed_before: Vec::new(), stale_buffers: 0 })
    }

    /// Makes the next call show the whole frame.
    pub fn invalidate(&mut self) {
        self.scaler = None;
    }

    pub fn present(&mut self, renderer: &Renderer, size: [u32; 2], area: Bounds) -> Result<(), SoftBufferError> {
        let frame = renderer.frame();
        let frame_size = [frame.width(), frame.height()];
        let sizes = [frame_size, size];
        let [Some(width), Some(height)] = size.map(NonZeroU32::new) else { return Ok(()) };
        let mut changed = strips(renderer.repainted());
        let scaler = match &mut self.scaler {
            Some((_, known)) if *known == sizes && changed.is_empty() => return Ok(()),
            Some((scaler, known)) if *known == sizes => scaler,
            outdated => {
                self.surface.resize(width, height)?;
                self.stale_buffers = MOST_BUFFERS;
                let (scaler, _) = outdated.insert((Scaler::new(frame_size, size[0], area), sizes));
                scaler
            }
        };
        let mut buffer = self.surface.buffer_mut()?;
        let age = buffer.age();
        if self.stale_buffers > 0 || !(1..=MOST_BUFFERS).contains(&age) {
            self.stale_buffers = self.stale_buffers.saturating_sub(1);
            buffer.fill(0);
            self.changed_before = vec![Bounds::of_size(frame.width(), frame.height())];
            scaler.scale(frame, self.changed_before[0], &mut buffer);
            return buffer.present();
        }
        std::mem::swap(&mut self.changed_before, &mut changed);
        let missed = if age == MOST_BUFFERS { changed } else { Vec::new() };
        let mut damage = Vec::new();
        for &part in self.changed_before.iter().chain(&missed) {
            damage.extend(to_rect(scaler.scale(frame, part, &mut buffer)));
        }
        buffer.present_with_damage(&damage)
    }
}

/// Joins areas that are close, since each costs the window system a request.
fn strips(areas: impl Iterator<Item = Bounds>) -> Vec<Bounds> {
    const CLOSE: i16 = 32;
    const STRIPS_TRIED: usize = 16;
    let mut strips: Vec<Bounds> = Vec::new();
    for area in areas {
        let is_close = |strip: &&mut Bounds| {
            area.top <= strip.bottom && area.left <= strip.right + CLOSE && strip.left <= area.right + CLOSE
        };
        match strips.iter_mut().rev().take(STRIPS_TRIED).find(is_close) {
            Some(strip) => {
                *strip = Bounds {
                    left: strip.left.min(area.left),
                    right: strip.right.max(area.right),
                    bottom: area.bottom,
                    ..*strip
                }
            }
            None => strips.push(area),
        }
    }
    strips
}

fn to_rect(area: Bounds) -> Option<softbuffer::Rect> {
    let width = NonZeroU32::new(area.width() as u32)?;
    let height = NonZeroU32::new(area.height() as u32)?;
    Some(softbuffer::Rect { x: area.left as u32, y: area.top as u32, width, height })
}
