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
/// How many pixels ahead a body that goes diagonally looks for a slanted wall.
const LOOK_AHEAD: i32 = 2;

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
        if !self.meets_slant(body, step) {
            return None;
        }
        Some(step.aside(body, self.way_round(body, step, most)?.signum()))
    }

    #[inline]
    pub fn meets_slant(&self, body: Area, step: Step) -> bool {
        self.has_deflector && self.blockers(step.taken_by(body)).any(|part| is_slanted_against(part, body, step))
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

    /// Seen from above, a slanted wall may stand against both halves of a diagonal motion. Only the half that goes
    /// more along the wall is kept, or each would undo the other's glide.
    pub fn along_walls(&self, body: Area, motion: Vec2) -> Vec2 {
        if !self.has_deflector || motion.x == 0.0 || motion.y == 0.0 {
            return motion;
        }
        let way = motion.map(f64::signum);
        let ahead = body.moved(way.x as i32 * LOOK_AHEAD, way.y as i32 * LOOK_AHEAD);
        // Above zero the wall takes the body across, and below zero up or down.
        let mut leaning = 0.0;
        for part in self.blockers(ahead) {
            let Some(slant) = part.slant else { continue };
            let edge = if way.y > 0.0 { slant.top } else { slant.bottom };
            let stands_against_both = edge.slope * way.x * way.y < 0.0;
            if stands_against_both && leans(edge) && meets_with_corner(part, slant, ahead, -way.x as i32) {
                let along = motion.x.abs() - (motion.y * edge.slope).abs();
                if along.abs() > HAIR {
                    leaning += along.signum();
                }
            }
        }
        if leaning > 0.0 {
            Vec2::new(motion.x, 0.0)
        } else if leaning < 0.0 {
            Vec2::new(0.0, motion.y)
        } else {
            motion
        }
    }
}

/// Whether an edge is far enough from both level and upright to be seen as slanted.
fn leans(edge: Edge) -> bool {
    let widest = f64::from(WIDEST_GLIDE);
    (1.0 / widest..=widest).contains(&edge.slope.abs())
}

/// Whether what `body` meets with this step is a slanted or a round side of the part, and not a straight one.
fn is_slanted_against(part: &Part, body: Area, step: Step) -> bool {
    let Some(slant) = part.slant else { return false };
    if slant.is_curved {
        return true;
    }
    if step.dy != 0 {
        let edge = if step.dy > 0 { slant.top } else { slant.bottom };
        return edge.slope.abs() * f64::from(WIDEST_GLIDE) >= 1.0;
    }
    // A body that is beside the part is measured against the upright end that it is next to.
    let top = part.floor_under(body);
    let bottom = part.ceiling_over(body);
    let is_not_upright = |edge: Edge| !edge.is_level() && edge.slope.abs() <= f64::from(WIDEST_GLIDE);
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
