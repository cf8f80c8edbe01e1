//! Going back in time, in a live game and in a replay.

use std::cell::Cell;
use std::rc::Rc;

use pixhop::prelude::*;
use pixhop::tooling::Windowless;

use crate::map_sketch::corridor;
use crate::support::{Fixtures, seeds};

const SIZE: (u32, u32) = (320, 180);
const KEYS: [Key; 5] = [Key::Left, Key::Right, Key::Space, Key::Return, Key::Q];

/// A game that uses all that the engine keeps for one: images, saves, restarts, particles and shaking.
#[derive(Clone)]
struct Doodle {
    offers_copies: bool,
    rng: Rng,
    pen: Vec2,
    paper: Image,
    marks: u32,
    /// How many updates there have been, those that were repeated too.
    updates: Rc<Cell<u64>>,
}

impl Game for Doodle {
    fn update(&mut self, tick: &mut Tick) {
        self.updates.set(self.updates.get() + 1);
        self.pen.x = (self.pen.x + tick.input.axis("left", "right") * 3.0).rem_euclid(64.0);
        if tick.input.pressed("jump") {
            self.marks += 1;
            self.pen.y = self.rng.float(0.0..64.0);
            tick.paint(self.paper, |canvas| canvas.circle(self.pen, 4.0, Color::RED));
            tick.save("marks", self.marks);
        }
        if tick.input.released(Key::Q) {
            tick.burst(Burst::new(Color::WHITE, 10, 60.0), self.pen);
            tick.shake(4.0, 0.5);
        }
        if tick.input.pressed("confirm") && self.marks % 3 == 2 {
            tick.restart();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::SKY);
        canvas.image(self.paper, (0, 0));
        canvas.circle(self.pen, 2.0, Color::BLACK);
        canvas.particles();
        canvas.watch("marks", self.marks);
    }

    fn status(&self) -> Status {
        Status::default().score(self.marks).player((self.pen.x, self.pen.y, 1, 1))
    }

    fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
        if self.offers_copies { Some(Box::new(self.clone())) } else { None }
    }
}

fn app() -> App {
    App::new("Doodle").size(SIZE.0, SIZE.1)
}

fn doodle(app: &App, offers_copies: bool) -> (Windowless, Rc<Cell<u64>>) {
    let updates = Rc::new(Cell::new(0));
    let counted = Rc::clone(&updates);
    let build = move |setup: &mut Setup| {
        let paper = setup.add_image(&Pixels::new(64, 64, Color::WHITE));
        let marks = setup.saved("marks").map_or(0, |marks: u32| marks + 1);
        Ok(Doodle { offers_copies, rng: setup.rng(), pen: Vec2::ZERO, paper, marks, updates: Rc::clone(&updates) })
    };
    (Windowless::start(app, build).unwrap(), counted)
}

fn tap(game: &mut Windowless, key: Key) {
    game.key(key, true);
    game.key(key, false);
}

fn hold(game: &mut Windowless, key: Key, beats: u64) {
    game.key(key, true);
    game.advance(beats).unwrap();
    game.key(key, false);
}

/// The player's keys, for each tick that has been played.
#[derive(Default)]
struct Diary {
    changes: Vec<Vec<(Key, bool)>>,
    /// What the next new tick will get.
    waiting: Vec<(Key, bool)>,
}

impl Diary {
    fn held(&self) -> Vec<Key> {
        let mut held = Vec::new();
        for &(key, down) in self.changes.iter().flatten().chain(&self.waiting) {
            held.retain(|&known| known != key);
            held.extend(down.then_some(key));
        }
        held
    }

    fn let_go(&mut self) {
        self.waiting.clear();
        self.waiting = self.held().into_iter().map(|key| (key, false)).collect();
    }

    fn straight_run(&self, app: &App, ticks: u64) -> Windowless {
        let (mut game, _) = doodle(app, false);
        for changes in &self.changes[..ticks as usize] {
            for &(key, down) in changes {
                game.key(key, down);
            }
            game.advance(1).unwrap();
        }
        game
    }
}

/// Keys that are let go of on one tick may be listed in any order.
fn sorted_words(replay: &str) -> Vec<Vec<&str>> {
    let mut lines: Vec<Vec<&str>> = replay.lines().map(|line| line.split(' ').collect()).collect();
    for words in &mut lines {
        words.sort_unstable();
    }
    lines
}

