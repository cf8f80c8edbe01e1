//! Aseprite's layer modes, which are those of the W3C's compositing standard and three more.

use pixhop_raster::Color;

// These are the codes that a file has for the modes.
pub(super) const NORMAL: u16 = 0;
const MULTIPLY: u16 = 1;
const SCREEN: u16 = 2;
const OVERLAY: u16 = 3;
const DARKEN: u16 = 4;
const LIGHTEN: u16 = 5;
const COLOR_DODGE: u16 = 6;
const COLOR_BURN: u16 = 7;
const HARD_LIGHT: u16 = 8;
const SOFT_LIGHT: u16 = 9;
const DIFFERENCE: u16 = 10;
const EXCLUSION: u16 = 11;
const HUE: u16 = 12;
const SATURATION: u16 = 13;
const COLOR: u16 = 14;
const LUMINOSITY: u16 = 15;
const ADDITION: u16 = 16;
const SUBTRACT: u16 = 17;
const DIVIDE: u16 = 18;
pub(super) const LAST_MODE: u16 = DIVIDE;

type Rgb = [f32; 3];

pub(super) fn blend(mode: u16, back: Color, front: Color, opacity: f32) -> Color {
    if mode == NORMAL && front.a == u8::MAX && opacity == 1.0 {
        return front;
    }
    let unit = |color: Color| [color.r, color.g, color.b].map(|channel| f32::from(channel) / 255.0);
    let back_alpha = f32::from(back.a) / 255.0;
    let front_alpha = f32::from(front.a) / 255.0 * opacity;
    let back = unit(back);
    let front = unit(front);
    let alpha = front_alpha + back_alpha * (1.0 - front_alpha);
    // The mode counts for as much as there is something behind to mix with.
    let share_mixed = 1.0 - (1.0 - back_alpha) * (1.0 - back_alpha * front_alpha);
    let mixed = mix(mode, back, front);
    let [r, g, b] = [0, 1, 2].map(|channel| {
        let source = front[channel] + (mixed[channel].clamp(0.0, 1.0) - front[channel]) * share_mixed;
        ((back[channel] + (source - back[channel]) * front_alpha / alpha) * 255.0 + 0.5) as u8
    });
    Color::rgba(r, g, b, (alpha * 255.0 + 0.5) as u8)
}

fn mix(mode: u16, back: Rgb, front: Rgb) -> Rgb {
    match mode {
        HUE => with_luminosity(with_saturation(front, saturation(back)), luminosity(back)),
        SATURATION => with_luminosity(with_saturation(back, saturation(front)), luminosity(back)),
        COLOR => with_luminosity(front, luminosity(back)),
        LUMINOSITY => with_luminosity(back, luminosity(front)),
        _ => [0, 1, 2].map(|channel| mix_channel(mode, back[channel], front[channel])),
    }
}

/// The formulas and their letters are the standard's: `b` is the backdrop, and `s` is the source in front of it.
fn mix_channel(mode: u16, b: f32, s: f32) -> f32 {
    let hard_light = |b: f32, s: f32| if s < 0.5 { 2.0 * b * s } else { 1.0 - 2.0 * (1.0 - b) * (1.0 - s) };
    let ratio = |part: f32, whole: f32| if part == 0.0 { 0.0 } else { (part / whole).min(1.0) };
    match mode {
        MULTIPLY => b * s,
        SCREEN => b + s - b * s,
        OVERLAY => hard_light(s, b),
        DARKEN => b.min(s),
        LIGHTEN => b.max(s),
        COLOR_DODGE => ratio(b, 1.0 - s),
        COLOR_BURN => 1.0 - ratio(1.0 - b, s),
        HARD_LIGHT => hard_light(b, s),
        SOFT_LIGHT if s <= 0.5 => b - (1.0 - 2.0 * s) * b * (1.0 - b),
        SOFT_LIGHT => b + (2.0 * s - 1.0) * (if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() } - b),
        DIFFERENCE => (b - s).abs(),
        EXCLUSION => b + s - 2.0 * b * s,
        ADDITION => b + s,
        SUBTRACT => b - s,
        DIVIDE => ratio(b, s),
        _ => s,
    }
}

/// The lowest and the highest channel.
fn extremes([r, g, b]: Rgb) -> (f32, f32) {
    (r.min(g).min(b), r.max(g).max(b))
}

/// The weights are the standard's, and say how bright each channel looks.
fn luminosity([r, g, b]: Rgb) -> f32 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn saturation(color: Rgb) -> f32 {
    let (low, high) = extremes(color);
    high - low
}

fn with_saturation(color: Rgb, wanted: f32) -> Rgb {
    let (low, _) = extremes(color);
    color.map(|channel| (channel - low) * wanted / saturation(color).max(f32::EPSILON))
}

fn with_luminosity(color: Rgb, wanted: f32) -> Rgb {
    let shifted = color.map(|channel| channel + wanted - luminosity(color));
    let squeeze = match extremes(shifted) {
        (low, _) if low < 0.0 => wanted / (wanted - low),
        (_, high) if high > 1.0 => (1.0 - wanted) / (high - wanted),
        _ => 1.0,
    };
    shifted.map(|channel| wanted + (channel - wanted) * squeeze)
}
