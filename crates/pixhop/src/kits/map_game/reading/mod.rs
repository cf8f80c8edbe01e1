//! Reads a game's maps into its [`Content`], and tells the designer what is wrong with them.

mod gathering;
mod lamps;
mod links;
mod notes;
mod pieces;
mod roles;
mod spelling;
mod tracks;

use std::sync::OnceLock;

pub use gathering::PROPERTIES;
use gathering::{Source, gather};
use links::Links;
use notes::Notes;

use super::art::{Art, HeroArt};
use super::content::{Content, GameLevel, Region};
use super::sounds::Sounds;
use crate::game_loop::Setup;
use crate::kits::rooms::edges;
use crate::kits::stage::course::Course;
use crate::kits::stage::hero::Hero;
use crate::kits::stage::properties::flag;
use crate::kits::stage::thing::Thing;
use crate::kits::stage::{Role, hints};
use crate::media::{Assets, Sound};
use crate::things::{Layer, Solid, SolidKind, World};
use crate::values::{Anchor, Rect, Result, Vec2, lower_case};

pub(super) const MOST_HEARTS: u32 = 20;
/// The rest of a longer title is left out.
const LONGEST_TITLE: usize = 80;

pub(super) fn read(setup: &mut Setup, path: &str) -> Result<Content> {
    let mut notes = Notes::default();
    let (sources, chosen) = gather(setup, path, &mut notes)?;
    let mut courses = roles::cast(setup, &sources, &mut notes)?;
    let links = Links::new(&sources, &courses, setup.setting("only") == Some(true));
    let first = links.way_into(0);
    let start = chosen.unwrap_or(first);

    shrink_wide_starts(&sources, &mut courses);
    let entered = links.entered_levels(&courses);
    let mut can_be_started = vec![false; sources.len()];
    // The first to be made ready gives its player's size to the levels that have no start.
    let mut usual_size = Vec2::ONE;
    for index in std::iter::once(start).chain((0..sources.len()).filter(|&index| index != start)) {
        let course = &mut courses[index];
        let source = &sources[index];
        tracks::give_to_things(course, source, &mut notes)?;
        let is_entered = index == start || entered.contains(&index);
        match make_ready(course, is_entered, usual_size) {
            Ok(()) => can_be_started[index] = is_entered,
            Err(error) if index == start => return Err(source.blame(error)),
            Err(error) => notes.warn(source, format_args!("nothing can lead into it, because {error}")),
        }
        if index == start {
            usual_size = course.start.rect.size() / course.level.tile_size();
        }
        tracks::set_speeds(course);
        notes.tell(source, hints::notes_about(course));
    }

    let mut regions = regions_of(&sources, &courses);
    let (all_pieces, colors) =
        pieces::of_things(setup, &sources, &courses, &links, &can_be_started, &mut regions, &mut notes);
    let art = Art::new(setup)?;
    let sounds = Sounds::new(setup);
    let mut levels = Vec::new();
    let mut things_so_far = 0;
    let first_marker = HeroArt::of_marker(&courses[start].start);
    for ((source, course), pieces) in sources.iter().zip(courses).zip(all_pieces) {
        // How a game looks and sounds need be said only in its first level.
        let speaker = |name| if source.has(name) { source } else { &sources[first] };
        let sheet = file_of(setup, speaker("hero"), "hero", &mut notes, HeroArt::of_sheet);
        let mut sound = |name| file_of(setup, speaker(name), name, &mut notes, Assets::sound);
        let is_silent = speaker("music").text("music").is_some_and(|text| lower_case(text) == "none");
        let music: Option<Sound> = if is_silent { None } else { Some(sound("music").unwrap_or(sounds.music)) };
        let jump_sound = sound("jump_sound").unwrap_or(sounds.jump);
        let death_sound = sound("death_sound").unwrap_or(sounds.death);
        let is_dark = flag(&source.level, "dark") == Some(true);
        let things = course.things.len();
        levels.push(GameLevel {
            name: source.name.clone(),
            title: title_of(source),
            number: source.number,
            rect: source.rect,
            region: source.region,
            neighbours: source.neighbours.clone(),
            hero: Hero::new(&source.level, course.is_top_down, course.start.rect)
                .map_err(|error| source.blame(error))?,
            hero_art: sheet.or(HeroArt::of_marker(&course.start)).or(first_marker.clone()),
            hearts: hearts_of(speaker("hearts"), &mut notes),
            lamps: if is_dark { Some(lamps::of(&source.level)) } else { None },
            music,
            jump_sound,
            death_sound,
            first_mark: things_so_far,
            crates: (0..things).filter(|&index| course.things[index].role == Role::Crate).collect(),
            has_chasers: pieces.iter().any(|piece| piece.chase().is_some()),
            targets: OnceLock::new(),
            pieces,
            course,
        });
        things_so_far += things;
    }
    let title = levels[first].title.take().unwrap_or_else(|| pixhop_formats::stem(path).replace('_', " "));
    let warnings = notes.print(&sources[start].level);
    Ok(Content { title, levels, regions, start, colors, marks: things_so_far, art, sounds, warnings })
}

