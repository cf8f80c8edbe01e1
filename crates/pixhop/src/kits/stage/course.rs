//! What never changes while a map is played: its terrain, and the things in it.

use std::collections::{BTreeSet, HashMap};

use super::casting::{self, LayerCast};
use super::roles::{Basis, Role, Roles};
use super::slabs::{self, Slab};
use crate::things::{Grid, Index, Layer, Level, Object, Omitted, Properties, Solid, Sprite, Track, World};
use crate::values::{Anchor, Error, Rect, Result, Vec2};

/// Something with a role other than terrain.
pub(super) struct Thing {
    pub role: Role,
    pub basis: Basis,
    pub rect: Rect,
    pub track: Option<Track>,
    /// Its art in the map, unless its layer draws that.
    pub sprite: Option<Sprite>,
    pub is_drawn_by_layer: bool,
    /// For a spring, its `height` in tiles.
    pub height: Option<f64>,
    /// Its place among those that can be taken or defeated.
    pub bit: usize,
}

pub(super) struct Course {
    pub level: Level,
    pub is_top_down: bool,
    pub world: World,
    pub things: Vec<Thing>,
    pub index: Index,
    /// Terrain with no art of its own.
    pub bare: Vec<(Role, Slab)>,
    /// For each layer.
    pub omitted: Vec<Omitted>,
    /// The first of the layers that are drawn in front of the player.
    pub foreground: usize,
    /// Each role that was guessed, and the name that it rests on.
    pub guesses: BTreeSet<(Role, String)>,
    pub notes: Vec<String>,
    /// Made when a search first needs it.
    pub guide: std::sync::OnceLock<super::searching::Guide>,
}

impl Level {
    /// Its terrain, with walls at its edges, by the roles that the map states or that can be guessed. The guesses are
    /// printed once. Unlike a [`Stage`](crate::Stage), it takes no `role` settings.
    pub fn world(&self) -> Result<World> {
        let course = Course::new(self, &Roles::default()).map_err(|error| error.in_file(&self.0.file))?;
        let terrain =
            course.guesses.iter().filter(|(role, _)| matches!(role, Role::Solid | Role::OneWay | Role::Ladder));
        self.tell_once(terrain.map(|(role, name)| {
            format!("guessed that {name:?} is {}; give it that class, or the class decoration", role.name())
        }));
        Ok(course.world)
    }

    /// Whether a visible layer draws a tile at this point.
    fn has_art_at(&self, point: Vec2) -> bool {
        self.layers().iter().any(|layer| layer.data.visible && layer.tile_at(point).is_some())
    }
}

impl Course {
    pub fn new(level: &Level, roles: &Roles) -> Result<Self> {
        let area = level.rect();
        if !level.0.is_orthogonal || area.x.abs().max(area.y.abs()) + area.w.max(area.h) > 1e8 {
            return Err(Error::new(
                "only orthogonal maps of up to 100 million pixels a side can be played; this one can be drawn",
            ));
        }
        let is_top_down = match level.properties().text("view").map(|view| view.trim().to_lowercase()).as_deref() {
            None | Some("side") => false,
            Some("top") => true,
            Some(other) => return Err(pixhop_formats::unknown_name("view", other, ["side", "top"])),
        };
        let (casts, guesses) = casting::cast(level, roles, is_top_down);
        let is_scenery = |cast: &LayerCast| {
            cast.tiles.iter().chain(&cast.objects).flatten().all(|cast| cast.role == Role::Decoration)
        };
        let is_in_front = |(layer, cast): &(&Layer, &LayerCast)| {
            is_scenery(cast)
                && ["fore", "fg", "front", "above"].iter().any(|word| layer.name().to_lowercase().contains(word))
        };
        let foreground = casts.len() - level.layers().iter().zip(&casts).rev().take_while(is_in_front).count();
        let (things, bare, omitted, guide) = Default::default();
        let mut course = Self {
            level: level.clone(),
            is_top_down,
            world: World::new(),
            things,
            index: Index::default(),
            bare,
            omitted,
            foreground,
            guesses,
            notes: Vec::new(),
            guide,
        };
        for (layer, cast) in level.layers().iter().zip(&casts) {
            let is_loose = |cast: &Option<super::roles::Casting>| cast.as_ref().is_some_and(|cast| is_loose(cast.role));
            course.omitted.push(Omitted {
                tiles: cast.tiles.iter().map(is_loose).collect(),
                objects: cast.objects.iter().map(is_loose).collect(),
            });
            course.add_tiles(layer, cast);
            for (object, cast) in
                layer.objects().iter().zip(&cast.objects).filter_map(|(object, cast)| Some((object, cast.as_ref()?)))
            {
                course
                    .add_object(layer, object, cast.role, cast.basis)
                    .map_err(|error| error.at(format_args!("object {}", object.id())))?;
            }
        }
        let (thick, tall) = (1000.0, area.inflated((0.0, 200_000.0)));
        course.world.add(Solid::block((area.x - thick, tall.y, thick, tall.h)));
        course.world.add(Solid::block((area.right(), tall.y, thick, tall.h)));
        for y in [area.y - thick, area.bottom()].into_iter().filter(|_| is_top_down) {
            course.world.add(Solid::block((area.x, y, area.w, thick)));
        }
        Ok(course)
    }

