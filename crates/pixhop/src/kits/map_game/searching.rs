//! A whole game as the solver sees it.

use std::sync::{Arc, OnceLock};

use super::MapGame;
use super::content::{Content, Kind, ThingId};
use super::errand::Errand;
use super::play::{Chaser, Play};
use crate::kits::solve::{Layout, LevelInChart};
use crate::kits::stage::guide::Guide;
use crate::kits::stage::{Role, hints};
use crate::kits::{Chart, Solvable};
use crate::media::{Canvas, Color};
use crate::things::World;
use crate::values::{Anchor, Rect, StateKey, TICKS_PER_SECOND, Vec2};

/// Each key, door and new level counts for more ticks than any way through a level, so a search goes on from the last.
const WORTH_OF_A_DEED: f64 = 1e9;
/// Each target has a table as large as its level, so only the first so many steer the search.
const MOST_TARGETS: usize = 32;
/// A chaser's place is told apart to within this many tiles.
const TILES_OF_A_CHASER: f64 = 4.0;
/// The wait before an enemy's leap or throw, or after a blow to it, is told apart in this many stages.
const STAGES_OF_A_WAIT: f64 = 3.0;
/// Each checkpoint multiplies the states of a search for dead ends, so it tells them apart only if there are this few.
const MOST_CHECKPOINTS: usize = 12;
/// The regions lie under each other in the picture, this many tiles apart.
const TILES_BETWEEN_REGIONS: f64 = 2.0;
const BETWEEN_LEVELS: Color = Color::hex(0x2b1a24);

/// Something in a level that is worth heading for.
pub(super) struct Target {
    purpose: Purpose,
    rects: Vec<Rect>,
    guide: OnceLock<Guide>,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Ending,
    /// It leads into the level with this index.
    Way(usize),
    Thing(usize),
}

fn targets_of(at: usize, content: &Content) -> Vec<Target> {
    let level = &content.levels[at];
    let mut targets: Vec<Target> = Vec::new();
    let mut add = |purpose: Purpose, rect: Rect| match targets.iter().position(|known| known.purpose == purpose) {
        Some(place) => targets[place].rects.push(rect),
        None if targets.len() < MOST_TARGETS => {
            targets.push(Target { purpose, rects: vec![rect], guide: OnceLock::new() })
        }
        None => {}
    };
    let things = || level.course.things.iter().zip(&level.pieces).enumerate();
    for (_, (thing, piece)) in things() {
        match piece.kind {
            Kind::Leads(spot) => add(Purpose::Way(spot.level), thing.range()),
            _ if thing.role == Role::Goal => add(Purpose::Ending, thing.range()),
            _ => {}
        }
    }
    let cell = level.course.level.tile_size();
    for &neighbour in &level.neighbours {
        let beyond = &content.levels[neighbour];
        let edge = level.rect.intersection(beyond.rect.inflated(cell * 2.0));
        let [columns, rows] = (edge.size() / cell).to_array().map(|cells| cells.ceil() as u32);
        for row in 0..rows {
            for column in 0..columns {
                let here = Rect::anchored(Anchor::TOP_LEFT, edge.top_left() + Vec2::from((column, row)) * cell, cell);
                let there = here.clamped(beyond.rect);
                let is_wall = |world: &World, rect: Rect| world.is_blocked(rect.inflated(cell * -0.5));
                if !is_wall(&level.course.world, here) && !is_wall(&beyond.course.world, there) {
                    add(Purpose::Way(neighbour), here);
                }
            }
        }
    }
    for (index, (thing, _)) in things().filter(|&(index, _)| content.opens_the_way(ThingId { level: at, index })) {
        add(Purpose::Thing(index), thing.range());
    }
    targets
}

impl Play {
    /// For each level, whether edges, goals and portals lead there from here, if nothing were in the way.
    fn levels_led_to(&self) -> Vec<bool> {
        let levels = &self.content.levels;
        let mut is_led_to = vec![false; levels.len()];
        let mut waiting = vec![self.level];
        while let Some(index) = waiting.pop() {
            if is_led_to[index] {
                continue;
            }
            is_led_to[index] = true;
            waiting.extend(&levels[index].neighbours);
            for piece in &levels[index].pieces {
                if let Kind::Leads(spot) = piece.kind {
                    waiting.push(spot.level);
                }
            }
        }
        is_led_to
    }

