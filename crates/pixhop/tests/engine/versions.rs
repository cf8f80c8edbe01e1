//! A replay of each version still plays as it did. The saves beside them are opened in `hosts/save_file.rs`.

use pixhop::prelude::*;

/// Writes down everything that a replay can tell a game.
struct Witness {
    start: (bool, Option<String>, Option<u32>, i32),
    revision: u32,
    seen: Vec<String>,
    walked: Vec2,
}

impl Witness {
    fn new(setup: &mut Setup) -> Result<Self> {
        let start = (setup.on_title(), setup.setting("name"), setup.saved("best"), setup.rng().int(0..1000));
        Ok(Self { start, revision: setup.revision(), seen: Vec::new(), walked: Vec2::ZERO })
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
fn a_replay_of_each_version_opens_whole_and_its_checksums_hold() {
    for (version, revision) in [(1, 1), (2, 3)] {
        let path = format!("tests/versions/replay-{version}.txt");
        let run = App::new("Witness").revision(4).replay(path, Witness::new).unwrap();
        assert_eq!(run.game.revision, revision);
        assert_eq!(run.game.start, (true, Some("Ann \"B\"\n# c".into()), Some(120), 996));
        assert_eq!(run.game.seen, ["jump at 6", "jump at 7", "Q at -4", "Pad2South at -4"]);
        assert_eq!((run.ticks(), run.game.walked), (40, Vec2::new(20.0, -2.5)));
    }
}

/// Writes down what version 3 adds.
struct Traveller {
    best: Option<String>,
    device: Device,
    aim: Vec2,
}

impl Game for Traveller {
    fn update(&mut self, tick: &mut Tick) {
        self.device = tick.input.device();
        self.aim = tick.input.stick(Stick::PadRight) + tick.input.stick(Stick::Pad2Right);
        if tick.input.pressed(Key::Pad2LeftTrigger) {
            tick.restart();
        }
    }

    fn draw(&self, _: &mut Canvas) {}

    fn status(&self) -> Status {
        let status = Status::new(State::Playing).score(self.best.as_ref().map_or(0, String::len) as u32);
        status.player(self.aim).flag("touch", self.device == Device::Touch)
    }
}

#[test]
fn a_replay_of_version_3_opens_whole_and_is_recorded_again_as_it_is() {
    let path = "tests/versions/replay-3.txt";
    let build =
        |setup: &mut Setup| Ok(Traveller { best: setup.saved("best"), device: Device::Keyboard, aim: Vec2::ZERO });
    let game = App::new("Traveller").replay(path, build).unwrap().game;
    assert_eq!(
        (game.best.as_deref(), game.device, game.aim),
        (Some("300 # by Ann"), Device::Gamepad, Vec2::new(0.5, -0.25))
    );

    let folder = tempfile::tempdir().unwrap();
    let again = folder.path().join("again.replay");
    let args = ["--headless", "--replay", path, "--record", again.to_str().unwrap()];
    App::new("Traveller").args(args).try_run(build).unwrap();
    let [stored, again] = [path.into(), again].map(|path| std::fs::read_to_string(path).unwrap());
    assert!(stored.lines().skip(1).eq(again.lines().skip(1)), "{again}");
}

#[test]
fn a_recording_keeps_its_revision_when_the_game_moves_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.replay");
    for revision in [1, 2] {
        let args = ["--headless", "--ticks", "3", "--record", path.to_str().unwrap()];
        App::new("Witness").revision(revision).args(args).try_run(Witness::new).unwrap();
        assert_eq!(App::new("Witness").revision(5).replay(&path, Witness::new).unwrap().game.revision, revision);
    }
}

#[test]
fn a_replay_written_by_hand_gets_todays_revision_unless_it_names_one_that_exists() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.replay");
    let revision_of = |line: &str| {
        std::fs::write(&path, format!("pixhop-replay 1\n{line}\n0 +right\nend 9\n")).unwrap();
        let run = App::new("Witness").revision(3).replay(&path, Witness::new);
        run.map(|run| run.game.revision).map_err(|error| error.to_string())
    };
    assert_eq!(revision_of(""), Ok(3));
    assert_eq!(revision_of("Revision 2"), Ok(2));
    let too_new = revision_of("revision 4").unwrap_err();
    assert!(too_new.ends_with("line 2: this needs revision 4 of the game, which is at revision 3"), "{too_new}");
    assert!(revision_of("revision 0").unwrap_err().ends_with("line 2: revisions are counted from 1"));
}

/// Writes down what version 4 adds.
#[derive(Default)]
struct Typist {
    typed: String,
    key: String,
    ticks_on_full_screen: u32,
}

impl Game for Typist {
    fn update(&mut self, tick: &mut Tick) {
        self.typed += tick.input.typed();
        self.key = tick.input.key_name(Key::W);
        self.ticks_on_full_screen += u32::from(tick.input.is_fullscreen());
    }

    fn draw(&self, _: &mut Canvas) {}

    fn status(&self) -> Status {
        Status::default()
            .score(self.typed.len() as u32)
            .level(self.ticks_on_full_screen)
            .flag("french", self.key == "Z")
    }
}

#[test]
fn a_replay_of_version_4_opens_whole() {
    let game = App::new("Typist").replay("tests/versions/replay-4.txt", |_| Ok(Typist::default())).unwrap().game;
    assert_eq!((game.typed.as_str(), game.key.as_str(), game.ticks_on_full_screen), ("Zoë \"#1\"\n[b]", "Z", 3));
}
