//! Descriptors of frames within images: Starling and Kenney XML, and TexturePacker's and Aseprite's JSON.

use pixhop_raster::{Color, Pixels};

use super::{Clip, Frame, Sheet, Slice, UNKNOWN, USUAL_SECONDS};
use crate::document::{self, Node, Value};
use crate::{Error, Reader, Result, files, image, unknown_name};

/// Where a frame is on its page.
struct Region {
    name: String,
    /// x, y, width and height, as it lies there.
    area: [u32; 4],
    /// Whether it lies turned a quarter clockwise.
    is_rotated: bool,
    /// Where it goes in the untrimmed frame, and that frame's size.
    offset: [f64; 2],
    full_size: Option<[u32; 2]>,
    seconds: f64,
}

pub(super) fn read(reader: &mut Reader, path: &str, root: &Node) -> Result<Sheet> {
    if ["SubTexture", "frames", "textures", "imagePath"].iter().all(|name| root.get(name).is_none()) {
        return Err(Error::new(UNKNOWN));
    }
    let mut sheet = Sheet::default();
    let meta = root.node("meta").unwrap_or(root);
    for page in root.nodes(&["textures"]).chain(root.get("textures").is_none().then_some(root)) {
        add_page(reader, path, page, &mut sheet)?;
    }
    for other in meta.get("related_multi_packs").map_or(&[][..], Value::items).iter().take(100) {
        if let Value::Text(other) = other {
            let other = reader.locate(path, other)?;
            reader
                .open(&other, |reader, bytes, path| add_page(reader, path, &document::parse(bytes)?.1, &mut sheet))?;
        }
    }
    for tag in meta.nodes(&["frameTags"]) {
        let (directions, word) = (["forward", "reverse", "pingpong", "pingpong_reverse"], tag.word("direction"));
        let direction = directions.iter().position(|known| *known == word).or(word.is_empty().then_some(0));
        let direction = direction.ok_or_else(|| unknown_name("direction", &word, directions))? as u32;
        let (range, repeats) =
            ([tag.required_whole("from")?, tag.required_whole("to")?], tag.whole("repeat")?.unwrap_or(0));
        sheet.add_clip(Clip::from_tag(
            tag.text("name").unwrap_or(""),
            range,
            direction,
            repeats,
            sheet.frames.len(),
        )?)?;
    }
    for (name, members) in root.node("animations").map_or(&[][..], |animations| &animations.fields) {
        let names = || sheet.frames.iter().map(|frame| &frame.name);
        let find = |member: &String| {
            names().position(|name| name == member).ok_or_else(|| unknown_name("frame", member, names()))
        };
        let members = members
            .items()
            .iter()
            .filter_map(|member| if let Value::Text(member) = member { Some(find(member)) } else { None });
        let frames =
            members.collect::<Result<Vec<_>>>().map_err(|error| error.at(format_args!("animation {name:?}")))?;
        if !frames.is_empty() {
            sheet.add_clip(Clip { name: name.to_string(), frames, is_ping_pong: false, plays_once: false })?;
        }
    }
    for slice in meta.nodes(&["slices"]) {
        if let Some(bounds) = slice.nodes(&["keys"]).find_map(|key| key.node("bounds")) {
            let ([x, y], [width, height]) = (bounds.pair(["x", "y"], 0.0)?, bounds.pair(["w", "h"], 0.0)?);
            sheet.slices.push(Slice { name: slice.text("name").unwrap_or("").to_owned(), rect: [x, y, width, height] });
        }
    }
    Ok(sheet)
}

