//! Reads sound files. A short one is unpacked at once, and a long one bit by bit as it plays.

use std::borrow::Cow;
use std::io::{Cursor, ErrorKind, Read};
use std::sync::Arc;

use file_format::FileFormat;
use pixhop_formats::missing_feature;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::common::Limit;
use symphonia::core::errors::Error as Failure;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadBytes, ReadOnlySource};
use symphonia::core::meta::MetadataOptions;

use super::samples::{Frame, Samples};
use crate::values::{Error, Result};

/// A sound of up to this many frames, some ten seconds, is unpacked whole. That takes 4 MB.
const MOST_UNPACKED_FRAMES: usize = 500_000;
/// This much of a longer one is tried, so that a file with nothing good in it is refused when it is loaded.
const TRIED_FRAMES: usize = 1000;
const HIGHEST_SAMPLE_RATE: u32 = 768_000;
/// A damaged packet is skipped, as music players do. This many in a row end the sound.
const MOST_DAMAGED_PACKETS: u32 = 100;
/// A WAV file starts with a tag and a length, and so does each of its parts. Both take this many bytes.
const FIELD_BYTES: usize = 4;
const HEADER_BYTES: usize = 2 * FIELD_BYTES;

/// A file's bytes, shared by all that play it.
#[derive(Clone)]
struct Shared(Arc<Cow<'static, [u8]>>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// A file's samples, and whether a damaged part of it was left out.
pub(super) fn read(mut bytes: Cow<'static, [u8]>) -> Result<(Samples, bool)> {
    let format = FileFormat::from_bytes(&bytes);
    let name = name_if_readable(format)?;
    let unreadable = |failure: Failure| Error::new(format!("not a readable {name} file: {failure}"));
    if format == FileFormat::WaveformAudio {
        mend_lengths(&mut bytes).map_err(unreadable)?;
    }
    let file = Shared(Arc::new(bytes));
    let mut decoder = Decoder::open(file.clone()).map_err(unreadable)?;
    let sample_rate = decoder.sample_rate;
    if !(1..=HIGHEST_SAMPLE_RATE).contains(&sample_rate) {
        let cause = format!("{sample_rate} samples a second are outside the limit of 1 to {HIGHEST_SAMPLE_RATE}");
        return Err(Error::new(cause));
    }

    let wanted = if decoder.says_it_is_long { TRIED_FRAMES } else { MOST_UNPACKED_FRAMES };
    let frames: Vec<Frame> = decoder.by_ref().take(wanted + 1).collect();
    let is_damaged = decoder.failure.is_some();
    if frames.is_empty()
        && let Some(failure) = decoder.failure
    {
        return Err(unreadable(failure));
    }
    if frames.len() <= wanted {
        return Ok((Samples::Whole { sample_rate, frames: frames.into() }, is_damaged));
    }
    // The file has been opened once already, so this does not fail.
    let open = move || Box::new(Decoder::open(file.clone()).into_iter().flatten()) as _;
    Ok((Samples::Streamed { sample_rate, open: Arc::new(open) }, is_damaged))
}

/// The format is told from the bytes, because files are often renamed.
fn name_if_readable(format: FileFormat) -> Result<&'static str> {
    match format {
        FileFormat::OggVorbis | FileFormat::OggFlac if !cfg!(feature = "ogg") => Err(missing_feature("ogg", "Ogg")),
        FileFormat::Mpeg12AudioLayer3 if !cfg!(feature = "mp3") => Err(missing_feature("mp3", "MP3")),
        FileFormat::FreeLosslessAudioCodec | FileFormat::OggFlac if !cfg!(feature = "flac") => {
            Err(missing_feature("flac", "FLAC"))
        }
        FileFormat::WaveformAudio => Ok("WAV"),
        FileFormat::OggVorbis => Ok("Ogg Vorbis"),
        FileFormat::Mpeg12AudioLayer3 => Ok("MP3"),
        FileFormat::FreeLosslessAudioCodec | FileFormat::OggFlac => Ok("FLAC"),
        // An MP3 file may start with padding, and an Ogg file with something that is not sound.
        FileFormat::ArbitraryBinaryData | FileFormat::Id3v2 | FileFormat::OggMultiplexedMedia => {
            Ok("WAV, Ogg Vorbis, MP3 or FLAC")
        }
        FileFormat::Empty => Err(Error::new("the file is empty")),
        other => Err(Error::new(format!(
            "its format is {} (.{}), which cannot be played; save it as WAV, Ogg Vorbis, MP3 or FLAC",
            other.name(),
            other.extension()
        ))),
    }
}

