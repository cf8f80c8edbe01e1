//! A whole game: a title, sound, lives and a saved best score. Left and Right move, and Space serves.

use pixhop::prelude::*;

const COLORS: [u32; 5] = [0xec5744, 0xf58a34, 0xffcf45, 0x7cc44f, 0x5bb8dc];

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
        for (row, color) in (0..).zip(COLORS.map(Color::hex)) {
            blocks.extend((0..10).map(|column| Sprite::block((44, 12), color).at((24 + column * 48, 44 + row * 16))));
        }
        Ok(Self {
            paddle: blocks.add(Sprite::block((64, 8), Color::WHITE).at((240, 255))),
            blocks,
            ball: Sprite::block((8, 8), Color::WHITE),
            blip: setup.synth(&[Synth::notes(Wave::Square, "A4", 0.06).volume(0.1)]),
            lives: 3,
            score: 0,
            best: setup.saved("best").unwrap_or(0),
        })
    }

    fn is_over(&self) -> bool {
        self.lives == 0 || self.blocks.len() == 1
    }
}

impl Game for Breakout {
    fn update(&mut self, tick: &mut Tick) {
        let paddle = &mut self.blocks[self.paddle];
        paddle.position.x += tick.input.axis("left", "right") * 360.0 * tick.dt();
        paddle.keep_in(tick.screen());
        let paddle = paddle.position;
        if self.ball.velocity == Vec2::ZERO || self.is_over() {
            self.ball.position = paddle - (0, 9);
            match tick.input.pressed("jump") {
                true if self.is_over() => tick.restart(),
                true => self.ball.velocity = Vec2::new(90.0, -200.0),
                false => {}
            }
            return;
        }
        for contact in self.ball.update_bouncing(tick, &self.blocks) {
            tick.play(self.blip.pitch(2.0 - self.ball.position.y / 255.0));
            if contact.id == self.paddle {
                let degrees = (self.ball.position.x - paddle.x) * 1.7 - 90.0;
                self.ball.velocity = Vec2::from_angle(degrees) * f64::from(220 + self.score * 3);
            } else if let Some(brick) = self.blocks.kill(contact.id) {
                tick.burst(Burst::new(brick.tint, 12, 120.0), brick.position);
                self.score += 1;
                self.best = self.best.max(self.score);
                tick.save("best", self.best);
            }
        }
        // The walls reach far below the screen, so that there is no floor.
        self.ball.bounce_in((0, 0, 480, 1000));
        if self.ball.position.y > 280.0 {
            self.ball.velocity = Vec2::ZERO;
            self.lives -= 1;
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x28244c));
        canvas.draw(&self.blocks);
        canvas.draw(&self.ball);
        canvas.particles();
        canvas.text(
            format!("Score {}   Best {}   Balls {}", self.score, self.best, self.lives),
            (8, 4),
            TextStyle::new(24),
        );
        let words = match self.lives {
            0 => "Game over\nSpace plays again",
            _ if self.is_over() => "You win!\nSpace plays again",
            3 if self.ball.velocity == Vec2::ZERO => "BREAKOUT\n← → move   Space serves",
            _ => "",
        };
        canvas.text(words, (240, 180), TextStyle::new(24).anchored(Anchor::CENTER));
    }
}

fn main() {
    App::new("Breakout").size(480, 270).run(Breakout::new);
}
