use pixhop::prelude::*;

use crate::support::{Fixtures, drawn_map};

fn check_with(solver: Solver, files: &Fixtures) -> Report {
    let build = |setup: &mut Setup| {
        let level = setup.level("map.tmx")?;
        Stage::new(setup, &level)
    };
    let report = solver.solve(&files.app(), build).unwrap();
    if let Some(proof) = &report.proof {
        files.write("proof", proof);
        let status = files.app().replay(files.path("proof"), build).unwrap().status();
        assert_eq!((status.state, status.deaths), (State::Won, 0));
    }
    report
}

fn verdict(drawing: &str, objects: &str) -> Verdict {
    check_with(Solver::new(), &drawn_map(drawing, objects)).verdict
}

const ONE_THEN_NOT: [Verdict; 2] = [Verdict::Solved, Verdict::NoRoute];

#[test]
fn a_wall_of_three_tiles_can_be_jumped_and_one_of_four_cannot() {
    assert_eq!(
        [" ", "#"].map(|top| verdict(&format!("\n    {top}\n    #\n    #\nP   #  G\n########"), "")),
        ONE_THEN_NOT
    );
}

#[test]
fn a_wide_pit_needs_its_lift_which_must_be_waited_for() {
    let lift = r#"<object class="moving_platform" x="320" y="64" width="32" height="8"><properties>
        <property name="dx" value="-250"/><property name="speed" value="40"/></properties></object>"#;
    assert_eq!([lift, ""].map(|lift| verdict(&format!("\n\n\nP{:23}G\n###{:19}###", "", ""), lift)), ONE_THEN_NOT);
}

#[test]
fn a_spike_in_a_low_tunnel_cannot_be_passed() {
    let roof = "   #######\n".repeat(5);
    assert_eq!([" ", "^"].map(|spike| verdict(&format!("{roof}P     {spike}    G\n############"), "")), ONE_THEN_NOT);
}

#[test]
fn a_route_may_first_lead_away_from_the_goal() {
    let level = |step| {
        format!(
            "\n                      G\n     ##################\n\n\n{step}                    #\n                      #\n                    P #\n#######################"
        )
    };
    assert_eq!(["##", "  "].map(|step| verdict(&level(step), "")), ONE_THEN_NOT);
}

#[test]
fn ladders_springs_and_enemies_are_used() {
    assert_eq!(
        ["H", " "]
            .map(|ladder| verdict(&format!("  G\n {ladder}#\n{}P{ladder}\n###", format!(" {ladder}\n").repeat(6)), "")),
        ONE_THEN_NOT
    );
    assert_eq!(["S", " "].map(|spring| verdict(&format!("    G\n    #\n\n\n\nP {spring}\n#####"), "")), ONE_THEN_NOT);
    assert_eq!(verdict("\n\nP      E    E    G\n##################", ""), Verdict::Solved);
}

