//! Reaches a cell's pixels faster than safe code can: with one bounds check rather than sixteen, and ahead of time.
#![allow(unsafe_code)]

use super::{BLOCK_HEIGHT, GROUP_WIDTH};

/// `texels` and `groups` start at the cell's corner, and their rows are the given strides apart.
#[inline(always)]
pub(super) fn for_each_row(
    texels: &[u32],
    texel_stride: usize,
    groups: &mut [[u32; GROUP_WIDTH]],
    group_stride: usize,
    mut visit: impl FnMut(&[u32; GROUP_WIDTH], &mut [u32; GROUP_WIDTH]),
) {
    // Strides of 16 bits cannot overflow below.
    let texel_stride = usize::from(texel_stride as u16);
    let group_stride = usize::from(group_stride as u16);
    let last_row = BLOCK_HEIGHT - 1;
    assert!(last_row * texel_stride + GROUP_WIDTH <= texels.len() && last_row * group_stride < groups.len());
    for row in 0..BLOCK_HEIGHT {
        // SAFETY: the assertion covers the last row, and every other starts no later.
        let source = unsafe { &*texels.as_ptr().add(row * texel_stride).cast::<[u32; GROUP_WIDTH]>() };
        // SAFETY: the assertion covers the last row of the groups too.
        let target = unsafe { groups.get_unchecked_mut(row * group_stride) };
        visit(source, target);
    }
}

/// Asks for a group's cache line ahead of its use, where the processor has a way to.
#[inline(always)]
pub(super) fn prefetch(group: &[u32; GROUP_WIDTH]) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(group.as_ptr().cast());
    }
    let _ = group;
}
