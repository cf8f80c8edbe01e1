//! Follows what a property refers to: an object, a level or a map file.

use std::collections::{BTreeSet, HashMap};

use pixhop_formats::{stem, unknown_name};

use super::gathering::{FileLink, Source};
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

pub(super) struct Links<'a> {
    sources: &'a [Source],
    /// For each level, its objects by their ids, their iids and their names in lower case.
    objects: Vec<HashMap<String, Vec<&'a Object>>>,
    /// How sure each level's surest mark of a start is, if it has one. Lower is surer.
    starts: Vec<Option<u8>>,
    /// Whether one level is played by itself, so that nothing leads out of it.
    pub is_alone: bool,
}

impl<'a> Links<'a> {
    pub fn new(sources: &'a [Source], courses: &[Course], is_alone: bool) -> Self {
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
        let surest_start = |course: &Course| {
            course.things.iter().filter(|thing| thing.role == Role::Player).map(|thing| thing.basis as u8).min()
        };
        Self { sources, objects, starts: courses.iter().map(surest_start).collect(), is_alone }
    }

    /// Where a project or a world begins, given its first level: in the one that marks the player's start.
    pub fn way_into(&self, first: usize) -> usize {
        if self.sources[first].has_a_next {
            return first;
        }
        let levels = (first..self.sources.len()).take_while(|&index| self.sources[index].first_of_file == first);
        levels.filter_map(|index| Some((self.starts[index]?, index))).min().map_or(first, |(_, index)| index)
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
            if reference.is_none() && source.has_a_next {
                return Ok(Some(Target { level: level + 1, object: None }));
            }
            // In a goal, a level comes before an object of the same name.
            if let Some(Property::Text(name)) = reference
                && let Some(level) = self.level_called(level, name.trim())
            {
                return Ok(Some(Target { level, object: None }));
            }
        }
        let Some(reference) = reference else { return Ok(None) };
        let is_itself = |target: &Target| {
            target.level == level
                && target.object.as_ref().map(|it| it.serial) == thing.object.as_ref().map(|it| it.serial)
        };
        // Two portals may share a name, and so refer to each other.
        let mut targets = self.follow(level, reference)?;
        if targets.len() > 1 {
            targets.retain(|target| !is_itself(target));
        }
        Ok(targets.into_iter().next())
    }

    /// All that a property of something in this level refers to.
    pub fn follow(&self, level: usize, reference: &Property) -> Result<Vec<Target>> {
        match reference {
            Property::List(items) => {
                let mut targets = Vec::new();
                for item in items.iter().filter(|item| is_given(item)) {
                    targets.extend(self.follow(level, item)?);
                }
                Ok(targets)
            }
            Property::Number(id) => {
                let found = self.objects_called(level, &id.to_string());
                found.ok_or_else(|| Error::new(format!("no object has the id {id}")))
            }
            Property::Group(parts) => {
                let iid = parts.text("entityIid").unwrap_or_default();
                let level = parts.text("level").and_then(|name| self.level_called(level, name)).unwrap_or(level);
                let found = self.objects_called(level, iid).or_else(|| self.anywhere(iid));
                found.ok_or_else(|| Error::new("the entity that it refers to is gone"))
            }
            Property::Text(text) => self.follow_text(level, text.trim()),
            _ => Err(Error::new("it must be an object or a name")),
        }
    }

    fn follow_text(&self, level: usize, text: &str) -> Result<Vec<Target>> {
        let whole_level = || Some(vec![Target { level: self.level_called(level, text)?, object: None }]);
        if let Some(targets) = self.objects_called(level, text).or_else(whole_level).or_else(|| self.anywhere(text)) {
            return Ok(targets);
        }
        if text.contains(',') {
            let names = text.split(',').map(|name| Property::Text(name.to_owned()));
            return self.follow(level, &Property::List(names.collect()));
        }
        if let Some((room, name)) = text.rsplit_once(':')
            && let Some(room) = self.level_called(level, room.trim())
        {
            let names: BTreeSet<&str> = self.names_of_objects(room).collect();
            return self.objects_called(room, name.trim()).ok_or_else(|| unknown_name("object", name.trim(), names));
        }
        if stem(text) != text {
            return Err(Error::new(format!("there is no map file {text:?}")));
        }
        let mut names: BTreeSet<&str> = self.names_of_objects(level).collect();
        names.extend(self.sources.iter().map(|source| source.name.as_str()));
        Err(unknown_name("object or level", text, names))
    }

    fn names_of_objects(&self, level: usize) -> impl Iterator<Item = &str> {
        self.sources[level].level.objects().map(Object::name).filter(|name| !name.is_empty())
    }

    fn objects_called(&self, level: usize, name: &str) -> Option<Vec<Target>> {
        let objects = self.objects[level].get(&lower_case(name))?;
        Some(objects.iter().map(|&object| Target { level, object: Some(object.clone()) }).collect())
    }

    /// The objects of this name in the first level that has any. A number means nothing outside its own level.
    fn anywhere(&self, name: &str) -> Option<Vec<Target>> {
        let is_a_number = name.bytes().all(|byte| byte.is_ascii_digit());
        (0..self.sources.len()).filter(|_| !is_a_number).find_map(|level| self.objects_called(level, name))
    }

    /// The level that the one at `from` means: by a file, or by a name, which is looked for in its own project first.
    fn level_called(&self, from: usize, name: &str) -> Option<usize> {
        let source = &self.sources[from];
        match source.files.iter().find(|(text, _)| text == name) {
            Some(&(_, FileLink::Level(level))) => return Some(level),
            Some(&(_, FileLink::Several(first))) => return Some(self.way_into(first)),
            None => {}
        }
        let is_so_called = |&index: &usize| {
            let own = self.sources[index].name.split('#').next().unwrap_or_default();
            own.eq_ignore_ascii_case(name) || own.eq_ignore_ascii_case(&name.replace(' ', "_"))
        };
        (source.first_of_file..self.sources.len()).chain(0..source.first_of_file).find(is_so_called)
    }
}