    /// How far the player has come with the enemies that guard doors. Beating a whole one would be 1.
    pub(super) fn harm_to_guards(&self) -> f64 {
        let guards = self.wounded.iter().filter(|(id, _)| self.content.opens_the_way(*id));
        guards.map(|(_, health)| 1.0 - f64::from(health.left()) / f64::from(health.most())).sum()
    }

    /// The pixels to the top of an enemy that guards a door, if one has left its place.
    pub(super) fn distance_to_a_guard(&self) -> Option<f64> {
        let guard = self.chasers.iter().find(|chaser| self.content.opens_the_way(chaser.id))?;
        Some(guard.body.rect().point(Anchor::TOP).distance(self.player().point(Anchor::BOTTOM)))
    }

    pub(super) fn ticks_for(&self, distance: f64) -> f64 {
        distance / self.hero.speed() * f64::from(TICKS_PER_SECOND)
    }

    /// Whether it opens the way and is still there, and the player has a key for it if it needs one.
    pub(super) fn can_be_done(&self, id: ThingId) -> bool {
        let is_locked = matches!(&self.content.piece(id).kind, Kind::Door(door) if !self.keys.contains(&door.color));
        self.content.opens_the_way(id) && !is_locked && !self.is_done(id)
    }

    fn is_worth_going_to(&self, purpose: Purpose) -> bool {
        match purpose {
            Purpose::Ending => true,
            Purpose::Way(level) => !self.deeds.visited.has(level),
            Purpose::Thing(index) => self.can_be_done(ThingId { level: self.level, index }),
        }
    }
}

impl Content {
    /// How far each level is moved to its place in the picture. One by itself lies as it does in the editor.
    fn shifts_in_chart(&self) -> Vec<Vec2> {
        if let [only] = &self.levels[..] {
            return vec![-only.course.level.origin()];
        }
        let mut shifts = vec![Vec2::ZERO; self.levels.len()];
        let mut top = 0.0;
        for region in &self.regions {
            for &level in &region.levels {
                shifts[level] = Vec2::new(0.0, top) - region.rect.top_left();
            }
            top += region.rect.h + self.levels[region.levels[0]].course.level.tile_size().y * TILES_BETWEEN_REGIONS;
        }
        shifts
    }
}

impl Solvable for MapGame {
    fn moves(&self) -> Vec<&str> {
        let play = &self.play;
        if play.ticks_to_wait > 0 {
            return vec![""];
        }
        let mut moves = play.hero.moves(&play.world);
        if !moves.contains(&"up") && play.touched(Role::Portal).is_some() {
            moves.push("up");
        }
        moves
    }

    fn key(&self, key: &mut StateKey) {
        let play = &self.play;
        let level = play.here();
        let player = play.player();
        level.course.add_timing(key, player, &play.world, |index| play.is_done(ThingId { level: play.level, index }));
        play.hero.add_to(key, &play.world);
        let is_safe = play.health.safety() > 0.0;
        key.add(play.deeds.hash);
        key.add_place((level.number, play.ticks_to_wait));
        if key.is_for_dead_ends {
            key.lacks_the_checkpoint = play.content.checkpoints > MOST_CHECKPOINTS;
            if !key.lacks_the_checkpoint {
                key.add((play.checkpoint.level as u64, play.checkpoint.rect.top_left().to_array().map(f64::to_bits)));
            }
            // The enemies of any other level are back before the player is.
            let is_gone = |index| play.is_done(ThingId { level: play.level, index });
            level.course.add_stepping_stones(key, level.number, is_gone);
        }
        key.add_motion([play.health.left() as u8, is_safe.into(), play.has_just_arrived.into()]);
        for (id, health) in &play.wounded {
            if play.content.opens_the_way(*id) {
                key.add((id.index as u64, health.left()));
            }
            key.add_motion((health.left(), (health.safety() * STAGES_OF_A_WAIT).ceil() as u8));
        }
        let cell = level.course.level.tile_size().x;
        let way_to = |chaser: &Chaser| chaser.body.rect().center() - player.center();
        // Even a far one counts, as the way on may be to wait until it has come near enough to be jumped on.
        let nearest = play.chasers.iter().min_by_key(|chaser| way_to(chaser).length() as i64);
        let guard = play.chasers.iter().find(|chaser| play.content.opens_the_way(chaser.id));
        for chaser in nearest.into_iter().chain(guard) {
            let urges = [chaser.urge_to_leap, chaser.urge_to_throw];
            key.add_motion(key.steps_in(way_to(chaser), cell * TILES_OF_A_CHASER));
            key.add_motion(urges.map(|urge| (urge * STAGES_OF_A_WAIT) as u8));
            key.rewards_waiting |= chaser.body.velocity != Vec2::ZERO || urges != [0.0; 2];
        }
    }

