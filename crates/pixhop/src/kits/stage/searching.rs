//! A stage as the solver sees it.

use super::guide::Guide;
use super::{Hero, Role, Stage, hints};
use crate::kits::{Chart, Solvable};
use crate::media::Canvas;
use crate::things::Track;
use crate::values::{StateKey, TICKS_PER_SECOND};

/// A moving thing matters to the search when it comes within this many tiles of the player.
const TILES_WATCHED: f64 = 3.0;

impl Stage {
    /// The track of the nearest enemy, hazard, spring or goal that moves, if one is near enough to matter.
    fn nearest_moving_thing(&self) -> Option<&Track> {
        let player = self.player().rect();
        let watched = player.inflated(self.level().tile_size() * (TILES_WATCHED * 2.0));
        let mut nearest = None;
        self.course.index.near(watched, |range, index| {
            let thing = &self.course.things[index as usize];
            let depends_on_timing = thing.is_deadly() || matches!(thing.role, Role::Goal | Role::Spring);
            if depends_on_timing && thing.track.is_some() && !self.is_gone(thing) {
                let distance = range.nearest_point(player.center()).distance(player.center()) as i64;
                if nearest.is_none_or(|nearest| (distance, index) < nearest) {
                    nearest = Some((distance, index));
                }
            }
        });
        let (_, index) = nearest?;
        self.course.things[index as usize].track.as_ref()
    }
}

impl Solvable for Stage {
    fn moves(&self) -> Vec<&str> {
        match &self.hero {
            Hero::Side(hero) => hero.moves(&self.world),
            Hero::Top(hero) => hero.moves(),
        }
    }

    fn key(&self, key: &mut StateKey) {
        if let Some(track) = self.nearest_moving_thing() {
            key.add_phase(track, &self.world);
        }
        match &self.hero {
            Hero::Side(hero) => key.add_platformer(hero, &self.world),
            Hero::Top(hero) => key.add_top_down(hero, &self.world),
        }
    }

    fn estimate(&self) -> f64 {
        let speed = match &self.hero {
            Hero::Side(hero) => hero.run_speed,
            Hero::Top(hero) => hero.speed,
        };
        let guide = self.course.guide.get_or_init(|| Guide::new(&self.course));
        let seconds = guide.distance(self.player().rect().center()) / speed;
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
            let hint = hints::add(self.level(), Role::Goal);
            chart.notes.push(format!("there is no goal; {hint}, or add --role NAME=goal"));
        }
        Some(chart)
    }

    fn draw_chart(&self, canvas: &mut Canvas) {
        canvas.clear(self.background());
        self.draw_scene(canvas);
    }
}
