//! Renders a part of the world of any size, in pieces that a frame can hold.

use pixhop_raster::{DrawList, Renderer};

use super::{Assets, Pixels};
use crate::media::{Canvas, Color};
use crate::values::{Error, Rect, Result, Vec2};

const SIDE_OF_A_PIECE: u32 = 2048;
const MOST_MILLION_PIXELS: f64 = 150.0;

impl Assets {
    pub(crate) fn picture_of(&mut self, area: Rect, zoom: f64, draw: impl Fn(&mut Canvas)) -> Result<Pixels> {
        let size = (area.size() * zoom).map(|length| length.ceil().max(1.0));
        if size.x * size.y > MOST_MILLION_PIXELS * 1e6 {
            let Vec2 { x, y } = size;
            let cause = format!("a picture of {x}x{y} pixels is past the limit of {MOST_MILLION_PIXELS} million");
            return Err(Error::new(cause));
        }
        let width = size.x as u32;
        let height = size.y as u32;
        let mut picture = Pixels::new(width, height, Color::TRANSPARENT);
        let mut list = DrawList::default();
        let mut renderer = Renderer::new(1);
        for y in (0..height).step_by(SIDE_OF_A_PIECE as usize) {
            for x in (0..width).step_by(SIDE_OF_A_PIECE as usize) {
                list.reset(SIDE_OF_A_PIECE.min(width - x), SIDE_OF_A_PIECE.min(height - y));
                Canvas::new(&mut list, self).magnified(zoom, area.top_left() * zoom + Vec2::from((x, y)), &draw);
                renderer.render(&mut list, &self.textures);
                picture.paste(&renderer.frame().to_pixels(), x, y);
            }
        }
        Ok(picture)
    }
}
