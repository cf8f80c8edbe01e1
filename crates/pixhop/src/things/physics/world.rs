//! All the solids of a level, and the time that moves them.

use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::area::{Area, whole};
use super::moving::Gait;
use super::nearby::Nearby;
use super::part::Part;
use super::shoving::Kept;
use super::solid::Travel;
use super::track::TOP_SPEED;
use super::{Body, Grid, Moved, Owner, Solid, SolidId};
use crate::things::{Index, Object, RayHit};
use crate::values::{Anchor, DT, Rect, Rules, Vec2, hash_of, sort_by_number};

/// A slow track may not move a whole pixel on every tick, so its heading is measured over this many.
const TICKS_FOR_A_HEADING: u64 = 4;
/// On a slope, the ground under a body's feet is looked for as far down as the body is wide, and this many pixels more.
const SPARE_DEPTH: f64 = 2.0;
/// A line of sight is followed in parts of about this many pixels, but in no more than so many.
const SIGHT_A_PART: f64 = 48.0;
const MOST_PARTS_OF_SIGHT: f64 = 1000.0;
/// Up to this many grids are quicker to look through than to file.
const FEW_GRIDS: usize = 8;
/// Bodies are numbered from here, apart from solids, so that adding one does not copy the terrain.
const FIRST_KEPT_ID: u32 = 1 << 31;

/// Solids, tile grids and crates. Cloning one costs next to nothing until a clone is added to or taken from.
#[derive(Clone, Debug)]
pub struct World {
    terrain: Arc<Terrain>,
    pub(super) time: u64,
    /// The crates, and the bodies that move among them.
    pub(super) kept: Vec<Kept>,
    last_kept_id: u32,
    /// It is set with the first of those, so that a game with none has none of their code in its download.
    pub(super) update_kept: Option<fn(&mut Self)>,
}

