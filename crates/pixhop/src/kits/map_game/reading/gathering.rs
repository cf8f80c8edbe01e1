//! Finds every level of a game: those in its file, and those in each file that they lead to.

use pixhop_formats::map::Editor;
use pixhop_formats::{resolve, stem, unknown_name};

use super::joining;
use super::links::WAYS_ON;
use super::notes::Notes;
use super::source::Source;
use crate::game_loop::Setup;
use crate::kits::stage::Role;
use crate::kits::stage::guessing::role_suggested_by;
use crate::kits::stage::roles::{NAMES, NAMES_IN_A_GAME, Names};
use crate::media::Assets;
use crate::things::{Layer, Level};
use crate::values::{Error, Rect, Result, lower_case};

/// The properties of a map that a game reads. A [setting](crate::App::setting) of the same name replaces one in
/// every level, or for `next` in the first.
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
    "next",
    "title",
    "hero",
    "music",
    "jump_sound",
    "death_sound",
];
const MOST_LEVELS: usize = 4000;
const ENDINGS_OF_MAPS: [&str; 6] = ["tmx", "tmj", "json", "xml", "ldtk", "world"];

pub(super) struct Gathered {
    pub sources: Vec<Source>,
    /// The index of the game's first level, which has its title.
    pub first: usize,
    /// The index of the level to start in, which the setting `level` may choose.
    pub start: usize,
}

pub(super) fn gather(setup: &mut Setup, path: &str, notes: &mut Notes) -> Result<Gathered> {
    let mut worlds = Vec::new();
    let (gathering, first) = loop {
        let mut gathering = Gathering::new(setup, &worlds)?;
        let first = gathering.add_all(setup, path)?;
        // A map that was read by itself has turned out to be a room. So all is read again, with its world first.
        match gathering.world_of_a_known_map.take().filter(|world| !worlds.contains(world)) {
            Some(world) => worlds.push(world),
            None => break (gathering, first),
        }
    };
    let start = match setup.setting::<String>("level") {
        Some(name) => gathering.choose(name.trim()).map_err(|error| error.in_file(setup.files.display(path)))?,
        None => first,
    };
    let Gathering { mut sources, left_out, .. } = gathering;
    for (name, error) in left_out {
        notes.warn_of_game(format_args!("the level {name} is left out: {error}"));
    }
    joining::make_regions(&mut sources);
    for &name in PROPERTIES.iter().filter(|&&name| name != "next") {
        if let Some(value) = setup.setting::<String>(name) {
            for source in &mut sources {
                source.level = source.level.with_property(name, &value);
            }
        }
    }
    Ok(Gathered { sources, first, start })
}

struct Gathering {
    sources: Vec<Source>,
    /// Each file that has been read, and the index of the level that it begins with.
    files: Vec<(String, usize)>,
    /// The levels that could not be read, and that the game can do without.
    left_out: Vec<(String, Error)>,
    world_of_a_known_map: Option<String>,
    /// The settings `role`, each as a name and a role.
    chosen_roles: Vec<(String, Role)>,
}

impl Gathering {
    fn new(setup: &mut Setup, worlds: &[String]) -> Result<Self> {
        let mut chosen_roles = Vec::new();
        for (name, role) in setup.settings("role").filter_map(|setting| setting.rsplit_once('=')) {
            let role = Role::among(&NAMES, role).or(Role::among(&NAMES_IN_A_GAME, role));
            chosen_roles.extend(role.map(|role| (name.trim().to_owned(), role)));
        }
        let mut gathering = Self {
            sources: Vec::new(),
            files: Vec::new(),
            left_out: Vec::new(),
            world_of_a_known_map: None,
            chosen_roles,
        };
        for world in worlds {
            gathering.add_file(setup, world)?;
        }
        Ok(gathering)
    }

    /// Returns the index of the first level.
    fn add_all(&mut self, setup: &mut Setup, path: &str) -> Result<usize> {
        let first = self.add_file(setup, path)?;
        if let Some(next) = setup.setting::<String>("next") {
            self.sources[first].level = self.sources[first].level.with_property("next", next);
        }
        self.follow_all_from(setup, 0)?;
        // A new level can be tried with the game's hero and music before anything leads to it.
        if let Some(file) = setup.setting::<String>("level")
            && self.choose(&file).is_err()
            && ENDINGS_OF_MAPS.contains(&ending_of(&file).as_str())
            && setup.files.exists(&file)
        {
            let known = self.sources.len();
            self.add_file(setup, &file)?;
            self.follow_all_from(setup, known)?;
        }
        Ok(first)
    }

