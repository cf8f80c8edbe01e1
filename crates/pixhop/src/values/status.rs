//! What a game tells the engine about itself, and the trace row made from it.
//!
//! ```
//! # use pixhop::prelude::*;
//! let status = Status::new(State::Playing).score(3).player(Rect::new(10.0, 20.0, 8.0, 8.0));
//! assert_eq!(status.score, 3);
//! ```

use std::fmt::{self, Write};

use crate::values::{Number, Rect};

const HUNDREDTHS: f64 = 100.0;

/// Whether the game goes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum State {
    /// The game is being played, or has not begun.
    #[default]
    Playing,
    /// The player has won.
    Won,
    /// The player has lost.
    Lost,
}

impl State {
    fn word(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

/// How a game stands after a tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// Playing, won or lost.
    pub state: State,
    /// The number of the level, counting from 1.
    pub level: u32,
    /// Points so far.
    pub score: i64,
    /// Deaths so far.
    pub deaths: u32,
    /// The player's collision box, in world pixels.
    pub player: Rect,
    extras: Vec<(&'static str, Extra)>,
}

#[derive(Clone, Debug, PartialEq)]
enum Extra {
    Number(f64),
    Rect(Rect),
}

impl Default for Status {
    #[inline]
    fn default() -> Self {
        Self::new(State::Playing)
    }
}

impl Status {
    /// Level 1, with no score and no deaths.
    #[inline]
    pub fn new(state: State) -> Self {
        Self { state, level: 1, score: 0, deaths: 0, player: Rect::default(), extras: Vec::new() }
    }

    /// Sets the level.
    #[inline]
    pub fn level(self, level: u32) -> Self {
        Self { level, ..self }
    }

    /// Sets the score.
    #[inline]
    pub fn score(self, score: impl Number) -> Self {
        Self { score: score.into_i64(), ..self }
    }

    /// Sets the number of deaths.
    #[inline]
    pub fn deaths(self, deaths: u32) -> Self {
        Self { deaths, ..self }
    }

    /// Sets the player's box.
    #[inline]
    pub fn player(self, player: impl Into<Rect>) -> Self {
        Self { player: player.into(), ..self }
    }

    /// Adds a number of the game's own to traces and checksums.
    pub fn number(mut self, name: &'static str, value: impl Number) -> Self {
        self.extras.push((name, Extra::Number(value.into_f64())));
        self
    }

    /// Adds something that is true or false to traces and checksums, as 1 or 0.
    pub fn flag(self, name: &'static str, value: bool) -> Self {
        self.number(name, u8::from(value))
    }

    /// Adds a box of the game's own to traces and checksums.
    pub fn rect(mut self, name: &'static str, rect: impl Into<Rect>) -> Self {
        self.extras.push((name, Extra::Rect(rect.into())));
        self
    }

    /// Passes on all that it says. Stored checksums are made from these numbers, so their order must not change.
    pub(crate) fn for_each_number(&self, mut take: impl FnMut(u64)) {
        take(self.state as u64);
        take(self.level.into());
        take(self.score as u64);
        take(self.deaths.into());
        take_rect(self.player, &mut take);
        for (_, extra) in &self.extras {
            match *extra {
                Extra::Number(value) => take(bits_of(value)),
                Extra::Rect(rect) => take_rect(rect, &mut take),
            }
        }
    }

    /// The numbers of the game's own.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn own_numbers(&self) -> impl Iterator<Item = f64> {
        self.extras.iter().filter_map(|(_, extra)| if let Extra::Number(value) = *extra { Some(value) } else { None })
    }

    /// All that it says, in short lines for the overlay.
    pub(crate) fn lines(&self) -> Vec<String> {
        let short = |number: f64| (number * HUNDREDTHS).round() / HUNDREDTHS + 0.0;
        let rect = |Rect { x, y, w, h }: Rect| format!("{}, {}  {}x{}", short(x), short(y), short(w), short(h));
        let Self { level, score, deaths, .. } = self;
        let mut lines = vec![format!("{}  level {level}  score {score}  deaths {deaths}", self.state.word())];
        if self.player != Rect::default() {
            lines.push(format!("player {}", rect(self.player)));
        }
        for (name, extra) in &self.extras {
            lines.push(match *extra {
                Extra::Number(value) => format!("{name} {}", short(value)),
                Extra::Rect(value) => format!("{name} {}", rect(value)),
            });
        }
        lines
    }

    /// One line of JSON.
    pub(crate) fn trace_row(&self, tick: u64) -> impl fmt::Display {
        fmt::from_fn(move |out| {
            let Self { level, score, deaths, .. } = self;
            let state = self.state.word();
            write!(out, r#"{{"tick":{tick},"state":"{state}","level":{level},"score":{score},"deaths":{deaths}"#)?;
            write!(out, r#","player":{}"#, json_rect(self.player))?;
            for (name, extra) in &self.extras {
                match *extra {
                    Extra::Number(value) => write!(out, ",{name:?}:{}", json(value))?,
                    Extra::Rect(rect) => write!(out, ",{name:?}:{}", json_rect(rect))?,
                }
            }
            out.write_char('}')
        })
    }
}

fn take_rect(rect: Rect, take: &mut impl FnMut(u64)) {
    for value in [rect.x, rect.y, rect.w, rect.h] {
        take(bits_of(value));
    }
}

/// Machines differ in the sign of zero and in the bits of NaN, so those are made the same everywhere.
fn bits_of(number: f64) -> u64 {
    if number.is_nan() { u64::MAX } else { (number + 0.0).to_bits() }
}

fn json_rect(Rect { x, y, w, h }: Rect) -> impl fmt::Display {
    fmt::from_fn(move |out| write!(out, r#"{{"x":{},"y":{},"w":{},"h":{}}}"#, json(x), json(y), json(w), json(h)))
}

fn json(number: f64) -> impl fmt::Display {
    // Adding zero turns -0 into 0.
    fmt::from_fn(move |out| if number.is_finite() { write!(out, "{}", number + 0.0) } else { out.write_str("null") })
}
