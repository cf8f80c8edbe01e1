//! Objects, and the templates that they are made from.

use super::labels::Labels;
use super::tilesets::Placement;
use super::{Tiled, texts};
use crate::document::{self, NUMBER_LIMIT, Node, Value};
use crate::map::{Cell, Form, Label, Object, Projection, Properties, Property, Stamp};
use crate::{Error, Result, limits};

/// Tiled does not nest templates at all, so more than this is a cycle.
const DEEPEST_TEMPLATE: usize = 8;

// An anchor is a share of a tile's width and of its height.
const BOTTOM_LEFT: [f64; 2] = [0.0, 1.0];
const BOTTOM_CENTER: [f64; 2] = [0.5, 1.0];

impl Tiled<'_, '_> {
    pub(super) fn map_object(&mut self, node: &Node) -> Result<Object> {
        let place = format!("object {}", node.whole("id")?.unwrap_or(0));
        let mut object = self.object(node, self.path, None, 0).map_err(|error| error.at(place))?;
        object.position = self.layout.project(object.position);
        if let Some(stamp) = &mut object.stamp
            && let Some(tile) = stamp.cell.tile()
        {
            let (whole, drawn) = self.tile_rects(tile, object.rect);
            object.rect = whole;
            stamp.rect = drawn;
            let inherited = &self.tilesets.tiles[tile].label;
            object.label.properties = std::mem::take(&mut object.label.properties).over(&inherited.properties);
            if object.label.class.is_empty() {
                object.label.class.clone_from(&inherited.class);
            }
        }
        let is_a_shape = object.stamp.is_none() && object.text.is_none();
        if is_a_shape && matches!(self.layout.projection, Projection::Isometric { .. }) && !self.reader.is_first_release
        {
            let [width, height] = self.layout.cell;
            object.slant = Some(width / height);
        }
        self.claim_text(&mut object);
        Ok(object)
    }

    /// An object's box, and where its tile is drawn, both from its position. An object with no size takes its tile's.
    fn tile_rects(&self, tile: usize, [_, _, width, height]: [f64; 4]) -> ([f64; 4], [f64; 4]) {
        let Placement { anchor, offset: [offset_x, offset_y], keeps_shape } = self.tilesets.placement(tile);
        let is_isometric = matches!(self.layout.projection, Projection::Isometric { .. });
        let [anchor_x, anchor_y] = anchor.unwrap_or(if is_isometric { BOTTOM_CENTER } else { BOTTOM_LEFT });
        let [tile_width, tile_height] = self.tilesets.image_size(tile);
        let width = if width == 0.0 { tile_width } else { width };
        let height = if height == 0.0 { tile_height } else { height };
        let x = (offset_x / tile_width.max(1.0) - anchor_x) * width;
        let y = (offset_y / tile_height.max(1.0) - anchor_y) * height;
        let whole = [x, y, width, height];
        if !keeps_shape || self.reader.is_first_release {
            return (whole, whole);
        }
        let scale = (width / tile_width.max(1.0)).min(height / tile_height.max(1.0));
        let left = (width - tile_width * scale) / 2.0 - anchor_x * width + offset_x * scale;
        let top = (height - tile_height * scale) / 2.0 - anchor_y * height + offset_y * scale;
        (whole, [left, top, tile_width * scale, tile_height * scale])
    }

