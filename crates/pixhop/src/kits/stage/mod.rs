//! Plays a map by the roles of its layers, tiles and objects. See `docs/maps.md`.
//!
//! ```
//! # use pixhop::prelude::*;
//! # let app = App::new("Cave").folder("tests/fixtures");
//! // `app.run(..)` would open it in a window.
//! let mut run = app.start(|setup| {
//!     let level = setup.level("everything.tmx")?;
//!     Stage::new(setup, &level)
//! })?;
//! assert_eq!(run.hold("right", 120).status().state, State::Won);
//! # Ok::<(), Error>(())
//! ```

mod casting;
mod course;
mod drawing;
mod roles;
mod searching;
mod slabs;
mod spawn;

use std::sync::Arc;

use course::{Course, Thing, number};
pub use roles::Role;
use roles::Roles;
use smallvec::{SmallVec, smallvec};
use spawn::Spawn;

use crate::game_loop::{Game, Setup, Tick};
use crate::media::{Camera, Canvas};
use crate::things::{Body, Controls, Level, Moved, Platformer, TopDown, World};
use crate::values::{Anchor, Error, Input, Rect, Result, State, Status, Vec2};

/// What happened on one tick of a [`Stage`], for a game to add sounds and sparks to.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Happened {
    /// How the player moved.
    pub moved: Moved,
    /// Each collectible taken, enemy defeated, and spring, checkpoint or goal set off.
    pub touched: Vec<Touched>,
    /// Where the player died. They are back at the checkpoint already.
    pub died_at: Option<Vec2>,
}

/// Something that the player has set off.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touched {
    /// What it is.
    pub role: Role,
    /// Its middle, in pixels.
    pub position: Vec2,
}

#[derive(Clone, Copy)]
enum Hero {
    Side(Platformer),
    Top(TopDown),
}

/// A map being played, from the side or from above. It is a [`Game`] by itself; to build on it, keep one in your own
/// game and call [`Stage::step`] and [`Stage::draw_world`].
#[derive(Clone)]
pub struct Stage {
    /// Follows the player.
    pub camera: Camera,
    course: Arc<(Course, Spawn)>,
    skin: Arc<drawing::Skin>,
    world: World,
    hero: Hero,
    /// Where the feet go after a death.
    checkpoint: Vec2,
    /// A bit for each collectible and enemy that is gone.
    gone: SmallVec<[u64; 2]>,
    score: u32,
    deaths: u32,
    state: State,
}

impl Stage {
    /// Starts a level, with the roles that the `role` settings give, and prints its guesses.
    pub fn new(setup: &Setup, level: &Level) -> Result<Self> {
        Self::build(setup, level).map_err(|error| error.in_file(&level.0.file))
    }

    fn build(setup: &Setup, level: &Level) -> Result<Self> {
        let mut course = Course::new(level, &Roles::new(setup.settings("role"), level)?)?;
        let start = course.find_start()?;
        let removable = course.finish(start.rect);
        let guesses = course
            .guesses
            .iter()
            .map(|(role, name)| format!("guessed: --role {:?}", format!("{name}={}", role.name())));
        level.tell_once(guesses.chain(course.notes.iter().cloned()).chain(start.fault.map(str::to_owned)));
        let (screen, cell) = (setup.screen(), level.tile_size());
        let mut camera = Camera::new(screen);
        // About fifteen tiles from top to bottom, at a zoom that keeps pixels even.
        let zoom = screen.h / 15.0 / cell.y.max(start.rect.h / 2.0);
        camera.zoom = if zoom >= 0.75 { zoom.round() } else { 1.0 / (1.0 / zoom).round() };
        (camera.dead_zone, camera.bounds) =
            (Rect::anchored(Anchor::CENTER, screen.center(), screen.size() * Vec2::new(0.2, 0.35)), Some(level.rect()));
        camera.jump_to(start.rect);
        Ok(Self {
            camera,
            skin: Arc::default(),
            world: course.world.clone(),
            hero: Hero::new(level, course.is_top_down, start.rect)?,
            checkpoint: start.rect.point(Anchor::BOTTOM),
            gone: smallvec![0; removable.div_ceil(64)],
            score: 0,
            deaths: 0,
            state: State::Playing,
            course: Arc::new((course, start)),
        })
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.course.0.level
    }

    /// The terrain, for moving other bodies in.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The terrain to change, as for a door that opens.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The player's body.
    pub fn player(&self) -> &Body {
        match &self.hero {
            Hero::Side(hero) => &hero.body,
            Hero::Top(hero) => &hero.body,
        }
    }

    /// The player's body to change.
    pub fn player_mut(&mut self) -> &mut Body {
        match &mut self.hero {
            Hero::Side(hero) => &mut hero.body,
            Hero::Top(hero) => &mut hero.body,
        }
    }

    /// Counts a death, and puts the player back at the last checkpoint.
    pub fn kill_player(&mut self) {
        let checkpoint = self.checkpoint;
        self.deaths += 1;
        self.player_mut().place(Anchor::BOTTOM, checkpoint);
        self.camera.jump_to(self.player().rect());
    }

