//! One member in several groups: named subsets, which the dead leave by themselves.

use slotmap::{DefaultKey, SecondaryMap};

use super::{Group, Id};

/// The members of a group that have one tag, from [`Group::tagged`]. It can be drawn like a group.
pub struct Tagged<'a, T> {
    pub(crate) group: &'a Group<T>,
    keys: Option<&'a SecondaryMap<DefaultKey, ()>>,
}

impl<T> Group<T> {
    /// Puts a living member in the subset called `tag`. A member can have any number of tags.
    pub fn tag(&mut self, id: Id, tag: &str) {
        if self.contains(id) {
            self.keys_mut(tag).insert(id.key, ());
        }
    }

    /// Makes a member the only one with this tag, such as the selected one.
    pub fn tag_only(&mut self, id: Id, tag: &str) {
        self.keys_mut(tag).clear();
        self.tag(id, tag);
    }

    /// Takes a member out of one subset, and leaves it alive.
    pub fn untag(&mut self, id: Id, tag: &str) {
        if self.contains(id) {
            self.keys_mut(tag).remove(id.key);
        }
    }

    /// The members that have this tag.
    pub fn tagged(&self, tag: &str) -> Tagged<'_, T> {
        Tagged { group: self, keys: self.tags.iter().find(|(name, _)| **name == *tag).map(|(_, keys)| keys) }
    }

    /// The members that have this tag, to change, in the group's order.
    pub fn tagged_mut(&mut self, tag: &str) -> impl Iterator<Item = &mut T> {
        self.index.forget();
        let keys = self.tags.iter().find(|(name, _)| **name == *tag).map(|(_, keys)| keys);
        let members = self.members.iter_mut().flatten();
        members.filter(move |(key, _)| keys.is_some_and(|keys| keys.contains_key(*key))).map(|(_, member)| member)
    }

    /// The tags that a member has.
    pub fn tags(&self, id: Id) -> impl Iterator<Item = &str> {
        self.tags.iter().map(|(tag, _)| &**tag).filter(move |tag| self.tagged(tag).contains(id))
    }

    fn keys_mut(&mut self, tag: &str) -> &mut SecondaryMap<DefaultKey, ()> {
        let index = match self.tags.iter().position(|(name, _)| **name == *tag) {
            Some(index) => index,
            None => {
                self.tags.push((tag.into(), SecondaryMap::new()));
                self.tags.len() - 1
            }
        };
        let (_, keys) = &mut self.tags[index];
        keys
    }
}

impl<'a, T> Tagged<'a, T> {
    /// How many members have the tag.
    pub fn len(&self) -> usize {
        self.keys.map_or(0, SecondaryMap::len)
    }

    /// Whether no member has the tag.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether this member is alive and has the tag.
    pub fn contains(&self, id: Id) -> bool {
        id.group == self.group.identity && self.keys.is_some_and(|keys| keys.contains_key(id.key))
    }

    /// Their ids, in the group's order.
    pub fn ids(self) -> impl Iterator<Item = Id> + use<'a, T> {
        self.group.ids().filter(move |&id| self.contains(id))
    }

    /// The members, in the group's order.
    pub fn iter(self) -> impl Iterator<Item = &'a T> + use<'a, T> {
        self.group.placed().filter(move |&(_, id, _)| self.contains(id)).map(|(.., member)| member)
    }
}
