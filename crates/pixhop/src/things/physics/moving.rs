//! Moves a body by its own velocity for one tick, and says what it met.

use super::area::Area;
use super::gliding::{Step, WIDEST_GLIDE};
use super::nearby::Nearby;
use super::walking::Stride;
use super::{Body, Moved};
use crate::values::{DT, Vec2};

/// A ceiling turns a jump aside if it rises by a pixel within this many. A flatter one stops the jump.
const FLATTEST_CEILING: i32 = 3;

/// How a controller wants its body moved.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gait {
    /// Seen from above: there is no ground to keep to.
    pub is_top_down: bool,
    pub passes_one_way: bool,
    pub is_climbing: bool,
    /// How many pixels it may be shifted sideways to get round a corner.
    pub corner_correction: i32,
    /// Seen from above, the way that it is steered. Its velocity does not tell, since a wall sets its x or y to 0.
    pub steering: Option<Vec2>,
}

impl Nearby<'_> {
    /// Moves a body by `motion` pixels of its own: across, then up or down.
    #[inline]
    pub fn advance(&mut self, body: &mut Body, motion: Vec2, gait: Gait) -> Moved {
        self.soften(body.area);
        let [dx, dy] = body.take_pixels(motion);
        let mut moved = if gait.is_top_down && self.is_forgiving {
            self.move_from_above(&mut body.area, [dx, dy], motion, gait)
        } else {
            self.move_from_the_side(body, [dx, dy], motion, gait)
        };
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
                body.is_on_slope |= part.has_sloped_top();
            }
        }
        body.last = moved;
        body.is_rising = motion.y < 0.0;
        body.travelled += body.velocity.length() * DT;
        moved
    }

    /// By the first release's rules, a body that is seen from above moves in this way too.
    #[inline]
    fn move_from_the_side(&self, body: &mut Body, [dx, dy]: [i32; 2], motion: Vec2, gait: Gait) -> Moved {
        let area = &mut body.area;
        let is_rising = motion.y < 0.0;
        let way = way_of(motion.x);
        let mut moved = Moved::default();

        let stride = Stride { keeps_to_ground: !gait.is_top_down && !is_rising, passes_one_way: gait.passes_one_way };
        let is_stopped = if dx == 0 {
            // Leaning on a wall is a hit even on a tick with no whole pixel to move, so a copy tries one step.
            self.walk(&mut area.clone(), way, stride).is_stopped
        } else {
            let walked = self.walk(area, dx, stride);
            moved.hit_ceiling = walked.has_ducked && is_rising;
            walked.is_stopped
        };
        let may_slip = gait.is_top_down && motion.y == 0.0;
        if is_stopped && !(may_slip && self.round_corner(area, Step::across(way), gait.corner_correction)) {
            moved.hit_left = way < 0;
            moved.hit_right = way > 0;
        }

        if !moved.hit_ceiling && !self.move_up_or_down(area, dy, motion, gait) {
            moved.hit_ceiling = dy < 0;
        }
        if !is_rising {
            // A seam that goes down is followed too, or the body would be in the air for a moment.
            let follows_seams = body.last.on_ground && !body.is_rising && motion.y > 0.0 && !gait.passes_one_way;
            let seam = if follows_seams { self.seam(area.height()) } else { 0 };
            let room = self.room_below(*area, seam + 1, gait.passes_one_way);
            if room <= seam {
                *area = area.moved(0, room);
                moved.on_ground = self.way_down(*area).is_none();
            }
        }
        moved
    }

    /// Moves `body` by `dy` pixels, round at most one corner. Returns whether it got all the way.
    #[inline]
    fn move_up_or_down(&self, body: &mut Area, dy: i32, motion: Vec2, gait: Gait) -> bool {
        let step = Step::down(dy.signum());
        let mut left_to_go = dy.abs();
        let mut may_slip = if gait.is_top_down { motion.x == 0.0 } else { dy < 0 };
        while left_to_go > 0 {
            let room = if dy < 0 {
                self.room_above(*body, left_to_go)
            } else {
                self.room_below(*body, left_to_go, gait.passes_one_way)
            };
            *body = body.moved(0, room * step.dy);
            left_to_go -= room;
            if left_to_go == 0 {
                break;
            }
            if dy > 0
                && let Some(way) = self.way_down(*body)
            {
                *body = body.moved(way, 0);
            } else if dy < 0
                && let Some(aside) = self.glide(*body, step, FLATTEST_CEILING)
            {
                *body = aside;
                left_to_go -= 1;
            } else if may_slip && self.round_corner(body, step, gait.corner_correction) {
                may_slip = false;
            } else {
                return false;
            }
        }
        true
    }

    /// Seen from above, there is no ground and no ceiling, but only walls.
    fn move_from_above(&self, body: &mut Area, [dx, dy]: [i32; 2], motion: Vec2, gait: Gait) -> Moved {
        let across = Step::across(way_of(motion.x));
        let down = Step::down(way_of(motion.y));
        let is_stopped_across = !self.step_from_above(body, across, dx.abs(), motion, gait);
        let is_stopped_down = dy != 0 && !self.step_from_above(body, down, dy.abs(), motion, gait);
        // Being on the ground ends a move down, so a body that a wall only turns aside must not be.
        let is_gliding = || {
            if across.dx == 0 {
                self.glide_from_above(*body, down).is_some()
            } else {
                self.along_the_wall(*body, down, across, gait.steering.unwrap_or(motion)).is_some()
            }
        };
        Moved {
            hit_left: is_stopped_across && across.dx < 0,
            hit_right: is_stopped_across && across.dx > 0,
            hit_ceiling: is_stopped_down && down.dy < 0,
            on_ground: down.dy >= 0 && self.room_below(*body, 1, true) == 0 && !(down.dy > 0 && is_gliding()),
            ..Moved::default()
        }
    }

    /// Takes a step `count` times, as one half of `motion`. Returns whether nothing stopped it.
    #[inline]
    fn step_from_above(&self, body: &mut Area, step: Step, count: i32, motion: Vec2, gait: Gait) -> bool {
        if step.dx == 0 && step.dy == 0 {
            return true;
        }
        let other = if step.dx == 0 { Step::across(way_of(motion.x)) } else { Step::down(way_of(motion.y)) };
        let is_straight = other.dx == 0 && other.dy == 0;
        let mut may_slip = is_straight;
        let end = body.moved(step.dx * count.max(1), step.dy * count.max(1));
        if !self.is_blocked(body.union(end)) {
            *body = body.moved(step.dx * count, step.dy * count);
            return true;
        }
        // Leaning on a wall is a hit even on a tick with no whole pixel to move, so one step is always tried.
        for _ in 0..count.max(1) {
            let mut next = step.taken_by(*body);
            if self.is_blocked(next) {
                if is_straight && let Some(aside) = self.glide_from_above(*body, step) {
                    next = aside;
                } else if may_slip && self.round_corner(body, step, gait.corner_correction) {
                    // A slip takes the rest of a tick across, but not up or down. Stored replays count on that timing.
                    if step.dy == 0 {
                        return true;
                    }
                    may_slip = false;
                    next = step.taken_by(*body);
                } else if !is_straight
                    && let Some(past) = self.along_the_wall(*body, step, other, gait.steering.unwrap_or(motion))
                {
                    next = past;
                } else {
                    return false;
                }
            }
            if count > 0 {
                *body = next;
            }
        }
        true
    }

    fn glide_from_above(&self, body: Area, step: Step) -> Option<Area> {
        self.glide(body, step, WIDEST_GLIDE + step.front_of(body))
    }
}

/// -1, 0 or 1.
#[inline]
pub(super) fn way_of(length: f64) -> i32 {
    i32::from(length > 0.0) - i32::from(length < 0.0)
}
