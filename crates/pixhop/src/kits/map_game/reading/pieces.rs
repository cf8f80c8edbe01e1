//! Works out what each thing does, from its properties: which key fits a door, what a switch opens, where a portal leads.

use std::collections::{BTreeSet, HashMap};

use super::gathering::Source;
use super::links::{Links, Target, is_given};
use super::notes::Notes;
use super::tracks::{is_set, speed_of};
use crate::kits::map_game::content::{Chase, Door, KeyColor, Kind, Piece, Region, Spot, ThingId};
use crate::kits::stage::Role;
use crate::kits::stage::course::Course;
use crate::kits::stage::standing::on_whole_pixels;
use crate::kits::stage::thing::Thing;
use crate::media::{Assets, Color, Sound};
use crate::things::{Properties, Property, Solid};
use crate::values::{Anchor, Rect, lower_case};

/// The colours that have names: each as an editor's colour picker gives it, and as it is drawn.
const COLORS: [(&str, u32, u32); 14] = [
    ("red", 0xff0000, 0xf2604c),
    ("green", 0x00ff00, 0x7cd44f),
    ("blue", 0x0000ff, 0x58a8f8),
    ("yellow", 0xffff00, 0xffe045),
    ("purple", 0x800080, 0xb480f0),
    ("orange", 0xffa500, 0xff9a3c),
    ("pink", 0xffc0cb, 0xffa0c8),
    ("cyan", 0x00ffff, 0x6fe6dc),
    ("brown", 0xa52a2a, 0xb07850),
    ("gold", 0xffd700, 0xffcf45),
    ("silver", 0xc0c0c0, 0xd8dce8),
    ("white", 0xffffff, 0xffffff),
    ("gray", 0x808080, 0xa0a0a0),
    ("black", 0x000000, 0x585060),
];
/// The rest of a longer text on a sign is left out.
const LONGEST_TEXT: usize = 600;
/// A player who would arrive in a wall is moved up to this many tiles to get free.
const TILES_NUDGED: f64 = 2.0;

/// The colour that a key, a door or a lamp has. Any word will do for one that has no paint.
pub(super) fn color_of(properties: &Properties) -> Option<KeyColor> {
    let property = ["color", "colour"].into_iter().find(|name| properties.get(name).is_some_and(is_given))?;
    let name = match properties.get(property)? {
        Property::Text(text) => lower_case(text.trim()).replace("grey", "gray"),
        Property::Number(number) => number.to_string(),
        _ => return None,
    };
    let picked = properties.color(property).map(|color| Color { a: u8::MAX, ..color });
    for (known, pure, drawn) in COLORS {
        if name == known || picked == Some(Color::hex(pure)) {
            return Some(KeyColor { name: known.to_owned(), tint: Color::hex(drawn) });
        }
    }
    match picked {
        Some(tint @ Color { r, g, b, .. }) => Some(KeyColor { name: format!("#{r:02x}{g:02x}{b:02x}"), tint }),
        None if name == "none" => None,
        None => Some(KeyColor { name, tint: Color::WHITE }),
    }
}

/// Gives a piece for each thing of each level, and all the colours of keys. It adds the doors to the regions.
pub(super) fn of_things(
    assets: &mut Assets,
    sources: &[Source],
    courses: &[Course],
    links: &Links,
    can_be_started: &[bool],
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
    let mut maker = Maker { assets, sources, courses, links, can_be_started, regions, notes, doors, colors };
    let mut all = Vec::new();
    for (level, course) in courses.iter().enumerate() {
        all.push((0..course.things.len()).map(|index| maker.piece(ThingId { level, index })).collect());
    }
    maker.match_doors_with_keys(&mut all);
    (all, maker.colors)
}

