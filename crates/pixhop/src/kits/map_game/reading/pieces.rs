//! Works out what each thing does, from its properties: which key fits a door, what a switch opens, where a portal leads.

use std::collections::{BTreeSet, HashMap};

use super::colors::color_of;
use super::enemies;
use super::links::{Asker, Links, Target, is_given, way_on};
use super::notes::Notes;
use super::source::Source;
use crate::kits::dialogue::Dialogue;
use crate::kits::map_game::content::{Door, Friend, KeyColor, Kind, Piece, Region, Spot, ThingId};
use crate::kits::stage::course::Course;
use crate::kits::stage::standing::on_whole_pixels;
use crate::kits::stage::thing::Thing;
use crate::kits::stage::trial::Fault;
use crate::kits::stage::{Role, hints};
use crate::media::{Assets, Clip};
use crate::things::{Property, Solid};
use crate::values::{Anchor, Rect, Result};

/// The rest of a longer text on a sign is left out.
const LONGEST_TEXT: usize = 600;
const LAST_LATIN_LETTER: char = '\u{24f}';
const ACTIONS: [&str; 6] = ["left", "right", "up", "down", "jump", "pause"];
/// A player who would arrive in a wall is moved up to this many tiles to get free.
const TILES_NUDGED: f64 = 2.0;

/// Gives a piece for each thing of each level, and all the colours of keys. It adds the doors to the regions.
pub(super) fn of_things(
    assets: &mut Assets,
    sources: &[Source],
    courses: &[Course],
    links: &Links,
    has_a_start: &[bool],
    regions: &mut [Region],
    notes: &mut Notes,
) -> (Vec<Vec<Piece>>, Vec<KeyColor>) {
    let mut doors = HashMap::new();
    for (level, course) in courses.iter().enumerate() {
        for (index, thing) in course.things.iter().enumerate() {
            if let (Role::Door, Some(object)) = (thing.role, &thing.object) {
                doors.insert((level, object.serial), ThingId { level, index });
            }
        }
    }
    let colors = vec![KeyColor::plain()];
    let mut maker = Maker {
        assets,
        sources,
        courses,
        links,
        has_a_start,
        regions,
        notes,
        doors,
        colors,
        arrivals: BTreeSet::new(),
    };
    let mut all = Vec::new();
    for (level, course) in courses.iter().enumerate() {
        all.push((0..course.things.len()).map(|index| maker.piece(ThingId { level, index })).collect());
    }
    maker.match_doors_with_keys(&mut all);
    maker.look_for_loose_ends();
    (all, maker.colors)
}

struct Maker<'a> {
    assets: &'a mut Assets,
    sources: &'a [Source],
    courses: &'a [Course],
    links: &'a Links<'a>,
    has_a_start: &'a [bool],
    regions: &'a mut [Region],
    notes: &'a mut Notes,
    /// The doors that are objects, by their levels and serial numbers.
    doors: HashMap<(usize, u64), ThingId>,
    colors: Vec<KeyColor>,
    /// The objects that something leads to, in the same way.
    arrivals: BTreeSet<(usize, u64)>,
}

