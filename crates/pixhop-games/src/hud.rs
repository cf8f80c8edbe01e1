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

/// The size of ordinary text. It is larger where a large screen is shrunk to fit a phone.
pub fn size_to_read(canvas: &Canvas) -> u32 {
    const LARGE_SCREEN: f64 = 800.0;
    if canvas.input().device() == Device::Touch && canvas.screen().w >= LARGE_SCREEN { 36 } else { 24 }
}
