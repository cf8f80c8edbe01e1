//! The dialogue box and its text.

use pixhop::prelude::*;

use crate::support::{Fixtures, drawn_map, picture, seeds, swipe, tap};

const OWL: &str = "
# The owl keeps the gate.
Owl: Who goes there, {name}?
> A [gold]friend[/]. -> Friend
> Nobody.
! hoot
! again
Then go away.

= friend
Owl (glad): Press {jump}.
! open gate
-> END
";

struct Wood {
    talk: DialogueBox,
    told: Vec<String>,
}

impl Game for Wood {
    fn update(&mut self, tick: &mut Tick) {
        self.told.extend(self.talk.update(tick));
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::SKY);
        canvas.draw(&self.talk);
    }
}

fn talking(dialogue: &Dialogue, (width, height): (u32, u32)) -> Run<Wood> {
    let build = |setup: &mut Setup| {
        let face = setup.painted((16, 16), |canvas| canvas.circle((8, 8), 7.0, Color::BROWN));
        Ok(Wood { talk: DialogueBox::default().with_portrait("owl", face), told: Vec::new() })
    };
    let mut run = App::new("Wood").size(width, height).start(build).unwrap();
    run.game.talk.set("name", "[red]{jump}\"");
    run.game.talk.open(dialogue);
    run
}

#[test]
fn each_device_turns_pages_and_makes_choices() {
    let ways: [fn(&mut Run<Wood>, Vec2); 4] = [
        |run, _| tap(run, &[Key::Return]),
        |run, _| tap(run, &[Key::PadSouth]),
        |run, point| _ = run.click(point),
        |run, point| swipe(run, &[point]),
    ];
    for go_on in ways {
        let mut run = talking(&Dialogue::new(OWL).unwrap(), (320, 180));
        assert_eq!(run.wait(4).game.talk.shown(), "Who");
        go_on(&mut run, Vec2::ZERO);
        // One who hurries on picks no choice.
        for _ in 0..4 {
            go_on(run.wait(5), Vec2::ZERO);
        }
        assert_eq!(run.wait(40).game.talk.shown(), "Who goes there, [red]{jump}\"?");
        let friend = run.game.talk.choices().rect_of("A [gold]friend[/].").unwrap();
        go_on(&mut run, friend.center());
        assert!(run.wait(60).game.talk.shown().starts_with("Press ") && run.game.told.is_empty());
        go_on(&mut run, Vec2::ZERO);
        assert_eq!((run.game.talk.is_open(), &run.game.told[..]), (false, &["open gate".to_owned()][..]));
    }
}

#[test]
fn a_choice_with_no_arrow_goes_on_to_the_end_of_its_part() {
    let mut run = talking(&Dialogue::new(OWL).unwrap(), (320, 180));
    tap(run.wait(90), &[Key::Down]);
    run.check_picture(picture("dialogue")).unwrap();
    tap(&mut run, &[Key::Return]);
    assert_eq!(run.wait(60).game.talk.shown(), "Then go away.");
    tap(&mut run, &[Key::Return]);
    assert_eq!((run.game.talk.is_open(), run.game.told.join(" ")), (false, "hoot again".to_owned()));
}

#[test]
fn no_word_moves_once_it_has_appeared_and_the_pages_leave_none_out() {
    for seed in seeds(20) {
        let mut rng = Rng::new(seed);
        let words: Vec<&str> =
            (0..rng.int(1..60)).map(|_| *rng.pick(&["a", "[red]owl[/]", "gate,", "wonderful.", "é"])).collect();
        let size = (rng.int(100..700) as u32, rng.int(100..400) as u32);
        let mut run = talking(&Dialogue::new(&format!("Owl: {}", words.join(" "))).unwrap(), size);
        let mut read = String::new();
        while run.game.talk.is_open() {
            let mut page = String::new();
            for _ in 0..100 {
                let shown = run.wait(6).game.talk.shown();
                assert!(shown.starts_with(&page), "{page:?} became {shown:?}");
                page = shown;
            }
            read += &(page + " ");
            tap(run.draw(), &[Key::Return]);
        }
        assert_eq!(
            read.replace('\n', " ").trim(),
            words.join(" ").replace("[red]", "").replace("[/]", ""),
            "seed {seed}"
        );
    }
}

