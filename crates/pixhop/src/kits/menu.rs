//! A choice among items, by keys, pad, pointer or touch.
//!
//! ```
//! # use pixhop::prelude::*;
//! struct Title {
//!     menu: Menu,
//! }
//!
//! const QUIT: usize = 1;
//!
//! impl Game for Title {
//!     fn update(&mut self, tick: &mut Tick) {
//!         if self.menu.update(tick.input) == Some(QUIT) {
//!             tick.quit();
//!         }
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         self.menu.draw(canvas, &["Play", "Quit"], TextStyle::new(24), Color::RED);
//!     }
//! }
//!
//! let mut run = App::new("Title").start(|_| Ok(Title { menu: Menu::new((220, 120, 200, 40), 2, 1) }))?;
//! assert_eq!(run.hold("down", 1).game.menu.selected(), QUIT);
//! # Ok::<(), Error>(())
//! ```

use crate::media::{Canvas, Color, TextStyle};
use crate::values::{Anchor, Input, Key, Rect, Vec2};

/// The highlight is this many pixels less high than an item.
const HIGHLIGHT_MARGIN: f64 = 4.0;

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

    /// Selects an item, or the last if there is none of that number.
    pub fn select(&mut self, item: usize) {
        self.selected = item.min(self.count - 1);
    }

    /// Where an item is on the screen.
    pub fn rect(&self, item: usize) -> Rect {
        self.first.moved(Vec2::new((item % self.columns) as f64, (item / self.columns) as f64) * self.first.size())
    }

    /// Moves the selection, and returns the item that is chosen on this tick with `confirm` or a click.
    pub fn update(&mut self, input: &Input) -> Option<usize> {
        if self.columns > 1 {
            self.move_selection(input, "left", "right", 1);
        }
        self.move_selection(input, "up", "down", self.columns % self.count);
        if let Some(item) = (0..self.count).find(|&item| self.rect(item).contains_point(input.pointer())) {
            if input.pressed(Key::MouseLeft) {
                self.selected = item;
                return Some(item);
            }
            if input.pointer_moved() {
                self.selected = item;
            }
        }
        if input.pressed("confirm") { Some(self.selected) } else { None }
    }

    /// Moves the selection by `step` items when an action is pressed. Past one end, it comes in at the other.
    fn move_selection(&mut self, input: &Input, back: &str, forward: &str, step: usize) {
        if input.pressed(forward) {
            self.selected = (self.selected + step) % self.count;
        }
        if input.pressed(back) {
            self.selected = (self.selected + self.count - step) % self.count;
        }
    }

    /// Writes a label in the middle of each item, with `highlight` behind the selected one.
    pub fn draw(&self, canvas: &mut Canvas, labels: &[impl AsRef<str>], style: TextStyle, highlight: Color) {
        canvas.rect(self.rect(self.selected).inflated((0.0, -HIGHLIGHT_MARGIN)), highlight);
        for (item, label) in labels.iter().enumerate().take(self.count) {
            canvas.text(label.as_ref(), self.rect(item).center(), style.anchored(Anchor::CENTER));
        }
    }
}
