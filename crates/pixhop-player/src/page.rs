//! Turns a WebAssembly program and its assets into a page.

use std::hash::{DefaultHasher, Hash, Hasher};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use pixhop::prelude::{Error, Result};
use serde_json::{Map, Value, json};

use crate::Files;

const MEGABYTE: usize = 1_000_000;
/// A larger game is not packed into a script. It would load slowly, and come too close to the limits of hosts.
const MOST_PACKED_BYTES: usize = 100 * MEGABYTE;
// These are the limits of itch.io for a game that is played in the browser.
const ITCH_BYTES_A_FILE: usize = 200 * MEGABYTE;
const ITCH_BYTES_IN_ALL: usize = 500 * MEGABYTE;

/// Every page of ours has this line.
pub const SIGNATURE: &str = r#"<meta name="generator" content="pixhop" />"#;

/// The function around the scripts keeps their names from those of the host.
const LOADER: &str = concat!(
    "(() => {\n",
    include_str!("../page/files.js"),
    include_str!("../page/controls.js"),
    include_str!("../page/typing.js"),
    include_str!("../page/start.js"),
    "})();\n"
);

/// All that a page is made of.
pub struct Page {
    /// It is shown until the game gives its own.
    pub title: String,
    /// A PNG.
    pub icon: Vec<u8>,
    /// The WebAssembly.
    pub program: Vec<u8>,
    /// The script that joins the program to a browser.
    pub glue: Vec<u8>,
    /// Their paths start with `assets/`.
    pub assets: Files,
}

impl Page {
    /// The files to put on a host. The program comes first.
    pub fn for_a_host(&self) -> Files {
        let mut files = self.parts();
        let mut contents = contents(&files);
        let loader = loader_tag(&files);
        if size(&files) <= MOST_PACKED_BYTES {
            contents["hasPackedCopy"] = true.into();
            files.push(("packed.js".into(), packed(&files).into()));
        }
        files.push(("loader.js".into(), LOADER.into()));
        files.push(("index.html".into(), self.html(&contents, &loader).into()));
        files
    }

    /// The files of the studio's preview, whose `play.html` takes its assets from the page around it.
    pub fn for_the_studio(&self) -> Files {
        let mut files = self.parts();
        let scripts = format!("<script src=\"preview.js\"></script>\n{}", loader_tag(&files));
        files.push(("play.html".into(), self.html(&contents(&files), &scripts).into()));
        files.push(("loader.js".into(), LOADER.into()));
        files.retain(|(name, _)| name != "assets.bin");
        files
    }

    /// A page that has everything inside it.
    pub fn as_one_file(&self) -> Result<String> {
        let parts = self.parts();
        if size(&parts) > MOST_PACKED_BYTES {
            let [is, most] = [size(&parts), MOST_PACKED_BYTES].map(|bytes| bytes.div_ceil(MEGABYTE));
            let cause =
                format!("the game is {is} MB, and one file holds up to {most} MB; export it without --single-file");
            return Err(Error::new(cause));
        }
        let scripts = format!("<script>{}</script>\n<script>{LOADER}</script>", packed(&parts));
        Ok(self.html(&contents(&parts), &scripts))
    }

    fn parts(&self) -> Files {
        vec![
            ("game.wasm".into(), self.program.clone()),
            ("assets.bin".into(), bundle(&self.assets)),
            ("game.js".into(), self.glue.clone()),
        ]
    }

    fn html(&self, contents: &Value, scripts: &str) -> String {
        include_str!("../page/index.html")
            .replace("{{icon}}", &data_address("icon.png", &self.icon))
            .replace("{{contents}}", &contents.to_string())
            .replace("{{scripts}}", scripts)
            .replace("{{title}}", &html_escape::encode_text(&self.title))
    }
}

fn loader_tag(parts: &Files) -> String {
    format!(r#"<script src="loader.js?v={}"></script>"#, version(parts))
}

/// A line of JSON with each file's path and length, then their bytes. Hosts limit how many files a page has, and
/// mangle their names.
pub(crate) fn bundle(assets: &Files) -> Vec<u8> {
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
pub fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css",
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("png") => "image/png",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

/// A warning for each limit that files of these names and sizes are past.
pub fn past_the_limits_of_itch(sizes: &[(&str, usize)]) -> Vec<String> {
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
