//! Finds what gives light in a dark level.

use pixhop_formats::map::Label;

use super::colors::color_of;
use crate::kits::map_game::content::Lamp;
use crate::kits::stage::roles::names;
use crate::media::Color;
use crate::things::Level;
use crate::things::light::Light;
use crate::values::Rect;

const NAMES_OF_A_LAMP: [&str; 3] = ["light", "lamp", "torch"];
/// How far a lamp shines, in tiles.
const USUAL_RADIUS: f64 = 5.0;
const LARGEST_RADIUS: f64 = 50.0;
const FLAME: Color = Color::hex(0xffc878);
/// Any more in a level give no light.
const MOST_LAMPS: usize = 10_000;

pub(super) fn is_a_lamp(label: &Label) -> bool {
    names(label).iter().any(|name| NAMES_OF_A_LAMP.iter().any(|known| known.eq_ignore_ascii_case(name.trim())))
}

pub(super) fn of(level: &Level) -> Vec<Lamp> {
    let lamp = |label: &Label, rect: Rect, has_art: bool| {
        let tiles = label.properties.number("radius").filter(|&tiles| tiles > 0.0).unwrap_or(USUAL_RADIUS);
        let color = color_of(&label.properties).map_or(FLAME, |color| color.tint);
        Lamp { light: Light::new(rect.center(), tiles.min(LARGEST_RADIUS) * level.tile_size().y, color), has_art }
    };
    let mut lamps = Vec::new();
    for layer in level.layers() {
        if layer.tiles.iter().zip(&layer.is_used).any(|(tile, &is_used)| is_used && is_a_lamp(&tile.label)) {
            let tiles = layer.tiles().filter(|(_, tile)| is_a_lamp(&tile.label)).take(MOST_LAMPS);
            lamps.extend(tiles.map(|(rect, tile)| lamp(&tile.label, rect, true)));
        }
        for object in layer.objects().iter().filter(|object| is_a_lamp(&object.data.label)) {
            lamps.push(lamp(&object.data.label, object.rect(), object.data.stamp.is_some()));
        }
        lamps.truncate(MOST_LAMPS);
    }
    lamps
}
