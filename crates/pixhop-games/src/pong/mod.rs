//! Two pads and a ball, first to 11.

use pixhop::prelude::*;

use crate::arcade::About;
use crate::effects::{Effects, SPARKS};
use crate::hud::{self, CREAM, GOLD, RED, TEAL};

pub(crate) const ABOUT: About = About {
    title: "Pong",
    controls: "↑ ↓ move    With two: W S and ↑ ↓",
    unit: "points",
    has_two_players: true,
    has_jump: false,
};

const WINNING_POINTS: u32 = 11;
const PAD_SPEED: f64 = 360.0;
const COMPUTER_SPEED: f64 = 210.0;
const SERVE_SPEED: f64 = 240.0;
const TOP_SPEED: f64 = 900.0;
/// Degrees from level, off the very end of a pad.
const STEEPEST: f64 = 55.0;

/// The game. Its score is the left player's points.
pub struct Pong {
    pads: [Sprite; 2],
    /// The ball.
    pub ball: Sprite,
    points: [u32; 2],
    serve: Timer,
    has_two_players: bool,
    rng: Rng,
    effects: Effects,
}

impl Pong {
    /// Against the computer, unless the `players` setting is 2.
    pub fn new(setup: &mut Setup) -> Self {
        let pad = |x, color| Sprite::block((20, 60), color).at((x, 240));
        let has_two_players = setup.setting("players") == Some(2);
        Self {
            pads: [pad(30, RED), pad(610, TEAL)],
            ball: Sprite::block((20, 20), CREAM).at(setup.screen().center()),
            points: [0, 0],
            serve: Timer::new(0.75),
            has_two_players,
            rng: setup.rng(),
            effects: Effects::new(setup),
        }
    }

    fn move_pads(&mut self, tick: &Tick) {
        let input = tick.input;
        let [left, right] = if self.has_two_players {
            [input.axis("left_pad_up", "left_pad_down"), input.axis("right_pad_up", "right_pad_down")]
                .map(|way| way * PAD_SPEED)
        } else {
            let target = if self.ball.velocity.x > 0.0 { self.ball.position.y } else { tick.screen().center().y };
            [
                input.axis("up", "down") * PAD_SPEED,
                ((target - self.pads[1].position.y) * 6.0).clamp(-COMPUTER_SPEED, COMPUTER_SPEED),
            ]
        };
        for (pad, speed) in self.pads.iter_mut().zip([left, right]) {
            pad.position.y += speed * tick.dt();
            pad.keep_in(tick.screen());
        }
    }

    fn move_ball(&mut self, tick: &mut Tick) {
        let screen = tick.screen();
        let walls = [-1.0, 1.0].map(|side| (None, screen.inflated((200, 0)).moved((0.0, side * screen.h))));
        let pads = [0, 1].map(|side| (Some(side), self.pads[side].rect()));
        let obstacles = walls.into_iter().chain(pads).map(|(side, rect)| (side, rect, Response::Bounce));
        let moved = self.ball.rect().sweep(self.ball.velocity, tick.dt(), obstacles);
        (self.ball.position, self.ball.velocity) = (moved.rect.center(), moved.velocity);
        for contact in moved.contacts {
            let (place, speed) = (contact.rect.center(), self.ball.velocity.length());
            tick.play(
                self.effects
                    .blip
                    .pitch(if contact.id.is_some() { 0.5 + speed / 900.0 } else { 0.5 })
                    .pan(place.x / 400.0 - 0.8),
            );
            if let Some(side) = contact.id.filter(|_| contact.normal.x != 0.0) {
                let off_center = (place.y - self.pads[side].position.y) / 40.0;
                let way = Vec2::from_angle(off_center * STEEPEST) * Vec2::new(contact.normal.x, 1.0);
                self.ball.velocity = way * (speed * 1.07).min(TOP_SPEED);
                tick.burst(SPARKS, place);
            }
        }
    }

    fn state(&self) -> State {
        match self.points.iter().position(|&points| points >= WINNING_POINTS) {
            None => State::Playing,
            Some(1) if !self.has_two_players => State::Lost,
            Some(_) => State::Won,
        }
    }
}

impl Game for Pong {
    fn update(&mut self, tick: &mut Tick) {
        if self.state() != State::Playing {
            return;
        }
        self.move_pads(tick);
        if self.serve.update() {
            let toward = if (self.points[0] + self.points[1]).is_multiple_of(2) { 180.0 } else { 0.0 };
            self.ball.velocity = Vec2::from_angle(toward + self.rng.float(-30.0..30.0)) * SERVE_SPEED;
        }
        self.move_ball(tick);
        if !self.ball.overlaps(tick.screen()) {
            let scorer = usize::from(self.ball.position.x < 0.0);
            self.points[scorer] += 1;
            tick.play(self.effects.coin.pitch(if scorer == 0 { 1.0 } else { 0.5 }));
            tick.burst(Burst::new(self.pads[scorer].tint, 30, 400.0), self.ball.position);
            (self.ball.position, self.ball.velocity, self.serve) =
                (tick.screen().center(), Vec2::ZERO, Timer::new(0.75));
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x433d7e));
        canvas.circle_outline((320, 240), 70.0, 4.0, CREAM.faded(0.15));
        (0..16).for_each(|dash| canvas.rect((318, 7 + dash * 30, 4, 16), CREAM.faded(0.15)));
        for ((points, pad), x) in self.points.iter().zip(&self.pads).zip([240, 400]) {
            canvas.text(points, (x, 12), hud::text(84, Anchor::TOP).color(pad.tint));
            canvas.draw(pad);
        }
        for lag in (1..5).map(f64::from) {
            canvas.rect(
                self.ball.rect().moved(self.ball.velocity * -0.015 * lag).inflated(Vec2::ONE * -3.0 * lag),
                GOLD.faded(0.2),
            );
        }
        canvas.draw(&self.ball);
        canvas.particles();
    }

    fn status(&self) -> Status {
        let status = Status::new(self.state()).score(self.points[0]).player(self.pads[0].rect());
        status.rect("ball", self.ball.rect()).number("opponent", self.points[1])
    }
}
