//! PNG, JPEG, BMP and GIF.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageReader};
use pixhop_raster::Pixels;

use crate::{Error, Reader, Result, limits};

/// Reads an image, whatever its name ends with. Of an animation it gives the first frame.
pub fn read(reader: &mut Reader, path: &str) -> Result<Pixels> {
    reader.open(path, |_, bytes, _| decode(bytes))
}

/// Decodes the bytes of an image file.
pub fn decode(bytes: &[u8]) -> Result<Pixels> {
    let format = image::guess_format(bytes).map_err(|_| Error::new("not a PNG, JPEG, BMP or GIF image"))?;
    let broken = |error| Error::new(format!("cannot read the image: {error}"));
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(broken)?;
    let (width, height) = decoder.dimensions();
    limits::check_image_size(width, height)?;
    let rgba = DynamicImage::from_decoder(decoder).map_err(broken)?.into_rgba8().into_raw();
    Pixels::from_rgba(width, height, rgba).ok_or_else(|| Error::new("the image is not as large as it says"))
}

/// The bytes of a PNG file.
pub fn encode_png(pixels: &Pixels) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let encoder = image::codecs::png::PngEncoder::new(&mut bytes);
    encoder
        .write_image(pixels.rgba(), pixels.width(), pixels.height(), image::ExtendedColorType::Rgba8)
        .map_err(Error::new)?;
    Ok(bytes)
}
