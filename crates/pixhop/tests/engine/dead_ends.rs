//! Places where a player can get stuck for good.

use std::collections::BTreeSet;

use pixhop::prelude::*;

use crate::map_sketch::{Sketch, corridor, sketch};
use crate::support::seeds;

const TILE: f64 = 16.0;

/// The column of each dead end. Each replay must really lead to its place.
fn dead_ends_in(map: &Sketch) -> Vec<usize> {
    let files = map.files();
    let build = |setup: &mut Setup| MapGame::new(setup, "map.tmx");
    let report = Solver::new().dead_ends().solve_in_parallel(&files.app(), build).unwrap();
    let verdict = if report.dead_ends.is_empty() { Verdict::Solved } else { Verdict::DeadEnds };
    assert_eq!(report.verdict, verdict, "{:?}", report.notes);
    let mut columns = Vec::new();
    for dead_end in &report.dead_ends {
        files.write("stuck.replay", &dead_end.replay);
        let status = files.app().replay(files.path("stuck.replay"), build).unwrap().status();
        assert_eq!((status.state, status.player.center()), (State::Playing, dead_end.position));
        columns.push((dead_end.position.x / TILE) as usize);
    }
    columns.sort_unstable();
    columns
}

fn pit(floor: &str) -> Sketch {
    sketch(&["", "", "P      G", "###  ###", "###  ###", "###  ###", "###  ###", floor, "########"])
}

#[test]
fn a_deep_pit_is_a_dead_end_unless_the_player_can_die_in_it() {
    assert!(matches!(dead_ends_in(&pit("###  ###"))[..], [3 | 4]));
    assert!(dead_ends_in(&pit("### ^###")).is_empty());
}

#[test]
fn dying_is_no_way_out_past_a_checkpoint() {
    assert!(matches!(dead_ends_in(&pit("###C^###"))[..], [3]));
}

#[test]
fn a_player_who_never_stands_again_can_be_stuck_too() {
    let over_a_fall = sketch(&["", "", "P      G", "###  ###", "###  ###", "###  ###", "###CC###", "###  ###"]);
    assert!(matches!(dead_ends_in(&over_a_fall)[..], [3 | 4]));
    let weak_springs = pit("###ss###").set("s3", "height", 1).set("s4", "height", 1);
    assert!(matches!(dead_ends_in(&weak_springs)[..], [3 | 4]));
}

#[test]
fn one_pit_is_one_dead_end_whatever_the_player_brings_into_it() {
    let walls = ["#####            #####"; 5];
    let rows = [&["", "", "PkCDk            C   G", "#####  ###  ###  #####"][..], &walls, &["######################"]];
    assert_eq!(dead_ends_in(&sketch(&rows.concat())).len(), 1);
}

#[test]
fn a_key_can_be_spent_on_the_wrong_door() {
    assert!(matches!(dead_ends_in(&corridor("  D  Pk  D G"))[..], [2 | 3]));
    assert!(dead_ends_in(&corridor("k D  Pk  D G")).is_empty());
}

#[test]
fn a_crate_can_be_pushed_into_a_corner() {
    let map = |step: &str| sketch(&["", "         G", "        ##", "        ##", step, "   B P  ##", "##########"]);
    assert!(matches!(dead_ends_in(&map("        ##"))[..], [0..=2]));
    assert!(dead_ends_in(&map("       ###")).is_empty());
}

#[test]
fn a_pit_that_takes_a_ride_to_get_to_is_found() {
    let rows = ["", "", "G P=                      ", "###                ###  ##"];
    let walls = ["                   ###  ##"; 5];
    let map = sketch(&[&rows[..], &walls, &["                   #######"]].concat());
    assert!(matches!(dead_ends_in(&map.set("=3", "dx", 220).set("=3", "speed", 60))[..], [22 | 23]));
}

/// A game of its own, in which a number can only grow.
#[derive(Clone)]
struct Sum(u32);

impl Game for Sum {
    fn update(&mut self, tick: &mut Tick) {
        let more = 2 * u32::from(tick.input.pressed("up")) + 5 * u32::from(tick.input.pressed("right"));
        if self.0 + more <= 10 {
            self.0 += more;
        }
    }

    fn draw(&self, _: &mut Canvas) {}

    fn status(&self) -> Status {
        Status::new(if self.0 == 10 { State::Won } else { State::Playing }).player((self.0 * 100, 0, 2, 2))
    }
}

impl Solvable for Sum {
    fn moves(&self) -> Vec<&str> {
        vec!["up", "right"]
    }

    fn key(&self, key: &mut StateKey) {
        key.add(self.0);
    }
}

#[test]
fn a_game_with_rules_of_its_own_has_dead_ends_too() {
    let report = Solver::new().dead_ends().solve(&App::new("Sum"), |_| Ok(Sum(0))).unwrap();
    let sums: Vec<u32> = report.dead_ends.iter().map(|dead_end| dead_end.position.x as u32 / 100).collect();
    // After 7, 9 is no news.
    assert!(sums.contains(&7) && sums.iter().all(|sum| [7, 9].contains(sum)), "{sums:?}");
}

/// A row of terraces, simple enough for every way through to be listed. A wall hangs over the middle of each, so none
/// can be jumped over, and what lies under that wall cannot be missed.
struct Terraces {
    /// Each has the row of its floor, and the letter of what lies on it.
    all: Vec<(usize, char)>,
    may_die: bool,
}

const TERRACE_WIDTH: usize = 7;
const TERRACE_ROWS: usize = 20;
const HIGHEST_STEP: usize = 3;

