//! Records rectangles, circles, lines and polygons. Their edges are hard, and outlines blend each pixel once.

use smallvec::SmallVec;

use super::Canvas;
use crate::media::{Blend, Color};
use crate::values::{Outline, Rect, Vec2};

type Points = SmallVec<[[f64; 2]; 64]>;

/// A line is drawn as a polygon with four corners at each end.
const CORNERS_A_LINE: usize = 8;

impl Canvas<'_> {
    /// Fills a rectangle.
    pub fn rect(&mut self, rect: impl Into<Rect>, color: Color) {
        self.list.fill(self.to_edges(rect.into()), self.style(color, Blend::Normal));
    }

    /// Draws a border `width` pixels wide, just inside a rectangle.
    pub fn rect_outline(&mut self, rect: impl Into<Rect>, width: f64, color: Color) {
        let [left, top, right, bottom] = self.to_edges(rect.into());
        let Some(width) = self.pen(width) else { return };
        let style = self.style(color, Blend::Normal);
        let inner_left = (left + width).min(right);
        let inner_top = (top + width).min(bottom);
        let inner_right = (right - width).max(inner_left);
        let inner_bottom = (bottom - width).max(inner_top);
        self.list.fill([left, top, right, inner_top], style);
        self.list.fill([left, inner_top, inner_left, inner_bottom], style);
        self.list.fill([inner_right, inner_top, right, inner_bottom], style);
        self.list.fill([left, inner_bottom, right, bottom], style);
    }

    /// Fills a circle of `radius` pixels.
    pub fn circle(&mut self, center: impl Into<Vec2>, radius: f64, color: Color) {
        let center = self.to_pixel(center.into()).to_array();
        let style = self.style(color, Blend::Normal);
        self.list.disc(&mut self.assets.textures, center, radius * self.lens.zoom, style);
    }

    /// Draws a border `width` pixels wide, just inside a circle.
    pub fn circle_outline(&mut self, center: impl Into<Vec2>, radius: f64, width: f64, color: Color) {
        let Some(width) = self.pen(width) else { return };
        let center = self.to_pixel(center.into());
        let radius = radius * self.lens.zoom;
        self.list.ring(center.to_array(), radius, radius - width, self.style(color, Blend::Normal));
    }

    /// Draws a line `width` pixels wide, with both ends included.
    pub fn line(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>, width: f64, color: Color) {
        self.stroke([(from.into(), to.into())].into_iter(), width, color);
    }

    /// Fills a polygon, which may be concave.
    pub fn polygon(&mut self, corners: &[Vec2], color: Color) {
        let points: Points = corners.iter().map(|&corner| self.to_pixel(corner).to_array()).collect();
        self.list.polygons(&points, points.len(), self.style(color, Blend::Normal));
    }

    /// Draws lines `width` pixels wide along a polygon's sides.
    pub fn polygon_outline(&mut self, corners: &[Vec2], width: f64, color: Color) {
        let next_corners = corners.iter().copied().cycle().skip(1);
        self.stroke(corners.iter().copied().zip(next_corners), width, color);
    }

    /// Draws lines `width` pixels wide along an [`Outline`]. To fill one, give its points to [`Canvas::polygon`].
    pub fn outline(&mut self, outline: &Outline, width: f64, color: Color) {
        self.stroke(outline.sides().map(Into::into), width, color);
    }

    fn stroke(&mut self, lines: impl Iterator<Item = (Vec2, Vec2)>, width: f64, color: Color) {
        let Some(width) = self.pen(width) else { return };
        // An odd width is centred on a pixel, and an even one between two.
        let center = |point| self.to_pixel(point) + Vec2::ONE * (width % 2.0 / 2.0);
        let mut points = Points::new();
        for (from, to) in lines {
            points.extend(outline(center(from), center(to), width));
        }
        self.list.polygons(&points, CORNERS_A_LINE, self.style(color, Blend::Normal));
    }

    /// A width in whole screen pixels, which zooming out never thins to nothing.
    fn pen(&self, width: f64) -> Option<f64> {
        if width > 0.0 { Some((width * self.lens.zoom).round().max(1.0)) } else { None }
    }
}

/// The corners of a line, clockwise, with ends cut so that lines which meet leave no notch.
fn outline(from: Vec2, to: Vec2, width: f64) -> [[f64; 2]; CORNERS_A_LINE] {
    let step = if from == to { Vec2::new(1.0, 0.0) } else { to - from };
    // `along` and `side` reach from an end of the line to its edges, and `tip` is the share left by the cut corners.
    let along;
    let side;
    let tip;
    if width == 1.0 {
        // A thin line is measured along an axis, so that there is one pixel in each column or row.
        let is_flat = step.x.abs() >= step.y.abs();
        along = step / step.x.abs().max(step.y.abs()) / 2.0;
        side = if is_flat { Vec2::new(0.0, along.x) } else { Vec2::new(-along.y, 0.0) };
        tip = 1.0;
    } else {
        // Each end of a thick line is half of a regular octagon.
        along = step.normalized() * width / 2.0;
        side = Vec2::new(-along.y, along.x);
        tip = std::f64::consts::SQRT_2 - 1.0;
    }
    let corners = [
        to + along * tip - side,
        to + along - side * tip,
        to + along + side * tip,
        to + along * tip + side,
        from - along * tip + side,
        from - along + side * tip,
        from - along - side * tip,
        from - along * tip - side,
    ];
    corners.map(Vec2::to_array)
}
