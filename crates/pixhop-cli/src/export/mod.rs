//! `pixhop export`: builds the game, and writes it with its assets as a folder and a zip.

mod assets;
mod cargo;
mod serve;
mod web;

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use pixhop::prelude::{Error, Result};
use pixhop_formats::disk;
use zip::write::SimpleFileOptions;

/// Each file is a path with `/` between its parts, and its bytes.
type Files = Vec<(String, Vec<u8>)>;

// These are Unix permissions. Everyone may read the file, or run the program, and only the owner may change it.
const FILE_MODE: u32 = 0o644;
const PROGRAM_MODE: u32 = 0o755;

/// Build the game in this folder for players: as a web page, or as a program with its assets
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  pixhop export web --serve\n  pixhop export desktop --out release")]
pub struct Export {
    #[arg(value_enum, ignore_case = true)]
    platform: Platform,
    /// The folder to write; the zip goes beside it [default: dist/web or dist/desktop]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Web: then serve it to this computer, until Ctrl-C
    #[arg(long)]
    serve: bool,
    /// The port to serve on; 0 takes any free one
    #[arg(long, default_value_t = 8000, requires = "serve")]
    port: u16,
    #[command(flatten)]
    program: cargo::Program,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Platform {
    /// A page for itch.io or any static host
    Web,
    /// A program for this kind of computer
    Desktop,
}

impl Export {
    pub fn run(self) -> Result<()> {
        let is_web = self.platform == Platform::Web;
        if self.serve && !is_web {
            return Err(Error::new("--serve is for `pixhop export web`"));
        }
        let usual = cargo::project()?.join(if is_web { "dist/web" } else { "dist/desktop" });
        let out = self.out.clone().unwrap_or(usual);
        let built = if is_web { self.program.build_for_web()? } else { self.program.build_for_desktop()? };
        let assets = assets::read(&built.project, &out)?;
        let files = if is_web {
            web::page(&built, &assets)?
        } else {
            let name = built.program.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let mut files = vec![(name, disk::read_file(&built.program)?)];
            files.extend(assets);
            files
        };
        let zip = write(&out, &files, !is_web)?;
        crate::print(format_args!("{}\n{}", out.display(), zip.display()))?;
        if self.serve {
            serve::serve(&files, self.port)?;
        }
        Ok(())
    }
}

/// The first of `files` is the program, which marks a folder as an earlier export. Returns the zip's path.
fn write(out: &Path, files: &Files, is_executable: bool) -> Result<PathBuf> {
    let (program_name, _) = &files[0];
    let program = out.join(program_name);
    let folder = out.canonicalize().unwrap_or(out.components().collect());
    let zip_path = folder.with_added_extension("zip");
    if !program.exists() {
        for (path, _) in files {
            require_absent(&out.join(path))?;
        }
    }
    if !zip_holds(&zip_path, program_name) {
        require_absent(&zip_path)?;
    }
    let failure = |error: &dyn std::fmt::Display| Error::new(error).in_file(zip_path.display());
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (index, (path, bytes)) in files.iter().enumerate() {
        disk::write_file(&out.join(path), bytes)?;
        let mode = if is_executable && index == 0 { PROGRAM_MODE } else { FILE_MODE };
        zip.start_file(path, SimpleFileOptions::default().unix_permissions(mode)).map_err(|error| failure(&error))?;
        zip.write_all(bytes).map_err(|error| failure(&error))?;
    }
    #[cfg(unix)]
    if is_executable {
        let permissions = std::os::unix::fs::PermissionsExt::from_mode(PROGRAM_MODE);
        std::fs::set_permissions(&program, permissions).map_err(disk::failure(&program))?;
    }
    disk::write_file(&zip_path, zip.finish().map_err(|error| failure(&error))?.get_ref())?;
    Ok(zip_path)
}

/// Whether there is a zip at `path` that holds a file of this name. One that holds the program is an earlier export.
fn zip_holds(path: &Path, name: &str) -> bool {
    let Ok(file) = std::fs::File::open(path) else { return false };
    let Ok(zip) = zip::ZipArchive::new(file) else { return false };
    zip.index_for_name(name).is_some()
}

fn require_absent(path: &Path) -> Result<()> {
    if path.exists() {
        let cause = "this is not from an export, and would be lost; choose another folder with --out";
        return Err(Error::new(cause).in_file(path.display()));
    }
    Ok(())
}

#[test]
fn an_export_replaces_only_an_earlier_export() {
    let files: Files = vec![("game.wasm".into(), vec![1]), ("index.html".into(), vec![2])];
    for mine in ["web/index.html", "web.zip"] {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().join("web");
        let mine = folder.path().join(mine);
        disk::write_file(&mine, b"mine").unwrap();
        assert!(write(&out, &files, false).unwrap_err().to_string().contains("would be lost"));
        assert_eq!(std::fs::read(&mine).unwrap(), b"mine");
        std::fs::remove_file(&mine).unwrap();
        assert!(write(&out, &files, false).is_ok() && write(&out, &files, false).is_ok());
    }
}
