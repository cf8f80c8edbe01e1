//! Rules that correct the guesses about what is solid, and find the ground where no name says what it is.

use pixhop_formats::map::Editor;

use super::words::{Meaning, is_in, meaning, split};
use super::{Cells, Guess, Spot, View};
use crate::kits::stage::casting::{LayerCast, forget, is_drawn_shape, is_solid, is_stated};
use crate::kits::stage::roles::{Basis, Casting, Role};
use crate::things::Layer;

/// Tiles that cover this share of the map leave no room to play in.
const ALL_OVER: f64 = 0.9;
/// From above, a main layer that covers more than this share is the floor.
const MOST_COVERED_BY_WALLS: f64 = 0.5;
/// A floor that covers this share of the map, and has nothing to stand on, is no ceiling.
const MOST_COVERED_BY_A_CEILING: f64 = 0.3;
/// A map with this many solid shapes drawn on it, or this many solid objects of any kind, has them for its ground.
const SHAPES_THAT_MAKE_A_GROUND: usize = 3;
const OBJECTS_THAT_MAKE_A_GROUND: usize = 8;
/// Tiles are only the art of the collision layer, if that lies over this share of their floors.
const OVERLAP_OF_ART: f64 = 0.7;
/// From the side, collisions with fewer cells than this for each floor of the main layer are only additions to it.
const COLLISION_A_FLOOR: f64 = 0.25;
/// The start is deep in something that fills its own cell and these, which are beside it and above it.
const ROUND_THE_START: [Spot; 6] = [[0, 0], [-1, 0], [1, 0], [0, -1], [-1, -1], [1, -1]];
const UP: Spot = [0, -1];

fn means(cast: &Casting, wanted: Meaning) -> bool {
    meaning(&cast.name) == Some(wanted)
}

fn is_in_the_way(cast: &Casting) -> bool {
    matches!(cast.role, Role::Solid | Role::Hazard)
}

/// Whether the rules below may make it solid. A floor that is seen from above has only been ruled out by its name.
fn is_free(cast: &Option<Casting>) -> bool {
    cast.as_ref().is_none_or(|cast| cast.role == Role::Decoration && cast.is_guess() && means(cast, Meaning::Front))
}

impl Guess<'_> {
    /// Whether anything is solid that a level could be made of. One crate is not enough.
    fn has_ground(&self) -> bool {
        let mut shapes = 0;
        let mut objects = 0;
        for (layer, layer_cast) in self.level.layers().iter().zip(&self.casts) {
            for (object, cast) in layer.objects().iter().zip(&layer_cast.objects) {
                objects += usize::from(is_solid(cast));
                shapes += usize::from(is_solid(cast) && is_drawn_shape(object));
            }
        }
        shapes >= SHAPES_THAT_MAKE_A_GROUND
            || objects >= OBJECTS_THAT_MAKE_A_GROUND
            || self.casts.iter().any(|cast| cast.tiles.iter().any(is_solid))
            || is_stated(&self.casts, Role::Solid)
    }

    /// Where the map says outright that there is collision, by a word for that or by shapes drawn over its tiles.
    fn collision(&self) -> Cells {
        let mut cells =
            self.cells(|cast| cast.role == Role::Solid && (!cast.is_guess() || means(cast, Meaning::Collision)));
        let mut shapes = Vec::new();
        for (layer, layer_cast) in self.level.layers().iter().zip(&self.casts) {
            let pairs = layer.objects().iter().zip(&layer_cast.objects);
            shapes.extend(
                pairs.filter(|(object, cast)| is_solid(cast) && is_drawn_shape(object)).map(|(object, _)| object),
            );
        }
        if shapes.len() >= SHAPES_THAT_MAKE_A_GROUND {
            cells.add(&self.plan.objects(shapes.into_iter()));
        }
        cells
    }

    /// Takes away the guessed walls and hazards that `is_wrong`. A layer's tiles that mean the same, such as "grass"
    /// and "dirt", are judged together.
    fn forget_tiles_by_place(&mut self, is_wrong: impl Fn(&Casting, &Cells) -> bool) {
        let sort_of = |cast: &Casting| (cast.role, cast.is_guess(), cast.basis == Basis::Vague, meaning(&cast.name));
        for (layer, layer_cast) in self.level.layers().iter().zip(&mut self.casts) {
            let sorts: Vec<_> = layer_cast.tiles.iter().map(|cast| cast.as_ref().map(sort_of)).collect();
            let mut tried = Vec::new();
            for (kind, &sort) in sorts.iter().enumerate() {
                let Some(cast) = layer_cast.tiles[kind].clone() else { continue };
                if !cast.is_guess() || !is_in_the_way(&cast) || tried.contains(&sort) {
                    continue;
                }
                tried.push(sort);
                if is_wrong(&cast, &self.plan.tiles(layer, |other| sorts[other] == sort)) {
                    // A hazard becomes scenery, so that the guess is told, and no later rule makes it the ground.
                    let scenery = Casting { role: Role::Decoration, ..cast.clone() };
                    for (other, _) in layer_cast.tiles.iter_mut().zip(&sorts).filter(|(_, other)| **other == sort) {
                        *other = (cast.role == Role::Hazard).then(|| scenery.clone());
                    }
                    self.has_a_floor_underfoot |= means(&cast, Meaning::Floor) || means(&cast, Meaning::Water);
                }
            }
        }
    }

    fn is_deep_in(&self, cells: &Cells) -> bool {
        self.start().is_some_and(|start| is_deep_in(start, cells))
    }

    /// Makes the tiles of a layer solid that are wanted and have no role.
    fn make_solid(&mut self, index: usize, is_wanted: impl Fn(usize) -> bool) {
        let layer = &self.level.layers()[index];
        for (kind, cast) in self.casts[index].tiles.iter_mut().enumerate() {
            if layer.is_used[kind] && is_free(cast) && is_wanted(kind) {
                let class = layer.tiles[kind].class();
                let name = if class.is_empty() { layer.name() } else { class };
                *cast = Some(Casting::new(Role::Solid, Basis::Vague, name));
            }
        }
    }
}

