//! The solids that one body could meet on one tick, and how it moves among them.

use smallvec::SmallVec;

use super::part::{Area, Kind, Part};
use super::track::TOP_SPEED;
use super::{Body, Moved, World};
use crate::values::{DT, Vec2};

/// The steepest slope that can be walked, in pixels up for each one across.
const STEEPEST: i32 = 2;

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
        let [across, down] =
            speed.to_array().map(|speed| (speed.abs() * DT).min(TOP_SPEED) as i32 + 2 + world.longest_step());
        Self::in_area(world, body.area.grown(across, down + across * STEEPEST))
    }

    fn add_ladder_tops(&mut self) {
        let ladders = || self.parts.iter().filter(|part| part.kind == Kind::Ladder);
        let goes_on_up =
            |below: Area| ladders().any(|above| above.area.top < below.top && above.area.overlaps(below.moved(0, -1)));
        let tops =
            ladders().filter(|ladder| !goes_on_up(ladder.area)).map(|&ladder| Part { kind: Kind::OneWay, ..ladder });
        let tops: SmallVec<[Part; 4]> = tops.collect();
        self.parts.extend(tops);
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
        let floors = self.parts.iter().filter(|part| part.is_wall() || (part.kind == Kind::OneWay && !passes_one_way));
        floors.filter(|part| part.area.shares_columns(body)).fold(most, |room, part| {
            match part.floor_under(body) - body.bottom {
                gap if gap >= 0 => room.min(gap),
                _ if part.overlaps(body) && part.area.bottom >= body.bottom => 0,
                _ => room,
            }
        })
    }

    #[inline]
    pub fn room_above(&self, body: Area, most: i32) -> i32 {
        let ceilings =
            self.parts.iter().filter(|part| part.is_wall() && !part.is_soft && part.area.shares_columns(body));
        ceilings.map(|part| body.top - part.area.bottom).filter(|&gap| gap >= 0).fold(most, i32::min)
    }

    /// Moves sideways a pixel at a time, up and down slopes. Returns whether it got all the way.
    #[inline]
    pub fn walk(&self, body: &mut Area, distance: i32, keeps_to_ground: bool) -> bool {
        for _ in 0..distance.abs() {
            let next = body.moved(distance.signum(), 0);
            let is_on_slope = |body| self.has_slope && self.supports(body).any(Part::is_slope);
            *body = if self.is_blocked(next) {
                let may_climb = is_on_slope(*body) || self.blockers(next).all(Part::is_slope);
                let headroom = if may_climb { self.room_above(*body, STEEPEST) } else { 0 };
                let Some(higher) = (1..=headroom).map(|rise| next.moved(0, -rise)).find(|&at| !self.is_blocked(at))
                else {
                    return false;
                };
                higher
            } else if self.has_slope && keeps_to_ground && self.supports(*body).next().is_some() {
                let lower = next.moved(0, self.room_below(next, STEEPEST, false));
                let has_landed = self.supports(lower).next().is_some();
                if has_landed && (is_on_slope(*body) || is_on_slope(lower)) { lower } else { next }
            } else {
                next
            };
        }
        true
    }

    /// Shifts `body` across its direction of travel by the least that lets it take that step.
    fn round_corner(&self, body: &mut Area, [dx, dy]: [i32; 2], most: i32) -> bool {
        let way_round = |side: i32| {
            let shifted = (1..=most).map(|shift| (shift, body.moved(shift * side * dy.abs(), shift * side * dx.abs())));
            shifted.take_while(|&(_, at)| !self.is_blocked(at)).find(|&(_, at)| !self.is_blocked(at.moved(dx, dy)))
        };
        // With two equally good ways it takes neither, since nothing says which is meant.
        *body = match (way_round(-1), way_round(1)) {
            (Some((a, _)), Some((b, _))) if a == b => return false,
            (Some((a, first)), Some((b, second))) => {
                if a < b {
                    first
                } else {
                    second
                }
            }
            (Some((_, only)), None) | (None, Some((_, only))) => only,
            (None, None) => return false,
        };
        true
    }

    /// Moves a body by `motion` pixels of its own: across, then up or down.
    #[inline]
    pub fn advance(&mut self, body: &mut Body, motion: Vec2, gait: Gait) -> Moved {
        self.parts.iter_mut().for_each(|part| part.is_soft = part.overlaps(body.area));
        let ([dx, dy], area) = (body.take_pixels(motion), &mut body.area);
        let is_rising = motion.y < 0.0;
        let mut moved = Moved::default();

        // Leaning on a wall is a hit even on a tick with no whole pixel to move.
        let way = i32::from(motion.x > 0.0) - i32::from(motion.x < 0.0);
        let is_clear = if dx == 0 {
            self.walk(&mut { *area }, way, false)
        } else {
            self.walk(area, dx, !gait.is_top_down && !is_rising)
        };
        if !is_clear {
            let slips_by =
                gait.is_top_down && motion.y == 0.0 && self.round_corner(area, [way, 0], gait.corner_correction);
            (moved.hit_left, moved.hit_right) = (way < 0 && !slips_by, way > 0 && !slips_by);
        }

        let room = |area: Area, most: i32| {
            if dy < 0 { self.room_above(area, most) } else { self.room_below(area, most, gait.passes_one_way) }
        };
        let mut left_to_go = dy.abs();
        let mut may_slip = if gait.is_top_down { motion.x == 0.0 } else { dy < 0 };
        while left_to_go > 0 {
            let distance = room(*area, left_to_go);
            (*area, left_to_go) = (area.moved(0, distance * dy.signum()), left_to_go - distance);
            if left_to_go > 0
                && !(std::mem::take(&mut may_slip) && self.round_corner(area, [0, dy.signum()], gait.corner_correction))
            {
                break;
            }
        }
        moved.hit_ceiling = dy < 0 && left_to_go > 0;
        moved.on_ground = !is_rising && self.room_below(*area, 1, gait.passes_one_way) == 0;
        moved.landed = moved.on_ground && !body.last.on_ground;
        moved.crushed = self.is_crushed || self.parts.iter().any(|part| part.is_soft);

        if moved.hit_left || moved.hit_right {
            (body.velocity.x, body.remainder.x) = (0.0, 0.0);
        }
        if moved.hit_ceiling || moved.on_ground {
            (body.velocity.y, body.remainder.y) = (0.0, 0.0);
        }
        let ground = self.supports(body.area).filter(|_| moved.on_ground);
        (body.ground, body.is_on_slope) =
            ground.fold((None, false), |(id, slope), part| (id.max(part.id), slope || part.is_slope()));
        (body.last, body.is_rising) = (moved, is_rising);
        body.travelled += body.velocity.length() * DT;
        moved
    }
}
