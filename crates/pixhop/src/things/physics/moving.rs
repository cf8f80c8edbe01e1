//! The solids that one body could meet on one tick, and how it moves among them.

use smallvec::SmallVec;

use super::part::{Area, Kind, Part};
use super::track::TOP_SPEED;
use super::{Body, Moved, World};
use crate::values::{DT, Vec2};

/// The steepest slope that can be walked, in pixels up for each one across.
const STEEPEST: i32 = 2;
/// Solids are gathered this many pixels beyond a body's reach, for its saved fractions and for what it only touches.
const SPARE_PIXELS: i32 = 2;

/// How a controller wants its body moved.
#[derive(Clone, Copy, Default)]
pub(super) struct Gait {
    /// Seen from above: there is no ground to keep to.
    pub is_top_down: bool,
    pub passes_one_way: bool,
    /// How many pixels it may be shifted sideways to get round a corner.
    pub corner_correction: i32,
}

pub(super) struct Nearby {
    pub parts: SmallVec<[Part; 16]>,
    has_slope: bool,
    pub is_crushed: bool,
}

impl Nearby {
    #[inline]
    pub fn in_area(world: &World, area: Area) -> Self {
        let mut near = Self { parts: SmallVec::new(), has_slope: false, is_crushed: false };
        let mut has_ladder = false;
        world.parts_in(area, |part| {
            near.has_slope |= part.is_slope();
            has_ladder |= part.kind == Kind::Ladder;
            near.parts.push(part);
        });
        if has_ladder {
            near.add_ladder_tops();
        }
        near
    }

    /// For a body that will move no faster than `speed`, in pixels a second.
    #[inline]
    pub fn around(world: &World, body: &Body, speed: Vec2) -> Self {
        let reach = |speed: f64| (speed.abs() * DT).min(TOP_SPEED) as i32 + SPARE_PIXELS + world.longest_step();
        let across = reach(speed.x);
        let down = reach(speed.y);
        Self::in_area(world, body.area.grown(across, down + across * STEEPEST))
    }

    /// Lays a one-way platform over each ladder that has no other above it.
    fn add_ladder_tops(&mut self) {
        for index in 0..self.parts.len() {
            let part = self.parts[index];
            if part.kind == Kind::Ladder && !self.has_ladder_above(part.area) {
                self.parts.push(Part { kind: Kind::OneWay, ..part });
            }
        }
    }

    fn has_ladder_above(&self, below: Area) -> bool {
        let mut ladders = self.parts.iter().filter(|part| part.kind == Kind::Ladder);
        ladders.any(|ladder| ladder.area.top < below.top && ladder.area.overlaps(below.moved(0, -1)))
    }

    /// Whether the middle of `body` is on a ladder.
    pub fn has_ladder(&self, body: Area) -> bool {
        let middle = body.grown(-(body.width() - 1) / 2, 0);
        self.parts.iter().any(|part| part.kind == Kind::Ladder && part.area.overlaps(middle))
    }

