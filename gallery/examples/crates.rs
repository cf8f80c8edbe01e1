//! Crates that are pushed, stack up and ride a lift. Arrows and Space.

use pixhop::prelude::*;

// Lengths are in pixels, and speeds in pixels a second.
const HERO_START: Rect = Rect::new(50.0, 184.0, 22.0, 40.0);
const JUMP_HEIGHT: f64 = 80.0;
const JUMP_RISE_SECONDS: f64 = 0.35;
const RUN_SPEED: f64 = 160.0;
/// A falling crate gains this much speed each second.
const GRAVITY: f64 = 1300.0;
/// These are the crates' top left corners. The last two drop onto the lift.
const CRATES: [(u32, u32); 5] = [(110, 192), (142, 192), (126, 160), (336, 180), (330, 130)];
const LIFT_START: Rect = Rect::new(288.0, 224.0, 96.0, 10.0);
const LIFT_RISE: f64 = 128.0;
const LIFT_SPEED: f64 = 40.0;
const LIFT_COLOR: Color = Color::hex(0xe0a868);

// A sheet's cells count along its rows, from 0.
const CELL: (u32, u32) = (32, 32);
const CRATE_CELL: usize = 7;

struct Store {
    level: Level,
    world: World,
    hero: Platformer,
    lift: SolidId,
    poses: Poses,
    crate_image: Image,
}

impl Game for Store {
    fn update(&mut self, tick: &mut Tick) {
        // The lift and the crates move first, so that they can carry the hero.
        self.world.update();
        // With a plain `update`, the crates would be walls that never give way.
        self.hero.update_among(&mut self.world, tick.input);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.draw(&self.level);
        if let Some(lift) = self.world.rect(self.lift) {
            canvas.rect(lift, LIFT_COLOR);
        }
        for (_, rect) in self.world.crates() {
            canvas.image(self.crate_image, rect.top_left());
        }
        canvas.draw(&self.poses.sprite(&self.hero, &self.world, canvas.time()));
    }
}

fn main() {
    App::new("Crates").size(480, 270).run(|setup| {
        let level = setup.level("store.tmx")?;
        let mut world = level.world()?;
        let track = Track::back_and_forth([(0.0, -LIFT_RISE)], LIFT_SPEED);
        let lift = world.add(Solid::one_way(LIFT_START).along(track));
        for corner in CRATES {
            world.add_crate(Rect::anchored(Anchor::TOP_LEFT, corner, CELL), GRAVITY);
        }
        let hero = Platformer::new(HERO_START, JUMP_HEIGHT, JUMP_RISE_SECONDS, RUN_SPEED);
        let poses = Poses::from_sheet(&setup.sheet("fighter.json")?)?;
        Ok(Store { level, world, hero, lift, poses, crate_image: setup.frames("cave.png", CELL)?[CRATE_CELL] })
    });
}
