//! How a body is turned aside: round a corner, along a slanted wall or ceiling, and down what is steep.

use super::SolidKind;
use super::area::Area;
use super::nearby::Nearby;
use super::part::Part;
use super::slant::{Edge, HAIR, Slant};
use crate::values::Vec2;

/// Seen from above, a wall that leans by less than one pixel in this many is straight. A body looks that far along a
/// wall, and its own size more, for the way on.
pub(super) const WIDEST_GLIDE: i32 = 16;

/// One pixel to the left, to the right, up or down.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub dx: i32,
    pub dy: i32,
}

impl Step {
    pub fn across(way: i32) -> Self {
        Self { dx: way, dy: 0 }
    }

    pub fn down(way: i32) -> Self {
        Self { dx: 0, dy: way }
    }

    pub fn taken_by(self, body: Area) -> Area {
        body.moved(self.dx, self.dy)
    }

    /// `body`, moved at a right angle to the step: to the right or down, unless `pixels` is below zero.
    pub fn aside(self, body: Area, pixels: i32) -> Area {
        body.moved(pixels * self.dy.abs(), pixels * self.dx.abs())
    }

    /// The length of the side of `body` that goes first.
    pub fn front_of(self, body: Area) -> i32 {
        if self.dx == 0 { body.width() } else { body.height() }
    }
}

impl Nearby<'_> {
    /// The fewest pixels, up to `most`, that `body` must go aside to take a step.
    pub fn way_round(&self, body: Area, step: Step, most: i32) -> Option<i32> {
        let mut is_open_back = true;
        let mut is_open_forward = true;
        for pixels in 1..=most {
            let back = step.aside(body, -pixels);
            let forward = step.aside(body, pixels);
            is_open_back = is_open_back && !self.is_blocked(back);
            is_open_forward = is_open_forward && !self.is_blocked(forward);
            let passes_back = is_open_back && !self.is_blocked(step.taken_by(back));
            let passes_forward = is_open_forward && !self.is_blocked(step.taken_by(forward));
            // With two equally good ways it takes neither, since nothing says which is meant.
            if passes_back && passes_forward {
                return None;
            }
            if passes_back || passes_forward {
                return Some(if passes_back { -pixels } else { pixels });
            }
        }
        None
    }

    /// Moves `body` aside at once, by up to `most` pixels, if that lets it take a step. Returns whether it did.
    pub fn round_corner(&self, body: &mut Area, step: Step, most: i32) -> bool {
        let Some(pixels) = self.way_round(*body, step, most) else { return false };
        *body = step.aside(*body, pixels);
        true
    }

    /// Where `body` goes in place of a step into something slanted, if the way on is within `most` pixels. It goes
    /// only one pixel, so that gliding is never faster than walking.
    pub fn glide(&self, body: Area, step: Step, most: i32) -> Option<Area> {
        let is_slanted = |part: &Part| is_slanted_against(part, body, step);
        if !self.has_deflector || !self.blockers(step.taken_by(body)).any(is_slanted) {
            return None;
        }
        Some(step.aside(body, self.way_round(body, step, most)?.signum()))
    }

    /// Which way `body` slides, -1 or 1, if all that it stands on is too steep.
    #[inline]
    pub fn way_down(&self, body: Area) -> Option<i32> {
        if !self.has_deflector {
            return None;
        }
        let mut way = None;
        for part in self.supports(body) {
            let slant = part.slant.filter(|slant| slant.top.is_steep())?;
            let downhill = slant.top.slope.signum() as i32;
            if way.is_some_and(|other| other != downhill) || !meets_with_corner(part, slant, body, downhill) {
                return None;
            }
            way = Some(downhill);
        }
        // A body that is wedged stays where it is, and can jump out.
        let aside = body.moved(way?, 0);
        let is_free = !self.is_blocked(aside) && self.room_below(aside, 1, false) > 0;
        if is_free && !self.sinks_into_one_way(body, aside) { way } else { None }
    }

    fn sinks_into_one_way(&self, body: Area, next: Area) -> bool {
        let is_floor = |part: &&Part| part.kind == SolidKind::OneWay && part.area.shares_columns(next);
        let mut floors = self.parts.iter().filter(is_floor);
        floors.any(|part| body.bottom <= part.floor_under(body) && next.bottom > part.floor_under(next))
    }

    /// Seen from above, a wall may block `other` as well as `step`. This gives the next place along that wall by way of
    /// `step`, if following the wall that way soon gains more than it gives up, for a body with this `steering`.
    pub fn along_the_wall(&self, body: Area, step: Step, other: Step, steering: Vec2) -> Option<Area> {
        if !self.is_blocked(other.taken_by(body)) {
            return None;
        }
        let gain = self.gain_along_the_wall(body, step, other, steering);
        if gain <= HAIR {
            return None;
        }
        // Only the better way is taken, or each would undo the other for ever. A tie goes to the way across.
        let rival = self.gain_along_the_wall(body, other, step, steering);
        let is_better = if step.dy == 0 { gain > rival - HAIR } else { gain > rival + HAIR };
        if is_better { self.back_and_on(body, step, other) } else { None }
    }

    /// How far `body` soon gets in the direction of `steering`, at best, if it follows a wall by way of `step`.
    fn gain_along_the_wall(&self, body: Area, step: Step, other: Step, steering: Vec2) -> f64 {
        let mut place = body;
        let mut gain: f64 = 0.0;
        for _ in 0..WIDEST_GLIDE {
            // It takes the steps that the body will really take. Where both are open, there is no telling which is first.
            let next = if self.is_blocked(other.taken_by(place)) {
                self.back_and_on(place, step, other)
            } else if self.is_blocked(step.taken_by(place)) {
                Some(other.taken_by(place))
            } else {
                None
            };
            let Some(next) = next else { break };
            place = next;
            gain = gain.max(Vec2::from((place.left - body.left, place.top - body.top)).dot(steering));
        }
        gain
    }

    /// Where `body` is after a step, for which it first goes back against `other` by as few pixels as it must.
    fn back_and_on(&self, body: Area, step: Step, other: Step) -> Option<Area> {
        let most_back = self.seam(step.front_of(body)).max(self.has_deflector.into());
        for pixels in 0..=most_back {
            let back = body.moved(-other.dx * pixels, -other.dy * pixels);
            if pixels > 0 && self.is_blocked(back) {
                return None;
            }
            if !self.is_blocked(step.taken_by(back)) {
                return Some(step.taken_by(back));
            }
        }
        None
    }
}

