//! All the solids of a level, and the time that moves them.

use std::sync::{Arc, OnceLock};

use super::moving::{Gait, Nearby};
use super::part::{Area, Part};
use super::solid::Travel;
use super::track::TOP_SPEED;
use super::{Body, Grid, Moved, Solid, SolidId};
use crate::things::{Index, Object, RayHit};
use crate::values::{Anchor, DT, Rect, Vec2};

/// Solids and tile grids. Cloning one costs next to nothing until a clone is added to or taken from.
#[derive(Clone, Debug, Default)]
pub struct World {
    terrain: Arc<Terrain>,
    pub(super) time: u64,
}

#[derive(Clone, Debug, Default)]
struct Terrain {
    grids: Vec<Arc<Grid>>,
    /// In the order of their ids.
    solids: Vec<(SolidId, Solid)>,
    next_id: u32,
    /// The most that any solid has been able to move in a tick.
    longest_step: i32,
    index: OnceLock<Index>,
}

impl World {
    /// A world with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Moves the moving solids by one tick. Call it before moving the bodies.
    #[inline]
    pub fn update(&mut self) {
        self.time += 1;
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

    /// Takes a solid away, if it is there.
    pub fn remove(&mut self, id: SolidId) {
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
        self.change().grids.iter_mut().for_each(|grid| Arc::make_mut(grid).clear_at(point));
    }

    /// Sends a solid's top left corner to `position` with the next update, carrying and pushing bodies on the way.
    /// It leaves its track, if it had one.
    pub fn move_solid(&mut self, id: SolidId, position: impl Into<Vec2>) {
        let (Some(place), time) = (self.place(id), self.time) else { return };
        let terrain = self.change();
        let solid = &mut terrain.solids[place].1;
        solid.shift(position.into(), time);
        let step = solid.part(id, time + 1).step.map(|step| step.abs().min(TOP_SPEED as i32));
        terrain.longest_step = terrain.longest_step.max(step[0]).max(step[1]);
    }

    /// Where a solid is now; `None` if it was removed.
    pub fn rect(&self, id: SolidId) -> Option<Rect> {
        Some(self.terrain.solids[self.place(id)?].1.area_at(self.time).rect())
    }

    /// Whether a block or a slope is in the way of a rectangle.
    pub fn is_blocked(&self, rect: impl Into<Rect>) -> bool {
        let (area, mut is_blocked) = (Area::of(rect.into()), false);
        self.parts_in(area, |part| is_blocked |= part.overlaps(area));
        is_blocked
    }

    /// The top of the first floor under a rectangle, within `depth` pixels of its bottom edge.
    pub fn floor_under(&self, rect: impl Into<Rect>, depth: f64) -> Option<f64> {
        let (area, depth) = (Area::of(rect.into()), super::part::whole(depth).max(0));
        let near = Nearby::in_area(self, Area { top: area.bottom - 1, bottom: area.bottom + depth + 1, ..area });
        let fall = near.room_below(area, depth + 1, false);
        (fall <= depth).then(|| f64::from(area.bottom + fall))
    }

    /// The first block or slope on the line from `from` to `to`, to the nearest pixel. A tile has no id.
    pub fn ray(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<RayHit<Option<SolidId>>> {
        let (from, to, mut first) = (from.into(), to.into(), None);
        self.parts_in(Area::of(Rect::between(from, to)).grown(1, 1), |part| {
            let Some((enter, leave)) = part.area.rect().clip_line(from, to).filter(|_| part.is_wall()) else {
                return;
            };
            let steps = if part.is_slope() { enter.distance(leave) as u32 + 1 } else { 0 };
            let mut points = (0..=steps).map(|step| enter.toward(leave, step.into()));
            let hit = points
                .find(|&at| !part.is_slope() || part.overlaps(Area::of(Rect::anchored(Anchor::CENTER, at, (1, 1)))));
            let hits = first.into_iter().chain(hit.map(|point| RayHit { id: part.id, point }));
            first = hits.min_by(|a, b| from.distance(a.point).total_cmp(&from.distance(b.point)));
        });
        first
    }

    /// Where to draw a body's feet. On a slope the box stands on one corner, and this is lower, on the ground.
    pub fn feet(&self, body: &Body) -> Vec2 {
        let feet = body.rect().point(Anchor::BOTTOM);
        let ground =
            body.is_on_slope.then(|| self.floor_under(Rect::new(feet.x, feet.y - 1.0, 1.0, 1.0), body.rect().w + 2.0));
        Vec2::new(feet.x, ground.flatten().unwrap_or(feet.y))
    }

    /// Lets the moving solids carry and push a body, then moves it by its velocity for one tick. It slides along
    /// what it meets, and loses its velocity in that direction.
    pub fn move_body(&self, body: &mut Body) -> Moved {
        let mut near = Nearby::around(self, body, body.velocity);
        near.ride(body, self.time, true);
        near.advance(body, body.velocity * DT, Gait::default())
    }

    /// How far from its start something that follows `track` is now.
    #[inline]
    pub(crate) fn offset_on(&self, track: &super::Track) -> Vec2 {
        Vec2::from_array(track.offset(self.time).map(f64::from))
    }

    /// Which way it is about to go.
    pub(crate) fn heading_on(&self, track: &super::Track) -> Vec2 {
        Vec2::from_array(track.offset(self.time + 4).map(f64::from)) - self.offset_on(track)
    }

    pub(crate) fn catch_up_with(&mut self, other: &Self) {
        self.time = other.time;
    }

    pub(super) fn longest_step(&self) -> i32 {
        self.terrain.longest_step
    }

    /// Passes on every part that is in `area` now, or passed through it in the last update.
    #[inline]
    pub(super) fn parts_in(&self, area: Area, mut found: impl FnMut(Part)) {
        for grid in &self.terrain.grids {
            grid.parts_in(area, &mut found);
        }
        self.solids_reaching(area, |id, solid| {
            let part = solid.part(id, self.time);
            if part.area.union(part.area.moved(-part.step[0], -part.step[1])).overlaps(area) {
                found(part);
            }
        });
    }

    /// Passes on every solid that is ever in `area`.
    #[inline]
    pub(super) fn solids_reaching(&self, area: Area, mut found: impl FnMut(SolidId, &Solid)) {
        let solids = &self.terrain.solids;
        let index = self.terrain.index.get_or_init(|| {
            let real = solids.iter().zip(0..).filter(|((_, solid), _)| !solid.is_empty());
            Index::new(real.map(|((_, solid), place)| (solid.range().rect(), place)).collect())
        });
        index.near(area.rect(), |_, place| found(solids[place as usize].0, &solids[place as usize].1));
    }

    fn place(&self, id: SolidId) -> Option<usize> {
        self.terrain.solids.binary_search_by_key(&id, |&(id, _)| id).ok()
    }

    fn change(&mut self) -> &mut Terrain {
        let terrain = Arc::make_mut(&mut self.terrain);
        terrain.index.take();
        terrain
    }
}
