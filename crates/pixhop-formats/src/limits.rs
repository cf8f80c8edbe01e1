//! How large a file may be, or claim to be. `docs/formats.md` repeats these for users.

use crate::{Error, Result};

/// Bytes in one file.
pub const FILE_BYTES: u64 = 256 << 20;
/// Pixels in one image, and in all the frames of one sheet or animation.
pub const PIXELS: u64 = 64 << 20;

/// Refuses an image that could not be drawn, or would fill the memory.
pub fn check_image_size(width: u32, height: u32) -> Result<()> {
    let side = pixhop_raster::MAX_SIDE;
    if width.max(height) > side || u64::from(width) * u64::from(height) > PIXELS {
        let limit = format!("{side} a side and {} million in all", PIXELS / 1_000_000);
        return Err(Error::new(format!("an image of {width}x{height} pixels is past the limit of {limit}")));
    }
    Ok(())
}
