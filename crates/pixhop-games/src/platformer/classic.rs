//! One of the tutorial's two levels, being played.

use pixhop::prelude::*;

use super::art::Art;
use super::levels::{FLOOR, LEFT_END, Level, TILE};

#[derive(Clone)]
pub struct Classic {
    level: &'static Level,
    pub world: World,
    lift: SolidId,
    pub hero: Platformer,
    pub camera: Camera,
    /// A bit for each of the level's coins.
    taken: u64,
    deaths: u32,
}

impl Classic {
    pub fn new(level: &'static Level, screen: Rect) -> Self {
        let ((world, lift), mut camera) = (level.world(), Camera::new(screen));
        camera.dead_zone = Rect::new(120.0, -1000.0, 380.0, 2000.0);
        let hero = Platformer::new((level.start, FLOOR - 90.0, 66.0, 90.0), 152.0, 0.49, 360.0);
        Self { level, world, lift, hero, camera, taken: 0, deaths: 0 }
    }

    fn coins(&self) -> impl Iterator<Item = (usize, Vec2)> + use<> {
        let taken = self.taken;
        self.level.coins.iter().map(|&coin| coin.into()).enumerate().filter(move |(index, _)| taken >> index & 1 == 0)
    }

    pub fn update(&mut self, tick: &mut Tick, art: &Art) {
        self.world.update();
        if self.hero.update(&self.world, tick.input).crushed {
            art.effects.death(tick, self.hero.body.rect().center());
            self.deaths += 1;
            self.hero.body.place(Anchor::BOTTOM_LEFT, (self.level.start, FLOOR));
            self.camera.center = self.camera.viewport.center();
        }
        art.effects.hop(tick, &self.hero.body);
        let hero = self.hero.body.rect();
        for (index, coin) in self.coins().filter(|&(_, coin)| hero.inflated((30, 30)).contains_point(coin)) {
            self.taken |= 1 << index;
            art.effects.touch(tick, Role::Collectible, coin);
        }
        self.camera.follow(hero);
    }

    pub fn pixels_to_go(&self) -> f64 {
        self.level.end - self.hero.body.rect().x
    }

    pub fn status(&self) -> Status {
        let state = if self.pixels_to_go() <= 0.0 { State::Won } else { State::Playing };
        Status::new(state).score(self.taken.count_ones()).deaths(self.deaths).player(self.hero.body.rect())
    }

    pub fn chart(&self) -> Chart {
        let mut chart = Chart::new(Rect::new(0.0, 0.0, self.level.end + 200.0, FLOOR));
        chart.goals = vec![Rect::new(self.level.end + 60.0, FLOOR - 2.0 * TILE, TILE, 2.0 * TILE)];
        chart.prizes = self.coins().map(|(_, coin)| Rect::anchored(Anchor::CENTER, coin, (30, 30))).collect();
        chart
    }

    /// In world pixels. `number` counts from 0.
    pub fn draw(&self, canvas: &mut Canvas, art: &Art, number: usize) {
        let (level, time, mut rng) = (self.level, canvas.time(), Rng::new(number as u64));
        canvas.clear(Color::SKY);
        art.backdrops[number].iter().for_each(|backdrop| canvas.draw(backdrop));
        for x in (LEFT_END as i32..level.end as i32).step_by(170) {
            canvas.image(*rng.pick(&art.scenery), (f64::from(x + rng.int(0..100)), FLOOR - TILE));
        }
        for (tiles, places) in [(art.grass, level.grass), (art.stone, level.stone)] {
            for &(x, y) in places {
                (0..).zip(tiles).for_each(|(column, tile)| canvas.image(tile, (x + column * TILE as i32, y)));
            }
        }
        (0..15).for_each(|row| canvas.image(art.stone[2], (LEFT_END - TILE, f64::from(row) * 40.0)));
        if let Some(lift) = self.world.rect(self.lift) {
            canvas.draw(&Sprite::new(art.lift).anchored(Anchor::TOP_LEFT).at(lift.top_left()));
        }
        canvas.draw(&Sprite::new(art.flag).anchored(Anchor::BOTTOM_LEFT).at((level.end + 60.0, FLOOR)).animated(time));
        self.coins().for_each(|(_, coin)| canvas.draw(&Sprite::new(art.coin).at(coin).animated(time)));
        canvas.draw(&art.poses.sprite(&self.hero, &self.world, time));
        canvas.particles();
        canvas.inspect(&self.world);
        canvas.inspect(&self.hero.body);
    }
}
