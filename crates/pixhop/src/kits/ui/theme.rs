//! How every widget looks, and the sizes that follow from that on one screen.

use crate::game_loop::Tick;
use crate::media::{Canvas, Color, Font, NineSlice, Sound, TextStyle};
use crate::values::{Device, Rect};

/// The built-in font's lines are this many dots high. Gaps and borders are measured in the same dots.
const DOTS_A_LINE: f64 = 12.0;
/// Text is as large as leaves the screen about this many dots wide and high.
const LEAST_WIDTH: f64 = 200.0;
const USUAL_HEIGHT: f64 = 240.0;
/// On a phone, the picture's longer side has room for this many fingers of 44 CSS pixels, and this many dots.
const FINGERS_A_SIDE: f64 = 8.8;
const DOTS_A_PHONE: f64 = 320.0;
// These are in dots.
const PADDING: f64 = 4.0;
const GAP: f64 = 2.0;

/// What a panel or a button is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Skin {
    /// A fill, and the colour of a thin border.
    Flat(Color, Color),
    /// A picture that stretches.
    Sliced(NineSlice),
}

/// The look of menus and dialogue. Start from `Theme::default()`, and set what should differ.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Theme {
    /// The built-in one by default.
    pub font: Font,
    /// The distance between lines. With none, it suits the screen and the device.
    pub text_size: Option<f64>,
    /// The colour of most text.
    pub text: Color,
    /// The colour of text on the selected widget.
    pub selected_text: Color,
    /// The colour of headings, speakers' names, and what is on or chosen.
    pub accent: Color,
    /// The colour of a warning.
    pub warning: Color,
    /// This is laid over the whole screen, behind a menu.
    pub backdrop: Color,
    /// What is behind a menu or a dialogue.
    pub panel: Skin,
    /// What is behind each widget.
    pub widget: Skin,
    /// The same for the one that is selected.
    pub selected: Skin,
    /// What is behind typed text, a list, and a slider's knob.
    pub well: Skin,
    /// It is played when the selection moves or a widget changes.
    pub sound: Option<Sound>,
}

impl Default for Theme {
    fn default() -> Self {
        let ink = Color::hex(0x1c1626);
        let cream = Color::hex(0xfff4de);
        Self {
            font: Font::default(),
            text_size: None,
            text: cream,
            selected_text: Color::WHITE,
            accent: Color::hex(0xffcf45),
            warning: Color::hex(0xff9a8a),
            backdrop: ink.faded(0.6),
            panel: Skin::Flat(Color::hex(0x2f2740), Color::hex(0x8b7fae)),
            widget: Skin::Flat(Color::hex(0x453b5e), Color::hex(0x453b5e)),
            selected: Skin::Flat(Color::hex(0x1f7a78), cream),
            well: Skin::Flat(ink, ink),
            sound: None,
        }
    }
}

/// Lengths in pixels, for one theme on one screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::kits) struct Sizes {
    pub line: f64,
    pub dot: f64,
    pub padding: f64,
    pub gap: f64,
    /// The least height of a widget.
    pub row: f64,
}

impl Theme {
    pub(in crate::kits) fn sizes(&self, tick: &mut Tick) -> Sizes {
        let screen = tick.screen();
        let is_touched = tick.input.device() == Device::Touch;
        let longer_side = screen.w.max(screen.h);
        let mut scale = (screen.w / LEAST_WIDTH).floor().min((screen.h / USUAL_HEIGHT).round()).max(1.0);
        if is_touched {
            scale = scale.max((longer_side / DOTS_A_PHONE).round());
        }
        let size = self.text_size.unwrap_or(scale * DOTS_A_LINE);
        let line = tick.measure(" ", TextStyle::new(size).font(self.font)).y.max(1.0);
        let dot = (line / DOTS_A_LINE).round().max(1.0);
        let finger = if is_touched { (longer_side / FINGERS_A_SIDE - GAP * dot).ceil() } else { 0.0 };
        Sizes { line, dot, padding: PADDING * dot, gap: GAP * dot, row: finger.max(line + PADDING * dot) }
    }

    pub(in crate::kits) fn style(&self, sizes: Sizes) -> TextStyle {
        TextStyle::new(sizes.line).font(self.font).color(self.text)
    }
}

impl Skin {
    /// A flat one has a dot cut off each corner.
    pub(in crate::kits) fn draw(&self, canvas: &mut Canvas, rect: Rect, dot: f64) {
        match *self {
            Self::Sliced(slices) => canvas.nine_slice(&slices, rect),
            Self::Flat(fill, border) => {
                let inside = rect.inflated((-2.0 * dot, -2.0 * dot));
                canvas.rect(inside, fill);
                canvas.rect((inside.x, rect.y, inside.w, dot), border);
                canvas.rect((inside.x, inside.bottom(), inside.w, dot), border);
                canvas.rect((rect.x, inside.y, dot, inside.h), border);
                canvas.rect((inside.right(), inside.y, dot, inside.h), border);
            }
        }
    }
}
