//! Shows frames on the page's canvas, as large as fits and with sharp pixels.
//!
//! The browser does the scaling. Where the scale is not whole, the frame is first enlarged to the next whole one and
//! then smoothed down, so that all of its pixels look the same size.

use pixhop_raster::Renderer;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use super::{failure, window};
use crate::hosts::Fit;
use crate::values::{Error, Rect, Result, Vec2};

/// Some phones allow no larger canvas.
const LONGEST_SIDE: f64 = 4096.0;

/// The whole page, in CSS pixels.
pub(super) fn page() -> Rect {
    let pixels = |side: Result<JsValue, JsValue>| side.ok().and_then(|side| side.as_f64()).unwrap_or(0.0).max(1.0);
    Rect::new(0.0, 0.0, pixels(window().inner_width()), pixels(window().inner_height()))
}

/// A point of the page, in the display's pixels.
pub(super) fn in_display_pixels(point: Vec2) -> [u32; 2] {
    (point * window().device_pixel_ratio()).to_array().map(|length| length.round() as u32)
}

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
    /// Where the last frame went.
    fit: Option<Fit>,
    /// How many of the display's pixels each of the page's takes.
    density: f64,
    /// How many times larger than the frame `shown` is.
    multiple: f64,
    rgba: Vec<u8>,
}

impl Screen {
    pub fn new() -> Result<Self> {
        let canvas = super::canvas();
        let hidden = Surface::new(canvas.clone_node().map_err(failure)?.unchecked_into())?;
        let shown = Surface::new(canvas)?;
        Ok(Self { shown, hidden, fit: None, density: 1.0, multiple: 1.0, rgba: Vec::new() })
    }

    pub fn present(&mut self, renderer: &Renderer, is_another: bool, fit: Fit) -> Result<()> {
        let frame = renderer.frame();
        let size = Vec2::from((frame.width(), frame.height()));
        let mut top = 0;
        let mut bottom = frame.height() as usize;
        let is_emptied = self.lay_out([frame.width(), frame.height()], fit)?;
        if !is_emptied && !is_another {
            let Some(first) = renderer.repainted().next() else { return Ok(()) };
            top = first.top as usize;
            bottom = renderer.repainted().last().unwrap_or(first).bottom as usize;
        }
        self.rgba.resize(frame.width() as usize * (bottom - top) * 4, 0);
        for (y, bytes) in (top..).zip(self.rgba.chunks_exact_mut(frame.width() as usize * 4)) {
            for (&pixel, bytes) in frame.row(y).iter().zip(bytes.as_chunks_mut().0) {
                // The frame has blue in its lowest byte, and a page wants red there.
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
    fn lay_out(&mut self, size: [u32; 2], fit: Fit) -> Result<bool> {
        let density = window().device_pixel_ratio();
        if self.fit == Some(fit) && self.density == density {
            return Ok(false);
        }
        self.fit = Some(fit);
        self.density = density;
        let size = Vec2::from((size[0], size[1]));
        let extent = Vec2::new(fit.area.width() as f64, fit.area.height() as f64);
        let scale = extent / size;
        let is_whole = scale == scale.map(f64::round);
        let largest_multiple = (LONGEST_SIDE / size.x.max(size.y)).floor().max(1.0);
        self.multiple = if is_whole { 1.0 } else { scale.x.max(scale.y).ceil().min(largest_multiple) };
        self.shown.resize(size * self.multiple);
        self.hidden.resize(size);
        let corner = Vec2::from((fit.area.left, fit.area.top));
        let [left, top, width, height] = [corner.x, corner.y, extent.x, extent.y].map(|pixels| pixels / density);
        let rendering = if is_whole { "pixelated" } else { "auto" };
        let style = format!("left:{left}px;top:{top}px;width:{width}px;height:{height}px;image-rendering:{rendering}");
        self.shown.canvas.set_attribute("style", &style).map_err(failure)?;
        Ok(true)
    }

    /// The pixel of the game's screen under a point of the page.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        self.fit.map_or(Vec2::ZERO, |fit| fit.to_screen(point * self.density))
    }

    /// Tells the page that the game is over. Returns whether that is news.
    pub fn mark_as_ended(&self) -> bool {
        !self.shown.canvas.has_attribute("data-ended") && self.shown.canvas.set_attribute("data-ended", "").is_ok()
    }
}
