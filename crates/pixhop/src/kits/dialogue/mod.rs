//! Conversations: a box with typewriter text, pages, a speaker, a portrait and choices.
//!
//! ```
//! # use pixhop::prelude::*;
//! const OWL: &str = "
//!     Owl: Who goes there?
//!     > A friend. -> friend
//!     > Nobody.
//!     = friend
//!     ! open gate
//! ";
//!
//! struct Wood {
//!     talk: DialogueBox,
//!     is_gate_open: bool,
//! }
//!
//! impl Game for Wood {
//!     fn update(&mut self, tick: &mut Tick) {
//!         if self.talk.update(tick).as_deref() == Some("open gate") {
//!             self.is_gate_open = true;
//!         }
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         canvas.draw(&self.talk);
//!     }
//! }
//!
//! let mut run = App::new("Wood").start(|_| Ok(Wood { talk: DialogueBox::default(), is_gate_open: false }))?;
//! run.game.talk.open(&Dialogue::new(OWL)?);
//! assert!(run.wait(60).hold("confirm", 1).wait(1).game.is_gate_open);
//! # Ok::<(), Error>(())
//! ```

mod drawing;
mod page;
mod script;

use page::Page;
pub use script::Dialogue;
use script::Step;

use super::ui::{Command, Commands, Theme, Ui};
use crate::game_loop::Tick;
use crate::media::{Clip, Color, Sound};
use crate::values::{Anchor, DT, Device, Input, Key, Result};

/// The end of a sentence takes as long as this many letters, and a comma as this many.
const SENTENCE_PAUSE: f64 = 8.0;
const COMMA_PAUSE: f64 = 3.0;
/// Choices wait until nothing has been pressed for this many ticks, so that hurrying through the words picks none.
const QUIET_BEFORE_CHOICES: u32 = 18;
/// The voice sounds after every so many letters.
const LETTERS_A_SOUND: usize = 3;

/// Shows a [`Dialogue`]. Return, Space, the pad's A, a click or a tap first shows the whole page, and then turns it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DialogueBox {
    /// How it looks.
    pub theme: Theme,
    /// The side of the screen that it is at: the bottom by default, or the top.
    pub anchor: Anchor,
    /// How many lines a page has; 3 by default.
    pub lines: usize,
    /// How fast the words appear; 45 by default.
    pub letters_a_second: f64,
    /// It is played as they do.
    pub voice: Option<Sound>,
    portraits: Vec<(String, Clip)>,
    values: Vec<(String, String)>,
    /// While it is open, the dialogue and the index of its step.
    place: Option<(Dialogue, usize)>,
    page: Option<Page>,
    /// Whether that is still the page of an earlier step.
    is_page_old: bool,
    /// For how many ticks the whole of the page has been shown, with no press.
    ticks_of_quiet: u32,
    commands: Commands,
    choices: Ui,
}

impl Default for DialogueBox {
    fn default() -> Self {
        Self::new(Theme::default())
    }
}

impl DialogueBox {
    /// A closed one with this look.
    pub fn new(theme: Theme) -> Self {
        Self {
            theme,
            anchor: Anchor::BOTTOM,
            lines: 3,
            letters_a_second: 45.0,
            voice: None,
            portraits: Vec::new(),
            values: Vec::new(),
            place: None,
            page: None,
            is_page_old: false,
            ticks_of_quiet: 0,
            commands: Commands::default(),
            choices: Ui::default(),
        }
    }

    /// Shows an image or a clip beside what this speaker says. A line of `Owl (cross)` is said by `Owl`, with the
    /// portrait for `Owl (cross)` if there is one.
    pub fn with_portrait(mut self, speaker: &str, look: impl Into<Clip>) -> Self {
        self.portraits.push((speaker.to_owned(), look.into()));
        self
    }

