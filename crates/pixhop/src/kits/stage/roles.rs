//! What each layer, tile and object of a map is for: as stated, or as guessed from its name.

use std::collections::BTreeSet;

use pixhop_formats::map::Label;
use pixhop_formats::unknown_name;

use crate::things::{Layer, Level, Property};
use crate::values::{Error, Result};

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
}

/// What a role is called.
struct Naming {
    role: Role,
    name: &'static str,
    /// The words that suggest the role, with spaces between them.
    hints: &'static str,
}

/// Of two roles that fit a name the earlier wins, so that "enemy spawn" is an enemy and "background walls" is
/// decoration.
const ROLES: [Naming; 12] = [
    Naming {
        role: Role::Decoration,
        name: "decoration",
        hints: "background backdrop bg back foreground fg front above overlay deco decor \
                decoration decal detail parallax shadow shading sky camera",
    },
    Naming {
        role: Role::Hazard,
        name: "hazard",
        hints: "hazard spike lava water acid danger death deadly dead lethal kill killzone trap saw thorn donttouch",
    },
    Naming { role: Role::Enemy, name: "enemy", hints: "enemy enemie mob monster slime" },
    Naming { role: Role::Checkpoint, name: "checkpoint", hints: "checkpoint savepoint" },
    Naming { role: Role::Ladder, name: "ladder", hints: "ladder climb climbable" },
    Naming { role: Role::OneWay, name: "one_way", hints: "oneway jumpthrough jumpthru passthrough semisolid" },
    Naming { role: Role::Spring, name: "spring", hints: "spring springboard trampoline bouncer jumppad" },
    Naming {
        role: Role::Collectible,
        name: "collectible",
        hints: "collectible collectable coin gem diamond pickup item fruit star treasure",
    },
    Naming { role: Role::Goal, name: "goal", hints: "goal exit door end flag finish destination portal" },
    Naming { role: Role::Player, name: "player", hints: "player hero spawn spawnpoint playerstart start" },
    Naming { role: Role::MovingPlatform, name: "moving_platform", hints: "" },
    Naming {
        role: Role::Solid,
        name: "solid",
        hints: "solid platform ground floor terrain collision collider collide collidable block blocker wall \
                obstacle border crate",
    },
];

/// Names for the main layer, whose tiles are solid only if nothing says better where the walls are.
const VAGUE: [&str; 4] = ["world", "level", "main", "map"];

/// Words that say nothing about what something is for. "Boxe" is what is left of "boxes" without its s.
const EMPTY_WORDS: [&str; 8] = ["layer", "tile", "tilemap", "object", "box", "boxe", "shape", "rect"];
const FLOOR_WORDS: [&str; 4] = ["ground", "floor", "terrain", "platform"];

impl Role {
    /// Its name in maps and on the command line, such as `one_way`.
    pub fn name(self) -> &'static str {
        ROLES.iter().find(|naming| naming.role == self).map_or("", |naming| naming.name)
    }

    /// Whether bodies stand on it, run into it or climb it.
    pub(super) fn is_terrain(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay | Self::Ladder)
    }

    /// Whether a thing of this role moves or vanishes, so that its layer cannot draw it.
    pub(super) fn is_loose(self) -> bool {
        matches!(self, Self::Collectible | Self::Enemy | Self::Player | Self::MovingPlatform)
    }

    fn named(name: &str) -> Option<Self> {
        let wanted = letters(name);
        ROLES.iter().find(|naming| letters(naming.name) == wanted).map(|naming| naming.role)
    }

    fn suggested_by(name: &str) -> Option<Self> {
        let words = words(name);
        // Words are tried joined too, so that "save point" fits "savepoint".
        let mut joined: Vec<String> = words.windows(2).map(|pair| pair.concat()).collect();
        joined.push(words.concat());
        for naming in &ROLES {
            let is_hint = |word: &String| naming.hints.split_whitespace().any(|hint| hint == word);
            // "Platform locations" are not platforms, but "moving platforms" are.
            let has_hint =
                if naming.role == Role::Solid { words.last().is_some_and(is_hint) } else { words.iter().any(is_hint) };
            if has_hint || joined.iter().any(is_hint) {
                return Some(naming.role);
            }
        }
        None
    }
}

/// A name in lower case and with nothing between its words, so that `One-Way` is the same as `one_way`.
fn letters(name: &str) -> String {
    name.chars().filter(|letter| !" _-".contains(*letter)).flat_map(char::to_lowercase).collect()
}

/// The words of `mainPlayer` or `Wall_Tiles 2`, in lower case and singular, less those that say nothing.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut before = ' ';
    for letter in name.chars() {
        if before.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        if letter.is_alphabetic() {
            spaced.extend(letter.to_lowercase());
        } else if letter != '\'' {
            spaced.push(' ');
        }
        before = letter;
    }
    let mut words = Vec::new();
    for word in spaced.split_whitespace() {
        let singular = word.strip_suffix('s').unwrap_or(word);
        if !EMPTY_WORDS.contains(&singular) {
            words.push(singular.to_owned());
        }
    }
    words
}

fn ends_with_one_of(name: &str, endings: &[&str]) -> bool {
    words(name).last().is_some_and(|word| endings.contains(&word.as_str()))
}

/// Whether a name is for something that is walked on when it is seen from above.
pub(super) fn is_about_floors(name: &str) -> bool {
    ends_with_one_of(name, &FLOOR_WORDS)
}

pub(super) fn is_about_collision(name: &str) -> bool {
    words(name).iter().any(|word| word.starts_with("colli") || word == "solid")
}

