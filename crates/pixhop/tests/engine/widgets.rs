//! Each widget, worked by each device.

use pixhop::prelude::*;

use crate::support::{Fixtures, picture, seeds, swipe, tap};

const SLOTS: [&str; 9] = ["One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];

#[derive(Default)]
struct Everything {
    ui: Ui,
    presses: u32,
    is_on: bool,
    level: i32,
    size: usize,
    name: String,
    slot: usize,
    loaded: Option<usize>,
    backs: u32,
}

impl Game for Everything {
    fn update(&mut self, tick: &mut Tick) {
        self.ui.show(tick, "Widgets", |form| {
            self.presses += u32::from(form.button("Button"));
            form.toggle("Toggle", &mut self.is_on);
            form.slider("Slider", &mut self.level, 0..=100);
            form.choice("Choice", &mut self.size, &["Small", "Middling", "Large"]);
            form.key_binder("Keys", "jump");
            form.text_field("Name", &mut self.name, 24);
            if form.list("List", &mut self.slot, &SLOTS, 3) {
                self.loaded = Some(self.slot);
            }
            self.backs += u32::from(form.back());
        });
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::SKY);
        canvas.draw(&self.ui);
    }

    fn status(&self) -> Status {
        Status::default().score(self.name.chars().map(u32::from).sum::<u32>())
    }
}

fn start(width: u32, height: u32) -> Run<Everything> {
    let mut run = App::new("Widgets").size(width, height).start(|_| Ok(Everything::default())).unwrap();
    run.wait(1);
    run
}

fn point(run: &Run<Everything>, label: &str, x: f64, y: f64) -> Vec2 {
    run.game.ui.rect_of(label).unwrap().point(Anchor::new(x, y))
}

#[test]
fn the_keys_and_the_pad_work_every_widget() {
    let keys = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Return, Key::Escape, Key::Z];
    let letters = [Key::A, Key::D, Key::W, Key::S, Key::Space, Key::P, Key::Z];
    let pad = [Key::PadLeft, Key::PadRight, Key::PadUp, Key::PadDown, Key::PadSouth, Key::PadEast, Key::PadNorth];
    for [left, right, up, down, confirm, back, new_key] in [keys, letters, pad] {
        let mut run = start(640, 480);
        tap(&mut run, &[confirm, down, confirm, down, right, right, left, down, left, down, confirm, new_key]);
        tap(&mut run, &[down, down, down, down, down, down, up, confirm, back]);
        let game = &run.game;
        assert_eq!((game.presses, game.is_on, game.level, game.size), (1, true, 5, 2), "{confirm:?}");
        assert_eq!((game.loaded, game.backs), (Some(3), 1));
        let kept = if new_key == Key::Z { "PadSouth" } else { "Space" };
        assert_eq!(run.saved("keys.jump"), Some(format!("{} {kept}", new_key.name())));
    }
}

#[test]
fn the_mouse_and_a_finger_work_every_widget() {
    let click: fn(&mut Run<Everything>, &[Vec2]) = |run, points| {
        run.point_at(points[0]).press(Key::MouseLeft);
        for &point in &points[1..] {
            run.wait(1).point_at(point);
        }
        run.wait(1).release(Key::MouseLeft).wait(1);
    };
    for work in [click, swipe] {
        // On a screen this narrow, widgets for fingers fit without scrolling.
        let mut run = start(400, 1000);
        work(&mut run, &[Vec2::ZERO]);
        let press = |run: &mut Run<Everything>, label: &str, places: &[(f64, f64)]| {
            if run.game.ui.rect_of(label).unwrap().bottom() > 1000.0 {
                work(run, &[Vec2::new(200.0, 600.0), Vec2::new(200.0, 100.0)]);
            }
            let points: Vec<Vec2> = places.iter().map(|&(x, y)| point(run, label, x, y)).collect();
            work(run, &points);
        };
        press(&mut run, "Button", &[(0.5, 0.5)]);
        press(&mut run, "Button", &[(0.5, 0.5), (1.5, 0.5)]);
        press(&mut run, "Toggle", &[(0.5, 0.5)]);
        press(&mut run, "Slider", &[(0.1, 0.5), (0.5, 0.5), (3.0, 0.5)]);
        press(&mut run, "Choice", &[(0.1, 0.5)]);
        press(&mut run, "Name", &[(0.5, 0.5)]);
        run.type_text("Łucja").wait(1);
        press(&mut run, "List", &[(0.5, 0.9), (0.5, 0.5), (0.5, 0.23)]);
        assert_eq!(run.game.loaded, None);
        press(&mut run, "List", &[(0.5, 0.5)]);
        let game = &run.game;
        assert_eq!((game.presses, game.is_on, game.level, game.size), (1, true, 100, 2));
        assert_eq!((game.name.as_str(), game.loaded), ("Łucja", Some(3)));
        press(&mut run, "Keys", &[(0.5, 0.5)]);
        tap(&mut run, &[Key::Z]);
        assert_eq!(run.saved("keys.jump"), Some("Z PadSouth".to_owned()));
    }
}

