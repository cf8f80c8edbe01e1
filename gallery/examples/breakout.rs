//! A whole game: a title, sound, lives and a saved best score. Left and Right move, and Space serves.

use pixhop::prelude::*;

const ROW_COLORS: [u32; 5] = [0xec5744, 0xf58a34, 0xffcf45, 0x7cc44f, 0x5bb8dc];
const BRICKS_PER_ROW: usize = 10;
const LIVES: u32 = 3;

// Lengths are in pixels, speeds in pixels a second, and angles in degrees.
const PADDLE_Y: f64 = 255.0;
const PADDLE_SPEED: f64 = 360.0;
/// Before a serve, the ball waits this far from the paddle's centre.
const SERVE_OFFSET: Vec2 = Vec2::new(0.0, -9.0);
const SERVE_VELOCITY: Vec2 = Vec2::new(90.0, -200.0);
const BALL_SPEED: u32 = 220;
/// The ball leaves the paddle this much faster for each brick that is gone.
const SPEED_PER_BRICK: u32 = 3;
const STRAIGHT_UP: f64 = -90.0;
/// The ball turns this much for each pixel that it lands from the paddle's centre.
const TURN_PER_PIXEL: f64 = 1.7;
/// The walls reach far below the screen, so that there is no floor.
const WALLS: Rect = Rect::new(0.0, 0.0, 480.0, 1000.0);
/// A ball that falls past this y is lost.
const LOST_Y: f64 = 280.0;

struct Breakout {
    /// All that the ball bounces off: the bricks and the paddle.
    blocks: Group,
    paddle: Id,
    ball: Sprite,
    blip: Sound,
    lives: u32,
    score: u32,
    best: u32,
}

impl Breakout {
    fn new(setup: &mut Setup) -> Result<Self> {
        let mut blocks = Group::new();
        for (row, color) in ROW_COLORS.into_iter().enumerate() {
            for column in 0..BRICKS_PER_ROW {
                let place = (24 + column * 48, 44 + row * 16);
                blocks.add(Sprite::block((44, 12), Color::hex(color)).at(place));
            }
        }
        Ok(Self {
            paddle: blocks.add(Sprite::block((64, 8), Color::WHITE).at((240, PADDLE_Y))),
            blocks,
            ball: Sprite::block((8, 8), Color::WHITE),
            blip: setup.synth(&[Synth::notes(Wave::Square, "A4", 0.06).volume(0.1)]),
            lives: LIVES,
            score: 0,
            best: setup.saved("best").unwrap_or(0),
        })
    }

    fn is_over(&self) -> bool {
        let is_only_the_paddle_left = self.blocks.len() == 1;
        self.lives == 0 || is_only_the_paddle_left
    }
}

impl Game for Breakout {
    fn update(&mut self, tick: &mut Tick) {
        let paddle = &mut self.blocks[self.paddle];
        paddle.position.x += tick.input.axis("left", "right") * PADDLE_SPEED * tick.dt();
        paddle.keep_in(tick.screen());
        let paddle = paddle.position;
        if self.ball.velocity == Vec2::ZERO || self.is_over() {
            self.ball.position = paddle + SERVE_OFFSET;
            if tick.input.pressed("jump") {
                if self.is_over() {
                    tick.restart();
                } else {
                    self.ball.velocity = SERVE_VELOCITY;
                }
            }
            return;
        }
        for contact in self.ball.update_bouncing(tick, &self.blocks) {
            // The higher the ball is, the higher the note.
            tick.play(self.blip.pitch(2.0 - self.ball.position.y / PADDLE_Y));
            if contact.id == self.paddle {
                let degrees = STRAIGHT_UP + (self.ball.position.x - paddle.x) * TURN_PER_PIXEL;
                let speed = BALL_SPEED + self.score * SPEED_PER_BRICK;
                self.ball.velocity = Vec2::from_angle(degrees) * f64::from(speed);
            } else if let Some(brick) = self.blocks.kill(contact.id) {
                tick.burst(Burst::new(brick.tint, 12, 120.0), brick.position);
                self.score += 1;
                self.best = self.best.max(self.score);
                tick.save_highest("best", self.best);
            }
        }
        self.ball.bounce_in(WALLS);
        if self.ball.position.y > LOST_Y {
            self.ball.velocity = Vec2::ZERO;
            self.lives -= 1;
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x28244c));
        canvas.draw(&self.blocks);
        canvas.draw(&self.ball);
        canvas.particles();
        let scores = format!("Score {}   Best {}   Balls {}", self.score, self.best, self.lives);
        canvas.text(scores, (8, 4), TextStyle::new(24));
        let words = if self.lives == 0 {
            "Game over\n{jump} plays again"
        } else if self.is_over() {
            "You win!\n{jump} plays again"
        } else if self.lives == LIVES && self.ball.velocity == Vec2::ZERO {
            "BREAKOUT\n← → move   {jump} serves"
        } else {
            ""
        };
        canvas.text(canvas.input().hint(words), (240, 180), TextStyle::new(24).anchored(Anchor::CENTER));
    }
}

fn main() {
    App::new("Breakout").size(480, 270).run(Breakout::new);
}
