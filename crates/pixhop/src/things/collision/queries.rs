//! Questions to a group about what its members touch. Answers come in the group's order.

use super::{Index, Shape};
use crate::things::{Group, Id, Member, Tagged};
use crate::values::{Rect, Vec2, bits_for, sort_by_bits};

/// The first thing on a ray.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit<K = Id> {
    /// Which it is.
    pub id: K,
    /// Where the ray enters it, in pixels.
    pub point: Vec2,
}

impl<T: Member> Tagged<'_, T> {
    /// Those with the tag that overlap a point, a rectangle, a circle or a sprite.
    pub fn overlapping(&self, shape: impl Into<Shape>) -> Vec<Id> {
        self.group.overlapping(shape).into_iter().filter(|&id| self.contains(id)).collect()
    }
}

impl<T: Member> Group<T> {
    /// The members that overlap a point, a rectangle, a circle or a sprite.
    pub fn overlapping(&self, shape: impl Into<Shape>) -> Vec<Id> {
        let shape = shape.into();
        let mut hits = Vec::new();
        if let Some(index) = self.index.get(|| self.make_index()) {
            let mut places = Vec::new();
            index.near(shape.bounds, |_, place| places.push(place));
            places.sort_unstable();
            for place in places {
                let (id, member) = self.at_place(place as usize);
                if shape.meets(&member.sprite().into()) {
                    hits.push(id);
                }
            }
        } else {
            for (_, id, member) in self.placed() {
                if shape.meets(&member.sprite().into()) {
                    hits.push(id);
                }
            }
        }
        hits
    }

    /// Kills the members that overlap a shape, and returns them.
    pub fn kill_overlapping(&mut self, shape: impl Into<Shape>) -> Vec<T> {
        let mut killed = Vec::new();
        for id in self.overlapping(shape) {
            if let Some(member) = self.kill(id) {
                killed.push(member);
            }
        }
        killed
    }

    /// Every pair of one of its members and one of `others` that overlap.
    pub fn pairs<U: Member>(&self, others: &Group<U>) -> Vec<(Id, Id)> {
        let index = others.make_index();
        let mut near = Vec::new();
        for (place, _, member) in self.placed() {
            let bounds = Shape::from(member.sprite()).bounds;
            index.near(bounds, |other_bounds, other| {
                if bounds.overlaps(other_bounds) {
                    near.push([place as u32, other]);
                }
            });
        }
        self.confirm(others, near)
    }

    /// Every pair of its own members that overlap, once, with the earlier one first.
    pub fn pairs_within(&self) -> Vec<(Id, Id)> {
        let mut near = Index::for_pairs(self.entries()).overlapping_pairs();
        for pair in &mut near {
            *pair = [pair[0].min(pair[1]), pair[0].max(pair[1])];
        }
        self.confirm(self, near)
    }

    /// Kills both of each overlapping pair, and returns them. Each dies once, so one bullet takes one enemy.
    pub fn kill_pairs<U: Member>(&mut self, others: &mut Group<U>) -> Vec<(T, U)> {
        let mut killed = Vec::new();
        for (own, other) in self.pairs(others) {
            if others.contains(other)
                && let Some(own) = self.kill(own)
                && let Some(other) = others.kill(other)
            {
                killed.push((own, other));
            }
        }
        killed
    }

    /// Kills each member that overlaps one of `targets`, and lets it `hit` the first such: bullets, and enemies that
    /// have health. Follow it with [`Group::kill_if`]; until then a target with no health left still stops them.
    pub fn kill_hitting<U: Member>(&mut self, targets: &mut Group<U>, mut hit: impl FnMut(T, &mut U)) {
        for (own, target) in self.pairs(targets) {
            if let Some(member) = self.kill(own) {
                hit(member, &mut targets[target]);
            }
        }
    }

    /// The first member on the line from `from` to `to`.
    pub fn ray(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<RayHit> {
        let from = from.into();
        let to = to.into();
        let mut first: Option<RayHit> = None;
        for (_, id, member) in self.placed() {
            let Some(point) = Shape::from(member.sprite()).first_on_line(from, to) else { continue };
            if first.is_none_or(|first| from.distance(point) < from.distance(first.point)) {
                first = Some(RayHit { id, point });
            }
        }
        first
    }

    /// The member whose position is nearest to a point. Of several, it is the earliest.
    pub fn nearest(&self, point: impl Into<Vec2>) -> Option<Id> {
        let point = point.into();
        let mut nearest = None;
        let mut least = f64::INFINITY;
        for (_, id, member) in self.placed() {
            let offset = member.sprite().position - point;
            if offset.dot(offset) < least {
                least = offset.dot(offset);
                nearest = Some(id);
            }
        }
        nearest
    }

    fn make_index(&self) -> Index {
        Index::new(self.entries())
    }

    fn entries(&self) -> Vec<(Rect, u32)> {
        // The index sorts in the spare half.
        let mut entries = Vec::with_capacity(2 * self.len());
        for (place, _, member) in self.placed() {
            let bounds = Shape::from(member.sprite()).bounds;
            if !bounds.is_empty() {
                entries.push((bounds, place as u32));
            }
        }
        entries
    }

    /// Of pairs of places whose rectangles overlap, the ids of those whose shapes do, in order.
    fn confirm<U: Member>(&self, others: &Group<U>, near: Vec<[u32; 2]>) -> Vec<(Id, Id)> {
        // One number is quicker to sort than a pair.
        let bits = bits_for(near.as_flattened().iter().copied().max().unwrap_or(0).into());
        let mut keys: Vec<u64> = near.iter().map(|&[own, other]| u64::from(own) << bits | u64::from(other)).collect();
        sort_by_bits(&mut keys, &mut Vec::new(), 0, 2 * bits);
        let mut pairs = Vec::with_capacity(keys.len());
        // In a crowd each member is in many pairs, so its shape is worked out once.
        let places = near.iter().map(|&[_, other]| other as usize + 1).max().unwrap_or(0);
        let mut shapes = vec![None; if keys.len() > places { places } else { 0 }];
        for keys in keys.chunk_by(|a, b| a >> bits == b >> bits) {
            let (own_id, own) = self.at_place((keys[0] >> bits) as usize);
            let shape = Shape::from(own.sprite());
            for key in keys {
                let place = (key & !(u64::MAX << bits)) as usize;
                let (other_id, other) = others.at_place(place);
                let are_rectangles = own.sprite().hitbox.is_none() && other.sprite().hitbox.is_none();
                let meets = match shapes.get_mut(place) {
                    _ if are_rectangles => true,
                    Some(known) => shape.meets(known.get_or_insert_with(|| other.sprite().into())),
                    None => shape.meets(&other.sprite().into()),
                };
                if meets {
                    pairs.push((own_id, other_id));
                }
            }
        }
        pairs
    }
}