#[test]
fn any_mix_of_seeking_and_playing_on_gives_the_state_frame_and_recording_of_a_straight_run() {
    for seed in seeds(16) {
        let mut rng = Rng::new(seed);
        let app = app().seed(seed);
        let (mut game, _) = doodle(&app, seed % 2 == 0);
        let mut diary = Diary::default();
        // A key that the game has never asked about would not take over.
        game.advance(1).unwrap();
        diary.changes.push(Vec::new());
        for _ in 0..40 {
            let now = game.run().ticks() as usize;
            let end = diary.changes.len();
            if rng.chance(0.25) {
                let tick = if rng.chance(0.2) { end } else { rng.int(0..end as i32 + 1) as usize };
                game.seek(tick as u64).unwrap();
                if tick != now {
                    diary.let_go();
                }
            } else {
                let key = *rng.pick(&KEYS);
                if now < end && rng.chance(0.5) {
                    diary.changes.truncate(now);
                    diary.let_go();
                }
                if now == diary.changes.len() {
                    let down = !diary.held().contains(&key);
                    game.key(key, down);
                    diary.waiting.push((key, down));
                }
                let ticks = rng.int(1..90) as usize;
                game.advance(ticks as u64).unwrap();
                while diary.changes.len() < now + ticks {
                    diary.changes.push(std::mem::take(&mut diary.waiting));
                }
            }
            let mut straight = diary.straight_run(&app, game.run().ticks());
            assert_eq!(game.run().status(), straight.run().status(), "seed {seed}");
            assert_eq!(game.run().saved::<u32>("marks"), straight.run().saved("marks"), "seed {seed}");
            assert!(game.run().screenshot() == straight.run().screenshot(), "seed {seed}");
        }
        let straight = diary.straight_run(&app, diary.changes.len() as u64);
        assert_eq!(sorted_words(&game.recorded()), sorted_words(&straight.recorded()), "seed {seed}");
    }
}

#[test]
fn with_copies_a_seek_plays_only_a_few_ticks_of_an_hour() {
    const HOUR: u64 = 216_000;
    let (mut game, updates) = doodle(&app(), true);
    game.advance(HOUR).unwrap();
    for tick in [HOUR - 1, 5, HOUR / 2 + 7, 30_059, HOUR - 1000] {
        updates.set(0);
        game.seek(tick).unwrap();
        assert_eq!(game.run().ticks(), tick);
        assert!(updates.get() < HOUR / 20, "{} ticks were played to get to {tick}", updates.get());
    }
}

#[test]
fn a_tick_that_is_played_again_saves_nothing() {
    let (mut game, _) = doodle(&app(), true);
    hold(&mut game, Key::Space, 100);
    assert!(game.take_whether_it_has_saved());
    game.seek(0).unwrap();
    game.advance(100).unwrap();
    assert_eq!(game.run().status().score, 1);
    assert!(!game.take_whether_it_has_saved());
}

/// It beeps on every tick while Space is held.
struct Beeper(Sound);

impl Game for Beeper {
    fn update(&mut self, tick: &mut Tick) {
        if tick.input.held("jump") {
            tick.play(self.0);
        }
    }

    fn draw(&self, _: &mut Canvas) {}
}

#[test]
fn a_seek_makes_no_sound() {
    let build = |setup: &mut Setup| Ok(Beeper(setup.synth(&[Synth::slide(Wave::Square, 400.0, 400.0, 0.1)])));
    let mut game = Windowless::start(&app(), build).unwrap();
    let is_heard = |game: &mut Windowless| game.run().listen(30).iter().any(|&[left, _]| left != 0.0);
    assert!(!is_heard(&mut game));
    hold(&mut game, Key::Space, 10);
    assert!(is_heard(&mut game));
    game.seek(45).unwrap();
    assert!(!is_heard(&mut game));
}

#[test]
fn the_keys_of_the_overlay_step_back_slow_down_loop_and_start_afresh() {
    let (mut game, _) = doodle(&app(), true);
    hold(&mut game, Key::Right, 100);
    let press_and_wait = |game: &mut Windowless, keys: &[Key], frames: u32| {
        for &key in keys {
            tap(game, key);
        }
        for _ in 0..frames {
            game.advance(1).unwrap();
        }
        game.run().ticks()
    };
    assert_eq!(press_and_wait(&mut game, &[Key::F7, Key::F1], 5), 105, "these are the game's while the view is closed");
    assert_eq!(press_and_wait(&mut game, &[Key::F3, Key::F7, Key::F7], 5), 103);
    assert_eq!(press_and_wait(&mut game, &[Key::F6], 5), 104);
    game.key(Key::F7, true);
    assert_eq!(press_and_wait(&mut game, &[], 38), 83);
    game.key(Key::F7, false);
    assert_eq!(press_and_wait(&mut game, &[Key::F2, Key::F8, Key::F5], 40), 93);
    assert_eq!(press_and_wait(&mut game, &[Key::F2, Key::F8], 25), 88);
    assert_eq!(press_and_wait(&mut game, &[Key::F3], 10), 88);
    assert_eq!(press_and_wait(&mut game, &[Key::Left], 30), 118);
    assert_eq!(press_and_wait(&mut game, &[Key::F3, Key::F1], 3), 3);
    assert_eq!(
        game.recorded(),
        Diary { changes: vec![Vec::new(); 3], waiting: Vec::new() }.straight_run(&app(), 3).recorded()
    );
}

