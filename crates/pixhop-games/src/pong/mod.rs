//! Two pads and a ball, first to 11.

use std::ops::Range;

use pixhop::prelude::*;

use crate::arcade::{About, ArcadeGame};
use crate::effects::{Effects, SPARKS};
use crate::hud::{self, CREAM, GOLD, RED, TEAL};

const ABOUT: About = About {
    title: "Pong",
    aim: "First to 11 wins",
    controls: "{up} {down} move",
    hint_place: 0.85,
    touch_actions: &["up", "down", "pause"],
    actions: &["up", "down", "left_pad_up", "left_pad_down", "right_pad_up", "right_pad_down", "pause"],
    unit: Some("points"),
    has_two_players: true,
};

/// A game between two people keeps no best score.
const ABOUT_TWO_PLAYERS: About = About {
    controls: "Red {left_pad_up} {left_pad_down}    Teal {right_pad_up} {right_pad_down}",
    unit: None,
    ..ABOUT
};

const WINNING_POINTS: u32 = 11;

// These are the players' places in the arrays of pads and points.
const LEFT: usize = 0;
const RIGHT: usize = 1;
const COLORS: [Color; 2] = [RED, TEAL];

/// Before this revision a pad could move onto the ball.
const REVISION_WITH_SHOVES: u32 = 3;

// Lengths are in pixels, speeds in pixels a second, and angles in degrees.
const PAD_WIDTH: f64 = 20.0;
const PAD_HEIGHT: f64 = 60.0;
const LEFT_PAD_START: Vec2 = Vec2::new(30.0, 240.0);
const RIGHT_PAD_START: Vec2 = Vec2::new(610.0, 240.0);
const PAD_SPEED: f64 = 360.0;
const COMPUTER_SPEED: f64 = 210.0;
/// The computer's pad gains this much speed for each pixel that it is away from where it wants to be.
const COMPUTER_EAGERNESS: f64 = 6.0;

const BALL_SIDE: f64 = 20.0;
const SERVE_SECONDS: f64 = 0.75;
const SERVE_SPEED: f64 = 240.0;
const SERVE_SPREAD: Range<f64> = -30.0..30.0;
const LEFTWARD: f64 = 180.0;
const RIGHTWARD: f64 = 0.0;
/// Each hit multiplies the ball's speed by this, up to the top speed.
const SPEED_UP: f64 = 1.07;
const TOP_SPEED: f64 = 900.0;
/// A ball that hits the very end of a pad leaves at this angle.
const STEEPEST: f64 = 55.0;
/// At the very end of a pad, the ball's centre is this far from the pad's.
const PAD_REACH: f64 = (PAD_HEIGHT + BALL_SIDE) / 2.0;
/// A pad that shoves the ball stays this far from it.
const CLEARANCE: f64 = 0.5;
/// The walls are this much wider than the screen, so that a ball on its way out still bounces.
const WALL_EXTRA_WIDTH: f64 = 200.0;

/// A wall, or a point for the right player, sounds at this pitch.
const LOW_PITCH: f64 = 0.5;
/// At the screen's sides a bounce sounds this far toward one speaker, where 1 is all the way.
const WIDEST_PAN: f64 = 0.8;
/// The sound moves from the middle to one speaker over this many pixels.
const PAN_DISTANCE: f64 = 400.0;

const TRAIL_LENGTH: u32 = 4;
/// Each square of the ball's trail is where the ball was this long before the one ahead of it.
const TRAIL_SECONDS: f64 = 0.015;
/// Each square of the trail is this many pixels smaller than the one ahead of it.
const TRAIL_SHRINK: f64 = 3.0;

/// What the ball can bounce off.
#[derive(Clone, Copy)]
enum Obstacle {
    Wall,
    /// The pad of the `LEFT` or the `RIGHT` player.
    Pad(usize),
}

/// The game. Its score is the left player's points.
#[derive(Clone)]
pub struct Pong {
    pads: [Sprite; 2],
    /// The ball.
    pub ball: Sprite,
    points: [u32; 2],
    serve: Timer,
    has_two_players: bool,
    can_shove: bool,
    court: Image,
    rng: Rng,
    effects: Effects,
}

