//! The colours of keys, doors and lamps.

use super::links::is_given;
use crate::kits::map_game::content::KeyColor;
use crate::media::Color;
use crate::things::{Properties, Property};
use crate::values::{hash_of, lower_case};

/// The colours that have names: each as an editor's colour picker gives it, and as it is drawn.
const COLORS: [(&str, u32, u32); 18] = [
    ("red", 0xff0000, 0xf2604c),
    ("green", 0x00ff00, 0x7cd44f),
    ("blue", 0x0000ff, 0x58a8f8),
    ("yellow", 0xffff00, 0xffe045),
    ("purple", 0x800080, 0xb480f0),
    ("orange", 0xffa500, 0xff9a3c),
    ("pink", 0xffc0cb, 0xffa0c8),
    ("cyan", 0x00ffff, 0x6fe6dc),
    ("teal", 0x008080, 0x35a3a0),
    ("violet", 0xee82ee, 0xd090f8),
    ("magenta", 0xff00ff, 0xf060d8),
    ("lime", 0x32cd32, 0xb4e064),
    ("brown", 0xa52a2a, 0xb07850),
    ("gold", 0xffd700, 0xffcf45),
    ("silver", 0xc0c0c0, 0xd8dce8),
    ("white", 0xffffff, 0xffffff),
    ("gray", 0x808080, 0xa0a0a0),
    ("black", 0x000000, 0x585060),
];

/// These bits keep red, green and blue from being dark.
const PALE: u32 = 0x606060;

/// The colour that a key, a door or a lamp has. Any word will do, and one that we do not know gets a pale tint of its own.
pub(super) fn color_of(properties: &Properties) -> Option<KeyColor> {
    let property = ["color", "colour"].into_iter().find(|name| properties.get(name).is_some_and(is_given))?;
    let name = match properties.get(property)? {
        Property::Text(text) => lower_case(text.trim()).replace("grey", "gray"),
        Property::Number(number) => number.to_string(),
        _ => return None,
    };
    let picked = properties.color(property).map(|color| Color { a: u8::MAX, ..color });
    for (known, pure, drawn) in COLORS {
        if name == known || picked == Some(Color::hex(pure)) {
            return Some(KeyColor { name: known.to_owned(), tint: Color::hex(drawn) });
        }
    }
    match picked {
        Some(tint @ Color { r, g, b, .. }) => Some(KeyColor { name: format!("#{r:02x}{g:02x}{b:02x}"), tint }),
        None if name == "none" => None,
        None => {
            let tint = Color::hex(hash_of(&name) as u32 | PALE);
            Some(KeyColor { name, tint })
        }
    }
}