#[test]
fn it_is_read_from_a_file_however_that_is_saved_and_from_a_property() {
    let first_page = |dialogue: &Dialogue| talking(dialogue, (320, 180)).wait(90).screenshot();
    let clean = first_page(&Dialogue::new(OWL).unwrap());
    let files = Fixtures::new();
    for text in [format!("\u{feff}{}", OWL.replace('\n', " \r\n\r\n")), OWL.replace('\n', "\r\t")] {
        files.write("owl.txt", text);
        assert!(first_page(&files.app().assets().dialogue("owl.txt").unwrap()) == clean);
    }
    let sign = |text: &str| {
        let object = format!(
            r#"<object id="4" name="sign"><properties><property name="text">{text}</property></properties></object>"#
        );
        drawn_map("P\n#", &object).level("map.tmx").object("sign").unwrap().dialogue("text")
    };
    assert!(first_page(&sign(&OWL.replace('>', "&gt;")).unwrap()) == clean);
    let error = sign("Hello\n-&gt; nowhere").unwrap_err().to_string();
    assert!(error.contains("map.tmx: object 4 \"sign\", property \"text\": line 2: no part is called"), "{error}");
}

#[test]
fn a_bad_dialogue_names_the_line_and_the_cause() {
    for (text, message) in [
        ("Hi\n> Go -> freind\n= friend", "line 2: no part is called \"freind\"; did you mean \"friend\"?"),
        ("Hi\n> Yes\n  Good.\n> No", "line 3: what a choice leads to goes in a part of its own"),
        ("> Yes", "line 1: a choice must come under the line that it answers"),
        ("Hi\n= a\n> Yes", "line 3: a choice must come under"),
        ("= a\nHi\n= A", "line 3: a part needs a name of its own"),
        ("= a\n! tick\n-> b\n= b\n-> a", "line 3: this jump leads round and round"),
        ("Hi\n> -> end", "line 2: a choice needs words"),
        (&"Hi\n".repeat(400_000), "a dialogue can be up to 1000000 bytes"),
    ] {
        let error = Dialogue::new(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert!(Dialogue::new("= a\nHi\n> Again -> a\n> Once more -> a\n-> a").is_ok());
    assert!(!talking(&Dialogue::new("").unwrap(), (320, 180)).wait(1).game.talk.is_open());
}

#[test]
fn lines_are_read_as_people_type_them() {
    for (text, pages) in [
        ("Owl:Hello\nOwl:\u{a0}Hi\nOwl ：Yo\nMan in Black (cross): Go", "Hello|Hi|Yo|Go"),
        ("It is late: go home.\nOpen at 10:30\nRules:", "It is late: go home.|Open at 10:30|Rules:"),
        ("#1 fan club\n#note\n!!! DANGER !!!\n\\> Owl: -> end", "#1 fan club|!!! DANGER !!!|> Owl: -> end"),
        ("This way -> town\nOwl: Bye. -> b\nLost\n= b\nFound", "This way -> town|Bye.|Found"),
        ("A\n> Yes → b\n= b\nB\n> Yes => c\n== c ==\nC\n> Yes --> d\n= d\nD", "A|B|C|D"),
    ] {
        let mut run = talking(&Dialogue::new(text).unwrap(), (320, 180));
        let mut read = Vec::new();
        while run.game.talk.is_open() {
            read.push(run.wait(90).game.talk.shown());
            assert!(run.game.talk.choices().selected().is_none_or(|label| label == "Yes"));
            tap(&mut run, &[Key::Return]);
        }
        assert_eq!(read.join("|"), pages);
    }
}

#[test]
fn what_the_game_changes_when_it_is_told_shows_in_the_next_line() {
    let mut run = talking(&Dialogue::new("! rename\nHello, {name}").unwrap(), (320, 180));
    assert_eq!(run.wait(1).game.told, ["rename"]);
    run.game.talk.set("name", "Ann");
    assert_eq!(run.wait(60).game.talk.shown(), "Hello, Ann");
}
