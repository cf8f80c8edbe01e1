//! Shows why a game has stopped to a player who started it with a double click, and so sees nothing that it prints.

#[cfg(any(windows, target_os = "macos"))]
const HEADING: &str = "The game cannot go on";

/// A script or a test would wait for ever for someone to close the box. They give flags, and a double click does not.
#[cfg(any(windows, target_os = "macos"))]
fn has_no_flags() -> bool {
    std::env::args_os().len() <= 1
}

#[cfg(windows)]
pub(super) fn show(cause: &str) {
    if !has_no_flags() || super::windows::has_console() {
        return;
    }
    // Windows runs a program from inside a zip by unpacking it alone, into its folder for temporary files.
    let is_unpacked_alone = std::env::current_exe()
        .is_ok_and(|program| program.starts_with(std::env::temp_dir()) && !program.with_file_name("assets").exists());
    let advice = if is_unpacked_alone { "\n\nIf the game is in a zip, unpack all of it first." } else { "" };
    super::windows::show_box(HEADING, &format!("{cause}{advice}"));
}

#[cfg(target_os = "macos")]
pub(super) fn show(cause: &str) {
    use std::io::IsTerminal;

    // The words are the script's arguments, so they stay text.
    const SCRIPT: &str = "on run given_words
        display alert (item 1 of given_words) message (item 2 of given_words) as critical
        end run";
    let is_an_export = std::env::current_exe()
        .is_ok_and(|program| program.parent().is_some_and(|folder| folder.ends_with("Contents/MacOS")));
    if has_no_flags() && is_an_export && !std::io::stderr().is_terminal() {
        // The cause has been printed too, so nothing more can be done if this fails.
        let _ = std::process::Command::new("osascript").args(["-e", SCRIPT, HEADING, cause]).status();
    }
}

/// Linux has no box that every desktop shows.
#[cfg(not(any(windows, target_os = "macos")))]
pub(super) fn show(_: &str) {}
