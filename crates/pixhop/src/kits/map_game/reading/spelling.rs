//! Warns of classes and properties that seem to be meant for us, and are not understood.

use std::collections::BTreeSet;

use pixhop_formats::map::Label;
use pixhop_formats::slip_for;

use super::gathering::PROPERTIES;
use super::lamps::is_a_lamp;
use super::links::is_given;
use super::notes::Notes;
use super::source::Source;
use crate::kits::stage::Role;
use crate::kits::stage::casting::LayerCast;
use crate::kits::stage::course::Course;
use crate::kits::stage::roles::{Basis, NAMES, NAMES_IN_A_GAME, names};
use crate::things::{Properties, Property};
use crate::values::lower_case;

/// What other engines call our classes and properties.
const OTHER_WORDS: [(&str, &str); 28] = [
    ("lever", "switch"),
    ("button", "switch"),
    ("gate", "door"),
    ("teleport", "portal"),
    ("teleporter", "portal"),
    ("warp", "portal"),
    ("signpost", "sign"),
    ("pushable", "crate"),
    ("npc", "friend"),
    ("dialogue", "says"),
    ("dialog", "says"),
    ("text", "says"),
    ("shoot", "throw"),
    ("health", "hearts"),
    ("target", "opens"),
    ("targets", "opens"),
    ("target", "to"),
    ("destination", "to"),
    ("message", "text"),
    ("next_level", "next"),
    ("next_map", "next"),
    ("flying", "fly"),
    ("flies", "fly"),
    ("chasing", "chase"),
    ("bgm", "music"),
    ("song", "music"),
    ("darkness", "dark"),
    ("lives", "hearts"),
];
/// Each of these does something on only one kind of thing.
const OWN_PROPERTIES: [(&str, Role); 4] =
    [("opens", Role::Switch), ("chase", Role::Enemy), ("to", Role::Portal), ("says", Role::Friend)];

fn properties_of(role: Role) -> &'static [&'static str] {
    match role {
        Role::Key | Role::Door => &["color", "colour", "sound"],
        Role::Switch => &["opens", "sound"],
        Role::Sign => &["text"],
        Role::Friend => &["says", "portrait"],
        Role::Goal => &["next", "to", "sound", "text"],
        Role::Portal => &["next", "to", "sound"],
        Role::Enemy => &[
            "path", "patrol", "chase", "fly", "speed", "dx", "dy", "sound", "leap", "throw", "sight", "hearts", "opens",
        ],
        Role::MovingPlatform => &["path", "patrol", "speed", "dx", "dy", "one_way"],
        Role::Spring => &["height", "sound"],
        _ => &["sound"],
    }
}

/// The known name that one which is not known was meant to be.
fn meant<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    if known.iter().any(|known| known.eq_ignore_ascii_case(name)) {
        return None;
    }
    let letters = |name: &str| lower_case(&name.replace([' ', '_', '-'], ""));
    let typed = letters(name);
    let ours = OTHER_WORDS.iter().filter(|(other, _)| letters(other) == typed).map(|&(_, ours)| ours);
    let by_meaning = ours.filter_map(|ours| known.iter().copied().find(|&known| known == ours)).next();
    // People seldom mistype a first letter, and a "layer" is no "player".
    let starts_alike = |known: &&str| typed.chars().take(2).any(|letter| known.starts_with(letter));
    by_meaning.or_else(|| slip_for(name, known.iter().copied().filter(starts_alike)))
}

/// `stated` has the roles that are stated in each layer.
pub(super) fn check(source: &Source, course: &Course, stated: &[LayerCast], notes: &mut Notes) {
    for (name, _) in source.level.properties().iter() {
        if let Some(right) = meant(name, PROPERTIES) {
            notes.warn_once(source, format!("the property {name:?} is not understood; did you mean {right:?}?"));
        }
    }

    let mut without_a_role: Vec<&Label> = Vec::new();
    for (layer, casts) in source.level.layers().iter().zip(stated) {
        if casts.all().next().is_none() {
            without_a_role.push(&layer.data.label);
        }
        let tiles = layer.tiles.iter().zip(&layer.is_used).zip(&casts.tiles);
        without_a_role
            .extend(tiles.filter(|((_, is_used), cast)| **is_used && cast.is_none()).map(|((tile, _), _)| &tile.label));
        for (object, cast) in layer.objects().iter().zip(&casts.objects) {
            // A class is meant for the object itself, even where its layer gives it a role.
            if cast.as_ref().is_none_or(|cast| !names(&object.data.label).contains(&cast.name.as_str())) {
                without_a_role.push(&object.data.label);
            }
        }
    }
    let roles: Vec<&str> = NAMES.iter().chain(&NAMES_IN_A_GAME).map(|&(_, name)| name).chain(["light"]).collect();
    let unknown: BTreeSet<&str> =
        without_a_role.into_iter().filter(|label| !is_a_lamp(label)).flat_map(names).collect();
    for name in unknown {
        let is_understood = course.guesses.iter().any(|(_, guessed)| guessed == name)
            || Role::among(&NAMES, name).or(Role::among(&NAMES_IN_A_GAME, name)).is_some();
        if !is_understood && let Some(right) = meant(name, &roles) {
            notes.warn_once(source, format!("the class or name {name:?} is not understood; did you mean {right:?}?"));
        }
    }

    // A thousand coins may be one kind of tile, so each name is looked at once for each role.
    let mut seen = BTreeSet::new();
    for thing in course.things.iter().filter(|thing| thing.basis == Basis::Stated) {
        for (name, value) in thing.properties.iter() {
            if is_given(value)
                && *value != Property::Flag(false)
                && seen.insert((thing.role, name))
                && let Some(fault) = fault_of(name, thing.role, &thing.properties)
            {
                notes.warn_at(
                    source,
                    thing.role.name(),
                    thing.rect,
                    format_args!("has a property {name:?}, which {fault}"),
                );
            }
        }
    }
}

fn fault_of(name: &str, role: Role, all: &Properties) -> Option<String> {
    let known = properties_of(role);
    if let Some(right) = meant(name, known).filter(|right| !all.get(right).is_some_and(is_given)) {
        return Some(format!("is not understood; did you mean {right:?}?"));
    }
    let is_known = known.iter().any(|known| known.eq_ignore_ascii_case(name));
    if is_known && ["chase", "fly"].contains(&lower_case(name).as_str()) && all.flag(name).is_none() {
        return Some("must be true or false".to_owned());
    }
    let (_, owner) = OWN_PROPERTIES.iter().find(|(own, _)| !is_known && own.eq_ignore_ascii_case(name))?;
    Some(format!("does something only with the class {:?}", owner.name()))
}
