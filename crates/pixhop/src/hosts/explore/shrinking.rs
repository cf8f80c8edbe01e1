//! Takes out of a script all that its fault does not need.

use std::ops::Range;

use super::fault::Fault;
use super::player::{Drawing, Player};
use super::script::{Deed, NEVER, Press, Script};
use crate::game_loop::Replay;
use crate::values::Event;

/// It plays at most this many ticks, and this many more for each that it took to find the fault.
const MOST_TICKS: u64 = 3_000_000;
const TICKS_FOR_EACH_EXPLORED: u64 = 10;
/// Building the game counts as this many.
const TICKS_OF_A_BUILD: u64 = 200;
/// With fewer presses, the fault may come up to this many ticks later.
const SLACK: u64 = 300;
/// Time is taken out in up to this many equal parts, and after that only from between two changes.
const MOST_PARTS_OF_TIME: u64 = 64;
/// With more presses than this, there are too many pairs of them to try.
const MOST_PRESSES_FOR_PAIRS: usize = 60;

struct Shrinker<'a> {
    player: &'a mut Player,
    best: Script,
    fault: Fault,
    ticks_left: u64,
}

/// Gives a replay with no checksums, its fault, and how many presses it has. There is none if the fault does not
/// come again.
pub(super) fn shrink(
    player: &mut Player,
    script: Script,
    fault: &Fault,
    explored: u64,
) -> Option<(Replay, Fault, usize)> {
    let ticks_left = MOST_TICKS.saturating_add(explored.saturating_mul(TICKS_FOR_EACH_EXPLORED));
    let mut shrinker = Shrinker { player, best: script, fault: fault.clone(), ticks_left };
    shrinker.best = shrinker.failing_part(shrinker.best.clone())?;
    shrinker.try_holding_keys();
    loop {
        let before = size(&shrinker.best);
        shrinker.take_out_deeds();
        shrinker.take_out_parts_of_time();
        shrinker.change_runs_of_presses(Script::without_presses);
        shrinker.change_runs_of_presses(Script::with_presses_joined);
        shrinker.shorten_waits();
        if size(&shrinker.best) == before && shrinker.best.presses.len() <= MOST_PRESSES_FOR_PAIRS {
            shrinker.take_out_pairs();
            shrinker.bring_like_presses_together();
        }
        if size(&shrinker.best) == before {
            break;
        }
    }
    let best = shrinker.failing_part(shrinker.best.clone())?;
    Some((shrinker.plainest_replay(), shrinker.fault, best.presses.len()))
}

/// Fewer presses are best, then fewer ticks, and then fewer changes from one key to another.
fn size(script: &Script) -> (usize, u64, usize) {
    (script.presses.len(), script.end, script.presses.chunk_by(|a, b| a.deed == b.deed).count())
}

