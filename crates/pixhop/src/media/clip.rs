//! Clips: images shown one after another, by time or by distance.

use crate::media::Image;
use crate::values::Rules;

/// Progress is counted in parts this small of a second or a pixel. The number divides by every common frame rate,
/// so sums of steps are exact, and the frame shown depends only on the total.
const PARTS: f64 = 705_600_000.0;

#[inline]
pub(crate) fn to_parts(amount: f64) -> i64 {
    (amount * PARTS + 0.5f64.copysign(amount)) as i64
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Playback {
    Loop,
    Once,
    PingPong,
    PingPongOnce,
}

/// An animation, from [`Assets::clip`](crate::Assets::clip). It loops, by time, unless told otherwise. An
/// [`Image`] can be used wherever a clip can.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clip {
    pub(crate) first: Image,
    /// One pass, in parts.
    pub(crate) length: i64,
    /// The progress at which its last frame starts. The way back takes as long.
    last_starts: i64,
    /// Its index in the assets; [`Clip::STILL`] for a single image.
    pub(crate) timeline: u32,
    playback: Playback,
    pub(crate) by_distance: bool,
}

impl Clip {
    pub(crate) const STILL: u32 = u32::MAX;

    /// Stops on its last frame. With [`Clip::ping_pong`], it goes there and back and stops on its first.
    pub fn once(self) -> Self {
        self.played(Playback::Once)
    }

    /// Goes forward and back, without showing the end frames twice.
    pub fn ping_pong(self) -> Self {
        self.played(Playback::PingPong)
    }

    fn played(self, wanted: Playback) -> Self {
        // In the first release the later call replaced the earlier, and a game can wait for a clip to finish.
        let is_both = self.playback != Playback::Loop && self.playback != wanted && Rules::in_force() == Rules::Today;
        Self { playback: if is_both { Playback::PingPongOnce } else { wanted }, ..self }
    }

    /// Takes its durations as pixels travelled rather than seconds, so that feet do not slide.
    pub fn by_distance(self) -> Self {
        Self { by_distance: true, ..self }
    }

    /// The length of one pass, in seconds or pixels.
    pub fn length(self) -> f64 {
        self.length as f64 / PARTS
    }

    pub(crate) fn is_finished(self, progress: i64) -> bool {
        match self.playback {
            Playback::Once => progress >= self.length,
            Playback::PingPongOnce => progress >= self.length + self.last_starts,
            Playback::Loop | Playback::PingPong => false,
        }
    }
}

impl From<Image> for Clip {
    #[inline]
    fn from(first: Image) -> Self {
        Self { first, length: 0, last_starts: 0, timeline: Self::STILL, playback: Playback::Loop, by_distance: false }
    }
}

/// A clip lasts at most this many parts, so that going forward and back still fits in an `i64`.
const LONGEST: i64 = i64::MAX / 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Frame {
    image: Image,
    /// The progress at which the next frame takes over.
    end: i64,
}

/// A clip's frames, of which there is always at least one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Timeline {
    frames: Vec<Frame>,
}

impl Timeline {
    pub fn new(timed_images: &[(Image, f64)]) -> Self {
        let mut frames = Vec::new();
        let mut end: i64 = 0;
        for &(image, duration) in timed_images {
            end = end.saturating_add(to_parts(duration).max(1)).min(LONGEST);
            frames.push(Frame { image, end });
        }
        if frames.is_empty() {
            frames.push(Frame { image: Image::EMPTY, end: 1 });
        }
        Self { frames }
    }

    #[inline]
    fn length(&self) -> i64 {
        self.frames[self.frames.len() - 1].end
    }

    fn last_starts(&self) -> i64 {
        self.frames.iter().nth_back(1).map_or(0, |frame| frame.end)
    }

    pub fn clip(&self, index: usize) -> Clip {
        Clip {
            length: self.length(),
            last_starts: self.last_starts(),
            timeline: index as u32,
            ..Clip::from(self.frames[0].image)
        }
    }

    pub fn frame(&self, clip: &Clip, progress: i64) -> Image {
        self.frames[self.number(clip, progress)].image
    }

    /// Which of its frames is shown, from 0.
    #[inline]
    pub fn number(&self, clip: &Clip, progress: i64) -> usize {
        let frames = &self.frames;
        let last = frames.len() - 1;
        let length = self.length();
        let has_middle_frames = last > 1;
        let at = match clip.playback {
            Playback::Once => progress,
            Playback::PingPongOnce if progress < length => progress,
            Playback::PingPongOnce => self.last_starts() - 1 - (progress - length),
            Playback::PingPong if has_middle_frames => {
                let at = progress.rem_euclid(self.there_and_back());
                if at < length { at } else { self.last_starts() - 1 - (at - length) }
            }
            _ => progress.rem_euclid(length),
        };
        frames.partition_point(|frame| frame.end <= at).min(last)
    }

    /// The way back shows only the frames between the first and the last.
    fn there_and_back(&self) -> i64 {
        self.length() + self.last_starts() - self.frames[0].end
    }

    /// The progress that it takes to end, or to come round to its start.
    pub fn round(&self, clip: &Clip) -> i64 {
        match clip.playback {
            Playback::PingPongOnce => self.length() + self.last_starts(),
            Playback::PingPong if self.frames.len() > 2 => self.there_and_back(),
            _ => self.length(),
        }
    }

    /// Whether a frame's start or end, or with `None` that of a whole round, lies after `before` and by `now`.
    pub fn passes(&self, clip: &Clip, frame: Option<usize>, edge: Edge, [before, now]: [i64; 2]) -> bool {
        let round = self.round(clip);
        let is_passed = |[start, end]: [i64; 2]| {
            let mark = if edge == Edge::Start { start } else { end };
            let rounds_by = |progress: i64| if progress < mark { 0 } else { 1 + (progress - mark) / round };
            let plays_once = matches!(clip.playback, Playback::Once | Playback::PingPongOnce);
            if plays_once { before < mark && mark <= now } else { rounds_by(before) < rounds_by(now) }
        };
        let Some(frame) = frame else { return is_passed([0, round]) };
        let Some(&Frame { end, .. }) = self.frames.get(frame) else { return false };
        let start = if frame == 0 { 0 } else { self.frames[frame - 1].end };
        let turn = self.length() + self.last_starts();
        let is_on_the_way_back = frame + 1 < self.frames.len() && turn - start <= round;
        is_passed([start, end]) || is_on_the_way_back && is_passed([turn - end, turn - start])
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edge {
    Start,
    End,
}