    /// Has `{name}` in a dialogue stand for this value, which is never read as tags. An action in braces stands for its
    /// button, as in a [hint](Input::hint).
    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.values.retain(|(known, _)| known != name);
        self.values.push((name.to_owned(), value.to_string()));
    }

    /// Starts a dialogue from its first line.
    pub fn open(&mut self, dialogue: &Dialogue) {
        self.close();
        self.go_to(dialogue.clone(), 0);
    }

    /// Starts it from the part with this name.
    pub fn open_at(&mut self, dialogue: &Dialogue, part: &str) -> Result<()> {
        let index = dialogue.0.find(part)?;
        self.close();
        self.go_to(dialogue.clone(), index);
        Ok(())
    }

    /// Ends the dialogue at once.
    pub fn close(&mut self) {
        self.place = None;
        self.page = None;
    }

    /// Whether a dialogue is going on.
    pub fn is_open(&self) -> bool {
        self.place.is_some()
    }

    /// The words of the page that have appeared so far, without their tags.
    pub fn shown(&self) -> String {
        self.page.as_ref().map_or(String::new(), Page::shown)
    }

    /// The choices, as for a test that clicks one.
    pub fn choices(&self) -> &Ui {
        &self.choices
    }

    /// Takes one tick. It returns the words of a line that starts with `!`, when the dialogue comes to one.
    pub fn update(&mut self, tick: &mut Tick) -> Option<String> {
        let (dialogue, index) = self.place.clone()?;
        tick.hide_touch_buttons();
        if !self.is_page_old
            && let Some(mut page) = self.page.take()
        {
            let next = self.read(tick, &mut page, &dialogue.0.steps[index], index + 1);
            self.page = Some(page);
            self.go_to(dialogue, next?);
        }
        self.begin_step(tick)
    }

    fn go_to(&mut self, dialogue: Dialogue, mut index: usize) {
        while let Some(&Step::Jump(next)) = dialogue.0.steps.get(index) {
            index = next;
        }
        self.is_page_old = true;
        self.choices = Ui::default();
        if index < dialogue.0.steps.len() {
            self.place = Some((dialogue, index));
        } else {
            self.close();
        }
    }

    /// Words for the game take a tick of their own, so that what it changes shows in what is said next.
    fn begin_step(&mut self, tick: &mut Tick) -> Option<String> {
        let (dialogue, index) = self.place.clone()?;
        if let Step::Tell(words) = &dialogue.0.steps[index] {
            self.go_to(dialogue.clone(), index + 1);
            return Some(words.clone());
        }
        if let Step::Say { speaker, words, .. } = &dialogue.0.steps[index] {
            self.page = Some(Page::new(self, tick, speaker, words));
            self.is_page_old = false;
            self.ticks_of_quiet = 0;
        }
        None
    }

    /// When the player is done with the step, this gives the one that they have chosen, or else the one `after` it.
    fn read(&mut self, tick: &mut Tick, page: &mut Page, step: &Step, after: usize) -> Option<usize> {
        let Step::Say { speaker, words, choices } = step else { return None };
        if !page.suits(self, tick) {
            *page = Page::new(self, tick, speaker, words).going_on_from(page);
        }
        let wants_more =
            self.commands.update(tick.input) == Some(Command::Confirm) || tick.input.pressed(Key::MouseLeft);
        if !page.is_whole() {
            if wants_more {
                page.show_all();
            } else {
                self.type_on(tick, page);
            }
        } else if wants_more && !page.is_last() {
            page.turn();
        } else if wants_more && choices.is_empty() {
            return Some(after);
        }
        if choices.is_empty() || !page.is_whole() || !page.is_last() {
            return None;
        }
        if self.ticks_of_quiet < QUIET_BEFORE_CHOICES {
            self.ticks_of_quiet = if wants_more { 0 } else { self.ticks_of_quiet + 1 };
            return None;
        }
        let labels: Vec<String> = choices.iter().map(|choice| self.filled_in(&choice.words, tick.input)).collect();
        let mut chosen = None;
        self.choices.theme = Theme { backdrop: Color::TRANSPARENT, ..self.theme };
        self.choices.carry_on(tick);
        self.choices.show(tick, "", |form| {
            let (area, anchor) = page.room_for_choices;
            form.place(area, anchor);
            form.use_rich_text();
            form.grid(if form.tick.input.device() == Device::Touch { 2 } else { 1 }, |form| {
                for (label, choice) in labels.iter().zip(choices) {
                    if form.button(label) {
                        chosen = Some(choice.next);
                    }
                }
            });
        });
        chosen
    }

    fn type_on(&self, tick: &mut Tick, page: &mut Page) {
        let sounds_before = page.letters_shown / LETTERS_A_SOUND;
        page.wait -= self.letters_a_second * DT;
        while page.wait <= 0.0 && !page.is_whole() {
            page.letters_shown += 1;
            page.wait += match page.last_two_letters() {
                ['.' | '!' | '?' | '…', ' '] => SENTENCE_PAUSE,
                [',' | ';' | ':', ' '] => COMMA_PAUSE,
                _ => 1.0,
            };
        }
        if let Some(voice) = self.voice.filter(|_| page.letters_shown / LETTERS_A_SOUND > sounds_before) {
            tick.play(voice);
        }
    }

    /// The text with what its words in braces stand for. That is not looked through again.
    fn filled_in(&self, text: &str, input: &Input) -> String {
        let mut pieces = text.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_once('}').unwrap_or(("{", ""));
            let value = self.values.iter().find(|(known, _)| known == name).map(|(_, value)| value.clone());
            match value.or_else(|| input.actions().contains(&name).then(|| input.button_name(name))) {
                Some(value) => filled += &(crate::media::text::escaped(&value) + rest),
                None => filled += &format!("{{{piece}"),
            }
        }
        filled
    }
}
