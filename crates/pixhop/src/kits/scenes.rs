//! Which screen a game is on: a title, play, a pause over it, and fades between them.
//!
//! ```
//! # use pixhop::prelude::*;
//! let mut scenes = Scenes::new("title");
//! scenes.fade_to("play", 0.5);
//! for _ in 0..30 {
//!     scenes.update();
//! }
//! scenes.push("pause");
//! scenes.pop();
//! assert_eq!(*scenes.current(), "play");
//! ```

use std::hash::{Hash, Hasher};

use crate::media::{Canvas, Color, Draw};
use crate::values::{Anchor, Rect, Timer, Vec2};

/// A fade is at its darkest halfway through, which is when the scene changes.
const HALFWAY: f64 = 0.5;

/// How one scene gives way to the next. Each covers the screen, and then uncovers it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Transition {
    /// Through this colour.
    Fade(Color),
    /// A black curtain crosses the screen. It comes in from this side, such as [`Anchor::LEFT`].
    Wipe(Anchor),
    /// A circle closes on this pixel of the screen, and opens again.
    Iris(Vec2),
}

impl Default for Transition {
    fn default() -> Self {
        Self::Fade(Color::BLACK)
    }
}

/// The scene that a game is in, of a type of its own, such as an enum. Draw it last, for the fade.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenes<S> {
    current: S,
    below: Vec<S>,
    next: Option<S>,
    fade: Option<Timer>,
    transition: Transition,
}

impl<S> Scenes<S> {
    /// In this scene.
    pub fn new(first: S) -> Self {
        Self { current: first, below: Vec::new(), next: None, fade: None, transition: Transition::default() }
    }

    /// The scene on top.
    pub fn current(&self) -> &S {
        &self.current
    }

    /// The scene on top, to change or replace at once.
    pub fn current_mut(&mut self) -> &mut S {
        &mut self.current
    }

    /// Puts a scene on top of the current one, which waits as it is.
    pub fn push(&mut self, scene: S) {
        let waiting = std::mem::replace(&mut self.current, scene);
        self.below.push(waiting);
    }

    /// Goes back to the scene under the current one, if there is one.
    pub fn pop(&mut self) {
        if let Some(scene) = self.below.pop() {
            self.current = scene;
        }
    }

    /// Fades to black, replaces every scene with this one, and fades back, all in `seconds`.
    pub fn fade_to(&mut self, scene: S, seconds: f64) {
        self.change_to(scene, Transition::default(), seconds);
    }

    /// The same with any transition.
    pub fn change_to(&mut self, scene: S, transition: Transition, seconds: f64) {
        self.transition = transition;
        self.next = Some(scene);
        self.fade = Some(Timer::new(seconds));
    }

    /// Whether the current scene is fading out, and so should take no more input.
    pub fn is_leaving(&self) -> bool {
        self.next.is_some()
    }

    /// Counts one tick.
    pub fn update(&mut self) {
        let Some(fade) = &mut self.fade else { return };
        fade.update();
        if fade.progress() >= HALFWAY
            && let Some(next) = self.next.take()
        {
            self.current = next;
            self.below.clear();
        }
        if fade.is_finished() {
            self.fade = None;
        }
    }
}

/// This is for a [`StateKey`](crate::StateKey), so that the solver waits for a change of scene.
impl<S: Hash> Hash for Scenes<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.current, &self.below, &self.next, self.fade).hash(hasher);
    }
}

impl<S> Draw for Scenes<S> {
    fn draw(&self, canvas: &mut Canvas) {
        let Some(fade) = &self.fade else { return };
        // This goes from -1 to 1, and everything is covered at 0.
        let passage = fade.progress() / HALFWAY - 1.0;
        let screen = canvas.screen();
        match self.transition {
            Transition::Fade(color) => canvas.clear(color.faded(1.0 - passage.abs())),
            Transition::Wipe(side) => {
                let across = (screen.center() - screen.point(side)) * 2.0;
                canvas.rect(screen.moved(across * passage), Color::BLACK);
            }
            Transition::Iris(center) => draw_iris(canvas, screen, center, passage.abs()),
        }
    }
}

/// `openness` is from 0 to 1, at which the farthest corner is just seen.
fn draw_iris(canvas: &mut Canvas, screen: Rect, center: Vec2, openness: f64) {
    let farthest = screen.corners().into_iter().map(|corner| corner.distance(center)).fold(0.0, f64::max) + 1.0;
    canvas.circle_outline(center, farthest, farthest * (1.0 - openness), Color::BLACK);
}