/// Many programs write a WAV file's two lengths a little wrong, or leave them unset. They are set from the real one.
fn mend_lengths(bytes: &mut Cow<[u8]>) -> Result<(), Failure> {
    // Told that the file's length is unknown, the decoder reads on to the first sample.
    let header = [*b"RIFF", u32::MAX.to_le_bytes()].concat();
    let source = ReadOnlySource::new(header.chain(&bytes[HEADER_BYTES..]));
    let samples_start = open_container(source)?.into_inner().pos() as usize;

    let length_before = |end: usize| bytes[..end].last_chunk().map_or(0, |&field| u32::from_le_bytes(field) as usize);
    let stated_end = length_before(HEADER_BYTES).saturating_add(HEADER_BYTES);
    let stated_samples = length_before(samples_start);
    let bytes_left = bytes.len() - samples_start;
    let is_unset = stated_samples == 0 && stated_end <= samples_start;
    let samples = if is_unset { bytes_left } else { stated_samples.min(bytes_left) };
    if samples != stated_samples || stated_end < samples_start + samples {
        let bytes = bytes.to_mut();
        bytes[FIELD_BYTES..HEADER_BYTES].copy_from_slice(&u32::MAX.to_le_bytes());
        bytes[samples_start - FIELD_BYTES..samples_start].copy_from_slice(&(samples as u32).to_le_bytes());
    }
    Ok(())
}

fn open_container<'a>(source: impl MediaSource + 'a) -> Result<Box<dyn FormatReader + 'a>, Failure> {
    let stream = MediaSourceStream::new(Box::new(source), Default::default());
    let without_cover_art = MetadataOptions::default().limit_visual_bytes(Limit::Maximum(0));
    symphonia::default::get_probe().probe(&Hint::new(), stream, Default::default(), without_cover_art)
}

/// Gives a file's frames one by one.
struct Decoder {
    container: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    sample_rate: u32,
    says_it_is_long: bool,
    /// The last packet, a list for each channel, and how far it has been played.
    channels: Vec<Vec<f32>>,
    position: usize,
    /// The last thing that went wrong.
    failure: Option<Failure>,
}

impl Decoder {
    fn open(file: Shared) -> Result<Self, Failure> {
        let container = open_container(Cursor::new(file))?;
        let track = container.default_track(TrackType::Audio).ok_or(Failure::DecodeError("it has no sound"))?;
        let codec = codec_of(&*container)?;
        Ok(Self {
            sample_rate: codec.codec_params().sample_rate.unwrap_or(0),
            codec,
            track: track.id,
            says_it_is_long: track.num_frames.is_some_and(|count| count > MOST_UNPACKED_FRAMES as u64),
            container,
            channels: Vec::new(),
            position: 0,
            failure: None,
        })
    }

    /// Returns whether there was another packet. It may have given no frames.
    fn unpack_a_packet(&mut self) -> Result<bool, Failure> {
        let packet = match self.container.next_packet() {
            Ok(Some(packet)) => packet,
            Ok(None) => return Ok(false),
            // Ogg files can be joined end to end, and each part has a codec of its own.
            Err(Failure::ResetRequired) => {
                self.codec = codec_of(&*self.container)?;
                self.track = self.container.default_track(TrackType::Audio).map_or(self.track, |track| track.id);
                return Ok(true);
            }
            Err(Failure::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => return Ok(false),
            Err(failure) => return Err(failure),
        };
        if packet.track_id == self.track {
            let unpacked = self.codec.decode(&packet)?;
            if unpacked.num_planes() > 2 {
                return Err(Failure::Unsupported("more than two channels; save it as mono or stereo"));
            }
            unpacked.copy_to_vecs_planar(&mut self.channels);
            self.position = 0;
        }
        Ok(true)
    }
}

fn codec_of(container: &dyn FormatReader) -> Result<Box<dyn AudioDecoder>, Failure> {
    let track = container.default_track(TrackType::Audio);
    match track.and_then(|track| track.codec_params.as_ref()) {
        Some(CodecParameters::Audio(parameters)) => {
            symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default())
        }
        _ => Err(Failure::DecodeError("it has no sound")),
    }
}

impl Iterator for Decoder {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        let mut damaged_packets = 0;
        while self.channels.first().is_none_or(|channel| self.position >= channel.len()) {
            match self.unpack_a_packet() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(failure) => {
                    self.failure = Some(failure);
                    damaged_packets += 1;
                    if damaged_packets == MOST_DAMAGED_PACKETS {
                        return None;
                    }
                }
            }
        }
        // A mono file has one channel, which is then both the first and the last.
        let left = self.channels.first()?[self.position];
        let right = self.channels.last()?[self.position];
        self.position += 1;
        Some([left, right].map(sound_or_silence))
    }
}

/// One sample that is not a number would silence all that it is mixed with.
fn sound_or_silence(sample: f32) -> f32 {
    if sample.is_finite() { sample } else { 0.0 }
}
