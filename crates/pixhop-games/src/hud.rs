//! The colours and lettering that the games share.

use pixhop::prelude::*;

use crate::first_volume;

pub const INK: Color = Color::hex(0x4a2c3d);
pub const CREAM: Color = Color::hex(0xfff4de);
pub const GOLD: Color = Color::hex(0xffcf45);
pub const RED: Color = Color::hex(0xec5744);
pub const TEAL: Color = Color::hex(0x35a3a0);
const DARK_INK: Color = Color::hex(0x2b1a24);
const PLUM: Color = Color::hex(0x6b4258);
const DARK_RED: Color = Color::hex(0xc23f30);

/// White letters with a dark border.
pub fn text(size: u32, anchor: Anchor) -> TextStyle {
    TextStyle::new(size).outlined(INK).anchored(anchor)
}

/// The size of ordinary text. It is larger where a large screen is shrunk to fit a phone.
pub fn size_to_read(canvas: &Canvas) -> u32 {
    const LARGE_SCREEN: f64 = 800.0;
    if canvas.input().device() == Device::Touch && canvas.screen().w >= LARGE_SCREEN { 36 } else { 24 }
}

/// The pause menu, in the games' colours.
pub fn pause_menu(setup: &mut Setup) -> PauseMenu {
    let mut menu = PauseMenu::new(setup);
    let theme = &mut menu.ui.theme;
    theme.backdrop = INK.faded(0.55);
    theme.panel = Skin::Flat(INK, CREAM);
    theme.widget = Skin::Flat(PLUM, PLUM);
    theme.selected = Skin::Flat(DARK_RED, CREAM);
    theme.well = Skin::Flat(DARK_INK, DARK_INK);
    first_volume::apply(setup, &mut menu);
    menu
}
