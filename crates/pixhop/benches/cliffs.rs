//! Each row is one piece of work done the natural way, and a twin that gets about the same result by hand.
//! The natural way should cost little more than its twin. To run some rows, give a word from their names.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use pixhop::prelude::*;

const SCREEN: (u32, u32) = (1280, 720);
const PAGE: &str = "The quick brown fox jumps over the lazy dog, and then runs all of the long way back home.";

type Update = Box<dyn FnMut(&mut Group, &mut Tick)>;
type Paint = Box<dyn Fn(&Group, &mut Canvas)>;
type Build = fn(&mut Setup) -> Scene;

struct Scene {
    sprites: Group,
    update: Update,
    draw: Paint,
}

impl Game for Scene {
    fn update(&mut self, tick: &mut Tick) {
        self.sprites.update(tick);
        (self.update)(&mut self.sprites, tick);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::SKY);
        (self.draw)(&self.sprites, canvas);
    }
}

impl Scene {
    /// Moving sprites that fill the screen when seen at this zoom.
    fn crowd(image: Image, count: usize, zoom: f64) -> Self {
        let mut rng = Rng::new(1);
        let area = Rect::new(0.0, 0.0, f64::from(SCREEN.0) / zoom, f64::from(SCREEN.1) / zoom);
        let sprite = |_| Sprite::new(image).at(rng.point_in(area)).moving(rng.point_in((-60, -60, 120, 120)));
        let mut camera = Camera::new((0, 0, SCREEN.0, SCREEN.1));
        camera.zoom = zoom;
        camera.center = area.center();
        Self {
            sprites: (0..count).map(sprite).collect(),
            update: Box::new(|_, _| {}),
            draw: Box::new(move |sprites, canvas| canvas.view(&camera, |canvas| canvas.draw(sprites))),
        }
    }

    fn each(mut self, change: impl FnMut(&mut Sprite)) -> Self {
        self.sprites.iter_mut().for_each(change);
        self
    }

    fn updated(self, update: impl FnMut(&mut Group, &mut Tick) + 'static) -> Self {
        Self { update: Box::new(update), ..self }
    }

    fn drawn(self, draw: impl Fn(&Group, &mut Canvas) + 'static) -> Self {
        Self { draw: Box::new(draw), ..self }
    }
}

fn dot(setup: &mut Setup, side: u32, color: Color) -> Image {
    let radius = f64::from(side) / 2.0;
    setup.painted((side, side), |canvas| canvas.circle((radius, radius), radius, color))
}

fn dots(setup: &mut Setup, side: u32, count: usize, zoom: f64) -> Scene {
    Scene::crowd(dot(setup, side, Color::WHITE), count, zoom)
}

fn label_style() -> TextStyle {
    TextStyle::new(24).outlined(Color::BLACK)
}

fn page(setup: &mut Setup, line_end: &str, style: TextStyle) -> Scene {
    let text = format!("{PAGE}{line_end}").repeat(20);
    dots(setup, 16, 200, 1.0).drawn(move |sprites, canvas| {
        canvas.draw(sprites);
        canvas.text(&text, (0, 0), style);
    })
}

/// Sprites over an image as large as the screen, which `change` is given on each tick.
fn ground(setup: &mut Setup, change: fn(Image, &mut Tick)) -> Scene {
    let image = setup.add_image(&Pixels::new(SCREEN.0, SCREEN.1, Color::BROWN));
    dots(setup, 16, 1000, 1.0).updated(move |_, tick| change(image, tick)).drawn(move |sprites, canvas| {
        canvas.image(image, (0, 0));
        canvas.draw(sprites);
    })
}

/// 2,000 circles packed so that each overlaps about ten others. Nothing is drawn.
fn horde(setup: &mut Setup, count_pairs: fn(&Group) -> usize) -> Scene {
    dots(setup, 12, 2000, 3.2)
        .each(|sprite| *sprite = sprite.clone().moving((0, 0)).with_hitbox(Hitbox::Circle(6.0)))
        .updated(move |sprites, _| assert!(count_pairs(sprites) > 5000))
        .drawn(|_, _| {})
}

fn pairs_by_grid(sprites: &Group) -> usize {
    const COLUMNS: usize = 40;
    let cell = |at: Vec2| (at.y / 12.0 + 1.0) as usize * COLUMNS + (at.x / 12.0 + 1.0) as usize;
    let points: Vec<Vec2> = sprites.iter().map(|sprite| sprite.position).collect();
    let mut grid = vec![Vec::new(); COLUMNS * 24];
    for (index, &at) in points.iter().enumerate() {
        grid[cell(at)].push(index);
    }
    let mut pairs = Vec::new();
    for (index, &at) in points.iter().enumerate() {
        for middle in [cell(at) - COLUMNS, cell(at), cell(at) + COLUMNS] {
            for &other in grid[middle - 1..=middle + 1].iter().flatten() {
                let gap = points[other] - at;
                if other > index && gap.dot(gap) < 144.0 {
                    pairs.push((index, other));
                }
            }
        }
    }
    pairs.len()
}

