use pixhop::prelude::*;

use crate::support::seeds;

/// The least that makes a game of an endless level.
#[derive(Clone)]
struct Journey {
    world: World,
    level: Endless,
    hero: Platformer,
    score: u32,
    is_lost: bool,
}

impl Journey {
    fn new(rng: Rng, is_upward: bool, jump_height: f64, margin: f64) -> Self {
        let (hero, first) =
            (Platformer::new((20, 280, 12, 20), jump_height, 0.4, 160.0), Rect::from((0, 300, 320, 64)));
        let mut level = if is_upward {
            Endless::upward(rng, &hero, first, 6.0, 30.0..60.0)
        } else {
            Endless::rightward(rng, &hero, first, 16.0, 200.0)
        };
        (level.margin, level.ramp) = (margin, 3.0);
        Self { world: World::new(), level, hero, score: 0, is_lost: false }
    }
}

impl Game for Journey {
    fn update(&mut self, tick: &mut Tick) {
        let rect = self.hero.body.rect();
        self.level.update(&mut self.world, Rect::anchored(Anchor::CENTER, rect.center(), (300, 500)));
        self.world.update();
        self.hero.update(&self.world, tick.input);
        self.score = self.score.max(self.level.step_on(&self.hero.body).map_or(0, |piece| piece.number));
        let is_spiked = self.level.pieces().any(|piece| piece.kind == PieceKind::Spikes && piece.rect.overlaps(rect));
        self.is_lost |= is_spiked || self.level.pieces().all(|piece| piece.rect.y < rect.y - 30.0);
    }

    fn draw(&self, _: &mut Canvas) {}

    fn status(&self) -> Status {
        Status::new(if self.is_lost { State::Lost } else { State::Playing }).score(self.score)
    }
}

impl Solvable for Journey {
    fn moves(&self) -> Vec<&str> {
        self.hero.moves(&self.world)
    }

    fn key(&self, key: &mut StateKey) {
        key.add_platformer(&self.hero, &self.world);
    }

    fn estimate(&self) -> f64 {
        let next = self.level.pieces().find(|piece| piece.number > self.score);
        next.map_or(0.0, |piece| piece.rect.point(Anchor::TOP).distance(self.hero.body.rect().center()) / 2.0)
            - f64::from(self.score) * 200.0
    }
}

fn verdicts(is_upward: bool, jump_height: f64, margin: f64, seeds: std::ops::Range<u64>) -> Vec<Verdict> {
    let build = |setup: &mut Setup| Ok(Journey::new(setup.rng(), is_upward, jump_height, margin));
    Solver::new().winning_score(20).solve_seeds(&App::new("Journey"), seeds, build).unwrap()
}

#[test]
fn levels_adapt_to_the_jump_and_can_be_finished() {
    for (is_upward, jump_height) in [(true, 25.0), (true, 120.0), (false, 14.0), (false, 90.0)] {
        assert!(
            verdicts(is_upward, jump_height, 0.85, seeds(4)).iter().all(|&verdict| verdict == Verdict::Solved),
            "{is_upward}, {jump_height}"
        );
    }
}

#[test]
fn a_generator_that_asks_too_much_is_caught() {
    assert_eq!(verdicts(true, 50.0, 2.0, 0..2), [Verdict::NoRoute; 2]);
}

#[test]
fn pieces_never_overlap_and_steps_grow() {
    for seed in seeds(10) {
        let (is_upward, mut all) = (seed % 2 == 0, Vec::<Piece>::new());
        let Journey { mut level, mut world, .. } = Journey::new(Rng::new(seed), is_upward, 80.0, 0.85);
        level.ramp = 40.0;
        for step in 0..300 {
            level.update(
                &mut world,
                Rect::from((0, 0, 320, 400)).moved(if is_upward { (0, -60 * step) } else { (60 * step, 0) }),
            );
            let known = all.len() as u32;
            all.extend(level.pieces().filter(|piece| piece.number >= known));
            assert!(level.pieces().count() < 40);
        }
        assert!(
            all.iter().all(|a| all.iter().all(|b| a.number == b.number || !a.rect.overlaps(b.rect))),
            "seed {seed}"
        );
        assert!(!is_upward || all[0].rect.y - all[20].rect.y < all[250].rect.y - all[270].rect.y, "seed {seed}");
    }
}
