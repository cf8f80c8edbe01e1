//! Names, classes and custom properties.

use crate::Result;
use crate::document::{Node, TEXT};
use crate::map::{Label, Properties, Property};

/// The label of a map or a layer, whose `type` in JSON is not a class.
pub(super) fn label(node: &Node) -> Result<Label> {
    let text = |name| node.text(name).unwrap_or("").to_owned();
    Ok(Label { name: text("name"), class: text("class"), properties: properties(node)? })
}

/// The label of an object or a tile, whose class was called `type` in all versions but one.
pub(super) fn typed_label(node: &Node) -> Result<Label> {
    Ok(Label { class: node.text("class").or(node.text("type")).unwrap_or("").to_owned(), ..label(node)? })
}

fn properties(owner: &Node) -> Result<Properties> {
    let mut entries = Vec::new();
    for node in owner.nodes(&["properties"]) {
        let is_in_list = owner.node("properties").is_none();
        if is_in_list || node.node("property").is_some() {
            for property in node.nodes(&["property"]) {
                entries.push(entry(property)?);
            }
            if is_in_list {
                entries.push(entry(node)?);
            }
        } else {
            // Before Tiled 1.2, JSON had a plain object of names and values.
            return Ok(legacy_properties(node));
        }
    }
    Ok(Properties::new(entries))
}

pub(super) fn legacy_properties(node: &Node) -> Properties {
    Properties::new(
        node.fields.iter().filter_map(|(name, value)| Some((name.to_string(), Property::from_value(value)?))).collect(),
    )
}

fn entry(property: &Node) -> Result<(String, Property)> {
    let name = property.text("name").unwrap_or("").to_owned();
    Ok((name, value(property)?))
}

fn value(property: &Node) -> Result<Property> {
    let written = property.get("value").or(property.get(TEXT));
    Ok(match property.word("type").as_str() {
        "bool" => Property::Flag(property.flag("value", false)?),
        "int" | "float" | "object" => Property::Number(property.number_or("value", 0.0)?),
        "class" if written.is_none() => Property::Group(properties(property)?),
        "list" => Property::List(property.nodes(&["item", "value"]).map(value).collect::<Result<_>>()?),
        _ => written.and_then(Property::from_value).unwrap_or(Property::Text(String::new())),
    })
}
