//! Shows an action's keys, and lets the player choose another.

use super::widget::Kind;
use super::{Form, Task};
use crate::values::{Device, Key, TICKS_PER_SECOND};

/// It gives up after this many ticks. A pad has no button to spare for cancelling, apart from Start.
const PATIENCE: u32 = 5 * TICKS_PER_SECOND;
/// Its keys get at least this many lines' heights of room, so that the screen keeps its width as they change.
const WIDTH: f64 = 6.5;
const MOUSE: [Key; 5] = [Key::MouseLeft, Key::MouseRight, Key::MouseMiddle, Key::WheelUp, Key::WheelDown];

/// An action's name as a player would read it: `wall_jump` gives `Wall jump`.
pub(super) fn in_words(action: &str) -> String {
    let mut words = action.replace(['_', '-'], " ");
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words
}

impl Form<'_, '_> {
    /// Shows an action's keys on the device in use. Choosing it waits for a key, which
    /// [takes their place](crate::Tick::rebind). Escape, Start, a click or a wait of 5 seconds cancels that.
    ///
    /// It warns if the key now presses another action too, unless the game itself gave it to both.
    #[track_caller]
    pub fn key_binder(&mut self, label: &str, action: &str) -> bool {
        self.find_old(label, |kind| matches!(kind, Kind::Keys { .. }));
        let input = self.tick.input;
        let device = if input.device() == Device::Gamepad { Device::Gamepad } else { Device::Keyboard };
        let mut keys = input.keys(action).to_vec();
        let mut has_changed = false;
        if let Task::Binding(ticks_left) = self.screen.task
            && self.is_selected()
        {
            let pressed = Key::all().find(|&key| input.peek(key).0);
            let is_over = pressed.is_some() || ticks_left <= 1;
            self.screen.task = if is_over { Task::None } else { Task::Binding(ticks_left - 1) };
            if let Some(key) = pressed.filter(|&key| self.may_bind(action, key)) {
                self.tick.rebind(action, key);
                keys = self.tick.keys_now(action).to_vec();
                has_changed = true;
            }
        } else if self.is_chosen() {
            self.screen.task = Task::Binding(PATIENCE);
            self.screen.commands = Default::default();
        }
        keys.retain(|key| key.device() == device);
        let mut names: Vec<String> = keys.iter().map(|&key| input.key_name(key)).collect();
        names.dedup();
        let mut names = if names.is_empty() { "—".to_owned() } else { names.join(", ") };
        let width = self.width_of(&names).max(WIDTH * self.sizes.line);
        let clash = self.clash(action, &keys);
        let has_clash = clash.is_some();
        let mut is_waiting = false;
        if let Task::Binding(ticks_left) = self.screen.task
            && self.is_selected()
        {
            let (request, cancel) = if device == Device::Gamepad {
                ("Press a button…", "Start cancels")
            } else {
                ("Press a key…", "Esc cancels")
            };
            let seconds = ticks_left.div_ceil(TICKS_PER_SECOND);
            self.screen.note = Some((format!("{} ({seconds})", self.words(cancel)), false));
            names = self.words(request).to_owned();
            is_waiting = true;
        } else if let Some(warning) = clash.filter(|_| self.is_selected() || self.screen.note.is_none()) {
            self.screen.note = Some((warning, true));
        }
        self.add(label, Kind::Keys { names, is_waiting, has_clash }, width);
        self.changed_if(has_changed)
    }

    /// A click is nearly always meant for the menu. It is a choice only on the binder itself, in a game for the mouse.
    fn may_bind(&self, action: &str, key: Key) -> bool {
        let input = self.tick.input;
        if matches!(key, Key::MouseLeft | Key::WheelUp | Key::WheelDown) {
            let is_on_it = self.old_widget().is_some_and(|old| old.rect.contains_point(input.pointer()));
            let is_for_the_mouse = self.tick.usual_keys(action).iter().any(|usual| MOUSE.contains(usual));
            return is_on_it && is_for_the_mouse && !input.double_clicked() && input.device() != Device::Touch;
        }
        !Key::CANCELLING.contains(&key)
    }

    fn clash(&self, action: &str, keys: &[Key]) -> Option<String> {
        let input = self.tick.input;
        for key in keys {
            for &other in input.actions() {
                let is_meant = [action, other].iter().all(|action| self.tick.usual_keys(action).contains(key));
                if other != action && input.keys(other).contains(key) && !is_meant {
                    let [first, second] = [action, other].map(in_words);
                    let pieces = [&input.key_name(*key), "is both", &first, "and", &second];
                    return Some(pieces.map(|piece| self.words(piece)).join(" "));
                }
            }
        }
        None
    }
}
