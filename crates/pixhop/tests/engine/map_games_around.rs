//! What goes around a whole game: its screens, its save, its sound, hot reload, and a Rust game that adds to it.

use pixhop::prelude::*;

use crate::map_sketch::{column, corridor, play};
use crate::support::{Fixtures, picture, tap};

fn choose(run: &mut Run<MapGame>, label: &str) {
    let rect = run.wait(40).game.ui().rect_of(label).unwrap_or_else(|| panic!("there is no {label}"));
    run.click(rect.center()).wait(2);
}

#[test]
fn it_waits_on_its_title_and_ends_with_the_time_and_what_was_found() {
    let files = Fixtures::cases();
    let mut run = play(&files.app().on_title(), "game/first.tmx");
    assert_eq!(column(run.hold("right", 30)), 0);
    run.check_picture(picture("map-game-title")).unwrap();
    tap(&mut run, &[Key::Return]);
    assert_eq!(run.hold("right", 300).status().state, State::Won);
    run.check_picture(picture("map-game-ending")).unwrap();
    assert_eq!(run.saved::<String>("map_game.progress"), None);
    choose(&mut run, "Play again");
    assert_eq!((run.status().level, run.status().score, run.game.is_playing()), (1, 0, true));
}

#[test]
fn continue_goes_on_from_the_checkpoint_with_what_was_done() {
    let files = corridor("PkoDkC  D G").files();
    let mut run = play(&files.app(), "map.tmx");
    run.hold("right", 48).wait(5).hold("pause", 1);
    choose(&mut run, "Back to the title");
    assert_eq!((column(&run), run.status().score), (0, 0));
    choose(&mut run, "Continue");
    assert_eq!((column(&run), run.status().score), (5, 1));
    assert_eq!((column(run.hold("left", 60)), run.status().score), (0, 1));
    assert_eq!(run.hold("right", 100).status().state, State::Won);
}

/// The game, started from a save that holds this progress.
fn saved_with(files: &Fixtures, progress: &str) -> Run<MapGame> {
    files.write(
        "start.replay",
        format!("pixhop-replay 4\nstart title\nsaved map_game.progress \"{progress}\"\nend 3\n"),
    );
    files.app().replay(files.path("start.replay"), |setup| MapGame::new(setup, "game/first.tmx")).unwrap()
}

#[test]
fn the_progress_of_version_2_opens_whole() {
    let progress = include_str!("../versions/map-game-progress-2.txt").trim();
    let mut run = saved_with(&Fixtures::cases(), progress);
    choose(&mut run, "Continue");
    // A pause saves it again, and only the time has changed.
    let saved: String = run.hold("pause", 1).saved("map_game.progress").unwrap();
    assert_eq!(saved.split_once("\"ticks\"").unwrap().0, progress.split_once("\"ticks\"").unwrap().0);
}

#[test]
fn a_new_game_asks_before_it_throws_a_saved_one_away() {
    let files = Fixtures::cases();
    let mut run = saved_with(&files, include_str!("../versions/map-game-progress-2.txt").trim());
    choose(&mut run, "New game");
    choose(&mut run, "No, keep it");
    assert!(!run.game.is_playing());
    choose(&mut run, "New game");
    choose(&mut run, "Yes, start again");
    assert_eq!((run.game.is_playing(), run.status().level), (true, 1));
}

#[test]
fn the_progress_of_version_1_opens_whole_and_a_damaged_one_is_not_offered() {
    let files = Fixtures::cases();
    let progress = include_str!("../versions/map-game-progress-1.txt").trim();
    let mut run = saved_with(&files, progress);
    choose(&mut run, "Continue");
    let status = run.status();
    assert_eq!((status.level, status.score, status.deaths, status.player.x), (2, 1, 2, 2.0));
    assert!(!run.game.world().is_blocked((100, 40, 4, 4)));
    for damaged in
        ["[]", "{", &progress.replace("second\"", "gone\""), &progress.replace("\"version\":1", "\"version\":3")]
    {
        assert_eq!(saved_with(&files, damaged).game.ui().rect_of("Continue"), None, "{damaged}");
    }
    let mut run = saved_with(&files, &progress.replace("2.0,50.0,12.0", "1e300,-5,-1"));
    choose(&mut run, "Continue");
    assert_eq!((run.status().level, run.status().player.w), (2, 12.0));
}

