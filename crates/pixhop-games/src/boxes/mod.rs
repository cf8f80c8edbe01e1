//! Sprites by the thousand. The debug overlay shows how little is repainted while most stand still.

use std::ops::Range;

use pixhop::prelude::*;

use crate::arcade::About;
use crate::effects::Effects;
use crate::{hud, sheets};

pub(crate) const ABOUT: About = About {
    title: "Boxes",
    controls: "{right} add 1000    {left} kill 1000    {down} freeze\nGet to 10,000, then back to 3",
    more_keys: "\nF3 shows what is repainted",
    touch_actions: &["left", "right", "down", "pause"],
    actions: &["left", "right", "down", "pause"],
    unit: "sprites",
    has_two_players: false,
};

/// One key press adds or kills this many sprites.
const BATCH: usize = 1000;
/// To win, get past this many sprites and then back to the boxes alone.
const CROWD: usize = 10_000;
const MOST_SPRITES: usize = 100_000;

/// The colour and the starting x of each box. The boxes are never killed.
const BOXES: [(Color, f64); 3] = [(Color::RED, 260.5), (Color::GREEN, 320.5), (Color::BLUE, 380.5)];
const BOX_SIDE: f64 = 15.0;
/// Speeds are in pixels a second.
const BOX_SPEED: f64 = 100.0;
/// The boxes are in front of the whole crowd.
const BOX_LAYER: i32 = 3;

const CROWD_LAYERS: Range<i32> = 0..BOX_LAYER;
const CROWD_SPEEDS: Range<f64> = 40.0..140.0;
/// One sprite in three is see-through.
const CROWD_OPACITIES: [f64; 3] = [0.5, 1.0, 1.0];
/// New sprites start at least this many pixels from the screen's edges.
const MARGIN: f64 = 15.0;
const COIN_SCALE: f64 = 0.4;
const BEETLE_SCALE: f64 = 0.5;
const FRAME_SECONDS: f64 = 1.0 / 30.0;
const KILL_PITCH: f64 = 0.5;

/// Sprites with this tag keep moving while the others are frozen.
const RESTLESS: &str = "restless";
/// One in this many of the crowd is restless.
const RESTLESS_EVERY: usize = 100;

/// The game. Its score is the most sprites that there have been.
pub struct Boxes {
    sprites: Group,
    looks: [Clip; 2],
    is_frozen: bool,
    most: usize,
    rng: Rng,
    effects: Effects,
}

impl Boxes {
    /// Starts with only the three boxes.
    pub fn new(setup: &mut Setup) -> Result<Self> {
        let props = sheets::props(setup)?;
        let terrain = sheets::terrain(setup)?;
        let coin = scaled_clip(setup, &props[sheets::COIN], COIN_SCALE);
        let beetle = scaled_clip(setup, &terrain[sheets::BEETLE], BEETLE_SCALE);
        let mut sprites = Group::new();
        for (color, x) in BOXES {
            let mut sprite =
                Sprite::block((BOX_SIDE, BOX_SIDE), color).at((x, BOX_SIDE / 2.0)).moving((0.0, BOX_SPEED));
            sprite.layer = BOX_LAYER;
            let id = sprites.add(sprite);
            sprites.tag(id, RESTLESS);
        }
        Ok(Self {
            sprites,
            looks: [coin, beetle],
            is_frozen: false,
            most: BOXES.len(),
            rng: setup.rng(),
            effects: Effects::new(setup),
        })
    }

    fn add_batch(&mut self, screen: Rect) {
        let area = screen.inflated((-2.0 * MARGIN, -2.0 * MARGIN));
        for count in 0..BATCH {
            let direction = Vec2::from_angle(self.rng.float(0.0..360.0));
            let speed = self.rng.float(CROWD_SPEEDS);
            let look = *self.rng.pick(&self.looks);
            let mut sprite = Sprite::new(look).at(self.rng.point_in(area)).moving(direction * speed);
            sprite.layer = self.rng.int(CROWD_LAYERS);
            sprite.opacity = *self.rng.pick(&CROWD_OPACITIES);
            // A head start keeps the sprites from all showing the same frame.
            let head_start = self.rng.float(0.0..1.0);
            let id = self.sprites.add(sprite.animated(head_start));
            if count % RESTLESS_EVERY == 0 {
                self.sprites.tag(id, RESTLESS);
            }
        }
    }

    fn kill_batch(&mut self) {
        let count = BATCH.min(self.sprites.len() - BOXES.len());
        let newest: Vec<Id> = self.sprites.ids().rev().take(count).collect();
        for id in newest {
            self.sprites.kill(id);
        }
    }
}

fn scaled_clip(assets: &mut Assets, frames: &[Image], scale: f64) -> Clip {
    let mut scaled = Vec::new();
    for &frame in frames {
        scaled.push(assets.scaled(frame, scale));
    }
    assets.clip(&scaled, FRAME_SECONDS)
}

fn bounce(sprite: &mut Sprite, tick: &Tick) {
    // Each wall is a copy of the screen, laid against one of its sides. The walls need no ids, so each has `()`.
    let screen = tick.screen();
    let walls = [
        ((), screen.moved((-screen.w, 0.0)), Response::Bounce),
        ((), screen.moved((screen.w, 0.0)), Response::Bounce),
        ((), screen.moved((0.0, -screen.h)), Response::Bounce),
        ((), screen.moved((0.0, screen.h)), Response::Bounce),
    ];
    let moved = sprite.rect().sweep(sprite.velocity, tick.dt(), walls);
    sprite.position = moved.rect.center();
    sprite.velocity = moved.velocity;
    sprite.animate(tick.dt());
}

impl Game for Boxes {
    fn update(&mut self, tick: &mut Tick) {
        if tick.input.pressed("right") && self.sprites.len() < MOST_SPRITES {
            self.add_batch(tick.screen());
            tick.play(self.effects.coin);
        } else if tick.input.pressed("left") {
            self.kill_batch();
            tick.play(self.effects.blip.pitch(KILL_PITCH));
        }
        if tick.input.pressed("down") {
            self.is_frozen = !self.is_frozen;
        }
        self.most = self.most.max(self.sprites.len());
        if self.is_frozen {
            for sprite in self.sprites.tagged_mut(RESTLESS) {
                bounce(sprite, tick);
            }
        } else {
            for sprite in &mut self.sprites {
                bounce(sprite, tick);
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x8ea4c8));
        canvas.draw(&self.sprites);
        canvas.text(self.sprites.len(), (12, 4), hud::text(48, Anchor::TOP_LEFT));
    }

    fn status(&self) -> Status {
        let is_won = self.most > CROWD && self.sprites.len() == BOXES.len();
        let state = if is_won { State::Won } else { State::Playing };
        let red_box = self.sprites.iter().next().map_or(Rect::default(), Sprite::rect);
        Status::new(state).score(self.most as u32).player(red_box).number("sprites", self.sprites.len())
    }
}