/// Whether what `body` meets with this step is a slanted or a round side of the part, and not a straight one.
fn is_slanted_against(part: &Part, body: Area, step: Step) -> bool {
    let Some(slant) = part.slant else { return false };
    if slant.is_curved {
        return true;
    }
    if step.dy != 0 {
        let edge = if step.dy > 0 { slant.top } else { slant.bottom };
        return edge.slope.abs() * f64::from(WIDEST_GLIDE) > 1.0 - HAIR;
    }
    // A body that is beside the part is measured against the upright end that it is next to.
    let top = part.floor_under(body);
    let bottom = part.ceiling_over(body);
    let is_not_upright = |edge: Edge| !edge.is_level() && edge.slope.abs() < f64::from(WIDEST_GLIDE) + HAIR;
    if body.bottom <= top {
        is_not_upright(slant.top)
    } else if body.top >= bottom {
        is_not_upright(slant.bottom)
    } else {
        let ends_in_a_point = bottom - top <= 1;
        ends_in_a_point && (is_not_upright(slant.top) || is_not_upright(slant.bottom))
    }
}

/// Whether a sloped edge that leads away to this side meets a corner of `body`. If not, its end meets a flat side.
fn meets_with_corner(part: &Part, slant: &Slant, body: Area, away: i32) -> bool {
    let (left, right) = part.sides_of(body);
    let overhang = if away > 0 { slant.left - left } else { right - slant.right };
    overhang < 1.0 - HAIR
}