#[test]
fn the_timeline_can_be_dragged_and_the_game_does_not_get_the_click() {
    let (mut game, _) = doodle(&app(), false);
    game.advance(1000).unwrap();
    let recorded = game.recorded();
    tap(&mut game, Key::F3);
    let picture = game.picture();
    let row = (0..SIZE.1).find(|&y| picture.get(50, y) == Color::hex(0xffcf45)).unwrap();
    game.point_at((SIZE.0 / 2, row));
    game.key(Key::MouseLeft, true);
    game.advance(1).unwrap();
    assert_eq!(game.run().ticks(), 500);
    game.point_at((-40, 0));
    game.advance(1).unwrap();
    assert_eq!(game.run().ticks(), 0);
    game.key(Key::MouseLeft, false);
    game.point_at((SIZE.0, row));
    game.advance(1).unwrap();
    assert_eq!((game.run().ticks(), game.recorded()), (0, recorded));
}

#[test]
fn a_replay_can_be_gone_through_both_ways_and_taken_over() {
    let files = Fixtures::new();
    let (mut first, _) = doodle(&app(), true);
    hold(&mut first, Key::Right, 150);
    hold(&mut first, Key::Space, 150);
    files.write("run.replay", first.recorded());
    let path = files.path("run.replay").display().to_string();
    let (mut game, _) = doodle(&app().args(["--replay", &path, "--pause-at", "20"]), true);
    game.advance(10).unwrap();
    assert_eq!(game.run().ticks(), 20);
    for tick in [280, 10, 300, 200] {
        game.seek(tick).unwrap();
        first.seek(tick).unwrap();
        assert!(game.run().screenshot() == first.run().screenshot() && !game.is_over());
    }
    hold(&mut game, Key::Left, 200);
    assert!(game.run().ticks() == 400 && !game.is_over());
    assert!(game.recorded().contains("\n200 -key:Space -jump +key:Left +left\n"), "{}", game.recorded());
}

#[test]
fn a_resumed_run_ignores_its_checksums_and_lets_go_of_its_keys() {
    let files = Fixtures::new();
    files.write("run.replay", "pixhop-replay 4\n0 +right +jump\ncheck 1 dead\nend 10\n");
    let (mut game, _) = doodle(&app().args(["--resume".into(), files.path("run.replay")]), false);
    assert_eq!((game.run().ticks(), game.take_whether_it_has_saved()), (10, false));
    game.advance(10).unwrap();
    hold(&mut game, Key::Left, 1);
    assert_eq!((game.run().status().player.x, game.is_over()), (27.0, false));
    game.seek(5).unwrap();
    assert_eq!(game.run().status().player.x, 15.0);
}

#[test]
fn the_past_is_played_in_a_map_as_it_has_been_saved_since() {
    let files = corridor("P              G").files();
    let mut game = Windowless::start(&files.app(), |setup| MapGame::new(setup, "map.tmx")).unwrap();
    game.advance(70).unwrap();
    hold(&mut game, Key::Right, 30);
    let slow = game.run().status().player.x;
    let recorded = game.recorded();
    files.write("map.tmx", corridor("P              G").set("map", "run_speed", 16).files().text("map.tmx"));
    game.run().reload().unwrap();
    game.seek(65).unwrap();
    game.advance(35).unwrap();
    assert!(game.run().status().player.x > slow + 16.0);
    assert_eq!(game.recorded(), recorded);
}

#[test]
fn a_map_that_is_refused_keeps_the_game_where_it_is() {
    let files = corridor("P              G").files();
    let mut game = Windowless::start(&files.app(), |setup| MapGame::new(setup, "map.tmx")).unwrap();
    hold(&mut game, Key::Right, 30);
    let before = (game.run().status(), game.run().screenshot());
    files.write("map.tmx", corridor("P              G").set("map", "jump_height", 0).files().text("map.tmx"));
    assert!(game.run().reload().is_err());
    game.seek(5).unwrap();
    assert!(game.run().ticks() == 30 && (game.run().status(), game.run().screenshot()) == before);
}
