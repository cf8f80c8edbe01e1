//! Running, jumping, a slope, a ladder and a lift, in a level that is typed. Arrows and Space.

use pixhop::prelude::*;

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
        world.add_grid(Grid::from_text((30, 33), LEVEL));
        world.add(Solid::one_way((50, 190, 60, 8)).along(Track::back_and_forth([(0, -100)], 40.0)));
        // A jump 80 pixels high that takes 0.35 seconds to rise, and a run of 160 pixels a second.
        let hero = Platformer::new((140, 180, 24, 48), 80.0, 0.35, 160.0);
        Ok(Course { world, hero, image: setup.image("hero.png")? })
    });
}
