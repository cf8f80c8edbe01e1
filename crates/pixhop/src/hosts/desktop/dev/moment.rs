//! All that a new build needs to go on where the last one is: a replay, whose first line is a comment with the rest.

use std::fmt;
use std::path::Path;

use serde_json::{Value, json};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::{Fullscreen, Window, WindowAttributes};

use crate::game_loop::{App, Game, Replay};
use crate::hosts::save_file::SaveFile;
use crate::hosts::{Build, Flags, Program};
use crate::values::{Error, Result, system};

pub(super) struct Moment {
    facts: Value,
    /// It cannot be read if the game has lost an action, or changed its name.
    replay: Result<Replay>,
}

/// This never calls the game, which may have panicked. A long run is slow to spell out, so another thread can do that.
pub(super) fn text(program: &Program, place: Value) -> impl fmt::Display + Send + use<> {
    let overlay = &program.overlay;
    let playthrough = &program.run.playthrough;
    let facts = json!({
        "tick": playthrough.ticks(),
        "saves": program.should_save,
        "is_waiting": overlay.notices.is_waiting(),
        "is_open": overlay.debug_view.is_open(),
        "is_paused": overlay.debug_view.is_paused(),
        "marks": overlay.debug_view.choice_of_marks(),
        "is_slow": overlay.timeline.is_slow,
        "loop": [overlay.timeline.loop_start, overlay.timeline.loop_end],
        "window": place,
    });
    let replay = playthrough.recording().map(|recording| recording.with_the_rest_of(playthrough.playback.as_ref()));
    let replay = replay.unwrap_or_default();
    let actions = playthrough.simulation.input.actions().to_vec();
    fmt::from_fn(move |out| write!(out, "# {facts}\n{}", replay.text(&actions)))
}

impl Moment {
    pub fn read(app: &App, path: &Path) -> Result<Self> {
        let bytes = system::read_file(path)?;
        let text = pixhop_formats::text(&bytes);
        let comment = text.lines().next().unwrap_or_default().trim_start_matches('#');
        let facts = serde_json::from_str(comment).map_err(|error| Error::new(error).in_file(path.display()))?;
        let mut replay = app.parse_replay(&text);
        // A maker who has changed the revision or a setting wants to see that.
        if let Ok(replay) = &mut replay {
            replay.start.revision = app.start.revision;
            app.put_settings_in(replay);
        }
        Ok(Self { facts, replay })
    }

    pub fn place(&self) -> &Value {
        &self.facts["window"]
    }

    pub fn start(&self, app: &App, flags: &Flags, build: Build<Box<dyn Game>>) -> Result<Program> {
        let Ok(replay) = &self.replay else { return Program::start(app, flags, build) };
        let mut program = Program::new(app, flags, app.resuming(replay.clone()), build)?;
        if self.facts["saves"] == true {
            program.save_to(SaveFile::of(&app.save_folder()));
        }
        Ok(program)
    }

    pub fn go_there(self, program: &mut Program) -> Result<()> {
        let Self { facts, replay } = self;
        let old = match replay {
            Ok(replay) => replay,
            Err(error) => {
                program.overlay.notices.tell(format!("Started afresh, since the old input does not fit: {error}"));
                return Ok(());
            }
        };
        program.skip_to(facts["tick"].as_u64().unwrap_or(0).min(old.end))?;

        let overlay = &mut program.overlay;
        let marks = facts["marks"].as_u64().unwrap_or(0) as usize;
        overlay.debug_view.restore(facts["is_open"] == true, facts["is_paused"] == true, marks);
        overlay.notices.waits_for_a_key = facts["is_waiting"] == true;
        overlay.timeline.is_slow = facts["is_slow"] == true;
        overlay.timeline.loop_start = facts["loop"][0].as_u64();
        overlay.timeline.loop_end = facts["loop"][1].as_u64();
        let new = program.run.playthrough.recording().map(|recording| recording.so_far()).unwrap_or_default();
        if let Some(tick) = new.first_difference(&old) {
            overlay.notices.tell(format!("The old input plays differently from tick {tick} on. F1 starts afresh."));
        }
        Ok(())
    }
}

/// Wayland does not say where a window is.
pub(super) fn place_of(window: &Window) -> Value {
    json!({
        "corner": window.outer_position().ok().map(<[i32; 2]>::from),
        "size": <[u32; 2]>::from(window.inner_size()),
        "is_maximized": window.is_maximized(),
        "is_full_screen": window.fullscreen().is_some(),
    })
}

pub(super) fn open_window_at<E>(
    place: &Value,
    mut attributes: WindowAttributes,
    open: impl FnOnce(WindowAttributes) -> Result<Window, E>,
) -> Result<Window, E> {
    let Ok(size) = serde_json::from_value::<[u32; 2]>(place["size"].clone()) else { return open(attributes) };
    let corner = serde_json::from_value::<[i32; 2]>(place["corner"].clone()).ok().map(PhysicalPosition::<i32>::from);
    attributes.position = corner.map(Into::into);
    // A window that is minimised has no size.
    if !size.contains(&0) {
        attributes = attributes.with_inner_size(PhysicalSize::<u32>::from(size));
    }
    let window = open(
        attributes
            .with_maximized(place["is_maximized"] == true)
            .with_fullscreen((place["is_full_screen"] == true).then_some(Fullscreen::Borderless(None)))
            .with_active(place["has_focus"] == true),
    )?;
    // There, the corner that was asked for is taken for that of the picture, and not of the title bar.
    if let Some(corner) = corner.filter(|_| cfg!(target_os = "macos")) {
        window.set_outer_position(corner);
    }
    Ok(window)
}
