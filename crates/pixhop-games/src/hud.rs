//! The words that the games show over their worlds.

use pixhop::prelude::*;

const INK: Color = Color::hex(0x4a2c3d);

/// White letters with a dark border.
pub fn text(size: u32, anchor: Anchor) -> Text {
    Text::new(size).outlined(INK).anchored(anchor)
}

/// The controls for the first seconds, and the ending once there is one.
pub fn banner(canvas: &mut Canvas, state: State, controls: &str) {
    let (center, size) = (canvas.screen().point(Anchor::new(0.5, 0.3)), canvas.screen().w as u32 / 10);
    if state != State::Playing {
        canvas.text(
            if state == State::Won { "You made it!" } else { "Game over" },
            center,
            text(size.max(60), Anchor::BOTTOM),
        );
        canvas.text("Return plays again", center, text(24, Anchor::TOP));
    } else if canvas.time() < 5.0 {
        canvas.text(controls, center, text(24, Anchor::BOTTOM));
    }
}
