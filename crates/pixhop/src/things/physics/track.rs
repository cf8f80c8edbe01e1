//! Where a moving platform is at each tick.

use std::sync::Arc;

use super::part::{Area, whole};
use crate::values::{DT, Rect, Vec2};

/// A route that a solid follows for ever. Its place depends only on the world's time, so nothing drifts.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    /// Offsets from the start, each with the distance along the track. The last is the start again.
    stops: Arc<[(Vec2, f64)]>,
    speed: f64,
    head_start: f64,
}

/// Pixels a tick, for solids and bodies alike.
pub(super) const TOP_SPEED: f64 = 4096.0;

impl Track {
    /// Goes through `stops`, given as offsets from where the solid is, and back the same way, at `speed` pixels a
    /// second.
    pub fn back_and_forth(stops: impl IntoIterator<Item = impl Into<Vec2>>, speed: f64) -> Self {
        let out: Vec<Vec2> = stops.into_iter().map(Into::into).collect();
        Self::around(out.iter().chain(out.iter().rev().skip(1)).copied(), speed)
    }

    /// Goes through `stops` and then straight back to the start.
    pub fn around(stops: impl IntoIterator<Item = impl Into<Vec2>>, speed: f64) -> Self {
        let points = stops.into_iter().map(|stop| stop.into().map(|offset| whole(offset).into()));
        let mut last = (Vec2::ZERO, 0.0);
        let stops = [Vec2::ZERO].into_iter().chain(points).chain([Vec2::ZERO]).map(|point| {
            last = (point, last.1 + point.distance(last.0));
            last
        });
        Self {
            stops: stops.collect(),
            speed: if speed.is_nan() { 0.0 } else { speed.abs().min(TOP_SPEED / DT) },
            head_start: 0.0,
        }
    }

    /// Starts `distance` pixels along.
    pub fn advanced(self, distance: f64) -> Self {
        Self { head_start: distance, ..self }
    }

    fn length(&self) -> f64 {
        self.stops[self.stops.len() - 1].1
    }

    /// How far along it is after `ticks`, in pixels.
    pub(super) fn distance(&self, ticks: u64) -> f64 {
        let travelled = self.head_start + self.speed * DT * ticks as f64;
        // A hand-made remainder, because `%` on floats is slow for long runs.
        let laps = (travelled / self.length()) as i64 as f64 - f64::from(u8::from(travelled < 0.0));
        if self.length() > 0.0 { (travelled - laps * self.length()).max(0.0) } else { 0.0 }
    }

    /// Which part of a lap it is in: each is at least a fifth of a second, and there are at most 16.
    pub(super) fn phase(&self, ticks: u64) -> u32 {
        (self.distance(ticks) / (self.speed * 0.2).max(self.length() / 16.0)) as u32
    }

    pub(super) fn offset(&self, ticks: u64) -> [i32; 2] {
        let distance = self.distance(ticks);
        let next = self.stops.partition_point(|&(_, at)| at <= distance);
        let (Some(&(from, start)), Some(&(to, end))) = (self.stops.get(next.wrapping_sub(1)), self.stops.get(next))
        else {
            return [0, 0];
        };
        // Halves go away from zero, so that a mirrored track is mirrored exactly.
        from.lerp(to, (distance - start) / (end - start))
            .to_array()
            .map(|offset| (offset + 0.5f64.copysign(offset)) as i32)
    }

    /// All that `area` covers as it follows the track.
    pub(super) fn sweep(&self, area: Area) -> Area {
        self.stops.iter().fold(area, |all, (stop, _)| all.union(area.moved(stop.x as i32, stop.y as i32)))
    }

    pub(crate) fn range(&self, rect: Rect) -> Rect {
        self.sweep(Area::of(rect).grown(1, 1)).rect()
    }

    pub(super) fn longest_step(&self) -> i32 {
        (self.speed * DT) as i32 + 2
    }
}
