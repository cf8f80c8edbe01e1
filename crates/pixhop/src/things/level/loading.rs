//! Turns what a reader gives into a level whose tiles are in the assets.

use std::sync::{Arc, Mutex};

use pixhop_formats::map::{self, Editor, Map};

use super::{Contents, Layer, Level, Object, Source, Tile};
use crate::media::{Assets, Image, Pixels};
use crate::things::Index;
use crate::values::{Rect, Result, Vec2};

/// The serial number of a tile's collision shape, which no object of a layer has.
const NOT_IN_A_LAYER: u64 = u64::MAX;

impl Assets {
    /// Loads a Tiled map, or the first level of an LDtk project.
    pub fn level(&mut self, path: &str) -> Result<Level> {
        self.level_from((path.to_owned(), None))
    }

    /// Loads one level of an LDtk project, by its name or iid. Where worlds share a level's name, it is `World/Level`.
    pub fn level_named(&mut self, path: &str, name: &str) -> Result<Level> {
        self.level_from((path.to_owned(), Some(name.to_owned())))
    }

    /// A level as its file is now, for [`Game::reload`](crate::Game::reload).
    pub fn reloaded(&self, level: &Level) -> Level {
        let mut new = self.loaded_level(&level.contents.source).unwrap_or_else(|| level.clone());
        for (name, value) in level.changes.iter() {
            new = new.with_property(name, value);
        }
        new
    }

    pub(super) fn loaded_level(&self, source: &Source) -> Option<Level> {
        self.levels.get(source)?.downcast_ref().cloned()
    }

    fn level_from(&mut self, source: Source) -> Result<Level> {
        if !self.levels.contains_key(&source) {
            let source = source.clone();
            self.watch(move |assets, reader| {
                let (path, name) = &source;
                let map = map::read(reader, path, name.as_deref())?;
                assets.store_level(&source, map, 0);
                Ok(())
            })?;
        }
        Ok(self.loaded_level(&source).expect("it has just been stored"))
    }

    pub(super) fn store_level(&mut self, source: &Source, map: Map, first_serial: u64) {
        let (path, _) = source;
        let file: Arc<str> = self.files.display(path).into();
        let tiles = self.store_tiles(map.tiles, &file);
        let parallax_origin = Vec2::from_array(map.parallax_origin);
        let mut next_serial = first_serial;
        let mut layers = Vec::new();
        for data in map.layers {
            let mut layer = layer(data, &tiles, parallax_origin, &file, next_serial);
            layer.holds_entities = map.editor == Editor::Ldtk;
            for object in &mut layer.objects {
                if let Some(text) = &object.data.text {
                    let name = format!("{file}, text {}", object.serial);
                    object.writing = self.write(name, text, Rect::from_array(object.data.rect));
                }
            }
            next_serial += layer.objects.len() as u64;
            layers.push(layer);
        }
        let contents = Contents {
            source: source.clone(),
            file: file.to_string(),
            told: Mutex::default(),
            editor: map.editor,
            place: map.place,
            siblings: map.siblings,
            file_names: map.file_names,
            tile_size: Vec2::from_array(map.tile_size),
            is_orthogonal: map.is_orthogonal,
            rect: Rect::from_array(map.bounds),
            frame: Rect::from_array(map.frame),
            origin: Vec2::from_array(map.origin),
            background: map.background,
            layers,
        };
        let level =
            Level { contents: Arc::new(contents), properties: Arc::new(map.label.properties), changes: Arc::default() };
        self.levels.insert(source.clone(), Arc::new(level));
    }

    fn store_tiles(&mut self, tiles: Vec<map::Tile>, file: &Arc<str>) -> Arc<[Tile]> {
        // The images come first, because an animated tile shows those of other tiles.
        let mut images = Vec::new();
        for tile in &tiles {
            match &tile.art {
                Some((name, pixels)) => images.push(self.store(name.clone(), pixels)),
                None => images.push(Image::EMPTY),
            }
        }
        let mut stored = Vec::new();
        for (tile, &image) in tiles.into_iter().zip(&images) {
            let frames: Vec<_> = tile.frames.iter().map(|&(frame, seconds)| (images[frame], seconds)).collect();
            let clip = if frames.is_empty() { image.into() } else { self.store_clip(format!("{image:?}"), &frames) };
            let shape = |data| Object {
                data: Arc::new(data),
                serial: NOT_IN_A_LAYER,
                file: Arc::clone(file),
                clip: None,
                writing: None,
            };
            stored.push(Tile {
                is_flat: tile.art.is_some_and(|(_, pixels)| is_flat(&pixels)),
                label: tile.label,
                id: tile.id,
                clip,
                size: Vec2::from_array(tile.size),
                offset: Vec2::from_array(tile.offset),
                shapes: tile.shapes.into_iter().map(shape).collect(),
            });
        }
        stored.into()
    }
}

fn is_flat(pixels: &Pixels) -> bool {
    let (colors, _) = pixels.rgba().as_chunks::<4>();
    colors.iter().all(|color| *color == colors[0]) || colors.iter().all(|&[.., alpha]| alpha == 0)
}

fn layer(
    mut data: map::Layer,
    tiles: &Arc<[Tile]>,
    parallax_origin: Vec2,
    file: &Arc<str>,
    first_serial: u64,
) -> Layer {
    let mut objects = Vec::new();
    for (serial, mut object) in (first_serial..).zip(std::mem::take(&mut data.objects)) {
        object.position = (Vec2::from_array(object.position) + Vec2::from_array(data.offset)).to_array();
        let tile = object.stamp.and_then(|stamp| stamp.cell.tile());
        let clip = tile.map(|tile| tiles[tile].clip).filter(|clip| clip.first != Image::EMPTY);
        objects.push(Object { clip, data: Arc::new(object), serial, file: Arc::clone(file), writing: None });
    }
    let mut is_used = vec![false; tiles.len()];
    for cell in data.grids().flat_map(|grid| &grid.cells) {
        if let Some(tile) = cell.tile() {
            is_used[tile] = true;
        }
    }
    let [cell_width, cell_height] = data.grid.layout.cell;
    let mut overhang: f64 = 0.0;
    for (index, tile) in tiles.iter().enumerate() {
        if is_used[index] {
            let extra_size = tile.size.x.max(tile.size.y) - cell_width.min(cell_height);
            overhang = overhang.max(extra_size + tile.offset.x.abs().max(tile.offset.y.abs()));
        }
    }
    let stamps = Index::new(data.stamps.iter().map(|stamp| Rect::from_array(stamp.rect)).zip(0..).collect());
    Layer { data, objects, tiles: Arc::clone(tiles), is_used, overhang, stamps, parallax_origin, holds_entities: false }
}