#[test]
fn the_widest_jump_that_can_be_made_at_all_is_found() {
    let level = |gap: i32| {
        let far_side = format!(r#"<object class="solid" x="{}" y="64" width="300" height="16"/>"#, 96 + gap);
        drawn_map(&format!("\n\n\nP{:22}G\n######", ""), &far_side)
    };
    // Every tick on which a running player could jump.
    let is_jumpable = |gap| {
        let files = level(gap);
        (35..60).any(|tick| {
            let build = |setup: &mut Setup| setup.level("map.tmx").and_then(|level| Stage::new(setup, &level));
            let status = files.app().start(build).unwrap().press("right").wait(tick).hold("jump", 150).status();
            (status.state, status.deaths) == (State::Won, 0)
        })
    };
    let widest = (100..140).rfind(|&gap| is_jumpable(gap)).unwrap();
    assert_eq!([widest, widest + 4].map(|gap| check_with(Solver::new(), &level(gap)).verdict), ONE_THEN_NOT);
}

#[test]
fn a_maze_seen_from_above_is_searched_too() {
    let verdicts = [" ", "#"].map(|gate| {
        let files = drawn_map(&format!("P#G\n # \n {gate} "), "");
        files.edit("map.tmx", "<properties>", r#"<properties><property name="view" value="top"/>"#);
        check_with(Solver::new(), &files).verdict
    });
    assert_eq!(verdicts, ONE_THEN_NOT);
}

#[test]
fn running_out_of_budget_is_undecided() {
    let files = drawn_map("    #\n    #\n    #\nP   #  G\n########", "");
    assert_eq!(check_with(Solver::new().budget(50), &files).verdict, Verdict::Undecided);
}

#[test]
fn the_report_names_what_cannot_be_reached_and_a_bad_start() {
    let report = check_with(Solver::new().picture(), &drawn_map("     o\n\n\n\n\n\n o\n\n\n  P  G o\n########", ""));
    assert_eq!(report.notes, ["the collectible at 88, 8 cannot be reached"]);
    let picture = report.picture.unwrap();
    assert!(picture.get(8, 120) != picture.get(8, 8), "where the player can get to is not shaded");
    for (role, note) in [("solid", "the start is inside a wall"), ("hazard", "the start is inside a hazard")] {
        let report = check_with(
            Solver::new(),
            &drawn_map("\n P  G\n#####", &format!(r#"<object class="{role}" width="48" height="32"/>"#)),
        );
        assert_eq!((report.verdict, report.notes[0].as_str()), (Verdict::NoRoute, note));
    }
}

/// A game with rules of its own, and no physics.
#[derive(Clone)]
struct Lock(i32);

impl Game for Lock {
    fn update(&mut self, tick: &mut Tick) {
        self.0 = (self.0 * if tick.input.pressed("up") { 2 } else { 1 } + i32::from(tick.input.pressed("right"))) % 100;
    }

    fn draw(&self, _: &mut Canvas) {}

    fn status(&self) -> Status {
        Status::new(if self.0 == 77 { State::Won } else { State::Playing })
    }
}

impl Solvable for Lock {
    fn moves(&self) -> Vec<&str> {
        vec!["up", "right"]
    }

    fn key(&self, key: &mut StateKey) {
        key.add(self.0);
    }
}

#[test]
fn any_game_can_say_what_its_moves_and_states_are() {
    let report = Solver::new().solve(&App::new("Lock"), |_| Ok(Lock(0))).unwrap();
    assert!(report.verdict == Verdict::Solved && report.states <= 100);
}

#[test]
#[should_panic(expected = "the player stayed within x 0 to 60, and y 0 to 10")]
fn a_failure_says_where_the_player_got_to() {
    #[derive(Clone)]
    struct Cell(f64);
    impl Game for Cell {
        fn update(&mut self, tick: &mut Tick) {
            self.0 = (self.0 + tick.input.axis("left", "right")).clamp(0.0, 50.0);
        }
        fn draw(&self, _: &mut Canvas) {}
        fn status(&self) -> Status {
            Status::default().player((self.0, 0, 10, 10))
        }
    }
    impl Solvable for Cell {
        fn moves(&self) -> Vec<&str> {
            vec!["left", "right"]
        }
        fn key(&self, key: &mut StateKey) {
            key.add_roughly((self.0, 0), 2.0);
        }
    }
    Solver::new().solve(&App::new("Cell"), |_| Ok(Cell(0.0))).unwrap().assert_solved();
}

#[test]
fn a_proof_holds_only_what_the_games_keys_can() {
    let files = drawn_map(&format!("  G\n H#\n{}PH\n###", " H\n".repeat(6)), "");
    let app = files.app().action("jump", &[Key::Space, Key::Up, Key::W]);
    let build = |setup: &mut Setup| {
        let level = setup.level("map.tmx")?;
        Stage::new(setup, &level)
    };
    let proof = Solver::new().solve(&app, build).unwrap().proof.unwrap();
    assert!(proof.contains("+up"));
    for line in proof.lines() {
        assert!(!line.contains("+up") || line.contains("+jump"), "{line}");
    }
}

#[test]
fn waypoints_shorten_a_search_and_wrong_ones_do_not_spoil_it() {
    // The goal is right above the start, and the way to it leads far to the left.
    let level = format!("{:38}G\n{:3}{}\n\n\n##\n\n{:38}P\n{}", "", "", "#".repeat(37), "", "#".repeat(40));
    let files = drawn_map(&level, "");
    let states = |solver: Solver| {
        let report = check_with(solver, &files);
        assert_eq!(report.verdict, Verdict::Solved);
        report.states
    };
    assert!(states(Solver::new().via([(16, 56), (60, 8)])) < states(Solver::new().via([(632, 8)])) / 2);
    states(Solver::new().via([(-500, -500)]));
}

#[test]
fn many_collectibles_out_of_reach_are_summed_up() {
    let files = drawn_map("ooooo\n#####\nPoG\n#####", "");
    let notes = check_with(Solver::new(), &files).notes;
    assert_eq!(notes, ["5 of the 6 collectibles cannot be reached, such as those at 8, 8; 24, 8; 40, 8"]);
}
