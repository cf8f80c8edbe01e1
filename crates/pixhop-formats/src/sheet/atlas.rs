//! Descriptors of frames within images: Starling and Kenney XML, and TexturePacker's and Aseprite's JSON.

use pixhop_raster::{Color, Pixels};

use super::{Clip, Frame, Sheet, UNKNOWN, USUAL_SECONDS, tags};
use crate::document::{self, Node, Value};
use crate::{Error, Reader, Result, files, image, unknown_name};

/// No more than this many of the other descriptors that one lists are read.
const MOST_RELATED_PACKS: usize = 100;

/// Where a frame is on its page.
struct Region {
    name: String,
    /// x, y, width and height, as it lies there.
    area: [u32; 4],
    /// Whether it lies turned a quarter clockwise.
    is_rotated: bool,
    /// Where it goes in the untrimmed frame.
    offset: [f64; 2],
    /// The size of the untrimmed frame.
    full_size: Option<[u32; 2]>,
    seconds: f64,
}

pub(super) fn read(reader: &mut Reader, path: &str, root: &Node) -> Result<Sheet> {
    if ["SubTexture", "frames", "textures", "imagePath"].iter().all(|name| root.get(name).is_none()) {
        return Err(Error::new(UNKNOWN));
    }
    let mut sheet = Sheet::default();
    let meta = root.node("meta").unwrap_or(root);
    if root.get("textures").is_none() {
        add_page(reader, path, root, &mut sheet)?;
    }
    for page in root.nodes(&["textures"]) {
        add_page(reader, path, page, &mut sheet)?;
    }
    for other in meta.items("related_multi_packs").iter().take(MOST_RELATED_PACKS) {
        if let Value::Text(other) = other {
            let other = reader.locate(path, other)?;
            reader.open(&other, |reader, bytes, path| {
                add_page(reader, path, &document::parse(bytes)?.root, &mut sheet)
            })?;
        }
    }
    tags::add(reader, path, meta, &mut sheet)?;
    for (name, members) in root.members("animations") {
        let frames =
            frames_named(&sheet, members.items()).map_err(|error| error.at(format_args!("animation {name:?}")))?;
        if !frames.is_empty() {
            sheet.add_clip(Clip { name: name.to_string(), frames, is_ping_pong: false, plays_once: false })?;
        }
    }
    Ok(sheet)
}

/// The index of the frame that each of these values names. Values that are not text are left out.
fn frames_named(sheet: &Sheet, names: &[Value]) -> Result<Vec<usize>> {
    let mut indices = Vec::new();
    for name in names {
        let Value::Text(name) = name else { continue };
        match sheet.frames.iter().position(|frame| frame.name == *name) {
            Some(index) => indices.push(index),
            None => return Err(unknown_name("frame", name, sheet.frames.iter().map(|frame| &frame.name))),
        }
    }
    Ok(indices)
}

fn regions(page: &Node) -> Result<Vec<Region>> {
    let in_frame = |error: Error, name: &str| error.at(format_args!("frame {name:?}"));
    let mut regions = Vec::new();
    // JSON has its frames either in an object, by their names, or in a list.
    if let Some(frames) = page.node("frames") {
        for (name, value) in &frames.fields {
            if let Some(node) = value.as_node() {
                regions.push(json_region(name, node).map_err(|error| in_frame(error, name))?);
            }
        }
    } else {
        for node in page.nodes(&["frames"]) {
            let name = node.text("filename").unwrap_or("");
            regions.push(json_region(name, node).map_err(|error| in_frame(error, name))?);
        }
    }
    for node in page.nodes(&["SubTexture"]) {
        let name = node.text("name").unwrap_or("");
        regions.push(xml_region(name, node).map_err(|error| in_frame(error, name))?);
    }
    Ok(regions)
}

fn add_page(reader: &mut Reader, path: &str, page: &Node, sheet: &mut Sheet) -> Result<()> {
    let regions = regions(page)?;
    let named = page.text("imagePath").or(page.text("image")).or(page.node("meta").and_then(|meta| meta.text("image")));
    let image = page_image(reader, path, named, &regions)?;
    for region in regions {
        let pixels = cut(reader, &image, &region).map_err(|error| error.at(format_args!("frame {:?}", region.name)))?;
        sheet.frames.push(Frame { name: region.name, pixels, seconds: region.seconds });
    }
    Ok(())
}

