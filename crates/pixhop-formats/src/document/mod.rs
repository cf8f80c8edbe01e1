//! XML and JSON as one kind of tree, so that a format with both spellings is read by one piece of code.
//!
//! An element's attributes, its child elements and its text are all fields, as an object's members are.

mod json;
mod xml;

use crate::{Error, Result};

/// The field that holds an element's text.
pub(crate) const TEXT: &str = "#text";
/// Numbers must be smaller than this, so that sums and products of them stay finite.
pub(crate) const NUMBER_LIMIT: f64 = 1e15;
/// A message quotes no more than this many letters of a wrong value.
pub(crate) const MOST_QUOTED: usize = 40;
/// A node from JSON has this for its line, because the parser gives none.
const NO_LINE: u32 = 0;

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
    /// The line on which an XML element starts.
    line: u32,
    pub fields: Vec<(Box<str>, Value)>,
}

pub(crate) struct Document {
    /// The tag of the root element, if the file is XML.
    pub tag: Option<String>,
    pub root: Node,
}

/// Why a file gave no document.
pub(crate) enum ParseError {
    /// The file is some other kind of file.
    NeitherXmlNorJson,
    /// The file is empty or damaged, or is past a limit.
    Unreadable(Error),
}

/// Parses a file that must be XML or JSON.
pub(crate) fn parse(bytes: &[u8]) -> Result<Document> {
    match try_parse(bytes) {
        Ok(document) => Ok(document),
        Err(ParseError::NeitherXmlNorJson) => {
            Err(Error::new("expected XML, which starts with <, or a JSON object, which starts with {"))
        }
        Err(ParseError::Unreadable(error)) => Err(error),
    }
}

/// Parses a file for a caller that has its own message for a file of another kind.
pub(crate) fn try_parse(bytes: &[u8]) -> Result<Document, ParseError> {
    let text = crate::text(bytes);
    match text.trim_start().chars().next() {
        Some('<') => {
            let (tag, root) = xml::parse(&text).map_err(ParseError::Unreadable)?;
            Ok(Document { tag: Some(tag), root })
        }
        Some('{') => {
            let root = json::parse(&text).map_err(ParseError::Unreadable)?;
            Ok(Document { tag: None, root })
        }
        Some(_) => Err(ParseError::NeitherXmlNorJson),
        None => Err(ParseError::Unreadable(Error::new("the file is empty"))),
    }
}

impl Value {
    pub fn as_node(&self) -> Option<&Node> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }

    fn as_number(&self) -> Option<f64> {
        let number = match self {
            Self::Number(number) => *number,
            Self::Text(text) => crate::number(text.trim())?,
            _ => return None,
        };
        if number.abs() < NUMBER_LIMIT { Some(number) } else { None }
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
    pub fn on_line(line: u32) -> Self {
        Self { line, fields: Vec::new() }
    }

    /// An error at this element's line.
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        if self.line == NO_LINE { Error::new(cause) } else { Error::new(cause).at(format_args!("line {}", self.line)) }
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

    /// The items of a field that is a list. There are none if the field is missing.
    pub fn items(&self, name: &str) -> &[Value] {
        match self.get(name) {
            Some(value) => value.items(),
            None => &[],
        }
    }

    /// The members of a field that is an object. There are none if the field is missing or is anything else.
    pub fn members(&self, name: &str) -> &[(Box<str>, Value)] {
        match self.node(name) {
            Some(node) => &node.fields,
            None => &[],
        }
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
        crate::lower_case(self.text(name).unwrap_or("").trim())
    }

    pub fn number(&self, name: &str) -> Result<Option<f64>> {
        let Some(value) = self.get(name) else { return Ok(None) };
        match value.as_number() {
            Some(number) => Ok(Some(number)),
            None => Err(self.wrong(name, value, "a number")),
        }
    }

    pub fn number_or(&self, name: &str, default: f64) -> Result<f64> {
        Ok(self.number(name)?.unwrap_or(default))
    }

    /// Two numbers that default to the same.
    pub fn pair(&self, [x, y]: [&str; 2], default: f64) -> Result<[f64; 2]> {
        Ok([self.number_or(x, default)?, self.number_or(y, default)?])
    }

    pub fn whole(&self, name: &str) -> Result<Option<u32>> {
        let Some(value) = self.get(name) else { return Ok(None) };
        match value.as_number() {
            Some(number) if number == f64::from(number as u32) => Ok(Some(number as u32)),
            _ => Err(self.wrong(name, value, "a whole number from 0 up")),
        }
    }

    pub fn required_whole(&self, name: &str) -> Result<u32> {
        self.whole(name)?.ok_or_else(|| self.error(format_args!("{name:?} is missing")))
    }

    /// A list of exactly `N` numbers.
    pub fn numbers<const N: usize>(&self, name: &str) -> Result<[f64; N]> {
        let numbers: Option<Vec<f64>> = match self.get(name) {
            Some(Value::Wholes(wholes)) => Some(wholes.iter().map(|&whole| whole.into()).collect()),
            Some(value) => value.items().iter().map(Value::as_number).collect(),
            None => None,
        };
        numbers
            .and_then(|numbers| numbers.try_into().ok())
            .ok_or_else(|| self.error(format_args!("{name:?} must be a list of {N} numbers")))
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool> {
        let Some(value) = self.get(name) else { return Ok(default) };
        if let Value::Flag(flag) = value {
            return Ok(*flag);
        }
        if let Ok(flag) = self.word(name).parse() {
            return Ok(flag);
        }
        match value.as_number() {
            Some(number) => Ok(number != 0.0),
            None => Err(self.wrong(name, value, "true or false")),
        }
    }

    fn wrong(&self, name: &str, value: &Value, expected: &str) -> Error {
        let found = match value {
            Value::Text(text) => format!(", not {:?}", text.chars().take(MOST_QUOTED).collect::<String>()),
            Value::Number(number) => format!(", not {number:?}"),
            _ => String::new(),
        };
        self.error(format_args!("{name:?} must be {expected}{found}"))
    }
}
