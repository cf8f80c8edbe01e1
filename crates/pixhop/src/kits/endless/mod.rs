//! Levels with no end, made ahead of the view and dropped behind it, in steps that the hero can really take.
//!
//! ```
//! # use pixhop::prelude::*;
//! let screen = Rect::new(0.0, 0.0, 400.0, 450.0);
//! let mut world = World::new();
//! let hero = Platformer::new((185, 400, 30, 30), 210.0, 0.48, 250.0);
//! let mut ledges = Endless::upward(Rng::new(1), &hero, Rect::new(0.0, 430.0, 400.0, 20.0), 12.0, 50.0..100.0);
//! ledges.update(&mut world, screen);
//! assert!(ledges.pieces().any(|piece| piece.rect.y < 0.0));
//! ```

mod reach;
mod rightward;
mod upward;

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use reach::Reach;

use crate::things::{Body, Platformer, Solid, SolidId, Track, World};
use crate::values::{Rect, Rng};

/// Ticks between being stood on and giving way.
const CRUMBLING_TICKS: u32 = 40;
const TICKS_TO_GROW_BACK: u32 = 120;
/// Pieces are made this share of a view ahead of it.
const LOOK_AHEAD: f64 = 0.5;
/// The speed of a moving platform, as a share of the hero's.
const SWAY_SPEED: Dial = Dial { at_first: 0.2, change: 0.25 };

/// A number that changes as a level gets harder.
#[derive(Clone, Copy)]
struct Dial {
    at_first: f64,
    /// How much it has changed when the level is at its hardest.
    change: f64,
}

impl Dial {
    fn at(self, difficulty: f64) -> f64 {
        self.at_first + self.change * difficulty
    }
}

/// What a [`Piece`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PieceKind {
    /// A platform, or level ground.
    Plain,
    /// A platform that goes from side to side.
    Moving,
    /// A platform that gives way soon after it is stood on.
    Crumbling,
    /// A platform with a spring; what that does is up to the game.
    Spring,
    /// Ground whose top row of tiles rises to the right.
    Uphill,
    /// Ground whose top row of tiles falls to the right.
    Downhill,
    /// Something on the ground to jump over. It is not solid; what it does is up to the game.
    Spikes,
}

/// One part of an [`Endless`] level.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// Counting from 0, the ground that the hero starts on.
    pub number: u32,
    /// What it is.
    pub kind: PieceKind,
    /// Where it was made. [`Piece::rect_in`] follows it as it moves.
    pub rect: Rect,
    /// From 0 to 1, how far a crumbling one is toward giving way. It falls again as one grows back.
    pub wear: f64,
    solid: Option<SolidId>,
    /// How many ticks ago it gave way, if it is not there.
    gone_for: Option<u32>,
}

impl Piece {
    /// Where it is now.
    pub fn rect_in(&self, world: &World) -> Rect {
        self.solid.and_then(|solid| world.rect(solid)).unwrap_or(self.rect)
    }
}

#[derive(Debug)]
enum Course {
    Upward { thickness: f64, widths: Range<f64> },
    Rightward { tile: f64, highest: f64 },
}

/// A piece that can be stood on.
#[derive(Clone, Copy, Debug)]
struct Foothold {
    rect: Rect,
    kind: PieceKind,
}

/// What never changes about an endless level.
#[derive(Debug)]
struct Plan {
    course: Course,
    reach: Reach,
    first: Rect,
}

/// An endless level. It is cheap to clone, and its memory does not grow.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Endless {
    /// The share of what the hero can do that the hardest steps ask for; 0.85 by default, which leaves room for a
    /// person. Above 1, levels cannot be finished.
    pub margin: f64,
    /// How many pieces it takes to get half as hard as it ever gets; 40 by default.
    pub ramp: f64,
    /// Whether a platform that has crumbled comes back two seconds later; false by default. Without that, a player who
    /// lands on the one below may have no way up.
    pub grows_back: bool,
    plan: Arc<Plan>,
    rng: Rng,
    pieces: Arc<VecDeque<Piece>>,
    made: u32,
    /// The piece that the next is reached from.
    last: Foothold,
}

impl Endless {
    /// One-way platforms of this `thickness` and these `widths` in pixels, above `floor` and within its width.
    pub fn upward(rng: Rng, hero: &Platformer, floor: impl Into<Rect>, thickness: f64, widths: Range<f64>) -> Self {
        Self::new(rng, hero, floor.into(), Course::Upward { thickness, widths })
    }

    /// Ground on a grid of squares of `tile` pixels, to the right of `ground`. It keeps that bottom edge, and its top
    /// stays at or below the y of `highest`.
    pub fn rightward(rng: Rng, hero: &Platformer, ground: impl Into<Rect>, tile: f64, highest: f64) -> Self {
        Self::new(rng, hero, ground.into(), Course::Rightward { tile: tile.max(1.0), highest })
    }

