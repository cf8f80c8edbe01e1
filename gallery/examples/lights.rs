//! Coloured lights that walls block. The torch follows the mouse.

use pixhop::prelude::*;

/// What no light reaches is multiplied by this. Black would hide it.
const DARKNESS: Color = Color::hex(0x28243c);
// Lengths are in pixels.
const TORCH_RADIUS: f64 = 240.0;
const FIRE: Color = Color::hex(0xffd090);
const STAR_RADIUS: f64 = 190.0;
const STARS: [(Vec2, Color); 2] = [(Vec2::new(80.0, 190.0), Color::CYAN), (Vec2::new(400.0, 150.0), Color::MAGENTA)];

/// Angles are in degrees, clockwise from the right.
const UP: f64 = -90.0;
const EMBER_SPREAD: f64 = 50.0;
const EMBERS_A_SECOND: u32 = 30;
const EMBER_SPEED: f64 = 70.0;
const EMBER_SECONDS: f64 = 1.0;
const EMBERS: Burst = Burst::new(Color::YELLOW, EMBERS_A_SECOND, EMBER_SPEED)
    .aimed(UP, EMBER_SPREAD)
    .lasting(EMBER_SECONDS)
    .fading_to(Color::RED);

// These are the sizes of the sheets' cells, which count along the rows from 0.
const CAVE_CELL: (u32, u32) = (32, 32);
const HORDE_CELL: (u32, u32) = (24, 24);
const TORCH_CELL: usize = 8;
const STAR_CELL: usize = 4;

struct Vault {
    level: Level,
    world: World,
    torch: Sprite,
    star: Image,
}

impl Game for Vault {
    fn update(&mut self, tick: &mut Tick) {
        self.torch.position = tick.input.pointer();
        // Unlike `burst`, this is called on every tick, and spreads its count over a second.
        tick.emit(EMBERS, self.torch.rect().point(Anchor::TOP));
    }

    fn draw(&self, canvas: &mut Canvas) {
        let mut lights = vec![Light::new(self.torch.position, TORCH_RADIUS, FIRE)];
        lights.extend(STARS.map(|(position, color)| Light::new(position, STAR_RADIUS, color)));
        canvas.draw(&self.level);
        canvas.darken(DARKNESS, &lights, &self.world);
        // What is drawn after the darkness stays bright, so it seems to glow.
        for (position, color) in STARS {
            canvas.draw(&Sprite::new(self.star).at(position).tinted(color));
        }
        canvas.particles();
        canvas.draw(&self.torch);
    }
}

fn main() {
    App::new("Lights").size(480, 270).run(|setup| {
        let level = setup.level("vault.tmx")?;
        let torch = Sprite::new(setup.frames("cave.png", CAVE_CELL)?[TORCH_CELL]);
        Ok(Vault { world: level.world()?, level, torch, star: setup.frames("horde.png", HORDE_CELL)?[STAR_CELL] })
    });
}
