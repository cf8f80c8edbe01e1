//! Bodies among random polygons and ellipses, held to an oracle that knows only which pixels each shape touches.

use pixhop::prelude::*;

use crate::support::seeds;

const SIDE: i32 = 200;
const TICKS: usize = 400;
/// The oracle looks at this many points across each pixel, and along each pixel of an edge.
const SAMPLES: i32 = 4;
const SAMPLES_ALONG_EDGES: f64 = 50.0;
/// A curve may be this far from the true ellipse, and an edge that is sampled this far from where it really goes.
const TOLERANCE: f64 = 0.07;

#[derive(Clone)]
enum Figure {
    /// Its sides may cross.
    Polygon(Vec<Vec2>),
    Line(Vec<Vec2>),
    Ellipse {
        center: Vec2,
        radius: Vec2,
        degrees: f64,
    },
}

impl Figure {
    fn random(rng: &mut Rng) -> Self {
        let center = Vec2::from((rng.int(0..SIDE), rng.int(30..SIDE)));
        let mut corners = Vec::new();
        for _ in 0..rng.int(3..8) {
            corners.push(center + Vec2::from((rng.int(-40..41), rng.int(-30..31))));
        }
        match rng.int(0..6) {
            0 => Self::Line(corners),
            1 | 2 => {
                let radius = Vec2::new(rng.float(2.0..40.0), rng.float(2.0..30.0));
                Self::Ellipse { center, radius, degrees: *rng.pick(&[0.0, 1.0]) * rng.float(0.0..180.0) }
            }
            _ => Self::Polygon(corners),
        }
    }

    fn outline(&self) -> Outline {
        match *self {
            Self::Polygon(ref corners) => Outline::polygon(corners.clone()),
            Self::Line(ref points) => Outline::line(points.clone()),
            Self::Ellipse { center, radius, degrees } => {
                Outline::ellipse(Rect::anchored(Anchor::CENTER, center, radius * 2.0)).turned(degrees, center)
            }
        }
    }

    /// Whether a point is inside it, by a safe margin.
    fn holds(&self, point: Vec2) -> bool {
        match self {
            Self::Line(_) => false,
            Self::Ellipse { center, radius, degrees } => {
                ((point - *center).rotated(-degrees) / (*radius - Vec2::ONE * TOLERANCE)).length() < 1.0
            }
            Self::Polygon(corners) => {
                let mut sides_above = 0;
                for (index, &a) in corners.iter().enumerate() {
                    let b = corners[(index + 1) % corners.len()];
                    if (a.x < point.x) != (b.x < point.x) && a.lerp(b, (point.x - a.x) / (b.x - a.x)).y < point.y {
                        sides_above += 1;
                    }
                }
                sides_above % 2 == 1
            }
        }
    }

    /// Points that lie close together all along its edge.
    fn edge(&self) -> Vec<Vec2> {
        let corners = match self {
            Self::Line(points) => points.clone(),
            Self::Polygon(corners) => [&corners[..], &corners[..1]].concat(),
            Self::Ellipse { center, radius, degrees } => {
                (0..=360).map(|angle| *center + (Vec2::from_angle(angle.into()) * *radius).rotated(*degrees)).collect()
            }
        };
        let mut points = Vec::new();
        for [a, b] in corners.array_windows() {
            let count = (a.distance(*b) * SAMPLES_ALONG_EDGES).ceil().max(1.0);
            points.extend((0..=count as u32).map(|index| a.lerp(*b, f64::from(index) / count)));
        }
        points
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Pixel {
    Empty,
    /// An edge passes through it or along its border.
    Touched,
    /// A line goes through it, away from its border.
    Crossed,
    Filled,
}

/// The pixels of the room. All that are outside it are filled.
struct Oracle(Vec<Pixel>);

impl Oracle {
    fn new(figures: &[Figure]) -> Self {
        let mut oracle = Self(vec![Pixel::Empty; (SIDE * SIDE) as usize]);
        for figure in figures {
            let near = figure.outline().rect().inflated((2, 2));
            for y in near.y as i32..near.bottom() as i32 {
                for x in near.x as i32..near.right() as i32 {
                    for sample in 0..SAMPLES * SAMPLES {
                        let within =
                            (Vec2::from((sample % SAMPLES, sample / SAMPLES)) + (0.51, 0.47)) / f64::from(SAMPLES);
                        if figure.holds(within + (x, y)) {
                            oracle.raise(within + (x, y), Pixel::Filled);
                        }
                    }
                }
            }
            for point in figure.edge() {
                for corner in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
                    oracle.raise(point + Vec2::from(corner) * TOLERANCE, Pixel::Touched);
                }
                let from_the_middle = |length: f64| (length - length.floor() - 0.5).abs();
                if matches!(figure, Figure::Line(_)) && from_the_middle(point.x).max(from_the_middle(point.y)) < 0.4 {
                    oracle.raise(point, Pixel::Crossed);
                }
            }
        }
        oracle
    }

    fn index(x: i32, y: i32) -> Option<usize> {
        let is_inside = (0..SIDE).contains(&x) && (0..SIDE).contains(&y);
        is_inside.then(|| (y * SIDE + x) as usize)
    }

    fn raise(&mut self, point: Vec2, pixel: Pixel) {
        if let Some(index) = Self::index(point.x.floor() as i32, point.y.floor() as i32)
            && pixel > self.0[index]
        {
            self.0[index] = pixel;
        }
    }

    /// Whether any pixel of a rectangle is at least this solid.
    fn has(&self, least: Pixel, rect: Rect) -> bool {
        let is_as_solid = |x, y| Self::index(x, y).is_none_or(|index| self.0[index] >= least);
        (rect.y as i32..rect.bottom() as i32).any(|y| (rect.x as i32..rect.right() as i32).any(|x| is_as_solid(x, y)))
    }
}

fn random_figures(rng: &mut Rng) -> Vec<Figure> {
    (0..rng.int(3..9)).map(|_| Figure::random(rng)).collect()
}

/// How a world is laid out: `way` is -1 for its mirror image.
#[derive(Clone, Copy)]
struct Layout {
    way: f64,
    has_lifts_and_one_ways: bool,
}

const STILL: Layout = Layout { way: 1.0, has_lifts_and_one_ways: false };

impl Layout {
    fn point(self, point: Vec2) -> Vec2 {
        if self.way < 0.0 { Vec2::new(f64::from(SIDE) - point.x, point.y) } else { point }
    }

