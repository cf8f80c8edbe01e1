//! Random play finds faults that are planted in three kinds of game, and short ways to them.

use std::collections::HashSet;
use std::time::Instant;

use pixhop::prelude::*;

use crate::map_sketch::sketch;
use crate::support::{Fixtures, Toy, seeds};

/// The replay that an error ends with, and how many presses it has.
fn replay_in(error: &Error) -> (String, usize) {
    let text = error.to_string();
    let replay = &text[text.find("pixhop-replay").expect(&text)..];
    (
        replay.to_owned(),
        replay.lines().filter(|line| !line.starts_with("check")).map(|line| line.matches('+').count()).sum(),
    )
}

#[test]
fn in_a_platformer_it_fetches_a_key_and_opens_a_door() {
    let files = sketch(&[
        "        #",
        "        #",
        "        #",
        "k       #",
        "###     #",
        "###  P  D      G",
        "################",
    ])
    .files();
    let build = |setup: &mut Setup| MapGame::new(setup, "map.tmx");
    for seed in seeds(1) {
        let error = files.app().seed(seed).explore(300_000, build, |game| game.status().player.x < 200.0).unwrap_err();
        let (replay, presses) = replay_in(&error);
        assert!(error.to_string().starts_with("the condition is false") && presses <= 6, "{error}");
        files.write("found.replay", replay);
        assert!(files.app().replay(files.path("found.replay"), build).unwrap().status().player.x >= 200.0);
    }
}

/// A shop, whose cursor is left past the end of the list when the last thing in it is sold.
#[derive(Default)]
struct Shop {
    is_open: bool,
    bag: Vec<&'static str>,
    cursor: usize,
}

impl Game for Shop {
    fn update(&mut self, tick: &mut Tick) {
        if tick.input.pressed(Key::Tab) {
            self.is_open = !self.is_open;
        } else if !self.is_open && tick.input.pressed("jump") {
            self.bag.push("carrot");
        } else if self.is_open && tick.input.pressed("down") && self.cursor + 1 < self.bag.len() {
            self.cursor += 1;
        } else if self.is_open && tick.input.pressed("confirm") && self.bag.len() > 2 {
            self.bag.remove(self.cursor);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        if self.is_open && !self.bag.is_empty() {
            canvas.text(self.bag[self.cursor], (0, 0), TextStyle::new(12));
        }
    }
}

#[test]
fn in_a_menu_with_no_status_it_finds_a_panic_in_draw() {
    // With this one, the first way that is found leaves the shop and comes back.
    let roundabout_seed = 53;
    for seed in seeds(2).chain([roundabout_seed]) {
        let error = App::new("Shop").seed(seed).explore(300_000, |_| Ok(Shop::default()), |_| true).unwrap_err();
        let text = error.to_string();
        assert!(text.contains("exploring.rs") && text.contains("index out of bounds") && text.contains("in `draw`"));
        assert!(text.contains("It takes 7 presses, and comes on tick 7."), "{error}");
    }
}

/// A board that is played with the mouse, and forgets that a click can be beside it.
fn board(_: &mut Setup) -> Result<Toy<[[bool; 16]; 9]>> {
    let update = |cells: &mut [[bool; 16]; 9], tick: &mut Tick| {
        if tick.input.pressed(Key::MouseLeft) {
            let cell = tick.input.pointer() / 40.0;
            cells[cell.y as usize][cell.x as usize] = true;
        }
    };
    Ok(Toy { state: Default::default(), update, draw: |_, _| () })
}

#[test]
fn in_a_game_for_the_mouse_it_finds_one_click_that_panics_again() {
    let error = App::new("Board").explore(20_000, board, |_| true).unwrap_err();
    let (replay, presses) = replay_in(&error);
    assert!(presses == 1 && replay.ends_with("end 1\n"), "{error}");
    let files = Fixtures::new();
    files.write("found.replay", replay);
    let path = files.path("found.replay");
    assert!(std::panic::catch_unwind(|| App::new("Board").replay(path, board)).is_err());
}

#[test]
fn a_builder_that_panics_is_a_fault_too() {
    let error = App::new("Test").seed(7).explore(10, |_| -> Result<Shop> { panic!("no luck") }, |_| true).unwrap_err();
    assert!(error.to_string().contains("no luck") && error.to_string().contains("seed 7"), "{error}");
}

/// From tick 40 on, its score comes from outside the game.
struct Unsteady {
    source: fn(&Self) -> i64,
    began: Instant,
    score: i64,
}

impl Game for Unsteady {
    fn update(&mut self, tick: &mut Tick) {
        if tick.number() >= 40 {
            self.score = (self.source)(self);
        }
    }

    fn draw(&self, _: &mut Canvas) {}

    fn status(&self) -> Status {
        Status::default().score(self.score)
    }
}

#[test]
fn the_first_tick_that_depends_on_a_hash_order_or_a_clock_is_named() {
    let by_hash: fn(&Unsteady) -> i64 = |_| HashSet::<i64>::from_iter(0..12).iter().fold(0, |all, one| all * 12 + one);
    let by_clock: fn(&Unsteady) -> i64 = |game| game.began.elapsed().as_secs() as i64;
    for source in [by_hash, by_clock] {
        let build = move |_: &mut Setup| Ok(Unsteady { source, began: Instant::now(), score: 0 });
        let error = App::new("Test").explore(500, build, |_| true).unwrap_err();
        assert!(error.to_string().contains("not repeatable: with the same input, tick 40 "), "{error}");
    }
}
