//! Follows what a property refers to: an object, a level or a map file.

use std::collections::{BTreeSet, HashMap};

use pixhop_formats::{stem, unknown_name};

use super::source::Source;
use crate::kits::stage::Role;
use crate::kits::stage::course::Course;
use crate::kits::stage::thing::Thing;
use crate::things::{Object, Properties, Property};
use crate::values::{Error, Result, lower_case};

/// A goal or a portal says where it leads with either of these.
pub(super) const WAYS_ON: [&str; 2] = ["to", "next"];

/// An editor gives a property that is not filled in an empty text, an empty list, or the object 0.
pub(super) fn is_given(value: &Property) -> bool {
    match value {
        Property::Text(text) => !text.trim().is_empty(),
        Property::Number(number) => *number != 0.0,
        Property::List(items) => items.iter().any(is_given),
        Property::Nothing => false,
        _ => true,
    }
}

pub(super) fn way_on(properties: &Properties) -> Option<&Property> {
    WAYS_ON.into_iter().find_map(|name| properties.get(name).filter(|value| is_given(value)))
}

/// A level, and an object in it unless its start is meant.
pub(super) struct Target {
    pub level: usize,
    pub object: Option<Object>,
}

/// What has a reference. It never means itself, so two portals may share a name and refer to each other by it.
#[derive(Clone, Copy)]
pub(super) struct Asker {
    level: usize,
    serial: Option<u64>,
}

impl Asker {
    pub fn of(level: usize, thing: &Thing) -> Self {
        Self { level, serial: thing.object.as_ref().map(|object| object.serial) }
    }

    fn is(self, level: usize, object: &Object) -> bool {
        self.level == level && self.serial == Some(object.serial)
    }
}

pub(super) struct Links<'a> {
    sources: &'a [Source],
    /// For each level, its objects by their ids, their iids and their names in lower case.
    objects: Vec<HashMap<String, Vec<&'a Object>>>,
    /// Whether one level is played by itself, so that nothing leads out of it.
    pub is_alone: bool,
}

impl<'a> Links<'a> {
    pub fn new(sources: &'a [Source], is_alone: bool) -> Self {
        let mut objects = Vec::new();
        for source in sources {
            let mut by_name: HashMap<String, Vec<&Object>> = HashMap::new();
            for object in source.level.objects() {
                let names =
                    BTreeSet::from([object.id().to_string(), lower_case(object.iid()), lower_case(object.name())]);
                for name in names.into_iter().filter(|name| !name.is_empty()) {
                    by_name.entry(name).or_default().push(object);
                }
            }
            objects.push(by_name);
        }
        Self { sources, objects, is_alone }
    }

    /// The levels that some goal or portal leads to the start of.
    pub fn entered_levels(&self, courses: &[Course]) -> BTreeSet<usize> {
        let mut entered = BTreeSet::new();
        for (level, course) in courses.iter().enumerate() {
            for thing in course.things.iter().filter(|thing| matches!(thing.role, Role::Goal | Role::Portal)) {
                if let Ok(Some(Target { level, object: None })) = self.destination(level, thing) {
                    entered.insert(level);
                }
            }
        }
        entered
    }

    /// Where a goal or a portal of this level leads, if it is meant to lead anywhere.
    pub fn destination(&self, level: usize, thing: &Thing) -> Result<Option<Target>> {
        let source = &self.sources[level];
        let mut reference = way_on(&thing.properties);
        if thing.role == Role::Goal {
            if self.is_alone {
                return Ok(None);
            }
            reference = reference.or(source.level.properties().get("next").filter(|value| is_given(value)));
            let name = match reference {
                None if source.has_a_next => return Ok(Some(Target { level: level + 1, object: None })),
                Some(Property::Text(text)) => text.trim().to_owned(),
                Some(Property::Number(number)) => number.to_string(),
                _ => String::new(),
            };
            // For a goal, a level comes before an object of the same name, and a number is that of a level.
            if let Some(level) = self.level_called(level, &name) {
                return Ok(Some(Target { level, object: None }));
            }
            if let Ok(number) = name.parse::<f64>() {
                let numbered = self.sources.iter().position(|other| f64::from(other.number) == number);
                let level = numbered.ok_or_else(|| Error::new(format!("there is no level {number}")))?;
                return Ok(Some(Target { level, object: None }));
            }
        }
        let Some(reference) = reference else { return Ok(None) };
        Ok(self.follow(Asker::of(level, thing), reference)?.into_iter().next())
    }

