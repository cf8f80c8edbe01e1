//! Turns a WebAssembly program and its assets into a page.

use std::hash::{DefaultHasher, Hash, Hasher};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use pixhop::prelude::{Error, Result};
use serde_json::{Map, Value, json};
use wasm_bindgen_cli_support::Bindgen;

use super::Files;
use super::cargo::Built;

const MEGABYTE: usize = 1_000_000;
/// A larger game is not packed into a script. It would load slowly, and come too close to the limits of hosts.
const MOST_PACKED_BYTES: usize = 100 * MEGABYTE;
// These are the limits of itch.io for a game that is played in the browser.
const ITCH_BYTES_A_FILE: usize = 200 * MEGABYTE;
const ITCH_BYTES_IN_ALL: usize = 500 * MEGABYTE;
const ICON_SIDE: u32 = 64;

/// Every page of ours has this line.
pub(super) const SIGNATURE: &str = r#"<meta name="generator" content="pixhop" />"#;

/// The function around the scripts keeps their names from those of the host.
const LOADER: &str = concat!(
    "(() => {\n",
    include_str!("../../page/files.js"),
    include_str!("../../page/controls.js"),
    include_str!("../../page/typing.js"),
    include_str!("../../page/start.js"),
    "})();\n"
);

/// The files of a page for a host.
pub(super) fn page(built: &Built, assets: &Files) -> Result<Files> {
    let mut files = parts(built, assets)?;
    let mut contents = contents(&files);
    let loader = format!(r#"<script src="loader.js?v={}"></script>"#, version(&files));
    if size(&files) <= MOST_PACKED_BYTES {
        contents["hasPackedCopy"] = true.into();
        files.push(("packed.js".into(), packed(&files).into()));
    }
    files.push(("loader.js".into(), LOADER.into()));
    files.push(("index.html".into(), html(built, &contents, &loader)?.into()));
    let sizes: Vec<_> = files.iter().map(|(name, bytes)| (name.as_str(), bytes.len())).collect();
    for warning in past_the_limits_of_itch(&sizes) {
        eprintln!("warning: {warning}");
    }
    Ok(files)
}

/// A page that has everything inside it.
pub(super) fn single_file(built: &Built, assets: &Files) -> Result<Files> {
    let parts = parts(built, assets)?;
    if size(&parts) > MOST_PACKED_BYTES {
        let [is, most] = [size(&parts), MOST_PACKED_BYTES].map(|bytes| bytes.div_ceil(MEGABYTE));
        let cause = format!("the game is {is} MB, and one file holds up to {most} MB; export it without --single-file");
        return Err(Error::new(cause).in_file(built.project.join("assets").display()));
    }
    let scripts = format!("<script>{}</script>\n<script>{LOADER}</script>", packed(&parts));
    Ok(vec![(format!("{}.html", built.name), html(built, &contents(&parts), &scripts)?.into())])
}

/// The program, the assets, and the script that joins the program to a browser.
fn parts(built: &Built, assets: &Files) -> Result<Files> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(&built.program).out_name("game").remove_producers_section(true);
    let mut output = bindgen.web(true).and_then(Bindgen::generate_output).map_err(|error| {
        let cause = format!("cannot prepare it for a page; export with the pixhop that the game uses: {error:#}");
        Error::new(cause).in_file(built.program.display())
    })?;
    let wasm = super::reorder::for_download(&output.wasm_mut().emit_wasm()).map_err(|error| {
        Error::new(format!("cannot prepare it for a page: {error}")).in_file(built.program.display())
    })?;
    Ok(vec![("game.wasm".into(), wasm), ("assets.bin".into(), bundle(assets)), ("game.js".into(), output.js().into())])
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

fn size(files: &Files) -> usize {
    files.iter().map(|(_, bytes)| bytes.len()).sum()
}

/// It goes in each address, so that a cache never mixes the files of two exports.
fn version(parts: &Files) -> String {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    LOADER.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}

/// What the loader is told of the game.
fn contents(parts: &Files) -> Value {
    let sizes: Map<String, Value> = parts.iter().map(|(name, bytes)| (name.clone(), bytes.len().into())).collect();
    json!({ "version": version(parts), "sizes": sizes, "hasPackedCopy": false })
}

/// A script that holds the parts, for where a page may fetch nothing.
fn packed(parts: &Files) -> String {
    let mut addresses = Map::new();
    for (name, bytes) in parts {
        addresses.insert(name.clone(), data_address(name, bytes).into());
    }
    format!("globalThis.pixhopPacked = {};\n", Value::from(addresses))
}

fn data_address(name: &str, bytes: &[u8]) -> String {
    format!("data:{};base64,{}", media_type(name), BASE64_STANDARD.encode(bytes))
}

/// What a browser must be told that a file of this name is.
pub(super) fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("png") => "image/png",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

fn html(built: &Built, contents: &Value, scripts: &str) -> Result<String> {
    let icon = pixhop_formats::image::encode_png(&built.icon(ICON_SIDE)?)?;
    Ok(include_str!("../../page/index.html")
        .replace("{{icon}}", &data_address("icon.png", &icon))
        .replace("{{contents}}", &contents.to_string())
        .replace("{{scripts}}", scripts)
        .replace("{{title}}", &html_escape::encode_text(&built.name)))
}

/// A warning for each limit that files of these names and sizes are past.
fn past_the_limits_of_itch(sizes: &[(&str, usize)]) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut check = |what: &str, bytes: usize, limit: usize| {
        if bytes > limit {
            let [is, most] = [bytes, limit].map(|bytes| bytes.div_ceil(MEGABYTE));
            warnings.push(format!(
                "{what} is {is} MB, and itch.io takes up to {most} MB; make the assets smaller, as with Ogg for WAV"
            ));
        }
    };
    for &(name, bytes) in sizes {
        check(name, bytes, ITCH_BYTES_A_FILE);
    }
    check("the whole page", sizes.iter().map(|(_, bytes)| bytes).sum(), ITCH_BYTES_IN_ALL);
    warnings
}

#[test]
fn a_page_past_the_limits_of_itch_gets_a_warning_for_each() {
    let with_assets = |bytes| past_the_limits_of_itch(&[("game.wasm", MEGABYTE), ("assets.bin", bytes)]);
    assert!(with_assets(200_000_000).is_empty());
    assert_eq!(with_assets(200_000_001).len(), 1);
    let warnings = with_assets(500_000_000);
    assert!(warnings[0].starts_with("assets.bin is 500 MB, and itch.io takes up to 200 MB"), "{warnings:?}");
    assert!(warnings[1].starts_with("the whole page is 501 MB, and itch.io takes up to 500 MB"), "{warnings:?}");
}
