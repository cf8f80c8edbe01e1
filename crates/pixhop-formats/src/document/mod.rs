//! XML and JSON as one kind of tree, so that a format with both spellings is read by one piece of code.
//!
//! An element's attributes, its child elements and its text are all fields, as an object's members are.

mod json;
mod xml;

use crate::{Error, Result};

/// The field that holds an element's text.
pub(crate) const TEXT: &str = "#text";

pub(crate) enum Value {
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    /// A list of nothing but unsigned whole numbers. Packed, because a tile layer has millions.
    Wholes(Vec<u32>),
    List(Vec<Value>),
    Node(Node),
}

#[derive(Default)]
pub(crate) struct Node {
    /// Where an element starts; 0 in JSON.
    line: u32,
    pub fields: Vec<(Box<str>, Value)>,
}

/// The root of a file, and its tag if the file is XML.
pub(crate) fn parse(bytes: &[u8]) -> Result<(Option<String>, Node)> {
    let text = crate::text(bytes);
    match text.trim_start().chars().next() {
        Some('<') => xml::parse(&text).map(|(tag, root)| (Some(tag), root)),
        Some('{') => json::parse(&text).map(|root| (None, root)),
        Some(_) => Err(Error::new("expected XML, which starts with <, or a JSON object, which starts with {")),
        None => Err(Error::new("the file is empty")),
    }
}

impl Value {
    pub fn as_node(&self) -> Option<&Node> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }

    fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
        .filter(|number: &f64| number.abs() < 1e15)
    }

    /// A list's items, or else the value itself.
    pub fn items(&self) -> &[Value] {
        match self {
            Self::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }
}

impl Node {
    /// An error at this element's line.
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        if self.line == 0 { Error::new(cause) } else { Error::new(cause).at(format_args!("line {}", self.line)) }
    }

    /// A field. A null counts as missing.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.fields
            .iter()
            .find(|(key, value)| key.eq_ignore_ascii_case(name) && !matches!(value, Value::Null))
            .map(|(_, value)| value)
    }

    pub fn node(&self, name: &str) -> Option<&Node> {
        self.get(name)?.as_node()
    }

    /// The nodes under any of these names, alone or in lists, each with the name that it was under.
    pub fn named_nodes<'a>(&'a self, names: &'a [&str]) -> impl DoubleEndedIterator<Item = (&'a str, &'a Node)> {
        let fields = self
            .fields
            .iter()
            .filter_map(|(key, value)| Some((*names.iter().find(|name| key.eq_ignore_ascii_case(name))?, value)));
        fields.flat_map(|(name, value)| value.items().iter().filter_map(move |item| Some((name, item.as_node()?))))
    }

    pub fn nodes<'a>(&'a self, names: &'a [&str]) -> impl DoubleEndedIterator<Item = &'a Node> {
        self.named_nodes(names).map(|(_, node)| node)
    }

    /// A field that is text and not empty.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Value::Text(text) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    /// A field that is one of a few words, in lower case; empty if it is missing.
    pub fn word(&self, name: &str) -> String {
        self.text(name).unwrap_or("").trim().to_lowercase()
    }

    pub fn number(&self, name: &str) -> Result<Option<f64>> {
        self.get(name).map(|value| value.as_number().ok_or_else(|| self.wrong(name, value, "a number"))).transpose()
    }

    pub fn number_or(&self, name: &str, default: f64) -> Result<f64> {
        Ok(self.number(name)?.unwrap_or(default))
    }

    /// Two numbers that default to the same.
    pub fn pair(&self, [x, y]: [&str; 2], default: f64) -> Result<[f64; 2]> {
        Ok([self.number_or(x, default)?, self.number_or(y, default)?])
    }

    pub fn whole(&self, name: &str) -> Result<Option<u32>> {
        let whole = |value: &Value| value.as_number().filter(|&number| number == f64::from(number as u32));
        self.get(name)
            .map(|value| {
                whole(value)
                    .map(|number| number as u32)
                    .ok_or_else(|| self.wrong(name, value, "a whole number from 0 up"))
            })
            .transpose()
    }

    pub fn required_whole(&self, name: &str) -> Result<u32> {
        self.whole(name)?.ok_or_else(|| self.error(format_args!("{name:?} is missing")))
    }

    /// A list of exactly `N` numbers.
    pub fn numbers<const N: usize>(&self, name: &str) -> Result<[f64; N]> {
        let numbers: Option<Vec<f64>> = match self.get(name) {
            Some(Value::Wholes(wholes)) => Some(wholes.iter().map(|&whole| whole.into()).collect()),
            other => other.and_then(|value| value.items().iter().map(Value::as_number).collect()),
        };
        numbers
            .and_then(|numbers| numbers.try_into().ok())
            .ok_or_else(|| self.error(format_args!("{name:?} must be a list of {N} numbers")))
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool> {
        match (self.get(name), self.word(name).as_str()) {
            (None, _) => Ok(default),
            (Some(Value::Flag(flag)), _) => Ok(*flag),
            (_, word @ ("true" | "false")) => Ok(word == "true"),
            (Some(value), _) => {
                value.as_number().map(|number| number != 0.0).ok_or_else(|| self.wrong(name, value, "true or false"))
            }
        }
    }

    fn wrong(&self, name: &str, value: &Value, expected: &str) -> Error {
        let found = match value {
            Value::Text(text) => format!(", not {:?}", text.chars().take(40).collect::<String>()),
            Value::Number(number) => format!(", not {number:?}"),
            _ => String::new(),
        };
        self.error(format_args!("{name:?} must be {expected}{found}"))
    }
}
