//! Names, classes and custom properties.

use super::project::Classes;
use crate::document::{Node, TEXT, Value};
use crate::map::{Label, Properties, Property};
use crate::{Result, files};

/// Reads the labels in one file.
#[derive(Clone, Copy)]
pub(super) struct Labels<'a> {
    /// Properties give other files from this one.
    pub path: &'a str,
    pub classes: &'a Classes,
    pub is_first_release: bool,
}

impl Labels<'_> {
    /// The label of a map or a layer, whose `type` in JSON is not a class.
    pub fn label(self, node: &Node) -> Result<Label> {
        let text = |name| node.text(name).unwrap_or("").to_owned();
        Ok(Label { name: text("name"), class: text("class"), properties: self.properties(node)? })
    }

    /// The label of an object or a tile, whose class was called `type` in all versions but one.
    pub fn typed_label(self, node: &Node) -> Result<Label> {
        Ok(Label { class: node.text("class").or(node.text("type")).unwrap_or("").to_owned(), ..self.label(node)? })
    }

    fn properties(self, owner: &Node) -> Result<Properties> {
        let mut entries = Vec::new();
        for node in owner.nodes(&["properties"]) {
            let is_in_list = owner.node("properties").is_none();
            if is_in_list || node.node("property").is_some() {
                for property in node.nodes(&["property"]) {
                    entries.push(self.entry(property)?);
                }
                if is_in_list {
                    entries.push(self.entry(node)?);
                }
            } else {
                // Before Tiled 1.2, JSON had a plain object of names and values.
                return self.members(node, "");
            }
        }
        Ok(Properties::new(entries))
    }

    /// A property's name and value.
    pub fn entry(self, property: &Node) -> Result<(String, Property)> {
        let name = property.text("name").unwrap_or("").to_owned();
        Ok((name, self.value(property)?))
    }

    fn value(self, property: &Node) -> Result<Property> {
        // An old file of object types says `default`.
        let field = if property.get("default").is_some() { "default" } else { "value" };
        let written = property.get(field).or(property.get(TEXT));
        let class = property.text("propertytype").unwrap_or("");
        Ok(match (property.word("type").as_str(), written) {
            ("bool", _) => Property::Flag(property.flag(field, false)?),
            ("int" | "float" | "object", _) => Property::Number(property.number_or(field, 0.0)?),
            ("class", None) => Property::Group(self.classes.behind(self.properties(property)?, class)),
            ("list", _) => {
                let items = property.nodes(&["item", "value"]);
                Property::List(items.map(|item| self.value(item)).collect::<Result<_>>()?)
            }
            (kind, Some(written)) => self.plain_value(written, kind, class)?,
            (_, None) => Property::Text(String::new()),
        })
    }

    /// The members of a JSON object, with those of its class behind them. Only the class knows their types.
    pub fn members(self, node: &Node, class: &str) -> Result<Properties> {
        let mut entries = Vec::new();
        for (name, value) in &node.fields {
            if !matches!(value, Value::Null) {
                let (kind, own_class) = self.classes.type_of_member(class, name);
                entries.push((name.to_string(), self.plain_value(value, kind, own_class)?));
            }
        }
        Ok(self.classes.behind(Properties::new(entries), class))
    }

    fn plain_value(self, value: &Value, kind: &str, class: &str) -> Result<Property> {
        let as_it_is = || Property::from_value(value, !self.is_first_release).unwrap_or(Property::Nothing);
        let is_typed = |item: &Value| item.as_node().is_some_and(|node| node.text("type").is_some());
        Ok(match value {
            _ if self.is_first_release => as_it_is(),
            Value::Text(file) if kind == "file" && !file.is_empty() => Property::Text(files::resolve(self.path, file)),
            Value::Node(node) => Property::Group(self.members(node, class)?),
            Value::List(items) if items.iter().all(is_typed) => {
                let items = items.iter().filter_map(Value::as_node);
                Property::List(items.map(|item| self.value(item)).collect::<Result<_>>()?)
            }
            _ => as_it_is(),
        })
    }
}
