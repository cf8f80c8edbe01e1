//! Layers and groups of layers.

use pixhop_raster::{Blend, Color};

use super::{Tiled, tilesets};
use crate::Result;
use crate::document::Node;
use crate::map::{Cell, Label, Layer, Stamp, Tile, color};

impl Tiled<'_, '_> {
    /// Adds the layers in a map or a group. They inherit from `parent`, which has the group's `label`.
    pub(super) fn add_layers(&mut self, owner: &Node, parent: &Layer, label: Option<&Label>) -> Result<()> {
        for (tag, node) in owner.named_nodes(&["layer", "objectgroup", "imagelayer", "group", "layers"]) {
            let kind = if tag == "layers" { node.word("type") } else { tag.to_owned() };
            let place = format!("layer {:?}", node.text("name").unwrap_or(""));
            self.add_layer(&kind, node, parent, label).map_err(|error| error.at(place))?;
        }
        Ok(())
    }

    fn add_layer(&mut self, kind: &str, node: &Node, parent: &Layer, group: Option<&Label>) -> Result<()> {
        let offset = node.pair(["offsetx", "offsety"], 0.0)?;
        let parallax = node.pair(["parallaxx", "parallaxy"], 1.0)?;
        let tint = color(node, "tintcolor")?.unwrap_or(Color::WHITE).faded(node.number_or("opacity", 1.0)?.min(1.0));
        let mut layer = Layer {
            label: self.labels(self.path).label(node)?,
            groups: group.into_iter().chain(&parent.groups).cloned().collect(),
            visible: parent.visible && node.flag("visible", true)?,
            offset: [0, 1].map(|axis| parent.offset[axis] + offset[axis]),
            parallax: [0, 1].map(|axis| parent.parallax[axis] * parallax[axis]),
            tint: tint.tinted(parent.tint),
            blend: self.blend(node),
            ..Layer::default()
        };
        match kind {
            "group" => return self.add_layers(node, &layer, Some(&layer.label)),
            "layer" | "tilelayer" => layer.grid = self.grid(node)?,
            "imagelayer" => self.add_image(node, &mut layer)?,
            "objectgroup" => {
                for object in node.nodes(&["object", "objects"]) {
                    layer.objects.push(self.map_object(object)?);
                }
                if node.word("draworder") != "index" {
                    crate::sort_by_number(&mut layer.objects, |object| object.position[1]);
                }
            }
            other => self
                .reader
                .warn(self.path, format_args!("layers of type {other:?} are not supported, and are left out")),
        }
        self.layers.push(layer);
        Ok(())
    }

    fn blend(&mut self, node: &Node) -> Blend {
        match node.word("mode").as_str() {
            "" | "normal" => Blend::Normal,
            "add" => Blend::Add,
            "multiply" => Blend::Multiply,
            other => {
                self.reader
                    .warn(self.path, format_args!("the blend mode {other:?} is not supported, and is drawn as normal"));
                Blend::Normal
            }
        }
    }

    fn add_image(&mut self, node: &Node, layer: &mut Layer) -> Result<()> {
        let Some(image) = tilesets::ImageRef::of(node)? else { return Ok(()) };
        let pixels = match image.read(self.reader, self.path) {
            Ok(pixels) => pixels,
            // A map is still worth playing without its backdrop.
            Err(error) => {
                self.reader.warn(self.path, format_args!("layer {:?} is left out: {error}", layer.label.name));
                return Ok(());
            }
        };
        if node.get("offsetx").is_none() && node.get("offsety").is_none() {
            // Before Tiled 0.15 this was the offset.
            let position = node.pair(["x", "y"], 0.0)?;
            layer.offset = [0, 1].map(|axis| layer.offset[axis] + position[axis]);
        }
        let size @ [width, height] = [pixels.width(), pixels.height()].map(f64::from);
        layer.repeat = [node.flag("repeatx", false)?, node.flag("repeaty", false)?];
        layer.stamps = vec![Stamp {
            cell: Cell::upright(self.tilesets.tiles.len()),
            rect: [0.0, 0.0, width, height],
            opacity: 1.0,
        }];
        self.tilesets.tiles.push(Tile { art: Some((image.name(self.path), pixels)), size, ..Tile::default() });
        Ok(())
    }
}
