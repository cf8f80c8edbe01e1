//! The ways to get a font.

use pixhop_formats::font::{BitmapFont, BitmapGlyph};

use super::bitmap_face::BitmapFace;
use super::fallback_face::FallbackFace;
use super::{Face, Font, TextStyle, read_face};
use crate::media::{Assets, Image};
use crate::values::{Error, Result, Vec2};

impl Assets {
    /// Loads a TrueType or OpenType font.
    pub fn font(&mut self, path: &str) -> Result<Font> {
        self.font_from_file(path, |reader, path| reader.open(path, |_, bytes, _| read_face(bytes)))
    }

    /// Loads a BMFont, in its text, XML or binary form, with its images. It is enlarged only by whole numbers.
    pub fn bitmap_font(&mut self, path: &str) -> Result<Font> {
        self.font_from_file(path, |reader, path| Ok(Box::new(BitmapFace::new(BitmapFont::read(reader, path)?))))
    }

    fn font_from_file(
        &mut self,
        path: &str,
        read: impl Fn(&mut pixhop_formats::Reader, &str) -> Result<Box<dyn Face>> + Send + Sync + 'static,
    ) -> Result<Font> {
        if !self.font_files.contains_key(path) {
            let path = path.to_owned();
            self.watch(move |assets, reader| {
                let face = read(reader, &path)?;
                assets.font_files.insert(path.clone(), assets.fonts.add(face));
                Ok(())
            })?;
        }
        Ok(self.font_files[path])
    }

    /// Makes a font of images, such as those from [`Assets::frames`], with one of `letters` for each in turn. Every
    /// letter is as wide as its image. If it has only capitals, or none, they stand for the other case too.
    pub fn grid_font(&mut self, cells: &[Image], letters: &str) -> Result<Font> {
        let letters: Vec<char> = letters.chars().filter(|letter| !letter.is_control()).collect();
        if letters.is_empty() || letters.len() > cells.len() {
            return Err(Error::new(format!(
                "a font of {} letters cannot be made of {} images",
                letters.len(),
                cells.len()
            )));
        }
        let looks: Vec<u64> = cells.iter().map(|cell| self.textures.shared(cell.texture).fingerprint()).collect();
        let name = format!("\0{letters:?}{looks:?}");
        let mut font = BitmapFont::default();
        for (letter, &cell) in letters.into_iter().zip(cells) {
            let pixels = self.pixels(cell);
            font.line_height = font.line_height.max(pixels.height().into());
            font.glyphs.insert(letter, BitmapGlyph { advance: pixels.width().into(), offset: [0.0; 2], pixels });
        }
        font.baseline = font.line_height;
        Ok(self.made_font(name, Box::new(BitmapFace::new(font))))
    }

    /// A font that takes the letters which `font` lacks from `fallback`. `Font::default()` has arrows and hearts.
    pub fn font_with_fallback(&mut self, font: Font, fallback: Font) -> Font {
        let faces = [font, fallback].map(|font| self.fonts.face(font).duplicate());
        self.made_font(format!("\0{font:?}{fallback:?}"), Box::new(FallbackFace::new(faces)))
    }

    /// A restart asks for the same fonts again, and must not add them again.
    fn made_font(&mut self, name: String, face: Box<dyn Face>) -> Font {
        *self.font_files.entry(name).or_insert_with(|| self.fonts.add(face))
    }

    /// The width and height in pixels that a text takes up.
    pub fn measure(&mut self, text: impl std::fmt::Display, style: TextStyle) -> Vec2 {
        self.fonts.lay_out(&text.to_string(), style, &mut |_, _| ())
    }
}
