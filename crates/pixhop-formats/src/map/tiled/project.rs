//! The classes in a `.tiled-project`. A map holds only the values that differ from theirs, and does not name its project.

use std::collections::HashMap;

use super::labels::Labels;
use crate::document::{self, Node};
use crate::map::{Label, Map, Properties};
use crate::{Error, Reader, Result, files};

/// The project is looked for beside the map, and in this many folders above it.
const MOST_FOLDERS_UP: usize = 4;
/// A class can have a member of another class, whose defaults are filled in to this depth.
const DEEPEST_CLASS: usize = 4;

#[derive(Default)]
pub(super) struct Classes(HashMap<String, Class>);

#[derive(Default)]
struct Class {
    defaults: Properties,
    /// The type of each member, and its class if it has one.
    types: HashMap<String, (String, String)>,
}

impl Classes {
    /// Those of the project that is nearest to the map at `path`. A map is still worth having if they cannot be read.
    pub fn near(reader: &mut Reader, path: &str) -> Self {
        let mut classes = Self::default();
        if !reader.is_first_release
            && let Some(project) = find_project(reader, path)
            && let Err(error) = classes.add_project(reader, &project)
        {
            reader.warn(path, format_args!("the defaults of its classes are left out: {error}"));
        }
        classes
    }

    fn add_project(&mut self, reader: &mut Reader, path: &str) -> Result<()> {
        reader.open(path, |reader, bytes, path| {
            let root = document::parse(bytes)?.root;
            let classes: Vec<&Node> =
                root.nodes(&["propertyTypes"]).filter(|node| node.word("type") == "class").collect();
            // A member's class may come later in the file, so each pass fills in one level more.
            for _ in 0..DEEPEST_CLASS {
                self.add(path, &classes)?;
            }
            // Before Tiled 1.9 the classes of objects were in a file of their own.
            if let Some(file) = root.text("objectTypesFile") {
                let file = reader.locate(path, file)?;
                reader.open(&file, |_, bytes, path| {
                    let root = document::parse(bytes)?.root;
                    self.add(path, &root.nodes(&["objecttype"]).collect::<Vec<_>>())
                })?;
            }
            Ok(())
        })
    }

    fn add(&mut self, path: &str, nodes: &[&Node]) -> Result<()> {
        let labels = Labels { path, classes: self, is_first_release: false };
        let mut classes = Vec::new();
        for node in nodes {
            let name = node.text("name").unwrap_or("");
            let mut entries = Vec::new();
            let mut types = HashMap::new();
            for member in node.nodes(&["members", "property"]) {
                let in_class = |error: Error| error.at(format_args!("class {name:?}"));
                let (member_name, value) = labels.entry(member).map_err(in_class)?;
                let own_class = member.text("propertyType").unwrap_or("").to_owned();
                types.insert(member_name.clone(), (member.word("type"), own_class));
                entries.push((member_name, value));
            }
            if !name.is_empty() {
                classes.push((name.to_owned(), Class { defaults: Properties::new(entries), types }));
            }
        }
        self.0.extend(classes);
        Ok(())
    }

    /// A member's type and class. Both are empty if the member is unknown.
    pub fn type_of_member(&self, class: &str, member: &str) -> (&str, &str) {
        match self.0.get(class).and_then(|class| class.types.get(member)) {
            Some((kind, own_class)) => (kind, own_class),
            None => ("", ""),
        }
    }

    /// `properties`, with the defaults of a class behind them.
    pub fn behind(&self, properties: Properties, class: &str) -> Properties {
        match self.0.get(class) {
            Some(class) => properties.over(&class.defaults),
            None => properties,
        }
    }

    /// Gives everything in a map the defaults of its class. They come last, behind those of a template or a tile.
    pub fn fill_in(&self, map: &mut Map) {
        let fill = |label: &mut Label| {
            label.properties = self.behind(std::mem::take(&mut label.properties), &label.class);
        };
        fill(&mut map.label);
        for tile in &mut map.tiles {
            fill(&mut tile.label);
            for shape in &mut tile.shapes {
                fill(&mut shape.label);
            }
        }
        for layer in &mut map.layers {
            fill(&mut layer.label);
            for group in &mut layer.groups {
                fill(group);
            }
            for object in &mut layer.objects {
                fill(&mut object.label);
            }
        }
    }
}

fn find_project(reader: &mut Reader, path: &str) -> Option<String> {
    for steps in 0..=MOST_FOLDERS_UP {
        let up = "../".repeat(steps);
        let folder = files::resolve(path, &format!("{up}."));
        let mut names = reader.list(&folder);
        names.retain(|name| !name.starts_with('.') && name.to_ascii_lowercase().ends_with(".tiled-project"));
        if let [first, second, ..] = &names[..] {
            reader.warn(path, format_args!("its project could be {first} or {second}; using the classes of {first}"));
        }
        if let Some(name) = names.first() {
            return Some(files::resolve(path, &format!("{up}{name}")));
        }
    }
    None
}
