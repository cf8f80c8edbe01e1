//! Draws enemies, their hearts, and the stones that they throw.

use super::content::{Enemy, ThingId};
use super::drawing::stretched;
use super::play::Play;
use crate::kits::stage::Role;
use crate::kits::stage::scenery::INK;
use crate::media::{Canvas, Color};
use crate::values::{Anchor, Rect, Vec2};

/// At its lowest, a crouching enemy is this share as wide and as high as usual.
const CROUCH: Vec2 = Vec2::new(1.15, 0.72);
/// A dazed enemy has this opacity.
const DAZED: f64 = 0.55;
/// An enemy's hearts are this many tiles across.
const HEART_SIZE: f64 = 0.45;
const STONE: Color = Color::hex(0xf58a34);
/// This share of a stone's radius is inside its dark edge.
const INSIDE_OF_A_STONE: f64 = 0.72;

impl Play {
    pub fn draw_enemy(&self, canvas: &mut Canvas, id: ThingId, enemy: &Enemy) {
        let art = &self.content.art;
        let thing = self.content.thing(id);
        let chaser = self.chasers.iter().find(|chaser| chaser.id == id);
        let wounds = self.wounds_of(id);
        let stand_in = if enemy.flies {
            Some(art.bat)
        } else if enemy.chase.is_some() {
            Some(art.slime)
        } else {
            art.of(Role::Enemy, false)
        };
        let faces_left = match chaser {
            Some(chaser) => chaser.faces_left,
            None if enemy.chase.is_some() => self.player().center().x < thing.rect.center().x,
            None => thing.heads_left(&self.world),
        };
        canvas.at(self.shift_of(id), |canvas| {
            let crouch = chaser.map_or(0.0, |chaser| chaser.crouch());
            let daze = wounds.map_or(0.0, |health| health.safety());
            match thing.sprite_with(stand_in).filter(|_| crouch > 0.0 || daze > 0.0) {
                Some(mut sprite) => {
                    let feet = thing.rect.point(Anchor::BOTTOM);
                    let squash = Vec2::ONE.lerp(CROUCH, crouch);
                    sprite.position = feet + (sprite.position - feet) * squash;
                    sprite.scale *= squash;
                    sprite.flip_x ^= faces_left;
                    sprite.flash = Color::WHITE.faded(daze);
                    sprite.opacity = if daze > 0.0 { DAZED } else { 1.0 };
                    canvas.draw(&sprite.animated(canvas.time()));
                }
                None => thing.draw(canvas, stand_in, faces_left),
            }
            if enemy.hearts > 1 && (chaser.is_some() || wounds.is_some()) {
                self.draw_hearts(canvas, id, enemy.hearts);
            }
        });
    }

    fn draw_hearts(&self, canvas: &mut Canvas, id: ThingId, most: u32) {
        let art = &self.content.art;
        let side = self.content.levels[id.level].course.level.tile_size().y * HEART_SIZE;
        let top = self.content.thing(id).rect.point(Anchor::TOP);
        let mut icon = Rect::new(top.x - side * f64::from(most) / 2.0, top.y - side, side, side);
        let left = most - self.blows_taken_by(id);
        for heart in 0..most {
            canvas.draw(&stretched(art.heart(heart < left), icon));
            icon.x += side;
        }
    }

    pub fn draw_stones(&self, canvas: &mut Canvas) {
        for stone in &self.stones {
            let radius = stone.rect.w / 2.0;
            canvas.circle(stone.rect.center(), radius, INK);
            canvas.circle(stone.rect.center(), radius * INSIDE_OF_A_STONE, STONE);
        }
    }
}