    /// An object of the file at `path`. In a template, `tileset` is the one that its tile comes from.
    fn object(&mut self, node: &Node, path: &str, tileset: Option<&Node>, depth: usize) -> Result<Object> {
        let base = match node.text("template") {
            Some(template) => self.template(path, template, depth)?,
            None => Object::default(),
        };
        let opacity = node.number_or("opacity", base.stamp.map_or(1.0, |stamp| stamp.opacity))?;
        let mut object = shape(self.labels(path), node, base)?;
        if let Some(text) = node.node("text") {
            object.text = Some(Box::new(self.text(text)?));
        }
        if let Some(text) = &mut object.text {
            text.color = text.color.faded(opacity.min(1.0));
        }
        if let Some(stamp) = &mut object.stamp {
            stamp.opacity = opacity;
        }
        if let Some(id) = node.whole("gid")?
            && id != 0
        {
            let cell = match tileset {
                Some(tileset) => Cell::new(self.template_tile(path, tileset, id & !Cell::FLAGS)?, id),
                None => self.cell(id).map_err(|error| node.error(error))?,
            };
            object.stamp = Some(Stamp { cell, rect: object.rect, opacity });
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
        let root = self.reader.open(&path, |_, bytes, _| document::parse(bytes))?.root;
        let object = match root.node("object") {
            Some(node) => self.object(node, &path, root.node("tileset"), depth + 1),
            None => Err(Error::new("not a Tiled template")),
        };
        let object = object.map_err(|error| self.reader.blame(error, &path))?;
        self.templates.insert(key, object.clone());
        Ok(object)
    }
}

/// All of an object but its tile and its text. What `node` does not say comes from `base`.
pub(super) fn shape(labels: Labels, node: &Node, base: Object) -> Result<Object> {
    let own = labels.typed_label(node)?;
    let either = |own: String, inherited: String| if own.is_empty() { inherited } else { own };
    let mut properties = own.properties;
    if let Some(text) = node.node("text").map(texts::words).filter(|words| !words.is_empty()) {
        properties = properties.over(&Properties::new(vec![("text".into(), Property::Text(text.into()))]));
    }
    properties = properties.over(&base.label.properties);
    let form = match (points(node, "polygon")?, points(node, "polyline")?) {
        (Some(points), _) => Form::Polygon(points),
        (_, Some(points)) => Form::Polyline(points),
        _ if is_marked(node, "ellipse")? => Form::Ellipse,
        _ if is_marked(node, "capsule")? => Form::Capsule,
        _ => base.form,
    };
    let rect = match &form {
        Form::Polygon(points) | Form::Polyline(points) => rect_around(points),
        Form::Rect | Form::Ellipse | Form::Capsule => {
            let [_, _, width, height] = base.rect;
            [0.0, 0.0, node.number_or("width", width)?, node.number_or("height", height)?]
        }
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
        text: base.text,
        is_hidden: !node.flag("visible", !base.is_hidden)?,
        ..Object::default()
    })
}

/// XML marks a form with an empty element, and JSON with `true`.
fn is_marked(node: &Node, name: &str) -> Result<bool> {
    Ok(node.node(name).is_some() || node.flag(name, false)?)
}

/// The x, y, width and height of the smallest rectangle that holds the points.
fn rect_around(points: &[[f64; 2]]) -> [f64; 4] {
    let left = points.iter().map(|&[x, _]| x).reduce(f64::min).unwrap_or(0.0);
    let right = points.iter().map(|&[x, _]| x).reduce(f64::max).unwrap_or(0.0);
    let top = points.iter().map(|&[_, y]| y).reduce(f64::min).unwrap_or(0.0);
    let bottom = points.iter().map(|&[_, y]| y).reduce(f64::max).unwrap_or(0.0);
    [left, top, right - left, bottom - top]
}

fn points(object: &Node, name: &str) -> Result<Option<Vec<[f64; 2]>>> {
    let Some(value) = object.get(name) else { return Ok(None) };
    let mut points = Vec::new();
    if let Value::Node(element) = value {
        // XML has all the points in one attribute.
        for pair in element.text("points").unwrap_or("").split_whitespace() {
            let point = parse_point(pair).ok_or_else(|| element.error("\"points\" must be pairs such as 0,0 16,8"))?;
            points.push(point);
        }
    } else {
        for point in value.items().iter().filter_map(Value::as_node) {
            points.push(point.pair(["x", "y"], 0.0)?);
        }
    }
    let count = points.len();
    if count > limits::POINTS {
        return Err(object.error(format_args!("{count} points are past the limit of {} for one shape", limits::POINTS)));
    }
    Ok(Some(points))
}

fn parse_point(pair: &str) -> Option<[f64; 2]> {
    let (x, y) = pair.split_once(',')?;
    let x = crate::number(x)?;
    let y = crate::number(y)?;
    if x.abs() < NUMBER_LIMIT && y.abs() < NUMBER_LIMIT { Some([x, y]) } else { None }
}
