//! Clips: images shown one after another, by time or by distance.

use crate::media::Image;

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
}

/// An animation, from [`Assets::clip`](crate::Assets::clip). It loops, by time, unless told otherwise. An
/// [`Image`] can be used wherever a clip can.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clip {
    pub(crate) first: Image,
    /// One pass, in parts.
    pub(crate) length: i64,
    /// Its index in the assets; [`Clip::STILL`] for a single image.
    pub(crate) timeline: u32,
    playback: Playback,
    pub(crate) by_distance: bool,
}

impl Clip {
    pub(crate) const STILL: u32 = u32::MAX;

    /// Stops on its last frame.
    pub fn once(self) -> Self {
        Self { playback: Playback::Once, ..self }
    }

    /// Goes forward and back, without showing the end frames twice.
    pub fn ping_pong(self) -> Self {
        Self { playback: Playback::PingPong, ..self }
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
        self.playback == Playback::Once && progress >= self.length
    }
}

impl From<Image> for Clip {
    #[inline]
    fn from(first: Image) -> Self {
        Self { first, length: 0, timeline: Self::STILL, playback: Playback::Loop, by_distance: false }
    }
}

/// A clip's frames, each with the progress at which it ends. Never empty.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Timeline(Vec<(Image, i64)>);

impl Timeline {
    pub fn new(frames: &[(Image, f64)]) -> Self {
        let mut end = 0i64;
        let mut ends = |&(image, duration): &(Image, f64)| {
            end = end.saturating_add(to_parts(duration).max(1)).min(i64::MAX / 2);
            (image, end)
        };
        Self(if frames.is_empty() { vec![ends(&(Image::EMPTY, 0.0))] } else { frames.iter().map(ends).collect() })
    }

    pub fn clip(&self, index: usize) -> Clip {
        Clip { length: self.0[self.0.len() - 1].1, timeline: index as u32, ..self.0[0].0.into() }
    }

    pub fn frame(&self, clip: Clip, progress: i64) -> Image {
        let frames = &self.0;
        let (last, length) = (frames.len() - 1, frames[frames.len() - 1].1);
        let at = match clip.playback {
            Playback::Once => progress,
            Playback::PingPong if last >= 2 => {
                let (first_ends, last_starts) = (frames[0].1, frames[last - 1].1);
                let at = progress.rem_euclid(length + last_starts - first_ends);
                if at < length { at } else { last_starts - 1 - (at - length) }
            }
            _ => progress.rem_euclid(length),
        };
        frames[frames.partition_point(|&(_, end)| end <= at).min(last)].0
    }
}
