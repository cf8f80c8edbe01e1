//! What a sprite's clip is showing: which frame, whether that is new, and the boxes that were drawn on it.

use super::Sprite;
use crate::game_loop::Tick;
use crate::media::{Edge, Slice, SliceId};

impl Sprite {
    /// Which frame of its clip it shows, from 0.
    pub fn frame(&self, tick: &Tick) -> usize {
        tick.assets.read(|assets| {
            assets.timeline_of(&self.clip).map_or(0, |timeline| timeline.number(&self.clip, self.progress))
        })
    }

    /// Whether this frame of its clip began in its last [`Sprite::update`] or [`Sprite::animate`], as for a footstep.
    /// One that is too short to be shown counts too.
    pub fn began_frame(&self, tick: &Tick, frame: usize) -> bool {
        self.passed(tick, Some(frame), Edge::Start)
    }

    /// The same for the end of a frame.
    pub fn ended_frame(&self, tick: &Tick, frame: usize) -> bool {
        self.passed(tick, Some(frame), Edge::End)
    }

    /// Whether its clip began, or came round to its start, in its last update.
    pub fn began_clip(&self, tick: &Tick) -> bool {
        self.passed(tick, None, Edge::Start)
    }

    /// Whether its clip ended, or came round to its start, in its last update.
    pub fn ended_clip(&self, tick: &Tick) -> bool {
        self.passed(tick, None, Edge::End)
    }

    fn passed(&self, tick: &Tick, frame: Option<usize>, edge: Edge) -> bool {
        tick.assets.read(|assets| {
            let Some(timeline) = assets.timeline_of(&self.clip) else { return false };
            self.progress_before != Self::NOT_BEGUN
                && timeline.passes(&self.clip, frame, edge, [self.progress_before, self.progress])
        })
    }

    /// Where an Aseprite slice is in the world on the frame that it shows, or `None` if that frame lacks it. It is
    /// flipped, scaled and turned with the sprite.
    ///
    /// ```
    /// # use pixhop::prelude::*;
    /// # struct Duel { hero: Sprite, blade: SliceId, enemies: Group }
    /// # impl Duel { fn update(&mut self, tick: &mut Tick) {
    /// if let Some(blade) = self.hero.slice(tick, self.blade) {
    ///     self.enemies.kill_overlapping(blade.rect);
    /// }
    /// # } }
    /// ```
    pub fn slice(&self, tick: &Tick, slice: SliceId) -> Option<Slice> {
        let mut slice =
            tick.assets.read(|assets| assets.slice_on(slice, assets.frame_in_parts(&self.clip, self.progress)))?;
        slice.rect = self.around(slice.rect);
        slice.middle = slice.middle.map(|middle| self.around(middle));
        slice.pivot = slice.pivot.map(|pivot| self.to_world(pivot));
        Some(slice)
    }
}