fn add_page(reader: &mut Reader, path: &str, page: &Node, sheet: &mut Sheet) -> Result<()> {
    let keyed = page
        .node("frames")
        .into_iter()
        .flat_map(|frames| &frames.fields)
        .filter_map(|(name, frame)| Some((&**name, frame.as_node()?)));
    let listed = page
        .nodes(&["frames"])
        .filter(|_| page.node("frames").is_none())
        .map(|frame| (frame.text("filename").unwrap_or(""), frame));
    let in_frame =
        |name: &str, region: Result<Region>| region.map_err(|error| error.at(format_args!("frame {name:?}")));
    let from_json = keyed.chain(listed).map(|(name, node)| in_frame(name, json_region(name, node)));
    let from_xml = page.nodes(&["SubTexture"]).map(|node| in_frame(node.text("name").unwrap_or(""), xml_region(node)));
    let regions: Vec<Region> = from_json.chain(from_xml).collect::<Result<_>>()?;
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
    Ok(Region {
        name: name.to_owned(),
        area: if is_rotated { [x, y, height, width] } else { [x, y, width, height] },
        is_rotated,
        offset: node.node("spriteSourceSize").map_or(Ok([0.0; 2]), |place| place.pair(["x", "y"], 0.0))?,
        full_size: node.node("sourceSize").map(|size| wholes(size, ["w", "h"])).transpose()?,
        seconds: node.number("duration")?.map_or(USUAL_SECONDS, |milliseconds| milliseconds / 1000.0),
    })
}

fn xml_region(node: &Node) -> Result<Region> {
    Ok(Region {
        name: node.text("name").unwrap_or("").to_owned(),
        area: wholes(node, ["x", "y", "width", "height"])?,
        is_rotated: node.flag("rotated", false)?,
        offset: node.pair(["frameX", "frameY"], 0.0)?.map(|shift| -shift),
        full_size: node
            .whole("frameWidth")?
            .zip(node.whole("frameHeight")?)
            .map(<[u32; 2]>::from)
            .filter(|size| !size.contains(&0)),
        seconds: USUAL_SECONDS,
    })
}

/// The image that the descriptor names or, if that is missing or too small, the PNG with the descriptor's own name.
fn page_image(reader: &mut Reader, path: &str, named: Option<&str>, regions: &[Region]) -> Result<Pixels> {
    let load = |reader: &mut Reader, path: &str| {
        let image = image::read_any(reader, path)?;
        let is_outside = |Region { area: [x, y, w, h], .. }: &&Region| {
            x.saturating_add(*w) > image.width() || y.saturating_add(*h) > image.height()
        };
        match regions.iter().find(is_outside) {
            Some(region) => Err(Error::new(format!(
                "frame {:?} reaches outside {path}, which is {}x{}",
                region.name,
                image.width(),
                image.height()
            ))),
            None => Ok(image),
        }
    };
    let as_named = named.ok_or_else(|| Error::new("it names no image")).and_then(|named| reader.locate(path, named));
    let error = match as_named.and_then(|named| load(reader, &named)) {
        Ok(image) => return Ok(image),
        Err(error) => error,
    };
    let twin = files::resolve(path, &format!("{}.png", files::stem(path)));
    let image = load(reader, &twin).map_err(|_| error.clone())?;
    reader.warn(path, format_args!("using {}.png instead: {error}", files::stem(path)));
    Ok(image)
}

fn cut(reader: &mut Reader, image: &Pixels, region: &Region) -> Result<Pixels> {
    let [left, top, across, down] = region.area;
    let trimmed = if region.is_rotated { [down, across] } else { [across, down] };
    let ([width, height], [dx, dy]) =
        (region.full_size.unwrap_or(trimmed), region.offset.map(|shift| shift.round() as i64));
    reader.claim_pixels(width, height)?;
    Ok(Pixels::from_fn(width, height, |x, y| {
        match (u32::try_from(i64::from(x) - dx), u32::try_from(i64::from(y) - dy)) {
            (Ok(x), Ok(y)) if x < trimmed[0] && y < trimmed[1] && region.is_rotated => {
                image.get(left + across - 1 - y, top + x)
            }
            (Ok(x), Ok(y)) if x < trimmed[0] && y < trimmed[1] => image.get(left + x, top + y),
            _ => Color::TRANSPARENT,
        }
    }))
}
