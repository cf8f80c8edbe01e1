//! What a widget shows, as plain data. A [`Form`](super::Form) makes them anew on each tick.

use super::Sizes;
use crate::values::Rect;

#[derive(Clone, Debug)]
pub(super) struct Widget {
    pub label: String,
    pub kind: Kind,
    /// How wide the part to the right of the label should be.
    pub control_width: f64,
    /// Where it is on the screen, and where that part is.
    pub rect: Rect,
    pub control: Rect,
    pub is_enabled: bool,
    pub origin: Origin,
    /// Whether the next tick has listed it again.
    pub is_found: bool,
}

/// Which of the last tick's widgets one is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Origin {
    None,
    /// It has another label, but is in that one's place.
    Likely(usize),
    Sure(usize),
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Text,
    Button,
    Toggle(bool),
    Slider {
        value: i32,
        share: f64,
        /// How much of the control its number takes.
        number_width: f64,
    },
    Choice(String),
    Field {
        text: String,
        /// How far into the text the caret is, in pixels, while it is being typed in.
        caret: Option<f64>,
    },
    Keys {
        names: String,
        is_waiting: bool,
        has_clash: bool,
    },
    List(List),
}

#[derive(Clone, Debug)]
pub(super) struct List {
    /// Those that can be seen, from the one at `first`.
    pub entries: Vec<String>,
    pub first: usize,
    pub count: usize,
    pub selected: usize,
    pub rows: usize,
    /// How many rows are above the view, with the fraction that a finger has dragged.
    pub scroll: f64,
}

impl Widget {
    pub fn can_be_selected(&self) -> bool {
        self.is_enabled && !matches!(self.kind, Kind::Text)
    }

    /// Whether it has a use of its own for left and right.
    pub fn takes_sideways(&self) -> bool {
        matches!(self.kind, Kind::Slider { .. } | Kind::Choice(_) | Kind::Field { .. })
    }

    /// Where a field's text starts. One that is too long moves left, to keep the caret in view.
    pub fn text_start(&self, sizes: Sizes) -> f64 {
        let Kind::Field { caret, .. } = self.kind else { return self.control.x };
        let room = self.control.w - 2.0 * sizes.padding;
        self.control.x + sizes.padding - (caret.unwrap_or(0.0) - room).max(0.0)
    }

    /// The part of a slider's control that its knob moves along.
    pub fn track(&self, knob_width: f64) -> Rect {
        let Kind::Slider { number_width, .. } = self.kind else { return self.control };
        Rect { w: self.control.w - number_width, ..self.control }.inflated((-knob_width, 0.0))
    }
}
