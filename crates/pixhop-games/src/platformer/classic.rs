//! One of the first two levels, which are laid out in code, being played.

use pixhop::prelude::*;

use super::art::Art;
use super::levels::{FLOOR, LEFT_END, Level, STONE_HEIGHT, TILE};

// Lengths are in pixels, and speeds in pixels a second.
const HERO_WIDTH: f64 = 66.0;
const HERO_HEIGHT: f64 = 90.0;
const JUMP_HEIGHT: f64 = 152.0;
const JUMP_RISE_SECONDS: f64 = 0.49;
/// This hero is so wide that slipping past a corner by a quarter of that would look like a teleport.
const CORNER_CORRECTION: f64 = 6.0;
/// Recordings from before this revision still slip that far.
const SHORT_SLIPS_REVISION: u32 = 2;
const RUN_SPEED: f64 = 360.0;

/// The camera stays still while the hero is in this part of the screen. It is so tall that the view never rises.
const DEAD_ZONE: Rect = Rect::new(120.0, -1000.0, 380.0, 2000.0);
const COIN_SIZE: (u32, u32) = (30, 30);
/// The flag stands this far past the level's end, so that the hero's front touches it on arriving.
const FLAG_PAST_END: f64 = 60.0;
const FLAG_HEIGHT: f64 = 2.0 * TILE;
/// The solver's picture of the level goes on this far past its end.
const CHART_PAST_END: f64 = 200.0;

/// There is one piece of scenery in each stretch of this length.
const SCENERY_SPACING: usize = 170;
/// A piece of scenery is moved right by up to this much, so that the spacing does not show.
const SCENERY_SCATTER: i32 = 100;
/// The wall at the left end is a stack of this many stones.
const WALL_STONES: u32 = 15;

#[derive(Clone)]
pub struct Classic {
    level: &'static Level,
    pub world: World,
    lift: SolidId,
    pub hero: Platformer,
    pub poses: Poses,
    pub camera: Camera,
    /// Each of the level's coins has a bit here, which is set once it is taken.
    taken: u64,
    deaths: u32,
}

impl Classic {
    pub fn new(level: &'static Level, poses: Poses, setup: &Setup) -> Self {
        let (world, lift) = level.world();
        let mut camera = Camera::new(setup.screen());
        camera.dead_zone = DEAD_ZONE;
        let body = Rect::new(level.start, FLOOR - HERO_HEIGHT, HERO_WIDTH, HERO_HEIGHT);
        let mut hero = Platformer::new(body, JUMP_HEIGHT, JUMP_RISE_SECONDS, RUN_SPEED);
        if setup.revision() >= SHORT_SLIPS_REVISION {
            hero.corner_correction = CORNER_CORRECTION;
        }
        Self { level, world, lift, hero, poses, camera, taken: 0, deaths: 0 }
    }

    fn is_taken(&self, coin: usize) -> bool {
        self.taken & (1 << coin) != 0
    }

    /// Returns where the hero was crushed, if they were. They are back at the start already.
    pub fn update(&mut self, tick: &mut Tick, art: &Art) -> Option<Vec2> {
        let mut died_at = None;
        self.world.update();
        if self.hero.update(&self.world, tick.input).crushed {
            art.effects.death(tick, self.hero.body.rect().center());
            died_at = Some(self.hero.body.rect().center());
            self.deaths += 1;
            self.hero.body.place(Anchor::BOTTOM_LEFT, (self.level.start, FLOOR));
            self.camera.center = self.camera.viewport.center();
        }
        art.effects.hop(tick, &self.hero.body);
        let hero = self.hero.body.rect();
        let reach = hero.inflated(COIN_SIZE);
        for (coin, &place) in self.level.coins.iter().enumerate() {
            if !self.is_taken(coin) && reach.contains_point(place) {
                self.taken |= 1 << coin;
                art.effects.touch(tick, Role::Collectible, place.into());
            }
        }
        self.camera.follow(hero);
        died_at
    }

    pub fn pixels_to_go(&self) -> f64 {
        self.level.end - self.hero.body.rect().x
    }

    pub fn status(&self) -> Status {
        let state = if self.pixels_to_go() <= 0.0 { State::Won } else { State::Playing };
        Status::new(state).score(self.taken.count_ones()).deaths(self.deaths).player(self.hero.body.rect())
    }

    pub fn chart(&self) -> Chart {
        let mut chart = Chart::new(Rect::new(0.0, 0.0, self.level.end + CHART_PAST_END, FLOOR));
        chart.goals = vec![Rect::new(self.level.end + FLAG_PAST_END, FLOOR - FLAG_HEIGHT, TILE, FLAG_HEIGHT)];
        for (coin, &place) in self.level.coins.iter().enumerate() {
            if !self.is_taken(coin) {
                chart.prizes.push(Rect::anchored(Anchor::CENTER, place, COIN_SIZE));
            }
        }
        chart
    }

    /// Draws the level in world pixels. `number` says which level it is, counting from 0.
    pub fn draw(&self, canvas: &mut Canvas, art: &Art, number: usize) {
        let level = self.level;
        let time = canvas.time();
        canvas.clear(Color::SKY);
        for backdrop in &art.backdrops[number] {
            canvas.draw(backdrop);
        }

        // The same seed puts the scenery in the same places in every frame.
        let mut rng = Rng::new(number as u64);
        for stretch in (LEFT_END as i32..level.end as i32).step_by(SCENERY_SPACING) {
            let image = *rng.pick(&art.scenery);
            let x = stretch + rng.int(0..SCENERY_SCATTER);
            canvas.image(image, (x, FLOOR - TILE));
        }

        for &place in level.grass {
            draw_platform(canvas, art.grass, place);
        }
        for &place in level.stone {
            draw_platform(canvas, art.stone, place);
        }
        let [_, _, stone_right] = art.stone;
        for row in 0..WALL_STONES {
            canvas.image(stone_right, (LEFT_END - TILE, f64::from(row) * STONE_HEIGHT));
        }
        if let Some(lift) = self.world.rect(self.lift) {
            canvas.draw(&Sprite::new(art.lift).anchored(Anchor::TOP_LEFT).at(lift.top_left()));
        }

        let flag = Sprite::new(art.flag).anchored(Anchor::BOTTOM_LEFT).at((level.end + FLAG_PAST_END, FLOOR));
        canvas.draw(&flag.animated(time));
        for (coin, &place) in level.coins.iter().enumerate() {
            if !self.is_taken(coin) {
                canvas.draw(&Sprite::new(art.coin).at(place).animated(time));
            }
        }
        canvas.draw(&self.poses.sprite(&self.hero, &self.world, time));
        canvas.particles();
        canvas.inspect(&self.world);
        canvas.inspect(&self.hero.body);
    }
}

fn draw_platform(canvas: &mut Canvas, tiles: [Image; 3], (left, top): (i32, i32)) {
    let mut x = f64::from(left);
    for tile in tiles {
        canvas.image(tile, (x, top));
        x += TILE;
    }
}
