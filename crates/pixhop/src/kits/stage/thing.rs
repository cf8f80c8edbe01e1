//! Something in a map that is not terrain, such as a coin, an enemy or the goal.

use super::roles::{Basis, Casting, Role};
use crate::things::{Object, Properties, Sprite, Track, World};
use crate::values::{Anchor, Outline, Rect, Vec2};

/// An enemy's art seldom fills its box, and a near miss should be a miss, so only this share of the box counts.
const ENEMY_REACH: f64 = 0.75;

pub(crate) struct Thing {
    pub role: Role,
    pub basis: Basis,
    pub rect: Rect,
    /// Its shapes, if it does not fill `rect`.
    pub outlines: Vec<Outline>,
    pub track: Option<Track>,
    /// Its art in the map, unless its layer draws that.
    pub sprite: Option<Sprite>,
    pub is_drawn_by_layer: bool,
    /// For a checkpoint or a goal that is as large as a room, the small place in it where its lamp or flag stands.
    pub post: Option<Rect>,
    /// For a spring, its `height` in tiles.
    pub height: Option<f64>,
    /// Its place among the things that can be taken or defeated.
    pub bit: usize,
    /// The object that it was made of, unless that was a tile.
    pub object: Option<Object>,
    pub properties: Properties,
    /// The index of its layer.
    pub layer: usize,
}

impl Thing {
    /// A thing that stands still and has no art.
    pub fn new(cast: &Casting, rect: Rect) -> Self {
        Self {
            role: cast.role,
            basis: cast.basis,
            rect,
            outlines: Vec::new(),
            track: None,
            sprite: None,
            is_drawn_by_layer: false,
            post: None,
            height: None,
            bit: 0,
            object: None,
            layer: 0,
            properties: Properties::default(),
        }
    }

    /// Whether the player can take it or defeat it.
    pub fn is_removable(&self) -> bool {
        matches!(self.role, Role::Collectible | Role::Enemy)
    }

    pub fn is_deadly(&self) -> bool {
        matches!(self.role, Role::Enemy | Role::Hazard)
    }

    /// Whether a rectangle that overlaps its box, where the map put it, also touches its shape.
    pub fn is_touched_by(&self, rect: Rect) -> bool {
        self.outlines.is_empty() || self.outlines.iter().any(|outline| outline.overlaps(rect))
    }

    /// The box that counts, if the player touches it while it is `shift` from where the map put it.
    #[inline]
    pub fn met_by(&self, player: Rect, shift: Vec2) -> Option<Rect> {
        let reach = self.reach(self.rect.moved(shift));
        if reach.overlaps(player) && self.is_touched_by(player.moved(-shift)) { Some(reach) } else { None }
    }

    /// The part of its box that counts.
    #[inline]
    fn reach(&self, rect: Rect) -> Rect {
        if self.role != Role::Enemy {
            return rect;
        }
        Rect::anchored(Anchor::BOTTOM, rect.point(Anchor::BOTTOM), rect.size() * ENEMY_REACH)
    }

    /// The rectangle around everywhere that it can be touched.
    pub fn range_of_reach(&self) -> Rect {
        match &self.track {
            Some(track) => track.range(self.reach(self.rect)),
            None => self.reach(self.rect),
        }
    }

    pub fn move_by(&mut self, offset: Vec2) {
        self.rect = self.rect.moved(offset);
        for outline in &mut self.outlines {
            *outline = outline.moved(offset);
        }
        if let Some(sprite) = &mut self.sprite {
            sprite.position += offset;
        }
    }

    /// Where the feet go of a player who starts again at it.
    pub fn foot(&self) -> Vec2 {
        self.post.unwrap_or(self.rect).point(Anchor::BOTTOM)
    }

    /// The rectangle around everywhere that it goes.
    pub fn range(&self) -> Rect {
        match &self.track {
            Some(track) => track.range(self.rect),
            None => self.rect,
        }
    }

    /// How far it is now from where the map put it.
    #[inline]
    pub fn shift(&self, world: &World) -> Vec2 {
        match &self.track {
            Some(track) => world.offset_on(track),
            None => Vec2::ZERO,
        }
    }
}
