//! Sound on Linux. ALSA is loaded at run time, so that building needs no development package.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::LazyLock;

use libloading::Library;

use super::Source;
use crate::media::SAMPLE_RATE;

const PLAYBACK: c_int = 0;
const FLOAT_LITTLE_ENDIAN: c_int = 14;
const INTERLEAVED: c_int = 3;
const LATENCY_MICROSECONDS: c_uint = 40_000;
const FRAMES_A_WRITE: usize = 256;
/// A device that refuses the same piece more often than this has gone, even if it says that it has recovered.
const MOST_FAILURES: u32 = 3;
/// A real device is never held back: its clock may be a little faster than the computer's, and it may take sound ahead.
const SLOWEST_CLOCK: f64 = 0.99;
const MOST_SECONDS_AHEAD: f64 = 0.25;

type Pcm = *mut c_void;

/// It stays loaded, since a missing device is looked for again and again.
static LIBRARY: LazyLock<Result<Library, libloading::Error>> = LazyLock::new(|| {
    // SAFETY: loading ALSA runs nothing that needs care.
    unsafe { Library::new("libasound.so.2") }
});

/// Plays on the system's chosen device until that goes away or the game ends. It fails if it cannot begin.
pub(super) fn play_until_gone(source: &Source) -> Result<(), String> {
    Device::open()?.play(source);
    Ok(())
}

struct Device {
    pcm: Pcm,
    write: unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
}

/// ALSA prints a dozen lines of its own when there is no sound card.
extern "C" fn keep_quiet() {}

impl Device {
    fn open() -> Result<Self, String> {
        let library = LIBRARY.as_ref().map_err(ToString::to_string)?;
        let missing = |error: libloading::Error| error.to_string();
        // SAFETY: the types are those of ALSA's `pcm.h` and `error.h`. The library is never unloaded.
        // In the C calling convention a handler may ignore its arguments.
        unsafe {
            library
                .get::<unsafe extern "C" fn(extern "C" fn()) -> c_int>(b"snd_lib_error_set_handler")
                .map_err(missing)?(keep_quiet);
            let open = *library
                .get::<unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int>(b"snd_pcm_open")
                .map_err(missing)?;
            let configure = *library
                .get::<unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int>(
                    b"snd_pcm_set_params",
                )
                .map_err(missing)?;
            let write = *library.get(b"snd_pcm_writei").map_err(missing)?;
            let recover = *library.get(b"snd_pcm_recover").map_err(missing)?;
            let close = *library.get(b"snd_pcm_close").map_err(missing)?;
            let mut pcm = std::ptr::null_mut();
            if open(&raw mut pcm, c"default".as_ptr(), PLAYBACK, 0) < 0 {
                return Err("there is no sound device".into());
            }
            let device = Self { pcm, write, recover, close };
            let status = configure(pcm, FLOAT_LITTLE_ENDIAN, INTERLEAVED, 2, SAMPLE_RATE, 1, LATENCY_MICROSECONDS);
            if status < 0 { Err("the sound device refuses stereo at 48 kHz".into()) } else { Ok(device) }
        }
    }

    fn play(&self, source: &Source) {
        let mut frames = [[0.0; 2]; FRAMES_A_WRITE];
        let began = std::time::Instant::now();
        let mut sent = 0.0;
        while source.is_wanted() {
            source.pull(frames.as_flattened_mut(), 2, SAMPLE_RATE);
            let mut rest = &frames[..];
            let mut failures = 0;
            while !rest.is_empty() {
                // SAFETY: the device is open, and `rest` holds that many frames in the format that it was given.
                let written = unsafe { (self.write)(self.pcm, rest.as_ptr().cast(), rest.len() as c_ulong) };
                if written < 0 {
                    failures += 1;
                    // SAFETY: the device is open. This restarts it after an underrun or a suspend.
                    if failures > MOST_FAILURES || unsafe { (self.recover)(self.pcm, written as c_int, 1) } < 0 {
                        return;
                    }
                }
                rest = &rest[written.max(0) as usize..];
            }
            // A dummy device never blocks, and would otherwise take a whole core.
            sent += frames.len() as f64 / f64::from(SAMPLE_RATE);
            std::thread::sleep(std::time::Duration::from_secs_f64(
                (sent * SLOWEST_CLOCK - MOST_SECONDS_AHEAD - began.elapsed().as_secs_f64()).max(0.0),
            ));
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe { (self.close)(self.pcm) };
    }
}
