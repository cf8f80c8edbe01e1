//! An image or a clip, placed in the world.
//!
//! ```
//! # use pixhop::prelude::*;
//! let ball = Sprite::block((8, 8), Color::WHITE).at((100, 50)).moving((60, 0));
//! assert_eq!(ball.rect(), Rect::new(96.0, 46.0, 8.0, 8.0));
//! ```

mod drawing;
mod frames;

use std::sync::Arc;

use crate::game_loop::Tick;
use crate::media::{Blend, Canvas, Clip, Color, Filter, Image, Palette, to_parts};
use crate::things::{Body, Hitbox, World};
use crate::values::{Anchor, DT, Rect, Vec2};

/// An image or a clip, with a place, a look and a shape to collide with.
#[derive(Clone, Debug)]
pub struct Sprite {
    /// Where its anchor is, in pixels.
    pub position: Vec2,
    /// Pixels a second, for [`Sprite::update`].
    pub velocity: Vec2,
    /// The point that lies on `position`, and about which it turns, scales and flips. The centre by default.
    pub anchor: Anchor,
    /// 1, 1 is the image's own size. A negative scale flips.
    pub scale: Vec2,
    /// Degrees clockwise.
    pub rotation: f64,
    /// From 0, invisible, to 1.
    pub opacity: f64,
    /// Multiplies its colours; white changes nothing.
    pub tint: Color,
    /// In a group, higher layers are drawn in front.
    pub layer: i32,
    /// Mirrors it left to right.
    pub flip_x: bool,
    /// Mirrors it top to bottom.
    pub flip_y: bool,
    /// A hidden sprite still collides.
    pub visible: bool,
    /// How it combines with what is behind it.
    pub blend: Blend,
    /// How it is sampled when scaled or turned.
    pub filter: Filter,
    /// A flat colour that covers its shape, as when it is hit. It is transparent by default.
    pub flash: Color,
    /// A line one pixel wide round its shape. It is transparent by default.
    pub outline: Color,
    /// Replaces some of its colours.
    pub palette: Option<Palette>,
    pub(crate) clip: Clip,
    pub(crate) progress: i64,
    /// What that was before the clip was last advanced.
    pub(crate) progress_before: i64,
    /// Whether its clip must finish before another is played.
    pub(crate) is_held: bool,
    /// It is kept apart and shared, because most sprites have none and should stay small.
    pub(crate) hitbox: Option<Arc<Hitbox>>,
}

/// Two sprites are equal if they are the same now, however they came to be so.
impl PartialEq for Sprite {
    fn eq(&self, other: &Self) -> bool {
        let place = |it: &Self| (it.position, it.velocity, it.anchor, it.scale, it.rotation, it.flip_x, it.flip_y);
        let look = |it: &Self| (it.opacity, it.tint, it.layer, it.visible, it.blend, it.filter, it.flash, it.outline);
        let art = |it: &Self| (it.palette, it.clip, it.progress, it.is_held);
        place(self) == place(other)
            && look(self) == look(other)
            && art(self) == art(other)
            && self.hitbox == other.hitbox
    }
}

impl Sprite {
    /// What `progress_before` is until a clip is first advanced.
    const NOT_BEGUN: i64 = i64::MIN;

    /// A sprite that shows an [`Image`] or plays a [`Clip`], centred on 0, 0.
    #[inline]
    pub fn new(look: impl Into<Clip>) -> Self {
        Self {
            position: Vec2::ZERO,
            velocity: Vec2::ZERO,
            anchor: Anchor::CENTER,
            scale: Vec2::ONE,
            rotation: 0.0,
            opacity: 1.0,
            tint: Color::WHITE,
            layer: 0,
            flip_x: false,
            flip_y: false,
            visible: true,
            blend: Blend::Normal,
            filter: Filter::Nearest,
            flash: Color::TRANSPARENT,
            outline: Color::TRANSPARENT,
            palette: None,
            clip: look.into(),
            progress: 0,
            progress_before: Self::NOT_BEGUN,
            is_held: false,
            hitbox: None,
        }
    }

    /// A rectangle of one colour and `size` pixels, which needs no image. The colour is its tint.
    pub fn block(size: impl Into<Vec2>, color: Color) -> Self {
        let size = size.into();
        let image = Image::white(size);
        // An image is a whole number of pixels, and the scale makes up the rest.
        Self { scale: size / image.size(), tint: color, ..Self::new(image) }
    }

