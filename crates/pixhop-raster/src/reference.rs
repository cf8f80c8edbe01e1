//! The plain renderer: every command, every pixel, one at a time. It defines what the fast one must produce.

use crate::list::{Command, Source};
use crate::mapping::{FRACTION_BITS, Mapping, WEIGHT_SHIFT};
use crate::pixel::{WHITE, blend, lerp, tint};
use crate::texture::Texture;
use crate::{DrawList, Filter, Frame, Textures};

/// Draws the whole list on a transparent frame.
pub fn render(list: &DrawList, textures: &Textures) -> Frame {
    let [width, height] = list.size();
    let mut frame = Frame::new(width, height);
    let stride = frame.stride();
    let pixels = frame.rows_mut();
    for command in &list.commands {
        for y in command.bounds.top.into()..command.bounds.bottom.into() {
            list.spans(command, y, &mut Vec::new(), |from, to| {
                for x in from..to {
                    let source = tint(source_at(list, textures, command, x, y), command.style.tint);
                    let pixel = &mut pixels[y as usize * stride + x as usize];
                    *pixel = blend(command.style.blend, source, *pixel);
                }
            });
        }
    }
    frame
}

fn source_at(list: &DrawList, textures: &Textures, command: &Command, x: i32, y: i32) -> u32 {
    match command.source {
        Source::Fill | Source::Ring(_) | Source::Polygon { .. } => WHITE,
        Source::Blit { texture, orientation, x: left, y: top, .. } => {
            let texture = textures.upright(texture);
            let x = (x - i32::from(left)) as usize;
            let y = (y - i32::from(top)) as usize;
            let [x, y] = orientation.source([texture.width, texture.height], x, y);
            texture.texel(x, y)
        }
        Source::Mapped { texture, mapping } => {
            sample(textures.upright(texture), &list.mappings[mapping as usize], x, y)
        }
    }
}

/// What a scaled or turned texture has at a pixel of the frame.
#[inline]
pub(crate) fn sample(texture: &Texture, mapping: &Mapping, x: i32, y: i32) -> u32 {
    let u = mapping.u.at(x, y);
    let v = mapping.v.at(x, y);
    let inside = |texel: i32, side: usize| texel.clamp(0, side as i32 - 1) as usize;
    let texel = |dx, dy| {
        texture
            .texel(inside((u >> FRACTION_BITS) + dx, texture.width), inside((v >> FRACTION_BITS) + dy, texture.height))
    };
    let weight = |coordinate: i32| (coordinate >> WEIGHT_SHIFT & 255) as u32;
    let row = |dy| lerp(texel(0, dy), texel(1, dy), weight(u));
    match mapping.filter {
        Filter::Nearest => texel(0, 0),
        Filter::Bilinear => lerp(row(0), row(1), weight(v)),
    }
}
