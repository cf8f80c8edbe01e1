//! A stage as the solver sees it.

use std::collections::VecDeque;

use super::course::Course;
use super::{Hero, Role, Stage};
use crate::kits::{Chart, Solvable};
use crate::media::Canvas;
use crate::values::{Rect, StateKey, TICKS_PER_SECOND, Vec2};

/// How many cells each cell is from a goal, for something that could fly. It steers the search round walls.
pub(super) struct Guide {
    area: Rect,
    cell: Vec2,
    size: [usize; 2],
    distances: Vec<u32>,
    goals: Vec<Rect>,
}

impl Guide {
    fn new(course: &Course) -> Self {
        const MOST_CELLS: f64 = 1e6;
        let (area, tile) = (course.level.rect(), course.level.tile_size());
        let cell = tile * (area.w * area.h / (tile.x * tile.y) / MOST_CELLS).sqrt().max(1.0);
        let size @ [columns, rows] = (area.size() / cell).to_array().map(|cells| cells as usize + 1);
        let mut guide =
            Self { area, cell, size, distances: vec![u32::MAX; columns * rows], goals: course.rects_of(Role::Goal) };
        let mut queue: VecDeque<_> = guide.goals.iter().map(|goal| (guide.cell_at(goal.center()), 0)).collect();
        while let Some(([column, row], distance)) = queue.pop_front() {
            if column >= columns || row >= rows || guide.distances[row * columns + column] != u32::MAX {
                continue;
            }
            guide.distances[row * columns + column] = distance;
            let center = guide.center_of([column, row]);
            if distance == 0
                || area.contains_point(center) && !course.world.is_blocked(Rect::new(center.x, center.y, 1.0, 1.0))
            {
                let neighbours = [
                    [column + 1, row],
                    [column.wrapping_sub(1), row],
                    [column, row + 1],
                    [column, row.wrapping_sub(1)],
                ];
                queue.extend(neighbours.map(|cell| (cell, distance + 1)));
            }
        }
        guide
    }

    fn cell_at(&self, point: Vec2) -> [usize; 2] {
        ((self.area.nearest_point(point) - self.area.top_left()) / self.cell).to_array().map(|cells| cells as usize)
    }

    fn center_of(&self, [column, row]: [usize; 2]) -> Vec2 {
        self.area.top_left() + Vec2::new(column as f64 + 0.5, row as f64 + 0.5) * self.cell
    }

    /// In pixels. Where a goal is walled off, the straight distance plus more than any way round.
    fn distance(&self, point: Vec2) -> f64 {
        let [column, row] = self.cell_at(point);
        let straight =
            self.goals.iter().take(16).map(|goal| goal.center().distance(point)).reduce(f64::min).unwrap_or(0.0);
        f64::from(self.distances[row * self.size[0] + column].min(self.distances.len() as u32)) * self.cell.x
            + straight * 0.1
    }
}

impl Course {
    fn rects_of(&self, role: Role) -> Vec<Rect> {
        self.things.iter().filter(|thing| thing.role == role).map(|thing| thing.range()).collect()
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
        let (course, player, mut nearest) = (&self.course.0, self.player().rect(), None);
        course.index.near(player.inflated(course.level.tile_size() * 6.0), |range, index| {
            let thing = &course.things[index as usize];
            if matches!(thing.role, Role::Enemy | Role::Hazard) && thing.track.is_some() && !self.is_gone(thing) {
                let candidate = (range.nearest_point(player.center()).distance(player.center()) as i64, index);
                nearest = Some(nearest.unwrap_or(candidate).min(candidate));
            }
        });
        if let Some(track) = nearest.and_then(|(_, index)| course.things[index as usize].track.as_ref()) {
            key.add_phase(track, &self.world);
        }
        match &self.hero {
            Hero::Side(hero) => key.add_platformer(hero, &self.world),
            Hero::Top(hero) => key.add_top_down(hero, &self.world),
        }
    }

    fn estimate(&self) -> f64 {
        let (course, speed) = (
            &self.course.0,
            match &self.hero {
                Hero::Side(hero) => hero.run_speed,
                Hero::Top(hero) => hero.speed,
            },
        );
        course.guide.get_or_init(|| Guide::new(course)).distance(self.player().rect().center()) / speed
            * f64::from(TICKS_PER_SECOND)
    }

    fn chart(&self) -> Option<Chart> {
        let (course, start) = &*self.course;
        let (goals, prizes) = (course.rects_of(Role::Goal), course.rects_of(Role::Collectible));
        let no_goal = goals.is_empty().then_some("there is no goal; call an object \"goal\", or add --role NAME=goal");
        let notes = start.fault.into_iter().chain(no_goal).map(str::to_owned).collect();
        Some(Chart { goals, prizes, notes, ..Chart::new(course.level.rect()) })
    }

    fn draw_chart(&self, canvas: &mut Canvas) {
        canvas.clear(self.background());
        self.draw_scene(canvas);
    }
}
