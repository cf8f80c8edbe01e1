//! Files on a disk, for the desktop platform and the command. Reads them within a limit, and writes them whole or not
//! at all.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use crate::{Error, Files, Result, limits};

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("the file is past the limit of {} MB", limits::FILE_BYTES >> 20));
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > limits::FILE_BYTES {
        return Err(too_large());
    }
    // A pipe or a device does not say how long it is.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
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

/// A file that appears only once it is complete. It has no name until its commit, so a program that is killed before
/// that leaves nothing behind.
pub struct NewFile {
    /// The name that was asked for.
    pub path: PathBuf,
    writer: BufWriter<File>,
    /// Where it goes in the end. A device or a pipe has none, and is written directly.
    target: Option<PathBuf>,
}

impl NewFile {
    /// Starts it, and makes its folder if need be.
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).map_err(failure(path))
    }

    fn open(path: &Path) -> io::Result<Self> {
        if path.exists() && !path.is_file() {
            return Ok(Self { path: path.to_owned(), writer: BufWriter::new(File::create(path)?), target: None });
        }
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        fs::create_dir_all(folder_of(&target))?;
        let file = tempfile::tempfile_in(folder_of(&target))?;
        Ok(Self { path: path.to_owned(), writer: BufWriter::new(file), target: Some(target) })
    }

    /// Gives it its name. If it is dropped instead, nothing has changed.
    pub fn commit(mut self) -> Result<()> {
        self.put_in_place().map_err(failure(&self.path))
    }

    fn put_in_place(&mut self) -> io::Result<()> {
        self.writer.flush()?;
        let Some(target) = &self.target else { return Ok(()) };
        // Only a file with a name can be renamed, which is what replaces the old one in a single step.
        let mut named =
            tempfile::Builder::new().prefix(".pixhop-").make_in(folder_of(target), |path| File::create_new(path))?;
        let unnamed = self.writer.get_mut();
        unnamed.rewind()?;
        io::copy(unnamed, named.as_file_mut())?;
        named.as_file().sync_all()?;
        named.into_temp_path().persist(target).map_err(|failed| failed.error)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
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
    fn read(&self, path: &str) -> io::Result<Cow<'static, [u8]>> {
        Ok(read(&self.0.join(path))?.into())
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
        let modified = metadata.modified().ok()?.duration_since(std::time::UNIX_EPOCH).ok()?;
        // The length counts too, since some disks keep the time only to the second.
        Some(modified.as_nanos() << u32::BITS ^ u128::from(metadata.len()))
    }

    fn display(&self, path: &str) -> String {
        self.0.join(path).display().to_string()
    }
}
