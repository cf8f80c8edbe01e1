//! Aseprite's layer modes, which are those of the W3C's compositing standard and three more.

use pixhop_raster::Color;

pub(super) const LAST_MODE: u16 = 18;

type Rgb = [f32; 3];

pub(super) fn blend(mode: u16, back: Color, front: Color, opacity: f32) -> Color {
    if mode == 0 && front.a == 255 && opacity == 1.0 {
        return front;
    }
    let unit = |color: Color| [color.r, color.g, color.b].map(|channel| f32::from(channel) / 255.0);
    let (back_alpha, front_alpha) = (f32::from(back.a) / 255.0, f32::from(front.a) / 255.0 * opacity);
    let (back, front) = (unit(back), unit(front));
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
        12 => with_luminosity(with_saturation(front, saturation(back)), luminosity(back)),
        13 => with_luminosity(with_saturation(back, saturation(front)), luminosity(back)),
        14 => with_luminosity(front, luminosity(back)),
        15 => with_luminosity(back, luminosity(front)),
        _ => [0, 1, 2].map(|channel| mix_channel(mode, back[channel], front[channel])),
    }
}

fn mix_channel(mode: u16, b: f32, s: f32) -> f32 {
    let hard_light = |b: f32, s: f32| if s < 0.5 { 2.0 * b * s } else { 1.0 - 2.0 * (1.0 - b) * (1.0 - s) };
    let ratio = |part: f32, whole: f32| if part == 0.0 { 0.0 } else { (part / whole).min(1.0) };
    match mode {
        1 => b * s,
        2 => b + s - b * s,
        3 => hard_light(s, b),
        4 => b.min(s),
        5 => b.max(s),
        6 => ratio(b, 1.0 - s),
        7 => 1.0 - ratio(1.0 - b, s),
        8 => hard_light(b, s),
        9 if s <= 0.5 => b - (1.0 - 2.0 * s) * b * (1.0 - b),
        9 => b + (2.0 * s - 1.0) * (if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() } - b),
        10 => (b - s).abs(),
        11 => b + s - 2.0 * b * s,
        16 => b + s,
        17 => b - s,
        18 => ratio(b, s),
        _ => s,
    }
}

fn extremes([r, g, b]: Rgb) -> (f32, f32) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn luminosity([r, g, b]: Rgb) -> f32 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn saturation(color: Rgb) -> f32 {
    extremes(color).1 - extremes(color).0
}

fn with_saturation(color: Rgb, wanted: f32) -> Rgb {
    color.map(|channel| (channel - extremes(color).0) * wanted / saturation(color).max(f32::EPSILON))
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
