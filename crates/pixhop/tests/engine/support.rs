//! A game made of closures, and other things that the tests share.

use std::path::Path;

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
pub fn scene<S: 'static>(
    size: (u32, u32),
    load: impl FnOnce(&mut Setup) -> S + 'static,
    draw: fn(&S, &mut Canvas),
) -> Run<Toy<S>> {
    let mut load = Some(load);
    App::new("Test")
        .size(size.0, size.1)
        .start(move |setup| Ok(Toy { state: load.take().unwrap()(setup), update: |_, _| (), draw }))
        .unwrap()
}

/// A game that only updates.
pub fn logic<S: Clone + 'static>(state: S, update: fn(&mut S, &mut Tick)) -> Run<Toy<S>> {
    App::new("Test").start(move |_| Ok(Toy { state: state.clone(), update, draw: |_, _| () })).unwrap()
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
    0..if is_long_run() { quick * 50 } else { quick }
}

pub fn is_long_run() -> bool {
    std::env::var_os("PIXHOP_LONG_RUN").is_some()
}

/// A copy of `tests/fixtures` to change.
pub struct Fixtures(tempfile::TempDir);

impl Fixtures {
    pub fn new() -> Self {
        Self::copy_of("fixtures")
    }

    /// A copy of `tests/cases`, whose files each show one feature of a format.
    pub fn cases() -> Self {
        Self::copy_of("cases")
    }

    fn copy_of(folder: &str) -> Self {
        let files = Self(tempfile::tempdir().unwrap());
        copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder), files.0.path());
        files
    }

    pub fn level(&self, path: &str) -> Level {
        self.app().assets().level(path).unwrap()
    }

    /// The whole of a map, as `pixhop render` draws it.
    pub fn rendered(&self, path: &str) -> Pixels {
        let mut assets = self.app().assets();
        let level = assets.level(path).unwrap();
        assets.picture(&level, |canvas| canvas.draw(&level)).unwrap()
    }

    /// Plays a map on a screen of its own size, so that a pixel of one is a pixel of the other.
    pub fn play(&self, path: &'static str) -> Run<Stage> {
        let size = self.level(path).rect().size();
        let start = move |setup: &mut Setup| {
            let level = setup.level(path)?;
            let mut stage = Stage::new(setup, &level)?;
            stage.camera = Camera::new(setup.screen());
            stage.camera.bounds = Some(level.rect());
            Ok(stage)
        };
        self.app().size(size.x as u32, size.y as u32).start(start).unwrap()
    }

    pub fn app(&self) -> App {
        App::new("Test").folder(self.0.path())
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.text(name).contains(from), "{name} has no {from}");
        self.write(name, self.text(name).replacen(from, to, 1));
    }
}

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().flatten() {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// The fixtures with a `map.tmx` of 16-pixel tiles: `#` is solid, `P` the player, `G` the goal, `o` a coin, `^` a
/// hazard, `C` a checkpoint, `S` a spring, `H` a ladder and `E` an enemy.
pub fn drawn_map(drawing: &str, more_objects: &str) -> Fixtures {
    let rows: Vec<&str> = drawing.split('\n').collect();
    let (width, height) = (rows.iter().map(|row| row.len()).max().unwrap(), rows.len());
    let (mut ids, mut objects) = (String::new(), String::new());
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let (letter, left, top) = (rows[y].as_bytes().get(x).copied().unwrap_or(b' '), x * 16, y * 16);
        ids += if letter == b'#' { "1," } else { "0," };
        let roles = ["Ggoal", "ocollectible", "^hazard", "Ccheckpoint", "Sspring", "Hladder", "Eenemy"];
        if let Some(role) = roles.iter().find(|role| role.as_bytes()[0] == letter) {
            objects += &format!(r#"<object class="{}" x="{left}" y="{top}" width="16" height="16"/>"#, &role[1..]);
        } else if letter == b'P' {
            objects += &format!(r#"<object name="player" x="{}" y="{}"/>"#, left + 8, top + 16);
        }
    }
    let files = Fixtures::new();
    let map = format!(
        r#"<map width="{width}" height="{height}" tilewidth="16" tileheight="16"><properties></properties>
        <tileset firstgid="1" tilewidth="8" tileheight="8" margin="1" tilerendersize="grid"><image source="tiles.png"/></tileset>
        <layer name="solid"><data encoding="csv">{ids}</data></layer><objectgroup>{objects}{more_objects}</objectgroup></map>"#
    );
    files.write("map.tmx", map);
    files
}

/// Presses and lets go of each key in turn.
pub fn tap<G: Game>(run: &mut Run<G>, keys: &[Key]) {
    for &key in keys {
        run.hold(key, 1).wait(1);
    }
}

/// Puts a finger on the first point, moves it through the others, and lifts it.
pub fn swipe<G: Game>(run: &mut Run<G>, points: &[Vec2]) {
    for &point in points {
        run.touch(1, Some(point)).wait(1);
    }
    run.touch(1, None).wait(1);
}
