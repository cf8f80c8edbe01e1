//! Remembers the texts that were drawn lately, so that they need not be laid out again.

use std::hash::BuildHasher;

use pixhop_raster::TextureId;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Font, TextStyle};
use crate::media::{Assets, Clip, Color};
use crate::values::{Rect, Rules, Vec2};

/// No more texts are remembered while those that are take this many bytes. Each counts for some, however short.
const MOST_BYTES: usize = 16 << 20;
const BYTES_OF_OVERHEAD: usize = 1000;
/// A text is forgotten when it has not been drawn for this many frames, or for up to twice as many.
const FRAMES_KEPT: u32 = 30;

/// The colours and the zoom of a text's picture, and whether it is drawn faded.
pub(super) type Finish = (Color, Option<Color>, u64, bool);

/// All besides its words that makes one text differ from another. Numbers are there as their bits.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) struct Manner {
    font: Font,
    numbers: [u64; 3],
    is_em: bool,
    is_today: bool,
    finish: Option<Finish>,
}

impl Manner {
    pub fn new(style: TextStyle, finish: Option<Finish>) -> Self {
        let numbers = [style.size, style.anchor.0.x, style.wrap].map(f64::to_bits);
        Self { font: style.font, numbers, is_em: style.is_em, is_today: Rules::in_force() == Rules::Today, finish }
    }
}

pub(super) struct Text {
    words: String,
    manner: Manner,
    last_frame: u32,
    bytes: usize,
    pub size: Vec2,
    pub glyphs: Vec<(u32, Vec2)>,
    pub uses: u32,
    /// All of it in one texture, and where that lies.
    pub picture: Option<(TextureId, Rect)>,
}

#[derive(Default)]
pub(crate) struct Texts {
    /// They are filed by a hash, so that one can be found without making a copy of its words.
    known: FxHashMap<u64, Box<Text>>,
    frame: u32,
    bytes: usize,
    /// The images that rich text can name.
    pub(super) icons: Vec<(String, Clip)>,
    /// Room for the words that are being drawn, and for their glyphs. It is kept so that drawing needs no new memory.
    pub(super) spare_words: String,
    pub(super) spare_glyphs: Vec<(Vec2, (TextureId, Rect))>,
}

impl Texts {
    /// Counts a picture of so many bytes for a text, if there is room for it.
    pub(super) fn make_room(&mut self, text: &mut Text, bytes: usize) -> bool {
        let has_room = self.bytes + bytes <= MOST_BYTES;
        if has_room {
            self.bytes += bytes;
            text.bytes += bytes;
        }
        has_room
    }
}

impl Assets {
    /// Takes a text out, with its hash. It is laid out if it is not known.
    pub(super) fn take_text(&mut self, words: &str, style: TextStyle, manner: Manner) -> (u64, Box<Text>) {
        let hash = FxBuildHasher.hash_one((words, manner));
        if let Some(text) = self.texts.known.get(&hash)
            && text.manner == manner
            && text.words == words
            && let Some(text) = self.texts.known.remove(&hash)
        {
            return (hash, text);
        }
        let mut glyphs = Vec::with_capacity(words.len());
        let size = self.fonts.lay_out(words, style, &mut |glyph, at| glyphs.push((glyph, at)));
        let bytes = BYTES_OF_OVERHEAD + words.len() + size_of_val(&glyphs[..]);
        self.texts.bytes += bytes;
        let text = Text { words: words.to_owned(), manner, last_frame: 0, bytes, size, glyphs, uses: 0, picture: None };
        (hash, Box::new(text))
    }

    /// Puts back what [`Assets::take_text`] gave, unless it is new and there is no room or its place is taken.
    pub(super) fn keep_text(&mut self, hash: u64, mut text: Box<Text>) {
        let texts = &mut self.texts;
        if text.uses == 0 && (texts.bytes > MOST_BYTES || texts.known.contains_key(&hash)) {
            texts.bytes -= text.bytes;
            return;
        }
        text.uses = text.uses.saturating_add(1);
        text.last_frame = texts.frame;
        texts.known.insert(hash, text);
    }

    /// Drops old texts and glyphs. Call it between frames, when no list refers to them.
    pub(crate) fn trim_text(&mut self) {
        self.fonts.trim(&mut self.textures);
        let Texts { known, frame, bytes, .. } = &mut self.texts;
        *frame = frame.wrapping_add(1);
        if frame.is_multiple_of(FRAMES_KEPT) {
            for (_, text) in known.extract_if(|_, text| frame.wrapping_sub(text.last_frame) > FRAMES_KEPT) {
                *bytes -= text.bytes;
                if let Some((texture, _)) = text.picture {
                    self.textures.give_back(texture);
                }
            }
        }
    }
}
