//! Turns users' files into plain data. Games use the `pixhop` crate; this one has no stable API.

mod compression;
#[cfg(not(target_arch = "wasm32"))]
pub mod disk;
mod document;
mod error;
mod files;
pub mod font;
pub mod image;
pub mod limits;
pub mod map;
pub mod sheet;
mod sorting;

pub use error::{Error, Result, missing_feature, unknown_name};
pub use files::{Files, Reader};
pub use sorting::sort_by_number;

/// The text of a file: UTF-8, or whatever its byte-order mark says.
#[cfg(not(target_arch = "wasm32"))]
pub fn text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(bytes);
    text
}

/// The text of a file, which the exporter has made UTF-8. The decoder's tables would be a third of a game's download.
#[cfg(target_arch = "wasm32")]
pub fn text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
}
