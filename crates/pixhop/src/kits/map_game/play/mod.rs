//! The game itself, with no screens around it: all that changes as it is played, and one tick of that.

mod chasing;
mod crates;
mod fighting;
mod marks;
mod throwing;
mod touching;
mod travelling;

use std::sync::Arc;

pub(super) use chasing::Chaser;
pub(super) use marks::Marks;
use smallvec::SmallVec;
pub(super) use throwing::Stone;

use super::content::{Content, GameLevel, Spot, ThingId};
use crate::kits::stage::hero::Hero;
use crate::kits::stage::{Happened, Role, camera_for};
use crate::media::Camera;
use crate::things::{Controls, Moved, SolidId, World};
use crate::values::{Health, Input, Rect, State, Vec2};

/// A room's crates and chasers stay where they are until the player is this many tiles outside it.
const TILES_AWAY: f64 = 6.0;
/// After a blow, nothing but a hazard hurts for this long.
const SAFE_SECONDS: f64 = 1.2;

#[derive(Clone)]
pub(super) struct Play {
    pub content: Arc<Content>,
    /// The index of the level that the player is in.
    pub level: usize,
    /// The terrain of that level's region.
    pub world: World,
    pub hero: Hero,
    pub camera: Camera,
    pub health: Health,
    pub checkpoint: Spot,
    /// The things that have been taken, defeated, opened or switched.
    pub done: Marks,
    /// The colour of each key that is held, in order.
    pub keys: SmallVec<[usize; 2]>,
    pub has_double_jump: bool,
    pub has_wall_jump: bool,
    /// The enemies that have left their places to chase the player.
    pub chasers: Vec<Chaser>,
    /// The enemies that have been jumped on, and still have hearts left.
    pub wounded: Vec<(ThingId, Health)>,
    /// The levels with enemies that have been jumped on. Those come back once the player has gone away.
    pub battlefields: SmallVec<[usize; 2]>,
    pub stones: Vec<Stone>,
    pub crates: Vec<(ThingId, SolidId)>,
    /// The levels that the player has been in.
    pub seen: Marks,
    /// A player who has arrived on a portal or a goal must step off it, or let go of up, before it leads on.
    pub has_just_arrived: bool,
    /// Nothing moves for this many more ticks, so that a death or a journey can be seen.
    pub ticks_to_wait: u32,
    pub score: i64,
    pub deaths: u32,
    pub ticks: u64,
    pub state: State,
    /// The goal that the game was won at.
    pub last_goal: Option<ThingId>,
    pub deeds: Deeds,
}

/// What a search knows of how far the game has come.
#[derive(Clone)]
pub(super) struct Deeds {
    /// A hash of the keys, doors, switches and abilities that are done, in whatever order.
    pub hash: u64,
    /// How many of those there are, and how many levels have been reached after each.
    pub count: u32,
    /// The levels that have been reached since the last of those.
    pub visited: Marks,
}

/// What one tick has led to.
#[derive(Default)]
pub(super) struct Events {
    pub happened: Happened,
    /// There is one for each of `happened.touched`.
    pub set_off: Vec<ThingId>,
    pub was_hurt: bool,
    pub noises: Vec<Noise>,
    pub has_changed_level: bool,
    /// It is still to be taken, with [`Play::leap`].
    pub leap: Option<Leap>,
}

/// Something that an enemy has done or had done to it, which only needs to be seen and heard.
pub(super) enum Noise {
    Leap,
    /// With the enemy's box.
    Landing(Rect),
    Throw,
    /// A stone has broken here.
    Splinters(Vec2),
    /// An enemy with several hearts has lost one.
    Blow,
}

/// A sudden move to another place.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Leap {
    Death,
    Goal(Spot),
    Portal(Spot),
}

