//! A stage as the solver sees it.

use super::course::Course;
use super::guide::Guide;
use super::{Role, Stage, hints};
use crate::kits::{Chart, Solvable};
use crate::media::Canvas;
use crate::things::World;
use crate::values::{Rect, StateKey, TICKS_PER_SECOND};

/// A moving thing matters to the search when it comes within this many tiles of the player.
const TILES_WATCHED: f64 = 3.0;

impl Course {
    /// Adds the timing of the nearest enemy, hazard, spring or goal that moves, if one is near enough to matter.
    /// `is_gone` is asked of a thing by its index.
    pub fn add_timing(&self, key: &mut StateKey, player: Rect, world: &World, is_gone: impl Fn(usize) -> bool) {
        let watched = player.inflated(self.level.tile_size() * (TILES_WATCHED * 2.0));
        let mut nearest = None;
        self.index.near(watched, |range, index| {
            let thing = &self.things[index as usize];
            let depends_on_timing = thing.is_deadly() || matches!(thing.role, Role::Goal | Role::Spring);
            if depends_on_timing && thing.track.is_some() && !is_gone(index as usize) {
                let distance = range.nearest_point(player.center()).distance(player.center()) as i64;
                if nearest.is_none_or(|nearest| (distance, index) < nearest) {
                    nearest = Some((distance, index));
                }
            }
        });
        if let Some((_, index)) = nearest
            && let Some(track) = &self.things[index as usize].track
        {
            key.add_phase(track, world);
        }
    }
}

impl Solvable for Stage {
    fn moves(&self) -> Vec<&str> {
        self.hero.moves(&self.world)
    }

    fn key(&self, key: &mut StateKey) {
        let is_gone = |index: usize| self.is_gone(&self.course.things[index]);
        self.course.add_timing(key, self.player().rect(), &self.world, is_gone);
        self.hero.add_to(key, &self.world);
    }

    fn estimate(&self) -> f64 {
        let guide = self.course.guide.get_or_init(|| Guide::new(&self.course, self.course.rects_of(Role::Goal)));
        let seconds = guide.distance(self.player().rect().center()) / self.hero.speed();
        seconds * f64::from(TICKS_PER_SECOND)
    }

    fn chart(&self) -> Option<Chart> {
        let mut chart = Chart::new(self.level().rect());
        chart.goals = self.course.rects_of(Role::Goal);
        chart.prizes = self.course.rects_of(Role::Collectible);
        if self.course.start.is_marked {
            chart.notes.extend_from_slice(&self.course.start.notes);
        }
        if chart.goals.is_empty() {
            chart.notes.push(hints::no_goal(self.level()));
        }
        Some(chart)
    }

    fn draw_chart(&self, canvas: &mut Canvas) {
        canvas.clear(self.background());
        self.draw_scene(canvas);
    }
}
