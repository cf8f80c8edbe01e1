//! Finds every level of a game: those in its file, and those in each file that they lead to.

use std::sync::Arc;

use pixhop_formats::map::Editor;
use pixhop_formats::{Reader, resolve, stem, unknown_name};

use super::links::{WAYS_ON, is_given};
use super::notes::Notes;
use crate::game_loop::Setup;
use crate::media::Assets;
use crate::things::{Level, Properties, Property};
use crate::values::{Error, Rect, Result, lower_case};

/// The properties of a map that a game reads. A [setting](crate::App::setting) of the same name replaces one in every level.
pub const PROPERTIES: &[&str] = &[
    "view",
    "guess",
    "jump_height",
    "jump_time",
    "run_speed",
    "double_jump",
    "wall_jump",
    "hearts",
    "dark",
    "title",
    "hero",
    "music",
    "jump_sound",
    "death_sound",
];
/// The player should move alike on both sides of an edge, so joined rooms that lack one of these share it.
const SHARED_BY_ROOMS: [&str; 5] = ["jump_height", "jump_time", "run_speed", "double_jump", "wall_jump"];
const MOST_LEVELS: usize = 4000;
const ENDINGS_OF_MAPS: [&str; 6] = ["tmx", "tmj", "json", "xml", "ldtk", "world"];
/// Rooms that have more than this share of the smaller in common lie over each other, and are not joined.
const MOST_OVERLAP: f64 = 0.5;

/// One level as it was loaded, and where it came from.
pub(super) struct Source {
    pub level: Level,
    /// No other level of the game has this name.
    pub name: String,
    pub number: u32,
    /// The file that holds it.
    pub path: String,
    /// The index of the first level of the same project or world.
    pub first_of_file: usize,
    /// Whether the level after it is the next in a line.
    pub has_a_next: bool,
    pub rect: Rect,
    /// Levels that are joined at their edges have the same region.
    pub region: usize,
    pub neighbours: Vec<usize>,
    /// Each text in it that names a map's file, and where that leads.
    pub files: Vec<(String, FileLink)>,
    /// What messages call it.
    pub label: String,
}

#[derive(Clone, Copy)]
pub(super) enum FileLink {
    Level(usize),
    /// A project or a world, by the index of its first level.
    Several(usize),
}

impl Source {
    /// Whether it gives this property a value. An editor may give every map an empty one.
    pub fn has(&self, name: &str) -> bool {
        self.level.properties().get(name).is_some_and(is_given)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.level.properties().text(name).map(str::trim).filter(|text| !text.is_empty())
    }

    pub fn blame(&self, error: Error) -> Error {
        error.in_file(&self.label)
    }

    /// The path of the file that one of its properties names.
    pub fn find_file(&self, assets: &mut Assets, text: &str) -> Result<String> {
        let files = Arc::clone(&assets.files);
        let mut reader = Reader::new(&*files);
        let found = reader.named_by_property(&self.path, text);
        assets.missing.append(&mut reader.missing);
        found
    }
}

/// Also gives the index of the level that the setting `level` chooses.
pub(super) fn gather(setup: &mut Setup, path: &str, notes: &mut Notes) -> Result<(Vec<Source>, Option<usize>)> {
    let mut gathering = Gathering { sources: Vec::new(), files: Vec::new(), left_out: Vec::new() };
    let wanted = setup.setting::<String>("level");
    let is_alone = setup.setting("only") == Some(true);
    gathering.add_file(setup, path)?;
    let mut looked_at = 0;
    while looked_at < gathering.sources.len() {
        let has_what_is_wanted = wanted.as_ref().is_none_or(|name| gathering.find(name).is_some());
        if is_alone && has_what_is_wanted {
            break;
        }
        gathering.follow_files(setup, looked_at)?;
        looked_at += 1;
    }
    let chosen = match wanted {
        Some(name) => Some(gathering.choose(setup, path, &name)?),
        None => None,
    };
    let Gathering { mut sources, left_out, .. } = gathering;
    share_properties(&mut sources);
    for source in &mut sources {
        for &name in PROPERTIES {
            if let Some(value) = setup.setting::<String>(name) {
                source.level = source.level.with_property(name, value);
            }
        }
    }
    if is_alone {
        let source = sources.swap_remove(chosen.unwrap_or(0));
        let rect = source.level.rect();
        let (neighbours, files) = Default::default();
        return Ok((
            vec![Source { rect, region: 0, first_of_file: 0, has_a_next: false, neighbours, files, ..source }],
            None,
        ));
    }
    for (name, error) in left_out {
        notes.warn_of_game(format_args!("the level {name} is left out: {error}"));
    }
    Ok((sources, chosen))
}