    /// With this position.
    #[inline]
    pub fn at(self, position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// With this velocity, in pixels a second.
    pub fn moving(self, velocity: impl Into<Vec2>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// With this anchor.
    #[inline]
    pub fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// With its scale multiplied by `factor`.
    pub fn scaled(self, factor: f64) -> Self {
        Self { scale: self.scale * factor, ..self }
    }

    /// Turned further by `degrees` clockwise.
    pub fn rotated(self, degrees: f64) -> Self {
        Self { rotation: self.rotation + degrees, ..self }
    }

    /// With its tint multiplied by this one.
    pub fn tinted(self, tint: Color) -> Self {
        Self { tint: self.tint.tinted(tint), ..self }
    }

    /// With this shape to collide with, instead of [`Sprite::rect`].
    pub fn with_hitbox(self, hitbox: Hitbox) -> Self {
        Self { hitbox: Some(Arc::new(hitbox)), ..self }
    }

    /// With its clip advanced, as by [`Sprite::animate`].
    pub fn animated(mut self, amount: f64) -> Self {
        self.animate(amount);
        self
    }

    /// Switches to another image or clip, from its start. Asking for the one that is playing changes nothing.
    #[inline]
    pub fn play(&mut self, look: impl Into<Clip>) {
        let clip = look.into();
        if clip != self.clip && !self.is_busy() {
            self.clip = clip;
            self.is_held = false;
            self.rewind();
        }
    }

    /// Plays a clip once through, such as an attack. Until it has finished, [`Sprite::play`] changes nothing, and nor
    /// does asking for the same clip again. Returns whether it began.
    pub fn play_once(&mut self, clip: Clip) -> bool {
        if self.is_busy() && self.clip == clip.once() {
            return false;
        }
        self.clip = clip.once();
        self.is_held = true;
        self.rewind();
        true
    }

    /// Whether a clip from [`Sprite::play_once`] is still going on.
    #[inline]
    pub fn is_busy(&self) -> bool {
        self.is_held && !self.is_finished()
    }

    /// Stands on a body's feet, and advances its clip by one tick of that body's movement.
    #[inline]
    pub(crate) fn follow(&mut self, body: &Body, world: &World) {
        self.position = world.feet(body);
        self.animate(if self.clip.by_distance { body.velocity.length() * DT } else { DT });
    }

    /// Starts its clip again.
    #[inline]
    pub fn rewind(&mut self) {
        self.progress = 0;
        self.progress_before = Self::NOT_BEGUN;
    }

    /// Advances its clip by seconds, or by pixels if the clip goes [by distance](Clip::by_distance).
    #[inline]
    pub fn animate(&mut self, amount: f64) {
        // The first step takes in the very start.
        self.progress_before = if self.progress_before == Self::NOT_BEGUN { -1 } else { self.progress };
        self.progress = self.progress.saturating_add(to_parts(amount));
    }

    /// Whether it has reached the end of a clip that plays [once](Clip::once).
    pub fn is_finished(&self) -> bool {
        self.clip.is_finished(self.progress)
    }

    /// Takes one tick: moves by its velocity, and advances its clip to match.
    #[inline]
    pub fn update(&mut self, tick: &Tick) {
        self.position += self.velocity * tick.dt();
        self.animate_one_tick();
    }

    #[inline]
    pub(crate) fn animate_one_tick(&mut self) {
        self.animate(if self.clip.by_distance { self.velocity.length() * DT } else { DT });
    }

    /// Draws it, as `canvas.draw(&sprite)` does.
    #[inline]
    #[track_caller]
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.draw(self);
    }

    /// The upright rectangle around it, with its scale and rotation.
    #[inline]
    pub fn rect(&self) -> Rect {
        let size = self.clip.first.size();
        self.around(Rect::new(0.0, 0.0, size.x, size.y))
    }

    /// Moves it the least way that keeps its rectangle inside `bounds`.
    pub fn keep_in(&mut self, bounds: impl Into<Rect>) {
        let bounds = bounds.into();
        let rect = self.rect();
        self.position += rect.clamped(bounds).top_left() - rect.top_left();
    }

    /// Keeps it inside `bounds`, and turns it back from their edges. Returns whether it bounced.
    pub fn bounce_in(&mut self, bounds: impl Into<Rect>) -> bool {
        let rect = self.rect();
        let before = self.velocity;
        let push = rect.clamped(bounds).top_left() - rect.top_left();
        let turned = |speed: f64, push: f64| if push * speed < 0.0 { -speed } else { speed };
        self.position += push;
        self.velocity = Vec2::new(turned(before.x, push.x), turned(before.y, push.y));
        self.velocity != before
    }

    /// Brings it in on the opposite side once its position leaves `bounds`.
    pub fn wrap_in(&mut self, bounds: impl Into<Rect>) {
        let bounds = bounds.into();
        if !bounds.contains_point(self.position) && !bounds.is_empty() {
            let inside = self.position - bounds.top_left();
            self.position = bounds.top_left() + Vec2::new(inside.x.rem_euclid(bounds.w), inside.y.rem_euclid(bounds.h));
        }
    }

    /// The scale, negative where it is flipped.
    #[inline]
    pub(crate) fn stretch(&self) -> Vec2 {
        let sign = |flip| if flip { -1.0 } else { 1.0 };
        self.scale * Vec2::new(sign(self.flip_x), sign(self.flip_y))
    }

    /// Where a point of the image, in its own pixels, is in the world.
    #[inline]
    pub(crate) fn to_world(&self, point: Vec2) -> Vec2 {
        let offset = (point - self.anchor.0 * self.clip.first.size()) * self.stretch();
        self.position + if self.rotation == 0.0 { offset } else { offset.rotated(self.rotation) }
    }

    /// The upright rectangle of the world around a part of the image.
    #[inline]
    pub(crate) fn around(&self, part: Rect) -> Rect {
        let corner = |anchor| self.to_world(part.point(anchor));
        if self.rotation == 0.0 {
            let size = (part.size() * self.scale).map(f64::abs);
            return Rect::anchored(Anchor::CENTER, corner(Anchor::CENTER), size);
        }
        let diagonal = Rect::between(corner(Anchor::TOP_LEFT), corner(Anchor::BOTTOM_RIGHT));
        diagonal.union(Rect::between(corner(Anchor::TOP_RIGHT), corner(Anchor::BOTTOM_LEFT)))
    }
}
