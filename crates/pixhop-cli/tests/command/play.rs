use crate::Shell;

#[test]
fn a_headless_run_prints_its_last_trace_row() {
    let row = r#"{"tick":1,"state":"playing","level":1,"score":0,"deaths":0,"player":{"x":340,"y":510,"w":66,"h":90}}"#;
    assert_eq!(Shell::new().succeeds("play platformer --headless --ticks 1").trim(), row);
}

#[test]
fn the_display_rate_threads_and_repainting_change_neither_the_trace_nor_the_last_frame() {
    let shell = Shell::new();
    shell.write("demo.replay", pixhop_games::platformer::DEMO);
    let run = |flags: &str| {
        shell.succeeds(&format!(
            "play platformer --headless --replay demo.replay --ticks 201 --trace t --screenshot s.png {flags}"
        ));
        (shell.read("t"), shell.read("s.png"))
    };
    let plain = run("");
    assert_eq!(plain.0.iter().filter(|&&byte| byte == b'\n').count(), 201);
    for flags in ["--fps 30", "--fps 60 --threads 1", "--fps 144 --threads 2", "--fps 240", "--fps 144 --redraw-all"] {
        assert!(run(flags) == plain, "{flags}");
    }
}

#[test]
fn the_walker_and_the_ball_go_as_far_at_any_display_rate() {
    let shell = Shell::new();
    shell.write("r", "pixhop-replay 1\n0 +right +up\nend 90");
    for game in ["walker", "pong"] {
        let ends = [30, 60, 144].map(|fps| shell.succeeds(&format!("play {game} --headless --replay r --fps {fps}")));
        assert!(ends[0] == ends[1] && ends[1] == ends[2], "{game}");
    }
}

#[test]
fn a_recording_remembers_its_level() {
    let shell = Shell::new();
    let recorded = shell.succeeds("play platformer --level 2 --headless --ticks 9 --record r");
    assert_eq!(shell.succeeds("play platformer --headless --replay r"), recorded);
    shell.refuses("play platformer --level 1 --headless --replay r", "r: tick 1: the game no longer plays");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_writes_the_demo() {
    let shell = Shell::new();
    let outcome = shell.run("");
    assert!(outcome.code == 0 && outcome.err.contains("no display") && outcome.out.contains("\"level\":2"));
    assert!(shell.read("pixhop-demo.gif").starts_with(b"GIF89a"));
    shell.refuses("play platformer", "there is no display");
}

#[test]
fn wrong_calls_and_bad_files_exit_2_with_the_cause() {
    let shell = Shell::new();
    shell.write("typo.replay", "pixhop-replay 1\n0 +rigth\nend 5\n");
    shell.write("broken/p1_walk.png", b"\x89PNG\r\n\x1a\n\0\0");
    for (args, message) in [
        ("platformer --headless --replay typo.replay", "typo.replay: line 2: no action is called \"rigth\""),
        ("platformer --headless --replay absent.replay", "absent.replay: "),
        ("platformer --headless --ticks 1 --art .", "p1_walk.png: not found"),
        ("platformer --headless --ticks 1 --art broken", "p1_walk.png: cannot read the image"),
        ("platformer --headless", "needs --ticks or --replay"),
        ("platformer --headless --ticks 1 --fps 0", "--fps takes a whole number from 1 to 1000"),
        ("platformer --headless --ticks 1 --level 99", "none called \"99\""),
        ("platformer --headless --ticks 1 --trace typo.replay/t", "typo.replay/t: "),
        ("platfromer", "did you mean \"platformer\"?"),
    ] {
        shell.refuses(&format!("play {args}"), message);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_files_and_still_ends_the_process() {
    use std::io::BufRead;
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let shell = Shell::new();
        let mut command = Command::new(env!("CARGO_BIN_EXE_pixhop"));
        command.args("play walker --headless --ticks 99999999 --record r --trace /dev/stdout".split(' '));
        let mut child = command.current_dir(&shell.0).stdout(Stdio::piped()).spawn().unwrap();
        // The first row of the trace shows that the game is under way.
        let mut rows = std::io::BufReader::new(child.stdout.take().unwrap()).lines();
        rows.next().unwrap().unwrap();
        let kill = format!("kill -{name} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let last_row = rows.last().unwrap().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(std::fs::read_dir(&shell.0).unwrap().count(), 1);
        assert_eq!(shell.succeeds("play walker --headless --replay r").trim(), last_row);
    }
}

#[test]
fn a_resumed_run_goes_on_as_a_straight_one_whatever_its_checksums_say() {
    let shell = Shell::new();
    shell.write("r", "pixhop-replay 4\n0 +right\n20 +jump\n30 -jump -right\nend 40");
    let straight = shell.succeeds("play platformer --headless --replay r --ticks 90 --record straight --trace t");
    let rows = shell.read("t");
    shell.write("r", "pixhop-replay 4\nrevision 3\n0 +right\n20 +jump\n30 -jump -right\ncheck 1 0000\nend 40");
    assert_eq!(shell.succeeds("play platformer --headless --resume r --ticks 90 --record resumed --trace t"), straight);
    assert!(shell.read("resumed") == shell.read("straight") && shell.read("t") == rows);
    assert!(shell.succeeds("play platformer --headless --resume r").starts_with(r#"{"tick":40,"#));
    assert!(shell.succeeds("play platformer --headless --resume r --ticks 7").starts_with(r#"{"tick":7,"#));
    shell.refuses("play platformer --headless --resume r --replay r", "either --replay or --resume");
    shell.refuses("play platformer --headless --resume missing", "missing: ");
}

#[test]
fn exploring_a_sound_game_writes_nothing() {
    let shell = Shell::new();
    shell.write("kept.replay", "as it was");
    let out = shell.succeeds("play pong --explore 2000 --record kept.replay");
    assert!(out.starts_with("No fault was found in 2000 ticks") && shell.read("kept.replay") == b"as it was", "{out}");
    shell.refuses("play pong --explore 2000 --ticks 5", "--explore makes its own input");
    shell.refuses("dev", "there is no Cargo.toml here");
}

#[test]
fn a_resumed_run_goes_on_past_a_game_that_is_lost() {
    let shell = Shell::new();
    shell.write("r", "pixhop-replay 4\n5000 +confirm\n5001 -confirm\nend 5100");
    assert!(shell.succeeds("play pong --headless --replay r").contains(r#""state":"lost""#));
    assert!(shell.succeeds("play pong --headless --resume r").starts_with(r#"{"tick":5100,"state":"playing""#));
}
