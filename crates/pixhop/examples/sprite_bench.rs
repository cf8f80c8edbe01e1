//! The engine's side of the speed comparison: `sprite_bench SCENE.json OUT.png`. See `docs/performance.md`.
//!
//! Flags of the engine, such as `--threads 1`, may follow.

use std::path::PathBuf;
use std::time::Instant;

use pixhop::prelude::*;

#[derive(Clone, serde::Deserialize)]
struct Scene {
    width: u32,
    height: u32,
    background: [u8; 3],
    frames: u32,
    images: Vec<String>,
    /// Image, x, y, and pixels a frame in x and y.
    sprites: Vec<(usize, i64, i64, i64, i64)>,
    /// If present, each sprite's scale and its degrees a frame, about its centre.
    #[serde(default)]
    turns: Vec<(f64, f64)>,
    #[serde(default)]
    smooth: bool,
    /// If present, the sprites' places are in a world that a camera shows this many times enlarged.
    zoom: Option<u32>,
}

struct Bench {
    scene: Scene,
    sizes: Vec<Vec2>,
    sprites: Group,
    camera: Camera,
}

impl Bench {
    fn new(assets: &mut Assets, scene: Scene) -> Result<Self> {
        let images = scene.images.iter().map(|file| assets.image(file)).collect::<Result<Vec<_>>>()?;
        let mut sprites: Group = scene.sprites.iter().map(|&(image, ..)| Sprite::new(images[image])).collect();
        for (sprite, &(scale, _)) in sprites.iter_mut().zip(&scene.turns) {
            sprite.scale *= scale;
            sprite.filter = if scene.smooth { Filter::Bilinear } else { Filter::Nearest };
        }
        let mut camera = Camera::new((0, 0, scene.width, scene.height));
        camera.zoom = scene.zoom.unwrap_or(1).into();
        camera.center /= camera.zoom;
        Ok(Self { camera, scene, sizes: images.iter().map(|image| image.size()).collect(), sprites })
    }
}

impl Game for Bench {
    fn update(&mut self, tick: &mut Tick) {
        let scene = &self.scene;
        let frame = tick.number() as i64 - 1;
        let [width, height] = [scene.width, scene.height].map(|side| side / scene.zoom.unwrap_or(1));
        let wrap = |at: i64, size: f64, world: u32| {
            (at + size as i64).rem_euclid(i64::from(world) + size as i64) as f64 - size
        };
        for (sprite, &(image, x, y, vx, vy)) in self.sprites.iter_mut().zip(&scene.sprites) {
            let size = self.sizes[image];
            let corner = Vec2::new(wrap(x + vx * frame, size.x, width), wrap(y + vy * frame, size.y, height));
            sprite.position = corner + size / 2.0;
        }
        for (sprite, &(_, turn)) in self.sprites.iter_mut().zip(&scene.turns) {
            sprite.rotation = turn * (frame + 1) as f64;
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let [r, g, b] = self.scene.background;
        canvas.clear(Color::rgb(r, g, b));
        canvas.view(&self.camera, |canvas| canvas.draw(&self.sprites));
    }
}

fn main() -> Result<()> {
    let mut args = std::env::args_os().skip(1);
    let usage = || Error::new("usage: sprite_bench SCENE.json OUT.png [FLAGS]");
    let path = PathBuf::from(args.next().ok_or_else(usage)?);
    let picture = args.next().ok_or_else(usage)?;
    let scene =
        std::fs::read(&path).map_err(Error::new).and_then(|bytes| serde_json::from_slice(&bytes).map_err(Error::new));
    let scene: Scene = scene.map_err(|error| error.in_file(path.display()))?;
    let app = App::new("sprite_bench").size(scene.width, scene.height).folder(path.with_file_name("")).args(args);
    let mut run = app.start(move |assets| Bench::new(assets, scene.clone()))?;
    let mut times = Vec::new();
    for _ in 0..run.game.scene.frames.max(1) {
        run.wait(1);
        let began = Instant::now();
        run.draw();
        times.push(began.elapsed());
    }
    run.save_screenshot(picture)?;
    times.sort();
    println!("median milliseconds a frame: {:.4}", times[times.len() / 2].as_secs_f64() * 1000.0);
    Ok(())
}