fn wholes<const N: usize>(node: &Node, names: [&str; N]) -> Result<[u32; N]> {
    let mut values = [0; N];
    for (value, name) in values.iter_mut().zip(names) {
        *value = node.required_whole(name)?;
    }
    Ok(values)
}

fn json_region(name: &str, node: &Node) -> Result<Region> {
    let [x, y, width, height] =
        wholes(node.node("frame").ok_or_else(|| Error::new("\"frame\" is missing"))?, ["x", "y", "w", "h"])?;
    let is_rotated = node.flag("rotated", false)?;
    let area = if is_rotated { [x, y, height, width] } else { [x, y, width, height] };
    let offset = match node.node("spriteSourceSize") {
        Some(place) => place.pair(["x", "y"], 0.0)?,
        None => [0.0; 2],
    };
    let full_size = match node.node("sourceSize") {
        Some(size) => Some(wholes(size, ["w", "h"])?),
        None => None,
    };
    let seconds = node.number("duration")?.map_or(USUAL_SECONDS, |milliseconds| milliseconds / 1000.0);
    Ok(Region { name: name.to_owned(), area, is_rotated, offset, full_size, seconds })
}

fn xml_region(name: &str, node: &Node) -> Result<Region> {
    let area = wholes(node, ["x", "y", "width", "height"])?;
    let is_rotated = node.flag("rotated", false)?;
    let offset = node.pair(["frameX", "frameY"], 0.0)?.map(|shift| -shift);
    let full_width = node.whole("frameWidth")?.unwrap_or(0);
    let full_height = node.whole("frameHeight")?.unwrap_or(0);
    let full_size = if full_width > 0 && full_height > 0 { Some([full_width, full_height]) } else { None };
    Ok(Region { name: name.to_owned(), area, is_rotated, offset, full_size, seconds: USUAL_SECONDS })
}

/// The image that the descriptor names or, if that is missing or too small, the PNG with the descriptor's own name.
fn page_image(reader: &mut Reader, path: &str, named: Option<&str>, regions: &[Region]) -> Result<Pixels> {
    let as_named = match named {
        Some(named) => reader.locate(path, named).and_then(|found| image_holding(reader, &found, regions)),
        None => Err(Error::new("it names no image")),
    };
    let error = match as_named {
        Ok(image) => return Ok(image),
        Err(error) => error,
    };
    let twin = files::resolve(path, &format!("{}.png", files::stem(path)));
    let Ok(image) = image_holding(reader, &twin, regions) else { return Err(error) };
    reader.warn(path, format_args!("using {}.png instead: {error}", files::stem(path)));
    Ok(image)
}

/// Reads an image, and fails unless every region lies inside it.
fn image_holding(reader: &mut Reader, path: &str, regions: &[Region]) -> Result<Pixels> {
    let image = image::read_any(reader, path)?;
    for region in regions {
        let [x, y, width, height] = region.area;
        if x.saturating_add(width) > image.width() || y.saturating_add(height) > image.height() {
            return Err(Error::new(format!(
                "frame {:?} reaches outside {path}, which is {}x{}",
                region.name,
                image.width(),
                image.height()
            )));
        }
    }
    Ok(image)
}

fn cut(reader: &mut Reader, image: &Pixels, region: &Region) -> Result<Pixels> {
    let [left, top, across, down] = region.area;
    let trimmed @ [trimmed_width, trimmed_height] = if region.is_rotated { [down, across] } else { [across, down] };
    let [width, height] = region.full_size.unwrap_or(trimmed);
    let [dx, dy] = region.offset.map(|shift| shift.round() as i64);
    reader.claim_pixels(width, height)?;
    Ok(Pixels::from_fn(width, height, |x, y| {
        let Ok(x) = u32::try_from(i64::from(x) - dx) else { return Color::TRANSPARENT };
        let Ok(y) = u32::try_from(i64::from(y) - dy) else { return Color::TRANSPARENT };
        if x >= trimmed_width || y >= trimmed_height {
            Color::TRANSPARENT
        } else if region.is_rotated {
            image.get(left + across - 1 - y, top + x)
        } else {
            image.get(left + x, top + y)
        }
    }))
}
