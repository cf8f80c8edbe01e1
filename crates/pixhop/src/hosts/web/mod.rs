//! The browser. The page that `pixhop export web` writes fetches the files, and then runs `main`.

mod events;
mod gamepads;
mod page;
mod screen;
mod speaker;
pub(super) mod storage;
mod touch_buttons;

use std::fmt::Display;

use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, console};

use super::{Build, Flags, Program, Run, crash};
use crate::game_loop::{App, Game};
use crate::values::{Error, Result};

/// A fresh seed is below this, so that it is short enough to type.
const FRESH_SEEDS: f64 = 1e9;

// What the page's loader provides. A later exporter must go on providing it, for games with this engine.
#[wasm_bindgen(js_namespace = pixhop)]
extern "C" {
    /// Flags, from the page's address.
    fn args() -> Vec<String>;
    fn canvas() -> HtmlCanvasElement;
    #[wasm_bindgen(js_name = showError)]
    fn show_error(message: &str);
    /// Tells the player something for a few seconds.
    #[wasm_bindgen(js_name = showNotice)]
    fn show_notice(message: &str);
    /// Has the browser download a file.
    #[wasm_bindgen(js_name = saveFile)]
    fn save_file(name: &str, bytes: &[u8]);
    /// Puts a link to this replay under the error.
    #[wasm_bindgen(js_name = offerReplay)]
    fn offer_replay(text: &str);
    #[wasm_bindgen(js_name = clearButtons)]
    fn clear_buttons();
    /// Shows a touch button, by its middle and its radius in CSS pixels.
    #[wasm_bindgen(js_name = addButton)]
    fn add_button(label: &str, x: f64, y: f64, radius: f64, is_held: bool);
    #[wasm_bindgen(js_name = toggleFullScreen)]
    fn toggle_full_screen();
    /// It waits for a click or a key if it must.
    #[wasm_bindgen(js_name = setFullScreen)]
    fn set_full_screen(is_wanted: bool);
    #[wasm_bindgen(js_name = isFullScreen)]
    fn is_full_screen() -> bool;
    /// Takes typing for a text that is this share of the way down the picture, or stops.
    #[wasm_bindgen(js_name = setTyping)]
    fn set_typing(is_typing: bool, share: f64);
    /// What has been typed since the last call. A letter that was rubbed out is the character for a backspace.
    #[wasm_bindgen(js_name = takeTyped)]
    fn take_typed() -> String;
    /// A key's code and what it types, with a space between, for one key that has not been told of. Else it is empty.
    #[wasm_bindgen(js_name = takeKeyName)]
    fn take_key_name() -> String;
}

fn window() -> web_sys::Window {
    web_sys::window().expect("a game runs in a page")
}

fn failure(exception: JsValue) -> Error {
    Error::new(String::from(js_sys::Object::from(exception).to_string()))
}

fn print(text: impl Display) {
    console::log_1(&text.to_string().into());
}

pub(super) fn fail(error: &Error) {
    show_error(&error.to_string());
}

pub(super) fn milliseconds() -> f64 {
    js_sys::Date::now()
}

pub(super) fn fresh_seed() -> u64 {
    (js_sys::Math::random() * FRESH_SEEDS) as u64
}

/// The browser finds it a free name. This returns the one that was asked for.
pub(super) fn keep_file(stem: &str, ending: &str, bytes: &[u8]) -> Result<String> {
    let name = format!("{stem}.{ending}");
    save_file(&name, bytes);
    Ok(name)
}

/// A page has no Ctrl-C.
pub(super) fn is_interrupted() -> bool {
    false
}

pub(super) fn run(app: App, build: Build<Box<dyn Game>>) -> Result<()> {
    std::panic::set_hook(Box::new(|panic| {
        show_error(&panic.to_string());
        if let Some(crash) = crash::take() {
            offer_replay(&crash.replay);
        }
    }));
    if let Some(document) = window().document() {
        document.set_title(&app.title);
    }
    let flags = Flags::parse(app.args.clone().unwrap_or_else(|| args().into_iter().map(Into::into).collect()))?;
    let mut program = Program::start(&app, &flags, build)?;
    program.catch_up(&flags)?;
    page::open(&app, program, flags.headless)
}

/// A trace goes to the console. Nothing else can be written.
pub(super) struct Outputs {
    traces: bool,
}

impl Outputs {
    pub fn open(flags: &Flags, _: [u32; 2]) -> Result<Self> {
        Ok(Self { traces: flags.trace.is_some() })
    }

    pub fn add_picture(&mut self, _: &mut Run<impl Game>) -> Result<()> {
        Ok(())
    }

    pub fn add_row(&mut self, run: &Run<impl Game>) -> Result<()> {
        if self.traces {
            print(run.status().trace_row(run.ticks()));
        }
        Ok(())
    }
}