impl Shrinker<'_> {
    fn drawing(&self) -> Drawing {
        if self.fault.is_in_draw { Drawing::After(0) } else { Drawing::Never }
    }

    /// The script up to the fault, if it has that fault.
    fn failing_part(&mut self, mut script: Script) -> Option<Script> {
        let outcome = self.player.play(&script, self.drawing(), |_| ());
        let ticks = self.player.run.ticks();
        self.ticks_left = self.ticks_left.saturating_sub(ticks + TICKS_OF_A_BUILD);
        self.fault = outcome.err().filter(|fault| fault.is_like(&self.fault))?;
        script.end_at(ticks);
        Some(script)
    }

    /// Returns whether the script is now the best.
    fn attempt(&mut self, mut script: Script) -> bool {
        if self.ticks_left == 0 || size(&script) >= size(&self.best) {
            return false;
        }
        if script.presses.len() < self.best.presses.len() {
            script.end += SLACK;
        }
        let Some(script) = self.failing_part(script) else { return false };
        self.best = script;
        true
    }

    fn deeds(&self) -> Vec<Deed> {
        let mut deeds = Vec::new();
        for press in &self.best.presses {
            if matches!(press.deed, Deed::Hold(_)) && !deeds.contains(&press.deed) {
                deeds.push(press.deed);
            }
        }
        deeds
    }

    /// A long wander often comes down to holding one or two keys from the start.
    fn try_holding_keys(&mut self) {
        let end = self.best.end;
        let held = |deed| Press { deed, from: 0, until: NEVER };
        let deeds = self.deeds();
        for (index, &first) in deeds.iter().enumerate() {
            self.attempt(Script { presses: vec![held(first)], end });
            for &second in &deeds[..index] {
                self.attempt(Script { presses: vec![held(first), held(second)], end });
            }
        }
    }

    /// Tries doing without each key altogether, and without all that is not a key.
    fn take_out_deeds(&mut self) {
        let mut script = self.best.clone();
        script.presses.retain(|press| matches!(press.deed, Deed::Hold(_)));
        self.attempt(script);
        for deed in self.deeds() {
            let mut script = self.best.clone();
            script.presses.retain(|press| press.deed != deed);
            self.attempt(script);
        }
    }

    /// Tries a change on all the presses, then on each half of them, and so on down to each one.
    fn change_runs_of_presses(&mut self, change: fn(&Script, Range<usize>) -> Script) {
        let mut length = self.best.presses.len().next_power_of_two();
        while length > 0 {
            let mut first = 0;
            while first < self.best.presses.len() && self.ticks_left > 0 {
                let end = (first + length).min(self.best.presses.len());
                if !self.attempt(change(&self.best, first..end)) {
                    first += length.div_ceil(2);
                }
            }
            length /= 2;
        }
    }

    /// One press often undoes another, as a step back does, so that neither can go alone.
    fn take_out_pairs(&mut self) {
        let mut second = 1;
        while second < self.best.presses.len() {
            let without_it = self.best.without_presses(second..second + 1);
            if (0..second).any(|first| self.attempt(without_it.without_presses(first..first + 1))) {
                second -= 1;
            } else {
                second += 1;
            }
        }
    }

    /// A press that could as well come sooner may be all that stands between a pair, such as leaving a menu and
    /// coming back.
    fn bring_like_presses_together(&mut self) {
        let mut index = 1;
        while let Some(press) = self.best.presses.get(index) {
            if let Some(last) = self.best.presses[..index].iter().rposition(|earlier| earlier.deed == press.deed) {
                self.attempt(self.best.with_deed_sooner(index, last + 1));
            }
            index += 1;
        }
    }

    fn take_out_parts_of_time(&mut self) {
        let mut parts = 2;
        while parts <= MOST_PARTS_OF_TIME.min(self.best.end) {
            let length = self.best.end / parts;
            let mut first = 0;
            while first + length < self.best.end {
                if !self.attempt(self.best.without_ticks(first..first + length)) {
                    first += length.div_ceil(2);
                }
            }
            parts *= 2;
        }
    }

    /// Makes the time from each change of input to the next as short as it can be.
    fn shorten_waits(&mut self) {
        let mut from = 0;
        while from < self.best.end && self.ticks_left > 0 {
            let later = self.best.changes().into_iter().map(|(tick, ..)| tick).find(|&tick| tick > from);
            let mut until = later.unwrap_or(NEVER).min(self.best.end);
            let mut length = until - from;
            while length > 0 {
                if self.attempt(self.best.without_ticks(from..from + length)) {
                    until -= length;
                    length = length.min(until - from);
                } else {
                    length /= 2;
                }
            }
            from = until;
        }
    }

    /// What was last played, with only its actions where the keys themselves do not matter.
    fn plainest_replay(&mut self) -> Replay {
        let whole = Replay { checksums: Vec::new(), ..self.player.recorded() };
        let asked_about = self.player.run.playthrough.effects.keys_asked_about;
        let mut plain = whole.clone();
        plain.events.retain(|(_, event)| !matches!(event, Event::Key(key, _) if asked_about & key.bit() == 0));
        let outcome = self.player.replay(&plain, self.drawing(), |_| ());
        let is_the_same =
            outcome.is_err_and(|fault| fault.is_like(&self.fault)) && self.player.run.ticks() == whole.end;
        if is_the_same { plain } else { whole }
    }
}
