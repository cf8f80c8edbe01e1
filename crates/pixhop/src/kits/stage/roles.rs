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

/// Each role's name, and the words that suggest it. Of two that fit a name the earlier wins, so that "enemy spawn" is
/// an enemy and "background walls" is decoration.
const ROLES: [(Role, &str, &str); 12] = [
    (
        Role::Decoration,
        "decoration",
        "background backdrop bg back foreground fg front above overlay deco decor \
         decoration decal detail parallax shadow shading sky camera",
    ),
    (
        Role::Hazard,
        "hazard",
        "hazard spike lava water acid danger death deadly dead lethal kill killzone trap saw thorn donttouch",
    ),
    (Role::Enemy, "enemy", "enemy enemie mob monster slime"),
    (Role::Checkpoint, "checkpoint", "checkpoint savepoint"),
    (Role::Ladder, "ladder", "ladder climb climbable"),
    (Role::OneWay, "one_way", "oneway jumpthrough jumpthru passthrough semisolid"),
    (Role::Spring, "spring", "spring springboard trampoline bouncer jumppad"),
    (Role::Collectible, "collectible", "collectible collectable coin gem diamond pickup item fruit star treasure"),
    (Role::Goal, "goal", "goal exit door end flag finish destination portal"),
    (Role::Player, "player", "player hero spawn spawnpoint playerstart start"),
    (Role::MovingPlatform, "moving_platform", ""),
    (
        Role::Solid,
        "solid",
        "solid platform ground floor terrain collision collider collide collidable block blocker wall obstacle border crate",
    ),
];

/// Names for the main layer, whose tiles are solid only if nothing says better where the walls are.
const VAGUE: [&str; 4] = ["world", "level", "main", "map"];

impl Role {
    /// Its name in maps and on the command line, such as `one_way`.
    pub fn name(self) -> &'static str {
        ROLES.iter().find(|(role, ..)| *role == self).map_or("", |(_, name, _)| name)
    }

    fn named(name: &str) -> Option<Self> {
        let letters = |name: &'_ str| {
            name.chars().filter(|letter| !" _-".contains(*letter)).flat_map(char::to_lowercase).collect::<String>()
        };
        ROLES.iter().find(|(_, known, _)| letters(known) == letters(name)).map(|&(role, ..)| role)
    }

    fn suggested_by(name: &str) -> Option<Self> {
        let words = words(name);
        let pairs: Vec<String> = words.windows(2).map(|pair| pair.concat()).chain([words.concat()]).collect();
        let fits = |&&(role, _, hints): &&(Role, &str, &str)| {
            // "Platform locations" are not platforms, but "moving platforms" are.
            let words = if role == Role::Solid { &words[words.len().saturating_sub(1)..] } else { &words };
            words.iter().chain(&pairs).any(|word| hints.split_whitespace().any(|hint| hint == word))
        };
        ROLES.iter().find(fits).map(|&(role, ..)| role)
    }
}

