//! A BMFont's text form, whose lines are like `page id=0 file="my font.png"`.

use crate::document::{Node, Value};
use crate::{Error, Result, limits};

pub(super) fn parse(text: &str) -> Result<Node> {
    let mut root = Node::default();
    let mut values = 0;
    for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let Some((kind, mut rest)) = line.trim().split_once(char::is_whitespace) else { continue };
        let mut node = Node::on_line(number);
        while let Some((name, after)) = rest.split_once('=') {
            let after = after.trim_start();
            let (value, after) = match after.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
            };
            // Some tools add `letter="""`, which leaves a quote before the next name.
            let name = name.split_whitespace().last().unwrap_or("");
            node.fields.push((name.into(), Value::Text(value.to_owned())));
            rest = after;
            values += 1;
            if values > limits::VALUES {
                return Err(Error::new(format!("it is past the limit of {} values", limits::VALUES)));
            }
        }
        root.fields.push((kind.into(), Value::Node(node)));
    }
    Ok(root)
}
