//! The custom values of levels and entities.

use super::{Ldtk, name};
use crate::document::{Node, Value};
use crate::files;
use crate::map::{Properties, Property};

impl Ldtk<'_, '_> {
    /// The fields of a level or an entity. Its tags are true flags.
    pub(super) fn fields(&self, node: &Node) -> Properties {
        let is_today = !self.reader.is_first_release;
        let mut entries = Vec::new();
        for field in node.nodes(&["fieldInstances"]) {
            if let Some(mut value) = field.get("__value").and_then(|value| Property::from_value(value, is_today)) {
                if is_today {
                    self.complete(&mut value, &field.word("__type"));
                }
                entries.push((name(field).to_owned(), value));
            }
        }
        for tag in node.items("__tags") {
            if let Value::Text(tag) = tag {
                entries.push((tag.clone(), Property::Flag(true)));
            }
        }
        Properties::new(entries)
    }

    /// Makes a file's path one that can be loaded, and gives a reference the name of the level that it leads to.
    fn complete(&self, value: &mut Property, kind: &str) {
        match value {
            Property::List(items) => {
                for item in items {
                    self.complete(item, kind);
                }
            }
            Property::Text(file) if matches!(kind, "filepath" | "array<filepath>") => {
                *file = files::resolve(self.path, file);
            }
            Property::Group(reference) => {
                if let Some(level) = reference.text("levelIid").and_then(|iid| self.levels.name_for(iid)) {
                    let named = Properties::new(vec![("level".to_owned(), Property::Text(level))]);
                    *reference = std::mem::take(reference).over(&named);
                }
            }
            _ => {}
        }
    }
}
