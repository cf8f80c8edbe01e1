//! Screens of widgets that are worked by keys, pad, pointer and touch alike, and a ready pause menu with options.
//!
//! ```
//! # use pixhop::prelude::*;
//! #[derive(Default)]
//! struct NewGame {
//!     ui: Ui,
//!     name: String,
//!     is_hard: bool,
//! }
//!
//! impl Game for NewGame {
//!     fn update(&mut self, tick: &mut Tick) {
//!         self.ui.show(tick, "New game", |form| {
//!             form.text_field("Name", &mut self.name, 12);
//!             form.toggle("Hard", &mut self.is_hard);
//!             if form.button("Start") {
//!                 form.tick.save("name", &self.name);
//!             }
//!         });
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         canvas.draw(&self.ui);
//!     }
//! }
//!
//! let mut run = App::new("New game").start(|_| Ok(NewGame::default()))?;
//! run.wait(1).type_text("Zoë").wait(1);
//! let start = run.game.ui.rect_of("Start").unwrap();
//! assert_eq!(run.click(start.center()).saved("name"), Some("Zoë".to_owned()));
//! # Ok::<(), Error>(())
//! ```

mod commands;
mod drawing;
mod form;
mod key_binder;
mod layout;
mod list;
mod matching;
mod pause_button;
mod pause_menu;
mod pointing;
mod selecting;
mod text_field;
mod theme;
mod widget;

pub(super) use commands::{Command, Commands};
pub use form::Form;
use layout::Layout;
pub use pause_menu::PauseMenu;
use pointing::Grab;
pub(super) use theme::Sizes;
pub use theme::{Skin, Theme};
use widget::{Origin, Widget};

use crate::game_loop::Tick;
use crate::values::{Anchor, Rect};

/// This many screens that led to the present one are remembered.
const MOST_BEHIND: usize = 16;
/// The two halves of a double click are at most this many ticks apart.
const TICKS_OF_A_DOUBLE_CLICK: u64 = 30;

/// Shows one screen of widgets at a time. It is drawn for as long as [`Ui::show`] is called on every tick.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Ui {
    /// How it looks.
    pub theme: Theme,
    /// Other words for the engine's own, as in `[("Go on", "Weiter")]`. They apply to the [`PauseMenu`] and its actions,
    /// and to what key binders and text fields say.
    pub translations: &'static [(&'static str, &'static str)],
    /// The tick on which it was last shown, or 0.
    shown_on: u64,
    /// The titles of the screens that led here, each with the widget that was selected on it.
    behind: Vec<(String, usize)>,
    screen: Screen,
}

/// All that starts afresh with each screen.
#[derive(Clone, Debug, Default)]
struct Screen {
    title: String,
    widgets: Vec<Widget>,
    layout: Layout,
    selected: usize,
    /// How many pixels of the widgets are above the view.
    scroll: f64,
    commands: Commands,
    grab: Option<Grab>,
    has_been_shown: bool,
    has_been_clicked: bool,
    task: Task,
    /// In a text field, how many letters are after the caret.
    after_caret: usize,
    /// What is written at the bottom of the screen, and whether it is a warning.
    note: Option<(String, bool)>,
    /// Whether its labels are rich text.
    is_rich: bool,
}

/// What the selected widget is in the middle of.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Task {
    #[default]
    None,
    /// A finger or a pad has opened a text field.
    Typing,
    /// A key binder waits for this many more ticks.
    Binding(u32),
}

impl Ui {
    /// One with this look.
    pub fn new(theme: Theme) -> Self {
        Self { theme, ..Self::default() }
    }

    /// Takes one tick of a screen. `widgets` lists them from the top down, and does what the player has chosen.
    ///
    /// The title is its heading, and may be empty. Another title is another screen, unless only its numbers differ. A new
    /// screen takes no notice of the press that opened it, nor of the second half of a double click.
    pub fn show(&mut self, tick: &mut Tick, title: &str, widgets: impl FnOnce(&mut Form)) {
        let mut form = self.begin(tick, title);
        widgets(&mut form);
        form.finish();
    }

    fn begin<'a, 'b>(&'a mut self, tick: &'a mut Tick<'b>, title: &str) -> Form<'a, 'b> {
        let goes_on = self.shown_on > 0 && self.shown_on + 1 >= tick.number();
        if !goes_on || !matching::is_alike(title, &self.screen.title) {
            self.open(title, goes_on);
        }
        title.clone_into(&mut self.screen.title);
        let takes_input = self.screen.has_been_shown && self.shown_on < tick.number();
        self.shown_on = tick.number();
        tick.hide_touch_buttons();
        let mut form = Form {
            sizes: self.theme.sizes(tick),
            place: (tick.screen(), Anchor::CENTER),
            target: self.screen.selected,
            origin: Origin::None,
            next_old: 0,
            is_enabled: true,
            was_entered: false,
            translations: self.translations,
            tick,
            theme: &self.theme,
            screen: &mut self.screen,
            widgets: Vec::new(),
            parts: Vec::new(),
            command: None,
            clicked: None,
            slid_to: None,
            shows_the_selected: !takes_input,
            has_changed: false,
        };
        if takes_input && !matches!(form.screen.task, Task::Binding(_)) {
            form.follow_the_pointer();
            form.follow_the_keys();
            form.has_changed = form.target != form.screen.selected;
            form.target = form.screen.selected;
        }
        // No press can have opened the game's very first screen, so a script may choose its first widget at once.
        if form.tick.number() == 1 && form.tick.input.pressed("confirm") {
            form.command = Some(Command::Confirm);
        }
        form.screen.note = None;
        form
    }

    /// Going back to an earlier screen selects what was selected there.
    fn open(&mut self, title: &str, goes_on: bool) {
        let old = std::mem::take(&mut self.screen);
        if !goes_on {
            self.behind.clear();
        } else if let Some(index) = self.behind.iter().position(|(earlier, _)| matching::is_alike(earlier, title)) {
            self.screen.selected = self.behind[index].1;
            self.behind.truncate(index);
        } else if self.behind.len() < MOST_BEHIND {
            self.behind.push((old.title, old.selected));
        }
    }

    /// Has the screen go on as it was on this tick, though it has not been shown for a while.
    pub(super) fn carry_on(&mut self, tick: &Tick) {
        self.shown_on = tick.number() - 1;
    }

    /// The title of the screen that was shown last.
    pub fn title(&self) -> &str {
        &self.screen.title
    }

    /// The label of the selected widget, as for a line of help or a test.
    pub fn selected(&self) -> Option<&str> {
        Some(&self.screen.widgets.get(self.screen.selected)?.label)
    }

    /// Whether it is showing and the mouse or a finger is on its panel, so that a click is not meant for the game. It
    /// is also true for the second half of a double click that has just closed it.
    pub fn has_the_pointer(&self, tick: &Tick) -> bool {
        let ticks_hidden = tick.number().saturating_sub(self.shown_on);
        let is_showing = ticks_hidden <= 1 || ticks_hidden <= TICKS_OF_A_DOUBLE_CLICK && tick.input.double_clicked();
        self.shown_on > 0 && is_showing && self.screen.layout.panel.contains_point(tick.input.pointer())
    }

    /// Where on the screen the first widget with this label is worked: all of a button, or the right part of a slider.
    pub fn rect_of(&self, label: &str) -> Option<Rect> {
        Some(self.screen.widgets.iter().find(|widget| widget.label == label)?.control)
    }
}

fn translated<'w>(translations: &[(&str, &'static str)], english: &'w str) -> &'w str {
    translations.iter().find(|(known, _)| *known == english).map_or(english, |(_, words)| words)
}
