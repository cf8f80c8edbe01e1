//! A game's icon: `icon.png` in its assets, or else ours.

use pixhop_formats::{Files, Reader, image};
use winit::window::Icon;

use crate::game_loop::App;
use crate::media::{Color, Pixels};
use crate::values::{Result, system};

const FILE: &str = "icon.png";
const OURS: &[u8] = include_bytes!("icon.png");
/// A title bar and a task bar show it no larger than this.
const SIDE_FOR_A_WINDOW: u32 = 64;

/// The icon of the game with these files, as a square of this side. One of another shape gets clear margins.
pub fn icon(files: &dyn Files, side: u32) -> Result<Pixels> {
    let picture = if files.exists(FILE) { image::read(&mut Reader::new(files), FILE)? } else { image::decode(OURS)? };
    let longest = picture.width().max(picture.height());
    let [width, height] = [picture.width(), picture.height()].map(|length| (length * side / longest).max(1));
    let mut square = Pixels::new(side, side, Color::TRANSPARENT);
    square.paste(&picture.resized(width, height), (side - width) / 2, (side - height) / 2);
    Ok(square)
}

pub(super) fn for_window(app: &App) -> Option<Icon> {
    match icon(&app.files(), SIDE_FOR_A_WINDOW) {
        Ok(pixels) => Icon::from_rgba(pixels.rgba().to_vec(), pixels.width(), pixels.height()).ok(),
        Err(error) => {
            system::notice(format_args!("warning: {error}"));
            None
        }
    }
}
