//! What the player is doing during one tick.
//!
//! Games ask about named actions, which [`App::action`](crate::App::action) binds to keys. Every game starts with
//! `left`, `right`, `up`, `down` (arrows and WASD), `jump` (Space), `confirm` (Return) and `pause` (Escape, P).
//!
//! ```
//! # use pixhop::prelude::*;
//! struct Walk(Vec2);
//!
//! impl Game for Walk {
//!     fn update(&mut self, tick: &mut Tick) {
//!         let speed = if tick.input.held(Key::LeftShift) { 2.0 } else { 1.0 };
//!         self.0 += tick.input.direction() * speed;
//!     }
//! #   fn draw(&self, _: &mut Canvas) {}
//! }
//!
//! let mut run = App::new("Walk").start(|_| Ok(Walk(Vec2::ZERO)))?;
//! assert_eq!(run.press(Key::LeftShift).hold("right", 10).game.0.x, 20.0);
//! # Ok::<(), Error>(())
//! ```

mod bindings;
mod devices;
mod key;

use std::collections::VecDeque;

pub(crate) use bindings::Bindings;
pub(crate) use devices::Devices;
pub use key::Key;
pub(crate) use key::PAD_KEYS;

use crate::values::Vec2;

/// A change of input. Devices and replays both come down to these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    /// An action, by its index, went down or up.
    Action(u8, bool),
    Key(Key, bool),
    Pointer(i32, i32),
    /// A gamepad from 0, and its stick in hundredths.
    Stick(u8, [i8; 2]),
}

/// Buttons as bits.
#[derive(Clone, Copy, Debug, Default)]
struct Buttons {
    down: u128,
    pressed: u128,
    released: u128,
}

impl Buttons {
    /// Refuses a second press within one tick, which must wait for the next.
    fn change(&mut self, bit: u128, down: bool) -> bool {
        if down && self.pressed & bit != 0 {
            return false;
        }
        if down {
            self.down |= bit;
            self.pressed |= bit;
        } else {
            self.released |= self.down & bit;
            self.down &= !bit;
        }
        true
    }

    fn held(&self) -> u128 {
        self.down | self.pressed
    }
}

/// A gamepad's stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stick {
    /// The left one of the first gamepad.
    Pad,
    /// The left one of the second.
    Pad2,
}

/// An action's name or a [`Key`]: something that can be held.
pub trait Button: sealed::Button {}

impl Button for &str {}
impl Button for Key {}

mod sealed {
    pub trait Button: Copy {
        /// Whether it is a key, and its index among the keys or the actions.
        fn locate(self, input: &super::Input) -> (bool, usize);
    }

    impl Button for &str {
        #[inline]
        #[track_caller]
        fn locate(self, input: &super::Input) -> (bool, usize) {
            (false, input.action_index(self))
        }
    }

    impl Button for super::Key {
        fn locate(self, _: &super::Input) -> (bool, usize) {
            (true, self as usize)
        }
    }
}

/// The state of actions, keys and the pointer during one tick.
///
/// Asking about an action that the game does not have is a mistake in the program, and panics.
#[derive(Clone, Debug)]
pub struct Input {
    names: Vec<&'static str>,
    /// Actions, then keys.
    buttons: [Buttons; 2],
    /// When each action and key was last pressed, as a count of presses.
    pressed_at: [[u32; 128]; 2],
    presses: u32,
    pointer: Vec2,
    pointer_before: Vec2,
    sticks: [Vec2; 2],
}

impl Input {
    pub(crate) fn new(names: Vec<&'static str>) -> Self {
        Self {
            names,
            buttons: Default::default(),
            pressed_at: [[0; 128]; 2],
            presses: 0,
            pointer: Vec2::ZERO,
            pointer_before: Vec2::ZERO,
            sticks: [Vec2::ZERO; 2],
        }
    }

    /// Whether it is down. A tap shorter than a tick is held for that one tick.
    #[inline]
    #[track_caller]
    pub fn held(&self, button: impl Button) -> bool {
        let (is_key, index) = button.locate(self);
        self.buttons[usize::from(is_key)].held() >> index & 1 == 1
    }

