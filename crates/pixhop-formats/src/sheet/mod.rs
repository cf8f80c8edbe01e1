//! Sprite sheets and animations, each as whole frames with names, and clips over them.

mod aseprite;
mod atlas;
mod pack;
mod tags;

use std::collections::BTreeMap;

pub use pack::pack;
use pixhop_raster::Pixels;

use crate::document::{self, ParseError};
use crate::{Error, Reader, Result, image, limits};

/// How long a frame lasts where its file does not say.
const USUAL_SECONDS: f64 = 0.1;
/// A tag that repeats more often than this is cut short.
const MOST_REPEATS: u32 = 1000;

/// The frames of a file, in its order.
#[derive(Default)]
pub struct Sheet {
    /// There is always at least one frame.
    pub frames: Vec<Frame>,
    /// The clips come from its tags, or else from frames whose names differ only in a number at the end.
    pub clips: Vec<Clip>,
    /// Named rectangles within a frame.
    pub slices: Vec<Slice>,
}

/// One picture: untrimmed, unrotated, and with straight alpha.
pub struct Frame {
    /// Its name, or its number.
    pub name: String,
    /// Its pixels.
    pub pixels: Pixels,
    /// How long it is shown.
    pub seconds: f64,
}

/// A named run of frames.
pub struct Clip {
    /// Its name.
    pub name: String,
    /// Indices into the frames, in the order of play. Never empty.
    pub frames: Vec<usize>,
    /// Whether it goes there and back.
    pub is_ping_pong: bool,
    /// Whether it stops at its end.
    pub plays_once: bool,
}

/// A named rectangle, which may differ from frame to frame.
pub struct Slice {
    /// Its name.
    pub name: String,
    /// Each holds from its frame until the next. There is always at least one.
    pub keys: Vec<SliceKey>,
}

/// A slice from one frame on. All of it is in the frame's pixels.
#[derive(Clone, Copy, Debug)]
pub struct SliceKey {
    /// An index into the frames.
    pub frame: usize,
    /// x, y, width and height. It has no size on frames that lack the slice.
    pub rect: [f64; 4],
    /// The part that stretches, if it is a nine-slice.
    pub middle: Option<[f64; 4]>,
    /// The point to turn or hold it by.
    pub pivot: Option<[f64; 2]>,
}

impl SliceKey {
    /// Aseprite gives `middle` and `pivot` from the corner of `rect`.
    fn new(frame: usize, rect: [f64; 4], middle: Option<[f64; 4]>, pivot: Option<[f64; 2]>) -> Self {
        let [left, top, ..] = rect;
        Self {
            frame,
            rect,
            middle: middle.map(|[x, y, width, height]| [left + x, top + y, width, height]),
            pivot: pivot.map(|[x, y]| [left + x, top + y]),
        }
    }
}

/// Reads an XML or JSON descriptor, an Aseprite file or an image, whatever its name ends with.
pub fn read(reader: &mut Reader, path: &str) -> Result<Sheet> {
    reader.open(path, |reader, bytes, path| {
        let mut sheet = if aseprite::is_one(bytes) {
            aseprite::decode(reader, path, bytes)?
        } else if image::is_one(bytes) {
            read_image(reader, bytes)?
        } else {
            match document::try_parse(bytes) {
                Ok(document) => atlas::read(reader, path, &document.root)?,
                Err(ParseError::NeitherXmlNorJson) => return Err(Error::new(UNKNOWN)),
                Err(ParseError::Unreadable(error)) => return Err(error),
            }
        };
        if sheet.clips.is_empty() {
            sheet.clips = numbered_runs(&sheet.frames);
        }
        if sheet.frames.is_empty() { Err(Error::new("there are no frames")) } else { Ok(sheet) }
    })
}

/// Reads a plain image as a sheet of one frame, or an animated one as a sheet of all its frames.
fn read_image(reader: &mut Reader, bytes: &[u8]) -> Result<Sheet> {
    let mut sheet = Sheet::default();
    for (index, (pixels, seconds)) in image::decode_frames(reader, bytes)?.into_iter().enumerate() {
        sheet.frames.push(Frame { name: index.to_string(), pixels, seconds: seconds.unwrap_or(USUAL_SECONDS) });
    }
    Ok(sheet)
}

const UNKNOWN: &str =
    "not a sheet: expected Starling XML, TexturePacker or Aseprite JSON, an Aseprite file, PNG, JPEG, BMP or GIF";

pub(crate) use aseprite::{first_frame as first_aseprite_frame, is_one as is_aseprite};

/// Which way an Aseprite tag plays.
#[derive(Clone, Copy)]
struct Direction {
    /// Whether it starts from its last frame.
    is_backward: bool,
    is_ping_pong: bool,
}

impl Clip {
    /// Makes the clip for an Aseprite tag, which has at least one frame. With no `repeats` it plays for ever.
    fn from_tag(name: &str, mut frames: Vec<usize>, direction: Direction, repeats: u32) -> Self {
        if direction.is_backward {
            frames.reverse();
        }
        // A limited number of passes is written out. Each pass of a ping-pong is one way.
        let is_ping_pong = direction.is_ping_pong;
        let mut pass = frames.clone();
        let passes = repeats.min(limits::FRAMES / pass.len() as u32).min(MOST_REPEATS);
        for _ in 1..passes {
            if is_ping_pong {
                pass.reverse();
                // The frame on which it turns is not shown twice.
                frames.extend(&pass[1..]);
            } else {
                frames.extend(&pass);
            }
        }
        Self { name: name.to_owned(), frames, is_ping_pong: is_ping_pong && repeats == 0, plays_once: repeats > 0 }
    }
}

/// `walk1.png`, `walk2.png` and so on become the clip `walk`.
fn numbered_runs(frames: &[Frame]) -> Vec<Clip> {
    let mut runs = BTreeMap::<&str, Vec<(u64, usize)>>::new();
    for (index, frame) in frames.iter().enumerate() {
        let stem = match frame.name.rsplit_once('.') {
            Some((stem, extension)) if extension.chars().all(char::is_alphabetic) => stem,
            _ => &frame.name,
        };
        let name = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
        if let Ok(number) = stem[name.len()..].parse() {
            runs.entry(name.trim_end_matches([' ', '_', '-', '/'])).or_default().push((number, index));
        }
    }
    let mut clips = Vec::new();
    for (name, mut run) in runs {
        if run.len() > 1 && !name.is_empty() {
            run.sort_unstable();
            let frames = run.into_iter().map(|(_, index)| index).collect();
            clips.push(Clip { name: name.to_owned(), frames, is_ping_pong: false, plays_once: false });
        }
    }
    clips
}

impl Sheet {
    fn add_clip(&mut self, clip: Clip) -> Result<()> {
        const MOST_CLIPS: usize = 2000;
        self.clips.push(clip);
        if self.clips.len() > MOST_CLIPS {
            Err(Error::new(format!("the clips are past the limit of {MOST_CLIPS}")))
        } else {
            Ok(())
        }
    }
}