fn is_deep_in([column, row]: Spot, cells: &Cells) -> bool {
    ROUND_THE_START.iter().all(|[across, down]| cells.has([column + across, row + down]))
}

/// Where some tiles say that they collide, the others do not. Where some say that they are walkable, the others collide.
pub(super) fn tiles_that_say_whether_they_collide_speak_for_their_layer(guess: &mut Guess) {
    for index in 0..guess.casts.len() {
        let tiles = &mut guess.casts[index].tiles;
        let says = |wanted| tiles.iter().flatten().any(|cast| cast.basis == Basis::OwnName && means(cast, wanted));
        if says(Meaning::Collision) {
            forget(tiles, |cast| cast.role == Role::Solid && cast.basis >= Basis::LayerName);
        } else if says(Meaning::Open) && guess.view == View::Top && !tiles.iter().any(is_solid) {
            guess.make_solid(index, |_| true);
        }
    }
}

/// A "Ground" or a "Water" that lies under everything is walked over, even where much of the map is still blank.
pub(super) fn what_covers_the_map_is_no_wall(guess: &mut Guess) {
    let is_top_down = guess.view == View::Top;
    guess.forget_tiles_by_place(|cast, cells| {
        let most = if is_top_down && cast.basis == Basis::Vague { MOST_COVERED_BY_WALLS } else { ALL_OVER };
        let has_no_top = means(cast, Meaning::Floor) && cells.edges(UP) == 0;
        let most = if has_no_top { MOST_COVERED_BY_A_CEILING } else { most };
        cells.share() >= most && !means(cast, Meaning::Collision)
    });
}

/// One shape round the whole map, such as a "border", is there to keep the player in.
pub(super) fn a_shape_round_the_map_is_no_wall(guess: &mut Guess) {
    let whole = guess.level.rect();
    for (layer, layer_cast) in guess.level.layers().iter().zip(&mut guess.casts) {
        for (object, cast) in layer.objects().iter().zip(&mut layer_cast.objects) {
            let rect = object.rect();
            let is_round_the_map = rect.w >= whole.w * ALL_OVER && rect.h >= whole.h * ALL_OVER;
            cast.take_if(|cast| {
                is_round_the_map && cast.is_guess() && is_in_the_way(cast) && object.outline().is_upright_box()
            });
        }
    }
}

/// Nobody puts the start in the middle of a wall or a lake. From the side, lava stays deadly and the start is moved.
pub(super) fn what_the_start_is_deep_in_is_no_wall(guess: &mut Guess) {
    let Some(start) = guess.start() else { return };
    let is_top_down = guess.view == View::Top;
    guess.forget_tiles_by_place(|cast, cells| {
        let is_weak = is_top_down && !means(cast, Meaning::Collision) && !means(cast, Meaning::Is(Role::Solid));
        let is_sure = means(cast, Meaning::Collision) || !is_top_down && means(cast, Meaning::Is(Role::Hazard));
        !is_sure && (is_deep_in(start, cells) || is_weak && cells.has(start))
    });
}