/// Where the player is and what they have done. Each terrace has two sides, which count from the left.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    side: usize,
    checkpoint: usize,
    /// The terraces whose keys are taken or whose doors are open.
    done: BTreeSet<usize>,
}

impl Terraces {
    fn new(seed: u64) -> Self {
        const LETTERS: [char; 9] = [' ', ' ', 'k', 'k', 'D', 'D', 'C', '^', '^'];
        const STEPS: [i32; 8] = [-5, -3, -1, 0, 0, 2, 3, 5];
        let mut rng = Rng::new(seed);
        let mut all = Vec::new();
        let mut floor = 12;
        for _ in 0..rng.int(3..7) {
            let next = floor + STEPS[rng.int(0..STEPS.len() as i32) as usize];
            if (6..TERRACE_ROWS as i32).contains(&next) {
                floor = next;
            }
            all.push((floor as usize, LETTERS[rng.int(0..LETTERS.len() as i32) as usize]));
        }
        let last = all.len() - 1;
        all[rng.int(0..last as i32) as usize].1 = 'P';
        all[last].1 = 'G';
        // With no key in a game, its doors are only scenery.
        if all.iter().all(|&(_, letter)| letter != 'k') {
            for (_, letter) in all.iter_mut().filter(|(_, letter)| *letter == 'D') {
                *letter = ' ';
            }
        }
        Self { all, may_die: true }
    }

    fn sketch(&self) -> Sketch {
        let mut rows = Vec::new();
        for row in 0..TERRACE_ROWS {
            let mut letters = String::new();
            for &(floor, letter) in &self.all {
                // A spike is in a hole in the wall above, so the player can choose whether to jump into it.
                letters += &match (floor.saturating_sub(row), letter) {
                    (0, _) => "#######".to_owned(),
                    (1, '^') => "       ".to_owned(),
                    (1, _) => format!("   {letter}   "),
                    (2, '^') => "  #^#  ".to_owned(),
                    _ => "  ###  ".to_owned(),
                };
            }
            rows.push(letters);
        }
        sketch(&rows.iter().map(String::as_str).collect::<Vec<_>>()).set("map", "view", "side")
    }

    fn start(&self) -> Standing {
        let terrace = self.all.iter().position(|&(_, letter)| letter == 'P').unwrap();
        Standing { side: terrace * 2, checkpoint: terrace, done: BTreeSet::new() }
    }

    fn is_won(&self, standing: &Standing) -> bool {
        self.all[standing.side / 2].1 == 'G'
    }

    fn after(&self, standing: &Standing) -> Vec<Standing> {
        let terrace = standing.side / 2;
        let (floor, letter) = self.all[terrace];
        let count = |wanted: char| standing.done.iter().filter(|&&done| self.all[done].1 == wanted).count();
        let mut next = Vec::new();
        let mut across = Standing { side: standing.side ^ 1, ..standing.clone() };
        match letter {
            'G' => return next,
            'C' => across.checkpoint = terrace,
            'k' | 'D' => across.done.extend([terrace]),
            '^' if self.may_die => next.push(Standing { side: standing.checkpoint * 2, ..standing.clone() }),
            _ => {}
        }
        if letter != 'D' || standing.done.contains(&terrace) || count('k') > count('D') {
            next.push(across);
        }
        let side = if standing.side.is_multiple_of(2) { standing.side.checked_sub(1) } else { Some(standing.side + 1) };
        if let Some(side) = side.filter(|side| floor <= self.all[side / 2].0 + HIGHEST_STEP) {
            next.push(Standing { side, ..standing.clone() });
        }
        next
    }

    fn all_from(&self, start: &Standing) -> BTreeSet<Standing> {
        let mut all = BTreeSet::new();
        let mut waiting = vec![start.clone()];
        while let Some(standing) = waiting.pop() {
            if all.insert(standing.clone()) {
                waiting.extend(self.after(&standing));
            }
        }
        all
    }

    fn can_win(&self, standing: &Standing) -> bool {
        self.all_from(standing).iter().any(|standing| self.is_won(standing))
    }
}

#[test]
fn the_dead_ends_of_small_maps_are_those_that_a_full_list_of_their_states_shows() {
    let mut maps_with_and_without = [0, 0];
    for seed in seeds(40) {
        let terraces = Terraces::new(seed);
        // A key can be fetched from a pit by dying, but a proof has no death in it.
        if !(Terraces { may_die: false, ..Terraces::new(seed) }).can_win(&terraces.start()) {
            continue;
        }
        let found: BTreeSet<usize> =
            dead_ends_in(&terraces.sketch()).iter().map(|column| column / TERRACE_WIDTH).collect();
        let mut first_stuck = BTreeSet::new();
        for standing in terraces.all_from(&terraces.start()).iter().filter(|standing| terraces.can_win(standing)) {
            for stuck in terraces.after(standing).iter().filter(|next| !terraces.can_win(next)) {
                first_stuck.insert(stuck.side / 2);
                let is_found = terraces.all_from(stuck).iter().any(|later| found.contains(&(later.side / 2)));
                assert!(is_found, "seed {seed}: terrace {} was missed in {:?}", stuck.side / 2, terraces.all);
            }
        }
        assert!(found.is_subset(&first_stuck), "seed {seed}: {found:?} in {:?}", terraces.all);
        maps_with_and_without[usize::from(found.is_empty())] += 1;
    }
    println!("maps with a dead end and with none: {maps_with_and_without:?}");
    assert!(maps_with_and_without.iter().all(|&maps| maps >= 3));
}
