//! The solver follows what a game asks for on its tick, or says that it could not.

use pixhop::prelude::*;

use crate::support::Fixtures;

const DOOR: i32 = 20;

/// A walk along a line, from 0 to the door. Each test adds a rule. The key leaves out all but the place.
#[derive(Clone)]
struct Corridor {
    x: i32,
    level: u32,
    state: State,
    deaths: u32,
    image: Image,
    rule: fn(&mut Corridor, &mut Tick),
}

impl Corridor {
    fn new(setup: &mut Setup, rule: fn(&mut Corridor, &mut Tick)) -> Self {
        let level = setup.setting("level").or(setup.saved("level")).unwrap_or(1);
        let image = setup.add_image(&Pixels::new(8, 8, Color::BROWN));
        Self { x: 0, level, state: State::Playing, deaths: 0, image, rule }
    }

    fn win_if(&mut self, has_won: bool) {
        if has_won {
            self.state = State::Won;
        }
    }
}

impl Game for Corridor {
    fn update(&mut self, tick: &mut Tick) {
        self.x = (self.x + tick.input.axis("left", "right") as i32).clamp(0, DOOR);
        (self.rule)(self, tick);
    }

    fn draw(&self, _: &mut Canvas) {}

    fn status(&self) -> Status {
        Status::new(self.state).level(self.level).deaths(self.deaths).player((self.x, 0, 1, 1))
    }
}

impl Solvable for Corridor {
    fn moves(&self) -> Vec<&str> {
        vec!["right", "right jump", "left"]
    }

    fn key(&self, key: &mut StateKey) {
        key.add(self.x);
    }
}

/// Searches, and plays any proof as a replay.
fn solve_built(build: impl Fn(&mut Setup) -> Result<Corridor> + Clone + 'static) -> Report {
    let files = Fixtures::new();
    let report = Solver::new().budget(20_000).solve(&files.app(), build.clone()).unwrap();
    if let Some(proof) = &report.proof {
        files.write("proof", proof);
        assert_eq!(files.app().replay(files.path("proof"), build).unwrap().status().state, State::Won);
    }
    report
}

fn solve(rule: fn(&mut Corridor, &mut Tick)) -> Report {
    solve_built(move |setup| Ok(Corridor::new(setup, rule)))
}

#[track_caller]
fn assert_undecided(report: Report, note: &str) {
    assert_eq!(report.verdict, Verdict::Undecided);
    assert!(report.notes[0].contains(note), "{:?}", report.notes);
}

#[test]
fn levels_that_follow_by_a_setting_and_a_restart_are_all_played() {
    let report = solve(|game, tick| {
        game.win_if(game.level == 3 && game.x == DOOR);
        if game.level < 3 && game.x == DOOR {
            tick.change_setting("level", game.level + 1);
            tick.restart();
        }
    });
    assert_eq!((report.verdict, report.ticks), (Verdict::Solved, 3 * DOOR as u64));
}

#[test]
fn a_value_that_is_saved_long_before_the_restart_counts() {
    let report = solve(|game, tick| {
        game.win_if(game.level == 2);
        if game.x == DOOR {
            tick.save("level", 2);
        } else if game.x == 0 && tick.input.held("left") {
            tick.restart();
        }
    });
    report.assert_solved();
}

/// Spikes in the middle, which must be jumped.
fn spikes(game: &mut Corridor, tick: &mut Tick) {
    game.win_if(game.x == DOOR);
    if game.x == DOOR / 2 && !tick.input.held("jump") {
        tick.restart();
    }
}

fn spikes_that_cannot_be_jumped(game: &mut Corridor, tick: &mut Tick) {
    game.win_if(game.x == DOOR);
    if game.x == DOOR / 2 {
        tick.restart();
    }
}

fn with_random_numbers(rule: fn(&mut Corridor, &mut Tick)) -> Report {
    solve_built(move |setup| {
        setup.rng();
        Ok(Corridor::new(setup, rule))
    })
}

