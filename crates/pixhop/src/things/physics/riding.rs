//! What moving solids do to a body: carry it, push it, or crush it.
//!
//! All solids move across, the body follows, then all move up or down, and the body follows again. Moving them
//! together means that a body between two solids that travel side by side is not crushed.

use smallvec::SmallVec;

use super::area::Area;
use super::moving::Gait;
use super::nearby::Nearby;
use super::part::Part;
use super::walking::Stride;
use super::{Body, SolidKind};

/// A body slips free in one tick, and more pixels than this would be seen as a jump.
const FARTHEST_ESCAPE: i32 = 4;

/// What a body can be carried by.
#[derive(Clone, Copy, PartialEq)]
enum Hold {
    Nothing,
    /// Seen from above, nothing carries it and nothing lifts it.
    FromAbove,
    Ground,
    Ladder,
}

impl<'w> Nearby<'w> {
    /// Replays the solids' last step for this body, and returns the step of the one that carried it.
    #[inline]
    pub fn ride(&mut self, body: &mut Body, time: u64, gait: Gait) -> [i32; 2] {
        let has_ridden_already = body.rode_at == time;
        body.rode_at = time;
        if has_ridden_already {
            return body.carried;
        }
        if self.parts.iter().all(|part| part.dx == 0 && part.dy == 0) {
            return [0, 0];
        }
        let start = body.area;
        let hold = if gait.is_climbing && self.is_forgiving {
            Hold::Ladder
        } else if gait.is_top_down {
            Hold::FromAbove
        } else if body.is_rising {
            Hold::Nothing
        } else {
            Hold::Ground
        };
        let carried = self.ride_from(&mut body.area, hold);
        if self.is_crushed && self.is_forgiving {
            let seam = self.seam(start.width().min(start.height()));
            let most = gait.corner_correction.clamp(seam, FARTHEST_ESCAPE);
            let escape = self.escape(start, most, hold);
            body.area = escape.unwrap_or(body.area);
            self.is_crushed = escape.is_none();
        }
        carried
    }

    #[inline]
    fn ride_from(&mut self, body: &mut Area, hold: Hold) -> [i32; 2] {
        self.is_crushed = false;
        for part in &mut self.parts {
            part.area = part.area_before();
        }
        let carrier = match hold {
            Hold::Nothing | Hold::FromAbove => None,
            Hold::Ground => self.carrier_of(*body),
            Hold::Ladder => self.ladders_behind(*body).max_by_key(|ladder| ladder.id).copied(),
        };
        let [dx, dy] = carrier.map_or([0, 0], |carrier| [carrier.dx, carrier.dy]);
        let is_top_down = hold == Hold::FromAbove;
        self.ride_across(body, dx, carrier.is_some(), is_top_down);
        // A body that is held back may by now be on another piece of the same solid.
        let is_carrier = |part: &Part| carrier.is_some_and(|carrier| carrier.id == part.id);
        let is_still_on_it = hold == Hold::Ladder || self.supports(*body).any(is_carrier);
        self.ride_vertically(body, if is_still_on_it { dy } else { 0 }, is_top_down);
        [dx, dy]
    }

    /// Where a body ends up that is only just caught, if it slips aside by up to `most` pixels first.
    #[cold]
    fn escape(&mut self, start: Area, most: i32, hold: Hold) -> Option<Area> {
        for pixels in 1..=most {
            for ways in [[(-pixels, 0), (pixels, 0)], [(0, -pixels), (0, pixels)]] {
                // With two equally good ways it takes neither, so that left and right are alike.
                match ways.map(|(dx, dy)| self.ride_from_aside(start, dx, dy, hold)) {
                    [Some(end), None] | [None, Some(end)] => return Some(end),
                    _ => {}
                }
            }
        }
        None
    }

    fn ride_from_aside(&mut self, start: Area, dx: i32, dy: i32, hold: Hold) -> Option<Area> {
        let mut body = start.moved(dx, dy);
        let way_there = start.union(body);
        let is_in_the_way = |part: &Part| part.moved(-part.dx, -part.dy).blocks(way_there);
        let sinks = |part: &Part| dy > 0 && part.moved(-part.dx, -part.dy).supports(start);
        if self.parts.iter().any(|part| is_in_the_way(part) || sinks(part)) {
            return None;
        }
        self.ride_from(&mut body, hold);
        if self.is_crushed { None } else { Some(body) }
    }

