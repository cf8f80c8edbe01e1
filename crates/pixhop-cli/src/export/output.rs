//! Writes an export as a folder and a zip, and never over a file that is not from an earlier export.

use std::path::{Path, PathBuf};

use pixhop::prelude::{Error, Result};
use pixhop_formats::disk;
use pixhop_player::archive;
use pixhop_player::page::SIGNATURE;

use super::Files;

/// The first of `files` is the program, which marks a folder as an earlier export. Returns the zip's path.
pub(super) fn write(out: &Path, files: &Files, is_executable: bool) -> Result<PathBuf> {
    let (program_name, _) = &files[0];
    let program = out.join(program_name);
    let folder = out.canonicalize().unwrap_or(out.components().collect());
    let zip_path = folder.with_added_extension("zip");
    if !is_from_an_export(&program) {
        for (path, _) in files {
            require_absent(&out.join(path))?;
        }
    }
    if !zip_holds(&zip_path, program_name) {
        require_absent(&zip_path)?;
    }
    for (path, bytes) in files {
        disk::write_file(&out.join(path), bytes)?;
    }
    #[cfg(unix)]
    if is_executable {
        let permissions = std::os::unix::fs::PermissionsExt::from_mode(archive::PROGRAM_MODE);
        std::fs::set_permissions(&program, permissions).map_err(disk::failure(&program))?;
    }
    let zip = archive::zip(files, is_executable).map_err(|error| error.in_file(zip_path.display()))?;
    disk::write_file(&zip_path, &zip)?;
    Ok(zip_path)
}

/// A program is known by its name. A page could as well be the user's own.
fn is_from_an_export(program: &Path) -> bool {
    if program.extension().is_some_and(|extension| extension == "html") {
        return disk::read_file(program).is_ok_and(|page| pixhop_formats::text(&page).contains(SIGNATURE));
    }
    program.exists()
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

#[test]
fn a_single_file_replaces_only_a_page_of_ours() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("page");
    let files: Files = vec![("hop.html".into(), SIGNATURE.into())];
    assert!(write(&out, &files, false).is_ok() && write(&out, &files, false).is_ok());
    disk::write_file(&out.join("hop.html"), b"<h1>About Hop</h1>").unwrap();
    assert!(write(&out, &files, false).unwrap_err().to_string().contains("would be lost"));
}
