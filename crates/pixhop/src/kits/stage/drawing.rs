//! Draws a stage: the map's own art where it has any, else the game's, else plain shapes.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::thing::Thing;
use super::{Hero, Role, Stage};
use crate::game_loop::Game;
use crate::media::{Blend, Canvas, Clip, Color, Filter, TextStyle};
use crate::things::{Poses, Shape, Sprite};
use crate::values::{Anchor, Outline, Rect, State, Vec2};

const INK: Color = Color::hex(0x4a2c3d);
const SKY: Color = Color::hex(0x6f9bb8);
const GOLD: Color = Color::hex(0xffcf45);
const RED: Color = Color::hex(0xec5744);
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
/// The player's art is this many times as large as their box.
const PLAYER_ART_SCALE: f64 = 1.1;

/// The screen is as high as this many lines of text, and as this many margins.
const LINES_A_SCREEN: f64 = 22.0;
const MARGINS_A_SCREEN: f64 = 50.0;
const HINT_SECONDS: f64 = 5.0;
const HINT_PLACE: Anchor = Anchor::new(0.5, 0.97);
const BANNER_PLACE: Anchor = Anchor::new(0.5, 0.3);
const BANNER_LINES: f64 = 3.0;

#[derive(Clone, Default)]
pub(super) struct Skin {
    player: Option<Poses>,
    roles: BTreeMap<Role, Clip>,
}

/// A sprite that stands where `rect` does, and is as high.
fn fitted(clip: Clip, rect: Rect) -> Sprite {
    let scale = rect.h / clip.first.size().y;
    let mut sprite = Sprite::new(clip).anchored(Anchor::BOTTOM).at(rect.point(Anchor::BOTTOM)).scaled(scale);
    if scale < 1.0 {
        sprite.filter = Filter::Bilinear;
    }
    sprite
}

impl Stage {
    /// How the player looks where the map has no art for them. The clips are scaled to a tenth more than the box.
    pub fn dress_player(&mut self, poses: Poses) {
        Arc::make_mut(&mut self.skin).player = Some(poses);
    }

    /// How things of a role look where the map has no art for them. The clip is scaled to their height.
    pub fn dress(&mut self, role: Role, look: impl Into<Clip>) {
        Arc::make_mut(&mut self.skin).roles.insert(role, look.into());
    }

    /// Draws the level, the things in it and the player, through the camera.
    pub fn draw_world(&self, canvas: &mut Canvas) {
        canvas.clear(self.background());
        canvas.view(&self.camera, |canvas| self.draw_scene(canvas));
    }

    pub(super) fn background(&self) -> Color {
        self.level().background().unwrap_or(SKY)
    }

    pub(super) fn draw_scene(&self, canvas: &mut Canvas) {
        let course = &self.course;
        let layers = course.level.layers();
        for (layer, omitted) in layers.iter().zip(&course.omitted).take(course.foreground) {
            layer.draw_without(canvas, omitted);
        }
        for (role, outline) in &course.bare {
            let color = if *role == Role::Ladder { Color::ORANGE } else { INK };
            fill(canvas, outline, color.faded(SHAPE_OPACITY));
        }
        self.draw_things(canvas);
        self.draw_player(canvas);
        canvas.particles();
        for (layer, omitted) in layers.iter().zip(&course.omitted).skip(course.foreground) {
            layer.draw_without(canvas, omitted);
        }
        canvas.inspect(&self.world);
        canvas.inspect(self.player());
    }

    fn draw_things(&self, canvas: &mut Canvas) {
        let view = canvas.visible().inflated(self.level().tile_size() * (TILES_BEYOND_THE_VIEW * 2.0));
        let mut visible = Vec::new();
        self.course.index.near(view, |_, index| visible.push(index));
        visible.sort_unstable();
        for index in visible {
            let thing = &self.course.things[index as usize];
            if self.is_gone(thing) {
                continue;
            }
            canvas.identified(index.into(), |canvas| {
                canvas.at(thing.shift(&self.world), |canvas| self.draw_thing(canvas, thing));
            });
        }
    }

    fn draw_thing(&self, canvas: &mut Canvas, thing: &Thing) {
        let rect = thing.rect;
        if let Some(mut sprite) = self.sprite_of(thing) {
            if thing.role == Role::Enemy
                && let Some(track) = &thing.track
                && self.world.heading_on(track).x < 0.0
            {
                sprite.flip_x = !sprite.flip_x;
            }
            canvas.draw(&sprite.animated(canvas.time()));
        } else if !thing.is_drawn_by_layer {
            match thing.role {
                Role::Collectible => canvas.circle(rect.center(), rect.w.min(rect.h) / 2.0, GOLD),
                Role::Enemy | Role::Hazard => fill_thing(canvas, thing, RED.faded(DANGER_OPACITY)),
                Role::MovingPlatform => fill_thing(canvas, thing, INK),
                Role::Ladder => fill_thing(canvas, thing, Color::ORANGE.faded(SHAPE_OPACITY)),
                Role::Player | Role::Decoration => {}
                _ if let Some(post) = thing.post => canvas.rect(post, TURQUOISE.faded(SHAPE_OPACITY)),
                _ => fill_thing(canvas, thing, TURQUOISE.faded(SHAPE_OPACITY)),
            }
        }
        if thing.outlines.is_empty() {
            canvas.inspect(&Shape::from(rect));
        }
        for outline in &thing.outlines {
            canvas.inspect(&Shape::from(outline));
        }
        let post = thing.post.unwrap_or(rect);
        if thing.role == Role::Checkpoint && self.checkpoint == post.point(Anchor::BOTTOM) {
            canvas.blended(Blend::Add, |canvas| {
                canvas.circle(post.center(), post.h * GLOW_RADIUS, GOLD.faded(GLOW_OPACITY));
            });
        }
    }

