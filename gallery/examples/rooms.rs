//! Two Tiled maps as one world. Walk out to the right, and into the cracked rock. Arrows and Space.

use pixhop::prelude::*;

// Lengths are in pixels, and speeds in pixels a second.
const HERO_START: Rect = Rect::new(200.0, 184.0, 22.0, 40.0);
const JUMP_HEIGHT: f64 = 104.0;
const JUMP_RISE_SECONDS: f64 = 0.36;
const RUN_SPEED: f64 = 170.0;
const SLIDE_SECONDS: f64 = 0.6;
/// Cracked rock crumbles when it is this near to the hero's sides.
const REACH: Vec2 = Vec2::new(12.0, 0.0);
const TEXT_SIZE: u32 = 24;
const RUBBLE: Burst = Burst::new(Color::hex(0xe6dacd), 14, 200.0).falling(700.0);

struct Cave {
    rooms: Rooms,
    hero: Platformer,
    poses: Poses,
}

impl Game for Cave {
    fn update(&mut self, tick: &mut Tick) {
        // An edge is open wherever another room lies beyond it, so the hero needs no doors.
        self.hero.update(&self.rooms.world, tick.input);
        // The picture and the wall go together, and stay gone when the hero comes back.
        for cell in self.rooms.remove_tiles("cracked", self.hero.body.rect().inflated(REACH)) {
            tick.burst(RUBBLE, cell.center());
        }
        // This comes after the move, so that the camera slides as soon as the hero is in the next room.
        self.rooms.update(tick, self.hero.body.rect());
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.rooms.draw_with(canvas, |canvas| {
            canvas.particles();
            canvas.draw(&self.poses.sprite(&self.hero, &self.rooms.world, canvas.time()));
        });
        let style = TextStyle::new(TEXT_SIZE).outlined(Color::BLACK).anchored(Anchor::BOTTOM);
        canvas.text(self.rooms.current().name(), canvas.screen().point(Anchor::BOTTOM), style);
    }
}

fn main() {
    App::new("Rooms").size(480, 270).run(|setup| {
        let mut rooms = Rooms::new(setup, "cave.world")?;
        rooms.slide_seconds = SLIDE_SECONDS;
        let hero = Platformer::new(HERO_START, JUMP_HEIGHT, JUMP_RISE_SECONDS, RUN_SPEED);
        Ok(Cave { rooms, hero, poses: Poses::from_sheet(&setup.sheet("fighter.json")?)? })
    });
}
