//! Pull up every carrot. The garden is a Tiled map, whose layers are `grass`, `solid` and `carrots`.

use pixhop::prelude::*;

/// These get a button on a phone, and their keys can be changed.
const ACTIONS: &[&str] = &["left", "right", "up", "down", "confirm", "pause"];

/// The hero walks this many pixels a second.
const SPEED: f64 = 140.0;
/// Only the hero's feet bump into things. This is their width and height.
const FEET_SIZE: (u32, u32) = (20, 14);
/// The camera takes this many seconds to close half of its gap to the hero.
const CAMERA_LAG: f64 = 0.1;

// The rows of the hero's sheet face down, up, left and right.
const HERO_CELL: (u32, u32) = (32, 36);
const ROWS: [usize; 4] = [0, 1, 2, 3];
const CELLS_PER_ROW: usize = 3;
/// A walk shows these columns: stand, one step, stand, and the other step.
const WALK: [usize; 4] = [0, 1, 0, 2];
/// The hero shows a new frame after walking this many pixels.
const STRIDE: f64 = 16.0;

/// To the level checker, pulling a carrot is worth walking this many pixels.
const CARROT_WORTH: f64 = 1000.0;

/// `Clone` lets the level checker try many futures.
#[derive(Clone)]
struct MyGame {
    menu: PauseMenu,
    level: Level,
    /// What is in the way: the map's `solid` layer.
    world: World,
    hero: TopDown,
    walks: Walks,
    carrots: Group,
    camera: Camera,
    pop: Sound,
    seconds: f64,
    best: Option<f64>,
}

fn walk_clip(setup: &mut Setup, cells: &[Image], row: usize) -> Clip {
    let frames = WALK.map(|column| cells[row * CELLS_PER_ROW + column]);
    setup.clip(&frames, STRIDE).by_distance()
}

impl MyGame {
    fn new(setup: &mut Setup) -> Result<Self> {
        let level = setup.level("garden.tmx")?;
        let feet = Rect::anchored(Anchor::BOTTOM, level.object("player")?.position(), FEET_SIZE);
        let mut camera = Camera::new(setup.screen());
        camera.bounds = Some(level.rect());
        camera.lag = CAMERA_LAG;
        camera.jump_to(feet);
        let cells = setup.frames("walker.png", HERO_CELL)?;
        Ok(Self {
            menu: PauseMenu::new(setup).with_actions(ACTIONS),
            world: level.world()?,
            hero: TopDown::new(feet, SPEED),
            walks: Walks::new(ROWS.map(|row| walk_clip(setup, &cells, row))),
            carrots: level.layer("carrots")?.objects().iter().filter_map(Object::sprite).collect(),
            level,
            camera,
            pop: setup.synth(&[Synth::slide(Wave::Sine, 300.0, 900.0, 0.12)]),
            seconds: 0.0,
            best: setup.saved("best"),
        })
    }
}

impl Game for MyGame {
    fn update(&mut self, tick: &mut Tick) {
        tick.show_touch_buttons(ACTIONS);
        if self.menu.update(tick) {
            return;
        }
        if self.carrots.is_empty() {
            let best = self.best.unwrap_or(self.seconds).min(self.seconds);
            self.best = Some(best);
            tick.save_lowest("best", best);
            if tick.input.pressed("confirm") {
                tick.restart();
            }
            return;
        }
        self.seconds += tick.dt();
        self.hero.update(&self.world, tick.input.direction());
        self.camera.follow(self.hero.body.rect());
        for carrot in self.carrots.kill_overlapping(self.hero.body.rect()) {
            tick.play(self.pop);
            tick.burst(Burst::new(Color::ORANGE, 12, 120.0), carrot.position);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        // Inside `view`, positions are those of the map. Outside it, they are those of the screen.
        canvas.view(&self.camera, |canvas| {
            for layer in self.level.scenery() {
                canvas.draw(layer);
            }
            canvas.draw(&self.carrots);
            canvas.draw(&self.walks.sprite(&self.hero, canvas.time()));
            canvas.particles();
            // Press F3 to see this.
            canvas.inspect(&self.world);
        });
        let style = TextStyle::new(24).outlined(Color::BLACK);
        canvas.text(format!("Carrots left {}   {:.0} s", self.carrots.len(), self.seconds), (12, 8), style);
        if self.carrots.is_empty()
            && let Some(best) = self.best
        {
            let button = canvas.input().hint("{confirm}");
            let words = format!("All done in {:.1} s!\nBest {best:.1} s\n\nPress {button}", self.seconds);
            canvas.text(words, (320, 120), style.anchored(Anchor::CENTER));
        }
        canvas.draw(&self.menu);
    }

    fn status(&self) -> Status {
        let state = if self.carrots.is_empty() { State::Won } else { State::Playing };
        Status::new(state).player(self.hero.body.rect()).number("carrots", self.carrots.len())
    }

    /// This makes the rewind in F3's overlay quick.
    fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(self.clone()))
    }
}

/// Tells the level checker what to try, and which states count as the same.
impl Solvable for MyGame {
    fn moves(&self) -> Vec<&str> {
        self.hero.moves()
    }

    fn key(&self, key: &mut StateKey) {
        key.add_top_down(&self.hero, &self.world);
        for id in self.carrots.ids() {
            key.add(id);
        }
    }

    /// Lower is tried first: fewer carrots, and then nearer to one.
    fn estimate(&self) -> f64 {
        let hero = self.hero.body.rect().center();
        let distances = self.carrots.iter().map(|carrot| carrot.position.distance(hero));
        let nearest = distances.reduce(f64::min).unwrap_or(0.0);
        self.carrots.len() as f64 * CARROT_WORTH + nearest
    }
}

fn app() -> App {
    App::new("{{title}}").size(640, 360)
}

fn main() {
    app().run(MyGame::new);
}

#[test]
fn the_recorded_run_wins() -> Result<()> {
    let run = app().replay("tests/play.replay", MyGame::new)?;
    assert_eq!(run.status().state, State::Won);
    Ok(())
}

#[test]
fn every_carrot_can_be_reached() -> Result<()> {
    Solver::new().solve(&app(), MyGame::new)?.assert_solved();
    Ok(())
}
