//! The arithmetic of `pixel.rs` on eight pixels at once, with the same results.
//!
//! Everything here must be inlined into the caller, which is compiled once for each set of instructions.

use fearless_simd::{prelude::*, u8x32, u16x16, u32x8};

use crate::Blend;

pub(super) type Group<S> = u32x8<S>;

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
fn multiply<S: Simd>(group: Group<S>, even_factor: u16x16<S>, odd_factor: u16x16<S>) -> Group<S> {
    let (even, odd) = split(group);
    let (even, odd) = (even * even_factor + 128, odd * odd_factor + 128);
    join_upper(even + (even >> 8), odd + (odd >> 8))
}

#[inline(always)]
fn add<S: Simd>(a: Group<S>, b: Group<S>) -> Group<S> {
    a.bitcast::<u8x32<S>>().saturating_add(b.bitcast::<u8x32<S>>()).bitcast()
}

/// What is left of `group` when seen through `cover`.
#[inline(always)]
fn behind<S: Simd>(group: Group<S>, cover: Group<S>) -> Group<S> {
    let clear = for_both_channels(!cover >> 24);
    multiply(group, clear, clear)
}

#[inline(always)]
pub(super) fn tint<S: Simd>(group: Group<S>, tint: Group<S>) -> Group<S> {
    let (even, odd) = split(tint);
    multiply(group, even, odd)
}

#[inline(always)]
pub(super) fn blend<S: Simd>(mode: Blend, source: Group<S>, target: Group<S>) -> Group<S> {
    match mode {
        Blend::Normal => add(source, behind(target, source)),
        Blend::Add => add(source, target),
        Blend::Multiply => add(add(tint(source, target), behind(source, target)), behind(target, source)),
    }
}

#[inline(always)]
pub(super) fn lerp<S: Simd>(a: Group<S>, b: Group<S>, weights: u32x8<S>) -> Group<S> {
    let ((a_even, a_odd), (b_even, b_odd)) = (split(a), split(b));
    let of_b = for_both_channels(weights);
    let of_a = u16x16::splat(a.token(), 256) - of_b;
    join_upper(a_even * of_a + b_even * of_b, a_odd * of_a + b_odd * of_b)
}
