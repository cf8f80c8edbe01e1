//! Copies of a game from along its run, so that any tick can be reached by playing only a few.

use crate::game_loop::{Bookmark, Game, Playthrough};
use crate::hosts::platform::milliseconds;
use crate::hosts::{HAS_TOOLS, Run};
use crate::values::Result;

const TICKS_BETWEEN_COPIES: u64 = 60;
const MOST_COPIES: usize = 1500;
/// The copies may keep this many bytes of the images that the game has since painted over.
const MOST_IMAGE_BYTES: usize = 64 << 20;
/// The size of a game cannot be asked for, so the time that it takes to copy stands in. This is for all the copies.
const MOST_MILLISECONDS: f64 = 40.0;
/// This many are kept however large they are.
const FEWEST_COPIES: usize = 2;

pub(super) struct History {
    /// It is from before the game was built. An export has none.
    start: Option<Bookmark>,
    /// These are in the order of their ticks.
    copies: Vec<Copy>,
    /// How long the last copy took.
    last_milliseconds: f64,
}

struct Copy {
    tick: u64,
    game: Box<dyn Game>,
    bookmark: Box<Bookmark>,
    milliseconds: f64,
    /// Those that the copy before it does not share.
    image_bytes: usize,
}

impl History {
    pub fn new(playthrough: &Playthrough) -> Self {
        let start = if HAS_TOOLS { Some(playthrough.bookmark()) } else { None };
        Self { start, copies: Vec::new(), last_milliseconds: 0.0 }
    }

    /// Makes a copy, if one is due and the game offers it.
    pub fn after_tick(&mut self, run: &Run<Box<dyn Game>>) {
        let tick = run.ticks();
        if !tick.is_multiple_of(TICKS_BETWEEN_COPIES) {
            return;
        }
        let Err(index) = self.copies.binary_search_by_key(&tick, |copy| copy.tick) else { return };
        let began = milliseconds();
        let Some(game) = run.game.copy_for_rewind() else { return };
        let bookmark = Box::new(run.playthrough.bookmark());
        let taken = milliseconds() - began;
        // One slow copy is more likely a busy computer than a large game.
        let milliseconds = taken.min(std::mem::replace(&mut self.last_milliseconds, taken));
        self.copies.insert(index, Copy { tick, game, bookmark, milliseconds, image_bytes: 0 });
        self.count_images(index);
        self.count_images(index + 1);
        while self.is_too_large() {
            let index = self.least_missed(tick);
            self.copies.remove(index);
            self.count_images(index);
        }
    }

    fn count_images(&mut self, index: usize) {
        let Some(copy) = self.copies.get(index) else { return };
        let earlier = if index == 0 { &copy.bookmark } else { &self.copies[index - 1].bookmark };
        self.copies[index].image_bytes = copy.bookmark.images().bytes_beyond(earlier.images());
    }

    fn is_too_large(&self) -> bool {
        let image_bytes: usize = self.copies.iter().map(|copy| copy.image_bytes).sum();
        let milliseconds: f64 = self.copies.iter().map(|copy| copy.milliseconds).sum();
        let is_past_a_limit =
            self.copies.len() > MOST_COPIES || image_bytes > MOST_IMAGE_BYTES || milliseconds > MOST_MILLISECONDS;
        is_past_a_limit && self.copies.len() > FEWEST_COPIES
    }

    /// The copy that would leave the smallest gap. A gap counts for a little more near `now`, where most seeking is done.
    fn least_missed(&self, now: u64) -> usize {
        let mut least = (f64::INFINITY, 0);
        let mut tick_before = 0;
        for (index, pair) in self.copies.windows(2).enumerate() {
            let gap = (pair[1].tick - tick_before) as f64;
            let loss = (gap * gap) * (gap * gap) / pair[0].tick.abs_diff(now) as f64;
            if loss < least.0 {
                least = (loss, index);
            }
            tick_before = pair[0].tick;
        }
        least.1
    }

    /// Drops the copies from this tick on, which are of a future that will not come.
    pub fn forget_from(&mut self, tick: u64) {
        self.copies.truncate(self.copies.partition_point(|copy| copy.tick < tick));
    }

    /// Puts the run as little before a tick as it can without playing. Returns the game that it replaces, if any.
    ///
    /// It fails if the game has to be built, and refuses a file as it is now. The run is then where it was.
    pub fn jump_towards(&self, run: &mut Run<Box<dyn Game>>, tick: u64) -> Result<Option<Box<dyn Game>>> {
        let nearest = self.copies[..self.copies.partition_point(|copy| copy.tick <= tick)].last();
        if (nearest.map_or(0, |copy| copy.tick)..=tick).contains(&run.ticks()) {
            return Ok(None);
        }
        if let Some(copy) = nearest
            && let Some(mut game) = copy.game.copy_for_rewind()
        {
            run.playthrough.go_back_to(&copy.bookmark, Some(&mut game));
            return Ok(Some(std::mem::replace(&mut run.game, game)));
        }
        let Some(start) = &self.start else { return Ok(None) };
        let now = run.playthrough.bookmark();
        let replaced = run.start_again(start);
        if replaced.is_err() {
            run.playthrough.go_back_to(&now, Some(&mut run.game));
        }
        replaced.map(Some)
    }
}
