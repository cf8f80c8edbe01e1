//! The page's keys, pointers and focus, passed on to the game.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, Event, KeyboardEvent, PointerEvent, WheelEvent};

use super::page::Page;
use super::window;
use crate::hosts::HAS_TOOLS;
use crate::hosts::touch::Spot;
use crate::values::{Key, Vec2};

const BACKSPACE: char = '\u{8}';
const PIXELS_A_NOTCH: f64 = 50.0;
/// The mouse's buttons, in the order of their bits in an event. Each has the number by which an event names it.
const MOUSE_BUTTONS: [(Key, i16); 3] = [(Key::MouseLeft, 0), (Key::MouseRight, 2), (Key::MouseMiddle, 1)];

pub(super) fn listen(page: &Rc<RefCell<Page>>) {
    // A listener on the window may not keep the wheel from scrolling unless it says so.
    let options = AddEventListenerOptions::new();
    options.set_passive(false);
    let on = |names: &[&str], handle: fn(&mut Page, &Event)| {
        let page = Rc::clone(page);
        let listener = Closure::<dyn Fn(Event)>::new(move |event| {
            if let Ok(mut page) = page.try_borrow_mut() {
                handle(&mut page, &event);
            }
        });
        let listener = listener.into_js_value();
        for name in names {
            let _ = window().add_event_listener_with_callback_and_add_event_listener_options(
                name,
                listener.unchecked_ref(),
                &options,
            );
        }
    };
    on(&["keydown", "keyup"], |page, event| key(page, event.unchecked_ref()));
    on(&["pointerdown", "pointermove", "pointerup", "pointercancel"], |page, event| {
        pointer(page, event.unchecked_ref())
    });
    on(&["wheel"], |page, event| wheel(page, event.unchecked_ref()));
    on(&["contextmenu"], |_, event| event.prevent_default());
    on(&["keydown", "pointerup", "touchend"], gesture);
    on(&["focus", "blur"], |page, event| page.program.focus(event.type_() == "focus"));
    on(&["visibilitychange"], |page, _| pause_unless_watched(page));
    // The game waits for the focus and does not take it, since a visitor may be typing in the page around it.
    pause_unless_watched(&mut page.borrow_mut());
}

/// It pauses whether or not the game had the focus before.
fn pause_unless_watched(page: &mut Page) {
    page.program.focus(true);
    page.program.focus(is_watched());
}

fn is_watched() -> bool {
    window().document().is_some_and(|document| !document.hidden() && document.has_focus() == Ok(true))
}

fn gesture(page: &mut Page, event: &Event) {
    if event.dyn_ref::<KeyboardEvent>().is_some_and(|event| event.key() == "Escape") {
        return;
    }
    page.speaker.wake();
}

/// Passes on what the page has learnt of the keyboard.
pub(super) fn take_text(page: &mut Page) {
    let Some(simulation) = page.program.live() else { return };
    while let Some((code, typed)) = super::take_key_name().split_once(' ') {
        if let Some(key) = Key::from_code(code) {
            simulation.name_key(key, typed);
        }
    }
    for (index, text) in super::take_typed().split(BACKSPACE).enumerate() {
        if index > 0 {
            simulation.touch_key(Key::Backspace, true);
            simulation.touch_key(Key::Backspace, false);
        }
        simulation.type_text(text);
    }
}

fn key(page: &mut Page, event: &KeyboardEvent) {
    // The page then has a link to start again, which needs Tab and Return.
    if page.has_failed || page.program.is_over() {
        return;
    }
    let down = event.type_() == "keydown";
    // macOS reports no release of a key while Command is held.
    if event.key() == "Meta" {
        page.program.release_all();
    }
    if down && (event.meta_key() || event.is_composing()) {
        return;
    }
    take_text(page);
    let Some(key) = Key::from_code(&event.code()) else { return };
    if key == Key::F11 {
        event.prevent_default();
        if down && !event.repeat() {
            super::toggle_full_screen();
        }
        return;
    }
    let is_overlays = !event.repeat() && page.program.key(key, down);
    // The game's own keys must not scroll the page or leave it, but the browser keeps its other shortcuts.
    let is_browsers = match key {
        _ if page.program.typing().is_some() && (key.types() || key == Key::Insert) => true,
        Key::Left | Key::Right | Key::Up | Key::Down | Key::Space => false,
        Key::F9 | Key::F10 if HAS_TOOLS => false,
        _ if key == Key::Tab || (Key::F1..=Key::F12).contains(&key) => !is_used(page, key),
        _ => event.ctrl_key() || event.alt_key(),
    };
    if is_overlays || !is_browsers {
        event.prevent_default();
    }
}

fn is_used(page: &Page, key: Key) -> bool {
    page.program.run.playthrough.uses(key)
}

fn wheel(page: &mut Page, event: &WheelEvent) {
    // A visitor who has not clicked the game is scrolling past it, and one who holds Ctrl is zooming.
    if !is_watched() || event.ctrl_key() {
        return;
    }
    if is_used(page, Key::WheelUp) || is_used(page, Key::WheelDown) {
        event.prevent_default();
    }
    let a_notch = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { PIXELS_A_NOTCH } else { 1.0 };
    page.program.wheel(-event.delta_y() / a_notch);
}

fn pointer(page: &mut Page, event: &PointerEvent) {
    let in_page = Vec2::from((event.client_x(), event.client_y()));
    let on_screen = page.screen.to_screen(in_page);
    let has_landed = event.type_() == "pointerdown";
    if has_landed {
        // In an iframe a touch does not bring the focus by itself.
        let _ = window().focus();
        page.program.focus(true);
    }
    // Away from a touch screen, a pen is that of a drawing tablet, and stands for the mouse.
    let is_stylus = event.pointer_type() == "pen" && page.program.run.is_being_touched();
    let finger = event.pointer_id() as u64;
    let is_finger = event.pointer_type() == "touch" || is_stylus;
    if has_landed && is_finger || page.program.run.touch_controls.is_down(finger) {
        let is_down = has_landed || event.type_() == "pointermove";
        let spot = if is_down { Some(Spot { among_buttons: in_page, on_screen }) } else { None };
        return page.program.touch(&page.touch_buttons.layout, finger, spot);
    }
    if event.pointer_type() == "touch" {
        return;
    }
    page.program.pointer(on_screen);
    for (bit, (key, number)) in MOUSE_BUTTONS.into_iter().enumerate() {
        let down = event.buttons() >> bit & 1 == 1;
        // A button that was down before the game could hear it is not a click. A hovering stylus lets go of no finger.
        if event.button() == number || !down && !is_stylus {
            page.program.key(key, down);
        }
    }
}
