//! Hold out until dawn against ever more slimes. The rabbit throws carrots by itself, and gems make it throw faster.

use pixhop::prelude::*;

/// These get a button on a phone, and their keys can be changed.
const ACTIONS: &[&str] = &["left", "right", "up", "down", "dash", "confirm", "pause"];

// Lengths are in pixels, speeds in pixels a second, and times in seconds.
const FEET_SIZE: (u32, u32) = (18, 12);
const SPEED: f64 = 130.0;
const DASH_SPEED: f64 = 420.0;
const DASH_TIME: f64 = 0.2;
const DASH_REST: f64 = 1.0;
const HEARTS: u32 = 5;
const KNOCK_SPEED: f64 = 240.0;
const KNOCK_TIME: f64 = 0.15;
const SAFE_TIME: f64 = 1.2;

const SLIME_SIZE: (u32, u32) = (14, 10);
const SLIME_SPEED: f64 = 55.0;
/// Slimes keep this far apart.
const ELBOW_ROOM: f64 = 18.0;
/// Slimes appear at least this far from the hero.
const OUT_OF_SIGHT: f64 = 420.0;
const TOUGH_SKIN: [(Color, Color); 1] = [(Color::hex(0x9650d2), Color::hex(0xec5744))];
const FLASH_TIME: f64 = 0.1;
const WAVE_TIME: f64 = 6.0;
const WAVES: u32 = 10;

const DART_SPEED: f64 = 380.0;
const DART_RANGE: f64 = 220.0;
/// The rabbit throws this many darts a second at first, and this many more for each gem.
const FIRST_RATE: f64 = 3.0;
const RATE_A_GEM: f64 = 0.25;
/// A gem that is this near flies to the hero.
const MAGNET: f64 = 110.0;

const NIGHT: Color = Color::hex(0x303060);
const LANTERN: Color = Color::hex(0xfff0c0);

// The rows of the hero's sheet face down, up, left and right. A walk shows these of each row's three columns.
const HERO_CELL: (u32, u32) = (32, 36);
const WALK: [usize; 4] = [0, 1, 0, 2];
const STRIDE: f64 = 16.0;
// These are the cells of the horde's sheet.
const HORDE_CELL: (u32, u32) = (24, 24);
const HOP_CELLS: [usize; 2] = [0, 1];
const DART_CELL: usize = 2;
const GEM_CELL: usize = 3;
const SPARK_CELL: usize = 4;

#[derive(Clone, Copy)]
enum Step {
    Wave { count: u32, health: u32 },
    Dawn,
}

#[derive(Clone)]
struct MyGame {
    menu: PauseMenu,
    rooms: Rooms,
    hero: TopDown,
    walks: Walks,
    /// It leads every slime round the hedges to the hero.
    flow: Flow,
    slimes: Group<Actor>,
    darts: Group,
    gems: Group,
    trees: Group,
    night: Script<Step>,
    sky: Tween<Color>,
    scenes: Scenes<State>,
    rng: Rng,
    health: Health,
    score: u32,
    /// A dart is thrown whenever this reaches 1.
    charge: f64,
    rest: Timer,
    cells: Vec<Image>,
    hop: Clip,
    tough: Palette,
    pop: Sound,
}

fn night() -> Script<Step> {
    let mut script = Script::new();
    for wave in 1..=WAVES {
        script = script.then(Step::Wave { count: 4 * wave * wave, health: 1 });
        script = script.then(Step::Wave { count: wave * wave / 2, health: 4 }).wait(WAVE_TIME);
    }
    script.then(Step::Dawn)
}

