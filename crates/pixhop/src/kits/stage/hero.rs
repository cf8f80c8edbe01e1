//! The player's controller, tuned by the map's properties.

use super::properties::{flag, number};
use crate::things::{Body, Level, Platformer, Properties, TopDown, World};
use crate::values::{Error, Rect, Result, StateKey, Vec2};

/// How the player moves where the map does not say: in tiles a second, in tiles, and in seconds.
const RUN_SPEED: f64 = 8.0;
const JUMP_HEIGHT: f64 = 3.25;
const JUMP_TIME: f64 = 0.38;
pub(crate) const LARGEST_SETTING: f64 = 1000.0;
/// How high the player is thrown by an enemy, and by a spring that states no height, as shares of a jump.
pub(crate) const BOUNCE_OFF_AN_ENEMY: f64 = 0.6;
pub(crate) const BOUNCE_OFF_A_SPRING: f64 = 2.0;
/// A blow throws the player at these shares of their running speed.
pub(crate) const KNOCK: Vec2 = Vec2::new(0.9, -1.1);

#[derive(Clone, Copy)]
pub(crate) enum Hero {
    Side(Platformer),
    Top(TopDown),
}

impl Hero {
    pub fn new(level: &Level, is_top_down: bool, rect: Rect) -> Result<Self> {
        let properties = level.properties();
        let cell = level.tile_size();
        let speed = setting(properties, "run_speed", RUN_SPEED)? * cell.x;
        let jump_height = setting(properties, "jump_height", JUMP_HEIGHT)? * cell.y;
        let jump_time = setting(properties, "jump_time", JUMP_TIME)?;
        if is_top_down {
            return Ok(Self::Top(TopDown::new(rect, speed)));
        }
        let mut hero = Platformer::new(rect, jump_height, jump_time, speed);
        if flag(level, "double_jump") == Some(true) {
            hero.air_jumps = 1;
        }
        hero.wall_jump = flag(level, "wall_jump") == Some(true);
        Ok(Self::Side(hero))
    }

    #[inline]
    pub fn body(&self) -> &Body {
        match self {
            Self::Side(hero) => &hero.body,
            Self::Top(hero) => &hero.body,
        }
    }

    pub fn body_mut(&mut self) -> &mut Body {
        match self {
            Self::Side(hero) => &mut hero.body,
            Self::Top(hero) => &mut hero.body,
        }
    }

    /// In pixels a second.
    pub fn speed(&self) -> f64 {
        match self {
            Self::Side(hero) => hero.run_speed,
            Self::Top(hero) => hero.speed,
        }
    }

    /// Throws the player up if they have come down on the enemy, and returns whether they have.
    pub fn stomp(&mut self, before: &Body, enemy: Rect) -> bool {
        let Self::Side(hero) = self else { return false };
        let is_jumped_on = before.velocity.y >= 0.0 && before.rect().bottom() <= enemy.center().y;
        if is_jumped_on {
            hero.launch(hero.jump_height * BOUNCE_OFF_AN_ENEMY);
        }
        is_jumped_on
    }

    /// The same for a spring, which may state a height in pixels.
    pub fn spring(&mut self, before: &Body, height: Option<f64>) -> bool {
        let Self::Side(hero) = self else { return false };
        let is_falling = before.velocity.y >= 0.0;
        if is_falling {
            hero.launch(height.unwrap_or(hero.jump_height * BOUNCE_OFF_A_SPRING));
        }
        is_falling
    }

    pub fn moves(&self, world: &World) -> Vec<&'static str> {
        match self {
            Self::Side(hero) => hero.moves(world),
            Self::Top(hero) => hero.moves(),
        }
    }

    pub fn add_to(&self, key: &mut StateKey, world: &World) {
        match self {
            Self::Side(hero) => key.add_platformer(hero, world),
            Self::Top(hero) => key.add_top_down(hero, world),
        }
    }

    pub fn faces_left(&self) -> bool {
        match self {
            Self::Side(hero) => hero.faces_left(),
            Self::Top(hero) => hero.facing().x < 0.0,
        }
    }
}

fn setting(properties: &Properties, name: &str, default: f64) -> Result<f64> {
    let value = number(properties, name)?.unwrap_or(default);
    if value > 0.0 && value <= LARGEST_SETTING {
        Ok(value)
    } else {
        Err(Error::new(format!("the map's property {name:?} must be above 0 and at most {LARGEST_SETTING}")))
    }
}
