//! A choice among items, by keys, pad, pointer or touch.
//!
//! ```
//! # use pixhop::prelude::*;
//! struct Title(Menu);
//!
//! impl Game for Title {
//!     fn update(&mut self, tick: &mut Tick) {
//!         if self.0.update(tick.input) == Some(1) {
//!             tick.quit();
//!         }
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         self.0.draw(canvas, &["Play", "Quit"], TextStyle::new(24), Color::RED);
//!     }
//! }
//!
//! let mut run = App::new("Title").start(|_| Ok(Title(Menu::new((220, 120, 200, 40), 2, 1))))?;
//! assert_eq!(run.hold("down", 1).game.0.selected(), 1);
//! # Ok::<(), Error>(())
//! ```

use crate::media::{Canvas, Color, TextStyle};
use crate::values::{Anchor, Input, Key, Rect, Vec2};

/// Items in rows and columns, one of which is selected.
#[derive(Clone, Debug, PartialEq)]
pub struct Menu {
    first: Rect,
    count: usize,
    columns: usize,
    selected: usize,
}

impl Menu {
    /// `count` items of the size of the first, side by side in this many columns.
    pub fn new(first: impl Into<Rect>, count: usize, columns: usize) -> Self {
        Self { first: first.into(), count: count.max(1), columns: columns.max(1), selected: 0 }
    }

    /// The index of the selected item.
    pub fn selected(&self) -> usize {
        self.selected
    }

    /// Where an item is on the screen.
    pub fn rect(&self, item: usize) -> Rect {
        self.first.moved(Vec2::new((item % self.columns) as f64, (item / self.columns) as f64) * self.first.size())
    }

    /// Moves the selection, and returns the item that is chosen on this tick with `confirm` or a click.
    pub fn update(&mut self, input: &Input) -> Option<usize> {
        let sideways = usize::from(self.columns > 1);
        for (back, forward, step) in [("left", "right", sideways), ("up", "down", self.columns % self.count)] {
            self.selected +=
                usize::from(input.pressed(forward)) * step + usize::from(input.pressed(back)) * (self.count - step);
            self.selected %= self.count;
        }
        let under = (0..self.count).find(|&item| self.rect(item).contains_point(input.pointer()));
        let clicked = under.filter(|_| input.pressed(Key::MouseLeft));
        self.selected = clicked.or(under.filter(|_| input.pointer_moved())).unwrap_or(self.selected);
        clicked.or(input.pressed("confirm").then_some(self.selected))
    }

    /// Writes a label in the middle of each item, with `highlight` behind the selected one.
    pub fn draw(&self, canvas: &mut Canvas, labels: &[impl AsRef<str>], style: TextStyle, highlight: Color) {
        canvas.rect(self.rect(self.selected).inflated((0, -4)), highlight);
        for (item, label) in labels.iter().enumerate().take(self.count) {
            canvas.text(label.as_ref(), self.rect(item).center(), style.anchored(Anchor::CENTER));
        }
    }
}
