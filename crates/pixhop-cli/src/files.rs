//! `pixhop render`, `sheet` and `pack`: commands that turn files into other files.

use std::path::{Path, PathBuf};

use pixhop::prelude::*;
use pixhop_formats::disk::{self, Folder};
use pixhop_formats::map::LDTK_BACKDROP;
use pixhop_formats::{Files, Reader, image, sheet};

const IMAGE_EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "bmp", "gif"];
/// `pack` looks no deeper than this many folders, since a link can lead back up.
const DEEPEST_FOLDER: u32 = 16;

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
    for warning in &reader.warnings {
        eprintln!("warning: {warning}");
    }
    outcome
}

impl Render {
    pub fn run(self) -> Result<()> {
        let mut assets = App::new("").folder("").assets();
        let level = match &self.level {
            Some(name) => assets.level_named(&self.map, name)?,
            None => assets.level(&self.map)?,
        };
        let background = match level.background() {
            Some(color) if self.background => color,
            _ => Color::TRANSPARENT,
        };
        let picture = assets.picture(&level, |canvas| {
            canvas.clear(background);
            for layer in level.layers() {
                if self.background_image || layer.class() != LDTK_BACKDROP {
                    canvas.draw(layer);
                }
            }
        })?;
        write_png(&self.output, &picture)
    }
}

impl Sheet {
    pub fn run(self) -> Result<()> {
        let sheet = reading(&Folder(PathBuf::new()), |reader| sheet::read(reader, &self.file))?;
        let mut listing = String::new();
        for (index, sheet::Frame { name, pixels, seconds }) in sheet.frames.iter().enumerate() {
            let width = pixels.width();
            let height = pixels.height();
            let milliseconds = seconds * 1000.0;
            listing += &format!("frame {index}\t{name}\t{width}x{height}\t{milliseconds:.0} ms\n");
            if let Some(folder) = &self.extract {
                let path = folder.join(format!("{index}.png"));
                if width == 0 || height == 0 {
                    // A PNG must have at least one pixel.
                    write_png(&path, &Pixels::new(1, 1, Color::TRANSPARENT))?;
                } else {
                    write_png(&path, pixels)?;
                }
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
            listing += &format!("clip\t{}\t{:?}\t{playback}\n", clip.name, clip.frames);
        }
        for slice in &sheet.slices {
            for key in &slice.keys {
                let [x, y, width, height] = key.rect;
                listing += &format!("slice\t{}\t{width}x{height} at {x}, {y}\tfrom frame {}", slice.name, key.frame);
                if let Some([x, y]) = key.pivot {
                    listing += &format!("\tpivot at {x}, {y}");
                }
                if let Some([x, y, width, height]) = key.middle {
                    listing += &format!("\tmiddle {width}x{height} at {x}, {y}");
                }
                listing += "\n";
            }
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
        let folder = Folder(self.dir.clone());
        let own_output = picture.canonicalize().ok();
        let mut paths = images_in(&self.dir, "", 0);
        if paths.iter().any(|path| self.dir.join(path).canonicalize().ok() == own_output) && !self.output.exists() {
            return Err(Error::new("the atlas would replace one of the images to pack; choose another name")
                .in_file(picture.display()));
        }
        paths.retain(|path| self.dir.join(path).canonicalize().ok() != own_output);
        if paths.is_empty() {
            return Err(Error::new("not a folder with PNG, JPEG, BMP or GIF images in it").in_file(self.dir.display()));
        }
        let frames = reading(&folder, |reader| {
            let mut frames = Vec::new();
            for path in paths {
                let pixels = image::read(reader, &path)?;
                frames.push((path, pixels));
            }
            Ok(frames)
        })?;
        let name = picture.file_name().unwrap_or_default().to_string_lossy();
        let (atlas, descriptor) = sheet::pack(&frames, &name).map_err(|error| error.in_file(picture.display()))?;
        write_png(&picture, &atlas)?;
        disk::write_file(&self.output, descriptor.as_bytes())?;
        crate::print(format_args!("{} images in {}x{} pixels", frames.len(), atlas.width(), atlas.height()))
    }
}

/// The paths of the images under `prefix` in the folder `root`. `prefix` is empty or ends with a slash.
fn images_in(root: &Path, prefix: &str, depth: u32) -> Vec<String> {
    let mut found = Vec::new();
    for name in Folder(root.to_owned()).list(prefix) {
        if name.starts_with('.') {
            continue;
        }
        let path = format!("{prefix}{name}");
        if root.join(&path).is_dir() {
            if depth < DEEPEST_FOLDER {
                found.extend(images_in(root, &format!("{path}/"), depth + 1));
            }
        } else if has_image_extension(&name) {
            found.push(path);
        }
    }
    found
}

fn has_image_extension(name: &str) -> bool {
    let Some((_, extension)) = name.rsplit_once('.') else { return false };
    IMAGE_EXTENSIONS.contains(&extension.to_lowercase().as_str())
}
