//! Arithmetic on one premultiplied `0xAARRGGBB` pixel. `cpu/group.rs` does exactly the same to eight at once.

/// Shifting a pixel right by this many bits leaves its alpha.
pub(crate) const ALPHA_SHIFT: u32 = 24;
/// The alpha of a pixel that hides what is behind it.
pub(crate) const OPAQUE: u32 = 255;
/// Opaque white. As a tint it changes nothing.
pub(crate) const WHITE: u32 = u32::MAX;
/// A pixel with no opacity. As a tint it hides everything that is drawn with it.
pub(crate) const INVISIBLE: u32 = 0;

/// How what is drawn combines with what is already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// Covers it, as far as it is opaque.
    #[default]
    Normal,
    /// Brightens it: fire, glows, sparks.
    Add,
    /// Darkens it: shadows, night, stained glass.
    Multiply,
}

/// `a * b / 255`, rounded to the nearest.
#[inline]
pub(crate) fn multiply(a: u32, b: u32) -> u32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// `channel * clear / 255` to within rounding, in the form that processors have one instruction for.
fn fade(channel: u32, clear: u32) -> u32 {
    (channel * (clear * 257 / 2) + (1 << 14)) >> 15
}

fn per_channel(a: u32, b: u32, combine: impl Fn(u32, u32) -> u32) -> u32 {
    [0, 8, 16, 24].iter().fold(0, |pixel, shift| pixel | combine(a >> shift & 255, b >> shift & 255).min(255) << shift)
}

pub(crate) fn tint(pixel: u32, tint: u32) -> u32 {
    per_channel(pixel, tint, multiply)
}

pub(crate) fn blend(mode: Blend, source: u32, target: u32) -> u32 {
    let source_clear = OPAQUE - (source >> ALPHA_SHIFT);
    let target_clear = OPAQUE - (target >> ALPHA_SHIFT);
    per_channel(source, target, |s, t| match mode {
        Blend::Normal => s + fade(t, source_clear),
        Blend::Add => s + t,
        Blend::Multiply => multiply(s, t) + fade(s, target_clear) + fade(t, source_clear),
    })
}

/// The pixel `weight` 256ths of the way from `a` to `b`.
#[inline(always)]
pub(crate) fn lerp(a: u32, b: u32, weight: u32) -> u32 {
    const EVEN: u32 = 0x00ff_00ff;
    let mix = |a: u32, b: u32| (a & EVEN) * (256 - weight) + (b & EVEN) * weight;
    (mix(a, b) >> 8 & EVEN) | (mix(a >> 8, b >> 8) & !EVEN)
}
