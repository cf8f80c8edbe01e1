//! What each layer, tile and object of a map is for: as far as the map or a setting states it.

use std::collections::BTreeSet;

use pixhop_formats::map::Label;
use pixhop_formats::unknown_name;

use crate::things::{Layer, Level, Property};
use crate::values::{Error, Result, lower_case};

/// What something in a map is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Role {
    /// Ground and walls.
    Solid,
    /// A platform that is solid only from above.
    OneWay,
    /// Something to climb.
    Ladder,
    /// Deadly to touch.
    Hazard,
    /// Worth a point.
    Collectible,
    /// Throws the player up.
    Spring,
    /// Walks to and fro. Deadly, unless it is jumped on.
    Enemy,
    /// Where the player starts again, once touched.
    Checkpoint,
    /// The start.
    Player,
    /// Wins the level.
    Goal,
    /// A solid that goes `dx`, `dy` pixels and back at `speed` pixels a second.
    MovingPlatform,
    /// Only drawn.
    Decoration,
    /// Opens one door of its `color`. This role and those after it are only in a `MapGame`.
    Key,
    /// Solid until a key or a switch opens it.
    Door,
    /// Opens the doors that its property `opens` refers to.
    Switch,
    /// Shows its `text` while it is touched.
    Sign,
    /// Can be pushed and stood on.
    Crate,
    /// Leads to what its property `to` refers to.
    Portal,
    /// Gives one more heart.
    Heart,
    /// Gives a second jump in the air, for good.
    DoubleJump,
    /// Gives a jump off walls, for good.
    WallJump,
    /// Someone to talk to, who says what is in the property `says`.
    Friend,
    /// A false wall, which fades when the player walks into it.
    Secret,
}

/// Those of a stage.
pub(crate) const NAMES: [(Role, &str); 12] = [
    (Role::Decoration, "decoration"),
    (Role::Hazard, "hazard"),
    (Role::Enemy, "enemy"),
    (Role::Checkpoint, "checkpoint"),
    (Role::Ladder, "ladder"),
    (Role::OneWay, "one_way"),
    (Role::Spring, "spring"),
    (Role::Collectible, "collectible"),
    (Role::Goal, "goal"),
    (Role::Player, "player"),
    (Role::MovingPlatform, "moving_platform"),
    (Role::Solid, "solid"),
];

/// Those that a whole game adds.
pub(crate) const NAMES_IN_A_GAME: [(Role, &str); 11] = [
    (Role::Key, "key"),
    (Role::Door, "door"),
    (Role::Switch, "switch"),
    (Role::Sign, "sign"),
    (Role::Crate, "crate"),
    (Role::Portal, "portal"),
    (Role::Heart, "heart"),
    (Role::DoubleJump, "double_jump"),
    (Role::WallJump, "wall_jump"),
    (Role::Friend, "friend"),
    (Role::Secret, "secret"),
];

impl Role {
    /// Its name in maps and on the command line, such as `one_way`.
    pub fn name(self) -> &'static str {
        NAMES.iter().chain(&NAMES_IN_A_GAME).find(|&&(role, _)| role == self).map_or("", |(_, name)| name)
    }

    /// Whether bodies stand on it, run into it or climb it.
    pub(crate) fn is_terrain(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay | Self::Ladder)
    }

    /// Whether a thing of this role moves or vanishes, so that its layer cannot draw it.
    pub(crate) fn is_loose(self) -> bool {
        self.is_picked_up()
            || matches!(self, Self::Enemy | Self::Player | Self::MovingPlatform | Self::Friend)
            || matches!(self, Self::Door | Self::Switch | Self::Crate | Self::Secret)
    }

    pub(crate) fn is_picked_up(self) -> bool {
        matches!(self, Self::Collectible | Self::Key | Self::Heart | Self::DoubleJump | Self::WallJump)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::among(&NAMES, name)
    }

    pub(crate) fn among(roles: &[(Self, &str)], name: &str) -> Option<Self> {
        let wanted = letters(name);
        roles.iter().find(|(_, name)| letters(name) == wanted).map(|&(role, _)| role)
    }
}

/// A name in lower case and with nothing between its words, so that `One-Way` is the same as `one_way`.
fn letters(name: &str) -> String {
    lower_case(&name.replace([' ', '_', '-'], ""))
}

/// What a role rests on, from the surest to the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Basis {
    Stated,
    /// The role is guessed from the thing's own name, class or properties.
    OwnName,
    LayerName,
    /// The role rests on a name such as "Main", or on nothing but where the thing lies.
    Vague,
}

/// The role that a tile or an object has been given, and why.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Casting {
    pub role: Role,
    pub basis: Basis,
    /// The name that the role rests on.
    pub name: String,
}

impl Casting {
    pub fn new(role: Role, basis: Basis, name: &str) -> Self {
        Self { role, basis, name: name.to_owned() }
    }

    pub fn is_guess(&self) -> bool {
        self.basis != Basis::Stated
    }
}

/// The `--role` settings.
#[derive(Default)]
pub(crate) struct Roles<'a> {
    pub settings: Vec<(String, Role)>,
    /// Gives the roles that only a whole game knows.
    pub of_a_game: Option<&'a Caster<'a>>,
    /// The serial numbers of the lines that something follows, in order. They are scenery, whatever they are called.
    pub paths: Vec<u64>,
}

