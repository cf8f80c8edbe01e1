//! Sound on Windows and macOS.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::Source;

const LOOK_EVERY: Duration = Duration::from_millis(250);

/// Plays on the system's chosen device until that goes away or the game ends. It fails if it cannot begin.
pub(super) fn play_until_gone(source: &Source) -> Result<(), String> {
    let device = cpal::default_host().default_output_device().ok_or("there is no sound device")?;
    let config = device.default_output_config().map_err(|error| error.to_string())?.config();
    let (report_gone, gone) = mpsc::channel();
    let pulled = source.clone();
    let stream = device.build_output_stream(
        config,
        move |samples: &mut [f32], _| pulled.pull(samples, config.channels, config.sample_rate),
        move |error| {
            let plays_on =
                matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied);
            if !plays_on {
                // It fails only when the stream is being closed anyway.
                let _ = report_gone.send(());
            }
        },
        None,
    );
    let stream = stream.map_err(|error| error.to_string())?;
    stream.play().map_err(|error| error.to_string())?;
    while source.is_wanted() {
        if gone.recv_timeout(LOOK_EVERY) != Err(RecvTimeoutError::Timeout) {
            break;
        }
    }
    Ok(())
}