struct Maker<'a> {
    assets: &'a mut Assets,
    sources: &'a [Source],
    courses: &'a [Course],
    links: &'a Links<'a>,
    can_be_started: &'a [bool],
    regions: &'a mut [Region],
    notes: &'a mut Notes,
    /// The doors that are objects, by their levels and serial numbers.
    doors: HashMap<(usize, u64), ThingId>,
    colors: Vec<KeyColor>,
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
            Role::Enemy => {
                let speed = speed_of(thing, &self.courses[id.level].level);
                let flies = is_set(thing, "fly");
                Kind::Enemy { flies, chase: if is_set(thing, "chase") { Some(Chase { speed, flies }) } else { None } }
            }
            _ => Kind::Plain,
        };
        Piece { kind, sound: self.sound(id) }
    }

    fn sound(&mut self, id: ThingId) -> Option<Sound> {
        let text = self.thing(id).properties.text("sound").filter(|text| !text.trim().is_empty())?;
        let source = &self.sources[id.level];
        let sound = source.find_file(self.assets, text).and_then(|path| self.assets.sound(&path));
        sound
            .inspect_err(|error| self.notes.warn(source, format_args!("the property \"sound\" is left out: {error}")))
            .ok()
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
        Kind::Sign(text.chars().take(LONGEST_TEXT).collect())
    }

    fn opened_by(&mut self, id: ThingId) -> Vec<ThingId> {
        let Some(opens) = self.thing(id).properties.get("opens").filter(|value| is_given(value)) else {
            self.warn(id, "opens nothing; give it the property \"opens\", which refers to a door");
            return Vec::new();
        };
        // One reference that is wrong should not spoil the others.
        let references = if let Property::List(items) = opens { &items[..] } else { std::slice::from_ref(opens) };
        let mut doors = Vec::new();
        for reference in references.iter().filter(|reference| is_given(reference)) {
            match self.links.follow(id.level, reference) {
                Ok(targets) => {
                    let before = doors.len();
                    let door_of = |target: &Target| self.doors.get(&(target.level, target.object.as_ref()?.serial));
                    doors.extend(targets.iter().filter_map(door_of));
                    if doors.len() == before {
                        self.warn(
                            id,
                            "refers in \"opens\" to something that is not a door; give that the class \"door\"",
                        );
                    }
                }
                Err(_) if self.links.is_alone => {}
                Err(error) => self.warn(id, format_args!("has a property \"opens\" that leads nowhere: {error}")),
            }
        }
        doors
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
            return if self.can_be_started[target.level] {
                Some(Spot { level: target.level, rect: course.start.rect })
            } else {
                None
            };
        };
        let rect = on_whole_pixels(Rect::anchored(
            Anchor::BOTTOM,
            object.rect().point(Anchor::BOTTOM),
            course.start.rect.size(),
        ));
        let free = course.nudged(rect, course.level.tile_size().y * TILES_NUDGED);
        if free.is_none() {
            self.warn(id, "leads into a wall or a hazard");
        }
        Some(Spot { level: target.level, rect: free.unwrap_or(rect) })
    }

    fn match_doors_with_keys(&mut self, all: &mut [Vec<Piece>]) {
        let mut colors_of_keys = BTreeSet::new();
        let mut switched = BTreeSet::new();
        for piece in all.iter().flatten() {
            match &piece.kind {
                Kind::Key(color) => drop(colors_of_keys.insert(*color)),
                Kind::Switch(doors) => switched.extend(doors.iter().copied()),
                _ => {}
            }
        }
        for (level, pieces) in all.iter_mut().enumerate() {
            for (index, piece) in pieces.iter_mut().enumerate() {
                let Kind::Door(door) = &mut piece.kind else { continue };
                let id = ThingId { level, index };
                door.has_a_key = colors_of_keys.contains(&door.color);
                if !door.has_a_key && !switched.contains(&id) {
                    let names: Vec<&str> =
                        colors_of_keys.iter().map(|&color| self.colors[color].name.as_str()).collect();
                    let keys =
                        if names.is_empty() { String::new() } else { format!("; the keys are: {}", names.join(", ")) };
                    let color = self.colors[door.color].name.clone();
                    self.warn(id, format_args!("never opens: it has no key and no switch. It is {color}{keys}"));
                }
            }
        }
    }
}
