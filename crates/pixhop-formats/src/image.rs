//! PNG, JPEG, BMP and GIF.

use std::io::Cursor;

use pixhop_raster::Pixels;

use crate::{Error, Reader, Result, limits, missing_feature, sheet};

const PNG: &[u8] = b"\x89PNG";
/// How each of the other formats starts, its feature, and whether that is on.
const OTHERS: [(&[u8], &str, bool); 3] = [
    (b"\xff\xd8\xff", "jpeg", cfg!(feature = "jpeg")),
    (b"BM", "bmp", cfg!(feature = "bmp")),
    (b"GIF8", "gif", cfg!(feature = "gif")),
];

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
    bytes.starts_with(PNG) || OTHERS.iter().any(|(start, ..)| bytes.starts_with(start))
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

    use image::codecs::gif::GifDecoder;
    use image::{AnimationDecoder, ImageDecoder};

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
        frames.push((to_pixels(width, height, frame.into_buffer().into_raw())?, seconds));
    }
    Ok(frames)
}

fn broken(error: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot read the image: {error}"))
}

fn to_pixels(width: u32, height: u32, rgba: Vec<u8>) -> Result<Pixels> {
    Pixels::from_rgba(width, height, rgba).ok_or_else(|| Error::new("the image is not as large as it says"))
}

/// Decodes the bytes of an image file.
pub fn decode(bytes: &[u8]) -> Result<Pixels> {
    decode_checked(bytes, limits::check_image_size)
}

fn decode_checked(bytes: &[u8], check_size: impl FnOnce(u32, u32) -> Result<()>) -> Result<Pixels> {
    if bytes.starts_with(PNG) {
        return decode_png(bytes, check_size);
    }
    match OTHERS.iter().find(|(start, ..)| bytes.starts_with(start)) {
        #[cfg(any(feature = "bmp", feature = "gif", feature = "jpeg"))]
        Some((.., true)) => {
            use image::ImageDecoder;

            let reader = image::ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(broken)?;
            let decoder = reader.into_decoder().map_err(broken)?;
            let (width, height) = decoder.dimensions();
            check_size(width, height)?;
            to_pixels(
                width,
                height,
                image::DynamicImage::from_decoder(decoder).map_err(broken)?.into_rgba8().into_raw(),
            )
        }
        Some((_, feature, _)) => Err(missing_feature(feature, "this kind of image")),
        None => Err(Error::new("not a PNG, JPEG, BMP or GIF image")),
    }
}

fn decode_png(bytes: &[u8], check_size: impl FnOnce(u32, u32) -> Result<()>) -> Result<Pixels> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    // This leaves only grey or colour, with alpha, in 8 or 16 bits.
    decoder.set_transformations(png::Transformations::ALPHA);
    decoder.set_ignore_text_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(broken)?.size();
    check_size(width, height)?;
    let mut reader = decoder.read_info().map_err(broken)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(broken)?;
    if frame.bit_depth == png::BitDepth::Sixteen {
        let nearest_byte = |&pair: &[u8; 2]| ((u32::from(u16::from_be_bytes(pair)) + 128) / 257) as u8;
        samples = samples.as_chunks().0.iter().map(nearest_byte).collect();
    }
    if frame.color_type == png::ColorType::GrayscaleAlpha {
        samples = samples.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect();
    }
    to_pixels(width, height, samples)
}

/// The bytes of a PNG file.
pub fn encode_png(pixels: &Pixels) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.width(), pixels.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Adaptive);
    let mut writer = encoder.write_header().map_err(Error::new)?;
    writer.write_image_data(pixels.rgba()).map_err(Error::new)?;
    writer.finish().map_err(Error::new)?;
    Ok(bytes)
}