fn below_a_bar(setup: &mut Setup) -> Scene {
    let mut camera = Camera::new((0, 8, SCREEN.0, SCREEN.1 - 8));
    camera.center = setup.screen().center();
    dots(setup, 24, 10_000, 1.0).drawn(move |sprites, canvas| canvas.view(&camera, |canvas| canvas.draw(sprites)))
}

struct Creature {
    sprite: Sprite,
    age: u32,
}

impl Member for Creature {
    fn sprite(&self) -> &Sprite {
        &self.sprite
    }

    fn update(&mut self, tick: &mut Tick) {
        self.sprite.update(tick);
        self.age += 1;
    }
}

fn with_own_type(setup: &mut Setup) -> Scene {
    let scene = dots(setup, 24, 10_000, 1.0);
    let creatures: Group<Creature> =
        scene.sprites.iter().map(|sprite| Creature { sprite: sprite.clone(), age: 0 }).collect();
    let updated = Rc::new(RefCell::new(creatures));
    let drawn = Rc::clone(&updated);
    Scene { sprites: Group::new(), ..scene }
        .updated(move |_, tick| updated.borrow_mut().update(tick))
        .drawn(move |_, canvas| canvas.draw(&*drawn.borrow()))
}

fn draw_circle(canvas: &mut Canvas, center: Vec2) {
    canvas.circle(center, 4.0, Color::WHITE);
}

fn draw_square(canvas: &mut Canvas, center: Vec2) {
    canvas.rect(Rect::anchored(Anchor::CENTER, center, (8, 8)), Color::WHITE);
}

fn drawn_as_shapes(setup: &mut Setup, draw: fn(&mut Canvas, Vec2)) -> Scene {
    dots(setup, 8, 10_000, 1.0).drawn(move |sprites, canvas| {
        for sprite in sprites {
            draw(canvas, sprite.position);
        }
    })
}

/// 10,000 particles that outlast the run.
fn fountain(setup: &mut Setup) -> Scene {
    let burst = |_: &mut Group, tick: &mut Tick| {
        if tick.number() == 1 {
            for column in 0..100 {
                let position = (column % 10 * 128 + 64, column / 10 * 72 + 36);
                tick.burst(Burst::new(Color::WHITE, 100, 60.0).lasting(20.0), position);
            }
        }
    };
    dots(setup, 8, 0, 1.0).updated(burst).drawn(|_, canvas| canvas.particles())
}

/// A view that drifts to the right.
fn scrolling(setup: &mut Setup, zoom: f64, draw: impl Fn(&mut Canvas) + 'static) -> Scene {
    dots(setup, 8, 0, 1.0).drawn(move |_, canvas| {
        let mut camera = Camera::new(canvas.screen());
        camera.zoom = zoom;
        camera.center = (canvas.screen().center() + Vec2::new(canvas.time() * 240.0, 0.0)) / zoom;
        canvas.view(&camera, &draw);
    })
}

/// A large map of 64 kinds of tile.
fn tiles(setup: &mut Setup, side: u32, zoom: f64) -> Scene {
    let images: Vec<Image> = (0..64).map(|kind| dot(setup, side, Color::rgb(kind * 4, 90, 40))).collect();
    let mut rng = Rng::new(1);
    let mut map = TileMap::new(&images, 500, 500);
    for column in 0..500 {
        for row in 0..500 {
            map.set(column, row, Some(rng.int(0..64) as usize));
        }
    }
    scrolling(setup, zoom, move |canvas| canvas.draw(&map))
}

fn hills(setup: &mut Setup, zoom: f64) -> Scene {
    let side = (720.0 / zoom) as u32;
    let layers = [0.2, 0.5, 0.8].map(|speed| Backdrop::new(dot(setup, side, Color::GREEN), speed));
    scrolling(setup, zoom, move |canvas| {
        for layer in &layers {
            canvas.draw(layer);
        }
    })
}

fn zooming(setup: &mut Setup) -> Scene {
    dots(setup, 16, 5000, 2.0).drawn(|sprites, canvas| {
        let mut camera = Camera::new(canvas.screen());
        camera.zoom = 2.0 + (canvas.time() * 5.0).sin() * 0.4;
        camera.center = canvas.screen().center() / 2.0;
        canvas.view(&camera, |canvas| canvas.draw(sprites));
    })
}

/// No two sprites have the same tint, and none has the same one twice.
fn many_tints(setup: &mut Setup) -> Scene {
    dots(setup, 24, 10_000, 1.0).updated(|sprites, tick| {
        for (number, sprite) in (tick.number() as u32 * 10_000..).zip(sprites) {
            sprite.tint = Color::hex(number);
        }
    })
}

/// Milliseconds a frame, ticks included, with the cost of starting taken off.
fn cost(build: Build, fps: u32) -> f64 {
    let time = |ticks: u32| {
        let args = ["--headless", "--ticks", &ticks.to_string(), "--fps", &fps.to_string()].map(String::from);
        let began = Instant::now();
        App::new("cliffs").size(SCREEN.0, SCREEN.1).args(args).try_run(move |setup| Ok(build(setup))).unwrap();
        began.elapsed().as_secs_f64() * 1000.0
    };
    (time(125) - time(5)) / f64::from(fps * 2)
}

