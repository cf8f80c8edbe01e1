//! The arithmetic of `pixel.rs` on eight pixels at once, with the same results.
//!
//! Everything here must be inlined into the caller, which is compiled once for each set of instructions.

use fearless_simd::{prelude::*, u8x32, u16x16, u32x8, u32x16};

use crate::pixel::{ALPHA_SHIFT, OPAQUE, WHITE};
use crate::{Blend, Style};

pub(super) type Group<S> = u32x8<S>;
/// Two groups side by side.
pub(super) type Pair<S> = u32x16<S>;

/// Blue and red, then green and alpha, each widened to 16 bits.
#[inline(always)]
fn split<S: Simd>(group: Group<S>) -> (u16x16<S>, u16x16<S>) {
    let pairs: u16x16<S> = group.bitcast();
    (pairs & 255, pairs >> 8)
}

/// Joins what [`split`] parted, keeping the upper 8 bits of each channel.
#[inline(always)]
fn join_upper<S: Simd>(even: u16x16<S>, odd: u16x16<S>) -> Group<S> {
    ((even >> 8) | (odd & 0xff00)).bitcast()
}

/// A number below 65,536 for each pixel, repeated for both channels of a [`split`] half.
#[inline(always)]
fn for_both_channels<S: Simd>(values: u32x8<S>) -> u16x16<S> {
    (values | (values << 16)).bitcast()
}

#[inline(always)]
fn add<S: Simd>(a: Group<S>, b: Group<S>) -> Group<S> {
    a.bitcast::<u8x32<S>>().saturating_add(b.bitcast::<u8x32<S>>()).bitcast()
}

/// What is left of `group` when seen through `cover`.
#[inline(always)]
fn behind<S: Simd>(group: Group<S>, cover: Group<S>) -> Group<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = group.token().level().as_avx2() {
        return Group::from_slice(group.token(), &behind_avx2(avx2, group.to_array(), cover.to_array()));
    }
    let (even, odd) = split(group);
    let clear = for_both_channels(!cover >> ALPHA_SHIFT);
    let half = clear >> 1;
    join_upper(even * clear + ((even * half) >> 7) + 128, odd * clear + ((odd * half) >> 7) + 128)
}

// The hottest code of the engine. The rounding multiply that halves its length has no portable spelling.
#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn behind_avx2(avx2: Avx2, group: [u32; 8], cover: [u32; 8]) -> [u32; 8] {
        use std::arch::x86_64::_mm256_mulhrs_epi16;

        let alpha_in_every_byte: [u8; 32] = std::array::from_fn(|byte| (byte as u8 % 16) | 3);
        let clear: u16x16<_> =
            (!Group::from_slice(avx2, &cover).swizzle_dyn_within_blocks(alpha_in_every_byte)).bitcast();
        let fade =
            |half: u16x16<_>| -> u16x16<_> { _mm256_mulhrs_epi16(half.into(), (clear >> 1).into()).simd_into(avx2) };
        let (even, odd) = split(Group::from_slice(avx2, &group));
        (fade(even) | (fade(odd) << 8)).bitcast::<Group<_>>().to_array()
    }
);

#[inline(always)]
pub(super) fn tint<S: Simd>(group: Group<S>, tint: Group<S>) -> Group<S> {
    tint_by_halves(group, split(tint))
}

#[inline(always)]
fn tint_by_halves<S: Simd>(group: Group<S>, (even_tint, odd_tint): (u16x16<S>, u16x16<S>)) -> Group<S> {
    let (even, odd) = split(group);
    let even = even * even_tint + 128;
    let odd = odd * odd_tint + 128;
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = group.token().level().as_avx2() {
        return Group::from_slice(group.token(), &join_255ths_avx2(avx2, even.to_array(), odd.to_array()));
    }
    join_upper(even + (even >> 8), odd + (odd >> 8))
}

// The upper half of a product with 257 is the same number, in fewer steps.
#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn join_255ths_avx2(avx2: Avx2, even: [u16; 16], odd: [u16; 16]) -> [u32; 8] {
        use std::arch::x86_64::_mm256_mulhi_epu16;

        let divided = |half: [u16; 16]| -> u16x16<_> {
            _mm256_mulhi_epu16(u16x16::from_slice(avx2, &half).into(), u16x16::splat(avx2, 257).into()).simd_into(avx2)
        };
        (divided(even) | (divided(odd) << 8)).bitcast::<Group<_>>().to_array()
    }
);

#[inline(always)]
pub(super) fn blend<S: Simd>(mode: Blend, source: Group<S>, target: Group<S>) -> Group<S> {
    match mode {
        Blend::Normal => add(source, behind(target, source)),
        Blend::Add => add(source, target),
        // A layer of light is opaque, and so is the frame under it.
        Blend::Multiply if ((source & target) >> ALPHA_SHIFT).simd_eq(OPAQUE).all_true() => tint(source, target),
        Blend::Multiply => add(add(tint(source, target), behind(source, target)), behind(target, source)),
    }
}

