//! Running, jumping, a slope, a ladder and a lift, in a level that is typed. Arrows and Space.

use pixhop::prelude::*;

// Lengths are in pixels, and speeds in pixels a second.
const HERO_START: Rect = Rect::new(140.0, 180.0, 24.0, 48.0);
const JUMP_HEIGHT: f64 = 80.0;
const JUMP_RISE_SECONDS: f64 = 0.35;
const RUN_SPEED: f64 = 160.0;
const LIFT_START: Rect = Rect::new(50.0, 190.0, 60.0, 8.0);
const LIFT_RISE: f64 = 100.0;
const LIFT_SPEED: f64 = 40.0;
/// Each letter of the level is a tile of this width and height.
const TILE: (u32, u32) = (30, 33);

const LEVEL: &str = "


#            ###
#    ---    H###
#           H###
#           H###
#       /##\\H###
################";

struct Course {
    world: World,
    hero: Platformer,
    image: Image,
}

impl Game for Course {
    fn update(&mut self, tick: &mut Tick) {
        self.world.update();
        self.hero.update(&self.world, tick.input);
        self.hero.body.keep_in(tick.screen());
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x28244c));
        // A world draws itself as outlines, which will do until there is art.
        canvas.draw(&self.world);
        canvas.draw(&Poses::new(self.image, self.image).sprite(&self.hero, &self.world, canvas.time()));
    }
}

fn main() {
    App::new("Jumping").size(480, 270).run(|setup| {
        let mut world = World::new();
        world.add_grid(Grid::from_text(TILE, LEVEL));
        let track = Track::back_and_forth([(0.0, -LIFT_RISE)], LIFT_SPEED);
        world.add(Solid::one_way(LIFT_START).along(track));
        let hero = Platformer::new(HERO_START, JUMP_HEIGHT, JUMP_RISE_SECONDS, RUN_SPEED);
        Ok(Course { world, hero, image: setup.image("hero.png")? })
    });
}
