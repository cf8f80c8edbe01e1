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

use crate::media::{Canvas, Color, Draw};
use crate::values::Timer;

/// A fade is at its darkest halfway through, which is when the scene changes.
const HALFWAY: f64 = 0.5;

/// The scene that a game is in, of a type of its own, such as an enum. Draw it last, for the fade.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenes<S> {
    current: S,
    below: Vec<S>,
    next: Option<S>,
    fade: Option<Timer>,
}

impl<S> Scenes<S> {
    /// In this scene.
    pub fn new(first: S) -> Self {
        Self { current: first, below: Vec::new(), next: None, fade: None }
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

impl<S> Draw for Scenes<S> {
    fn draw(&self, canvas: &mut Canvas) {
        if let Some(fade) = &self.fade {
            let darkness = 1.0 - (fade.progress() / HALFWAY - 1.0).abs();
            canvas.clear(Color::BLACK.faded(darkness));
        }
    }
}
