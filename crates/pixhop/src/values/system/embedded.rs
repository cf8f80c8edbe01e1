//! Files that are held in memory, in front of those in a folder.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io;

use pixhop_formats::Files;

pub(crate) struct Embedded {
    pub files: BTreeMap<String, &'static [u8]>,
    pub behind: Option<Box<dyn Files>>,
}

impl Embedded {
    fn behind_for(&self, path: &str) -> Option<&dyn Files> {
        self.behind.as_deref().filter(|_| !self.files.contains_key(path))
    }

    fn names_in(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.files.keys().filter_map(move |path| path.strip_prefix(&prefix)?.split('/').next())
    }
}

impl Files for Embedded {
    fn read(&self, path: &str) -> io::Result<Cow<'static, [u8]>> {
        match self.behind_for(path) {
            Some(behind) => behind.read(path),
            None => self.files.get(path).map(|&bytes| bytes.into()).ok_or(io::ErrorKind::NotFound.into()),
        }
    }

    fn exists(&self, path: &str) -> bool {
        self.files.contains_key(path)
            || self.names_in(path).next().is_some()
            || self.behind.as_ref().is_some_and(|behind| behind.exists(path))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let behind = self.behind.iter().flat_map(|behind| behind.list(folder));
        let mut names = BTreeSet::new();
        names.extend(self.names_in(folder).map(str::to_owned).chain(behind));
        names.into_iter().collect()
    }

    fn version(&self, path: &str) -> Option<u128> {
        self.behind_for(path)?.version(path)
    }

    fn display(&self, path: &str) -> String {
        self.behind_for(path).map_or_else(|| path.to_owned(), |behind| behind.display(path))
    }
}