    fn add_tiles(&mut self, layer: &Layer, cast: &LayerCast) {
        if cast.tiles.iter().flatten().all(|cast| cast.role == Role::Decoration) {
            return;
        }
        let cells = &layer.data.grid;
        let first = layer.cell_rect(cells.first[0], cells.first[1]);
        let (mut grid, local) =
            (Grid::new(first, cells.size[0] as u16, cells.size[1] as u16), first.moved(-first.top_left()));
        let (mut known, mut last) = (HashMap::new(), None);
        for (column, row, cell) in cells.filled() {
            let Some((tile, cast)) =
                cell.tile().and_then(|index| Some((&layer.tiles[index], cast.tiles[index].as_ref()?)))
            else {
                continue;
            };
            let is_transposed = cell.orientation().flips()[2];
            let slabs = |rect| slabs::of_tile(tile, cell, tile.rect_in(rect, is_transposed), rect);
            match cast.role {
                Role::Decoration => {}
                Role::Solid | Role::OneWay | Role::Ladder => {
                    let solids = || slabs(local).into_iter().map(|slab| slab.solid(cast.role)).collect::<Vec<_>>();
                    // Neighbours are mostly alike, and there may be millions.
                    let (_, shapes) = last
                        .filter(|&(last, _)| last == cell)
                        .unwrap_or_else(|| (cell, *known.entry(cell).or_insert_with(|| grid.shapes_for(&solids()))));
                    last = Some((cell, shapes));
                    grid.put(column - cells.first[0], row - cells.first[1], shapes);
                }
                role => {
                    let rect = layer.cell_rect(column, row);
                    let mut sprite = Sprite::new(tile.clip).at(tile.rect_in(rect, is_transposed).center());
                    (sprite.scale, sprite.flip_x) = (tile.size / tile.clip.first.size(), cell.orientation().flips()[0]);
                    let rect = slabs(rect).iter().map(|slab| slab.rect).reduce(Rect::union).unwrap_or(rect);
                    // A marker on a tile says only where the feet go.
                    let rect = if role == Role::Player { rect.point(Anchor::BOTTOM).into() } else { rect };
                    let has_art = layer.data.visible && role != Role::Player;
                    let thing =
                        self.add_thing(role, cast.basis, rect, Some(sprite).filter(|_| has_art && is_loose(role)));
                    (thing.is_drawn_by_layer, thing.height) =
                        (has_art && !is_loose(role), tile.properties().number("height"));
                }
            }
        }
        self.world.add_grid(grid);
    }

    fn add_object(&mut self, layer: &Layer, object: &Object, role: Role, basis: Basis) -> Result<()> {
        let tile = object.data.stamp.and_then(|stamp| stamp.cell.tile()).map(|tile| &layer.tiles[tile]);
        let slabs = slabs::of_object(object, tile);
        let has_art = tile.is_some() && layer.data.visible;
        match role {
            Role::Decoration => {}
            Role::Solid | Role::OneWay | Role::Ladder => {
                slabs.iter().for_each(|slab| _ = self.world.add(slab.solid(role).made_of(object)));
                let is_bare = !has_art
                    && !slabs.iter().any(|slab| {
                        self.level.has_art_at(slab.rect.center())
                            || self.level.has_art_at(slab.rect.point(Anchor::BOTTOM))
                    });
                self.bare.extend(slabs.into_iter().filter(|_| is_bare).map(|slab| (role, slab)));
            }
            _ => {
                let (cell, number) = (self.level.tile_size(), |name| number(object.properties(), name));
                let rect = match slabs.iter().map(|slab| slab.rect).reduce(Rect::union).unwrap_or(object.rect()) {
                    rect if !rect.is_empty() || role == Role::Player => rect,
                    point if role == Role::Collectible => Rect::anchored(Anchor::CENTER, point.center(), cell / 2.0),
                    point => Rect::anchored(
                        Anchor::BOTTOM,
                        point.point(Anchor::BOTTOM),
                        Vec2::new(point.w.max(cell.x), cell.y),
                    ),
                };
                let travel = Vec2::new(number("dx")?.unwrap_or(0.0), number("dy")?.unwrap_or(0.0));
                let track = Some(Track::back_and_forth([travel], number("speed")?.unwrap_or(cell.x * 2.0)))
                    .filter(|_| travel != Vec2::ZERO);
                if role == Role::MovingPlatform {
                    let solid = if object.properties().flag("one_way") == Some(true) {
                        Solid::one_way(rect)
                    } else {
                        Solid::block(rect)
                    };
                    self.world.add(track.clone().into_iter().fold(solid, Solid::along).made_of(object));
                }
                let is_drawn = !is_loose(role)
                    && if tile.is_some() {
                        has_art && !object.data.is_hidden
                    } else {
                        self.level.has_art_at(rect.center())
                    };
                let sprite = object.sprite().filter(|_| has_art && !is_drawn);
                let thing = self.add_thing(role, basis, rect, sprite);
                (thing.is_drawn_by_layer, thing.track, thing.height) =
                    (is_drawn, track.filter(|_| is_loose(role) || !is_drawn), number("height")?);
            }
        }
        Ok(())
    }