#[test]
fn a_held_key_repeats_and_stops_at_the_end_where_a_press_comes_round() {
    let mut run = start(640, 480);
    tap(&mut run, &[Key::Down, Key::Down]);
    assert_eq!(run.hold(Key::Right, 20).wait(1).game.level, 5);
    assert_eq!(run.hold(Key::Right, 32).wait(1).game.level, 25);
    assert_eq!(run.hold(Key::Down, 300).wait(1).game.slot, 8);
    assert_eq!(run.game.ui.selected(), Some("List"));
    assert_eq!(run.hold(Key::Down, 1).game.ui.selected(), Some("Button"));
    assert_eq!(run.hold(Key::Return, 100).game.presses, 1);
}

#[test]
fn text_is_typed_edited_and_pasted_in_the_order_in_which_it_came() {
    let mut run = start(640, 480);
    run.click(point(&run, "Name", 0.5, 0.5));
    run.type_text("Zoe").press(Key::Backspace).release(Key::Backspace).type_text("ë!").wait(3);
    tap(&mut run, &[Key::Left, Key::Delete, Key::Home]);
    assert_eq!(run.type_text("a\r\nb\t\0\n").wait(1).game.name, "a b Zoë");
    run.click(point(&run, "Name", 0.0, 0.5));
    assert_eq!(run.type_text(&"x".repeat(100_000)).wait(2).game.name, "x".repeat(17) + "a b Zoë");
    tap(&mut run, &[Key::End]);
    assert_eq!(run.hold(Key::Backspace, 200).game.name, "");
    tap(&mut run, &[Key::Return]);
    assert_eq!(run.type_text("late").wait(1).game.name, "");
}

#[test]
fn a_pad_spells_a_name() {
    let mut run = start(640, 480);
    tap(&mut run, &[Key::PadDown; 5]);
    tap(&mut run, &[Key::PadSouth, Key::PadDown, Key::PadDown, Key::PadRight, Key::PadRight, Key::PadRight]);
    tap(&mut run, &[Key::PadLeft, Key::PadDown, Key::PadEast]);
    assert_eq!((run.game.name.as_str(), run.game.backs), ("Bab", 0));
    tap(&mut run, &[Key::PadUp]);
    assert_eq!(run.game.ui.selected(), Some("Keys"));
}

#[test]
fn what_is_typed_is_recorded_and_replayed_as_text() {
    let files = Fixtures::new();
    let select = "2 +down\n3 -down\n4 +down\n5 -down\n6 +down\n7 -down\n8 +down\n9 -down\n10 +down\n11 -down";
    files.write(
        "first",
        format!(
            "pixhop-replay 4\n{select}\n12 TYPE:É\"[red]<b>\\n type_code:32 type:#x type_code:10 type:{{jump}}\nend 20"
        ),
    );
    let [first, again] = ["first", "again"].map(|name| files.path(name).display().to_string());
    let build = |_: &mut Setup| Ok(Everything::default());
    App::new("Widgets").args(["--headless", "--replay", &first, "--record", &again]).try_run(build).unwrap();
    assert_eq!(App::new("Widgets").replay(&again, build).unwrap().game.name, "É\"[red]<b>\\n #x {jump}");
}

#[test]
fn a_new_screen_ignores_the_second_half_of_a_double_click_and_going_back_restores_the_selection() {
    #[derive(Default)]
    struct Two {
        ui: Ui,
        is_on_the_second: bool,
        presses: u32,
    }
    impl Game for Two {
        fn update(&mut self, tick: &mut Tick) {
            self.ui.show(tick, if self.is_on_the_second { "B" } else { "A" }, |form| {
                form.button("Above");
                if form.button("Press") {
                    self.presses += u32::from(self.is_on_the_second);
                    self.is_on_the_second = true;
                }
                self.is_on_the_second &= !form.back();
            });
        }
        fn draw(&self, _: &mut Canvas) {}
    }
    let mut run = App::new("Two").start(|_| Ok(Two::default())).unwrap();
    let place = run.wait(1).game.ui.rect_of("Press").unwrap().center();
    assert_eq!(run.click(place).wait(8).click(place + (2, 1)).game.presses, 0);
    // Once it is meant, a double click is two clicks.
    assert_eq!(run.wait(40).click(place).click(place).game.presses, 2);
    tap(&mut run, &[Key::Up, Key::Escape]);
    assert_eq!((run.game.ui.title(), run.game.ui.selected()), ("A", Some("Press")));
}

