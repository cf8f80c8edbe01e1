//! Draws several groups and single sprites as one, with what is lower on the screen in front.

use slotmap::Key;

use super::drawing::height_of;
use super::{Group, Member};
use crate::media::Canvas;
use crate::things::Sprite;

/// A [`Sprite`] or a [`Group`] of any type: what [`Canvas::sorted_by_y`] takes.
pub trait Figures: sealed::Figures {}

impl Figures for Sprite {}
impl<T: Member> Figures for Group<T> {}

mod sealed {
    pub trait Figures {
        /// Passes on each sprite with a place, by which it can then be drawn. The places rise.
        fn list(&self, found: &mut dyn FnMut(usize, &super::Sprite));
        fn draw_one(&self, canvas: &mut super::Canvas, place: usize);
    }
}

impl sealed::Figures for Sprite {
    fn list(&self, found: &mut dyn FnMut(usize, &Sprite)) {
        found(0, self);
    }

    fn draw_one(&self, canvas: &mut Canvas, _: usize) {
        canvas.draw(self);
    }
}

impl<T: Member> sealed::Figures for Group<T> {
    fn list(&self, found: &mut dyn FnMut(usize, &Sprite)) {
        for (place, _, member) in self.placed() {
            found(place, member.sprite());
        }
    }

    fn draw_one(&self, canvas: &mut Canvas, place: usize) {
        let (id, member) = self.at_place(place);
        canvas.identified(id.key.data().as_ffi(), |canvas| member.draw(canvas));
    }
}

impl Canvas<'_> {
    /// Draws groups and sprites together: by layer, and within that with the lower bottom edge in front.
    ///
    /// ```
    /// # use pixhop::prelude::*;
    /// # fn draw(canvas: &mut Canvas, trees: &Group, enemies: &Group, hero: &Sprite) {
    /// canvas.sorted_by_y(&[trees, enemies, hero]);
    /// # }
    /// ```
    pub fn sorted_by_y(&mut self, all: &[&dyn Figures]) {
        let mut order = std::mem::take(&mut self.assets.draw_order);
        order.members.clear();
        // The places of each follow on from those of the one before.
        let mut first_places = Vec::new();
        for figures in all {
            let first = order.members.last().map_or(0, |&(.., place)| place as usize + 1);
            first_places.push(first);
            figures.list(&mut |place, sprite| {
                order.members.push((sprite.layer, height_of(sprite), (first + place) as u32))
            });
        }
        for place in order.places() {
            let owner = first_places.partition_point(|&first| first <= place) - 1;
            self.identified(owner as u64, |canvas| all[owner].draw_one(canvas, place - first_places[owner]));
        }
        self.assets.draw_order = order;
    }
}
