//! Many sprites, or many of the game's own things, updated, drawn and killed together.
//!
//! ```
//! # use pixhop::prelude::*;
//! let mut enemies = Group::new();
//! let boss = enemies.add(Sprite::block((32, 32), Color::RED));
//! enemies.add(Sprite::block((8, 8), Color::RED));
//! enemies.tag(boss, "burning");
//! enemies.kill(boss);
//! assert_eq!((enemies.len(), enemies.tagged("burning").len()), (1, 0));
//! assert!(enemies.get(boss).is_none());
//! ```

mod drawing;
mod iter;
mod spacing;
mod tags;
mod together;

use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicU32, Ordering};

pub use iter::{Iter, IterMut};
use slotmap::{DefaultKey, SecondaryMap, SlotMap};
pub use tags::Tagged;
pub use together::Figures;

use crate::game_loop::Tick;
use crate::media::Canvas;
use crate::things::{LazyIndex, Sprite};

/// Something that has a sprite, so that its group can draw it and find what it hits.
pub trait Member {
    /// Its sprite.
    fn sprite(&self) -> &Sprite;

    /// What it does when its group is updated. Nothing, unless this is overridden: call its sprite's `update` here.
    fn update(&mut self, tick: &mut Tick) {
        let _ = tick;
    }

    /// Draws it. Override this to add a shadow or a health bar.
    #[inline(always)]
    fn draw(&self, canvas: &mut Canvas) {
        self.sprite().record(canvas);
    }
}

impl Member for Sprite {
    #[inline]
    fn sprite(&self) -> &Sprite {
        self
    }

    #[inline]
    fn update(&mut self, tick: &mut Tick) {
        Sprite::update(self, tick);
    }
}

/// Names one member of one group. Once the member is killed, it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id {
    group: u32,
    key: DefaultKey,
}

/// Owns its members, and keeps them in the order in which they were added. Adding and killing take constant time.
///
/// It is drawn by [layer](Sprite::layer), then by [`Group::sorted_by_y`] if asked, then in that order.
#[derive(Clone, Debug)]
pub struct Group<T = Sprite> {
    /// Tells this group's ids from those of another. Clones keep it, so that ids in a cloned game stay good.
    identity: u32,
    /// There are gaps where members were killed.
    members: Vec<Option<(DefaultKey, T)>>,
    places: SlotMap<DefaultKey, usize>,
    tags: Vec<(Box<str>, SecondaryMap<DefaultKey, ()>)>,
    sorts_by_y: bool,
    pub(crate) index: LazyIndex,
}

impl<T> Default for Group<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Group<T> {
    /// An empty group.
    pub fn new() -> Self {
        static GROUPS: AtomicU32 = AtomicU32::new(0);
        Self {
            identity: GROUPS.fetch_add(1, Ordering::Relaxed),
            members: Vec::new(),
            places: SlotMap::new(),
            tags: Vec::new(),
            sorts_by_y: false,
            index: LazyIndex::default(),
        }
    }

    /// Within a layer, draws those whose bottom edge is lower in front, as in a top-down game.
    pub fn sorted_by_y(self) -> Self {
        Self { sorts_by_y: true, ..self }
    }

    /// Adds a member after all the others.
    pub fn add(&mut self, member: T) -> Id {
        let key = self.places.insert(0);
        self.push(key, member);
        self.id(key)
    }

    /// Takes a member out of the group and all its tags. `None` if it was dead already.
    pub fn kill(&mut self, id: Id) -> Option<T> {
        let member = self.remove_at(self.place(id)?);
        self.close_gaps_if_many();
        member
    }

    /// Kills every member.
    pub fn clear(&mut self) {
        self.kill_if(|_| true);
    }

    /// Kills the members for which `is_dead` returns true, and returns them. It may change the others too.
    #[doc(alias = "retain")]
    pub fn kill_if(&mut self, mut is_dead: impl FnMut(&mut T) -> bool) -> Vec<T> {
        self.index.forget();
        let mut dead = Vec::new();
        for place in 0..self.members.len() {
            let Some((_, member)) = &mut self.members[place] else { continue };
            if is_dead(member)
                && let Some(member) = self.remove_at(place)
            {
                dead.push(member);
            }
        }
        self.close_gaps_if_many();
        dead
    }

