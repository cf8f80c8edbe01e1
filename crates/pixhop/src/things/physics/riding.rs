//! What moving solids do to a body: carry it, push it, or crush it.
//!
//! All solids move across, the body follows, then all move up or down, and the body follows again. Moving them
//! together means that a body between two solids that travel side by side is not crushed.

use smallvec::SmallVec;

use super::Body;
use super::moving::Nearby;
use super::part::{Area, Kind, Part};

impl Nearby {
    /// Replays the solids' last step for this body, and returns the step of the one that carried it.
    #[inline]
    pub fn ride(&mut self, body: &mut Body, time: u64, may_be_carried: bool) -> [i32; 2] {
        let has_ridden_already = body.rode_at == time;
        body.rode_at = time;
        if has_ridden_already || self.parts.iter().all(|part| part.dx == 0 && part.dy == 0) {
            return [0, 0];
        }
        for part in &mut self.parts {
            part.area = part.area_before();
        }
        let area = &mut body.area;
        let carrier = if may_be_carried && !body.is_rising { self.carrier_of(*area) } else { None };
        let [dx, dy] = carrier.map_or([0, 0], |carrier| [carrier.dx, carrier.dy]);
        self.ride_across(area, dx, carrier.is_some());
        let is_still_on_it =
            carrier.is_some_and(|carrier| Part { area: carrier.area.moved(dx, 0), ..carrier }.supports(*area));
        self.ride_vertically(area, if is_still_on_it { dy } else { 0 });
        [dx, dy]
    }

    /// Of the parts under a body, it goes with the one that ends up highest, then one that moves, then the one that
    /// is most under it.
    #[inline]
    fn carrier_of(&self, body: Area) -> Option<Part> {
        let shared = |part: &Part| part.area.right.min(body.right) - part.area.left.max(body.left);
        self.supports(body).min_by_key(|part| (part.dy, part.dx == 0, -shared(part), part.id)).copied()
    }

    fn ride_across(&mut self, body: &mut Area, carried: i32, is_on_ground: bool) {
        // The solids that push the body set limits to how far right it goes.
        let mut least = i32::MIN;
        let mut most = i32::MAX;
        for part in &mut self.parts {
            let before = part.area;
            let after = before.moved(part.dx, 0);
            let is_in_line = part.kind == Kind::Block && before.shares_rows(*body);
            let pushes_right = is_in_line && before.right <= body.left && after.right > body.left;
            let pushes_left = is_in_line && before.left >= body.right && after.left < body.right;
            if pushes_right {
                least = least.max(after.right - body.left);
            }
            if pushes_left {
                most = most.min(after.left - body.right);
            }
            part.is_soft = pushes_right || pushes_left || part.overlaps(*body);
            part.area = after;
        }
        let start = body.left;
        if least <= most {
            self.walk(body, carried.clamp(least, most), is_on_ground);
        }
        self.is_crushed |= !(least..=most).contains(&(body.left - start));
    }

    fn ride_vertically(&mut self, body: &mut Area, mut wanted: i32) {
        // The solids that push the body set limits to how far down it goes.
        let mut least = i32::MIN;
        let mut most = i32::MAX;
        for part in &mut self.parts {
            let before = part.area;
            let after = before.moved(0, part.dy);
            let is_in_line = before.shares_columns(*body);
            let lifts = is_in_line && before.top >= body.bottom && after.top < body.bottom;
            let presses = is_in_line && before.bottom <= body.top && after.bottom > body.top;
            match part.kind {
                Kind::Block if lifts => most = most.min(after.top - body.bottom),
                Kind::Block if presses => least = least.max(after.bottom - body.top),
                // Against a ceiling this passes through the body, and does not crush it.
                Kind::OneWay if lifts => wanted = wanted.min(after.top - body.bottom),
                _ => {}
            }
            part.is_soft = lifts || presses;
            part.area = after;
        }
        // The parts that push are put aside while the room is measured, or they would be in the way.
        self.parts.sort_unstable_by_key(|part| part.is_soft);
        let first_pusher = self.parts.partition_point(|part| !part.is_soft);
        let pushers: SmallVec<[Part; 4]> = self.parts.drain(first_pusher..).collect();
        let wanted = if least <= most { wanted.clamp(least, most) } else { 0 };
        let distance =
            if wanted < 0 { -self.room_above(*body, -wanted) } else { self.room_below(*body, wanted, false) };
        for part in pushers {
            self.parts.push(Part { is_soft: false, ..part });
        }
        *body = body.moved(0, distance);
        self.is_crushed |= !(least..=most).contains(&distance);
    }
}
