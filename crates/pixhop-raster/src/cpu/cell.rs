//! Reaches pixels faster than safe code can: with one bounds check for many rows, and ahead of time.
#![allow(unsafe_code)]

/// Some rows of a texture, and as many of the frame. Both start at the corner, and their rows are a stride apart.
pub(super) struct Strip<'a> {
    pub texels: &'a [u32],
    pub texel_stride: usize,
    pub pixels: &'a mut [u32],
    pub pixel_stride: usize,
    pub rows: usize,
}

impl Strip<'_> {
    /// Visits the first `WIDTH` of each row.
    #[inline(always)]
    pub fn for_each_row<const WIDTH: usize>(self, mut visit: impl FnMut(&[u32; WIDTH], &mut [u32; WIDTH])) {
        // Numbers this small cannot overflow below.
        let texel_stride = usize::from(self.texel_stride as u16);
        let pixel_stride = usize::from(self.pixel_stride as u16);
        let rows = usize::from(self.rows as u8);
        let last_row = rows.saturating_sub(1);
        assert!(last_row * texel_stride + WIDTH <= self.texels.len());
        assert!(last_row * pixel_stride + WIDTH <= self.pixels.len());
        for row in 0..rows {
            // SAFETY: the first assertion covers the last row, and every other starts no later.
            let source = unsafe { &*self.texels.as_ptr().add(row * texel_stride).cast::<[u32; WIDTH]>() };
            // SAFETY: the second assertion does the same for the pixels, and only one row is borrowed at a time.
            let target = unsafe { &mut *self.pixels.as_mut_ptr().add(row * pixel_stride).cast::<[u32; WIDTH]>() };
            visit(source, target);
        }
    }
}

/// Asks for a cache line ahead of its use, where the processor has a way to.
#[inline(always)]
pub(super) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(value).cast());
    }
    let _ = value;
}
