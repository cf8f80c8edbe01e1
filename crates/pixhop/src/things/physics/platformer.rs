//! Running, jumping and climbing that feel right.

use super::area::Area;
use super::gliding::Step;
use super::moving::Gait;
use super::nearby::Nearby;
use super::{Body, Moved, SolidKind, World};
use crate::values::{DT, Input, Rect, Vec2};

/// What a [`Platformer`] is asked to do on one tick. `tick.input` converts to it; an enemy can fill in its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Controls {
    /// From -1, left, to 1, right.
    pub run: f64,
    /// From -1, up, to 1, down.
    pub climb: f64,
    /// Whether jump went down on this tick.
    pub jump_pressed: bool,
    /// Whether jump is down. Letting go early makes a lower jump.
    pub jump_held: bool,
}

impl From<&Input> for Controls {
    #[inline]
    fn from(input: &Input) -> Self {
        Self {
            run: input.axis("left", "right"),
            climb: input.axis("up", "down"),
            jump_pressed: input.pressed("jump"),
            jump_held: input.held("jump"),
        }
    }
}

/// A side-view character. Down and jump together drop through a one-way platform.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Platformer {
    /// Its box and velocity.
    pub body: Body,
    /// Pixels that a held jump rises.
    pub jump_height: f64,
    /// Seconds from the ground to the top of that jump, to the nearest tick.
    pub jump_time: f64,
    /// Pixels a second.
    pub run_speed: f64,
    /// Seconds from rest to full speed; 0.08 by default.
    pub acceleration_time: f64,
    /// Seconds from full speed to rest; 0.05 by default.
    pub friction_time: f64,
    /// If above 0, it replaces those two: each tick closes this share of the gap to the speed wanted, as on ice.
    pub slipperiness: f64,
    /// The share of its upward speed that is left when jump is let go; 0.45 by default, and 1 for a fixed height.
    pub short_hop: f64,
    /// Seconds after leaving a ledge in which it can still jump; 0.1 by default.
    pub coyote_time: f64,
    /// Seconds before landing in which a press still counts; a twelfth by default.
    pub jump_buffer: f64,
    /// Pixels that it is shifted sideways to miss a corner with its head, up to 255; a quarter of its width by default.
    pub corner_correction: f64,
    /// Jumps that it can make in the air; 1 for a double jump, 0 by default.
    pub air_jumps: u8,
    /// Whether it slides down walls and jumps off them; false by default.
    pub wall_jump: bool,
    pub(super) state: Memory,
}

/// What the controller carries from tick to tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Memory {
    /// Ticks in which it can still jump as if from the ground.
    pub coyote: u8,
    /// Ticks in which the last press of jump still counts.
    pub buffer: u8,
    pub air_jumps_used: u8,
    /// Ticks for which a wall jump overrides the steering.
    pub wall_lock: u8,
    pub can_cut_jump: bool,
    pub is_climbing: bool,
    pub faces_left: bool,
    /// The sideways speed of the lift that it last stood on.
    pub momentum: f64,
    /// Ticks for which a dash or a blow overrides the steering.
    pub forced: u8,
    pub is_dashing: bool,
    pub is_wall_sliding: bool,
}

const WALL_LOCK_TICKS: u8 = 9;
/// The fastest that it falls, freely and down a wall, as shares of its speed at take-off.
const FASTEST_FALL: f64 = 1.4;
const WALL_SLIDE: f64 = 0.25;
/// Its speed on a ladder, as a share of its running speed.
const CLIMBING: f64 = 0.6;
/// A speed within this many pixels a second of the one wanted becomes it. Sliding would otherwise never quite end.
const NEAR_ENOUGH: f64 = 1.0;

#[inline]
pub(super) fn ticks(seconds: f64) -> u8 {
    (seconds / DT + 0.5) as u8
}

impl Platformer {
    /// A character whose held jump rises `jump_height` pixels in `jump_time` seconds, and which runs at `run_speed`
    /// pixels a second.
    pub fn new(rect: impl Into<Rect>, jump_height: f64, jump_time: f64, run_speed: f64) -> Self {
        let body = Body::new(rect);
        Self {
            body,
            jump_height,
            jump_time,
            run_speed,
            acceleration_time: 0.08,
            friction_time: 0.05,
            slipperiness: 0.0,
            short_hop: 0.45,
            coyote_time: 0.1,
            jump_buffer: 5.0 * DT,
            corner_correction: (body.rect().w / 4.0).floor(),
            air_jumps: 0,
            wall_jump: false,
            state: Memory::default(),
        }
    }

    /// Whether it last ran to the left.
    pub fn faces_left(&self) -> bool {
        self.state.faces_left
    }

