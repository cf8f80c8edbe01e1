//! Features of LDtk, each as the editor shows it.

use pixhop::prelude::*;

use crate::support::Fixtures;

/// The four tiles of the cases, side by side. Each has a blue mark in its top left corner.
fn tiles(files: &Fixtures) -> Pixels {
    let mut assets = files.app().assets();
    let image = assets.image("tiles.png").unwrap();
    assets.pixels(image)
}

/// Checks the entity of 64 by 16 pixels, given which pixel of its tile each of its own should show.
#[track_caller]
fn is_fitted(definition: &str, source: fn(u32, u32) -> (u32, u32)) {
    let files = Fixtures::cases();
    files.edit("repeat-entity.ldtk", r#""Repeat""#, definition);
    let screen = files.play("repeat-entity.ldtk").screenshot();
    let tiles = tiles(&files);
    for x in 0..64 {
        for y in 0..16 {
            let (tile_x, tile_y) = source(x, y);
            assert_eq!(screen.get(64 + x, 64 + y), tiles.get(16 + tile_x, tile_y), "{x}, {y}");
        }
    }
}

#[test]
fn entities_with_tiles_are_seen_in_play_whatever_their_roles() {
    let files = Fixtures::cases();
    let screen = files.play("invisible-entities.ldtk").screenshot();
    let tiles = tiles(&files);
    assert_eq!([72, 104, 136].map(|x| screen.get(x, 72)), [24, 40, 56].map(|x| tiles.get(x, 8)));
}

#[test]
fn an_entity_repeats_its_tile() {
    is_fitted(r#""Repeat""#, |x, y| (x % 16, y));
}

#[test]
fn an_entity_repeats_only_the_middle_of_nine_slices() {
    is_fitted(r#""NineSlice","nineSliceBorders":[6,6,6,6]"#, |x, y| match x {
        ..6 => (x, y),
        58.. => (x - 48, y),
        _ => (6 + (x - 6) % 4, y),
    });
}

#[test]
fn a_tile_covers_an_entity_without_changing_its_shape() {
    is_fitted(r#""Cover""#, |x, y| (x / 4, y / 4));
}

#[test]
fn a_repeating_background_fills_the_level() {
    let files = Fixtures::cases();
    let screen = files.play("background-repeat.ldtk").screenshot();
    let tiles = tiles(&files);
    for (x, y) in [(65, 33), (90, 40), (190, 50), (129, 17)] {
        assert_eq!(screen.get(x, y), tiles.get(x % 64, y % 16), "{x}, {y}");
    }
}

#[test]
fn a_decoration_that_is_stacked_on_a_solid_tile_leaves_it_solid() {
    let status = Fixtures::cases().play("stacked-tiles.ldtk").hold("right", 120).status();
    assert_eq!((status.state, status.deaths), (State::Won, 0));
}

#[test]
fn entities_have_ids_and_references_lead_to_them() {
    let level = Fixtures::cases().level("entity-ref.ldtk");
    let button = level.object("Button").unwrap().properties();
    let gate = level.referred_to(button.get("opens").unwrap()).unwrap();
    assert_eq!((gate.iid(), gate.rect().x), ("door-b", 128.0));
    assert_eq!(level.object("door-b").unwrap().id(), gate.id());
    assert_eq!(level.objects().filter(|object| object.id() == gate.id()).count(), 1);
    let slots = [Property::Number(1.0), Property::Nothing, Property::Number(3.0)];
    assert_eq!(button.get("slots"), Some(&Property::List(slots.into())));
}

#[test]
fn a_level_has_its_place_its_neighbours_and_the_data_of_its_tiles() {
    let level = Fixtures::cases().level("entity-ref.ldtk");
    assert_eq!(level.world_position(), Vec2::new(192.0, 0.0));
    assert_eq!(level.neighbours().map(|(_, way)| way).collect::<Vec<_>>(), [Vec2::new(1.0, 0.0)]);
    let (_, tile) = level.layer("Art").unwrap().tiles().next().unwrap();
    assert_eq!(tile.properties().text("data"), Some("slippery"));
}
