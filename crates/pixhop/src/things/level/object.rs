//! Something that was placed by hand in the editor.

use std::sync::Arc;

use pixhop_formats::map::{self, Form};

use super::writing::Writing;
use crate::media::Clip;
use crate::things::{Properties, Sprite};
use crate::values::{Anchor, Error, Outline, Rect, Result, Vec2};

/// A Tiled object or an LDtk entity. Clones share it.
#[derive(Clone, Debug)]
pub struct Object {
    /// Its position has its layer's offset added.
    pub(crate) data: Arc<map::Object>,
    /// Its place among all of the objects of its level, or of its world, which unlike its id is never missing.
    pub(crate) serial: u64,
    pub(super) file: Arc<str>,
    pub(super) clip: Option<Clip>,
    pub(super) writing: Option<Writing>,
}

impl Object {
    /// Its name. An entity's is its identifier.
    pub fn name(&self) -> &str {
        &self.data.label.name
    }

    /// Its class or type, or else that of its tile. An entity's is its identifier.
    pub fn class(&self) -> &str {
        &self.data.label.class
    }

    /// The number that Tiled's properties refer to it by. LDtk's entities are numbered from 1 in each level.
    pub fn id(&self) -> u32 {
        self.data.id
    }

    /// The id that LDtk gives an entity for good, and that no other in its project has. For Tiled it is empty, except
    /// in [`Rooms`](crate::Rooms), where it is the map's name and the object's id, as in `cellar:12`.
    pub fn iid(&self) -> &str {
        &self.data.iid
    }

    /// Its custom properties or fields, with those of its template, tile and class behind them.
    pub fn properties(&self) -> &Properties {
        &self.data.label.properties
    }

    /// A property that it must have, as text. The error names the file and the object.
    pub fn text(&self, name: &str) -> Result<&str> {
        self.properties().text(name).ok_or_else(|| self.lacks(name, "text"))
    }

    /// A property that it must have, as a number.
    pub fn number(&self, name: &str) -> Result<f64> {
        self.properties().number(name).ok_or_else(|| self.lacks(name, "a number"))
    }

    fn lacks(&self, name: &str, kind: &str) -> Error {
        let error = match self.properties().get(name) {
            Some(_) => Error::new(format!("the property {name:?} must be {kind}")),
            None => pixhop_formats::unknown_name("property", name, self.properties().iter().map(|(name, _)| name)),
        };
        error.at(format_args!("object {} {:?}", self.id(), self.name())).in_file(&self.file)
    }

    /// Its middle, in pixels; for a point, that point.
    pub fn position(&self) -> Vec2 {
        self.rect().center()
    }

    /// The upright rectangle around it, in pixels. That of a point is empty.
    pub fn rect(&self) -> Rect {
        if self.data.slant.is_some() {
            return self.outline().rect();
        }
        let rect = Rect::from_array(self.data.rect);
        let corners = rect.corners().map(|corner| Rect::from(self.to_world(corner)));
        corners.into_iter().fold(corners[0], Rect::union)
    }

    /// The corners of its polygon or polyline, or else of its rectangle, in pixels.
    pub fn points(&self) -> Vec<Vec2> {
        match &self.data.form {
            Form::Polygon(points) | Form::Polyline(points) => {
                points.iter().map(|&point| self.to_world(Vec2::from_array(point))).collect()
            }
            _ => Rect::from_array(self.data.rect).corners().map(|corner| self.to_world(corner)).into(),
        }
    }

    /// Its shape as it is drawn in the editor, in pixels. That of a tile or a text is its rectangle.
    pub fn outline(&self) -> Outline {
        let rect = Rect::from_array(self.data.rect);
        let unturned = match &self.data.form {
            Form::Polygon(points) => Outline::polygon(points.iter().copied().map(Vec2::from_array)),
            Form::Polyline(points) => Outline::line(points.iter().copied().map(Vec2::from_array)),
            Form::Ellipse if !rect.is_empty() => Outline::ellipse(rect),
            Form::Capsule if !rect.is_empty() => Outline::capsule(rect),
            _ => Outline::from(rect),
        };
        unturned.map(|point| self.to_world(point))
    }

    /// A sprite that looks and lies as it does in the editor, if it has a tile.
    pub fn sprite(&self) -> Option<Sprite> {
        let stamp = self.data.stamp?;
        let clip = self.clip?;
        let rect = Rect::from_array(stamp.rect);
        let [flip_x, flip_y, _] = stamp.cell.orientation().flips();
        let mut sprite = Sprite::new(clip).anchored(Anchor::CENTER).at(self.to_world(rect.center()));
        sprite.scale = rect.size() / clip.first.size();
        sprite.rotation = self.data.rotation;
        sprite.opacity = stamp.opacity;
        sprite.flip_x = flip_x;
        sprite.flip_y = flip_y;
        Some(sprite)
    }

    /// The name of its file, for messages.
    pub(crate) fn file(&self) -> &str {
        &self.file
    }

    pub(crate) fn to_world(&self, mut point: Vec2) -> Vec2 {
        if let Some(slant) = self.data.slant {
            point = Vec2::new((point.x - point.y) * slant, point.x + point.y) / 2.0;
        }
        Vec2::from_array(self.data.position) + point.rotated(self.data.rotation)
    }
}
