//! The first guess at a role, from what a thing and its layer are called.

use super::View;
use super::words::{Meaning, meaning};
use crate::kits::stage::roles::{Basis, Casting, Names, Role};
use crate::things::Property;

/// Games often say what a thing is in a text property with one of these names.
const KIND_PROPERTIES: [&str; 5] = ["kind", "entity", "class", "tag", "category"];
/// Of the roles that a thing's own names suggest, the earliest of these wins.
const RANKS: [Role; 11] = [
    Role::Hazard,
    Role::Enemy,
    Role::Checkpoint,
    Role::Ladder,
    Role::OneWay,
    Role::Spring,
    Role::Collectible,
    Role::Goal,
    Role::Player,
    Role::Solid,
    Role::Decoration,
];

impl Meaning {
    fn role(self, view: View) -> Role {
        match (self, view) {
            (Self::Is(role), _) => role,
            (Self::Collision | Self::Main, _) | (Self::Floor, View::Side) => Role::Solid,
            (Self::Water | Self::Obstacle, View::Top) => Role::Solid,
            (Self::Water, View::Side) => Role::Hazard,
            (Self::Door, _) => Role::Goal,
            (Self::SomeStart, _) => Role::Player,
            (Self::Open | Self::Floor | Self::Obstacle | Self::Backdrop | Self::Front, _) => Role::Decoration,
        }
    }
}

/// The role that the map states, unless that is solid and the thing says that it does not collide.
pub(super) fn stated(names: &Names) -> Option<Casting> {
    names.stated().filter(|cast| cast.role != Role::Solid || flag_about(names, Meaning::Collision, false).is_none())
}

pub(super) fn guess(names: &Names, view: View) -> Option<Casting> {
    let by_layer = by_layer(names, view);
    let layer_role = by_layer.as_ref().filter(|cast| cast.basis != Basis::Vague).map(|cast| cast.role);
    let is_in_scenery = by_layer.as_ref().is_some_and(|cast| is_scenery(&cast.name));
    let own = by_own_names(names, view).filter(|own| match own.role {
        // A ladder often says that it collides, too.
        Role::Solid => {
            !is_in_scenery && matches!(layer_role, None | Some(Role::Solid | Role::Decoration | Role::Player))
        }
        // Scenery is often made of the same tiles as the ground, properties and all.
        _ => !(names.is_tile && is_in_scenery),
    });
    let by_image = suggested(names.image, Basis::OwnName, view).filter(|image| match layer_role {
        None | Some(Role::Player) => {
            image.basis != Basis::Vague && !matches!(image.role, Role::Solid | Role::Decoration)
        }
        Some(Role::Solid) => matches!(image.role, Role::Hazard | Role::Ladder),
        Some(_) => false,
    });
    let cast = own.or(by_image).or(by_layer)?;
    let says_not_solid = flag_about(names, Meaning::Collision, false).is_some();
    if cast.role == Role::Solid && says_not_solid { None } else { Some(cast) }
}

fn is_scenery(name: &str) -> bool {
    matches!(meaning(name), Some(Meaning::Backdrop | Meaning::Front | Meaning::Open | Meaning::Is(Role::Decoration)))
}

fn suggested(name: &str, basis: Basis, view: View) -> Option<Casting> {
    let meaning = meaning(name)?;
    let is_vague = matches!(meaning, Meaning::Main | Meaning::SomeStart);
    Some(Casting::new(meaning.role(view), if is_vague { Basis::Vague } else { basis }, name))
}

fn by_layer(names: &Names, view: View) -> Option<Casting> {
    let casts = names.layer.iter().filter_map(|name| suggested(name, Basis::LayerName, view));
    let mut cast = casts.min_by_key(|cast| cast.basis)?;
    // A "bat" in a layer of spawns is not the player.
    if cast.role == Role::Player && !names.own.is_empty() {
        cast.basis = Basis::Vague;
    }
    // Only tiles make a main layer.
    let is_main_object =
        cast.role == Role::Solid && cast.basis == Basis::Vague && !names.is_tile && !names.own.is_empty();
    if is_main_object { None } else { Some(cast) }
}

fn by_own_names(names: &Names, view: View) -> Option<Casting> {
    let mut own = names.own.clone();
    for (name, value) in names.label.properties.iter() {
        match value {
            // A property with no value is there only for its name.
            Property::Text(text) if text.is_empty() && meaning(name) == Some(Meaning::Collision) => own.push(name),
            Property::Text(text) if KIND_PROPERTIES.iter().any(|known| known.eq_ignore_ascii_case(name)) => {
                own.push(text)
            }
            _ => {}
        }
    }
    let mut casts = Vec::new();
    for name in own {
        match meaning(name) {
            // These say too little to overrule a layer: a tile in "Collisions" may be called "fg" or "rock".
            Some(Meaning::Main | Meaning::Front) => {}
            Some(Meaning::Obstacle) if view == View::Side => {}
            _ if names.is_tile && view == View::Side && name.eq_ignore_ascii_case("platform") => {
                casts.push(Casting::new(Role::OneWay, Basis::OwnName, name));
            }
            _ => casts.extend(suggested(name, Basis::OwnName, view)),
        }
    }
    if let Some(name) = flag_about(names, Meaning::Open, false) {
        casts.push(Casting::new(Role::Solid, Basis::OwnName, name));
    }
    casts.into_iter().min_by_key(|cast| (cast.basis, RANKS.iter().position(|&role| role == cast.role)))
}

/// The name of a flag that has this meaning and this value, such as `collides` set to false.
fn flag_about<'a>(names: &Names<'a>, wanted: Meaning, value: bool) -> Option<&'a str> {
    let properties = &names.label.properties;
    let mut flags = properties.iter().map(|(name, _)| name);
    flags.find(|name| properties.flag(name) == Some(value) && meaning(name) == Some(wanted))
}
