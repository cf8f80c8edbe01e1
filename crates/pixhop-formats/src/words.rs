//! Bytes to text, and text to lower case or a number. In a page the browser does what would need large tables.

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

/// What [`str::to_lowercase`] gives.
#[cfg(not(target_arch = "wasm32"))]
pub fn lower_case(text: &str) -> String {
    text.to_lowercase()
}

/// What [`str::to_lowercase`] gives.
#[cfg(target_arch = "wasm32")]
pub fn lower_case(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_lowercase() } else { js_sys::JsString::from(text).to_lower_case().into() }
}

/// What [`str::parse`] gives.
#[cfg(not(target_arch = "wasm32"))]
pub fn number(text: &str) -> Option<f64> {
    text.parse().ok()
}

/// What [`str::parse`] gives. A browser rounds just as Rust does, but has other words and takes `0x10` too.
#[cfg(target_arch = "wasm32")]
pub fn number(text: &str) -> Option<f64> {
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    match text.strip_prefix(['+', '-']).unwrap_or(text).to_ascii_lowercase().as_str() {
        "inf" | "infinity" => Some(sign * f64::INFINITY),
        "nan" => Some(f64::NAN),
        "" => None,
        digits if digits.bytes().all(|byte| byte.is_ascii_digit() || b"+-.e".contains(&byte)) => {
            Some(js_sys::wasm_bindgen::JsValue::from_str(text).unchecked_into_f64()).filter(|number| !number.is_nan())
        }
        _ => None,
    }
}
