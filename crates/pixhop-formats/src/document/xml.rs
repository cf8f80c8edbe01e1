//! Builds the tree from XML. Entities that a file declares are not expanded.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::{Node, TEXT, Value};
use crate::{Error, Result, limits};

pub(super) fn parse(text: &str) -> Result<(String, Node)> {
    // XML has only one kind of line end, whatever the file was saved with.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut parser = quick_xml::Reader::from_str(&text);
    let mut open: Vec<(String, Node)> = Vec::new();
    let mut values = 0;
    let mut line = 1;
    // The line breaks before this byte have been counted.
    let mut counted = 0;
    loop {
        let position = (parser.buffer_position() as usize).clamp(counted, text.len());
        line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count() as u32;
        counted = position;
        let bad =
            |cause: &dyn std::fmt::Display| Error::new(format!("bad XML: {cause}")).at(format_args!("line {line}"));
        let event = parser.read_event().map_err(|error| bad(&error))?;
        match &event {
            Event::Start(start) | Event::Empty(start) => {
                let (tag, node) = element(start, line).map_err(|error| bad(&error))?;
                values += 1 + node.fields.len();
                open.push((tag, node));
            }
            Event::Text(text) => append(&mut open, &String::from_utf8_lossy(text)),
            Event::CData(text) => append(&mut open, &String::from_utf8_lossy(text)),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", String::from_utf8_lossy(name));
                let letters = unescape(&reference).map_err(|error| bad(&error))?;
                append(&mut open, &letters);
            }
            Event::Eof => {
                return Err(bad(&format_args!("the file ends inside <{}>", open.last().map_or("", |(tag, _)| tag))));
            }
            _ => {}
        }
        if open.len() > limits::NESTING {
            return Err(bad(&format_args!("elements are nested past the limit of {}", limits::NESTING)));
        } else if values > limits::VALUES {
            return Err(bad(&limits::too_many_values()));
        }
        let is_closing = matches!(event, Event::End(_) | Event::Empty(_));
        if is_closing && let Some((tag, node)) = open.pop() {
            let Some((_, parent)) = open.last_mut() else { return Ok((tag, node)) };
            parent.fields.push((tag.into(), Value::Node(node)));
        }
    }
}

fn element(start: &BytesStart, line: u32) -> Result<(String, Node), quick_xml::Error> {
    let mut node = Node { line, fields: Vec::new() };
    // Looking for repeated attributes would take quadratic time.
    for attribute in start.attributes().with_checks(false) {
        let attribute = attribute?;
        let value = unescape(&String::from_utf8_lossy(&attribute.value))?.into_owned();
        node.fields.push((String::from_utf8_lossy(attribute.key.as_ref()).into(), Value::Text(value)));
    }
    node.fields.shrink_to_fit();
    Ok((crate::lower_case(&String::from_utf8_lossy(start.name().as_ref())), node))
}

fn append(open: &mut [(String, Node)], text: &str) {
    let Some((_, node)) = open.last_mut() else { return };
    match node.fields.last_mut() {
        Some((key, Value::Text(before))) if **key == *TEXT => before.push_str(text),
        _ if text.trim().is_empty() => {}
        _ => node.fields.push((TEXT.into(), Value::Text(text.to_owned()))),
    }
}
