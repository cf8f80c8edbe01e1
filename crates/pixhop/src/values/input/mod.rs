//! What the player is doing during one tick.
//!
//! Games ask about named actions, which [`App::action`](crate::App::action) binds to keys. Every game starts with
//! `left`, `right`, `up`, `down` (arrows and WASD), `jump` (Space), `confirm` (Return) and `pause` (Escape, P).
//!
//! ```
//! # use pixhop::prelude::*;
//! struct Walk {
//!     position: Vec2,
//! }
//!
//! impl Game for Walk {
//!     fn update(&mut self, tick: &mut Tick) {
//!         let speed = if tick.input.held(Key::LeftShift) { 2.0 } else { 1.0 };
//!         self.position += tick.input.direction() * speed;
//!     }
//! #   fn draw(&self, _: &mut Canvas) {}
//! }
//!
//! let mut run = App::new("Walk").start(|_| Ok(Walk { position: Vec2::ZERO }))?;
//! assert_eq!(run.press(Key::LeftShift).hold("right", 10).game.position.x, 20.0);
//! # Ok::<(), Error>(())
//! ```

mod asked;
mod bindings;
mod clicks;
mod device;
mod devices;
mod hints;
mod key;

use std::cmp::Ordering;
use std::collections::VecDeque;

pub(crate) use asked::take_keys_asked_about;
pub(crate) use bindings::Bindings;
use clicks::Clicks;
pub(crate) use device::STICKS;
pub use device::{Device, Stick};
pub(crate) use devices::Devices;
pub use key::Key;
pub(crate) use key::PAD_KEYS;

use crate::values::Vec2;

/// There is room for this many actions, and this many keys: one for each bit.
const MOST_BUTTONS: usize = u128::BITS as usize;
/// What an event says for a stick that is tilted all the way.
const FULL_TILT: f64 = 100.0;

/// A change of input. Devices and replays both come down to these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    /// An action, by its index, went down or up.
    Action(u8, bool),
    Key(Key, bool),
    Pointer(i32, i32),
    /// A stick's tilt, in hundredths.
    Stick(Stick, [i8; 2]),
    /// The player has turned to this one.
    Device(Device),
    /// The game's screen now has this width and height.
    Screen([u32; 2]),
    FullScreen(bool),
    Typed(char),
    /// This is what is printed on a key of the player's keyboard.
    Printed(Key, char),
}

/// The state of every action, or of every key, with a bit for each.
#[derive(Clone, Debug)]
struct Buttons {
    down: u128,
    pressed: u128,
    released: u128,
    /// When each was last pressed, as a count of presses.
    pressed_at: [u32; MOST_BUTTONS],
}

impl Buttons {
    const NONE: Self = Self { down: 0, pressed: 0, released: 0, pressed_at: [0; MOST_BUTTONS] };

    /// Refuses a second press within one tick, which must wait for the next. `presses` counts those accepted.
    fn change(&mut self, index: usize, down: bool, presses: &mut u32) -> bool {
        if down && has_bit(self.pressed, index) {
            return false;
        }
        let bit = 1 << index;
        if down {
            self.down |= bit;
            self.pressed |= bit;
            *presses += 1;
            self.pressed_at[index] = *presses;
        } else {
            self.released |= self.down & bit;
            self.down &= !bit;
        }
        true
    }

    fn begin_tick(&mut self) {
        self.pressed = 0;
        self.released = 0;
    }

    #[inline]
    fn is_held(&self, index: usize) -> bool {
        has_bit(self.down | self.pressed, index)
    }
}

#[inline]
fn has_bit(bits: u128, index: usize) -> bool {
    (bits >> index) & 1 == 1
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
            super::asked::note(self);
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
    /// A copy of the simulation's, from which buttons are named.
    pub(crate) bindings: Bindings,
    device: Device,
    actions: Buttons,
    keys: Buttons,
    presses: u32,
    pointer: Vec2,
    pointer_before: Vec2,
    sticks: [Vec2; STICKS.len()],
    clicks: Clicks,
    typed: String,
    /// For each key, what is printed on it, where that is known not to be what a US keyboard has.
    printed: [Option<char>; MOST_BUTTONS],
    is_full_screen: bool,
}

impl Input {
    pub(crate) fn new(bindings: &Bindings) -> Self {
        Self {
            names: bindings.names(),
            bindings: bindings.clone(),
            device: Device::default(),
            actions: Buttons::NONE,
            keys: Buttons::NONE,
            presses: 0,
            pointer: Vec2::ZERO,
            pointer_before: Vec2::ZERO,
            sticks: [Vec2::ZERO; STICKS.len()],
            clicks: Clicks::default(),
            typed: String::new(),
            printed: [None; MOST_BUTTONS],
            is_full_screen: false,
        }
    }

    /// Whether it is down. A tap shorter than a tick is held for that one tick.
    #[inline]
    #[track_caller]
    pub fn held(&self, button: impl Button) -> bool {
        let (buttons, index) = self.find(button);
        buttons.is_held(index)
    }

    /// Whether it went down on this tick. Every press is seen by exactly one tick.
    #[inline]
    #[track_caller]
    pub fn pressed(&self, button: impl Button) -> bool {
        let (buttons, index) = self.find(button);
        has_bit(buttons.pressed, index)
    }

    /// Whether it came up on this tick.
    #[inline]
    #[track_caller]
    pub fn released(&self, button: impl Button) -> bool {
        let (buttons, index) = self.find(button);
        has_bit(buttons.released, index)
    }

