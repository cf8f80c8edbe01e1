//! A game made of closures, and other things that the tests share.

use pixhop::prelude::*;

pub struct Toy<S> {
    pub state: S,
    pub update: fn(&mut S, &mut Tick),
    pub draw: fn(&S, &mut Canvas),
}

impl<S> Game for Toy<S> {
    fn update(&mut self, tick: &mut Tick) {
        (self.update)(&mut self.state, tick);
    }

    fn draw(&self, canvas: &mut Canvas) {
        (self.draw)(&self.state, canvas);
    }
}

/// A game that only draws.
pub fn scene<S>(size: (u32, u32), load: impl FnOnce(&mut Setup) -> S, draw: fn(&S, &mut Canvas)) -> Run<Toy<S>> {
    App::new("Test")
        .size(size.0, size.1)
        .start(|setup| Ok(Toy { state: load(setup), update: |_, _| (), draw }))
        .unwrap()
}

/// A game that only updates.
pub fn logic<S>(state: S, update: fn(&mut S, &mut Tick)) -> Run<Toy<S>> {
    App::new("Test").start(|_| Ok(Toy { state, update, draw: |_, _| () })).unwrap()
}

pub fn blank(app: App) -> Run<Toy<()>> {
    app.start(|_| Ok(Toy { state: (), update: |_, _| (), draw: |_, _| () })).unwrap()
}

pub fn picture(name: &str) -> String {
    format!("{}/tests/engine/pictures/{name}.png", env!("CARGO_MANIFEST_DIR"))
}

/// An F on a two-tone ground, which shows every flip and turn.
pub fn letter() -> Pixels {
    Pixels::from_fn(16, 24, |x, y| match (x, y) {
        (3..6, 3..21) | (3..13, 3..6) | (3..11, 10..13) => Color::WHITE,
        (12.., 20..) => Color::TRANSPARENT,
        (_, ..12) => Color::hex(0xd04030),
        _ => Color::hex(0x3060d0),
    })
}

/// Seeds for a property test: `quick` of them, or 50 times as many with `PIXHOP_LONG_RUN` set.
pub fn seeds(quick: u64) -> std::ops::Range<u64> {
    0..if std::env::var_os("PIXHOP_LONG_RUN").is_some() { quick * 50 } else { quick }
}
