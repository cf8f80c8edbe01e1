//! Puts a program and its assets in the form that players of each system expect.

use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;
use icns::{IconElement, IconFamily, IconType};
use image::{DynamicImage, RgbaImage};
use pixhop::prelude::{Error, Result};

use super::{Files, Game};

/// The largest icon that Windows shows. It makes the smaller ones from this.
const WINDOWS_ICON_SIDE: u32 = 256;
const MAC_ICONS: [IconType; 3] = [IconType::RGBA32_128x128, IconType::RGBA32_256x256, IconType::RGBA32_512x512];

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum System {
    /// An .exe; from another system it needs MinGW
    Windows,
    /// An .app; only on a Mac
    Macos,
    /// A program; only on Linux
    Linux,
}

impl System {
    pub const THIS_ONE: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::Macos
    } else {
        Self::Linux
    };

    pub fn name(self) -> &'static str {
        match self {
            Self::Windows => "windows",
            Self::Macos => "macos",
            Self::Linux => "linux",
        }
    }

    /// The program comes first.
    pub fn package(self, game: &Game, program: Vec<u8>) -> Result<Files> {
        let mut files = match self {
            Self::Windows => vec![(format!("{}.exe", game.name), dressed_for_windows(game, program)?)],
            Self::Macos => return mac_app(game, program),
            Self::Linux => vec![(game.name.clone(), program)],
        };
        files.extend(game.assets.clone());
        Ok(files)
    }
}

/// Gives the program its icon, and marks it as needing no console. `cargo run` keeps one, for messages.
fn dressed_for_windows(game: &Game, program: Vec<u8>) -> Result<Vec<u8>> {
    let failure = |error: &dyn std::fmt::Display| Error::new(error).in_file(format_args!("{}.exe", game.name));
    let mut program = editpe::Image::parse(program).map_err(|error| failure(&error))?;
    program.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    let mut resources = program.resource_directory().cloned().unwrap_or_default();
    // A game may have given itself an icon in its own build script.
    if resources.get_main_icon().map_err(|error| failure(&error))?.is_none() {
        let mut icon = RgbaImage::new(WINDOWS_ICON_SIDE, WINDOWS_ICON_SIDE);
        icon.copy_from_slice(game.icon(WINDOWS_ICON_SIDE)?.rgba());
        resources.set_main_icon(DynamicImage::from(icon)).map_err(|error| failure(&error))?;
        program.set_resource_directory(resources).map_err(|error| failure(&error))?;
    }
    Ok(program.data().to_vec())
}

fn mac_app(game: &Game, program: Vec<u8>) -> Result<Files> {
    let name = &game.name;
    // An identifier may have only letters, digits, hyphens and dots.
    let identifier = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    let description = include_str!("Info.plist")
        .replace("{{identifier}}", &identifier)
        .replace("{{name}}", &html_escape::encode_text(name));
    let mut files = vec![
        (format!("{name}.app/Contents/MacOS/{name}"), program),
        (format!("{name}.app/Contents/Info.plist"), description.into()),
        (format!("{name}.app/Contents/Resources/icon.icns"), mac_icon(game)?),
    ];
    // The engine of every release looks for them beside the program.
    for (path, bytes) in game.assets.clone() {
        files.push((format!("{name}.app/Contents/MacOS/{path}"), bytes));
    }
    Ok(files)
}

fn mac_icon(game: &Game) -> Result<Vec<u8>> {
    let mut family = IconFamily::new();
    for kind in MAC_ICONS {
        let png = pixhop_formats::image::encode_png(&game.icon(kind.pixel_width())?)?;
        family.elements.push(IconElement::new(kind.ostype(), png));
    }
    let mut bytes = Vec::new();
    family.write(&mut bytes).map_err(Error::new)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use pixhop::prelude::{Color, Pixels};

    use super::*;

    #[test]
    fn for_a_mac_it_is_an_app_with_the_games_own_icon_and_its_assets_beside_the_program() {
        let folder = tempfile::tempdir().unwrap();
        let wide_icon = pixhop_formats::image::encode_png(&Pixels::new(16, 8, Color::RED)).unwrap();
        std::fs::write(folder.path().join("icon.png"), &wide_icon).unwrap();
        let assets = vec![("assets/icon.png".to_owned(), wide_icon)];
        let game = Game { name: "my_game".to_owned(), title: String::new(), folder: folder.path().to_owned(), assets };

        let files = System::Macos.package(&game, b"program".into()).unwrap();
        let paths: Vec<_> = files.iter().map(|(path, _)| path.strip_prefix("my_game.app/Contents/").unwrap()).collect();
        assert_eq!(paths, ["MacOS/my_game", "Info.plist", "Resources/icon.icns", "MacOS/assets/icon.png"]);
        let description = String::from_utf8_lossy(&files[1].1);
        assert!(description.contains("<key>CFBundleExecutable</key><string>my_game</string>"));
        assert!(description.contains("<key>CFBundleIdentifier</key><string>pixhop.game.my-game</string>"));
        let icons = IconFamily::read(files[2].1.as_slice()).unwrap();
        assert_eq!(icons.available_icons(), MAC_ICONS);
        let smallest = pixhop_formats::image::decode(&icons.elements[0].data).unwrap();
        assert_eq!((smallest.width(), smallest.get(0, 31).a, smallest.get(0, 32)), (128, 0, Color::RED));
    }
}
