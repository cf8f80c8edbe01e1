//! Sprites by the thousand. The debug overlay shows how little is repainted while most stand still.

use pixhop::prelude::*;

use crate::arcade::About;
use crate::effects::Effects;
use crate::hud;

pub(crate) const ABOUT: About = About {
    title: "Boxes",
    controls: "→ add 1000    ← kill 1000    ↓ freeze    F3 repaints\nGet to 10,000, then back to 3",
    unit: "sprites",
    has_two_players: false,
    has_jump: false,
};

const BATCH: usize = 1000;
const CROWD: usize = 10_000;
const MOST: usize = 100_000;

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
    /// With the three boxes.
    pub fn new(setup: &mut Setup) -> Result<Self> {
        let small = |setup: &mut Setup, frames: &[Image], scale| {
            let frames: Vec<Image> = frames.iter().map(|&frame| setup.scaled(frame, scale)).collect();
            setup.clip(&frames, 1.0 / 30.0)
        };
        let (props, terrain) =
            (setup.frames("built-in/props.png", (70, 70))?, setup.frames("built-in/terrain.png", (48, 48))?);
        let looks = [small(setup, &props[..6], 0.4), small(setup, &terrain[24..27], 0.5)];
        let mut sprites = Group::new();
        for (color, x) in [Color::RED, Color::GREEN, Color::BLUE].into_iter().zip([260, 320, 380]) {
            let id = sprites.add(Sprite::block((15, 15), color).at((f64::from(x) + 0.5, 7.5)).moving((0, 100)));
            sprites[id].layer = 3;
            sprites.tag(id, "restless");
        }
        Ok(Self { sprites, looks, is_frozen: false, most: 3, rng: setup.rng(), effects: Effects::new(setup) })
    }

    fn add_batch(&mut self, screen: Rect) {
        for count in 0..BATCH {
            let velocity = Vec2::from_angle(self.rng.float(0.0..360.0)) * self.rng.float(40.0..140.0);
            let mut sprite = Sprite::new(*self.rng.pick(&self.looks))
                .at(self.rng.point_in(screen.inflated((-30, -30))))
                .moving(velocity);
            (sprite.layer, sprite.opacity) = (self.rng.int(0..3), *self.rng.pick(&[0.5, 1.0, 1.0]));
            let id = self.sprites.add(sprite.animated(self.rng.float(0.0..1.0)));
            if count % 100 == 0 {
                self.sprites.tag(id, "restless");
            }
        }
    }
}

fn bounce(sprite: &mut Sprite, tick: &Tick) {
    let walls = [(-1, 0), (1, 0), (0, -1), (0, 1)]
        .map(|side| ((), tick.screen().moved(tick.screen().size() * Vec2::from(side)), Response::Bounce));
    let moved = sprite.rect().sweep(sprite.velocity, tick.dt(), walls);
    (sprite.position, sprite.velocity) = (moved.rect.center(), moved.velocity);
    sprite.animate(tick.dt());
}

impl Game for Boxes {
    fn update(&mut self, tick: &mut Tick) {
        if tick.input.pressed("right") && self.sprites.len() < MOST {
            self.add_batch(tick.screen());
            tick.play(self.effects.coin);
        } else if tick.input.pressed("left") {
            let newest: Vec<Id> = self.sprites.ids().rev().take(BATCH.min(self.sprites.len() - 3)).collect();
            newest.into_iter().for_each(|id| _ = self.sprites.kill(id));
            tick.play(self.effects.blip.pitch(0.5));
        }
        self.is_frozen ^= tick.input.pressed("down");
        self.most = self.most.max(self.sprites.len());
        if self.is_frozen {
            self.sprites.tagged_mut("restless").for_each(|sprite| bounce(sprite, tick));
        } else {
            self.sprites.iter_mut().for_each(|sprite| bounce(sprite, tick));
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x8ea4c8));
        canvas.draw(&self.sprites);
        canvas.text(self.sprites.len(), (12, 4), hud::text(48, Anchor::TOP_LEFT));
    }

    fn status(&self) -> Status {
        let state = if self.most > CROWD && self.sprites.len() == 3 { State::Won } else { State::Playing };
        let red_box = self.sprites.iter().next().map_or(Rect::default(), Sprite::rect);
        Status::new(state).score(self.most as u32).player(red_box).number("sprites", self.sprites.len())
    }
}
