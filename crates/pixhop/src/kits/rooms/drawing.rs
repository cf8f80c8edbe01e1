//! Draws the rooms that are in view, with the tiles that have been changed.

use std::ops::Range;

use super::Rooms;
use crate::media::{Canvas, Look, to_parts};
use crate::things::{Layer, Object, Omitted};

impl Rooms {
    /// Draws the rooms through the camera, and calls `draw` for what goes between their scenery and their foreground.
    ///
    /// Objects look as they do in the editor, but for the player's start and those that are removed or
    /// [claimed](Rooms::claim).
    #[track_caller]
    pub fn draw_with(&self, canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas)) {
        canvas.view(&self.camera, |canvas| {
            self.draw_layers(canvas, |foreground, _| 0..foreground);
            self.draw_crates(canvas);
            draw(canvas);
            self.draw_layers(canvas, |foreground, count| foreground..count);
            canvas.inspect(&self.world);
        });
    }

    /// `choose` is given the first layer of a room's foreground, and how many layers it has.
    fn draw_layers(&self, canvas: &mut Canvas, choose: fn(usize, usize) -> Range<usize>) {
        for &room in self.loaded.iter() {
            let area = self.all()[room].rect();
            if !area.overlaps(canvas.visible()) {
                continue;
            }
            let contents = self.atlas.contents(room);
            let layers = contents.level.layers();
            let chosen = choose(contents.foreground, layers.len());
            // A layer with parallax or a repeating image would reach into the other rooms.
            canvas.within(area, |canvas| {
                if chosen.start == 0
                    && let Some(color) = contents.level.background()
                {
                    canvas.clear(color);
                }
                for index in chosen {
                    self.draw_layer(canvas, room, index, &layers[index]);
                }
            });
        }
    }

    fn draw_layer(&self, canvas: &mut Canvas, room: usize, index: usize, layer: &Layer) {
        let changes = self.changes.range((room, index, [i32::MIN; 2])..=(room, index, [i32::MAX; 2]));
        let starts = &self.atlas.contents(room).starts;
        let is_the_games = |object: &Object| {
            self.is_removed(object.iid()) || self.is_claimed(object) || starts.contains(&object.serial)
        };
        let omitted = Omitted {
            objects: layer.objects().iter().map(is_the_games).collect(),
            cells: changes.clone().map(|(&(.., cell), _)| cell).collect(),
            ..Omitted::default()
        };
        layer.draw_without(canvas, &omitted);
        if !layer.data.visible {
            return;
        }
        let progress = to_parts(canvas.time());
        for (&(.., [column, row]), tile) in changes {
            for picture in tile.iter().flat_map(|tile| &tile.pictures) {
                let image = canvas.assets.frame_in_parts(&picture.clip, progress);
                let rect = picture.rect.moved(layer.cell_rect(column, row).top_left());
                let tint = layer.data.tint.faded(picture.opacity);
                canvas.upright(
                    image.texture,
                    rect,
                    Look { orientation: picture.orientation, tint, blend: layer.data.blend, ..Look::PLAIN },
                );
            }
        }
    }
}
