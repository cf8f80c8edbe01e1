//! Files that are held in memory, in front of those in a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use pixhop_formats::Files;

pub(crate) struct Embedded {
    pub files: BTreeMap<String, &'static [u8]>,
    pub behind: Box<dyn Files>,
}

impl Embedded {
    fn names_in(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.files.keys().filter_map(move |path| path.strip_prefix(&prefix)?.split('/').next())
    }
}

impl Files for Embedded {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.files.get(path).map_or_else(|| self.behind.read(path), |bytes| Ok(bytes.to_vec()))
    }

    fn exists(&self, path: &str) -> bool {
        self.files.contains_key(path) || self.names_in(path).next().is_some() || self.behind.exists(path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let names: BTreeSet<_> = self.names_in(folder).map(str::to_owned).chain(self.behind.list(folder)).collect();
        names.into_iter().collect()
    }

    fn version(&self, path: &str) -> Option<u128> {
        if self.files.contains_key(path) { None } else { self.behind.version(path) }
    }

    fn display(&self, path: &str) -> String {
        if self.files.contains_key(path) { path.to_owned() } else { self.behind.display(path) }
    }
}
