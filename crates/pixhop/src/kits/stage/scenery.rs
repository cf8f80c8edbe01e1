//! Draws a course and the things in it: with the map's own art where it has any, else the game's, else plain shapes.

use super::Role;
use super::course::Course;
use super::thing::Thing;
use crate::media::{Blend, Canvas, Clip, Color, Filter};
use crate::things::{Shape, Sprite, World};
use crate::values::{Anchor, Outline, Rect};

pub(crate) const INK: Color = Color::hex(0x4a2c3d);
pub(crate) const GOLD: Color = Color::hex(0xffcf45);
pub(crate) const RED: Color = Color::hex(0xec5744);
const SKY: Color = Color::hex(0x6f9bb8);
const TURQUOISE: Color = Color::hex(0x6fe6dc);
/// How opaque the plain shapes are that stand in for missing art.
const SHAPE_OPACITY: f64 = 0.6;
const DANGER_OPACITY: f64 = 0.8;
const LINE_WIDTH: f64 = 2.0;
/// The checkpoint that is in use glows. The radius is a share of the checkpoint's height.
const GLOW_RADIUS: f64 = 0.6;
const GLOW_OPACITY: f64 = 0.3;
/// A thing's art may be larger than its box, so things are drawn up to this many tiles outside the view.
const TILES_BEYOND_THE_VIEW: f64 = 4.0;

/// A sprite that stands where `rect` does, and is as high.
pub(crate) fn fitted(clip: Clip, rect: Rect) -> Sprite {
    let scale = rect.h / clip.first.size().y;
    let mut sprite = Sprite::new(clip).anchored(Anchor::BOTTOM).at(rect.point(Anchor::BOTTOM)).scaled(scale);
    if scale < 1.0 {
        sprite.filter = Filter::Bilinear;
    }
    sprite
}

impl Course {
    pub fn background(&self) -> Color {
        self.level.background().unwrap_or(SKY)
    }

    /// Draws all that is behind the things and the player.
    pub fn draw_scenery(&self, canvas: &mut Canvas) {
        for (layer, omitted) in self.level.layers().iter().zip(&self.omitted).take(self.foreground) {
            layer.draw_without(canvas, omitted);
        }
        for (role, outline) in &self.bare {
            let color = if *role == Role::Ladder { Color::ORANGE } else { INK };
            fill(canvas, outline, color.faded(SHAPE_OPACITY));
        }
    }

    pub fn draw_foreground(&self, canvas: &mut Canvas) {
        for (layer, omitted) in self.level.layers().iter().zip(&self.omitted).skip(self.foreground) {
            layer.draw_without(canvas, omitted);
        }
    }

    /// Their indices, from back to front.
    pub fn things_in_view(&self, canvas: &Canvas) -> impl Iterator<Item = usize> + use<> {
        let view = canvas.visible().inflated(self.level.tile_size() * (TILES_BEYOND_THE_VIEW * 2.0));
        let mut visible = Vec::new();
        self.index.near(view, |_, index| visible.push(index));
        visible.sort_unstable();
        visible.into_iter().map(|index| index as usize)
    }
}

impl Thing {
    /// Whether it is an enemy on its way to the left.
    pub fn heads_left(&self, world: &World) -> bool {
        self.role == Role::Enemy && self.track.as_ref().is_some_and(|track| world.heading_on(track).x < 0.0)
    }

    /// Draws it where the map put it. `stand_in` is the game's art for it.
    pub fn draw(&self, canvas: &mut Canvas, stand_in: Option<Clip>, is_flipped: bool) {
        let rect = self.rect;
        if let Some(mut sprite) = self.sprite_with(stand_in) {
            sprite.flip_x ^= is_flipped;
            canvas.draw(&sprite.animated(canvas.time()));
        } else if !self.is_drawn_by_layer {
            match self.role {
                Role::Collectible => canvas.circle(rect.center(), rect.w.min(rect.h) / 2.0, GOLD),
                Role::Enemy | Role::Hazard => self.fill(canvas, RED.faded(DANGER_OPACITY)),
                Role::MovingPlatform => self.fill(canvas, INK),
                Role::Ladder => self.fill(canvas, Color::ORANGE.faded(SHAPE_OPACITY)),
                Role::Player | Role::Decoration | Role::Secret => {}
                _ if let Some(post) = self.post => canvas.rect(post, TURQUOISE.faded(SHAPE_OPACITY)),
                _ => self.fill(canvas, TURQUOISE.faded(SHAPE_OPACITY)),
            }
        }
        if self.outlines.is_empty() {
            canvas.inspect(&Shape::from(rect));
        }
        for outline in &self.outlines {
            canvas.inspect(&Shape::from(outline));
        }
    }

    pub fn glow(&self, canvas: &mut Canvas) {
        let post = self.post.unwrap_or(self.rect);
        canvas.blended(Blend::Add, |canvas| {
            canvas.circle(post.center(), post.h * GLOW_RADIUS, GOLD.faded(GLOW_OPACITY));
        });
    }

    /// The map's art for it, or else the game's. There is none if its layer draws it.
    pub fn sprite_with(&self, stand_in: Option<Clip>) -> Option<Sprite> {
        if self.is_drawn_by_layer {
            return None;
        }
        if let Some(sprite) = &self.sprite {
            return Some(sprite.clone());
        }
        // The game's art for a platform is a box, and would hide what its real shape is.
        if self.role == Role::MovingPlatform && !self.outlines.is_empty() {
            return None;
        }
        let clip = stand_in?;
        let mut rect = self.post.unwrap_or(self.rect);
        if self.role.is_picked_up() {
            let square = Rect::new(0.0, 0.0, 1.0, 1.0);
            rect = square.fitted(rect);
        }
        let mut sprite = fitted(clip, rect);
        if matches!(self.role, Role::MovingPlatform | Role::Crate) {
            sprite.scale = rect.size() / clip.first.size();
        }
        Some(sprite)
    }

    fn fill(&self, canvas: &mut Canvas, color: Color) {
        if self.outlines.is_empty() {
            canvas.rect(self.rect, color);
        }
        for outline in &self.outlines {
            fill(canvas, outline, color);
        }
    }
}

fn fill(canvas: &mut Canvas, outline: &Outline, color: Color) {
    if outline.is_line() {
        canvas.outline(outline, LINE_WIDTH, color);
    } else {
        canvas.polygon(outline.points(), color);
    }
}
