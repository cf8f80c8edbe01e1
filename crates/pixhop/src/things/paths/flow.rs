//! The way to one target from everywhere, for a crowd that chases it.

use std::sync::Arc;

use super::mesh::STEPS;
use super::search::{ARRIVED, UNREACHED, steps_toward};
use super::{Mesh, Paths};
use crate::values::Vec2;

/// The ways are worked out again once the target is this many pixels from where they lead, or has stopped.
const STRAY: f64 = 24.0;

/// Leads any number of bodies round the walls to one target. Asking it costs the same however far that is.
///
/// ```
/// # use pixhop::prelude::*;
/// let mut world = World::new();
/// world.add(Solid::block((40, 0, 20, 80)));
/// let mut flow = Flow::new(&Paths::new(&world, (0, 0, 100, 100), (10, 10)));
/// let mut wolf = Body::new((5, 5, 10, 10));
/// for _ in 0..300 {
///     flow.aim_at((90, 10));
///     wolf.velocity = flow.direction(wolf.rect().center()) * 60.0;
///     world.move_body(&mut wolf);
/// }
/// assert!(wolf.rect().contains_point((90, 10)));
/// ```
#[derive(Clone, Debug)]
pub struct Flow {
    paths: Paths,
    target: Vec2,
    last_in_the_open: Vec2,
    /// Where the steps lead, once it has been aimed.
    aimed_at: Option<Vec2>,
    /// Each node's first step. Clones share them.
    steps: Arc<Vec<u8>>,
}

impl Flow {
    /// One that leads nowhere until it is aimed.
    pub fn new(paths: &Paths) -> Self {
        let steps = Arc::new(vec![UNREACHED; paths.0.steps.len()]);
        Self { paths: paths.clone(), target: Vec2::ZERO, last_in_the_open: Vec2::ZERO, aimed_at: None, steps }
    }

    /// Call this on every tick. While the target is inside a wall, the flow leads to where it last was not.
    pub fn aim_at(&mut self, target: impl Into<Vec2>) {
        let target = target.into();
        if !(target.x + target.y).is_finite() {
            return;
        }
        let has_stopped = std::mem::replace(&mut self.target, target) == target;
        let stray = self.aimed_at.map_or(f64::INFINITY, |aimed_at| aimed_at.distance(target));
        let mesh = &*self.paths.0;
        let Some(goal) = mesh.node_for(mesh.corner_at(target)) else { return };
        self.last_in_the_open = target;
        if stray > STRAY || has_stopped && stray > 0.0 {
            self.aimed_at = Some(target);
            self.steps = Arc::new(steps_toward(mesh, goal, None));
        }
    }

    /// Which way to go for a body with its middle at `from`. It has a length of 1, or is zero if there is no way.
    #[inline]
    pub fn direction(&self, from: impl Into<Vec2>) -> Vec2 {
        let from = from.into();
        let mesh = &*self.paths.0;
        let corner @ [x, y] = mesh.corner_at(from);
        let column = mesh.across.nearest(x);
        let row = mesh.down.nearest(y);
        let step = self.steps[row * mesh.columns() + column];
        let Some([right, down]) = STEPS.get(usize::from(step)) else {
            return self.direction_with_no_step(mesh, corner, step == ARRIVED, from);
        };
        let next_x = mesh.across.places[column.wrapping_add_signed(*right as isize)];
        let next_y = mesh.down.places[row.wrapping_add_signed(*down as isize)];
        (mesh.middle_at([next_x, next_y]) - from).normalized()
    }

    /// A body that has arrived goes straight for the target. One that is by a round wall may be nearest to a node
    /// inside that, and goes to one that is not.
    #[cold]
    fn direction_with_no_step(&self, mesh: &Mesh, corner: [i32; 2], has_arrived: bool, from: Vec2) -> Vec2 {
        if has_arrived {
            return (self.last_in_the_open - from).normalized();
        }
        let Some(node) = mesh.node_for(corner) else { return Vec2::ZERO };
        match self.steps[node] {
            UNREACHED => Vec2::ZERO,
            ARRIVED => (self.last_in_the_open - from).normalized(),
            step => (mesh.middle_at(mesh.corner_of(mesh.neighbour(node, step))) - from).normalized(),
        }
    }
}