    fn follow_all_from(&mut self, setup: &mut Setup, mut index: usize) -> Result<()> {
        while index < self.sources.len() {
            self.follow_files(setup, index)?;
            index += 1;
        }
        Ok(())
    }

    /// Returns the index of the level that the file begins with.
    fn add_file(&mut self, setup: &mut Setup, path: &str) -> Result<usize> {
        let tidy_path = resolve("", path);
        if let Some(level) = self.level_of_file(&tidy_path) {
            return Ok(level);
        }
        let first = self.sources.len();
        let holds_several = matches!(ending_of(path).as_str(), "ldtk" | "world");
        let single = if holds_several { None } else { Some(setup.level(path)?) };
        if let Some(level) = single.filter(|level| level.editor() == Editor::Tiled) {
            self.add(level, stem(path), &tidy_path, first)?;
        } else {
            self.add_rooms(setup, path)?;
        }
        let way_in = self.way_in(first);
        self.files.push((tidy_path, way_in));
        Ok(way_in)
    }

    fn level_of_file(&self, path: &str) -> Option<usize> {
        self.files.iter().find(|(known, _)| known == path).map(|&(_, level)| level)
    }

    fn add_rooms(&mut self, setup: &mut Setup, path: &str) -> Result<()> {
        let world = setup.world_map(path)?;
        let first = self.sources.len();
        let mut joinable = Vec::new();
        let mut last_in_line = None;
        for (number, room) in world.rooms.iter().enumerate() {
            let level = match setup.room(path, number) {
                Ok(level) => level,
                // A project is still worth playing with a level lost, unless that is where it begins.
                Err(error) if room.path.is_none() && (number > 0 || setup.setting::<String>("level").is_some()) => {
                    self.left_out.push((room.name.clone(), error));
                    continue;
                }
                Err(error) => return Err(error),
            };
            let index = self.sources.len();
            let source = self.add(level, &room.name, room.path.as_deref().unwrap_or(path), first)?;
            source.rect = joining::rect_of_room(&source.level, Rect::from_array(room.rect));
            source.other_names = room.other_names.clone();
            if let Some(file) = &room.path {
                source.label = setup.files.display(file);
                let file = resolve("", file);
                if self.level_of_file(&file).is_some_and(|known| known < first) {
                    self.world_of_a_known_map = Some(path.to_owned());
                }
                self.files.push((file, index));
            } else if world.rooms.len() > 1 {
                source.label += &format!(", level {}", room.name);
            }
            if !room.is_in_a_line {
                joinable.push(index);
            } else if let Some(before) = last_in_line.replace(index).filter(|before| before + 1 == index) {
                self.sources[before].has_a_next = true;
            }
        }
        if self.sources.len() == first
            && let Some((_, error)) = self.left_out.last()
        {
            return Err(error.clone());
        }
        joining::find_neighbours(&mut self.sources, &joinable);
        Ok(())
    }

    fn add(&mut self, level: Level, name: &str, path: &str, first_of_file: usize) -> Result<&mut Source> {
        let number = self.sources.len() + 1;
        if number > MOST_LEVELS {
            return Err(Error::new(format!("the game is past the limit of {MOST_LEVELS} levels")).in_file(level.file()));
        }
        let is_taken = self.sources.iter().any(|source| source.name.eq_ignore_ascii_case(name));
        let name = if is_taken { format!("{name}#{number}") } else { name.to_owned() };
        Ok(self.sources.push_mut(Source { first_of_file, ..Source::alone(level, &name, path, number as u32) }))
    }

    /// Where the last file to be read begins, given its first level: in the one that most surely marks the start.
    fn way_in(&self, first: usize) -> usize {
        if self.sources[first].has_a_next || self.sources.len() == first + 1 {
            return first;
        }
        for may_guess in [false, true] {
            for (index, source) in self.sources.iter().enumerate().skip(first) {
                let mut all = source.level.layers().iter().flat_map(names_in);
                if all.any(|names| self.roles_of(&names, may_guess).contains(&Role::Player)) {
                    return index;
                }
            }
        }
        first
    }