#[test]
fn one_theme_restyles_every_widget() {
    let mut run = start(320, 240);
    run.game.name = "Zoë".into();
    run.game.level = 40;
    run.wait(1).check_picture(picture("widgets")).unwrap();
    let mut frame = |fill: u32, edge: u32| {
        let art =
            Pixels::from_text("..o..\n.o#o.\no###o\n.o#o.\n..o..", &[('#', Color::hex(fill)), ('o', Color::hex(edge))]);
        let image = run.assets().add_image(&art);
        Skin::Sliced(run.assets().nine_slice(image, (2, 2, 1, 1)).unwrap())
    };
    let mut theme = Theme::default();
    [theme.panel, theme.widget, theme.selected] =
        [frame(0xf4e0b0, 0x603010), frame(0xe0c080, 0xa07040), frame(0xa04020, 0x603010)];
    theme.well = frame(0xfff8e8, 0xa07040);
    theme.text = Color::hex(0x402010);
    theme.accent = Color::hex(0x207040);
    theme.text_size = Some(8.0);
    run.game.ui.theme = theme;
    run.wait(1).check_picture(picture("widgets-themed")).unwrap();
}

/// Adds widgets at random, in rows and columns, and names them by their numbers.
fn add_some(form: &mut Form, rng: &mut Rng, count: &mut u32, depth: u32) {
    for _ in 0..rng.int(1..5) {
        let label = format!("{count}{}", " word".repeat(rng.int(0..3) as usize));
        let kind = rng.int(0..if depth < 2 { 10 } else { 7 });
        match kind {
            0 => drop(form.button(&label)),
            1 => drop(form.toggle(&label, &mut false)),
            2 => drop(form.slider(&label, &mut 0, i32::MIN..=i32::MAX)),
            3 => drop(form.choice(&label, &mut 7, &SLOTS[..rng.int(0..3) as usize])),
            4 => drop(form.list(&label, &mut 0, &SLOTS[..rng.int(0..2) as usize], 2)),
            5 => drop(form.text_field(&label, &mut String::new(), 4)),
            6 => form.text("Some words that cannot be selected"),
            _ => form.grid(rng.int(0..4) as usize, |form| add_some(form, rng, count, depth + 1)),
        }
        *count += u32::from(kind < 6);
    }
}

#[test]
fn on_any_screen_the_arrows_reach_every_widget_and_bring_it_into_view() {
    struct Any(Ui, u64, u32);
    impl Game for Any {
        fn update(&mut self, tick: &mut Tick) {
            self.2 = 0;
            self.0.show(tick, "Any", |form| add_some(form, &mut Rng::new(self.1), &mut self.2, 0));
        }
        fn draw(&self, canvas: &mut Canvas) {
            canvas.draw(&self.0);
        }
    }
    for seed in seeds(40) {
        let mut rng = Rng::new(seed);
        let screen = Rect::from((0, 0, rng.int(200..1300), rng.int(120..800)));
        let app = App::new("Any").size(screen.w as u32, screen.h as u32);
        let mut run = app.start(move |_| Ok(Any(Ui::default(), seed, 0))).unwrap();
        let mut reached = std::collections::BTreeSet::new();
        for _ in 0..3000 {
            run.hold(*rng.pick(&[Key::Left, Key::Right, Key::Up, Key::Down]), 1).wait(1);
            let Some(label) = run.game.0.selected().filter(|_| run.game.2 > 0) else { break };
            if screen.contains_point(run.game.0.rect_of(label).unwrap().center()) {
                reached.insert(label.to_owned());
            }
            if reached.len() == run.game.2 as usize {
                break;
            }
        }
        assert_eq!(reached.len(), run.draw().game.2 as usize, "seed {seed}: {reached:?}");
    }
}

/// A screen that is listed by a function of some state.
struct Shown<S>(Ui, S, fn(&mut Form, &mut S), String);

impl<S> Game for Shown<S> {
    fn update(&mut self, tick: &mut Tick) {
        self.0.show(tick, &self.3, |form| self.2(form, &mut self.1));
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.draw(&self.0);
    }
}

fn showing<S: Default + 'static>(widgets: fn(&mut Form, &mut S)) -> Run<Shown<S>> {
    let build = move |_: &mut Setup| Ok(Shown(Ui::default(), S::default(), widgets, "Shop: 10 gold".to_owned()));
    let mut run = App::new("Shown").size(320, 180).start(build).unwrap();
    run.wait(1);
    run
}