struct Gathering {
    sources: Vec<Source>,
    /// Each file that has been read, by its path.
    files: Vec<(String, FileLink)>,
    /// The levels of LDtk projects that could not be read.
    left_out: Vec<(String, Error)>,
}

impl Gathering {
    fn add_file(&mut self, setup: &mut Setup, path: &str) -> Result<FileLink> {
        let tidy_path = resolve("", path);
        if let Some(&(_, link)) = self.files.iter().find(|(known, _)| *known == tidy_path) {
            return Ok(link);
        }
        let first = self.sources.len();
        let holds_several = matches!(ending_of(path).as_str(), "ldtk" | "world");
        let single = if holds_several { None } else { Some(setup.level(path)?) };
        let link = if let Some(level) = single.filter(|level| level.editor() == Editor::Tiled) {
            let label = level.file().to_owned();
            self.add(level.rect(), level, stem(path), &tidy_path, label, first)?;
            FileLink::Level(first)
        } else {
            self.add_rooms(setup, path)?;
            FileLink::Several(first)
        };
        self.number_regions(first);
        self.files.push((tidy_path, link));
        Ok(link)
    }

    fn add_rooms(&mut self, setup: &mut Setup, path: &str) -> Result<()> {
        let world = setup.world_map(path)?;
        let first = self.sources.len();
        let mut can_be_joined = Vec::new();
        for (index, room) in world.rooms.iter().enumerate() {
            let level = match setup.room(path, index) {
                Ok(level) => level,
                // A project is still worth playing with a level lost, unless that is where it begins.
                Err(error) if room.path.is_none() && (index > 0 || setup.setting::<String>("level").is_some()) => {
                    self.left_out.push((room.name.clone(), error));
                    continue;
                }
                Err(error) => return Err(error),
            };
            let mut label = level.file().to_owned();
            if let Some(file) = &room.path {
                label = setup.files.display(file);
                self.files.push((resolve("", file), FileLink::Level(self.sources.len())));
            } else if world.rooms.len() > 1 {
                label += &format!(", level {}", room.name);
            }
            if room.is_in_a_line && self.sources.len() > first && can_be_joined.last() == Some(&false) {
                let before = self.sources.len() - 1;
                self.sources[before].has_a_next = true;
            }
            can_be_joined.push(!room.is_in_a_line);
            let file = room.path.as_deref().unwrap_or(path);
            self.add(Rect::from_array(room.rect), level, &room.name, file, label, first)?;
        }
        if let (true, Some((_, error))) = (self.sources.len() == first, self.left_out.last()) {
            return Err(error.clone());
        }
        let joinable: Vec<usize> = (first..self.sources.len()).filter(|index| can_be_joined[index - first]).collect();
        for &index in &joinable {
            let rect = self.sources[index].rect;
            let is_beside = |&other: &usize| other != index && are_joined(rect, self.sources[other].rect);
            self.sources[index].neighbours = joinable.iter().copied().filter(is_beside).collect();
        }
        for source in self.sources[first..].iter_mut().filter(|source| source.neighbours.is_empty()) {
            source.rect = source.level.rect();
        }
        Ok(())
    }

    fn add(&mut self, rect: Rect, level: Level, name: &str, path: &str, label: String, first: usize) -> Result<()> {
        let number = self.sources.len() + 1;
        if number > MOST_LEVELS {
            return Err(Error::new(format!("the game is past the limit of {MOST_LEVELS} levels")).in_file(label));
        }
        self.sources.push(Source {
            level,
            name: if self.find(name).is_some() { format!("{name}#{number}") } else { name.to_owned() },
            number: number as u32,
            path: path.to_owned(),
            first_of_file: first,
            has_a_next: false,
            rect,
            region: usize::MAX,
            neighbours: Vec::new(),
            files: Vec::new(),
            label,
        });
        Ok(())
    }

    /// Gives each group of joined levels a number, from the level with this index on.
    fn number_regions(&mut self, first: usize) {
        let mut region = self.sources[..first].iter().map(|source| source.region + 1).max().unwrap_or(0);
        for index in first..self.sources.len() {
            if self.sources[index].region != usize::MAX {
                continue;
            }
            let mut waiting = vec![index];
            while let Some(member) = waiting.pop() {
                if self.sources[member].region != region {
                    self.sources[member].region = region;
                    waiting.extend(&self.sources[member].neighbours);
                }
            }
            region += 1;
        }
    }

