//! Draws levels as their editors do, at a cost that follows the view and not the map.

use pixhop_formats::map::{Cell, Projection, Stamp};
use pixhop_raster::Orientation;

use super::writing::Writing;
use super::{Layer, Level};
use crate::media::{Backdrop, Canvas, Color, Draw, Filter, Image, Look, to_parts};
use crate::values::{Rect, Vec2};

/// Kinds of tile and objects of a layer, by index, that something else draws.
#[derive(Clone, Default)]
pub(crate) struct Omitted {
    pub tiles: Vec<bool>,
    pub objects: Vec<bool>,
    /// Whether it draws all of the objects.
    pub all_objects: bool,
    /// The columns and rows of cells that have been changed, in order.
    pub cells: Vec<[i32; 2]>,
}

/// A level is drawn as its file is now, if that has been reloaded.
impl Draw for Level {
    fn draw(&self, canvas: &mut Canvas) {
        let level = canvas.assets.reloaded(self);
        for layer in level.layers() {
            canvas.draw(layer);
        }
    }
}

impl Draw for Layer {
    fn draw(&self, canvas: &mut Canvas) {
        self.draw_without(canvas, &Omitted { all_objects: self.holds_entities, ..Omitted::default() });
    }
}

impl Layer {
    pub(crate) fn draw_without(&self, canvas: &mut Canvas, omitted: &Omitted) {
        let data = &self.data;
        let speed = Vec2::from_array(data.parallax);
        // The editors measure parallax from the middle of the view, and the canvas from its corner.
        let shift = match canvas.view_size() {
            Some(size) => (size / 2.0 - self.parallax_origin) * (Vec2::ONE - speed),
            None => Vec2::ZERO,
        };
        let filter = if canvas.zoom() < 1.0 { Filter::Bilinear } else { Filter::Nearest };
        let draw = |canvas: &mut Canvas| {
            let mut drawing =
                LayerDrawing { layer: self, progress: to_parts(canvas.time()), canvas, shift, filter, omitted };
            if data.stamps.is_empty() {
                drawing.cells()
            } else {
                drawing.stamps()
            }
            if !omitted.all_objects {
                drawing.objects();
            }
        };
        if data.visible {
            canvas.parallax(speed, |canvas| canvas.tinted(data.tint, |canvas| canvas.blended(data.blend, draw)));
        }
    }
}

struct LayerDrawing<'a, 'b> {
    layer: &'a Layer,
    canvas: &'a mut Canvas<'b>,
    omitted: &'a Omitted,
    shift: Vec2,
    filter: Filter,
    progress: i64,
}

impl LayerDrawing<'_, '_> {
    /// The part of the layer that is in view, with a margin.
    fn view(&self, margin: f64) -> Rect {
        self.canvas
            .visible()
            .moved(-self.shift - self.layer.offset())
            .inflated(Vec2::ONE * 2.0 * (margin + 1.0 / self.canvas.zoom()))
    }

    /// Draws a tile over `rect`, which is given from `pivot` and turned about it.
    #[inline]
    fn tile(&mut self, cell: Cell, pivot: Vec2, rect: Rect, degrees: f64, look: Look) {
        let Some(tile) = cell.tile() else { return };
        let image = self.canvas.assets.frame_in_parts(&self.layer.tiles[tile].clip, self.progress);
        self.image(image, pivot, rect, degrees, look);
    }

    #[inline]
    fn image(&mut self, Image { texture, .. }: Image, pivot: Vec2, rect: Rect, degrees: f64, look: Look) {
        let pivot = pivot + self.shift;
        if degrees == 0.0 {
            self.canvas.upright(texture, rect.moved(pivot), look)
        } else {
            self.canvas.turned(texture, pivot, rect, degrees, look)
        }
    }

    fn look(&self, cell: Cell, opacity: f64) -> Look {
        Look { orientation: cell.orientation(), tint: Color::WHITE.faded(opacity), filter: self.filter, ..Look::PLAIN }
    }

    fn is_omitted(&self, cell: Cell) -> bool {
        cell.tile().is_none_or(|tile| self.omitted.tiles.get(tile) == Some(&true))
    }

    fn cells(&mut self) {
        let layer = self.layer;
        let view = self.view(layer.overhang);
        let grid = &layer.data.grid;
        let is_hexagonal = matches!(grid.layout.projection, Projection::Staggered { side: Some(_), .. });
        grid.layout.visit(grid.first, grid.size, [view.x, view.y, view.right(), view.bottom()], |column, row| {
            let cell = grid.get(column, row);
            let Some(tile) = cell.tile() else { return };
            if self.is_omitted(cell) || self.omitted.cells.binary_search(&[column, row]).is_ok() {
                return;
            }
            let mut look = self.look(cell, 1.0);
            let [flip_x, flip_y, is_transposed] = cell.orientation().flips();
            let rect = layer.tiles[tile].rect_in(layer.cell_rect(column, row), is_transposed && !is_hexagonal);
            if is_hexagonal && cell.hexagonal_turn() != 0.0 {
                look.orientation = Orientation::new(flip_x, flip_y, false);
                self.tile(cell, rect.center(), rect.moved(-rect.center()), cell.hexagonal_turn(), look);
            } else {
                self.tile(cell, Vec2::ZERO, rect, 0.0, look);
            }
        });
    }

    fn stamps(&mut self) {
        let layer = self.layer;
        let [repeat_x, repeat_y] = layer.data.repeat;
        if (repeat_x || repeat_y)
            && let Some(tile) = layer.data.stamps[0].cell.tile()
        {
            let corner = Rect::from_array(layer.data.stamps[0].rect).top_left() + layer.offset() + self.shift;
            let backdrop =
                Backdrop { repeat_x, repeat_y, ..Backdrop::new(layer.tiles[tile].clip.first, 1.0).at(corner) };
            match layer.data.limits {
                Some(limits) => self.canvas.within(Rect::from_array(limits), |canvas| canvas.draw(&backdrop)),
                None => self.canvas.draw(&backdrop),
            }
            return;
        }
        let mut visible = Vec::new();
        layer.stamps.near(self.view(0.0), |_, index| visible.push(index));
        visible.sort_unstable();
        for index in visible {
            let Stamp { cell, rect, opacity } = layer.data.stamps[index as usize];
            let is_changed = || self.omitted.cells.binary_search(&layer.cell_of_stamp(rect)).is_ok();
            if !self.is_omitted(cell) && (self.omitted.cells.is_empty() || !is_changed()) {
                self.tile(cell, layer.offset(), Rect::from_array(rect), 0.0, self.look(cell, opacity));
            }
        }
    }

    fn objects(&mut self) {
        for (index, object) in self.layer.objects.iter().enumerate() {
            let data = &object.data;
            if data.is_hidden || self.omitted.objects.get(index) == Some(&true) {
                continue;
            }
            let pivot = Vec2::from_array(data.position);
            if let Some(Stamp { cell, rect, opacity }) = data.stamp {
                self.tile(cell, pivot, Rect::from_array(rect), data.rotation, self.look(cell, opacity));
            }
            if let Some(Writing { image, rect }) = object.writing {
                self.image(image, pivot, rect, data.rotation, Look { filter: self.filter, ..Look::PLAIN });
            }
        }
    }
}