    /// Of the parts under a body, it goes with the one that ends up highest, then one that moves, then the one that
    /// is most under it.
    #[inline]
    fn carrier_of(&self, body: Area) -> Option<Part<'w>> {
        let shared = |part: &Part| part.area.right.min(body.right) - part.area.left.max(body.left);
        self.supports(body).min_by_key(|part| (part.dy, part.dx == 0, -shared(part), part.id)).copied()
    }

    fn ride_across(&mut self, body: &mut Area, carried: i32, is_on_ground: bool, is_top_down: bool) {
        // The solids that push the body set limits to how far right it goes.
        let mut least = i32::MIN;
        let mut most = i32::MAX;
        let has_wedges = self.has_slant && self.is_forgiving && !is_top_down;
        let headroom = if has_wedges { self.room_above(*body, i32::MAX) } else { 0 };
        for part in &mut self.parts {
            let push = push_across(part, *body);
            let lifts_instead = has_wedges && wedge_under(part, *body, *body).is_some_and(|lift| lift <= headroom);
            if push > 0 && !lifts_instead {
                least = least.max(push);
            } else if push < 0 && !lifts_instead {
                most = most.min(push);
            }
            part.is_soft = push != 0 || part.blocks(*body);
            part.area = part.area.moved(part.dx, 0);
        }
        let start = *body;
        if least <= most {
            self.walk(
                body,
                carried.clamp(least, most),
                Stride { keeps_to_ground: is_on_ground, passes_one_way: is_top_down },
            );
        }
        self.is_crushed |= !(least..=most).contains(&(body.left - start.left));
        if has_wedges {
            for part in &self.parts {
                if let Some(lift) = wedge_under(&part.moved(-part.dx, 0), start, *body) {
                    *body = body.moved(0, -self.room_above(*body, lift));
                }
            }
        }
    }

    fn ride_vertically(&mut self, body: &mut Area, mut wanted: i32, is_top_down: bool) {
        // The solids that push the body set limits to how far down it goes.
        let mut least = i32::MIN;
        let mut most = i32::MAX;
        let passes_one_way = is_top_down && self.is_forgiving;
        for part in &mut self.parts {
            part.is_soft = false;
            if part.dy != 0 && part.area.shares_columns(*body) {
                let gap_below = part.floor_under(*body) - body.bottom;
                let gap_above = body.top - part.ceiling_over(*body);
                let lifts = gap_below >= 0 && gap_below + part.dy < 0;
                let presses = gap_above >= 0 && part.dy > gap_above;
                match part.kind {
                    SolidKind::Block if lifts => most = most.min(gap_below + part.dy),
                    SolidKind::Block if presses => least = least.max(part.dy - gap_above),
                    // Against a ceiling this passes through the body, and does not crush it.
                    SolidKind::OneWay if lifts && !passes_one_way => wanted = wanted.min(gap_below + part.dy),
                    _ => {}
                }
                part.is_soft = lifts || presses;
            }
            part.area = part.area.moved(0, part.dy);
        }
        // The parts that push are put aside while the room is measured, or they would be in the way.
        self.parts.sort_unstable_by_key(|part| part.is_soft);
        let first_pusher = self.parts.partition_point(|part| !part.is_soft);
        let pushers: SmallVec<[Part; 4]> = self.parts.drain(first_pusher..).collect();
        let wanted = if least <= most { wanted.clamp(least, most) } else { 0 };
        let distance =
            if wanted < 0 { -self.room_above(*body, -wanted) } else { self.room_below(*body, wanted, passes_one_way) };
        for part in pushers {
            self.parts.push(Part { is_soft: false, ..part });
        }
        *body = body.moved(0, distance);
        self.is_crushed |= !(least..=most).contains(&distance);
    }
}

/// How far to the right a part pushes `body` as it moves across. It is below zero to the left.
#[inline]
fn push_across(part: &Part, body: Area) -> i32 {
    if part.dx == 0 || !part.is_wall() || !part.area.shares_rows(body) || part.covers(body) {
        return 0;
    }
    let gap = if part.dx > 0 { body.left - part.area.right } else { part.area.left - body.right };
    let until_past = gap.saturating_add(part.area.width()).saturating_add(body.width());
    // From the first pixel at which they meet, the body goes with it.
    for pixels in gap.max(0) + 1..=until_past.min(part.dx.abs()) {
        if part.moved(pixels * part.dx.signum(), 0).covers(body) {
            return (part.dx.abs() - pixels + 1) * part.dx.signum();
        }
    }
    0
}

/// A gentle slope that moves across slides under a body that was above it, like a wedge. This gives the pixels by
/// which it lifts one that goes from `start` to `end` meanwhile.
fn wedge_under(part: &Part, start: Area, end: Area) -> Option<i32> {
    let is_wedge = part.dx != 0 && part.kind != SolidKind::Ladder && part.has_sloped_top() && !part.has_steep_top();
    let after = part.moved(part.dx, 0);
    if !is_wedge || start.bottom > part.floor_under(start) || !after.area.shares_columns(end) {
        return None;
    }
    Some((end.bottom - after.floor_under(end)).max(0))
}