    /// Reads each map file that this level names.
    fn follow_files(&mut self, setup: &mut Setup, index: usize) -> Result<()> {
        for text in texts_that_lead_on(&self.sources[index].level) {
            // After a colon may come the object to arrive at.
            let before_colon = text.rsplit_once(':').map(|(file, _)| file.trim());
            for name in std::iter::once(text.as_str()).chain(before_colon) {
                let source = &self.sources[index];
                if source.files.iter().all(|(known, _)| known != name)
                    && let Some(path) = map_file(setup, source, name)
                {
                    let link = self.add_file(setup, &path)?;
                    self.sources[index].files.push((name.to_owned(), link));
                }
            }
        }
        Ok(())
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.sources.iter().position(|source| source.name.eq_ignore_ascii_case(name.trim()))
    }

    /// The level that a person means by its name, its file, its iid or its number.
    fn choose(&self, assets: &mut Assets, path: &str, name: &str) -> Result<usize> {
        if let Some((_, error)) = self.left_out.iter().find(|(lost, _)| lost.eq_ignore_ascii_case(name)) {
            return Err(error.clone());
        }
        let by_number = name.trim().parse::<usize>().ok().filter(|number| (1..=self.sources.len()).contains(number));
        let mut by_iid = || self.find(&assets.world_map(path).ok()?.name_of_level(name)?);
        let found =
            self.find(name).or(self.find(stem(name))).or_else(&mut by_iid).or(by_number.map(|number| number - 1));
        let names = self.sources.iter().map(|source| &source.name);
        found.ok_or_else(|| unknown_name("level", name, names).in_file(assets.files.display(path)))
    }
}

fn ending_of(path: &str) -> String {
    lower_case(path.rsplit_once('.').map_or("", |(_, ending)| ending))
}

/// The map file that a text names, if there is one. It may leave out the ending that the level's own file has.
fn map_file(assets: &mut Assets, source: &Source, name: &str) -> Option<String> {
    if ENDINGS_OF_MAPS.contains(&ending_of(name).as_str()) {
        return source.find_file(assets, name).ok();
    }
    let with_ending = resolve(&source.path, &format!("{name}.{}", ending_of(&source.path)));
    let is_tiled = source.level.editor() == Editor::Tiled;
    if is_tiled && assets.files.exists(&with_ending) { Some(with_ending) } else { None }
}

/// Every text in a level that may name another file.
fn texts_that_lead_on(level: &Level) -> Vec<String> {
    let mut all: Vec<&Properties> = vec![level.properties()];
    all.extend(level.objects().map(|object| object.properties()));
    for layer in level.layers() {
        let used = layer.tiles.iter().zip(&layer.is_used).filter(|&(_, &is_used)| is_used);
        all.extend(used.map(|(tile, _)| tile.properties()));
    }
    let mut texts = Vec::new();
    for properties in all {
        for name in WAYS_ON {
            if let Some(text) = properties.text(name).map(str::trim).filter(|text| !text.is_empty()) {
                texts.push(text.to_owned());
            }
        }
    }
    texts
}

fn are_joined(one: Rect, other: Rect) -> bool {
    let area = |rect: Rect| rect.w * rect.h;
    let shared = if one.overlaps(other) { area(one.intersection(other)) } else { 0.0 };
    let do_touch = one.inflated((2, 0)).overlaps(other) || one.inflated((0, 2)).overlaps(other);
    do_touch && shared <= area(one).min(area(other)) * MOST_OVERLAP
}

fn share_properties(sources: &mut [Source]) {
    for index in 0..sources.len() {
        for name in SHARED_BY_ROOMS {
            if sources[index].neighbours.is_empty() || sources[index].level.properties().get(name).is_some() {
                continue;
            }
            let mut region = sources.iter().filter(|other| other.region == sources[index].region);
            let value = match region.find_map(|other| other.level.properties().get(name)) {
                Some(Property::Number(number)) => number.to_string(),
                Some(Property::Flag(flag)) => flag.to_string(),
                Some(Property::Text(text)) => text.clone(),
                _ => continue,
            };
            sources[index].level = sources[index].level.with_property(name, value);
        }
    }
}