    #[inline]
    fn blockers(&self, body: Area) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(move |part| part.overlaps(body) && !part.is_soft)
    }

    #[inline]
    pub fn is_blocked(&self, body: Area) -> bool {
        self.blockers(body).next().is_some()
    }

    #[inline]
    pub fn supports(&self, body: Area) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(move |part| part.supports(body))
    }

    /// How far `body` can fall, up to `most`. It does not sink into a solid that it is already in.
    #[inline]
    pub fn room_below(&self, body: Area, most: i32, passes_one_way: bool) -> i32 {
        let mut room = most;
        for part in &self.parts {
            let is_floor = part.is_wall() || (part.kind == Kind::OneWay && !passes_one_way);
            if !is_floor || !part.area.shares_columns(body) {
                continue;
            }
            let gap = part.floor_under(body) - body.bottom;
            if gap >= 0 {
                room = room.min(gap);
            } else if part.overlaps(body) && part.area.bottom >= body.bottom {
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
                let gap = body.top - part.area.bottom;
                if gap >= 0 {
                    room = room.min(gap);
                }
            }
        }
        room
    }

    /// Moves sideways a pixel at a time, up and down slopes. Returns whether it got all the way.
    #[inline]
    pub fn walk(&self, body: &mut Area, distance: i32, keeps_to_ground: bool) -> bool {
        for _ in 0..distance.abs() {
            let next = body.moved(distance.signum(), 0);
            if self.is_blocked(next) {
                let Some(higher) = self.step_up(*body, next) else { return false };
                *body = higher;
            } else if self.has_slope && keeps_to_ground && self.is_supported(*body) {
                *body = self.step_down(*body, next);
            } else {
                *body = next;
            }
        }
        true
    }

    #[inline]
    fn is_supported(&self, body: Area) -> bool {
        self.supports(body).next().is_some()
    }

    #[inline]
    fn is_on_slope(&self, body: Area) -> bool {
        self.has_slope && self.supports(body).any(Part::is_slope)
    }

    /// Where a slope lets `body` go instead of `next`, which is blocked.
    #[inline]
    fn step_up(&self, body: Area, next: Area) -> Option<Area> {
        let may_climb = self.is_on_slope(body) || self.blockers(next).all(Part::is_slope);
        if !may_climb {
            return None;
        }
        let headroom = self.room_above(body, STEEPEST);
        (1..=headroom).map(|rise| next.moved(0, -rise)).find(|&higher| !self.is_blocked(higher))
    }

    /// `next`, lowered onto the ground if `body` is walking down a slope.
    #[inline]
    fn step_down(&self, body: Area, next: Area) -> Area {
        let lower = next.moved(0, self.room_below(next, STEEPEST, false));
        if self.is_supported(lower) && (self.is_on_slope(body) || self.is_on_slope(lower)) { lower } else { next }
    }

    /// Shifts `body` across its direction of travel by the least that lets it take that step. Returns whether it did.
    fn round_corner(&self, body: &mut Area, [dx, dy]: [i32; 2], most: i32) -> bool {
        let shifted = |shift: i32| body.moved(shift * dy.abs(), shift * dx.abs());
        let mut is_open_back = true;
        let mut is_open_forward = true;
        for shift in 1..=most {
            let back = shifted(-shift);
            let forward = shifted(shift);
            is_open_back = is_open_back && !self.is_blocked(back);
            is_open_forward = is_open_forward && !self.is_blocked(forward);
            let passes_back = is_open_back && !self.is_blocked(back.moved(dx, dy));
            let passes_forward = is_open_forward && !self.is_blocked(forward.moved(dx, dy));
            // With two equally good ways it takes neither, since nothing says which is meant.
            if passes_back && passes_forward {
                return false;
            }
            if passes_back || passes_forward {
                *body = if passes_back { back } else { forward };
                return true;
            }
        }
        false
    }

    /// Moves a body by `motion` pixels of its own: across, then up or down.
    #[inline]
    pub fn advance(&mut self, body: &mut Body, motion: Vec2, gait: Gait) -> Moved {
        for part in &mut self.parts {
            part.is_soft = part.overlaps(body.area);
        }
        let [dx, dy] = body.take_pixels(motion);
        let is_rising = motion.y < 0.0;
        let mut moved = Moved::default();

        if !self.move_across(&mut body.area, dx, motion, gait) {
            moved.hit_left = motion.x < 0.0;
            moved.hit_right = motion.x > 0.0;
        }
        if !self.move_up_or_down(&mut body.area, dy, motion, gait) {
            moved.hit_ceiling = dy < 0;
        }
        moved.on_ground = !is_rising && self.room_below(body.area, 1, gait.passes_one_way) == 0;
        moved.landed = moved.on_ground && !body.last.on_ground;
        moved.crushed = self.is_crushed || self.parts.iter().any(|part| part.is_soft);

        if moved.hit_left || moved.hit_right {
            body.velocity.x = 0.0;
            body.remainder.x = 0.0;
        }
        if moved.hit_ceiling || moved.on_ground {
            body.velocity.y = 0.0;
            body.remainder.y = 0.0;
        }
        body.ground = None;
        body.is_on_slope = false;
        if moved.on_ground {
            for part in self.supports(body.area) {
                body.ground = body.ground.max(part.id);
                body.is_on_slope |= part.is_slope();
            }
        }
        body.last = moved;
        body.is_rising = is_rising;
        body.travelled += body.velocity.length() * DT;
        moved
    }

    /// Moves `body` by `dx` pixels. Returns whether nothing stopped it.
    #[inline]
    fn move_across(&self, body: &mut Area, dx: i32, motion: Vec2, gait: Gait) -> bool {
        let way = i32::from(motion.x > 0.0) - i32::from(motion.x < 0.0);
        let is_rising = motion.y < 0.0;
        let is_clear = if dx == 0 {
            // Leaning on a wall is a hit even on a tick with no whole pixel to move, so a copy tries one step.
            let mut copy = *body;
            self.walk(&mut copy, way, false)
        } else {
            self.walk(body, dx, !gait.is_top_down && !is_rising)
        };
        if is_clear {
            return true;
        }
        let may_slip = gait.is_top_down && motion.y == 0.0;
        may_slip && self.round_corner(body, [way, 0], gait.corner_correction)
    }

    /// Moves `body` by `dy` pixels, round at most one corner. Returns whether it got all the way.
    #[inline]
    fn move_up_or_down(&self, body: &mut Area, dy: i32, motion: Vec2, gait: Gait) -> bool {
        let mut left_to_go = dy.abs();
        let mut may_slip = if gait.is_top_down { motion.x == 0.0 } else { dy < 0 };
        while left_to_go > 0 {
            let room = if dy < 0 {
                self.room_above(*body, left_to_go)
            } else {
                self.room_below(*body, left_to_go, gait.passes_one_way)
            };
            *body = body.moved(0, room * dy.signum());
            left_to_go -= room;
            if left_to_go > 0 {
                let has_slipped = may_slip && self.round_corner(body, [0, dy.signum()], gait.corner_correction);
                if !has_slipped {
                    return false;
                }
                may_slip = false;
            }
        }
        true
    }
}