/// Beside a layer of collisions, "Main" and "Trees" are only art, and so is a "Ground" that the collisions lie over.
pub(super) fn a_collision_layer_overrules_other_names(guess: &mut Guess) {
    if !guess.all().any(|cast| cast.is_guess() && cast.role == Role::Solid && !means(cast, Meaning::Collision)) {
        return;
    }
    let collision = guess.collision();
    if collision.count() < SHAPES_THAT_MAKE_A_GROUND {
        return;
    }
    let is_top_down = guess.view == View::Top;
    let had_a_floor_underfoot = guess.has_a_floor_underfoot;
    guess.forget_tiles_by_place(|cast, cells| {
        let floors: Vec<Spot> = cells.spots().filter(|&[column, row]| !cells.has([column, row - 1])).collect();
        let covered = floors.iter().filter(|&&spot| collision.has(spot)).count();
        let is_art = covered as f64 >= floors.len() as f64 * OVERLAP_OF_ART;
        let is_weak = cast.basis == Basis::Vague || means(cast, Meaning::Obstacle) || means(cast, Meaning::Water);
        let is_enough = is_top_down || collision.count() as f64 >= floors.len() as f64 * COLLISION_A_FLOOR;
        cast.role == Role::Solid && !means(cast, Meaning::Collision) && (is_weak && is_enough || is_art)
    });
    guess.has_a_floor_underfoot = had_a_floor_underfoot;
    for cast in &mut guess.casts {
        forget(&mut cast.objects, |cast| cast.is_guess() && cast.role == Role::Solid && means(cast, Meaning::Obstacle));
    }
}

/// LDtk's auto layer "Wall tops" reaches past the walls that it is painted from, and would close their doorways.
pub(super) fn what_is_painted_from_a_solid_int_grid_is_only_art(guess: &mut Guess) {
    let layers = guess.level.layers();
    if layers.iter().zip(&guess.casts).any(|(layer, cast)| layer.data.is_int_grid && cast.tiles.iter().any(is_solid)) {
        for (_, cast) in layers.iter().zip(&mut guess.casts).filter(|(layer, _)| layer.data.is_automatic) {
            cast.forget(|cast| cast.role == Role::Solid && matches!(cast.basis, Basis::LayerName | Basis::Vague));
        }
    }
}

/// From the side, a "Grass" that stands here and there on other ground is tufts, and not turf.
pub(super) fn tufts_of_grass_are_no_wall(guess: &mut Guess) {
    let is_grass =
        |cast: &Casting| cast.role == Role::Solid && split(&cast.name).iter().any(|word| is_in("grass", word));
    if guess.view == View::Top || !guess.all().any(is_grass) {
        return;
    }
    let ground = guess.cells(|cast| cast.role == Role::Solid && !is_grass(cast));
    let grass = guess.cells(is_grass);
    let stands_on_ground = grass.share_that(|[column, row]| ground.has([column, row + 1])) >= ALL_OVER;
    if stands_on_ground && (grass.count() as f64) < ground.edges(UP) as f64 * OVERLAP_OF_ART {
        guess.forget_guesses(is_grass);
    }
}

/// Somebody drew those shapes to collide with.
pub(super) fn tiles_with_collision_shapes_are_solid(guess: &mut Guess) {
    let has_better = if guess.view == View::Top { guess.collision().count() > 0 } else { guess.has_ground() };
    if has_better {
        return;
    }
    for (index, layer) in guess.level.layers().iter().enumerate() {
        let has_shapes = |kind: usize| !layer.tiles[kind].shapes().is_empty();
        // From above, even a layer that is called the ground may hold the walls.
        if guess.view == View::Top {
            for (kind, cast) in guess.casts[index].tiles.iter_mut().enumerate() {
                cast.take_if(|cast| has_shapes(kind) && cast.is_guess() && means(cast, Meaning::Floor));
            }
        }
        guess.make_solid(index, has_shapes);
    }
}

