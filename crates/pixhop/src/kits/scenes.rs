//! Which screen a game is on: a title, play, a pause over it, and fades between them.
//!
//! ```
//! # use pixhop::prelude::*;
//! let mut scenes = Scenes::new("title");
//! scenes.fade_to("play", 0.5);
//! (0..30).for_each(|_| scenes.update());
//! scenes.push("pause");
//! scenes.pop();
//! assert_eq!(*scenes.current(), "play");
//! ```

use crate::media::{Canvas, Color, Draw};
use crate::values::Timer;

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
        self.below.push(std::mem::replace(&mut self.current, scene));
    }

    /// Goes back to the scene under the current one, if there is one.
    pub fn pop(&mut self) {
        self.below.pop().into_iter().for_each(|scene| self.current = scene);
    }

    /// Fades to black, replaces every scene with this one, and fades back, all in `seconds`.
    pub fn fade_to(&mut self, scene: S, seconds: f64) {
        (self.next, self.fade) = (Some(scene), Some(Timer::new(seconds)));
    }

    /// Whether the current scene is fading out, and so should take no more input.
    pub fn is_leaving(&self) -> bool {
        self.next.is_some()
    }

    /// Counts one tick.
    pub fn update(&mut self) {
        let Some(fade) = &mut self.fade else { return };
        fade.update();
        if let Some(next) = self.next.take_if(|_| fade.progress() >= 0.5) {
            (self.current, self.below) = (next, Vec::new());
        }
        self.fade.take_if(|fade| fade.is_finished());
    }
}

impl<S> Draw for Scenes<S> {
    fn draw(&self, canvas: &mut Canvas) {
        self.fade.iter().for_each(|fade| canvas.clear(Color::BLACK.faded(1.0 - (2.0 * fade.progress() - 1.0).abs())));
    }
}
