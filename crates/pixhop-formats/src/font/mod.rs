//! AngelCode's BMFont: letters that are cut from images, as most tools for bitmap fonts write them.
//!
//! Its text and binary forms are turned into the tree that its XML form gives, and read from that.

mod binary;
mod lines;

use std::collections::BTreeMap;

use pixhop_raster::{Color, Pixels};

use crate::document::{self, Node, ParseError};
use crate::{Error, Reader, Result, image};

/// No length in a font is more than this many pixels.
const LONGEST: f64 = 4096.0;
/// A letter whose `chnl` is this is in all four channels of its image.
const ALL_CHANNELS: u32 = 15;

/// A font's letters. Lengths are in pixels.
#[derive(Default)]
pub struct BitmapFont {
    /// The distance between lines.
    pub line_height: f64,
    /// How far below the top of a line the letters stand.
    pub baseline: f64,
    /// The size that it was made at, if it says.
    pub em: Option<f64>,
    /// Each letter's picture.
    pub glyphs: BTreeMap<char, BitmapGlyph>,
    /// What is added to the distance between two letters.
    pub kerning: BTreeMap<[char; 2], f64>,
}

/// One letter.
pub struct BitmapGlyph {
    /// Its picture.
    pub pixels: Pixels,
    /// Where that is from the pen, which is at the top of the line.
    pub offset: [f64; 2],
    /// How far the pen then moves.
    pub advance: f64,
}

impl BitmapFont {
    /// Reads a `.fnt` file and its images.
    pub fn read(reader: &mut Reader, path: &str) -> Result<Self> {
        reader.open(path, |reader, bytes, path| {
            let root = match document::try_parse(bytes) {
                _ if bytes.starts_with(binary::START) => binary::parse(bytes)?,
                Ok(document) => document.root,
                Err(ParseError::NeitherXmlNorJson) => lines::parse(&crate::text(bytes))?,
                Err(ParseError::Unreadable(error)) => return Err(error),
            };
            Self::from_tree(reader, path, &root)
        })
    }

    fn from_tree(reader: &mut Reader, path: &str, root: &Node) -> Result<Self> {
        let common = root.node("common").ok_or_else(|| Error::new("this is not a BMFont: it has no `common` part"))?;
        let mut font =
            Self { line_height: length(common, "lineHeight")?, baseline: length(common, "base")?, ..Self::default() };
        if font.line_height < 1.0 {
            return Err(common.error("\"lineHeight\" must be 1 or more"));
        }
        if let Some(info) = root.node("info") {
            font.em = Some(length(info, "size")?.abs()).filter(|&em| em >= 1.0);
        }
        let mut pages = BTreeMap::new();
        for page in listed(root, &["pages"], &["page"]) {
            let file = page.text("file").ok_or_else(|| page.error("\"file\" is missing"))?;
            let file = reader.locate(path, file)?;
            pages.insert(page.whole("id")?.unwrap_or(0), with_transparency(image::read_any(reader, &file)?));
        }
        for node in listed(root, &["chars"], &["char"]) {
            // Some tools give the box for a missing letter the number -1.
            let letter = letter(node, "id")?.unwrap_or(char::REPLACEMENT_CHARACTER);
            let offset = [length(node, "xoffset")?, length(node, "yoffset")?];
            let glyph = BitmapGlyph { pixels: cut(reader, &pages, node)?, offset, advance: length(node, "xadvance")? };
            font.glyphs.insert(letter, glyph);
        }
        for node in listed(root, &["kernings"], &["kerning"]) {
            if let (Some(first), Some(second)) = (letter(node, "first")?, letter(node, "second")?) {
                font.kerning.insert([first, second], length(node, "amount")?);
            }
        }
        if font.glyphs.is_empty() {
            return Err(Error::new("the font has no letters"));
        }
        Ok(font)
    }
}

/// XML has them inside a list, and the other forms beside it.
fn listed<'a>(root: &'a Node, list: &'a [&str], item: &'a [&str]) -> impl Iterator<Item = &'a Node> {
    root.nodes(list).flat_map(|list| list.nodes(item)).chain(root.nodes(item))
}

fn length(node: &Node, name: &str) -> Result<f64> {
    let length = node.number_or(name, 0.0)?;
    if length.abs() > LONGEST {
        return Err(node.error(format_args!("{name:?} is past the limit of {LONGEST} pixels")));
    }
    Ok(length)
}

fn letter(node: &Node, name: &str) -> Result<Option<char>> {
    let code = node.number(name)?.ok_or_else(|| node.error(format_args!("{name:?} is missing")))?;
    Ok(if code < 0.0 { None } else { char::from_u32(code as u32) })
}

fn cut(reader: &mut Reader, pages: &BTreeMap<u32, Pixels>, node: &Node) -> Result<Pixels> {
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| node.required_whole(name));
    let [x, y, width, height] = [x?, y?, width?, height?];
    if width == 0 || height == 0 {
        return Ok(Pixels::new(0, 0, Color::TRANSPARENT));
    }
    let number = node.whole("page")?.unwrap_or(0);
    let page = pages.get(&number).ok_or_else(|| node.error(format_args!("there is no page {number}")))?;
    if x.saturating_add(width) > page.width() || y.saturating_add(height) > page.height() {
        return Err(node.error(format_args!("a letter lies outside its image of {}x{}", page.width(), page.height())));
    }
    if !matches!(node.whole("chnl")?, None | Some(0 | ALL_CHANNELS)) {
        return Err(node.error("the letters are packed into single channels; export the font without that"));
    }
    reader.claim_pixels(width, height)?;
    Ok(page.cut(x, y, width, height))
}

/// An image with nothing transparent in it has white letters on black.
fn with_transparency(page: Pixels) -> Pixels {
    if page.rgba().as_chunks().0.iter().any(|&[_, _, _, a]| a < u8::MAX) {
        return page;
    }
    Pixels::from_fn(page.width(), page.height(), |x, y| {
        let Color { r, g, b, .. } = page.get(x, y);
        Color { a: r.max(g).max(b), ..Color::WHITE }
    })
}
