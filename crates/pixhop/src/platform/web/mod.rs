//! The browser. The page that `pixhop export web` writes fetches the files, and then runs `main`.

mod events;
mod gamepads;
mod page;
mod screen;
mod speaker;
pub(super) mod storage;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use js_sys::{Map, Uint8Array};
use pixhop_formats::Files;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, console};

use super::flags::Flags;
use super::runner::Runner;
use crate::app::Build;
use crate::assets::Embedded;
use crate::session::Session;
use crate::{App, Error, Game, Result};

// What the page's loader provides. A later exporter must go on providing it, for games with this engine.
#[wasm_bindgen(js_namespace = pixhop)]
extern "C" {
    /// Each file's bytes, by its path from the project's folder.
    fn files() -> Map;
    /// Flags, from the page's address.
    fn args() -> Vec<String>;
    fn canvas() -> HtmlCanvasElement;
    #[wasm_bindgen(js_name = showError)]
    fn show_error(message: &str);
    #[wasm_bindgen(js_name = toggleFullScreen)]
    fn toggle_full_screen();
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

pub(crate) fn notice(message: impl Display) {
    console::warn_1(&message.to_string().into());
}

pub(crate) fn fail(error: &Error) {
    show_error(&error.to_string());
}

pub(crate) fn cores() -> usize {
    1
}

pub(crate) fn variable(_: &str) -> Option<String> {
    None
}

pub(crate) fn milliseconds() -> f64 {
    js_sys::Date::now()
}

pub(super) fn fresh_seed() -> u64 {
    (js_sys::Math::random() * 1e9) as u64
}

/// The page's files, copied out of it once.
fn fetched() -> &'static BTreeMap<String, Vec<u8>> {
    thread_local!(static FETCHED: OnceCell<&'static BTreeMap<String, Vec<u8>>> = const { OnceCell::new() });
    let copy = || {
        let mut copies = BTreeMap::new();
        files().for_each(&mut |bytes, path| {
            copies.insert(path.as_string().unwrap_or_default(), bytes.unchecked_into::<Uint8Array>().to_vec());
        });
        &*Box::leak(Box::new(copies))
    };
    FETCHED.with(|fetched| *fetched.get_or_init(copy))
}

pub(crate) fn asset_folder(chosen: Option<PathBuf>) -> Box<dyn Files> {
    let folder = chosen.unwrap_or_else(|| "assets".into());
    let folder = folder.strip_prefix(".").unwrap_or(&folder);
    let inside = |(path, bytes): (&String, &'static Vec<u8>)| {
        Some((Path::new(path).strip_prefix(folder).ok()?.to_string_lossy().into_owned(), bytes.as_slice()))
    };
    Box::new(Embedded { files: fetched().iter().filter_map(inside).collect(), behind: None })
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let bytes = fetched().get(&*path.to_string_lossy()).cloned();
    bytes.ok_or_else(|| Error::new("the page has no such file").in_file(path.display()))
}

pub(crate) fn write_file(path: &Path, _: &[u8]) -> Result<()> {
    Err(Error::new("a page cannot write files").in_file(path.display()))
}

pub(crate) fn run(app: App, build: Build) -> Result<()> {
    std::panic::set_hook(Box::new(|panic| show_error(&panic.to_string())));
    window().document().inspect(|document| document.set_title(&app.title));
    let flags = Flags::parse(app.args.clone().unwrap_or_else(|| args().into_iter().map(Into::into).collect()))?;
    page::open(&app, Runner::start(&app, &flags, build)?, flags.headless)
}

/// A trace goes to the console. Nothing else can be written.
pub(super) struct Outputs {
    traces: bool,
}

impl Outputs {
    pub fn open(flags: &Flags, _: [u32; 2]) -> Result<Self> {
        Ok(Self { traces: flags.trace.is_some() })
    }

    pub fn after_tick(&mut self, session: &mut Session, game: &dyn Game) -> Result<()> {
        if self.traces {
            print(game.status().trace_row(session.ticks));
        }
        Ok(())
    }
}
