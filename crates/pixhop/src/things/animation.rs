//! Clips: images shown one after another, by time or by distance, and which one a character shows as it moves.
//!
//! ```
//! # use pixhop::prelude::*;
//! # let mut assets = App::new("").folder("tests/fixtures").assets();
//! let frames = assets.frames("tiles.png", (9, 9))?;
//! let blink = assets.clip(&frames[0..3], 0.2).once();
//! let mut hero = Sprite::new(frames[3]);
//! hero.play(blink);
//! hero.animate(0.6);
//! assert!(hero.is_finished());
//! # Ok::<(), Error>(())
//! ```

pub use crate::media::Clip;
use crate::media::Sheet;
use crate::things::{Platformer, Sprite, TopDown, World};
use crate::values::{Anchor, Result, Vec2};

/// A side-view character's clips, facing right, with the feet at the bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Poses {
    /// Standing still.
    pub idle: Clip,
    /// Moving on the ground.
    pub walk: Clip,
    /// Rising.
    pub jump: Clip,
    /// Falling.
    pub fall: Clip,
    /// On a ladder.
    pub climb: Clip,
    /// After winning a [`Stage`](crate::Stage).
    pub cheer: Clip,
    /// While it is knocked back.
    pub hurt: Clip,
    /// Sliding down a wall that is on its right. With none, it falls.
    pub slide: Option<Clip>,
}

impl Poses {
    /// With `idle` for every pose but walking; set the others that you have.
    pub fn new(idle: impl Into<Clip>, walk: impl Into<Clip>) -> Self {
        let idle = idle.into();
        Self { idle, walk: walk.into(), jump: idle, fall: idle, climb: idle, cheer: idle, hurt: idle, slide: None }
    }

    /// The clips of a sheet that are called `idle`, `walk` or `run`, `jump`, `fall`, `climb`, `cheer`, `hurt` and
    /// `slide`. Only `idle` must be there.
    pub fn from_sheet(sheet: &Sheet) -> Result<Self> {
        let idle = sheet.clip("idle")?;
        let jump = sheet.clip("jump").unwrap_or(idle);
        let fall = sheet.clip("fall").unwrap_or(jump);
        Ok(Self {
            idle,
            walk: sheet.clip("walk").or(sheet.clip("run")).unwrap_or(idle),
            jump,
            fall,
            climb: sheet.clip("climb").unwrap_or(idle),
            cheer: sheet.clip("cheer").unwrap_or(idle),
            hurt: sheet.clip("hurt").unwrap_or(fall),
            slide: sheet.clip("slide").ok(),
        })
    }

    /// A sprite of a character as it is now, given the canvas's time. Keeping none in the game makes it cheap to clone.
    pub fn sprite(&self, hero: &Platformer, world: &World, time: f64) -> Sprite {
        let sprite = Sprite::new(self.of(hero)).anchored(Anchor::BOTTOM).at(world.feet(&hero.body));
        let progress = if sprite.clip.by_distance { hero.body.travelled() } else { time };
        let mut sprite = sprite.animated(progress);
        sprite.flip_x = hero.faces_left();
        sprite
    }

    /// Takes one tick for a sprite that the game keeps: stands it on the character's feet, turns it, and plays the clip
    /// for what the character is doing. One from [`Sprite::play_once`] finishes first.
    pub fn update(&self, sprite: &mut Sprite, hero: &Platformer, world: &World) {
        sprite.play(self.of(hero));
        sprite.anchor = Anchor::BOTTOM;
        sprite.flip_x = hero.faces_left();
        sprite.follow(&hero.body, world);
    }

    pub(crate) fn of(&self, hero: &Platformer) -> Clip {
        let velocity = hero.body.velocity;
        let on_ground = hero.body.moved().on_ground;
        if hero.is_knocked_back() {
            self.hurt
        } else if hero.is_climbing() {
            self.climb
        } else if on_ground && velocity.x == 0.0 && !hero.body.moved().pushed {
            self.idle
        } else if on_ground {
            self.walk
        } else if let Some(slide) = self.slide
            && hero.is_wall_sliding()
        {
            slide
        } else if velocity.y < 0.0 {
            self.jump
        } else {
            self.fall
        }
    }
}

/// The walking clips of a character seen from above, with the feet at the bottom. Each starts with it standing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walks([Clip; 4]);

impl Walks {
    /// Facing down, up, left and right.
    pub fn new(clips: [impl Into<Clip>; 4]) -> Self {
        Self(clips.map(Into::into))
    }

    /// A sprite of a character as it is now, given the canvas's or the tick's time.
    pub fn sprite(&self, hero: &TopDown, time: f64) -> Sprite {
        let [down, up, left, right] = self.0;
        let facing = hero.facing();
        let body = &hero.body;
        let clip = if facing.x > 0.0 {
            right
        } else if facing.x < 0.0 {
            left
        } else if facing.y < 0.0 {
            up
        } else {
            down
        };
        let progress = if clip.by_distance { body.travelled() } else { time };
        let sprite = Sprite::new(clip).anchored(Anchor::BOTTOM).at(body.rect().point(Anchor::BOTTOM));
        if body.velocity == Vec2::ZERO && !body.moved().pushed { sprite } else { sprite.animated(progress) }
    }
}
