//! Many levels as one world: an LDtk project, a Tiled `.world`, or one map by itself. No level is read until it is wanted.

use std::collections::BTreeSet;

use regex_lite::Regex;

use super::{Map, ldtk, read};
use crate::document::{self, Node};
use crate::{Error, Reader, Result, files};

/// Finding a room's neighbours looks at every other room.
const MOST_ROOMS: usize = 4000;
/// A world may reach this many pixels from zero.
const FARTHEST_EDGE: f64 = 5e7;
/// The floors and the worlds of an LDtk project would lie over each other, so each goes this far below the one before.
const GAP_BETWEEN_FLOORS: f64 = 4096.0;

/// The list of a world's rooms.
pub struct WorldMap {
    /// They are in the file's order.
    pub rooms: Vec<RoomMap>,
    path: String,
    /// An LDtk project is kept, so that it is not parsed again for each room.
    project: Option<Node>,
}

/// Where one level is in its world.
pub struct RoomMap {
    /// The level's name, or its file's without the ending.
    pub name: String,
    /// Its x, y, width and height.
    pub rect: [f64; 4],
    /// Whether it is one of a row or a column of LDtk levels, which are played in turn and not joined.
    pub is_in_a_line: bool,
    /// An LDtk level's iid, and its name with that of its world. They are empty for Tiled.
    pub other_names: [String; 2],
    /// The file of a Tiled map.
    pub path: Option<String>,
    /// How far the map's own 0, 0 is from the corner. An infinite map may reach above and left of it.
    inset: [f64; 2],
}

impl WorldMap {
    /// Reads the list.
    pub fn read(reader: &mut Reader, path: &str) -> Result<Self> {
        reader.open(path, |reader, bytes, path| {
            let root = document::parse(bytes)?.root;
            let mut world = Self { rooms: Vec::new(), path: path.to_owned(), project: None };
            if root.get("defs").is_some() {
                if !cfg!(feature = "ldtk") {
                    return Err(crate::missing_feature("ldtk", "LDtk projects"));
                }
                world.rooms = ldtk_rooms(&root)?;
                world.project = Some(root);
            } else if root.get("maps").or(root.get("patterns")).is_some() || root.word("type") == "world" {
                world.rooms = tiled_rooms(reader, path, &root)?;
            } else {
                world.rooms.push(tiled_room(reader, path.to_owned(), [0.0; 2], [0.0; 2])?);
            }
            world.check()?;
            Ok(world)
        })
    }

    fn check(&self) -> Result<()> {
        if self.rooms.is_empty() {
            return Err(Error::new("the world has no rooms"));
        }
        check_count(self.rooms.len())?;
        for RoomMap { name, rect, .. } in &self.rooms {
            if rect.iter().any(|length| length.abs() > FARTHEST_EDGE) {
                let cause = format!("it is past the limit of {} million pixels from zero", FARTHEST_EDGE / 1e6);
                return Err(Error::new(cause).at(format_args!("room {name:?}")));
            }
        }
        Ok(())
    }

    /// Reads one room, moved to its place. Each of its objects gets an iid.
    pub fn read_room(&self, reader: &mut Reader, index: usize) -> Result<Map> {
        let room = &self.rooms[index];
        // A room changes when the list does.
        reader.paths.push(self.path.clone());
        let mut map = match (&self.project, &room.path) {
            (Some(project), _) if cfg!(feature = "ldtk") => {
                ldtk::read_at(reader, &self.path, project, index).map_err(|error| reader.blame(error, &self.path))?
            }
            (_, path) => read(reader, path.as_deref().unwrap_or_default(), None)?,
        };
        let [x, y] = [room.rect[0] + room.inset[0], room.rect[1] + room.inset[1]];
        let shift = |place: &mut [f64]| {
            place[0] += x;
            place[1] += y;
        };
        shift(&mut map.origin);
        shift(&mut map.bounds);
        shift(&mut map.frame);
        shift(&mut map.parallax_origin);
        for layer in &mut map.layers {
            shift(&mut layer.offset);
            if let Some(limits) = &mut layer.limits {
                shift(limits);
            }
            for object in layer.objects.iter_mut().filter(|object| object.iid.is_empty()) {
                object.iid = format!("{}:{}", room.name, object.id);
            }
        }
        Ok(map)
    }
}

fn check_count(rooms: usize) -> Result<()> {
    if rooms > MOST_ROOMS {
        return Err(Error::new(format!("{rooms} rooms are past the limit of {MOST_ROOMS}")));
    }
    Ok(())
}

