//! What never changes while a game is played. Every copy of the game shares it.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::art::Art;
use super::reading::Presentation;
use super::searching::Target;
use super::sounds::Sounds;
use crate::kits::dialogue::Dialogue;
use crate::kits::stage::course::Course;
use crate::kits::stage::hero::Hero;
use crate::kits::stage::thing::Thing;
use crate::media::{Clip, Color, Sound};
use crate::things::light::Light;
use crate::things::{SolidId, World};
use crate::values::{Rect, Vec2};

/// A box that is this many pixels larger than a thing overlaps what only touches that.
pub(super) const REACH: Vec2 = Vec2::new(2.0, 2.0);

pub(super) struct Content {
    pub title: String,
    pub levels: Vec<GameLevel>,
    pub regions: Vec<Region>,
    /// The index of the level that the game starts in.
    pub start: usize,
    /// Whether it was told to start in a later level, or to play only one. Such a game has a save of its own.
    pub is_a_part: bool,
    /// Keys and doors know their colours by an index into these.
    pub colors: Vec<KeyColor>,
    /// How many things there are in all levels.
    pub marks: usize,
    pub checkpoints: usize,
    /// One tile or object of each secret.
    pub secrets: Vec<ThingId>,
    pub art: Art,
    pub sounds: Sounds,
    /// What is wrong with the maps, a line each.
    pub warnings: Vec<String>,
}

pub(super) struct GameLevel {
    pub name: String,
    pub number: u32,
    pub rect: Rect,
    pub region: usize,
    pub neighbours: Vec<usize>,
    pub course: Course,
    /// There is one for each of the course's things.
    pub pieces: Vec<Piece>,
    /// How many things the levels before it have.
    pub first_mark: usize,
    /// The indices of the things that are crates.
    pub crates: Vec<usize>,
    /// How many tiles its chasers see, at most. It is zero if there are none.
    pub farthest_sight: f64,
    /// A room that is only ever walked into has none.
    pub has_a_start: bool,
    /// How the player moves here.
    pub hero: Hero,
    pub presentation: Presentation,
    /// A level that is not dark has `None`.
    pub lamps: Option<Vec<Lamp>>,
    /// What a search heads for. They are found when one first asks.
    pub targets: OnceLock<Vec<Target>>,
    /// The open space that the map shows. It is found when the map is first drawn.
    pub hollows: OnceLock<Vec<Rect>>,
}

/// Levels that are joined at their edges, or one level by itself.
pub(super) struct Region {
    /// The terrain of them all, with every door shut.
    pub world: World,
    pub rect: Rect,
    pub levels: Vec<usize>,
    pub doors: Vec<(ThingId, SolidId)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ThingId {
    pub level: usize,
    pub index: usize,
}

/// The player's box, in a level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spot {
    pub level: usize,
    pub rect: Rect,
}

/// What a thing does, beyond what its role says.
pub(super) struct Piece {
    pub kind: Kind,
    /// The designer's own sound for it.
    pub sound: Option<Sound>,
}

pub(super) enum Kind {
    Plain,
    /// With the index of its colour.
    Key(usize),
    Door(Door),
    /// With the doors that it opens.
    Switch(Vec<ThingId>),
    Sign(String),
    /// A portal, or a goal that is not the end.
    Leads(Spot),
    Enemy(Enemy),
    Friend(Friend),
}

pub(super) struct Enemy {
    pub flies: bool,
    pub chase: Option<Chase>,
    /// How often it must be jumped on.
    pub hearts: u32,
    /// The doors that open when it is beaten.
    pub opens: Vec<ThingId>,
}

pub(super) struct Friend {
    pub name: String,
    pub says: Dialogue,
    pub portrait: Option<Clip>,
}

pub(super) struct Door {
    pub color: usize,
    pub solid: SolidId,
    /// Whether any key of the game fits it.
    pub has_a_key: bool,
}

/// What an enemy does once it sees the player.
#[derive(Clone, Copy)]
pub(super) struct Chase {
    /// In pixels a second. It is zero for one that only leaps or throws.
    pub speed: f64,
    pub flies: bool,
    /// How far it sees and how high it leaps, in tiles.
    pub sight: f64,
    pub leap: Option<f64>,
    /// The seconds from one throw to the next.
    pub throw: Option<f64>,
}

pub(super) struct KeyColor {
    pub name: String,
    pub tint: Color,
}

pub(super) struct Lamp {
    pub light: Light,
    pub has_art: bool,
}

impl Content {
    pub fn thing(&self, id: ThingId) -> &Thing {
        &self.levels[id.level].course.things[id.index]
    }

    pub fn piece(&self, id: ThingId) -> &Piece {
        &self.levels[id.level].pieces[id.index]
    }

    /// A door or a secret that is painted with several tiles is one thing. This gives all the tiles of one.
    pub fn parts_of(&self, id: ThingId) -> BTreeSet<ThingId> {
        let color_of = |id| if let Kind::Door(door) = &self.piece(id).kind { Some(door.color) } else { None };
        let is_alike = |other| {
            let thing = self.thing(other);
            thing.object.is_none() && thing.role == self.thing(id).role && color_of(other) == color_of(id)
        };
        let mut parts = BTreeSet::from([id]);
        let mut waiting = if is_alike(id) { vec![id] } else { Vec::new() };
        while let Some(part) = waiting.pop() {
            let around = self.thing(part).rect.inflated(REACH);
            for &level in std::iter::once(&part.level).chain(&self.levels[part.level].neighbours) {
                self.levels[level].course.index.near(around, |_, index| {
                    let other = ThingId { level, index: index as usize };
                    if is_alike(other) && self.thing(other).rect.overlaps(around) && parts.insert(other) {
                        waiting.push(other);
                    }
                });
            }
        }
        parts
    }

    /// Every thing in every level.
    pub fn ids(&self) -> impl Iterator<Item = ThingId> {
        let ids_in = |(level, it): (usize, &GameLevel)| (0..it.pieces.len()).map(move |index| ThingId { level, index });
        self.levels.iter().enumerate().flat_map(ids_in)
    }
}

impl Piece {
    pub fn chase(&self) -> Option<Chase> {
        if let Kind::Enemy(enemy) = &self.kind { enemy.chase } else { None }
    }

    /// The doors that a switch or an enemy opens.
    pub fn opens(&self) -> &[ThingId] {
        match &self.kind {
            Kind::Switch(doors) => doors,
            Kind::Enemy(enemy) => &enemy.opens,
            _ => &[],
        }
    }
}

impl KeyColor {
    /// That of a key or a door which has no colour.
    pub fn plain() -> Self {
        Self { name: "plain".to_owned(), tint: Color::hex(0xe3ab72) }
    }

    pub fn is_plain(&self) -> bool {
        self.name == Self::plain().name
    }
}