#[derive(Clone, Debug, Default)]
struct Terrain {
    rules: Rules,
    grids: Vec<Arc<Grid>>,
    /// In the order of their ids.
    solids: Vec<(SolidId, Solid)>,
    next_id: u32,
    /// The most that any solid has been able to move in a tick.
    longest_step: i32,
    index: OnceLock<Index>,
    grid_index: OnceLock<Index>,
    hash_of_solids: OnceLock<u64>,
    /// What that hash starts from.
    overlooked: u64,
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl World {
    /// A world with nothing in it.
    pub fn new() -> Self {
        let terrain = Arc::new(Terrain { rules: Rules::in_force(), ..Terrain::default() });
        Self { terrain, time: 0, kept: Vec::new(), last_kept_id: FIRST_KEPT_ID, update_kept: None }
    }

    /// Moves the moving solids and the crates by one tick. Call it before moving the bodies.
    #[inline]
    pub fn update(&mut self) {
        self.time += 1;
        if let Some(update_kept) = self.update_kept {
            update_kept(self);
        }
    }

    /// Adds a solid.
    pub fn add(&mut self, solid: Solid) -> SolidId {
        let terrain = self.change();
        if let Travel::Track(track) = &solid.motion {
            terrain.longest_step = terrain.longest_step.max(track.longest_step());
        }
        terrain.next_id += 1;
        terrain.solids.push((SolidId(terrain.next_id), solid));
        SolidId(terrain.next_id)
    }

    /// Adds a grid of tiles.
    pub fn add_grid(&mut self, grid: Grid) {
        self.change().grids.push(Arc::new(grid));
    }

    /// Takes a solid or a crate away, if it is there.
    pub fn remove(&mut self, id: SolidId) {
        self.kept.retain(|kept| kept.id != id);
        if let Some(place) = self.place(id) {
            self.change().solids.remove(place);
        }
    }

    /// Takes away the solids that [`Level::world`](crate::Level::world) made of an object, as for a door that opens.
    pub fn remove_object(&mut self, object: &Object) {
        self.change().solids.retain(|(_, solid)| solid.object != Some(object.serial));
    }

    /// Empties the tile under a point, in every grid.
    pub fn remove_tile(&mut self, point: impl Into<Vec2>) {
        let point = point.into();
        for grid in &mut self.change().grids {
            Arc::make_mut(grid).clear_at(point);
        }
    }

    /// Sends a solid's top left corner to `position` with the next update, carrying and pushing bodies on the way.
    /// It leaves its track, if it had one.
    pub fn move_solid(&mut self, id: SolidId, position: impl Into<Vec2>) {
        let Some(place) = self.place(id) else { return };
        let time = self.time;
        let terrain = self.change();
        let (_, solid) = &mut terrain.solids[place];
        solid.shift(position.into(), time, terrain.rules);
        let part = solid.box_at(id, time + 1);
        let step = part.dx.abs().max(part.dy.abs()).min(TOP_SPEED as i32);
        terrain.longest_step = terrain.longest_step.max(step);
    }

    /// Where a solid or a crate is now; `None` if it was removed.
    pub fn rect(&self, id: SolidId) -> Option<Rect> {
        if let Some(kept) = self.kept.iter().find(|kept| kept.id == id) {
            return Some(kept.body.rect());
        }
        let (_, solid) = &self.terrain.solids[self.place(id)?];
        Some(solid.area_at(self.time).rect())
    }

    /// A copy of each solid whose box overlaps `area`, standing still where it is now. The tiles come first, and have
    /// no id.
    pub fn solids_in(&self, area: impl Into<Rect>) -> Vec<(Option<SolidId>, Solid)> {
        let area = Area::of(area.into());
        let mut tiles = Vec::new();
        for grid in &self.terrain.grids {
            grid.solids_in(area, &mut tiles);
        }
        let mut found: Vec<_> = tiles.into_iter().map(|solid| (None, solid)).collect();
        self.solids_reaching(area, |id, solid| {
            let now = solid.area_at(self.time);
            if now.overlaps(area) {
                found.push((Some(id), solid.standing_at(now)));
            }
        });
        sort_by_number(&mut found, |(id, _)| id.map_or(-1.0, |id| id.0.into()));
        found.extend(self.crates_in(area).map(|part| (part.id, Solid::block(part.area.rect()))));
        found
    }

    /// Whether a block of any shape is in the way of a rectangle.
    pub fn is_blocked(&self, rect: impl Into<Rect>) -> bool {
        let area = Area::of(rect.into());
        let mut is_blocked = false;
        self.parts_in(area, |part| is_blocked |= part.blocks(area));
        is_blocked
    }

    /// The top of the first floor under a rectangle, within `depth` pixels of its bottom edge.
    pub fn floor_under(&self, rect: impl Into<Rect>, depth: f64) -> Option<f64> {
        let area = Area::of(rect.into());
        let depth = whole(depth).max(0);
        let mut near = Nearby::new(self);
        near.gather(Area { top: area.bottom - 1, bottom: area.bottom + depth + 1, ..area });
        let fall = near.room_below(area, depth + 1, false);
        if fall <= depth { Some(f64::from(area.bottom + fall)) } else { None }
    }

    /// The first block on the line from `from` to `to`, to the nearest pixel. A tile has no id.
    pub fn ray(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<RayHit<Option<SolidId>>> {
        let from = from.into();
        let to = to.into();
        let mut first: Option<RayHit<_>> = None;
        self.parts_in(Area::of(Rect::between(from, to)).grown(1, 1), |part| {
            let Some(point) = first_point_in(part, from, to) else { return };
            if first.is_none_or(|first| from.distance(point) < from.distance(first.point)) {
                first = Some(RayHit { id: part.id, point });
            }
        });
        first
    }

    /// Whether no block is on the line between two points.
    pub fn can_see(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> bool {
        let from = from.into();
        let to = to.into();
        // A long line is taken in parts, since the box round all of a diagonal holds much that is far from it.
        let parts = (from.distance(to) / SIGHT_A_PART).clamp(1.0, MOST_PARTS_OF_SIGHT) as u32;
        let point = |part: u32| from.lerp(to, f64::from(part) / f64::from(parts));
        (0..parts).all(|part| self.ray(point(part), point(part + 1)).is_none())
    }

    /// Where to draw a body's feet. On a slope the box stands on one corner, and this is lower, on the ground.
    pub fn feet(&self, body: &Body) -> Vec2 {
        let mut feet = body.rect().point(Anchor::BOTTOM);
        let sole = Rect::new(feet.x, feet.y - 1.0, 1.0, 1.0);
        if body.is_on_slope
            && let Some(ground) = self.floor_under(sole, body.rect().w + SPARE_DEPTH)
        {
            feet.y = ground;
        }
        feet
    }

    /// Lets the moving solids carry and push a body, then moves it by its velocity for one tick. It slides along
    /// what it meets, and loses its velocity in that direction.
    pub fn move_body(&self, body: &mut Body) -> Moved {
        let mut near = Nearby::new(self);
        near.gather_around(body, body.velocity, false);
        near.ride(body, self.time, Gait::default());
        near.advance(body, body.velocity * DT, Gait::default())
    }

    /// The same for a body that is seen from above.
    #[inline]
    pub(crate) fn glide_body(&self, body: &mut Body) -> Moved {
        let gait = Gait { is_top_down: true, passes_one_way: true, ..Gait::default() };
        let mut near = Nearby::new(self);
        near.gather_around(body, Vec2::ONE * (body.velocity.x.abs() + body.velocity.y.abs()), true);
        near.ride(body, self.time, gait);
        near.advance(body, body.velocity * DT, gait)
    }

    /// Adds the terrain of one room.
    pub(crate) fn add_room(&mut self, room: usize, other: &Self) {
        for grid in &other.terrain.grids {
            let mut grid = Grid::clone(grid);
            if let Owner::Layer { layer, .. } = grid.owner {
                grid.owner = Owner::Layer { room, layer };
            }
            self.add_grid(grid);
        }
        for (_, solid) in &other.terrain.solids {
            self.add(solid.clone());
        }
    }

    /// Takes away the terrain of every room, and leaves what the game has added.
    pub(crate) fn remove_rooms(&mut self) {
        let terrain = self.change();
        terrain.grids.retain(|grid| !matches!(grid.owner, Owner::Layer { .. }));
        terrain.solids.retain(|(_, solid)| solid.object.is_none() && !solid.is_map_edge);
    }

    /// A new owner for the grid of a tile map.
    pub(crate) fn new_owner(&mut self) -> Owner {
        Owner::TileMap(self.new_kept_id())
    }

    pub(crate) fn has_grid_of(&self, owner: Owner) -> bool {
        self.terrain.grids.iter().any(|grid| grid.owner == owner)
    }

    /// The solids of one tile in the grids of an owner.
    pub(crate) fn tile_of(&self, owner: Owner, [column, row]: [i32; 2]) -> Vec<Solid> {
        let grids = self.terrain.grids.iter().filter(|grid| grid.owner == owner);
        grids.flat_map(|grid| grid.get(column, row)).cloned().collect()
    }

    pub(crate) fn set_tile_of(&mut self, owner: Owner, [column, row]: [i32; 2], mut solids: &[Solid]) {
        for grid in self.change().grids.iter_mut().filter(|grid| grid.owner == owner) {
            // Stacked tiles have a grid for each level of the stack, and the first gets all of the new ones.
            Arc::make_mut(grid).set(column, row, std::mem::take(&mut solids));
        }
    }

    /// How far from its start something that follows `track` is now.
    #[inline]
    pub(crate) fn offset_on(&self, track: &super::Track) -> Vec2 {
        Vec2::from_array(track.offset(self.time).map(f64::from))
    }

    /// Which way something that follows `track` is about to go.
    pub(crate) fn heading_on(&self, track: &super::Track) -> Vec2 {
        Vec2::from_array(track.offset(self.time + TICKS_FOR_A_HEADING).map(f64::from)) - self.offset_on(track)
    }

    pub(crate) fn catch_up_with(&mut self, other: &Self) {
        self.time = other.time;
    }

    #[inline]
    pub(crate) fn rules(&self) -> Rules {
        self.terrain.rules
    }

    pub(super) fn longest_step(&self) -> i32 {
        self.terrain.longest_step
    }

    pub(super) fn solids(&self) -> impl Iterator<Item = &Solid> {
        self.terrain.solids.iter().map(|(_, solid)| solid)
    }

    /// It changes when a solid is added or removed, and comes back when one is put back.
    pub(super) fn hash_of_solids(&self) -> u64 {
        *self.terrain.hash_of_solids.get_or_init(|| {
            let placed = self.solids().filter(|solid| !matches!(solid.motion, Travel::Shifted { .. }));
            placed.fold(self.terrain.overlooked, |sum, solid| hash_of(solid.area).wrapping_add(sum))
        })
    }

    /// Keeps the solver from counting it as a change that a solid with this box has just been added or removed.
    pub(crate) fn overlook(&mut self, rect: Rect, was_added: bool) {
        let hash = hash_of(Area::of(rect));
        let terrain = self.change();
        terrain.overlooked = terrain.overlooked.wrapping_add(if was_added { hash.wrapping_neg() } else { hash });
    }

    pub(super) fn new_kept_id(&mut self) -> SolidId {
        self.last_kept_id = self.last_kept_id.checked_add(1).unwrap_or(FIRST_KEPT_ID);
        SolidId(self.last_kept_id)
    }

    pub(super) fn crates_in<'w>(&self, area: Area) -> impl Iterator<Item = Part<'w>> {
        self.kept.iter().filter(move |kept| kept.is_crate() && kept.body.area.overlaps(area)).map(|kept| kept.part())
    }

    /// Passes on every part of the terrain and every crate that is in `area`.
    #[inline]
    pub(super) fn parts_in<'w>(&'w self, area: Area, mut found: impl FnMut(Part<'w>)) {
        self.terrain_in(area, &mut found);
        self.crates_in(area).for_each(found);
    }

    /// Passes on every part that is in `area` now, or passed through it in the last update.
    #[inline]
    pub(super) fn terrain_in<'w>(&'w self, area: Area, mut found: impl FnMut(Part<'w>)) {
        if self.terrain.grids.len() <= FEW_GRIDS {
            for grid in &self.terrain.grids {
                grid.parts_in(area, &mut found);
            }
        } else {
            self.parts_of_many_grids(area, &mut found);
        }
        self.solids_reaching(area, |id, solid| solid.parts_in(area, id, self.time, &mut found));
    }

    /// A world of many rooms has a grid or more for each.
    #[inline(never)]
    fn parts_of_many_grids<'w>(&'w self, area: Area, found: &mut dyn FnMut(Part<'w>)) {
        let grids = &self.terrain.grids;
        let index = self
            .terrain
            .grid_index
            .get_or_init(|| Index::new(grids.iter().map(|grid| grid.range().rect()).zip(0..).collect()));
        let mut near: SmallVec<[u32; FEW_GRIDS]> = SmallVec::new();
        // They keep their order, which decides between floors that are equally good.
        index.near(area.rect(), |_, place| near.insert(near.partition_point(|&known| known < place), place));
        for place in near {
            grids[place as usize].parts_in(area, &mut *found);
        }
    }

    /// Passes on every solid that is ever in `area`.
    #[inline]
    pub(super) fn solids_reaching<'w>(&'w self, area: Area, mut found: impl FnMut(SolidId, &'w Solid)) {
        let solids = &self.terrain.solids;
        let index = self.terrain.index.get_or_init(|| {
            let mut ranges = Vec::new();
            for (place, (_, solid)) in solids.iter().enumerate() {
                if !solid.is_empty() {
                    ranges.push((solid.range().rect(), place as u32));
                }
            }
            Index::new(ranges)
        });
        index.near(area.rect(), |_, place| {
            let (id, solid) = &solids[place as usize];
            found(*id, solid);
        });
    }

    fn place(&self, id: SolidId) -> Option<usize> {
        self.terrain.solids.binary_search_by_key(&id, |&(id, _)| id).ok()
    }

    fn change(&mut self) -> &mut Terrain {
        let terrain = Arc::make_mut(&mut self.terrain);
        terrain.index.take();
        terrain.grid_index.take();
        terrain.hash_of_solids.take();
        terrain
    }
}

/// Where the line from `from` to `to` enters a part, if that is a block.
fn first_point_in(part: Part, from: Vec2, to: Vec2) -> Option<Vec2> {
    if !part.is_wall() {
        return None;
    }
    let rect = part.area.rect();
    let (enter, leave) = rect.clip_line(from, to)?;
    let Some(slant) = part.slant else { return Some(enter) };
    // A piece that slopes below may be as thin as a line, so it is met exactly.
    if part.has_sloped_bottom() {
        let corner = rect.top_left();
        return Some(corner + slant.first_point(enter - corner, leave - corner)?);
    }
    // Through a floor slope the line is followed a pixel at a time.
    let mut points = (0..=enter.distance(leave) as u32 + 1).map(|step| enter.toward(leave, step.into()));
    points.find(|&point| part.blocks(Area::of(Rect::anchored(Anchor::CENTER, point, (1, 1)))))
}
