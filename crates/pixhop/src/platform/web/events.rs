//! The page's keys, pointers and focus, passed on to the game.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{Event, KeyboardEvent, PointerEvent, WheelEvent};

use super::page::Page;
use super::window;
use crate::{Key, Vec2};

pub(super) fn listen(page: &Rc<RefCell<Page>>) {
    let on = |names: &[&str], handle: fn(&mut Page, &Event)| {
        let page = Rc::clone(page);
        let listener = Closure::<dyn Fn(Event)>::new(move |event| {
            if let Ok(mut page) = page.try_borrow_mut() {
                handle(&mut page, &event);
            }
        });
        let listener = listener.into_js_value();
        names.iter().for_each(|name| _ = window().add_event_listener_with_callback(name, listener.unchecked_ref()));
    };
    on(&["keydown", "keyup"], |page, event| key(page, event.unchecked_ref()));
    on(&["pointerdown", "pointermove", "pointerup", "pointercancel"], |page, event| {
        pointer(page, event.unchecked_ref())
    });
    on(&["wheel"], |page, event| page.player.wheel(-event.unchecked_ref::<WheelEvent>().delta_y()));
    on(&["contextmenu"], |_, event| event.prevent_default());
    on(&["keydown", "pointerup"], gesture);
    on(&["focus", "blur"], |page, event| page.player.focus(event.type_() == "focus"));
    on(&["visibilitychange"], |page, _| {
        // Hidden counts as losing the focus, whether or not the game had it.
        page.player.focus(true);
        page.player.focus(window().document().is_some_and(|document| !document.hidden()));
    });
    let _ = window().focus();
    page.borrow_mut().player.focus(window().document().is_some_and(|document| document.has_focus() == Ok(true)));
}

fn gesture(page: &mut Page, _: &Event) {
    page.speaker.wake();
    if std::mem::take(&mut page.wants_full_screen) {
        super::toggle_full_screen();
    }
}

fn key(page: &mut Page, event: &KeyboardEvent) {
    let (Some(key), down) = (Key::from_code(&event.code()), event.type_() == "keydown") else { return };
    // macOS reports no release of a key that was pressed with Command.
    if down && event.meta_key() {
        return;
    }
    if key == Key::F11 {
        event.prevent_default();
        return (down && !event.repeat()).then(super::toggle_full_screen).unwrap_or(());
    }
    let is_overlays = !event.repeat() && page.player.key(key, down);
    // Arrows and Space must not scroll the page, but the browser keeps its shortcuts.
    let is_browsers = event.ctrl_key() || event.alt_key() || key == Key::Tab || (Key::F1..=Key::F12).contains(&key);
    if is_overlays || !is_browsers {
        event.prevent_default();
    }
}

fn pointer(page: &mut Page, event: &PointerEvent) {
    let point = page.screen.to_screen(Vec2::from((event.client_x(), event.client_y())));
    if event.type_() == "pointerdown" {
        // In an iframe a touch does not bring the focus by itself.
        let _ = window().focus();
        page.player.focus(true);
    }
    if event.pointer_type() == "touch" {
        let is_down = matches!(event.type_().as_str(), "pointerdown" | "pointermove");
        return page.player.touch(event.pointer_id() as u64, Some(point).filter(|_| is_down));
    }
    page.player.pointer(point);
    for (bit, key) in [Key::MouseLeft, Key::MouseRight, Key::MouseMiddle].into_iter().enumerate() {
        page.player.key(key, event.buttons() >> bit & 1 == 1);
    }
}
