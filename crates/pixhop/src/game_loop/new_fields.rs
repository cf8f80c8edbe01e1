//! Reads a stored value whose type has gained fields since.
//!
//! Only what serde says that it misses is filled in, and only where it says. Filling in all that the default has would
//! bring back what the player has taken out of a map.

use pixhop_formats::serde::de::DeserializeOwned;
use serde_json::{Value, json};
use serde_path_to_error::Segment;

/// The whole value is read again for each field of each kind of thing, and for each entry of a map.
const MOST_TRIES: usize = 5000;

/// What a field gets if the default has none: the first of these that suits its type.
fn blanks() -> [Value; 7] {
    [json!(0), json!(false), json!(""), json!([]), json!({}), json!([0, 0]), json!([0, 0, 0, 0])]
}

pub(super) fn read<T: DeserializeOwned>(mut value: Value, default: &Value) -> Result<T, String> {
    // This is the value before the last field was filled in, where that field is, and which blank it was given.
    let mut last: Option<(Value, Vec<Segment>, String, usize)> = None;
    for _ in 0..MOST_TRIES {
        let error = match serde_path_to_error::deserialize(&value) {
            Ok(read) => return Ok(read),
            Err(error) => error,
        };
        let cause = error.inner().to_string();
        let mut path: Vec<Segment> = error.path().iter().cloned().collect();
        let mut blank = 0;
        let field;
        if let Some(name) = cause.strip_prefix("missing field `").and_then(|rest| rest.strip_suffix('`')) {
            field = name.to_owned();
        } else if let Some((before, place, name, tried)) = last.take()
            && matches!(path.get(place.len()), Some(Segment::Map { key }) if *key == name)
        {
            (value, path, field, blank) = (before, place, name, tried + 1);
        } else {
            return Err(error.to_string());
        }
        let before = value.clone();
        if !blanks().get(blank).is_some_and(|blank| fill_in(&mut value, Some(default), &path, &field, blank)) {
            return Err(format!("the field `{field}` is missing; put #[serde(default)] on it"));
        }
        last = Some((before, path, field, blank));
    }
    Err("too many fields are missing; put #[serde(default)] on the new ones".to_owned())
}

/// Gives a field to what is at `path`, in every item of each list on the way. Returns whether any lacked it.
fn fill_in(value: &mut Value, default: Option<&Value>, path: &[Segment], field: &str, blank: &Value) -> bool {
    match (path.split_first(), value) {
        (None, Value::Object(members)) if !members.contains_key(field) => {
            members.insert(field.to_owned(), default.and_then(|default| default.get(field)).unwrap_or(blank).clone());
            true
        }
        (Some((Segment::Seq { .. }, rest)), Value::Array(items)) => {
            let mut has_filled = false;
            for (index, item) in items.iter_mut().enumerate() {
                let default = default.and_then(|default| default.get(index).or(default.get(0)));
                has_filled |= fill_in(item, default, rest, field, blank);
            }
            has_filled
        }
        (Some((Segment::Map { key } | Segment::Enum { variant: key }, rest)), Value::Object(members)) => {
            let default = default.and_then(|default| default.get(key));
            members.get_mut(key).is_some_and(|member| fill_in(member, default, rest, field, blank))
        }
        _ => false,
    }
}