/// In a map that was made for another game, a marker may be only as large as the editor's icon. If it would not fit
/// where a ladder goes between two walls, it is made a point, and the player gets the usual size.
fn shrink_wide_starts(sources: &[Source], courses: &mut [Course]) {
    for (index, source) in sources.iter().enumerate() {
        let cell = source.level.tile_size();
        let is_wide = |thing: &Thing| thing.role == Role::Player && thing.sprite.is_none() && thing.rect.w > cell.x;
        let course = &courses[index];
        if !course.guesses.iter().any(|&(role, _)| role == Role::Solid) || !course.things.iter().any(is_wide) {
            continue;
        }
        let mut rooms = sources.iter().zip(&*courses).filter(|(other, _)| other.region == source.region);
        if rooms.any(|(_, room)| has_a_narrow_shaft(room)) {
            for marker in courses[index].things.iter_mut().filter(|thing| is_wide(thing)) {
                marker.rect = marker.rect.point(Anchor::BOTTOM).into();
            }
        }
    }
}

fn has_a_narrow_shaft(course: &Course) -> bool {
    let cell = course.level.tile_size();
    course.level.layers().iter().flat_map(Layer::tiles).any(|(rect, _)| {
        let middle = rect.inflated(cell * -0.5);
        let is_wall = |way: f64| course.world.is_blocked(middle.moved((way * cell.x, 0.0)));
        let is_a_ladder = || course.world.solids_in(middle).iter().any(|(_, solid)| solid.kind() == SolidKind::Ladder);
        !is_wall(0.0) && is_wall(-1.0) && is_wall(1.0) && is_a_ladder()
    })
}

/// Finds the start if the level needs one, and sets its enemies walking. `usual_size` is the player's, in tiles.
fn make_ready(course: &mut Course, is_entered: bool, usual_size: Vec2) -> Result<()> {
    // Doors are solid for the start and the enemies, but are added to the game's terrain later.
    let without_doors = course.world.clone();
    for door in course.things.iter().filter(|thing| thing.role == Role::Door) {
        course.world.add(Solid::block(door.rect));
    }
    let size = (usual_size * course.level.tile_size()).map(|side| side.round().max(1.0));
    let far_below = course.level.rect().moved((0.0, course.level.rect().h)).point(Anchor::BOTTOM);
    course.start.rect = Rect::anchored(Anchor::TOP, far_below, size);
    let found = if is_entered { course.find_start().map(|start| course.start = start) } else { Ok(()) };
    course.things.retain(|thing| thing.role != Role::Player);
    course.finish();
    course.world = without_doors;
    found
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

/// Loads the file that a property of a level names. Another game may use the name in its own way, so a fault is
/// only a warning.
fn file_of<T>(
    assets: &mut Assets,
    source: &Source,
    name: &str,
    notes: &mut Notes,
    load: impl FnOnce(&mut Assets, &str) -> Result<T>,
) -> Option<T> {
    match source.find_file(assets, source.text(name)?).and_then(|path| load(assets, &path)) {
        Ok(loaded) => Some(loaded),
        Err(error) => {
            notes.warn(source, format_args!("the property {name:?} is left out: {error}"));
            None
        }
    }
}

fn title_of(source: &Source) -> Option<String> {
    let letters = source.text("title")?.chars().take(LONGEST_TITLE);
    Some(letters.map(|letter| if letter.is_control() { ' ' } else { letter }).collect())
}

fn hearts_of(source: &Source, notes: &mut Notes) -> u32 {
    if !source.has("hearts") {
        return 1;
    }
    match source.level.properties().number("hearts") {
        Some(hearts) if hearts.fract() == 0.0 && (1.0..=f64::from(MOST_HEARTS)).contains(&hearts) => hearts as u32,
        _ => {
            notes.warn(source, format_args!("the property \"hearts\" must be a whole number from 1 to {MOST_HEARTS}"));
            1
        }
    }
}
