//! The page's keys, pointers and focus, passed on to the game.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{Event, KeyboardEvent, PointerEvent, WheelEvent};

use super::page::Page;
use super::window;
use crate::values::{Key, Vec2};

const PIXELS_A_NOTCH: f64 = 50.0;

pub(super) fn listen(page: &Rc<RefCell<Page>>) {
    let on = |names: &[&str], handle: fn(&mut Page, &Event)| {
        let page = Rc::clone(page);
        let listener = Closure::<dyn Fn(Event)>::new(move |event| {
            if let Ok(mut page) = page.try_borrow_mut() {
                handle(&mut page, &event);
            }
        });
        let listener = listener.into_js_value();
        for name in names {
            let _ = window().add_event_listener_with_callback(name, listener.unchecked_ref());
        }
    };
    on(&["keydown", "keyup"], |page, event| key(page, event.unchecked_ref()));
    on(&["pointerdown", "pointermove", "pointerup", "pointercancel"], |page, event| {
        pointer(page, event.unchecked_ref())
    });
    on(&["wheel"], |page, event| {
        let event: &WheelEvent = event.unchecked_ref();
        let a_notch = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { PIXELS_A_NOTCH } else { 1.0 };
        page.program.wheel(-event.delta_y() / a_notch);
    });
    on(&["contextmenu"], |_, event| event.prevent_default());
    on(&["keydown", "pointerup"], gesture);
    on(&["focus", "blur"], |page, event| page.program.focus(event.type_() == "focus"));
    on(&["visibilitychange"], |page, _| {
        // Hidden counts as losing the focus, whether or not the game had it.
        page.program.focus(true);
        page.program.focus(is_watched());
    });
    let _ = window().focus();
    page.borrow_mut().program.focus(is_watched());
}

fn is_watched() -> bool {
    window().document().is_some_and(|document| !document.hidden() && document.has_focus() == Ok(true))
}

fn gesture(page: &mut Page, event: &Event) {
    if event.dyn_ref::<KeyboardEvent>().is_some_and(|event| event.key() == "Escape") {
        return;
    }
    page.speaker.wake();
    if std::mem::take(&mut page.wants_full_screen) {
        super::toggle_full_screen();
    }
}

fn key(page: &mut Page, event: &KeyboardEvent) {
    let down = event.type_() == "keydown";
    // macOS reports no release of a key while Command is held.
    if event.key() == "Meta" {
        page.program.release_all();
    }
    if down && event.meta_key() {
        return;
    }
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
        Key::Left | Key::Right | Key::Up | Key::Down | Key::Space => false,
        _ if key == Key::Tab || (Key::F1..=Key::F12).contains(&key) => {
            !page.program.run.playthrough.simulation.memory.bindings.uses(key)
        }
        _ => event.ctrl_key() || event.alt_key(),
    };
    if is_overlays || !is_browsers {
        event.prevent_default();
    }
}

fn pointer(page: &mut Page, event: &PointerEvent) {
    let point = page.screen.to_screen(Vec2::from((event.client_x(), event.client_y())));
    if event.type_() == "pointerdown" {
        // In an iframe a touch does not bring the focus by itself.
        let _ = window().focus();
        page.program.focus(true);
    }
    if event.pointer_type() == "touch" {
        let is_down = matches!(event.type_().as_str(), "pointerdown" | "pointermove");
        return page.program.touch(event.pointer_id() as u64, if is_down { Some(point) } else { None });
    }
    page.program.pointer(point);
    for (bit, key) in [Key::MouseLeft, Key::MouseRight, Key::MouseMiddle].into_iter().enumerate() {
        page.program.key(key, event.buttons() >> bit & 1 == 1);
    }
}
