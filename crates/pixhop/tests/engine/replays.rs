use pixhop::prelude::*;

/// Its score depends on its seed, a setting, actions, a raw key and the pointer.
struct Tally {
    score: i64,
    bug_at: u64,
}

impl Tally {
    fn new(setup: &mut Setup, bug_at: u64) -> Result<Self> {
        let name: String = setup.setting("name").unwrap_or_default();
        Ok(Self { score: i64::from(setup.rng().int(0..10)) * 1_000_000 + name.len() as i64 * 10_000, bug_at })
    }
}

impl Game for Tally {
    fn update(&mut self, tick: &mut Tick) {
        let input = tick.input;
        self.score += i64::from(input.held("right"))
            + 100 * i64::from(input.pressed("jump"))
            + i64::from(tick.number() == self.bug_at);
        self.score += if input.pressed(Key::Q) { input.pointer().x as i64 } else { 0 };
    }

    fn draw(&self, _: &mut Canvas) {}

    fn status(&self) -> Status {
        Status::default().score(self.score)
    }
}

fn score_of(text: impl AsRef<[u8]>) -> Result<i64> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    Ok(App::new("Tally").replay(&file, |setup| Tally::new(setup, 0))?.game.score % 1_000_000)
}

const BY_HAND: &str =
    "pixhop-replay 1\ngame tally\nseed 5\n0 +right\n10 +jump -jump +jump\n30 -right pointer:3000,1 +key:Q\nend 60\n";

#[test]
fn a_replay_means_the_same_however_it_was_typed_or_saved() {
    let utf16 = format!("\u{feff}{BY_HAND}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(score_of(utf16), Ok(3230));
    for text in [
        BY_HAND.to_owned(),
        BY_HAND.to_uppercase(),
        BY_HAND.trim_end().replace('\n', "\r"),
        format!("\u{feff}\n{}", BY_HAND.replace('\n', "\r\n\r\n")),
        BY_HAND.replace(' ', " \t ").replace('\n', "  # a note\n  "),
    ] {
        assert_eq!(score_of(&text), Ok(3230), "{text:?}");
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (from, to, expected) in [
        ("+right", "+rihgt", "line 4: no action is called \"rihgt\"; did you mean \"right\"?"),
        ("+right", "right", "line 4: \"right\" needs + in front"),
        ("10 ", "1O ", "line 5: a number of ticks must be a whole number, not \"1O\""),
        ("30 ", "3 ", "line 6: tick 3 comes after tick 10"),
        ("seed 5", "sede 5", "line 3: no kind of line is called \"sede\"; did you mean \"seed\"?"),
        ("seed 5", "seed", "line 3: expected a line like `seed 7`"),
        ("tally", "pong", "line 2: this is a replay of pong, not of tally"),
        ("replay 1", "replay 9", "line 1: this is version 9 of the format"),
        ("end 60\n", "", "the last line must be `end`"),
        ("end 60", "end 99999999999", "line 7: tick 99999999999 is past the limit"),
        ("end 60", "end 60\n70 +jump", "line 8: only comments may follow"),
    ] {
        let message = score_of(BY_HAND.replacen(from, to, 1)).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_recording_keeps_all_that_the_run_depended_on_and_names_the_first_tick_that_differs() {
    let folder = tempfile::tempdir().unwrap();
    let [by_hand, recorded] = ["a", "b"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&by_hand, BY_HAND).unwrap();
    let app = App::new("Tally").setting("name", " a \"#\\n\n ");
    app.clone()
        .args(["--headless", "--replay", &by_hand, "--record", &recorded])
        .try_run(|setup| Tally::new(setup, 0))
        .unwrap();

    let expected = app.replay(&by_hand, |setup| Tally::new(setup, 0)).unwrap().game.score;
    assert_eq!(App::new("Tally").replay(&recorded, |setup| Tally::new(setup, 0)).unwrap().game.score, expected);
    let message = App::new("Tally").replay(&recorded, |setup| Tally::new(setup, 47)).err().unwrap().to_string();
    assert!(message.contains("tick 47: the game no longer plays as it was recorded"), "{message}");
}
