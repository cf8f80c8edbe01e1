//! The files that a run writes. All are opened first, so that a bad path does not cost the player their run.

use std::io::Write;

use pixhop_formats::disk::{NewFile, failure};

use super::gif::Gif;
use crate::platform::flags::Flags;
use crate::session::Session;
use crate::{Game, Result};

#[derive(Default)]
pub(in crate::platform) struct Outputs {
    trace: Option<NewFile>,
    record: Option<NewFile>,
    screenshot: Option<NewFile>,
    gif: Option<Gif>,
}

impl Outputs {
    pub fn open(flags: &Flags, size: [u32; 2]) -> Result<Self> {
        let open = |path: &Option<std::path::PathBuf>| path.as_deref().map(NewFile::create).transpose();
        let gif = open(&flags.gif)?.map(|file| Gif::new(file, size)).transpose()?;
        Ok(Self { trace: open(&flags.trace)?, record: open(&flags.record)?, screenshot: open(&flags.screenshot)?, gif })
    }

    pub fn after_tick(&mut self, session: &mut Session, game: &dyn Game) -> Result<()> {
        if let Some(trace) = &mut self.trace {
            writeln!(trace, "{}", game.status().trace_row(session.ticks)).map_err(failure(&trace.path))?;
        }
        self.gif.as_mut().map_or(Ok(()), |gif| gif.after_tick(session, game))
    }

    pub fn finish(self, session: &mut Session, game: &dyn Game) -> Result<()> {
        if let (Some(mut file), Some(recording)) = (self.record, &session.recording) {
            write!(file, "{}", recording.replay.text(session.input.action_names())).map_err(failure(&file.path))?;
            file.commit()?;
        }
        if let Some(mut file) = self.screenshot {
            let png = pixhop_formats::image::encode_png(&session.screenshot(game))?;
            file.write_all(&png).map_err(failure(&file.path))?;
            file.commit()?;
        }
        self.trace.map(NewFile::commit).transpose()?;
        self.gif.map_or(Ok(()), |gif| gif.finish(session, game))
    }
}