    /// -1, 0 or 1. With both held, the one that was pressed later wins.
    #[inline]
    #[track_caller]
    pub fn axis(&self, negative: impl Button, positive: impl Button) -> f64 {
        // A button that is not held gives `None`, which is less than any press.
        match self.held_since(positive).cmp(&self.held_since(negative)) {
            Ordering::Less => -1.0,
            Ordering::Equal => 0.0,
            Ordering::Greater => 1.0,
        }
    }

    /// When a button was pressed, as a count of presses, if it is held.
    #[track_caller]
    #[inline(always)]
    fn held_since(&self, button: impl Button) -> Option<u32> {
        let (buttons, index) = self.find(button);
        if buttons.is_held(index) { Some(buttons.pressed_at[index]) } else { None }
    }

    /// The keys or the actions, whichever a button is one of, and its index among them.
    #[inline]
    #[track_caller]
    fn find(&self, button: impl Button) -> (&Buttons, usize) {
        let (is_key, index) = button.locate(self);
        let buttons = if is_key { &self.keys } else { &self.actions };
        (buttons, index)
    }

    /// Where `left`, `right`, `up` and `down` point: zero, or a length of 1, diagonals included.
    pub fn direction(&self) -> Vec2 {
        Vec2::new(self.axis("left", "right"), self.axis("up", "down")).normalized()
    }

    /// How a stick is tilted, with a length from 0 to about 1. Tilted far, a left stick also presses the pad's
    /// direction buttons, and so their actions.
    pub fn stick(&self, stick: Stick) -> Vec2 {
        self.sticks[stick as usize]
    }

    /// A key that went down on this tick, for "press any key" and for rebinding.
    pub fn pressed_key(&self) -> Option<Key> {
        Key::all().find(|&key| has_bit(self.keys.pressed, key as usize))
    }

    /// Where the mouse is, in the game's screen pixels. [`Camera::to_world`](crate::Camera::to_world) goes further.
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// Whether the mouse moved on this tick, as for something that follows either it or the keys.
    pub fn pointer_moved(&self) -> bool {
        self.pointer != self.pointer_before
    }

    /// Whether the left button went down on this tick for the second time in half a second, at about the same place.
    pub fn double_clicked(&self) -> bool {
        self.pressed(Key::MouseLeft) && self.clicks.was_double
    }

    /// What was typed or pasted on this tick, while the game [accepts typing](crate::Tick::accept_typing). It comes
    /// before any Backspace, Return or arrow of the same tick.
    pub fn typed(&self) -> &str {
        &self.typed
    }

    /// Whether the game fills the display. Replays record it.
    pub fn is_fullscreen(&self) -> bool {
        self.is_full_screen
    }

    /// The keys and buttons that press an action now.
    #[track_caller]
    pub fn keys(&self, action: &str) -> &[Key] {
        &self.bindings.all()[self.action_index(action)].keys
    }

    /// The names of the game's actions.
    pub fn actions(&self) -> &[&'static str] {
        &self.names
    }

    /// Whether a key went down on this tick, and whether it is held. Asking this does not give it a touch button.
    pub(crate) fn peek(&self, key: Key) -> (bool, bool) {
        (has_bit(self.keys.pressed, key as usize), self.keys.is_held(key as usize))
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
        if is_key && let Some(key) = Key::all().nth(index) {
            Event::Key(key, down)
        } else {
            Event::Action(index as u8, down)
        }
    }

    /// Sets the actions directly, as bits, for a search. It never holds opposite ones, so their order is not kept.
    #[inline]
    pub(crate) fn set_actions(&mut self, down: u128, pressed: u128, released: u128) {
        self.actions.down = down;
        self.actions.pressed = pressed;
        self.actions.released = released;
    }

    /// Starts a tick with as many waiting events as one tick can show, passing each of those to `taken`.
    pub(crate) fn advance(&mut self, events: &mut VecDeque<Event>, mut taken: impl FnMut(Event)) {
        self.pointer_before = self.pointer;
        self.typed.clear();
        self.clicks.begin_tick();
        self.actions.begin_tick();
        self.keys.begin_tick();
        while let Some(&event) = events.front() {
            if !self.apply(event) {
                break;
            }
            events.pop_front();
            taken(event);
        }
    }

    /// Returns whether this tick can show the event.
    pub(crate) fn apply(&mut self, event: Event) -> bool {
        match event {
            Event::Action(action, down) => self.actions.change(action.into(), down, &mut self.presses),
            Event::Key(key, down) => {
                let is_shown = self.keys.change(key as usize, down, &mut self.presses);
                if is_shown && down && key == Key::MouseLeft {
                    self.clicks.add(self.pointer);
                }
                is_shown
            }
            // A tick does not tell which came first, so what is typed after a key such as Backspace waits for the next.
            Event::Typed(_) if self.keys.pressed != 0 => false,
            Event::Typed(letter) => {
                self.typed.push(letter);
                true
            }
            Event::Printed(key, letter) => {
                self.printed[key as usize] = Some(letter);
                true
            }
            Event::FullScreen(is_full_screen) => {
                self.is_full_screen = is_full_screen;
                true
            }
            // The simulation keeps the size.
            Event::Screen(_) => true,
            Event::Device(device) => {
                self.device = device;
                true
            }
            Event::Stick(stick, [x, y]) => {
                self.sticks[stick as usize] = Vec2::from((x, y)) / FULL_TILT;
                true
            }
            Event::Pointer(x, y) => {
                self.pointer = (x, y).into();
                true
            }
        }
    }
}