    /// Takes one tick. Once the level is won, the player only comes to rest.
    pub fn step(&mut self, input: &Input) -> Happened {
        let (before, is_playing) = (*self.player(), self.state == State::Playing);
        self.world.update();
        let moved = match &mut self.hero {
            Hero::Side(hero) => hero.update(&self.world, if is_playing { input.into() } else { Controls::default() }),
            Hero::Top(hero) => hero.update(&self.world, if is_playing { input.direction() } else { Vec2::ZERO }),
        };
        let rect = self.player().rect();
        let mut happened = Happened { moved, ..Happened::default() };
        let mut near = SmallVec::<[u32; 8]>::new();
        self.course.0.index.near(rect, |_, thing| near.push(thing));
        near.sort_unstable();
        let mut is_dead = moved.crushed || rect.y > self.level().rect().bottom();
        for thing in near.into_iter().filter(|_| is_playing) {
            is_dead |= self.touch(thing as usize, &before, &mut happened);
        }
        if is_dead && self.state == State::Playing {
            happened.died_at = Some(rect.center());
            self.kill_player();
        }
        self.camera.follow(self.player().rect());
        happened
    }

    fn is_gone(&self, thing: &Thing) -> bool {
        matches!(thing.role, Role::Collectible | Role::Enemy) && self.gone[thing.bit / 64] >> (thing.bit % 64) & 1 == 1
    }

    /// Returns whether the thing kills the player.
    fn touch(&mut self, index: usize, before: &Body, happened: &mut Happened) -> bool {
        let thing = &self.course.0.things[index];
        let (rect, player) = (thing.rect.moved(thing.shift(&self.world)), self.player().rect());
        // An enemy's art seldom fills its box, and a near miss should be a miss.
        let reach = if thing.role == Role::Enemy {
            Rect::anchored(Anchor::BOTTOM, rect.point(Anchor::BOTTOM), rect.size() * 0.75)
        } else {
            rect
        };
        if self.is_gone(thing) || !reach.overlaps(player) {
            return false;
        }
        let (feet, is_falling) = (rect.point(Anchor::BOTTOM), before.velocity.y >= 0.0);
        match (thing.role, &mut self.hero) {
            (Role::Collectible, _) => self.score += 1,
            (Role::Enemy, Hero::Side(hero)) if is_falling && before.rect().bottom() <= reach.center().y => {
                hero.launch(hero.jump_height * 0.6)
            }
            (Role::Enemy | Role::Hazard, _) => return true,
            (Role::Spring, Hero::Side(hero)) if is_falling => {
                hero.launch(
                    thing.height.map_or(hero.jump_height * 2.0, |tiles| tiles * self.course.0.level.tile_size().y),
                );
            }
            (Role::Checkpoint, _)
                if self.checkpoint != feet
                    && !self.world.is_blocked(Rect::anchored(Anchor::BOTTOM, feet, player.size())) =>
            {
                self.checkpoint = feet
            }
            (Role::Goal, _) => self.state = State::Won,
            _ => return false,
        }
        if matches!(thing.role, Role::Collectible | Role::Enemy) {
            self.gone[thing.bit / 64] |= 1 << (thing.bit % 64);
        }
        happened.touched.push(Touched { role: thing.role, position: rect.center() });
        false
    }
}

impl std::fmt::Debug for Stage {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_tuple("Stage").field(self.level()).field(&self.status()).finish()
    }
}

impl Hero {
    fn new(level: &Level, is_top_down: bool, rect: Rect) -> Result<Self> {
        let (properties, cell) = (level.properties(), level.tile_size());
        let setting = |name, default| match number(properties, name)?.unwrap_or(default) {
            value if value > 0.0 && value <= 1000.0 => Ok(value),
            _ => Err(Error::new(format!("the map's property {name:?} must be above 0 and at most 1000"))),
        };
        let speed = setting("run_speed", 8.0)? * cell.x;
        let mut hero =
            Platformer::new(rect, setting("jump_height", 3.25)? * cell.y, setting("jump_time", 0.38)?, speed);
        (hero.air_jumps, hero.wall_jump) =
            (u8::from(properties.flag("double_jump") == Some(true)), properties.flag("wall_jump") == Some(true));
        Ok(if is_top_down { Self::Top(TopDown::new(rect, speed)) } else { Self::Side(hero) })
    }
}

impl Game for Stage {
    fn update(&mut self, tick: &mut Tick) {
        if self.step(tick.input).died_at.is_some() {
            tick.snap();
            tick.shake(6.0, 0.25);
        }
        if self.state == State::Won && tick.input.pressed("confirm") {
            tick.restart();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.draw_world(canvas);
        self.draw_scoreboard(canvas);
    }

    fn status(&self) -> Status {
        Status::new(self.state).score(self.score).deaths(self.deaths).player(self.player().rect())
    }

    /// Plays on in the changed level, from the same place if there is still room there.
    fn reload(&mut self, setup: &mut Setup) -> Result<()> {
        let level = setup.reloaded(self.level());
        if Arc::ptr_eq(&level.0, &self.level().0) {
            return Ok(());
        }
        let mut new = Self { skin: Arc::clone(&self.skin), deaths: self.deaths, ..Self::new(setup, &level)? };
        new.world.catch_up_with(&self.world);
        let rect =
            Rect::anchored(Anchor::BOTTOM, self.player().rect().point(Anchor::BOTTOM), new.player().rect().size());
        if let Some(rect) = new.course.0.nudged(rect, level.tile_size().y * 4.0) {
            new.player_mut().place(Anchor::TOP_LEFT, rect.top_left());
            (new.player_mut().velocity, new.camera.center) = (self.player().velocity, self.camera.center);
        }
        *self = new;
        Ok(())
    }
}
