//! What happens to the bodies that a world keeps in its update: lifts and other bodies carry them, and crates fall.
//!
//! First each body's goal is worked out, from the bottom of each stack up. Then they go there, the one in front first,
//! so that a row or a stack moves as one.

use std::cmp::Reverse;

use super::area::Area;
use super::nearby::Nearby;
use super::shoving::{Keeper, Kept, along};
use super::{Body, World};
use crate::values::Vec2;

/// Where a body is taken to.
#[derive(Clone, Copy)]
struct Goal {
    area: Area,
    /// Whether a moving solid takes it, so that the way there is known to be clear of the terrain.
    is_ride: bool,
}

impl World {
    pub(super) fn carry_and_drop(&mut self) {
        let now = self.time;
        self.kept.retain(|kept| !matches!(kept.keeper, Keeper::Game { time, .. } if time + 1 < now));
        let mut from_the_bottom: Vec<usize> = (0..self.kept.len()).collect();
        from_the_bottom.sort_by_key(|&index| Reverse(self.kept[index].body.area.bottom));
        let goals = self.goals(&from_the_bottom);
        // What rises does so before it goes across, and what sinks does so after, so that it stays clear of its lift.
        for step in [[0, -1], [-1, 0], [1, 0], [0, 1]] {
            self.go_toward(&goals, step);
        }
        for kept in &mut self.kept {
            kept.unfollowed = 0;
        }
        for index in from_the_bottom {
            if let Keeper::Crate { gravity } = self.kept[index].keeper {
                self.drop_crate(index, gravity);
            }
        }
    }

    fn goals(&mut self, from_the_bottom: &[usize]) -> Vec<Goal> {
        let mut goals: Vec<Goal> = self.kept.iter().map(|kept| Goal { area: kept.body.area, is_ride: false }).collect();
        for &index in from_the_bottom {
            let Kept { mut body, gait, .. } = self.kept[index];
            let start = body.area;
            let mut near = Nearby::new(self);
            near.gather_terrain_around(&body, Vec2::ZERO, gait.is_top_down);
            let mut carried = near.ride(&mut body, self.time, gait);
            drop(near);
            goals[index] = Goal { area: body.area, is_ride: body.area != start };
            if body.area == start
                && !body.is_rising
                && !gait.is_top_down
                && let Some(carrier) = self.kept.iter().position(|other| other.carries(&body))
            {
                let Kept { body: under, unfollowed, .. } = self.kept[carrier];
                let goal = goals[carrier].area;
                carried = [goal.left - under.area.left + unfollowed, goal.top - under.area.top];
                goals[index].area = start.moved(carried[0], carried[1]);
            }
            self.kept[index].body.rode_at = self.time;
            self.kept[index].body.carried = carried;
        }
        goals
    }

    /// Moves every body whose goal lies in the direction of `step`.
    fn go_toward(&mut self, goals: &[Goal], step: [i32; 2]) {
        let way_to_go = |kept: &Kept, goal: Goal| along(goal.area, step) - along(kept.body.area, step);
        let mut movers: Vec<usize> =
            (0..goals.len()).filter(|&index| way_to_go(&self.kept[index], goals[index]) > 0).collect();
        movers.sort_by_key(|&index| -along(self.kept[index].body.area, step));
        for index in movers {
            let pixels = way_to_go(&self.kept[index], goals[index]);
            let start = self.kept[index].body.area;
            let end = start.moved(step[0] * pixels, step[1] * pixels);
            let is_met = |other: &Kept| other.body.area.overlaps(start.union(end)) && !other.body.area.overlaps(start);
            if pixels > 0 && goals[index].is_ride && !self.kept.iter().any(is_met) {
                self.kept[index].body.area = end;
            } else {
                self.shove(index, step, pixels, |_| true);
            }
        }
    }
}

impl Kept {
    /// A body that has just been put on top of another has not found its ground yet.
    fn carries(&self, rider: &Body) -> bool {
        let is_under = self.body.area.top == rider.area.bottom && self.body.area.shares_columns(rider.area);
        rider.ground.map_or(is_under, |ground| ground == self.id)
    }
}
