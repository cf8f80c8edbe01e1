//! Draws the levels that are in view, the things in them and the player.

use super::content::{Door, Kind, ThingId};
use super::play::Play;
use crate::kits::stage::Role;
use crate::kits::stage::scenery::fitted;
use crate::media::{Canvas, Clip, Color, Filter, Image};
use crate::things::light::Light;
use crate::things::{Poses, Sprite};
use crate::values::{Anchor, Rect, State, Vec2};

/// What is seen around rooms that are smaller than the view.
const OUTSIDE: Color = Color::hex(0x1c1420);
const DARKNESS: Color = Color::hex(0x2c2846);
/// In the dark the player lights this many tiles, and a goal, a portal or a key this many.
const PLAYERS_LIGHT: f64 = 7.0;
const GLIMMER: f64 = 2.5;
const MOST_LIGHTS: usize = 40;
/// A door's art is repeated at most this many times each way, and stretched past that.
const MOST_PANELS: f64 = 40.0;
/// What can be picked up bobs this share of a tile, this many radians a second.
const BOB_HEIGHT: f64 = 0.08;
const BOB_SPEED: f64 = 4.0;
/// A false wall that has been found has this opacity.
const FOUND_SECRET: f64 = 0.25;
const PLAIN_KEY: Color = Color::hex(0xffcf45);

impl Play {
    /// `draw_more` adds a game's own things, just behind the player.
    pub fn draw(&self, canvas: &mut Canvas, is_dying: bool, draw_more: impl FnOnce(&mut Canvas)) {
        let here = self.here();
        let is_joined = !here.neighbours.is_empty();
        canvas.clear(if is_joined { OUTSIDE } else { here.course.background() });
        canvas.view(&self.camera, |canvas| {
            let mut in_view = self.content.regions[here.region].levels.clone();
            in_view.retain(|&level| level == self.level || self.content.levels[level].rect.overlaps(canvas.visible()));
            for &level in &in_view {
                self.draw_behind(canvas, level, is_joined);
            }
            for &level in &in_view {
                self.draw_things(canvas, level);
            }
            self.draw_stones(canvas);
            draw_more(canvas);
            self.draw_hero(canvas, is_dying);
            canvas.particles();
            for &level in &in_view {
                self.draw_secrets(canvas, level);
                self.draw_in_front(canvas, level, is_joined);
            }
            for &level in &in_view {
                self.darken(canvas, level, is_joined);
            }
            canvas.inspect(&self.world);
            canvas.inspect(self.hero.body());
        });
    }

    /// A layer with parallax or a repeating image would reach into other rooms, so those that have any are cut off.
    fn in_room(&self, canvas: &mut Canvas, level: usize, is_cut_off: bool, draw: impl FnOnce(&mut Canvas)) {
        if is_cut_off { canvas.within(self.content.levels[level].rect, draw) } else { draw(canvas) }
    }

    pub fn draw_behind(&self, canvas: &mut Canvas, level: usize, is_cut_off: bool) {
        let course = &self.content.levels[level].course;
        self.in_room(canvas, level, is_cut_off, |canvas| {
            if is_cut_off {
                canvas.clear(course.background());
            }
            course.draw_scenery(canvas);
        });
        let cell = course.level.tile_size();
        for lamp in self.content.levels[level].lamps.iter().flatten().filter(|lamp| !lamp.has_art) {
            let torch = fitted(self.content.art.torch, Rect::anchored(Anchor::CENTER, lamp.light.position, cell));
            canvas.draw(&torch.animated(canvas.time()));
        }
    }

    pub fn draw_in_front(&self, canvas: &mut Canvas, level: usize, is_cut_off: bool) {
        self.in_room(canvas, level, is_cut_off, |canvas| self.content.levels[level].course.draw_foreground(canvas));
    }

    pub fn draw_things(&self, canvas: &mut Canvas, level: usize) {
        let mut indices: Vec<usize> = self.content.levels[level].course.things_in_view(canvas).collect();
        // Crates and chasers may be far from where the map put them.
        let moved = self.crates.iter().map(|&(id, _)| id).chain(self.chasers.iter().map(|chaser| chaser.id));
        for id in moved.filter(|id| id.level == level) {
            if let Err(place) = indices.binary_search(&id.index) {
                indices.insert(place, id.index);
            }
        }
        for index in indices {
            let mark = self.content.levels[level].first_mark + index;
            canvas.identified(mark as u64, |canvas| self.draw_thing(canvas, ThingId { level, index }));
        }
    }