impl<'a> Maker<'a> {
    fn thing(&self, id: ThingId) -> &'a Thing {
        &self.courses[id.level].things[id.index]
    }

    fn warn(&mut self, id: ThingId, message: impl std::fmt::Display) {
        let thing = self.thing(id);
        self.notes.warn_at(&self.sources[id.level], thing.role.name(), thing.rect, message);
    }

    fn piece(&mut self, id: ThingId) -> Piece {
        let thing = self.thing(id);
        let kind = match thing.role {
            Role::Key => Kind::Key(self.color(thing)),
            Role::Door => self.door(id),
            Role::Switch => Kind::Switch(self.opened_by(id)),
            Role::Sign => self.sign(id),
            Role::Goal | Role::Portal => self.destination(id).map_or(Kind::Plain, Kind::Leads),
            Role::Enemy => self.enemy(id),
            Role::Friend => self.friend(id),
            _ => Kind::Plain,
        };
        Piece { kind, sound: self.file(id, "sound", Assets::sound) }
    }

    /// Loads the file that one of a thing's properties names.
    fn file<T>(&mut self, id: ThingId, name: &str, load: fn(&mut Assets, &str) -> Result<T>) -> Option<T> {
        let text = self.thing(id).properties.text(name).filter(|text| !text.trim().is_empty())?;
        let source = &self.sources[id.level];
        let loaded = source.find_file(self.assets, text).and_then(|path| load(self.assets, &path));
        loaded
            .inspect_err(|error| self.notes.warn(source, format_args!("the property {name:?} is left out: {error}")))
            .ok()
    }

    fn enemy(&mut self, id: ThingId) -> Kind {
        let thing = self.thing(id);
        let mut faults = Vec::new();
        let mut enemy = enemies::read(thing, &self.courses[id.level].level, &mut faults);
        for fault in faults {
            self.warn(id, fault);
        }
        let guards_a_door = thing.properties.get("opens").is_some_and(is_given);
        if guards_a_door && self.courses[id.level].is_top_down {
            self.warn(id, "opens nothing, because an enemy cannot be beaten in a game that is seen from above");
        } else if guards_a_door {
            enemy.opens = self.opened_by(id);
        }
        Kind::Enemy(enemy)
    }

    fn friend(&mut self, id: ThingId) -> Kind {
        let thing = self.thing(id);
        let Some(text) = thing.properties.text("says").filter(|text| !text.trim().is_empty()) else {
            self.warn(id, "says nothing; give it the property \"says\"");
            return Kind::Plain;
        };
        let says = match Dialogue::new(text) {
            Ok(says) => says,
            Err(error) => {
                self.warn(id, format_args!("says nothing, because of a mistake in \"says\": {error}"));
                return Kind::Plain;
            }
        };
        let portrait = self.file(id, "portrait", Assets::image).map(Clip::from);
        Kind::Friend(Friend {
            name: thing.object.as_ref().map_or("", |object| object.name()).trim().to_owned(),
            says,
            portrait: portrait.or(thing.sprite.as_ref().map(|sprite| sprite.clip)),
        })
    }

    /// The index of a thing's colour. That of no colour is 0.
    fn color(&mut self, thing: &Thing) -> usize {
        let Some(color) = color_of(&thing.properties) else { return 0 };
        self.colors.iter().position(|known| known.name == color.name).unwrap_or_else(|| {
            self.colors.push(color);
            self.colors.len() - 1
        })
    }

    fn door(&mut self, id: ThingId) -> Kind {
        let thing = self.thing(id);
        let region = &mut self.regions[self.sources[id.level].region];
        let solid = region.world.add(Solid::block(thing.rect));
        region.doors.push((id, solid));
        Kind::Door(Door { color: self.color(thing), solid, has_a_key: false })
    }

    fn sign(&mut self, id: ThingId) -> Kind {
        let thing = self.thing(id);
        let text = match thing.properties.get("text") {
            Some(Property::Text(text)) => text.trim().replace("\r\n", "\n").replace('\t', " "),
            Some(Property::Number(number)) => number.to_string(),
            _ => String::new(),
        };
        let is_drawn_text = thing.object.as_ref().is_some_and(|object| object.data.text.is_some());
        if text.is_empty() && !is_drawn_text && thing.object.is_some() {
            self.warn(id, "says nothing; give it the property \"text\"");
        } else if text.chars().count() > LONGEST_TEXT {
            self.warn(id, format_args!("shows only the first {LONGEST_TEXT} letters of its text"));
        }
        if let Some(letter) = text.chars().find(|&letter| letter.is_alphabetic() && letter > LAST_LATIN_LETTER) {
            self.warn(id, format_args!("cannot show {letter:?}, because the font has only Latin letters"));
        }
        for action in ACTIONS.map(|action| format!("{{{action}}}")) {
            if text.to_ascii_lowercase().contains(&action) && !text.contains(&action) {
                self.warn(id, format_args!("names a button with capitals; did you mean {action}?"));
            }
        }
        Kind::Sign(text.chars().take(LONGEST_TEXT).collect())
    }

    fn opened_by(&mut self, id: ThingId) -> Vec<ThingId> {
        let Some(opens) = self.thing(id).properties.get("opens").filter(|value| is_given(value)) else {
            self.warn(id, "opens nothing; give it the property \"opens\", which refers to a door");
            return Vec::new();
        };
        // One reference that is wrong should not spoil the others.
        let references: Vec<Property> = match opens {
            Property::List(items) => items.clone(),
            Property::Text(names) => names.split(',').map(|name| Property::Text(name.trim().to_owned())).collect(),
            _ => vec![opens.clone()],
        };
        let mut doors = Vec::new();
        for reference in references.iter().filter(|reference| is_given(reference)) {
            let mut found = self.doors_in_layer(id.level, reference);
            match self.links.follow(Asker::of(id.level, self.thing(id)), reference) {
                Ok(targets) => {
                    let door_of = |target: &Target| self.doors.get(&(target.level, target.object.as_ref()?.serial));
                    found.extend(targets.iter().filter_map(door_of));
                    if found.is_empty() {
                        self.warn(
                            id,
                            "refers in \"opens\" to something that is not a door; give that the class \"door\"",
                        );
                    }
                }
                Err(_) if self.links.is_alone || !found.is_empty() => {}
                Err(error) => self.warn(id, format_args!("has a property \"opens\" that leads nowhere: {error}")),
            }
            doors.extend(found);
        }
        doors
    }

    /// A door that is painted with tiles has no name but its layer's.
    fn doors_in_layer(&self, level: usize, reference: &Property) -> Vec<ThingId> {
        let Property::Text(name) = reference else { return Vec::new() };
        let course = &self.courses[level];
        let is_in_it = |thing: &Thing| course.level.layers()[thing.layer].name().eq_ignore_ascii_case(name);
        let doors = course.things.iter().enumerate().filter(|(_, thing)| thing.role == Role::Door && is_in_it(thing));
        doors.map(|(index, _)| ThingId { level, index }).collect()
    }

    fn destination(&mut self, id: ThingId) -> Option<Spot> {
        let thing = self.thing(id);
        let target = match self.links.destination(id.level, thing) {
            Ok(target) => target?,
            Err(_) if self.links.is_alone => return None,
            Err(error) => {
                let name = if thing.role == Role::Goal {
                    "\"next\" that leads nowhere, so it ends the game"
                } else {
                    "\"to\" that leads nowhere"
                };
                self.warn(id, format_args!("has a property {name}: {error}"));
                return None;
            }
        };
        let course = &self.courses[target.level];
        let Some(object) = target.object else {
            return if self.has_a_start[target.level] {
                Some(Spot { level: target.level, rect: course.start.rect })
            } else {
                None
            };
        };
        self.arrivals.insert((target.level, object.serial));
        let feet = object.rect().point(Anchor::BOTTOM);
        let rect = on_whole_pixels(Rect::anchored(Anchor::BOTTOM, feet, course.start.rect.size()));
        let rect = course.nudged(rect, course.level.tile_size().y * TILES_NUDGED).unwrap_or(rect);
        let may_fall_into_a_room = !self.sources[target.level].neighbours.is_empty();
        match course.try_start(rect) {
            Ok(Some(Fault::OverNothing)) if may_fall_into_a_room => {}
            Ok(Some(_)) => self.warn(id, "leads to a place where the player dies at once"),
            _ => {}
        }
        Some(Spot { level: target.level, rect })
    }

    /// Warns of a portal that is neither a way in nor a way out, and of a `next` with no goal to take it.
    fn look_for_loose_ends(&mut self) {
        for (level, (source, course)) in self.sources.iter().zip(self.courses).enumerate() {
            for (index, thing) in course.things.iter().enumerate() {
                let is_arrived_at =
                    thing.object.as_ref().is_none_or(|object| self.arrivals.contains(&(level, object.serial)));
                if thing.role == Role::Portal
                    && way_on(&thing.properties).is_none()
                    && !is_arrived_at
                    && !self.links.is_alone
                {
                    self.warn(ThingId { level, index }, "leads nowhere; give it the property \"to\"");
                }
            }
            let has_a_way_out = course.things.iter().any(|thing| matches!(thing.role, Role::Goal | Role::Portal));
            if (source.has("next") || source.has_a_next) && source.neighbours.is_empty() && !has_a_way_out {
                let hint = hints::add(&source.level, Role::Goal);
                self.notes
                    .warn(source, format_args!("it has no goal, so the level after it cannot be reached; {hint}"));
            }
        }
    }

    fn match_doors_with_keys(&mut self, all: &mut [Vec<Piece>]) {
        let mut colors_of_keys = BTreeSet::new();
        let mut switched = BTreeSet::new();
        for piece in all.iter().flatten() {
            if let Kind::Key(color) = piece.kind {
                colors_of_keys.insert(color);
            }
            switched.extend(piece.opens().iter().copied());
        }
        // A door of many tiles gets one warning.
        let mut layers_told = BTreeSet::new();
        for (level, pieces) in all.iter_mut().enumerate() {
            for (index, piece) in pieces.iter_mut().enumerate() {
                let Kind::Door(door) = &mut piece.kind else { continue };
                let id = ThingId { level, index };
                door.has_a_key = colors_of_keys.contains(&door.color);
                let thing = self.thing(id);
                let is_stuck = !door.has_a_key && !switched.contains(&id);
                if is_stuck && (thing.object.is_some() || layers_told.insert((level, thing.layer, door.color))) {
                    let names: Vec<&str> =
                        colors_of_keys.iter().map(|&color| self.colors[color].name.as_str()).collect();
                    let keys =
                        if names.is_empty() { String::new() } else { format!("; the keys are: {}", names.join(", ")) };
                    let color = self.colors[door.color].name.clone();
                    let place = if self.links.is_alone { " in this level" } else { "" };
                    self.warn(id, format_args!("never opens: it has no key and no switch{place}. It is {color}{keys}"));
                }
            }
        }
    }
}