fn ldtk_rooms(project: &Node) -> Result<Vec<RoomMap>> {
    let levels = ldtk::Levels::of(project);
    check_count(levels.count())?;
    let mut rooms = Vec::new();
    let mut floors: Vec<((usize, i32), Vec<usize>)> = Vec::new();
    for index in 0..levels.count() {
        let place = levels.place(index)?;
        let [x, y] = place.position;
        let [width, height] = levels.node(index).pair(["pxWid", "pxHei"], 0.0)?;
        rooms.push(RoomMap {
            name: levels.name_at(index),
            rect: [x, y, width, height],
            is_in_a_line: levels.is_in_a_line(index),
            other_names: levels.other_names(index),
            path: None,
            inset: [0.0; 2],
        });
        let floor = (levels.first_of_its_world(index), place.depth);
        match floors.iter_mut().find(|(known, _)| *known == floor) {
            Some((_, members)) => members.push(index),
            None => floors.push((floor, vec![index])),
        }
    }
    let mut lowest = None;
    for (_, members) in floors {
        let top = members.iter().map(|&index| rooms[index].rect[1]).fold(f64::INFINITY, f64::min);
        let drop = lowest.map_or(0.0, |lowest| lowest + GAP_BETWEEN_FLOORS - top);
        for index in members {
            let [_, y, _, height] = &mut rooms[index].rect;
            *y += drop;
            lowest = Some(f64::max(*y + *height, lowest.unwrap_or(f64::NEG_INFINITY)));
        }
    }
    Ok(rooms)
}

fn tiled_rooms(reader: &mut Reader, path: &str, root: &Node) -> Result<Vec<RoomMap>> {
    check_count(root.nodes(&["maps"]).count())?;
    let mut rooms = Vec::new();
    for (number, entry) in (1..).zip(root.nodes(&["maps"])) {
        let mut read_entry = || {
            let file = entry.text("fileName").ok_or_else(|| Error::new("\"fileName\" is missing"))?;
            let file = reader.locate(path, file)?;
            tiled_room(reader, file, entry.pair(["x", "y"], 0.0)?, entry.pair(["width", "height"], 0.0)?)
        };
        rooms.push(read_entry().map_err(|error| error.at(format_args!("map {number}")))?);
    }
    for (number, pattern) in (1..).zip(root.nodes(&["patterns"])) {
        add_matching(reader, path, pattern, &mut rooms).map_err(|error| error.at(format_args!("pattern {number}")))?;
    }
    // Objects are known by the names of their rooms.
    let mut names = BTreeSet::new();
    for (number, room) in (1..).zip(&mut rooms) {
        if !names.insert(crate::lower_case(&room.name)) {
            room.name = format!("{}#{number}", room.name);
        }
    }
    Ok(rooms)
}

/// A pattern places each file beside the world by the two numbers in its name.
fn add_matching(reader: &mut Reader, path: &str, pattern: &Node, rooms: &mut Vec<RoomMap>) -> Result<()> {
    let text = pattern.text("regexp").ok_or_else(|| Error::new("\"regexp\" is missing"))?;
    let regex = Regex::new(text).map_err(|error| Error::new(format!("\"regexp\" cannot be read: {error}")))?;
    let [step_x, step_y] = pattern.pair(["multiplierX", "multiplierY"], 1.0)?;
    let [left, top] = pattern.pair(["offsetX", "offsetY"], 0.0)?;
    let size = [pattern.number_or("mapWidth", step_x.abs())?, pattern.number_or("mapHeight", step_y.abs())?];
    for name in reader.list(path.rsplit_once('/').map_or("", |(folder, _)| folder)) {
        let Some(found) = regex.captures(&name) else { continue };
        let [Some(column), Some(row)] = [1, 2].map(|group| found.get(group)?.as_str().parse::<i32>().ok()) else {
            return Err(Error::new(format!("\"regexp\" must find two whole numbers in {name:?}")));
        };
        let corner = [left + f64::from(column) * step_x, top + f64::from(row) * step_y];
        rooms.push(tiled_room(reader, files::resolve(path, &name), corner, size)?);
        check_count(rooms.len())?;
    }
    Ok(())
}

/// An older Tiled leaves out the size, and the map must then be read to learn it.
fn tiled_room(reader: &mut Reader, path: String, [x, y]: [f64; 2], mut size: [f64; 2]) -> Result<RoomMap> {
    let mut inset = [0.0; 2];
    if size[0] <= 0.0 || size[1] <= 0.0 {
        let [left, top, width, height] = read(reader, &path, None)?.bounds;
        inset = [(-left).max(0.0), (-top).max(0.0)];
        size = [inset[0] + left + width, inset[1] + top + height];
    }
    let rect = [x - inset[0], y - inset[1], size[0], size[1]];
    Ok(RoomMap {
        name: files::stem(&path).to_owned(),
        rect,
        is_in_a_line: false,
        other_names: Default::default(),
        path: Some(path),
        inset,
    })
}
