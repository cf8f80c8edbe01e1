//! A game that panics loses none of the files that were asked for.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use pixhop::prelude::*;

const FATAL_TICK: u64 = 25;

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    Update,
    Draw,
    Status,
}

struct Faulty {
    fault: Fault,
    ticks: u64,
}

impl Faulty {
    fn fail_if(&self, fault: Fault) {
        assert!(self.fault != fault || self.ticks < FATAL_TICK, "the game's own fault");
    }
}

impl Game for Faulty {
    fn update(&mut self, _: &mut Tick) {
        self.ticks += 1;
        self.fail_if(Fault::Update);
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.fail_if(Fault::Draw);
        canvas.rect((self.ticks as f64, 0, 4, 4), Color::RED);
    }

    fn status(&self) -> Status {
        self.fail_if(Fault::Status);
        Status::default().score(self.ticks as u32)
    }
}

/// Runs the game headless in `folder`, and checks that its own panic comes out.
#[track_caller]
fn run_to_the_panic(fault: Fault, folder: &Path, files: &[&str], more_args: &[&str]) {
    let mut args: Vec<String> = ["--headless", "--fps", "60"].iter().chain(more_args).map(|&arg| arg.into()).collect();
    for name in files {
        args.extend([format!("--{name}"), folder.join(name).display().to_string()]);
    }
    let app = App::new("Faulty").size(32, 8).args(args);
    let panic = catch_unwind(AssertUnwindSafe(|| app.try_run(move |_| Ok(Faulty { fault, ticks: 0 })))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"the game's own fault"));
}

#[test]
fn the_recording_the_trace_and_the_gif_reach_the_panic_and_nothing_else_is_left() {
    for fault in [Fault::Update, Fault::Draw, Fault::Status] {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        run_to_the_panic(fault, folder, &["record", "trace", "gif", "screenshot"], &["--ticks", "100"]);

        let mut left: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        left.sort();
        assert_eq!(left, ["gif", "record", "trace"]);
        let whole_ticks = if fault == Fault::Draw { FATAL_TICK } else { FATAL_TICK - 1 };
        assert_eq!(std::fs::read_to_string(folder.join("trace")).unwrap().lines().count() as u64, whole_ticks);
        std::fs::rename(folder.join("gif"), folder.join("run.gif")).unwrap();
        let film = App::new("").folder(folder).assets().sheet("run.gif").unwrap();
        assert_eq!(film.frames().count() as u64, FATAL_TICK / 2);

        run_to_the_panic(fault, folder, &[], &["--replay", folder.join("record").to_str().unwrap()]);
    }
}

#[test]
fn a_replay_that_is_being_recorded_over_is_not_cut_short() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("record");
    let replay = "pixhop-replay 1\n90 +jump\nend 100\n";
    std::fs::write(&path, replay).unwrap();
    run_to_the_panic(Fault::Update, folder.path(), &["record"], &["--replay", path.to_str().unwrap()]);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), replay);
}
