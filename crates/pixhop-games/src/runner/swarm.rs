//! The swarm that comes after the hero. It soon closes in on anyone, and only coins drive it back.

use pixhop::prelude::*;

use super::TILE;

// Lengths are in pixels, and speeds in pixels a second.
const FIRST_LEAD: f64 = 8.0 * TILE;
/// It creeps faster as the run goes on, and is half way to its top speed after this many tiles.
const FIRST_SPEED: f64 = 1.5 * TILE;
const TOP_SPEED: f64 = 5.5 * TILE;
const TILES_TO_HALF_WAY: f64 = 250.0;
/// While the hero's lead is more than this, it gains on them at this speed however fast they run.
const CLOSE: f64 = 3.5 * TILE;
const GAIN: f64 = 1.4 * TILE;
/// Nobody can hurry a lift, so there it slows to this.
const CRAWL: f64 = 0.5 * TILE;
/// A coin drives it back this far, at this speed, unless the lead is as long as it can be.
const PUSH: f64 = 2.0 * TILE;
const PUSH_SPEED: f64 = 8.0 * TILE;
const LONGEST_LEAD: f64 = 10.0 * TILE;

/// The cloud's picture reaches this far past the place at which it catches the hero, to forgive a near miss.
const MERCY: f64 = 40.0;
/// The colour of the picture's left edge, which fills the screen behind it.
const DUST: Color = Color::hex(0x74525a);
const FRAME_SIZE: (u32, u32) = (240, 480);
const FRAME_SECONDS: f64 = 0.12;

#[derive(Clone)]
pub struct Swarm {
    /// The x at which it catches the hero.
    front: f64,
    /// How far it has still to be driven back.
    push_left: f64,
}

pub fn look(assets: &mut Assets) -> Result<Clip> {
    let frames = assets.frames("built-in/storm.png", FRAME_SIZE)?;
    Ok(assets.clip(&frames, FRAME_SECONDS))
}

impl Swarm {
    pub fn behind(start: f64) -> Self {
        Self { front: start - FIRST_LEAD, push_left: 0.0 }
    }

    pub fn lead_of(&self, hero: &Body) -> f64 {
        hero.rect().x - self.front
    }

    pub fn push_back(&mut self) {
        self.push_left += PUSH;
    }

    /// Returns whether it has caught the hero.
    pub fn update(&mut self, tick: &Tick, hero: &Body, tiles_run: u32, is_at_a_lift: bool) -> bool {
        let tiles = f64::from(tiles_run);
        let mut speed = FIRST_SPEED + (TOP_SPEED - FIRST_SPEED) * tiles / (tiles + TILES_TO_HALF_WAY);
        if is_at_a_lift {
            speed = CRAWL;
        } else if self.lead_of(hero) > CLOSE {
            speed = speed.max(hero.velocity.x + GAIN);
        }
        let push = self.push_left.min(PUSH_SPEED * tick.dt());
        self.push_left -= push;
        self.front = (self.front + speed * tick.dt() - push).max(hero.rect().x - LONGEST_LEAD);
        self.lead_of(hero) < 0.0
    }

    pub fn draw(&self, canvas: &mut Canvas, look: Clip) {
        let view = canvas.visible();
        let cloud = Sprite::new(look).anchored(Anchor::TOP_RIGHT).at((self.front + MERCY, 0.0));
        let behind = cloud.rect().x + 1.0;
        if behind > view.x {
            canvas.rect(Rect::between(view.top_left(), (behind, view.bottom())), DUST);
        }
        canvas.draw(&cloud.animated(canvas.time()));
    }
}
