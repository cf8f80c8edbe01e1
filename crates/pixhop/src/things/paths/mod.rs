//! Ways round the walls of a world, seen from above: one path for one body, or a flow that leads thousands.
//!
//! ```
//! # use pixhop::prelude::*;
//! let mut world = World::new();
//! world.add(Solid::block((40, 0, 20, 80)));
//! let paths = Paths::new(&world, (0, 0, 100, 100), (10, 10));
//! let way = paths.find((10, 10), (90, 10)).unwrap();
//! assert_eq!(way, [(35, 85), (65, 85), (90, 10)].map(Vec2::from));
//! ```

mod flow;
mod mesh;
mod search;

use std::sync::Arc;

pub use flow::Flow;
use mesh::Mesh;

use crate::things::World;
use crate::values::{Rect, Vec2};

/// Where in a world a body of one size can go. It knows the blocks and crates as they were when it was made, so make it
/// again when a door opens. Clones share it.
///
/// Every point that it takes or gives is the middle of the body.
#[derive(Clone)]
pub struct Paths(Arc<Mesh>);

impl Paths {
    /// For a body of `size` pixels that stays inside `area`, which is cut to 32,000 pixels a side.
    pub fn new(world: &World, area: impl Into<Rect>, size: impl Into<Vec2>) -> Self {
        Self(Arc::new(Mesh::new(world, area.into(), size.into())))
    }

    /// The corners of a short way, and then its end. The body can go straight from each to the next. `None` if there is
    /// no way.
    ///
    /// If the body does not fit at an end, the nearest place at which it does and still covers that point will do.
    pub fn find(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<Vec<Vec2>> {
        let mesh = &*self.0;
        let from = mesh.corner_at(from.into());
        let to = mesh.corner_at(to.into());
        let mut node = mesh.node_for(from)?;
        let steps = search::steps_toward(mesh, mesh.node_for(to)?, Some(node));
        let mut way = vec![mesh.corner_of(node)];
        loop {
            match steps[node] {
                search::UNREACHED => return None,
                search::ARRIVED => break,
                step => node = mesh.neighbour(node, step),
            }
            way.push(mesh.corner_of(node));
        }
        if mesh.fits(to) {
            way.push(to);
        }
        Some(self.pulled_tight(from, &way))
    }

    /// Leaves out each point of a way that the body can cut past.
    fn pulled_tight(&self, mut from: [i32; 2], way: &[[i32; 2]]) -> Vec<Vec2> {
        let mesh = &*self.0;
        let mut kept = Vec::new();
        for (index, &point) in way.iter().enumerate() {
            if way.get(index + 1).is_none_or(|&next| !mesh.is_clear(from, next)) {
                kept.push(mesh.middle_at(point));
                from = point;
            }
        }
        kept
    }
}

impl std::fmt::Debug for Paths {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Paths").finish_non_exhaustive()
    }
}