    /// The map's art for a thing, or else the game's. There is none if its layer draws it.
    fn sprite_of(&self, thing: &Thing) -> Option<Sprite> {
        if thing.is_drawn_by_layer {
            return None;
        }
        if let Some(sprite) = &thing.sprite {
            return Some(sprite.clone());
        }
        // The game's art for a platform is a box, and would hide what its real shape is.
        if thing.role == Role::MovingPlatform && !thing.outlines.is_empty() {
            return None;
        }
        let clip = *self.skin.roles.get(&thing.role)?;
        let mut rect = thing.post.unwrap_or(thing.rect);
        if thing.role == Role::Collectible {
            let square = Rect::new(0.0, 0.0, 1.0, 1.0);
            rect = square.fitted(rect);
        }
        let mut sprite = fitted(clip, rect);
        if thing.role == Role::MovingPlatform {
            sprite.scale = rect.size() / clip.first.size();
        }
        Some(sprite)
    }

    fn draw_player(&self, canvas: &mut Canvas) {
        let mut sprite = self.player_sprite();
        if self.hero.faces_left() {
            sprite.flip_x = !sprite.flip_x;
        }
        let progress = if sprite.clip.by_distance { self.player().travelled() / sprite.scale.x } else { canvas.time() };
        canvas.draw(&sprite.animated(progress));
    }

    /// The map's art for the player, or else the game's, or else a plain block.
    fn player_sprite(&self) -> Sprite {
        let feet = self.world.feet(self.player());
        let size = self.player().rect().size();
        if let Some(sprite) = &self.course.start.sprite {
            let position = sprite.position + feet - self.course.start.rect.point(Anchor::BOTTOM);
            sprite.clone().at(position)
        } else if let Some(poses) = &self.skin.player {
            fitted(self.pose(poses), Rect::anchored(Anchor::BOTTOM, feet, size * PLAYER_ART_SCALE))
        } else {
            Sprite::block(size, RED).anchored(Anchor::BOTTOM).at(feet)
        }
    }

    fn pose(&self, poses: &Poses) -> Clip {
        let is_still = self.player().velocity == Vec2::ZERO;
        if self.state == State::Won && is_still {
            poses.cheer
        } else if let Hero::Side(hero) = &self.hero {
            poses.of(hero)
        } else if is_still {
            poses.idle
        } else {
            poses.walk
        }
    }

    pub(super) fn draw_scoreboard(&self, canvas: &mut Canvas) {
        let screen = canvas.screen();
        let status = self.status();
        let line_height = screen.h / LINES_A_SCREEN;
        let margin = screen.h / MARGINS_A_SCREEN;
        let score = format!("★ {}   Deaths {}", status.score, status.deaths);
        canvas.text(score, (margin, margin), text_style(line_height, Anchor::TOP_LEFT));
        let hint = canvas.input().hint(self.hint(canvas.time()));
        canvas.text(hint, screen.point(HINT_PLACE), text_style(line_height, Anchor::BOTTOM));
        if self.state == State::Won {
            let style = text_style(line_height * BANNER_LINES, Anchor::CENTER);
            canvas.text("You made it!", screen.point(BANNER_PLACE), style);
        }
    }

    fn hint(&self, seconds_played: f64) -> &'static str {
        if self.state == State::Won {
            return "{confirm} plays again";
        }
        if seconds_played > HINT_SECONDS {
            return "";
        }
        match self.hero {
            Hero::Side(_) => "{left} {right} run    {jump} jump    {up} {down} climb",
            Hero::Top(_) => "{left} {up} {right} {down} walk",
        }
    }
}

fn text_style(size: f64, anchor: Anchor) -> TextStyle {
    TextStyle::new(size).outlined(INK).anchored(anchor)
}

fn fill_thing(canvas: &mut Canvas, thing: &Thing, color: Color) {
    if thing.outlines.is_empty() {
        canvas.rect(thing.rect, color);
    }
    for outline in &thing.outlines {
        fill(canvas, outline, color);
    }
}

fn fill(canvas: &mut Canvas, outline: &Outline, color: Color) {
    if outline.is_line() {
        canvas.outline(outline, LINE_WIDTH, color);
    } else {
        canvas.polygon(outline.points(), color);
    }
}