#[test]
fn a_game_that_restarts_as_its_way_of_dying_is_solved_without_dying() {
    for report in [solve(spikes), with_random_numbers(spikes)] {
        assert_eq!((report.verdict, report.ticks), (Verdict::Solved, DOOR as u64));
    }
}

#[test]
fn restarts_that_always_give_the_same_game_can_have_no_route() {
    assert_eq!(solve(spikes_that_cannot_be_jumped).verdict, Verdict::NoRoute);
}

#[test]
fn restarts_that_give_another_game_each_time_are_undecided() {
    assert_undecided(with_random_numbers(spikes_that_cannot_be_jumped), "`tick.restart`, since each has new random");
    let counting = solve(|game, tick| {
        if game.x == DOOR {
            tick.save("level", game.level + 1);
            tick.restart();
        }
    });
    assert_undecided(counting, "`tick.restart`, since each has new settings or saved values");
}

#[test]
fn a_world_that_only_a_later_restart_gives_is_found() {
    let report = solve_built(|setup| {
        let level = if setup.rng().chance(0.9) { 1 } else { 2 };
        let rule: fn(&mut Corridor, &mut Tick) = |game, tick| {
            game.win_if(game.level == 2 && game.x == DOOR);
            if game.level == 1 && game.x == DOOR {
                tick.restart();
            }
        };
        Ok(Corridor { level, ..Corridor::new(setup, rule) })
    });
    assert!(report.verdict == Verdict::Solved && report.ticks > DOOR as u64, "{report:?}");
}

#[test]
fn a_restart_that_cannot_be_built_is_named() {
    let report = solve_built(|setup| {
        if setup.setting::<u32>("level").is_some() {
            setup.level("second.tmx")?;
        }
        Ok(Corridor::new(setup, |game, tick| {
            if game.x == DOOR {
                tick.change_setting("level", 2);
                tick.restart();
            }
        }))
    });
    assert!(report.notes[0].contains("second.tmx"));
    assert_undecided(report, "`tick.restart`");
}

#[test]
fn what_is_painted_in_one_place_can_be_read_in_another() {
    let report = solve(|game, tick| {
        if game.x == DOOR {
            tick.paint(game.image, |canvas| canvas.clear(Color::GREEN));
        } else if game.x == 0 {
            tick.edit(game.image, |pixels| game.win_if(pixels.get(0, 0) == Color::GREEN));
        }
    });
    assert_eq!((report.verdict, report.ticks), (Verdict::Solved, 2 * DOOR as u64));
}

#[test]
fn a_wall_that_is_only_in_an_image_is_not_walked_through() {
    let report = solve(|game, tick| {
        game.win_if(game.x == DOOR);
        tick.edit(game.image, |pixels| {
            if pixels.get(0, 0) == Color::BROWN {
                game.x = game.x.min(DOOR / 2);
            }
        });
    });
    assert_eq!(report.verdict, Verdict::NoRoute);
}

#[test]
fn painting_with_no_end_does_not_hinder_a_solution_but_leaves_its_absence_undecided() {
    fn leave_a_trail(game: &mut Corridor, tick: &mut Tick) {
        let [red, green, blue, ..] = tick.number().to_le_bytes();
        tick.paint(game.image, |canvas| canvas.rect((game.x % 8, 0, 1, 1), Color::rgb(red, green, blue)));
    }
    let with_a_goal = solve(|game, tick| {
        leave_a_trail(game, tick);
        game.win_if(game.x == DOOR);
    });
    with_a_goal.assert_solved();
    assert_undecided(solve(leave_a_trail), "`tick.paint`");
}

