//! Where a moving platform is at each tick.

use std::sync::Arc;

use super::area::{Area, whole};
use crate::values::{DT, Rect, Vec2};

/// A route that a solid follows for ever. Its place depends only on the world's time, so nothing drifts.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    /// The first and the last stop are both the start.
    stops: Arc<[Stop]>,
    speed: f64,
    head_start: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stop {
    /// Where it is from the start.
    offset: Vec2,
    /// How far along the track it is.
    distance: f64,
}

/// No solid or body moves more pixels than this in a tick.
pub(super) const TOP_SPEED: f64 = 4096.0;
/// The solver splits a lap into phases, each of at least this many seconds.
const SHORTEST_PHASE: f64 = 0.2;
const MOST_PHASES: f64 = 16.0;
/// Rounding to whole pixels can make a step up to this many pixels longer.
const ROUNDING_PIXELS: i32 = 2;

impl Track {
    /// Goes through `stops`, given as offsets from where the solid is, and back the same way, at `speed` pixels a
    /// second.
    pub fn back_and_forth(stops: impl IntoIterator<Item = impl Into<Vec2>>, speed: f64) -> Self {
        let out: Vec<Vec2> = stops.into_iter().map(Into::into).collect();
        Self::around(out.iter().chain(out.iter().rev().skip(1)).copied(), speed)
    }

    /// Goes through `stops` and then straight back to the start.
    pub fn around(stops: impl IntoIterator<Item = impl Into<Vec2>>, speed: f64) -> Self {
        let mut last = Stop { offset: Vec2::ZERO, distance: 0.0 };
        let mut lap = vec![last];
        for point in stops.into_iter().map(Into::into).chain([Vec2::ZERO]) {
            let offset = Vec2::from((whole(point.x), whole(point.y)));
            last = Stop { offset, distance: last.distance + offset.distance(last.offset) };
            lap.push(last);
        }
        let speed = if speed.is_nan() { 0.0 } else { speed.abs().min(TOP_SPEED / DT) };
        Self { stops: lap.into(), speed, head_start: 0.0 }
    }

    /// Starts `distance` pixels along.
    pub fn advanced(self, distance: f64) -> Self {
        Self { head_start: distance, ..self }
    }

    /// The same way at another speed.
    #[cfg(feature = "map-game")]
    pub(crate) fn at_speed(&self, speed: f64) -> Self {
        Self { speed: speed.min(TOP_SPEED / DT), ..self.clone() }
    }

    fn length(&self) -> f64 {
        self.stops[self.stops.len() - 1].distance
    }

    /// How far along it is after `ticks`, in pixels.
    pub(super) fn distance(&self, ticks: u64) -> f64 {
        let travelled = self.head_start + self.speed * DT * ticks as f64;
        // The remainder is worked out by hand, because `%` on floats is slow for long runs.
        let mut laps = (travelled / self.length()) as i64 as f64;
        if travelled < 0.0 {
            laps -= 1.0;
        }
        if self.length() > 0.0 { (travelled - laps * self.length()).max(0.0) } else { 0.0 }
    }

    /// Which part of a lap it is in after `ticks`. A part is no longer than `most_pixels`, unless that passes very soon.
    /// Each is then split into `splits` equal ones.
    pub(super) fn phase(&self, ticks: u64, most_pixels: f64, splits: f64) -> u32 {
        let phase_length = (self.length() / MOST_PHASES).min(most_pixels).max(self.speed * SHORTEST_PHASE);
        (self.distance(ticks) / phase_length * splits) as u32
    }

    /// The most speed that it can give a body, across and up or down. It moves by whole pixels, so that is more than
    /// its own.
    pub(super) fn top_speeds(&self) -> Vec2 {
        let speed = ((self.speed * DT).floor() + 1.0) / DT;
        let goes_across = self.stops.iter().any(|stop| stop.offset.x != 0.0);
        let goes_up_or_down = self.stops.iter().any(|stop| stop.offset.y != 0.0);
        Vec2::new(if goes_across { speed } else { 0.0 }, if goes_up_or_down { speed } else { 0.0 })
    }

    pub(super) fn offset(&self, ticks: u64) -> [i32; 2] {
        let distance = self.distance(ticks);
        let next = self.stops.partition_point(|stop| stop.distance <= distance);
        if next == 0 || next == self.stops.len() {
            return [0, 0];
        }
        let from = self.stops[next - 1];
        let to = self.stops[next];
        let offset = from.offset.lerp(to.offset, (distance - from.distance) / (to.distance - from.distance));
        // Halves go away from zero, so that a mirrored track is mirrored exactly.
        offset.to_array().map(|offset| (offset + 0.5f64.copysign(offset)) as i32)
    }

    /// All that `area` covers as it follows the track.
    pub(super) fn sweep(&self, area: Area) -> Area {
        let mut all = area;
        for stop in self.stops.iter() {
            all = all.union(area.moved(stop.offset.x as i32, stop.offset.y as i32));
        }
        all
    }

    pub(crate) fn range(&self, rect: Rect) -> Rect {
        self.sweep(Area::of(rect).grown(1, 1)).rect()
    }

    pub(super) fn longest_step(&self) -> i32 {
        (self.speed * DT) as i32 + ROUNDING_PIXELS
    }
}
