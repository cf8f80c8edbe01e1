//! Sound in the browser: each frame mixes a little ahead, and queues it. That needs no worker and no special headers.

use web_sys::{AudioContext, AudioContextOptions, AudioContextState};

use super::failure;
use crate::media::{Mixer, Output, SAMPLE_RATE};
use crate::values::Result;

/// In samples: one piece, how far ahead the queue is kept, and the least warning that the browser needs.
const PIECE: usize = 1024;
const AHEAD: f64 = 3072.0;
const LEAST_AHEAD: f64 = 512.0;

pub(super) struct Speaker {
    output: Output,
    /// A browser allows one only after a gesture.
    context: Option<AudioContext>,
    /// The sample of the context at which the queue ends.
    queued_to: f64,
}

impl Speaker {
    pub fn new() -> (Mixer, Self) {
        let (mixer, output) = Mixer::new(SAMPLE_RATE);
        (mixer, Self { output, context: None, queued_to: 0.0 })
    }

    /// Call it during a gesture.
    pub fn wake(&mut self) {
        let options = AudioContextOptions::new();
        options.set_sample_rate(SAMPLE_RATE as f32);
        self.context = self.context.take().or_else(|| AudioContext::new_with_context_options(&options).ok());
        if let Some(context) = self.context.as_ref().filter(|context| context.state() != AudioContextState::Running) {
            let _ = context.resume();
        }
    }

    pub fn fill(&mut self) -> Result<()> {
        let mut samples = [[0.0; 2]; PIECE];
        let rate = f64::from(SAMPLE_RATE);
        let Some(context) = self.context.as_ref().filter(|context| context.state() == AudioContextState::Running)
        else {
            // Unheard sounds must pass, or they would all play at the first gesture.
            self.output.pull(samples.as_flattened_mut(), 2);
            return Ok(());
        };
        let now = (context.current_time() * rate).round();
        self.queued_to = self.queued_to.max(now + LEAST_AHEAD);
        while self.queued_to < now + AHEAD {
            self.output.pull(samples.as_flattened_mut(), 2);
            let buffer = context.create_buffer(2, PIECE as u32, SAMPLE_RATE as f32).map_err(failure)?;
            for channel in 0..2 {
                buffer.copy_to_channel(&samples.map(|sample| sample[channel]), channel as i32).map_err(failure)?;
            }
            let source = context.create_buffer_source().map_err(failure)?;
            source.set_buffer(Some(&buffer));
            source.connect_with_audio_node(&context.destination()).map_err(failure)?;
            source.start_with_when(self.queued_to / rate).map_err(failure)?;
            self.queued_to += PIECE as f64;
        }
        Ok(())
    }
}
