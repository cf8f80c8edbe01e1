//! How large a file may be, or claim to be. `docs/formats.md` repeats these for users.

use crate::{Error, Result};

/// Bytes in one file.
pub const FILE_BYTES: u64 = 256 << 20;
/// Pixels in one image.
pub const PIXELS: u64 = 64 << 20;
/// Pixels in all the images, frames and tiles that one sheet or map brings in.
pub const TOTAL_PIXELS: u64 = 160_000_000;
/// Frames in a clip.
pub const FRAMES: u32 = 20_000;
/// Cells in all the layers of a map.
pub const CELLS: u64 = 64_000_000;
/// Corners of one polygon.
pub const POINTS: usize = 2000;
/// Elements and attributes in an XML file, or values in a JSON one. A number in a list counts for a sixteenth.
pub const VALUES: usize = 5_000_000;
/// Depth of XML elements. JSON has the same limit from its parser.
pub const NESTING: usize = 128;

pub(crate) fn too_many_values() -> String {
    format!("the file is past the limit of {} million values; a large layer fits as CSV or base64", VALUES / 1_000_000)
}

/// Refuses an image that could not be drawn, or would fill the memory.
pub fn check_image_size(width: u32, height: u32) -> Result<()> {
    let side = pixhop_raster::MAX_SIDE;
    if width.max(height) > side || u64::from(width) * u64::from(height) > PIXELS {
        let limit = format!("{side} a side and {} million in all", PIXELS / 1_000_000);
        return Err(Error::new(format!("an image of {width}x{height} pixels is past the limit of {limit}")));
    }
    Ok(())
}