#[test]
fn the_selection_stays_with_its_widget_while_others_come_and_go_and_numbers_change() {
    let mut run = showing(|form, (name, saves): &mut (String, u32)| {
        if name.len() == 2 {
            form.text("Too short");
        }
        form.text_field(&format!("Name ({})", name.len()), name, 9);
        assert!(!(*saves > 0 && form.button("Delete")));
        form.enabled_if(false, |form| assert!(!form.button("Load")));
        *saves += u32::from(form.button(&format!("Save {saves}")) || form.entered());
    });
    for letter in ["a", "b", "c", "d"] {
        run.type_text(letter).wait(1);
    }
    tap(&mut run, &[Key::Return]);
    run.game.3 = "Shop: 5 gold".to_owned();
    tap(&mut run, &[Key::Return, Key::Return]);
    assert_eq!(run.game.1, ("abcd".to_owned(), 3));
}

/// The labels that are selected after each of these keys.
fn path_through(widgets: fn(&mut Form, &mut ()), keys: &[Key]) -> String {
    let mut run = showing(widgets);
    let mut path = String::new();
    for &key in keys {
        tap(&mut run, &[key]);
        path += run.game.0.selected().unwrap();
    }
    path
}

#[test]
fn down_leads_to_a_column_that_left_and_right_cannot_and_straight_down_in_a_grid() {
    let widgets = |form: &mut Form, (): &mut ()| {
        form.row(|form| {
            form.column(|form| {
                form.text_field("A", &mut String::new(), 4);
                form.button("B");
            });
            form.column(|form| {
                form.button("C");
                form.text("Words");
            });
        });
        form.grid(3, |form| {
            for label in ["1", "2", "3", "4", "5", "6"] {
                form.button(label);
            }
        });
    };
    assert_eq!(path_through(widgets, &[Key::Down, Key::Down, Key::Down, Key::Down, Key::Left, Key::Up]), "BC3652");
}

#[test]
fn down_passes_a_column_that_the_other_arrows_reach() {
    let widgets = |form: &mut Form, (): &mut ()| {
        form.row(|form| {
            form.button("A");
            form.column(|form| {
                for label in ["1", "2", "3"] {
                    form.button(label);
                }
            });
        });
        form.button("B");
    };
    assert_eq!(path_through(widgets, &[Key::Down]), "B");
    assert_eq!(path_through(widgets, &[Key::Right, Key::Up]), "21");
}

#[test]
fn two_keys_on_one_tick_both_count() {
    let mut run = start(640, 480);
    assert!(run.press(Key::Down).press(Key::Return).wait(2).game.is_on);
}

#[test]
fn a_screen_with_no_widgets_can_be_left_and_one_with_many_words_starts_at_their_top() {
    let mut empty = showing(|form, has_left: &mut bool| *has_left |= form.back());
    tap(&mut empty, &[Key::Down, Key::Return, Key::Escape]);
    assert!(empty.game.1);

    let mut credits = showing(|form, (): &mut ()| {
        form.text("Thanks to you all. ".repeat(60));
        form.button("Back");
    });
    assert!(credits.game.0.rect_of("Back").unwrap().y > 180.0);
    assert!(credits.hold(Key::Down, 200).game.0.rect_of("Back").unwrap().bottom() < 180.0);
}

#[test]
fn a_list_is_as_wide_as_its_entries_and_no_higher_than_the_screen() {
    let entry = "Slot 1: the forgotten caves, 12 hearts";
    let run = showing(|form, selected: &mut usize| {
        _ = form.list("List", selected, &["Slot 1: the forgotten caves, 12 hearts"; 30], 20)
    });
    let rect = run.game.0.rect_of("List").unwrap();
    assert!(rect.bottom() < 180.0 && rect.w > App::new("").assets().measure(entry, TextStyle::new(12)).x);
}

#[test]
fn a_game_can_tell_its_own_clicks_from_those_on_a_screen() {
    let mut run = crate::support::logic((Ui::default(), true, 0), |(ui, is_open, towers), tick| {
        if *is_open {
            ui.show(tick, "", |form| *is_open = !form.button("Play"));
        }
        if tick.input.pressed(Key::MouseLeft) && !ui.has_the_pointer(tick) {
            *towers += 1;
        }
    });
    let button = run.wait(2).game.state.0.rect_of("Play").unwrap().center();
    assert_eq!(run.click((1, 1)).wait(40).game.state.2, 1);
    assert_eq!(run.click(button).wait(3).click(button).game.state.2, 1);
    assert_eq!(run.wait(40).click(button).game.state.2, 2);
}
