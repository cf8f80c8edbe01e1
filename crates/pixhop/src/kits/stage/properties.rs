//! Reads the values that a map's author has typed into properties.

use crate::things::{Level, Properties};
use crate::values::{Error, Result};

/// A number as large as this, on either side of zero, is refused.
const TOO_LARGE: f64 = 1e7;

/// A property that may be missing, but must be a number if it is there.
pub(crate) fn number(properties: &Properties, name: &str) -> Result<Option<f64>> {
    if properties.get(name).is_none() {
        return Ok(None);
    }
    match properties.number(name) {
        Some(number) if number.abs() < TOO_LARGE => Ok(Some(number)),
        _ => Err(Error::new(format!("the property {name:?} must be a number"))),
    }
}

/// A map's property that is true or false. Another game may use the name in its own way, so that is no error.
pub(crate) fn flag(level: &Level, name: &str) -> Option<bool> {
    let properties = level.properties();
    if properties.get(name).is_some() && properties.flag(name).is_none() {
        level.tell_once(&[format!("the property {name:?} is ignored, because it is neither true nor false")]);
    }
    properties.flag(name)
}
