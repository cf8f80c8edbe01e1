//! Seen from above: the hero slides along things, and passes behind and in front of them. The arrows walk.

use pixhop::prelude::*;

struct Garden {
    world: World,
    hero: TopDown,
    walks: Walks,
    sprites: Group,
    hero_id: Id,
}

impl Game for Garden {
    fn update(&mut self, tick: &mut Tick) {
        self.hero.update(&self.world, tick.input.direction());
        self.hero.body.keep_in(tick.screen());
        self.sprites[self.hero_id] = self.walks.sprite(&self.hero, tick.time());
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x7cc44f));
        canvas.draw(&self.sprites);
        canvas.inspect(&self.world);
    }
}

fn main() {
    App::new("Top down").size(480, 270).run(|setup| {
        let (things, mut rng) = (setup.frames("garden.png", (32, 32))?, setup.rng());
        let (mut world, mut sprites) = (World::new(), Group::new().sorted_by_y());
        for _ in 0..40 {
            let foot = rng.point_in(setup.screen());
            sprites.add(Sprite::new(*rng.pick(&things[10..13])).anchored(Anchor::BOTTOM).at(foot));
            // Only its foot is in the way.
            world.add(Solid::block(Rect::anchored(Anchor::BOTTOM, foot, (26, 10))));
        }
        let frames = setup.frames("walker.png", (32, 36))?;
        let walks = Walks::new([0, 3, 6, 9].map(|row| setup.clip(&[0, 1, 0, 2].map(|step| frames[row + step]), 0.15)));
        let hero = TopDown::new((230, 130, 20, 10), 120.0);
        let hero_id = sprites.add(walks.sprite(&hero, 0.0));
        Ok(Garden { world, hero, walks, sprites, hero_id })
    });
}
