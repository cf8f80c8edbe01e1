//! The ready pause menu and its options.

use pixhop::prelude::*;

use crate::support::{Fixtures, picture, swipe, tap};

struct Hop {
    menu: PauseMenu,
    music: Sound,
    jumps: u32,
    hint: String,
    is_full_screen: bool,
}

impl Hop {
    fn new(setup: &mut Setup) -> Result<Self> {
        let mut menu = PauseMenu::new(setup);
        menu.ui.theme.sound = None;
        let music = setup.synth(&[Synth::slide(Wave::Sine, 200.0, 900.0, 8.0)]);
        Ok(Self { menu, music, jumps: 0, hint: String::new(), is_full_screen: false })
    }
}

impl Game for Hop {
    fn update(&mut self, tick: &mut Tick) {
        tick.set_music(Some(self.music), 0.0);
        self.hint = tick.input.hint("{up} {jump}");
        self.is_full_screen = tick.input.is_fullscreen();
        if !self.menu.update(tick) && tick.input.pressed("jump") {
            self.jumps += 1;
            tick.shake(20.0, 1.0);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::SKY);
        canvas.rect((150, 80, 20, 20), Color::RED);
        canvas.draw(&self.menu);
    }
}

fn app() -> App {
    App::new("Hop").size(320, 180)
}

fn choose(run: &mut Run<Hop>, labels: &[&str]) {
    for label in labels {
        let place = run.wait(40).game.menu.ui.rect_of(label).unwrap().center();
        run.click(place).wait(1);
    }
}

fn on_the_controls() -> Run<Hop> {
    let mut run = app().start(Hop::new).unwrap();
    tap(&mut run, &[Key::Escape]);
    choose(&mut run, &["Options", "Controls"]);
    run
}

#[test]
fn music_goes_on_unbroken_while_its_slider_moves() {
    let untouched = app().start(Hop::new).unwrap().listen(150);
    let mut run = app().start(Hop::new).unwrap();
    let mut heard = Vec::new();
    for key in [Key::Escape, Key::Down, Key::Return] {
        heard.extend(run.press(key).listen(1));
        heard.extend(run.release(key).listen(1));
    }
    heard.extend(run.press(Key::Left).listen(56));
    heard.extend(run.release(Key::Left).listen(88));
    assert_eq!(run.game.menu.music_volume, 50);
    // It is the same tune at the same place, and its strength only ever glides down, to a quarter.
    let mut strength = 1.0;
    for (heard, whole) in heard.iter().zip(&untouched).filter(|(_, whole)| whole[0].abs() > 0.1) {
        let now = heard[0] / whole[0];
        assert!(now < strength + 1e-4 && now > strength - 0.02, "{strength} to {now}");
        strength = now;
    }
    assert!((strength - 0.25).abs() < 1e-3);
}

#[test]
fn every_option_is_saved_and_is_in_force_after_a_restart() {
    let mut run = app().start(Hop::new).unwrap();
    tap(&mut run, &[Key::Escape, Key::Down, Key::Return, Key::Left, Key::Down, Key::Left, Key::Left]);
    choose(&mut run, &["Full screen", "Less shake"]);
    run.check_picture(picture("options")).unwrap();
    choose(&mut run, &["Back", "Start again"]);
    let menu = &run.wait(1).game.menu;
    assert_eq!((menu.is_open(), menu.music_volume, menu.effects_volume, menu.has_less_shake), (false, 95, 90, true));
    assert_eq!((run.game.is_full_screen, run.saved("options.full_screen")), (true, Some(true)));
    // A shake of 20 pixels would move the box from under its middle.
    for _ in 0..20 {
        assert_eq!(run.hold("jump", 1).screenshot().get(160, 90), Color::RED);
    }
}

#[test]
fn a_new_key_replaces_the_old_keeps_the_pad_and_shows_in_the_hints_until_it_is_reset() {
    let mut run = on_the_controls();
    choose(&mut run, &["Jump"]);
    tap(&mut run, &[Key::W]);
    run.check_picture(picture("controls")).unwrap();
    tap(&mut run, &[Key::Escape; 3]);
    tap(&mut run, &[Key::Space, Key::PadSouth, Key::W]);
    assert_eq!((run.game.jumps, run.game.hint.as_str()), (2, "↑ W"));
    tap(&mut run, &[Key::Escape]);
    choose(&mut run, &["Options", "Controls", "Reset", "Back", "Back", "Start again"]);
    tap(&mut run, &[Key::W, Key::Space]);
    assert_eq!((run.game.jumps, run.game.hint.as_str()), (1, "↑ Space"));
}

