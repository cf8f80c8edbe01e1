//! Packs images into an atlas, in TexturePacker's JSON form.

use pixhop_raster::{Color, Pixels};
use serde_json::json;

use crate::{Result, limits};

/// This many pixels lie between frames, for engines whose filters would otherwise bleed.
const PADDING: u32 = 1;
/// The atlas is planned as a square with this many times the area of its frames, since shelves waste some room.
const SLACK: f64 = 1.1;

/// The atlas's image, and a descriptor that calls it `image_name`. Transparent borders are trimmed.
pub fn pack(frames: &[(String, Pixels)], image_name: &str) -> Result<(Pixels, String)> {
    let areas: Vec<[u32; 4]> = frames.iter().map(|(_, pixels)| visible_area(pixels)).collect();
    let total: f64 =
        areas.iter().map(|&[.., width, height]| f64::from(width + PADDING) * f64::from(height + PADDING)).sum();
    let widest = areas.iter().map(|&[_, _, width, _]| width).max().unwrap_or(0);
    let shelf_width = widest.max((total * SLACK).sqrt() as u32);

    // The tallest go first, so that little is wasted above the others on each shelf.
    let mut order: Vec<usize> = (0..frames.len()).collect();
    order.sort_by_key(|&index| {
        let [.., height] = areas[index];
        std::cmp::Reverse(height)
    });
    let mut places = vec![[0; 2]; frames.len()];
    let mut atlas_width = 1;
    let mut atlas_height = 1;
    let mut x = 0;
    let mut y = 0;
    for index in order {
        let [.., width, height] = areas[index];
        if x + width > shelf_width {
            x = 0;
            y = atlas_height + PADDING;
        }
        places[index] = [x, y];
        atlas_width = atlas_width.max(x + width);
        atlas_height = atlas_height.max(y + height);
        x += width + PADDING;
        limits::check_image_size(atlas_width, atlas_height)?;
    }

    let mut image = Pixels::new(atlas_width, atlas_height, Color::TRANSPARENT);
    let mut described = serde_json::Map::new();
    for (index, (name, pixels)) in frames.iter().enumerate() {
        let [left, top, w, h] = areas[index];
        let [x, y] = places[index];
        image.paste(&pixels.cut(left, top, w, h), x, y);
        let frame = json!({
            "frame": { "x": x, "y": y, "w": w, "h": h },
            "rotated": false,
            "trimmed": (w, h) != (pixels.width(), pixels.height()),
            "spriteSourceSize": { "x": left, "y": top, "w": w, "h": h },
            "sourceSize": { "w": pixels.width(), "h": pixels.height() },
        });
        described.insert(name.clone(), frame);
    }
    let meta = json!({
        "app": "pixhop",
        "image": image_name,
        "format": "RGBA8888",
        "size": { "w": atlas_width, "h": atlas_height },
        "scale": "1",
    });
    Ok((image, format!("{:#}\n", json!({ "frames": described, "meta": meta }))))
}

/// The x, y, width and height of what is not transparent. An image with nothing in it keeps one pixel.
fn visible_area(pixels: &Pixels) -> [u32; 4] {
    let mut edges: Option<[u32; 4]> = None;
    for y in 0..pixels.height() {
        for x in 0..pixels.width() {
            if pixels.get(x, y).a > 0 {
                let [left, top, right, _] = edges.unwrap_or([x, y, x, y]);
                edges = Some([left.min(x), top, right.max(x), y]);
            }
        }
    }
    let [left, top, right, bottom] = edges.unwrap_or_default();
    [left, top, right - left + 1, bottom - top + 1]
}
