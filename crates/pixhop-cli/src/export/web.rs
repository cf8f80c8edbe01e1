//! Turns a WebAssembly program and its assets into a page.

use std::hash::{DefaultHasher, Hash, Hasher};

use pixhop::prelude::{Error, Result};
use serde_json::json;
use wasm_bindgen_cli_support::Bindgen;

use super::Files;
use super::cargo::Built;

pub(super) fn page(built: &Built, assets: &Files) -> Result<Files> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(&built.program).out_name("game").remove_name_section(true).remove_producers_section(true);
    let mut output = bindgen.web(true).and_then(Bindgen::generate_output).map_err(|error| {
        let cause = format!("cannot prepare it for a page; export with the pixhop that the game uses: {error:#}");
        Error::new(cause).in_file(built.program.display())
    })?;
    let wasm = output.wasm_mut().emit_wasm();
    let bundled = bundle(assets);
    let download_bytes = wasm.len() + bundled.len();
    let mut files: Files = vec![
        ("game.wasm".into(), wasm),
        ("assets.bin".into(), bundled),
        ("game.js".into(), output.js().into()),
        ("loader.js".into(), include_bytes!("../../page/loader.js").into()),
    ];
    // The version goes in each address, so that a cache never mixes the files of two exports.
    let mut version = DefaultHasher::new();
    files.hash(&mut version);
    let html = include_str!("../../page/index.html")
        .replace("{{version}}", &format!("{:x}", version.finish()))
        .replace("{{bytes}}", &download_bytes.to_string())
        .replace("{{title}}", &html_escape::encode_text(&built.name));
    files.push(("index.html".into(), html.into()));
    Ok(files)
}

/// A line of JSON with each file's path and length, then their bytes. Hosts limit how many files a page has, and
/// mangle their names.
fn bundle(assets: &Files) -> Vec<u8> {
    let index: Vec<_> = assets.iter().map(|(path, bytes)| json!([path, bytes.len()])).collect();
    let mut bundle = format!("{}\n", json!(index)).into_bytes();
    for (_, bytes) in assets {
        bundle.extend(bytes);
    }
    bundle
}
