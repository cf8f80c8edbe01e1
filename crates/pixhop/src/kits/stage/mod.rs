//! Plays a map by the roles of its layers, tiles and objects. See `docs/maps-in-rust.md`.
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

pub(super) mod casting;
pub(super) mod course;
mod drawing;
pub(super) mod guessing;
pub(super) mod guide;
pub(super) mod hero;
pub(super) mod hints;
mod patrol;
pub(super) mod placing;
pub(super) mod properties;
pub(super) mod roles;
pub(super) mod scenery;
mod searching;
mod shapes;
mod slabs;
pub(super) mod spawn;
pub(super) mod standing;
mod terrain;
pub(super) mod thing;
pub(super) mod trial;

use std::sync::Arc;
pub(super) use terrain::OpenTerrain;

use course::Course;
use hero::Hero;
pub use roles::Role;
use roles::Roles;
use smallvec::{SmallVec, smallvec};
use thing::Thing;

use crate::game_loop::{Game, Setup, Tick};
use crate::media::{Camera, Canvas};
use crate::things::{Body, Controls, Level, Moved, World};
use crate::values::{Anchor, Input, Rect, Result, State, Status, Vec2};

/// The camera shows about this many tiles from top to bottom.
const TILES_IN_VIEW: f64 = 15.0;
/// A player who is more tiles high than this makes the camera draw back.
const TALLEST_PLAYER_IN_TILES: f64 = 2.0;
/// A zoom below this is rounded to a half, a third and so on, instead of to a whole number.
const LEAST_ZOOM_ROUNDED_TO_ONE: f64 = 0.75;
/// The share of the screen in which the player can move without moving the camera.
const DEAD_ZONE: Vec2 = Vec2::new(0.2, 0.35);
const DEATH_SHAKE_PIXELS: f64 = 6.0;
const DEATH_SHAKE_SECONDS: f64 = 0.25;
/// When a changed level puts a wall where the player is, they are moved up to this many tiles to get free.
pub(super) const MOST_TILES_NUDGED: f64 = 4.0;
const BITS_A_WORD: usize = u64::BITS as usize;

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

/// A map being played, from the side or from above. It is a [`Game`] by itself; to build on it, keep one in your own
/// game and call [`Stage::step`] and [`Stage::draw_world`].
#[derive(Clone)]
pub struct Stage {
    /// Follows the player.
    pub camera: Camera,
    course: Arc<Course>,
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
    /// Starts a level, with the roles that the `role` settings give, and prints its guesses. To have none made, see
    /// [`Level::with_property`].
    pub fn new(setup: &Setup, level: &Level) -> Result<Self> {
        Self::build(setup, level).map_err(|error| error.in_file(level.file()))
    }

    fn build(setup: &Setup, level: &Level) -> Result<Self> {
        let roles = Roles::new(setup.settings("role"), &[level], &roles::NAMES)?;
        let mut course = Course::new(level, &roles, None)?;
        course.start = course.find_start(None)?;
        let start = course.start.rect;
        let removable = course.finish();
        level.tell_once(&hints::notes_about(&course));
        let stage = Self {
            camera: camera_for(level, setup.screen(), start),
            skin: Arc::default(),
            world: course.world.clone(),
            hero: Hero::new(level, course.is_top_down, start)?,
            checkpoint: start.point(Anchor::BOTTOM),
            gone: smallvec![0; removable.div_ceil(BITS_A_WORD)],
            score: 0,
            deaths: 0,
            state: State::Playing,
            course: Arc::new(course),
        };
        if !stage.course.start.is_faulty && stage.is_deadly_at_once() {
            level.tell_once(&hints::deadly_start(&stage.course));
        }
        Ok(stage)
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.course.level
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
        self.hero.body()
    }

    /// The player's body to change.
    pub fn player_mut(&mut self) -> &mut Body {
        self.hero.body_mut()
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
        self.advance(if self.state == State::Playing { Some(input) } else { None })
    }

