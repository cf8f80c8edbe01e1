//! Shows sprites and cameras between two ticks, on displays whose frames do not fall on ticks.
//!
//! The game keeps only where things are now. This remembers where each was drawn on the tick before, knowing it by
//! the line of code that drew it, its id in its group, and how many that line had drawn already.

use rustc_hash::FxHashMap;

use crate::values::Vec2;

/// A step that differs from the last one by more than this many pixels is a wrap or a respawn, and is not blended.
const JUMP: f64 = 32.0;
/// Tracks that are no longer drawn are swept away once there are this many more of them than of the others.
const SPARE_TRACKS: usize = 256;

/// An identity, and how many things had been drawn with it already.
type Key = (u64, u32);

struct Track {
    key: Key,
    /// When it was last drawn, by the counts of [`Motion`].
    era: u32,
    frame: u32,
    /// In an identity's first track, how many things have been drawn with it in that frame.
    drawn: u32,
    now: Sighting,
    /// How it was in the era before, if it was drawn then.
    before: Option<Sighting>,
}

#[derive(Clone, Copy, Default)]
struct Sighting {
    position: Vec2,
    /// Pixels a tick.
    step: Vec2,
}

#[derive(Default)]
pub(crate) struct Motion {
    /// They are in the order in which they were first drawn, which is usually the order of the next frame too.
    tracks: Vec<Track>,
    places: FxHashMap<Key, usize>,
    /// The place after the last track that was used, and that of the last identity's first track.
    next: usize,
    first: usize,
    /// These count the ticks that have been drawn, and the frames.
    era: u32,
    frame: u32,
    tracks_in_era: usize,
    tick: u64,
    ticks_since_before: f64,
    /// The share of a tick by which the frame is behind the game.
    delay: f64,
}

impl Motion {
    /// Starts a frame that is `share` of the way from the tick before `tick` to `tick`.
    pub fn begin_frame(&mut self, tick: u64, share: f64) {
        if tick != self.tick {
            self.sweep();
            self.forget();
            self.ticks_since_before = tick.abs_diff(self.tick) as f64;
            self.tick = tick;
        }
        self.begin_again();
        self.delay = 1.0 - share;
    }

    /// The same frame is about to be drawn once more.
    pub fn begin_again(&mut self) {
        self.frame = self.frame.wrapping_add(1);
        self.next = 0;
    }

    /// Only a track of the era just before is blended from, so an era with nothing drawn in it breaks them all.
    pub fn forget(&mut self) {
        self.era = self.era.wrapping_add(1);
        self.tracks_in_era = 0;
    }

    fn sweep(&mut self) {
        if self.tracks.len() > 2 * self.tracks_in_era + SPARE_TRACKS {
            self.tracks.retain(|track| track.era == self.era);
            self.places.clear();
            for (place, track) in self.tracks.iter().enumerate() {
                self.places.insert(track.key, place);
            }
        }
    }

    #[inline]
    pub fn blend(&mut self, identity: u64, position: Vec2) -> Vec2 {
        if !self.is_at(self.first, (identity, 0)) {
            self.first = self.find((identity, 0));
        }
        let mut place = self.first;
        let first = &mut self.tracks[place];
        if first.frame == self.frame {
            first.drawn += 1;
            let key = (identity, first.drawn);
            place = self.find(key);
        } else {
            first.frame = self.frame;
            first.drawn = 0;
        }
        self.next = place + 1;

        let track = &mut self.tracks[place];
        if track.era != self.era {
            track.before = (track.era.wrapping_add(1) == self.era).then_some(track.now);
            track.era = self.era;
            self.tracks_in_era += 1;
        }
        let before = track.before.unwrap_or(Sighting { position, step: Vec2::ZERO });
        let step = (position - before.position) / self.ticks_since_before.max(1.0);
        track.now = Sighting { position, step };
        let change = step - before.step;
        let is_smooth = step.dot(step) <= JUMP * JUMP || change.dot(change) <= JUMP * JUMP;
        if is_smooth { position - step * self.delay } else { position }
    }

    #[inline]
    fn is_at(&self, place: usize, key: Key) -> bool {
        self.tracks.get(place).is_some_and(|track| track.key == key)
    }

    #[inline]
    fn find(&mut self, key: Key) -> usize {
        if self.is_at(self.next, key) { self.next } else { self.look_up(key) }
    }

    fn look_up(&mut self, key: Key) -> usize {
        *self.places.entry(key).or_insert_with(|| {
            self.tracks.push(Track {
                key,
                era: self.era.wrapping_sub(2),
                frame: self.frame.wrapping_sub(1),
                drawn: 0,
                now: Sighting::default(),
                before: None,
            });
            self.tracks.len() - 1
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::values::Rng;

    #[test]
    fn each_thing_is_blended_from_where_it_was_however_things_come_go_and_change_places() {
        const LOOP: u64 = u64::MAX;
        let place = |thing: u64, tick: f64| Vec2::new(thing as f64 * 100.0 + tick * 4.0, 0.0);
        let mut rng = Rng::new(1);
        let mut motion = Motion::default();
        let mut before = Vec::new();
        for tick in 1..200 {
            let mut things: Vec<u64> = (tick * 20..tick * 20 + 60).filter(|_| rng.chance(0.9)).collect();
            let turn = rng.int(0..3) as usize;
            things.rotate_left(turn);
            let is_snapped = tick % 50 == 0;
            if is_snapped {
                motion.forget();
                before.clear();
            }
            for share in [0.25, 0.75] {
                motion.begin_frame(tick, share);
                let expected = |thing, is_known| place(thing, tick as f64 - if is_known { 1.0 - share } else { 0.0 });
                for (count, &thing) in (0..).zip(&things) {
                    assert_eq!(
                        motion.blend(thing, place(thing, tick as f64)),
                        expected(thing, before.contains(&thing))
                    );
                    // One line of a game draws these, so they are known only by their order.
                    if count < 5 {
                        assert_eq!(motion.blend(LOOP, place(count, tick as f64)), expected(count, !before.is_empty()));
                    }
                }
            }
            before = things;
        }
        assert!(motion.tracks.len() < 2 * SPARE_TRACKS);
    }
}
