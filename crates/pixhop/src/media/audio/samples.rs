//! What a sound is made of. A *frame* is a sample for the left ear and one for the right.

use std::sync::Arc;

/// Left and right, each from -1 to 1.
pub(super) type Frame = [f32; 2];

/// A sound's frames, from its start.
pub(super) type Frames = Box<dyn Iterator<Item = Frame> + Send>;

#[derive(Clone)]
pub(super) enum Samples {
    Whole {
        sample_rate: u32,
        frames: Arc<[Frame]>,
    },
    /// The decoder is behind a function, so that a game which loads no sound file carries no code for one.
    Streamed {
        sample_rate: u32,
        open: Arc<dyn Fn() -> Frames + Send + Sync>,
    },
}

impl Samples {
    pub fn sample_rate(&self) -> u32 {
        match self {
            Self::Whole { sample_rate, .. } | Self::Streamed { sample_rate, .. } => *sample_rate,
        }
    }

    pub fn frames(&self) -> Frames {
        match self {
            Self::Whole { frames, .. } => {
                let frames = Arc::clone(frames);
                Box::new((0..frames.len()).map(move |index| frames[index]))
            }
            Self::Streamed { open, .. } => open(),
        }
    }
}