    /// Whether it went down on this tick. Every press is seen by exactly one tick.
    #[inline]
    #[track_caller]
    pub fn pressed(&self, button: impl Button) -> bool {
        let (is_key, index) = button.locate(self);
        self.buttons[usize::from(is_key)].pressed >> index & 1 == 1
    }

    /// Whether it came up on this tick.
    #[inline]
    #[track_caller]
    pub fn released(&self, button: impl Button) -> bool {
        let (is_key, index) = button.locate(self);
        self.buttons[usize::from(is_key)].released >> index & 1 == 1
    }

    /// -1, 0 or 1. With both held, the one that was pressed later wins.
    #[inline]
    #[track_caller]
    pub fn axis(&self, negative: impl Button, positive: impl Button) -> f64 {
        let recency = |(is_key, index): (bool, usize)| {
            let is_held = self.buttons[usize::from(is_key)].held() >> index & 1 == 1;
            is_held.then(|| self.pressed_at[usize::from(is_key)][index])
        };
        f64::from(recency(positive.locate(self)).cmp(&recency(negative.locate(self))) as i8)
    }

    /// Where `left`, `right`, `up` and `down` point: zero, or a length of 1, diagonals included.
    pub fn direction(&self) -> Vec2 {
        Vec2::new(self.axis("left", "right"), self.axis("up", "down")).normalized()
    }

    /// How a stick is tilted, with a length from 0 to about 1. Tilted far, it also presses the pad's
    /// direction buttons, and so their actions.
    pub fn stick(&self, stick: Stick) -> Vec2 {
        self.sticks[stick as usize]
    }

    /// A key that went down on this tick, for "press any key" and for rebinding.
    pub fn pressed_key(&self) -> Option<Key> {
        Key::all().find(|&key| self.pressed(key))
    }

    /// Where the mouse is, in the game's screen pixels. [`Camera::to_world`](crate::Camera::to_world) goes further.
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// Whether the mouse moved on this tick, as for something that follows either it or the keys.
    pub fn pointer_moved(&self) -> bool {
        self.pointer != self.pointer_before
    }

    #[inline]
    #[track_caller]
    pub(crate) fn action_index(&self, action: &str) -> usize {
        match self.names.iter().position(|name| *name == action) {
            Some(index) => index,
            None => panic!("{}", pixhop_formats::unknown_name("action", action, &self.names)),
        }
    }

    #[track_caller]
    pub(crate) fn event(&self, button: impl Button, down: bool) -> Event {
        let (is_key, index) = button.locate(self);
        Key::all().nth(index).filter(|_| is_key).map_or(Event::Action(index as u8, down), |key| Event::Key(key, down))
    }

    pub(crate) fn action_names(&self) -> &[&'static str] {
        &self.names
    }

    /// Sets the actions directly, as bits, for a search. It never holds opposite ones, so their order is not kept.
    #[inline]
    pub(crate) fn set_actions(&mut self, down: u128, pressed: u128, released: u128) {
        self.buttons[0] = Buttons { down, pressed, released };
    }

    /// Starts a tick with as many waiting events as one tick can show, passing each of those to `taken`.
    pub(crate) fn advance(&mut self, events: &mut VecDeque<Event>, mut taken: impl FnMut(Event)) {
        self.pointer_before = self.pointer;
        for buttons in &mut self.buttons {
            (buttons.pressed, buttons.released) = (0, 0);
        }
        while let Some(event) = events.pop_front_if(|event| self.apply(*event)) {
            taken(event);
        }
    }

    fn apply(&mut self, event: Event) -> bool {
        let (set, index, down) = match event {
            Event::Action(action, down) => (0, usize::from(action), down),
            Event::Key(key, down) => (1, key as usize, down),
            Event::Stick(pad, [x, y]) => {
                self.sticks[usize::from(pad)] = Vec2::from((x, y)) / 100.0;
                return true;
            }
            Event::Pointer(x, y) => {
                self.pointer = (x, y).into();
                return true;
            }
        };
        let accepted = self.buttons[set].change(1 << index, down);
        if accepted && down {
            self.presses += 1;
            self.pressed_at[set][index] = self.presses;
        }
        accepted
    }
}
