//! Makes and opens zips in memory.

use std::io::{Cursor, Read, Write};

use pixhop::prelude::{Error, Result};
use zip::write::SimpleFileOptions;

use crate::Files;

/// Unix permissions that let everyone read a file or run a program, and only the owner change it.
const FILE_MODE: u32 = 0o644;
/// The same for a program.
pub const PROGRAM_MODE: u32 = 0o755;

/// A zip of the files. If `starts_with_a_program`, the first of them can be run.
pub fn zip(files: &Files, starts_with_a_program: bool) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (index, (path, bytes)) in files.iter().enumerate() {
        let mode = if starts_with_a_program && index == 0 { PROGRAM_MODE } else { FILE_MODE };
        zip.start_file(path, SimpleFileOptions::default().unix_permissions(mode)).map_err(Error::new)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish().map_err(Error::new)?.into_inner())
}

/// The files in a zip that are wanted. It is refused, before anything is unpacked, if they are too many or too large.
pub fn unzip(bytes: &[u8], is_wanted: impl Fn(&str) -> bool, most_files: usize, most_megabytes: u64) -> Result<Files> {
    const MEGABYTE: u64 = 1_000_000;
    let damaged = |error: &dyn std::fmt::Display| Error::new(format!("it is not a zip that can be opened ({error})"));
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let mut wanted = Vec::new();
    let mut total: u64 = 0;
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|error| damaged(&error))?;
        // Windows has been known to write its own slashes.
        let path = entry.name().map_err(|error| damaged(&error))?.replace('\\', "/");
        if entry.is_file() && is_wanted(&path) {
            total = total.saturating_add(entry.size());
            wanted.push((index, pixhop_formats::resolve("", path.trim_start_matches('/')), entry.size()));
        }
        if wanted.len() > most_files {
            return Err(Error::new(format!("it is past the limit of {most_files} maps, images and sounds")));
        }
    }
    if total > most_megabytes * MEGABYTE {
        let megabytes = total / MEGABYTE;
        return Err(Error::new(format!(
            "it unpacks to {megabytes} MB, which is past the limit of {most_megabytes} MB"
        )));
    }
    let mut files = Files::new();
    for (index, path, size) in wanted {
        let entry = zip.by_index(index).map_err(|error| damaged(&error).at(&path))?;
        // An entry may hold more than it says.
        let mut bytes = Vec::new();
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error).at(&path))?;
        if bytes.len() as u64 != size {
            return Err(damaged(&"its size is not as it says").at(&path));
        }
        files.push((path, bytes));
    }
    Ok(files)
}

#[test]
fn a_zip_gives_back_what_is_wanted_of_it_unless_it_is_too_large_or_damaged() {
    let files: Files =
        vec![("a\\b.tmx".into(), vec![7; 3_000_000]), ("./c.png".into(), vec![1]), ("d.exe".into(), vec![2])];
    let bytes = zip(&files, false).unwrap();
    let open = |bytes: &[u8], most_files, most_megabytes| {
        unzip(bytes, |path| !path.ends_with("exe"), most_files, most_megabytes)
    };
    assert_eq!(open(&bytes, 2, 4), Ok(vec![("a/b.tmx".into(), vec![7; 3_000_000]), ("c.png".into(), vec![1])]));
    assert!(open(&bytes, 1, 4).unwrap_err().to_string().contains("limit of 1 maps"));
    assert!(open(&bytes, 2, 2).unwrap_err().to_string().contains("unpacks to 3 MB"));
    assert!(open(&bytes[..bytes.len() / 2], 2, 4).unwrap_err().to_string().contains("not a zip that can be opened"));
}