    /// The roles that something may have, by its names alone. Its real one is not known until all levels are here.
    fn roles_of(&self, names: &Names, may_guess: bool) -> Vec<Role> {
        let mut roles = Vec::new();
        for name in [&names.own[..], &[names.tile_class], &names.layer].concat() {
            let chosen = self.chosen_roles.iter().filter(|(known, _)| known.eq_ignore_ascii_case(name));
            roles.extend(chosen.map(|&(_, role)| role));
            roles.extend(if may_guess { role_suggested_by(name) } else { Role::named(name) });
        }
        roles
    }

    /// Reads each map file that this level, or a goal or a portal in it, names.
    fn follow_files(&mut self, setup: &mut Setup, index: usize) -> Result<()> {
        let level = self.sources[index].level.clone();
        let mut texts: Vec<&str> = level.properties().text("next").into_iter().collect();
        for layer in level.layers() {
            for names in names_in(layer) {
                let own = [&names.label.properties, layer.properties()];
                let ways_on =
                    own.into_iter().flat_map(|properties| WAYS_ON.map(|name| properties.text(name))).flatten();
                let leads_on = |role: &Role| matches!(role, Role::Goal | Role::Portal);
                texts.extend(ways_on.filter(|_| self.roles_of(&names, true).iter().any(leads_on)));
            }
        }
        for text in texts {
            // After a colon may come the object to arrive at.
            let before_colon = text.rsplit_once(':').map(|(file, _)| file);
            for name in std::iter::once(text).chain(before_colon).map(str::trim) {
                let source = &self.sources[index];
                let is_new = !name.is_empty() && source.files.iter().all(|(known, _)| known != name);
                let path = match is_new.then(|| map_file(setup, source, name)).flatten() {
                    Some(Ok(path)) => path,
                    Some(Err(error)) => {
                        self.sources[index].lost_files.push((name.to_owned(), error));
                        continue;
                    }
                    None => continue,
                };
                match self.add_file(setup, &path) {
                    Ok(way_in) => self.sources[index].files.push((name.to_owned(), way_in)),
                    Err(error) if setup.setting("only") == Some(true) => {
                        self.left_out.push((stem(&path).into(), error))
                    }
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(())
    }

    /// The level that a person means by its name, its iid, its file or its number.
    fn choose(&self, name: &str) -> Result<usize> {
        if let Some((_, error)) = self.left_out.iter().find(|(lost, _)| lost.eq_ignore_ascii_case(name)) {
            return Err(error.clone());
        }
        let file = lower_case(&resolve("", name));
        let by_name = self.sources.iter().position(|source| source.is_called(name));
        // Either path may be the longer, as when an editor gives a whole one. The closest match wins.
        let by_file = || {
            let ends_with = |path: &str, end: &str| format!("/{path}").ends_with(&format!("/{end}"));
            let paths = self.files.iter().map(|(path, level)| (lower_case(path), *level));
            let alike = paths.filter(|(path, _)| ends_with(path, &file) || ends_with(&file, path));
            alike.min_by_key(|(path, _)| path.len().abs_diff(file.len())).map(|(_, level)| level)
        };
        let by_number = || self.sources.iter().position(|source| name.parse() == Ok(source.number));
        let names = self.sources.iter().map(|source| &source.name);
        by_name.or_else(by_file).or_else(by_number).ok_or_else(|| unknown_name("level", name, names))
    }
}

/// What each object in a layer is called, and each kind of tile that it uses.
fn names_in(layer: &Layer) -> impl Iterator<Item = Names<'_>> {
    let used = layer.tiles.iter().zip(&layer.is_used).filter(|&(_, &is_used)| is_used);
    let objects = layer.objects().iter();
    let of_objects = objects
        .map(|object| Names::of_object(&object.data.label, layer.tile_of(object).map(|tile| &tile.label), layer));
    used.map(|(tile, _)| Names::of_tile(&tile.label, layer)).chain(of_objects)
}

fn ending_of(path: &str) -> String {
    lower_case(path.rsplit_once('.').map_or("", |(_, ending)| ending))
}

/// The map file that a text names, unless it is no name of a file. It may leave out the ending that the level's own file has.
fn map_file(assets: &mut Assets, source: &Source, name: &str) -> Option<Result<String>> {
    if ENDINGS_OF_MAPS.contains(&ending_of(name).as_str()) {
        return Some(source.find_file(assets, name));
    }
    let with_ending = resolve(&source.path, &format!("{name}.{}", ending_of(&source.path)));
    let is_tiled = source.level.editor() == Editor::Tiled;
    if is_tiled && assets.files.exists(&with_ending) { Some(Ok(with_ending)) } else { None }
}
