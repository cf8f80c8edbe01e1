//! How a body that is seen from the side moves across: up and down what is gentle, and over the seams of a floor.

use super::SolidKind;
use super::area::Area;
use super::nearby::Nearby;
use super::part::Part;
use super::slant::STEEPEST;

/// A step of up to this many pixels is a slip of the designer's hand, and no player can see it.
const WIDEST_SEAM: i32 = 2;
/// To a small body the same step is a real one, so a seam is at most one part in this many of its size.
const SEAMS_A_BODY: i32 = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Stride {
    /// Whether the body follows the ground, as opposed to jumping off it.
    pub keeps_to_ground: bool,
    pub passes_one_way: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Walked {
    pub is_stopped: bool,
    /// Whether a sloped ceiling pressed the body down.
    pub has_ducked: bool,
}

impl Nearby<'_> {
    /// The highest step that a body of this size takes no notice of.
    #[inline]
    pub fn seam(&self, size: i32) -> i32 {
        if self.is_forgiving { WIDEST_SEAM.min(size / SEAMS_A_BODY) } else { 0 }
    }

    /// Moves sideways: at once as far as there is nothing to meet, and then a pixel at a time.
    #[inline]
    pub fn walk(&self, body: &mut Area, distance: i32, stride: Stride) -> Walked {
        let mut walked = Walked::default();
        let meets_one_way = self.has_one_way && self.is_forgiving && !stride.passes_one_way;
        let clear = self.clear_way(*body, distance);
        *body = body.moved(clear * distance.signum(), 0);
        for _ in clear..distance.abs() {
            let mut next = body.moved(distance.signum(), 0);
            if self.is_blocked(next) {
                if let Some(higher) = self.step_up(*body, next, stride) {
                    next = higher;
                } else if let Some(lower) = self.duck(*body, next, stride) {
                    next = lower;
                    walked.has_ducked = true;
                } else {
                    return Walked { is_stopped: true, ..walked };
                }
            } else if self.has_slant && stride.keeps_to_ground && self.is_supported(*body) {
                next = self.step_down(*body, next);
            }
            if meets_one_way {
                next = self.keep_on_one_way(*body, next, stride);
            }
            *body = next;
        }
        walked
    }

    /// How many of these pixels `body` can go before it comes to a part that could stop it, raise it or lower it.
    #[inline]
    fn clear_way(&self, body: Area, distance: i32) -> i32 {
        let mut clear = distance.abs();
        for part in &self.parts {
            let rows = if part.slant.is_some() { body.grown(0, STEEPEST + 1) } else { body };
            let is_behind = if distance > 0 { part.area.right <= body.left } else { part.area.left >= body.right };
            if part.area.shares_rows(rows) && !is_behind {
                let gap = if distance > 0 { part.area.left - body.right } else { body.left - part.area.right };
                clear = clear.min(gap.max(0));
            }
        }
        clear
    }

    #[inline]
    fn is_on_slope(&self, body: Area) -> bool {
        self.has_slant && self.supports(body).any(Part::has_sloped_top)
    }

    /// The seam that `body` can step over now, which is none in the air.
    fn seam_underfoot(&self, body: Area, stride: Stride) -> i32 {
        if stride.keeps_to_ground && self.has_footing(body) { self.seam(body.height()) } else { 0 }
    }

    /// Where a slope or a seam lets `body` go instead of `next`, which is blocked.
    #[inline]
    fn step_up(&self, body: Area, next: Area, stride: Stride) -> Option<Area> {
        let meets_slope = if self.is_forgiving {
            self.blockers(next).any(Part::has_sloped_top)
        } else {
            self.blockers(next).all(Part::has_sloped_top)
        };
        let mut most = self.seam_underfoot(body, stride);
        if meets_slope || self.is_on_slope(body) {
            most += STEEPEST;
        }
        let headroom = self.room_above(body, most);
        let higher = (1..=headroom).map(|rise| next.moved(0, -rise)).find(|&higher| !self.is_blocked(higher))?;
        if self.way_down(higher).is_some() { None } else { Some(higher) }
    }

    /// Where a sloped ceiling presses `body` instead of `next`, which is blocked.
    fn duck(&self, body: Area, next: Area, stride: Stride) -> Option<Area> {
        if !self.has_deflector || !self.blockers(next).any(Part::has_sloped_bottom) {
            return None;
        }
        let room = self.room_below(body, STEEPEST, stride.passes_one_way);
        (1..=room).map(|drop| next.moved(0, drop)).find(|&lower| !self.is_blocked(lower))
    }

    /// `next`, lowered onto the ground if `body` is walking down a slope.
    #[inline]
    fn step_down(&self, body: Area, next: Area) -> Area {
        let lower = next.moved(0, self.room_below(next, STEEPEST, false));
        if self.is_supported(lower) && (self.is_on_slope(body) || self.is_on_slope(lower)) { lower } else { next }
    }

    /// `next`, lifted onto any gentle one-way platform that `body` was above. A steep one lets it through.
    #[inline]
    fn keep_on_one_way(&self, body: Area, next: Area, stride: Stride) -> Area {
        let mut rise = 0;
        for part in &self.parts {
            if part.kind != SolidKind::OneWay || !part.area.shares_columns(next) {
                continue;
            }
            let depth = next.bottom - part.floor_under(next);
            if depth <= rise || part.has_steep_top() {
                continue;
            }
            let depth_before = body.bottom - part.floor_under(body);
            let is_entering = !part.area.shares_columns(body);
            if depth_before <= 0
                || is_entering && depth_before <= WIDEST_SEAM && depth_before <= self.seam_underfoot(body, stride)
            {
                rise = depth;
            }
        }
        // Under a ceiling it lets the body through, as it does when it lifts one.
        if rise > 0 && self.room_above(next, rise) == rise { next.moved(0, -rise) } else { next }
    }
}
