//! Draws the on-screen buttons over the picture, in a window. A page shows its own, around the picture.

use crate::hosts::touch::{Layout, TouchControls};
use crate::media::{Canvas, Color, TextStyle};
use crate::values::{Anchor, Device};

const OPACITY: f64 = 0.25;
const OPACITY_WHILE_HELD: f64 = 0.55;
/// A label of more letters than this is made smaller, to fit its button.
const LETTERS_AT_FULL_SIZE: f64 = 3.0;

pub(super) fn draw(canvas: &mut Canvas, layout: &Layout, controls: &TouchControls) {
    for button in &layout.buttons {
        let circle = button.circle;
        let opacity = if controls.holds(button.key) { OPACITY_WHILE_HELD } else { OPACITY };
        canvas.circle(circle.center, circle.radius, Color::BLACK.faded(opacity));
        let label = button.key.label(Device::Touch);
        let size = circle.radius * (LETTERS_AT_FULL_SIZE / label.chars().count() as f64).min(1.0);
        canvas.text(label, circle.center, TextStyle::new(size).anchored(Anchor::CENTER));
    }
}
