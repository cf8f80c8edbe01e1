//! Draws a stage, its player and its scoreboard.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::scenery::{INK, RED, fitted};
use super::{Hero, Role, Stage};
use crate::game_loop::Game;
use crate::media::{Canvas, Clip, Color, TextStyle};
use crate::things::{Poses, Sprite};
use crate::values::{Anchor, Rect, State, Vec2};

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
        self.draw_with(canvas, |_| ());
    }

    /// The same, and `draw` adds things to the world, just behind the player.
    pub fn draw_with(&self, canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas)) {
        canvas.clear(self.background());
        canvas.view(&self.camera, |canvas| self.draw_scene(canvas, draw));
    }

    pub(super) fn background(&self) -> Color {
        self.course.background()
    }

    pub(super) fn draw_scene(&self, canvas: &mut Canvas, draw_more: impl FnOnce(&mut Canvas)) {
        self.course.draw_scenery(canvas);
        for index in self.course.things_in_view(canvas) {
            let thing = &self.course.things[index];
            if self.is_gone(thing) {
                continue;
            }
            canvas.identified(index as u64, |canvas| {
                canvas.at(thing.shift(&self.world), |canvas| {
                    thing.draw(canvas, self.skin.roles.get(&thing.role).copied(), thing.heads_left(&self.world));
                    if thing.role == Role::Checkpoint && self.checkpoint == thing.foot() {
                        thing.glow(canvas);
                    }
                });
            });
        }
        draw_more(canvas);
        self.draw_player(canvas);
        canvas.particles();
        self.course.draw_foreground(canvas);
        canvas.inspect(&self.world);
        canvas.inspect(self.player());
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
