//! Objects, and the templates that they are made from.

use super::{Tiled, labels};
use crate::document::{self, Node, Value};
use crate::map::{Cell, Form, Label, Object, Projection, Stamp};
use crate::{Error, Result};

/// Tiled does not nest templates at all, so more than this is a cycle.
const DEEPEST_TEMPLATE: usize = 8;

impl Tiled<'_, '_> {
    pub(super) fn map_object(&mut self, node: &Node) -> Result<Object> {
        let place = format!("object {}", node.whole("id")?.unwrap_or(0));
        let mut object = self.object(node, self.path, None, 0).map_err(|error| error.at(place))?;
        object.position = self.layout.project(object.position);
        if let Some((stamp, tile)) = object.stamp.as_mut().and_then(|stamp| stamp.cell.tile().map(|tile| (stamp, tile)))
        {
            let default =
                if matches!(self.layout.projection, Projection::Isometric { .. }) { [0.5, 1.0] } else { [0.0, 1.0] };
            let (anchor, natural, offset) = self.tilesets.placement(tile);
            let size =
                [0, 1].map(|axis| if object.rect[axis + 2] == 0.0 { natural[axis] } else { object.rect[axis + 2] });
            let [x, y] = [0, 1]
                .map(|axis| (offset[axis] / natural[axis].max(1.0) - anchor.unwrap_or(default)[axis]) * size[axis]);
            (object.rect, stamp.rect) = ([x, y, size[0], size[1]], [x, y, size[0], size[1]]);
            let inherited = &self.tilesets.tiles[tile].label;
            object.label.properties = std::mem::take(&mut object.label.properties).over(&inherited.properties);
            if object.label.class.is_empty() {
                object.label.class.clone_from(&inherited.class);
            }
        }
        if node.node("text").is_some() {
            self.reader.warn(self.path, "text objects are not drawn; a game can read their \"text\" property");
        }
        Ok(object)
    }

    /// An object of the file at `path`. In a template, `tileset` is the one that its tile comes from.
    fn object(&mut self, node: &Node, path: &str, tileset: Option<&Node>, depth: usize) -> Result<Object> {
        let template = node.text("template").map(|template| self.template(path, template, depth)).transpose()?;
        let mut object = shape(node, template.unwrap_or_default())?;
        if let Some(id) = node.whole("gid")?.filter(|&id| id != 0) {
            let cell = match tileset {
                Some(tileset) => Cell::new(self.template_tile(path, tileset, id & !Cell::FLAGS)?, id),
                None => self.cell(id).map_err(|error| node.error(error))?,
            };
            object.stamp = Some(Stamp { cell, rect: object.rect, opacity: node.number_or("opacity", 1.0)? });
        }
        Ok(object)
    }

    fn template(&mut self, from: &str, reference: &str, depth: usize) -> Result<Object> {
        let key = crate::files::resolve(from, reference);
        if let Some(known) = self.templates.get(&key) {
            return Ok(known.clone());
        } else if depth >= DEEPEST_TEMPLATE {
            return Err(Error::new(format!("the template {reference:?} refers back to itself")));
        }
        let path = self.reader.locate(from, reference)?;
        let (_, root) = self.reader.open(&path, |_, bytes, _| document::parse(bytes))?;
        let object = root.node("object").ok_or_else(|| Error::new("not a Tiled template"));
        let object = object.and_then(|node| self.object(node, &path, root.node("tileset"), depth + 1));
        let object = object.map_err(|error| self.reader.blame(error, &path))?;
        self.templates.insert(key, object.clone());
        Ok(object)
    }
}

/// All of an object but its tile. What `node` does not say comes from `base`.
pub(super) fn shape(node: &Node, base: Object) -> Result<Object> {
    let own = labels::typed_label(node)?;
    let either = |own: String, inherited: String| if own.is_empty() { inherited } else { own };
    let mut properties = own.properties.over(&base.label.properties);
    if let Some(text) = node.node("text").and_then(|text| text.text("text").or(text.text(document::TEXT))) {
        properties = properties
            .over(&crate::map::Properties::new(vec![("text".into(), crate::map::Property::Text(text.into()))]));
    }
    let form = match (points(node, "polygon")?, points(node, "polyline")?) {
        (Some(points), _) => Form::Polygon(points),
        (_, Some(points)) => Form::Polyline(points),
        _ => base.form,
    };
    let rect = match &form {
        Form::Polygon(points) | Form::Polyline(points) => {
            let edge = |axis: usize, pick: fn(f64, f64) -> f64| {
                points.iter().map(|point| point[axis]).reduce(pick).unwrap_or(0.0)
            };
            [
                edge(0, f64::min),
                edge(1, f64::min),
                edge(0, f64::max) - edge(0, f64::min),
                edge(1, f64::max) - edge(1, f64::min),
            ]
        }
        Form::Rect => [0.0, 0.0, node.number_or("width", base.rect[2])?, node.number_or("height", base.rect[3])?],
    };
    Ok(Object {
        label: Label {
            name: either(own.name, base.label.name),
            class: either(own.class, base.label.class),
            properties,
        },
        id: node.whole("id")?.unwrap_or(0),
        position: node.pair(["x", "y"], 0.0)?,
        rect,
        rotation: node.number_or("rotation", base.rotation)?,
        form,
        stamp: base.stamp,
        is_hidden: !node.flag("visible", !base.is_hidden)?,
    })
}

fn points(object: &Node, name: &str) -> Result<Option<Vec<[f64; 2]>>> {
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.abs() < 1e15);
    let points: Vec<_> = match object.get(name) {
        None => return Ok(None),
        Some(Value::Node(element)) => {
            let pair = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
            let points: Option<_> = element.text("points").unwrap_or("").split_whitespace().map(pair).collect();
            points.ok_or_else(|| element.error("\"points\" must be pairs such as 0,0 16,8"))?
        }
        Some(list) => list
            .items()
            .iter()
            .filter_map(Value::as_node)
            .map(|point| point.pair(["x", "y"], 0.0))
            .collect::<Result<_>>()?,
    };
    match points.len() {
        0..=crate::limits::POINTS => Ok(Some(points)),
        count => {
            Err(object
                .error(format_args!("{count} points are past the limit of {} for one shape", crate::limits::POINTS)))
        }
    }
}
