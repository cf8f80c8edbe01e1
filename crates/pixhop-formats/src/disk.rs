//! Files on a disk, for the desktop platform and the command. Reads them within a limit, and writes them whole or not
//! at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::{Error, Files, Result, limits};

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() <= limits::FILE_BYTES
        && (file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)? as u64) <= limits::FILE_BYTES
    {
        return Ok(bytes);
    }
    Err(io::Error::other(format!("the file is past the limit of {} MB", limits::FILE_BYTES >> 20)))
}

/// Turns a failure to read or write into an error that names the file.
pub fn failure(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::new(error).in_file(path.display())
}

/// The whole of a file.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    read(path).map_err(failure(path))
}

/// Replaces a file, and makes its folder if need be.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = NewFile::create(path)?;
    file.write_all(bytes).map_err(failure(path))?;
    file.commit()
}

/// A file that takes its name only once it is complete.
pub struct NewFile {
    /// The name that was asked for.
    pub path: PathBuf,
    writer: BufWriter<File>,
    /// Where it is until then, and where it goes. A device or a pipe is written directly.
    staging: Option<(TempPath, PathBuf)>,
}

impl NewFile {
    /// Starts it, and makes its folder if need be.
    pub fn create(path: &Path) -> Result<Self> {
        let open = || {
            if path.exists() && !path.is_file() {
                return Ok((File::create(path)?, None));
            }
            let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
            let folder = target.parent().unwrap_or(&target);
            fs::create_dir_all(folder)?;
            let (file, staged) = tempfile::Builder::new()
                .prefix(".pixhop-")
                .make_in(folder, |path| File::create_new(path))?
                .into_parts();
            Ok((file, Some((staged, target))))
        };
        let (file, staging) = open().map_err(failure(path))?;
        Ok(Self { path: path.to_owned(), writer: BufWriter::new(file), staging })
    }

    /// Gives it its name. If it is dropped instead, nothing has changed.
    pub fn commit(mut self) -> Result<()> {
        self.writer.flush().map_err(failure(&self.path))?;
        let Some((staged, target)) = self.staging else { return Ok(()) };
        self.writer.get_ref().sync_all().map_err(failure(&self.path))?;
        drop(self.writer);
        staged.persist(target).map_err(|error| failure(&self.path)(error.error))
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// The files under a folder. Absolute paths lead out of it.
pub struct Folder(pub PathBuf);

impl Files for Folder {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        read(&self.0.join(path))
    }

    fn exists(&self, path: &str) -> bool {
        self.0.join(path).exists()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(Path::new(".").join(&self.0).join(folder)).into_iter().flatten().flatten();
        let mut names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort();
        names
    }

    fn version(&self, path: &str) -> Option<u128> {
        let metadata = self.0.join(path).metadata().ok()?;
        Some(
            metadata.modified().ok()?.duration_since(std::time::UNIX_EPOCH).ok()?.as_nanos() << 32
                ^ u128::from(metadata.len()),
        )
    }

    fn display(&self, path: &str) -> String {
        self.0.join(path).display().to_string()
    }
}
