//! Sprites by the thousand. The debug overlay shows how little is repainted while most stand still.

use std::ops::Range;

use pixhop::prelude::*;

use crate::arcade::{About, ArcadeGame};
use crate::effects::Effects;
use crate::{hud, sheets};

const ABOUT: About = About {
    title: "Boxes",
    aim: "Get past 10,000 sprites, then back to 3",
    controls: "{right} add 1000    {left} kill 1000    {down} freeze\nF3 shows what is repainted",
    hint_place: 0.85,
    touch_actions: &["left", "right", "down", "pause"],
    actions: &["left", "right", "down", "pause"],
    unit: Some("sprites"),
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
/// A batch starts as the seeds of a sunflower do: each is turned by this many degrees from the one before.
const GOLDEN_ANGLE: f64 = 137.507_764;
const FLOWER_RADIUS: f64 = 220.0;
/// The seeds lie along this many spirals, and every other spiral is of beetles.
const SPIRALS: usize = 34;
/// The flower turns and opens. Its rim moves at one of these speeds, at one of these angles to its spokes.
const RIM_SPEEDS: Range<f64> = 70.0..130.0;
const TWISTS: [f64; 4] = [-80.0, -55.0, 55.0, 80.0];
/// One batch in three is see-through.
const OPACITIES: [f64; 3] = [1.0, 1.0, 0.5];
/// Behind the title, a new flower takes the place of the last this often.
const FLOWER_SECONDS: f64 = 8.0;
/// Before this revision the title had no flower, and the keys still worked after the end.
const REVISION_WITH_FLOWERS: u32 = 3;
const COIN_SCALE: f64 = 0.4;
const BEETLE_SCALE: f64 = 0.5;
const FRAME_SECONDS: f64 = 1.0 / 30.0;
const KILL_PITCH: f64 = 0.5;

/// Sprites with this tag keep moving while the others are frozen.
const RESTLESS: &str = "restless";
/// One in this many of the crowd is restless.
const RESTLESS_EVERY: usize = 100;

/// The game. Its score is the most sprites that there have been.
#[derive(Clone)]
pub struct Boxes {
    sprites: Group,
    looks: [Clip; 2],
    is_frozen: bool,
    most: usize,
    has_flowers: bool,
    next_flower: Timer,
    rng: Rng,
    effects: Effects,
}

impl Boxes {
    /// Starts with only the three boxes. A title adds a flower of sprites to them.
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
            has_flowers: setup.revision() >= REVISION_WITH_FLOWERS,
            next_flower: Timer::every(FLOWER_SECONDS),
            rng: setup.rng(),
            effects: Effects::new(setup),
        })
    }

    fn add_batch(&mut self, screen: Rect) {
        let twist = *self.rng.pick(&TWISTS);
        let rim_speed = self.rng.float(RIM_SPEEDS);
        let layer = self.rng.int(CROWD_LAYERS);
        let opacity = OPACITIES[self.sprites.len() / BATCH % OPACITIES.len()];
        for count in 0..BATCH {
            let angle = count as f64 * GOLDEN_ANGLE;
            let share_of_radius = (count as f64 / BATCH as f64).sqrt();
            let place = screen.center() + Vec2::from_angle(angle) * FLOWER_RADIUS * share_of_radius;
            let velocity = Vec2::from_angle(angle + twist) * rim_speed * share_of_radius;
            let mut sprite = Sprite::new(self.looks[count % SPIRALS % self.looks.len()]).at(place).moving(velocity);
            sprite.layer = layer;
            sprite.opacity = opacity;
            // A head start makes the coins' spin run outward in rings.
            let id = self.sprites.add(sprite.animated(share_of_radius));
            if count % RESTLESS_EVERY == 0 {
                self.sprites.tag(id, RESTLESS);
            }
        }
    }

    fn take_keys(&mut self, tick: &mut Tick) {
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
    }

    fn is_won(&self) -> bool {
        self.most > CROWD && self.sprites.len() == BOXES.len()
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

impl ArcadeGame for Boxes {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn draw_scene(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x2c2846));
        canvas.draw(&self.sprites);
    }

    fn figures(&self) -> String {
        format!("The most at once was {}", self.most)
    }

    fn idle(&mut self, tick: &mut Tick) {
        if !self.has_flowers {
            return;
        }
        if self.next_flower.update() || self.sprites.len() == BOXES.len() {
            self.kill_batch();
            self.add_batch(tick.screen());
        }
        for sprite in &mut self.sprites {
            bounce(sprite, tick);
        }
    }
}

impl Game for Boxes {
    fn update(&mut self, tick: &mut Tick) {
        if !(self.has_flowers && self.is_won()) {
            self.take_keys(tick);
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
        self.draw_scene(canvas);
        canvas.text(format!("{} sprites", self.sprites.len()), (12, 6), hud::text(24, Anchor::TOP_LEFT));
    }

    fn status(&self) -> Status {
        let state = if self.is_won() { State::Won } else { State::Playing };
        let red_box = self.sprites.iter().next().map_or(Rect::default(), Sprite::rect);
        Status::new(state).score(self.most as u32).player(red_box).number("sprites", self.sprites.len())
    }
}