    /// Turns it to the left if `way` is below zero, or to the right if it is above.
    pub fn face(&mut self, way: f64) {
        if way != 0.0 {
            self.state.faces_left = way < 0.0;
        }
    }

    /// Whether it is sliding down a wall, which is on the side that it faces.
    pub fn is_wall_sliding(&self) -> bool {
        self.state.is_wall_sliding
    }

    /// Whether a [dash](Platformer::dash) is going on.
    pub fn is_dashing(&self) -> bool {
        self.state.is_dashing
    }

    /// Whether a [blow](Platformer::knock_back) still keeps it from steering.
    pub fn is_knocked_back(&self) -> bool {
        self.state.forced > 0 && !self.state.is_dashing
    }

    /// -1 if it faces left, and 1 if it faces right.
    pub fn facing(&self) -> f64 {
        if self.state.faces_left { -1.0 } else { 1.0 }
    }

    /// Sends it in a straight line at this velocity, with no gravity and no steering, for up to 4 seconds. A jump
    /// ends the dash.
    pub fn dash(&mut self, velocity: impl Into<Vec2>, seconds: f64) {
        self.knock_back(velocity, seconds);
        self.face(self.body.velocity.x);
        self.state.is_dashing = true;
    }

    /// Throws it at this velocity, as a blow does. It falls as usual, but cannot steer or jump for up to 4 seconds.
    pub fn knock_back(&mut self, velocity: impl Into<Vec2>, seconds: f64) {
        self.body.velocity = velocity.into();
        self.body.is_rising = self.body.velocity.y < 0.0;
        self.state = Memory {
            forced: ticks(seconds).max(1),
            coyote: self.state.coyote,
            buffer: self.state.buffer,
            air_jumps_used: self.state.air_jumps_used,
            faces_left: self.state.faces_left,
            ..Memory::default()
        };
    }

    /// Whether it is on a ladder.
    pub fn is_climbing(&self) -> bool {
        self.state.is_climbing
    }

    /// Throws it `height` pixels up whether or not jump is held, as a spring does.
    pub fn launch(&mut self, height: f64) {
        self.body.velocity.y = -(2.0 * self.gravity() * height.max(0.0)).sqrt();
        self.body.remainder.y = 0.0;
        self.body.is_rising = true;
        self.body.last.on_ground = false;
        self.state = Memory { faces_left: self.state.faces_left, ..Memory::default() };
    }

    #[inline]
    fn rise_time(&self) -> f64 {
        f64::from(ticks(self.jump_time).max(1)) * DT
    }

    #[inline]
    pub(crate) fn take_off_speed(&self) -> f64 {
        2.0 * self.jump_height / self.rise_time()
    }

    #[inline]
    pub(crate) fn gravity(&self) -> f64 {
        self.take_off_speed() / self.rise_time()
    }

    #[inline]
    pub(crate) fn fastest_fall(&self) -> f64 {
        self.take_off_speed() * FASTEST_FALL
    }

    /// Moves it by one tick.
    pub fn update(&mut self, world: &World, controls: impl Into<Controls>) -> Moved {
        self.step(world, controls.into())
    }

    fn step(&mut self, world: &World, controls: Controls) -> Moved {
        let velocity = self.body.velocity;
        // Another body may carry it, or have thrown it, faster than any lift goes.
        let [carried_x, carried_y] = self.body.carried.map(i32::abs);
        let lift_speed = f64::from(world.longest_step().max(carried_x).max(carried_y)) / DT;
        let lift_speed = lift_speed.max(self.state.momentum.abs());
        let corner_correction = (self.corner_correction as u8).into();
        let mut gait = Gait { corner_correction, is_climbing: self.state.is_climbing, ..Gait::default() };
        let mut across = velocity.x.abs().max(self.run_speed) + lift_speed + f64::from(gait.corner_correction) / DT;
        if controls.climb != 0.0 {
            across += f64::from(self.farthest_from_a_hole()) / DT;
        }
        let down = velocity.y.abs().max(self.take_off_speed()).max(self.run_speed) + self.gravity() * DT + lift_speed;
        let mut near = Nearby::new(world);
        near.gather_around(&self.body, Vec2::new(across, down), false);
        let [lift_x, lift_y] = near.ride(&mut self.body, world.time, gait).map(|step| f64::from(step) / DT);
        let is_grounded = !self.body.is_rising && near.has_footing(self.body.area);
        if is_grounded {
            self.state.momentum = lift_x;
        }
        let is_forced = self.state.forced > 0;
        if !is_forced {
            self.take_or_leave_ladder(&near, controls, is_grounded);
            self.run(controls.run);
        }
        let wall = self.wall_beside(&near, is_grounded);
        let jumped = self.jump(&near, controls, is_grounded, wall, lift_y);
        let leans_on_wall = wall * controls.run > 0.0 && !is_forced && !self.state.is_climbing;
        let fall = if self.state.is_climbing {
            self.body.velocity.y = controls.climb * self.run_speed * CLIMBING;
            self.body.velocity.y
        } else if self.state.is_dashing && !jumped {
            self.body.velocity.y
        } else {
            self.fall(leans_on_wall)
        };
        // The lift has carried it on this tick already.
        let drift = if is_grounded { 0.0 } else { self.state.momentum };
        let mut motion = Vec2::new(self.body.velocity.x + drift, fall) * DT;
        if self.state.is_climbing && near.is_forgiving {
            motion = self.along_the_ladder(&near, controls, motion);
        }
        gait.passes_one_way = self.state.is_climbing && controls.climb > 0.0;
        let moved = near.advance(&mut self.body, motion, gait);
        if moved.hit_left || moved.hit_right {
            self.state.momentum = 0.0;
        }
        self.state.is_wall_sliding = leans_on_wall && self.body.velocity.y > 0.0;
        if is_forced {
            self.count_forced_tick(jumped);
        }
        self.body.last.jumped = jumped;
        self.body.last
    }

