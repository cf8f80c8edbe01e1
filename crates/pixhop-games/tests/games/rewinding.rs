//! Every built-in game can be rewound.

use pixhop::prelude::*;
use pixhop::tooling::Windowless;
use pixhop_games::{Look, NAMES};

#[test]
fn going_back_shows_each_game_as_it_was() {
    const KEYS: [Key; 5] = [Key::Left, Key::Right, Key::Space, Key::Down, Key::Return];
    for name in NAMES {
        let build = move |setup: &mut Setup| pixhop_games::start(setup, name, Look::Own);
        let mut game = Windowless::start(&pixhop_games::app(name).on_title(), build).unwrap();
        let mut rng = Rng::new(1);
        let mut seen = Vec::new();
        for _ in 0..6 {
            for _ in 0..8 {
                game.key(*rng.pick(&KEYS), rng.chance(0.6));
                game.advance(rng.int(1..20) as u64).unwrap();
            }
            seen.push((game.run().ticks(), game.run().status(), game.run().screenshot()));
        }
        for index in [2, 0, 5, 4, 1, 3] {
            let (tick, status, picture) = &seen[index];
            game.seek(*tick).unwrap();
            assert_eq!(game.run().status(), *status, "{name}");
            assert!(game.run().screenshot() == *picture, "{name} on tick {tick}");
        }
    }
}
