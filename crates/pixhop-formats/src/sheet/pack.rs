//! Packs images into an atlas, in TexturePacker's JSON form.

use pixhop_raster::{Color, Pixels};
use serde_json::json;

use crate::{Result, limits};

/// Between frames, for engines whose filters would otherwise bleed.
const PADDING: u32 = 1;

/// The atlas's image, and a descriptor that calls it `image_name`. Transparent borders are trimmed.
pub fn pack(frames: &[(String, Pixels)], image_name: &str) -> Result<(Pixels, String)> {
    let areas: Vec<[u32; 4]> = frames.iter().map(|(_, pixels)| visible_area(pixels)).collect();
    let total: f64 =
        areas.iter().map(|&[.., width, height]| f64::from(width + PADDING) * f64::from(height + PADDING)).sum();
    let shelf_width = areas.iter().map(|area| area[2]).fold((total * 1.1).sqrt() as u32, u32::max);

    // Tallest first, so that little is wasted above the others on each shelf.
    let mut order: Vec<usize> = (0..frames.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(areas[index][3]));
    let (mut places, [mut x, mut y], mut size) = (vec![[0; 2]; frames.len()], [0, 0], [1, 1]);
    for index in order {
        let [.., width, height] = areas[index];
        if x + width > shelf_width {
            (x, y) = (0, size[1] + PADDING);
        }
        places[index] = [x, y];
        size = [size[0].max(x + width), size[1].max(y + height)];
        x += width + PADDING;
        limits::check_image_size(size[0], size[1])?;
    }

    let (mut image, mut described) = (Pixels::new(size[0], size[1], Color::TRANSPARENT), serde_json::Map::new());
    for (((name, pixels), [left, top, w, h]), [x, y]) in frames.iter().zip(areas).zip(places) {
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
    let meta = json!({ "app": "pixhop", "image": image_name, "format": "RGBA8888", "size": { "w": size[0], "h": size[1] }, "scale": "1" });
    Ok((image, format!("{:#}\n", json!({ "frames": described, "meta": meta }))))
}

/// x, y, width and height; one pixel for an image with nothing in it.
fn visible_area(pixels: &Pixels) -> [u32; 4] {
    let all = (0..pixels.height()).flat_map(|y| (0..pixels.width()).map(move |x| [x, y, x, y]));
    let visible = all.filter(|&[x, y, ..]| pixels.get(x, y).a > 0);
    let [left, top, right, bottom] =
        visible.reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]]).unwrap_or_default();
    [left, top, right - left + 1, bottom - top + 1]
}
