//! Sound on Windows and macOS.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use crate::media::Mixer;

/// Plays until it is dropped.
pub(super) type Speaker = cpal::Stream;

pub(super) fn open() -> Result<(Mixer, Speaker), String> {
    let device = cpal::default_host().default_output_device().ok_or("there is no sound device")?;
    let config = device.default_output_config().map_err(|error| error.to_string())?.config();
    let (mixer, mut output) = Mixer::new(config.sample_rate.0);
    let channels = config.channels;
    let stream = device.build_output_stream(
        &config,
        move |samples: &mut [f32], _| output.pull(samples, channels),
        super::notice,
        None,
    );
    let stream = stream.map_err(|error| error.to_string())?;
    stream.play().map_err(|error| error.to_string())?;
    Ok((mixer, stream))
}
