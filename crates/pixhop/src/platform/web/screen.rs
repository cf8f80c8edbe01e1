//! Shows frames on the page's canvas, as large as fits and with sharp pixels.
//!
//! The browser does the scaling. Where the scale is not whole, the frame is first enlarged to the next whole one and
//! then smoothed down, so that all of its pixels look the same size.

use pixhop_raster::Renderer;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use super::{failure, window};
use crate::{Error, Result, Vec2};

/// Some phones allow no larger canvas.
const LONGEST_SIDE: f64 = 4096.0;

struct Surface {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
}

impl Surface {
    fn new(canvas: HtmlCanvasElement) -> Result<Self> {
        let context =
            canvas.get_context("2d").map_err(failure)?.ok_or_else(|| Error::new("cannot draw on a canvas"))?;
        Ok(Self { canvas, context: context.unchecked_into() })
    }

    fn resize(&self, size: Vec2) {
        self.canvas.set_width(size.x as u32);
        self.canvas.set_height(size.y as u32);
        self.context.set_image_smoothing_enabled(false);
    }
}

pub(super) struct Screen {
    shown: Surface,
    /// Holds the frame at its own size while `shown` is larger.
    hidden: Surface,
    whole_pixels: bool,
    /// The frame's size, the page's size, and device pixels for each of the page's.
    layout: (Vec2, Vec2, f64),
    multiple: f64,
    rgba: Vec<u8>,
}

impl Screen {
    pub fn new(whole_pixels: bool) -> Result<Self> {
        let canvas = super::canvas();
        let hidden = Surface::new(canvas.clone_node().map_err(failure)?.unchecked_into())?;
        let (layout, rgba) = Default::default();
        Ok(Self { shown: Surface::new(canvas)?, hidden, whole_pixels, layout, multiple: 1.0, rgba })
    }

    pub fn present(&mut self, renderer: &Renderer, is_another: bool) -> Result<()> {
        let frame = renderer.frame();
        let size = Vec2::from((frame.width(), frame.height()));
        let rows = match self.fit(size)? || is_another {
            true => Some((0, frame.height() as usize)),
            false => renderer
                .repainted()
                .fold(None, |rows, area| Some((rows.map_or(area.top as usize, |(top, _)| top), area.bottom as usize))),
        };
        let Some((top, bottom)) = rows else { return Ok(()) };
        self.rgba.resize(frame.width() as usize * (bottom - top) * 4, 0);
        for (y, bytes) in (top..).zip(self.rgba.chunks_exact_mut(frame.width() as usize * 4)) {
            for (&pixel, bytes) in frame.row(y).iter().zip(bytes.as_chunks_mut().0) {
                *bytes = (0xff00_0000 | pixel << 16 | pixel & 0xff00 | pixel >> 16 & 0xff).to_le_bytes();
            }
        }
        let image = ImageData::new_with_u8_clamped_array(Clamped(&self.rgba), frame.width()).map_err(failure)?;
        if self.multiple == 1.0 {
            return self.shown.context.put_image_data(&image, 0.0, top as f64).map_err(failure);
        }
        self.hidden.context.put_image_data(&image, 0.0, top as f64).map_err(failure)?;
        let Vec2 { x: width, y: height } = size * self.multiple;
        let context = &self.shown.context;
        context
            .draw_image_with_html_canvas_element_and_dw_and_dh(&self.hidden.canvas, 0.0, 0.0, width, height)
            .map_err(failure)
    }

    /// Returns whether the layout has changed, which empties the canvas.
    fn fit(&mut self, size: Vec2) -> Result<bool> {
        let window = window();
        let [width, height] = [window.inner_width(), window.inner_height()].map(|side| side.ok()?.as_f64());
        let (room, density) = (width.zip(height).map_or(size, Vec2::from), window.device_pixel_ratio());
        if std::mem::replace(&mut self.layout, (size, room, density)) == self.layout {
            return Ok(false);
        }
        let fit = (room.x / size.x).min(room.y / size.y) * density;
        let scale = if self.whole_pixels && fit >= 1.0 { fit.floor() } else { fit };
        let is_whole = (scale - scale.round()).abs() < 1e-3;
        self.multiple =
            if is_whole { 1.0 } else { scale.ceil().min(LONGEST_SIDE / size.x.max(size.y)).floor().max(1.0) };
        self.shown.resize(size * self.multiple);
        self.hidden.resize(size);
        let extent = (size * scale).map(f64::round);
        let corner = ((room * density - extent) / 2.0).map(f64::floor);
        let [left, top, width, height] = [corner.x, corner.y, extent.x, extent.y].map(|pixels| pixels / density);
        let rendering = if is_whole { "pixelated" } else { "auto" };
        let style = format!("left:{left}px;top:{top}px;width:{width}px;height:{height}px;image-rendering:{rendering}");
        self.shown.canvas.set_attribute("style", &style).map_err(failure)?;
        Ok(true)
    }

    /// The pixel of the game's screen under a point of the page.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        let area = self.shown.canvas.get_bounding_client_rect();
        ((point - (area.x(), area.y())) / Vec2::new(area.width(), area.height()) * self.layout.0).map(f64::floor)
    }

    /// Tells the page that the game is over. Returns whether that is news.
    pub fn mark_as_ended(&self) -> bool {
        !self.shown.canvas.has_attribute("data-ended") && self.shown.canvas.set_attribute("data-ended", "").is_ok()
    }
}