#[test]
fn an_action_whose_keys_are_taken_away_cannot_be_pressed() {
    let report = solve(|game, tick| {
        if tick.number() == 1 {
            tick.bind("jump", &[]);
        }
        game.win_if(game.x == DOOR && tick.input.pressed("jump"));
    });
    assert_eq!(report.verdict, Verdict::NoRoute);
    let held_on = solve(|game, tick| {
        tick.bind("right", &[]);
        game.win_if(game.x == DOOR);
    });
    held_on.assert_solved();
}

#[test]
fn a_hero_who_would_fall_for_ever_without_the_image_is_solved_with_it() {
    let report = solve(|game, tick| {
        let mut has_ground = false;
        tick.edit(game.image, |pixels| has_ground = pixels.get(0, 0) == Color::BROWN);
        if !has_ground {
            game.x = -(tick.number() as i32);
        }
        game.win_if(game.x == DOOR);
    });
    report.assert_solved();
}

#[test]
fn the_same_paint_on_another_image_is_another_state() {
    #[derive(Clone)]
    struct Lamps([Image; 2], State);

    impl Game for Lamps {
        fn update(&mut self, tick: &mut Tick) {
            let mut are_lit = [false; 2];
            for (lamp, action) in ["left", "right"].into_iter().enumerate() {
                if tick.input.held(action) {
                    tick.paint(self.0[lamp], |canvas| canvas.clear(Color::GREEN));
                } else if tick.input.held("jump") {
                    tick.edit(self.0[lamp], |pixels| are_lit[lamp] = pixels.get(0, 0) == Color::GREEN);
                }
            }
            if are_lit == [false, true] {
                self.1 = State::Won;
            }
        }

        fn draw(&self, _: &mut Canvas) {}

        fn status(&self) -> Status {
            Status::new(self.1)
        }
    }

    impl Solvable for Lamps {
        fn moves(&self) -> Vec<&str> {
            vec!["left", "right", "jump"]
        }

        fn key(&self, _: &mut StateKey) {}
    }

    let files = Fixtures::new();
    let report = Solver::new().solve(&files.app(), |setup| {
        let frames = setup.frames("tiles.png", (9, 9))?;
        Ok(Lamps([frames[0], frames[1]], State::Playing))
    });
    report.unwrap().assert_solved();
}

#[test]
fn nothing_happens_after_a_game_has_quit() {
    let report = solve(|game, tick| {
        game.win_if(game.x == DOOR);
        if game.x == DOOR / 2 {
            tick.quit();
        }
    });
    assert_eq!(report.verdict, Verdict::NoRoute);
}

#[test]
fn a_restart_that_sets_the_deaths_back_is_no_death() {
    let report = solve_built(|setup| {
        let game = Corridor::new(setup, |game, tick| {
            game.win_if(game.level == 2);
            if game.x == DOOR {
                tick.change_setting("level", 2);
                tick.restart();
            }
        });
        Ok(Corridor { deaths: u32::from(game.level == 1), ..game })
    });
    report.assert_solved();
}

#[test]
fn a_proof_is_checked_on_a_game_that_shares_nothing_with_the_search() {
    #[derive(Clone, Default)]
    struct Shared {
        updates: std::rc::Rc<std::cell::Cell<u32>>,
        x: i32,
    }

    impl Game for Shared {
        fn update(&mut self, tick: &mut Tick) {
            self.updates.set(self.updates.get() + 1);
            self.x += tick.input.axis("left", "right") as i32;
        }

        fn draw(&self, _: &mut Canvas) {}

        fn status(&self) -> Status {
            Status::new(if self.updates.get() > 100 { State::Won } else { State::Playing })
        }
    }

    impl Solvable for Shared {
        fn moves(&self) -> Vec<&str> {
            vec!["left", "right"]
        }

        fn key(&self, key: &mut StateKey) {
            key.add(self.x);
        }
    }

    let error = Solver::new().solve(&App::new("Shared"), |_| Ok(Shared::default())).unwrap_err();
    assert!(error.to_string().contains("depends on something besides the game and its input"));
}
