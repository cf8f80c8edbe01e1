//! Colours as people write them: 8 bits a channel, with straight alpha.

use crate::pixel::{ALPHA_SHIFT, OPAQUE, multiply};

/// Red, green, blue and opacity, each from 0 to 255.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is invisible and 255 is solid.
    pub a: u8,
}

impl Color {
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// `#000000`.
    pub const BLACK: Self = Self::hex(0x000000);
    /// `#808080`.
    pub const GRAY: Self = Self::hex(0x808080);
    /// `#ffffff`.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// `#ff0000`.
    pub const RED: Self = Self::hex(0xff0000);
    /// `#00ff00`.
    pub const GREEN: Self = Self::hex(0x00ff00);
    /// `#0000ff`.
    pub const BLUE: Self = Self::hex(0x0000ff);
    /// `#ffff00`.
    pub const YELLOW: Self = Self::hex(0xffff00);
    /// `#00ffff`.
    pub const CYAN: Self = Self::hex(0x00ffff);
    /// `#ff00ff`.
    pub const MAGENTA: Self = Self::hex(0xff00ff);
    /// `#ff9a2e`.
    pub const ORANGE: Self = Self::hex(0xff9a2e);
    /// `#9650d2`.
    pub const PURPLE: Self = Self::hex(0x9650d2);
    /// `#ff8fb8`.
    pub const PINK: Self = Self::hex(0xff8fb8);
    /// `#96573a`.
    pub const BROWN: Self = Self::hex(0x96573a);
    /// `#8ed2f0`.
    pub const SKY: Self = Self::hex(0x8ed2f0);

    /// A solid colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with an opacity.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// A solid colour written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// The same colour with its opacity multiplied by `opacity`, from 0 to 1.
    #[doc(alias = "with_alpha")]
    #[inline]
    pub const fn faded(self, opacity: f64) -> Self {
        Self { a: (self.a as f64 * opacity + 0.5) as u8, ..self }
    }

    /// Each channel multiplied by the same channel of `tint`.
    pub fn tinted(self, tint: Self) -> Self {
        let channel = |a: u8, b: u8| multiply(a.into(), b.into()) as u8;
        Self::rgba(channel(self.r, tint.r), channel(self.g, tint.g), channel(self.b, tint.b), channel(self.a, tint.a))
    }

    /// The colour that is `share` of the way to `other`, from 0 to 1.
    pub fn lerp(self, other: Self, share: f64) -> Self {
        let channel = |a: u8, b: u8| (f64::from(a) + (f64::from(b) - f64::from(a)) * share + 0.5) as u8;
        Self::rgba(
            channel(self.r, other.r),
            channel(self.g, other.g),
            channel(self.b, other.b),
            channel(self.a, other.a),
        )
    }

    #[inline]
    pub(crate) fn premultiplied(self) -> u32 {
        let alpha = u32::from(self.a);
        let scaled = |channel: u8| if alpha == OPAQUE { channel.into() } else { multiply(channel.into(), alpha) };
        alpha << ALPHA_SHIFT | scaled(self.r) << 16 | scaled(self.g) << 8 | scaled(self.b)
    }

    pub(crate) fn from_premultiplied(pixel: u32) -> Self {
        let [a, r, g, b] = pixel.to_be_bytes();
        let alpha = u32::from(a);
        let straight = |channel: u8| match alpha {
            0 | OPAQUE => channel,
            _ => ((u32::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8,
        };
        Self::rgba(straight(r), straight(g), straight(b), a)
    }
}
