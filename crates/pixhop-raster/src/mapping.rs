//! Scaled and rotated images: which frame pixels they cover, and which texel lands on each.

use crate::bounds::{edges_around, first_pixel_from};
use crate::{Bounds, Orientation};

/// A texture coordinate has this many bits of fraction.
pub(crate) const FRACTION_BITS: u32 = 16;
/// Shifting a coordinate right by this many bits leaves the top byte of its fraction lowest, as a weight for mixing.
pub(crate) const WEIGHT_SHIFT: u32 = FRACTION_BITS - u8::BITS;
const ONE_TEXEL: f64 = (1 << FRACTION_BITS) as f64;
/// This share of a texel keeps a pixel centre that lies on a texel's edge from flickering between two texels.
const NUDGE: f64 = 1.0 / 256.0;
/// A strip that is this many pixels wide has sides that are as good as level.
const WIDEST_STRIP: f64 = 1e12;

/// How a scaled or rotated image is sampled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// Sharp, square pixels.
    #[default]
    Nearest,
    /// Smooth: each pixel mixes the four texels around it.
    Bilinear,
}

/// The parallelogram that an image fills, in frame pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// Where the image's top left corner goes.
    pub corner: [f64; 2],
    /// From there to its top right corner.
    pub across: [f64; 2],
    /// From there to its bottom left corner.
    pub down: [f64; 2],
}

impl Quad {
    /// The rectangle between these left, top, right and bottom edges.
    pub fn upright([left, top, right, bottom]: [f64; 4]) -> Self {
        Self { corner: [left, top], across: [right - left, 0.0], down: [0.0, bottom - top] }
    }

    /// The same area, with the image laid in it another way.
    pub fn oriented(mut self, orientation: Orientation) -> Self {
        let [flip_x, flip_y, _] = orientation.flips();
        for (flip, side) in [(flip_x, &mut self.across), (flip_y, &mut self.down)] {
            if flip {
                self.corner = [self.corner[0] + side[0], self.corner[1] + side[1]];
                *side = side.map(|length| -length);
            }
        }
        [self.across, self.down] = orientation.size([self.across, self.down]);
        self
    }

    pub(crate) fn edges(&self) -> Option<[f64; 4]> {
        let point = |a: f64, d: f64| [0, 1].map(|axis| self.corner[axis] + a * self.across[axis] + d * self.down[axis]);
        edges_around(&[point(0.0, 0.0), point(1.0, 0.0), point(0.0, 1.0), point(1.0, 1.0)])
    }
}

/// One texture coordinate as a function of the frame pixel, in 65,536ths of a texel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Coordinate {
    at_origin: i32,
    pub per_x: i32,
    pub per_y: i32,
}

impl Coordinate {
    /// Overflow cancels out wherever the true value lies inside the texture.
    #[inline(always)]
    pub fn at(self, x: i32, y: i32) -> i32 {
        self.at_origin.wrapping_add(self.per_x.wrapping_mul(x)).wrapping_add(self.per_y.wrapping_mul(y))
    }
}

/// The strip between two opposite sides of a quad: on row `y` it starts at `left + slope * y`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Strip {
    pub left: f64,
    pub slope: f64,
    pub width: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mapping {
    pub u: Coordinate,
    pub v: Coordinate,
    pub filter: Filter,
    /// `None` where the sides are level, and so are the command's bounds.
    pub strips: [Option<Strip>; 2],
}

impl Mapping {
    /// `None` if the quad has no area.
    pub fn new(quad: &Quad, [width, height]: [u32; 2], bounds: Bounds, filter: Filter) -> Option<Self> {
        let Quad { corner, across, down } = *quad;
        let area = across[0] * down[1] - across[1] * down[0];
        if !area.is_normal() || width == 0 || height == 0 {
            return None;
        }
        // How much of the image's width, and of its height, one pixel in x and in y is.
        let shares = [[down[1] / area, -down[0] / area], [-across[1] / area, across[0] / area]];
        let x = i32::from(bounds.left);
        let y = i32::from(bounds.top);
        let shift = match filter {
            Filter::Nearest => NUDGE,
            Filter::Bilinear => -0.5,
        };
        let coordinate = |[per_x, per_y]: [f64; 2], texels: u32| {
            let fixed = |value: f64| (value * ONE_TEXEL).round() as i64 as i32;
            let texels = f64::from(texels);
            let share = (f64::from(x) + 0.5 - corner[0]) * per_x + (f64::from(y) + 0.5 - corner[1]) * per_y;
            let local = Coordinate {
                at_origin: fixed(share * texels + shift),
                per_x: fixed(per_x * texels),
                per_y: fixed(per_y * texels),
            };
            Coordinate { at_origin: local.at(-x, -y), ..local }
        };
        let strips = shares.map(|[per_x, per_y]| {
            let slope = -per_y / per_x;
            let width = 1.0 / per_x;
            let left = corner[0] + (0.5 - corner[1]) * slope + width.min(0.0);
            if width.abs() < WIDEST_STRIP { Some(Strip { left, slope, width: width.abs() }) } else { None }
        });
        Some(Self { u: coordinate(shares[0], width), v: coordinate(shares[1], height), filter, strips })
    }

    /// Whether an upright mapping that starts at 0, 0 picks the same texels as one that starts further in. Its steps
    /// are rounded, so that is so only if no pixel is nearer to a texel's edge than their error adds up to.
    pub fn is_same_from_any_corner(&self, texels: [u32; 2], pixels: [usize; 2]) -> bool {
        const ERROR_OF_TWO_STARTS: f64 = 2.0;
        for ((coordinate, texels), pixels) in [self.u, self.v].into_iter().zip(texels).zip(pixels) {
            // One of the two is 0.
            let step = coordinate.per_x.wrapping_add(coordinate.per_y);
            let error = (f64::from(step).abs() - f64::from(texels) * ONE_TEXEL / pixels as f64).abs();
            for pixel in 0..pixels as i32 {
                let fraction = f64::from(coordinate.at(pixel, pixel) as u16);
                if fraction.min(ONE_TEXEL - fraction) <= error * f64::from(pixel) + ERROR_OF_TWO_STARTS {
                    return false;
                }
            }
        }
        self.filter == Filter::Nearest
    }

    /// Whether it is smooth, upright and unflipped, and so much larger that four pixels in a row lie among four texels.
    #[inline(always)]
    pub fn is_smooth_enlargement(&self) -> bool {
        let steps = 1..=(2 << FRACTION_BITS) / 3;
        let is_upright = self.u.per_y == 0 && self.v.per_x == 0;
        self.filter == Filter::Bilinear && is_upright && steps.contains(&self.u.per_x) && steps.contains(&self.v.per_y)
    }

    /// The pixels covered on row `y`, from the first to just past the last.
    #[inline(always)]
    pub fn span(&self, bounds: Bounds, y: i32) -> (i32, i32) {
        let mut from = i32::from(bounds.left);
        let mut to = i32::from(bounds.right);
        for strip in self.strips.iter().flatten() {
            let left = strip.left + strip.slope * f64::from(y);
            from = first_pixel_from(left, from, to);
            to = first_pixel_from(left + strip.width, from, to);
        }
        (from, to)
    }
}