/// Rectangles and polygons with no names, laid over the tiles, are how many engines are told of collisions.
pub(super) fn a_layer_of_plain_boxes_is_the_walls(guess: &mut Guess) {
    if guess.has_ground() {
        return;
    }
    let boxes = |layer: &Layer, cast: &LayerCast| -> Vec<usize> {
        let is_plain = |&index: &usize| {
            let object = &layer.objects()[index];
            let is_unnamed = object.name().is_empty() && object.class().is_empty() && object.data.text.is_none();
            is_unnamed && is_drawn_shape(object) && is_free(&cast.objects[index])
        };
        (0..layer.objects().len()).filter(is_plain).collect()
    };
    let layers = guess.level.layers().iter().zip(&mut guess.casts);
    if let Some((layer, cast)) = layers.max_by_key(|(layer, cast)| boxes(layer, cast).len())
        && boxes(layer, cast).len() >= SHAPES_THAT_MAKE_A_GROUND
    {
        for index in boxes(layer, cast) {
            cast.objects[index] = Some(Casting::new(Role::Solid, Basis::Vague, layer.name()));
        }
    }
}

/// That is what LDtk has them for. A value that is everywhere, or that the start is in, is open space.
pub(super) fn an_int_grid_is_the_walls(guess: &mut Guess) {
    if guess.level.editor() != Editor::Ldtk || guess.has_ground() {
        return;
    }
    let mut best: Option<(usize, usize, Vec<usize>)> = None;
    for (index, layer) in guess.level.layers().iter().enumerate().filter(|(_, layer)| layer.data.is_int_grid) {
        let mut kinds = Vec::new();
        let mut floors = 0;
        for kind in
            (0..layer.tiles.len()).filter(|&kind| layer.is_used[kind] && is_free(&guess.casts[index].tiles[kind]))
        {
            let cells = guess.plan.tiles(layer, |other| other == kind);
            if cells.share() < ALL_OVER && !guess.start().is_some_and(|start| cells.has(start)) {
                kinds.push(kind);
                floors += cells.edges(UP);
            }
        }
        if floors > best.as_ref().map_or(0, |&(most, ..)| most) {
            best = Some((floors, index, kinds));
        }
    }
    if let Some((_, index, kinds)) = best {
        guess.make_solid(index, |kind| kinds.contains(&kind));
    }
}

/// From the side, the ground is the layer with most to stand on. One that holds the start up counts double.
pub(super) fn the_layer_with_most_floors_is_the_ground(guess: &mut Guess) {
    if guess.view == View::Top || guess.has_ground() {
        return;
    }
    let mut best = None;
    let mut best_score = 0;
    for (index, layer) in guess.level.layers().iter().enumerate() {
        let cells = guess.plan.tiles(layer, |kind| is_free(&guess.casts[index].tiles[kind]));
        if cells.share() >= ALL_OVER || guess.is_deep_in(&cells) {
            continue;
        }
        let is_under = |[column, row]: Spot| (row + 1..guess.plan.rows).any(|below| cells.has([column, below]));
        let score = cells.edges(UP) * if guess.start().is_some_and(is_under) { 2 } else { 1 };
        if score > best_score {
            best_score = score;
            best = Some(index);
        }
    }
    if let Some(index) = best {
        guess.make_solid(index, |_| true);
    }
}

/// Some maps are one layer, with tiles even for the sky. Those are the commonest tile, the one at the start, and
/// any of one flat colour.
pub(super) fn the_commonest_tile_of_a_full_layer_is_air(guess: &mut Guess) {
    if guess.view == View::Top || guess.has_ground() {
        return;
    }
    for (index, layer) in guess.level.layers().iter().enumerate().rev() {
        let mut counts = vec![0_usize; layer.tiles.len()];
        for spot in guess.plan.spots() {
            for kind in guess.plan.kinds_at(layer, spot) {
                counts[kind] += 1;
            }
        }
        let Some(commonest) = (0..counts.len()).max_by_key(|&kind| counts[kind]) else { return };
        let at_the_start = guess.start().and_then(|start| guess.plan.kinds_at(layer, start).next());
        // A layer whose name says that it is scenery is the last hope, here.
        forget(&mut guess.casts[index].tiles, |cast| cast.is_guess() && means(cast, Meaning::Backdrop));
        let is_full = counts.iter().sum::<usize>() as f64 >= guess.plan.area() as f64 * ALL_OVER;
        let is_air = |kind: usize| kind == commonest || Some(kind) == at_the_start || layer.tiles[kind].is_flat;
        guess.make_solid(index, |kind| !is_full || !is_air(kind));
        if guess.has_ground() {
            return;
        }
    }
}
