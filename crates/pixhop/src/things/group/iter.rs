//! Lets `for` loop over a group.

use std::iter::Flatten;
use std::slice;

use slotmap::DefaultKey;

use super::Group;

type Entry<T> = (DefaultKey, T);

/// A group's members, from [`Group::iter`] or a `for` loop.
pub struct Iter<'a, T>(Flatten<slice::Iter<'a, Option<Entry<T>>>>);

/// A group's members to change, from [`Group::iter_mut`] or a `for` loop.
pub struct IterMut<'a, T>(Flatten<slice::IterMut<'a, Option<Entry<T>>>>);

impl<T> Group<T> {
    /// The members, in order.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter(self.members.iter().flatten())
    }

    /// The members to change, in order.
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        self.index.forget();
        IterMut(self.members.iter_mut().flatten())
    }
}

macro_rules! iterator {
    ($name:ident, $method:ident, $($mutable:ident)?) => {
        impl<'a, T> Iterator for $name<'a, T> {
            type Item = &'a $($mutable)? T;

            #[inline]
            fn next(&mut self) -> Option<Self::Item> {
                self.0.next().map(|(_, member)| member)
            }
        }

        impl<T> DoubleEndedIterator for $name<'_, T> {
            fn next_back(&mut self) -> Option<Self::Item> {
                self.0.next_back().map(|(_, member)| member)
            }
        }

        impl<'a, T> IntoIterator for &'a $($mutable)? Group<T> {
            type Item = &'a $($mutable)? T;
            type IntoIter = $name<'a, T>;

            fn into_iter(self) -> Self::IntoIter {
                self.$method()
            }
        }
    };
}

iterator!(Iter, iter,);
iterator!(IterMut, iter_mut, mut);

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