/// The words of `mainPlayer` or `Wall_Tiles 2`, in lower case and singular, less those that say nothing.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, letter) in " ".chars().chain(name.chars()).zip(name.chars()).filter(|(_, letter)| *letter != '\'') {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.extend(if letter.is_alphabetic() { letter } else { ' ' }.to_lowercase());
    }
    let singular = spaced.split_whitespace().map(|word| word.strip_suffix('s').unwrap_or(word).to_owned());
    singular
        .filter(|word| !["layer", "tile", "tilemap", "object", "box", "boxe", "shape", "rect"].contains(&word.as_str()))
        .collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Basis {
    Stated,
    /// Guessed from the thing's own name, class or properties.
    OwnName,
    LayerName,
    VagueLayerName,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Casting {
    pub role: Role,
    pub basis: Basis,
    /// The name that it rests on.
    pub name: String,
}

/// The `--role` settings.
#[derive(Default)]
pub(super) struct Roles(Vec<(String, Role)>);

fn true_flags(label: &Label) -> impl Iterator<Item = &str> {
    label.properties.iter().map(|(name, _)| name).filter(|name| label.properties.flag(name) == Some(true))
}

fn names(label: &Label) -> impl Iterator<Item = &str> {
    let kinds =
        label.properties.iter().filter(|(name, _)| ["role", "type"].iter().any(|kind| kind.eq_ignore_ascii_case(name)));
    let kinds =
        kinds.filter_map(|(_, value)| if let Property::Text(text) = value { Some(text.as_str()) } else { None });
    [label.class.as_str()]
        .into_iter()
        .chain(kinds)
        .chain(true_flags(label))
        .chain([label.name.as_str()])
        .filter(|name| !name.is_empty())
}

impl Roles {
    /// Each setting is `NAME=ROLE`, and its name must be in the level.
    pub fn new<'a>(settings: impl Iterator<Item = &'a str>, level: &Level) -> Result<Self> {
        let parse = |setting: &str| {
            let (name, role) =
                setting.rsplit_once('=').ok_or_else(|| Error::new("expected NAME=ROLE, as in --role Ground=solid"))?;
            let role = Role::named(role).ok_or_else(|| unknown_name("role", role, ROLES.map(|(_, name, _)| name)))?;
            let layers =
                level.layers().iter().flat_map(|layer| [&layer.data.label].into_iter().chain(&layer.data.groups));
            let tiles = level.layers().first().into_iter().flat_map(|layer| layer.tiles.iter().map(|tile| &tile.label));
            let known: BTreeSet<&str> =
                layers.chain(tiles).chain(level.objects().map(|object| &object.data.label)).flat_map(names).collect();
            match known.iter().any(|known| known.eq_ignore_ascii_case(name.trim())) {
                true => Ok((name.trim().to_owned(), role)),
                false => Err(unknown_name("layer, class or object", name, known)),
            }
        };
        settings
            .map(|setting| parse(setting).map_err(|error| error.at(format_args!("--role {setting}"))))
            .collect::<Result<_>>()
            .map(Self)
    }

    /// The role of an object or a tile in a layer. The name of its `tile` is that of an image, and only a hint.
    pub fn cast(&self, own: &Label, is_tile: bool, tile: Option<&Label>, layer: &Layer) -> Option<Casting> {
        let (image, tile_class) = tile.map_or(("", ""), |tile| (&tile.name, &tile.class));
        let own_names = || names(own).filter(move |&name| !is_tile || name != own.name);
        let layer_names = || [&layer.data.label].into_iter().chain(&layer.data.groups).flat_map(names);
        let chosen =
            |name: &str| self.0.iter().rfind(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, role)| role);
        let says_not_solid = || {
            let mut flags = own.properties.iter().filter(|&(name, _)| own.properties.flag(name) == Some(false));
            flags.any(|(name, _)| is_about_collision(name))
        };
        let stated =
            first(own_names().chain([tile_class, image]).chain(layer_names()), Basis::Stated, chosen).or_else(|| {
                first(own_names().chain([tile_class]).chain(layer_names()), Basis::Stated, Role::named)
                    .filter(|cast| cast.role != Role::Solid || !says_not_solid())
            });
        if stated.is_some() {
            return stated;
        }
        let is_vague =
            |name: &str| words(name).last().is_some_and(|word| VAGUE.contains(&word.as_str())).then_some(Role::Solid);
        let by_layer = first(layer_names(), Basis::LayerName, Role::suggested_by)
            .or_else(|| first(layer_names(), Basis::VagueLayerName, is_vague));
        let layer_role = by_layer.as_ref().map(|cast| cast.role);
        let is_platform_flag = |name: &str| (is_tile && name.eq_ignore_ascii_case("platform")).then_some(Role::OneWay);
        let by_own = ROLES.iter().find_map(|&(role, ..)| {
            first(own_names(), Basis::OwnName, |name| {
                is_platform_flag(name).or(Role::suggested_by(name)).filter(|&found| found == role)
            })
        });
        let by_image = first([image], Basis::OwnName, Role::suggested_by).filter(|cast| match layer_role {
            None | Some(Role::Player) => cast.role != Role::Solid,
            Some(role) => role == Role::Solid && matches!(cast.role, Role::Hazard | Role::Ladder),
        });
        // Scenery is often made of the same tiles as the ground, properties and all.
        let by_own = by_own.filter(|cast| layer_role != Some(Role::Decoration) || !is_tile && cast.role != Role::Solid);
        let by_own = by_own.filter(|cast| cast.role != Role::Solid || matches!(layer_role, None | Some(Role::Solid)));
        by_own.or(by_image).or(by_layer).filter(|cast| cast.role != Role::Solid || !says_not_solid())
    }
}

/// Seen from above, these are what is walked on.
pub(super) fn is_about_floors(name: &str) -> bool {
    words(name).last().is_some_and(|word| ["ground", "floor", "terrain", "platform"].contains(&word.as_str()))
}

pub(super) fn is_about_collision(name: &str) -> bool {
    words(name).iter().any(|word| word.starts_with("colli") || word == "solid")
}

fn first<'a>(
    names: impl IntoIterator<Item = &'a str>,
    basis: Basis,
    role_of: impl Fn(&str) -> Option<Role>,
) -> Option<Casting> {
    names.into_iter().find_map(|name| Some(Casting { role: role_of(name)?, basis, name: name.to_owned() }))
}