#[inline(always)]
pub(super) fn tinted<S: Simd>(source: Group<S>, style: Style) -> Group<S> {
    if style.tint == WHITE { source } else { tint(source, Group::splat(source.token(), style.tint)) }
}

#[inline(always)]
pub(super) fn paint<S: Simd>(style: Style, source: Group<S>, target: Group<S>) -> Group<S> {
    blend(style.blend, tinted(source, style), target)
}

/// The normal blend, for two groups at once.
#[inline(always)]
pub(super) fn pair_over<S: Simd>(source: Pair<S>, target: Pair<S>) -> Pair<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = source.token().level().as_avx512() {
        return Pair::from_slice(source.token(), &pair_over_avx512(avx512, source.to_array(), target.to_array()));
    }
    let (source, target) = (source.split(), target.split());
    blend(Blend::Normal, source.0, target.0).combine(blend(Blend::Normal, source.1, target.1))
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn pair_over_avx512(avx512: Avx512, source: [u32; 16], target: [u32; 16]) -> [u32; 16] {
        use std::arch::x86_64::{_mm512_mask_shuffle_epi8, _mm512_mulhrs_epi16};

        use fearless_simd::{u8x64, u16x32};

        const ODD_BYTES: u64 = 0xaaaa_aaaa_aaaa_aaaa;

        let source = Pair::from_slice(avx512, &source);
        let alpha_in_every_byte: [u8; 64] = std::array::from_fn(|byte| (byte as u8 % 16) | 3);
        let clear: u16x32<_> = (!source.swizzle_dyn_within_blocks(alpha_in_every_byte)).bitcast();
        let fade = |half: u16x32<_>| _mm512_mulhrs_epi16(half.into(), (clear >> 1).into());
        let channels: u16x32<_> = Pair::from_slice(avx512, &target).bitcast();
        let even_bytes = u8x64::from_fn(avx512, |byte| byte as u8 % 16 / 2 * 2);
        let behind: u8x64<_> =
            _mm512_mask_shuffle_epi8(fade(channels & 255), ODD_BYTES, fade(channels >> 8), even_bytes.into())
                .simd_into(avx512);
        behind.saturating_add(source.bitcast::<u8x64<_>>()).bitcast::<Pair<_>>().to_array()
    }
);

#[inline(always)]
pub(super) fn lerp<S: Simd>(a: Group<S>, b: Group<S>, weights: u32x8<S>) -> Group<S> {
    let (a_even, a_odd) = split(a);
    let (b_even, b_odd) = split(b);
    let of_b = for_both_channels(weights);
    let of_a = u16x16::splat(a.token(), 256) - of_b;
    join_upper(a_even * of_a + b_even * of_b, a_odd * of_a + b_odd * of_b)
}

/// Two groups, in the form from which [`lerp`] is quickest to work out for many weights.
#[derive(Clone, Copy)]
pub(super) struct Ramp<S: Simd> {
    /// Each has the two halves that [`split`] gives. The start is in 256ths, and a change may wrap round.
    start: (u16x16<S>, u16x16<S>),
    change: (u16x16<S>, u16x16<S>),
}

impl<S: Simd> Ramp<S> {
    #[inline(always)]
    pub fn black(simd: S) -> Self {
        let zero = u16x16::splat(simd, 0);
        Self { start: (zero, zero), change: (zero, zero) }
    }

    /// The ramp from the end of this one to `next`.
    #[inline(always)]
    pub fn on_to(&self, next: Group<S>) -> Self {
        let (even, odd) = ((self.start.0 >> 8) + self.change.0, (self.start.1 >> 8) + self.change.1);
        let (next_even, next_odd) = split(next);
        Self { start: (even << 8, odd << 8), change: (next_even - even, next_odd - odd) }
    }

    #[inline(always)]
    fn halves_at(&self, weight: u8) -> (u16x16<S>, u16x16<S>) {
        (self.start.0 + self.change.0 * u16::from(weight), self.start.1 + self.change.1 * u16::from(weight))
    }

    #[inline(always)]
    pub fn at(&self, weight: u8) -> Group<S> {
        let (even, odd) = self.halves_at(weight);
        join_upper(even, odd)
    }

    /// Tints a group by the colours at this weight.
    #[inline(always)]
    pub fn tint(&self, group: Group<S>, weight: u8) -> Group<S> {
        let (even, odd) = self.halves_at(weight);
        tint_by_halves(group, (even >> 8, odd >> 8))
    }
}
