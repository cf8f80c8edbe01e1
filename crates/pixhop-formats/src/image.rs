//! PNG, JPEG, BMP and GIF.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageFormat, ImageReader};
use pixhop_raster::Pixels;

use crate::{Error, Reader, Result, limits, missing_feature, sheet};

/// Reads an image, whatever its name ends with. Of an animation it gives the first frame.
pub fn read(reader: &mut Reader, path: &str) -> Result<Pixels> {
    reader.open(path, |_, bytes, _| decode(bytes))
}

/// Reads an image that a map or a descriptor refers to, which may also be an Aseprite file.
pub(crate) fn read_any(reader: &mut Reader, path: &str) -> Result<Pixels> {
    reader.open(path, |reader, bytes, path| {
        if sheet::is_aseprite(bytes) {
            sheet::first_aseprite_frame(reader, path, bytes)
        } else {
            decode_checked(bytes, |width, height| reader.claim_pixels(width, height))
        }
    })
}

pub(crate) fn is_one(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok()
}

/// Every frame of a GIF with its seconds, or the one frame of another image.
pub(crate) fn decode_frames(reader: &mut Reader, bytes: &[u8]) -> Result<Vec<(Pixels, Option<f64>)>> {
    #[cfg(feature = "gif")]
    if bytes.starts_with(b"GIF") {
        return decode_animation(reader, bytes);
    }
    Ok(vec![(decode_checked(bytes, |width, height| reader.claim_pixels(width, height))?, None)])
}

#[cfg(feature = "gif")]
fn decode_animation(reader: &mut Reader, bytes: &[u8]) -> Result<Vec<(Pixels, Option<f64>)>> {
    use std::time::Duration;

    use image::AnimationDecoder;
    use image::codecs::gif::GifDecoder;

    // Browsers ignore delays of a hundredth of a second or less, and files are made for browsers.
    const LONGEST_IGNORED_SECONDS: f64 = 0.015;

    let mut decoder = GifDecoder::new(Cursor::new(bytes)).map_err(broken)?;
    let (width, height) = decoder.dimensions();
    reader.claim_pixels(width, height)?;
    decoder.set_limits(image::Limits::default()).map_err(broken)?;
    let mut frames = Vec::new();
    for frame in decoder.into_frames() {
        reader.claim_pixels(width, height)?;
        let frame = frame.map_err(broken)?;
        let delay = Duration::from(frame.delay()).as_secs_f64();
        let seconds = if delay > LONGEST_IGNORED_SECONDS { Some(delay) } else { None };
        frames.push((to_pixels(frame.into_buffer())?, seconds));
    }
    Ok(frames)
}

fn broken(error: image::ImageError) -> Error {
    Error::new(format!("cannot read the image: {error}"))
}

fn to_pixels(image: image::RgbaImage) -> Result<Pixels> {
    Pixels::from_rgba(image.width(), image.height(), image.into_raw())
        .ok_or_else(|| Error::new("the image is not as large as it says"))
}

/// Decodes the bytes of an image file.
pub fn decode(bytes: &[u8]) -> Result<Pixels> {
    decode_checked(bytes, limits::check_image_size)
}

fn decode_checked(bytes: &[u8], check_size: impl FnOnce(u32, u32) -> Result<()>) -> Result<Pixels> {
    let format = image::guess_format(bytes).map_err(|_| Error::new("not a PNG, JPEG, BMP or GIF image"))?;
    for (known, feature) in [(ImageFormat::Jpeg, "jpeg"), (ImageFormat::Bmp, "bmp"), (ImageFormat::Gif, "gif")] {
        if format == known && !known.reading_enabled() {
            return Err(missing_feature(feature, "this kind of image"));
        }
    }
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(broken)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    to_pixels(DynamicImage::from_decoder(decoder).map_err(broken)?.into_rgba8())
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
