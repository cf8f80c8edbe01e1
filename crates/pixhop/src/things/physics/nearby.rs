//! The solids that one body could meet on one tick, and where they leave it room.

use smallvec::SmallVec;

use super::area::Area;
use super::gliding::WIDEST_GLIDE;
use super::part::Part;
use super::slant::{HAIR, STEEPEST};
use super::track::TOP_SPEED;
use super::{Body, SolidKind, World};
use crate::values::{DT, Rules, Vec2};

/// Solids are gathered this many pixels beyond a body's reach, for its saved fractions and for what it only touches.
const SPARE_PIXELS: i32 = 2;
/// An edge of a leaning ladder that slopes by more than this is its side, and cannot be stood on.
const STEEPEST_LADDER_TOP: f64 = 0.6;

pub(super) struct Nearby<'w> {
    world: &'w World,
    pub parts: SmallVec<[Part<'w>; 16]>,
    /// Whether bodies slide, glide, and are let off near misses. The first release did none of that.
    pub is_forgiving: bool,
    // These spare most bodies the tests for what is not there.
    pub has_slant: bool,
    pub has_one_way: bool,
    /// Whether some part may turn the body aside.
    pub has_deflector: bool,
    pub is_crushed: bool,
}

impl<'w> Nearby<'w> {
    /// An empty one. It is filled in place, because it is too large to be copied on every tick.
    #[inline]
    pub fn new(world: &'w World) -> Self {
        Self {
            world,
            parts: SmallVec::new(),
            is_forgiving: world.rules() == Rules::Today,
            has_slant: false,
            has_one_way: false,
            has_deflector: false,
            is_crushed: false,
        }
    }

    pub fn gather(&mut self, area: Area) {
        self.gather_terrain(area);
        self.parts.extend(self.world.crates_in(area));
    }

    fn gather_terrain(&mut self, area: Area) {
        self.parts.clear();
        let mut has_ladder = false;
        self.world.terrain_in(area, |part| {
            self.has_slant |= part.slant.is_some();
            self.has_one_way |= !part.is_wall();
            has_ladder |= part.kind == SolidKind::Ladder;
            self.parts.push(part);
        });
        if has_ladder {
            self.add_ladder_tops();
        }
    }

    /// Gathers for a body that will move no faster than `speed`, in pixels a second.
    #[inline]
    pub fn gather_around(&mut self, body: &Body, speed: Vec2, is_top_down: bool) {
        let area = self.gather_terrain_around(body, speed, is_top_down);
        for kept in &self.world.kept {
            // An enemy that moves in the usual way must be able to touch a hero who pushes crates.
            let is_met = if body.is_kept { Some(kept.id) != body.id } else { kept.is_crate() };
            if is_met && kept.body.area.overlaps(area) {
                self.parts.push(kept.part());
            }
        }
    }

    /// The same without the bodies that the world keeps. Returns the area that it has looked in.
    #[inline]
    pub fn gather_terrain_around(&mut self, body: &Body, speed: Vec2, is_top_down: bool) -> Area {
        let reach = |speed: f64| (speed.abs() * DT).min(TOP_SPEED) as i32 + SPARE_PIXELS + self.world.longest_step();
        let across = reach(speed.x);
        let down = reach(speed.y);
        let mut area = body.area.grown(across, down + across * STEEPEST);
        self.gather_terrain(area);
        let deflects = |part: &Part| is_top_down || part.has_steep_top() || part.has_sloped_bottom();
        if self.has_slant && self.is_forgiving && self.parts.iter().any(deflects) {
            // A body that is turned aside goes where its own speed would not take it.
            let look = if is_top_down { WIDEST_GLIDE + body.area.width().max(body.area.height()) } else { STEEPEST };
            area = area.grown(down + look, look);
            self.gather_terrain(area);
            self.has_deflector = true;
        }
        if body.area.width() == 1 {
            self.widen_upright_lines();
        }
        area
    }