#[test]
fn a_death_can_be_seen_and_gives_half_a_second_to_let_go() {
    let mut run = corridor("P  ^").play();
    while run.status().deaths == 0 {
        run.hold("right", 1);
    }
    run.hold("right", 18).check_picture(picture("map-game-death")).unwrap();
    assert_eq!((run.hold("right", 12).status().player.x, run.hold("right", 5).status().player.x > 2.0), (2.0, true));
}

#[test]
fn the_pause_stops_it_and_leads_back_to_the_checkpoint() {
    let mut run = corridor("PC      ").play();
    run.hold("right", 30).hold("pause", 1);
    let place = run.status().player;
    assert_eq!(run.hold("right", 30).status().player, place);
    choose(&mut run, "Back to the checkpoint");
    assert_eq!((column(&run), run.status().deaths, run.game.is_playing()), (1, 0, true));
}

#[test]
fn the_music_is_the_designers_or_ours_or_none() {
    let heard = |music: &str| corridor("P  G").set("map", "music", music).play().listen(30);
    let is_silent = |samples: &[[f32; 2]]| samples.iter().all(|&[left, _]| left == 0.0);
    assert!(is_silent(&heard("None")) && !is_silent(&heard("")) && !is_silent(&heard("tone.wav")));
    assert_ne!(heard(""), heard("tone.wav"));
    assert_eq!(heard(""), heard("lost.wav"));
    let coin = |sound: &str| {
        corridor("Po G").set("map", "music", "none").set("o1", "sound", sound).play().press("right").listen(12)
    };
    assert_ne!(coin(""), coin("tone.wav"));
}

#[test]
fn the_hero_is_the_designers_in_later_levels_too() {
    let files = corridor("P G").set("map", "hero", "hero.png").set("map", "next", "more.tmx").files();
    files.write("more.tmx", corridor("P   G").xml());
    let figure = Pixels::from_fn(16, 32, |_, y| if (8..24).contains(&y) { Color::MAGENTA } else { Color::TRANSPARENT });
    files.write("hero.png", pixhop_formats::image::encode_png(&figure).unwrap());
    let mut run = play(&files.app(), "map.tmx");
    run.hold("right", 20).wait(60);
    let feet = run.game.camera().to_screen(run.game.player().rect().point(Anchor::BOTTOM));
    let frame = run.screenshot();
    let is_hero = |up: f64| frame.get(feet.x as u32, (feet.y - up) as u32) == Color::MAGENTA;
    assert_eq!((run.status().level, [0.0, 1.0, 16.0, 17.0].map(is_hero)), (2, [false, true, true, false]));
}

#[test]
fn a_saved_map_shows_at_once_and_the_player_keeps_their_place_and_their_keys() {
    let files = corridor("Pk   #G").files();
    let mut run = play(&files.app(), "map.tmx");
    assert_eq!(column(run.hold("right", 60)), 4);
    files.write("map.tmx", corridor("Pk   D G").xml());
    run.reload().unwrap();
    assert_eq!(column(&run), 4);
    assert_eq!(run.hold("right", 60).status().state, State::Won);
}

/// Dies of thirst every so many ticks.
#[derive(Clone)]
struct Desert(MapGame, u32, u32);

impl Game for Desert {
    fn update(&mut self, tick: &mut Tick) {
        let happened = self.0.step(tick);
        self.1 += u32::from(self.0.is_playing());
        if happened.touched.iter().any(|thing| thing.role == Role::Collectible) {
            self.0.add_score(9);
            self.1 = 0;
        }
        if self.1 > self.2 {
            self.0.kill_player();
            self.1 = 0;
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw(canvas);
    }

    fn status(&self) -> Status {
        self.0.status()
    }
}

#[test]
fn a_rust_game_adds_a_rule() {
    let files = corridor("P   o   G").files();
    let end = |ticks| {
        let status = files
            .app()
            .start(move |setup| Ok(Desert(MapGame::new(setup, "map.tmx")?, 0, ticks)))
            .unwrap()
            .hold("right", 70)
            .status();
        (status.state, status.score, status.deaths)
    };
    assert_eq!(end(40), (State::Won, 10, 0));
    assert_eq!(end(20), (State::Playing, 0, 1));
}