    fn draw_thing(&self, canvas: &mut Canvas, id: ThingId) {
        let art = &self.content.art;
        let thing = self.content.thing(id);
        let is_done = self.is_done(id);
        if is_done && thing.role != Role::Switch || thing.role == Role::Secret {
            return;
        }
        let has_art = thing.sprite.is_some();
        let is_lit = thing.role == Role::Checkpoint
            && id.level == self.checkpoint.level
            && thing.foot().distance(self.checkpoint.rect.point(Anchor::BOTTOM)) < 1.0;
        let look = art.of(thing.role, is_done || is_lit);
        let mut tint = Color::WHITE;
        let mut is_flipped = is_done && has_art;
        match &self.content.piece(id).kind {
            Kind::Door(door) if !has_art => return self.draw_door(canvas, door, thing.rect),
            &Kind::Key(color) if !has_art => tint = self.tint_of_key(color),
            Kind::Enemy(enemy) => return self.draw_enemy(canvas, id, enemy),
            Kind::Friend(_) => is_flipped = self.player().center().x < thing.rect.center().x,
            _ => {}
        }
        let mut shift = self.shift_of(id);
        if thing.role.is_picked_up() && thing.role != Role::Collectible {
            let tile_height = self.content.levels[id.level].course.level.tile_size().y;
            shift.y -= (libm::sin(canvas.time() * BOB_SPEED) + 1.0) * tile_height * BOB_HEIGHT;
        }
        canvas.at(shift, |canvas| {
            canvas.tinted(tint, |canvas| thing.draw(canvas, look, is_flipped));
            if is_lit {
                thing.glow(canvas);
            }
        });
    }

    /// False walls hide what is behind them, the player too, until they are found.
    fn draw_secrets(&self, canvas: &mut Canvas, level: usize) {
        let course = &self.content.levels[level].course;
        if self.content.secrets.is_empty() {
            return;
        }
        for index in course.things_in_view(canvas).filter(|&index| course.things[index].role == Role::Secret) {
            let opacity = if self.is_done(ThingId { level, index }) { FOUND_SECRET } else { 1.0 };
            canvas.tinted(Color::WHITE.faded(opacity), |canvas| course.things[index].draw(canvas, None, false));
        }
    }

    pub fn tint_of_key(&self, color: usize) -> Color {
        if color == 0 { PLAIN_KEY } else { self.content.colors[color].tint }
    }

    fn draw_door(&self, canvas: &mut Canvas, door: &Door, rect: Rect) {
        let is_a_gate = !door.has_a_key && door.color == 0;
        let (panel, lock) = self.content.art.door(!is_a_gate);
        let tint = if is_a_gate { Color::WHITE } else { self.content.colors[door.color].tint };
        let side = rect.w.min(rect.h).min(self.here().course.level.tile_size().y).max(1.0);
        let panels = (rect.size() / side).map(|count| count.round().clamp(1.0, MOST_PANELS));
        let size = rect.size() / panels;
        let [columns, rows] = panels.to_array().map(|count| count as u32);
        for row in 0..rows {
            for column in 0..columns {
                let corner = rect.top_left() + Vec2::from((column, row)) * size;
                canvas.draw(&stretched(panel, Rect::anchored(Anchor::TOP_LEFT, corner, size)).tinted(tint));
            }
        }
        if let Some(lock) = lock {
            canvas.draw(&stretched(lock, Rect::anchored(Anchor::CENTER, rect.center(), (side, side))).tinted(tint));
        }
    }

    pub fn draw_hero(&self, canvas: &mut Canvas, is_dying: bool) {
        let body = self.hero.body();
        let pose: Option<fn(&Poses) -> Clip> = if is_dying {
            Some(|poses| poses.hurt)
        } else if self.state == State::Won && body.velocity == Vec2::ZERO {
            Some(|poses| poses.cheer)
        } else {
            None
        };
        let mut sprite = self.content.art.hero(self.here().presentation.hero.as_ref(), &self.hero, pose, canvas.time());
        sprite.position += self.world.feet(body);
        sprite.flash = Color::RED.faded(if is_dying { 0.5 } else { self.health.safety() });
        canvas.draw(&sprite);
    }

    fn darken(&self, canvas: &mut Canvas, index: usize, is_cut_off: bool) {
        let level = &self.content.levels[index];
        let Some(lamps) = &level.lamps else { return };
        let cell = level.course.level.tile_size().y;
        let view = canvas.visible();
        let mut lights = vec![Light::new(self.player().center(), cell * PLAYERS_LIGHT, Color::WHITE)];
        lights.extend(lamps.iter().map(|lamp| lamp.light));
        for thing in level.course.things_in_view(canvas) {
            let id = ThingId { level: index, index: thing };
            let thing = self.content.thing(id);
            let glimmers = matches!(thing.role, Role::Goal | Role::Portal | Role::Checkpoint | Role::Friend);
            if (glimmers || self.content.opens_the_way(id) && thing.role != Role::Door) && !self.is_done(id) {
                let middle = thing.post.unwrap_or(thing.rect).center() + self.shift_of(id);
                lights.push(Light::new(middle, cell * GLIMMER, Color::WHITE));
            }
        }
        lights.retain(|light| view.nearest_point(light.position).distance(light.position) < light.radius);
        lights.truncate(MOST_LIGHTS);
        self.in_room(canvas, index, is_cut_off, |canvas| canvas.darken(DARKNESS, &lights, &self.world));
    }
}

pub(super) fn stretched(image: Image, rect: Rect) -> Sprite {
    let mut sprite = Sprite::new(image).anchored(Anchor::TOP_LEFT).at(rect.top_left());
    sprite.scale = rect.size() / image.size();
    sprite.filter = Filter::Bilinear;
    sprite
}
