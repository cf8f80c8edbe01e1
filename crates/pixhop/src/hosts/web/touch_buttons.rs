//! Has the page show the touch buttons, so that they can be outside the picture, and as large as a thumb needs.

use super::{add_button, clear_buttons};
use crate::hosts::Program;
use crate::hosts::touch::{Layout, keys_to_show};
use crate::values::{Circle, Device, Rect};

/// What the page shows now.
#[derive(Default)]
pub(super) struct TouchButtons {
    pub layout: Layout,
    /// One bit for each key that is shown as held.
    held: u128,
}

impl TouchButtons {
    pub fn update(&mut self, program: &Program, page: Rect) {
        let run = &program.run;
        let keys = if run.is_being_touched() { keys_to_show(&run.playthrough) } else { Default::default() };
        // A screen that grows is given the room for the shape of the whole page, or the two would chase each other.
        let [width, height] =
            program.framing.grown_size([page.w as u32, page.h as u32]).unwrap_or(run.playthrough.size());
        let layout = Layout::in_a_page(page, (0, 0, width, height).into(), &keys);
        let held = run.touch_controls.keys();
        if layout == self.layout && held == self.held {
            return;
        }
        clear_buttons();
        for button in &layout.buttons {
            let Circle { center, radius } = button.circle;
            let is_held = run.touch_controls.holds(button.key);
            add_button(button.key.label(Device::Touch), center.x, center.y, radius, is_held);
        }
        self.layout = layout;
        self.held = held;
    }
}
