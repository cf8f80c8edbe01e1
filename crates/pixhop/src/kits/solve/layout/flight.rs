//! How high the player could be, at best, after going so far across.
//!
//! A jump is an arch, and every tangent of an arch lies above it. So a few straight lines that slope down, each at its
//! own angle, make a roof that the player never gets above. Going across lowers each line by its slope.

use super::Region;
use crate::kits::stage::hero::{BOUNCE_OFF_A_SPRING, BOUNCE_OFF_AN_ENEMY, Hero, KNOCK};
use crate::values::{DT, Vec2};

/// The slope of each line, as a share of that of the fastest fall.
const SLOPES: [f64; LINES] = [0.0, 0.15, 0.3, 0.45, 0.6, 0.72, 0.86, 0.999];
const LINES: usize = 8;
/// Rounding to whole pixels can make each jump this much higher.
const SPARE_HEIGHT: f64 = 1.0;

/// The altitude of each line, where the player is now.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Roof([f32; LINES]);

impl Roof {
    /// That of a player who is seen from above.
    pub const NONE: Self = Self([f32::INFINITY; LINES]);

    pub fn height(self) -> f64 {
        self.0[0].into()
    }

    /// Whether it is at least as high as `other`, here and at any distance.
    pub fn covers(self, other: Self) -> bool {
        self.0.iter().zip(other.0).all(|(&line, other)| line >= other)
    }

    /// What is left of it one cell across.
    pub fn after(mut self, drops: &[f32; LINES]) -> Self {
        // A line that is above a steeper one will never count again, so it is brought down to that.
        let mut lowest = f32::INFINITY;
        for (line, drop) in self.0.iter_mut().zip(drops).rev() {
            lowest = lowest.min(*line - drop);
            *line = lowest;
        }
        self
    }
}

/// The best of how the player moves in any level of a region. Speeds are in pixels a second.
#[derive(Clone, Copy)]
pub(super) struct Flight {
    pub run_speed: f64,
    take_off_speed: f64,
    gravity: f64,
    fastest_fall: f64,
    coyote_time: f64,
    pub air_jumps: u8,
    pub wall_jump: bool,
    /// The pixels across that cost no height: those within a cell, and those of a slip round a corner.
    free_pixels: f64,
}

impl Flight {
    pub fn in_region(region: &Region) -> Self {
        let mut best = Self {
            run_speed: 0.0,
            take_off_speed: 0.0,
            gravity: f64::INFINITY,
            fastest_fall: f64::INFINITY,
            coyote_time: 0.0,
            air_jumps: 0,
            wall_jump: false,
            free_pixels: 0.0,
        };
        for hero in &region.heroes {
            best.run_speed = best.run_speed.max(hero.speed());
            let Hero::Side(hero) = hero else { continue };
            best.take_off_speed = best.take_off_speed.max(hero.take_off_speed());
            best.gravity = best.gravity.min(hero.gravity());
            best.fastest_fall = best.fastest_fall.min(hero.fastest_fall());
            best.coyote_time = best.coyote_time.max(hero.coyote_time + DT);
            best.air_jumps = best.air_jumps.max(hero.air_jumps);
            best.wall_jump |= hero.wall_jump;
            best.free_pixels = best.free_pixels.max(region.cells.side + hero.corner_correction + hero.run_speed * DT);
        }
        best
    }

    /// The roof over a jump from this altitude, helped by a lift with these speeds.
    pub fn jump(&self, altitude: f64, lift_speeds: Vec2) -> Roof {
        self.throw(altitude, Vec2::new(self.run_speed, self.take_off_speed) + lift_speeds, self.coyote_time)
    }

    /// The same for a spring, which may state a height in pixels.
    pub fn spring(&self, altitude: f64, height: Option<f64>, region: &Region) -> Roof {
        self.throw(altitude, Vec2::new(self.run_speed, self.spring_speed(height, region)), 0.0)
    }

    fn spring_speed(&self, height: Option<f64>, region: &Region) -> f64 {
        let mut speed = self.take_off_speed * BOUNCE_OFF_A_SPRING.sqrt();
        if let Some(height) = height {
            speed = 0.0;
            for hero in &region.heroes {
                if let Hero::Side(hero) = hero {
                    speed = (2.0 * hero.gravity() * height.max(0.0)).sqrt().max(speed);
                }
            }
        }
        speed
    }

    /// The same for a bounce off an enemy, or a blow from one.
    pub fn bounce(&self, altitude: f64) -> Roof {
        let speed = (self.take_off_speed * BOUNCE_OFF_AN_ENEMY.sqrt()).max(self.run_speed * KNOCK.y.abs());
        self.throw(altitude, Vec2::new(self.run_speed, speed), 0.0)
    }

    /// The player may leave it `delay` seconds late.
    fn throw(&self, altitude: f64, speeds: Vec2, delay: f64) -> Roof {
        Roof(SLOPES.map(|share| {
            let slope = self.slope(share);
            // A line touches the arch where the player falls as fast as the line does.
            let fall = slope * speeds.x;
            if fall > self.fastest_fall {
                return f32::INFINITY;
            }
            let lift_of = |speed: f64| (speed + fall).powi(2) / (2.0 * self.gravity) + SPARE_HEIGHT;
            let jumps = lift_of(speeds.y) + lift_of(self.take_off_speed) * f64::from(self.air_jumps);
            // Leaving late gains ground, but the player has begun to fall by then.
            let late = delay.min(fall / self.gravity + DT);
            let gained = fall * late - self.gravity * (late - DT).max(0.0).powi(2) / 2.0;
            (altitude + jumps + gained + slope * self.free_pixels) as f32
        }))
    }

    pub fn longest_step_down(&self) -> f64 {
        (self.fastest_fall * DT).ceil()
    }

    fn slope(&self, share: f64) -> f64 {
        share * self.fastest_fall / self.run_speed
    }

    /// How much lower each line is after this many pixels across.
    pub fn drops_over(&self, pixels: f64) -> [f32; LINES] {
        SLOPES.map(|share| (self.slope(share) * pixels) as f32)
    }

    /// About how far and how high one flight goes, from where it starts back to that height.
    pub fn size(&self, lift_speeds: Vec2, spring: Option<Option<f64>>, region: &Region) -> Vec2 {
        let spring_speed = spring.map_or(0.0, |height| self.spring_speed(height, region));
        let speed = spring_speed.max(self.take_off_speed + lift_speeds.y);
        let air_jumps = f64::from(self.air_jumps);
        let seconds = 2.0 * (speed + self.take_off_speed * air_jumps) / self.gravity + self.coyote_time;
        let height = (speed.powi(2) + self.take_off_speed.powi(2) * air_jumps) / (2.0 * self.gravity);
        Vec2::new(seconds * (self.run_speed + lift_speeds.x), height)
    }
}
