//! The studio's side of the player: the jobs that its worker calls, and the game in its preview.

use js_sys::{Array, Map, Uint8Array};
use pixhop::prelude::*;
use wasm_bindgen::prelude::*;

use crate::page::Page;
use crate::{Manifest, archive, studio};

// The studio provides these. An exported game never calls them.
#[wasm_bindgen(js_namespace = pixhopStudio)]
extern "C" {
    fn progress(states: f64);
    fn fail(message: &str);
    /// The value of a slider, once it has been moved.
    fn tuning(name: &str) -> Option<f64>;
}

pub(crate) fn is_in_a_worker() -> bool {
    js_sys::Reflect::has(&js_sys::global(), &"document".into()) != Ok(true)
}

pub(crate) fn report_panics() {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
}

/// A game that starts at once, and follows the sliders as it is played. That makes it no good for recording.
pub(crate) struct Preview(MapGame);

impl Preview {
    pub fn new(mut game: MapGame) -> Self {
        pixhop::tooling::skip_title(&mut game);
        Self(game)
    }
}

impl Game for Preview {
    fn update(&mut self, tick: &mut Tick) {
        let cell = self.0.level().tile_size();
        if let Some(hero) = self.0.platformer_mut() {
            hero.jump_height = tuning("jump_height").map_or(hero.jump_height, |tiles| tiles * cell.y);
            hero.jump_time = tuning("jump_time").unwrap_or(hero.jump_time);
            hero.run_speed = tuning("run_speed").map_or(hero.run_speed, |tiles| tiles * cell.x);
        }
        self.0.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw(canvas);
    }

    fn status(&self) -> Status {
        self.0.status()
    }
}

/// The JSON and the bytes that a job answers with.
fn answer(facts: &serde_json::Value, bytes: &[u8]) -> Array {
    Array::of2(&facts.to_string().into(), &Uint8Array::from(bytes))
}

/// Each file's bytes, by its path. Only those with one of the `endings` are unpacked.
#[wasm_bindgen]
pub fn unzip(bytes: &[u8], endings: Vec<String>, most_files: usize, most_megabytes: u32) -> Result<Map, JsError> {
    let is_wanted = |path: &str| {
        let is_hidden = path.split('/').any(|part| part == "__MACOSX" || part.starts_with('.') && part.len() > 2);
        !is_hidden && path.rsplit_once('.').is_some_and(|(_, ending)| endings.contains(&ending.to_ascii_lowercase()))
    };
    let files = Map::new();
    for (path, bytes) in archive::unzip(bytes, is_wanted, most_files, most_megabytes.into())? {
        files.set(&path.into(), &Uint8Array::from(&bytes[..]));
    }
    Ok(files)
}

/// See [`studio::maps`].
#[wasm_bindgen]
pub fn maps(paths: Vec<String>) -> Vec<String> {
    studio::maps(&App::new(""), &paths)
}

/// The facts of a game, and the `assets.bin` that plays it.
#[wasm_bindgen]
pub fn open(manifest: &str) -> Result<Array, JsError> {
    let manifest = Manifest::parse(manifest)?;
    let (facts, game) = studio::review(&manifest.app(), &manifest);
    let bundle = game.map(|(title, files)| crate::page::bundle(&Manifest { title, ..manifest }.assets(files)));
    Ok(answer(&facts, &bundle.unwrap_or_default()))
}

/// The verdict, and its picture.
#[wasm_bindgen]
pub fn check(manifest: &str) -> Result<Array, JsError> {
    let manifest = Manifest::parse(manifest)?;
    let (facts, picture) = studio::check(&manifest.app(), &manifest, |states| progress(states as f64))?;
    Ok(answer(&facts, &picture))
}

/// The zip that `pixhop export web` would write.
#[wasm_bindgen]
pub fn publish(manifest: &str, program: Vec<u8>, glue: Vec<u8>, icon: Vec<u8>) -> Result<Vec<u8>, JsError> {
    let manifest = Manifest::parse(manifest)?;
    let (title, files) = studio::review(&manifest.app(), &manifest).1?;
    let assets = Manifest { title: title.clone(), ..manifest }.assets(files);
    Ok(archive::zip(&Page { title, icon, program, glue, assets }.for_a_host(), false)?)
}
