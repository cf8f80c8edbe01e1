//! Sound in the browser: each frame mixes a little ahead, and queues it. That needs no worker and no special headers.

use web_sys::{AudioContext, AudioContextOptions, AudioContextState};

use super::{failure, show_notice};
use crate::media::{Mixer, Output, SAMPLE_RATE};
use crate::values::Result;

/// In samples: one piece, how far ahead the queue is kept, and the least warning that the browser needs.
const PIECE: usize = 1024;
const AHEAD: f64 = 3072.0;
const LEAST_AHEAD: f64 = 512.0;

/// Sound that a gamepad has not started after this many frames is not going to start.
const FRAMES_TO_START: u32 = 120;

pub(super) struct Speaker {
    output: Output,
    /// A browser allows one only after a gesture.
    context: Option<AudioContext>,
    /// The sample of the context at which the queue ends.
    queued_to: f64,
    was_running: bool,
    /// How many silent frames have passed since a gamepad was first pressed.
    silent_frames: Option<u32>,
}

impl Speaker {
    pub fn new() -> (Mixer, Self) {
        let (mixer, output) = Mixer::new(SAMPLE_RATE);
        (mixer, Self { output, context: None, queued_to: 0.0, was_running: false, silent_frames: None })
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

    /// Most browsers count a gamepad's button as a gesture, but not all.
    pub fn wake_for_gamepad(&mut self) {
        self.wake();
        self.silent_frames.get_or_insert(0);
    }

    fn try_to_be_heard(&mut self) {
        // A browser may stop the sound when a headset is unplugged, and needs no new gesture to start it again.
        if std::mem::take(&mut self.was_running) {
            self.wake();
        }
        if let Some(frames) = &mut self.silent_frames {
            *frames = frames.saturating_add(1);
            if *frames == FRAMES_TO_START {
                show_notice("For sound, this browser needs a click, a tap or a key.");
            }
        }
    }

    pub fn fill(&mut self) -> Result<()> {
        let mut samples = [[0.0; 2]; PIECE];
        let rate = f64::from(SAMPLE_RATE);
        let Some(context) = self.context.as_ref().filter(|context| context.state() == AudioContextState::Running)
        else {
            // Unheard sounds must pass, or they would all play at the first gesture.
            self.output.pull(samples.as_flattened_mut(), 2);
            self.try_to_be_heard();
            return Ok(());
        };
        self.was_running = true;
        self.silent_frames = None;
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