impl Pong {
    /// Starts a game against the computer, unless the `players` setting is 2.
    pub fn new(setup: &mut Setup) -> Result<Self> {
        let sheet = setup.image("built-in/pong.png")?;
        let left_pad = setup.cut(sheet, (0.0, 0.0, PAD_WIDTH, PAD_HEIGHT))?;
        let right_pad = setup.cut(sheet, (PAD_WIDTH, 0.0, PAD_WIDTH, PAD_HEIGHT))?;
        let ball = setup.cut(sheet, (2.0 * PAD_WIDTH, 0.0, BALL_SIDE, BALL_SIDE))?;
        Ok(Self {
            pads: [Sprite::new(left_pad).at(LEFT_PAD_START), Sprite::new(right_pad).at(RIGHT_PAD_START)],
            ball: Sprite::new(ball).at(setup.screen().center()),
            points: [0, 0],
            serve: Timer::new(SERVE_SECONDS),
            has_two_players: setup.setting("players") == Some(2),
            can_shove: setup.revision() >= REVISION_WITH_SHOVES,
            court: setup.image("built-in/pong-court.png")?,
            rng: setup.rng(),
            effects: Effects::new(setup),
        })
    }

    fn move_pads(&mut self, tick: &Tick) {
        if self.has_two_players {
            self.move_pad(tick, LEFT, tick.input.axis("left_pad_up", "left_pad_down") * PAD_SPEED);
            self.move_pad(tick, RIGHT, tick.input.axis("right_pad_up", "right_pad_down") * PAD_SPEED);
        } else {
            self.move_pad(tick, LEFT, tick.input.axis("up", "down") * PAD_SPEED);
            self.move_pad(tick, RIGHT, self.computer_speed(tick.screen()));
        }
    }

    fn move_pad(&mut self, tick: &Tick, side: usize, speed: f64) {
        let pad = &mut self.pads[side];
        let was_clear = !pad.overlaps(&self.ball);
        pad.position.y += speed * tick.dt();
        pad.keep_in(tick.screen());
        if self.can_shove && was_clear && pad.overlaps(&self.ball) {
            // The pad's end shoves the ball ahead of it. Where a wall stops the ball, the ball stops the pad.
            let way = speed.signum();
            let reach = way * (PAD_REACH + CLEARANCE);
            let half_a_ball = BALL_SIDE / 2.0;
            self.ball.position.y = (pad.position.y + reach).clamp(half_a_ball, tick.screen().h - half_a_ball);
            self.ball.velocity.y = way * self.ball.velocity.y.abs().max(speed.abs());
            pad.position.y = self.ball.position.y - reach;
        }
    }

    /// The computer follows a ball that is coming, and otherwise goes back to the middle.
    fn computer_speed(&self, screen: Rect) -> f64 {
        let is_coming = self.ball.velocity.x > 0.0;
        let target = if is_coming { self.ball.position.y } else { screen.center().y };
        let distance = target - self.pads[RIGHT].position.y;
        (distance * COMPUTER_EAGERNESS).clamp(-COMPUTER_SPEED, COMPUTER_SPEED)
    }

    /// Serves to each player in turn.
    fn serve_ball(&mut self) {
        let played = self.points[LEFT] + self.points[RIGHT];
        let toward = if played.is_multiple_of(2) { LEFTWARD } else { RIGHTWARD };
        self.ball.velocity = Vec2::from_angle(toward + self.rng.float(SERVE_SPREAD)) * SERVE_SPEED;
    }

