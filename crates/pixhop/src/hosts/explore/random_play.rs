//! Makes up presses. Each attempt uses only a few keys, each with a rhythm of its own, since pressing everything at
//! once goes nowhere.

use std::ops::Range;

use super::player::Player;
use super::script::{Deed, NEVER, Press, Script};
use crate::values::input::STICKS;
use crate::values::{Device, Key, Rect, Rng, Vec2};

/// About this many keys are used in an attempt.
const KEYS_AT_ONCE: Range<f64> = 1.5..6.0;
const MOST_LIKELY: f64 = 0.7;
/// The chance that an attempt has what a game gives no sign of wanting, or what stops it.
const SELDOM: f64 = 0.08;
const OFTEN: f64 = 0.5;
/// How many ticks a key is held for, and left for, on average.
const HOLDS: Range<f64> = 1.0..300.0;
const RESTS: Range<f64> = 1.0..100.0;
const LETTERS: [char; 12] = ['a', 'Z', '0', '9', ' ', '-', '.', '[', '{', 'é', '字', '🐇'];
/// A game that takes typing uses these, though it does not ask about them by name.
const EDITING_KEYS: [Key; 4] = [Key::Backspace, Key::Delete, Key::Home, Key::End];
/// The pointer can be this far outside the screen, on the bars beside it.
const BEYOND_THE_SCREEN: f64 = 20.0;

/// A number that is as likely to be from 1 to 10 as from 10 to 100.
pub(super) fn spread_over(rng: &mut Rng, range: Range<f64>) -> f64 {
    libm::exp(rng.float(libm::log(range.start)..libm::log(range.end)))
}

/// The same as `script` up to a tick, and then random for `length` more.
pub(super) fn go_on(script: &Script, from: u64, length: u64, player: &Player, rng: &mut Rng) -> Script {
    let mut script = script.clone();
    script.end_at(from);
    for press in &mut script.presses {
        if press.until == NEVER {
            press.until = from + spread_over(rng, HOLDS) as u64 - 1;
        }
    }
    script.end = from + length;
    let mut maker = Maker { script, from, rng };

    let playthrough = &player.run.playthrough;
    let memory = &playthrough.simulation.memory;
    let mut keys = keys_in_use(player);
    if playthrough.effects.typing.is_some() {
        keys.extend(EDITING_KEYS);
        maker.add_taps(OFTEN, |rng| vec![Deed::Type(*rng.pick(&LETTERS))]);
    }
    let chance = (spread_over(maker.rng, KEYS_AT_ONCE) / keys.len() as f64).min(MOST_LIKELY);
    for &key in &keys {
        let is_a_pause = memory.bindings.of("pause").contains(&key);
        maker.add_holds(if is_a_pause { SELDOM } else { chance }, |_| Deed::Hold(key));
    }

    let area = memory.screen().inflated(Vec2::ONE * BEYOND_THE_SCREEN * 2.0);
    let of_the_mouse =
        if keys.iter().any(|key| (Key::MouseLeft..=Key::WheelDown).contains(key)) { OFTEN } else { SELDOM };
    maker.add_taps(of_the_mouse, |rng| vec![Deed::Point(rng.point_in(area))]);
    maker.add_taps(of_the_mouse, |rng| vec![Deed::Point(rng.point_in(area)), Deed::Hold(Key::MouseLeft)]);
    let stick = *maker.rng.pick(&STICKS);
    maker.add_holds(SELDOM, |rng| Deed::Tilt(stick, rng.point_in(Rect::new(-1.0, -1.0, 2.0, 2.0))));
    if let Some(largest) = player.app.largest_size {
        let side = |rng: &mut Rng, axis: usize| {
            let least = player.app.size[axis];
            rng.int(least as i32..largest[axis].max(least) as i32 + 1) as u32
        };
        maker.add_taps(SELDOM, |rng| vec![Deed::Resize([side(rng, 0), side(rng, 1)])]);
    }
    maker.script.presses.sort_by_key(|press| press.from);
    maker.script
}

/// Those that the game has asked about, and one for each set of actions that a key presses.
fn keys_in_use(player: &Player) -> Vec<Key> {
    let playthrough = &player.run.playthrough;
    let bindings = playthrough.simulation.memory.bindings.all();
    let mut keys = Vec::new();
    let mut sets_of_actions: Vec<Vec<&str>> = Vec::new();
    // The keyboard's keys come before the gamepads'.
    for key in Key::all() {
        let actions: Vec<&str> =
            bindings.iter().filter(|binding| binding.keys.contains(&key)).map(|binding| binding.action).collect();
        let is_new = !actions.is_empty() && !sets_of_actions.contains(&actions);
        let has_another_key = actions.iter().all(|action| sets_of_actions.iter().any(|set| set.contains(action)));
        let is_needed = is_new && (key.device() == Device::Keyboard || !has_another_key);
        if is_needed || playthrough.effects.keys_asked_about & key.bit() != 0 {
            keys.push(key);
            sets_of_actions.push(actions);
        }
    }
    keys
}

struct Maker<'a> {
    script: Script,
    from: u64,
    rng: &'a mut Rng,
}

impl Maker<'_> {
    /// From 1 to twice the average.
    fn ticks(&mut self, average: f64) -> u64 {
        self.rng.float(1.0..2.0 * average) as u64
    }

    fn add_holds(&mut self, chance: f64, mut choose: impl FnMut(&mut Rng) -> Deed) {
        if !self.rng.chance(chance) {
            return;
        }
        let hold = spread_over(self.rng, HOLDS);
        let rest = spread_over(self.rng, RESTS);
        let mut from = self.from + self.ticks(rest) - 1;
        while from < self.script.end {
            let deed = choose(self.rng);
            // What was held when this attempt began is let go of first.
            for press in self.script.presses.iter_mut().filter(|press| press.deed == deed) {
                press.until = press.until.min(from);
            }
            let until = from + self.ticks(hold);
            self.script.presses.push(Press { deed, from, until });
            from = until + self.ticks(rest);
        }
    }

    fn add_taps(&mut self, chance: f64, mut choose: impl FnMut(&mut Rng) -> Vec<Deed>) {
        if !self.rng.chance(chance) {
            return;
        }
        let rest = spread_over(self.rng, RESTS);
        let mut from = self.from + self.ticks(rest) - 1;
        while from < self.script.end {
            for deed in choose(self.rng) {
                self.script.presses.push(Press { deed, from, until: from + 1 });
            }
            from += 1 + self.ticks(rest);
        }
    }
}
