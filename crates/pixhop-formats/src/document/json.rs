//! Builds the tree from JSON, keeping the order of an object's members.

use std::cell::Cell;
use std::fmt;

use serde_core::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Node, Value};
use crate::{Error, Result, limits};

// Against the limit, a number in a packed list counts for a sixteenth of any other value.
const PACKED_NUMBER_COST: usize = 1;
const VALUE_COST: usize = 16;

pub(super) fn parse(text: &str) -> Result<Node> {
    let mut parser = serde_json::Deserializer::from_str(text);
    let bad = |error| Error::new(format!("bad JSON: {error}"));
    let root = Builder { cost: &Cell::new(0) }.deserialize(&mut parser).map_err(bad)?;
    parser.end().map_err(bad)?;
    match root {
        Value::Node(root) => Ok(root),
        _ => Err(Error::new("expected a JSON object")),
    }
}

/// Builds values, and adds up the cost of those that it has kept.
#[derive(Clone, Copy)]
struct Builder<'a> {
    cost: &'a Cell<usize>,
}

impl Builder<'_> {
    fn count<E: de::Error>(self, cost: usize) -> Result<(), E> {
        self.cost.set(self.cost.get() + cost);
        if self.cost.get() / VALUE_COST > limits::VALUES {
            return Err(E::custom(limits::too_many_values()));
        }
        Ok(())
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
        let mut wholes = Vec::new();
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self)? {
            match item {
                Value::Number(number) if items.is_empty() && number == f64::from(number as u32) => {
                    self.count(PACKED_NUMBER_COST)?;
                    wholes.push(number as u32);
                }
                other => {
                    self.count(VALUE_COST * (wholes.len() + 1))?;
                    items.extend(wholes.drain(..).map(|whole| Value::Number(whole.into())));
                    items.push(other);
                }
            }
        }
        Ok(if items.is_empty() { Value::Wholes(wholes) } else { Value::List(items) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Value, A::Error> {
        let mut node = Node::default();
        while let Some(key) = members.next_key()? {
            self.count(VALUE_COST)?;
            node.fields.push((key, members.next_value_seed(self)?));
        }
        node.fields.shrink_to_fit();
        Ok(Value::Node(node))
    }
}
