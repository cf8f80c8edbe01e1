//! Objects that the player can push about.

use std::sync::Arc;

use super::Rooms;
use crate::media::Canvas;
use crate::things::{SolidId, Sprite};

#[derive(Clone, Default)]
pub(super) struct Crates {
    /// Each class or name that makes a crate, with its gravity.
    kinds: Vec<(String, f64)>,
    /// Those of the current room. A sprite's position is given from the middle of its crate.
    placed: Vec<(SolidId, Option<Sprite>)>,
}

impl Rooms {
    /// Makes every object of this class or name a [crate](crate::World::add_crate), which is drawn with its own tile.
    /// Crates go back to their places whenever the player comes into their room, so no puzzle is spoilt for good.
    pub fn with_crates(mut self, class: &str, gravity: f64) -> Self {
        Arc::make_mut(&mut self.crates).kinds.push((class.to_owned(), gravity));
        self
    }

    pub(super) fn put_crates_back(&mut self) {
        let kinds = self.crates.kinds.clone();
        for (id, _) in &self.crates.placed {
            self.world.remove(*id);
        }
        let mut placed = Vec::new();
        for (class, gravity) in &kinds {
            for object in self.claim(class) {
                // A map may have taken it for a wall.
                self.world.remove_object(&object);
                let mut sprite = object.sprite();
                if let Some(sprite) = &mut sprite {
                    sprite.position -= object.position();
                }
                placed.push((self.world.add_crate(object.rect(), *gravity), sprite));
            }
        }
        self.crates = Arc::new(Crates { kinds, placed });
    }

    pub(super) fn draw_crates(&self, canvas: &mut Canvas) {
        for (index, (id, sprite)) in (0..).zip(&self.crates.placed) {
            if let (Some(rect), Some(sprite)) = (self.world.rect(*id), sprite) {
                let sprite = sprite.clone().at(rect.center() + sprite.position).animated(canvas.time());
                canvas.identified(index, |canvas| canvas.draw(&sprite));
            }
        }
    }
}
