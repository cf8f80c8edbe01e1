//! A stage as the solver sees it.

use super::course::Course;
use super::guide::Guide;
use super::thing::Thing;
use super::{Role, Stage, hints};
use crate::game_loop::Game;
use crate::kits::solve::{Landmark, Layout, LevelInLayout, Purpose, Region, Spot};
use crate::kits::{Chart, Solvable};
use crate::media::Canvas;
use crate::things::{Movers, World};
use crate::values::{Rect, StateKey, TICKS_PER_SECOND, Vec2};

/// A moving thing matters to the search when it comes within this many tiles of the player.
const TILES_WATCHED: f64 = 3.0;
/// Each enemy that is gone multiplies the states of a search for dead ends, so it tells only this many apart.
const MOST_STEPPING_STONES: usize = 2;

impl Course {
    /// Adds the timing of the enemies, hazards, springs and goals that move, and are near enough to matter.
    /// `is_gone` is asked of a thing by its index.
    pub fn add_timing(&self, key: &mut StateKey, player: Rect, world: &World, is_gone: impl Fn(usize) -> bool) {
        let mut movers = Movers::around(player, self.level.tile_size() * TILES_WATCHED, key);
        self.index.near(movers.watched, |range, index| {
            let thing = &self.things[index as usize];
            let depends_on_timing = thing.is_deadly() || matches!(thing.role, Role::Goal | Role::Spring);
            if let Some(track) = thing.track.as_ref().filter(|_| depends_on_timing && !is_gone(index as usize)) {
                movers.consider(key, index, range, track, world);
            }
        });
        movers.add_nearest(key, world);
    }

    /// Adds the enemies that are gone, if the player could have needed to bounce off them. `number` is the level's.
    pub fn add_stepping_stones(&self, key: &mut StateKey, number: u32, is_gone: impl Fn(usize) -> bool) {
        let stones = self.stepping_stones.get_or_init(|| {
            // A bounce off one that walks on safe ground goes less far than a jump from that ground.
            let is_a_stone = |thing: &Thing| {
                let is_over_a_hazard = |other: &Thing| other.role == Role::Hazard && other.rect.overlaps(thing.range());
                let is_on_the_ground = self.world.floor_under(thing.rect, 1.0).is_some()
                    && thing.range().h <= self.level.tile_size().y + thing.rect.h / 2.0;
                !is_on_the_ground || self.things.iter().any(is_over_a_hazard)
            };
            let enemies = (0..self.things.len()).filter(|&index| self.things[index].role == Role::Enemy);
            enemies.filter(|&index| !self.is_top_down && is_a_stone(&self.things[index])).collect()
        });
        for &index in stones.iter().filter(|&&index| is_gone(index)).take(MOST_STEPPING_STONES) {
            key.add((number, index as u64));
        }
    }

    /// What a thing is in a layout, if it is one that every stage knows.
    pub fn purpose_of(&self, thing: &Thing) -> Option<Purpose> {
        match thing.role {
            Role::Hazard if thing.track.is_none() => Some(Purpose::Hazard(thing.outlines.clone())),
            Role::Spring => Some(Purpose::Spring(thing.height.map(|tiles| tiles * self.level.tile_size().y))),
            Role::Enemy => Some(Purpose::Enemy),
            Role::Goal => Some(Purpose::Ending),
            _ => None,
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
        if key.is_for_dead_ends {
            key.add(self.checkpoint.to_array().map(f64::to_bits));
            self.course.add_stepping_stones(key, 1, is_gone);
        }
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
        self.draw_scene(canvas, |_| ());
    }

    fn layout(&self) -> Option<Layout> {
        let mut landmarks = Vec::new();
        for thing in &self.course.things {
            landmarks.extend(
                self.course.purpose_of(thing).map(|purpose| Landmark { range: thing.range_of_reach(), purpose }),
            );
        }
        let area = self.level().rect();
        let region = Region::new(self.world.clone(), area, self.level().tile_size(), vec![self.hero], landmarks)?;
        let number = self.status().level;
        let level = LevelInLayout { number, name: String::new(), region: 0, area, origin: Vec2::ZERO };
        let start = Spot { region: 0, rect: self.player().rect() };
        Some(Layout::new(vec![region], vec![level], start, self.player().velocity == Vec2::ZERO))
    }
}
