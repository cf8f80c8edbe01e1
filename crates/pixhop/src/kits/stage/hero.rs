//! The player's controller, tuned by the map's properties.

use super::properties::{flag, number};
use crate::things::{Level, Platformer, Properties, TopDown};
use crate::values::{Error, Rect, Result};

/// How the player moves where the map does not say: in tiles a second, in tiles, and in seconds.
const RUN_SPEED: f64 = 8.0;
const JUMP_HEIGHT: f64 = 3.25;
const JUMP_TIME: f64 = 0.38;
const LARGEST_SETTING: f64 = 1000.0;

#[derive(Clone, Copy)]
pub(super) enum Hero {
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
