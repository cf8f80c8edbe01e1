//! A BMFont's binary form: blocks, each with a byte for its kind and four for its length.

use crate::document::{Node, Value};
use crate::{Error, Result, limits};

pub(super) const START: &[u8] = b"BMF";
const VERSION: u8 = 3;

/// A number's name, how many bytes it takes, and whether it has a sign.
type Field = (&'static str, usize, bool);

const INFO: &[Field] = &[("size", 2, true)];
const COMMON: &[Field] = &[("lineHeight", 2, false), ("base", 2, false)];
const CHAR: &[Field] = &[
    ("id", 4, true),
    ("x", 2, false),
    ("y", 2, false),
    ("width", 2, false),
    ("height", 2, false),
    ("xoffset", 2, true),
    ("yoffset", 2, true),
    ("xadvance", 2, true),
    ("page", 1, false),
    ("chnl", 1, false),
];
const KERNING: &[Field] = &[("first", 4, true), ("second", 4, true), ("amount", 2, true)];
/// The kinds of block, from 1. Each has its name, and for a list the numbers of one item.
const BLOCKS: [(&str, &[Field]); 5] =
    [("info", INFO), ("common", COMMON), ("page", &[]), ("char", CHAR), ("kerning", KERNING)];

pub(super) fn parse(bytes: &[u8]) -> Result<Node> {
    let Some((&VERSION, mut rest)) = bytes[START.len()..].split_first() else {
        return Err(Error::new(format!("only version {VERSION} of a binary BMFont can be read; export it as text")));
    };
    if bytes.len() > limits::VALUES {
        return Err(Error::new(format!("it is past the limit of {} bytes", limits::VALUES)));
    }
    let mut root = Node::default();
    while let Some((&kind, after)) = rest.split_first() {
        let damaged =
            || Error::new("the font is damaged or cut short").at(format_args!("byte {}", bytes.len() - rest.len()));
        let (&length, after) = after.split_first_chunk().ok_or_else(damaged)?;
        let (block, after) = after.split_at_checked(u32::from_le_bytes(length) as usize).ok_or_else(damaged)?;
        let &(name, fields) = BLOCKS.get(usize::from(kind).wrapping_sub(1)).ok_or_else(damaged)?;
        let mut add = |node: Node| root.fields.push((name.into(), Value::Node(node)));
        let item_bytes = fields.iter().map(|&(_, bytes, _)| bytes).sum();
        match name {
            "page" => {
                for (id, file) in (0..).zip(block.split(|&byte| byte == 0).filter(|file| !file.is_empty())) {
                    let mut page = Node::default();
                    page.fields.push(("id".into(), Value::Number(f64::from(id))));
                    page.fields.push(("file".into(), Value::Text(String::from_utf8_lossy(file).into_owned())));
                    add(page);
                }
            }
            "info" | "common" => add(item(fields, block.get(..item_bytes).ok_or_else(damaged)?)),
            _ => block.chunks_exact(item_bytes).for_each(|bytes| add(item(fields, bytes))),
        }
        rest = after;
    }
    Ok(root)
}

fn item(fields: &[Field], mut bytes: &[u8]) -> Node {
    let mut node = Node::default();
    for &(name, count, has_sign) in fields {
        let (own, rest) = bytes.split_at(count);
        let is_negative = has_sign && own[count - 1].cast_signed() < 0;
        let mut whole = [if is_negative { u8::MAX } else { 0 }; size_of::<i32>()];
        whole[..count].copy_from_slice(own);
        node.fields.push((name.into(), Value::Number(i32::from_le_bytes(whole).into())));
        bytes = rest;
    }
    node
}
