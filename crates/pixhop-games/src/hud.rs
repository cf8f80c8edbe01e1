//! The colours and lettering that the games share.

use pixhop::prelude::*;

pub const INK: Color = Color::hex(0x4a2c3d);
pub const CREAM: Color = Color::hex(0xfff4de);
pub const GOLD: Color = Color::hex(0xffcf45);
pub const RED: Color = Color::hex(0xec5744);
pub const TEAL: Color = Color::hex(0x35a3a0);

/// White letters with a dark border.
pub fn text(size: u32, anchor: Anchor) -> TextStyle {
    TextStyle::new(size).outlined(INK).anchored(anchor)
}
