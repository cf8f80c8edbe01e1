//! Pull up every carrot. The garden is a Tiled map, whose layers are `grass`, `solid` and `carrots`.

use pixhop::prelude::*;

/// `Clone` lets the level checker try many futures.
#[derive(Clone)]
struct MyGame {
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

impl MyGame {
    fn new(setup: &mut Setup) -> Result<Self> {
        let level = setup.level("garden.tmx")?;
        let feet = Rect::anchored(Anchor::BOTTOM, level.object("player")?.position(), (20, 14));
        let mut camera = Camera::new(setup.screen());
        camera.bounds = Some(level.rect());
        camera.lag = 0.1;
        camera.jump_to(feet);
        // The rows of the sheet face down, up, left and right. Each stands, takes one step, and takes the other.
        let frames = setup.frames("walker.png", (32, 36))?;
        let walk = |row: usize| [0, 1, 0, 2].map(|column| frames[row * 3 + column]);
        Ok(Self {
            world: level.world()?,
            hero: TopDown::new(feet, 140.0),
            walks: Walks::new([0, 1, 2, 3].map(|row| setup.clip(&walk(row), 16.0).by_distance())),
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
        if self.carrots.is_empty() {
            let best = self.best.unwrap_or(self.seconds).min(self.seconds);
            self.best = Some(best);
            tick.save("best", best);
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
            self.level.scenery().for_each(|layer| canvas.draw(layer));
            canvas.draw(&self.carrots);
            canvas.draw(&self.walks.sprite(&self.hero, canvas.time()));
            canvas.particles();
            // Press F3 to see this.
            canvas.inspect(&self.world);
        });
        let style = TextStyle::new(24).outlined(Color::BLACK);
        canvas.text(format!("Carrots left {}   {:.0} s", self.carrots.len(), self.seconds), (12, 8), style);
        if let Some(best) = self.best.filter(|_| self.carrots.is_empty()) {
            let words = format!("All done in {:.1} s!\nBest {best:.1} s\n\nPress Return", self.seconds);
            canvas.text(words, (320, 120), style.anchored(Anchor::CENTER));
        }
    }

    fn status(&self) -> Status {
        let state = if self.carrots.is_empty() { State::Won } else { State::Playing };
        Status::new(state).player(self.hero.body.rect()).number("carrots", self.carrots.len())
    }
}

/// Tells the level checker what to try, and which states count as the same.
impl Solvable for MyGame {
    fn moves(&self) -> Vec<&str> {
        self.hero.moves()
    }

    fn key(&self, key: &mut StateKey) {
        key.add_top_down(&self.hero, &self.world);
        self.carrots.ids().for_each(|id| key.add(id));
    }

    /// Lower is tried first: fewer carrots, and then nearer to one.
    fn estimate(&self) -> f64 {
        let distances = self.carrots.iter().map(|carrot| carrot.position.distance(self.hero.body.rect().center()));
        self.carrots.len() as f64 * 1000.0 + distances.reduce(f64::min).unwrap_or(0.0)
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