    fn estimate(&self) -> f64 {
        let play = &self.play;
        let level = play.here();
        if let Some(errand) = &self.errand {
            return errand.estimate(play);
        }
        let mut ticks = WORTH_OF_A_DEED / 2.0;
        for target in level.targets.get_or_init(|| targets_of(play.level, &play.content)) {
            if play.is_worth_going_to(target.purpose) {
                let guide = target.guide.get_or_init(|| Guide::new(&level.course, target.rects.clone()));
                ticks = ticks.min(play.ticks_for(guide.distance(play.player().center())));
            }
        }
        if let Some(distance) = play.distance_to_a_guard() {
            ticks = play.ticks_for(distance);
        }
        ticks - (f64::from(play.deeds.count) + play.harm_to_guards()) * WORTH_OF_A_DEED
    }

    fn errands(&self) -> Vec<Self> {
        let errands = Errand::all_of(&self.play).into_iter();
        errands.map(|errand| Self { errand: Some(Arc::new(errand)), ..self.clone() }).collect()
    }

    fn can_be_won(&self) -> bool {
        let content = &self.play.content;
        let is_led_to = self.play.levels_led_to();
        let is_an_ending = |id| content.thing(id).role == Role::Goal && matches!(content.piece(id).kind, Kind::Plain);
        content.ids().any(|id| is_led_to[id.level] && is_an_ending(id))
    }

    fn chart(&self) -> Option<Chart> {
        let content = &self.play.content;
        let shifts = content.shifts_in_chart();
        let mut chart = Chart::new(content.levels[0].rect.moved(shifts[0]));
        for ((level, &shift), is_led_to) in content.levels.iter().zip(&shifts).zip(self.play.levels_led_to()) {
            let area = level.rect.moved(shift);
            chart.area = chart.area.union(area);
            if content.levels.len() > 1 {
                chart.levels.push(LevelInChart {
                    name: level.name.clone(),
                    area,
                    origin: level.course.level.origin() + shift,
                });
            }
            // A check that starts in a later level has nothing to say of those before it.
            for thing in level.course.things.iter().filter(|_| is_led_to) {
                match thing.role {
                    Role::Goal => chart.goals.push(thing.range().moved(shift)),
                    Role::Key | Role::Switch | Role::Portal | Role::DoubleJump | Role::WallJump => {
                        chart.aids.push((thing.role.name(), thing.range().moved(shift)));
                    }
                    Role::Collectible => chart.prizes.push(thing.range().moved(shift)),
                    _ => {}
                }
            }
        }
        let first = &content.levels[content.start].course;
        if first.start.is_marked {
            chart.notes.extend_from_slice(&first.start.notes);
        }
        if chart.goals.is_empty() {
            chart.notes.push(hints::no_goal(&first.level));
        } else if !self.can_be_won() {
            chart.notes.push("the game has no end: the last level that is led to needs a goal, and no \"next\"".into());
        }
        Some(chart)
    }

    fn draw_chart(&self, canvas: &mut Canvas) {
        let play = &self.play;
        canvas.clear(BETWEEN_LEVELS);
        for (index, shift) in play.content.shifts_in_chart().into_iter().enumerate() {
            canvas.at(shift, |canvas| {
                play.draw_behind(canvas, index, true);
                play.draw_things(canvas, index);
                if index == play.level {
                    play.draw_hero(canvas, false);
                }
                play.draw_in_front(canvas, index, true);
            });
        }
    }

    fn layout(&self) -> Option<Layout> {
        self.play.layout()
    }
}