    /// Visits each member in order, with the whole group at hand. `visit` may kill and add any: those killed are
    /// not visited, and nor are those added.
    pub fn each(&mut self, mut visit: impl FnMut(&mut Self, Id)) {
        for id in self.ids().collect::<Vec<_>>() {
            if self.contains(id) {
                visit(self, id);
            }
        }
    }

    /// Moves a member to the end of the order, so that it is drawn in front of the others on its layer.
    pub fn bring_to_front(&mut self, id: Id) {
        if let Some(place) = self.place(id)
            && let Some((key, member)) = self.members[place].take()
        {
            self.push(key, member);
        }
    }

    /// Moves a member to the start of the order. This takes time in proportion to the group's size.
    pub fn send_to_back(&mut self, id: Id) {
        if let Some(place) = self.place(id) {
            self.members[..=place].rotate_right(1);
            self.close_gaps();
        }
    }

    /// How many members are alive.
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// Whether no member is alive.
    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// Whether this member is alive.
    pub fn contains(&self, id: Id) -> bool {
        self.place(id).is_some()
    }

    /// A member, if it is alive.
    pub fn get(&self, id: Id) -> Option<&T> {
        self.members[self.place(id)?].as_ref().map(|(_, member)| member)
    }

    /// A member to change, if it is alive.
    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        let place = self.place(id)?;
        self.index.forget();
        self.members[place].as_mut().map(|(_, member)| member)
    }

    /// The members' ids, in order.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id> {
        self.members.iter().flatten().map(|&(key, _)| self.id(key))
    }

    /// Each member with its id and its place, which [`Group::at_place`] takes until the group changes.
    pub(crate) fn placed(&self) -> impl Iterator<Item = (usize, Id, &T)> + Clone {
        let entries = self.members.iter().enumerate();
        entries.filter_map(|(place, entry)| entry.as_ref().map(|(key, member)| (place, self.id(*key), member)))
    }

    pub(crate) fn at_place(&self, place: usize) -> (Id, &T) {
        let (key, member) = self.members[place].as_ref().expect("the place was that of a living member");
        (self.id(*key), member)
    }

    fn id(&self, key: DefaultKey) -> Id {
        Id { group: self.identity, key }
    }

    fn place(&self, id: Id) -> Option<usize> {
        if id.group != self.identity {
            return None;
        }
        self.places.get(id.key).copied()
    }

    fn push(&mut self, key: DefaultKey, member: T) {
        self.close_gaps_if_many();
        self.index.forget();
        self.places[key] = self.members.len();
        self.members.push(Some((key, member)));
    }

    fn remove_at(&mut self, place: usize) -> Option<T> {
        let (key, member) = self.members[place].take()?;
        self.index.forget();
        self.places.remove(key);
        for (_, keys) in &mut self.tags {
            keys.remove(key);
        }
        Some(member)
    }

    /// Waiting until half are gaps keeps the cost constant for each kill.
    fn close_gaps_if_many(&mut self) {
        if self.members.len() > 2 * self.places.len() {
            self.close_gaps();
        }
    }

    fn close_gaps(&mut self) {
        self.index.forget();
        self.members.retain(Option::is_some);
        for (place, (key, _)) in self.members.iter().flatten().enumerate() {
            self.places[*key] = place;
        }
    }
}

impl<T: Member> Group<T> {
    /// Calls every member's [`Member::update`]. Plain sprites move by their velocity and animate.
    pub fn update(&mut self, tick: &mut Tick) {
        for member in self.iter_mut() {
            member.update(tick);
        }
    }
}

const DEAD: &str = "this id's member was killed or is in another group; use `get` where that can happen";

impl<T> Index<Id> for Group<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, id: Id) -> &T {
        self.get(id).expect(DEAD)
    }
}

impl<T> IndexMut<Id> for Group<T> {
    #[track_caller]
    fn index_mut(&mut self, id: Id) -> &mut T {
        self.get_mut(id).expect(DEAD)
    }
}

impl<T> Extend<T> for Group<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, members: I) {
        for member in members {
            self.add(member);
        }
    }
}

impl<T> FromIterator<T> for Group<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        let mut group = Self::new();
        group.extend(members);
        group
    }
}
