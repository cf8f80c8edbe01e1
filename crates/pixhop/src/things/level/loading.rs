//! Turns what a reader gives into a level whose tiles are in the assets.

use std::ops::RangeFrom;
use std::sync::Arc;

use pixhop_formats::map::{self, Map};

use super::{Contents, Layer, Level, Object, Tile};
use crate::media::{Assets, Image};
use crate::things::Index;
use crate::values::{Rect, Result, Vec2};

impl Assets {
    /// Loads a Tiled map, or the first level of an LDtk project.
    pub fn level(&mut self, path: &str) -> Result<Level> {
        self.level_from((path.to_owned(), None))
    }

    /// Loads one level of an LDtk project. Where worlds share a level's name, it is `World/Level`.
    pub fn level_named(&mut self, path: &str, name: &str) -> Result<Level> {
        self.level_from((path.to_owned(), Some(name.to_owned())))
    }

    /// A level as its file is now, for [`Game::reload`](crate::Game::reload).
    pub fn reloaded(&self, level: &Level) -> Level {
        self.loaded_level(&level.0.source).unwrap_or_else(|| level.clone())
    }

    fn loaded_level(&self, source: &(String, Option<String>)) -> Option<Level> {
        let contents = Arc::clone(self.levels.get(source)?).downcast().ok()?;
        Some(Level(contents))
    }

    fn level_from(&mut self, source: (String, Option<String>)) -> Result<Level> {
        if !self.levels.contains_key(&source) {
            let source = source.clone();
            self.watch(move |assets, reader| {
                map::read(reader, &source.0, source.1.as_deref()).map(|map| assets.store_level(&source, map))
            })?;
        }
        Ok(self.loaded_level(&source).expect("it has just been stored"))
    }

    fn store_level(&mut self, source: &(String, Option<String>), map: Map) {
        let mut image = |tile: &map::Tile| {
            tile.art.as_ref().map_or(Image::EMPTY, |(name, pixels)| self.store(name.clone(), pixels))
        };
        let images: Vec<Image> = map.tiles.iter().map(&mut image).collect();
        let tile = |(tile, &image): (map::Tile, &Image)| {
            let frames: Vec<_> = tile.frames.iter().map(|&(frame, seconds)| (images[frame], seconds)).collect();
            let clip = if frames.is_empty() { image.into() } else { self.store_clip(format!("{image:?}"), &frames) };
            Tile {
                label: tile.label,
                id: tile.id,
                clip,
                size: Vec2::from_array(tile.size),
                offset: Vec2::from_array(tile.offset),
                shapes: tile.shapes,
            }
        };
        let tiles: Arc<[Tile]> = map.tiles.into_iter().zip(&images).map(tile).collect();
        let parallax_origin = Vec2::from_array(map.parallax_origin);
        let (file, mut serials): (Arc<str>, _) = (self.files.display(&source.0).into(), 0..);
        let contents = Contents {
            source: source.clone(),
            file: file.to_string(),
            has_told: std::sync::Once::new(),
            label: map.label,
            siblings: map.siblings,
            tile_size: Vec2::from_array(map.tile_size),
            is_orthogonal: map.is_orthogonal,
            rect: Rect::from_array(map.bounds),
            frame: Rect::from_array(map.frame),
            background: map.background,
            layers: map
                .layers
                .into_iter()
                .map(|data| layer(data, &tiles, parallax_origin, &file, &mut serials))
                .collect(),
        };
        self.levels.insert(source.clone(), Arc::new(contents));
    }
}

fn layer(
    mut data: map::Layer,
    tiles: &Arc<[Tile]>,
    parallax_origin: Vec2,
    file: &Arc<str>,
    serials: &mut RangeFrom<u32>,
) -> Layer {
    let object = |mut object: map::Object| {
        object.position = [0, 1].map(|axis| object.position[axis] + data.offset[axis]);
        Object {
            clip: object.stamp.and_then(|stamp| Some(tiles[stamp.cell.tile()?].clip)),
            data: Arc::new(object),
            serial: serials.next().unwrap_or(0),
            file: Arc::clone(file),
        }
    };
    let objects = std::mem::take(&mut data.objects).into_iter().map(object).collect();
    let mut is_used = vec![false; tiles.len()];
    data.grid.cells.iter().filter_map(|cell| cell.tile()).for_each(|tile| is_used[tile] = true);
    let shortest_side = data.grid.layout.cell[0].min(data.grid.layout.cell[1]);
    let overhang =
        |tile: &Tile| tile.size.x.max(tile.size.y) - shortest_side + tile.offset.x.abs().max(tile.offset.y.abs());
    let overhang =
        tiles.iter().zip(&is_used).filter(|&(_, &is_used)| is_used).map(|(tile, _)| overhang(tile)).fold(0.0, f64::max);
    let stamps = Index::new(data.stamps.iter().map(|stamp| Rect::from_array(stamp.rect)).zip(0..).collect());
    Layer { data, objects, tiles: Arc::clone(tiles), is_used, overhang, stamps, parallax_origin }
}
