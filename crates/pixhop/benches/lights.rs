//! Times a scrolling frame of 640 by 360 with twenty moving lights that cast shadows, against the same frame unlit.

use std::time::Instant;

use pixhop::prelude::*;

const TILE: u32 = 16;
const COLUMNS: u16 = 400;
const ROWS: u16 = 23;
const SHARE_OF_WALLS: f64 = 0.1;
const SPRITES: usize = 100;
const LIGHTS: usize = 20;
const RADIUS: f64 = 90.0;
const TURNS: usize = 21;
const FRAMES_A_TURN: u32 = 100;

struct Cave {
    floor: TileMap,
    walls: TileMap,
    world: World,
    sprites: Group,
    camera: Camera,
    is_lit: bool,
}

impl Cave {
    fn new(setup: &mut Setup) -> Self {
        let mut rng = setup.rng();
        let tiles = [40, 120].map(|shade| {
            setup.add_image(&Pixels::from_fn(TILE, TILE, |x, y| Color::rgb(shade + (x * y) as u8 / 2, 90, 90)))
        });
        let ball = setup.painted((TILE, TILE), |canvas| canvas.circle((8, 8), 8.0, Color::YELLOW));
        let mut floor = TileMap::new(&tiles, COLUMNS, ROWS);
        let mut walls = floor.clone();
        for column in 0..COLUMNS.into() {
            for row in 0..ROWS.into() {
                floor.set(column, row, Some(0));
                walls.set(column, row, rng.chance(SHARE_OF_WALLS).then_some(1));
            }
        }
        let mut world = World::new();
        walls.add_to(&mut world, |_| Some(Solid::block((0, 0, TILE, TILE))));
        let mut sprites = Group::new();
        for _ in 0..SPRITES {
            sprites.add(Sprite::new(ball).at(rng.point_in(setup.screen())).moving(rng.point_in((0, -60, 120, 120))));
        }
        Self { floor, walls, world, sprites, camera: Camera::new(setup.screen()), is_lit: false }
    }
}

impl Game for Cave {
    fn update(&mut self, tick: &mut Tick) {
        self.camera.center.x += 1.0;
        self.sprites.update(tick);
        for sprite in &mut self.sprites {
            sprite.wrap_in(self.camera.visible());
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::BLACK);
        canvas.view(&self.camera, |canvas| {
            canvas.draw(&self.floor);
            canvas.draw(&self.walls);
            canvas.draw(&self.sprites);
            if self.is_lit {
                let lights: Vec<Light> = self
                    .sprites
                    .iter()
                    .take(LIGHTS)
                    .map(|sprite| Light::new(sprite.position, RADIUS, Color::ORANGE))
                    .collect();
                canvas.darken(Color::hex(0x202040), &lights, &self.world);
            }
        });
    }
}

fn main() -> Result<()> {
    for threads in ["1", "2"] {
        let mut run = App::new("Lights").args(["--threads", threads]).start(|setup| Ok(Cave::new(setup)))?;
        let mut times = [Vec::new(), Vec::new()];
        for turn in 0..2 * TURNS {
            run.game.is_lit = turn % 2 == 1;
            let began = Instant::now();
            for _ in 0..FRAMES_A_TURN {
                run.wait(1).draw();
            }
            times[turn % 2].push(began.elapsed() / FRAMES_A_TURN);
        }
        let [unlit, lit] = times.map(|mut times| {
            times.sort();
            times[TURNS / 2]
        });
        println!("{threads} threads: unlit {unlit:.0?}, lit {lit:.0?}; ratio {:.2}", lit.div_duration_f64(unlit));
    }
    Ok(())
}
