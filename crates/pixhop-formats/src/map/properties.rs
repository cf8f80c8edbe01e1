//! The custom values that an editor lets people attach to things.

use std::sync::Arc;

use pixhop_raster::Color;

use crate::document::Value;

/// One custom value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Flag(bool),
    /// A whole number, a fraction, or the id of an object.
    Number(f64),
    /// Text, a file's path, a colour such as `#ff8800`, or an enum's value.
    Text(String),
    /// Several values.
    List(Vec<Property>),
    /// A value with named parts, such as a Tiled class or an LDtk point.
    Group(Properties),
    /// A place in a list that was left empty.
    Nothing,
}

/// Named values. Names are found in any letter case, and text that spells a number or a flag counts as one, because
/// old editors saved everything as text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(Vec<Arc<[(String, Property)]>>);

impl Properties {
    pub(super) fn new(entries: Vec<(String, Property)>) -> Self {
        Self(if entries.is_empty() { Vec::new() } else { vec![entries.into()] })
    }

    /// Puts the values of `inherited` behind its own. They are shared, since thousands of objects may inherit the same.
    #[doc(hidden)]
    pub fn over(self, Self(inherited): &Self) -> Self {
        let Self(mut lists) = self;
        lists.extend(inherited.iter().cloned());
        Self(lists)
    }

    /// Each name and value: its own first, then those that it inherits, even where it overrides them.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        let Self(lists) = self;
        lists.iter().flat_map(|entries| entries.iter()).map(|(name, value)| (name.as_str(), value))
    }

    /// The same, with one value put before the others.
    #[doc(hidden)]
    pub fn with_text(&self, name: &str, text: &str) -> Self {
        Self::new(vec![(name.to_owned(), Property::Text(text.to_owned()))]).over(self)
    }

    /// Whether there are no values.
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A value of any type.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// A value that is text.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Property::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    /// A value that is a number.
    pub fn number(&self, name: &str) -> Option<f64> {
        if let Property::Number(number) = self.get(name)? {
            Some(*number)
        } else {
            crate::number(self.text(name)?.trim())
        }
    }

    /// A value that is true or false.
    pub fn flag(&self, name: &str) -> Option<bool> {
        if let Property::Flag(flag) = self.get(name)? {
            Some(*flag)
        } else {
            self.text(name)?.trim().to_ascii_lowercase().parse().ok()
        }
    }

    /// A value that is a colour.
    pub fn color(&self, name: &str) -> Option<Color> {
        super::parse_color(self.text(name)?)
    }
}

impl Property {
    /// Converts a value from a file. A null gives `None`. In a list it keeps its place, if `keeps_gaps`.
    pub(super) fn from_value(value: &Value, keeps_gaps: bool) -> Option<Self> {
        let gap = keeps_gaps.then_some(Self::Nothing);
        Some(match value {
            Value::Null => return None,
            Value::Flag(flag) => Self::Flag(*flag),
            Value::Number(number) => Self::Number(*number),
            Value::Text(text) => Self::Text(text.clone()),
            Value::Wholes(wholes) => Self::List(wholes.iter().map(|&whole| Self::Number(whole.into())).collect()),
            Value::List(items) => {
                Self::List(items.iter().filter_map(|item| Self::from_value(item, keeps_gaps).or(gap.clone())).collect())
            }
            Value::Node(node) => {
                let members = node
                    .fields
                    .iter()
                    .filter_map(|(name, value)| Some((name.to_string(), Self::from_value(value, keeps_gaps)?)));
                Self::Group(Properties::new(members.collect()))
            }
        })
    }
}
