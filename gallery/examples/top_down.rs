//! Seen from above: the hero slides along things, and passes behind and in front of them. The arrows walk.

use std::ops::Range;

use pixhop::prelude::*;

/// The hero walks this many pixels a second.
const SPEED: f64 = 120.0;
const HERO_FEET: Rect = Rect::new(230.0, 130.0, 20.0, 10.0);

const THING_COUNT: usize = 40;
/// These cells of the garden's sheet are a fence, a rock and a bush.
const THING_CELLS: Range<usize> = 10..13;
/// Only a thing's foot is in the way. This is its width and height.
const FOOT_SIZE: (u32, u32) = (26, 10);

// The rows of the hero's sheet face down, up, left and right.
const HERO_CELL: (u32, u32) = (32, 36);
const ROWS: [usize; 4] = [0, 1, 2, 3];
const CELLS_PER_ROW: usize = 3;
/// A walk shows these columns: stand, one step, stand, and the other step.
const WALK: [usize; 4] = [0, 1, 0, 2];
const FRAME_SECONDS: f64 = 0.15;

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

fn walk_clip(setup: &mut Setup, cells: &[Image], row: usize) -> Clip {
    let frames = WALK.map(|column| cells[row * CELLS_PER_ROW + column]);
    setup.clip(&frames, FRAME_SECONDS)
}

fn main() {
    App::new("Top down").size(480, 270).run(|setup| {
        let garden = setup.frames("garden.png", (32, 32))?;
        let mut rng = setup.rng();
        let mut world = World::new();
        let mut sprites = Group::new().sorted_by_y();
        for _ in 0..THING_COUNT {
            let foot = rng.point_in(setup.screen());
            let image = *rng.pick(&garden[THING_CELLS]);
            sprites.add(Sprite::new(image).anchored(Anchor::BOTTOM).at(foot));
            world.add(Solid::block(Rect::anchored(Anchor::BOTTOM, foot, FOOT_SIZE)));
        }
        let cells = setup.frames("walker.png", HERO_CELL)?;
        let walks = Walks::new(ROWS.map(|row| walk_clip(setup, &cells, row)));
        let hero = TopDown::new(HERO_FEET, SPEED);
        let hero_id = sprites.add(walks.sprite(&hero, 0.0));
        Ok(Garden { world, hero, walks, sprites, hero_id })
    });
}
