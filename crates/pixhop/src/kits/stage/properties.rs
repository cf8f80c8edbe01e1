//! Reads the numbers that a map's author has typed into properties.

use crate::things::Properties;
use crate::values::{Error, Result};

/// A number as large as this, on either side of zero, is refused.
const TOO_LARGE: f64 = 1e7;

/// A property that may be missing, but must be a number if it is there.
pub(super) fn number(properties: &Properties, name: &str) -> Result<Option<f64>> {
    if properties.get(name).is_none() {
        return Ok(None);
    }
    match properties.number(name) {
        Some(number) if number.abs() < TOO_LARGE => Ok(Some(number)),
        _ => Err(Error::new(format!("the property {name:?} must be a number"))),
    }
}

/// A property that may be missing, but must be true or false if it is there.
pub(super) fn flag(properties: &Properties, name: &str) -> Result<Option<bool>> {
    if properties.get(name).is_some() && properties.flag(name).is_none() {
        return Err(Error::new(format!("the property {name:?} must be true or false")));
    }
    Ok(properties.flag(name))
}
