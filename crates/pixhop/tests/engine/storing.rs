//! Values of any serde type in the save.

use std::collections::{BTreeMap, HashMap};

use pixhop::prelude::*;
use serde::{Deserialize, Serialize};

use crate::support::{Fixtures, Toy, logic};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Weapon {
    Sword { sharpness: u32 },
    Bow(u8),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Hero {
    place: Vec2,
    weapon: Weapon,
    hearts: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Progress {
    name: String,
    hero: Hero,
    bag: BTreeMap<String, u32>,
    pets: Vec<Hero>,
    speed: f64,
}

impl Default for Progress {
    fn default() -> Self {
        let hero = Hero { place: Vec2::ZERO, weapon: Weapon::Sword { sharpness: 1 }, hearts: 3 };
        Self { name: String::new(), hero, bag: [("speed".to_owned(), 1)].into(), pets: Vec::new(), speed: 1.5 }
    }
}

/// What a game finds in the slot, if it starts with this text saved there.
fn loaded(saved: &str) -> Result<Option<Progress>> {
    let files = Fixtures::new();
    files.write("run", format!("pixhop-replay 4\nsaved #1 \"{saved}\"\nend 1"));
    let build = |setup: &mut Setup| Ok(Toy { state: setup.stored("#1")?, update: |_, _| (), draw: |_, _| () });
    Ok(files.app().replay(files.path("run"), build)?.game.state)
}

#[test]
fn an_older_save_gets_the_defaults_of_new_fields_and_nothing_else() {
    let old = r#"{"name":"Ann","hero":{"place":[3,4.5],"weapon":{"Bow":9}},"bag":{},"pets":[],"gone":1}"#;
    let hero = Hero { place: Vec2::new(3.0, 4.5), weapon: Weapon::Bow(9), hearts: 3 };
    let expected = Progress { name: "Ann".into(), hero, bag: BTreeMap::new(), ..Progress::default() };
    assert_eq!(loaded(old), Ok(Some(expected)));
}

#[test]
fn new_fields_in_lists_and_variants_start_empty_and_no_map_gets_an_entry_back() {
    let pet = r#"{"weapon":{"Sword":{}}}"#;
    let old = format!(r#"{{"bag":{{}},"pets":[{}]}}"#, [pet; 3000].join(","));
    let pet = Hero { place: Vec2::ZERO, weapon: Weapon::Sword { sharpness: 0 }, hearts: 0 };
    assert!(loaded(&old) == Ok(Some(Progress { bag: BTreeMap::new(), pets: vec![pet; 3000], ..Progress::default() })));
}

#[test]
fn what_cannot_be_loaded_names_its_slot_and_the_cause() {
    for (saved, cause) in [
        (r#"{"name":7}"#, "name: invalid type: integer `7`, expected a string"),
        (r#"{"name":"#, "EOF while parsing a value at line 1 column 8"),
        (r#"{"pets":[{"place":[0,0]}]}"#, "the field `weapon` is missing; put #[serde(default)] on it"),
    ] {
        assert_eq!(loaded(saved).unwrap_err().to_string(), format!("\"#1\" in the save: {cause}"));
    }
    assert!(loaded(&"[".repeat(100_000)).unwrap_err().to_string().contains("recursion limit"));
}

#[test]
fn slots_keep_any_text_apart_and_can_be_emptied() {
    let mut run = logic((), |_, tick| {
        let progress = Progress { name: "Zoë \"\\n\" \r\n# [red]\nend".into(), ..Progress::default() };
        tick.store("slot 1", &progress).unwrap();
        tick.store("slot 2", &Progress::default()).unwrap();
        tick.forget("slot 2");
        assert_eq!([tick.stored("slot 1"), tick.stored("slot 2")], [Ok(Some(progress.clone())), Ok(None)]);

        let refused = tick.store("slot 1", &Progress { speed: f64::NAN, ..Progress::default() });
        assert!(refused.unwrap_err().to_string().starts_with("cannot store \"slot 1\": it would not load again"));
        assert!(tick.store("slot 1", &"x".repeat(2_000_000)).is_err());
        assert_eq!(tick.stored("slot 1"), Ok(Some(progress)));
        tick.store("counts", &(0..5).map(|key| (key, 0)).collect::<HashMap<u32, u32>>()).unwrap();
    });
    assert_eq!(run.wait(1).saved("counts"), Some(r#"{"0":0,"1":0,"2":0,"3":0,"4":0}"#.to_owned()));
}
