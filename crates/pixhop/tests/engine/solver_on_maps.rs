//! The solver on whole games that are made of maps.

use pixhop::prelude::*;
use pixhop::tooling::suggest;
use serde_json::{Value, json};

use crate::map_sketch::{Sketch, corridor, files_of, sketch};
use crate::random_maps::{RandomMap, play_at_random};
use crate::support::{Fixtures, is_long_run, seeds};

fn check(solver: Solver, files: &Fixtures) -> Report {
    solver.solve_in_parallel(&files.app(), |setup| MapGame::new(setup, "map.tmx")).unwrap()
}

fn notes_of(map: &Sketch) -> String {
    check(Solver::new(), &map.files()).notes.join("\n")
}

fn wall(height: usize) -> Sketch {
    let rows = [vec![""; 4], vec!["    #"; height - 1], vec!["P   #  G", "########"]].concat();
    sketch(&rows).set("map", "view", "side")
}

fn gap(width: usize) -> Sketch {
    let air = " ".repeat(width);
    sketch(&["", "", "", "", &format!("P  {air}  G"), &format!("###{air}###")]).set("map", "view", "side")
}

#[test]
fn no_map_that_random_play_wins_is_said_to_have_no_route() {
    // A quick run has a small budget, so it leaves more undecided.
    let (budget, bursts, most_undecided) = if is_long_run() { (2_000_000, 1500, 0.02) } else { (30_000, 100, 0.3) };
    let files = Fixtures::new();
    let mut undecided = 0;
    for seed in seeds(40) {
        let mut map = RandomMap::new(seed);
        files.write("map.tmx", map.xml());
        let verdict = check(Solver::new().budget(budget), &files).verdict;
        undecided += u32::from(verdict == Verdict::Undecided);
        if verdict != Verdict::NoRoute {
            continue;
        }
        let mut run = files.app().start(|setup| MapGame::new(setup, "map.tmx")).unwrap();
        let play = play_at_random(&mut run, seed, bursts);
        assert!(!play.has_won, "seed {seed}");
        // A goal at the very edge of where the player has got to is the hardest to rule in.
        for place in [play.farthest, play.highest] {
            map.goal = Rect::anchored(Anchor::CENTER, place, (4, 4));
            files.write("map.tmx", map.xml());
            assert_ne!(check(Solver::new().budget(budget), &files).verdict, Verdict::NoRoute, "seed {seed}, {place:?}");
        }
    }
    println!("{undecided} of {} maps were undecided", seeds(40).end);
    assert!(f64::from(undecided) < most_undecided * seeds(40).end as f64);
}

#[test]
fn a_lift_is_waited_for_though_another_is_nearer() {
    let map = sketch(&["", "", "=", "", "", "", " P                        G", "###                    =###"])
        .set("=0", "dx", 30)
        .set("=0", "speed", 100)
        .set("=23", "dx", -250)
        .set("=23", "speed", 30);
    assert_eq!(map.verdict(), Verdict::Solved);
}

#[test]
fn two_doors_that_move_at_different_speeds_are_timed_together() {
    let mut map = sketch(&["    ##", "    ##", "    ##", "    ##", "    ##", "P   ==   G", "##########"]);
    for (door, speed) in [("=4", 9), ("=5", 13)] {
        map = map.set(door, "dy", -24).set(door, "speed", speed);
    }
    assert_eq!(map.verdict(), Verdict::Solved);
}

#[test]
fn a_lift_that_darts_through_a_narrow_shaft_can_be_caught() {
    let files = Fixtures::new();
    files.write(
        "map.tmx",
        r#"<map width="8" height="18" tilewidth="16" tileheight="16"><objectgroup>
        <object class="player" x="24" y="224"/><object class="solid" y="224" width="128" height="16"/>
        <object class="solid" x="64" width="16" height="192"/><object class="solid" x="112" width="16" height="224"/>
        <object class="moving_platform" x="96" y="176" width="32" height="16"><properties>
        <property name="dx" value="-32"/><property name="dy" value="16"/><property name="speed" value="77"/>
        </properties></object><object class="goal" x="84" y="121" width="4" height="4"/></objectgroup></map>"#,
    );
    check(Solver::new(), &files).assert_solved();
}

#[test]
fn the_report_is_the_same_on_any_number_of_threads() {
    let rows = ["", "   o", "", "            G", "           ##", "           ##", "           ##", "  P  B     ##"];
    let files = sketch(&[&rows[..], &["#############"]].concat()).files();
    let [one, three] = [1, 3].map(|threads| check(Solver::new().threads(threads).dead_ends().picture(), &files));
    assert_eq!(one.verdict, Verdict::DeadEnds);
    assert_eq!((one.states, one.proof, one.notes), (three.states, three.proof, three.notes));
    assert!(one.dead_ends == three.dead_ends && one.picture == three.picture);
}

#[test]
fn what_is_in_the_way_is_named() {
    for (map, words) in [
        (corridor("P k D D G"), "in the way: the door at 104, 24"),
        (corridor("P  ^  G"), "in the way: the hazard beside"),
        (corridor("P  #  G"), "in the way: the wall beside"),
        (wall(5), "in the way: a climb of 5 tiles"),
        (gap(10), "in the way: a gap of 10 tiles"),
    ] {
        let notes = notes_of(&map);
        assert!(notes.contains(words), "{notes} lacks {words}");
    }
}

#[test]
fn a_map_with_no_goal_says_how_much_of_it_can_be_reached() {
    let notes = notes_of(&corridor("P     #      ").set("map", "view", "top"));
    assert!(notes.contains("the player can get to 50% of the ground"), "{notes}");
}

#[test]
fn a_suggestion_is_the_least_change_that_solves_a_map() {
    let suggestion = |map: Sketch| Value::from_iter(suggest(&Solver::new(), &map.files().app(), "map.tmx").unwrap());
    assert_eq!(suggestion(wall(4)), json!({"jump_height": 4.0}));
    assert_eq!(wall(4).set("map", "jump_height", 3.75).verdict(), Verdict::NoRoute);
    assert_eq!(suggestion(gap(9)), json!({"run_speed": 10.0}));
    assert_eq!(gap(9).set("map", "run_speed", 9.5).verdict(), Verdict::NoRoute);
    assert_eq!(suggestion(corridor("P  #  G")), json!({}));
}

#[test]
fn a_suggestion_is_for_whichever_level_needs_it() {
    let first = wall(1).set("map", "next", "second.tmx");
    let files = files_of(&[("map.tmx", &first), ("second.tmx", &wall(4).set("map", "jump_height", 2))]);
    let suggestion = suggest(&Solver::new(), &files.app(), "map.tmx").unwrap();
    assert_eq!(Value::from_iter(suggestion), json!({"jump_height": 4.0}));
}