impl Play {
    pub fn new(content: Arc<Content>, screen: Rect) -> Self {
        let level = &content.levels[content.start];
        let start = Spot { level: content.start, rect: level.course.start.rect };
        let mut play = Self {
            level: start.level,
            world: content.regions[level.region].world.clone(),
            hero: level.hero,
            camera: camera_for(&level.course.level, screen, start.rect),
            health: Health::new(level.presentation.hearts, SAFE_SECONDS),
            checkpoint: start,
            done: Marks::new(content.marks),
            keys: SmallVec::new(),
            has_double_jump: false,
            has_wall_jump: false,
            chasers: Vec::new(),
            wounded: Vec::new(),
            battlefields: SmallVec::new(),
            stones: Vec::new(),
            crates: Vec::new(),
            seen: Marks::new(content.levels.len()),
            has_just_arrived: true,
            ticks_to_wait: 0,
            score: 0,
            deaths: 0,
            ticks: 0,
            state: State::Playing,
            last_goal: None,
            deeds: Deeds { hash: 0, count: 0, visited: Marks::new(content.levels.len()) },
            content,
        };
        play.go_to(start);
        play.has_just_arrived = play.here().course.is_top_down || play.touched(Role::Goal).is_some();
        play
    }

    /// The level that the player is in.
    #[inline]
    pub fn here(&self) -> &GameLevel {
        &self.content.levels[self.level]
    }

    #[inline]
    pub fn player(&self) -> Rect {
        self.hero.body().rect()
    }

    #[inline]
    pub fn is_done(&self, id: ThingId) -> bool {
        self.done.has(self.content.levels[id.level].first_mark + id.index)
    }

    /// Whether the player is in this level, or only just outside it.
    fn is_near(&self, level: usize) -> bool {
        let level = &self.content.levels[level];
        let around = level.rect.inflated(level.course.level.tile_size() * (TILES_AWAY * 2.0));
        level.region == self.here().region && around.overlaps(self.player())
    }

    /// Takes one tick. With no input, or once the game is won, the player only comes to rest.
    pub fn step(&mut self, input: Option<&Input>) -> Events {
        let mut events = Events::default();
        let is_playing = self.state == State::Playing;
        self.ticks += u64::from(is_playing);
        if self.ticks_to_wait > 0 {
            self.ticks_to_wait -= 1;
            return events;
        }
        let input = input.filter(|_| is_playing);
        let before = *self.hero.body();
        self.world.update();
        self.health.update();
        events.happened.moved = self.move_hero(input);
        events.has_changed_level = self.cross_edge();
        self.tend_crates(&mut events);
        if is_playing {
            self.tend_enemies();
            self.move_chasers(&mut events);
            let is_struck_down = self.move_stones(&mut events);
            let is_deadly = self.touch_things(&before, input, &mut events) || is_struck_down;
            let has_fallen = self.player().y > self.here().rect.bottom();
            let is_dead = is_deadly || has_fallen || events.happened.moved.crushed;
            if is_dead && self.state == State::Playing && events.leap.is_none() {
                events.happened.died_at = Some(self.player().center());
                events.leap = Some(Leap::Death);
            }
        }
        events
    }

    fn move_hero(&mut self, input: Option<&Input>) -> Moved {
        let has_crates = !self.crates.is_empty();
        match &mut self.hero {
            Hero::Side(hero) => {
                let controls = input.map(Controls::from).unwrap_or_default();
                if has_crates {
                    hero.update_among(&mut self.world, controls)
                } else {
                    hero.update(&self.world, controls)
                }
            }
            Hero::Top(hero) => {
                let direction = input.map_or(Vec2::ZERO, Input::direction);
                if has_crates {
                    hero.update_among(&mut self.world, direction)
                } else {
                    hero.update(&self.world, direction)
                }
            }
        }
    }

    /// Whether a player who presses nothing dies before coming to rest.
    pub fn is_deadly_at_once(&self) -> bool {
        let mut play = self.clone();
        for _ in 0..crate::kits::stage::trial::LONGEST_TRIAL {
            if let Some(leap) = play.step(None).leap {
                return leap == Leap::Death;
            }
            let body = play.hero.body();
            if self.here().course.is_top_down || body.moved().on_ground && body.velocity.y >= 0.0 {
                break;
            }
        }
        false
    }
}
