//! The built-in games of pixhop. They use only the engine's public API, and are meant to be read and copied.
//!
//! Each game's module has only its rules and its drawing. `arcade` puts the title, pause and ending around any of them
//! but `burrow`, which is made from maps and has its own.

mod arcade;
pub mod boxes;
pub mod burrow;
mod effects;
mod first_arcade;
mod first_launcher;
mod first_volume;
mod hud;
mod launcher;
pub mod map;
pub mod platformer;
pub mod pong;
mod rabbit;
pub mod runner;
mod sheets;
pub mod tower;
pub mod walker;

use arcade::Arcade;
use include_dir::{Dir, include_dir};
use pixhop::prelude::*;

/// The names that `pixhop play` takes.
pub const NAMES: [&str; 7] = ["burrow", "platformer", "tower", "runner", "walker", "pong", "boxes"];

/// The games share one, because the menu leads to all of them within one recording.
const REVISION: u32 = 3;
/// The menu had six cards before this revision.
const REVISION_WITH_BURROW: u32 = 3;

/// Whose art a game is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// The project's own art.
    Own,
    /// The sheets in the app's folder, for `--art`.
    FromFolder,
}

/// The window and controls of one of [`NAMES`], or with `"menu"` of the menu.
pub fn app(name: &str) -> App {
    let (width, height) = screen_size(name);
    with_our_files(App::new(&title_of(name)).name(name).save_name("built-in").revision(REVISION))
        .action("jump", &[Key::Space, Key::Up, Key::W, Key::PadSouth])
        .action("left_pad_up", &[Key::W, Key::PadUp])
        .action("left_pad_down", &[Key::S, Key::PadDown])
        .action("right_pad_up", &[Key::Up, Key::Pad2Up])
        .action("right_pad_down", &[Key::Down, Key::Pad2Down])
        .size(width, height)
}

/// Builds the game of this name with its title, pause and ending. The menu's choice, if there is one, comes first.
pub fn start(setup: &mut Setup, name: &str, look: Look) -> Result<Box<dyn Game>> {
    let name = setup.setting("game").unwrap_or(name.to_owned());
    let (width, height) = screen_size(&name);
    setup.set_size(width, height);
    setup.set_title(&title_of(&name));
    match name.as_str() {
        "burrow" => Ok(Box::new(burrow::Burrow::new(setup)?)),
        "platformer" => Arcade::around(platformer::Adventure::new(setup, look)?, setup),
        "tower" => Arcade::around(tower::Tower::new(setup)?, setup),
        "runner" => Arcade::around(runner::Runner::new(setup)?, setup),
        "walker" => Arcade::around(walker::Walker::new(setup, look)?, setup),
        "pong" => Arcade::around(pong::Pong::new(setup)?, setup),
        "boxes" => Arcade::around(boxes::Boxes::new(setup)?, setup),
        _ if setup.revision() < REVISION_WITH_BURROW => Ok(Box::new(first_launcher::FirstLauncher::new(setup)?)),
        _ => Ok(Box::new(launcher::Launcher::new(setup)?)),
    }
}

fn title_of(name: &str) -> String {
    if NAMES.contains(&name) { format!("{name} - pixhop") } else { "pixhop".to_owned() }
}

fn go_to_the_menu(tick: &mut Tick) {
    tick.change_setting("game", "menu");
    tick.change_setting("players", 1);
    tick.restart_on_title();
}

fn start_for_two(tick: &mut Tick) {
    tick.change_setting("players", 2);
    tick.restart();
}

fn screen_size(name: &str) -> (u32, u32) {
    match name {
        "burrow" => (960, 540),
        "platformer" => (800, 600),
        "tower" => (400, 450),
        "runner" => (864, 480),
        "walker" | "pong" | "boxes" => (640, 480),
        _ => (1008, 630),
    }
}

fn with_our_files(app: App) -> App {
    static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/built-in");
    // Our files get a folder of their own, so that they never hide a user's files of the same names.
    let files = ASSETS.files().chain(ASSETS.dirs().flat_map(Dir::files));
    app.embed(files.map(|file| (format!("built-in/{}", file.path().display()), file.contents())))
}

/// The sky, mountains and hills of `day` or `dusk`.
fn landscape(assets: &mut Assets, time: &str) -> Result<Vec<Backdrop>> {
    // Each speed is a share of the camera's, so that what is further away moves less.
    const SKY_SPEED: f64 = 0.0;
    const MOUNTAIN_SPEED: f64 = 1.0 / 9.0;
    const HILL_SPEED: f64 = 1.0 / 3.0;
    let sky = assets.image(&format!("built-in/{time}-sky.png"))?;
    let mountains = assets.image(&format!("built-in/{time}-far.png"))?;
    let hills = assets.image(&format!("built-in/{time}-near.png"))?;
    Ok(vec![Backdrop::new(sky, SKY_SPEED), Backdrop::new(mountains, MOUNTAIN_SPEED), Backdrop::new(hills, HILL_SPEED)])
}