    fn count_forced_tick(&mut self, has_jumped: bool) {
        self.state.forced = if has_jumped { 0 } else { self.state.forced - 1 };
        if self.state.forced == 0 && std::mem::take(&mut self.state.is_dashing) {
            // A dash goes exactly as far as its speed and time say.
            let velocity = &mut self.body.velocity;
            velocity.x = velocity.x.max(-self.run_speed).min(self.run_speed);
            if !has_jumped {
                velocity.y = 0.0;
            }
        }
    }

    fn take_or_leave_ladder(&mut self, near: &Nearby, controls: Controls, is_grounded: bool) {
        let area = self.body.area;
        let was_climbing = self.state.is_climbing;
        self.state.is_climbing = if controls.climb == 0.0 {
            was_climbing && !is_grounded && near.has_ladder(area)
        } else if controls.climb < 0.0 {
            (was_climbing || !self.state.can_cut_jump) && near.has_ladder(area)
        } else {
            let has_way_down = || near.room_below(area, 1, true) == 1 || self.way_into_hole(near, controls).is_some();
            near.has_ladder(area.moved(0, 1)) && has_way_down()
        };
        if was_climbing != self.state.is_climbing {
            self.body.velocity.y = 0.0;
            self.state.momentum = 0.0;
        }
    }

    /// A climber's motion, changed so that it follows a ladder that leans or that goes through a hole.
    fn along_the_ladder(&self, near: &Nearby, controls: Controls, motion: Vec2) -> Vec2 {
        let most = self.run_speed * CLIMBING * DT;
        if let Some(pixels) = self.way_into_hole(near, controls) {
            return Vec2::new((f64::from(pixels) - self.body.remainder.x).max(-most).min(most), motion.y);
        }
        if !near.has_slant || controls.run != 0.0 || controls.climb == 0.0 {
            return motion;
        }
        let stride = most.min(self.farthest_from_a_hole().into()) as i32 + 1;
        let ahead = self.body.area.moved(0, stride * controls.climb.signum() as i32);
        if near.has_ladder(ahead) {
            return motion;
        }
        for pixels in 1..=stride {
            let is_to_the_left = near.has_ladder(ahead.moved(-pixels, 0));
            let is_to_the_right = near.has_ladder(ahead.moved(pixels, 0));
            if is_to_the_left != is_to_the_right {
                return Vec2::new(if is_to_the_left { -pixels } else { pixels }.into(), motion.y);
            }
        }
        // At the end of a ladder with no top to stand on, it holds on.
        let would_fall = controls.climb < 0.0 && near.room_below(ahead, stride + 1, false) > stride;
        if would_fall { Vec2::new(motion.x, 0.0) } else { motion }
    }

    /// With its middle on a ladder, it is at most half of its width to the side of that ladder's hole.
    fn farthest_from_a_hole(&self) -> i32 {
        self.body.area.width() / 2 + 1
    }

    /// How far to the right it must go to follow a ladder through a floor that is in its way, or below zero to the left.
    fn way_into_hole(&self, near: &Nearby, controls: Controls) -> Option<i32> {
        if !near.is_forgiving || controls.climb == 0.0 || controls.run != 0.0 {
            return None;
        }
        let area = self.body.area;
        let step = Step::down(controls.climb.signum() as i32);
        if !near.is_blocked(step.taken_by(area)) {
            return None;
        }
        let pixels = near.way_round(area, step, self.farthest_from_a_hole())?;
        let row = if step.dy > 0 { area.bottom } else { area.top - 1 };
        let hole = Area { top: row, bottom: row + 1, ..area.moved(pixels, 0) };
        if near.has_ladder(hole) { Some(pixels) } else { None }
    }

