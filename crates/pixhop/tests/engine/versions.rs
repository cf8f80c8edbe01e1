//! A replay of each version still plays as it did. The saves beside them are opened in `hosts/save_file.rs`.

use pixhop::prelude::*;

/// Writes down everything that a replay can tell a game.
struct Witness {
    start: (bool, Option<String>, Option<u32>, i32),
    seen: Vec<String>,
    walked: Vec2,
}

impl Witness {
    fn new(setup: &mut Setup) -> Result<Self> {
        let start = (setup.on_title(), setup.setting("name"), setup.saved("best"), setup.rng().int(0..1000));
        Ok(Self { start, seen: Vec::new(), walked: Vec2::ZERO })
    }
}

impl Game for Witness {
    fn update(&mut self, tick: &mut Tick) {
        let input = tick.input;
        self.walked += input.direction() + input.stick(Stick::Pad) + input.stick(Stick::Pad2);
        self.seen.extend(input.pressed("jump").then(|| format!("jump at {}", tick.number())));
        self.seen.extend(input.pressed_key().map(|key| format!("{} at {}", key.name(), input.pointer().y)));
    }

    fn draw(&self, _: &mut Canvas) {}

    fn status(&self) -> Status {
        let status = Status::new(State::Playing).level(2).deaths(1).score(self.seen.len() as u32);
        status.player(self.walked).number("roll", self.start.3).rect("box", (1, 2, 3, 4.5))
    }
}

#[test]
fn a_replay_of_version_1_opens_whole_and_its_checksums_hold() {
    let run = App::new("Witness").replay("tests/versions/replay-1.txt", Witness::new).unwrap();
    assert_eq!(run.game.start, (true, Some("Ann \"B\"\n# c".into()), Some(120), 996));
    assert_eq!(run.game.seen, ["jump at 6", "jump at 7", "Q at -4", "Pad2South at -4"]);
    assert_eq!((run.ticks(), run.game.walked), (40, Vec2::new(20.0, -2.5)));
}