    /// All that a property refers to.
    pub fn follow(&self, asker: Asker, reference: &Property) -> Result<Vec<Target>> {
        match reference {
            Property::List(items) => {
                let mut targets = Vec::new();
                for item in items.iter().filter(|item| is_given(item)) {
                    targets.extend(self.follow(asker, item)?);
                }
                Ok(targets)
            }
            Property::Number(id) => {
                let found = self.objects_called(asker, asker.level, &id.to_string());
                found.ok_or_else(|| Error::new(format!("no other object has the id {id}")))
            }
            Property::Group(parts) => {
                let found = self.anywhere(asker, parts.text("entityIid").unwrap_or_default());
                found.ok_or_else(|| Error::new("the entity that it refers to is gone, or is itself"))
            }
            Property::Text(text) => self.follow_text(asker, text.trim()),
            _ => Err(Error::new("it must be an object or a name")),
        }
    }

    fn follow_text(&self, asker: Asker, text: &str) -> Result<Vec<Target>> {
        let whole_level = || Some(vec![Target { level: self.level_called(asker.level, text)?, object: None }]);
        let nearby = self.objects_called(asker, asker.level, text);
        if let Some(targets) = nearby.or_else(whole_level).or_else(|| self.anywhere(asker, text)) {
            return Ok(targets);
        }
        // A level is named after its file. That may be a room of a world, or any level that something else leads to.
        let room_of_file = |file: &str| self.level_called(asker.level, stem(file.trim()));
        if let Some((room, name)) = text.rsplit_once(':')
            && let Some(room) = self.level_called(asker.level, room.trim()).or_else(|| room_of_file(room))
        {
            let names = self.names_of_objects(asker, room);
            return self
                .objects_called(asker, room, name.trim())
                .ok_or_else(|| unknown_name("object", name.trim(), names));
        }
        if let Some((_, error)) = self.sources[asker.level].lost_files.iter().find(|(file, _)| text.starts_with(file)) {
            return Err(error.clone());
        }
        let mut names = self.names_of_objects(asker, asker.level);
        names.extend(self.sources.iter().map(|source| source.name.as_str()));
        Err(unknown_name("other object or level", text, names))
    }

    fn names_of_objects(&self, asker: Asker, level: usize) -> BTreeSet<&str> {
        let others = self.sources[level].level.objects().filter(|object| !asker.is(level, object));
        others.map(Object::name).filter(|name| !name.is_empty()).collect()
    }

    fn objects_called(&self, asker: Asker, level: usize, name: &str) -> Option<Vec<Target>> {
        let others = self.objects[level].get(&lower_case(name))?.iter().filter(|object| !asker.is(level, object));
        let targets: Vec<Target> = others.map(|&object| Target { level, object: Some(object.clone()) }).collect();
        if targets.is_empty() { None } else { Some(targets) }
    }

    /// The objects of this name in the asker's level, or else in the first that has any. A number means nothing in another level.
    fn anywhere(&self, asker: Asker, name: &str) -> Option<Vec<Target>> {
        let is_a_number = name.bytes().all(|byte| byte.is_ascii_digit());
        let others = (0..self.sources.len()).filter(|_| !is_a_number);
        std::iter::once(asker.level).chain(others).find_map(|level| self.objects_called(asker, level, name))
    }

    /// The level that the one at `from` means by a file or a name. It looks in its own world and its own project first.
    fn level_called(&self, from: usize, name: &str) -> Option<usize> {
        let source = &self.sources[from];
        if let Some(&(_, level)) = source.files.iter().find(|(text, _)| text == name) {
            return Some(level);
        }
        let [_, full_name] = &source.other_names;
        let world = full_name.split('/').next().unwrap_or_default();
        // LDtk's names have no spaces.
        let joined = name.replace(' ', "_");
        [&format!("{world}/{joined}"), name, &joined].into_iter().find_map(|name| {
            let mut levels = (source.first_of_file..self.sources.len()).chain(0..source.first_of_file);
            levels.find(|&index| self.sources[index].is_called(name))
        })
    }
}
