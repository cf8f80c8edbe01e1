//! What names suggest by themselves.

use super::super::words::{Meaning, is_named_foreground, meaning};
use crate::kits::stage::Role;

#[track_caller]
fn all_mean(names: &[&str], expected: Option<Meaning>) {
    for name in names {
        assert_eq!(meaning(name), expected, "{name}");
    }
}

#[test]
fn case_numbers_plurals_and_empty_words_change_nothing() {
    all_mean(&["wall", "WALLS", "wALLS", "Wall_Tiles 2", "wallLayer", "the-walls"], Some(Meaning::Is(Role::Solid)));
    all_mean(&["Save Point", "save_point", "CheckPoint3"], Some(Meaning::Is(Role::Checkpoint)));
    all_mean(&["Tile Layer 1", "Object Layer 2", ""], None);
}

#[test]
fn a_word_inside_another_word_is_not_that_word() {
    all_mean(&["wallpaper", "Startled", "gemini", "forest"], None);
    assert!(is_named_foreground("Fore ground") && !is_named_foreground("Forest"));
}

#[test]
fn the_last_known_word_says_what_a_thing_is() {
    all_mean(&["coin block", "Grass Walls"], Some(Meaning::Is(Role::Solid)));
    all_mean(&["wall coin", "GroundItems"], Some(Meaning::Is(Role::Collectible)));
    all_mean(&["Cloud enemy"], Some(Meaning::Is(Role::Enemy)));
    all_mean(&["Front spikes", "dead zone"], Some(Meaning::Is(Role::Hazard)));
    all_mean(&["Sky platforms"], Some(Meaning::Floor));
    all_mean(&["Dead tree"], Some(Meaning::Obstacle));
}

#[test]
fn a_word_before_it_can_say_what_kind_it_is() {
    all_mean(&["enemy spawn", "SlimeSpawner"], Some(Meaning::Is(Role::Enemy)));
    all_mean(&["spike block", "lava floor", "death collision"], Some(Meaning::Is(Role::Hazard)));
    all_mean(&["one way platforms"], Some(Meaning::Is(Role::OneWay)));
}

#[test]
fn a_layer_that_is_named_for_where_it_lies_is_scenery() {
    all_mean(&["Below Player", "AbovePlayer", "behind_hero", "Over"], Some(Meaning::Is(Role::Decoration)));
}

#[test]
fn what_is_only_about_a_thing_is_not_that_thing() {
    let names = ["enemy blocker", "enemy path", "Portal Destination", "door button", "coin counter", "npc walls"];
    all_mean(&names, Some(Meaning::Is(Role::Decoration)));
    all_mean(&["Teleporter Destination"], None);
}

#[test]
fn an_entrance_is_no_way_out() {
    all_mean(&["entrance door", "StartFlag"], Some(Meaning::SomeStart));
    all_mean(&["exit door", "Level End"], Some(Meaning::Is(Role::Goal)));
    all_mean(&["bridge end"], None);
}

#[test]
fn scenery_is_scenery_whatever_it_shows_unless_it_says_that_it_collides() {
    all_mean(&["Background walls", "spikes_bg"], Some(Meaning::Backdrop));
    all_mean(&["foreground collision"], Some(Meaning::Collision));
    all_mean(&["NoCollision", "non-solid", "walkable ground"], Some(Meaning::Open));
}
