//! Draws a stage: the map's own art where it has any, else the game's, else plain shapes.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::course::Thing;
use super::{Hero, Role, Stage};
use crate::game_loop::Game;
use crate::media::{Blend, Canvas, Clip, Color, Filter, TextStyle};
use crate::things::{Poses, Shape, Sprite};
use crate::values::{Anchor, Rect, State, Vec2};

const INK: Color = Color::hex(0x4a2c3d);

#[derive(Clone, Default)]
pub(super) struct Skin {
    player: Option<Poses>,
    roles: BTreeMap<Role, Clip>,
}

/// A sprite that stands where `rect` does, and is as high.
fn fitted(clip: Clip, rect: Rect) -> Sprite {
    let sprite =
        Sprite::new(clip).anchored(Anchor::BOTTOM).at(rect.point(Anchor::BOTTOM)).scaled(rect.h / clip.first.size().y);
    Sprite { filter: if sprite.scale.y < 1.0 { Filter::Bilinear } else { Filter::Nearest }, ..sprite }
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
        self.level().background().unwrap_or(Color::hex(0x6f9bb8))
    }

    pub(super) fn draw_scene(&self, canvas: &mut Canvas) {
        let course = &self.course.0;
        let layers = || course.level.layers().iter().zip(&course.omitted);
        layers().take(course.foreground).for_each(|(layer, omitted)| layer.draw_without(canvas, omitted));
        for (role, slab) in &course.bare {
            canvas.polygon(
                &slab.corners(),
                if *role == Role::Ladder { Color::ORANGE.faded(0.6) } else { INK.faded(0.6) },
            );
        }
        let mut visible = Vec::new();
        course.index.near(canvas.visible().inflated(course.level.tile_size() * 8.0), |_, thing| visible.push(thing));
        visible.sort_unstable();
        for (index, thing) in visible
            .into_iter()
            .map(|index| (index, &course.things[index as usize]))
            .filter(|(_, thing)| !self.is_gone(thing))
        {
            canvas.identified(index.into(), |canvas| {
                canvas.at(thing.shift(&self.world), |canvas| self.draw_thing(canvas, thing))
            });
        }
        self.draw_player(canvas);
        canvas.particles();
        layers().skip(course.foreground).for_each(|(layer, omitted)| layer.draw_without(canvas, omitted));
        canvas.inspect(&self.world);
        canvas.inspect(self.player());
    }

    fn draw_thing(&self, canvas: &mut Canvas, thing: &Thing) {
        let (rect, dressed) = (thing.rect, self.skin.roles.get(&thing.role).filter(|_| !thing.is_drawn_by_layer));
        canvas.inspect(&Shape::from(rect));
        if let Some(mut sprite) = thing.sprite.clone().or(dressed.map(|&clip| {
            fitted(clip, if thing.role == Role::Collectible { Rect::from((0, 0, 1, 1)).fitted(rect) } else { rect })
        })) {
            if thing.role == Role::MovingPlatform && thing.sprite.is_none() {
                sprite.scale = rect.size() / sprite.clip.first.size();
            }
            sprite.flip_x ^= thing.role == Role::Enemy
                && thing.track.as_ref().is_some_and(|track| self.world.heading_on(track).x < 0.0);
            canvas.draw(&sprite.animated(canvas.time()));
        } else if !thing.is_drawn_by_layer {
            match thing.role {
                Role::Collectible => canvas.circle(rect.center(), rect.w.min(rect.h) / 2.0, Color::hex(0xffcf45)),
                Role::Enemy | Role::Hazard => canvas.rect(rect, Color::hex(0xec5744).faded(0.8)),
                Role::MovingPlatform => canvas.rect(rect, INK),
                Role::Player => {}
                _ => canvas.rect(rect, Color::hex(0x6fe6dc).faded(0.6)),
            }
        }
        if thing.role == Role::Checkpoint && self.checkpoint == rect.point(Anchor::BOTTOM) {
            canvas.blended(Blend::Add, |canvas| {
                canvas.circle(rect.center(), rect.h * 0.6, Color::hex(0xffcf45).faded(0.3))
            });
        }
    }

    fn draw_player(&self, canvas: &mut Canvas) {
        let (start, body) = (&self.course.1, self.player());
        let (feet, size) = (self.world.feet(body), body.rect().size());
        let (pose, faces_left) = match (&self.hero, self.skin.player) {
            (Hero::Side(hero), poses) => (poses.map(|poses| poses.of(hero)), hero.faces_left()),
            (Hero::Top(hero), poses) => (
                poses.map(|poses| if body.velocity == Vec2::ZERO { poses.idle } else { poses.walk }),
                hero.facing().x < 0.0,
            ),
        };
        let pose = self
            .skin
            .player
            .map(|poses| poses.cheer)
            .filter(|_| self.state == State::Won && body.velocity == Vec2::ZERO)
            .or(pose);
        let own = start
            .sprite
            .clone()
            .map(|sprite| Sprite { position: sprite.position + feet - start.rect.point(Anchor::BOTTOM), ..sprite });
        let dressed = pose.map(|pose| fitted(pose, Rect::anchored(Anchor::BOTTOM, feet, size * 1.1)));
        let mut sprite = own
            .or(dressed)
            .unwrap_or_else(|| Sprite::block(size, Color::hex(0xec5744)).anchored(Anchor::BOTTOM).at(feet));
        sprite.flip_x ^= faces_left;
        let progress = if sprite.clip.by_distance { body.travelled() / sprite.scale.x } else { canvas.time() };
        canvas.draw(&sprite.animated(progress));
    }

    pub(super) fn draw_scoreboard(&self, canvas: &mut Canvas) {
        let (screen, status) = (canvas.screen(), self.status());
        let text = |scale: f64, anchor| TextStyle::new(screen.h / 22.0 * scale).outlined(INK).anchored(anchor);
        canvas.text(
            format!("★ {}   Deaths {}", status.score, status.deaths),
            Vec2::ONE * screen.h / 50.0,
            text(1.0, Anchor::TOP_LEFT),
        );
        let hint = match self.hero {
            _ if self.state == State::Won => "Return plays again",
            _ if canvas.time() > 5.0 => "",
            Hero::Side(_) => "← → run    Space jump    ↑ ↓ climb",
            Hero::Top(_) => "← ↑ → ↓ walk",
        };
        canvas.text(hint, screen.point(Anchor::new(0.5, 0.97)), text(1.0, Anchor::BOTTOM));
        if self.state == State::Won {
            canvas.text("You made it!", screen.point(Anchor::new(0.5, 0.3)), text(3.0, Anchor::CENTER));
        }
    }
}