#[test]
fn escape_start_a_click_and_waiting_all_leave_the_keys_as_they_were() {
    let ways: [fn(&mut Run<Hop>); 5] = [
        |run| tap(run, &[Key::Escape]),
        |run| tap(run, &[Key::PadStart]),
        |run| choose(run, &["Back"]),
        |run| choose(run, &["Jump"]),
        |run| _ = run.wait(301),
    ];
    for cancel in ways {
        let mut run = on_the_controls();
        choose(&mut run, &["Jump"]);
        cancel(&mut run);
        tap(&mut run, &[Key::Z]);
        assert_eq!((run.saved::<String>("keys.jump"), run.game.menu.ui.title()), (None, "Controls"));
    }
}

#[test]
fn the_menu_can_be_worked_whatever_the_keys_have_been_changed_to() {
    let mut run = on_the_controls();
    for (action, key) in [("Up", Key::Down), ("Down", Key::Return), ("Pause", Key::Up)] {
        choose(&mut run, &[action]);
        tap(&mut run, &[key]);
    }
    tap(&mut run, &[Key::Down, Key::Right, Key::Return]);
    assert_eq!(run.saved("keys.pause"), Some("usual".to_owned()));
}

#[test]
fn escape_still_pauses_after_another_key_has_been_chosen_for_that() {
    let mut run = on_the_controls();
    choose(&mut run, &["Pause"]);
    tap(&mut run, &[Key::Q]);
    assert_eq!(run.saved("keys.pause"), Some("Q Escape PadStart".to_owned()));
}

#[test]
fn the_menu_can_be_put_into_another_language() {
    let mut run = app().start(Hop::new).unwrap();
    run.game.menu.ui.translations = &[("Paused", "Pause"), ("Go on", "Weiter")];
    let ui = &run.hold("pause", 1).game.menu.ui;
    assert_eq!((ui.title(), ui.selected()), ("Pause", Some("Weiter")));
}

#[test]
fn keys_go_by_what_is_printed_on_them_in_a_replay_and_after_being_saved() {
    let files = Fixtures::new();
    for lines in ["saved keys.jump W\n0 printed:w=Z", "saved keys.jump W\nsaved printed_on_keys \"W=Z Q=A\""] {
        files.write("run", format!("pixhop-replay 4\n{lines}\nend 2"));
        assert_eq!(app().replay(files.path("run"), Hop::new).unwrap().game.hint, "↑ Z");
    }
}

#[test]
fn a_finger_pauses_and_finds_no_touch_button_over_the_menu() {
    let mut run = App::new("Hop").start(Hop::new).unwrap();
    swipe(&mut run, &[Vec2::new(320.0, 10.0)]);
    run.hold("pause", 1).game.menu.open_options();
    run.wait(2).check_picture(picture("options-touched")).unwrap();
    // This is where the button for jumping would be.
    swipe(&mut run, &[Vec2::new(590.0, 310.0)]);
    let back = run.game.menu.ui.rect_of("Back").unwrap();
    assert!(back.h >= 640.0 * 40.0 / 375.0, "{back:?}");
    swipe(run.wait(40), &[back.center()]);
    assert_eq!((run.game.menu.is_open(), run.game.menu.music_volume), (false, 100));
}

#[test]
fn the_mouse_can_pause_and_then_time_and_particles_stand_still() {
    let update = |(menu, time): &mut (PauseMenu, f64), tick: &mut Tick| {
        if !menu.update(tick) {
            *time = tick.time();
            tick.burst(Burst::new(Color::WHITE, 5, 200.0), (20, 20));
        }
    };
    let draw = |(menu, _): &(PauseMenu, f64), canvas: &mut Canvas| {
        canvas.clear(Color::SKY);
        canvas.rect((canvas.time() * 20.0, 0, 8, 8), Color::RED);
        canvas.particles();
        canvas.draw(menu);
    };
    let build = move |setup: &mut Setup| Ok(crate::support::Toy { state: (PauseMenu::new(setup), 0.0), update, draw });
    let mut run = App::new("Test").size(320, 240).start(build).unwrap();
    run.wait(9).point_at((100, 100)).wait(1).check_picture(picture("pause-button")).unwrap();
    let paused = run.click((305, 48)).wait(2).screenshot();
    assert!(run.game.state.0.is_open() && run.wait(60).screenshot() == paused);
    tap(&mut run, &[Key::Escape]);
    assert!(run.wait(1).game.state.1 < 0.25);
}