    fn add_thing(&mut self, role: Role, basis: Basis, rect: Rect, sprite: Option<Sprite>) -> &mut Thing {
        self.things.push_mut(Thing {
            role,
            basis,
            rect,
            track: None,
            sprite,
            is_drawn_by_layer: false,
            height: None,
            bit: 0,
        })
    }

    /// Once the start is known: sets enemies walking, and makes things findable. Returns how many can be taken.
    pub fn finish(&mut self, start: Rect) -> usize {
        // A guessed door that the player starts at is the way in.
        self.things
            .retain(|thing| !(thing.role == Role::Goal && thing.basis != Basis::Stated && thing.rect.overlaps(start)));
        let (cell, mut bits) = (self.level.tile_size(), 0..);
        for thing in self.things.iter_mut().filter(|thing| matches!(thing.role, Role::Collectible | Role::Enemy)) {
            thing.bit = bits.next().unwrap_or(0);
            if thing.role == Role::Enemy && thing.track.is_none() && !self.is_top_down {
                patrol(thing, &self.world, cell, start);
            }
        }
        self.index = Index::new(self.things.iter().map(Thing::range).zip(0..).collect());
        bits.start
    }
}

impl Thing {
    /// Everywhere that it goes.
    pub fn range(&self) -> Rect {
        self.track.as_ref().map_or(self.rect, |track| track.range(self.rect))
    }

    #[inline]
    pub fn shift(&self, world: &World) -> Vec2 {
        self.track.as_ref().map_or(Vec2::ZERO, |track| world.offset_on(track))
    }
}

/// Whether it moves or vanishes, so that its layer cannot draw it.
fn is_loose(role: Role) -> bool {
    matches!(role, Role::Collectible | Role::Enemy | Role::Player | Role::MovingPlatform)
}

pub(super) fn number(properties: &Properties, name: &str) -> Result<Option<f64>> {
    let number = properties.get(name).map(|_| properties.number(name).filter(|number| number.abs() < 1e7));
    number.map(|number| number.ok_or_else(|| Error::new(format!("the property {name:?} must be a number")))).transpose()
}

/// Puts an enemy on the floor under it, to walk as far as that is level, up to four tiles each way and never onto
/// the start.
fn patrol(enemy: &mut Thing, world: &World, cell: Vec2, start: Rect) {
    let Some(floor) = world.floor_under(enemy.rect, cell.y) else { return };
    let drop = Vec2::new(0.0, floor - enemy.rect.bottom());
    enemy.rect = enemy.rect.moved(drop);
    enemy.sprite.iter_mut().for_each(|sprite| sprite.position += drop);
    let reach = |way: f64| {
        let can_stand = |&distance: &f64| {
            let rect = enemy.rect.moved((distance, 0.0));
            let toe = Rect { x: if way > 0.0 { rect.right() - 1.0 } else { rect.x }, w: 1.0, ..rect };
            !world.is_blocked(rect)
                && world.floor_under(toe, 0.0).is_some()
                && !rect.overlaps(start.inflated((cell.x * 2.0, 0.0)))
        };
        (1..=32).map(|step| way * f64::from(step) * cell.x / 8.0).take_while(can_stand).last().unwrap_or(0.0)
    };
    enemy.track = Some(Track::around([(reach(1.0), 0.0), (reach(-1.0), 0.0)], cell.x * 1.5));
}