    #[inline]
    fn run(&mut self, direction: f64) {
        if self.state.wall_lock > 0 {
            self.state.wall_lock -= 1;
            return;
        }
        if direction != 0.0 {
            self.state.faces_left = direction < 0.0;
        }
        let top_speed = if self.state.is_climbing { self.run_speed * CLIMBING } else { self.run_speed };
        let speed = self.body.velocity.x;
        let wanted = direction.clamp(-1.0, 1.0) * top_speed;
        let is_braking = (wanted - speed) * speed < 0.0;
        let seconds = if is_braking { self.friction_time } else { self.acceleration_time };
        let most = self.run_speed * DT / seconds.max(0.0);
        let change = if self.slipperiness > 0.0 {
            (wanted - speed) * self.slipperiness
        } else {
            (wanted - speed).max(-most).min(most)
        };
        self.body.velocity.x = if (speed + change - wanted).abs() < NEAR_ENOUGH { wanted } else { speed + change };
        if direction * self.state.momentum < 0.0 {
            self.state.momentum -= self.state.momentum.max(-most).min(most);
        }
    }

    /// -1 or 1 for the side on which there is a wall to jump from, else 0.
    #[inline]
    pub(super) fn wall_beside(&self, near: &Nearby, is_grounded: bool) -> f64 {
        if !self.wall_jump || is_grounded {
            return 0.0;
        }
        let mut side = 0.0;
        for way in [-1, 1] {
            if near.blockers(self.body.area.moved(way, 0)).any(|part| !part.is_map_edge) {
                side += f64::from(way);
            }
        }
        side
    }

    #[inline]
    fn jump(&mut self, near: &Nearby, controls: Controls, is_grounded: bool, wall: f64, lift_y: f64) -> bool {
        let take_off_speed = self.take_off_speed();
        let state = &mut self.state;
        let body = &mut self.body;
        // One key may be both up and jump, and at a ladder it means up.
        let wants_jump = controls.jump_pressed && !(state.is_climbing && controls.climb < 0.0 && controls.run == 0.0);
        state.buffer =
            if wants_jump { ticks(self.jump_buffer).saturating_add(1) } else { state.buffer.saturating_sub(1) };
        state.coyote = state.coyote.saturating_sub(1);
        if is_grounded || state.is_climbing {
            state.coyote = ticks(self.coyote_time).saturating_add(1);
            state.air_jumps_used = 0;
        }
        let mut jumped = false;
        let is_knocked_back = state.forced > 0 && !state.is_dashing;
        if state.buffer > 0 && !is_knocked_back {
            let drops_through = controls.climb > 0.0
                && is_grounded
                && near.supports(body.area).all(|part| part.kind == SolidKind::OneWay)
                && !near.is_blocked(body.area.moved(0, 1));
            if drops_through {
                body.area = body.area.moved(0, 1);
                // It must fall faster than a lift that is going down, or it would land on that again.
                body.velocity.y = if lift_y > 0.0 { lift_y + 1.0 / DT } else { 0.0 };
                state.buffer = 0;
                state.coyote = 0;
            } else if state.coyote > 0 {
                jumped = true;
            } else if wall != 0.0 {
                body.velocity.x = -wall * self.run_speed;
                state.wall_lock = WALL_LOCK_TICKS;
                state.faces_left = wall > 0.0;
                jumped = true;
            } else if controls.jump_pressed && state.air_jumps_used < self.air_jumps {
                state.air_jumps_used += 1;
                jumped = true;
            }
        }
        if jumped {
            body.velocity.y = lift_y.min(0.0) - take_off_speed;
            body.remainder.y = 0.0;
            state.buffer = 0;
            state.coyote = 0;
            state.can_cut_jump = true;
            state.is_climbing = false;
        }
        state.can_cut_jump &= body.velocity.y < 0.0;
        if state.can_cut_jump && !controls.jump_held {
            body.velocity.y *= self.short_hop;
            state.can_cut_jump = false;
        }
        jumped
    }

    /// Applies gravity, and returns the mean speed over the tick, which makes the jump an exact parabola.
    #[inline]
    fn fall(&mut self, is_on_wall: bool) -> f64 {
        let before = self.body.velocity.y;
        let limit = if is_on_wall { self.take_off_speed() * WALL_SLIDE } else { self.fastest_fall().max(before) };
        self.body.velocity.y = (before + self.gravity() * DT).min(limit);
        (before + self.body.velocity.y) / 2.0
    }
}