    fn new(rng: Rng, hero: &Platformer, first: Rect, course: Course) -> Self {
        let plan = Arc::new(Plan { course, reach: Reach::of(hero), first });
        let last = Foothold { rect: first, kind: PieceKind::Plain };
        Self { margin: 0.85, ramp: 40.0, grows_back: false, plan, rng, pieces: Arc::default(), made: 0, last }
    }

    /// Call it on every tick. It adds pieces to `world` as `view` nears them, and takes away those that it has
    /// passed or that have crumbled.
    pub fn update(&mut self, world: &mut World, view: impl Into<Rect>) {
        let view = view.into();
        if self.made == 0 {
            self.add_ground(world, self.plan.first);
        }
        self.add_pieces_ahead(world, view);
        self.age_pieces(world, view);
    }

    fn add_pieces_ahead(&mut self, world: &mut World, view: Rect) {
        match self.plan.course {
            Course::Upward { thickness, ref widths } => {
                let widths = widths.clone();
                while self.last.rect.y > view.y - view.h * LOOK_AHEAD {
                    self.add_ledge(world, thickness, &widths);
                }
            }
            Course::Rightward { tile, highest } => {
                while self.last.rect.right() < view.right() + view.w * LOOK_AHEAD {
                    self.add_stretch(world, tile, highest);
                }
            }
        }
    }

    /// Wears down the pieces that are crumbling, brings them back, and takes away those that are left behind.
    fn age_pieces(&mut self, world: &mut World, view: Rect) {
        let is_left_behind = |piece: &Piece| match self.plan.course {
            Course::Upward { .. } => piece.rect.y > view.bottom(),
            Course::Rightward { .. } => piece.rect.right() < view.x - view.w,
        };
        // Clones share their pieces, so those are copied only when one must change.
        if !self.pieces.iter().any(|piece| piece.wear > 0.0 || is_left_behind(piece)) {
            return;
        }
        Arc::make_mut(&mut self.pieces).retain_mut(|piece| {
            if is_left_behind(piece) {
                if let Some(solid) = piece.solid {
                    world.remove(solid);
                }
                if piece.solid.is_some() || piece.gone_for.is_some() {
                    world.overlook(piece.rect, false);
                }
                return false;
            }
            if let Some(ticks) = &mut piece.gone_for {
                if self.grows_back {
                    *ticks += 1;
                    piece.wear = f64::from(TICKS_TO_GROW_BACK - *ticks) / f64::from(CRUMBLING_TICKS);
                }
                if piece.wear == 0.0 {
                    piece.gone_for = None;
                    piece.solid = Some(world.add(Solid::one_way(piece.rect)));
                }
            } else if piece.wear > 0.0 {
                piece.wear += 1.0 / f64::from(CRUMBLING_TICKS);
                if let Some(solid) = piece.solid.take_if(|_| piece.wear >= 1.0) {
                    world.remove(solid);
                    piece.gone_for = Some(0);
                }
            }
            true
        });
    }

    /// The pieces that there are now, in order.
    pub fn pieces(&self) -> impl DoubleEndedIterator<Item = &Piece> {
        self.pieces.iter().filter(|piece| piece.wear < 1.0)
    }

    /// The piece that a body stands on. A crumbling one starts to give way.
    pub fn step_on(&mut self, body: &Body) -> Option<Piece> {
        let index = self.pieces.iter().position(|piece| piece.solid.is_some() && piece.solid == body.ground())?;
        if self.pieces[index].kind == PieceKind::Crumbling && self.pieces[index].wear == 0.0 {
            Arc::make_mut(&mut self.pieces)[index].wear = f64::MIN_POSITIVE;
        }
        Some(self.pieces[index])
    }

    /// How hard the level is now. It starts at 0, and gets ever nearer to 1.
    fn difficulty(&self) -> f64 {
        f64::from(self.made) / (f64::from(self.made) + self.ramp.max(1.0))
    }

    fn add(&mut self, world: &mut World, kind: PieceKind, rect: Rect, solid: Option<Solid>) {
        let mut piece = Piece { number: self.made, kind, rect, wear: 0.0, solid: None, gone_for: None };
        if let Some(solid) = solid {
            piece.solid = Some(world.add(solid));
            world.overlook(rect, true);
            self.last = Foothold { rect, kind };
        }
        Arc::make_mut(&mut self.pieces).push_back(piece);
        self.made += 1;
    }

    fn add_ground(&mut self, world: &mut World, rect: Rect) {
        self.add(world, PieceKind::Plain, rect, Some(Solid::block(rect)));
    }

    /// A track between two offsets in x, at a speed that the hero can easily match.
    fn sway(&self, left: f64, right: f64) -> Track {
        Track::around([(right, 0.0), (left, 0.0)], self.plan.reach.run_speed * SWAY_SPEED.at(self.difficulty()))
    }
}