    fn advance(&mut self, input: Option<&Input>) -> Happened {
        let before = *self.player();
        let is_playing = self.state == State::Playing;
        self.world.update();
        let moved = match &mut self.hero {
            Hero::Side(hero) => hero.update(&self.world, input.map(Controls::from).unwrap_or_default()),
            Hero::Top(hero) => hero.update(&self.world, input.map_or(Vec2::ZERO, Input::direction)),
        };
        let rect = self.player().rect();
        let mut happened = Happened { moved, ..Happened::default() };
        let mut is_dead = moved.crushed || rect.y > self.level().rect().bottom();
        if is_playing {
            let mut near = SmallVec::<[u32; 8]>::new();
            self.course.index.near(rect, |_, index| near.push(index));
            near.sort_unstable();
            for index in near {
                if self.touch(index as usize, &before, &mut happened) {
                    is_dead = true;
                }
            }
        }
        if is_dead && self.state == State::Playing {
            happened.died_at = Some(rect.center());
            self.kill_player();
        }
        self.camera.follow(self.player().rect());
        happened
    }

    fn is_gone(&self, thing: &Thing) -> bool {
        thing.is_removable() && self.gone[thing.bit / BITS_A_WORD] & (1 << (thing.bit % BITS_A_WORD)) != 0
    }

    /// Sets a thing off if the player touches it. Returns whether it kills the player.
    fn touch(&mut self, index: usize, before: &Body, happened: &mut Happened) -> bool {
        let thing = &self.course.things[index];
        let shift = thing.shift(&self.world);
        let player = self.player().rect();
        let Some(reach) = thing.met_by(player, shift).filter(|_| !self.is_gone(thing)) else { return false };
        match thing.role {
            Role::Collectible => self.score += 1,
            Role::Hazard => return true,
            Role::Enemy => {
                if !self.hero.stomp(before, reach) {
                    return true;
                }
            }
            Role::Spring => {
                if !self.hero.spring(before, thing.height.map(|tiles| tiles * self.course.level.tile_size().y)) {
                    return false;
                }
            }
            Role::Checkpoint => {
                let foot = thing.post.unwrap_or(thing.rect).moved(shift).point(Anchor::BOTTOM);
                let standing_there = Rect::anchored(Anchor::BOTTOM, foot, player.size());
                if self.checkpoint == foot || self.world.is_blocked(standing_there) {
                    return false;
                }
                self.checkpoint = foot;
            }
            Role::Goal => self.state = State::Won,
            _ => return false,
        }
        if thing.is_removable() {
            self.gone[thing.bit / BITS_A_WORD] |= 1 << (thing.bit % BITS_A_WORD);
        }
        happened.touched.push(Touched { role: thing.role, position: thing.rect.moved(shift).center() });
        false
    }
}

/// A camera that looks at the player, at a zoom that keeps pixels even.
pub(super) fn camera_for(level: &Level, screen: Rect, player: Rect) -> Camera {
    let tile_height = level.tile_size().y.max(player.h / TALLEST_PLAYER_IN_TILES);
    let zoom = screen.h / TILES_IN_VIEW / tile_height;
    let mut camera = Camera::new(screen);
    camera.zoom = if zoom >= LEAST_ZOOM_ROUNDED_TO_ONE { zoom.round() } else { 1.0 / (1.0 / zoom).round() };
    camera.dead_zone = Rect::anchored(Anchor::CENTER, screen.center(), screen.size() * DEAD_ZONE);
    camera.bounds = Some(level.rect());
    camera.jump_to(player);
    camera
}

impl std::fmt::Debug for Stage {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_tuple("Stage").field(self.level()).field(&self.status()).finish()
    }
}

impl Game for Stage {
    fn update(&mut self, tick: &mut Tick) {
        if self.step(tick.input).died_at.is_some() {
            tick.snap();
            tick.shake(DEATH_SHAKE_PIXELS, DEATH_SHAKE_SECONDS);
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
        if level.is_same_as(self.level()) {
            return Ok(());
        }
        let mut new = Self::new(setup, &level)?;
        new.skin = Arc::clone(&self.skin);
        new.deaths = self.deaths;
        new.world.catch_up_with(&self.world);
        let feet = self.player().rect().point(Anchor::BOTTOM);
        let same_place = Rect::anchored(Anchor::BOTTOM, feet, new.player().rect().size());
        if let Some(rect) = new.course.nudged(same_place, level.tile_size().y * MOST_TILES_NUDGED) {
            new.player_mut().place(Anchor::TOP_LEFT, rect.top_left());
            new.player_mut().velocity = self.player().velocity;
            new.camera.center = self.camera.center;
        }
        *self = new;
        Ok(())
    }

    fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(self.clone()))
    }
}