    fn rect(self, rect: Rect) -> Rect {
        Rect::between(self.point(rect.top_left()), self.point(rect.point(Anchor::BOTTOM_RIGHT)))
    }

    fn world(self, figures: &[Figure], rng: &mut Rng) -> World {
        let mut world = World::new();
        for wall in [(-99, -99, 99, 400), (SIDE, -99, 99, 400), (0, -99, SIDE, 99), (0, SIDE, SIDE, 99)] {
            world.add(Solid::block(wall));
        }
        for figure in figures {
            let is_one_way = self.has_lifts_and_one_ways && rng.chance(0.3);
            let kind = if is_one_way { SolidKind::OneWay } else { SolidKind::Block };
            let mut solid = Solid::new(kind, figure.outline().map(|point| self.point(point)));
            if self.has_lifts_and_one_ways && rng.chance(0.4) {
                let stop = (f64::from(rng.int(-60..61)) * self.way, f64::from(rng.int(-60..61)));
                solid = solid.along(Track::back_and_forth([stop], rng.float(10.0..200.0)));
            }
            world.add(solid);
        }
        world
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mover {
    Platformer,
    TopDown,
    Plain,
}

const MOVERS: [Mover; 3] = [Mover::Platformer, Mover::TopDown, Mover::Plain];

/// Plays with random input, and passes on the body before and after each tick.
fn play(seed: u64, layout: Layout, mover: Mover, mut check: impl FnMut(&World, &Body, &Body)) {
    let mut rng = Rng::new(seed);
    let mut world = layout.world(&random_figures(&mut rng), &mut rng);
    let mut body = Body::new((-50, 0, rng.int(2..20), rng.int(2..24)));
    let speed = rng.float(30.0..400.0);
    let mut platformer = Platformer::new(body.rect(), rng.float(30.0..90.0), 0.35, speed);
    let mut top_down = TopDown::new(body.rect(), speed);
    let mut direction = Vec2::ZERO;
    for tick in 0..TICKS {
        // Starting again now and then takes it to more of the room.
        let mut must_start = tick % 100 == 0 || body.moved().crushed;
        while must_start {
            let rect = Rect::anchored(Anchor::TOP_LEFT, (rng.int(0..SIDE), rng.int(0..SIDE)), body.rect().size());
            body.place(Anchor::TOP_LEFT, layout.rect(rect).top_left());
            must_start = world.is_blocked(body.rect());
        }
        if rng.chance(0.06) {
            direction = Vec2::new(f64::from(rng.int(-1..2)) * layout.way, f64::from(rng.int(-1..2)));
        }
        let mut controls = Controls::default();
        controls.run = direction.x;
        controls.jump_pressed = rng.chance(0.05);
        controls.jump_held = true;
        world.update();
        if mover == Mover::Plain {
            body.velocity = direction * (speed / 60.0).ceil() * 60.0;
        }
        let before = body;
        match mover {
            Mover::Platformer => {
                platformer.body = body;
                platformer.update(&world, controls);
                body = platformer.body;
            }
            Mover::TopDown => {
                top_down.body = body;
                top_down.update(&world, direction);
                body = top_down.body;
            }
            Mover::Plain => {
                world.move_body(&mut body);
            }
        }
        check(&world, &before, &body);
    }
}

#[test]
fn each_pixel_is_blocked_where_a_shape_is_and_nowhere_else() {
    for seed in seeds(12) {
        let mut rng = Rng::new(seed);
        let figures = random_figures(&mut rng);
        let oracle = Oracle::new(&figures);
        let world = STILL.world(&figures, &mut rng);
        for y in 0..SIDE {
            for x in 0..SIDE {
                let pixel = Rect::from((x, y, 1, 1));
                if world.is_blocked(pixel) {
                    assert!(oracle.has(Pixel::Touched, pixel), "seed {seed}: {x}, {y} is empty");
                } else {
                    assert!(!oracle.has(Pixel::Crossed, pixel), "seed {seed}: {x}, {y} is in a shape");
                }
            }
        }
    }
}

#[test]
fn a_body_is_never_inside_a_shape_and_is_never_stopped_by_empty_space() {
    let mut contacts = 0;
    for seed in seeds(40) {
        let oracle = Oracle::new(&random_figures(&mut Rng::new(seed)));
        for mover in MOVERS {
            play(seed, STILL, mover, |_, before, after| {
                let rect = after.rect();
                let moved = after.moved();
                let place = format!("seed {seed}, {mover:?}, from {:?} to {rect:?}", before.rect());
                assert!(!moved.crushed && !oracle.has(Pixel::Crossed, rect), "{place}: it is inside");

                // It meets a wall somewhere on its way, since it goes across first and then up or down.
                let way = before.rect().union(rect).inflated((0, 4));
                let contacts_claimed = [
                    (moved.on_ground, Rect::new(rect.x, rect.bottom(), rect.w, 1.0)),
                    (moved.hit_ceiling, Rect::new(way.x, way.y - 1.0, way.w, way.h - rect.h + 1.0)),
                    (moved.hit_left || moved.hit_right, way.inflated((2, 0))),
                ];
                for (is_claimed, there) in contacts_claimed {
                    assert!(!is_claimed || oracle.has(Pixel::Touched, there), "{place}: nothing is at {there:?}");
                    contacts += u32::from(is_claimed);
                }

                let unhindered = before.rect().moved(before.velocity / 60.0);
                if mover == Mover::Plain
                    && !oracle.has(Pixel::Touched, before.rect().union(unhindered).inflated((0, 6)))
                {
                    assert_eq!(rect, unhindered, "{place}");
                }
            });
        }
    }
    assert!(contacts > 10_000, "the rooms are too empty: {contacts} contacts");
}

#[test]
fn from_above_a_walker_who_holds_one_way_gets_on_or_comes_to_rest() {
    for seed in seeds(1000) {
        let mut rng = Rng::new(seed);
        let world = STILL.world(&random_figures(&mut rng), &mut rng);
        let hero = TopDown::new((rng.int(0..SIDE), rng.int(0..SIDE), 12, 14), rng.float(60.0..200.0));
        if world.is_blocked(hero.body.rect()) {
            continue;
        }
        let keys = Vec2::from((rng.int(-1..2), rng.int(-1..2)));
        let stick = Vec2::from_angle(rng.float(0.0..360.0));
        for (direction, acceleration_time) in [(keys, 0.0), (keys, 0.2), (stick, 0.0), (stick, 0.2)] {
            let mut hero = hero;
            hero.acceleration_time = acceleration_time;
            let mut places = Vec::new();
            for _ in 0..TICKS {
                hero.update(&world, direction);
                places.push(hero.body.rect());
            }
            places.dedup();
            let (last, earlier) = places.split_last().unwrap();
            assert!(!earlier.contains(last), "seed {seed}: going {direction:?}, it has come back to {last:?}");
        }
    }
}

#[test]
fn a_mirrored_world_gives_a_mirrored_run() {
    // In the first, a rider is held back on a round lift. In the second, a ceiling slopes by just 1 in 16.
    let rare_seeds = [140, 176];
    for seed in seeds(40).chain(rare_seeds) {
        for mover in MOVERS {
            for has_lifts_and_one_ways in [false, true] {
                let run = |way| {
                    let layout = Layout { way, has_lifts_and_one_ways };
                    let mut boxes = Vec::new();
                    play(seed, layout, mover, |_, _, body| boxes.push(layout.rect(body.rect())));
                    boxes
                };
                let differs = run(1.0).iter().zip(run(-1.0)).position(|(&original, mirrored)| original != mirrored);
                assert_eq!(differs, None, "seed {seed}, {mover:?}, lifts: {has_lifts_and_one_ways}");
            }
        }
    }
}

#[test]
fn a_shape_that_moves_never_holds_a_body_inside_it_without_crushing_it() {
    let mut rides = 0;
    for seed in seeds(60) {
        for mover in MOVERS {
            play(seed, Layout { has_lifts_and_one_ways: true, ..STILL }, mover, |world, before, after| {
                let place = format!("seed {seed}, {mover:?}, from {:?} to {:?}", before.rect(), after.rect());
                assert!(after.moved().crushed || !world.is_blocked(after.rect()), "{place}");
                rides +=
                    u32::from(after.ground().is_some() && after.velocity.x == 0.0 && after.rect() != before.rect());
            });
        }
    }
    assert!(rides > 300, "the rooms are too still: {rides} rides");
}
