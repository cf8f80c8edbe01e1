use serde_json::{Value, json};

use crate::Shell;

fn json_of(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn a_proof_plays_to_the_ending() {
    let shell = Shell::new();
    for target in ["platformer --level 5", "walker"] {
        let report = json_of(&shell.succeeds(&format!("check {target} --json --proof p")));
        let last = json_of(&shell.succeeds(&format!("play {target} --headless --replay p")));
        assert_eq!(
            [&report["result"], &last["state"], &last["tick"], &last["deaths"]],
            [&json!("solved"), &json!("won"), &report["ticks"], &json!(0)]
        );
    }
}

#[test]
fn the_exit_code_tells_no_route_from_undecided() {
    let shell = Shell::with_fixtures();
    let outcomes = ["--picture p.png", "--role zone=decoration", "--role zone=decoration --budget 3"].map(|flags| {
        let outcome = shell.run(&format!("check everything.tmx --json {flags}"));
        (outcome.code, json_of(&outcome.out)["result"].clone())
    });
    assert_eq!(outcomes, [(0, json!("solved")), (1, json!("no_route")), (3, json!("undecided"))]);
    assert!(shell.read("p.png").starts_with(b"\x89PNG"));
}

#[test]
fn seeds_are_counted_and_one_can_be_watched() {
    let shell = Shell::new();
    assert_eq!(
        json_of(&shell.succeeds("check runner --seeds 5..9 --score 30 --json")),
        json!({"solved": 4, "no_route": [], "undecided": []})
    );
    shell.succeeds("check tower --seeds 7..8 --score 10 --proof p");
    assert!(json_of(&shell.succeeds("play tower --headless --replay p"))["score"].as_i64() >= Some(10));
    shell.refuses("check tower --seeds 0..5", "--score 100");
    shell.refuses("check tower --seeds 5..5 --score 1", "as in 0..1000");
    shell.refuses("check tower --seeds 0..5 --score 1 --proof p", "one seed");
}

/// A floor with a wall of this many pixels before the goal, or with a pit if that is below 0.
fn write_level(shell: &Shell, height: i32) {
    let thing = |class: &str, x: i32, y: i32, width: i32, height: i32| {
        format!(r#"<object class="{class}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
    };
    let things = [
        thing("player", 8, 96, 0, 0),
        thing("solid", 0, 96, 48, 104),
        thing("solid", 48, 96 - height, 32, 104 + height),
        thing("solid", 80, 96, 48, 104),
        thing("goal", 112, 80, 16, 16),
    ];
    let size = r#"width="8" height="13" tilewidth="16" tileheight="16""#;
    shell.write("level.tmx", format!("<map {size}><objectgroup>{}</objectgroup></map>", things.concat()));
}

#[test]
fn a_dead_end_fails_the_check_and_leaves_a_replay() {
    let shell = Shell::new();
    write_level(&shell, -32);
    assert_eq!(json_of(&shell.succeeds("check level.tmx --dead-ends --json"))["dead_ends"], json!([]));
    write_level(&shell, -80);
    assert_eq!(json_of(&shell.succeeds("check level.tmx --json")).get("dead_ends"), None);
    let outcome = shell.run("check level.tmx --dead-ends --json --proof win.replay");
    let report = json_of(&outcome.out);
    let [dead_end] = &report["dead_ends"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(
        (outcome.code, &report["result"], &dead_end["level"], &dead_end["y"]),
        (1, &json!("solved"), &json!(1), &json!(169))
    );
    let last = json_of(&shell.succeeds("play level.tmx --headless --replay win.dead-end-1.replay"));
    assert_eq!(last["player"]["y"], 162);
}

#[test]
fn a_suggestion_can_be_tried_with_set() {
    let shell = Shell::new();
    write_level(&shell, 68);
    let outcome = shell.run("check level.tmx --suggest --json");
    assert_eq!((outcome.code, &json_of(&outcome.out)["suggest"]), (1, &json!({"jump_height": 4.25})));
    assert_eq!(
        json_of(&shell.succeeds("check level.tmx --suggest --json --set jump_height=4.25")).get("suggest"),
        None
    );
}
