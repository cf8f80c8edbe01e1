//! What a game draws on. It only records; the renderer runs afterwards.
//!
//! ```
//! # use pixhop::prelude::*;
//! struct Flag {
//!     camera: Camera,
//! }
//!
//! impl Game for Flag {
//!     fn update(&mut self, tick: &mut Tick) {
//!         self.camera.center.x += 60.0 * tick.dt();
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         canvas.clear(Color::SKY);
//!         canvas.view(&self.camera, |canvas| canvas.rect((100, 100, 10, 10), Color::RED));
//!         canvas.text("Score: 3", (8, 8), TextStyle::new(24));
//!     }
//! }
//!
//! let mut run = App::new("Flag").start(|setup| Ok(Flag { camera: Camera::new(setup.screen()) }))?;
//! assert_eq!(run.wait(60).screenshot().get(40, 100), Color::RED);
//! # Ok::<(), Error>(())
//! ```

mod backdrop;
mod images;
mod motion;
mod nine_slice;
mod shading;
mod shapes;

use std::fmt::Display;
use std::panic::Location;
use std::sync::LazyLock;

pub use backdrop::Backdrop;
pub(crate) use images::Look;
pub(crate) use motion::Motion;
pub use nine_slice::NineSlice;
use pixhop_raster::DrawList;
pub use pixhop_raster::{Blend, Color, Filter};
pub(crate) use shading::Shades;

use crate::media::{Assets, Camera, Particle, TextStyle, text};
use crate::values::{Anchor, Bindings, Input, Rect, Vec2, nearest_pixel};

/// These stir a name into an identity, so that two things seldom end up with the same one.
const STIR_ROTATION: u32 = 23;
const STIR_FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;

/// Something that [`Canvas::draw`] takes: a sprite, a group, a backdrop, tiles, or a type of the game's own.
pub trait Draw {
    /// Draws it.
    fn draw(&self, canvas: &mut Canvas);
}

/// How positions and colours are changed on their way into the list.
#[derive(Clone, Copy)]
struct Lens {
    zoom: f64,
    /// The screen pixel of the world's 0, 0. It is whole, so that things that stand still all move by the same amount.
    origin: Vec2,
    /// The point of the world in the top left corner of the view.
    scroll: Vec2,
    /// How much of the world the camera shows, if there is one.
    view_size: Option<Vec2>,
    /// What the camera follows, and its [`Canvas::steadying`].
    followed: Rect,
    steadying: Vec2,
    tint: Color,
    blend: Blend,
    /// Whether sprites come through with nothing but a shift. It is worked out once, for the many that do.
    is_plain: bool,
}

