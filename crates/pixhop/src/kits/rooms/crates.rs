//! Objects that the player can push about, from room to room too.

use std::sync::Arc;

use super::Rooms;
use super::objects::is_called;
use crate::media::Canvas;
use crate::things::{Object, SolidId};
use crate::values::Rect;

#[derive(Clone, Default)]
pub(super) struct Crates {
    /// Each class or name that makes a crate, with its gravity.
    kinds: Vec<(String, f64)>,
    /// Those of the current room and of the rooms that touch it.
    placed: Vec<(SolidId, Object)>,
}

impl Rooms {
    /// Makes every object of this class or name a [crate](crate::World::add_crate), which is drawn with its own tile.
    ///
    /// A crate goes back to its place when the player comes into its room without it, so no puzzle is spoilt for good.
    pub fn with_crates(mut self, class: &str, gravity: f64) -> Self {
        self.claim(class);
        Arc::make_mut(&mut self.crates).kinds.push((class.to_owned(), gravity));
        self
    }

    /// Call this when the player has come into a room.
    pub(super) fn put_crates_back(&mut self, player: Rect) {
        let room = self.current().rect();
        let near: Vec<usize> = self.rooms_around(self.current).collect();
        for (id, object) in Arc::clone(&self.crates).placed.iter() {
            let Some(rect) = self.world.rect(*id) else {
                self.remove_crate(object);
                continue;
            };
            let is_far = near.iter().all(|&index| !self.all()[index].rect().overlaps(rect));
            let is_in_use = rect.inflated(rect.size()).overlaps(player) || object.rect().overlaps(player);
            if is_far || room.contains_point(object.position()) && !is_in_use {
                self.remove_crate(object);
            }
        }
        let atlas = Arc::clone(&self.atlas);
        for object in near.into_iter().flat_map(|index| atlas.contents(index).level.objects()) {
            let Some(&(_, gravity)) = self.crates.kinds.iter().find(|(class, _)| is_called(object, class)) else {
                continue;
            };
            let is_placed = self.crates.placed.iter().any(|(_, placed)| placed.iid() == object.iid());
            // The map may have taken it for a wall.
            self.world.remove_object(object);
            if !is_placed && !self.is_removed(object.iid()) {
                let id = self.world.add_crate(object.rect(), gravity);
                Arc::make_mut(&mut self.crates).placed.push((id, object.clone()));
            }
        }
    }

    pub(super) fn remove_crate(&mut self, object: &Object) {
        if let Some(index) = self.crates.placed.iter().position(|(_, placed)| placed.iid() == object.iid()) {
            let (id, _) = Arc::make_mut(&mut self.crates).placed.remove(index);
            self.world.remove(id);
        }
    }

    pub(super) fn draw_crates(&self, canvas: &mut Canvas) {
        for (id, object) in &self.crates.placed {
            if let (Some(rect), Some(mut sprite)) = (self.world.rect(*id), object.sprite()) {
                sprite.position += rect.center() - object.position();
                canvas.identified(object.serial, |canvas| canvas.draw(&sprite.animated(canvas.time())));
            }
        }
    }
}
