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