    fn move_ball(&mut self, tick: &mut Tick) {
        let screen = tick.screen();
        let wall = screen.inflated((WALL_EXTRA_WIDTH, 0.0));
        let obstacles = [
            (Obstacle::Wall, wall.moved((0.0, -screen.h)), Response::Bounce),
            (Obstacle::Wall, wall.moved((0.0, screen.h)), Response::Bounce),
            (Obstacle::Pad(LEFT), self.pads[LEFT].rect(), Response::Bounce),
            (Obstacle::Pad(RIGHT), self.pads[RIGHT].rect(), Response::Bounce),
        ];
        let moved = self.ball.rect().sweep(self.ball.velocity, tick.dt(), obstacles);
        self.ball.position = moved.rect.center();
        self.ball.velocity = moved.velocity;

        for contact in moved.contacts {
            let place = contact.rect.center();
            let speed = self.ball.velocity.length();
            let blip = self.effects.blip.pan(place.x / PAN_DISTANCE - WIDEST_PAN);
            match contact.id {
                Obstacle::Wall => tick.play(blip.pitch(LOW_PITCH)),
                Obstacle::Pad(side) => {
                    tick.play(blip.pitch(LOW_PITCH + speed / TOP_SPEED));
                    // Only a pad's face aims the ball. Its top and bottom are plain walls.
                    if contact.normal.x != 0.0 {
                        let off_center = (place.y - self.pads[side].position.y) / PAD_REACH;
                        let way = Vec2::from_angle(off_center * STEEPEST) * Vec2::new(contact.normal.x, 1.0);
                        self.ball.velocity = way * (speed * SPEED_UP).min(TOP_SPEED);
                        tick.burst(SPARKS, place);
                    }
                }
            }
        }
    }

    /// Gives a point for a ball that has left the screen, and gets ready to serve again.
    fn score_point(&mut self, tick: &mut Tick) {
        let scorer = if self.ball.position.x < 0.0 { RIGHT } else { LEFT };
        self.points[scorer] += 1;
        tick.play(self.effects.coin.pitch(if scorer == LEFT { 1.0 } else { LOW_PITCH }));
        tick.burst(Burst::new(COLORS[scorer], 30, 400.0), self.ball.position);
        self.ball.position = tick.screen().center();
        self.ball.velocity = Vec2::ZERO;
        self.serve = Timer::new(SERVE_SECONDS);
    }

    fn state(&self) -> State {
        if self.points[LEFT] >= WINNING_POINTS {
            State::Won
        } else if self.points[RIGHT] >= WINNING_POINTS {
            // With two players somebody has won, whichever side it is.
            if self.has_two_players { State::Won } else { State::Lost }
        } else {
            State::Playing
        }
    }
}

impl ArcadeGame for Pong {
    fn about(&self) -> &'static About {
        if self.has_two_players { &ABOUT_TWO_PLAYERS } else { &ABOUT }
    }

    fn draw_scene(&self, canvas: &mut Canvas) {
        canvas.image(self.court, (0, 0));
        for pad in &self.pads {
            canvas.draw(pad);
        }
    }

    fn verdict(&self) -> &'static str {
        match (self.has_two_players, self.points[LEFT] > self.points[RIGHT]) {
            (true, true) => "Red wins!",
            (true, false) => "Teal wins!",
            (false, true) => "You win!",
            (false, false) => "The computer wins",
        }
    }

    fn figures(&self) -> String {
        format!("{} to {}", self.points[LEFT], self.points[RIGHT])
    }
}

impl Game for Pong {
    fn update(&mut self, tick: &mut Tick) {
        if self.state() != State::Playing {
            return;
        }
        self.move_pads(tick);
        if self.serve.update() {
            self.serve_ball();
        }
        self.move_ball(tick);
        if !self.ball.overlaps(tick.screen()) {
            self.score_point(tick);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.draw_scene(canvas);
        for (side, score_x) in [(LEFT, 240), (RIGHT, 400)] {
            canvas.text(self.points[side], (score_x, 12), hud::text(84, Anchor::TOP).color(COLORS[side]));
        }
        canvas.text(format!("First to {WINNING_POINTS}"), (320, 476), hud::text(24, Anchor::BOTTOM).color(CREAM));
        for square in 1..=TRAIL_LENGTH {
            let lag = f64::from(square);
            let behind = self.ball.rect().moved(self.ball.velocity * -TRAIL_SECONDS * lag);
            canvas.rect(behind.inflated(Vec2::ONE * -TRAIL_SHRINK * lag), GOLD.faded(0.2));
        }
        canvas.draw(&self.ball);
        canvas.particles();
    }

    fn status(&self) -> Status {
        Status::new(self.state())
            .score(self.points[LEFT])
            .player(self.pads[LEFT].rect())
            .rect("ball", self.ball.rect())
            .number("opponent", self.points[RIGHT])
    }

    fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(self.clone()))
    }
}
