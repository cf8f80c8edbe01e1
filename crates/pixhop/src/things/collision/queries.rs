//! Questions to a group about what its members touch. Answers come in the group's order.

use super::{Index, Shape};
use crate::things::{Group, Id, Member, Sprite, Tagged};
use crate::values::Vec2;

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
        let hit = |id, member: &T| shape.meets(&member.sprite().into()).then_some(id);
        let Some(index) = self.index.get(|| self.make_index()) else {
            return self.placed().filter_map(|(_, id, member)| hit(id, member)).collect();
        };
        let mut places = Vec::new();
        index.near(shape.bounds, |_, place| places.push(place));
        places.sort_unstable();
        places
            .into_iter()
            .map(|place| self.at_place(place as usize))
            .filter_map(|(id, member)| hit(id, member))
            .collect()
    }

    /// Kills the members that overlap a shape, and returns them.
    pub fn kill_overlapping(&mut self, shape: impl Into<Shape>) -> Vec<T> {
        self.overlapping(shape).into_iter().filter_map(|id| self.kill(id)).collect()
    }

    /// Every pair of one of its members and one of `others` that overlap.
    pub fn pairs<U: Member>(&self, others: &Group<U>) -> Vec<(Id, Id)> {
        let (index, mut near) = (others.make_index(), Vec::new());
        for (place, _, member) in self.placed() {
            let bounds = Shape::from(member.sprite()).bounds;
            index.near(bounds, |other_bounds, other| {
                near.extend(bounds.overlaps(other_bounds).then_some((place as u32, other)))
            });
        }
        self.confirm(others, near)
    }

    /// Every pair of its own members that overlap, once, with the earlier one first.
    pub fn pairs_within(&self) -> Vec<(Id, Id)> {
        let (index, mut near) = (self.make_index(), Vec::new());
        for &(bounds, place) in index.entries() {
            index.near(bounds, |other_bounds, other| {
                near.extend((place < other && bounds.overlaps(other_bounds)).then_some((place, other)));
            });
        }
        self.confirm(self, near)
    }

    /// Kills both of each overlapping pair, and returns them. Each dies once, so one bullet takes one enemy.
    pub fn kill_pairs<U: Member>(&mut self, others: &mut Group<U>) -> Vec<(T, U)> {
        let pairs = self.pairs(others).into_iter();
        pairs.filter_map(|(a, b)| others.contains(b).then(|| Some((self.kill(a)?, others.kill(b)?)))?).collect()
    }

    /// Kills each member that overlaps one of `targets`, and lets it `hit` the first such: bullets, and enemies that
    /// have health. Follow it with [`Group::kill_if`]; until then a target with no health left still stops them.
    pub fn kill_hitting<U: Member>(&mut self, targets: &mut Group<U>, mut hit: impl FnMut(T, &mut U)) {
        for (own, target) in self.pairs(targets) {
            self.kill(own).into_iter().for_each(|member| hit(member, &mut targets[target]));
        }
    }

    /// The first member on the line from `from` to `to`.
    pub fn ray(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<RayHit> {
        let (from, to) = (from.into(), to.into());
        let hit = |(_, id, member): (_, _, &T)| {
            Some(RayHit { id, point: Shape::from(member.sprite()).first_on_line(from, to)? })
        };
        self.placed().filter_map(hit).min_by(|a, b| from.distance(a.point).total_cmp(&from.distance(b.point)))
    }

    fn make_index(&self) -> Index {
        let mut entries = Vec::with_capacity(2 * self.len());
        let bounds = self.placed().map(|(place, _, member)| (Shape::from(member.sprite()).bounds, place as u32));
        entries.extend(bounds.filter(|(bounds, _)| !bounds.is_empty()));
        Index::new(entries)
    }

    /// Of pairs of places whose rectangles overlap, the ids of those whose shapes do, in order.
    fn confirm<U: Member>(&self, others: &Group<U>, mut near: Vec<(u32, u32)>) -> Vec<(Id, Id)> {
        near.sort_unstable_by_key(|&(a, b)| u64::from(a) << 32 | u64::from(b));
        let members = near.into_iter().map(|(a, b)| (self.at_place(a as usize), others.at_place(b as usize)));
        let meet = |a: &Sprite, b: &Sprite| (a.hitbox.is_none() && b.hitbox.is_none()) || a.overlaps(b);
        members.filter(|((_, a), (_, b))| meet(a.sprite(), b.sprite())).map(|((a, _), (b, _))| (a, b)).collect()
    }
}
