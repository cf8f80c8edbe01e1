//! Sprite sheets and animations, each as whole frames with names, and clips over them.

mod aseprite;
mod atlas;
mod pack;

use std::collections::BTreeMap;

pub use pack::pack;
use pixhop_raster::Pixels;

use crate::{Error, Reader, Result, document, image};

/// How long a frame lasts where its file does not say.
const USUAL_SECONDS: f64 = 0.1;

/// The frames of a file, in its order.
#[derive(Default)]
pub struct Sheet {
    /// Never empty.
    pub frames: Vec<Frame>,
    /// From its tags, or else from frames whose names differ only in a number at the end.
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

/// A named rectangle, as it is on the first frame that has it.
pub struct Slice {
    /// Its name.
    pub name: String,
    /// x, y, width and height.
    pub rect: [f64; 4],
}

/// Reads an XML or JSON descriptor, an Aseprite file or an image, whatever its name ends with.
pub fn read(reader: &mut Reader, path: &str) -> Result<Sheet> {
    reader.open(path, |reader, bytes, path| {
        let mut sheet = if aseprite::is_one(bytes) {
            aseprite::decode(reader, path, bytes)?
        } else if image::is_one(bytes) {
            let frames = image::decode_frames(reader, bytes)?.into_iter().zip(0..);
            let frames = frames.map(|((pixels, seconds), index)| Frame {
                name: format!("{index}"),
                pixels,
                seconds: seconds.unwrap_or(USUAL_SECONDS),
            });
            Sheet { frames: frames.collect(), ..Sheet::default() }
        } else {
            let expected =
                |error: Error| if error.to_string().starts_with("expected XML") { Error::new(UNKNOWN) } else { error };
            atlas::read(reader, path, &document::parse(bytes).map_err(expected)?.1)?
        };
        if sheet.clips.is_empty() {
            sheet.clips = numbered_runs(&sheet.frames);
        }
        if sheet.frames.is_empty() { Err(Error::new("there are no frames")) } else { Ok(sheet) }
    })
}

const UNKNOWN: &str =
    "not a sheet: expected Starling XML, TexturePacker or Aseprite JSON, an Aseprite file, PNG, JPEG, BMP or GIF";

pub(crate) use aseprite::{first_frame as first_aseprite_frame, is_one as is_aseprite};

impl Clip {
    /// An Aseprite tag. `direction` is 0 forward, 1 backward, 2 ping-pong or 3 ping-pong from the end.
    fn from_tag(name: &str, [from, to]: [u32; 2], direction: u32, repeats: u32, frame_count: usize) -> Result<Self> {
        if from > to || to as usize >= frame_count {
            return Err(Error::new(format!(
                "tag {name:?} goes from frame {from} to {to}, and there are {frame_count} frames"
            )));
        }
        let mut frames: Vec<usize> = (from as usize..=to as usize).collect();
        if direction % 2 == 1 {
            frames.reverse();
        }
        // A limited number of passes is written out. Each pass of a ping-pong is one way.
        let (pass, is_ping_pong) = (frames.clone(), direction >= 2);
        for number in 1..repeats.min(crate::limits::FRAMES / pass.len() as u32).min(1000) {
            let way: Vec<usize> =
                if is_ping_pong && number % 2 == 1 { pass.iter().rev().copied().collect() } else { pass.clone() };
            frames.extend(&way[usize::from(is_ping_pong)..]);
        }
        Ok(Self { name: name.to_owned(), frames, is_ping_pong: is_ping_pong && repeats == 0, plays_once: repeats > 0 })
    }
}

/// `walk1.png`, `walk2.png` and so on become the clip `walk`.
fn numbered_runs(frames: &[Frame]) -> Vec<Clip> {
    let mut runs = BTreeMap::<&str, Vec<(u64, usize)>>::new();
    for (index, frame) in frames.iter().enumerate() {
        let has_extension = |(_, extension): &(&str, &str)| extension.chars().all(char::is_alphabetic);
        let stem = frame.name.rsplit_once('.').filter(has_extension).map_or(&*frame.name, |(stem, _)| stem);
        let name = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
        if let Ok(number) = stem[name.len()..].parse() {
            runs.entry(name.trim_end_matches([' ', '_', '-', '/'])).or_default().push((number, index));
        }
    }
    let clip = |(name, mut run): (&str, Vec<(u64, usize)>)| {
        run.sort_unstable();
        Clip {
            name: name.to_owned(),
            frames: run.into_iter().map(|(_, index)| index).collect(),
            is_ping_pong: false,
            plays_once: false,
        }
    };
    runs.into_iter().filter(|(name, run)| run.len() > 1 && !name.is_empty()).map(clip).collect()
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
