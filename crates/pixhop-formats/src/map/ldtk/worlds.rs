//! The levels of a project: their names, and where each is in its world.

use std::collections::HashMap;

use super::name;
use crate::document::Node;
use crate::map::Place;
use crate::{Result, unknown_name};

/// No more of a project's levels than this are listed by name.
const MOST_SIBLINGS: usize = 1000;

struct Entry<'a> {
    /// The project itself, if it has no worlds.
    world: &'a Node,
    level: &'a Node,
}

impl Entry<'_> {
    fn full_name(&self) -> String {
        format!("{}/{}", name(self.world), name(self.level))
    }

    fn is_called(&self, wanted: &str) -> bool {
        name(self.level).eq_ignore_ascii_case(wanted) || self.full_name().eq_ignore_ascii_case(wanted)
    }
}

pub(in crate::map) struct Levels<'a> {
    entries: Vec<Entry<'a>>,
    by_iid: HashMap<&'a str, usize>,
    /// How many levels have each name.
    uses: HashMap<&'a str, usize>,
}

impl<'a> Levels<'a> {
    /// A project keeps its levels either in itself or in worlds.
    pub fn of(root: &'a Node) -> Self {
        let mut levels = Self { entries: Vec::new(), by_iid: HashMap::new(), uses: HashMap::new() };
        for world in std::iter::once(root).chain(root.nodes(&["worlds"])) {
            for level in world.nodes(&["levels"]) {
                if let Some(iid) = level.text("iid") {
                    levels.by_iid.insert(iid, levels.entries.len());
                }
                *levels.uses.entry(name(level)).or_insert(0) += 1;
                levels.entries.push(Entry { world, level });
            }
        }
        levels
    }

    /// The index of the level with this name or iid, or else of the first.
    pub fn find(&self, wanted: Option<&str>) -> Result<usize> {
        let found = self.entries.iter().position(|entry| wanted.is_none_or(|wanted| entry.is_called(wanted)));
        let wanted = wanted.unwrap_or("");
        found.or(self.by_iid.get(wanted).copied()).ok_or_else(|| unknown_name("level", wanted, self.names()))
    }

    pub fn node(&self, index: usize) -> &'a Node {
        self.entries[index].level
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// The index of the first level in the same world as this one.
    pub fn first_of_its_world(&self, index: usize) -> usize {
        let world = self.entries[index].world;
        self.entries.iter().position(|entry| std::ptr::eq(entry.world, world)).unwrap_or(index)
    }

    pub fn is_in_a_line(&self, index: usize) -> bool {
        !matches!(self.entries[index].world.word("worldLayout").as_str(), "free" | "gridvania")
    }

    pub fn other_names(&self, index: usize) -> [String; 2] {
        let entry = &self.entries[index];
        [entry.level.text("iid").unwrap_or_default().to_owned(), entry.full_name()]
    }

    pub fn name_at(&self, index: usize) -> String {
        self.name_of(&self.entries[index])
    }

    pub fn names(&self) -> Vec<String> {
        self.entries.iter().take(MOST_SIBLINGS).map(|entry| self.name_of(entry)).collect()
    }

    pub fn name_for(&self, iid: &str) -> Option<String> {
        Some(self.name_of(&self.entries[*self.by_iid.get(iid)?]))
    }

    /// A level whose name is also in another world is named with its world.
    fn name_of(&self, entry: &Entry) -> String {
        if self.uses[name(entry.level)] > 1 { entry.full_name() } else { name(entry.level).to_owned() }
    }

    pub fn place(&self, index: usize) -> Result<Place> {
        let Entry { world, level } = self.entries[index];
        let mut neighbours = Vec::new();
        for neighbour in level.nodes(&["__neighbours"]) {
            let iid = neighbour.text("levelIid").unwrap_or("");
            // Before LDtk 1.0 a neighbour was given by a number.
            let has_its_uid = |entry: &&Entry| entry.level.whole("uid") == neighbour.whole("levelUid");
            let name = match neighbour.get("levelUid") {
                Some(_) => self.entries.iter().take(MOST_SIBLINGS).find(has_its_uid).map(|entry| self.name_of(entry)),
                None => self.name_for(iid),
            };
            neighbours.push((name.unwrap_or_else(|| iid.to_owned()), way(&neighbour.word("dir"))));
        }
        // A world that is one row or one column gives no places, and its levels lie end to end.
        let mut sizes_before = [0.0; 2];
        for entry in self.entries[..index].iter().filter(|entry| std::ptr::eq(entry.world, world)) {
            sizes_before[0] += entry.level.number_or("pxWid", 0.0)?;
            sizes_before[1] += entry.level.number_or("pxHei", 0.0)?;
        }
        let position = match world.word("worldLayout").as_str() {
            "linearhorizontal" => [sizes_before[0], 0.0],
            "linearvertical" => [0.0, sizes_before[1]],
            _ => level.pair(["worldX", "worldY"], 0.0)?,
        };
        Ok(Place { position, depth: level.number_or("worldDepth", 0.0)? as i32, neighbours })
    }
}

/// A compass point such as `ne` as steps in x and y. A level above, below or over this one has neither.
fn way(letters: &str) -> [f64; 2] {
    let step = |back, forward| f64::from(i8::from(letters.contains(forward)) - i8::from(letters.contains(back)));
    [step('w', 'e'), step('n', 's')]
}
