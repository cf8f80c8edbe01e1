//! `pixhop render`, `sheet` and `pack`: commands that turn files into other files.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use pixhop::prelude::*;
use pixhop_formats::disk::{self, Folder};
use pixhop_formats::map::LDTK_BACKDROP;
use pixhop_formats::{Files, Reader, image, sheet};

/// Draw a whole Tiled or LDtk map to a PNG
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pixhop render level.tmx -o level.png --background")]
pub struct Render {
    map: String,
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Which level of an LDtk project
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Draw the map's background colour, rather than leave it transparent
    #[arg(long)]
    background: bool,
    /// Draw an LDtk level's background image, which LDtk leaves out of its own exports
    #[arg(long)]
    background_image: bool,
}

/// List the frames and clips of a descriptor, an Aseprite file or an image
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pixhop sheet hero.aseprite --extract frames")]
pub struct Sheet {
    file: String,
    /// Write the frames as 0.png, 1.png and so on
    #[arg(long, value_name = "DIR")]
    extract: Option<PathBuf>,
}

/// Pack the images in a folder into an atlas, in TexturePacker's JSON form
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pixhop pack sprites -o atlas.json")]
pub struct Pack {
    dir: PathBuf,
    /// The descriptor; the image goes beside it as a PNG
    #[arg(short, long, value_name = "ATLAS.json")]
    output: PathBuf,
}

pub fn write_png(path: &Path, pixels: &Pixels) -> Result<()> {
    disk::write_file(path, &image::encode_png(pixels).map_err(|error| error.in_file(path.display()))?)
}

/// Reads from a folder, and prints the warnings.
fn reading<T>(folder: &Folder, read: impl FnOnce(&mut Reader) -> Result<T>) -> Result<T> {
    let mut reader = Reader::new(folder);
    let outcome = read(&mut reader);
    reader.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    outcome
}

impl Render {
    pub fn run(self) -> Result<()> {
        let mut assets = App::new("").folder("").assets();
        let level = match &self.level {
            Some(name) => assets.level_named(&self.map, name)?,
            None => assets.level(&self.map)?,
        };
        let background = level.background().filter(|_| self.background).unwrap_or(Color::TRANSPARENT);
        let picture = assets.picture(&level, |canvas| {
            canvas.clear(background);
            level
                .layers()
                .iter()
                .filter(|layer| self.background_image || layer.class() != LDTK_BACKDROP)
                .for_each(|layer| canvas.draw(layer));
        });
        write_png(&self.output, &picture?)
    }
}

impl Sheet {
    pub fn run(self) -> Result<()> {
        let sheet = reading(&Folder(PathBuf::new()), |reader| sheet::read(reader, &self.file))?;
        let mut listing = String::new();
        for (index, sheet::Frame { name, pixels, seconds }) in sheet.frames.iter().enumerate() {
            let _ = writeln!(
                listing,
                "frame {index}\t{name}\t{}x{}\t{:.0} ms",
                pixels.width(),
                pixels.height(),
                seconds * 1000.0
            );
            if let Some(folder) = &self.extract {
                let is_empty = pixels.width() == 0 || pixels.height() == 0;
                write_png(
                    &folder.join(format!("{index}.png")),
                    &if is_empty { Pixels::new(1, 1, Color::TRANSPARENT) } else { pixels.clone() },
                )?;
            }
        }
        for clip in &sheet.clips {
            let playback = if clip.plays_once {
                "once"
            } else if clip.is_ping_pong {
                "ping-pong"
            } else {
                "loop"
            };
            let _ = writeln!(listing, "clip\t{}\t{:?}\t{playback}", clip.name, clip.frames);
        }
        for sheet::Slice { name, rect: [x, y, width, height] } in &sheet.slices {
            let _ = writeln!(listing, "slice\t{name}\t{width}x{height} at {x}, {y}");
        }
        crate::print(listing.trim_end())
    }
}

impl Pack {
    pub fn run(self) -> Result<()> {
        let picture = self.output.with_extension("png");
        if picture == self.output {
            return Err(Error::new("-o names the descriptor, such as atlas.json; the PNG goes beside it"));
        }
        let (folder, own_output) = (Folder(self.dir.clone()), picture.canonicalize().ok());
        let mut paths = images_in(&folder, "", 0);
        if paths.iter().any(|path| self.dir.join(path).canonicalize().ok() == own_output) && !self.output.exists() {
            return Err(Error::new("the atlas would replace one of the images to pack; choose another name")
                .in_file(picture.display()));
        }
        paths.retain(|path| self.dir.join(path).canonicalize().ok() != own_output);
        if paths.is_empty() {
            return Err(Error::new("not a folder with PNG, JPEG, BMP or GIF images in it").in_file(self.dir.display()));
        }
        let frames = reading(&folder, |reader| {
            paths.into_iter().map(|path| Ok((path.clone(), image::read(reader, &path)?))).collect::<Result<Vec<_>>>()
        })?;
        let name = picture.file_name().unwrap_or_default().to_string_lossy();
        let (atlas, descriptor) = sheet::pack(&frames, &name).map_err(|error| error.in_file(picture.display()))?;
        write_png(&picture, &atlas)?;
        disk::write_file(&self.output, descriptor.as_bytes())?;
        crate::print(format_args!("{} images in {}x{} pixels", frames.len(), atlas.width(), atlas.height()))
    }
}

/// `prefix` is empty or ends with a slash. The depth is limited, since a link can lead back up.
fn images_in(folder: &Folder, prefix: &str, depth: u32) -> Vec<String> {
    let found = folder.list(prefix).into_iter().filter(|name| !name.starts_with('.')).flat_map(|name| {
        let (path, extension) = (
            format!("{prefix}{name}"),
            name.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_lowercase()),
        );
        match folder.0.join(&path).is_dir() {
            true if depth < 16 => images_in(folder, &format!("{path}/"), depth + 1),
            false if ["png", "jpg", "jpeg", "bmp", "gif"].contains(&extension.as_str()) => vec![path],
            _ => Vec::new(),
        }
    });
    found.collect()
}