/// What a role rests on, from the surest to the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Basis {
    Stated,
    /// The role is guessed from the thing's own name, class or properties.
    OwnName,
    LayerName,
    VagueLayerName,
}

/// The role that a tile or an object has been given, and why.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Casting {
    pub role: Role,
    pub basis: Basis,
    /// The name that the role rests on.
    pub name: String,
}

/// The `--role` settings.
#[derive(Default)]
pub(super) struct Roles {
    settings: Vec<(String, Role)>,
}

impl Roles {
    /// Each setting is `NAME=ROLE`, and its name must be in the level.
    pub fn new<'a>(settings: impl Iterator<Item = &'a str>, level: &Level) -> Result<Self> {
        let mut roles = Self::default();
        for setting in settings {
            let parsed = parse_setting(setting, level).map_err(|error| error.at(format_args!("--role {setting}")))?;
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

    /// The role of an object or a tile in a layer. The name of its `tile` is that of an image, and only a hint.
    pub fn cast(&self, own: &Label, is_tile: bool, tile: Option<&Label>, layer: &Layer) -> Option<Casting> {
        let image = tile.map_or("", |tile| &tile.name);
        let tile_class = tile.map_or("", |tile| &tile.class);
        let layer_names = names_of_layer(layer);
        let mut own_names = names(own);
        if is_tile {
            own_names.retain(|&name| name != own.name);
        }

        let all_names = [&own_names[..], &[tile_class, image], &layer_names].concat();
        if let Some(chosen) = first(&all_names, Basis::Stated, |name| self.chosen_for(name)) {
            return Some(chosen);
        }
        let is_allowed = |cast: &Casting| cast.role != Role::Solid || !says_not_solid(own);
        let all_but_the_image = [&own_names[..], &[tile_class], &layer_names].concat();
        if let Some(stated) = first(&all_but_the_image, Basis::Stated, Role::named)
            && is_allowed(&stated)
        {
            return Some(stated);
        }
        guess(&own_names, image, &layer_names, is_tile).filter(is_allowed)
    }
}

fn parse_setting(setting: &str, level: &Level) -> Result<(String, Role)> {
    let Some((name, role_name)) = setting.rsplit_once('=') else {
        return Err(Error::new("expected NAME=ROLE, as in --role Ground=solid"));
    };
    let Some(role) = Role::named(role_name) else {
        return Err(unknown_name("role", role_name, ROLES.map(|naming| naming.name)));
    };
    let known = names_in_level(level);
    if !known.iter().any(|known| known.eq_ignore_ascii_case(name.trim())) {
        return Err(unknown_name("layer, class or object", name, known));
    }
    Ok((name.trim().to_owned(), role))
}

/// Guesses a role from a thing's own names, or else from its image's, or else from its layer's.
fn guess(own_names: &[&str], image: &str, layer_names: &[&str], is_tile: bool) -> Option<Casting> {
    let by_layer = guess_by_layer(layer_names);
    let layer_role = by_layer.as_ref().map(|cast| cast.role);
    if let Some(by_own) = guess_by_own_names(own_names, is_tile) {
        let is_believed = if by_own.role == Role::Solid {
            matches!(layer_role, None | Some(Role::Solid))
        } else {
            // Scenery is often made of the same tiles as the ground, properties and all.
            !(is_tile && layer_role == Some(Role::Decoration))
        };
        if is_believed {
            return Some(by_own);
        }
    }
    if let Some(by_image) = first(&[image], Basis::OwnName, Role::suggested_by) {
        let is_believed = match layer_role {
            None | Some(Role::Player) => by_image.role != Role::Solid,
            Some(Role::Solid) => matches!(by_image.role, Role::Hazard | Role::Ladder),
            Some(_) => false,
        };
        if is_believed {
            return Some(by_image);
        }
    }
    by_layer
}

fn guess_by_layer(layer_names: &[&str]) -> Option<Casting> {
    if let Some(cast) = first(layer_names, Basis::LayerName, Role::suggested_by) {
        return Some(cast);
    }
    let &name = layer_names.iter().find(|name| ends_with_one_of(name, &VAGUE))?;
    Some(Casting { role: Role::Solid, basis: Basis::VagueLayerName, name: name.to_owned() })
}

/// Where the names suggest several roles, the one that is earliest in [`ROLES`] wins.
fn guess_by_own_names(own_names: &[&str], is_tile: bool) -> Option<Casting> {
    for naming in &ROLES {
        for &name in own_names {
            let is_platform_tile = is_tile && name.eq_ignore_ascii_case("platform");
            let role = if is_platform_tile { Some(Role::OneWay) } else { Role::suggested_by(name) };
            if role == Some(naming.role) {
                return Some(Casting { role: naming.role, basis: Basis::OwnName, name: name.to_owned() });
            }
        }
    }
    None
}

/// The role of the first name that has one.
fn first(names: &[&str], basis: Basis, role_of: impl Fn(&str) -> Option<Role>) -> Option<Casting> {
    for &name in names {
        if let Some(role) = role_of(name) {
            return Some(Casting { role, basis, name: name.to_owned() });
        }
    }
    None
}

/// Whether a property such as `collides` is set to false.
fn says_not_solid(label: &Label) -> bool {
    label.properties.iter().any(|(name, _)| label.properties.flag(name) == Some(false) && is_about_collision(name))
}

/// All that something is called: its class, its `role` or `type`, each of its flags that is true, and its name.
fn names(label: &Label) -> Vec<&str> {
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
fn names_of_layer(layer: &Layer) -> Vec<&str> {
    let mut all = names(&layer.data.label);
    for group in &layer.data.groups {
        all.extend(names(group));
    }
    all
}

fn names_in_level(level: &Level) -> BTreeSet<&str> {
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
