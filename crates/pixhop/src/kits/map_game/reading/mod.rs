//! Reads a game's maps into its [`Content`], and tells the designer what is wrong with them.

mod checkpoints;
mod colors;
mod enemies;
mod gathering;
mod joining;
mod lamps;
mod links;
mod notes;
mod pieces;
mod presentation;
mod roles;
mod source;
mod spelling;
mod starts;
mod tracks;

use std::collections::BTreeSet;
use std::sync::OnceLock;

pub use gathering::PROPERTIES;
use gathering::{Gathered, gather};
use links::Links;
use notes::Notes;
pub(super) use presentation::{MOST_HEARTS, Presentation};
use roles::Census;
use source::Source;

use super::art::{Art, HeroArt};
use super::content::{Content, GameLevel, Piece, Region, ThingId};
use super::sounds::Sounds;
use crate::game_loop::Setup;
use crate::kits::rooms::edges;
use crate::kits::stage::Role;
use crate::kits::stage::course::Course;
use crate::kits::stage::hero::Hero;
use crate::kits::stage::properties::flag;
use crate::things::{Solid, World};
use crate::values::Result;

pub(super) fn read(setup: &mut Setup, path: &str) -> Result<Content> {
    let mut notes = Notes::default();
    let Gathered { mut sources, first, mut start } = gather(setup, path, &mut notes)?;
    let census = Census::of(setup, &sources)?;
    let sounds = Sounds::new(setup);
    let mut presentations = Vec::new();
    for source in &sources {
        presentations.push(presentation::of(setup, source, &sources[first], &sounds, &mut notes));
    }
    let title = presentations[first].title.take().unwrap_or_else(|| pixhop_formats::stem(path).replace('_', " "));
    let is_alone = setup.setting("only") == Some(true);
    let is_a_part = start != first || is_alone && sources.len() > 1;
    // A game that is started in a later level still has the player of the first.
    let skipped_first = if start == first { None } else { starts::only_for_its_player(&census, &sources[first]) };
    if is_alone {
        let Source { level, name, path, number, label, .. } = sources.swap_remove(start);
        sources = vec![Source { label, ..Source::alone(level, &name, &path, number) }];
        presentations = vec![presentations.swap_remove(start)];
        start = 0;
    }

    let mut courses = roles::cast(&census, &sources, &mut notes)?;
    for (source, course) in sources.iter().zip(&mut courses) {
        tracks::give_to_things(course, source, &mut notes)?;
    }
    let mut regions = regions_of(&sources, &courses);
    // Starts, arrivals and patrols must keep clear of doors and crates, which are no part of the terrain.
    let terrains: Vec<World> = courses.iter_mut().map(block_doors_and_crates).collect();
    let links = Links::new(&sources, is_alone);
    let entered = links.entered_levels(&courses);
    let size_in_tiles = skipped_first.as_ref().map(starts::player_size_in_tiles);
    let has_a_start = starts::find(&sources, &mut courses, start, size_in_tiles, &entered, &mut notes)?;
    let (all_pieces, colors) =
        pieces::of_things(setup, &sources, &courses, &links, &has_a_start, &mut regions, &mut notes);
    for (course, terrain) in courses.iter_mut().zip(terrains) {
        course.world = terrain;
    }

    let first_marker = HeroArt::of_marker(&skipped_first.as_ref().unwrap_or(&courses[start]).start);
    let mut levels = Vec::new();
    let mut marks = 0;
    for (index, ((course, pieces), mut presentation)) in
        courses.into_iter().zip(all_pieces).zip(presentations).enumerate()
    {
        presentation.hero = presentation.hero.or(HeroArt::of_marker(&course.start)).or(first_marker.clone());
        let level = level_of(&sources[index], course, pieces, presentation)?;
        let things = level.pieces.len();
        levels.push(GameLevel { first_mark: marks, has_a_start: has_a_start[index], ..level });
        marks += things;
    }
    let warnings = notes.print(&sources[start].level);
    let art = Art::new(setup)?;
    let checkpoints = levels.iter().map(|level| level.course.rects_of(Role::Checkpoint).len()).sum();
    let mut content = Content {
        title,
        levels,
        regions,
        start,
        is_a_part,
        colors,
        marks,
        checkpoints,
        secrets: Vec::new(),
        art,
        sounds,
        warnings,
    };
    content.secrets = secrets_of(&content);
    Ok(content)
}

fn secrets_of(content: &Content) -> Vec<ThingId> {
    let mut secrets = Vec::new();
    let mut known = BTreeSet::new();
    for id in content.ids() {
        if content.thing(id).role == Role::Secret && !known.contains(&id) {
            secrets.push(id);
            known.extend(content.parts_of(id));
        }
    }
    secrets
}

/// Returns the terrain as it was.
fn block_doors_and_crates(course: &mut Course) -> World {
    let terrain = course.world.clone();
    for thing in course.things.iter().filter(|thing| matches!(thing.role, Role::Door | Role::Crate)) {
        course.world.add(Solid::block(thing.rect));
    }
    terrain
}

fn level_of(source: &Source, course: Course, pieces: Vec<Piece>, presentation: Presentation) -> Result<GameLevel> {
    let is_dark = flag(&source.level, "dark") == Some(true);
    Ok(GameLevel {
        name: source.name.clone(),
        number: source.number,
        rect: source.rect,
        region: source.region,
        neighbours: source.neighbours.clone(),
        hero: Hero::new(&source.level, course.is_top_down, course.start.rect).map_err(|error| source.blame(error))?,
        lamps: if is_dark { Some(lamps::of(&source.level)) } else { None },
        crates: (0..pieces.len()).filter(|&index| course.things[index].role == Role::Crate).collect(),
        farthest_sight: pieces.iter().filter_map(Piece::chase).map(|chase| chase.sight).fold(0.0, f64::max),
        has_a_start: false,
        first_mark: 0,
        targets: OnceLock::new(),
        hollows: OnceLock::new(),
        presentation,
        pieces,
        course,
    })
}

fn regions_of(sources: &[Source], courses: &[Course]) -> Vec<Region> {
    let mut regions: Vec<Region> = Vec::new();
    for (index, (source, course)) in sources.iter().zip(courses).enumerate() {
        if source.region == regions.len() {
            regions.push(Region { world: World::new(), rect: source.rect, levels: Vec::new(), doors: Vec::new() });
        }
        let region = &mut regions[source.region];
        region.rect = region.rect.union(source.rect);
        region.levels.push(index);
        if source.neighbours.is_empty() {
            region.world = course.world.clone();
            continue;
        }
        region.world.add_room(index, &course.world);
        let rooms = sources.iter().filter(|other| other.region == source.region).map(|other| other.rect);
        for wall in edges::walls(source.rect, rooms, course.is_top_down) {
            region.world.add(wall);
        }
    }
    regions
}
