//! What moving solids do to a body: carry it, push it, or crush it.
//!
//! All solids move across, the body follows, then all move up or down, and the body follows again. Moving them
//! together means that a body between two solids that travel side by side is not crushed.

use super::Body;
use super::moving::Nearby;
use super::part::{Area, Kind, Part};

impl Nearby {
    /// Replays the solids' last step for this body, and returns the step of the one that carried it.
    #[inline]
    pub fn ride(&mut self, body: &mut Body, time: u64, may_be_carried: bool) -> [i32; 2] {
        if std::mem::replace(&mut body.rode_at, time) == time || self.parts.iter().all(|part| part.step == [0, 0]) {
            return [0, 0];
        }
        let area = &mut body.area;
        for part in &mut self.parts {
            part.area = part.area.moved(-part.step[0], -part.step[1]);
        }
        // Of several, it goes with the one that ends up highest, then one that moves, then the one most under it.
        let shared = |part: &Part| part.area.right.min(area.right) - part.area.left.max(area.left);
        let carriers = self.supports(*area).filter(|_| may_be_carried && !body.is_rising);
        let carrier = carriers.min_by_key(|part| (part.step[1], part.step[0] == 0, -shared(part), part.id)).copied();
        let [dx, dy] = carrier.map_or([0, 0], |carrier| carrier.step);
        self.ride_across(area, dx, carrier.is_some());
        let is_still_on_it =
            carrier.is_some_and(|carrier| Part { area: carrier.area.moved(dx, 0), ..carrier }.supports(*area));
        self.ride_vertically(area, if is_still_on_it { dy } else { 0 });
        [dx, dy]
    }

    fn ride_across(&mut self, body: &mut Area, carried: i32, is_on_ground: bool) {
        let (mut least, mut most) = (i32::MIN, i32::MAX);
        for part in &mut self.parts {
            let (before, after) = (part.area, part.area.moved(part.step[0], 0));
            let is_in_line = part.kind == Kind::Block && before.shares_rows(*body);
            let pushes_right = is_in_line && before.right <= body.left && after.right > body.left;
            let pushes_left = is_in_line && before.left >= body.right && after.left < body.right;
            least = if pushes_right { least.max(after.right - body.left) } else { least };
            most = if pushes_left { most.min(after.left - body.right) } else { most };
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
        let (mut least, mut most) = (i32::MIN, i32::MAX);
        for part in &mut self.parts {
            let (before, after) = (part.area, part.area.moved(0, part.step[1]));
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
        self.parts.sort_unstable_by_key(|part| part.is_soft);
        let pushers: smallvec::SmallVec<[Part; 4]> =
            self.parts.drain(self.parts.partition_point(|part| !part.is_soft)..).collect();
        let distance = match if least <= most { wanted.clamp(least, most) } else { 0 } {
            up if up < 0 => -self.room_above(*body, -up),
            down => self.room_below(*body, down, false),
        };
        self.parts.extend(pushers.into_iter().map(|part| Part { is_soft: false, ..part }));
        *body = body.moved(0, distance);
        self.is_crushed |= !(least..=most).contains(&distance);
    }
}
