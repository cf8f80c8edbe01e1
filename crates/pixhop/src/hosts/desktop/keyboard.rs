//! A window's keys, and the text that they type.

use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::KeyEvent;
use winit::keyboard::{Key as Meaning, ModifiersState, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::{Fullscreen, Window};

use super::presenter::Presenter;
use crate::hosts::Program;
use crate::values::{Key, Rect};

#[derive(Default)]
pub(super) struct Keyboard {
    pub modifiers: ModifiersState,
    is_typing: bool,
}

pub(super) fn set_full_screen(window: &Window, is_full_screen: bool) {
    window.set_fullscreen(is_full_screen.then_some(Fullscreen::Borderless(None)));
}

impl Keyboard {
    /// The system's helper for accents and other scripts would take keys from a game, so it is on only for typing.
    pub fn follow_the_game(&mut self, window: &Window, presenter: &Presenter, program: &Program) {
        let is_typing = program.typing().is_some();
        if std::mem::replace(&mut self.is_typing, is_typing) != is_typing {
            window.set_ime_allowed(is_typing);
            if let Some(typing) = program.typing() {
                let Rect { x, y, w, h } = presenter.to_window(typing.place);
                window.set_ime_cursor_area(PhysicalPosition::new(x, y), PhysicalSize::new(w, h));
            }
        }
    }

    pub fn key(&self, window: &Window, program: &mut Program, event: &KeyEvent) {
        let down = event.state.is_pressed();
        if down {
            self.type_text(program, event);
        }
        // winit's names for keys are the W3C's codes.
        let PhysicalKey::Code(code) = event.physical_key else { return };
        let Some(key) = Key::from_code(&format!("{code:?}")).filter(|_| !event.repeat) else { return };
        if key == Key::F11 && down {
            return set_full_screen(window, window.fullscreen().is_none());
        }
        if let Meaning::Character(printed) = event.key_without_modifiers()
            && let Some(simulation) = program.live()
        {
            simulation.name_key(key, &printed);
        }
        program.key(key, down);
    }

    fn type_text(&self, program: &mut Program, event: &KeyEvent) {
        let Some(typing) = program.typing() else { return };
        let Some(simulation) = program.live() else { return };
        // Windows gives Ctrl and Alt together for AltGr, which types.
        let is_shortcut = self.modifiers.control_key() && !self.modifiers.alt_key() || self.modifiers.super_key();
        let is_paste = match event.key_without_modifiers() {
            // An alphabet with no V has its shortcut where a US keyboard does.
            Meaning::Character(letter) if letter.is_ascii() => is_shortcut && letter == "v",
            Meaning::Character(_) => is_shortcut && event.physical_key == winit::keyboard::KeyCode::KeyV,
            Meaning::Named(NamedKey::Insert) => self.modifiers.shift_key(),
            meaning => meaning == NamedKey::Paste,
        };
        if is_paste {
            simulation.type_text(&(typing.paste)().unwrap_or_default());
        } else if let Some(text) = event.text.as_ref().filter(|text| !is_shortcut && !text.contains(char::is_control)) {
            simulation.type_text(text);
        }
    }
}