/// Records one frame.
pub struct Canvas<'a> {
    pub(crate) list: &'a mut DrawList,
    pub(crate) assets: &'a mut Assets,
    /// It is there only when the frame falls between two ticks.
    pub(crate) motion: Option<&'a mut Motion>,
    /// A canvas that paints an image has none.
    pub(crate) input: Option<&'a Input>,
    pub(crate) shake: Vec2,
    /// The number of the last tick. Unlike the time, it goes on in a pause.
    pub(crate) tick: u64,
    pub(crate) time: f64,
    pub(crate) particles: &'a [Particle],
    /// Whether the debug overlay wants boxes.
    pub(crate) inspecting: bool,
    /// How many sprites have been drawn while it does, and whether each gets its box.
    pub(crate) inspected_sprites: usize,
    pub(crate) shows_boxes_of_sprites: bool,
    /// A line for each value that is watched, while the overlay shows them.
    pub(crate) watched: Option<Vec<String>>,
    /// Tells apart the things that are drawn, from one tick to the next.
    identity: u64,
    /// The last that was drawn through.
    pub(crate) camera: Option<Camera>,
    /// That of the screen.
    size: [u32; 2],
    lens: Lens,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(list: &'a mut DrawList, assets: &'a mut Assets) -> Self {
        let lens = Lens {
            zoom: 1.0,
            origin: Vec2::ZERO,
            scroll: Vec2::ZERO,
            view_size: None,
            followed: Rect::default(),
            steadying: Vec2::ZERO,
            tint: Color::WHITE,
            blend: Blend::Normal,
            is_plain: false,
        };
        Self {
            size: list.size(),
            list,
            assets,
            motion: None,
            input: None,
            shake: Vec2::ZERO,
            tick: 0,
            time: 0.0,
            particles: &[],
            inspecting: false,
            inspected_sprites: 0,
            shows_boxes_of_sprites: true,
            watched: None,
            identity: 0,
            camera: None,
            lens,
        }
    }

    /// The game's screen, from 0, 0.
    pub fn screen(&self) -> Rect {
        let [width, height] = self.size;
        (0, 0, width, height).into()
    }

    /// Has the list's frame stand for a screen of another size.
    pub(crate) fn stretch_screen(&mut self, size: [u32; 2]) {
        self.size = size;
        self.lens.zoom = self.sharpness();
    }

    /// How many pixels of the frame each pixel of the screen takes.
    pub(crate) fn sharpness(&self) -> f64 {
        let [width, height] = self.list.size();
        (f64::from(width) / f64::from(self.size[0])).max(f64::from(height) / f64::from(self.size[1]))
    }

    /// The part of the world that drawing can now reach. Whatever is outside it costs next to nothing.
    pub fn visible(&self) -> Rect {
        let clip = self.list.clip();
        let corner = (Vec2::from((clip.left, clip.top)) - self.lens.origin) / self.lens.zoom;
        Rect::anchored(Anchor::TOP_LEFT, corner, Vec2::new(clip.width() as f64, clip.height() as f64) / self.lens.zoom)
    }

    /// Seconds since the game began, in whole ticks. For scenery that moves without being part of the rules. It stands
    /// still while a [`PauseMenu`](crate::PauseMenu) is open.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The input of the last tick, as for a [hint](Input::hint) that names the player's buttons. While an image is
    /// painted, it is that of a new game with the usual actions.
    pub fn input(&self) -> &'a Input {
        static UNTOUCHED: LazyLock<Input> = LazyLock::new(|| Input::new(&Bindings::default()));
        self.input.unwrap_or_else(|| &UNTOUCHED)
    }

    /// Fills everything that is visible.
    pub fn clear(&mut self, color: Color) {
        self.list.fill(
            [f64::NEG_INFINITY, f64::NEG_INFINITY, f64::INFINITY, f64::INFINITY],
            self.style(color, Blend::Normal),
        );
    }

    /// Draws a sprite, a group or anything else that is [`Draw`].
    #[inline]
    #[track_caller]
    pub fn draw(&mut self, thing: &(impl Draw + ?Sized)) {
        self.identified(caller(), |canvas| thing.draw(canvas));
    }

    /// Draws something only while the debug overlay is open, such as a [`World`](crate::World) or a
    /// [`Body`](crate::Body).
    #[track_caller]
    pub fn inspect(&mut self, thing: &impl Draw) {
        if self.inspecting {
            self.draw(thing);
        }
    }

    /// Shows a value in the debug overlay, as in `canvas.watch("speed", self.hero.body.velocity)`. It costs nothing
    /// while the overlay is closed.
    pub fn watch(&mut self, name: &str, value: impl std::fmt::Debug) {
        if let Some(watched) = &mut self.watched {
            watched.push(format!("{name} {value:?}"));
        }
    }

    /// Writes words, a number or anything else that prints, with the style's anchor on `position`.
    pub fn text(&mut self, text: impl Display, position: impl Into<Vec2>, style: TextStyle) {
        text::draw(self, &text, position.into(), style);
    }

    /// The width and height in pixels that a text takes up.
    pub fn measure(&mut self, text: impl Display, style: TextStyle) -> Vec2 {
        self.assets.measure(text, style)
    }

    /// Draws the world as `camera` sees it, inside its viewport.
    #[track_caller]
    pub fn view(&mut self, camera: &Camera, draw: impl FnOnce(&mut Self)) {
        self.camera = Some(*camera);
        let (center, pivot) = self
            .identified(caller(), |canvas| (canvas.between_ticks(camera.center), canvas.between_ticks(camera.pivot)));
        let zoom = self.lens.zoom * camera.zoom;
        let view_size = camera.visible().size();
        let exact_scroll = Rect::anchored(Anchor::CENTER, center + self.shake / camera.zoom, view_size).top_left();
        // What the camera follows and its distance from the corner are rounded apart, so that it holds still.
        let scrolled = (pivot * zoom).map(nearest_pixel) + ((exact_scroll - pivot) * zoom).map(nearest_pixel);
        let scroll = exact_scroll + (scrolled - (exact_scroll * zoom).map(nearest_pixel)) / zoom;
        let origin = self.to_pixel(camera.viewport.top_left()) - scrolled;
        if zoom > 0.0 {
            let steadying = (pivot * zoom).map(nearest_pixel) / zoom - pivot;
            let followed = camera.target;
            let lens = Lens { zoom, origin, scroll, view_size: Some(view_size), followed, steadying, ..self.lens };
            self.within(camera.viewport, |canvas| canvas.through(lens, draw));
        }
    }

    /// Draws things that scroll at a share of the camera's speed in x and in y: below 1 they look far away.
    pub fn parallax(&mut self, speed: impl Into<Vec2>, draw: impl FnOnce(&mut Self)) {
        let Lens { zoom, origin, scroll, .. } = self.lens;
        let slowed = scroll * speed.into();
        let origin = origin + (scroll * zoom).map(nearest_pixel) - (slowed * zoom).map(nearest_pixel);
        self.through(Lens { origin, scroll: slowed, ..self.lens }, draw);
    }

    /// Draws with 0, 0 moved to `position`. Like a sprite, it glides between ticks on a fast display.
    #[track_caller]
    pub fn at(&mut self, position: impl Into<Vec2>, draw: impl FnOnce(&mut Self)) {
        let position = self.identified(caller(), |canvas| canvas.between_ticks(position.into()));
        self.through(Lens { origin: self.to_pixel(position), ..self.lens }, draw);
    }

    /// Draws only inside `area`: a clip rectangle.
    pub fn within(&mut self, area: impl Into<Rect>, draw: impl FnOnce(&mut Self)) {
        let outer = self.list.clip();
        self.list.set_clip(outer.within(self.to_edges(area.into())));
        draw(self);
        self.list.set_clip(outer);
    }

    /// Draws with every colour multiplied by `tint`, whose opacity fades each thing.
    pub fn tinted(&mut self, tint: Color, draw: impl FnOnce(&mut Self)) {
        self.through(Lens { tint: self.lens.tint.tinted(tint), ..self.lens }, draw);
    }

    /// Draws with `blend` in place of [`Blend::Normal`].
    pub fn blended(&mut self, blend: Blend, draw: impl FnOnce(&mut Self)) {
        self.through(Lens { blend, ..self.lens }, draw);
    }

    /// Draws a whole frame. One that turns out to use no camera is drawn again, shaken as a whole.
    pub(crate) fn shaken(&mut self, draw: impl Fn(&mut Self)) {
        let mark = self.list.mark();
        self.record(&draw);
        if self.shake != Vec2::ZERO && self.camera.is_none() {
            self.list.rewind(mark);
            if let Some(motion) = &mut self.motion {
                motion.begin_again();
            }
            self.inspected_sprites = 0;
            if let Some(watched) = &mut self.watched {
                watched.clear();
            }
            self.through(Lens { origin: -(self.shake * self.lens.zoom).map(nearest_pixel), ..self.lens }, &draw);
        }
    }

    /// Draws with the canvas's fields as they have been set.
    pub(crate) fn record(&mut self, draw: impl FnOnce(&mut Self)) {
        self.through(self.lens, draw);
    }

    fn through(&mut self, mut lens: Lens, draw: impl FnOnce(&mut Self)) {
        let changes_nothing = lens.zoom == 1.0 && lens.tint == Color::WHITE && lens.blend == Blend::Normal;
        lens.is_plain = changes_nothing && !self.inspecting;
        let outer = std::mem::replace(&mut self.lens, lens);
        draw(self);
        self.lens = outer;
    }

    #[inline]
    pub(crate) fn identified<T>(&mut self, name: u64, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.identity;
        if self.motion.is_some() {
            self.identity = (outer.rotate_left(STIR_ROTATION) ^ name).wrapping_mul(STIR_FACTOR);
        }
        let result = draw(self);
        self.identity = outer;
        result
    }

    #[inline]
    pub(crate) fn between_ticks(&mut self, position: Vec2) -> Vec2 {
        match &mut self.motion {
            Some(motion) => motion.blend(self.identity, position),
            None => position,
        }
    }

    /// Draws with no camera, and so no parallax. `corner` is the first pixel shown of the magnified world.
    pub(crate) fn magnified(&mut self, zoom: f64, corner: Vec2, draw: impl FnOnce(&mut Self)) {
        self.through(Lens { zoom, origin: -corner.map(nearest_pixel), ..self.lens }, draw);
    }

    /// What to add to the position of a sprite, which is less than a pixel of the screen. If the camera follows that
    /// sprite, it makes its edges round in the same way on every tick, as they otherwise would not at a zoom of 1.5.
    #[inline]
    pub(crate) fn steadying(&self, position: Vec2) -> Vec2 {
        let Lens { followed, steadying, .. } = self.lens;
        if steadying != Vec2::ZERO && followed.nearest_point(position) == position { steadying } else { Vec2::ZERO }
    }

    pub(crate) fn view_size(&self) -> Option<Vec2> {
        self.lens.view_size
    }

    pub(crate) fn zoom(&self) -> f64 {
        self.lens.zoom
    }

    #[inline]
    fn to_pixel(&self, point: Vec2) -> Vec2 {
        (point * self.lens.zoom).map(nearest_pixel) + self.lens.origin
    }

    /// Each edge is rounded by itself, so rectangles that touch in the world touch on screen, at any zoom.
    #[inline]
    fn to_edges(&self, rect: Rect) -> [f64; 4] {
        let from = self.to_pixel(rect.top_left());
        let to = self.to_pixel(rect.top_left() + rect.size());
        [from.x, from.y, to.x, to.y]
    }

    #[inline]
    fn style(&self, color: Color, blend: Blend) -> pixhop_raster::Style {
        let color = if self.lens.tint == Color::WHITE { color } else { color.tinted(self.lens.tint) };
        pixhop_raster::Style::new(color, if blend == Blend::Normal { self.lens.blend } else { blend })
    }
}

/// A number for the line of the game that called.
#[inline]
#[track_caller]
fn caller() -> u64 {
    std::ptr::from_ref(Location::caller()).addr() as u64
}
