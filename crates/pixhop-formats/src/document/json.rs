//! Builds the tree from JSON, keeping the order of an object's members.

use std::cell::Cell;
use std::fmt;

use serde_core::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Node, Value};
use crate::{Error, Result, limits};

pub(super) fn parse(text: &str) -> Result<Node> {
    let mut parser = serde_json::Deserializer::from_str(text);
    let root = Builder(&Cell::new(0)).deserialize(&mut parser).and_then(|root| parser.end().map(|()| root));
    match root.map_err(|error| Error::new(format!("bad JSON: {error}")))? {
        Value::Node(root) => Ok(root),
        _ => Err(Error::new("expected a JSON object")),
    }
}

/// Counts the values kept so far, and the packed numbers as a sixteenth of one.
#[derive(Clone, Copy)]
struct Builder<'a>(&'a Cell<usize>);

impl Builder<'_> {
    fn count<E: de::Error>(self, sixteenths: usize) -> Result<(), E> {
        self.0.set(self.0.get() + sixteenths);
        if self.0.get() / 16 > limits::VALUES { Err(E::custom(limits::too_many_values())) } else { Ok(()) }
    }
}

impl<'de> DeserializeSeed<'de> for Builder<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Value, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Builder<'_> {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Flag(flag))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let (mut wholes, mut items) = (Vec::new(), Vec::new());
        while let Some(item) = list.next_element_seed(self)? {
            match item {
                Value::Number(number) if items.is_empty() && number == f64::from(number as u32) => {
                    self.count(1)?;
                    wholes.push(number as u32);
                }
                other => {
                    self.count(16 * (wholes.len() + 1))?;
                    items.extend(wholes.drain(..).map(|whole| Value::Number(whole.into())).chain([other]));
                }
            }
        }
        Ok(if items.is_empty() { Value::Wholes(wholes) } else { Value::List(items) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Value, A::Error> {
        let mut node = Node::default();
        while let Some(key) = members.next_key()? {
            self.count(16)?;
            node.fields.push((key, members.next_value_seed(self)?));
        }
        node.fields.shrink_to_fit();
        Ok(Value::Node(node))
    }
}
