//! What a body could meet anywhere in a small square, for working out where it could get to at best.
//!
//! Where it is not sure, it says what suits the body: that there is room, and that there is something to jump from.

use smallvec::SmallVec;

use super::area::Area;
use super::part::Part;
use super::solid::Travel;
use super::{Solid, SolidId, SolidKind, World};
use crate::values::{Rect, Vec2};

/// What there is at the positions of a body within a small square.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    /// Whether something that stands still is in the way of them all.
    pub is_blocked: bool,
    /// The first of those things that has an id.
    pub blocker: Option<SolidId>,
    /// What the body's box covers at all of the positions in which it stands on a floor.
    pub standing: Option<Rect>,
    pub has_ladder: bool,
    pub has_slope: bool,
    pub has_wall_beside: bool,
    /// The most speed that a lift could give it here, across and upward.
    pub lift_speeds: Option<Vec2>,
}

impl World {
    /// The body's box is at `first`, or up to `spread` pixels to the right and down, which is less than its size. A
    /// solid that `may_open` is never in the way, but can still be stood on.
    pub(crate) fn place_at(&self, first: Rect, spread: i32, may_open: impl Fn(SolidId) -> bool) -> Place {
        let first = Area::of(first);
        let last = first.moved(spread, spread);
        let hull = first.union(last);
        let core = Area { left: last.left, top: last.top, ..first };
        let touched = hull.grown(1, 1);

        let mut lifts: SmallVec<[(SolidId, &Solid, Vec2); 4]> = SmallVec::new();
        self.solids_reaching(touched, |id, solid| {
            if let Travel::Track(track) = &solid.motion {
                lifts.push((id, solid, track.top_speeds()));
            }
        });
        let mut parts: SmallVec<[Part; 16]> = SmallVec::new();
        self.terrain_in(touched, |part| {
            if lifts.iter().all(|&(id, ..)| part.id != Some(id)) {
                parts.push(part);
            }
        });
        let blocker = |body: Area| parts.iter().find(|part| part.blocks(body) && !part.id.is_some_and(&may_open));
        if let Some(part) = blocker(core) {
            return Place { is_blocked: true, blocker: part.id, ..Place::default() };
        }

        // Only the positions that are over something can stand on it.
        let over =
            |area: Area| Area { left: core.left.min(area.right - 1), right: core.right.max(area.left + 1), ..core };
        let mut place = Place::default();
        for &(_, solid, speeds) in &lifts {
            let range = solid.range();
            let tops = Area { bottom: range.bottom - solid.area.height() + 1, ..range };
            let soles = Area { top: first.bottom - 1, ..touched };
            let is_on_top = tops.overlaps(soles) && range.shares_columns(hull) && blocker(over(range)).is_none();
            // A box that only goes up and down is no help but at its top. Any other might push, or be climbed.
            let is_a_plain_lift = speeds.x == 0.0 && solid.kind != SolidKind::Ladder && solid.fills_its_box();
            if is_on_top || !is_a_plain_lift {
                place.lift_speeds = Some(fastest(place.lift_speeds.unwrap_or_default(), speeds));
            }
            place.has_wall_beside |= solid.kind == SolidKind::Block;
        }
        for part in &parts {
            if part.kind == SolidKind::Ladder {
                place.has_ladder |= part.covers(touched);
            } else if part.has_sloped_top() || part.has_sloped_bottom() {
                place.has_slope |= part.covers(touched);
                if part.covers(touched) && !part.has_steep_top() && core.bottom <= part.floor_under(core) {
                    place.standing = Some(core.rect());
                }
            } else {
                let floor = part.floor_under(hull);
                let on_it = Area { top: floor - first.height(), bottom: floor, ..over(part.area) };
                let is_at_its_top = part.area.shares_columns(hull) && (first.bottom..=last.bottom).contains(&floor);
                if is_at_its_top && blocker(on_it).is_none() {
                    place.standing = Some(on_it.rect());
                }

                let top = core.top.min(part.area.bottom - 1);
                let bottom = core.bottom.max(part.area.top + 1);
                for left in [part.area.left - first.width(), part.area.right] {
                    let beside_it = Area { left, right: left + first.width(), top, bottom };
                    let is_at_its_side = part.area.shares_rows(hull) && (first.left..=last.left).contains(&left);
                    place.has_wall_beside |=
                        is_at_its_side && part.is_wall() && !part.is_map_edge && blocker(beside_it).is_none();
                }
            }
        }
        place
    }

    /// The most speed that any lift could give a body, across and upward.
    pub(crate) fn lift_speeds(&self) -> Vec2 {
        let mut speeds = Vec2::ZERO;
        for solid in self.solids() {
            if let Travel::Track(track) = &solid.motion {
                speeds = fastest(speeds, track.top_speeds());
            }
        }
        speeds
    }

    /// `area`, grown to take in everywhere that a solid ever is. The walls at a map's edges are left out.
    pub(crate) fn around_solids(&self, area: Rect) -> Rect {
        self.solids().filter(|solid| !solid.is_map_edge).fold(area, |all, solid| all.union(solid.range().rect()))
    }

    /// Whether nothing in it moves but by following a track.
    pub(crate) fn is_foreseeable(&self) -> bool {
        self.kept.is_empty() && self.solids().all(|solid| !matches!(solid.motion, Travel::Shifted { .. }))
    }
}

fn fastest(one: Vec2, other: Vec2) -> Vec2 {
    Vec2::new(one.x.max(other.x), one.y.max(other.y))
}
