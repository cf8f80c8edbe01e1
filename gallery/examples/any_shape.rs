//! Solids of any shape: run over a hill, slide down a cliff, ride a ball and mind the spike.

use pixhop::prelude::*;

const START: (i32, i32) = (30, 240);
const HERO_SIZE: (i32, i32) = (14, 20);
const JUMP_HEIGHT: f64 = 70.0;
const JUMP_TIME: f64 = 0.38;
const RUN_SPEED: f64 = 150.0;
const BALL_SPEED: f64 = 30.0;
const GROUND: [(i32, i32); 9] =
    [(0, 240), (70, 240), (130, 205), (180, 190), (215, 150), (240, 240), (480, 240), (480, 270), (0, 270)];

struct Hills {
    world: World,
    hero: Platformer,
    spike: Outline,
}

impl Hills {
    fn new() -> Self {
        let mut world = World::new();
        world.add(Solid::new(SolidKind::Block, Outline::polygon(GROUND)));
        world.add(Solid::new(SolidKind::Block, Outline::capsule((40, 110, 100, 24)).turned(-25.0, (90, 122))));
        world.add(Solid::new(SolidKind::OneWay, Outline::line([(370, 140), (420, 115), (470, 115)])));
        let ball = Solid::new(SolidKind::Block, Outline::ellipse((265, 170, 80, 40)));
        world.add(ball.along(Track::back_and_forth([(0, -70)], BALL_SPEED)));
        let hero = Platformer::new(Rect::anchored(Anchor::BOTTOM, START, HERO_SIZE), JUMP_HEIGHT, JUMP_TIME, RUN_SPEED);
        Self { world, hero, spike: Outline::polygon([(380, 240), (400, 205), (420, 240)]) }
    }
}

impl Game for Hills {
    fn update(&mut self, tick: &mut Tick) {
        self.world.update();
        self.hero.update(&self.world, tick.input);
        self.hero.body.keep_in(tick.screen());
        if self.spike.overlaps(self.hero.body.rect()) {
            self.hero.body.place(Anchor::BOTTOM, START);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::SKY);
        for (_, solid) in self.world.solids_in(canvas.screen()) {
            let outline = solid.outline();
            if !outline.is_line() {
                canvas.polygon(outline.points(), Color::hex(0x6bb34f));
            }
            canvas.outline(&outline, 2.0, Color::hex(0x4a2c3d));
        }
        canvas.polygon(self.spike.points(), Color::RED);
        canvas.rect(self.hero.body.rect(), Color::WHITE);
    }
}

fn main() {
    App::new("Any shape").size(480, 270).run(|_| Ok(Hills::new()));
}