type Caster<'a> = dyn Fn(&Names) -> Option<Casting> + 'a;

impl Roles<'_> {
    /// Each setting is `NAME=ROLE`, with a name that is in one of the levels and a role that is among `known`.
    pub fn new<'a>(settings: impl Iterator<Item = &'a str>, levels: &[&Level], known: &[(Role, &str)]) -> Result<Self> {
        let mut roles = Self::default();
        for setting in settings {
            let parsed =
                parse_setting(setting, levels, known).map_err(|error| error.at(format_args!("--role {setting}")))?;
            roles.settings.push(parsed);
        }
        Ok(roles)
    }

    /// The role that the last setting for this name gives it.
    fn chosen_for(&self, name: &str) -> Option<Role> {
        let (_, role) = self.settings.iter().rfind(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(*role)
    }

    /// The role that a setting or its own class, name or properties state, as for a tile's collision shape.
    pub fn stated_by(&self, label: &Label) -> Option<Casting> {
        let names = names(label);
        first(&names, Basis::Stated, |name| self.chosen_for(name)).or_else(|| first(&names, Basis::Stated, Role::named))
    }

    /// The role that a setting gives to an object or a tile, by any of its names.
    pub fn chosen(&self, names: &Names) -> Option<Casting> {
        let all = [&names.own[..], &[names.tile_class, names.image], &names.layer].concat();
        first(&all, Basis::Stated, |name| self.chosen_for(name)).or_else(|| self.of_a_game?(names))
    }
}

/// All that an object or a tile in a layer is called.
pub(crate) struct Names<'a> {
    pub label: &'a Label,
    pub is_tile: bool,
    pub own: Vec<&'a str>,
    pub tile_class: &'a str,
    /// The name of its tile's image, which is only ever a hint.
    pub image: &'a str,
    pub layer: Vec<&'a str>,
}

impl<'a> Names<'a> {
    pub fn of_tile(tile: &'a Label, layer: &'a Layer) -> Self {
        let mut names = Self::of_object(tile, Some(tile), layer);
        names.own.retain(|&name| name != tile.name);
        names.is_tile = true;
        names
    }

    pub fn of_object(label: &'a Label, tile: Option<&'a Label>, layer: &'a Layer) -> Self {
        Self {
            label,
            is_tile: false,
            own: names(label),
            tile_class: tile.map_or("", |tile| &tile.class),
            image: tile.map_or("", |tile| &tile.name),
            layer: names_of_layer(layer),
        }
    }

    /// The role that one of them spells out.
    pub fn stated(&self) -> Option<Casting> {
        first(&[&self.own[..], &[self.tile_class], &self.layer].concat(), Basis::Stated, Role::named)
    }
}

fn parse_setting(setting: &str, levels: &[&Level], roles: &[(Role, &str)]) -> Result<(String, Role)> {
    let Some((name, role_name)) = setting.rsplit_once('=') else {
        return Err(Error::new("expected NAME=ROLE, as in --role Ground=solid"));
    };
    let Some(role) = Role::among(roles, role_name) else {
        return Err(unknown_name("role", role_name, roles.iter().map(|(_, name)| name)));
    };
    let mut known = BTreeSet::new();
    for level in levels {
        known.extend(names_in_level(level));
    }
    if !known.iter().any(|known| known.eq_ignore_ascii_case(name.trim())) {
        return Err(unknown_name("layer, class or object", name, known));
    }
    Ok((name.trim().to_owned(), role))
}

/// The role of the first name that has one.
pub(crate) fn first(names: &[&str], basis: Basis, role_of: impl Fn(&str) -> Option<Role>) -> Option<Casting> {
    for &name in names {
        if let Some(role) = role_of(name) {
            return Some(Casting::new(role, basis, name));
        }
    }
    None
}

/// All that something is called: its class, its `role` or `type`, each of its flags that is true, and its name.
pub(crate) fn names(label: &Label) -> Vec<&str> {
    let mut names = vec![label.class.as_str()];
    for (name, value) in label.properties.iter() {
        let is_kind = name.eq_ignore_ascii_case("role") || name.eq_ignore_ascii_case("type");
        if is_kind && let Property::Text(text) = value {
            names.push(text);
        }
    }
    for (name, _) in label.properties.iter() {
        if label.properties.flag(name) == Some(true) {
            names.push(name);
        }
    }
    names.push(&label.name);
    names.retain(|name| !name.is_empty());
    names
}

/// A layer's own names, and then those of the groups that it is in.
pub(crate) fn names_of_layer(layer: &Layer) -> Vec<&str> {
    let mut all = names(&layer.data.label);
    for group in &layer.data.groups {
        all.extend(names(group));
    }
    all
}

pub(crate) fn names_in_level(level: &Level) -> BTreeSet<&str> {
    let mut all = BTreeSet::new();
    for layer in level.layers() {
        all.extend(names_of_layer(layer));
    }
    // Every layer holds all the kinds of tile in the level, so one layer is enough.
    if let Some(layer) = level.layers().first() {
        for tile in layer.tiles.iter() {
            all.extend(names(&tile.label));
            for shape in tile.shapes() {
                all.extend(names(&shape.data.label));
            }
        }
    }
    for object in level.objects() {
        all.extend(names(&object.data.label));
    }
    all
}