fn main() {
    let plain: Build = |setup| dots(setup, 24, 10_000, 1.0);
    let rows: [(&str, f64, Build, u32, Build); 21] = [
        ("144 Hz, against 60 Hz", 1.2, plain, 144, plain),
        ("zoom 2, against larger art", 1.3, |s| dots(s, 16, 5000, 2.0), 60, |s| dots(s, 32, 5000, 1.0)),
        ("zoom 1.5, against larger art", 1.5, |s| dots(s, 16, 5000, 1.5), 60, |s| dots(s, 24, 5000, 1.0)),
        ("tint, against coloured art", 1.3, |s| dots(s, 24, 10_000, 1.0).each(|dot| dot.tint = Color::RED), 60, plain),
        (
            "opacity, against faded art",
            1.3,
            |s| dots(s, 24, 10_000, 1.0).each(|dot| dot.opacity = 0.5),
            60,
            |s| Scene::crowd(dot(s, 24, Color::WHITE.faded(0.5)), 10_000, 1.0),
        ),
        (
            "sorted by y, against unsorted",
            1.3,
            |s| {
                let scene = dots(s, 24, 10_000, 1.0);
                Scene { sprites: scene.sprites.sorted_by_y(), ..scene }
            },
            60,
            plain,
        ),
        (
            "outlined labels, against images",
            2.0,
            |s| {
                dots(s, 4, 500, 1.0).drawn(|sprites, canvas| {
                    for sprite in sprites {
                        canvas.text("-128", sprite.position, label_style());
                    }
                })
            },
            60,
            |s| Scene::crowd(s.painted((64, 32), |canvas| canvas.text("-128", (2, 2), label_style())), 500, 1.0),
        ),
        (
            "wrapped page, against broken lines",
            1.3,
            |s| page(s, " ", TextStyle::new(24).wrapped(1200)),
            60,
            |s| page(s, "\n", TextStyle::new(24)),
        ),
        (
            "edit one pixel, against no edit",
            2.0,
            |s| {
                ground(s, |image, tick| {
                    let x = tick.number() as u32;
                    tick.edit(image, |pixels| pixels.set(x, 9, Color::RED));
                })
            },
            60,
            |s| ground(s, |_, _| {}),
        ),
        (
            "paint one dot, against no paint",
            1.5,
            |s| {
                ground(s, |image, tick| {
                    let x = tick.number();
                    tick.paint(image, |canvas| canvas.circle((x, 9), 4.0, Color::RED));
                })
            },
            60,
            |s| ground(s, |_, _| {}),
        ),
        (
            "pairs in a crowd, against a grid",
            1.2,
            |s| horde(s, |sprites| sprites.pairs_within().len()),
            60,
            |s| horde(s, pairs_by_grid),
        ),
        ("flipped, against upright", 1.3, |s| dots(s, 24, 10_000, 1.0).each(|dot| dot.flip_x = true), 60, plain),
        ("a small viewport, against none", 1.3, below_a_bar, 60, plain),
        ("a type of the game's, against sprites", 1.2, with_own_type, 60, plain),
        ("circles, against images", 2.0, |s| drawn_as_shapes(s, draw_circle), 60, |s| dots(s, 8, 10_000, 1.0)),
        ("rectangles, against images", 2.0, |s| drawn_as_shapes(s, draw_square), 60, |s| dots(s, 8, 10_000, 1.0)),
        ("particles, against images", 2.0, fountain, 60, |s| dots(s, 8, 10_000, 1.0)),
        ("tiles at zoom 3, against larger art", 1.5, |s| tiles(s, 8, 3.0), 60, |s| tiles(s, 24, 1.0)),
        ("parallax at zoom 4, against larger art", 1.8, |s| hills(s, 4.0), 60, |s| hills(s, 1.0)),
        ("a changing zoom, against a steady one", 1.5, zooming, 60, |s| dots(s, 16, 5000, 2.0)),
        ("a tint for each, against none", 2.5, many_tints, 60, plain),
    ];
    let mut short = Vec::new();
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, most, natural, fps, twin) in rows {
        if !words.is_empty() && !words.iter().any(|word| name.contains(word)) {
            continue;
        }
        let mut runs: Vec<(f64, f64)> = (0..5).map(|_| (cost(natural, fps), cost(twin, 60))).collect();
        runs.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
        let (ms, twin_ms) = runs[2];
        eprintln!("{name:40} {ms:7.2} ms {twin_ms:7.2} ms {:6.2}x (at most {most})", ms / twin_ms);
        if ms / twin_ms > most {
            short.push(format!("{} {:.1}x", name.split(',').next().unwrap(), ms / twin_ms));
        }
    }
    if !short.is_empty() {
        eprintln!("short: {}", short.join(", "));
        std::process::exit(1);
    }
    eprintln!("every target met");
}
