//! The files that a run writes. All are opened first, so that a bad path does not cost the player their run.

use std::io::Write;
use std::path::{Path, PathBuf};

use pixhop_formats::disk::{NewFile, failure};

use crate::game_loop::{Game, Playthrough};
use crate::hosts::gif::Gif;
use crate::hosts::{Flags, Run};
use crate::media::Pixels;
use crate::values::{Error, Result};

#[derive(Default)]
pub(in crate::hosts) struct Outputs {
    trace: Option<NewFile>,
    record: Option<NewFile>,
    records_over_the_replay: bool,
    screenshot: Option<NewFile>,
    last_picture: Option<Pixels>,
    gif: Option<Gif<NewFile>>,
    gif_path: PathBuf,
}

impl Outputs {
    pub fn open(flags: &Flags, size: [u32; 2]) -> Result<Self> {
        let open = |path: &Option<PathBuf>| path.as_deref().map(NewFile::create).transpose();
        let real_path = |path: &Option<PathBuf>| path.as_ref()?.canonicalize().ok();
        let replay = real_path(&flags.replay).or(real_path(&flags.resume));
        let gif_path = flags.gif.clone().unwrap_or_default();
        Ok(Self {
            records_over_the_replay: replay.is_some() && replay == real_path(&flags.record),
            gif: open(&flags.gif)?.map(|file| Gif::new(file, size)).transpose().map_err(naming(&gif_path))?,
            gif_path,
            trace: open(&flags.trace)?,
            record: open(&flags.record)?,
            screenshot: open(&flags.screenshot)?,
            last_picture: None,
        })
    }

    pub fn has_files(&self) -> bool {
        self.trace.is_some() || self.record.is_some() || self.screenshot.is_some() || self.gif.is_some()
    }

    pub fn add_row(&mut self, run: &Run<impl Game>) -> Result<()> {
        if let Some(trace) = &mut self.trace {
            writeln!(trace, "{}", run.status().trace_row(run.ticks())).map_err(failure(&trace.path))?;
        }
        Ok(())
    }

    pub fn add_picture(&mut self, run: &mut Run<impl Game>) -> Result<()> {
        if let Some(gif) = &mut self.gif {
            gif.after_tick(run).map_err(naming(&self.gif_path))?;
        }
        Ok(())
    }

    pub fn add_last_pictures(&mut self, run: &mut Run<impl Game>) -> Result<()> {
        if self.screenshot.is_some() {
            self.last_picture = Some(run.screenshot());
        }
        if let Some(gif) = &mut self.gif {
            gif.add_last_frame(run).map_err(naming(&self.gif_path))?;
        }
        Ok(())
    }

    /// A run that was cut short must not replace the longer recording that it was playing.
    pub fn spare_the_replay(&mut self) {
        if self.records_over_the_replay {
            self.record = None;
        }
    }

    /// Puts every file in its place. One that fails does not cost the others.
    pub fn commit(self, playthrough: &Playthrough) -> Result<()> {
        let mut outcomes = Vec::new();
        if let Some(file) = self.record
            && let Some(replay) = playthrough.recorded()
        {
            outcomes.push(fill_and_commit(file, replay.as_bytes()));
        }
        if let Some(file) = self.trace {
            outcomes.push(file.commit());
        }
        if let Some(gif) = self.gif {
            let file = gif.finish().map_err(naming(&self.gif_path));
            outcomes.push(file.and_then(|file| file.map_or(Ok(()), NewFile::commit)));
        }
        if let Some(file) = self.screenshot
            && let Some(picture) = self.last_picture
        {
            outcomes.push(pixhop_formats::image::encode_png(&picture).and_then(|png| fill_and_commit(file, &png)));
        }
        outcomes.into_iter().collect()
    }
}

fn naming(path: &Path) -> impl Fn(Error) -> Error {
    move |error| error.in_file(path.display())
}

fn fill_and_commit(mut file: NewFile, bytes: &[u8]) -> Result<()> {
    file.write_all(bytes).map_err(failure(&file.path))?;
    file.commit()
}
