//! Slimes go round a fence to a rabbit that follows the mouse. The nearest is outlined while the rabbit can see it.

use pixhop::prelude::*;

// Lengths are in pixels, and speeds in pixels a second.
const SLIME_COUNT: usize = 70;
const NEST: Rect = Rect::new(200.0, 15.0, 200.0, 105.0);
const SLIME_SIZE: (u32, u32) = (14, 10);
const SLIME_SPEED: f64 = 55.0;
/// Slimes keep this far apart.
const ELBOW_ROOM: f64 = 22.0;
/// Only a thing's foot is in the way.
const FENCE_FOOT: (u32, u32) = (32, 16);
const FENCES: [(u32, u32); 7] = [(208, 150), (240, 150), (272, 150), (304, 150), (336, 150), (368, 150), (400, 150)];
const TREE_FOOT: (u32, u32) = (24, 14);
const TREES: [(u32, u32); 2] = [(180, 152), (428, 152)];
const GRASS: Color = Color::hex(0x7cc44f);

// These are the sizes of the sheets' cells, which count along the rows from 0.
const GARDEN_CELL: (u32, u32) = (32, 32);
const HORDE_CELL: (u32, u32) = (24, 24);
const RABBIT_CELL: (u32, u32) = (32, 36);
const FENCE_CELL: usize = 10;

struct Chase {
    world: World,
    flow: Flow,
    scenery: Group,
    slimes: Group<Actor>,
    rabbit: Sprite,
}

impl Game for Chase {
    fn update(&mut self, tick: &mut Tick) {
        let goal = tick.input.pointer();
        self.rabbit.position = goal;
        // One flow leads them all, so a crowd needs no more searching than one slime does.
        self.flow.aim_at(goal);
        self.slimes.chase(&self.world, &self.flow, SLIME_SPEED, ELBOW_ROOM);
        for slime in &mut self.slimes {
            slime.sprite.outline = Color::TRANSPARENT;
        }
        if let Some(nearest) = self.slimes.nearest(goal)
            && self.world.can_see(goal, self.slimes[nearest].body.rect().center())
        {
            self.slimes[nearest].sprite.outline = Color::YELLOW;
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(GRASS);
        // They are sorted together, so that a slime can be behind one tree and in front of another.
        canvas.sorted_by_y(&[&self.scenery, &self.slimes, &self.rabbit]);
    }
}

fn main() {
    App::new("Crowd").size(480, 270).run(|setup| {
        let (mut world, mut scenery) = (World::new(), Group::new());
        let fence = setup.frames("garden.png", GARDEN_CELL)?[FENCE_CELL];
        for (image, size, feet) in [(fence, FENCE_FOOT, &FENCES[..]), (setup.image("tree.png")?, TREE_FOOT, &TREES)] {
            for &foot in feet {
                scenery.add(Sprite::new(image).anchored(Anchor::BOTTOM).at(foot));
                world.add(Solid::block(Rect::anchored(Anchor::BOTTOM, foot, size)));
            }
        }
        let slime = setup.frames("horde.png", HORDE_CELL)?[0];
        let mut rng = setup.rng();
        let mut slimes = Group::new();
        for _ in 0..SLIME_COUNT {
            slimes.add(Actor::new(Sprite::new(slime).at(rng.point_in(NEST)), SLIME_SIZE));
        }
        let flow = Flow::new(&Paths::new(&world, setup.screen(), SLIME_SIZE));
        let rabbit = Sprite::new(setup.frames("walker.png", RABBIT_CELL)?[0]).anchored(Anchor::BOTTOM);
        Ok(Chase { world, flow, scenery, slimes, rabbit })
    });
}