impl MyGame {
    fn new(setup: &mut Setup) -> Result<Self> {
        let mut rooms = Rooms::new(setup, "field.tmx")?;
        let feet = Rect::anchored(Anchor::BOTTOM, rooms.object("player")?.position(), FEET_SIZE);
        let walker = setup.frames("walker.png", HERO_CELL)?;
        let mut walk = |row: usize| setup.clip(&WALK.map(|column| walker[row * 3 + column]), STRIDE).by_distance();
        let walks = Walks::new([walk(0), walk(1), walk(2), walk(3)]);
        let tree = Sprite::new(setup.image("tree.png")?).anchored(Anchor::BOTTOM);
        let mut trees = Group::new();
        for object in rooms.claim("tree") {
            trees.add(tree.clone().at(object.rect().point(Anchor::BOTTOM)));
        }
        let cells = setup.frames("horde.png", HORDE_CELL)?;
        Ok(Self {
            menu: PauseMenu::new(setup).with_actions(ACTIONS),
            flow: Flow::new(&Paths::new(&rooms.world, rooms.current().rect(), SLIME_SIZE)),
            rooms,
            hero: TopDown::new(feet, SPEED),
            walks,
            slimes: Group::new(),
            darts: Group::new(),
            gems: Group::new(),
            trees,
            night: night(),
            sky: Tween::between(NIGHT, Color::WHITE, f64::from(WAVES) * WAVE_TIME, Ease::CubicIn),
            scenes: Scenes::new(State::Playing),
            rng: setup.rng(),
            health: Health::new(HEARTS, SAFE_TIME),
            score: 0,
            charge: 0.0,
            rest: Timer::new(DASH_REST).finished(),
            hop: setup.clip(&HOP_CELLS.map(|cell| cells[cell]), 0.2),
            cells,
            tough: setup.palette(&TOUGH_SKIN),
            pop: setup.synth(&[Synth::slide(Wave::Sine, 700.0, 200.0, 0.08).volume(0.1)]),
        })
    }

    fn place(&self) -> Vec2 {
        self.hero.body.rect().center()
    }

    fn add_wave(&mut self, count: u32, health: u32) {
        for _ in 0..count {
            let place = self.rng.point_in(self.rooms.current().rect());
            let mut slime = Actor::new(Sprite::new(self.hop).at(place).animated(self.rng.float(0.0..1.0)), SLIME_SIZE);
            slime.health = Health::new(health, FLASH_TIME);
            slime.sprite.palette = if health > 1 { Some(self.tough) } else { None };
            if place.distance(self.place()) > OUT_OF_SIGHT && !self.rooms.world.is_blocked(slime.body.rect()) {
                self.slimes.add(slime);
            }
        }
    }

    fn move_slimes(&mut self, tick: &mut Tick) {
        let hero = self.hero.body.rect();
        self.flow.aim_at(hero.center());
        self.slimes.chase(&self.rooms.world, &self.flow, SLIME_SPEED, ELBOW_ROOM);
        for slime in &self.slimes {
            if slime.body.rect().overlaps(hero) && !self.hero.is_dashing() && self.health.hurt(1) {
                let away = (hero.center() - slime.body.rect().center()).normalized();
                self.hero.knock_back(away * KNOCK_SPEED, KNOCK_TIME);
                tick.freeze(KNOCK_TIME);
            }
        }
    }

    fn throw_darts(&mut self, tick: &mut Tick) {
        let from = self.place();
        self.charge = (self.charge + (FIRST_RATE + f64::from(self.score) * RATE_A_GEM) * tick.dt()).min(1.0);
        if self.charge == 1.0
            && let Some(nearest) = self.slimes.nearest(from)
        {
            let to = self.slimes[nearest].body.rect().center();
            if from.distance(to) < DART_RANGE && self.rooms.world.can_see(from, to) {
                self.charge = 0.0;
                let way = (to - from).normalized();
                self.darts
                    .add(Sprite::new(self.cells[DART_CELL]).at(from).moving(way * DART_SPEED).rotated(way.angle()));
            }
        }
        self.darts.update(tick);
        self.darts.kill_if(|dart| {
            dart.position.distance(from) > OUT_OF_SIGHT || !self.rooms.world.can_see(from, dart.position)
        });
        self.darts.kill_hitting(&mut self.slimes, |_, slime| {
            slime.health.hurt(1);
        });
        let sparks = Burst::new(Color::PINK, 5, 90.0).showing(self.cells[SPARK_CELL]).scaling(0.7, 0.0);
        for slime in self.slimes.kill_if(|slime| slime.health.is_dead()) {
            self.gems.add(Sprite::new(self.cells[GEM_CELL]).scaled(0.6).at(slime.body.rect().center()));
            tick.burst(sparks, slime.body.rect().center());
            tick.play(self.pop);
        }
    }