    /// Lets a body get out of whatever it is inside.
    #[inline]
    pub fn soften(&mut self, body: Area) {
        for part in &mut self.parts {
            part.is_soft = part.blocks(body);
        }
    }

    /// Lays a one-way platform over each ladder that has no other above it. One that is only a line gets some width.
    fn add_ladder_tops(&mut self) {
        for index in 0..self.parts.len() {
            let part = self.parts[index];
            if part.kind != SolidKind::Ladder {
                continue;
            }
            if part.area.width() == 0 {
                self.parts[index].area = part.area.grown(1, 0);
            }
            let part = self.parts[index];
            let is_a_side = part.slant.is_some_and(|slant| slant.top.slope.abs() > STEEPEST_LADDER_TOP + HAIR);
            if !is_a_side && !self.has_ladder_above(part.area) {
                self.parts.push(Part { kind: SolidKind::OneWay, ..part });
            }
        }
    }

    fn has_ladder_above(&self, below: Area) -> bool {
        self.ladders().any(|ladder| ladder.area.top < below.top && ladder.covers(below.moved(0, -1)))
    }

    /// An upright line lies between two pixels, and a body that is one pixel wide would never be across it.
    fn widen_upright_lines(&mut self) {
        for part in &mut self.parts {
            if part.area.width() == 0 {
                part.area = part.area.grown(1, 0);
            }
        }
    }

    fn ladders(&self) -> impl Iterator<Item = &Part<'w>> {
        self.parts.iter().filter(|part| part.kind == SolidKind::Ladder)
    }

    /// Whether the middle of `body` is on a ladder.
    pub fn has_ladder(&self, body: Area) -> bool {
        self.ladders_behind(body).next().is_some()
    }

    pub fn ladders_behind(&self, body: Area) -> impl Iterator<Item = &Part<'w>> {
        let middle = body.grown(-(body.width() - 1) / 2, 0);
        self.ladders().filter(move |ladder| ladder.covers(middle))
    }

    #[inline]
    pub fn blockers(&self, body: Area) -> impl Iterator<Item = &Part<'w>> {
        self.parts.iter().filter(move |part| part.blocks(body) && !part.is_soft)
    }

    #[inline]
    pub fn is_blocked(&self, body: Area) -> bool {
        self.blockers(body).next().is_some()
    }

    #[inline]
    pub fn supports(&self, body: Area) -> impl Iterator<Item = &Part<'w>> {
        self.parts.iter().filter(move |part| part.supports(body))
    }

    #[inline]
    pub fn is_supported(&self, body: Area) -> bool {
        self.supports(body).next().is_some()
    }

    /// How far `body` can fall, up to `most`. It does not sink into a solid that it is already in.
    #[inline]
    pub fn room_below(&self, body: Area, most: i32, passes_one_way: bool) -> i32 {
        let mut room = most;
        for part in &self.parts {
            let is_floor = part.is_wall() || (part.kind == SolidKind::OneWay && !passes_one_way);
            if !is_floor || !part.area.shares_columns(body) {
                continue;
            }
            let gap = part.floor_under(body) - body.bottom;
            if gap >= 0 {
                room = room.min(gap);
            } else if part.blocks(body) && part.ceiling_over(body) >= body.bottom {
                room = 0;
            }
        }
        room
    }

    #[inline]
    pub fn room_above(&self, body: Area, most: i32) -> i32 {
        let mut room = most;
        for part in &self.parts {
            if part.is_wall() && !part.is_soft && part.area.shares_columns(body) {
                let gap = body.top - part.ceiling_over(body);
                if gap >= 0 {
                    room = room.min(gap);
                }
            }
        }
        room
    }

    /// Whether `body` stands on something that it does not slide off.
    #[inline]
    pub fn has_footing(&self, body: Area) -> bool {
        self.room_below(body, 1, false) == 0 && self.way_down(body).is_none()
    }
}