    fn gather_gems(&mut self, tick: &mut Tick) {
        let hero = self.place();
        for gem in &mut self.gems {
            if gem.position.distance(hero) < MAGNET {
                gem.position = gem.position.toward(hero, DART_SPEED * tick.dt());
            }
        }
        self.score += self.gems.kill_overlapping(self.hero.body.rect()).len() as u32;
    }
}

impl Game for MyGame {
    fn update(&mut self, tick: &mut Tick) {
        tick.show_touch_buttons(ACTIONS);
        if self.menu.update(tick) {
            return;
        }
        self.scenes.update();
        self.rooms.update(tick, self.hero.body.rect());
        if *self.scenes.current() != State::Playing && tick.input.pressed("confirm") {
            tick.restart();
        }
        if *self.scenes.current() != State::Playing || self.scenes.is_leaving() {
            return;
        }
        self.sky.update();
        self.health.update();
        self.rest.update();
        if tick.input.pressed("dash") && self.rest.is_finished() && tick.input.direction() != Vec2::ZERO {
            self.rest.restart();
            self.hero.dash(tick.input.direction() * DASH_SPEED, DASH_TIME);
        }
        self.hero.update(&self.rooms.world, tick.input.direction());
        for step in self.night.update() {
            match step {
                Step::Wave { count, health } => self.add_wave(count, health),
                Step::Dawn => self.scenes.change_to(State::Won, Transition::Fade(Color::WHITE), 1.5),
            }
        }
        self.move_slimes(tick);
        self.throw_darts(tick);
        self.gather_gems(tick);
        tick.save_highest("best", self.score);
        if self.health.is_dead() {
            self.scenes.change_to(State::Lost, Transition::Wipe(Anchor::LEFT), 1.0);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let mut hero = self.walks.sprite(&self.hero, canvas.time());
        hero.flash = Color::RED.faded(self.health.safety());
        // The outline keeps the hero easy to find in a crowd, and shows when the dash is ready.
        hero.outline = if self.rest.is_finished() { Color::WHITE } else { Color::TRANSPARENT };
        let mut lights = vec![Light::new(self.place(), 260.0, LANTERN)];
        for dart in &self.darts {
            lights.push(Light::new(dart.position, 50.0, Color::ORANGE));
        }
        self.rooms.draw_with(canvas, |canvas| {
            canvas.draw(&self.gems);
            canvas.sorted_by_y(&[&self.trees, &self.slimes, &hero]);
            canvas.darken(self.sky.value(), &lights, &self.rooms.world);
            canvas.draw(&self.darts);
            canvas.particles();
        });
        let style = TextStyle::new(24).outlined(Color::BLACK);
        canvas.text(format!("{}   Gems {}", "♥".repeat(self.health.left() as usize), self.score), (12, 8), style);
        let hint = match self.scenes.current() {
            State::Won => "Dawn at last! Press {confirm}",
            State::Lost => "Game over. Press {confirm}",
            _ => "{dash} dash",
        };
        canvas.text(canvas.input().hint(hint), canvas.screen().point(Anchor::BOTTOM), style.anchored(Anchor::BOTTOM));
        canvas.draw(&self.scenes);
        canvas.draw(&self.menu);
    }

    fn status(&self) -> Status {
        let status = Status::new(*self.scenes.current()).score(self.score).player(self.hero.body.rect());
        status.number("slimes", self.slimes.len()).number("hearts", self.health.left())
    }

    /// This makes the rewind in F3's overlay quick.
    fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(self.clone()))
    }
}

/// It is drawn at the window's own resolution, and a wide or tall window shows more of the field.
fn app() -> App {
    App::new("{{title}}").size(640, 360).sharp().grow_to(800, 640).action("dash", &[Key::Space, Key::PadSouth])
}

fn main() {
    app().run(MyGame::new);
}

#[test]
fn the_recorded_run_holds_out_until_dawn() -> Result<()> {
    let run = app().replay("tests/play.replay", MyGame::new)?;
    assert_eq!(run.status().state, State::Won);
    Ok(())
}
